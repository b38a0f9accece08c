"""All randomness. A roll is a hash of the roller, the purpose and a count, so no roll affects another."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple

from game.content.files.errors import bad_input, quoted
from game.content.notation import Roll
from game.content.scenario.script import Face, Script

_HASHER = blake2b(digest_size=8)


class RollReason(NamedTuple):
    """What a player who rolls real dice is told. A roll that has no `RollReason` is always the game's."""

    action: str  # it follows the roller's name
    target: str = ""  # a figure, whose name follows the action
    needs: int | None = None  # or more
    needs_at_most: int | None = None


class Dice:
    def __init__(self, seed: int, script: Script | None = None) -> None:
        self.seed = seed
        self.counts: dict[str, int] = {}  # rolls so far, by roller and purpose
        self.typed: dict[
            str, int
        ] = {}  # faces rolled at the table and not yet used, as `next_dice` keys them
        self._script = script
        self._ties: dict[str, tuple[int, int, int]] = {}  # (round, segment, value), by roller

    def roll(self, roller: str, purpose: str, sides: int, why: RollReason | None = None) -> int:
        face = self.roll_or_word(roller, purpose, sides)
        assert isinstance(face, int)  # scripts allow words only for picks and morale
        return face

    def faces(self, roller: str, purpose: str, dice: Roll, why: RollReason | None = None) -> tuple[int, ...]:
        if dice.count == 1:
            return (self.roll(roller, purpose, dice.sides),)
        return tuple([self.roll(roller, purpose, dice.sides) for _ in range(dice.count)])

    def morale(self, roller: str, why: RollReason) -> Face:
        return self.roll_or_word(roller, "morale", 100)

    def roll_or_word(self, roller: str, purpose: str, sides: int) -> Face:
        """Roll a die, unless a script fixes the result. A script may give a word in place of a number."""
        key = f"{roller}|{purpose}"
        count = self.counts.get(key, 0)
        self.counts[key] = count + 1
        if self._script and count < len(scripted := self._script.dice.get((roller, purpose), ())):
            face = scripted[count]
            if isinstance(face, int) and face > sides:
                fault = f"{face} is not a face of the d{sides} that is rolled here. Write 1 to {sides}."
                raise bad_input(self._script.source, f"dice, {roller}, {purpose} (item {count + 1})", fault)
            return face
        die_key = f"{key}|{count}"
        if self.typed and 1 <= (typed := self.typed.pop(die_key, 0)) <= sides:
            return typed
        return self._hash(die_key) % sides + 1

    def next_dice(self, roller: str, purpose: str, sides: int, number: int) -> dict[str, int]:
        """The faces that the game would roll next, by the key under which `typed` can replace each."""
        key = f"{roller}|{purpose}"
        die_keys = (f"{key}|{self.counts.get(key, 0) + i}" for i in range(number))
        return {die_key: self._hash(die_key) % sides + 1 for die_key in die_keys}

    def check(self, roller: str, sides: int, why: RollReason | None = None) -> int:
        """A script cannot know which die a check needs, so too high a face counts as the highest."""
        key = f"{roller}|check"
        count, scripted = (
            self.counts.get(key, 0),
            self._script.dice.get((roller, "check"), ()) if self._script else (),
        )
        if count >= len(scripted):
            return self.roll(roller, "check", sides)
        self.counts[key] = count + 1
        return min(int(scripted[count]), sides)

    def roller_for(self, group: str, side: str, purpose: str) -> str:
        """A script may give a group's dice under its name, or among its side's."""
        scripted = self._script.dice if self._script else {}
        return side if (side, purpose) in scripted and (group, purpose) not in scripted else group

    def pick(self, roller: str, names: Sequence[str]) -> str:
        if len(set(names)) == 1:
            return names[0]
        face = self.roll_or_word(roller, "pick", len(names))
        if isinstance(face, int):
            return sorted(names)[face - 1]
        if face not in names:
            assert self._script
            choices = ", ".join(dict.fromkeys(names))
            fault = f"{quoted(face)} cannot be picked when the time comes. Choose from: {choices}."
            raise bad_input(self._script.source, f"dice, {roller}, pick", fault)
        return face

    def tie(self, roller: str, round: int, segment: int) -> int:
        """A tie-breaking value. It stays the same for a roller throughout a segment."""
        last_round, last_segment, value = self._ties.get(roller, (-1, -1, 0))
        if last_segment != segment or last_round != round:
            value = self._hash(f"{roller}|tie|{round}|{segment}")
            self._ties[roller] = round, segment, value
        return value

    def _hash(self, key: str) -> int:
        hasher = _HASHER.copy()  # quicker than making one
        hasher.update(f"{self.seed}|{key}".encode())
        return int.from_bytes(hasher.digest())
