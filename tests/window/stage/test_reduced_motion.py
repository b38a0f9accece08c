"""With reduced motion nothing stirs that need not, and nothing on the mat is told by colour alone."""

from fractions import Fraction
from itertools import combinations, pairwise

import esper
import numpy as np
import pygame
import pytest

from game.battle import events as ev
from game.window.art.miniatures import MiniatureRenderer
from game.window.gui import side_icons
from game.window.stage import draw_goals, health_bars
from game.window.stage.components import DiceLabel, FloatingText, SpellIcon, StaticArrow
from game.window.stage.director import direct
from game.window.stage.draw_figures import FigureRenderer
from game.window.stage.effect_data import effect_data
from tests.support import field, mage, man, scenario

AREA = tuple((x, y) for x in range(6, 9) for y in range(3, 6))
BLOW = ev.Attacked("Ash", "Yew", "melee", 19, 11, True, "long sword", False)
HAPPENINGS = {
    "a blow": [BLOW, ev.Damaged("Yew", 4, 46, "Ash")],
    "a shot": [ev.Attacked("Yew", "Ash", "missile", 2, 11, False, "short bow", True)],
    "a fall": [ev.Fell("Yew")],
    "a fireball": [ev.SpellCast("Elm", "fireball", "fireball", (7, 4), ("Yew",), AREA)],
    "a bolt": [ev.SpellCast("Elm", "lightning bolt", "lightning bolt", (6, 3), (), AREA[:3], path=AREA[:3])],
    "a dodge": [ev.RolledEvasion("Yew", "Ash", 9, 7, True, (4, 5))],
    "bursting dice": [ev.Injured("Yew", 8, 42, "Ash", faces=(6, 2))],
}


@pytest.fixture
def stage(player):
    player.context.miniatures = MiniatureRenderer(player.context.image_cache, clock=lambda: 0.0)
    sides = [
        {"name": "Blue", "control": "human", "figures": [man("Ash", (3, 4)), mage("Elm", (2, 6), "sleep")]},
        {"name": "Red", "figures": [man("Yew", (7, 4), "short bow")]},
    ]
    player.begin(scenario(sides, field(40, 9)), speed=1)
    player.playback.stage.skip()
    return player.playback.stage


def reduce_motion(player):
    player.key(pygame.K_F10)
    player.press("Reduced motion")
    player.key(pygame.K_ESCAPE)


def changes(player, frames):
    """In how many frames the figures, and whatever is about them, look different from the frame before."""
    renderer, screen, film = player.battle.renderer, player.ui.screen, []
    for _ in range(frames):
        renderer.stage.update(1 / 20)
        screen.fill("#808080")
        renderer.draw_figures(1 / 20)
        film.append(pygame.image.tobytes(screen.subsurface(renderer.camera.viewport), "RGBA"))
    return sum(a != b for a, b in pairwise(film))


def on_stage(stage, kind):
    with stage.world:
        return [thing for _, thing in esper.get_component(kind)]


def test_at_rest_nothing_bobs_shivers_pulses_or_drifts_once_motion_is_reduced(player, stage):
    states = [
        ev.FlightChanged("Ash", True),
        ev.CastingChanged("Elm", True),
        ev.ConditionChanged("Elm", "charmed", True, False),
        ev.NerveChanged("Yew", "fleeing"),
        ev.ZoneAdded(1, "cloud", AREA, "stinking cloud"),
    ]
    direct(stage, lambda event: None, states)
    stage.skip()
    assert changes(player, 6) == 5
    reduce_motion(player)
    assert changes(player, 6) == 0


@pytest.mark.parametrize("name", HAPPENINGS)
def test_what_happens_is_shown_in_a_few_stills(player, stage, name, monkeypatch):
    # Words and dice may fade, which is no movement.
    monkeypatch.setattr("game.window.stage.components.Lifetime.progress", 0.0)
    reduce_motion(player)
    direct(stage, lambda event: None, HAPPENINGS[name])
    assert 1 <= changes(player, 40) <= 8


def test_a_player_can_still_tell_who_did_what_to_whom(player, stage):
    reduce_motion(player)
    ash, elm, yew = (stage.actors[name].chest for name in ("Ash", "Elm", "Yew"))
    direct(stage, lambda event: None, HAPPENINGS["a blow"])
    stage.update(0.5)
    assert [arrow.course for arrow in on_stage(stage, StaticArrow)] == [(ash, yew)]
    assert [words.text for words in on_stage(stage, FloatingText)] == ["−4"]
    for show in effect_data().shows:
        stage.skip()
        direct(stage, lambda event: None, [ev.SpellCast("Elm", show, show, (7, 4), ("Yew", "Elm"), ())])
        stage.update(1)
        player.battle.renderer.draw_figures(0)
        assert [sign.places for sign in on_stage(stage, SpellIcon)] == [(yew, elm)]
        assert (elm, yew) in [arrow.course for arrow in on_stage(stage, StaticArrow)]
        assert [words.text for words in on_stage(stage, FloatingText)] == [show]


def test_the_camera_cuts(player, stage):
    camera = player.battle.camera
    player.key(*"====")

    def places_on_the_way_to(square):
        camera.keep_in_view(square)
        return len({player.frames() or camera.origin for _ in range(8)})

    assert places_on_the_way_to((38, 4)) == 8
    reduce_motion(player)
    assert places_on_the_way_to((1, 4)) == 1
    assert camera.viewport.collidepoint(camera.pixel((1, 4)))


@pytest.mark.parametrize("reduced", [False, True])
def test_the_sides_dice_tumble_only_if_they_may(player, stage, reduced):
    player.context.settings.reduced_motion = reduced
    direct(
        stage,
        player.playback._announce,
        [ev.SideInitiativeRolled(side, 3, 3, "Ash") for side in ("Blue", "Red")],
    )
    stage.update(0)
    film = set()
    for _ in range(5):
        player.ui.screen.fill(0)
        player.battle.dice.draw(0.1, 1)
        film.add(pygame.image.tobytes(player.ui.screen, "RGBA"))
    assert (len(film) == 1) == reduced


# Colour.


def test_dice_on_the_mat_say_what_they_are_for(stage):
    aim = ev.RolledAccuracy("Ash", "Yew", "melee", 9, 7, True, "long sword", False, (4, 5))
    direct(stage, lambda event: None, [aim, *HAPPENINGS["a dodge"], *HAPPENINGS["bursting dice"]])
    stage.update(1)
    assert sorted(label.text for label in on_stage(stage, DiceLabel)) == ["accuracy", "evasion", "injury"]


def test_health_bars_tell_the_sides_apart_even_if_all_have_one_colour(monkeypatch):
    for module in (health_bars, side_icons):
        monkeypatch.setattr(module, "SIDE_STYLES", [health_bars.SIDE_STYLES[0]] * 4)
    monkeypatch.setattr(health_bars, "side_icon", side_icons.side_icon.__wrapped__)
    bars = [health_bars.gauge.__wrapped__(Fraction(5, 8), 8, side_style, 44, 8) for side_style in range(4)]
    greys = [pygame.surfarray.array3d(bar).mean(2) for bar in bars]
    assert all(np.count_nonzero(abs(a - b) > 50) > 15 for a, b in combinations(greys, 2))


def test_a_goal_on_the_mat_says_whose_it_is(player, monkeypatch):
    blue = {"name": "Blue", "control": "human", "figures": [man("Ash", (3, 4))]}
    red = {"name": "Red", "figures": [man("Yew", (7, 4))]}
    player.begin(
        scenario(
            [
                blue | {"goals": [{"goal": "escape", "figures": 1, "edge": "east"}]},
                red | {"goals": [{"goal": "escape", "figures": 1, "edge": "west"}]},
            ],
            field(10, 8),
        )
    )
    written = []
    monkeypatch.setattr(draw_goals.text_rendering, "draw", lambda screen, text, *how: written.append(text))
    draw_goals.draw_ground(player.ui.screen, player.battle.camera, player.playback.stage)
    assert written == ["Blue: Escape", "Red: Escape"]


@pytest.mark.parametrize("reduced", [False, True])
def test_the_tracks_marker_glides_only_if_it_may(player, stage, reduced):
    if reduced:
        reduce_motion(player)
    track, places = player.battle.track, set()
    player.playback.segment = 4
    for _ in range(4):
        track.draw_panel(track.rect)
        track.draw_progress(1 / 60)
        places.add(track._playhead)
    assert len(places) == (1 if reduced else 4)


def test_a_figure_that_a_goal_names_bears_its_sign_even_at_rest(player):
    player.context.miniatures = MiniatureRenderer(player.context.image_cache, clock=lambda: 0.0)
    player.begin("wolves")
    renderer, screen = player.battle.renderer, player.ui.screen

    def picture():
        screen.fill("#808080")
        renderer.draw_figures(0)
        return pygame.image.tobytes(screen, "RGB")

    signed = picture()
    renderer.stage.goal_figures = {"Pip": ()}
    renderer.figure_renderer = FigureRenderer(renderer.stage, renderer.camera, player.context.miniatures)
    assert picture() != signed
