import pytest

from game.board.layout import Light
from game.content.files.errors import BadInput
from game.content.scenario.scenario import parse_scenario
from game.content.scenario.warband import parse_warband
from game.content.scenario.warband_placement import with_warband
from game.match.library import EFFECT_CHECKS, VOCABULARY


def read(top="", chart="", west="", east="", figure=""):
    text = f"""{top}
[map]
rows = ["........", ".#......", "........"]
{chart}
[[sides]]
name = "West"
{west}
figures = [{{ name = "Hild", unit = "fighter", at = [2, 1] {figure} }}]
[[sides]]
name = "East"
{east}
figures = [{{ name = "Grub", unit = "orc", at = [7, 0] }}]
"""
    return parse_scenario(text, "test", VOCABULARY)


def test_a_file_without_the_keys_is_lit_and_has_no_zones():
    scenario = read()
    assert (scenario.dark, scenario.lights, scenario.options) == (False, (), {})
    assert not any(force.zone for force in scenario.forces)
    assert [force.recruits[0].profile.infravision for force in scenario.forces] == [False, True]


def test_darkness_brings_fog_unless_the_file_says_otherwise():
    assert read(chart="dark = true").options == {"fog": True}
    assert read("options = { FOG = false }", "dark = true").options == {"fog": False}


def test_lights():
    scenario = read(chart="lights = [{ at = [3, 1], feet = 15 }, { at = [0, 0] }]")
    assert scenario.lights == (Light((3, 1), 15), Light((0, 0), 30))


@pytest.mark.parametrize(
    ("keys", "light", "infravision"),
    [
        ('light = "Torch"', 40, False),
        ('light = "lantern"', 30, False),
        ("light = 10, infravision = true", 10, True),
        ('traits = "elf"', 0, True),
        ('traits = "elf", infravision = false', 0, False),
    ],
)
def test_what_a_figure_sees_by(keys, light, infravision):
    profile = read(figure=f", {keys}").forces[0].recruits[0].profile
    assert (profile.light, profile.infravision) == (light, infravision)


def test_a_zone_is_its_blocks_less_the_rock_whichever_corner_comes_first():
    blocks = "deploy = [{ from = [2, 1], to = [1, 0] }, { from = [0, 2], to = [0, 2] }]"
    assert read(west=blocks).forces[0].zone == {(1, 0), (2, 0), (2, 1), (0, 2)}
    assert read(west="deploy = { from = [0, 0], to = [1, 0] }").forces[0].zone == {(0, 0), (1, 0)}


@pytest.mark.parametrize(
    ("keys", "place", "fault"),
    [
        ({"chart": "dark = true\nsunlight = true"}, "map, dark", "Remove one"),
        ({"chart": "lights = [{ at = [1, 1] }]"}, "light 1, at", "inside rock"),
        ({"chart": "lights = [{ at = [9, 1] }]"}, "light 1, at", "off the map"),
        ({"chart": "lights = [{ at = [0, 1], feet = 500 }]"}, "feet", "The limit is 120"),
        ({"chart": "lights = [{ at = [0, 1], fete = 5 }]"}, "fete", 'Did you mean "feet"'),
        ({"figure": ', light = "candle"'}, "light", 'write "torch", "lantern"'),
        ({"figure": ", light = true"}, "light", 'write "torch", "lantern"'),
        ({"figure": ", light = -5"}, "light", "The least is 0"),
        ({"figure": ", light = 500"}, "light", "The limit is 120"),
        ({"west": "deploy = [[0, 0, 2, 2]]"}, "deploy", "like { from = [1, 1], to = [4, 6] }"),
        ({"west": "deploy = [{ from = [0, 0], too = [2, 2] }]"}, "deploy", 'Did you mean "to"'),
        ({"west": "deploy = [" + "{ from = [0, 0], to = [0, 0] }," * 21 + "]"}, "deploy", "The limit is 20"),
        ({"west": "deploy = [{ from = [0, 0], to = [8, 2] }]"}, "deploy", "[8, 2] is off the map"),
        ({"west": "deploy = [{ from = [1, 1], to = [1, 1] }]"}, "deploy", "only rock"),
        ({"west": "deploy = [{ from = [0, 0], to = [7, 0] }]"}, "deploy", "Grub, of another side"),
        (
            {
                "west": "deploy = { from = [0, 0], to = [4, 0] }",
                "east": "deploy = { from = [4, 0], to = [7, 0] }",
            },
            '"East", deploy',
            '[4, 0] is also in the zone of "West"',
        ),
    ],
)
def test_faults_are_placed_and_explained(keys, place, fault):
    with pytest.raises(BadInput) as raised:
        read(**keys)
    assert any(place in each.place and fault in each.fault for each in raised.value.problems), raised.value


def test_a_warband_fills_its_own_zone_and_keeps_out_of_the_foes():
    scenario = read(
        west="deploy = { from = [2, 1], to = [5, 1] }", east="deploy = { from = [2, 0], to = [7, 0] }"
    )

    def places(number):
        band = parse_warband("figures = [" + '{ unit = "goblin" },' * number + "]", "band", EFFECT_CHECKS)
        return {recruit.at for recruit in with_warband(scenario, "West", band).forces[0].recruits}

    assert places(4) == scenario.forces[0].zone
    assert places(12).isdisjoint(scenario.forces[1].zone)
