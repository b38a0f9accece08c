"""What has been typed for the dice of one request."""

from collections.abc import Callable
from dataclasses import dataclass

from game.match.real_dice import DiceRequest

_MAX_DIGITS = 5
_ZERO_FACES = {10: "0", 100: "00"}  # how these dice show their highest face


@dataclass(slots=True)
class DieBox:
    key: str
    sides: int
    rolled: int  # the face that the game rolls if none is typed
    text: str = ""

    @property
    def face(self) -> int:
        if self.text == _ZERO_FACES.get(self.sides):
            return self.sides
        return int(self.text) if self.text else self.rolled

    @property
    def fault(self) -> str:
        possible = 1 <= self.face <= self.sides
        return "" if possible else f"A d{self.sides} has no {self.text}. Type 1 to {self.sides}."


class DiceForm:
    def __init__(self, request: DiceRequest, previous_face: Callable[[str], int | None]) -> None:
        self.rolls = request.rolls
        self.boxes = [
            DieBox(key, roll.sides, rolled, str(previous_face(key) or ""))
            for roll in request.rolls
            for key, rolled in roll.dice.items()
        ]
        self.index = 0
        self.selected = True  # the next digit replaces what is in the box

    @property
    def box(self) -> DieBox:
        return self.boxes[self.index]

    @property
    def at_end(self) -> bool:
        return self.index == len(self.boxes) - 1

    @property
    def fault(self) -> str:
        fault = self.box.fault if self.selected or self.box.text.strip("0") else ""  # "05" begins with 0
        is_total = fault and len(self.rolls) == 1 and len(self.boxes) > 1
        return f"{fault} Give each die's face, and not their total." if is_total else fault

    def move_to(self, index: int) -> None:
        self.index, self.selected = max(0, min(len(self.boxes) - 1, index)), True

    def type_digit(self, digit: str) -> None:
        """Initiative needs nothing between its faces. Those of one roll do, or 12 would be a 1 and a 2."""
        if len(self.rolls) > 1 and self.box.sides < 10 and not (self.selected or self.at_end):
            self.move_to(self.index + 1)
        typed = ("" if self.selected else self.box.text) + digit
        self.box.text, self.selected = typed[:_MAX_DIGITS], False

    def end_face(self) -> None:
        if not self.selected:
            self.move_to(self.index + (not self.box.fault))

    def erase(self) -> None:
        if not self.box.text:
            self.move_to(self.index - 1)
        self.box.text = "" if self.selected else self.box.text[:-1]
        self.selected = not self.box.text

    def enter(self) -> dict[str, int] | None:
        """Take this box's face, or have it rolled. After the last, returns what `finish` does."""
        if self.at_end:
            return self.finish()
        self.box.text = self.box.text or str(self.box.rolled)
        self.move_to(self.index + (not self.box.fault))
        return None

    def finish(self) -> dict[str, int] | None:
        """Every face by its key, with empty boxes rolled. If one is impossible, it goes there instead."""
        if wrong := next((each for each in self.boxes if each.fault), None):
            self.move_to(self.boxes.index(wrong))
            return None
        return {each.key: each.face for each in self.boxes}
