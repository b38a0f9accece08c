"""Draws doors' marks, traps, chests and notes.

The functions for one feature take plain values, so that the editor can call them for a draft.
"""

from collections.abc import Hashable, Iterable

import pygame

from game.battle.components import FASTENED, Fate, Feature, FeatureKind, State
from game.board.layout import SOLID, Door, Layout, Square
from game.content.scenario.features import Block
from game.window.art.brush import CREAM, Point
from game.window.art.mat import chests, feature_marks, traps
from game.window.art.mat.feature_marks import DANGER, SECRET
from game.window.art.mat.stamps import Stamp
from game.window.stage.camera import Camera
from game.window.stage.stage import Stage

_MIN_MARK_SQUARE = 30  # pixels; marks shrink no further with the map, so that they can still be read
_MARK_SPACING = 0.42  # squares


def _put(
    screen: pygame.Surface, camera: Camera, stamp: Stamp, at: Point, *details: Hashable, square: int = 0
) -> None:
    image, dx, dy = stamp.image(square or camera.square, int(at[0] + 2 * at[1]), *details)
    x, y = camera.pixel(at)
    screen.blit(image, (x + dx, y + dy))


def _mark(screen: pygame.Surface, camera: Camera, name: str, at: Point, scale: float = 1) -> None:
    square = round(scale * max(camera.square, min(_MIN_MARK_SQUARE, 2 * camera.square)))
    _put(screen, camera, feature_marks.mark, at, name, square=square)


def draw_door_marks(
    screen: pygame.Surface, camera: Camera, door: Door, states: Iterable[State], secret: bool = False
) -> None:
    """A sign for each thing that holds the door shut, and one if it is secret."""
    names = [state.value for state in states if state in FASTENED] + ["secret"] * secret
    (x, y), across = door.middle, door.start[1] == door.end[1]
    for i, name in enumerate(names):
        along = (i - (len(names) - 1) / 2) * _MARK_SPACING
        # High on the door, where a figure that stands before it hides the least.
        _mark(screen, camera, name, (x + along, y - 0.3) if across else (x, y + along - 0.2))


def draw_trap(
    screen: pygame.Surface,
    camera: Camera,
    at: Square,
    look: str,
    theme: str,
    state: State = State.ARMED,
    secret: bool = False,
) -> None:
    """A trap in the floor. `look` is its kind's `shown_as`, and a `secret` one has not been found."""
    (x, y), sprung = at, state is State.SPRUNG
    _put(screen, camera, traps.trap, at, look, theme, sprung)
    if state is State.DISARMED:
        _put(screen, camera, traps.boards, at)
    elif not sprung:
        _put(screen, camera, feature_marks.corners, (x + 0.5, y + 0.5), SECRET if secret else DANGER)
    draw_trap_mark(screen, camera, at, state, secret)


def draw_trap_mark(
    screen: pygame.Surface, camera: Camera, at: Square, state: State = State.ARMED, secret: bool = False
) -> None:
    """This is all that shows of a trap in a chest."""
    x, y = at
    if state is not State.SPRUNG:
        _mark(screen, camera, state.value, (x + 0.82, y + 0.18), 0.8)
    if secret:
        _mark(screen, camera, "secret", (x + 0.18, y + 0.18), 0.8)


def draw_chest(
    screen: pygame.Surface, camera: Camera, at: Square, theme: str, state: State = State.FREE
) -> None:
    _put(screen, camera, chests.chest, at, theme, state is State.EMPTY)
    if state is State.LOCKED:
        _mark(screen, camera, state.value, (at[0] + 0.5, at[1] + 0.66), 0.85)


def note_square(layout: Layout, place: Block) -> Square:
    """Where a note's mark lies: on the first square of floor in its place."""
    return next((at for at in place.squares if layout.ground(at) not in SOLID), place.start)


def draw_note(
    screen: pygame.Surface,
    camera: Camera,
    layout: Layout,
    place: Block,
    secret: bool = False,
    outlined: bool = False,
) -> None:
    """A secret note's mark is to the right of the usual place, since a room may have one of each."""
    if outlined:
        (left, top), (right, bottom) = camera.pixel(place.start), camera.pixel(place.to)
        rect = pygame.Rect(left, top, right - left + camera.square, bottom - top + camera.square)
        least = min(8, camera.square // 2)  # so that it does not hide a room's walls on a small map
        inset = max(least, camera.square // (5 if secret else 12))
        pygame.draw.rect(screen, SECRET if secret else CREAM, rect.inflate(-inset, -inset), 2, 4)
    x, y = note_square(layout, place)
    _put(screen, camera, chests.note, (x + 0.06 + 0.44 * secret, y + 0.1))
    if secret:
        _mark(screen, camera, "secret", (x + 0.86, y + 0.5), 0.65)


def draw_floor_features(screen: pygame.Surface, camera: Camera, layout: Layout, stage: Stage) -> None:
    """The traps, chests and notes that the stage's viewer knows of."""
    near, theme = camera.viewport.inflate(2 * camera.square, 2 * camera.square), layout.theme
    for each in sorted(stage.features.values(), key=lambda each: each.in_chest):
        secret = each.secret and stage.shows_secrets
        if each.kind is FeatureKind.NOTE:
            draw_note(screen, camera, layout, Block(each.at, each.to or each.at), secret, outlined=secret)
        elif not near.collidepoint(camera.pixel(each.at)):
            continue
        elif each.kind is FeatureKind.CHEST:
            draw_chest(screen, camera, each.at, theme, each.state)
        elif each.in_chest:
            draw_trap_mark(screen, camera, each.at, each.state, secret)
        elif each.kind is FeatureKind.TRAP:
            draw_trap(screen, camera, each.at, each.look, theme, each.state, secret)


def draw_known_door_marks(screen: pygame.Surface, camera: Camera, layout: Layout, stage: Stage) -> None:
    doors: Iterable[Feature] = (each for each in stage.features.values() if each.kind is FeatureKind.DOOR)
    for each in doors:
        shut = not stage.doors[each.number].open
        # A secret door that has been found is hard to tell from the wall while it is shut.
        secret = each.secret and (shut or stage.shows_secrets)
        draw_door_marks(screen, camera, layout.doors[each.number], [each.state] * shut, secret)


def draw_looted(screen: pygame.Surface, camera: Camera, stage: Stage) -> None:
    for actor in (stage.actors[name] for name in stage.looted):
        if actor.in_sight and actor.fate not in (Fate.FIGHTING, Fate.FLED):
            _put(screen, camera, chests.empty_purse, (actor.at[0], actor.at[1] + actor.span - 1))
