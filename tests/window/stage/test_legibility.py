"""In the thickest melee every figure shows and can be clicked. Measured by masks, on what is really drawn."""

import copy
from dataclasses import replace
from functools import cache

import numpy as np
import pygame
import pytest

from game.battle.components import Fate
from game.battle.viewers import Spectator, view_of
from game.content.catalogue.catalogue import default_catalogue
from game.match import library
from game.match.history import BattleHistory
from game.match.setup import Match
from game.window.art.brush import svg
from game.window.art.image_cache import ImageCache
from game.window.art.miniatures import MiniatureRenderer
from game.window.art.miniatures.outfit_data import outfit_data
from game.window.art.miniatures.paint import FigureJob
from game.window.art.miniatures.paper_doll import layers
from game.window.art.miniatures.sprite import Sprite
from game.window.screens.battle.session import BattleSession
from game.window.stage.camera import Camera
from game.window.stage.draw_figures import FigureRenderer
from game.window.stage.stage import Stage
from tests.support import man, scenario
from tests.window.player import INSTANT

BATTLES = ["barrow", "warren", "sixteen"]
_ROUNDS = 6
_WAIST = -36  # in a part's units, of which a man is 100 high


class Silhouettes(ImageCache):
    """Paints only a figure's head, hat and chest, in magenta, which nothing else on the stage has."""

    def get(self, job):
        return _head_and_chest(job) if isinstance(job, FigureJob) else None


@cache
def _head_and_chest(job):
    w, h = round(240 * job.scale), round(160 * job.scale)
    doll = layers(job.outfit, job.pose)

    def drawn(*slots):
        shapes = "".join(layer.shapes() for layer in doll if layer.slot in slots)
        return svg(shapes, w, h, -w // 2, -h, job.scale)

    picture = drawn("head", "face", "hat")
    picture.blit(drawn("body"), (0, 0), (0, 0, w, h + _WAIST * job.scale))
    pygame.surfarray.pixels3d(picture)[:] = 255, 0, 255
    return Sprite(picture, -w // 2, -h).framed()


class Page(pygame.Surface):
    """Remembers what is drawn on it."""

    def __init__(self, renderer):
        super().__init__(renderer.camera.viewport.bottomright)
        self.fill("#808080")
        self.drawn = []
        renderer.draw_without_effects(self)

    def blit(self, picture, at, *rest):
        self.drawn.append((picture, (int(at[0]), int(at[1]))))
        return super().blit(picture, at, *rest)

    def fblits(self, blits):
        for each in blits:
            self.blit(*each)

    def colours(self, spots):
        return pygame.surfarray.pixels3d(self)[tuple(spots.T)].astype(int)


def is_magenta(colours, margin):
    return np.minimum(colours[..., 0], colours[..., 2]) - colours[..., 1] > margin


def alone(stage, actor):
    lonely = copy.copy(stage)
    lonely.actors = {actor.name: actor}
    return lonely


def standing(stage):
    return [actor for actor in stage.actors.values() if actor.fate is Fate.FIGHTING]


def head_and_chest(stage, camera, actor, silhouettes):
    """Its pixels on the screen, and whether each is clear of the figure's own badges."""
    page, spots = Page(FigureRenderer(alone(stage, actor), camera, silhouettes)), []
    for picture, at in page.drawn:
        solid = pygame.surfarray.array_alpha(picture) > 200
        found = np.argwhere(solid & is_magenta(pygame.surfarray.array3d(picture).astype(int), 200)) + at
        spots = found if len(found) else spots  # mirror images come before the figure itself
    return spots, is_magenta(page.colours(spots), 50)


def shares_shown(stage, camera, miniatures):
    """For each standing figure, how much of its head and chest looks as it does with nobody else there."""
    page, shares = Page(FigureRenderer(stage, camera, miniatures)), {}
    silhouettes = MiniatureRenderer(Silhouettes(False, None))
    for actor in standing(stage):
        spots, clear = head_and_chest(stage, camera, actor, silhouettes)
        by_itself = Page(FigureRenderer(alone(stage, actor), camera, miniatures))
        same = abs(page.colours(spots) - by_itself.colours(spots)).max(1) < 24
        shares[actor.name] = (same & clear).mean()
    return shares


def faulty_gauges(stage, camera, miniatures):
    """A figure's gauge is the picture that changes with its health."""
    renderer, faults = FigureRenderer(stage, camera, miniatures), []
    page = Page(renderer)
    for actor in standing(stage):
        hp, actor.hp = actor.hp, 0
        changed = set(Page(renderer).drawn)
        actor.hp = hp
        ((picture, at),) = set(page.drawn) - changed
        solid = np.argwhere(pygame.surfarray.array_alpha(picture) == 255)
        whole = (page.colours(solid + at) == pygame.surfarray.array3d(picture)[tuple(solid.T)]).all()
        own = pygame.Rect(camera.pixel(actor.at), (camera.square * actor.span,) * 2)
        if not (whole and own.contains(picture.get_rect(topleft=at))):
            faults.append(actor.name)
    return faults


def crowding(battle):
    """Pairs of neighbours, with foes counting for more."""
    sides = {each.at: each.side for each in battle.figures if each.status.fate is Fate.FIGHTING}
    near = (
        (side, sides.get((x + i, y + j)))
        for (x, y), side in sides.items()
        for i, j in ((0, 1), (1, 0), (1, 1), (-1, 1))
    )
    return sum(1 + 2 * (a != b) for a, b in near if b)


@cache
def melees(name):
    """The match, and snapshots of its first rounds, the most crowded first."""
    match = Match(library.load(name), 1)
    battle, rounds = match.with_ai_only().start(), []
    while not battle.over and len(rounds) < _ROUNDS:
        battle.advance(len(rounds) + 1)
        rounds.append((crowding(battle), battle.snapshot()))
    return match, [snapshot for _, snapshot in sorted(rounds, key=lambda each: -each[0])]


def thickest_melee(name, rank=0):
    match, snapshots = melees(name)
    return match, snapshots[rank]


def staged(match, snapshot, square):
    stage = Stage(view_of(match.resume(snapshot), Spectator.REFEREE), match.side_styles)
    stage.skip()
    camera, layout = Camera(match.scenario.layout), match.scenario.layout
    camera.square, camera.origin = square, (2 * square, 2 * square)
    camera.viewport = pygame.Rect(0, 0, (layout.width + 4) * square, (layout.height + 4) * square)
    return stage, camera


@pytest.fixture(scope="module")
def painted():
    return MiniatureRenderer(ImageCache(background=False, cache=None))


@pytest.mark.parametrize(("rank", "square"), [(0, 30), (1, 44)])
@pytest.mark.parametrize("name", BATTLES)
def test_heads_chests_and_gauges_show_in_the_thickest_melee(player, painted, name, rank, square):
    stage, camera = staged(*thickest_melee(name, rank), square)
    taken = {actor.at for actor in standing(stage)}
    assert sum((x, y - 1) in taken for x, y in taken) >= 2
    shares = shares_shown(stage, camera, painted)
    assert {name: share for name, share in shares.items() if share < 0.8} == {}
    assert faulty_gauges(stage, camera, painted) == []


def test_every_unit_shows_when_all_are_packed_together(player, painted):
    units = [name for name in outfit_data().units if default_catalogue().units[name].span == 1]
    figures = [man(f"M{i}", (i % 12, i // 12), "spear", leader=i % 3 == 0) for i in range(len(units))]
    match = Match(scenario([{"name": "A", "figures": figures[1:]}, {"name": "B", "figures": figures[:1]}]), 1)
    stage, camera = staged(match, match.start().snapshot(), 36)
    for actor, unit in zip(stage.actors.values(), units, strict=True):
        actor.outfit, actor.conditions = replace(actor.outfit, unit=unit), ["slowed"]
    assert {name: share for name, share in shares_shown(stage, camera, painted).items() if share < 0.8} == {}
    assert faulty_gauges(stage, camera, painted) == []


def test_the_measure_finds_the_heap_that_figures_make_if_none_shrinks(player, painted):
    stage, camera = staged(*thickest_melee("barrow"), 32)
    ogre, *others = sorted(standing(stage), key=lambda actor: actor.outfit.unit != "ogre")
    ogre.at, others[0].at, ogre.crowding, others[0].crowding = (1, 1), (1, 0), 0, 0
    stage.actors = {actor.name: actor for actor in (ogre, others[0])}
    assert min(shares_shown(stage, camera, painted).values()) < 0.8


@pytest.mark.parametrize(("name", "tokens"), [("barrow", True), ("warren", False), ("sixteen", False)])
def test_a_click_on_any_figure_in_the_thickest_melee_picks_it(player, painted, name, tokens):
    match, snapshot = thickest_melee(name)
    controls = {force.name: "human" for force in match.scenario.forces}
    history = BattleHistory(replace(match, referee=True, controls=controls), match.resume(snapshot))
    for side, control in controls.items():
        history.battle.set_control(side, control)
    player.context.miniatures = painted
    player.context.speed = INSTANT
    BattleSession(player.context, history).open()
    player.adopt()
    player.key(*"v" * tokens)
    scene, stage, camera = player.battle, player.playback.stage, player.battle.camera
    silhouettes, taken = MiniatureRenderer(Silhouettes(False, None)), {a.at for a in standing(stage)}
    in_column = [a for a in standing(stage) if {(a.at[0], a.at[1] + dy) for dy in (-1, 1)} & taken]
    assert len(in_column) >= 4
    for actor in in_column:
        camera.pan(*(pygame.Vector2(camera.pixel(actor.chest)) - camera.viewport.center))
        spots = (
            [camera.pixel(actor.chest)] if tokens else head_and_chest(stage, camera, actor, silhouettes)[0]
        )
        head = tuple(map(int, sorted(spots, key=lambda spot: spot[1])[len(spots) // 4]))
        scene.selection.select([])
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=head, rel=(0, 0), buttons=(0, 0, 0)))
            player.post(kind, pos=head, button=pygame.BUTTON_LEFT)
        assert scene.input.mouse_target().figure == actor.name
        assert scene.selection.selected == ([] if actor.helpless else [actor.name])
