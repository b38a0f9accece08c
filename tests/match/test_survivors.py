"""Who comes home as a warband, with what, and the file that holds them."""

from dataclasses import replace

import pytest

from game.content.catalogue.catalogue import TABLES, default_catalogue, read_row, shipped_definitions
from game.content.catalogue.raw_tables import RawRow
from game.content.catalogue.record_writer import RecordWriter
from game.content.catalogue.references import NameResolver
from game.content.files.folders import ASSETS
from game.content.files.toml_reader import TomlFile
from game.content.scenario.warband import parse_warband, read_warband
from game.content.scenario.warband_placement import with_warband
from game.editing.warband import between_battles
from game.editing.warband.draft import WarbandDraft
from game.editing.warband.survivors_file import keep_survivors
from game.match.library import EFFECT_CHECKS
from game.match.setup import Match
from game.match.survivors import survivors_of
from tests.rules.magic.helpers import FAR
from tests.support import Game, cast, man, scenario, shoot, strike, unit

KILL = {"hit": [20, 20], "damage": [2, 2]}


def survivors(game, side="Blue"):
    return survivors_of(game.match.scenario, game.battle, side)


def kept(scenario, found):
    return read_warband(keep_survivors(scenario, found, "Kept"), EFFECT_CHECKS)


def test_the_winners_share_gold_and_experience_and_a_scroll_goes_to_one_who_can_use_it():
    blue = [unit("fighter", "Hild", (5, 5), hp=9, gold=50), unit("magic-user", "Osk", (0, 0), hp=4)]
    orc = unit("orc", "Orc", (6, 5), hp=1, gold=101, items=["scroll of sleep"])
    found = survivors(Game(blue, [orc], {"Hild": KILL}).play(strike("Hild", "Orc")))
    hild, osk = found.members.values()
    # The orc is worth 11, and each piece of its gold 1. The gold that Hild brought earns nothing.
    assert (found.gold, hild.xp, osk.xp, hild.gold, osk.gold) == (101, 112 // 2, 112 // 2, 101, 50)
    assert (hild.items, osk.items) == ([], ["scroll of sleep"])


def test_the_dying_on_a_lost_field_are_not_survivors_and_nothing_is_looted():
    game = Game([unit("fighter", "Hild", (5, 5), hp="1/9")], [man("Z", (6, 5), gold=9)], {"Z": KILL})
    found = survivors(game.play(strike("Z", "Hild")))
    assert game.battle.over and game["Hild"].lingers
    assert (found.members, found.gold, found.lost) == ({}, 0, {"Hild": "left behind, dying"})


def test_the_treasure_of_the_dead_passes_to_the_living():
    blue = [man("Man", (5, 5), "long sword +1", hp=1, hero=False, gold=7), unit("fighter", "Hild", (0, 0))]
    found = survivors(Game(blue, [man("Z", (6, 5))], {"Z": KILL}).play(strike("Z", "Man")))
    hild = found.members["Hild"]
    assert (list(found.lost), hild.items, hild.gold, hild.xp) == (["Man"], ["long sword +1"], 7, None)


def test_rest_brings_back_the_chosen_spells_and_the_arrows_and_training_fills_a_new_slot():
    keys = {"level": 2, "hp": "3/7", "xp": 5000, "spells": ["shield", "magic missile"], "weapons": ["sling"]}
    game = Game(
        [unit("magic-user", "Osk", (5, 5), conditions=["diseased"], **keys)], [man("Z", (12, 5)), FAR]
    )
    game.play(cast("Osk", "magic missile", "Z")).play(shoot("Osk", "Z"))
    (osk,) = WarbandDraft.of(kept(game.match.scenario, survivors(game))).members
    assert (osk.form.spells, osk.form.spent, osk.form.ammo) == (["shield"], ["magic missile"], 19)
    between_battles.rest(osk)
    assert (osk.form.hp, osk.spells, dict(osk.recruit.ammo)) == (7, keys["spells"], {"sling": 20})
    assert osk.form.conditions == ["diseased"] and not between_battles.needs_rest(osk)
    between_battles.train(osk, between_battles.class_to_train(osk), lambda sides: sides)
    grades = [each.lists["magic-user"] for each in osk.recruit.spells]
    assert (osk.form.level, osk.form.hp, grades) == (3, 11, [1, 1, 2])
    assert between_battles.class_to_train(osk) is None


def test_a_sent_warband_comes_home_with_its_own_names_and_definitions_and_without_its_hosts():
    text = 'name = "Pack"\nfigures = [{ name = "Z", unit = "mite", lair = true }, { unit = "fighter" }]\n'
    warband = parse_warband(text + '[units.mite]\ntemperament = "bold"\nac = 3', "pack", EFFECT_CHECKS)
    home = {"name": "Blue", "figures": [man("A", (1, 1)), man("Ward", (2, 2))]}
    home["goals"] = [{"goal": "protect", "who": "Ward"}, {"goal": "rout"}]
    own = {
        "units": {"mite": {"temperament": "bold", "ac": 9}},
        "weapons": {'"long sword"': {"damage": "d20"}},
    }
    sent = with_warband(
        scenario([home, {"name": "Red", "figures": [man("Z", (9, 9))]}], **own), "Blue", warband
    )
    back = kept(sent, survivors_of(sent, Match(sent).start(), "Pack"))
    assert [(each.name, each.lair) for each in back.members] == [("Z", False), ("Fighter 1", False)]
    assert {table: rows for table, rows in back.rows.items() if rows} == {"units": warband.rows["units"]}


def test_a_name_cannot_leave_the_comment():
    game = Game([man("A", (5, 5))], [FAR])
    found = replace(survivors(game), lost={'B\nname = "x"': "dead\r[units.y]"})
    back = kept(replace(game.match.scenario, name="T\n[items.z]"), found)
    assert back.name == "Kept" and not any(back.rows.values())


@pytest.mark.parametrize("table", TABLES)
def test_every_shipped_record_reads_back_from_its_written_keys(table):
    catalogue, names = default_catalogue(), NameResolver(shipped_definitions(ASSETS).names)
    held, file = {each: getattr(catalogue, each).entries for each in TABLES}, TomlFile("", "")
    for name, record in held[table].items():
        row = RawRow(file, name, RecordWriter(lambda token: None).row(record))
        assert read_row(table, name, row, file, names, held) == record
