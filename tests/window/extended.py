"""What the manual's recipes should have added. tests/test_extending.py runs this in its copy of the game."""

import json

import pygame
import pytest
from game.rules.ongoing.burning import Burning

from game.ai.warlord.observation import observe
from game.battle.view import SecretError
from game.battle.viewers import view_of
from game.cli import main
from game.content.files.errors import BadInput
from game.editing.scenario.document import ScenarioDocument
from game.match.history import BattleHistory
from game.saves.save_and_load import read_save
from game.window.art.miniatures.outfit_data import outfit_data
from tests.saves.helpers import members, play_on, write_save
from tests.support import Game, cast, logged, mage, man, scenario

BOG = """
rules = "heroic"
[map]
rows = ["............................", "............................", "............................"]
[[sides]]
name = "Party"
control = "human"
figures = [
  { name = "Wyn", unit = "magic-user", level = 4, hp = 16, at = [1, 1], spells = ["thirsting ray"] },
]
[[sides]]
name = "Bog"
figures = [{ name = "Brute", unit = "bog brute", hp = 30, at = [12, 1] }]
"""
# The brute closes and claws once for 5; then the ray rolls 3, and is not saved against.
DUEL = """
orders = [
  { round = 1, who = "Brute", do = "charge", target = "Wyn" },
  { round = 2, who = "Wyn", do = "cast", with = "thirsting ray", target = "Brute" },
]
[dice]
Brute = { hit = [20, 1], damage = [5], save = [1] }
Wyn = { damage = [1, 2] }
"""
SHOT = """
orders = [{ round = 1, who = "Wyn", do = "cast", with = "thirsting ray", target = "Brute" }]
[dice]
Brute = { save = [20] }
Wyn = { damage = [4, 4] }
"""


@pytest.fixture
def run(tmp_path, capsys):
    def events(*flags, script=None):
        (tmp_path / "bog.toml").write_text(BOG)
        if script:
            (tmp_path / "script.toml").write_text(script)
            flags = (*flags, "--script", str(tmp_path / "script.toml"))
        assert main(["run", str(tmp_path / "bog.toml"), "--json", *flags]) == 0, capsys.readouterr().err
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return events


def hit_points(events):
    return [(each["who"], each["hp"]) for each in events if each["event"] in ("damage", "heal")]


def test_the_monster_claws_and_the_ray_heals_by_what_it_takes(run):
    assert hit_points(run(script=DUEL)) == [("Wyn", 11), ("Brute", 27), ("Wyn", 14)]


def test_only_the_new_rules_give_a_second_wind(run):
    assert hit_points(run(script=SHOT))[-1] == ("Brute", 27)
    assert ("Brute", 27) not in hit_points(run("--rules", "revised", script=SHOT))


@pytest.mark.parametrize("level", ["instinct", "veteran"])
def test_the_ai_casts_it_and_fights_to_the_end(run, level):
    events = run("--ai", level)
    assert "thirsting ray" in [each["spell"] for each in events if each["event"] == "cast"]
    assert events[-1]["event"] == "end"


def test_the_scenario_list_offers_the_rules(player):
    player.press("Play a skirmish")
    player.press("Heroic")
    player.key(pygame.K_RETURN)
    assert player.session.battle.rules.name == "heroic"


def test_a_player_casts_it_saves_and_loads(player):
    player.begin(BOG)
    player.click("Wyn")
    player.key("q", "1")
    assert "2d6 damage against 30 hit points" in player.hover("Brute")
    player.click("Brute")
    while player.view.clock.round < 2:
        player.play_on()
    assert [each.spell for each in player.logged("cast")] == ["thirsting ray"]
    before = player.session.battle
    player.key(pygame.K_F5, pygame.K_ESCAPE, "l", pygame.K_RETURN)
    after = player.session.battle
    assert after is not before
    assert (after.rules.name, after.events) == ("heroic", before.events)


@pytest.mark.parametrize(("name", "words"), [("bog brute", "poison"), ("thirsting ray", "heals its user")])
def test_the_reference_has_their_pages(player, name, words):
    player.press("Reference")
    player.type(name.split()[0])
    page = player.scene.page_view.page
    assert page.title == name
    assert words in " ".join(line for section in page.sections for line in section.lines)


def test_the_editor_offers_the_monster_and_it_has_a_miniature(player):
    editor = player.edit(ScenarioDocument(BOG))
    player.frames(2)
    player.press("Search")
    player.type("bog")
    player.press("Place bog brute")
    assert editor.state.stamp[0]["unit"] == "bog brute"
    assert "bog brute" in outfit_data().units


def test_an_effect_that_lacks_a_value_of_its_kind_is_refused():
    spell = {"about": "A sip.", "aim": "foes", "effects": [{"kind": "leech", "dice": "d4"}]}
    with pytest.raises(BadInput, match=r"sip, effect 1, values.*Give percent"):
        scenario([], spells={"sip": spell})


def set_alight(rules, fog):
    """At the start of round 2. The fireball did 5, and the burning has done 1."""
    dice = {"Wyn": {"damage": [1] * 5}, "Ox": {"save": [1]}}
    blue, red = [mage("Wyn", (1, 1), "fireball")], [man("Ox", (12, 1))]
    game = Game(blue, red, dice, rules=rules, options={"fog": fog})
    return game.play(cast("Wyn", "fireball", "Ox"))


@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize("rules", ["revised", "classic"])
def test_burning_is_played_saved_and_restored(rules, fog, tmp_path):
    game = set_alight(rules, fog)
    write_save(tmp_path / "a.tbsave", BattleHistory(game.match, game.battle))
    assert b'"burning":{"rounds":1}' in members(tmp_path / "a.tbsave")["present.json"]
    battle = play_on(read_save(tmp_path / "a.tbsave"), 4).battle
    wounds = [(each.round, each.hp) for each in logged(battle, "damage", "Ox")]
    assert wounds == [(1, 45), (1, 44), (2, 43)]
    assert not battle.query(Burning)


@pytest.mark.parametrize("fog", [False, True])
def test_burning_is_hidden_from_the_foe(fog):
    game = set_alight("revised", fog)
    own, foe, ox = view_of(game.battle, "Red"), view_of(game.battle, "Blue"), game["Ox"]
    assert own.get(ox, Burning) == Burning(1)
    with pytest.raises(SecretError):
        foe.get(ox, Burning)
    assert Burning not in {**ox.components, **foe.components(ox)}
    catalogue = game.match.scenario.catalogue
    assert [len(observe(view, catalogue).state.all(Burning)) for view in (own, foe)] == [1, 0]
