import codecs
from random import Random

import pytest

from game.board.board import initial_board
from game.board.geometry import distance, footprint
from game.content.files.errors import BadInput
from game.content.scenario.scenario import parse_scenario
from game.content.scenario.warband import parse_warband, read_warband, saved_warbands, warband_folder
from game.content.scenario.warband_placement import with_warband
from game.match import library
from game.match.library import EFFECT_CHECKS
from game.match.setup import Match
from tests.support import SAMPLES

SAMPLE = SAMPLES / "company.warband.toml"


def band(*units, name="Band"):
    figures = ", ".join(each if "{" in each else f'{{ unit = "{each}" }}' for each in units)
    return parse_warband(f'name = "{name}"\nfigures = [{figures}]', "band.toml", EFFECT_CHECKS)


def field(ours, theirs, rows=("." * 12,) * 7, more=""):
    sides = "".join(
        f'[[sides]]\nname = "{name}"\nfigures = ['
        + ", ".join(f'{{ unit = "orc", at = {list(at)} }}' for at in squares)
        + "]\n"
        for name, squares in (("Ours", ours), ("Theirs", theirs))
    )
    return parse_scenario(f"[map]\nrows = {list(rows)}\n{more}\n{sides}", "field.toml", library.VOCABULARY)


def squares(scenario):
    return [recruit.at for recruit in scenario.forces[0].recruits]


def test_the_sample_reads_as_a_scenario_would_read_its_figures():
    scenario = library.load("clearing")
    hild, osk, ogre = read_warband(SAMPLE, EFFECT_CHECKS).recruits(scenario.catalogue)
    assert (hild.profile.ac, hild.profile.strength_damage, hild.profile.shield.blocks) == (2, 4, 3)
    assert [spell.name for spell in osk.spells] == ["sleep", "magic missile", "web"]
    assert (osk.profile.build.name, ogre.name) == ("high-low-high", "Ogre 1")


def test_a_file_from_windows_reads_the_same(tmp_path):
    path = tmp_path / "a.toml"
    path.write_bytes(
        codecs.BOM_UTF8 + SAMPLE.read_text().replace("\n", "\r\n").replace("unit", "Unit").encode()
    )
    assert read_warband(path, EFFECT_CHECKS).members == read_warband(SAMPLE, EFFECT_CHECKS).members


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("format = 1", "format = 2", "Update the game"),
        ('"ogre"', '"orge"', 'figure 3, unit: there is no unit "orge". Did you mean "ogre"'),
        ('"dagger"', '"dager"', r'figure 1 "Hild", weapons \(item 2\)'),
        ("level = 3", "at = [1, 1]", 'there is no key "at"'),
        ("level = 3", "level = ", "not valid TOML"),
    ],
)
def test_a_damaged_file_is_explained_and_hides_no_other(old, new, said):
    folder = warband_folder()
    folder.mkdir()
    (folder / "a.toml").write_text(SAMPLE.read_text().replace(old, new))
    (folder / "b.toml").write_text(SAMPLE.read_text())
    damaged, sound = saved_warbands(EFFECT_CHECKS).values()
    with pytest.raises(BadInput, match=said):
        raise damaged
    assert sound.name == "The Grey Company"


def test_an_equal_number_takes_the_same_squares_with_casters_behind():
    scenario = with_warband(
        field([(1, 3), (2, 3), (3, 3)], [(10, 3)]), "Ours", band("mage", "fighter", "thief")
    )
    assert squares(scenario) == [(1, 3), (3, 3), (2, 3)]


def test_a_few_keep_together_in_the_middle_of_a_long_line():
    scenario = with_warband(field([(2, y) for y in range(7)], [(10, 3)]), "Ours", band(*["orc"] * 3))
    assert sorted(squares(scenario)) == [(2, 2), (2, 3), (2, 4)]


def test_many_gather_round_and_steal_no_ground():
    scenario = with_warband(field([(3, 3)], [(10, 3)]), "Ours", band(*["orc"] * 9))
    assert (3, 3) in squares(scenario)
    assert all(x <= 3 and distance((x, y), (3, 3)) <= 12.5 for x, y in squares(scenario))


def test_a_room_is_filled_before_anyone_stands_beyond_its_door():
    room = field(
        [(2, 0)],
        [(11, 0)],
        ("." * 12,) * 2,
        "walls = [[[3, 0], [3, 2]]]\ndoors = [{from = [3, 0], to = [3, 1]}]",
    )
    assert max(squares(with_warband(room, "Ours", band(*["orc"] * 6)))) == (2, 1)
    assert max(squares(with_warband(room, "Ours", band(*["orc"] * 7)))) == (3, 0)


def test_a_map_without_room_is_refused_and_nobody_is_put_beyond_the_rock():
    with pytest.raises(BadInput, match="room for 2 of its 4 figures"):
        with_warband(field([(0, 0)], [(4, 0)], ("..#..",)), "Ours", band(*["orc"] * 4))


def test_clashing_names_are_resolved():
    figures = [f'{{ unit = "orc", name = "{name}" }}' for name in ("orc 2", "Hild", "hild", "Theirs")]
    scenario = with_warband(field([(1, 1)], [(9, 1)]), "Ours", band(*figures, "orc", name="Theirs"))
    ours = scenario.forces[0]
    assert ours.name == "Theirs 2"
    assert [each.name for each in ours.recruits] == ["orc 3", "Hild", "hild 2", "Theirs 3", "Orc 1"]


def test_a_scenarios_own_definitions_apply_to_the_warband():
    scenario = field([(1, 1)], [(9, 1)], more='[weapons.dagger]\ndamage = "d12"')
    (kobold,) = with_warband(scenario, "Ours", band("kobold")).forces[0].recruits
    assert kobold.profile.weapons[0].damage.sides == 12


@pytest.mark.parametrize("name", library.shipped())
def test_any_warband_can_take_any_side(name):
    chance, shipped = Random(name), library.load(name)
    board = initial_board(shipped.layout)
    for force in shipped.forces:
        units = chance.choices(
            list(library.load("clearing").catalogue.units.entries), k=chance.choice((1, 5, 24))
        )
        scenario = with_warband(shipped, force.name, band(*units))
        everyone = [recruit for each in scenario.forces for recruit in each.starters]
        named = {goal.who for each in shipped.forces for goal in each.goals}
        replaced = [each for each in force.starters if each.name not in named]
        stood_on = [
            square
            for each in everyone
            for square in footprint(each.at, board.span_at(each.at, each.profile.span))
        ]
        assert scenario.figures == shipped.figures - len(replaced) + len(units)
        assert len(set(stood_on)) == len(stood_on)
        assert not any(map(board.solid, stood_on))
        assert len(Match(scenario).start().figures) == len({each.name.casefold() for each in everyone})
