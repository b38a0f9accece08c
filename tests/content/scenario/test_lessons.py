import shutil

import pytest

from game.content.files.errors import BadInput
from game.content.scenario import lesson
from game.content.scenario.lesson import LessonVocabulary, lesson_folders, read_lesson
from game.match.library import VOCABULARY

TERMS = LessonVocabulary(VOCABULARY, ["round", "attack"], ["play", "charge"])
HEAD = 'name = "Mine"\nmoral = "Done."\n'


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(lesson_folders()["strike"], tmp_path / "12-mine")


def read(folder, text):
    (folder / "lesson.toml").write_text(text, encoding="utf-8", newline="")
    return read_lesson("mine", folder, TERMS)


def test_lessons_come_in_the_order_of_their_numbers(folder, monkeypatch):
    shutil.copytree(folder, folder.parent / "2-early")
    (folder.parent / "3-notes").mkdir()
    monkeypatch.setattr(lesson, "LESSONS", folder.parent)
    assert list(lesson_folders()) == ["early", "mine"]


def test_a_bom_line_ends_and_letter_case_make_no_difference(folder):
    step = 'Say = "{PLAY}"\nORDER = { who = "hild", do = "Strike", target = "ORC", with = "Long Sword" }'
    read_back = read(folder, f"\ufeff{HEAD}[[Steps]]\n{step}\n".replace("\n", "\r\n")).steps[0]
    order = read_back.order
    assert read_back.say == "{play}"
    assert (order.who, order.do, order.target, order.using) == ("Hild", "strike", "Orc", "long sword")


@pytest.mark.parametrize(
    ("step", "fault"),
    [
        ('select = "Hilda"', 'Did you mean "Hild"'),
        ('select = "Orc"', "no figure of the player's"),
        ('select = "Hild"\npress = "Roll"', "Keep one of"),
        ('march = "Orc"', "no figure of the player's"),
        ('task = { do = "serch" }', 'Did you mean "search"'),
        ('task = { do = "walk" }', "Give to"),
        ('task = { do = "leave", to = [3, 3] }', "Remove the other keys"),
        ('task = { do = "open", door = "gate" }', "no door"),
        ('pres = "Roll"', 'Did you mean "press"'),
        ('point = { figure = "Orc", segment = 2 }', "one thing"),
        ("point = {}", "one thing"),
        ("point = { segment = 11 }", "The limit is 10"),
        ("point = { square = [40, 1] }", "off the map"),
        ('point = { panel = "trak" }', 'Did you mean "track"'),
        ('until = { event = "atack" }', 'Did you mean "attack"'),
        ('until = { event = "attack", who = "Bob" }', "no figure or side"),
        ('order = { who = "Hild", do = "strike" }', "Give a target"),
        ('order = { who = "Hild", do = "move", to = [0, 0] }', "inside a tree"),
        ('order = { who = "Hild", do = "cast", target = "Orc" }', "names no spell"),
        ('order = { who = "Hild", do = "strike", target = "Orc", with = "pike" }', "no weapon of Hild's"),
    ],
)
def test_a_faulty_step_is_told_with_its_place_and_cure(folder, step, fault):
    with pytest.raises(BadInput) as error:
        read(folder, f'{HEAD}[[steps]]\nsay = "One."\n[[steps]]\nsay = "Two."\n{step}\n')
    assert all(part in str(error.value) for part in ("lesson.toml", "step 2", fault))


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (f"format = 2\n{HEAD}", "Update the game"),
        (f"{HEAD}steps = []", "there are none"),
        (f'{HEAD}steps = [{{ say = "Press {{charg}}." }}]', 'Did you mean "charge"'),
        (f'{HEAD}steps = [{{ say = "{"word " * 40}" }}]', "1 to 160 characters"),
    ],
)
def test_a_faulty_file_is_refused(folder, text, fault):
    with pytest.raises(BadInput, match=fault):
        read(folder, text)


def test_a_lesson_needs_one_player_and_a_script(folder):
    text, scenario = f'{HEAD}steps = [{{ say = "One." }}]', folder / "scenario.toml"
    (folder / "script.toml").unlink()
    with pytest.raises(BadInput, match=r"script\.toml.*no such file"):
        read(folder, text)
    scenario.write_text(scenario.read_text().replace('"human"', '"instinct"'))
    with pytest.raises(BadInput, match="just one with control"):
        read(folder, text)
