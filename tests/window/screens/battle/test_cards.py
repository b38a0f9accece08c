"""What cards and panels must leave clear, and which clicks a card may take."""

import re
from types import SimpleNamespace

import pygame
import pytest

from game.battle.orders import Verb
from game.window.art.brush import INK
from game.window.screens.battle.hud.figure_card import status_words
from game.window.stage import draw_goals
from tests.rules.magic.test_summoning import phantasm
from tests.support import field, man, scenario
from tests.window.screens.tutorial.test_lessons import open_lesson


@pytest.fixture(autouse=True)
def work_takes_no_time(monkeypatch):
    monkeypatch.setattr("game.window.screens.battle.hud.incremental_task.FRAME_BUDGET", float("inf"))


def begin(player, blue, red, **keys):
    sides = [{"name": "Blue", "control": "human", "figures": blue}, {"name": "Red", "figures": red}]
    player.begin(scenario(sides, field(20, 10), **keys))


def square_rect(player, square):
    camera, scale = player.battle.camera, player.ui.scale
    return pygame.FRect([each / scale for each in (*camera.pixel(square), camera.square, camera.square)])


def covered(player, text):
    """The figures that the card names or that its lanes end at, and the lanes' last squares, if under it."""
    hover = player.battle.hover
    lanes = hover.threat.lanes if hover.threat else []
    names = [each.name for each in player.view.figures if re.search(rf"\b{each.name}\b", text)]
    rects = {name: hover.figure_rect(name) for name in (*names, *(lane.target for lane in lanes))}
    rects |= {lane.path[-1]: square_rect(player, lane.path[-1]) for lane in lanes if lane.path}
    return [what for what, rect in rects.items() if hover.card_rect.colliderect(rect)]


@pytest.mark.parametrize("scale", [100, 125])
def test_a_card_in_a_lesson_leaves_its_figures_and_the_instructions_clear(player, scale):
    player.context.settings.scale = scale
    open_lesson(player, "manoeuvres")
    for selected in (["Hild"], []):
        player.selection.select(selected)
        for foe in ("Wolf", "Catcher"):
            assert not covered(player, player.hover(foe))
            assert player.battle.hover.card_rect.right <= player.battle.places.mat.right


def test_a_card_leaves_the_ends_of_its_foes_lanes_clear(player):
    player.begin("witch")
    player.click("Hild")
    assert not covered(player, player.hover("Goblin 6"))
    assert "Wystan" in {lane.target for lane in player.battle.hover.threat.lanes}
    player.click("Wystan")
    # His d6 is under her d6 + 3 in 30 ways of 36.
    assert player.hover("The Witch").startswith("Magic missile | Spoil its spell 83%")


@pytest.mark.parametrize("dx", [-1, 1])
def test_a_shoves_card_leaves_its_marked_square_clear(player, dx):
    begin(player, [man("Ann", (10, 4))], [man("Yew", (10 + dx, 4))])
    player.key("u")
    player.press("Shove")
    assert "marked square" in player.hover("Yew")
    assert not player.battle.hover.card_rect.colliderect(square_rect(player, (10 + 2 * dx, 4)))


def test_an_obstacle_leaves_no_headline(player):
    begin(player, [man("Ann", (1, 4))], [man("Yew", (0, 4))])
    player.key("u")
    player.press("Shove")
    assert "Yew has no room behind it. | Only if that changes: | Shove 50% | an even" in player.hover("Yew")


@pytest.mark.parametrize("friend", ["Bea", "Cal", "Dot"])
def test_a_click_on_a_figure_is_never_taken_by_the_weapon_card(player, friend):
    friends = [man("Bea", (12, 4)), man("Cal", (14, 5)), man("Dot", (6, 3))]
    begin(player, [man("Ann", (9, 4), "long sword", "spear"), *friends], [man("Yew", (10, 4))])
    player.click("Ann")
    player.hover("Yew")
    before, hover = player.act("Ann"), player.battle.hover
    assert player.spot("spear").rect.collidelist([hover.figure_rect(each["name"]) for each in friends]) < 0
    start, end = pygame.Vector2(player.pixel("Yew")), pygame.Vector2(player.pixel(friend))
    while start != end:
        start = start.move_towards(end, 30)
        player.point((start.x, start.y))
    assert "Strike Yew" not in hover.card.lines
    player.click(friend)
    assert player.selection.selected == [friend] and player.act("Ann") == before
    assert before.verb is Verb.STRIKE


def test_the_mouse_can_reach_the_weapons_in_a_melee(player):
    blue = [man("Ann", (9, 4), "long sword", "spear"), man("Bea", (9, 5)), man("Cal", (13, 4))]
    begin(player, blue, [man("Yew", (10, 4)), man("Oak", (10, 5)), man("Ash", (12, 3))])
    player.click("Ann")
    player.hover("Yew")
    start, end = pygame.Vector2(player.pixel("Yew")), player.ui.pixels(player.spot("spear").rect).center
    while start != end:
        start = start.move_towards(end, 25)
        player.point((start.x, start.y))
    player.drag(end, end)
    assert player.act("Ann").using == "spear"


def test_a_groups_card_names_the_members_most_at_risk(player):
    begin(player, [man("Bea", (3, 3), hp=30), man("Ann", (3, 4), hp=6)], [man("Yew", (12, 4))])
    player.key("e")
    player.hover((5, 4))
    # Yew charges, and needs 9. A d8 does 6 or more 3 times in 8.
    card = player.hover((5, 4))
    assert "Ann falls this round 22% | Could strike it: Yew. | Bea falls this round 0%" in card


def test_a_large_groups_danger_is_capped(player):
    begin(player, [man(f"Man {i}", (i % 2, i // 2)) for i in range(10)], [man("Yew", (19, 9))])
    player.key("e")
    player.hover((3, 3))
    player.frames(10)
    assert "Only the 8 who end nearest to a foe are counted." in player.battle.hover.card.lines


def test_no_panel_hides_a_figure_or_an_arrival_when_the_whole_map_shows(player):
    corners = [man("Yew", (19, 0)), man("Oak", (9, 0)), man("Ash", (9, 11), arrives=2)]
    blue = {"name": "Blue", "control": "human", "figures": [man("Ann", (0, 11))]}
    sides = [blue | {"goals": [{"goal": "slay", "who": "Yew"}]}, {"name": "Red", "figures": corners}]
    player.begin(scenario(sides, field(20, 12)))
    for keys in ("", "==w"):
        player.key(*keys)
        player.frames()
        panels = [player.battle.prompt.rect, *(spot.rect for spot in player.ui.hotspots)]
        assert all(square_rect(player, each["at"]).collidelist(panels) < 0 for each in corners)
        assert 12 * player.battle.camera.square > 0.7 * player.battle.camera.viewport.h


def test_a_goals_label_lies_over_the_movement_tint(player, monkeypatch):
    player.begin("bridge")
    written, draw = [], draw_goals.text_rendering.draw
    monkeypatch.setattr(
        draw_goals.text_rendering, "draw", lambda *how, **keys: (written.append(how), draw(*how, **keys))[1]
    )
    player.click("Maerwen")
    x, y = next(how[2] for how in written if how[1].startswith("Gate Watch: Hold"))
    assert player.ui.screen.get_at((int(x) - 3, int(y))) == pygame.Color(INK)


def test_an_illusion_is_marked_for_its_owner_alone():
    game = phantasm(man("A", (20, 5)))
    ogre = game["Summoned ogre 1"]
    flags = dict.fromkeys(("casting", "charging", "parrying", "guarding", "flying", "pips"))
    actor = SimpleNamespace(
        name=ogre.name, profile=ogre.profile, fate=ogre.status.fate, nerve=ogre.status.nerve, **flags
    )
    actor.conditions, actor.in_sight = [], True
    assert [status_words(game.view(side), actor) for side in ("Blue", "Red")] == [["illusory"], []]


def test_a_figures_card_counts_its_specialism_in_its_damage(player):
    hero = man("Maud", (2, 2), weapons=["long sword"], specialism="long sword")
    begin(player, [hero], [man("Foe", (15, 2))])
    player.click("Maud")
    player.frames(5)
    tip = next(spot.tip for spot in player.ui.hotspots if spot.tip.startswith("The damage of"))
    assert "a die of 8 sides + 2 for its skill or luck." in tip
