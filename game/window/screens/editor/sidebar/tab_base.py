"""What the sidebar's pages share."""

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
from game.window.gui.side_icons import emblem
from game.window.gui.widgets import Button
from game.window.screens.builder.layout import fullest
from game.window.screens.editor.sidebar.form_column import Column
from game.window.screens.editor.state import EditorState
from game.window.stage.stage import outfit_of


class Standing(NamedTuple):
    outfit: Outfit
    feet: Point
    square: float
    side: int


@lru_cache(maxsize=256)
def _shrunk(outfit: Outfit) -> float:
    """A large creature is drawn to a smaller scale, so that it fits."""
    return min(1, 1.05 / costume(outfit).unit.size)


class Page(ABC):
    def __init__(self, desk: EditorState) -> None:
        self.desk, self.ui, self.column = desk, desk.ui, Column(desk.context)
        self.standing: list[Standing] = []  # drawn in every frame, since their paint may be on its way

    @abstractmethod
    def state(self) -> object:
        """All that it shows. It is asked in every frame, and the page is drawn only when this changes."""

    @abstractmethod
    def draw(self, rect: FRect) -> None: ...

    def stand(self, profile: Profile, feet: Point, square: float, side: int, variant: int = 0) -> None:
        outfit = outfit_of(profile, profile.weapons[0], variant)
        self.standing.append(Standing(outfit, feet, square * _shrunk(outfit), side))

    def side_buttons(self, rect: FRect, chosen: int | None, choose: Callable[[int], object]) -> None:
        ui, sides = self.ui, self.desk.sheet.sides
        each = (rect.w + 4) / max(1, len(sides))
        for i, side in enumerate(sides):
            place = FRect(rect.left + i * each, rect.top, each - 4, rect.h)
            button = Button(f"Side {side.name}", partial(choose, i), tip=side.name, on=i == chosen)
            ui.button(place, replace(button, label=""))
            ui.spot(place, button)
            ui.put(emblem(i, ui.px(16)), place.left + 14, place.centery)
            name = fullest(ui, (side.name, *side.name.split()[-1:]), place.w - 30, 16, "Bold")
            ui.text(name, place.left + 26, place.centery + 5, 16, face="Bold", room=place.w - 30)


def below(rect: FRect, height: float) -> FRect:
    return FRect(rect.left, rect.top + height, rect.w, rect.h - height)
