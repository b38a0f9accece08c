"""Keeping the count toward each goal, and saying which are met or lost."""

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Escaped, Fate
from game.battle.figure import Figure
from game.battle.objectives import Objective
from game.board.board import Board
from game.board.geometry import footprint
from game.board.layout import Square
from game.content.phrases import counted
from game.content.scenario.goals import OUTWARD, Aim, Goal
from game.rules import mutations


def stands_on(figure: Figure, goal: Goal) -> bool:
    """In a way that holds the place, or denies it to a foe."""
    return any(map(goal.covers, figure.squares)) and not figure.beaten and not figure.fleeing


def leads_out(board: Board, at: Square, span: int, edge: str) -> bool:
    """Could a base step off the map by that edge from here?"""
    dx, dy = OUTWARD[edge]
    steps = (((x, y), (x + dx, y + dy)) for x, y in footprint(at, span))
    return any(not board.layout.holds(out) and not board.walled(here, out) for here, out in steps)


def leave(battle: Battle, figure: Figure) -> None:
    """It steps off the map. That is an escape if it goes by an edge of its team's, and of its own will."""
    ways = [
        each
        for each in battle.objectives
        if each.goal.aim is Aim.ESCAPE
        and each.team == figure.identity.team
        and leads_out(battle.board, figure.at, figure.position.span, each.goal.edge)
        and not (figure.fleeing or figure.charmed)
    ]
    if ways:
        battle.add(figure, Escaped())
    mutations.retire(battle, figure, Fate.FLED)
    for each in ways:
        if each.goal.who in (None, figure.name):
            _score(battle, each, battle.progress(each) + 1)


def end_round(battle: Battle, standing: set[str]) -> None:
    for each in battle.objectives:
        if each.goal.aim is Aim.HOLD:
            there = {figure.identity.team for figure in battle.figures if stands_on(figure, each.goal)}
            _score(battle, each, battle.progress(each) + 1 if there == {each.team} else 0)
        elif each.goal.aim is Aim.LAST and each.team in standing:
            _score(battle, each, min(battle.clock.round, each.goal.rounds))


def _score(battle: Battle, objective: Objective, count: int) -> None:
    if count != battle.progress(objective):
        goal = objective.goal
        battle.sides[objective.side].progress[objective.number] = count
        battle.emit(
            events.Progressed(objective.side, objective.number, count, goal.needed, goal.standing(count))
        )


def met(battle: Battle, objective: Objective) -> str:
    """How it has been, or nothing if it has not."""
    goal, side = objective.goal, objective.side
    if goal.aim is Aim.SLAY:
        return _undoing(battle, goal.who)
    if battle.progress(objective) < goal.needed:
        return ""
    if goal.aim is Aim.ESCAPE:
        who = goal.who or f"{counted(goal.figures, 'figure')} of {side}"
        return f"{who} escaped by the {goal.edge} edge"
    return f"{side} held {goal.place if goal.aim is Aim.HOLD else 'out'} for {counted(goal.rounds, 'round')}"


def lost(battle: Battle, objective: Objective) -> str:
    """How it has been, or nothing if it has not."""
    return _undoing(battle, objective.goal.who) if objective.goal.aim is Aim.PROTECT else ""


def _undoing(battle: Battle, who: str | None) -> str:
    fate = battle.figure(who).status.fate if who and battle.has_figure(who) else None
    return f"{who} was slain" if fate is Fate.DOWN else f"{who} was taken" if fate is Fate.SURRENDERED else ""
