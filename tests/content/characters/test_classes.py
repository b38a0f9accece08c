"""Classes, races and the keys of a character, as a file gives them."""

from collections import Counter

import pytest

from game.content.catalogue.levels import with_levels
from game.content.characters.spell_slots import slots_by_list
from game.content.files.errors import BadInput
from game.content.files.toml_reader import TomlFile
from game.content.scenario.figure_factory import character_of
from game.content.scenario.scenario import parse_scenario
from game.content.scenario.warband import parse_warband
from game.editing.scenario import figures, naming
from game.editing.scenario.copies import copy_squares
from game.editing.scenario.draft import read_draft
from game.editing.scenario.to_toml import rewrite
from game.match.library import EFFECT_CHECKS, VOCABULARY
from tests.content.characters.helpers import CATALOGUE, hit_point_range, recruit, recruits

WITCH = {"hit_die": 6, "last_die": 9, "then": 1, "fights_as": "thief"}


@pytest.mark.parametrize(
    ("unit", "level", "keys", "to_hit", "saves", "blows", "hit_points"),
    [
        ("ranger", 1, {"con": 17}, 20, (14, 15, 16, 17, 17), 1, (8, 22)),
        ("ranger", 12, {}, 10, (7, 8, 9, 8, 10), 1.5, (15, 92)),
        ("paladin", 7, {}, 14, (8, 9, 10, 10, 11), 1, (7, 70)),
        ("paladin", 8, {}, 14, (8, 9, 10, 10, 11), 1.5, (8, 80)),
        ("druid", 12, {"con": 18}, 14, (6, 9, 10, 12, 11), 1, (36, 120)),
        ("illusionist", 11, {}, 16, (11, 9, 7, 11, 8), 1, (11, 41)),
        ("assassin", 5, {}, 19, (12, 11, 12, 15, 13), 1, (5, 30)),
        ("fighter", 2, {"con": 19}, 20, (14, 15, 16, 17, 17), 1, (12, 30)),
        # Two d10 and three d4, halved.
        ("fighter/magic-user", "2/3", {}, 20, (14, 13, 11, 15, 12), 1, (2, 16)),
        ("cleric/fighter", 7, {"con": 17}, 14, (7, 10, 11, 12, 12), 1.5, (24, 80)),
    ],
)
def test_a_class_has_the_books_numbers(unit, level, keys, to_hit, saves, blows, hit_points):
    made = recruit(unit, level=level, **keys)
    assert (made.profile.to_hit, made.profile.saves, made.profile.blows) == (to_hit, saves, blows)
    assert hit_point_range(made) == hit_points


@pytest.mark.parametrize(
    ("unit", "level", "wisdom", "slots"),
    [
        ("cleric", 12, 10, {"cleric": (6, 5, 5, 3, 2, 2)}),
        ("cleric", 20, 10, {"cleric": (6, 5, 5, 3, 2, 2)}),
        ("magic-user", 12, 18, {"magic-user": (4, 4, 4, 4, 4, 1)}),
        ("druid", 3, 17, {"druid": (5, 4, 2)}),
        ("illusionist", 10, 10, {"illusionist": (5, 4, 3, 2, 1)}),
        ("ranger", 7, 18, {}),
        ("ranger", 12, 18, {"druid": (2, 1), "magic-user": (2,)}),
        ("paladin", 11, 18, {"cleric": (2, 1)}),
        ("cleric/magic-user", "3/1", 13, {"cleric": (3, 1), "magic-user": (1,)}),
    ],
)
def test_spell_slots_are_the_books_and_are_all_filled(unit, level, wisdom, slots):
    made = recruit(unit, level=level, wis=wisdom)
    assert slots_by_list(made.profile.classes, wisdom) == slots
    assert sum(each.kind == "spell" for each in made.spells) == sum(map(sum, slots.values()))


@pytest.mark.parametrize(
    ("unit", "level", "spell", "cast_at"),
    [
        ("fighter/magic-user", "6/3", "magic missile", 3),
        ("cleric/magic-user", "2/5", "bless", 2),
        ("cleric/magic-user", "2/5", "hold person", 5),
        ("cleric/fighter", "3/6", "turn undead", 3),
        ("paladin", 5, "turn undead", 3),
        ("paladin", 11, "bless", 3),
        ("paladin", 11, "lay on hands", 11),
        ("ranger", 11, "magic missile", 2),
    ],
)
def test_a_spell_is_cast_at_the_level_of_its_class(unit, level, spell, cast_at):
    assert recruit(unit, level=level).profile.level_for(CATALOGUE.spells[spell]) == cast_at


def test_abilities_come_with_level():
    def abilities(unit, level):
        return [each.name for each in recruit(unit, level=level).spells if each.kind != "spell"]

    assert abilities("paladin", 2) == ["lay on hands", "cleansing touch"]
    assert abilities("paladin", 3) == ["lay on hands", "turn undead", "cleansing touch"]
    assert abilities("cleric/fighter", 1) == ["turn undead"]
    assert (len(abilities("druid", 6)), len(abilities("druid", 7))) == (0, 4)


def test_a_multi_class_takes_its_gear_from_its_parts():
    mage, rogue = recruit("magic-user/fighter").profile, recruit("fighter/thief", level="2/5").profile
    assert (mage.armour, mage.weapons[0].name, mage.title) == (
        "chain mail",
        "long sword",
        "Magic-user/fighter 1/1",
    )
    assert (rogue.armour, rogue.shield, rogue.backstab) == ("leather", None, 3)


def test_drain_takes_the_highest_level_and_heroism_raises_the_warrior():
    profile = recruit("magic-user/fighter", level="4/3").profile
    assert [with_levels(profile, n).level_text for n in range(4)] == ["4/3", "3/3", "2/3", "2/2"]
    assert (with_levels(profile, gained=3).level_text, with_levels(profile, gained=3).to_hit) == ("4/6", 16)


def test_races_set_move_sight_and_looks():
    dwarf, man = recruit("thief", race="Dwarf").profile, recruit("thief").profile
    assert (dwarf.move, dwarf.infravision, dwarf.size, dwarf.look) == (9, True, "small", (("race", "dwarf"),))
    assert (man.move, man.infravision, man.look) == (12, False, ())
    assert man == recruit("thief", race="human").profile
    assert recruit("fighter", race="dwarf", armour="plate").profile.move == 6


def test_the_elf_trait_alone_gives_no_more_than_sight():
    profile = recruit("fighter", traits=["elf"]).profile
    assert profile.infravision and not (profile.modifiers or profile.resists or profile.look)


def test_a_scenario_defines_a_class_and_a_race():
    own = {
        "classes": {"witch": WITCH | {"borrows": [{"of": "cleric", "slots": {"2": [1]}}]}},
        "races": {"sprite": {"move": 6, "fly": 15, "looks_like": "elf"}},
    }
    made = recruit("witch", own, race="sprite", level=5)
    assert (made.profile.to_hit, made.profile.fly, made.profile.look) == (19, 15, (("race", "elf"),))
    assert [each.name for each in made.spells] == ["cure light wounds"]
    assert with_levels(made.profile, drained=1).to_hit == 21
    assert recruit("witch/fighter", own, level=3).profile.to_hit == 18


def test_a_replaced_class_carries_those_that_fight_as_it():
    own = {"classes": {"fighter": WITCH | {"to_hit": {"1": 12}, "saves": {"1": [9] * 5}}}}
    assert recruit("paladin", own).profile.saves == (7,) * 5
    assert recruit("orc", own).profile == recruit("orc").profile


@pytest.mark.parametrize(
    ("keys", "own", "told"),
    [
        ({"race": "dwraf"}, {}, 'race: there is no race "dwraf". Did you mean "dwarf"'),
        ({"unit": "fighter/orc"}, {}, "unit: orc has no class"),
        ({"unit": "fighter/fighter"}, {}, "one class twice"),
        ({"unit": "fighter/theif"}, {}, 'Did you mean "thief"'),
        ({"unit": "fighter/thief/cleric/druid"}, {}, "The limit is 3"),
        ({"level": "2/3"}, {}, "level: there are 2 levels here, and fighter has one level"),
        ({"unit": "fighter/thief", "level": "2/31"}, {}, "level: .*too large. The limit is 30"),
        ({"level": "2/"}, {}, 'like "2/3"'),
        ({"hp": "30/29"}, {}, 'hp: .*like "12/29"'),
        ({"hp": "0/29"}, {}, 'like "12/29"'),
        ({"hp": 0}, {}, "The least is 1"),
        ({"wis": 19}, {}, "The limit is 18"),
        ({"count": 0}, {}, "count: .*The least is 1"),
        ({"adjust": {"hit": 1}}, {}, 'there is no key "hit"'),
        ({"specialism": "sord"}, {}, "specialism: there is no weapon"),
        (
            {},
            {"classes": {"witch": {"hit_die": 6, "last_die": 9, "then": 1}}},
            "witch, to_hit: this is missing",
        ),
        ({}, {"classes": {"witch": WITCH | {"fights_as": "ranger"}}}, "no `to_hit` of its own"),
        ({}, {"classes": {"witch": WITCH | {"blows": {"1": 0}}}}, "blows: .*0.5 to 4"),
        ({}, {"classes": {"witch": WITCH | {"slots": {"1": [50]}}}}, "slots: there are too many"),
        ({}, {"classes": {"witch": WITCH | {"ward": {"condition": "held", "feet": 5}}}}, "cannot disable"),
        ({}, {"races": {"ogrillon": {"multi_classes": ["fighter"]}}}, "Join two or three classes"),
        ({}, {"races": {"ogrillon": {"level_limits": {"figter": 3}}}}, 'Did you mean "fighter"'),
    ],
)
def test_a_fault_is_told_with_its_place_and_cure(keys, own, told):
    with pytest.raises(BadInput, match=told):
        recruits({"unit": "fighter"} | keys, **own)


def test_a_count_fills_the_nearest_free_squares_and_leaves_named_ones_alone():
    rows = ["...#.", "...#.", "####."]
    crowd = {"unit": "orc", "count": 5, "at": (2, 0)}
    made = recruits(crowd, {"unit": "orc", "at": (1, 0)}, rows=rows)
    assert [each.name for each in made] == [f"Orc {n}" for n in range(1, 7)]
    assert (made[0].at, made[1].at, made[5].at) == ((2, 0), (2, 1), (1, 0))
    assert {each.at for each in made} == {(x, y) for x in range(3) for y in range(2)}
    with pytest.raises(BadInput, match=r"count: there is room for only 6 round \[2, 0\]"):
        recruits(crowd | {"count": 7}, rows=rows)


def test_a_warband_has_counts_too():
    text = 'figures = [{ unit = "orc", name = "Guard", count = 2 }, { unit = "wolf", count = 3 }]'
    band = parse_warband(text, "band", EFFECT_CHECKS)
    assert [each.name for each in band.recruits(CATALOGUE)][:3] == ["Guard 1", "Guard 2", "Wolf 1"]
    assert band.size == 5
    with pytest.raises(BadInput, match="The limit is 100"):
        parse_warband(text.replace("3", "99"), "band", EFFECT_CHECKS)


def test_a_recruit_gives_back_its_character():
    keys = {"race": "elf", "level": "2/3", "hp": "5/9", "str": "18/76", "xp": 9000, "adjust": {"saves": 2}}
    made = recruit("fighter/magic-user", name="Ela", **keys)
    assert character_of(made).file_keys() == {"unit": "fighter/magic-user", "name": "Ela"} | keys


FILE = """[map]
rows = ["........", "........", "........", "........"]

[[sides]]
name = "Blue"
deploy = { from = [0, 0], to = [3, 3] }
figures = [
  { unit = "fighter/thief", race = "elf", level = "2/3", hp = "4/9", adjust = { saves = 1 }, at = [0, 0] },
]

[[sides]]
name = "Red"
figures = [
  { unit = "orc", count = 3, at = [4, 1] },  # the guard
  { unit = "hill giant", count = 2, at = [6, 0] },
  { unit = "orc", at = [4, 0] },
]
"""


def test_the_editor_shows_and_keeps_the_keys():
    draft, red = read_draft(TomlFile(FILE, "")), parse_scenario(FILE, "", VOCABULARY).forces[1].recruits
    span = {each.profile.unit: each.profile.span for each in red}
    copies = copy_squares(draft, lambda figure: span.get(figure.keys["unit"], 1))
    shown = [at for each in draft.sides[1].figures for at in (each.at, *copies.get(each.id, ()))]
    assert shown == [each.at for each in red] and max(Counter(shown).values()) == 1
    assert all(x > 3 for x, _ in shown)
    assert list(naming.figure_names(draft, CATALOGUE).values()) == [
        "Fighter/thief 1",
        "Orc 1",
        "Hill giant 1",
        "Orc 4",
    ]
    moved = figures.move(draft, {next(draft.figures).id}, (1, 0))
    assert rewrite(moved, draft, FILE) == FILE.replace("at = [0, 0] }", "at = [1, 0] }")
