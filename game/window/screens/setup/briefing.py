"""Draws a battle's briefing: its map, story, goals and forces."""

from collections import Counter
from typing import NamedTuple

from pygame import FRect

from game.content.scenario.goals import lasts_until
from game.content.scenario.scenario import Force
from game.match.setup import Match
from game.window.art.brush import CREAM, INK
from game.window.gui.context import Context
from game.window.gui.text_rendering import Face
from game.window.gui.two_column_layout import SEPIA
from game.window.gui.widgets import Ui
from game.window.stage.map_preview import draw_preview

_MIN_MAP_HEIGHT = 230  # with less room than this above the text, the map goes beside it
_MAX_BRIEFING = 1000  # characters
_SHORT_BATTLE = 30  # rounds; a longer limit is seldom reached
_STRIP_LINES, _STRIP_SIZE, _STRIP_PITCH = 3, 17, 20  # of the briefing under a mat
_GOAL_TIP = "A goal of this side. The battle's own screen shows how near it is."


class _Line(NamedTuple):
    text: str
    size: int
    colour: str
    face: Face
    tip: str = ""

    @property
    def height(self) -> int:
        return self.size + 5


def _goals(match: Match) -> list[str]:
    """Return a line for each side's goals. Under fog, the AI's goals are hidden."""
    secret = match.fog and not match.referee
    forces = [x for x in match.scenario.forces if x.goals and (x.name in match.humans or not secret)]
    lines = [f"{force.name}: {' '.join(goal.description for goal in force.goals)}" for force in forces]
    last, goals = match.scenario.max_rounds, (goal for force in forces for goal in force.goals)
    if lines and last <= _SHORT_BATTLE and not lasts_until(goals, last):
        lines[0] += f" Time runs out after round {last}."
    return lines


def _wrap_balanced(ui: Ui, text: str, room: float, size: int) -> tuple[str, ...]:
    """Wrap into the fewest lines, of similar lengths, so that no word is left alone on the last."""
    lines = ui.wrap(text, room, size)
    for fraction in (0.95, 0.9, 0.8, 0.7, 0.6):
        narrower = ui.wrap(text, room * fraction, size)
        if len(lines) == len(narrower) > 1:
            lines = narrower
    return lines


def _lines(ui: Ui, match: Match, room: float, size: int) -> list[_Line]:
    story = _wrap_balanced(ui, match.scenario.briefing[:_MAX_BRIEFING], room, size)
    goals = [line for goal in _goals(match) for line in ui.wrap(goal, room, size - 2, "Bold")]
    return [
        *(_Line(line, size, INK, "Medium") for line in story),
        *[_Line("", 1, INK, "Medium")] * bool(goals),
        *(_Line(line, size - 2, SEPIA, "Bold", _GOAL_TIP) for line in goals),
    ]


def _height(lines: list[_Line]) -> int:
    return sum(line.height for line in lines)


def draw_briefing(context: Context, match: Match, rect: FRect) -> None:
    ui = context.ui
    lines = _lines(ui, match, rect.w, 21)
    if (above := rect.h - _height(lines) - 14) >= _MIN_MAP_HEIGHT:
        draw_preview(context, match, FRect(rect.topleft, (rect.w, above)))
        below = FRect(rect.left, rect.top + above + 6, rect.w, rect.h - above - 6)
        if "\n" in match.scenario.briefing:  # paragraphs and lists need a straight left edge
            width = max(ui.width(line.text, line.size, line.face) for line in lines)
            _draw_lines(ui, lines, below.move_to(w=width).move_to(centerx=rect.centerx), 0)
        else:
            _draw_lines(ui, lines, below, 0.5)
        return
    text_rect = FRect(0, rect.top, rect.w * 0.46, rect.h).move_to(right=rect.right)
    draw_preview(context, match, FRect(rect.topleft, (rect.w - text_rect.w - 18, rect.h)))
    for size in range(21, 15, -1):
        lines = _lines(ui, match, text_rect.w, size)
        if _height(lines) <= text_rect.h:
            break
    else:  # the goals matter more than the end of a long story
        while _height(lines) > text_rect.h:
            story_lines = sum(not line.tip and bool(line.text) for line in lines)
            del lines[story_lines - 1]
        ui.hotspot(text_rect, tip=match.scenario.briefing[:_MAX_BRIEFING])
    _draw_lines(ui, lines, text_rect, 0)


def _draw_lines(ui: Ui, lines: list[_Line], rect: FRect, align: float) -> None:
    top = rect.centery - _height(lines) / 2
    for line in lines:
        x = rect.left + align * rect.w
        ui.text(line.text, x, top + line.size, line.size, line.colour, line.face, align)
        if line.tip:
            ui.hotspot(FRect(rect.left, top, rect.w, line.height), tip=line.tip)
        top += line.height


def _strip_lines(ui: Ui, briefing: str, width: float) -> list[str]:
    text = " ".join(briefing[:_MAX_BRIEFING].split())
    lines = list(ui.wrap(text, width - 64, _STRIP_SIZE)) if text else []
    if lines[_STRIP_LINES:]:
        lines[_STRIP_LINES - 1 :] = [f"{lines[_STRIP_LINES - 1]}…"]
    return lines


def strip_height(ui: Ui, briefing: str, width: float) -> float:
    lines = _strip_lines(ui, briefing, width)
    return 22 + _STRIP_PITCH * len(lines) if lines else 0


def draw_strip(ui: Ui, briefing: str, rect: FRect) -> None:
    """A low panel with the start of a briefing. If it is full, its tooltip has the rest."""
    if lines := _strip_lines(ui, briefing, rect.w):
        ui.panel(rect)
        ui.hotspot(rect, tip=briefing[:_MAX_BRIEFING] if len(lines) == _STRIP_LINES else "")
    for i, line in enumerate(lines):
        ui.text(line, rect.left + 22, rect.top + 26 + _STRIP_PITCH * i, _STRIP_SIZE, CREAM)


def draw_unit_list(ui: Ui, force: Force, rect: FRect, align: float, size: int = 17) -> None:
    """List as many of a force's units as fit. The tooltip has them all."""
    units = list(Counter(recruit.profile.unit for recruit in force.announced).items())
    named, height = [f"{unit} ×{number}" if number > 1 else unit for unit, number in units], size + 2
    for shown in range(len(units), -1, -1):
        text, others = ", ".join(named[:shown]), sum(number for _, number in units[shown:])
        if others:
            text = f"{text} and {others} more" if shown else f"{others} figures"
        lines = ui.wrap(text, rect.w, size, "MediumItalic")
        if len(lines) <= max(1, rect.h // height):
            break
    for i, line in enumerate(lines):
        y = rect.centery + height * (i - len(lines) / 2) + size - 2
        ui.text(line, rect.left + align * rect.w, y, size, SEPIA, "MediumItalic", align)
    ui.hotspot(rect, tip=f"The figures of {force.name}: {', '.join(named)}." * bool(named))
