"""Files as people save and type them: each reads as it was meant, or its message names the cause."""

import io
import sys
from itertools import product

import pytest
from PIL import Image

from game.content.catalogue.catalogue import default_catalogue
from game.content.files.decoding import decode
from game.content.files.errors import BadInput, collected_warnings
from game.content.names import nearest
from game.content.notation import Roll
from game.content.scenario.form import FigureForm
from game.content.scenario.scenario import parse_scenario
from game.match import library
from tests.support import SAMPLES

FAULTS = SAMPLES / "faults"
GUARDROOM = (FAULTS / "long-title.toml").read_text()
UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
WESTERN = ("Zoë", "Þórr", "Hild’s", "“Two”", "Ægir", "François", "½", "Ñ", "Müller Straße", "€5", "ÀÉÎÕÜ")


def parse(text):
    return parse_scenario(text, "mine.toml", library.VOCABULARY)


def fault(old, new):
    assert old in GUARDROOM
    with pytest.raises(BadInput) as caught:
        parse(GUARDROOM.replace(old, new, 1))
    return str(caught.value)


@pytest.mark.parametrize(
    "template", [GUARDROOM, 'name = "Hild"\n', "# padding\n" * 30_000 + GUARDROOM], ids="abc"
)
def test_unicode_is_read_in_silence_and_windows_1252_with_a_warning(template):
    names = WESTERN if len(template) < 10_000 else WESTERN[:1]
    for name, encoding in product((*names, "Hild", "Иван", "李逵", "😀"), UNICODE):
        text = template.replace("Hild", name)
        assert decode(text.encode(encoding)) == (text, None), (name, encoding)
    for name in names:
        text, warning = decode(template.replace("Hild", name).encode("cp1252"))
        assert text == template.replace("Hild", name)
        assert f'"{name}"' in warning


def test_the_end_marks_of_dos_are_passed_over():
    assert decode(b"volume = 40\r\n" + b"\x1a" * 20) == ("volume = 40\n", None)


@pytest.mark.parametrize(("file", "name"), [("cp1251.toml", "Èâàí"), ("mixed-encoding.toml", "ZoÃ«")])
def test_a_file_that_is_not_unicode_is_told_with_the_guess_its_first_name_and_the_cure(file, name):
    with collected_warnings() as warnings:
        assert library.load(str(FAULTS / file)).forces[0].recruits[0].name == name
    (warning,) = map(str, warnings)
    assert all(each in warning for each in (file, "Windows-1252", f'"{name}" on line 19', "save it as UTF-8"))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "PDF"])
def test_a_file_that_is_not_text_is_called_what_it_is(kind, tmp_path):
    Image.new("RGB", (40, 40)).save(data := io.BytesIO(), kind)
    (tmp_path / "a.toml").write_bytes(data.getvalue())
    with pytest.raises(BadInput, match=f"(?i)this is a {kind} (document|picture), not text"):
        library.load(str(tmp_path / "a.toml"))


def test_a_suggestion_comes_from_the_right_list():
    with pytest.raises(BadInput, match=r'no item "healing potion"\. Did you mean "potion of healing"'):
        library.load(str(FAULTS / "healing-potion.toml"))
    assert "Did you mean" not in fault("hp = 22", 'items = ["firebal"]')
    assert "Did you mean" not in fault("hp = 22", 'spells = ["wand of fier"]')
    assert "Did you mean" not in fault("hp = 22", 'under = ["firebal"]')
    assert 'Did you mean "fireball"' in fault("hp = 22", 'spells = ["firebal"]')


def test_a_name_that_is_merely_missing_gets_no_suggestion():
    for typed in ("morale", "class", "size"):
        assert nearest(typed, FigureForm.key_names()) is None, typed
    for typed in ("monk", "bard", "rat king", "unicorn", "treant"):
        assert nearest(typed, default_catalogue().units.entries) is None, typed
    assert "Choose from" in fault("hp = 22", "morale = 6")


def test_one_slip_of_the_finger_in_any_name_gets_that_name():
    names = [name for name in default_catalogue().units.entries if len(name) > 4]
    for name, place in product(names, range(1, 4)):
        swapped = name[:place] + name[place + 1] + name[place] + name[place + 2 :]
        for typed in (swapped, name[:place] + name[place + 1 :], name[:place] + "q" + name[place + 1 :]):
            assert nearest(typed, names) == name, typed


@pytest.mark.parametrize(
    ("typed", "dice"),
    {
        "1-8": "d8",
        "2-8": "2d4",
        "1–6": "d6",
        "1 - 3": "d3",
        "2-7": "d6+1",
        "2-5": "d4+1",
        "2-4": "d3+1",
        "2-6": "2d3",
        "3-9": "2d4+1",
        "3-12": "3d4",
        "2-12": "2d6",
        "3-18": "3d6",
        "5-20": "5d4",
        "7-12": "d6+6",
        "3-30": "3d10",
        "0-3": "d4-1",
        "1-8+2": "d8+2",
        "d6−1": "d6-1",
    }.items(),
)
def test_a_range_is_the_dice_that_the_book_means(typed, dice):
    assert Roll.parse(typed) == Roll.parse(dice)


def test_any_range_has_its_own_least_and_most():
    for low, high in product(range(30), range(100)):
        if low < high:
            roll = Roll.parse(f"{low}-{high}")
            assert (roll.count + roll.plus, roll.count * roll.sides + roll.plus) == (low, high)


@pytest.mark.parametrize(("typed", "sides"), [("1/2", 4), ("½", 4), ("¼", 2)])
def test_a_unit_is_read_with_the_books_ranges_and_fractions(typed, sides):
    unit = f'[units.orc]\nhit_dice = "{typed}"\ntemperament = "bold"\n'
    unit += 'attack = { name = "bite", damage = "2-8" }'
    orc = parse(f"{GUARDROOM}\n{unit}").forces[1].recruits[0]
    assert orc.profile.hit_dice.under_one
    assert (orc.hit_points.roll, orc.profile.weapons[0].damage) == (Roll(1, sides), Roll(2, 4))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("hp = 22", "str = 18/76", 'Write str = "18/76"'),
        ('theme = "dungeon"', "theme = dungeon", 'Write theme = "dungeon"'),
        ('unit = "fighter"', "unit = magic-user", 'Write unit = "magic-user"'),
        ("format = 1", "damage = 2d4+1 # mine", 'Write damage = "2d4+1"'),
        ("format = 1", "hit_dice = 1/2", 'Write hit_dice = "1/2"'),
        ('"Hild"', '"Hild”', "curly quote closes the text on line 19"),
        ('door."', "door.”", "curly quote closes the text on line 3"),
        ('+1"]', "+1”]", "curly quote closes the text on line 19"),
        ('"Party"', "'Party’", "curly quote closes the text on line 18"),
        ('"Party"', '“Party"', "straight quotes"),
        ("lair = true }, {", "lair = true } {", "comma is missing"),
        ("level = 3,", "level = 3", "comma is missing before this key"),
        ('"Hild"', "Trueheart", 'Write name = "Trueheart"'),
        ('"Hild", unit = "fighter"', '"Hild”, unit = "fighter”', "curly quote closes the text on line 19"),
        ("format = 1", "format = 1 // mine", "comment starts with #"),
        ("hp = 22", "hp = 022", "as hp = 22"),
        ("hp = 22", "ac = −3", "as ac = -3"),
        ("hp = 22", "hp = 22, hp = 23", "given twice"),
        ('theme = "dungeon"', r'picture = "maps\inn.png"', "backslash"),
    ],
)
def test_a_slip_in_the_syntax_is_named(old, new, cause):
    assert cause in fault(old, new)


@pytest.mark.parametrize("wrapped", ["hp = 22,\n   ", "hp = 22, # tough\n", "hp = 22\n,"])
def test_a_figure_wrapped_over_two_lines_is_read_or_named(wrapped):
    if sys.version_info >= (3, 15):  # which reads TOML 1.1
        assert parse(GUARDROOM.replace("hp = 22,", wrapped)) == parse(GUARDROOM)
    else:
        assert "must stay on one line" in fault("hp = 22,", wrapped)
