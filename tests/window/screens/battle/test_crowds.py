"""What is done to keep an army's frames short must change neither the battle nor the picture."""

import threading
import time
from collections import Counter

import pygame
import pytest

from game.battle.viewers import Spectator, view_of
from game.match import library
from game.match.history import BattleHistory
from game.match.setup import Match
from game.saves.crash_save import raised_mid_update
from game.window.art.miniatures import Outfit, Pose
from game.window.gui import text_rendering
from game.window.screens.battle.hud.portrait_cache import PortraitCache
from game.window.stage.draw_effects import draw_floating_text
from game.window.stage.draw_figures import FigureRenderer
from game.window.stage.event_player import EventPlayer
from game.window.stage.poses import pose_of
from game.window.stage.spawn_effects import float_text
from game.window.stage.sprite_cache import ActorSpriteCache


def hand_over(player):
    player.begin("clearing")
    player.key("e", "i")


def two_rounds(player):
    hand_over(player)
    while player.playback.round < 3 and not player.playback.over:
        player.key(" ") if player.playback.waiting else player.frames()
    return [event for event in player.playback.history.battle.events if event.round < 3]


@pytest.mark.parametrize("setting", [("playback._FRAME_BUDGET", -1), ("background_step.MIN_FIGURES", 0)])
def test_the_battle_is_the_same_however_its_steps_are_spread(player, monkeypatch, setting):
    usual = two_rounds(player)
    monkeypatch.setattr(f"game.window.screens.battle.control.{setting[0]}", setting[1])
    assert two_rounds(player) == usual
    assert len(usual) > 20


def test_the_mat_zooms_during_a_long_step_and_other_keys_wait_for_its_end(player, monkeypatch):
    monkeypatch.setattr("game.window.screens.battle.control.background_step.MIN_FIGURES", 0)
    hand_over(player)
    player.point((640, 300))
    context, camera, step, seen = player.context, player.battle.camera, BattleHistory.step, []
    square, speed = camera.square, context.speed

    def long_step(history):
        if not seen:
            pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_t, mod=0))
            pygame.event.post(pygame.Event(pygame.MOUSEWHEEL, y=1))
            for _ in range(3000):
                if camera.square != square:
                    break
                time.sleep(0.01)
            seen.append((camera.square > square, context.speed))
        step(history)

    monkeypatch.setattr(BattleHistory, "step", long_step)
    player.key(" ")
    player.frames(2)
    assert seen == [(True, speed)]
    assert context.speed != speed


def test_a_bug_in_a_step_played_aside_is_raised_as_one_that_tore_the_battle(monkeypatch):
    history = BattleHistory(Match(library.load("clearing"), 1))
    monkeypatch.setattr(history.battle, "step", lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError) as caught:
        history.step_in_thread(lambda: None)
    assert raised_mid_update(caught.value)
    assert not any(thread.name.startswith("step") for thread in threading.enumerate())


def test_figures_at_rest_are_carried_along_by_a_pan(player, monkeypatch):
    monkeypatch.setattr("game.window.art.miniatures.renderer.SPARE_SECONDS", float("inf"))
    player.begin("clearing")
    player.key("=", "=")
    player.frames(30)
    camera, kept = player.battle.camera, player.battle.renderer.figure_renderer
    origin = camera.origin
    player.drag((640, 300), (600, 280), pygame.BUTTON_RIGHT)
    assert camera.origin != origin

    def picture(scenery):
        screen = pygame.Surface(player.ui.screen.size)
        scenery.draw(screen)
        return pygame.image.tobytes(screen, "RGB")

    assert picture(kept) == picture(FigureRenderer(kept.stage, camera, player.context.miniatures))


@pytest.mark.parametrize("zooms", ["", "====", "---"])
def test_no_part_of_the_last_frame_shows_through_the_ground(player, zooms):
    player.begin("clearing")
    player.key(*zooms)
    screen, pictures = player.ui.screen, []
    for colour in ("#ff00ff", "#00ff00"):
        screen.fill(colour)
        player.battle.renderer.draw_ground()
        screen.set_clip(None)
        pictures.append(pygame.image.tobytes(screen, "RGB"))
    assert pictures[0] == pictures[1]


def test_a_panel_is_drawn_again_when_its_portrait_arrives_and_not_before(player, monkeypatch):
    ui, miniatures, drawn = player.ui, player.context.miniatures, []
    portraits = PortraitCache(ui, miniatures)

    def draw():
        drawn.append(miniatures.chip(Outfit("orc"), 20, 0))

    def frames():
        for _ in range(5):
            portraits.keep(
                "orc",
                pygame.FRect(0, 0, 50, 50),
                0,
                draw,
            )

    frames()
    assert len(drawn) == 1
    monkeypatch.setattr(player.context.image_cache, "get", player.context.image_cache.get_now)
    frames()
    assert len(drawn) == 2
    assert drawn[1] is not drawn[0]


def picture_of(scenery):
    screen = pygame.Surface(scenery.camera.viewport.size)
    screen.fill("#d6bd88")
    scenery.draw_without_effects(screen)
    return screen


@pytest.mark.parametrize("rules", ["revised", "balanced"])
def test_kept_pictures_show_what_drawing_every_figure_afresh_would(player, monkeypatch, rules):
    monkeypatch.setattr("game.window.art.miniatures.renderer.SPARE_SECONDS", float("inf"))
    player.begin(library.load("clearing", rules))
    player.key("-", "-", "-")
    battle = Match(library.load("clearing", rules), 1).with_ai_only().start()
    head = EventPlayer(view_of(battle, Spectator.REFEREE), player.battle.match)
    battle.advance(2)
    head.queue(battle.events)
    stage, camera, miniatures, poses = head.stage, player.battle.camera, player.context.miniatures, Counter()
    kept = FigureRenderer(stage, camera, miniatures)
    while not head.caught_up:
        stage.update(0.13) if stage.busy else head.show_next()
        now = {pose_of(actor, stage.motions[name]) for name, actor in stage.actors.items()}
        if min(poses[pose] for pose in now) < 8:
            poses.update(now)
            with monkeypatch.context() as uncut:
                uncut.setattr(ActorSpriteCache, "_cutout", lambda *_: None)
                afresh = picture_of(FigureRenderer(stage, camera, miniatures))
            # Layers are blended in another order, so a shade may differ.
            alike = pygame.mask.from_threshold(picture_of(kept), 0, (12, 12, 12), afresh)
            assert alike.count() == afresh.width * afresh.height
    assert {Pose.RUN, Pose.STRIKE, Pose.HURT} <= poses.keys()


@pytest.mark.parametrize("zooms", ["", "--------"])
def test_words_over_a_crowd_never_print_over_each_other(player, monkeypatch, zooms):
    player.begin("clearing")
    player.key(*zooms)
    stage, places = player.playback.stage, []

    def write(screen, text, at, size, colour, face, *_):
        width = text_rendering.width(text, size, face)
        places.append(pygame.FRect(at[0] - width / 2, at[1] - 0.7 * size, width, 0.7 * size))

    monkeypatch.setattr(text_rendering, "draw", write)
    with stage.world:
        for i, actor in enumerate(stage.actors.values()):
            actor.at = 5 + i % 3, 5 + i // 3
            float_text(actor, "−12" if i % 2 else "holds", big=bool(i % 2))
        draw_floating_text(player.ui.screen, player.battle.camera, reduced=False)
    assert len(places) == len(stage.actors)
    assert all(len(place.collidelistall(places)) == 1 for place in places)


def test_a_busy_frame_puts_off_the_roster_but_not_the_order_bar(player):
    player.begin("clearing")
    player.ui.redraw_budget = -1
    entries = player.battle.roster.entries
    player.key("e")
    player.key("m")
    assert player.spot("Move").button.on and player.battle.roster.entries is entries
    player.frames(9)
    assert sum(each.selected for each in player.battle.roster.entries[player.playback.side]) > 1
