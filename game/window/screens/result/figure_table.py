"""Who did what: a row for each figure, under a row for its side. In a long roll, those stay on top."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from game.battle.figure import Figure
from game.match.statistics import BattleStatistics, FigureStats, fate_label
from game.window.art.brush import CREAM, DIM, GOLD, WOUND
from game.window.art.miniatures import Outfit
from game.window.gui.context import Context
from game.window.gui.lists import Scroller
from game.window.gui.side_icons import emblem, side_colour
from game.window.gui.widgets import Button
from game.window.stage.stage import assign_variants, outfit_of

ROW, HEADER = 30, 30
_FATE = 136
_COLUMNS = {
    "attacks": "Blows and shots. A shot that strays is not counted.",
    "hits": "Attacks whose roll to hit succeeded, even if they were then evaded.",
    "dealt": "Damage done to foes, by any means.",
    "taken": "Damage taken.",
    "felled": "Foes whose last hit point it took.",
    "spells": "Spells completed.",
}
_FATE_COLOURS = {"down": WOUND, "standing": CREAM}  # by the values of `fate_of`


@dataclass(frozen=True, slots=True)
class Row:
    name: str
    livery: int
    numbers: list[int]
    fate: str
    outfit: Outfit | None = None  # a side has none
    note: str = ""


def _numbers(feats: Sequence[FigureStats]) -> list[int]:
    return [sum(getattr(each, column) for each in feats) for column in _COLUMNS]


def _note(figure: Figure, feats: FigureStats) -> str:
    notes = {
        f"{figure.profile.title}, {max(0, figure.health.hp)} of {figure.health.full} hit points.": True,
        f"Went over to {figure.side}.": figure.charmed,
        f"Stray shots: {feats.strays}.": feats.strays,
        f"Damage to friends: {feats.dealt_to_friends}.": feats.dealt_to_friends,
    }
    return " ".join(note for note, applies in notes.items() if applies)


def _rows(reckoning: BattleStatistics, sides: Sequence[str]) -> list[Row]:
    match, everyone, feats = reckoning.history.match, reckoning.history.battle.figures, reckoning.by_figure
    variant, rows = dict(zip(everyone, assign_variants(f.profile for f in everyone), strict=True)), []
    for side in sides:
        figures = sorted((f for f in everyone if f.own_side == side), key=lambda f: -feats[f.name].dealt)
        livery, player = match.side_styles[side], match.player(side)
        standing = f"{sum(fate_label(f) == 'standing' for f in figures)} of {len(figures)} standing"
        totals = _numbers([feats[f.name] for f in figures])
        note = f"Of the {len(figures)} figures of {side}, those still in the fight at the end."
        rows.append(
            Row(side if player == side else f"{player} · {side}", livery, totals, standing, note=note)
        )
        for f in figures:
            outfit, own = outfit_of(f.profile, f.gear.in_hand, variant[f]), feats[f.name]
            rows.append(Row(f.name, livery, _numbers([own]), fate_label(f), outfit, _note(f, own)))
    return rows


class Roll:
    def __init__(self, context: Context, reckoning: BattleStatistics, sides: Sequence[str]) -> None:
        self.context, self.ui = context, context.ui
        self.rows, self.scroller = _rows(reckoning, sides), Scroller(context.ui)

    def draw(self, rect: FRect) -> None:
        state = (self, self.scroller.first, self.context.miniatures.blanks)
        self.ui.keep("roll", rect, state, partial(self._draw, rect))

    def _draw(self, rect: FRect) -> None:
        ui, each = self.ui, min(66, rect.w / 13)
        first = rect.right - 18 - _FATE - each * len(_COLUMNS)
        columns = [FRect(first + each * i, rect.top, each, HEADER) for i in range(len(_COLUMNS))]
        ui.text("Who did what", rect.left, rect.top + 20, 18, GOLD, "Title")
        for column, (heading, tip) in zip(columns, _COLUMNS.items(), strict=True):
            ui.text(heading.title(), column.centerx, rect.top + 20, 16, DIM, "Bold", 0.5)
            ui.spot(column, tip=tip)
        ui.text("Fate", columns[-1].right + 10, rect.top + 20, 16, DIM, "Bold")
        rows, top = self.rows, rect.top + HEADER
        if len(rows) * ROW > rect.bottom - top:
            rows = [row for row in self.rows if row.outfit]
            for i, side in enumerate(row for row in self.rows if not row.outfit):
                jump = partial(setattr, self.scroller, "first", self.rows.index(side) - i)
                place = FRect(rect.left, top, rect.w, ROW)
                self._row(side, place, columns, Button(side.name, jump, tip="Click to turn to its figures."))
                top += ROW
        for index, place in self.scroller.rows(
            FRect(rect.left, top, rect.w, rect.bottom - top), len(rows), ROW
        ):
            self._row(rows[index], place, columns)

    def _row(self, row: Row, rect: FRect, columns: Sequence[FRect], button: Button | None = None) -> None:
        ui, y, room = self.ui, rect.centery + 6, columns[0].left - rect.left - 42
        ui.spot(rect, tip=row.note)
        if button:
            ui.spot(rect.move_to(w=columns[0].left - rect.left), button)
        if row.outfit:
            ui.rule(rect.left, rect.bottom - 1, rect.w, "#30261f")
            chip = self.context.miniatures.chip(row.outfit, ui.px(11), row.livery)
            ui.put(chip, rect.left + 20, rect.centery)
            ui.text(row.name, rect.left + 42, y, 18, room=room)
        else:
            ui.fill(rect.inflate(0, -2), "#382c21", 4)
            ui.put(emblem(row.livery, ui.px(17)), rect.left + 20, rect.centery)
            ui.text(row.name, rect.left + 42, y, 17, side_colour(row.livery), "Title", room=room)
        for column, number, tip in zip(columns, row.numbers, _COLUMNS.values(), strict=True):
            words, colour = (str(number), CREAM) if number else ("–", "#6f6252")
            ui.text(words, column.centerx, y, 18, colour, "Medium" if row.outfit else "Bold", 0.5)
            ui.spot(column.move_to(top=rect.top), tip=tip)
        colour = _FATE_COLOURS.get(row.fate, GOLD) if row.outfit else CREAM
        ui.text(row.fate, columns[-1].right + 10, y, 17, colour, room=_FATE)
