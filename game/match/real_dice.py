"""Finds the dice that players must roll for an action, by trying it on a copy of the battle."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from game.battle.battle import Battle, BattleAction
from game.battle.dice import Dice, RollReason
from game.battle.events import Event
from game.battle.last_ending import last_ending
from game.content.notation import Roll
from game.content.scenario.script import Face
from game.match.setup import Match

MAX_FORM = 24  # rolls that are asked for at once
_ROLLED_TOGETHER = ("initiative", "surprise")  # no such roll depends on another roller's


@dataclass(frozen=True, slots=True)
class WantedRoll:
    roller: str  # a figure, a group or a side
    side: str
    purpose: str
    why: RollReason
    sides: int
    dice: dict[str, int]  # for each, its key in `Dice.typed` and the face that the game would roll

    @property
    def is_public(self) -> bool:
        """Every side is told of a side's initiative, even under fog."""
        return self.purpose == "initiative" and self.roller == self.side


@dataclass(frozen=True, slots=True)
class DiceRequest:
    """One figure's roll, or everyone's initiative."""

    rolls: Sequence[WantedRoll]  # empty if the action has all its faces
    answered: Sequence[WantedRoll]  # the rolls of the action's last request, whose faces have been typed
    trial: Battle  # the copy, as far as it could be played
    events: Sequence[Event]  # what the action has emitted before them

    @property
    def side(self) -> str:
        return self.rolls[0].side

    @property
    def is_public(self) -> bool:
        return all(each.is_public for each in self.rolls)


def may_roll_own(match: Match) -> list[str]:
    """The sides whose dice may be typed. Under fog, asking for the AI's would give it away."""
    return match.humans if match.fogs_players else [force.name for force in match.scenario.forces]


def try_action(match: Match, battle: Battle, action: BattleAction) -> DiceRequest:
    """The battle is not changed. Raises Refused if the action does."""
    trial = match.resume(battle.snapshot())
    trial.events += battle.events
    trial.dice = dice = _AskingDice(match, trial)
    with suppress(_FaceNeeded):
        action(trial)
    sides = list(battle.sides)
    rolls = sorted(dice.wanted, key=lambda roll: sides.index(roll.side))
    return DiceRequest(rolls, dice.answered, trial, trial.events[len(battle.events) : dice.asked_at])


class _FaceNeeded(Exception):
    """What follows depends on a face that has not been typed."""


class _AskingDice(Dice):
    def __init__(self, match: Match, battle: Battle) -> None:
        super().__init__(match.seed, match.script)
        self.counts, self.typed = battle.dice.counts, battle.dice.typed
        self._battle, self._marked, self._sides = battle, set(match.own_dice), may_roll_own(match)
        self._in_private = match.hotseat and match.fog
        self._side_of_group: dict[str, str] = {}
        self.wanted: list[WantedRoll] = []
        self.answered: list[WantedRoll] = []
        self.asked_at: int | None = None  # the number of events before the first roll that is wanted

    def roll(self, roller: str, purpose: str, sides: int, why: RollReason | None = None) -> int:
        self._ask(roller, purpose, sides, 1, why)
        return super().roll(roller, purpose, sides)

    def faces(self, roller: str, purpose: str, dice: Roll, why: RollReason | None = None) -> tuple[int, ...]:
        self._ask(roller, purpose, dice.sides, dice.count, why)
        return super().faces(roller, purpose, dice)

    def check(self, roller: str, sides: int, why: RollReason | None = None) -> int:
        self._ask(roller, "check", sides, 1, why)
        return super().check(roller, sides)

    def morale(self, roller: str, why: RollReason) -> Face:
        self._ask(roller, "morale", 100, 1, why)
        return super().morale(roller, why)

    def roller_for(self, group: str, side: str, purpose: str) -> str:
        self._side_of_group[group] = side
        return super().roller_for(group, side, purpose)

    def _ask(self, roller: str, purpose: str, sides: int, number: int, why: RollReason | None) -> None:
        if not (why and number and sides > 1 and (side := self._marked_side(roller))):
            return
        if purpose == "initiative" and self._has_no_foe(side):
            return
        roll = WantedRoll(roller, side, purpose, why, sides, self.next_dice(roller, purpose, sides, number))
        if self.wanted:
            if not self._goes_with(roll, self.wanted):
                raise _FaceNeeded
            self.wanted.append(roll)
        elif all(1 <= self.typed.get(key, 0) <= sides for key in roll.dice):
            self.answered = [*self.answered, roll] if self._goes_with(roll, self.answered) else [roll]
        else:
            self.wanted, self.asked_at = [roll], len(self._battle.events)
            if purpose not in _ROLLED_TOGETHER:
                raise _FaceNeeded

    def _has_no_foe(self, side: str) -> bool:
        """To ask a party that explores would also tell it that foes are astir."""
        party, ending = self._battle.dungeon.parties.get(side), last_ending(self._battle)
        return bool((party and party.exploring) or (ending and ending.lull))

    def _goes_with(self, roll: WantedRoll, others: list[WantedRoll]) -> bool:
        """A second roll by one roller breaks a tie, so it depends on the first."""
        if roll.purpose not in _ROLLED_TOGETHER or len(others) >= MAX_FORM:
            return False
        return all(
            each.purpose == roll.purpose
            and each.roller != roll.roller
            and (each.side == roll.side or roll.is_public or not self._in_private)
            for each in others
        )

    def _marked_side(self, roller: str) -> str | None:
        """The roller's side, if its dice are real. A side's own are if those of any of its figures are."""
        battle, marked = self._battle, self._marked
        if figure := battle.find_figure(roller):
            side, is_marked = figure.side, roller in marked
        else:
            side = self._side_of_group.get(roller, roller)
            is_marked = any(each.side == side and each.name in marked for each in battle.figures)
        return side if (is_marked or side in marked) and side in self._sides else None
