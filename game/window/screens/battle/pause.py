"""The battle's menu."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import FRect

from game.saves.save_and_load import keeps_secrets
from game.window.gui.overlay import Overlay
from game.window.gui.widgets import Action, Button
from game.window.screens.saves.save_as import NamingScene

if TYPE_CHECKING:
    from game.window.screens.battle.scene import BattleScene

SECRET = "A replay would give away secrets. It can be watched when the battle is over."
_KEPT = "This battle is kept under “Saved battles”, on the main menu."
_TRIAL = "This is a trial from the editor. Save the scenario, and play it from the list."
_ROW = 50


class PauseScene(Overlay):
    def __init__(self, battle: "BattleScene", reference: Action) -> None:
        super().__init__(battle.app, battle.draw)
        app, seat, host = battle.app, battle.seat, battle.host
        self._battle, self._back = battle, partial(app.show, self)

        def concede() -> None:
            seat.concede()
            battle.resume()

        self._unsure = {"Concede": "Really concede?", "Take back the round": "Really take it back?"}
        self._pressed = ""  # what cannot be undone takes a second press
        own = seat.playing and isinstance(seat.viewer, str)
        moot = (
            "The battle is over." if seat.over else None if own else "Only a side's own player can concede."
        )
        unplayed = None if host.record.round_starts else "Nothing has happened yet."
        take_back = Button(
            "Take back the round", host.take_back, tip="Play it again, with fresh dice.", refusal=unplayed
        )
        trial, kept = (_TRIAL, "") if app.way_back else (None, _KEPT)
        saving = f"Under a name. {app.ui.key_name(pygame.K_F5)} makes a quick save at any time."
        back = Button("Back to the battle", battle.resume, pygame.K_ESCAPE, main=True)
        asides = (
            Button("How to play", app.show_help, pygame.K_F1),
            Button("Reference", reference),
            Button("Settings", app.show_settings, pygame.K_F10),
        )
        if instead := host.own_menu():
            self._buttons = [back, *instead, *asides, Button("Quit the game", app.close)]
            return
        self._buttons = [
            back,
            Button("Save", self._save, pygame.K_s, tip=saving, refusal=trial),
            Button("Load", partial(app.once_saved, self._load), pygame.K_l, tip=kept, refusal=trial),
            Button(
                "Watch the replay",
                partial(host.show_replay, battle),
                refusal=SECRET if keeps_secrets(host.record) else unplayed,
            ),
            *[take_back] * host.match.take_back,
            *asides,
            Button("Concede", concede, tip="Your side lays down its arms, and loses.", refusal=moot),
            Button("Start again", partial(app.once_saved, host.again), tip=kept),
            app.way_back or Button("Choose another battle", partial(app.once_saved, host.leave), tip=kept),
            Button("Quit the game", app.close, tip=kept),
        ]

    def _save(self) -> None:
        battle = self._battle
        name = f"{battle.match.scenario.name}, round {max(1, battle.host.battle.clock.round)}"
        self.app.show(NamingScene(self.app, battle.draw, name, self._back, battle.resume))

    def _load(self) -> None:
        from game.window.screens.saves.scene import SavesScene  # which opens battles in turn

        self.app.show(SavesScene(self.app, self._back, self.app.home))

    def frame(self, seconds: float) -> None:
        rect = self.open(380, 110 + _ROW * len(self._buttons), "Paused")
        self.ui.arrows_are_free = True
        for i, button in enumerate(self._buttons):
            if button.label == self._pressed:
                button = replace(button, label=self._unsure[button.label], on=True)
            elif button.label in self._unsure:
                button = replace(button, action=partial(setattr, self, "_pressed", button.label))
            self.ui.button(FRect(rect.left + 40, rect.top + 84 + _ROW * i, 300, 44), button, 19)
