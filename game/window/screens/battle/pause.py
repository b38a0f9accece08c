"""The battle's pause menu."""

from dataclasses import replace
from functools import partial

import pygame

from game.saves.save_and_load import keeps_secrets
from game.window.gui.overlay import Overlay
from game.window.gui.widgets import Button
from game.window.screens.battle.curtain import draw_pause_menu
from game.window.screens.battle.retreat_dialog import retreat_button
from game.window.screens.battle.scene import BattleScene
from game.window.screens.saves.save_as import SaveAsDialog
from game.window.screens.saves.scene import REPLAY_REFUSAL, SavesScene

_AUTOSAVE_TIP = "This battle is kept in “Saved battles”, under “More” on the main menu."
_TRIAL_REFUSAL = "This is a trial from the editor. Save the scenario, and play it from the list."
_CONCEDE_TIP = "Your side lays down its arms, and loses."
_CONFIRM_LABELS = {
    "concede": "Really concede?",
    "take-back": "Really take it back?",
}  # these cannot be undone


class PauseScene(Overlay):
    def __init__(self, battle: BattleScene) -> None:
        super().__init__(battle.context, battle.draw)
        context, playback, session = battle.context, battle.playback, battle.session
        navigator, once_saved = context.navigator, context.saver.save_then
        self._battle = battle

        def concede() -> None:
            playback.concede()
            self.close()

        self._pressed: str | None = None  # the id of a button that waits for its second press
        cannot_concede = "The battle is over." if playback.over else None
        if not playback.playing or not isinstance(playback.viewer, str):
            cannot_concede = cannot_concede or "Only a side's own player can concede."
        unplayed = None if session.history.round_starts else "Nothing has happened yet."
        label, tip = "Take back the round", "Play it again, with fresh dice."
        take_back = Button(label, session.take_back, tip=tip, refusal=unplayed, id="take-back")
        no_replay = REPLAY_REFUSAL if keeps_secrets(session.history) else unplayed
        trial, kept = (_TRIAL_REFUSAL, "") if navigator.editor_button else (None, _AUTOSAVE_TIP)
        saving = f"Under a name. {context.ui.key_name(pygame.K_F5)} makes a quick save at any time."
        back = Button("Back to the battle", self.close, pygame.K_ESCAPE, main=True)
        common = (
            Button("How to play", navigator.show_help, pygame.K_F1),
            Button("Reference", battle.look_up),
            Button("Settings", navigator.show_settings, pygame.K_F10),
        )
        if instead := session.custom_menu():
            retreat = [self._retreat_button()] if session.allows_retreat else []
            self._buttons = [back, *retreat, *instead, *common, Button("Quit the game", navigator.quit)]
            return
        leave = Button("Choose another battle", partial(once_saved, session.leave), tip=kept)
        self._buttons = [
            back,
            Button("Save", self._save, pygame.K_s, tip=saving, refusal=trial),
            Button("Load", partial(once_saved, self._load), pygame.K_l, tip=kept, refusal=trial),
            Button("Watch the replay", partial(session.show_replay, battle), refusal=no_replay),
            *[take_back] * battle.match.take_back,
            self._closing(battle.dice_button()),
            *common,
            self._retreat_button(),
            Button("Concede", concede, tip=_CONCEDE_TIP, refusal=cannot_concede, id="concede"),
            Button("Start again", partial(once_saved, session.restart), tip=kept),
            navigator.editor_button or leave,
            Button("Quit the game", navigator.quit, tip=kept),
        ]

    def _retreat_button(self) -> Button:
        return self._closing(retreat_button(self.context, self._battle.playback))

    def _closing(self, button: Button) -> Button:
        def press() -> None:
            self.close()
            self._battle.draw()  # the dialog keeps a picture of what is behind it
            button.action()

        return replace(button, action=press)

    def _save(self) -> None:
        battle = self._battle
        name = f"{battle.match.scenario.name}, round {battle.playback.counted_round}"
        SaveAsDialog(self.context, battle.draw, name, self.close).show()

    def _load(self) -> None:
        self.context.scenes.push(SavesScene(self.context))

    def frame(self, seconds: float) -> None:
        draw_pause_menu(self, [self._confirming(button) for button in self._buttons])

    def _confirming(self, button: Button) -> Button:
        if button.id == self._pressed:
            return replace(button, label=_CONFIRM_LABELS[button.id], on=True)
        ask = partial(setattr, self, "_pressed", button.id)
        return replace(button, action=ask) if button.id in _CONFIRM_LABELS else button
