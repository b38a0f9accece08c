"""The table of each figure's statistics. When it scrolls, the sides' total rows stay at the top."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from game.battle.components import Fate, Life
from game.battle.figure import Figure
from game.content.phrases import sentences_if
from game.match.dungeon_summary import is_undisturbed
from game.match.outcomes import DEAD, STANDING, Outcome, outcomes_of
from game.match.statistics import BattleStatistics, FigureStats
from game.window.art.brush import CREAM, DIM, GOLD, WOUND
from game.window.art.miniatures import Outfit
from game.window.gui.context import Context
from game.window.gui.lists import SearchList
from game.window.gui.side_icons import side_colour, side_icon
from game.window.gui.widgets import Button
from game.window.stage.stage import assign_variants, outfit_of

ROW, HEADER = 30, 30
_SEARCH_BOX = 44  # it opens above the list
_HP_WIDTH, _FATE_SHARE = 78, 0.3
_COLUMNS = {
    "attacks": "Blows and shots. A shot that strays is not counted.",
    "hits": "Attacks whose roll to hit succeeded, even if they were then evaded.",
    "dealt": "Damage done to foes, by any means.",
    "taken": "Damage taken.",
    "felled": "Foes whose last hit point it took.",
    "spells": "Spells cast or read, and uses of a wand or of a class's power.",
}


@dataclass(frozen=True, slots=True)
class Row:
    name: str
    side_style: int
    numbers: list[int]
    fate: str
    outfit: Outfit | None = None  # a side has none
    note: str = ""
    hit_points: str = ""
    colour: str = CREAM


def _totals(stats: Sequence[FigureStats]) -> list[int]:
    return [sum(getattr(each, column) for each in stats) for column in _COLUMNS]


def _colour(outcome: Outcome) -> str:
    if outcome.fate in (DEAD, Life.DYING, Fate.DOWN):
        return WOUND
    return CREAM if outcome.words == STANDING else GOLD


def _words(figure: Figure, outcome: Outcome) -> str:
    return "never roused" if is_undisturbed(figure) else outcome.words


def _note(figure: Figure, stats: FigureStats, outcome: Outcome) -> str:
    notes = sentences_if(
        (True, f"{figure.profile.title}, {_words(figure, outcome)}."),
        (outcome.fate == Life.DYING, "Nobody was left to bind its wounds."),
        (outcome.summoned, "It was summoned, and is not counted."),
        (figure.charmed, f"Went over to {figure.side}."),
        (stats.strays, f"Stray shots: {stats.strays}."),
        (stats.traps, f"Traps sprung: {stats.traps}."),
        (stats.gold, f"Gold looted: {stats.gold:,}."),
        (stats.dealt_to_friends, f"Damage to friends: {stats.dealt_to_friends}."),
    )
    return " ".join(notes)


def _rows(statistics: BattleStatistics, sides: Sequence[str]) -> list[Row]:
    match, everyone = statistics.history.match, statistics.history.battle.figures
    stats, outcomes = statistics.by_figure, outcomes_of(statistics.history.battle)
    variant, rows = dict(zip(everyone, assign_variants(f.profile for f in everyone), strict=True)), []
    for side in sides:
        figures = [f for f in everyone if f.own_side == side]
        figures.sort(key=lambda f: (is_undisturbed(f), -stats[f.name].dealt))
        side_style, player = match.side_styles[side], match.player(side)
        fates = [
            STANDING if is_undisturbed(f) else outcomes[f.name].fate
            for f in figures
            if not outcomes[f.name].summoned
        ]
        standing = f"{fates.count(STANDING)} of {len(fates)} standing"
        totals = _totals([stats[f.name] for f in figures])
        note = f"Of the {len(fates)} figures of {side}, those still in the fight at the end."
        name = side if player == side else f"{player} · {side}"
        rows.append(Row(name, side_style, totals, standing, note=note))
        for f in figures:
            outfit, own = outfit_of(f.profile, f.gear.in_hand, variant[f]), stats[f.name]
            end = outcomes[f.name]
            note, hp = _note(f, own, end), end.hit_points
            words, colour = _words(f, end), DIM if is_undisturbed(f) else _colour(end)
            rows.append(Row(f.name, side_style, _totals([own]), words, outfit, note, hp, colour))
    return rows


class FigureTable:
    def __init__(self, context: Context, statistics: BattleStatistics, sides: Sequence[str]) -> None:
        self.context, self.ui = context, context.ui
        self.rows, self.scroller = _rows(statistics, sides), SearchList(context.ui, main=True)

    def draw(self, rect: FRect) -> None:
        state = (self, self.scroller.state, self.context.miniatures.blanks)
        self.ui.cached("figure table", rect, state, partial(self._draw, rect))

    def _draw(self, rect: FRect) -> None:
        ui, width = self.ui, min(62, rect.w / 16)
        first = rect.right - 18 - rect.w * _FATE_SHARE - _HP_WIDTH - width * len(_COLUMNS)
        columns = [FRect(first + width * i, rect.top, width, HEADER) for i in range(len(_COLUMNS))]
        ui.text("Who did what", rect.left, rect.top + 20, 18, GOLD, "Title")
        for column, (heading, tip) in zip(columns, _COLUMNS.items(), strict=True):
            ui.text(heading.title(), column.centerx, rect.top + 20, 15, DIM, "Bold", 0.5)
            ui.hotspot(column, tip=tip)
        ui.text("Hit points", columns[-1].right + _HP_WIDTH / 2, rect.top + 20, 15, DIM, "Bold", 0.5)
        ui.text("Fate", columns[-1].right + _HP_WIDTH + 10, rect.top + 20, 15, DIM, "Bold")
        rows, top = self.rows, rect.top + HEADER
        if len(rows) * ROW > rect.bottom - top:
            rows = [row for row in self.rows if row.outfit]
            for i, side in enumerate(row for row in self.rows if not row.outfit):
                jump = partial(setattr, self.scroller, "first", self.rows.index(side) - i)
                button = Button(side.name, jump, tip="Click to turn to its figures.")
                self._draw_row(side, FRect(rect.left, top, rect.w, ROW), columns, button)
                top += ROW
            top += _SEARCH_BOX * (ui.focus is self.scroller)
        body = FRect(rect.left, top, rect.w, rect.bottom - top)
        for index, line in self.scroller.cells(body, len(rows), lambda i: rows[i].name, ROW):
            self._draw_row(rows[index], line, columns)

    def _draw_row(self, row: Row, rect: FRect, columns: list[FRect], button: Button | None = None) -> None:
        ui, y, room = self.ui, rect.centery + 6, columns[0].left - rect.left - 42
        ui.hotspot(rect, tip=row.note)
        if button:
            ui.hotspot(rect.move_to(w=columns[0].left - rect.left), button)
        if row.outfit:
            ui.hline(rect.left, rect.bottom - 1, rect.w, "#30261f")
            chip = self.context.miniatures.chip(row.outfit, ui.px(11), row.side_style)
            ui.blit(chip, rect.left + 20, rect.centery)
            ui.text(row.name, rect.left + 42, y, 18, room=room)
        else:
            ui.fill(rect.inflate(0, -2), "#382c21", 4)
            ui.blit(side_icon(row.side_style, ui.px(17)), rect.left + 20, rect.centery)
            ui.text(row.name, rect.left + 42, y, 17, side_colour(row.side_style), "Title", room=room)
        for column, number, tip in zip(columns, row.numbers, _COLUMNS.values(), strict=True):
            text, colour = (str(number), CREAM) if number else ("–", "#6f6252")
            ui.text(text, column.centerx, y, 18, colour, "Medium" if row.outfit else "Bold", 0.5)
            ui.hotspot(column.move_to(top=rect.top), tip=tip)
        left = columns[-1].right + _HP_WIDTH + 10
        ui.text(row.hit_points, left - 10 - _HP_WIDTH / 2, y, 17, align=0.5, room=_HP_WIDTH - 4)
        ui.text(row.fate, left, y, 17, row.colour, room=rect.right - left)
