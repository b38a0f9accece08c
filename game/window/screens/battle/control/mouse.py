"""The mouse and keys on the mat: pointing, selecting, ordering, panning and zooming."""

import math

import pygame

from game.battle.components import STANDING, Fate, FeatureKind, Life, State
from game.battle.viewers import Spectator
from game.board.layout import Door
from game.window.art.brush import Point
from game.window.art.miniatures.bases import SIDE_STYLES
from game.window.frame_requests import request_frame
from game.window.gui.input.window_units import in_pixels
from game.window.gui.wheel import move_view
from game.window.gui.widgets import Ui
from game.window.keys.commands import ARROWS, BATTLE, SHIFTS, ZOOM_KEYS
from game.window.keys.keymap import normalised_key
from game.window.screens.battle.control.click_orders import MouseTarget
from game.window.screens.battle.control.exploring.party_control import PartyControl
from game.window.screens.battle.control.referee_tools import RefereeTools
from game.window.stage.camera import DRAG_THRESHOLD, PAN_SPEED
from game.window.stage.components import Actor
from game.window.stage.draw_figures import FigureRenderer


class MatInput:
    def __init__(self, ui: Ui, figures: FigureRenderer, party: PartyControl, tools: RefereeTools) -> None:
        self.ui, self.figures, self.camera, self.tools = ui, figures, figures.camera, tools
        self.party, self.selection, self.playback = party, party.selection, party.playback
        self._pressed: dict[int, Point] = {}  # where each mouse button went down
        self._dragged = False
        self._clicked: Point = (-math.inf, 0)
        self._held: set[int] = set()

    @property
    def adding(self) -> bool:
        return not self._held.isdisjoint(SHIFTS)

    @property
    def _drag_threshold(self) -> float:
        return DRAG_THRESHOLD * max(1, self.ui.scale)

    @property
    def resting(self) -> bool:
        """Whether the mouse is still where it last clicked."""
        return math.dist(self._clicked, self.ui.pointer) <= self._drag_threshold

    @property
    def box(self) -> pygame.Rect | None:
        """The selection box that is being dragged."""
        if not self._dragged or not (start := self._pressed.get(pygame.BUTTON_LEFT)):
            return None
        box = pygame.Rect(start, (self.ui.pointer[0] - start[0], self.ui.pointer[1] - start[1]))
        box.normalize()
        return box

    def selected_at(self) -> Point | None:
        return next((figure.at for figure in self.selection.figures), None)

    def cursor_stops(self) -> list[Point]:
        """Stops for the keyboard cursor: visible foes, nearest first, then friends, nearest last."""
        here = self.selected_at() or self.camera.centre
        own = next((figure.side for figure in self.selection.figures), self.playback.side)
        fates = (*STANDING, Fate.DOWN) if self.tools.tool else (Fate.FIGHTING,)
        standing = (a for a in self.playback.stage.actors.values() if a.in_sight and a.fate in fates)
        near = sorted(
            {a.name: a for a in (*standing, *self._lingering())}.values(),
            key=lambda actor: (math.dist(here, actor.at), actor.name),
        )
        friends = [a for a in near if a.side == own]
        foes = [a for a in near if a.side != own]
        foes_at, friends_at = ([(a.at[0] + 0.5, a.at[1] + 0.5) for a in each] for each in (foes, friends))
        features = sorted(self._feature_points(), key=lambda at: math.dist(here, at))
        return [*foes_at, *features, *reversed(friends_at)]

    def _feature_points(self) -> list[Point]:
        """The chests and armed traps that are known and, for an exploring party or a ruling, the doors."""
        view, fog = self.playback.view, self.playback.stage.fog
        things = (
            each for each in view.features.values() if each.kind in (FeatureKind.CHEST, FeatureKind.TRAP)
        )
        squares = {each.at for each in things if each.state in (State.FREE, State.LOCKED, State.ARMED)}
        points: list[Point] = [(x + 0.5, y + 0.5) for x, y in sorted(squares)]
        for door in view.board.layout.doors if self.playback.exploring or self.tools.takes_doors else ():
            if door.edges and (not fog or fog.shows(door)):
                points.append(door_middle(door))
        return points

    def _lingering(self) -> list[Actor]:
        return [
            a
            for a in self.playback.stage.actors.values()
            if a.life and a.life is not Life.DEAD and a.in_sight and a.fate is Fate.DOWN and not a.carrier
        ]

    def keep_in_view(self, name: str) -> None:
        self.camera.keep_in_view(self.playback.stage.actors[name].feet)

    def release_all(self) -> None:
        """Forget held keys and buttons, whose release may have gone to another scene."""
        self._held.clear()
        self._pressed.clear()

    def update(self, seconds: float) -> None:
        for key in self._held & ARROWS.keys():
            request_frame()
            self.camera.pan(*(each * PAN_SPEED * self.ui.scale * seconds for each in ARROWS[key]))

    def is_camera_event(self, event: pygame.Event) -> bool:
        """Whether the event only pans or zooms, which needs no battle state."""
        match event.type:
            case pygame.MOUSEMOTION:
                return not event.buttons[0]
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP:
                return bool(event.button != pygame.BUTTON_LEFT)
            case pygame.MOUSEWHEEL:
                return self.camera.viewport.collidepoint(self.ui.pointer)
            case pygame.KEYDOWN | pygame.KEYUP:
                return self.decoded(event).key in (*ARROWS, *ZOOM_KEYS) and not self.ui.cursor_on_mat
        return False

    def decoded(self, event: pygame.Event) -> pygame.Event:
        """For an event that has not come through the router."""
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            return pygame.Event(event.type, key=self.ui.keymap.translate(normalised_key(event), BATTLE))
        return self.ui.wheel.decode(in_pixels(event), self.ui.scale)

    def handle(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT:
                self._pressed[event.button], self._dragged = event.pos, False
            case pygame.MOUSEMOTION if self._pressed:
                furthest = max(math.dist(start, event.pos) for start in self._pressed.values())
                self._dragged |= furthest > self._drag_threshold
                if self._dragged and pygame.BUTTON_LEFT not in self._pressed:
                    self.camera.pan(-event.rel[0], -event.rel[1])
            case pygame.MOUSEBUTTONUP if event.button in self._pressed:
                self._clicked = event.pos
                self._on_release(event.button)
                del self._pressed[event.button]
            case pygame.MOUSEWHEEL:
                move_view(self.camera, event, self.ui.pointer)
            case pygame.KEYDOWN:
                self._held.add(event.key)
                self._on_key(event.key)
            case pygame.KEYUP:
                self._held.discard(event.key)
            case pygame.WINDOWFOCUSLOST:
                self.release_all()

    def _on_key(self, key: int) -> None:
        selection = self.selection
        if key in ZOOM_KEYS:
            self.camera.zoom(ZOOM_KEYS[key], self.camera.viewport.center)
        elif key == pygame.K_TAB and self.playback.playing:
            selection.select_next()
            for name in selection.selected:
                self.keep_in_view(name)
        elif key == pygame.K_e and self.playback.playing:
            self._select_side([figure.name for figure in selection.view.own])

    def _select_side(self, names: list[str], adding: bool = False) -> None:
        """Select the figures of one side only: the side already selected, or else the first."""
        sides = {name: self.playback.stage.actors[name].side for name in names}
        selected = [each.side for each in self.selection.figures if each.side in sides.values()]
        side = next(iter([*selected, *sides.values()]), None)
        self.selection.select((name for name in names if sides[name] == side), adding)

    def _on_release(self, button: int) -> None:
        selection = self.selection
        if box := self.box:
            own = (a for a in self.playback.stage.actors.values() if self._is_selectable(a.name))
            self._select_side([a.name for a in own if box.colliderect(self._body_rect(a))], self.adding)
        elif self._dragged:
            return
        elif button == pygame.BUTTON_RIGHT and not self.tools.cancel() and not selection.cancel():
            selection.select([])
        elif button == pygame.BUTTON_LEFT and (at := self.mouse_target()):
            self._click(at)

    def _is_selectable(self, name: str) -> bool:
        actor = self.playback.stage.actors[name]
        return self.playback.controls(actor.side) and actor.fate is Fate.FIGHTING and not actor.helpless

    def selects(self, at: MouseTarget) -> bool:
        """Whether a click here would select a figure rather than give an order."""
        aiming = self.selection.task or (self.selection.mode and self.selection.mode.aims_at_friends)
        if not at.figure or aiming or not self._is_selectable(at.figure):
            return False
        # A referee commands the foe too. A click on it is an attack all the same.
        figure = self.playback.view.figure(at.figure)
        return not (self.playback.takes_orders and any(map(figure.opposes, self.selection.figures)))

    def _click(self, at: MouseTarget) -> None:
        selection, playback = self.selection, self.playback
        if self.tools.tool:
            self.tools.click(at)
        elif at.figure in selection.passed_over and self.selects(at):
            self.ui.notify(f"{at.figure} ran out of time, and has no orders this round.")
        elif at.figure and self.selects(at):
            selection.select([at.figure], self.adding)
        elif playback.over or not playback.playing or self.party.click(at, self.adding):
            return
        elif selection.menu and not selection.mode:
            selection.cancel()
        elif not selection.figures:
            self.ui.notify(f"Click one of your own figures first{self._bases_hint()}.")
        elif playback.takes_orders:
            attacking = at.figure and self._is_selectable(at.figure) and not self.adding
            selected = list(selection.selected)
            selection.click(at, self.adding)
            if attacking and playback.viewer is Spectator.REFEREE and selection.selected == selected:
                selection.select([])  # so that the next click can pick a figure of any side
        elif veto := selection.veto([]):
            self.ui.notify(veto)
        elif playback.waiting or playback.exploring or not playback.orders_can_change:
            self.ui.notify(playback.order_refusal or "")
        else:
            playback.pausing = True
            self.ui.notify("Pausing before the next segment, so that you can give orders.")

    def _bases_hint(self) -> str:
        if not isinstance(self.playback.viewer, str):
            return ""
        style = SIDE_STYLES[self.playback.side_styles[self.playback.side]]
        return f": they stand on {style.description} bases"

    def _body_rect(self, actor: Actor) -> pygame.Rect:
        side = self.camera.square * actor.span
        return pygame.Rect(self.camera.pixel(actor.at), (side, side)).scale_by(0.76)

    def mouse_target(self) -> MouseTarget | None:
        """What shows of a figure picks it, and so does its square. For a move, only its square does."""
        pointer, camera, mode = self.ui.pointer, self.camera, self.selection.mode
        if not camera.viewport.collidepoint(pointer):
            return None
        square, (x, y) = camera.square_at(pointer), camera.point_at(pointer)
        layout = self.selection.view.board.layout
        if not (-1.5 < x < layout.width + 1.5 and -1.5 < y < layout.height + 1.5):
            return None
        on = self.figures.actor_on(square, STANDING)
        shown = None if self.ui.cursor_on_mat else self.figures.actor_drawn_at(pointer)
        only_squares = (mode and mode.verb is None) or self.tools.lifted
        door = self._door_at(x, y)
        # The party often stands before a door, and hides it.
        takes_doors = self.tools.takes_doors or (self.playback.exploring and not mode and not self.tools.tool)
        wants_door = door is not None and takes_doors
        if shown and (shown is on or not only_squares) and not wants_door:
            return MouseTarget(square, shown.name)
        if not on and not only_squares and (fallen := self.figures.actor_on(square, (Fate.DOWN,))):
            on = next((each for each in self._lingering() if each.at == fallen.at), None)
        if door is not None or not on:
            return MouseTarget(square, door=door)
        return MouseTarget(square, on.name)

    def _door_at(self, x: float, y: float) -> int | None:
        fog, doors = self.playback.stage.fog, self.selection.view.board.layout.doors
        near = (i for i, each in enumerate(doors) if any(_near_door(*run, x, y) for run in each.runs))
        return next((i for i in near if not fog or fog.shows(doors[i])), None)


def door_middle(door: Door) -> Point:
    (x0, y0), (x1, y1) = door.edges[0]
    return (x0 + x1 + 1) / 2, (y0 + y1 + 1) / 2


def _near_door(start: tuple[int, int], end: tuple[int, int], x: float, y: float) -> bool:
    (x0, y0), (x1, y1) = sorted((start, end))
    return (abs(x - x0) < 0.2 and y0 < y < y1) if x0 == x1 else (-0.3 < y - y0 < 0.15 and x0 < x < x1)
