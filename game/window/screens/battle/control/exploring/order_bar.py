"""The order bar of an exploring party."""

from dataclasses import replace
from enum import StrEnum
from functools import partial

import pygame

from game.battle.figure import Figure
from game.battle.orders import Task
from game.window.gui.widgets import Action, Button
from game.window.screens.battle.control.exploring import click_tasks
from game.window.screens.battle.control.exploring.party_control import PartyControl
from game.window.screens.battle.control.order_bar import OrderBar
from game.window.screens.battle.control.selection import OrderButton


class TaskButton(StrEnum):
    """The ids of its buttons, which lesson files use."""

    SEARCH, LISTEN, FORCE, SHUT, HIDE = "task-search", "task-listen", "task-force", "task-shut", "task-hide"
    LEAVE, STOP, WAIT = "task-leave", "task-stop", "task-wait"
    EVERYONE, FORWARD, BACK = "select-everyone", "march-forward", "march-back"


_AIMED = (
    (Task.LISTEN, pygame.K_u, "Listen at a shut door. What is heard cannot surprise the party."),
    (Task.FORCE, pygame.K_f, "Break open a door or a chest. Each try is heard 60 ft away."),
    (Task.SHUT, pygame.K_c, "Shut an open door."),
)
_SEARCH_TIP = "Search the marked ground for traps and secret doors. Shift-click searches another place."
_ROUNDS_TIP = "Give each figure its own orders, round by round, as in a fight."
_NOBODY = "Nobody can go."


class ExploringBar(OrderBar):
    def __init__(self, party: PartyControl) -> None:
        self.party = party
        super().__init__(party.selection)

    def _bar(self) -> list[Button]:
        party = self.party
        search_tip = " ".join([_SEARCH_TIP, *(party.search.search_odds() if party.file else ())])
        buttons = [
            Button("Search", self._search, pygame.K_s, "search", search_tip, id=TaskButton.SEARCH),
            *(self._aimed(*row) for row in _AIMED),
            self._hide(),
            *([self._cast(), self._own_items()] if self.selection.has_items else []),
            Button("Rounds", self.selection.playback.toggle_rounds, pygame.K_b, "dice", _ROUNDS_TIP),
            Button("Leave", party.leave, pygame.K_g, "leave", "Take the party out.", id=TaskButton.LEAVE),
        ]
        return buttons if party.file else [replace(each, refusal=_NOBODY) for each in buttons]

    def _search(self) -> None:
        self.party.give(self.party.search)

    def _aimed(self, task: Task, key: int, tip: str) -> Button:
        selection, on = self.selection, self.selection.task is task
        has_none = task is not Task.FORCE and not click_tasks.doors_for(self.view, task)
        refusal = (
            f"The party has seen no {'open' if task is Task.SHUT else 'shut'} door." if has_none else None
        )
        action = selection.cancel if on else partial(self.party.aim, task)
        return Button(task.capitalize(), action, key, task, tip, refusal, on, id=TaskButton[task.name])

    def _hide(self) -> Button:
        party = self.party
        hiding = party.hiding if party.file else None
        refusal = hiding.refusal if hiding else _NOBODY
        tip = " ".join(hiding.lines) if hiding else ""
        return Button(
            "Hide", lambda: party.give(party.hiding), pygame.K_h, "hide", tip, refusal, id=TaskButton.HIDE
        )

    def _users(self, id: OrderButton) -> list[Figure]:
        able = [each for each in self.party.file if each.able]
        return (
            able if id is OrderButton.ITEMS else [f for f in able if self.view.spells(f) or f.profile.psionic]
        )

    def _cast(self) -> Button:
        id, tip = OrderButton.CAST, "Spells, wands and potions. The round is played at once."
        refusal = self.menus.blocked or (None if self._users(id) else "Nobody has anything to cast or use.")
        on = self.selection.menu is id or bool(self.selection.mode)
        action = self.selection.cancel if on else partial(self._open, id)
        return Button("Cast", action, pygame.K_q, "cast", tip, refusal, on, id=id)

    def _own_items(self) -> Button:
        button, id = self._items(), OrderButton.ITEMS
        action = button.action if button.on else partial(self._open, id)
        return replace(button, action=action, refusal=self.menus.blocked)

    def _open(self, id: OrderButton, user: Figure | None = None) -> None:
        """With several who could, the menu first asks which."""
        users = [user] if user else self._users(id)
        if len(users) == 1 and self.figures != users:
            self.selection.select([users[0].name])
            self.party.lent = True
        self.selection.pick(None, id)

    @property
    def lists_spells(self) -> bool:
        return super().lists_spells and not self.figures[1:]

    def _menu_buttons(self, id: OrderButton) -> list[Button]:
        if not self.figures[1:]:
            return super()._menu_buttons(id)
        return [Button(f.name, partial(self._open, id, f), icon=id.name.lower()) for f in self._users(id)]

    def _main_button(self, show_result: Action) -> Button:
        party, playback = self.party, self.selection.playback
        if playback.recapping or playback.at_opening:
            return super()._main_button(show_result)
        if party.is_busy or not playback.waiting:
            return Button("Stop", party.stop, pygame.K_SPACE, "pause", "Halt the party.", id=TaskButton.STOP)
        tip = "Let a round pass." + " Then wait for the others' task to end." * playback.history.match.hotseat
        return Button("Wait", party.wait, pygame.K_SPACE, "hold", party.long_wait or tip, id=TaskButton.WAIT)

    def _tabs(self) -> list[Button]:
        party, tip = self.party, "Let the AI explore with the whole party, or take it back."
        everyone = Button("Everyone", party.select_everyone, pygame.K_e, "move", "Select the whole party.")
        ai = Button("AI plays", party.toggle_ai, pygame.K_i, "dice", tip, on=party.is_delegated)
        return [replace(everyone, on=not party.is_split, id=TaskButton.EVERYONE), ai]
