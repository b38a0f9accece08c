"""The battle's menu."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import FRect

from game.window.scenes.overlays import Overlay
from game.window.ui.kit import Action, Button

if TYPE_CHECKING:
    from game.window.scenes.battle import BattleScene


class PauseScene(Overlay):
    def __init__(self, battle: "BattleScene", help: Action, reference: Action) -> None:
        super().__init__(battle.app, battle.draw)
        seat, host = battle.seat, battle.host

        def concede() -> None:
            seat.concede()
            battle.resume()

        self._unsure = (
            {}
            if seat.over
            else {"Concede": "Really concede?"}
            | dict.fromkeys(("Start again", "Choose another battle", "Quit the game"), "Abandon this battle?")
        )
        self._pressed = ""  # what cannot be undone takes a second press
        own = seat.playing and isinstance(seat.viewer, str)
        moot = (
            "The battle is over." if seat.over else None if own else "Only a side's own player can concede."
        )
        self._buttons = (
            Button("Back to the battle", battle.resume, pygame.K_ESCAPE, main=True),
            Button("How to play", help),
            Button("Reference", reference),
            Button("Concede", concede, tip="Your side lays down its arms, and loses.", refusal=moot),
            Button("Start again", host.again),
            Button("Choose another battle", host.leave),
            Button("Quit the game", battle.app.quit),
        )

    def frame(self, seconds: float) -> None:
        rect = self.open(380, 110 + 54 * len(self._buttons), "Paused")
        for i, button in enumerate(self._buttons):
            if button.label == self._pressed:
                button = replace(button, label=self._unsure[button.label], on=True)
            elif button.label in self._unsure:
                button = replace(button, action=partial(setattr, self, "_pressed", button.label))
            self.ui.button(FRect(rect.left + 40, rect.top + 84 + 54 * i, 300, 44), button, 19)
