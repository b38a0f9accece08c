"""The referee's buttons that end a battle, and that play on after it has ended."""

from functools import partial

import pygame

from game.battle import events as ev
from game.content.phrases import listed
from game.match.referee import play_on
from game.rules import victory
from game.window.gui.context import Context
from game.window.gui.dialogs import Picker
from game.window.gui.lists import ListItem
from game.window.gui.widgets import Button
from game.window.screens.battle.control.playback import Playback

_PLAY_ON_TIP = "Go on from this moment, to tend the fallen, loot, explore or start another fight."
_END_TIP = "Say who has won, and show the result."
_END_NOTE = "You can play on from the result."


class EndingControl:
    def __init__(self, context: Context, playback: Playback) -> None:
        self.context, self.playback, self._battle = context, playback, playback.history.battle
        self._is_offered = playback.history.match.referee
        if self._is_offered:
            playback.listeners.append(self._on_event)

    @property
    def play_on_button(self) -> Button | None:
        """For the result. Only a referee has it."""
        return self._play_on_button() if self._is_offered else None

    def panel_button(self) -> Button:
        if self._battle.over:
            return self._play_on_button()
        refusal = self.playback.ruling_refusal
        return Button("End the battle", self._ask_who_won, pygame.K_END, tip=_END_TIP, refusal=refusal)

    def _play_on_button(self) -> Button:
        action = partial(self.playback.apply_ruling, play_on.play_on)
        return Button("Play on", action, tip=_PLAY_ON_TIP, refusal=play_on.play_on_refusal(self._battle))

    def _on_event(self, event: ev.Event) -> None:
        """Play stops as soon as it goes on from an ending, and in a lull that no player is asked about."""
        if isinstance(event, ev.BattleEnded | ev.PlayedOn):
            self.playback.pausing = True
        elif isinstance(event, ev.RoundStarted) and self.playback.view.in_lull:
            self.playback.pausing |= not victory.has_able_player(self._battle)

    def _ask_who_won(self) -> None:
        sides, likely = self._battle.sides.values(), play_on.likely_winner(self._battle)
        teams = dict.fromkeys(tuple(each.name for each in sides if each.team == side.team) for side in sides)
        choices = [*((names[0], f"Victory for {listed(names)}") for names in teams), (None, "A draw")]
        entries = [
            ListItem(Button(label, partial(self._end, side), on=side == likely)) for side, label in choices
        ]
        Picker(self.context, "End the battle", entries, _END_NOTE).show()

    def _end(self, winner: str | None) -> None:
        self.playback.apply_ruling(partial(play_on.end_battle, winner=winner))
