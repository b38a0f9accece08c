"""The editor's left panel: tools, materials, and commands for the selection."""

from functools import partial

import pygame
from pygame import FRect

from game.board.layout import Ground
from game.content.phrases import capital
from game.content.scenario.character_form import MAX_LIGHT_FEET
from game.editing.scenario.terrain import LOW_WALL, NO_WALL, WALL
from game.window.art.brush import DIM, GOLD
from game.window.gui.responsive_layout import fit_h
from game.window.gui.stepper import clamped, number_stepper
from game.window.gui.widgets import Button
from game.window.keys.mac import shortcut_name
from game.window.screens.editor.selection_actions import NOTHING_SELECTED, SelectionActions
from game.window.screens.editor.state import PAINT_TOOLS, EditorState, Tool
from game.window.screens.editor.terrain_overlay import TINTS, ground_tile

MAX_BRUSH_WIDTH = 9
# Each tool's shortcut, its hint, and its hint for walls where that differs.
_TOOLS: dict[Tool, tuple[str, ...]] = {
    Tool.SELECT: ("v", "Click a figure or a thing, or drag a box round figures. Drag to move them."),
    Tool.AREA: ("a", "Drag out an area, with all that is on it. Then move, copy, mirror or delete it."),
    Tool.BRUSH: (
        "b",
        "Drag to paint.",
        "Click an edge, or drag along the grid to trace a wall. Shift rubs out.",
    ),
    Tool.LINE: ("l", "Drag from one end to the other.", "Drag from corner to corner. Shift rubs out."),
    Tool.RECTANGLE: ("r", "Drag out a block.", "Drag out the four sides of a room. Shift rubs out."),
    Tool.FILL: ("g", "Click to flood like ground, up to any wall.", "Click ground to go right round it."),
    Tool.DOOR: ("d", "Click an edge, or drag for a wide door. Click a plain door to open or shut it."),
    Tool.LIGHT: ("t", "Click to set a light down or put it out. Lights matter on a dark map."),
    Tool.FIGURE: ("f", "Pick from the palette, then click to place, or drag for a rank."),
    Tool.ZONE: ("z", "Drag out where the side may deploy. Click a zone to remove it."),
    Tool.TRAP: ("x", "Click to hide a trap in the floor, and then choose its kind."),
    Tool.CHEST: ("c", "Click to set a chest down, and then fill it."),
    Tool.NOTE: ("n", "Drag out a place, and then write what is seen there."),
    Tool.TRIGGER: ("e", "Drag out a place where entering sets something off. Dungeon has other triggers."),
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
_ROW_HEIGHT, _LEAST_ROW_HEIGHT = 36, 31


class Toolbox:
    def __init__(self, state: EditorState, selection: SelectionActions) -> None:
        self.state, self.ui, self.selection = state, state.ui, selection

    @property
    def hint(self) -> str:
        state = self.state
        if state.request:
            return f"{state.request.prompt.rstrip('.')}. Esc cancels."
        if state.pasting:
            return "Click to paste. Mirror and Flip work on it, and Esc cancels."
        side = state.draft.sides[state.side].name[:24] if state.draft.sides else ""
        if side and state.tool is Tool.ZONE:
            return f"Drag out where {side} may deploy. Click a zone to remove it."
        if side and state.tool is Tool.FIGURE and len(state.stamp) == 1:
            return f"{capital(state.stamp[0]['unit'][:24])} for {side}: click to place, or drag for a rank."
        return _TOOLS[state.tool][1 if state.material in TINTS else -1]

    def draw(self, rect: FRect) -> None:
        state = self.state
        enabled = bool(self.selection.area), bool(state.feature), bool(self.selection.copied)
        cache_key = state, state.tool, state.material, state.brush_width, state.light_feet, enabled
        self.ui.cached("toolbox", rect, cache_key, partial(self._draw, rect))

    def _draw(self, rect: FRect) -> None:
        state, ui = self.state, self.ui
        ui.panel(rect)
        tools = [
            Button(tool, partial(state.set_tool, tool), ord(key), tip=tip, on=tool is state.tool)
            for tool, (key, tip, *_) in _TOOLS.items()
        ]
        y = self._draw_group("Tools", rect, rect.top + 4, tools)
        current = state.material if state.tool in PAINT_TOOLS else None
        materials = [
            Button(
                label, partial(self._paint_with, material), pygame.K_1 + i, tip=tip, on=material == current
            )
            for i, (material, label, tip) in enumerate(_MATERIALS)
        ]
        top, y = y + 34, self._draw_group("Paint with", rect, y, materials)
        for i, ground in enumerate(TINTS):
            cell = self._cell(rect, top, i)
            ui.blit(ground_tile(ground, ui.px(16), 1), cell.left + 13, cell.centery)
        stepper_rect = FRect(rect.left + 12, y + 6, rect.w - 24, 32)
        if state.tool is Tool.LIGHT:
            feet, limits, change = (
                state.light_feet,
                (5, MAX_LIGHT_FEET),
                partial(setattr, state, "light_feet"),
            )
            step, tip = clamped(*limits, feet, change), "How far the next light reaches. A square is 5 ft."
            number_stepper(
                ui, stepper_rect, "reach", f"Lights {feet} ft", limits, change, lambda by: step(5 * by), tip
            )
        else:
            keys = " and ".join(map(ui.key_name, (pygame.K_LEFTBRACKET, pygame.K_RIGHTBRACKET)))
            width, limits, change = (
                state.brush_width,
                (1, MAX_BRUSH_WIDTH),
                partial(setattr, state, "brush_width"),
            )
            step, tip = clamped(*limits, width, change), f"In squares. {keys} change it too."
            number_stepper(ui, stepper_rect, "width", f"Brush {width} wide", limits, change, step, tip)
        y = self._draw_group("Selection", rect, y + 44, self._selection_buttons())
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

    def _selection_buttons(self) -> list[Button]:
        state, selection = self.state, self.selection
        nothing = None if state.area or state.selected or state.feature else NOTHING_SELECTED
        no_copy = nothing or (None if selection.area else "This is copied only as a part of an area.")
        no_clip = None if selection.copied else "Copy something first."
        delete_tip = f"The {self.ui.key_name(pygame.K_DELETE)} key"
        whole = " With nothing selected, the whole map."
        return [
            Button("Copy", selection.copy, tip=shortcut_name("C"), refusal=no_copy),
            Button("Cut", selection.cut, tip=shortcut_name("X"), refusal=no_copy),
            Button("Paste", selection.paste, tip=shortcut_name("V"), refusal=no_clip),
            Button("Delete", selection.delete, tip=delete_tip, refusal=nothing),
            Button("Mirror", partial(selection.mirror, 0), pygame.K_h, tip=f"Swap east and west.{whole}"),
            Button("Flip", partial(selection.mirror, 1), pygame.K_j, tip=f"Swap north and south.{whole}"),
        ]

    def _paint_with(self, material: str) -> None:
        self.state.material = material
        self.state.set_tool(self.state.tool if self.state.tool in PAINT_TOOLS else Tool.BRUSH)

    @property
    def _row_height(self) -> float:
        return fit_h(self.ui, _ROW_HEIGHT, _LEAST_ROW_HEIGHT)

    def _cell(self, rect: FRect, top: float, index: int) -> FRect:
        w, (row, column) = (rect.w - 20) / 2, divmod(index, 2)
        return FRect(rect.left + 11 + w * column, top + self._row_height * row, w - 3, self._row_height - 4)

    def _draw_group(self, title: str, rect: FRect, top: float, buttons: list[Button]) -> float:
        """Returns the y of the group's bottom edge."""
        self.ui.text(title, rect.left + 16, top + 26, 16, GOLD, "Title")
        for i, button in enumerate(buttons):
            self.ui.button(self._cell(rect, top + 34, i), button, 16)
        return top + 34 + self._row_height * ((len(buttons) + 1) // 2)
