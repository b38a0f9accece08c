"""The systems that give a script's orders when their time comes."""

from abc import ABC, abstractmethod
from collections import Counter
from typing import ClassVar

from game.battle import events, orders
from game.battle.battle import Battle
from game.battle.components import SCRIPT, Identity, Life, Phase
from game.battle.figure import Figure
from game.battle.orders import ObsoleteOrder, Order, Refused, Reply, Verb
from game.battle.ruleset import RuleSet
from game.battle.systems import System
from game.board.geometry import distance
from game.board.layout import Square
from game.content.files.errors import bad_input
from game.content.scenario.script import ACTIONS, DUNGEON_ACTIONS, Script, ScriptLine
from game.rules.balanced.turns import has_order, playable_figures
from game.rules.routes import door_sides
from game.rules.simple_actions import SIMPLE_ACTIONS, square_beside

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
            numbered = enumerate(self.script.lines, 1)
            self.play(battle, [(number, line) for number, line in numbered if line.round == clock.round])

    @abstractmethod
    def play(self, battle: Battle, lines: list[tuple[int, ScriptLine]]) -> None:
        """Give the orders that are due. `lines` are this round's, each with its number in the script."""

    def _skip_lost_surprise(self, battle: Battle) -> None:
        """Report the orders for segments of surprise that will not happen, once that is known."""
        clock, rolled = battle.clock, battle.scenario.surprise and self.rolls_surprise
        if clock.round == 1 if rolled else clock.phase is Phase.START:
            for line in self.script.lines:
                if line.round == 0 and (segment := max(1, line.segment)) > clock.surprise:
                    battle.emit(events.OrderSkipped(line.who, f"There is no segment {segment} of surprise."))

    def _give(self, battle: Battle, number: int, line: ScriptLine) -> bool:
        try:
            _check_arrived(battle, line)
            _check_sighted(battle, line)
            for order in (
                _work_orders(battle, line) if line.do in DUNGEON_ACTIONS else [_order_of(battle, line)]
            ):
                battle.give(order)
        except ObsoleteOrder as overtaken:
            battle.emit(events.OrderSkipped(line.who, str(overtaken)))
            return False
        except Refused as refused:
            place = f"order {number} (round {line.round}, {line.who}, {line.do})"
            raise bad_input(self.script.source, place, f"{refused} Change or remove this order.") from None
        return True


class SegmentScriptSystem(ScriptSystem):
    rolls_surprise = True

    def play(self, battle: Battle, lines: list[tuple[int, ScriptLine]]) -> None:
        if battle.clock.phase is Phase.MORALE:
            for figure in battle.combatants:
                if battle.sides[figure.side].control == SCRIPT and figure.able and figure.steady:
                    reasons = _unfinished_move(battle, figure), _unmade_attack(battle, figure)
                    for why in filter(None, reasons):
                        battle.emit(events.OrderSkipped(figure.name, why))
            return
        for number, line in lines:
            # The surprise round has no declaration phase, so its segment 0 means segment 1.
            if max(line.segment, battle.clock.in_surprise) == battle.clock.segment:
                self._give(battle, number, line)


class TurnScriptSystem(ScriptSystem):
    rolls_surprise = False

    def play(self, battle: Battle, lines: list[tuple[int, ScriptLine]]) -> None:
        """Each line is one action. A side plays its figures in the order in which they are first named."""
        line_counts: Counter[str] = Counter()
        for number, line in lines:
            if not battle.has_figure(line.who):
                if battle.clock.phase is Phase.MORALE:
                    self._give(battle, number, line)  # reports the line as skipped
                continue
            figure = battle.figure(line.who)
            line_counts[line.who] += 1
            if line_counts[line.who] <= battle.plan(figure).lines:
                continue
            if battle.clock.phase is Phase.MORALE:
                battle.emit(events.OrderSkipped(line.who, f"{line.who} could not play it in this turn."))
            elif figure in playable_figures(battle) and not (
                battle.clock.playing and has_order(battle, figure)
            ):
                battle.plan(figure).lines += 1
                if self._give(battle, number, line) and line.do not in _REPLIES:
                    return


def script_system(rules: RuleSet, script: Script) -> ScriptSystem:
    return (TurnScriptSystem if rules.by_turns else SegmentScriptSystem)(script)


def _unfinished_move(battle: Battle, figure: Figure) -> str:
    """Why a move failed this round, if it did. A move that is merely long needs no report."""
    movement = battle.movement(figure)
    if movement.go and movement.stuck:
        return f"{figure.name}'s way is blocked."
    return (
        f"{figure.name} did not get to the door in time."
        if movement.go and movement.go.door is not None
        else ""
    )


def _unmade_attack(battle: Battle, figure: Figure) -> str:
    """Why an attack was not made this round. A target out of reach already has a `held` event."""
    act, name = battle.plan(figure).act, figure.name
    if not act or act.guards or figure.status.spent or figure.status.attacks:
        return ""
    if act.verb is Verb.CHARGE:
        return f"{name}'s charge did not land."
    if act.verb is Verb.STRIKE and battle.movement(figure).walked_in == battle.clock.round:
        return f"{name} has moved, and so has no blow this round."
    if act.verb in (Verb.STRIKE, Verb.SHOOT) and not act.targets:
        return f"{name} found no foe to {act.verb}."
    return ""


def _check_arrived(battle: Battle, line: ScriptLine) -> None:
    for identity in (each[Identity] for each in battle.reserves.values()):
        if identity.name in (line.who, *line.target):
            raise ObsoleteOrder(f"{identity.name} has yet to arrive.")


def _check_sighted(battle: Battle, line: ScriptLine) -> None:
    """Under fog, an unseen target skips the order. It is not a fault in the script."""
    known = battle.known_to(battle.figure(line.who)).figures
    for name in line.target:
        if battle.has_figure(name) and battle.figure(name) not in known:
            raise ObsoleteOrder(f"{name} is out of sight.")


def _work_orders(battle: Battle, line: ScriptLine) -> list[Order]:
    """The action, and the walk to its place. Where the sides take turns, a line is one or the other."""
    figure, action = battle.figure(line.who), SIMPLE_ACTIONS[Verb(line.do)]
    known = battle.known_to(figure)
    act = action.checked(known, figure, orders.Act(line.who, action.verb, tuple(line.target), to=line.to))
    if not (at := square_beside(known, figure, action.place(known, act))):
        raise ObsoleteOrder(f"{figure.name} has no way to get there.")
    walk: list[Order] = [] if at == figure.at else [orders.Go(line.who, at)]
    return (walk or [act]) if battle.rules.by_turns else [act, *walk]


def _order_of(battle: Battle, line: ScriptLine) -> Order:
    who, targets = line.who, tuple(line.target)
    if line.do in ACTIONS:
        return orders.Act(who, Verb(line.do), targets, line.using, line.to, tuple(line.spread), line.reckless)
    if line.do in ("use", "drink", "turn"):  # wands, potions and turning are all cast
        using = line.using or ("turn undead" if line.do == "turn" else None)
        return orders.Act(who, Verb.CAST, targets, using, line.to, reckless=line.reckless)
    if line.do in _REPLIES:
        return orders.Answer(who, _REPLIES[line.do], orders.ReplyDuration.ROUND)
    match line.do:
        case "guard":  # with the option off, a guard only strikes whichever foe is in reach
            is_plain = battle.rules.chosen.get("manoeuvres") is False
            return orders.Act(who, Verb.STRIKE, targets, line.using, guards=not is_plain)
        case "protect":
            return orders.Act(who, Verb.STRIKE, (), line.using, guards=True, ward=targets[0])
        case "hold":
            return orders.Hold(who, line.until)
        case "defend":
            return orders.PsionicDefence(who, line.using or "")
        case "avert" | "look":
            return orders.MeetGazes(who, line.do == "look")
        case "back":
            return orders.Go(who, line.to, backing=True)
        case "forfeit":
            return orders.Forfeit(who)
        case "halt":
            return orders.Halt(who)
        case "open" | "close":
            return orders.Go(who, door=_nearest_door(battle, line), shut=line.do == "close")
    target = targets[0] if targets and not line.to else None
    if target and line.do == "move" and (beside := _beside_fallen(battle, battle.figure(who), target)):
        return orders.Go(who, beside)
    return orders.Go(who, line.to, target, leave=line.do == "leave")


def _beside_fallen(battle: Battle, figure: Figure, name: str) -> Square | None:
    """A move to any other fallen figure is skipped, since there is nothing to do there."""
    fallen = battle.figure(name)
    needs_tending = fallen.life is Life.REGENERATING if fallen.opposes(figure) else fallen.is_body
    return square_beside(battle.known_to(figure), figure, fallen.squares) if needs_tending else None


def _nearest_door(battle: Battle, line: ScriptLine) -> int:
    here, doors = line.to or battle.figure(line.who).at, range(len(battle.board.layout.doors))
    distances = [min(distance(here, side) for side in door_sides(battle, door)) for door in doors]
    door, known = min(doors, key=distances.__getitem__, default=0), battle.known_to(battle.figure(line.who))
    if doors and battle.scenario.layout.doors[door].secret and not door_sides(known, door):
        raise ObsoleteOrder("No door has been found there.")
    return door
