"""The mouse and keys on the mat: pointing, selecting, ordering, panning and zooming."""

import math

import pygame

from game.battle.components import Fate
from game.battle.orders import Verb
from game.battle.viewers import Spectator
from game.window.art.brush import Point
from game.window.art.miniatures.bases import SIDE_STYLES
from game.window.gui.widgets import Ui
from game.window.keys.commands import ARROWS, BATTLE, SHIFTS, ZOOM_KEYS
from game.window.screens.battle.control.click_orders import Pointing
from game.window.screens.battle.control.referee_tools import RefereeTools
from game.window.screens.battle.control.selection import Selection
from game.window.stage.camera import DRAG_THRESHOLD, PAN_SPEED, Camera
from game.window.stage.components import Actor


class Hands:
    def __init__(self, ui: Ui, camera: Camera, desk: Selection, tools: RefereeTools) -> None:
        self.tools = tools
        self.ui, self.camera, self.desk, self.seat = ui, camera, desk, desk.seat
        self._pressed: dict[int, Point] = {}  # where each mouse button went down
        self._dragged = False
        self._clicked: Point = (-math.inf, 0)
        self._held: set[int] = set()

    @property
    def adding(self) -> bool:
        return not self._held.isdisjoint(SHIFTS)

    @property
    def resting(self) -> bool:
        """The mouse is where it last clicked."""
        return math.dist(self._clicked, self.ui.pointer) <= DRAG_THRESHOLD

    @property
    def box(self) -> pygame.Rect | None:
        """The one being dragged round a group."""
        if not self._dragged or not (start := self._pressed.get(pygame.BUTTON_LEFT)):
            return None
        box = pygame.Rect(start, (self.ui.pointer[0] - start[0], self.ui.pointer[1] - start[1]))
        box.normalize()
        return box

    def in_hand(self) -> Point | None:
        """Where the selected figure stands."""
        return next((figure.at for figure in self.desk.figures), None)

    def marks(self) -> list[Point]:
        """For the cursor: the foes in sight from the nearest outwards, and then the friends inwards."""
        here = self.in_hand() or self.camera.centre
        own = next((figure.side for figure in self.desk.figures), self.seat.side)
        standing = (a for a in self.seat.stage.actors.values() if a.in_sight and a.fate is Fate.FIGHTING)
        near = sorted(standing, key=lambda actor: (math.dist(here, actor.at), actor.name))
        friends = [a for a in near if a.side == own]
        foes = [a for a in near if a.side != own]
        return [(a.at[0] + 0.5, a.at[1] + 0.5) for a in (*foes, *reversed(friends))]

    def let_go(self) -> None:
        """Another scene has the keys, so their release will not be heard."""
        self._held.clear()
        self._pressed.clear()

    def update(self, seconds: float) -> None:
        for key in self._held & ARROWS.keys():
            self.camera.pan(*(each * PAN_SPEED * self.ui.scale * seconds for each in ARROWS[key]))

    def only_steers(self, event: pygame.Event) -> bool:
        """Is it a part of panning or zooming, which need nothing of the battle?"""
        match event.type:
            case pygame.MOUSEMOTION:
                return not event.buttons[0]
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP:
                return bool(event.button != pygame.BUTTON_LEFT)
            case pygame.MOUSEWHEEL:
                return self.camera.viewport.collidepoint(self.ui.pointer)
            case pygame.KEYDOWN | pygame.KEYUP:
                as_at_first = self.ui.keymap.meaning(event.key, BATTLE) == event.key
                return event.key in (*ARROWS, *ZOOM_KEYS) and as_at_first and not self.ui.cursor_on_mat
        return False

    def handle(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT:
                self._pressed[event.button], self._dragged = event.pos, False
            case pygame.MOUSEMOTION if self._pressed:
                self._dragged |= any(
                    math.dist(start, event.pos) > DRAG_THRESHOLD for start in self._pressed.values()
                )
                if self._dragged and pygame.BUTTON_LEFT not in self._pressed:
                    self.camera.pan(-event.rel[0], -event.rel[1])
            case pygame.MOUSEBUTTONUP if event.button in self._pressed:
                self._clicked = event.pos
                self._release(event.button)
                del self._pressed[event.button]
            case pygame.MOUSEWHEEL if event.y:
                self.camera.zoom(1 if event.y > 0 else -1, self.ui.pointer)
            case pygame.KEYDOWN:
                self._held.add(event.key)
                self._key(event.key)
            case pygame.KEYUP:
                self._held.discard(event.key)
            case pygame.WINDOWFOCUSLOST:
                self.let_go()

    def _key(self, key: int) -> None:
        desk = self.desk
        if key in ZOOM_KEYS:
            self.camera.zoom(ZOOM_KEYS[key], self.camera.viewport.center)
        elif key == pygame.K_TAB and self.seat.playing:
            desk.select_next()
            for name in desk.selected:
                self.camera.keep_in_view(self.seat.stage.actors[name].feet)
        elif key == pygame.K_e and self.seat.playing:
            self._select_side([figure.name for figure in desk.view.own])

    def _select_side(self, names: list[str], adding: bool = False) -> None:
        """Of several sides, the one that is in hand, or else the first."""
        sides = {name: self.seat.stage.actors[name].side for name in names}
        in_hand = [each.side for each in self.desk.figures if each.side in sides.values()]
        side = next(iter([*in_hand, *sides.values()]), None)
        self.desk.select((name for name in names if sides[name] == side), adding)

    def _release(self, button: int) -> None:
        desk = self.desk
        if box := self.box:
            inside = (
                a
                for a in self.seat.stage.actors.values()
                if self._commands(a) and box.colliderect(self._body(a))
            )
            self._select_side([actor.name for actor in inside], self.adding)
        elif self._dragged:
            return
        elif button == pygame.BUTTON_RIGHT and not self.tools.cancel() and not desk.cancel():
            desk.select([])
        elif button == pygame.BUTTON_LEFT and (at := self.pointing()):
            self._click(at)

    def _commands(self, actor: Actor) -> bool:
        return (
            self.seat.playing
            and self.seat.view.commands(actor.side)
            and actor.fate is Fate.FIGHTING
            and not actor.helpless
        )

    def selects(self, at: Pointing) -> bool:
        """Would a click here pick a figure, rather than give an order?"""
        casting = self.desk.mode and self.desk.mode.verb is Verb.CAST
        if not at.figure or casting or not self._commands(self.seat.stage.actors[at.figure]):
            return False
        # A referee commands the foe too. A click on it is an attack all the same.
        figure = self.seat.view.figure(at.figure)
        return not (self.seat.takes_orders and any(map(figure.opposes, self.desk.figures)))

    def _click(self, at: Pointing) -> None:
        desk, seat = self.desk, self.seat
        if self.tools.tool:
            self.tools.click(at)
        elif at.figure in desk.passed_over and self.selects(at):
            self.ui.say(f"{at.figure} ran out of time, and has no orders this round.")
        elif at.figure and self.selects(at):
            desk.select([at.figure], self.adding)
        elif seat.over or not seat.playing:
            return
        elif desk.menu and not desk.mode:
            desk.cancel()
        elif not desk.figures:
            self.ui.say(f"Click one of your own figures first{self._bases()}.")
        elif seat.takes_orders:
            attacking = at.figure and self._commands(seat.stage.actors[at.figure]) and not self.adding
            in_hand = list(desk.selected)
            desk.click(at, self.adding)
            if attacking and seat.viewer is Spectator.REFEREE and desk.selected == in_hand:
                desk.select([])  # so that the next click can pick a figure of any side
        elif veto := desk.veto([]):
            self.ui.say(veto)
        elif seat.waiting or not seat.orders_can_change:
            self.ui.say(seat.no_orders or "")
        else:
            seat.pausing = True
            self.ui.say("Pausing before the next segment, so that you can give orders.")

    def _bases(self) -> str:
        seat = self.seat
        own = isinstance(seat.viewer, str)
        return f": they stand on {SIDE_STYLES[seat.side_styles[seat.side]].description} bases" if own else ""

    def _body(self, actor: Actor) -> pygame.Rect:
        square, (x, y) = (
            self.camera.square,
            self.camera.pixel((actor.feet[0], actor.feet[1] - actor.altitude)),
        )
        return pygame.Rect(
            x - square * 0.38 * actor.span, y - square * 1.1, square * 0.76 * actor.span, square * 1.3
        )

    def pointing(self) -> Pointing | None:
        """A figure's body stands over the square behind it, so for a move only its own square counts."""
        pointer, camera, mode = self.ui.pointer, self.camera, self.desk.mode
        if not camera.viewport.collidepoint(pointer):
            return None
        square, (x, y) = camera.square_at(pointer), camera.point_at(pointer)
        layout = self.desk.view.board.layout
        if not (-1.5 < x < layout.width + 1.5 and -1.5 < y < layout.height + 1.5):
            return None
        near = [
            actor
            for actor in self.seat.stage.actors.values()
            if abs(actor.at[0] - x) < 3
            and abs(actor.at[1] - y) < 3
            and actor.fate in (Fate.FIGHTING, Fate.SURRENDERED)
            and actor.in_sight
        ]
        on = [a for a in near if 0 <= x - a.at[0] < a.span and 0 <= y - a.at[1] < a.span]
        if not (mode and mode.verb is None) and not self.tools.lifted and not self.ui.cursor_on_mat:
            on = [actor for actor in near if self._body(actor).collidepoint(pointer)] or on
        veil = self.seat.stage.fog
        doors = (i for i, each in enumerate(layout.doors) if any(_near_door(*run, x, y) for run in each.runs))
        door = next((i for i in doors if not veil or veil.shows(layout.doors[i])), None)
        if door is not None or not on:
            return Pointing(square, door=door)
        return Pointing(square, max(on, key=lambda actor: actor.at[1]).name)


def _near_door(start: tuple[int, int], end: tuple[int, int], x: float, y: float) -> bool:
    (x0, y0), (x1, y1) = sorted((start, end))
    return (abs(x - x0) < 0.2 and y0 < y < y1) if x0 == x1 else (-0.3 < y - y0 < 0.15 and x0 < x < x1)
