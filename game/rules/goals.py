"""Tracking progress toward each goal, and reporting which are met or lost."""

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Escaped, Fate
from game.battle.figure import Figure
from game.battle.inventory import Inventory
from game.battle.objectives import Objective
from game.board.board import Board
from game.board.geometry import footprint
from game.board.layout import Square
from game.content.phrases import counted
from game.content.scenario.goals import OUTWARD, GoalKind, ScenarioGoal
from game.rules import carrying


def stands_on(figure: Figure, goal: ScenarioGoal) -> bool:
    """Whether the figure holds the goal's place, or denies it to a foe."""
    return any(map(goal.covers, figure.squares)) and not (figure.beaten or figure.fleeing or figure.summoned)


def leads_out(board: Board, at: Square, span: int, edge: str) -> bool:
    """Whether a base at `at` could step off the map by that edge."""
    dx, dy = OUTWARD[edge]
    steps = (((x, y), (x + dx, y + dy)) for x, y in footprint(at, span))
    return any(not board.layout.contains(out) and not board.has_wall(here, out) for here, out in steps)


def leave_map(battle: Battle, figure: Figure) -> None:
    """Leaving counts as an escape if it is voluntary and by the edge of one of the team's goals."""
    willing, at, span = (
        not (figure.fleeing or figure.charmed or figure.summoned),
        figure.at,
        figure.position.span,
    )
    own = (each for each in battle.objectives if willing and each.team == figure.identity.team)
    escapes = (each for each in own if each.goal.aim is GoalKind.ESCAPE)
    escape_goals = [each for each in escapes if leads_out(battle.board, at, span, each.goal.edge)]
    if escape_goals:
        battle.add(figure, Escaped())
    carrying.leave_map(battle, figure)
    for objective in escape_goals:
        if objective.goal.who in (None, figure.name):
            _set_progress(battle, objective, battle.progress(objective) + 1)


def end_round(battle: Battle, standing: set[str]) -> None:
    for objective in battle.objectives:
        aim, team = objective.goal.aim, objective.team
        if aim is GoalKind.HOLD:
            teams = {each.identity.team for each in battle.figures if stands_on(each, objective.goal)}
            _set_progress(battle, objective, battle.progress(objective) + 1 if teams == {team} else 0)
        elif aim is GoalKind.LAST and team in standing:
            _set_progress(battle, objective, min(battle.clock.round, objective.goal.rounds))


def _set_progress(battle: Battle, objective: Objective, count: int) -> None:
    if count != battle.progress(objective):
        goal, side, number = objective.goal, objective.side, objective.number
        battle.sides[side].progress[number] = count
        battle.emit(events.GoalProgressed(side, number, count, goal.needed, goal.progress_text(count)))


def gold_carried_off(battle: Battle, team: str) -> int:
    return sum(
        own.gold for each, own in battle.query(Inventory) if each.escaped and each.identity.team == team
    )


def how_met(battle: Battle, objective: Objective) -> str:
    """A phrase for how the goal was met, or "" if it has not been."""
    goal, side = objective.goal, objective.side
    if goal.aim is GoalKind.SLAY:
        return _how_defeated(battle, goal.who) or _how_turned(battle, objective, joined=True)
    if battle.progress(objective) < goal.needed:
        return ""
    if goal.aim is GoalKind.ESCAPE:
        if goal.gold and gold_carried_off(battle, objective.team) < goal.gold:
            return ""
        who = goal.who or f"{counted(goal.figures, 'figure')} of {side}"
        return f"{who} escaped by the {goal.edge} edge" + " with the gold" * bool(goal.gold)
    held = goal.place if goal.aim is GoalKind.HOLD else "out"
    return f"{side} held {held} for {counted(goal.rounds, 'round')}"


def how_lost(battle: Battle, objective: Objective) -> str:
    """A phrase for how the goal was lost, or "" if it has not been."""
    if objective.goal.aim is not GoalKind.PROTECT:
        return ""
    return _how_defeated(battle, objective.goal.who) or _how_turned(battle, objective, joined=False)


def _how_turned(battle: Battle, objective: Objective, joined: bool) -> str:
    """A referee has made the goal's figure join the goal's team, or leave it. A charm does not count."""
    figure = battle.find_figure(objective.goal.who)
    if figure and (battle.sides[figure.own_side].team == objective.team) == joined:
        return f"{figure.name} went over to {figure.own_side}"
    return ""


def _how_defeated(battle: Battle, who: str | None) -> str:
    fate = battle.figure(who).status.fate if who and battle.has_figure(who) else None
    if fate is Fate.PETRIFIED:
        return f"{who} was turned to stone"
    if who and fate is Fate.DOWN and battle.figure(who).lingers:
        return f"{who} was struck down"
    return f"{who} was slain" if fate is Fate.DOWN else f"{who} was taken" if fate is Fate.SURRENDERED else ""
