import codecs
import json
import random
import re
import tomllib
from contextlib import suppress
from dataclasses import replace

import pytest

from game.content.files.errors import BadInput
from game.content.files.folders import ASSETS
from game.content.scenario.scenario import parse_scenario
from game.content.scenario.script import parse_script
from game.match import library
from game.match.setup import Match
from tests.support import SAMPLES

CLEARING = (SAMPLES / "clearing.toml").read_text(encoding="utf-8")
SCRIPT = (SAMPLES / "clearing.script.toml").read_text(encoding="utf-8")
GOONS = (SAMPLES / "goons.toml").read_text(encoding="utf-8")


def parse(text):
    return parse_scenario(text, "mine.toml", library.VOCABULARY)


def crowd(width=300, sides=2, each=1):
    text = f"[map]\nrows = {json.dumps(['.' * width] * 300)}\n"
    for side in range(sides):
        figures = (f'{{ unit = "orc", at = [{i % 100}, {10 * side + i // 100}] }}' for i in range(each))
        text += f'[[sides]]\nname = "Side {side}"\nfigures = [{", ".join(figures)}]\n'
    return text


SAVED_AS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 with no BOM": lambda text: text.encode("utf-16-le"),
    "ANSI": lambda text: text.encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "trailing spaces": lambda text: text.replace("\n", " \t\n").encode(),
    "capitals": lambda text: re.sub(r'\b(unit|weapons|at) =|"bandit"', lambda m: m[0].upper(), text).encode(),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_scenario_reads_the_same_however_it_was_saved(form, tmp_path):
    text, path = CLEARING.replace("Boxx", "Böxx"), tmp_path / "saved.toml"
    path.write_bytes(SAVED_AS[form](text))
    assert replace(library.load(str(path)), source="mine.toml") == parse(text)


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ('"thief"', '"theif"', r'line 34, side 1 "Heroes", figure 1 "Boxx", unit: .*Did you mean "thief"'),
        ('"battle axe"', '"batle axe"', 'Did you mean "battle axe"'),
        ('"lightning bolt"', '"lightening bolt"', 'Did you mean "lightning bolt"'),
        ('"instinct"', '"instict"', 'Did you mean "instinct"'),
        ("hp = 11", "hpp = 11", 'Did you mean "hp"'),
        ("hp = 11", 'hp = "lots"', "Write a whole number"),
        ("level = 2", "level = 31", "The limit is 30"),
        ("[3, 9]", "[3, 99]", r"off the map.*\[21, 16\]"),
        ("[3, 9]", "[0, 0]", "inside a tree"),
        ("[3, 9]", "[3, 7]", "Boxx already stands"),
        ('name = "Torum"', 'name = "heroes"', "already the name"),
        ('name = "Torum"', 'name = "\\u001b[2J"', r"\\x1b\[2J.*control character"),
        ('name = "Torum"', "name = “Torum”", "straight quotes"),
        ("hero = true", "hero = True", "small letters"),
        ("TTTT..TTTTT", "TTTT..TTTT", "row 1 .* 21 squares long"),
        ("TTTT..TTTTT", "TTTT?.TTTTT", r"at \[4, 0\] is not a kind of ground"),
        ("format = 1", "format = 2", "Update the game"),
        ('"revised"', '"homebrew"', "`--rules revised` plays it"),
        ("[map]", "[map]\nwalls = [[[1, 1], [3, 2]]]", "slanted"),
        (CLEARING, "", "nothing in it"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_is_told_with_its_file_place_and_cure(right, wrong, said):
    with pytest.raises(BadInput, match=f"^mine.toml: .*{said}"):
        parse(CLEARING.replace(right, wrong, 1))


def test_several_faults_are_told_at_once():
    with pytest.raises(BadInput) as caught:
        parse(CLEARING.replace('"thief"', '"theif"').replace('"dagger"', '"dager"'))
    assert len(caught.value.problems) == 2


def test_a_name_may_hold_joined_letters():
    name = "Smith \U0001f469\u200d\U0001f3ed"
    assert parse(CLEARING.replace("Boxx", name)).forces[0].recruits[0].name == name


def test_unnamed_figures_are_numbered_round_the_named():
    text = CLEARING.replace('name = "Bandit 1", ', "").replace('"Boxx"', '"Bandit 1"')
    assert parse(text).forces[1].recruits[0].name == "Bandit 7"


def test_a_scenario_at_the_limits_is_read():
    assert parse(crowd(sides=4, each=250)).figures == 1000


@pytest.mark.parametrize(
    ("size", "limit"), [({"width": 301}, "300 by 300"), ({"sides": 5}, "4"), ({"each": 501}, "1000")]
)
def test_past_a_limit_it_is_refused(size, limit):
    with pytest.raises(BadInput, match=f"The limit is {limit}"):
        parse(crowd(**size))


@pytest.mark.parametrize(
    ("data", "said"), [(b"#" * 6_000_000, "5 MB"), (b"\x89PNG\0\xff", "not text")], ids="ab"
)
def test_the_wrong_file_is_refused_unparsed(data, said, tmp_path):
    (tmp_path / "wrong.toml").write_bytes(data)
    with pytest.raises(BadInput, match=said):
        library.load(str(tmp_path / "wrong.toml"))


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ('who = "Boxx"', 'who = "Box"', 'order 1, who: .*Did you mean "Boxx"'),
        ('"charge"', '"chrage"', 'Did you mean "charge"'),
        ("hit = [19, 12]", "hit = [21]", "Write 1 to 20"),
        (", to = [15, 7]", "", "needs somewhere to go"),
        ("round = 1", "round = 0", "this scenario has none"),
    ],
)
def test_a_fault_in_a_script(right, wrong, said):
    with pytest.raises(BadInput, match=f"^script.toml: .*{said}"):
        parse_script(SCRIPT.replace(right, wrong, 1), "script.toml", parse(CLEARING))


def test_the_difficulty_is_measured_for_every_shipped_scenario_rule_set_and_side():
    measured = tomllib.loads((ASSETS / "difficulty.toml").read_text(encoding="utf-8"))
    assert measured.pop("format") == 1
    assert set(measured) == set(library.shipped()), "run `python -m tests.benchmarks.difficulty ID`"
    for name, trials in measured.items():
        sides = [force.name for force in library.load(name).forces]
        assert list(trials) == list(library.RULE_SETS), name
        for trial in trials.values():
            assert list(trial["wins"]) == sides, name
            assert 0 < max(trial["wins"].values()) <= trial["battles"], name


def test_the_manual_lists_every_shipped_scenario_with_its_rules_and_size():
    manual = (ASSETS.parent / "docs/playing/battles.md").read_text(encoding="utf-8")
    for name in library.shipped():
        each = library.load(name)
        facts = f"| `{each.rules}` | {each.layout.width} by {each.layout.height} | {each.figures} |"
        assert re.search(rf"^\| `{name}` \| {re.escape(each.name)} \|.*{re.escape(facts)}$", manual, re.M)


VALUES = [
    '""',
    '"x"',
    "0",
    "1",
    "-1",
    "7",
    "99999999999",
    "1.5",
    "nan",
    "true",
    "[]",
    "[[]]",
    "{}",
    "1979-05-27",
]


def mangled(text, chance):
    """One value or line is changed, mostly so that the file is still TOML."""
    values = list(re.finditer(r'"[^"\n]+"|\b\d+\b|\[[^][\n]*,[^][\n]*\]|true', text))
    spot = chance.choice(values if chance.random() < 0.85 else list(re.finditer(r".+", text)))
    return (
        text[: spot.start()]
        + chance.choice([*VALUES, *(m[0] for m in chance.sample(values, 14))])
        + text[spot.end() :]
    )


@pytest.mark.parametrize("seed", range(3))
def test_a_mangled_file_is_played_or_refused_but_never_crashes(seed):
    chance, clearing = random.Random(seed), parse(CLEARING)
    for _ in range(25):
        with suppress(BadInput):
            Match(parse(mangled(chance.choice([CLEARING, GOONS]), chance))).with_ai_only().start().advance(1)
        with suppress(BadInput):
            script = parse_script(mangled(SCRIPT, chance), "script.toml", clearing)
            Match(clearing, script=script).start().advance(2)
