"""What a figure shows of itself, as a miniature and as a token."""

from dataclasses import replace
from itertools import pairwise

import esper
import pygame
import pytest

from game.battle import events as ev
from game.battle.components import Fate, Nerve
from game.content.scenario.goals import GoalKind
from game.match.history import BattleHistory
from game.match.setup import Match
from game.window.art.image_cache import ImageCache
from game.window.art.miniatures import MiniatureRenderer, Pose
from game.window.screens.replay.scene import ReplayScene
from game.window.stage.components import FloatingText, Seen, ThrownDie
from game.window.stage.director import direct
from game.window.stage.draw_figures import FigureRenderer
from game.window.stage.poses import pose_of
from tests.support import field, man, scenario

VIEWS = pytest.mark.parametrize("tokens", [False, True])


def yard(**options):
    blue = [man("Ash", (3, 4)), man("Elm", (3, 3)), man("Oak", (8, 2))]
    sides = [
        {"name": "Blue", "control": "human", "figures": blue},
        {"name": "Red", "figures": [man("Yew", (12, 4), hp=9)]},
    ]
    return scenario(sides, field(18, 9), options=options)


@pytest.fixture(scope="module")
def painted():
    return MiniatureRenderer(ImageCache(background=False, cache=None))


def page_of(player, miniatures):
    page = pygame.Surface(player.ui.screen.size)
    page.fill("#808080")
    FigureRenderer(player.playback.stage, player.battle.camera, miniatures).draw(page)
    return page


def pixels(page):
    return pygame.image.tobytes(page, "RGB")


def show(stage, *events):
    direct(stage, lambda event: None, events)


def test_tokens_come_by_key_and_by_zooming_out(player):
    player.begin(yard())
    camera, seen = player.battle.camera, []
    for keys in ("", "v", "=", "v", "-" * 12, "v", "v", "w"):
        player.key(*keys)
        player.frames(10)  # the zoom glides
        seen.append(camera.shows_tokens)
    assert seen == [False, True, True, False, True, False, True, False]


def test_a_replay_has_tokens_too_and_its_mouse_finds_them(player):
    history = BattleHistory(Match(yard(), 1).with_ai_only())
    while history.battle.clock.round < 2:
        history.step()
    player.show(ReplayScene(player.context, history, None))
    player.frames()
    replay = player.scene.replay
    player.key(" ", "v")
    assert replay.camera.shows_tokens
    for actor in replay.timeline.stage.actors.values():
        player.point(replay.camera.pixel(actor.chest))
        assert replay.input.hovered_actor() is actor


@VIEWS
def test_every_state_of_a_figure_looks_different(player, painted, tokens):
    player.begin(yard())
    player.key(*"v" * tokens)
    ash, pictures = player.playback.stage.actors["Ash"], []
    states = [
        ("hp", 50), ("hp", 49), ("hp", 1), ("facing", 2), ("facing", 6), ("side_style", 1),
        ("guarding", True), ("casting", True),
        ("conditions", ["prone"]), ("conditions", ["slowed"]), ("nerve", Nerve.FLEEING),
        ("fate", Fate.DOWN), ("fate", Fate.SURRENDERED), ("seen", Seen.LAST), ("seen", Seen.NOWHERE),
        ("profile", replace(ash.profile, leader=True)), ("outfit", replace(ash.outfit, unit="orc")),
    ]  # fmt: skip
    for name, value in states:
        usual = getattr(ash, name)
        setattr(ash, name, value)
        pictures.append(pixels(page_of(player, painted)))
        setattr(ash, name, usual)
    assert len(set(pictures)) == len(states)


@VIEWS
def test_no_badge_leaves_its_figures_square(player, painted, tokens):
    player.begin(yard())
    player.key(*"v" * tokens)
    stage, camera = player.playback.stage, player.battle.camera
    ash, plain = stage.actors["Ash"], page_of(player, painted)
    ash.conditions = ["slowed", "hasted", "heroic", "diseased", "choking", "silenced", "favoured"]
    ash.guarding, ash.profile, stage.goal_figures["Ash"] = (
        True,
        replace(ash.profile, leader=True),
        {GoalKind.SLAY},
    )
    changed = pygame.mask.from_threshold(page_of(player, painted), 0, (12, 12, 12), plain)
    changed.invert()
    first, *others = changed.get_bounding_rects()
    assert pygame.Rect(camera.pixel(ash.at), (camera.square,) * 2).contains(first.unionall(others))


def test_a_head_over_the_square_behind_takes_a_click_and_the_ground_beside_it_does_not(player, painted):
    player.context.miniatures = painted
    player.begin(yard())
    player.selection.select([])
    head, beside = (player.battle.camera.pixel((x, 1.92)) for x in (8.5, 8.05))
    player.drag(beside, beside)
    assert player.selection.selected == []
    player.drag(head, head)
    assert player.selection.selected == ["Oak"]


def test_a_figure_shrinks_once_and_gradually_while_others_file_past_behind_it(player):
    player.begin(yard())
    stage, sizes = player.playback.stage, []
    for name in ("Ash", "Elm"):
        stage.actors[name].at = 5, 1
        path = tuple((x, 1) for x in range(6, 12 + (name == "Ash")))
        stage.motions[name].route, stage.motions[name].speed = list(path), 6
        for _ in range(70):
            stage.update(1 / 60)
            sizes.append(stage.actors["Oak"].crowding)
    for _ in range(120):
        stage.update(1 / 60)
        sizes.append(stage.actors["Oak"].crowding)
    changes = [b - a for a, b in pairwise(sizes) if a != b]
    assert (sizes[0], max(sizes), sizes[-1]) == (0, 2, 0)
    assert max(map(abs, changes)) < 0.2
    assert sum(a * b < 0 for a, b in pairwise(changes)) == 1


def test_a_prone_figure_stays_down_while_it_fights(player):
    player.begin(yard())
    stage = player.playback.stage
    show(stage, ev.ConditionChanged("Ash", "prone", True, False))
    stage.skip()
    show(stage, ev.Attacked("Ash", "Yew", "melee", 19, 11, True, "long sword", False))
    stage.update(0.2)
    assert stage.motions["Ash"].gesture
    assert pose_of(stage.actors["Ash"], stage.motions["Ash"]) is Pose.PRONE


@VIEWS
@pytest.mark.parametrize("hidden", [False, True])
def test_hidden_numbers_make_only_a_foes_gauge_rough(player, painted, hidden, tokens):
    player.begin(yard(hidden_numbers=hidden))
    player.key(*"v" * tokens)

    def looks(name, *healths):
        actor, pictures = player.playback.stage.actors[name], set()
        for actor.hp, actor.full in healths:
            pictures.add(pixels(page_of(player, painted)))
        return len(pictures)

    hurt, unhurt = [(4, 9), (6, 9), (20, 40)], [(3, 3), (9, 9)]
    assert (looks("Yew", *hurt), looks("Yew", *unhurt)) == ((1, 1) if hidden else (3, 2))
    assert looks("Yew", (1, 9), (5, 9), (8, 9), (9, 9)) == 4
    assert looks("Ash", *hurt) == 3


@pytest.mark.parametrize(("name", "hidden"), [("Yew", True), ("Ash", False)])
def test_hidden_numbers_keep_a_foes_dice_and_healing_off_the_mat(player, name, hidden):
    player.begin(yard(hidden_numbers=True))
    stage, dice, words = player.playback.stage, set(), set()
    show(
        stage,
        ev.RolledAccuracy(name, "Elm", "melee", 2, 7, False, "long sword", False, (1, 1)),
        ev.RolledEvasion(name, "Elm", 5, 7, False, (2, 3)),
        ev.Injured(name, 2, 7, "Elm", faces=(4,)),
        ev.Healed(name, 2, 9, 8, (5,), 0),
    )
    while stage.busy:
        stage.update(0.1)
        with stage.world:
            dice |= {die.face for _, die in esper.get_component(ThrownDie)}
            words |= {each.text for _, each in esper.get_component(FloatingText)}
    assert dice == (set() if hidden else {1, 2, 3, 4})
    assert words == {"miss", "−2", "heals" if hidden else "+2"}
    show(stage, ev.ChangedSide(name, *["Blue" if hidden else "Red"] * 2))
    stage.skip()
    assert stage.actors[name].numbers_hidden is not hidden
