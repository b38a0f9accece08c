"""The user's own library, and token pictures."""

import json
import pickle
import shutil
from dataclasses import replace

import pytest
from PIL import Image

from game.cli import main
from game.content.catalogue.catalogue import default_catalogue
from game.content.files import images
from game.content.files.errors import BadInput, collected_warnings
from game.content.files.toml_reader import TomlFile
from game.content.library.reading import library_folder, user_library
from game.content.scenario.character_form import Character
from game.content.scenario.figure_factory import FigureFactory
from game.content.scenario.scenario import parse_scenario, read_scenario
from game.content.scenario.warband import parse_warband, read_warband
from game.content.scenario.warband_placement import with_warband
from game.editing.scenario import clipboard
from game.editing.scenario.document import ScenarioDocument
from game.editing.scenario.to_library import put_in_library
from game.editing.warband.draft import WarbandDraft
from game.editing.warband.member import WarbandMember
from game.match import library, referee
from game.match.history import BattleHistory
from game.match.library import EFFECT_CHECKS, VOCABULARY
from game.match.setup import Match
from game.saves.save_and_load import read_save
from tests.saves import helpers
from tests.support import SAMPLES

MARSH = (SAMPLES / "marsh.library.toml").read_text(encoding="utf-8")
FEN = """name = "The Fen"  # by hand
[map]
rows = ["........", "........", "........"]
[[sides]]
name = "Heroes"
figures = [{ unit = "fenwalker", race = "marshfolk", items = ["reed charm"], at = [1, 1] }]
[[sides]]
name = "Foes"
figures = [{ unit = "Lurker", at = [6, 1] }]
"""
MITE = '[units.mite]\ntemperament = "bold"\ntoken = "mite.png"\n'
RED, BLUE = (200, 0, 0), (0, 0, 200)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def stock(text=MARSH, name="marsh"):
    write(library_folder() / f"{name}.toml", text)
    return user_library(EFFECT_CHECKS)


def lose_library():
    shutil.rmtree(library_folder())


def parse(text, source="fen.toml"):
    return parse_scenario(text, str(source), VOCABULARY)


def foe(scenario):
    return scenario.forces[1].recruits[0]


def paint(path, colour):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (300, 200), colour).save(path)


def colour_of(recruit):
    picture = images.decode_image(images.from_base64(recruit.profile.token.data))
    return tuple(round(each, -1) for each in picture.getpixel((90, 90)))


def test_it_serves_a_scenario_and_a_worker():
    assert not stock().problems
    scenario = pickle.loads(pickle.dumps(parse(FEN)))
    assert (foe(scenario).profile.ac, foe(scenario).profile.weapons[0].name) == (6, "eel spear")
    assert scenario.catalogue.spells["mire"].effects[0].condition.pace == 0.5
    assert not default_catalogue().units.get("mudling")


def test_a_files_own_definition_wins_even_inside_the_librarys():
    stock()
    scenario = parse(FEN + '[conditions.mired]\npace = 0.25\n[weapons."eel spear"]\ndamage = "d12"')
    assert foe(scenario).spells[0].effects[0].condition.pace == 0.25
    assert foe(scenario).profile.weapons[0].damage.sides == 12


def test_a_shipped_name_is_not_replaced_and_nothing_of_the_users_is_lost():
    before = library.load("clearing")
    own = stock(
        MARSH.replace("eel spear", "long sword")
        .replace("units.mudling", "units.Orc")
        .replace('"lurker"', '"wizard"')
    )
    assert own.catalogue.units["orc"] is default_catalogue().units["orc"]
    assert own.catalogue.units["wizard"].name == "magic-user"
    assert own.catalogue.units["custom orc"].attack.name == "slap"
    assert own.catalogue.units["bog lurker"].weapons == ("custom long sword",)
    assert any('line 16, units, Orc: "Orc" is a shipped name' in str(each) for each in own.warnings)
    assert library.load("clearing") == before


def test_a_fault_hides_only_what_needs_it():
    stock("[units.imp\n", "broken")
    stock('[units.mudling]\ntemperament = "bold"', "second")
    own = stock(MARSH.replace("pace = 0.5", 'pace = "slow"'))
    said = "\n".join(map(str, own.faults))
    assert "broken.toml: line 1" in said and "marsh.toml: line 35, conditions, mired, pace" in said
    assert "second.toml: line 1, units, mudling: marsh.toml defines this too" in said
    assert list(own.rows("units")) == ["mudling"] and list(own.rows("weapons")) == ["eel spear"]
    with pytest.raises(BadInput, match=r'"bog lurker" has a fault in your library.*line 35'):
        parse(FEN)
    assert main(["run", "duel", "--rounds", "1"]) == 0
    assert main(["check", str(library_folder() / "marsh.toml")]) == 2


@pytest.mark.parametrize("how", ["editor", "command"])
@pytest.mark.parametrize("start", ["", 'units = { gnat = { temperament = "bold" } }\n'])
def test_a_scenario_takes_along_all_that_it_needs_and_no_more(how, start, tmp_path, capsys):
    stock()
    path = write(tmp_path / "fen.toml", start + FEN)
    before = read_scenario(path, VOCABULARY)
    assert main(["check", str(path)]) == 0 and "telling-blow embed" in capsys.readouterr().err
    ScenarioDocument.open(path).save(path) if how == "editor" else main(["embed", str(path)])
    assert main(["check", str(path)]) == 0 and "embed" not in capsys.readouterr().err
    lose_library()
    assert read_scenario(path, VOCABULARY) == before
    assert "# by hand" in (text := path.read_text()) and "mudling" not in text


def test_a_warband_carries_its_definitions_into_any_scenario():
    stock()
    draft = WarbandDraft("Bog", [WarbandMember(Character(unit="bog lurker"))])
    draft.save()
    draft.members.append(WarbandMember(Character(unit="mudling")))
    path = draft.save()
    lose_library()
    scenario = with_warband(library.load("clearing"), "Bandits", read_warband(path, EFFECT_CHECKS))
    assert [each.profile.unit for each in scenario.forces[1].recruits] == ["bog lurker", "mudling"]
    assert scenario.catalogue.spells["mire"].range == 30
    assert WarbandDraft.of(read_warband(path, EFFECT_CHECKS)).members[0].profile.ac == 6


def test_a_warbands_replacement_holds_for_its_own_figures_only():
    text = 'figures = [{ unit = "orc" }]\n[units.orc]\ntemperament = "bold"\nac = 1'
    scenario = with_warband(library.load("clearing"), "Bandits", parse_warband(text, "b", EFFECT_CHECKS))
    assert foe(scenario).profile.ac == 1 and scenario.catalogue.units["orc"].ac != 1


def test_a_save_holds_what_its_battle_uses_and_needs_no_library(tmp_path):
    stock(MARSH + '[units.unused]\ntemperament = "bold"')
    history = BattleHistory(Match(parse(FEN + '[units.spare]\ntemperament = "bold"')))
    referee.add(history.match, history.battle, "Foes", Character(unit="mudling"), (6, 2))
    helpers.write_save(path := tmp_path / "a.tbsave", history)
    stored = helpers.members(path)["shared.jsonl"].decode()
    assert (
        "unused" not in stored
        and "troll" not in stored
        and "false" not in stored.split('"unit",')[1].split("\n")[0]
    )
    assert read_save(path).match.scenario.catalogue.units.get("unused")
    lose_library()
    catalogue = read_save(path).match.scenario.catalogue
    own = {"bog lurker", "mudling", "spare"}
    assert set(catalogue.units.entries) == own | set(default_catalogue().units.entries)
    assert catalogue.units["lurker"].name == "bog lurker" and catalogue.classes.get("fenwalker")


def test_a_save_holds_what_its_figures_may_summon(tmp_path):
    spell, summoned = next(
        (spell.name, effect.summons.units)
        for spell in default_catalogue().spells.entries.values()
        for effect in spell.effects
        if spell.kind == "spell" and effect.summons and effect.summons.units
    )
    text = FEN.replace('"Lurker"', f'"orc", spells = ["{spell}"]').replace(
        FEN.split("\n")[5], 'figures = [{ unit = "orc", at = [1, 1] }]'
    )
    helpers.write_save(path := tmp_path / "a.tbsave", BattleHistory(Match(parse(text))))
    stored = json.loads(helpers.members(path)["match.json"])["scenario"]["catalogue"]["units"]["$index"][1]
    assert {"orc", *summoned} <= set(stored)


def test_a_unit_goes_into_the_library_with_what_it_refers_to(tmp_path):
    paint(tmp_path / "mite.png", RED)
    text = (
        FEN + MITE + 'weapons = ["dagger"]\n[weapons.dagger]\ndamage = "d12"\n[weapons.other]\ndamage = "d2"'
    )
    for ac in (3, 4):  # the second replaces the first
        draft = ScenarioDocument(text.replace("token =", f"ac = {ac}\ntoken =")).draft
        put_in_library(user_library(EFFECT_CHECKS), draft, "mite", tmp_path)
    own = user_library(EFFECT_CHECKS)
    mite = WarbandMember(Character(unit="mite")).recruit
    assert (mite.profile.ac, mite.profile.weapons[0].damage.sides, colour_of(mite)) == (4, 12, RED)
    assert not own.problems and list(own.rows("weapons")) == ["custom dagger"]


def test_a_token_travels_from_the_library_to_another_folder_and_into_a_save(tmp_path):
    paint(library_folder() / "mite.png", RED)
    stock(MARSH + MITE)
    paint(tmp_path / "a/mite.png", BLUE)  # another picture of the same name
    path = write(
        tmp_path / "a/fen.toml", FEN.replace("Lurker", "mite").replace("race =", 'token = "mite.png", race =')
    )
    document = ScenarioDocument.open(path)
    document.save(path)
    document.save(other := tmp_path / "b/fen.toml")
    lose_library()
    shutil.rmtree(path.parent)
    helpers.write_save(save := tmp_path / "a.tbsave", BattleHistory(Match(read_scenario(other, VOCABULARY))))
    shutil.rmtree(other.parent)
    assert [colour_of(force.recruits[0]) for force in read_save(save).match.scenario.forces] == [BLUE, RED]
    assert str(tmp_path).encode() not in b"".join(helpers.members(save).values())


@pytest.mark.parametrize(("content", "said"), [(None, "there is no such file"), ("text", "it is not a PNG")])
def test_a_bad_picture_is_named_and_stops_no_battle(content, said, tmp_path):
    stock()
    if content:
        write(tmp_path / "mite.png", content)
    with collected_warnings() as warnings:
        scenario = parse(FEN.replace("Lurker", "mite") + MITE, tmp_path / "fen.toml")
    assert f'"mite.png" cannot be shown: {said}' in str(*warnings) and not foe(scenario).profile.token.data


def test_a_token_may_not_be_outside_the_folder(tmp_path):
    stock()
    with pytest.raises(BadInput, match=r"token: .* is outside the file's folder"):
        parse(FEN.replace('"Lurker"', '"orc", token = "../mite.png"'), tmp_path / "fen.toml")


def test_the_lists_have_the_shipped_names_and_the_librarys(capsys):
    def listed(what):
        assert main(["list", what, "--json"]) == 0
        return {row["name"]: row for row in json.loads(capsys.readouterr().out)}

    stock()
    units, spells, items = map(listed, ("units", "spells", "items"))
    assert [units[name]["kind"] for name in ("fighter", "fenwalker", "orc")] == ["class", "class", "monster"]
    assert (units["bog lurker"]["library"], units["orc"]["library"]) == (True, False)
    assert {"sleep", "mire"} <= set(spells) and "potion of healing" not in spells
    assert {"potion of healing", "wand of fire", "reed charm"} <= set(items)


def test_a_pasted_unit_does_not_change_the_librarys_that_is_in_use(tmp_path):
    stock()
    paint(tmp_path / "a/mite.png", RED)
    source = ScenarioDocument(FEN + MITE.replace("mite]", '"bog lurker"]') + 'also = "lurker"').draft
    clip = replace(clipboard.copy_area(source, ((6, 1), (6, 1))), folder=tmp_path / "a")
    document = ScenarioDocument(FEN, tmp_path / "b/fen.toml")
    document.change(
        "paste", clipboard.paste(document.draft, clipboard.with_tokens_copied(clip, document.folder), (5, 1))
    )
    old, new = parse(document.text(), document.path).forces[1].recruits
    assert (old.profile.ac, new.profile.unit, colour_of(new)) == (6, "custom bog lurker", RED)


def test_the_bare_list_agrees_with_the_scenarios(capsys):
    assert main(["list"]) == 0
    for line, key in zip(capsys.readouterr().out.splitlines(), library.shipped(), strict=True):
        each = library.load(key)
        assert line == f"{key:<14}{each.name:<32}{each.rules:<10}{each.figures} figures"


def test_any_unit_can_be_added_to_a_save_of_the_first_format():
    stock()
    catalogue = read_save(next(SAMPLES.glob("format-1*.tbsave"))).match.scenario.catalogue
    for name in user_library(EFFECT_CHECKS).catalogue.units.entries:
        file = TomlFile("", "")
        recruit = FigureFactory(Character(unit=name), catalogue.units[name], catalogue, file, ()).recruit(
            "New"
        )
        assert recruit.profile.unit == name and not file.problems
