"""Draws a draft's traps, chests, notes, triggers, groups and door marks. Secrets are shown and marked."""

from collections.abc import Iterable

import pygame

from game.battle.components import State
from game.board.layout import Door
from game.content.scenario.features import Block
from game.content.scenario.form import TRIGGER
from game.content.scenario.goals import OUTWARD
from game.editing.scenario import features
from game.editing.scenario.draft import DraftFigure, Keys
from game.editing.scenario.features import Kind
from game.window.art.brush import CREAM, GOLD, INK, SKY
from game.window.gui import text_rendering
from game.window.screens.editor.outlines import draw_outline, line_width
from game.window.screens.editor.state import EditorState
from game.window.stage import draw_features
from game.window.stage.camera import Camera

_BAR_OFFSET = 0.2  # squares from its door


class FeaturePainter:
    def __init__(self, state: EditorState, camera: Camera) -> None:
        self.state, self.camera = state, camera

    def _rect(self, block: Block) -> pygame.Rect:
        (left, top), (right, bottom) = self.camera.pixel(block.start), self.camera.pixel(block.to)
        return pygame.Rect(left, top, right - left + self.camera.square, bottom - top + self.camera.square)

    def draw_floor(self, screen: pygame.Surface, shown: Iterable[tuple[Kind, Keys]]) -> None:
        camera, layout = self.camera, self.state.draft.layout
        for kind, keys in shown:
            block = Block(*area) if (area := features.area_of(keys)) else None
            if not block or not self._rect(block).colliderect(camera.viewport):
                continue
            if kind is Kind.TRAP:
                trap = self.state.catalogue.traps.get(keys["kind"])
                look = trap.shown_as if trap else "dart"
                draw_features.draw_trap(screen, camera, block.start, look, layout.theme, secret=True)
            elif kind is Kind.CHEST:
                lock = State.LOCKED if keys.get("locked") or "key" in keys else State.FREE
                draw_features.draw_chest(screen, camera, block.start, layout.theme, lock)
                if "trap" in keys:
                    draw_features.draw_trap_mark(screen, camera, block.start, secret=True)
            elif kind is Kind.NOTE:
                draw_features.draw_note(
                    screen, camera, layout, block, keys.get("secret", False), outlined=True
                )
            else:
                inset = -camera.square // 3
                draw_outline(screen, self._rect(block).inflate(inset, inset), SKY, self.state.ui.scale, 2, 6)

    def draw_door_marks(self, screen: pygame.Surface, door: Door) -> None:
        camera = self.camera
        if door.bar_side:
            dx, dy = (_BAR_OFFSET * each for each in OUTWARD[door.bar_side])
            start, end = (camera.pixel((x + dx, y + dy)) for x, y in door.runs[0])
            for colour, more in ((INK, line_width(3, self.state.ui.scale)), (GOLD, 0)):
                pygame.draw.line(screen, colour, start, end, max(2, camera.square // 12) + more)
        held = {State.LOCKED: door.locked, State.STUCK: door.stuck, State.BARRED: door.barred}
        draw_features.draw_door_marks(screen, camera, door, filter(held.get, held), door.secret)

    @property
    def _label_size(self) -> int:
        ui = self.state.ui
        return max(ui.px(15), min(ui.px(20), round(self.camera.square * 0.36)))

    def draw_trigger_labels(self, screen: pygame.Surface) -> None:
        size = self._label_size
        for ref, keys in features.each_of(self.state.draft, Kind.TRIGGER):
            if (area := features.area_of(keys)) and (rect := self._rect(Block(*area))).colliderect(
                self.camera.viewport
            ):
                at = rect.centerx, rect.bottom - self.camera.square // 4
                text_rendering.draw(screen, features.title_of(ref, keys), at, size, CREAM, "Bold", 0.5, INK)

    def draw_group_labels(self, screen: pygame.Surface, figures: Iterable[DraftFigure]) -> None:
        """Figures of one group that stand together share a label, so that labels do not overlap."""
        camera, plates = self.camera, list[tuple[str, pygame.Rect]]()
        size = self._label_size
        for figure in figures:
            keys = figure.keys
            states = ["asleep"] * bool(keys.get("asleep")) + ["waits"] * (keys.get("arrives") == TRIGGER)
            if label := ", ".join(filter(None, [keys.get("group", "")[:16], *states])):
                plate = pygame.Rect(0, 0, text_rendering.width(label, size, "Bold") + 8, size + 2)
                plate.midbottom = camera.pixel((figure.at[0] + 0.5, figure.at[1] - 0.25))
                if plate.colliderect(camera.viewport):
                    plate.clamp_ip(camera.viewport)
                near = plate.inflate(camera.square, 1.5 * camera.square)
                if not any(text == label and near.colliderect(other) for text, other in plates):
                    while any(plate.colliderect(other) for _, other in plates):
                        plate.y -= plate.h
                    plates.append((label, plate))
        for label, plate in plates:
            pygame.draw.rect(screen, INK, plate, 0, 4)
            text_rendering.draw(screen, label, (plate.centerx, plate.bottom - 4), size, GOLD, "Bold", 0.5)

    def draw_selection(self, screen: pygame.Surface) -> None:
        ref, draft = self.state.feature, self.state.draft
        if not ref or (keys := features.keys_of(draft, ref)) is None:
            return
        if ref.kind is Kind.DOOR:
            corners = [
                self.camera.pixel(corner) for run in draft.layout.doors[ref.number].runs for corner in run
            ]
            around = pygame.Rect(corners[0], (1, 1)).unionall([pygame.Rect(each, (1, 1)) for each in corners])
            rect = around.inflate(self.camera.square // 2, self.camera.square // 2)
        elif area := features.area_of(keys):
            rect = self._rect(Block(*area))
        else:
            return
        draw_outline(screen, rect, GOLD, self.state.ui.scale, radius=6)
