"""Exploring in the window: one input for each thing that the party does."""

import pygame
import pytest

from game.battle.components import FeatureKind, State
from game.battle.orders import Delegate, Task
from game.saves import listing
from game.saves.save_and_load import read_save
from game.window.screens.battle.session import BattleSession
from tests.rules.dungeon.delve import Delve, east_door
from tests.support import unit
from tests.window.proofreading import faults_at_every_scale
from tests.window.screens.battle.exploring import (
    CHEST,
    RULES,
    card_at_door,
    click_door,
    door_pixel,
    log_lines,
    party,
    places,
    vault,
)
from tests.window.stage.dungeons import GUARDHOUSE, NORMAL

FAR = (14, 2)


def walk_a_little(player):
    player.click(FAR)
    while places(player)["Hild"][0] < 7:
        player.frames()


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("fog", [False, True])
def test_one_click_walks_the_whole_party_and_no_round_counts(player, rules, fog):
    player.begin(vault(rules, fog))
    assert "Walk 50 ft" in player.hover(FAR) and player.battle.hover.task.path[-1] == FAR
    player.click(FAR)
    player.wait()
    assert places(player) == {"Hild": FAR, "Pip": (13, 2), "Maud": (12, 2)}
    assert player.view.clock.round > 2 and player.playback.counted_round == 1
    assert [each.line.action for each in player.battle.log.shown if each.heading] == ["Exploring"]


@pytest.mark.parametrize("key", [" ", pygame.K_ESCAPE])
def test_a_key_stops_a_walk_and_a_click_redirects_it(player, key):
    player.begin(vault(), speed=NORMAL)
    walk_a_little(player)
    player.key(key)
    player.wait()
    assert player.scene is player.battle and places(player)["Hild"][0] < 10
    player.click(FAR)
    player.frames(10)
    player.click((9, 1))
    player.wait()
    assert places(player)["Hild"] == (9, 1)


@pytest.mark.parametrize("rules", RULES)
def test_a_click_opens_a_door_and_the_next_walks_through_it(player, rules):
    player.begin(vault(rules))
    assert "Hild will try it" in card_at_door(player)
    click_door(player)
    player.wait()
    assert player.view.board.open_doors == {0}
    click_door(player)
    player.wait()
    assert player.view.board.open_doors == {0} and places(player)["Hild"] == (4, 4)


def test_a_lock_that_nobody_can_pick_is_forced_by_the_second_click_with_a_warning_of_the_noise(player):
    player.begin(vault(door={"locked": True}, figures=party()[:1]))
    click_door(player)
    player.wait()
    assert "The door is locked." in player.battle.prompt.text and not player.logged("check")
    player.point((0, 0))
    card = card_at_door(player)
    assert "Hild will force the door: 2 in 6" in card and "heard 60 ft away" in card  # 3 in 6, less a lock
    click_door(player)
    player.wait()
    assert player.view.board.open_doors == {0}


def test_a_key_acts_on_the_door_under_the_mouse_or_else_asks_for_one(player):
    player.begin(vault())
    player.point(door_pixel(player))
    player.key("u")
    player.wait()
    assert [each.who for each in player.logged("listen")] == ["Pip"]
    player.hover(FAR)
    player.key("f")
    assert player.selection.task is Task.FORCE and "to force" in player.battle.prompt.text
    click_door(player)
    player.wait()
    player.hover(FAR)
    player.key("c")
    click_door(player)
    player.wait()
    assert [each.open for each in player.logged("door")] == [True, False]


def test_a_search_is_one_key_and_shows_what_it_will_cover_and_has_covered(player):
    player.begin(vault())
    player.point(player.ui.pixels(player.spot("Search").rect).center)
    area = set(player.battle.hover.task.area)
    assert (1, 1) in area and CHEST not in area and not player.battle.exploring_overlay.searched
    player.key("s")
    player.wait()
    assert area <= set(player.battle.exploring_overlay.searched)
    assert "found nothing" in player.battle.prompt.text and player.playback.counted_round == 1


def test_a_second_search_of_a_place_keeps_at_it(player):
    player.begin(vault(figures=party(Hild={"at": [4, 5]})[:1]))
    for searches in (1, 1 + 5):
        player.key("s")
        while player.battle.party.is_busy:
            player.wait()
        assert len({each.round for each in player.logged("search")}) == searches


def test_one_click_loots_a_locked_chest_and_the_goal_counts_the_gold(player):
    scenario = GUARDHOUSE.replace("at = [19, 6], gold = 400", "at = [5, 2], gold = 400")
    player.begin(scenario.replace("locked = true, trap", "trap").replace(', trap = "dart"', ""))
    player.key("g")
    assert "0 of the 400 gold" in player.question
    player.key(pygame.K_ESCAPE)
    assert "Pip will look for a trap" in player.hover((5, 2))
    player.click((5, 2))
    player.wait()
    assert "Gold carried: 400" in [text for text, _ in player.battle.exploring_panel.facts]
    assert faults_at_every_scale(player) == []
    player.key("g")
    player.wait()
    assert player.view.clock.winners == ("Party",)


def find_the_pit(player, rules="revised", **more):
    player.begin(vault(rules, traps=[{"at": [6, 2], "kind": "pit"}], **more))
    while (FeatureKind.TRAP, 0) not in player.view.features:
        player.key("s")
        player.wait()


def test_a_click_disarms_a_known_trap_and_a_walk_over_one_is_noted(player):
    find_the_pit(player)
    assert "Pip will disarm the trap" in player.hover((6, 2))
    player.click("Hild")
    assert "Hild will edge round a known trap: pit" in player.hover((6, 2))
    player.key("e")
    player.click((6, 2))
    player.wait()
    assert player.view.features[FeatureKind.TRAP, 0].state is State.DISARMED


@pytest.mark.parametrize("rules", RULES)
def test_a_selected_thief_goes_alone_until_everyone_is_selected_again(player, rules):
    player.begin(vault(rules))
    before = places(player)
    player.click("Pip")
    player.click(FAR)
    player.wait()
    assert places(player) == before | {"Pip": FAR} and "Only Pip will go" in player.battle.prompt.text
    player.key("h")
    player.wait()
    assert [each.what for each in player.logged("check")] == ["hide"]
    player.click(FAR, pygame.BUTTON_RIGHT)
    assert not player.battle.party.is_split


def test_the_marching_order_is_set_by_dragging_and_by_keys(player):
    player.begin(vault())
    middle = {name: player.ui.pixels(player.spot(f"About {name}").rect).center for name in places(player)}
    player.drag(middle["Maud"], middle["Hild"])
    assert player.view.party.marching_order == ("Maud", "Hild", "Pip") and not player.battle.party.is_split
    player.frames()
    assert [each.name for each in player.battle.roster.entries["Party"]] == ["Maud", "Hild", "Pip"]
    player.click("Pip")
    player.key("a", "a", "a", "e")
    assert player.view.party.marching_order == ("Pip", "Maud", "Hild")


@pytest.mark.parametrize("rules", ["revised", "classic"])
def test_a_spell_is_cast_with_no_round_to_press_through(player, rules):
    player.begin(vault(rules))
    player.host.battle.figure("Pip").health.hp = 1
    player.key("q", "1")
    player.click("Pip")
    for _ in range(4):
        player.wait()
    assert player.view.figure("Pip").health.hp > 1 and player.view.clock.round == 2
    assert not player.battle.party.is_split and player.spot("Wait")


@pytest.mark.parametrize("part", ["Pip", "About Pip"])
def test_a_spell_can_be_aimed_in_the_roster(player, part):
    player.begin(vault())
    player.host.battle.figure("Pip").health.hp = 1
    player.key("q", "1")
    player.press(part)
    for _ in range(4):
        player.wait()
    assert player.view.figure("Pip").health.hp > 1


@pytest.mark.parametrize("rules", RULES)
def test_one_click_strikes_a_sleeper(player, rules):
    in_reach = [5, 2] if rules == "balanced" else [6, 2]
    player.begin(vault(rules, foes=[unit("orc", "Snorer", in_reach, asleep=True, hp=1)]))
    player.click("Hild")
    player.click("Snorer")
    if player.question:
        player.key("y")
    player.frames(60)
    assert "Hild" in {each.who for each in player.logged("attack")}


def test_a_note_shows_by_itself_stays_in_the_log_and_shows_again_on_hover(player):
    notes = [{"from": [3, 5], "to": [6, 6], "text": "Damp and cold."}]
    player.begin(vault(fog=True, notes=notes))
    player.click((4, 5))
    player.wait()
    assert player.battle.story.texts == ["Damp and cold."]
    player.frames(10, 1)
    assert not player.battle.story.texts and "Damp and cold." in log_lines(player)
    assert "Damp and cold." in player.hover((3, 6))


def test_a_referee_sees_the_secrets_on_hover(player):
    notes = [{"from": [9, 1], "to": [9, 1], "text": "A loose stone.", "secret": True}]
    scenario = vault(door={"secret": True}, traps=[{"at": [8, 2], "kind": "pit"}], notes=notes)
    player.begin(scenario, referee=True)
    assert "A hidden trap: pit" in player.hover((8, 2)) and "A loose stone." in player.hover((9, 1))
    assert "A secret door" in card_at_door(player)
    player.click((12, 1))
    player.wait()
    assert player.view.clock.explored


@pytest.mark.parametrize("rules", RULES)
def test_the_ai_explores_until_the_party_is_taken_back(player, rules):
    player.begin(vault(rules), speed=NORMAL)
    player.key("i")
    while not player.view.board.open_doors:
        player.frames(seconds=0.1)
    player.key("i")
    player.wait()
    stood = places(player)
    player.frames(20, 0.1)
    assert places(player) == stood and not player.battle.party.is_delegated and player.playback.waiting


@pytest.mark.parametrize("by_rounds", [False, True])
def test_a_helpless_figure_comes_back_from_the_ai_with_the_rest(player, by_rounds):
    player.begin(vault(figures=party(Pip={"under": ["hold person"]})), speed=NORMAL)
    if by_rounds:
        player.key("b", "e")
    player.playback.give(Delegate("Pip"))
    player.key("i", "i")
    pip = player.view.figure("Pip")
    assert not pip.able and not player.view.standing_orders(pip).delegated


def test_the_player_can_go_back_to_rounds_and_return(player):
    player.begin(vault())
    player.key("b")
    player.click("Hild")
    player.click((8, 1))
    assert player.go("Hild").to == (8, 1) and player.spot("Roll")
    player.press("Explore")
    assert player.spot("Search")


def test_the_last_foes_fall_is_told_and_leaving_is_offered(player):
    player.begin(vault())
    player.playback.apply_ruling(lambda battle: battle.concede("Orcs"))
    player.key(" ")
    player.frames(10)
    assert "No foe is left" in player.battle.prompt.text
    player.key("g")
    assert "1 chest unopened" in player.question
    player.key("y")
    player.wait()
    assert player.view.clock.winners == ("Party",)


# Saves.


def test_a_walk_is_autosaved_once_at_its_end(player, monkeypatch):
    player.begin(vault())
    writes, write = [], player.app.saver.autosaver._autosave
    monkeypatch.setattr(
        player.app.saver.autosaver, "_autosave", lambda *a, **k: writes.append(1) or write(*a, **k)
    )
    player.click(FAR)
    player.wait()
    player.app.saver.flush()
    saved = read_save(listing.latest_unfinished()[0])
    assert len(writes) == 1 and saved.battle.figure("Hild").at == FAR


@pytest.mark.parametrize("rules", RULES)
def test_a_save_in_mid_walk_goes_on_walking(player, rules):
    player.begin(vault(rules), speed=NORMAL)
    walk_a_little(player)
    player.app.saver.autosaver.save_now()
    saved = read_save(listing.latest_unfinished()[0])
    assert saved.battle.figure("Hild").at != FAR
    BattleSession(player.context, saved).open_saved()
    player.adopt()
    assert places(player)["Hild"] == FAR


@pytest.mark.parametrize("rules", RULES)
def test_taking_back_undoes_the_whole_walk(player, rules):
    player.begin(vault(rules), take_back=True)
    player.click((8, 2))
    player.wait()
    player.click(FAR)
    player.wait()
    player.key(pygame.K_ESCAPE)
    player.press("Take back")
    player.frames()
    player.press("Really")
    player.adopt()
    assert places(player)["Hild"] == (8, 2)


def test_one_key_waits_until_a_helpless_friend_has_recovered(player):
    player.begin(vault(figures=party(Pip={"under": ["hold person"]})))
    assert not player.view.figure("Pip").able
    player.key(" ")
    player.wait()
    assert player.view.figure("Pip").able and player.playback.counted_round == 1


def test_one_key_waits_out_a_hold_goal(player):
    goals = [{"goal": "hold", "from": (3, 2), "rounds": 5}]
    player.begin(Delve(goals=goals, doors=[east_door()]).battle.scenario)
    player.key(" ")
    player.wait()
    assert player.playback.history.battle.clock.winners == ("Party",)


@pytest.mark.parametrize("fog", [False, True])
def test_one_click_takes_the_party_past_an_ally_at_a_door(player, fog):
    allies = {"name": "Allies", "team": "Party", "figures": [unit("wolf", "Wolf", (15, 2), lair=True)]}
    player.begin(Delve(doors=[east_door()], others=[allies]).battle.scenario, options={"fog": fog})
    player.click((16, 2))
    player.wait()
    assert player.logged("door") and player.view.figure("Wolf").at != (15, 2)
