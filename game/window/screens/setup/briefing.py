"""What a player is told of a battle before it begins: its map, its story, its goals and its forces."""

from collections import Counter
from typing import NamedTuple

from pygame import FRect

from game.content.scenario.scenario import Force
from game.match.setup import Match
from game.window.art.brush import INK
from game.window.gui.context import Context
from game.window.gui.text_rendering import Face
from game.window.gui.two_column_layout import SEPIA
from game.window.gui.widgets import Ui
from game.window.stage.map_preview import draw_preview

_LEAST_MAP = 230  # high. With less room than that above the words, it goes beside them
_LONGEST = 1000  # letters of a briefing
_GOAL = "A goal of this side. The battle's own screen shows how near it is."


class _Line(NamedTuple):
    words: str
    size: int
    colour: str
    face: Face
    tip: str = ""

    @property
    def height(self) -> int:
        return self.size + 5


def _goals(match: Match) -> list[str]:
    """Under fog, the AI's are its own affair."""
    secret = match.fog and not match.referee
    return [
        f"{force.name}: {' '.join(goal.description for goal in force.goals)}"
        for force in match.scenario.forces
        if force.goals and (force.name in match.humans or not secret)
    ]


def _evenly(ui: Ui, text: str, room: float, size: int) -> tuple[str, ...]:
    """In as few lines as will do, but with no word left alone on the last."""
    lines = ui.wrap(text, room, size)
    for share in (0.95, 0.9, 0.8, 0.7, 0.6):
        narrower = ui.wrap(text, room * share, size)
        if len(lines) == len(narrower) > 1:
            lines = narrower
    return lines


def _lines(ui: Ui, match: Match, room: float, size: int) -> list[_Line]:
    story = _evenly(ui, match.scenario.briefing[:_LONGEST], room, size)
    goals = [line for goal in _goals(match) for line in ui.wrap(goal, room, size - 2, "Bold")]
    return [
        *(_Line(line, size, INK, "Medium") for line in story),
        *[_Line("", 1, INK, "Medium")] * bool(goals),
        *(_Line(line, size - 2, SEPIA, "Bold", _GOAL) for line in goals),
    ]


def _height(lines: list[_Line]) -> int:
    return sum(line.height for line in lines)


def draw_briefing(context: Context, match: Match, rect: FRect) -> None:
    ui = context.ui
    lines = _lines(ui, match, rect.w, 21)
    if (above := rect.h - _height(lines) - 14) >= _LEAST_MAP:
        draw_preview(context, match, FRect(rect.topleft, (rect.w, above)))
        _write(ui, lines, FRect(rect.left, rect.top + above + 6, rect.w, rect.h - above - 6), 0.5)
        return
    words = FRect(0, rect.top, rect.w * 0.46, rect.h).move_to(right=rect.right)
    draw_preview(context, match, FRect(rect.topleft, (rect.w - words.w - 18, rect.h)))
    for size in range(21, 15, -1):
        lines = _lines(ui, match, words.w, size)
        if _height(lines) <= words.h:
            break
    else:  # the goals matter more than the end of a long story
        while _height(lines) > words.h:
            told = sum(not line.tip and bool(line.words) for line in lines)
            del lines[told - 1]
        ui.spot(words, tip=match.scenario.briefing[:_LONGEST])
    _write(ui, lines, words, 0)


def _write(ui: Ui, lines: list[_Line], rect: FRect, align: float) -> None:
    top = rect.centery - _height(lines) / 2
    for line in lines:
        ui.text(
            line.words, rect.left + align * rect.w, top + line.size, line.size, line.colour, line.face, align
        )
        if line.tip:
            ui.spot(FRect(rect.left, top, rect.w, line.height), tip=line.tip)
        top += line.height


def draw_roll_call(ui: Ui, force: Force, rect: FRect, align: float, size: int = 17) -> None:
    """As many of its units as there is room for. The tooltip has them all."""
    units = list(Counter(recruit.profile.unit for recruit in force.recruits).items())
    named, height = [f"{unit} ×{number}" if number > 1 else unit for unit, number in units], size + 2
    for shown in range(len(units), -1, -1):
        words, others = ", ".join(named[:shown]), sum(number for _, number in units[shown:])
        if others:
            words = f"{words} and {others} more" if shown else f"{others} figures"
        lines = ui.wrap(words, rect.w, size, "MediumItalic")
        if len(lines) <= max(1, rect.h // height):
            break
    for i, line in enumerate(lines):
        y = rect.centery + height * (i - len(lines) / 2) + size - 2
        ui.text(line, rect.left + align * rect.w, y, size, SEPIA, "MediumItalic", align)
    ui.spot(rect, tip=f"The figures of {force.name}: {', '.join(named)}.")
