"""The battle's menu."""

from dataclasses import replace
from functools import partial

import pygame
from pygame import FRect

from game.saves.save_and_load import keeps_secrets
from game.window.gui.overlay import Overlay
from game.window.gui.widgets import Button
from game.window.screens.battle.scene import BattleScene
from game.window.screens.saves.save_as import NamingScene
from game.window.screens.saves.scene import SECRET, SavesScene

_KEPT = "This battle is kept under “Saved battles”, on the main menu."
_TRIAL = "This is a trial from the editor. Save the scenario, and play it from the list."
_CONCEDING = "Your side lays down its arms, and loses."
_ROW = 50
_UNSURE = {"concede": "Really concede?", "take-back": "Really take it back?"}  # these cannot be undone


class PauseScene(Overlay):
    def __init__(self, battle: BattleScene) -> None:
        super().__init__(battle.context, battle.draw)
        context, seat, host = battle.context, battle.seat, battle.host
        go, once_saved = context.navigator, context.saver.once_saved
        self._battle = battle

        def concede() -> None:
            seat.concede()
            self.close()

        self._pressed: str | None = None  # the id of a button that waits for its second press
        own = seat.playing and isinstance(seat.viewer, str)
        moot = (
            "The battle is over." if seat.over else None if own else "Only a side's own player can concede."
        )
        unplayed = None if host.record.round_starts else "Nothing has happened yet."
        take_back = Button(
            "Take back the round",
            host.take_back,
            tip="Play it again, with fresh dice.",
            refusal=unplayed,
            id="take-back",
        )
        trial, kept = (_TRIAL, "") if go.way_back else (None, _KEPT)
        saving = f"Under a name. {context.ui.key_name(pygame.K_F5)} makes a quick save at any time."
        back = Button("Back to the battle", self.close, pygame.K_ESCAPE, main=True)
        asides = (
            Button("How to play", go.show_help, pygame.K_F1),
            Button("Reference", battle.look_up),
            Button("Settings", go.show_settings, pygame.K_F10),
        )
        if instead := host.own_menu():
            self._buttons = [back, *instead, *asides, Button("Quit the game", go.quit)]
            return
        self._buttons = [
            back,
            Button("Save", self._save, pygame.K_s, tip=saving, refusal=trial),
            Button("Load", partial(once_saved, self._load), pygame.K_l, tip=kept, refusal=trial),
            Button(
                "Watch the replay",
                partial(host.show_replay, battle),
                refusal=SECRET if keeps_secrets(host.record) else unplayed,
            ),
            *[take_back] * battle.match.take_back,
            *asides,
            Button("Concede", concede, tip=_CONCEDING, refusal=moot, id="concede"),
            Button("Start again", partial(once_saved, host.again), tip=kept),
            go.way_back or Button("Choose another battle", partial(once_saved, host.leave), tip=kept),
            Button("Quit the game", go.quit, tip=kept),
        ]

    def _save(self) -> None:
        battle = self._battle
        name = f"{battle.match.scenario.name}, round {max(1, battle.host.record.battle.clock.round)}"
        NamingScene(self.context, battle.draw, name, self.close).show()

    def _load(self) -> None:
        self.context.scenes.push(SavesScene(self.context))

    def frame(self, seconds: float) -> None:
        rect = self.open(380, 110 + _ROW * len(self._buttons), "Paused")
        self.ui.arrows_are_free = True
        for i, button in enumerate(self._buttons):
            if button.id == self._pressed:
                button = replace(button, label=_UNSURE[button.id], on=True)
            elif button.id in _UNSURE:
                button = replace(button, action=partial(setattr, self, "_pressed", button.id))
            self.ui.button(FRect(rect.left + 40, rect.top + 84 + _ROW * i, 300, 44), button, 19)
