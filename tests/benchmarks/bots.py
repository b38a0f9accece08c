"""Bots that play in the real window. Each is a generator that yields once for each frame."""

import time
from itertools import cycle
from random import Random

import pygame

SECONDS = 45
AIMING = 24  # frames from pointing to clicking: a quick player's 0.4 s


def _post(kind, frames=2, **fields):
    pygame.event.post(pygame.Event(kind, fields))
    yield from range(frames)


def _press(key, frames=2):
    yield from _post(pygame.KEYDOWN, frames, key=key, mod=0)
    yield from _post(pygame.KEYUP, key=key, mod=0)


def _point(pixel):
    yield from _post(pygame.MOUSEMOTION, AIMING, pos=pixel, rel=(0, 0), buttons=(0, 0, 0))


def _drag(start, end):
    yield from _point(start)
    yield from _post(pygame.MOUSEBUTTONDOWN, pos=start, button=1)
    yield from _post(pygame.MOUSEMOTION, AIMING * (start != end), pos=end, rel=(0, 0), buttons=(1, 0, 0))
    yield from _post(pygame.MOUSEBUTTONUP, pos=end, button=1)


def _click(scene, place):
    pixel = scene.camera.pixel(place)
    yield from _drag(pixel, pixel)


def _pan_and_zoom():
    yield from _press(pygame.K_EQUALS)
    yield from _press(pygame.K_RIGHT, 15)
    yield from _press(pygame.K_MINUS)
    yield from _press(pygame.K_LEFT, 15)


def _until_over(playback, seconds=SECONDS):
    deadline = time.perf_counter() + seconds
    while not playback.over and time.perf_counter() < deadline:
        yield


def _play_on(scene):
    if scene.playback.waiting:
        yield from _press(pygame.K_y if scene.selection.confirmations.open else pygame.K_SPACE)


def _order_attacks(scene, chance):
    actors, view = scene.playback.stage.actors, scene.playback.view
    for figure in scene.selection.idle():
        if foes := view.foes(figure):
            x, y = actors[figure.name].chest
            yield from _click(scene, (x, y))
            yield from _point(scene.camera.pixel((x + chance.uniform(-6, 6), y + chance.uniform(-3, 3))))
            yield from _click(scene, actors[min(foes, key=figure.gap_to).name].chest)


def after_placing(bot, app):
    """Accepts the scenario's own placing, where the battle has that step."""
    while type(app.context.scenes.top).__name__ == "DeploymentScene":
        yield from _post(pygame.KEYDOWN, 1, key=pygame.K_RETURN, mod=0)
    yield from bot(app)


def start(app):
    scene = app.context.scenes.top
    while hasattr(scene, "playback") and not scene.playback.takes_orders:
        yield
    print("usable", flush=True)
    while app.context.image_cache.busy:  # pictures that the screen is waiting for
        yield
    print("fully painted", flush=True)


def play(app):
    """Points at foes and at the ground, gives orders, pans and zooms, and then plays on at normal speed."""
    scene, chance = app.context.scenes.top, Random(1)
    yield from range(AIMING)
    for _ in _until_over(scene.playback):
        yield
        if scene.playback.takes_orders and scene.playback.view.clock.declaring:
            yield from _pan_and_zoom()
            yield from _order_attacks(scene, chance)
        yield from _play_on(scene)


def tokens(app):
    yield from _press(pygame.K_v)
    yield from play(app)


def danger(app):
    yield from _press(pygame.K_d)
    yield from play(app)


def explore(app):
    """Sends the party to the nearest shut door in sight, or else anywhere, and fights what it meets."""
    scene, chance, tried = app.context.scenes.top, Random(1), set()
    playback, stage = scene.playback, scene.playback.stage
    for _ in _until_over(playback):
        yield
        if playback.waiting and playback.exploring:
            board, leader = playback.view.board, playback.view.own[0]
            shut = (door for i, door in enumerate(board.layout.doors) if i not in board.open_doors)
            places = [door.middle for door in shut if door.edges and stage.fog.shows(door)]
            floor = [(x + 0.5, y + 0.5) for x, y in sorted(stage.fog.explored) if not board.solid((x, y))]
            untried = sorted(set(places) - tried, key=pygame.Vector2(leader.at).distance_to)
            tried.add(goal := next(iter(untried), None) or chance.choice(floor))
            scene.camera.keep_in_view(goal)
            yield from _point(scene.camera.pixel(chance.choice(floor)))
            yield from _click(scene, goal)
            if scene.selection.confirmations.open:
                yield from _press(pygame.K_y)
        elif playback.waiting:
            if playback.takes_orders and playback.view.clock.declaring:
                yield from _order_attacks(scene, chance)
            yield from _play_on(scene)


def referee(app):
    """In each round it opens each tool on a figure, and moves one and takes that back."""
    scene, chance = app.context.scenes.top, Random(1)
    for _ in _until_over(scene.playback):
        yield
        if scene.playback.waiting and scene.playback.view.clock.declaring:
            name = chance.choice([each.name for each in scene.playback.view.figures if each.fighting])
            x, y = scene.playback.stage.actors[name].chest
            for key in (pygame.K_F2, pygame.K_F12, pygame.K_F4, pygame.K_QUOTE):
                yield from _press(key)
                if app.context.scenes.top is scene:
                    yield from _click(scene, (x, y))
                yield from range(AIMING)
                while app.context.scenes.top is not scene or scene.tools.tool:
                    yield from _press(pygame.K_ESCAPE)
            yield from _press(pygame.K_F3)
            yield from _click(scene, (x, y))
            yield from _click(scene, (x + 1, y + 1))
            yield from _press(pygame.K_BACKSPACE)
            scene = app.context.scenes.top
            scene.tools.cancel()
            yield from _order_attacks(scene, chance)
        yield from _play_on(scene)


def replay(app):
    """Has the AI fight the battle, and then watches it, with a pan, a zoom and a seek every few seconds."""
    from game.match.history import BattleHistory

    history = BattleHistory(app.context.scenes.top.match.with_ai_only())
    while not history.battle.over:
        history.step()
    app.navigator.show_replay(history)
    deadline = time.perf_counter() + SECONDS
    for key in cycle((pygame.K_RIGHTBRACKET, pygame.K_RIGHTBRACKET, pygame.K_b, pygame.K_LEFTBRACKET)):
        if time.perf_counter() > deadline:
            return
        if not app.context.scenes.top.replay.timeline.playing:
            yield from _press(pygame.K_SPACE)
        yield from range(120)
        yield from _pan_and_zoom()
        yield from _press(key)


def zoom(app):
    """Turns the wheel in and out, with a pause at each end."""
    scene, chance = app.context.scenes.top, Random(1)
    for _, steps in zip(_until_over(scene.playback, SECONDS / 3), cycle((1, -1)), strict=False):
        view = scene.camera.viewport.scale_by(0.6)
        yield from _point((chance.randrange(view.left, view.right), chance.randrange(view.top, view.bottom)))
        for _ in range(8):
            scene.camera.zoom(steps, app.context.ui.pointer)
            yield from range(5)


def army(app):
    """Boxes companies and points them at foes, and then hands all to the AI. The release has the same bot."""
    scene, playback = app.context.scenes.top, app.context.scenes.top.playback
    yield from range(AIMING)
    yield from _press(pygame.K_w)
    for _ in _until_over(playback, 2 * SECONDS):
        yield
        if playback.takes_orders and playback.view.clock.declaring and playback.view.clock.round == 1:
            for top, bottom in ((7, 16), (17, 25), (26, 34)):
                yield from _drag(scene.camera.pixel((20.9, top)), scene.camera.pixel((19.1, bottom)))
                yield from _click(scene, (40.5, top + 3.5))
        elif playback.takes_orders and playback.view.clock.declaring:
            yield from _press(pygame.K_EQUALS if playback.view.clock.round < 5 else pygame.K_MINUS)
            yield from _press(pygame.K_RIGHT, 15)
            yield from _press(pygame.K_LEFT, 15)
            if playback.view.clock.round == 2:
                yield from _press(pygame.K_e)
                yield from _press(pygame.K_i)
        yield from _play_on(scene)


def limits(app):
    """Hands everyone to the AI and plays a round, with the mouse on the move."""
    playback, chance = app.context.scenes.top.playback, Random(1)
    while not playback.takes_orders:
        yield
    for key in "wei":
        yield from _post(pygame.KEYDOWN, 3, key=ord(key), mod=0)
    app.context.speed, deadline = 2, time.perf_counter() + SECONDS
    while playback.round < 2 and time.perf_counter() < deadline:
        yield from _point((chance.uniform(400, 1200), chance.uniform(200, 600)))
        if playback.waiting:
            yield from _post(pygame.KEYDOWN, 0, key=pygame.K_SPACE, mod=0)
