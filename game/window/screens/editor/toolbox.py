"""The panel of tools, of what they paint with, and of what can be done to a selection."""

from functools import partial

import pygame
from pygame import FRect

from game.board.layout import Ground
from game.content.phrases import capital
from game.content.scenario.form import MAX_LIGHT_FEET
from game.editing.scenario.terrain import LOW_WALL, NO_WALL, WALL
from game.window.art.brush import DIM, GOLD
from game.window.gui.stepper import between, stepper
from game.window.gui.widgets import Button
from game.window.screens.editor.selection_actions import NOTHING, Selection
from game.window.screens.editor.state import EditorState, Tool
from game.window.screens.editor.terrain_overlay import TINTS, ground_tile

WIDEST_BRUSH = 9
_PAINTING = (Tool.BRUSH, Tool.LINE, Tool.RECTANGLE, Tool.FILL)
_TOOLS: dict[
    Tool, tuple[int, str] | tuple[int, str, str]
] = {  # each one's key, and what it does with ground and with walls
    Tool.SELECT: (pygame.K_v, "Click a figure, or drag a box round several. Drag them to move them."),
    Tool.AREA: (
        pygame.K_a,
        "Drag out an area, with all that is on it. Then move, copy, mirror or delete it.",
    ),
    Tool.BRUSH: (pygame.K_b, "Drag to paint.", "Click an edge, or drag along the lines of the grid."),
    Tool.LINE: (pygame.K_l, "Drag from one end to the other.", "Drag from corner to corner."),
    Tool.RECTANGLE: (pygame.K_r, "Drag out a block.", "Drag out the four sides of a room."),
    Tool.FILL: (
        pygame.K_g,
        "Click to flood like ground, up to any wall.",
        "Click ground to go right round it.",
    ),
    Tool.DOOR: (pygame.K_d, "Click an edge, or drag for a wide door. Click a door to open or shut it."),
    Tool.LIGHT: (pygame.K_t, "Click to set a light down or put it out. Lights matter on a dark map."),
    Tool.FIGURE: (pygame.K_f, "Pick from the palette, then click to place, or drag for a rank."),
    Tool.ZONE: (pygame.K_z, "Drag out where the side may deploy. Click a zone to remove it."),
}
_MATERIALS = (
    (Ground.OPEN, "Open", "Plain ground, or floor. It rubs out the others."),
    (Ground.ROAD, "Road", "Open ground, painted as a track or a carpet."),
    (Ground.ROUGH, "Rough", "Half speed, and no charging."),
    (Ground.WATER, "Water", "Shallow: half speed, and no charging."),
    (Ground.TREE, "Tree", "It fills its square and gives cover. In a dungeon it is a pillar."),
    (Ground.ROCK, "Rock", "It fills its square and blocks sight."),
    (WALL, "Wall", "Along the edges of squares. It blocks moves and sight."),
    (LOW_WALL, "Low wall", "It gives cover, and can be climbed at half speed."),
    (NO_WALL, "No wall", "It rubs out walls and doors."),
)
_ROW = 36


class Toolbox:
    def __init__(self, desk: EditorState, selection: Selection) -> None:
        self.desk, self.ui, self.selection = desk, desk.ui, selection

    @property
    def hint(self) -> str:
        desk = self.desk
        if desk.request:
            return f"{desk.request.prompt.rstrip('.')}. Esc cancels."
        if desk.floating:
            return "Click to paste. Mirror and Flip work on it, and Esc cancels."
        side = desk.sheet.sides[desk.side].name[:24] if desk.sheet.sides else ""
        if side and desk.tool is Tool.ZONE:
            return f"Drag out where {side} may deploy. Click a zone to remove it."
        if side and desk.tool is Tool.FIGURE and len(desk.stamp) == 1:
            return f"{capital(desk.stamp[0]['unit'][:24])} for {side}: click to place, or drag for a rank."
        _, *hints = _TOOLS[desk.tool]
        return str(hints[0 if desk.material in TINTS else -1])

    def draw(self, rect: FRect) -> None:
        desk = self.desk
        chosen = bool(desk.area or desk.selected), bool(self.selection.copied)
        state = desk, desk.tool, desk.material, desk.width, desk.feet, chosen
        self.ui.keep("toolbox", rect, state, partial(self._draw, rect))

    def _draw(self, rect: FRect) -> None:
        desk, ui = self.desk, self.ui
        ui.panel(rect)
        tools = [
            Button(tool, partial(desk.take_up, tool), row[0], tip=row[1], on=tool is desk.tool)
            for tool, row in _TOOLS.items()
        ]
        y = self._group("Tools", rect, rect.top + 4, tools)
        painting = desk.tool in _PAINTING
        materials = [
            Button(
                label,
                partial(self._dip, material),
                pygame.K_1 + i,
                tip=tip,
                on=painting and material == desk.material,
            )
            for i, (material, label, tip) in enumerate(_MATERIALS)
        ]
        top, y = y + 34, self._group("Paint with", rect, y, materials)
        for i, ground in enumerate(TINTS):
            cell = self._cell(rect, top, i)
            ui.put(ground_tile(ground, ui.px(16), 1), cell.left + 13, cell.centery)
        place = FRect(rect.left + 12, y + 6, rect.w - 24, 32)
        if desk.tool is Tool.LIGHT:
            step = between(
                1, MAX_LIGHT_FEET // 5, desk.feet // 5, lambda squares: setattr(desk, "feet", 5 * squares)
            )
            stepper(
                ui,
                place,
                "reach",
                f"Lights {desk.feet} ft",
                step,
                tip="How far the next light reaches. A square is 5 ft.",
            )
        else:
            keys = " and ".join(map(ui.key_name, (pygame.K_LEFTBRACKET, pygame.K_RIGHTBRACKET)))
            step = between(1, WIDEST_BRUSH, desk.width, partial(setattr, desk, "width"))
            stepper(
                ui, place, "width", f"Brush {desk.width} wide", step, tip=f"In squares. {keys} change it too."
            )
        y = self._group("Selection", rect, y + 44, self._edits())
        notes = (
            "Right-drag pans.",
            "The wheel zooms.",
            f"{ui.key_name(pygame.K_w)} shows the whole map.",
            "Arrows nudge a selection.",
            f"{ui.key_name(pygame.K_k)} and {ui.key_name(pygame.K_F6)}: work by keys.",
            f"{ui.key_name(pygame.K_F1)} gives a list of keys.",
        )
        fit = int((rect.bottom - y - 16) // 21)
        for i, note in enumerate(notes if fit >= len(notes) else [*notes[: max(0, fit - 1)], notes[-1]]):
            ui.text(note, rect.left + 16, y + 24 + 21 * i, 16, DIM, "MediumItalic", room=rect.w - 28)

    def _edits(self) -> list[Button]:
        desk, selection = self.desk, self.selection
        nothing = None if desk.area or desk.selected else NOTHING
        whole = " With nothing selected, the whole map."
        return [
            Button("Copy", selection.copy, tip="Ctrl+C", refusal=nothing),
            Button("Cut", selection.cut, tip="Ctrl+X", refusal=nothing),
            Button(
                "Paste",
                selection.paste,
                tip="Ctrl+V",
                refusal=None if selection.copied else "Copy something first.",
            ),
            Button(
                "Delete",
                selection.delete,
                tip=f"The {self.ui.key_name(pygame.K_DELETE)} key",
                refusal=nothing,
            ),
            Button("Mirror", partial(selection.mirror, 0), pygame.K_h, tip=f"Swap east and west.{whole}"),
            Button("Flip", partial(selection.mirror, 1), pygame.K_j, tip=f"Swap north and south.{whole}"),
        ]

    def _dip(self, material: str) -> None:
        self.desk.material = material
        self.desk.take_up(self.desk.tool if self.desk.tool in _PAINTING else Tool.BRUSH)

    def _cell(self, rect: FRect, top: float, index: int) -> FRect:
        w = (rect.w - 20) / 2
        return FRect(rect.left + 11 + w * (index % 2), top + _ROW * (index // 2), w - 3, _ROW - 4)

    def _group(self, title: str, rect: FRect, top: float, buttons: list[Button]) -> float:
        """Returns its bottom."""
        self.ui.text(title, rect.left + 16, top + 26, 16, GOLD, "Title")
        for i, button in enumerate(buttons):
            self.ui.button(self._cell(rect, top + 34, i), button, 16)
        return top + 34 + _ROW * ((len(buttons) + 1) // 2)
