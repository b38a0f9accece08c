"""Seeing the danger in the window: a foe's threat, the cards, the choice of weapon, and hidden numbers."""

import re
from itertools import product
from random import Random

import pygame
import pytest

from game.battle.orders import Verb
from tests.support import field, mage, man, scenario, unit

RULES = ["revised", "classic", "balanced"]
HOVERS = 16
ANN = man("Ann", (3, 4), "long sword", "spear", "dagger", hp=6)


@pytest.fixture(autouse=True)
def work_takes_no_time(monkeypatch):
    monkeypatch.setattr("game.window.screens.battle.hud.incremental_task.FRAME_BUDGET", float("inf"))


def begin(player, blue, red, **keys):
    sides = [{"name": "Blue", "control": "human", "figures": blue}, {"name": "Red", "figures": red}]
    player.begin(scenario(sides, field(20, 10), **keys))


@pytest.mark.parametrize("rules", RULES)
def test_pointing_at_a_foe_shows_its_threat_and_d_shows_every_foes(player, rules):
    begin(player, [ANN], [unit("ghoul", "Ghoul", (12, 2), lair=True), man("Yew", (18, 8))], rules=rules)
    hover, card = player.battle.hover, player.hover("Ghoul")
    assert hover.threat.bands[11, 2] == 1 and hover.threat.bands.get((17, 8), 9) > 1
    assert [lane.target for lane in hover.threat.lanes] == ["Ann"]
    assert ("Injures Ann" if rules == "balanced" else "Hits Ann 75% | claws and bite: d3, d3 and d6") in card
    assert ("Paralysis" in card) == (rules != "balanced")
    player.hover((3, 8))
    assert hover.threat is None
    player.key("d")
    player.frames()
    assert hover.threat.bands[11, 2] == hover.threat.bands[17, 8] == 1
    player.press("Danger")
    assert hover.threat is None


def test_the_keyboard_cursor_shows_the_same(player):
    begin(player, [ANN], [man("Yew", (12, 4))])
    by_mouse = player.hover("Yew")
    player.point((5, 5))
    player.key(".")
    player.frames()
    assert " | ".join(player.battle.hover.card.lines) == by_mouse and player.battle.hover.threat


def test_a_moves_card_says_who_could_strike_and_the_chance_of_falling(player):
    begin(player, [ANN], [man("Yew", (12, 4))])
    # Yew charges, and needs 9. A d8 does 6 or more 3 times in 8.
    assert "Ann falls this round 22% | Could strike it: Yew. | If every foe goes for it" in player.hover(
        (4, 4)
    )


def test_slow_work_is_spread_over_frames(player, monkeypatch):
    ticks = iter(range(10**6))
    monkeypatch.setattr("game.window.screens.battle.hud.incremental_task.FRAME_BUDGET", 30)
    monkeypatch.setattr("game.window.screens.battle.hud.incremental_task.perf_counter", lambda: next(ticks))
    begin(player, [ANN], [man("Yew", (12, 4))])
    assert "Working out" in player.hover((4, 4))
    player.frames(20)
    assert "Ann falls this round 22%" in player.battle.hover.card.lines


def test_a_weapon_is_chosen_by_moving_on_to_the_card_and_clicking(player):
    begin(player, [ANN], [man("Yew", (4, 4), "halberd")])
    card = player.hover("Yew")
    assert re.search(
        r"1 long sword, 50%, \d+%, 3.5 ft, d8 \| 2 spear, 50%, \d+%, \d+ ft, d6 \| 3 dagger", card
    )
    start, end = pygame.Vector2(player.pixel("Yew")), player.ui.pixels(player.spot("spear").rect).center
    while start != end:
        start = start.move_towards(end, 25)
        player.point((start.x, start.y))
    player.frames(20)
    player.drag(end, end)
    act = player.act("Ann")
    assert (act.verb, act.using, act.targets, player.go("Ann")) == (Verb.STRIKE, "spear", ("Yew",), None)


def test_the_card_does_not_wait_for_a_mouse_that_stops_short(player):
    begin(player, [ANN], [man("Yew", (4, 4))])
    player.hover("Yew")
    start, end = pygame.Vector2(player.pixel("Yew")), player.ui.pixels(player.spot("spear").rect).center
    while player.battle.input.mouse_target().figure and start != end:
        start = start.move_towards(end, 8)
        player.point((start.x, start.y))
    player.frames(20)
    assert "Strike Yew" not in player.battle.hover.card.lines


def test_a_weapon_is_chosen_by_its_number_and_after_the_dice_that_costs_a_segment(player):
    begin(player, [ANN], [man("Yew", (12, 4))])
    player.key(".", "3")
    assert (player.act("Ann").using, player.go("Ann").target) == ("dagger", "Yew")
    player.play_on()
    plan = player.view.plan(player.view.figure("Ann"))
    player.key("1")
    assert plan.act.using == "long sword" and plan.now.score == min(10, plan.die + 3 + 1)


def test_a_figure_with_one_weapon_is_offered_no_choice(player):
    begin(player, [man("Ann", (3, 4))], [man("Yew", (4, 4))])
    assert "1 long sword" not in player.hover("Yew")


def test_a_spells_headline_is_its_effect_and_a_group_names_it_in_full(player):
    begin(player, [mage("Elm", (3, 4), "magic missile"), man("Ann", (3, 6))], [man("Yew", (9, 4), hp=12)])
    player.click("Elm")
    # Three missiles of d4+1 do 12 or more on 20 rolls of 64.
    assert player.hover("Yew").startswith("Magic missile | Kill Yew 31% | 3d4+3 damage against 12 hit points")
    player.key("e")
    player.hover("Yew")
    assert "Elm: magic missile 31%" in player.hover("Yew")


def cards_of_every_kind(player, rules, **foe):
    blue = [man("Ann", (3, 4), "long sword", "sling"), mage("Elm", (3, 6), "magic missile", "fireball")]
    begin(player, blue, [man("Yew", (12, 4), **foe)], rules=rules, options={"hidden_numbers": True})
    for each in (player.view.figure("Yew").health, player.playback.stage.actors["Yew"]):
        each.hp = each.full * foe["hp"] // 100 if rules == "balanced" else each.full // 2
    player.click("Ann")
    cards = [player.hover("Yew"), player.hover((6, 4))]
    for who, keys in (
        [] if rules == "balanced" else [("Ann", "s"), ("Ann", "c"), ("Elm", "q1"), ("Elm", "q2")]
    ):
        player.click(who)
        player.key(*keys)
        cards.append(player.hover("Yew"))
        player.key(pygame.K_ESCAPE)
    player.key("e")
    player.hover("Yew")
    return [*cards, player.hover("Yew")]


@pytest.mark.parametrize("rules", RULES)
def test_hidden_numbers_give_the_same_cards_for_foes_that_look_alike(player, rules):
    cards = cards_of_every_kind(player, rules, hp=40)
    assert cards == cards_of_every_kind(player, rules, hp=60)
    assert "hurt" in cards[0] and re.search("(Hit|Injure): (unlikely|about even)", cards[0])
    assert rules == "balanced" or "Hurt Yew: certain" in cards[4]
    for card in cards:
        assert not re.search("armour|hit point|power|needs|Kill|Take it out|(Hit|Injure)[^|]*%", card), card


def test_hidden_numbers_hide_the_roll_for_an_opening(player):
    red = [man("Yew", (4, 4), hero=False)]
    sides = [{"name": name, "control": "human", "figures": each} for name, each in (("B", [ANN]), ("R", red))]
    player.begin(scenario(sides, field(20, 10), options={"hidden_numbers": True}), referee=True)
    player.view.hides_numbers_of = lambda side: side == "R"
    player.selection.select(["Yew"])
    player.key("z")
    player.click((15, 4))
    for _ in range(3):
        if not player.playback.at_opening:
            player.play_on()
    button = player.spot("Strike at +4").button
    assert button.label == "Strike at +4: likely" and "needs" not in button.tip


@pytest.mark.parametrize(("name", "scale"), [("clearing", 125), ("sixteen", 100), ("warren", 125)])
def test_a_card_fits_the_screen_and_covers_none_of_the_figures_that_it_is_about(player, name, scale):
    player.context.settings.scale, random = scale, Random(name)
    player.begin(name)
    view, hover, viewport = player.view, player.battle.hover, player.battle.camera.viewport
    layout = view.board.layout
    squares = random.sample(list(product(range(layout.width), range(layout.height))), 40)
    places = [*(random.choice(view.figures).name for _ in range(40)), *squares]
    places = [each for each in places if viewport.inflate(-20, -120).collidepoint(player.pixel(each))]
    shown = 0
    for place in random.sample(places, min(len(places), HOVERS)):
        player.selection.select([random.choice(view.own).name])
        if view.spells(player.selection.figures[0]) and random.random() < 0.7:
            player.key("q", random.choice("123"))
        text = player.hover(place)
        if not text:
            continue
        shown, at = shown + 1, player.battle.input.mouse_target()
        named = [each.name for each in view.figures if re.search(rf"\b{each.name}\b", text)]
        named += [lane.target for lane in hover.threat.lanes] if hover.threat else []
        covered = [
            each
            for each in {*named, *player.selection.selected, *filter(None, [at.figure])}
            if hover.card_rect.colliderect(hover.figure_rect(each))
        ]
        assert not covered and player.ui.area.contains(hover.card_rect), (place, text)
        rows = [s.rect for s in player.ui.hotspots if s.button and hover.card_rect.contains(s.rect)]
        standing = [hover.figure_rect(each.name) for each in view.figures if each.fighting]
        assert all(row.collidelist(standing) < 0 for row in rows if row.w > 300), place
    assert shown > HOVERS / 2
