"""Marks on the mat in a turn: how far the selected figure can move for one attack."""

import pygame

from game.board.layout import Square
from game.board.paths import reachable_squares
from game.rules.balanced.movement import MOVE
from game.rules.routes import is_vacant, walker_for
from game.window.art.brush import BLUE, GOLD
from game.window.screens.battle.control.selection import Preview
from game.window.screens.battle.hud.order_overlay import FAINT, Chalk
from game.window.stage.components import Actor


class TurnChalk(Chalk):
    _range: tuple[object, list[Square]] = (None, [])

    def under_figures(self, screen: pygame.Surface, hovered: list[Preview], busy: bool) -> None:
        selection, view = self.desk, self.desk.view
        if selection.seat.decision:
            for figure in (each for each in selection.figures if each.steady and each in selection.idle()):
                if self._range[0] != (key := (figure.name, selection.seat.steps)):
                    reached = reachable_squares(view.board, figure.at, MOVE, walker_for(view, figure))
                    self._range = key, [at for at in reached if is_vacant(view, figure, at)]
                self.camera.tint(screen, self._range[1], BLUE, 0.12)
                self.outline(screen, self._range[1], FAINT, 2)
        elif selection.seat.turns and not selection.seat.over:
            self.brackets(screen, self.actors[selection.seat.turns[-1]], GOLD)
            return
        super().under_figures(screen, hovered, busy)

    def reach(self, screen: pygame.Surface, actor: Actor) -> None:
        """A blow needs base contact, so there is no range to mark."""
