"""Caches the images of panels that show portraits."""

from collections import Counter

from pygame import FRect

from game.window.art.miniatures import MiniatureRenderer
from game.window.art.miniatures.paint import PortraitJob
from game.window.gui.icons import SHADOW
from game.window.gui.widgets import Action, Ui


class PortraitCache:
    def __init__(self, ui: Ui, miniatures: MiniatureRenderer) -> None:
        self.ui, self.miniatures = ui, miniatures
        self._redraws = Counter[str]()
        self._awaited: dict[str, set[PortraitJob]] = {}

    def keep(self, name: str, rect: FRect, state: object, draw: Action, rim: int = SHADOW) -> None:
        """As `Ui.keep`, but redraws when a portrait that was blank has been painted."""

        def try_to_draw() -> None:
            self.miniatures.missed.clear()
            draw()
            self._awaited[name] = set(self.miniatures.missed)

        if (awaited := self._awaited.get(name)) and self.miniatures.any_painted(awaited):
            self._redraws[name] += 1
        self.ui.cached(name, rect, (state, self._redraws[name]), try_to_draw, rim)
