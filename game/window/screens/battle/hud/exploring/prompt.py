"""The prompt while the party explores."""

from functools import partial

import pygame

from game.content.phrases import listed
from game.window.gui.widgets import Button, Ui
from game.window.screens.battle.control.exploring.party_control import AIMS, PartyControl
from game.window.screens.battle.hud.prompt import Prompt

_USUAL = "Click the floor to walk there, or a door or a chest to open it."


class ExploringPrompt(Prompt):
    def __init__(self, ui: Ui, party: PartyControl) -> None:
        super().__init__(ui, party.selection)
        self.party = party

    def _content(self) -> tuple[str, list[Button]]:
        party, playback, selection = self.party, self.playback, self.selection
        if playback.at_opening or selection.mode:
            return super()._content()
        if selection.task:
            return f"{AIMS[selection.task]}. Right-click to cancel.", []
        if party.is_delegated:
            return "The AI has the party. Click anywhere to take it back and send it there.", []
        if party.is_busy or not playback.waiting or not party.file:
            return "", []
        lines, buttons = [party.stopped_by] * bool(party.stopped_by), list[Button]()
        if party.is_split:
            who, key = listed(each.name for each in party.file), self.ui.key_name(pygame.K_e)
            lines.append(f"Only {who} will go. Press {key}, or right-click, for the whole party.")
        elif (looting := party.looting) and not looting.refusal:
            buttons.append(Button("Search the beaten", partial(party.give, looting), pygame.K_y, "loot"))
        if self.view.party and self.view.party.victorious and not party.is_split:
            lines.append("No foe is left. Take what you can find, and leave when you choose.")
            buttons.append(Button("Leave", party.leave, pygame.K_g, "leave"))
        return "\n".join(lines) or _USUAL, buttons
