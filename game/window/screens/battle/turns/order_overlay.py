"""Marks on the mat in a turn: how far the selected figure can move for one attack."""

import pygame

from game.board.layout import Square
from game.board.paths import reachable_squares
from game.rules.balanced.movement import MOVE
from game.rules.routes import is_vacant, walker_for
from game.window.art.brush import BLUE, GOLD
from game.window.screens.battle.control.order_preview import OrderPreview
from game.window.screens.battle.hud.order_overlay import FAINT, OrderOverlay
from game.window.stage.components import Actor


class TurnOverlay(OrderOverlay):
    _range: tuple[object, list[Square]] = (None, [])

    def draw_below(self, screen: pygame.Surface, hovered: list[OrderPreview], busy: bool) -> None:
        selection, view = self.selection, self.selection.view
        in_fight = not selection.playback.exploring
        if in_fight and selection.playback.decision:
            for figure in (each for each in selection.figures if each.steady and each in selection.idle()):
                if self._range[0] != (key := (figure.name, selection.playback.steps)):
                    reached = reachable_squares(view.board, figure.at, MOVE, walker_for(view, figure))
                    self._range = key, [at for at in reached if is_vacant(view, figure, at)]
                self.camera.tint(screen, self._range[1], BLUE, 0.12)
                self.draw_outline(screen, self._range[1], FAINT, 2)
        elif in_fight and selection.playback.turns and not selection.playback.over:
            self.draw_brackets(screen, self.actors[selection.playback.turns[-1]], GOLD)
            return
        super().draw_below(screen, hovered, busy)

    def draw_reach(self, screen: pygame.Surface, actor: Actor) -> None:
        """A blow needs base contact, so there is no range to mark."""
