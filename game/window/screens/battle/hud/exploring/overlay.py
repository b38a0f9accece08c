"""Marks on the mat for an exploring party: its path, what a search covers, and what has been searched."""

import pygame

from game.battle.ruleset import PlannedStep
from game.board.layout import Square
from game.board.regions import grid_of
from game.rules.routes import door_sides
from game.window.art.brush import BLUE, CREAM, GOLD, INK, path
from game.window.gui import icons
from game.window.screens.battle.control.exploring import click_tasks
from game.window.screens.battle.control.exploring.party_control import PartyControl
from game.window.screens.battle.control.exploring.task_preview import TaskPreview
from game.window.screens.battle.hud.order_overlay import FAINT, OrderOverlay

_TICK = "M44 52l5 5 9-11"
_SEARCHED = path(_TICK, line=CREAM, w=5, a=0.35) + path(_TICK, line=INK, w=2.5, a=0.45)


class ExploringOverlay:
    def __init__(self, overlay: OrderOverlay, party: PartyControl) -> None:
        self.overlay, self.camera, self.party, self.view = overlay, overlay.camera, party, party.view
        self._searched: tuple[int, list[Square]] = (0, [])

    @property
    def searched(self) -> list[Square]:
        known, fog, grid = self.view.discoveries, self.view.fog_info, grid_of(self.view.board.layout)
        mask = known.searched[0] if known and known.searched else 0
        mask &= fog.explored.mask if fog else mask
        if mask != self._searched[0]:
            self._searched = mask, list(grid.squares(mask))
        return self._searched[1]

    def draw(self, screen: pygame.Surface, preview: TaskPreview | None) -> None:
        camera, overlay, party = self.camera, self.overlay, self.view.party
        tick = icons.from_svg(_SEARCHED, 64, 64, camera.square / 64)
        screen.fblits([(tick, camera.pixel(at)) for at in self.searched])
        if task := self.party.selection.task:
            for door in click_tasks.doors_for(self.view, task):
                overlay.draw_outline(screen, list(door_sides(self.view, door)), GOLD, 2)
        if party and party.task and party.lead and party.lead in overlay.actors:
            overlay.draw_path(screen, overlay.actors[party.lead], _steps(party.path), bold=False)
        if not preview or preview.refusal:
            return
        camera.tint(screen, preview.area, BLUE, 0.22)
        overlay.draw_outline(screen, preview.area, FAINT, 3)
        if preview.order.door is not None:
            camera.tint(screen, door_sides(self.view, preview.order.door), GOLD, 0.25)
        if not preview.area:
            overlay.draw_path(screen, overlay.actors[preview.leader.name], _steps(preview.path or []), True)


def _steps(squares: list[Square]) -> list[PlannedStep]:
    return [PlannedStep(at, 0) for at in squares]
