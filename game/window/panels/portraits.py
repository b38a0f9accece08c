"""Keeps the pictures of panels that have portraits on them."""

from collections import Counter

from pygame import FRect

from game.window.painting.miniatures import Miniatures
from game.window.ui.kit import Action, Ui


class Portraits:
    def __init__(self, ui: Ui, miniatures: Miniatures) -> None:
        self.ui, self.miniatures = ui, miniatures
        self._tries = Counter[str]()

    def keep(self, name: str, rect: FRect, state: object, draw: Action) -> None:
        """As `Ui.keep`, but it is drawn again for as long as a portrait of its own is still blank."""

        def try_to_draw() -> None:
            blanks = self.miniatures.blanks
            draw()
            self._tries[name] += self.miniatures.blanks != blanks

        self.ui.keep(name, rect, (state, self._tries[name]), try_to_draw)
