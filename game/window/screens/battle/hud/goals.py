"""The goals and how far each has got, and the reinforcements that are due."""

from collections import Counter
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.battle.components import Fate
from game.battle.objectives import Objective
from game.content.phrases import counted
from game.content.scenario.goals import GoalKind, lasts_until
from game.window.art.brush import CREAM, DIM
from game.window.gui import icons
from game.window.gui.side_icons import side_icon
from game.window.gui.text_rendering import Face
from game.window.gui.widgets import Ui
from game.window.screens.battle.control.exploring.leaving import gold_in_hand
from game.window.stage.components import Seen
from game.window.stage.draw_goals import sign
from game.window.stage.event_player import EventPlayer

_ROW, _MAX_ROWS, _MAX_WIDTH, _SIZE, _INDENT = 24, 9, 400, 17, 58
_ROUNDS_OF_WARNING = 10

_COUNTS = {
    GoalKind.HOLD: "The count is of the rounds for which it has been held.",
    GoalKind.ESCAPE: "A figure counts once it has left the map by that edge.",
    GoalKind.LAST: "The count is of the rounds that are over.",
}


class GoalLine(NamedTuple):
    side: str
    kind: GoalKind | None  # None for reinforcements
    text: str
    tip: str = ""


def goal_lines(player: EventPlayer, live: bool = False) -> list[GoalLine]:
    """The goals and reinforcements, as of the events shown so far. The viewer's own come first."""
    stage, view = player.stage, player.view
    result = [_goal_line(player, each) for each in stage.objectives]
    result += [line for each in stage.objectives if live for line in _gold_lines(player, each)]
    arrived = {name for name, actor in stage.actors.items() if actor.seen is not Seen.NOWHERE}
    waves = Counter((each.round, each.side) for each in stage.due if each.name not in arrived)
    for side in dict.fromkeys(side for _, side in waves):
        round = min(round for round, whose in waves if whose == side)
        when = "waiting for room" if round < view.clock.round else f"in round {round - view.clock.explored}"
        text = f"{counted(waves[round, side], 'reinforcement')} {when}"
        tip = f"The next fresh figures who are due to join {side}, and when."
        result.append(GoalLine(side, None, text, tip))
    result.sort(key=lambda line: (not view.is_friendly(line.side), player.side_styles[line.side]))
    return result + _time_lines(player)


def _time_lines(player: EventPlayer) -> list[GoalLine]:
    """The round limit, once it is near. A goal to last that long shows it already."""
    clock, goals = player.view.clock, [each.goal for each in player.stage.objectives]
    last = clock.max_rounds - clock.explored
    if not goals or clock.max_rounds - clock.round >= _ROUNDS_OF_WARNING or lasts_until(goals, last):
        return []
    return [GoalLine("", None, f"Time runs out after round {last}", "A goal must be met by then.")]


def _goal_line(player: EventPlayer, objective: Objective) -> GoalLine:
    goal, stage = objective.goal, player.stage
    tip = f"A goal of {objective.side}. {goal.description} {_COUNTS.get(goal.aim, '')}".strip()
    actor = stage.actors.get(goal.who or "")
    text = goal.progress_text(stage.progress.get((objective.side, objective.number), 0))
    if goal.aim is GoalKind.SLAY and actor and actor.fate is Fate.FLED:
        text = f"{goal.title}: got away"
    return GoalLine(objective.side, goal.aim, text, tip)


def _gold_lines(player: EventPlayer, objective: Objective) -> list[GoalLine]:
    """Only for the viewer's own team, since what a foe carries is secret."""
    view, needed = player.view, objective.goal.gold
    if not (needed and view.is_friendly(objective.side) and view.commands(objective.side)):
        return []
    text = f"Gold carried: {gold_in_hand(view, objective.team):,} of {needed:,}"
    tip = "Only the gold of those who escape counts in the end."
    return [GoalLine(objective.side, objective.goal.aim, text, tip)]


def draw_goal_panel(ui: Ui, player: EventPlayer, right: float, live: bool = False) -> FRect:
    """Returns its rectangle, which is empty if there are no goals. A `live` view is as new as the stage."""
    if not (player.stage.objectives or player.stage.due) or not (shown := goal_lines(player, live)):
        return FRect()
    if len(shown) > _MAX_ROWS:
        rest = shown[_MAX_ROWS - 1 :]
        tip = "\n".join(f"{line.side}: {line.text}" for line in rest)
        shown[_MAX_ROWS - 1 :] = [GoalLine("", None, f"and {len(rest)} more", tip)]
    width = min(_MAX_WIDTH, max(ui.width(line.text, _SIZE, "Bold") for line in shown) + _INDENT + 16)
    rect = FRect(right - width, 50, width, _ROW * len(shown) + 14)
    ui.cached("goals", rect, (player, shown), partial(_draw, ui, player, rect, shown))
    ui.floating.append(rect)  # in every frame, and not only when it is redrawn
    return rect


def _draw(ui: Ui, player: EventPlayer, rect: FRect, shown: list[GoalLine]) -> None:
    ui.panel(rect, solid=False)
    for i, line in enumerate(shown):
        y, own = rect.top + 7 + _ROW * (i + 0.5), bool(line.side) and player.view.is_friendly(line.side)
        if line.side:
            ui.blit(side_icon(player.side_styles[line.side], ui.px(14)), rect.left + 19, y)
            picture = sign(line.kind, ui.px(21)) if line.kind else icons.icon("charge", CREAM, ui.px(15))
            ui.blit(picture, rect.left + 41, y)
        ui.hotspot(FRect(rect.left, y - _ROW / 2, rect.w, _ROW), tip=line.tip)
        colour, room = CREAM if own else DIM, rect.w - _INDENT - 12
        face: Face = "Bold" if own else "Medium"
        ui.text(line.text, rect.left + _INDENT, y + 5.5, _SIZE, colour, face, room=room)
