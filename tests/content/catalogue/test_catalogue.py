"""The expected numbers are the book's."""

import shutil

import pytest

from game.content.catalogue.catalogue import default_catalogue
from game.content.catalogue.checks.whole_catalogue import read_catalogue
from game.content.files.errors import BadInput
from game.content.files.folders import ASSETS
from game.content.scenario.scenario import parse_scenario
from game.match.library import VOCABULARY

# Damage, damage to the large, speed factor, feet.
MELEE = """\
dagger: d4 d3 2 1.25; short sword: d6 d8 3 2; club: d6 d3 4 3; hand axe: d6 d4 4 1.5
hammer: d4+1 d4 4 1.5; scimitar: d8 d8 4 3; quarterstaff: d6 d6 4 6; long sword: d8 d12 5 3.5
broad sword: 2d4 d6+1 5 3.5; bastard sword: 2d4 2d8 6 4.5; horseman's mace: d6 d4 6 1.5
footman's mace: d6+1 d6 7 2.5; footman's flail: d6+1 2d4 7 4; morning star: 2d4 d6+1 7 4
battle axe: d8 d8 7 4; spear: d6 d8 7 7; trident: d6+1 3d4 7 6; glaive: d6 d10 8 8
heavy lance: 2d4+1 3d6 8 14; halberd: d10 2d6 9 5; two-handed sword: d10 3d6 10 6; pike: d6 d12 13 18"""
# Damage, damage to the large, shots a round, ranges in inches.
MISSILES = """\
long bow: d6 d6 2 7/14/21; short bow: d6 d6 2 5/10/15; composite long bow: d6 d6 2 6/12/21
light crossbow: d4 d4 1 6/12/18; heavy crossbow: d4+1 d6+1 0.5 8/16/24; sling: d4+1 d6+1 1 5/10/20
sling stone: d4 d4 1 4/8/16; dart: d3 d2 3 1.5/3/4.5; javelin: d6 d6 1 2/4/6; dagger: d4 d3 2 1/2/3
hand axe: d6 d4 1 1/2/3; hammer: d4+1 d4 1 1/2/3; club: d6 d3 1 1/2/3; spear: d6 d8 1 1/2/3"""
ARMOUR = """\
none: 10 12; leather: 8 12; padded: 8 9; studded: 7 9; ring: 7 9; scale: 6 6; chain: 5 9
banded: 4 9; splint: 4 6; plate: 3 6"""


def rows(table):
    return [row.split(": ") for row in table.replace("\n", "; ").split("; ")]


def recruit(keys):
    text = f'[map]\nrows = "."\n[[sides]]\nname = "A"\nfigures = [{{ at = [0, 0], {keys} }}]'
    return parse_scenario(text, "test", VOCABULARY).forces[0].recruits[0]


def test_melee_weapons():
    for name, numbers in rows(MELEE):
        each = default_catalogue().weapons[name]
        assert f"{each.damage} {each.large or each.damage} {each.factor} {each.length:g}" == numbers


def test_missiles():
    for name, numbers in rows(MISSILES):
        each = default_catalogue().weapons[name]
        inches = "/".join(f"{feet / 10:g}" for feet in each.ranges)
        assert f"{each.damage} {each.large or each.damage} {each.shots / each.every:g} {inches}" == numbers


def test_armour():
    for name, numbers in rows(ARMOUR):
        assert f"{default_catalogue().armour[name].ac} {default_catalogue().armour[name].move}" == numbers


@pytest.mark.parametrize(
    ("unit", "numbers"),
    [
        ("fighter", [20, 20, 18, 18, 16, 16, 14, 14, 12, 12, 10, 10]),
        ("cleric", [20, 20, 20, 18, 18, 18, 16, 16, 16, 14, 14, 14]),
        ("magic-user", [21, 21, 21, 21, 21, 19, 19, 19, 19, 19, 16, 16]),
        ("thief", [21, 21, 21, 21, 19, 19, 19, 19, 16, 16, 16, 16]),
        ("orc", [19, 16, 16, 15, 15, 13, 13, 12, 12, 10, 10, 9]),
    ],
)
def test_to_hit_by_level(unit, numbers):
    assert [recruit(f'unit = "{unit}", level = {n}').profile.to_hit for n in range(1, 13)] == numbers


@pytest.mark.parametrize(
    ("unit", "ac", "move", "hit_points", "to_hit", "spell_save"),
    [
        ("bandit", 8, 12, "d6", 21, 19),
        ("man-at-arms", 3, 6, "d4+3", 21, 19),
        ("kobold", 7, 6, "d4", 21, 19),
        ("orc", 6, 9, "d8", 19, 17),
        ("wolf", 7, 18, "2d8+2", 16, 16),
        ("ogre", 5, 9, "4d8+1", 15, 14),
        ("skeleton", 7, 12, "d8", 19, 17),
    ],
)
def test_monsters(unit, ac, move, hit_points, to_hit, spell_save):
    monster = recruit(f'unit = "{unit}"')
    profile = monster.profile
    assert (profile.ac, profile.move, str(monster.hit_points.roll)) == (ac, move, hit_points)
    assert (profile.to_hit, profile.saves[-1]) == (to_hit, spell_save)


@pytest.mark.parametrize(
    ("name", "time", "reach_at_fifth"),
    [("magic missile", 1, 110), ("sleep", 1, 80), ("lightning bolt", 3, 90), ("fireball", 3, 150)],
)
def test_spells(name, time, reach_at_fifth):
    assert (default_catalogue().spells[name].time, default_catalogue().spells[name].reach(5)) == (
        time,
        reach_at_fifth,
    )


def test_abilities():
    profile = recruit('unit = "fighter", str = "18/76", dex = 17').profile
    assert (profile.strength_hit, profile.strength_damage) == (2, 4)
    assert (profile.reaction, profile.dexterity_ac) == (2, -3)
    assert [recruit(f'unit = "{unit}", con = 18').hit_points.each_die for unit in ("fighter", "thief")] == [
        4,
        2,
    ]


def test_spell_slots_are_filled_and_wisdom_adds_to_them():
    assert [each.kind for each in recruit('unit = "cleric", wis = 14').spells] == ["spell"] * 3 + ["turning"]
    levels = [each.lists["magic-user"] for each in recruit('unit = "mage", level = 7').spells]
    assert levels == [1, 1, 1, 1, 2, 2, 2, 3, 3, 3]  # there is no fourth-level spell for the last slot


def test_a_figure_given_armour_has_no_shield_unless_it_says_so():
    assert recruit('unit = "fighter"').profile.shield
    assert not recruit('unit = "fighter", armor = "plate"').profile.shield
    assert not recruit('unit = "fighter", ac = 4').profile.shield
    assert recruit('unit = "fighter", ac = 4, shield = true').profile.shield


def test_magic_armour_is_better_and_lighter():
    profile = recruit('unit = "fighter", armour = "plate mail +2"').profile
    assert (profile.ac, profile.move) == (1, 9)


def test_names_ignore_case_spaces_and_hyphens():
    figure = recruit('unit = "Magic User", weapons = ["STAFF", "Long-Sword +1"], spells = ["fire ball"]')
    assert [each.title for each in figure.profile.weapons] == ["quarterstaff", "long sword +1", "fist"]
    assert figure.spells[0].name == "fireball"


@pytest.fixture
def extended(tmp_path):
    def read(file, addition):
        shutil.copytree(ASSETS / "catalogue", tmp_path / "catalogue")
        with (tmp_path / "catalogue" / file).open("a", encoding="utf-8") as out:
            out.write(addition)
        return read_catalogue(tmp_path, VOCABULARY.effect_checks)

    return read


def test_a_new_monster_takes_no_code(extended):
    catalogue = extended("units.toml", '[units.bogbear]\nhit_dice = "2"\nac = 5\ntemperament = "savage"')
    assert catalogue.units["Bogbear"].ac == 5


@pytest.mark.parametrize(
    ("file", "addition", "said"),
    [
        (
            "units.toml",
            '[units.bogbear]\ntemperament = "savge"',
            'bogbear, temperament.*Did you mean "savage"',
        ),
        ("units.toml", '[units.bogbear]\ntemperament = "bold"\nmoove = 9', 'Did you mean "move"'),
        ("units.toml", '[units.bogbear]\ntemperament = "bold"\nsize = "huge"', "Write 'small'"),
        ("weapons.toml", 'whip = { damage = "lots" }', "whip, damage.*not a roll of dice"),
        (
            "spells.toml",
            '[spells.zap]\nabout = "."\naim = "foes"\neffects = [{ kind = "damge", dice = "d6" }]',
            "zap, effect 1, kind.*Write .*'damage'",
        ),
        ("spells.toml", '[spells.doze]\neffects = [{ condition = "aslep" }]', 'Did you mean "asleep"'),
    ],
)
def test_a_fault_in_the_catalogue_is_explained(extended, file, addition, said):
    with pytest.raises(BadInput, match=f"{file}.*{said}"):
        extended(file, addition)


# Armour class, move, flight, hit dice or hit points, natural damage or the weapon's, size.
BESTIARY = """\
kobold: 7 6 0 d4 d4 small; goblin: 6 6 0 1−1 d6 small; orc: 6 9 0 1 d8 medium
hobgoblin: 5 9 0 1+1 d8 medium; gnoll: 5 9 0 2 2d4 large; bugbear: 5 9 0 3+1 2d4 large
ogre: 5 9 0 4+1 d10 large; ogre mage: 4 9 15 5+2 d12 large; minotaur: 6 12 0 6+3 2d4 large
troll: 4 12 0 6+6 d4+4/d4+4/2d6 large; hill giant: 4 12 0 8+1 2d8 large; giant rat: 7 12 0 d4 d3 small
wolf: 7 18 0 2+2 d4+1 small; dire wolf: 6 18 0 3+3 2d4 medium; brown bear: 6 12 0 5+5 d6/d6/d8 large
giant spider: 4 3 0 4+4 2d4 large; hell hound: 4 12 0 5 d10 medium; skeleton: 7 12 0 1 d6 medium
zombie: 8 6 0 2 d8 medium; ghoul: 6 9 0 2 d3/d3/d6 medium; wight: 5 12 0 4+3 d4 medium
wraith: 4 12 24 5+3 d6 medium; white dragon: 3 12 30 6 d4/d4/2d8 large
red dragon: -1 9 24 10 d8/d8/3d10 large"""
# Casting time, and range at fifth level.
MAGIC = """\
burning hands: 1 0; charm person: 1 120; shield: 1 0; shocking grasp: 1 0; invisibility: 2 0
mirror image: 2 0; stinking cloud: 2 30; strength: 100 0; web: 2 25; dispel magic: 3 120; haste: 3 60
slow: 3 140; bless: 10 60; command: 1 10; cure light wounds: 5 0; protection from evil: 4 0
hold person: 5 60; silence: 5 120; prayer: 6 0; cure serious wounds: 7 0; entangle: 3 80
wand of fire: 2 160; wand of lightning: 2 100; wand of ice: 2 60; wand of paralysation: 3 60
wand of fear: 1 60; potion of healing: 1 0; turn undead: 1 0; fire breath: 1 90; frost breath: 1 50"""


def test_the_bestiary():
    for name, numbers in rows(BESTIARY):
        monster = recruit(f'unit = "{name}", span = 1')
        own = monster.profile
        weapon = next(each for each in own.weapons if each.melee)
        damage = "/".join(map(str, (weapon.damage, *weapon.routine)))
        dice = own.hit_dice if own.hit_dice.dice else monster.hit_points.roll
        assert f"{own.ac} {own.move} {own.fly} {dice} {damage} {own.size}" == numbers


def test_giants_and_dragons_stand_on_four_squares():
    wide = {name for name, unit in default_catalogue().units.entries.items() if unit.span == 2}
    huge = {name for name in default_catalogue().units.entries if name.endswith((" giant", " dragon"))}
    assert wide == huge | {"ettin", "wyvern", "hydra", "chimera", "gelatinous cube"}


def test_times_and_ranges():
    for name, numbers in rows(MAGIC):
        assert (
            f"{default_catalogue().spells[name].time} {default_catalogue().spells[name].reach(5)}" == numbers
        )


@pytest.mark.parametrize(
    ("name", "cleric", "mage"),
    [("hold person", 5, 3), ("dispel magic", 6, 3), ("protection from evil", 4, 1)],
)
def test_a_caster_has_its_own_version_of_a_spell(name, cleric, mage):
    times = [recruit(f'unit = "{unit}", spells = "{name}"').spells[0].time for unit in ("cleric", "mage")]
    assert times == [cleric, mage]


def test_a_wand_has_as_many_uses_as_its_charges_pay_for():
    figure = recruit('unit = "thief", items = ["wand of fire", "potion of speed"], charges = 7')
    assert [each.kind for each in figure.spells] == ["wand"] * 3 + ["potion"]


@pytest.mark.parametrize(
    ("keys", "said"),
    [('items = "sleep"', "not an item"), ('under = "fireball"', "before the battle")],
)
def test_only_items_are_carried_and_only_lasting_spells_cast_beforehand(keys, said):
    with pytest.raises(BadInput, match=said):
        recruit(f'unit = "thief", {keys}')
