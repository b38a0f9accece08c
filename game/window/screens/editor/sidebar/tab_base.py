"""The base class of the sidebar's pages."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from pygame import FRect

from game.content.catalogue.profile import Profile
from game.window.art.brush import Point
from game.window.art.miniatures import Outfit
from game.window.art.miniatures.outfit_data import costume
from game.window.gui.responsive_layout import fit_text
from game.window.gui.side_icons import side_icon
from game.window.gui.widgets import Button
from game.window.screens.editor.sidebar.form_column import FormColumn
from game.window.screens.editor.state import EditorState
from game.window.stage.stage import outfit_of


class PageMiniature(NamedTuple):
    outfit: Outfit
    feet: Point
    square: float
    side: int


@lru_cache(maxsize=256)
def _fit_scale(outfit: Outfit) -> float:
    """A large creature is drawn to a smaller scale, so that it fits."""
    return min(1, 1.05 / costume(outfit).unit.size)


class SidebarPage(ABC):
    def __init__(self, state: EditorState) -> None:
        self.state, self.ui, self.column = state, state.ui, FormColumn(state.context)
        self.miniatures: list[PageMiniature] = []  # not cached, since their images may be loading

    @abstractmethod
    def cache_key(self) -> object:
        """Everything that the page shows. It is read every frame, and a change redraws the page."""

    @abstractmethod
    def draw(self, rect: FRect) -> None: ...

    def add_miniature(
        self, profile: Profile, feet: Point, square: float, side: int, variant: int = 0
    ) -> None:
        outfit = outfit_of(profile, profile.weapons[0], variant)
        self.miniatures.append(PageMiniature(outfit, feet, square * _fit_scale(outfit), side))

    def draw_side_buttons(self, rect: FRect, chosen: int | None, choose: Callable[[int], object]) -> None:
        ui, sides = self.ui, self.state.draft.sides
        width = (rect.w + 4) / max(1, len(sides))
        for i, side in enumerate(sides):
            cell = FRect(rect.left + i * width, rect.top, width - 4, rect.h)
            button = Button(f"Side {side.name}", partial(choose, i), tip=side.name, on=i == chosen)
            ui.button(cell, replace(button, label=""))
            ui.hotspot(cell, button)
            ui.blit(side_icon(i, ui.px(16)), cell.left + 14, cell.centery)
            name = fit_text(ui, (side.name, *side.name.split()[-1:]), cell.w - 30, 16, "Bold")
            ui.text(name, cell.left + 26, cell.centery + 5, 16, face="Bold", room=cell.w - 30)


def below(rect: FRect, height: float) -> FRect:
    return FRect(rect.left, rect.top + height, rect.w, rect.h - height)
