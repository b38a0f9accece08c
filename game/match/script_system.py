"""The systems that give a script's orders when their time comes."""

from abc import ABC, abstractmethod
from collections import Counter
from typing import ClassVar

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import SCRIPT, Identity, Phase
from game.battle.figure import Figure
from game.battle.orders import (
    Act,
    Answer,
    Forfeit,
    Go,
    GuardMind,
    Halt,
    Hold,
    Lasting,
    Order,
    Overtaken,
    Refused,
    Reply,
    Verb,
)
from game.battle.ruleset import RuleSet
from game.battle.systems import System
from game.board.geometry import distance
from game.content.files.errors import bad_input
from game.content.scenario.script import ACTIONS, Line, Script
from game.rules.balanced.turns import has_order, may_play
from game.rules.routes import door_sides

_REPLIES = {"decline": Reply.DECLINE, "follow": Reply.FOLLOW, "seize": Reply.STRIKE}


class ScriptSystem(System, ABC):
    phases = (Phase.START, Phase.ROUND_START, Phase.DECLARE, Phase.PLAN, Phase.MORALE)
    rolls_surprise: ClassVar[bool]

    def __init__(self, script: Script) -> None:
        self.script = script

    def process(self, battle: Battle) -> None:
        clock = battle.clock
        if clock.phase in (Phase.START, Phase.ROUND_START):
            self._skip_lost_surprise(battle)
        else:
            self.play(
                battle, [each for each in enumerate(self.script.lines, 1) if each[1].round == clock.round]
            )

    @abstractmethod
    def play(self, battle: Battle, lines: list[tuple[int, Line]]) -> None:
        """`lines` are this round's, each with its number."""

    def _skip_lost_surprise(self, battle: Battle) -> None:
        """Orders for segments of surprise that there will not be, once that is known."""
        clock, rolled = battle.clock, battle.scenario.surprise and self.rolls_surprise
        if clock.round == 1 if rolled else clock.phase is Phase.START:
            for line in self.script.lines:
                if line.round == 0 and (segment := max(1, line.segment)) > clock.surprise:
                    battle.emit(events.Skipped(line.who, f"There is no segment {segment} of surprise."))

    def _give(self, battle: Battle, number: int, line: Line) -> bool:
        try:
            _check_arrived(battle, line)
            _check_sighted(battle, line)
            battle.give(_order(battle, line))
        except Overtaken as overtaken:
            battle.emit(events.Skipped(line.who, str(overtaken)))
            return False
        except Refused as refused:
            place = f"order {number} (round {line.round}, {line.who}, {line.do})"
            raise bad_input(self.script.source, place, f"{refused} Change or remove this order.") from None
        return True


class SegmentScriptSystem(ScriptSystem):
    rolls_surprise = True

    def play(self, battle: Battle, lines: list[tuple[int, Line]]) -> None:
        if battle.clock.phase is Phase.MORALE:
            for figure in battle.combatants:
                if battle.sides[figure.side].control == SCRIPT and figure.able and figure.steady:
                    for why in filter(
                        None, (_unfinished_move(battle, figure), _unmade_attack(battle, figure))
                    ):
                        battle.emit(events.Skipped(figure.name, why))
            return
        for number, line in lines:
            # In the surprise there is no declaring apart from the segments.
            if max(line.segment, line.round == 0) == battle.clock.segment:
                self._give(battle, number, line)


class TurnScriptSystem(ScriptSystem):
    rolls_surprise = False

    def play(self, battle: Battle, lines: list[tuple[int, Line]]) -> None:
        """Each line is one action. A side plays its figures in the order in which they are first named."""
        had: Counter[str] = Counter()
        for number, line in lines:
            if not battle.has_figure(line.who):
                if battle.clock.phase is Phase.MORALE:
                    self._give(battle, number, line)  # to say that it is skipped
                continue
            figure = battle.figure(line.who)
            had[line.who] += 1
            if had[line.who] <= battle.plan(figure).lines:
                continue
            if battle.clock.phase is Phase.MORALE:
                battle.emit(events.Skipped(line.who, f"{line.who} could not play it in this turn."))
            elif figure in may_play(battle) and not (battle.clock.playing and has_order(battle, figure)):
                battle.plan(figure).lines += 1
                if self._give(battle, number, line) and line.do not in _REPLIES:
                    return


def script_system(rules: RuleSet, script: Script) -> ScriptSystem:
    return (TurnScriptSystem if rules.by_turns else SegmentScriptSystem)(script)


def _unfinished_move(battle: Battle, figure: Figure) -> str:
    """As the round ends. One that is merely long has shown how far it got."""
    march = battle.movement(figure)
    if march.go and march.stuck:
        return f"{figure.name}'s way is blocked."
    return f"{figure.name} did not get to the door in time." if march.go and march.go.door is not None else ""


def _unmade_attack(battle: Battle, figure: Figure) -> str:
    """As the round ends. One that found its target out of reach has had a `held` event."""
    act, name = battle.plan(figure).act, figure.name
    if not act or figure.status.spent or figure.status.attacks:
        return ""
    if act.verb is Verb.CHARGE:
        return f"{name}'s charge did not land."
    if act.verb is Verb.STRIKE and battle.movement(figure).walked_in == battle.clock.round:
        return f"{name} has moved, and so has no blow this round."
    if act.verb in (Verb.STRIKE, Verb.SHOOT) and not act.targets:
        return f"{name} found no foe to {act.verb}."
    return ""


def _check_arrived(battle: Battle, line: Line) -> None:
    for identity in (each[Identity] for each in battle.reserves.values()):
        if identity.name in (line.who, *line.target):
            raise Overtaken(f"{identity.name} has yet to arrive.")


def _check_sighted(battle: Battle, line: Line) -> None:
    """Under fog, a foe that the side has yet to see is no fault of the script's."""
    known = battle.known_to(battle.figure(line.who)).figures
    for name in line.target:
        if battle.has_figure(name) and battle.figure(name) not in known:
            raise Overtaken(f"{name} is out of sight.")


def _order(battle: Battle, line: Line) -> Order:
    who = line.who
    if line.do in ACTIONS:
        return Act(
            who, Verb(line.do), tuple(line.target), line.using, line.to, tuple(line.spread), line.reckless
        )
    if line.do in ("use", "drink", "turn"):  # wands, potions and turning are all cast
        using = line.using or ("turn undead" if line.do == "turn" else None)
        return Act(who, Verb.CAST, tuple(line.target), using, line.to, reckless=line.reckless)
    if line.do in _REPLIES:
        return Answer(who, _REPLIES[line.do], Lasting.ROUND)
    match line.do:
        case "hold":
            return Hold(who, line.until)
        case "defend":
            return GuardMind(who, line.using or "")
        case "back":
            return Go(who, line.to, backing=True)
        case "forfeit":
            return Forfeit(who)
        case "halt":
            return Halt(who)
        case "open" | "close":
            return Go(who, door=_nearest_door(battle, line), shut=line.do == "close")
    return Go(who, line.to, None if line.to else next(iter(line.target), None), leave=line.do == "leave")


def _nearest_door(battle: Battle, line: Line) -> int:
    here, doors = line.to or battle.figure(line.who).at, range(len(battle.board.layout.doors))
    return min(
        doors, key=lambda door: min(distance(here, side) for side in door_sides(battle, door)), default=0
    )
