"""Before the battle, each player places their figures in their side's zone."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import pygame
from pygame import FRect

from game.board.layout import Square
from game.content.scenario.scenario import Force
from game.match.deployment import Placement, PlacementError, deploying_sides, with_forces
from game.match.history import BattleHistory
from game.match.setup import Match
from game.window.art.brush import BLOOD, CREAM, DIM, GOLD, Point, path
from game.window.art.miniatures.bases import SIDE_STYLES
from game.window.gui import icons, rows
from game.window.gui.arena import Arena
from game.window.gui.context import Context
from game.window.gui.dialogs import Question
from game.window.gui.scenes import Scene
from game.window.gui.side_icons import emblem
from game.window.gui.widgets import Button
from game.window.keys.commands import ARROWS, BATTLE, ZOOM_KEYS
from game.window.screens.battle.curtain import Curtain
from game.window.screens.battle.session import BattleSession
from game.window.stage import draw_goals
from game.window.stage.camera import DRAG_THRESHOLD
from game.window.stage.components import Actor
from game.window.stage.renderer import StageRenderer
from game.window.stage.stage import Stage

_PANEL = 116  # the height kept for it, under the mat
_WIDEST, _ROOMY = 1568, 1500  # the panel; when it is less than roomy, its buttons are in two rows
_CROSS = path("M16 16l32 32M48 16L16 48", line=CREAM, w=9) + path("M16 16l32 32M48 16L16 48", line=BLOOD, w=5)
_HOW = "Drag a figure to a square with your sign, or click it and then the square. Drop on another to swap."
_NUMBERS = (
    "A number after its class is its level. Its move is in the table's inches: "
    "a person in no armour moves 12, and in plate 6."
)
_KEYS = "{} picks a figure and the arrows move it. The wheel zooms, and the right button pans."


def begin(context: Context, match: Match) -> None:
    """Each side that has a zone and a player is placed in turn, and then the battle opens."""
    sides, scenes = deploying_sides(match), context.scenes
    leave = partial(scenes.pop_to, scenes.top)

    def go_on(*placed: Force) -> None:
        so_far = with_forces(match, *placed)
        leave()
        if len(placed) == len(sides):
            BattleSession(context, BattleHistory(so_far)).open()
            return
        side = sides[len(placed)]
        # Even a figure's facing would give away where the last player went, so each starts from the same.
        placement = Placement(match if match.hotseat else so_far, side)

        def seat() -> None:
            leave()
            scenes.push(PlacingScene(context, placement, partial(go_on, *placed)))

        if match.hotseat:
            title, text = f"{match.player(side)}, take the seat", f"Place the figures of {side}."
            text += "\nEveryone else, look away."
            menu = [context.navigator.way_back or Button("Choose another battle", leave)]
            scenes.push(Curtain(context, title, text, [match.side_styles[side]], seat, menu=menu))
        else:
            seat()

    go_on()


class PlacingScene(Scene):
    def __init__(self, context: Context, placement: Placement, done: Callable[[Force], object]) -> None:
        self.context, self.ui, self.placement, self._done = context, context.ui, placement, done
        self.match, self._liveries = placement.match, placement.match.side_styles
        self.tabletop = StageRenderer(context, self.match.scenario, Stage(placement.view(), self._liveries))
        self.camera = self.tabletop.camera
        self.selected: str | None = None
        self._grip: tuple[int, int] | None = None  # the pixel at which the selected figure was taken
        self._dragging = self._panning = False
        self._fit()
        corners = [(x + 0.5, y + 0.5) for x, y in placement.zone]
        self.camera.frame([*corners, *(a.feet for a in self._actors.values())], corners, self.ui.scale)

    @property
    def _actors(self) -> dict[str, Actor]:
        return self.tabletop.stage.actors

    def _restage(self) -> None:
        self.tabletop.set_stage(Stage(self.placement.view(), self._liveries))

    # What a player can do.

    def _put(self, name: str, square: Square) -> bool:
        moved = True
        try:
            self.placement.move(name, square)
        except PlacementError as why:
            self.ui.say(str(why))
            moved = False
        self._restage()
        return moved

    def _step(self, name: str, dx: int, dy: int) -> None:
        """To the next square of the zone that way, over any rock or gap."""
        base, zone = self.placement.base(name), self.placement.zone
        x, y = base[-1] if dx + dy > 0 else base[0]
        ahead = ((x + dx * i, y + dy * i) for i in range(1, max(self.camera.size)))
        if square := next((each for each in ahead if each in zone), None):
            self._put(name, square)
            self.camera.keep_in_view(square)

    def _turn(self) -> None:
        if self.selected:
            self.placement.turn(self.selected, self._actors[self.selected].facing + 1)
            self._restage()

    def _select_next(self) -> None:
        names = self.placement.movable
        self.selected = names[(names.index(self.selected) + 1) % len(names) if self.selected else 0]
        self.camera.keep_in_view(self._actors[self.selected].feet)

    def _reset(self) -> None:
        self.placement.reset()
        self.selected = None
        self._restage()

    def _escape(self) -> None:
        if self.selected:
            self._let_go()
            self.selected = None
        elif self.match.hotseat:  # the others' work would be lost too
            leave = Button("Leave", self.context.scenes.pop, pygame.K_RETURN, main=True)
            Question(self.context, "Leave this battle?", "Every side's places will be lost.", leave).show()
        else:
            self.context.scenes.pop()

    # The mouse and keys.

    def handle(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self._press(event.pos)
            case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT:
                self._panning = True
            case pygame.MOUSEMOTION if self._grip:
                self._dragging |= pygame.Vector2(event.pos).distance_to(self._grip) > DRAG_THRESHOLD
            case pygame.MOUSEMOTION if self._panning:
                self.camera.pan(-event.rel[0], -event.rel[1])
            case pygame.MOUSEBUTTONUP if event.button <= pygame.BUTTON_RIGHT:
                if self.selected and self._dragging and event.button == pygame.BUTTON_LEFT:
                    if self.camera.viewport.collidepoint(event.pos):
                        self._put(self.selected, self._target())
                    self.selected = None
                self._let_go()
            case pygame.MOUSEWHEEL if event.y:
                self.camera.zoom(1 if event.y > 0 else -1, self.ui.pointer)
            case pygame.KEYDOWN:
                self._key(event.key)
            case pygame.WINDOWFOCUSLOST:
                self._let_go()

    def _key(self, key: int) -> None:
        if key in ZOOM_KEYS:
            self.camera.zoom(ZOOM_KEYS[key], self.camera.viewport.center)
        elif key in ARROWS and self.selected:
            self._step(self.selected, *ARROWS[key])
        elif key in ARROWS:
            self.camera.pan(*(2 * self.camera.square * each for each in ARROWS[key]))
        elif key == pygame.K_TAB and not self._grip:
            self._select_next()

    def _press(self, pixel: tuple[int, int]) -> None:
        name = self._pointed()
        if name in self.placement.movable:
            self.selected, self._grip = name, pixel
        elif name:
            self.ui.say(f"{name} has a post, and stays there.")
        elif not self.selected:
            self.ui.say("Click one of your own figures first.")
        elif self._put(self.selected, self._target()):
            self.selected = None

    def _let_go(self) -> None:
        if self._dragging:
            self._restage()
        self._grip, self._dragging, self._panning = None, False, False

    def _target(self) -> Square:
        return self.camera.square_at(self.ui.pointer)

    def _pointed(self) -> str | None:
        """A figure's head stands over the square behind it, which counts as its own unless one is in hand."""
        (x, y), on = self._target(), self.placement.figure_at
        head = (
            not (self.selected or self.ui.cursor_on_mat)
            and self.camera.point_at(self.ui.pointer)[1] - y > 0.4
        )
        return on((x, y)) or (on((x, y + 1)) if head else None)

    # Drawing.

    def _fit(self) -> None:
        screen = self.ui.screen
        viewport = pygame.Rect(0, 0, screen.width, max(1, screen.height - self.ui.px(_PANEL)))
        self.tabletop.fit(viewport, self.placement.side)

    def _marks(self) -> list[Point]:
        return [self._actors[name].at for name in self.placement.movable]

    def frame(self, seconds: float) -> None:
        self.ui.arena = Arena(BATTLE, self.camera, self._marks, lambda: next(iter(self._marks()), None))
        self._fit()
        self.camera.update(seconds)
        if self.selected and self._dragging:
            actor, (x, y) = self._actors[self.selected], self.camera.point_at(self.ui.pointer)
            actor.at = (x - 0.5, y - 0.5)
        live = self.context.scenes.top is self and self.ui.mouse_is_free
        self.tabletop.draw_ground()
        self._draw_zones()
        draw_goals.draw_ground(self.ui.screen, self.camera, self.tabletop.stage)
        if live:
            self._draw_aim()
        self.tabletop.draw_figures(seconds)
        self.tabletop.finish()
        self._draw_panel(self.selected or (self._pointed() if live else None))

    def _draw_zones(self) -> None:
        screen, camera, placement = self.ui.screen, self.camera, self.placement
        (x0, y0), (x1, y1) = map(camera.square_at, (camera.viewport.topleft, camera.viewport.bottomright))
        in_view = {(x, y) for x in range(x0, x1 + 1) for y in range(y0, y1 + 1)}
        for force in self.match.scenario.forces:
            own, colour = force.name == placement.side, SIDE_STYLES[self._liveries[force.name]].colour
            squares = in_view & force.zone if own or not placement.fogged else set()
            camera.tint(screen, squares, colour, 0.34 if own else 0.2)
            sign = emblem(self._liveries[force.name], max(8, round(camera.square * 0.26)))
            for x, y in squares:
                self._frame((x, y), 1, colour, 1)
                screen.blit(sign, camera.pixel((x + 0.06, y + 0.06)))
        if self.selected:
            base = placement.base(self.selected)
            camera.tint(screen, base, GOLD, 0.45)
            self._frame(base[0], base[-1][0] - base[0][0] + 1, GOLD, 3)

    def _frame(self, at: Square, span: int, colour: str, thick: int) -> None:
        side = span * self.camera.square
        pygame.draw.rect(self.ui.screen, colour, (self.camera.pixel(at), (side, side)), thick)

    def _draw_aim(self) -> None:
        """What a click or a drop would do."""
        placement, pointed = self.placement, self._pointed()
        if self.selected and (self._dragging or not pointed):
            squares, colour = [self._target()], BLOOD
            with suppress(PlacementError):
                at = placement.plan(self.selected, self._target())[self.selected]
                squares, colour = list(placement.base(self.selected, at)), CREAM
            self.camera.tint(self.ui.screen, squares, colour, 0.5)
            if colour == BLOOD:
                cross = icons.drawing(_CROSS, 64, 64, self.camera.square / 64)
                self.ui.screen.blit(cross, self.camera.pixel(squares[0]))
        elif pointed:
            self.camera.tint(self.ui.screen, placement.base(pointed), CREAM, 0.4)

    def _draw_panel(self, name: str | None) -> None:
        ui, side = self.ui, self.placement.side
        rect = FRect(0, ui.area.bottom - _PANEL + 10, min(_WIDEST, ui.area.w - 32), _PANEL - 20)
        rect.centerx = ui.area.centerx
        ui.spot(FRect(0, ui.area.bottom - _PANEL, ui.area.w, _PANEL))
        ui.panel(rect, GOLD)
        actor, left = self._actors[name] if name else None, rect.left + 100
        room = self._draw_buttons(rect) - 12 - left
        chip = self.context.miniatures.chip(actor.outfit if actor else None, ui.px(30), self._liveries[side])
        ui.put(chip, rect.left + 52, rect.centery)
        ui.put(emblem(self._liveries[side], ui.px(20)), rect.left + 78, rect.centery + 26)
        title = f"{actor.name} · {actor.profile.title}" if actor else f"Place the figures of {side}"
        ui.text(title, left, rect.top + 34, 23, GOLD, "Title", room=room)
        ui.text(_described(actor) if actor else _HOW, left, rect.top + 59, 19, room=room)
        ui.text(
            _KEYS.format(ui.key_name(pygame.K_TAB)), left, rect.top + 81, 17, DIM, "MediumItalic", room=room
        )
        if actor:
            ui.spot(FRect(left, rect.top + 10, room, 56), tip=_NUMBERS)
        battle = self.match.scenario.name
        plate = FRect(0, 8, max(440, min(800, ui.width(battle, 18, "Title") + 40)), 34)
        plate.centerx = ui.area.centerx
        ui.panel(plate)
        ui.text(battle, plate.centerx, plate.top + 23, 18, GOLD, "Title", 0.5, room=plate.w - 30)
        whole = Button("Whole map", self.camera.show_all, pygame.K_w)
        ui.button(FRect(ui.area.right - 126, 8, 118, 32), whole, 15)

    def _draw_buttons(self, rect: FRect) -> float:
        """Returns their left edge."""
        row, last = (
            FRect(rect.right - 596, rect.centery - 22, 364, 44),
            FRect(rect.right - 216, rect.centery - 27, 196, 54),
        )
        if rect.w < _ROOMY:
            row, last = (
                FRect(rect.right - 344, rect.top + 10, 330, 32),
                FRect(rect.right - 344, rect.top + 47, 330, 38),
            )
        refusal = None if self.selected else "Click one of your own figures first."
        tip = "Faces the figure the next way round. Blows at a flank or the rear land more easily."
        buttons = (
            Button("Turn", self._turn, pygame.K_f, tip=tip, refusal=refusal),
            Button("Reset", self._reset, pygame.K_r, tip="Puts every figure back where it began."),
            Button("Let go" if self.selected else "Leave", self._escape, pygame.K_ESCAPE),
        )
        for place, button in zip(rows.shared(row, [1] * len(buttons), 8), buttons, strict=True):
            self.ui.button(place, button, 18)
        done = Button("Done", lambda: self._done(self.placement.force), pygame.K_RETURN, main=True)
        self.ui.button(last, done, 23)
        return row.left


def _described(actor: Actor) -> str:
    profile = actor.profile
    arms = ", ".join(weapon.title for weapon in profile.weapons[:-1] or profile.weapons)
    eyes = [f"a light of {profile.light} ft"] * bool(profile.light) + ["infravision"] * profile.infravision
    armour = [profile.armour] if profile.armour not in (None, "none") else []
    return " · ".join([arms.capitalize(), *filter(None, armour), f'moves {profile.move}"', *eyes])
