"""Typing into the sheet's numbers. Tab goes on to the next."""

from collections.abc import Callable

import pygame
from pygame import FRect

from game.content.catalogue.limits import MAX_LEVEL
from game.content.scenario.character_form import MAX_AMOUNT, MAX_HIT_POINTS
from game.window.gui.number_input import Limits, NumberInput
from game.window.screens.sheet.edits import SheetEdits
from game.window.screens.sheet.numbers import Number, hit_point_range

_LIMITS: dict[str, Limits] = {
    "level": (0, MAX_LEVEL),
    "hp": (0, MAX_HIT_POINTS),
    "xp": (0, MAX_AMOUNT),
    "gold": (0, MAX_AMOUNT),
    "dexterity": (3, 19),
    "constitution": (3, 19),
}
_EXAMPLES = {"strength": "18/76", "hp": "21/33 if it is hurt"}


class FieldInput(NumberInput):
    def __init__(self, edits: SheetEdits, rect: FRect, number: Number) -> None:
        limits = (1, edits.most_copies) if number.key == "count" else _LIMITS.get(number.key, (3, 18))
        super().__init__(edits.ui, rect, number.label, limits, int)
        self._edits, self._key = edits, number.key
        self.neighbour: Callable[[int], FieldInput] = lambda _: self

    @property
    def allowed(self) -> str:
        example = _EXAMPLES.get(self._key)
        if self._key == "level" and (classes := self._edits.member.profile.classes)[1:]:
            example = "/".join(str(2 + i) for i in range(len(classes)))
        return super().allowed + (f", or such as {example}" if example else "")

    def apply(self, text: str) -> bool:
        return self._edits.enter(self._key, text.replace(",", ""))

    def handle(self, event: pygame.Event) -> None:
        if event.type != pygame.KEYDOWN or event.key != pygame.K_TAB:
            super().handle(event)
        elif self._finish():
            self.neighbour(-1 if event.mod & pygame.KMOD_SHIFT else 1).begin()

    def step(self, notches: int) -> None:
        """For the wheel."""
        member = self._edits.member
        now = {
            "level": member.level,
            "hp": member.form.full_hp or sum(hit_point_range(member.recruit.hit_points)) // 2,
            "strength": member.form.strength[0],
            "intelligence": member.profile.intelligence,
        }.get(self._key, getattr(member.form, self._key))
        if notches and now is not None:
            self.apply(str(now + (1 if notches > 0 else -1)))
