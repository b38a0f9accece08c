"""A scenario's own units, weapons and spells."""

import pickle
import random
import re
from unittest import mock

import pytest

from game.content.catalogue.catalogue import TABLES, default_catalogue, shipped_definitions
from game.content.catalogue.user_definitions import Extension
from game.content.files.errors import BadInput
from game.content.files.folders import ASSETS
from game.content.scenario.scenario import parse_scenario
from game.match import library
from game.match.setup import Match
from tests.content.scenario.test_scenarios import VALUES
from tests.support import ROOT

OWN = (ROOT / "tests/samples/own-content.toml").read_text(encoding="utf-8")


def parse(text, rules=None):
    return parse_scenario(text, "mine.toml", library.VOCABULARY, rules)


def recruit(scenario, name):
    return next(each for force in scenario.forces for each in force.recruits if each.name == name)


def play(scenario, rounds, seed=0):
    battle = Match(scenario, seed).with_ai_only().start()
    battle.advance(rounds)
    assert battle.over or battle.clock.round > rounds


def test_its_definitions_name_each_other_and_the_catalogue():
    witch = recruit(parse(OWN), "Witch")
    assert {spell.name for spell in witch.spells} == {"icicles", "numbing fog", "hailstorm"}
    assert witch.profile.weapons[0].rider.condition.pace == 0.5
    assert witch.profile.temperament == default_catalogue().temperaments["caster"]


def test_a_catalogue_name_is_replaced_for_that_scenario_only():
    assert recruit(parse(OWN.replace("[units.orc]", "[units.ORC]")), "Orc 1").profile.hit_dice.dice == 2
    assert default_catalogue().units["orc"].hit_dice.dice == 1
    assert library.load("clearing").catalogue.units["owlbear"] == default_catalogue().units["owlbear"]


def test_the_catalogue_uses_what_replaces_its_own():
    catalogue = parse(
        OWN + '[conditions.Asleep]\nidle = true\n[weapons."footmans mace"]\ndamage = "d20"'
    ).catalogue
    assert catalogue.spells["sleep"].effects[0].condition.idle
    assert catalogue.weapons["mace"].damage.sides == 20


@pytest.mark.parametrize(
    "addition",
    [
        "",
        '[weapons.dagger]\ndamage = "d12"',
        '[weapons.stiletto]\ndamage = "d3"\nalso = ["dagger", "mace"]',
        '[weapons.mace]\ndamage = "d3"',
        "[conditions.Poison]\npace = 0.5",
        "[conditions.asleep]\nidle = true",
    ],
)
def test_records_that_are_kept_are_those_that_would_be_read(addition):
    quick = parse(OWN + addition).catalogue
    with mock.patch.object(Extension, "_to_read", lambda self, raw: iter(raw.rows)):
        slow = parse(OWN + addition).catalogue
    for table in TABLES:
        assert list(getattr(quick, table).entries.items()) == list(getattr(slow, table).entries.items())


def test_a_shipped_definition_parsed_alone_is_as_in_its_whole_file():
    for table, raw in shipped_definitions(ASSETS).raw.items():
        files = {row.file.source: row.file for row in raw.rows.values()}.values()
        whole = [pair for file in files for pair in file.data[table].items()]
        assert sorted(heading for heading, _ in whole) == sorted(raw.rows), "a name is shipped twice"
        assert dict(whole) == {name: row.keys for name, row in raw.rows.items()}
        assert raw.aliases == {alias: heading for heading, keys in whole for alias in keys.get("also", ())}


def test_what_it_leaves_alone_is_not_read_again():
    assert parse(OWN).catalogue.units["troll"] is default_catalogue().units["troll"]


def test_a_shipped_record_that_does_not_suit_it_is_a_fault_only_where_it_is_used():
    """So a later release cannot break a file by shipping a record that uses one of the file's names."""
    changed = "[conditions.asleep]\ncounts = 'images'"
    catalogue = parse(OWN + changed).catalogue
    assert "sleep" not in catalogue.spells.entries and "magic-user" not in catalogue.units.entries
    with pytest.raises(BadInput, match=r"Witch.*sleep.* cannot be used.*does not suit the catalogue"):
        parse(OWN.replace('name = "Witch"', 'name = "Witch", under = ["sleep"]') + changed)
    assert parse(OWN).catalogue.spells["sleep"].effects[0].condition.helpless


def test_letter_case_is_ignored():
    shouted = re.sub(r'\b\w+ =|^\[\w+\.|"[a-z][^"\n]*"(?!])', lambda m: m[0].upper(), OWN, flags=re.MULTILINE)
    assert parse(shouted).forces == parse(OWN).forces


def test_it_survives_the_journey_to_a_worker():
    scenario = pickle.loads(pickle.dumps(parse(OWN)))
    assert scenario == parse(OWN)
    assert scenario.catalogue.units["Owlbear"].ac == 5


@pytest.mark.parametrize("rules", library.RULE_SETS)
def test_it_is_played(rules):
    play(parse(OWN, rules), 6)


def test_the_manuals_example_is_played():
    first, own = re.findall(
        r"```toml\n(.*?)```", (ROOT / "docs/scenarios/file-format.md").read_text("utf-8"), re.DOTALL
    )
    play(parse(first.replace('"orc"', '"frost ghoul"') + own), 3)


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ("ac = 5", "ac = 50", "line 17, units, owlbear, ac: .*Write -10 to 10"),
        ("ac = 5", "ac = 5\nAC = 4", "given twice"),
        ("from_roll", "form_roll", 'attack, rider, form_roll: .*Did you mean "from_roll"'),
        ('temperament = "savage"', "", "owlbear, temperament: this is missing"),
        ('"blowgun"]', '"blogun"]', 'Did you mean "blowgun"'),
        ('"cold", "numb"', '"cold", "nunb"', 'Did you mean "numb"'),
        ('"ogre"', '"oger"', 'Did you mean "ogre"'),
        ("[units.orc]", "[units.OwlBear]", "defined twice"),
        ("[units.orc]", '[units."\\u001b[2J"]', r"\\x1b\[2J.*control character"),
        ("[units.orc]", "[units]\nimp = 3\n[units.orc]", "imp: 3 will not do. Write a table"),
        ("ranges = [10, 20, 40]", "", "blowgun, ranges: .*needs ranges"),
        ("[10, 20, 40]", "[40, 20, 10]", "out of order"),
        ("shots = 2", "shots = 0", "Write 1 to 6"),
        ('"d3"', '"99d999"', "too large"),
        ('"d3"', '"10d10"', "limit for one attack"),
        ('"d3"', "{ count = 1, sides = 0 }", "not a roll of dice"),
        ("pace = 0.5", "pace = nan", "Write 0 to 4"),
        ("pace = 0.5", "attacks = 4\n[conditions.frantic]\nattacks = 4", "too many attacks"),
        ('area = { shape = "burst", feet = 10 }', "", "hailstorm, area: this is missing"),
        ('dice = "d4", levels_each = 1', 'dice = "9d4", levels_each = 1', "at level 30 this is too much"),
        ('dice = "d4", levels_each = 2', "levels_each = 2", "icicles, effect 1, dice: this is missing"),
        (", rounds = 2", "", "effect 2, rounds: it lasts no time"),
        ("lists = { magic-user = 1 }", "", "no slot for icicles"),
        ("[weapons.blowgun]", '[weapons.fist]\ndamage = "d4"\n[weapons.blowgun]', "the fist is natural"),
        (
            "[conditions.numb]",
            '[conditions.held]\ncounts = "images"\n[conditions.numb]',
            "catalogue's .*hold",
        ),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_is_told_with_its_file_place_and_cure(right, wrong, said):
    with pytest.raises(BadInput, match=f"^mine.toml: .*{said}"):
        parse(OWN.replace(right, wrong, 1))


ADDED = {
    "units": """span = 2; move = 0; fly = 60; hp_per_die = 20; surprises_on = 6; surprised_on = 0
        weapon_damage = -10; hurt_by = "magic"; abilities = ["hailstorm", "icicles"]; intelligence = 0
        catches = ["blowgun", 100]; hit_points = "d1-1"; last_stand = { rounds = "d1-1", down_to = 0 }
        traits = ["undead", "strikes-last"]""",
    "weapons": """every = 10; speed = 0; speed = 10; hands = 2; thrown = true; sets = "any"; plus = 5
        with_shield = "pike"; ranges = [5, 5, 5]; rider = { name = "x", kind = "drain" }
        rider = { name = "x", kind = "death" }""",
    "spells": """kind = "wand"; kind = "potion"; kind = "ability"; at_will = true; most = 20; together = 1
        cast_at = 30; must_hit = true; onset = "d1-1"; onset = "d20"; save_penalty = []; only = ["elf"]
        save_penalty = [10]""",
    "conditions": """helpless = true; idle = true; charmed = true; flees = true; attacks = 4; dark = true
        attacks = 0.25; unseen = true; silent = true; intangible = true; drives_out = true; bound = true
        renewed = true; damage = -10""",
}
SWAPS = {  # for a value that matches, others that are nearly right
    r"-?[\d.]+": "0 1 2 5 10 30 100",
    r'"\d*d\d.*': '"d1" "d1-1" "4d12" "d100"',
    r'"(foes|area)"': '"self" "friend" "foes" "area"',
    r'"(square|burst)"': '"line" "cone" "square" "burst"',
    r'"(missiles|zone|damage|condition)"': '"missiles" "heal" "zone" "dispel" "damage" "condition" "turn"',
}


def mangled(chance):
    """Two of its definitions gain a key, and one value is changed."""
    start, end = OWN.index("[units."), OWN.index("[[sides]]")
    text = OWN[start:end]
    for heading, table in chance.sample(re.findall(r"^(\[(\w+)\..*\n)", text, re.MULTILINE), 2):
        text = text.replace(heading, heading + chance.choice(re.split("[;\n]", ADDED[table])) + "\n")
    spot = chance.choice(list(re.finditer(r'(?<== )("[^"\n]+"|-?[\d.]+|\[[^]{\n]*\])', text)))
    near = next((each.split() for kind, each in SWAPS.items() if re.fullmatch(kind, spot[0])), VALUES)
    value = chance.choice(near if chance.random() < 0.85 else VALUES)
    return OWN[:start] + text[: spot.start()] + value + text[spot.end() :] + OWN[end:]


@pytest.mark.parametrize("seed", range(2))
def test_mangled_definitions_are_played_or_refused_but_never_crash(seed):
    chance, played = random.Random(seed), 0
    for _ in range(25):
        try:
            scenario = parse(mangled(chance), chance.choice(list(library.RULE_SETS)))
        except BadInput:
            continue
        play(scenario, 2, seed)
        played += 1
    assert played >= 3
