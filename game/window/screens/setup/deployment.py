"""The deployment scene, in which each player places their figures in their side's zone."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import pygame
from pygame import FRect

from game.board.geometry import footprint
from game.board.layout import Square
from game.content.scenario.scenario import Force
from game.match.deployment import Placement, PlacementError, deploying_sides, with_forces
from game.match.history import BattleHistory
from game.match.setup import Match
from game.window.art.brush import BLOOD, CREAM, DIM, GOLD, Point, path
from game.window.art.miniatures.bases import SIDE_STYLES
from game.window.gui import icons
from game.window.gui.context import Context
from game.window.gui.dialogs import MessageBox
from game.window.gui.mat_for_cursor import ActiveMat
from game.window.gui.responsive_layout import draw_button_row
from game.window.gui.scenes import Scene
from game.window.gui.side_icons import side_icon
from game.window.gui.wheel import move_view
from game.window.gui.widgets import Button
from game.window.keys.commands import ARROWS, BATTLE, ZOOM_KEYS
from game.window.screens.battle.curtain import Curtain
from game.window.screens.battle.session import BattleSession
from game.window.screens.setup.briefing import draw_strip, strip_height
from game.window.stage import draw_goals
from game.window.stage.camera import DRAG_THRESHOLD
from game.window.stage.components import Actor
from game.window.stage.renderer import StageRenderer
from game.window.stage.stage import Stage

_PANEL_HEIGHT, _GAP = 96, 10
_MAX_PANEL_WIDTH, _ONE_ROW_WIDTH = 1568, 1500  # a narrower panel has its buttons in two rows
_CROSS = path("M16 16l32 32M48 16L16 48", line=CREAM, w=9) + path("M16 16l32 32M48 16L16 48", line=BLOOD, w=5)
_HINT = "Drag a figure to a tinted square, or click it and then the square. Or begin as they stand."
_NUMBERS_TIP = (
    "A number after its class is its level. Its move is in the table's inches: "
    "a person in no armour moves 12, and in plate 6."
)
_KEYS = "Drop a figure on another to swap them. {} picks a figure, and the arrows move it."


def begin(context: Context, match: Match, open_battle: Callable[[Match], None] | None = None) -> None:
    """Let each human side that has a zone deploy in turn, and then open the battle."""
    sides, scenes = deploying_sides(match), context.scenes
    leave = partial(scenes.pop_to, scenes.top)

    def deploy_next(*placed: Force) -> None:
        deployed = with_forces(match, *placed)
        leave()
        if len(placed) == len(sides):
            (open_battle or partial(_open_battle, context))(deployed)
            return
        side = sides[len(placed)]
        # In hotseat each side starts from the original match: even a facing would reveal earlier placements.
        placement = Placement(match if match.hotseat else deployed, side)

        def show_scene() -> None:
            leave()
            scenes.push(DeploymentScene(context, placement, partial(deploy_next, *placed)))

        if match.hotseat:
            title = f"{match.player(side)}, take the seat"
            text = f"Place the figures of {side}.\nEveryone else, look away."
            menu = [context.navigator.editor_button or Button("Choose another battle", leave)]
            scenes.push(Curtain(context, title, text, [match.side_styles[side]], show_scene, menu=menu))
        else:
            show_scene()

    deploy_next()


def _open_battle(context: Context, match: Match) -> None:
    BattleSession(context, BattleHistory(match)).open()


class DeploymentScene(Scene):
    def __init__(self, context: Context, placement: Placement, on_done: Callable[[Force], object]) -> None:
        self.context, self.ui, self.placement, self._on_done = context, context.ui, placement, on_done
        self.match, self._styles = placement.match, placement.match.side_styles
        view = placement.view()
        self.renderer = StageRenderer(context, self.match.scenario, Stage(view, self._styles))
        self._hidden_sides = set(filter(view.hides_numbers_of, self._styles))
        self.camera = self.renderer.camera
        self.selected: str | None = None
        self._drag_start: tuple[int, int] | None = None  # the pixel where the selected figure was pressed
        self._dragging = self._panning = False
        self._fit()
        corners = [(x + 0.5, y + 0.5) for x, y in placement.zone]
        self.camera.frame([*corners, *(a.feet for a in self._actors.values())], corners, self.ui.scale)

    @property
    def _actors(self) -> dict[str, Actor]:
        return self.renderer.stage.actors

    def _rebuild_stage(self) -> None:
        self.renderer.set_stage(Stage(self.placement.view(), self._styles))

    # What a player can do.

    def _try_move(self, name: str, square: Square) -> bool:
        try:
            self.placement.move(name, square)
        except PlacementError as error:
            self.ui.notify(str(error))
            return False
        finally:
            self._rebuild_stage()
        return True

    def _step(self, name: str, dx: int, dy: int) -> None:
        """Move a figure to the zone's next square in a direction, skipping any rock or gap."""
        base, zone = self.placement.base(name), self.placement.zone
        x, y = base[-1] if dx + dy > 0 else base[0]
        ahead = ((x + dx * i, y + dy * i) for i in range(1, max(self.camera.size)))
        if square := next((each for each in ahead if each in zone), None):
            self._try_move(name, square)
            self.camera.keep_in_view(square)

    def _turn(self) -> None:
        if self.selected:
            self.placement.turn(self.selected, self._actors[self.selected].facing + 1)
            self._rebuild_stage()

    def _select_next(self) -> None:
        names = self.placement.movable
        self.selected = names[(names.index(self.selected) + 1) % len(names) if self.selected else 0]
        self.camera.keep_in_view(self._actors[self.selected].feet)

    def _reset(self) -> None:
        self.placement.reset()
        self.selected = None
        self._rebuild_stage()

    def _finish(self) -> None:
        self._on_done(self.placement.force)

    def _escape(self) -> None:
        if self.selected:
            self._end_drag()
            self.selected = None
        elif self.match.hotseat:  # the others' work would be lost too
            leave = Button("Leave", self.context.scenes.pop, pygame.K_RETURN, main=True)
            MessageBox(self.context, "Leave this battle?", "Every side's places will be lost.", leave).show()
        else:
            self.context.scenes.pop()

    # The mouse and keys.

    def handle(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self._press(event.pos)
            case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT:
                self._panning = True
            case pygame.MOUSEMOTION if self._drag_start:
                moved = pygame.Vector2(event.pos).distance_to(self._drag_start)
                self._dragging |= moved > DRAG_THRESHOLD * max(1, self.ui.scale)
            case pygame.MOUSEMOTION if self._panning:
                self.camera.pan(-event.rel[0], -event.rel[1])
            case pygame.MOUSEBUTTONUP if event.button <= pygame.BUTTON_RIGHT:
                if self.selected and self._dragging and event.button == pygame.BUTTON_LEFT:
                    if self.camera.viewport.collidepoint(event.pos):
                        self._try_move(self.selected, self._mouse_square())
                    self.selected = None
                self._end_drag()
            case pygame.MOUSEWHEEL:
                move_view(self.camera, event, self.ui.pointer)
            case pygame.KEYDOWN:
                self._handle_key(event.key)
            case pygame.WINDOWFOCUSLOST:
                self._end_drag()

    def _handle_key(self, key: int) -> None:
        if key in ZOOM_KEYS:
            self.camera.zoom(ZOOM_KEYS[key], self.camera.viewport.center)
        elif key in ARROWS and self.selected:
            self._step(self.selected, *ARROWS[key])
        elif key in ARROWS:
            self.camera.pan(*(2 * self.camera.square * each for each in ARROWS[key]))
        elif key == pygame.K_TAB and not self._drag_start:
            self._select_next()
        elif key == pygame.K_SPACE and not self.match.hotseat:  # there, Space has just lifted the curtain
            self._finish()

    def _press(self, pixel: tuple[int, int]) -> None:
        name = self._hovered_figure()
        if name in self.placement.movable:
            self.selected, self._drag_start = name, pixel
        elif name:
            self.ui.notify(f"{name} has a post, and stays there.")
        elif not self.selected:
            self.ui.notify("Click one of your own figures first.")
        elif self._try_move(self.selected, self._mouse_square()):
            self.selected = None

    def _end_drag(self) -> None:
        if self._dragging:
            self._rebuild_stage()
        self._drag_start, self._dragging, self._panning = None, False, False

    def _mouse_square(self) -> Square:
        return self.camera.square_at(self.ui.pointer)

    def _hovered_figure(self) -> str | None:
        """Return the figure under the mouse. Its head, over the square behind, counts if none is selected."""
        by_square = self.selected or self.ui.cursor_on_mat
        shown = None if by_square else self.renderer.figure_renderer.actor_drawn_at(self.ui.pointer)
        pixel = self.camera.pixel(shown.feet) if shown else self.ui.pointer
        return self.placement.figure_at(self.camera.square_at(pixel))

    def _hovered_stranger(self) -> str | None:
        """Return the figure of another side whose base is under the mouse, if it is shown."""
        square = self._mouse_square()
        others = (
            each for each in self._actors.values() if each.side != self.placement.side and each.in_sight
        )
        return next(
            (a.name for a in others if square in footprint((round(a.at[0]), round(a.at[1])), a.span)), None
        )

    # Drawing.

    def _layout(self) -> tuple[FRect, FRect, FRect]:
        """Return the space under the mat, and the places in it of the briefing and of the panel."""
        area = self.ui.area
        panel = FRect(0, 0, min(_MAX_PANEL_WIDTH, area.w - 32), _PANEL_HEIGHT)
        panel.midbottom = area.centerx, area.bottom - _GAP
        height = strip_height(self.ui, self.match.scenario.briefing, panel.w)
        briefing = panel.move_to(h=height).move_to(bottom=panel.top - _GAP / 2)
        top = briefing.top - _GAP / 2
        return FRect(0, top, area.w, area.bottom - top), briefing, panel

    def _fit(self) -> None:
        screen, (under_mat, _, _) = self.ui.screen, self._layout()
        viewport = pygame.Rect(0, 0, screen.width, max(1, screen.height - self.ui.px(under_mat.h)))
        self.renderer.fit(viewport, self.placement.side)

    def _marks(self) -> list[Point]:
        return [self._actors[name].at for name in self.placement.movable]

    def frame(self, seconds: float) -> None:
        self.ui.mat = ActiveMat(BATTLE, self.camera, self._marks, lambda: next(iter(self._marks()), None))
        self._fit()
        self.camera.update(seconds)
        if self.selected and self._dragging:
            actor, (x, y) = self._actors[self.selected], self.camera.point_at(self.ui.pointer)
            actor.at = (x - 0.5, y - 0.5)
        interactive = self.context.scenes.top is self and self.ui.mouse_is_free
        self.renderer.draw_ground()
        self._draw_zones()
        draw_goals.draw_ground(self.ui.screen, self.camera, self.renderer.stage)
        if interactive:
            self._draw_hover()
        self.renderer.draw_figures(seconds)
        self.renderer.finish()
        self._draw_title()
        hovered = (self._hovered_figure() or self._hovered_stranger()) if interactive else None
        self._draw_panel(self.selected or hovered)

    def _draw_zones(self) -> None:
        screen, camera, placement = self.ui.screen, self.camera, self.placement
        (x0, y0), (x1, y1) = map(camera.square_at, (camera.viewport.topleft, camera.viewport.bottomright))
        in_view = {(x, y) for x in range(x0, x1 + 1) for y in range(y0, y1 + 1)}
        for force in self.match.scenario.forces:
            own, colour = force.name == placement.side, SIDE_STYLES[self._styles[force.name]].colour
            shown = own or (force.name in self.match.humans and not placement.fogged)
            squares = in_view & force.zone if shown else set()
            camera.tint(screen, squares, colour, 0.34 if own else 0.2)
            sign = side_icon(self._styles[force.name], max(8, round(camera.square * 0.26)))
            for x, y in squares:
                self._draw_outline((x, y), 1, colour, 1)
                screen.blit(sign, camera.pixel((x + 0.06, y + 0.06)))
        if self.selected:
            base = placement.base(self.selected)
            camera.tint(screen, base, GOLD, 0.45)
            self._draw_outline(base[0], base[-1][0] - base[0][0] + 1, GOLD, 3)

    def _draw_outline(self, at: Square, span: int, colour: str, thickness: int) -> None:
        side = span * self.camera.square
        pygame.draw.rect(self.ui.screen, colour, (self.camera.pixel(at), (side, side)), thickness)

    def _draw_hover(self) -> None:
        """Highlight what a click or a drop would do."""
        placement, hovered = self.placement, self._hovered_figure()
        if self.selected and (self._dragging or not hovered):
            squares, colour = [self._mouse_square()], BLOOD
            with suppress(PlacementError):
                at = placement.plan(self.selected, self._mouse_square())[self.selected]
                squares, colour = list(placement.base(self.selected, at)), CREAM
            self.camera.tint(self.ui.screen, squares, colour, 0.5)
            if colour == BLOOD:
                cross = icons.from_svg(_CROSS, 64, 64, self.camera.square / 64)
                self.ui.screen.blit(cross, self.camera.pixel(squares[0]))
        elif hovered:
            self.camera.tint(self.ui.screen, placement.base(hovered), CREAM, 0.4)

    def _draw_panel(self, name: str | None) -> None:
        ui, side = self.ui, self.placement.side
        under_mat, briefing, rect = self._layout()
        ui.hotspot(under_mat)
        draw_strip(ui, self.match.scenario.briefing, briefing)
        ui.panel(rect, GOLD)
        actor, left = self._actors[name] if name else None, rect.left + 100
        room = self._draw_buttons(rect) - 12 - left
        style = actor.side_style if actor else self._styles[side]
        chip = self.context.miniatures.chip(actor.outfit if actor else None, ui.px(30), style)
        ui.blit(chip, rect.left + 52, rect.centery)
        ui.blit(side_icon(style, ui.px(20)), rect.left + 78, rect.centery + 26)
        title = f"{actor.name} · {actor.profile.title}" if actor else f"Place the figures of {side}"
        ui.text(title, left, rect.top + 34, 23, GOLD, "Title", room=room)
        text = _describe_gear(actor, actor.side in self._hidden_sides) if actor else _HINT
        ui.text(text, left, rect.top + 59, 19, room=room)
        keys = _KEYS.format(ui.key_name(pygame.K_TAB))
        ui.text(keys, left, rect.top + 81, 17, DIM, "MediumItalic", room=room)
        if actor:
            ui.hotspot(FRect(left, rect.top + 10, room, 56), tip=_NUMBERS_TIP)

    def _draw_title(self) -> None:
        ui, battle = self.ui, self.match.scenario.name
        plate = FRect(0, 8, max(440, min(800, ui.width(battle, 18, "Title") + 40)), 34)
        plate.centerx = ui.area.centerx
        ui.panel(plate)
        ui.text(battle, plate.centerx, plate.top + 23, 18, GOLD, "Title", 0.5, room=plate.w - 30)
        whole = Button("Whole map", self.camera.show_all, pygame.K_w)
        ui.button(FRect(ui.area.right - 126, 8, 118, 32), whole, 15)

    def _draw_buttons(self, rect: FRect) -> float:
        """Return the buttons' left edge."""
        row = FRect(rect.right - 596, rect.centery - 22, 364, 44)
        last = FRect(rect.right - 216, rect.centery - 27, 196, 54)
        if rect.w < _ONE_ROW_WIDTH:
            row = FRect(rect.right - 344, rect.top + 10, 330, 32)
            last = FRect(rect.right - 344, rect.top + 47, 330, 38)
        refusal = None if self.selected else "Click one of your own figures first."
        tip = "Faces the figure the next way round. Blows at a flank or the rear land more easily."
        buttons = (
            Button("Turn", self._turn, pygame.K_f, tip=tip, refusal=refusal),
            Button("Reset", self._reset, pygame.K_z, tip="Puts every figure back where it began."),
            Button("Let go" if self.selected else "Leave", self._escape, pygame.K_ESCAPE),
        )
        draw_button_row(self.ui, row, buttons, 8, 18)
        label = "Done" if len(self.match.humans) > 1 else "Begin"
        done = Button(label, self._finish, pygame.K_RETURN, main=True)
        self.ui.button(last, done, 23)
        return row.left


def _describe_gear(actor: Actor, hide_armour: bool) -> str:
    """The name of a suit of armour would give its armour class away."""
    profile = actor.profile
    arms = ", ".join(weapon.title for weapon in profile.weapons[:-1] or profile.weapons)
    senses = [f"a light of {profile.light} ft"] * bool(profile.light) + ["infravision"] * profile.infravision
    armour = [profile.armour] if profile.armour not in (None, "none") and not hide_armour else []
    return " · ".join([arms.capitalize(), *filter(None, armour), f"move rate {profile.move}", *senses])
