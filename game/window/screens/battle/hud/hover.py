"""What pointing at the mat shows: the card beside the mouse, and the reach of the figure under it."""

from dataclasses import dataclass

import pygame
from pygame import FRect

from game.battle.components import Fate
from game.window.gui.widgets import Button, Ui
from game.window.screens.battle.control.click_orders import MouseTarget
from game.window.screens.battle.control.selection import FigureSelection, OrderPreview
from game.window.screens.battle.hud.odds_card import HoverCard
from game.window.screens.battle.round_style import RoundStyle
from game.window.stage.camera import Camera
from game.window.stage.components import Seen


@dataclass(frozen=True, slots=True)
class CardRoom:
    """Where a card may go."""

    within: FRect
    panels: list[FRect]  # those that lie over the mat, which a card should not cover


class Hover:
    def __init__(self, ui: Ui, camera: Camera, selection: FigureSelection, style: RoundStyle) -> None:
        self.ui, self.camera, self.selection, self.style = ui, camera, selection, style
        self.playback = selection.playback
        self._overlay = style.overlay(camera, selection)
        self.card: HoverCard | None = None

    def buttons(self) -> list[Button]:
        """Its buttons for the corner of the screen."""
        return []

    def draw_on_ground(self, screen: pygame.Surface, at: MouseTarget | None) -> None:
        if at and at.figure and self.playback.waiting:
            self._overlay.draw_reach(screen, self.playback.stage.actors[at.figure])

    def draw_card(self, at: MouseTarget | None, previews: list[OrderPreview], room: CardRoom) -> None:
        ui, camera, actors = self.ui, self.camera, self.playback.stage.actors
        pointed_at = actors[at.figure] if at and at.figure else None
        self.card = self.style.hover_card(ui, self.playback.view, previews, pointed_at) if at else None
        if not at or not self.card:
            return
        for actor in actors.values():
            if actor.seen is Seen.LAST and actor.fate is Fate.FIGHTING and actor.at == at.square:
                self.card.add_note(f"{actor.name} was last seen here.")
        if not self.card.rows:
            return
        left, top, side = (each / ui.scale for each in (*camera.origin, camera.square))

        def rect(square: tuple[float, float], tall: float = 0) -> FRect:
            return FRect(left + square[0] * side, top + (square[1] - tall) * side, side, side * (1 + tall))

        # A rectangle that is listed several times counts that many times against covering it.
        avoid = [rect(square) for square in {step.to for each in previews for step in each.steps}] * 2
        avoid += [rect(figure.at, 0.7) for figure in self.selection.figures] * 6
        avoid += [rect(actor.at, 0.7) for actor in actors.values() if actor.hp > 0 and actor.in_sight]
        near = rect(pointed_at.at, 0.7) if pointed_at else rect(at.square)
        if previews and previews[0].area:
            near = near.unionall([rect(square, 0.5) for square in previews[0].area])
        self.card.draw(near, avoid, room.within, room.panels[0])
