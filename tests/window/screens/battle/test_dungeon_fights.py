"""Work on doors, traps and chests in a fight, and finishing a fight at once."""

import pygame
import pytest

from game.battle import discoveries
from game.battle.components import FeatureKind, State
from game.battle.orders import Verb
from game.match import referee
from game.window.screens.result.scene import ResultScene
from tests.support import field, scenario, unit
from tests.window.screens.battle.exploring import CHEST, RULES, card_at_door, click_door, party, vault

# It cannot reach the party, but is near enough to keep it from exploring.
WATCHER = unit("orc", "Watcher", [14, 1], move=0, weapons=["club"])


def fight(player, rules, **more):
    player.begin(vault(rules, **{"foes": [WATCHER], **more}))
    assert not player.playback.exploring


def play_until(player, is_done):
    for _ in range(30):
        if is_done():
            return
        if player.question:
            player.key("y")
        elif player.view.rules.by_turns:
            player.frames(5)
            if not is_done():
                player.key(pygame.K_RETURN)
            player.wait()
        else:
            player.play_on()
    raise AssertionError("it was never done")


def learn(player, kind):
    """The party knows of the trap, or of what holds the door."""

    def ruling(battle):
        state = battle.dungeon.traps[0] if kind is FeatureKind.TRAP else battle.dungeon.doors[0]
        state.found_by = state.tried_by = (battle.sides["Party"].team,)
        discoveries.update(battle)

    player.playback.apply_ruling(ruling)
    player.wait()


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(("who", "check"), [("Pip", "pick"), ("Hild", "force")])
def test_a_click_on_a_locked_door_walks_up_and_picks_or_forces_it(player, rules, who, check):
    fight(player, rules, door={"locked": True}, figures=party(Pip={"at": [3, 3]}, Hild={"at": [5, 3]}))
    learn(player, FeatureKind.DOOR)
    player.click(who)
    assert check.capitalize() in card_at_door(player) and "Succeeds" in card_at_door(player)
    click_door(player)
    play_until(player, lambda: player.logged("check"))
    assert [(each.who, each.what) for each in player.logged("check")] == [(who, check)]


@pytest.mark.parametrize("rules", RULES)
def test_a_click_on_a_chest_walks_up_and_loots_it(player, rules):
    fight(player, rules, figures=party(Hild={"at": [3, 5]}))
    player.click("Hild")
    player.click(CHEST)
    if player.view.rules.by_turns:  # the walk took its one attack
        player.wait()
        play_until(player, lambda: player.view.clock.round == 2 and player.playback.decision)
        player.click("Hild")
        player.click(CHEST)
    play_until(player, lambda: player.logged("loot"))
    assert [each.gold for each in player.logged("loot")] == [100]


@pytest.mark.parametrize("rules", RULES)
def test_a_thief_disarms_a_known_trap_and_another_is_told_of_it(player, rules):
    fight(player, rules, traps=[{"at": [3, 1], "kind": "pit"}])
    learn(player, FeatureKind.TRAP)
    player.click("Hild")
    assert "edge round a known trap: pit" in player.hover((3, 1))
    player.click("Pip")
    player.click((3, 1))
    play_until(player, lambda: player.logged("check"))
    assert player.view.features[FeatureKind.TRAP, 0].state is State.DISARMED


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(("label", "event"), [("Search", "search"), ("Listen", "listen")])
def test_searching_and_listening_are_under_more(player, rules, label, event):
    fight(player, rules)
    player.click("Hild")
    player.key("o")
    player.press(label)
    play_until(player, lambda: player.logged(event))
    assert player.logged(event)[0].who == "Hild"


def test_a_click_on_a_pit_aims_a_shove_into_it_from_the_far_side(player):
    foe, options = WATCHER | {"at": [7, 2]}, {"options": {"manoeuvres": True}}
    fight(player, "revised", foes=[foe], traps=[{"at": [7, 1], "kind": "pit"}], top=options)
    learn(player, FeatureKind.TRAP)
    player.click("Hild")
    player.key("u", "3")
    assert "into the pit" in player.hover((7, 1))
    player.click((7, 1))
    if player.question:
        player.key("y")
    assert (player.act("Hild").verb, player.act("Hild").to) == (Verb.SHOVE, (7, 1))
    assert player.go("Hild").to[1] == 3


def test_a_charge_over_a_known_trap_is_asked_about(player):
    """The other rule sets refuse such a charge."""
    rows = ["#" * 20, "#" * 17 + "..#", "#" + "." * 14 + "#" * 5, *["#" * 20] * 5]
    more = {"rows": rows, "doors": [], "chests": [], "traps": [{"at": [7, 2], "kind": "pit"}]}
    fight(player, "balanced", foes=[WATCHER | {"at": [14, 2]}], **more)
    learn(player, FeatureKind.TRAP)
    player.click("Hild")
    player.key("c")
    player.click("Watcher")
    assert "charge runs over a known trap" in player.question


def test_a_party_that_the_ai_has_for_a_fight_comes_back_when_the_fight_ends(player):
    fight(player, "revised", foes=[unit("goblin", "Foe", [6, 2], hp=1)])
    player.key("e", "i")
    play_until(player, lambda: player.playback.exploring)
    player.frames(10)
    assert player.playback.waiting and not player.battle.party.is_delegated and not player.view.clock.explored


def test_the_prompt_says_that_a_dying_friend_keeps_the_party_from_exploring(player):
    player.begin(vault())
    player.playback.apply_ruling(lambda battle: referee.set_hit_points(battle, "Pip", 0))
    player.key(" ")
    for _ in range(3):
        player.wait()
    assert not player.playback.exploring and "Pip is dying" in player.battle.prompt.text


# Finishing at once.


def uneven(rules, foe="goblin", **keys):
    heroes = [
        unit("fighter", "Hild", (4, 4), level=9),
        unit("fighter", "Brom", (4, 5), level=9),
        unit("magic-user", "Odo", (3, 4), level=9, spells=["magic missile"], items=["potion of healing"]),
    ]
    sides = [
        {"name": "Blue", "control": "human", "figures": heroes},
        {"name": "Red", "figures": [unit(foe, "Foe", (6, 4), **keys)]},
    ]
    return scenario(sides, field(14, 10), rules=rules)


def offered(player):
    player.frames()
    return any(spot.button and spot.button.label == "Finish the fight" for spot in player.ui.hotspots)


def second_round(player, fight):
    player.begin(fight, speed=2)
    assert not offered(player)
    player.host.battle.clock.round += 1
    if player.view.rules.by_turns:  # there any figure is a match for any other
        player.host.battle.figure("Foe").health.hp = 1
    player.playback.apply_ruling(lambda battle: None)
    player.wait()


@pytest.mark.parametrize("rules", RULES)
def test_one_key_finishes_a_fight_that_is_won_and_spends_no_spell(player, rules):
    second_round(player, uneven(rules))
    spells = list(player.view.spells(player.view.figure("Odo")))
    assert offered(player)
    player.key(pygame.K_END)
    player.frames(100)
    assert isinstance(player.scene, ResultScene) and player.view.clock.winners == ("Blue",)
    assert list(player.view.spells(player.view.figure("Odo"))) == spells


@pytest.mark.parametrize("foe", ["wight", "hill giant"])
def test_it_is_not_offered_against_a_foe_that_can_still_do_harm(player, foe):
    second_round(player, uneven("revised", foe, hp=90))
    assert not offered(player)


def test_it_stops_when_the_fight_goes_badly(player):
    second_round(player, uneven("revised"))
    assert offered(player)
    health = player.host.battle.figure("Foe").health
    health.hp = health.full = 900
    player.key(pygame.K_END)
    player.wait()
    assert "yours again" in player.ui.notice and not player.playback.finishing and not player.playback.over


@pytest.mark.parametrize("rules", RULES)
def test_it_gives_the_party_back_once_it_is_exploring_again(player, rules):
    second_round(player, vault(rules, foes=[unit("goblin", "Foe", [6, 2])]))
    assert offered(player)
    player.key(pygame.K_END)
    player.wait()
    assert (
        player.playback.exploring and not player.playback.finishing and not player.battle.party.is_delegated
    )
