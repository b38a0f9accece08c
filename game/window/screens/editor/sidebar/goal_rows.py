"""The rows in which a side's goals are set."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.board.layout import Square
from game.content.names import folded
from game.content.scenario.form import MAX_FIGURES
from game.content.scenario.goals import EDGES
from game.editing.scenario import figures, naming, terrain
from game.editing.scenario.draft import DraftSide, Keys, ScenarioDraft, merge_keys
from game.window.art.brush import GOLD
from game.window.gui.lists import Entry
from game.window.gui.widgets import Button
from game.window.screens.editor.sidebar.form_column import Column
from game.window.screens.editor.state import EditorState, Request

_KINDS = {
    "rout": ("Rout the foe", "every foe is down, fled or taken"),
    "slay": ("Slay a figure", "a foe that you choose falls"),
    "protect": ("Protect a figure", "this side loses if it falls"),
    "hold": ("Hold a place", "for so many rounds"),
    "escape": ("Escape by an edge", "figures leave the map there"),
    "last": ("Last some rounds", "it is still in the fight by then"),
}
_FIRST: dict[str, Keys] = {
    "hold": {"rounds": 3},
    "escape": {"edge": "east", "figures": 1},
    "last": {"rounds": 10},
}
_ALSO = {"kill": "slay", "survive": "last"}
_MOST_GOALS, _ROUNDS = 20, (1, 10_000)


def _kind(goal: Keys) -> str:
    return _ALSO.get(kind := folded(goal["goal"]), kind)


class GoalRows:
    """A goal is given as its index in the side's list, or None if it is new, and its keys."""

    def __init__(self, desk: EditorState, column: Column, side: DraftSide) -> None:
        self.desk, self.column, self.side = desk, column, side
        self.goals: list[Keys] = side.keys.get("goals", [])

    def add(self) -> None:
        column = self.column
        full = f"The limit is {_MOST_GOALS}." if len(self.goals) >= _MOST_GOALS else None
        entries = [
            Entry(Button(title, partial(self._new, kind)), note) for kind, (title, note) in _KINDS.items()
        ]
        column.title("Goals", Button("Add goal", partial(column.pick, "Add a goal", entries), refusal=full))
        column.note(
            "Any one that is met wins the battle." if self.goals else "With none, it wins by routing the foe."
        )
        for index, goal in enumerate(self.goals):
            self._rows(index, goal)

    def _write(
        self, index: int | None, goal: Keys | None, sheet: ScenarioDraft | None = None, joins: object = None
    ) -> None:
        """An old goal is left alone if the list has changed since this was drawn."""
        sheet = sheet or self.desk.sheet
        for at, side in enumerate(sheet.sides):
            goals = side.keys.get("goals", [])
            if side.id == self.side.id and (
                len(goals) < _MOST_GOALS if index is None else goals == self.goals
            ):
                place = len(goals) if index is None else index
                self.goals = [*goals[:place], *filter(None, [goal]), *goals[place + 1 :]]
                name = "Set goal" if goal else "Remove goal"
                self.desk.change(name, sheet.with_side_keys(at, {"goals": self.goals or None}), joins)

    def _new(self, kind: str) -> None:
        finish: dict[str, Callable[[None, Keys], object]] = {
            "slay": self._who,
            "protect": self._who,
            "hold": self._where,
        }
        finish.get(kind, self._write)(None, {"goal": kind, **_FIRST.get(kind, {})})

    def _where(self, index: int | None, goal: Keys) -> None:
        def answer(start: Square, end: Square) -> None:
            self._write(index, {"goal": goal["goal"], **goal, **terrain.block_keys(start, end)})

        self.desk.request = Request("Drag out the place that is to be held.", answer)

    def _who(self, index: int | None, goal: Keys) -> None:
        sheet, kind, team = self.desk.sheet, _kind(goal), naming.team_of(self.side)
        names = naming.figure_names(sheet, self.desk.book)
        chosen = naming.goal_figure_id(goal, names)

        def choose(piece_id: int) -> None:
            name = " ".join(names[piece_id][-80:].split())
            named = figures.with_keys(self.desk.sheet, {piece_id}, {"name": name})
            self._write(index, merge_keys(goal, {"who": name, "figures": None}), named)

        def fits(side: DraftSide) -> bool:
            return (
                side.id == self.side.id
                if kind == "escape"
                else (naming.team_of(side) == team) == (kind == "protect")
            )

        entries = [
            Entry(
                Button(
                    names[piece.id],
                    partial(choose, piece.id),
                    on=piece.id == chosen,
                ),
                f"{side.name} · at {piece.at[0]}, {piece.at[1]}",
            )
            for side in filter(fits, sheet.sides)
            for piece in sorted(side.figures, key=lambda piece: "name" not in piece.keys)
        ]
        if not entries:
            self.column.ui.say(
                f"Place {'a foe' if kind == 'slay' else 'a figure of this side'} on the mat first."
            )
            return
        if kind == "escape":
            anyone = partial(
                self._write, index, merge_keys(goal, {"who": None, "figures": goal.get("figures", 1)})
            )
            entries.insert(0, Entry(Button("Any figures", anyone, on="who" not in goal)))
        self.column.pick(f"Who is to {kind}?" if kind == "escape" else f"{kind.capitalize()} whom?", entries)

    def _rows(self, index: int, goal: Keys) -> None:
        column, kind = self.column, _kind(goal)
        title, note = _KINDS.get(kind, (goal["goal"], "there is no such goal"))

        def put(key: str, value: object) -> None:
            self._write(index, merge_keys(goal, {key: value}), joins=(self.side.id, index, key))

        def heading(rect: FRect) -> None:
            column.ui.fill(rect, "#30261f", 5)
            rest = column.cross(rect, Button(f"Remove goal {index + 1}", partial(self._write, index, None)))
            column.ui.spot(rest, tip=f"{note.capitalize()}.")
            column.ui.text(title, rest.left + 10, rest.centery + 6, 18, GOLD, "Bold", room=rest.w - 20)

        column.add(heading)
        if kind == "escape":
            column.choice(
                "edge", dict.fromkeys(EDGES, ""), goal.get("edge", "none").lower(), partial(put, "edge")
            )
        if kind in ("slay", "protect", "escape"):
            who = goal.get("who", "Any figures" if kind == "escape" else "Choose a figure")
            column.buttons([Button(who, partial(self._who, index, goal), tip="Click to choose.")], "who")
        if kind == "escape" and "who" not in goal:
            column.number(
                "how many",
                goal.get("figures", 1),
                (1, MAX_FIGURES),
                partial(put, "figures"),
                "So many must leave by that edge.",
            )
        if kind == "hold":
            corners = [f"{goal[key][0]}, {goal[key][1]}" for key in ("from", "to") if key in goal]
            place = "From " + " to ".join(corners) if corners else "Choose a place"
            column.buttons(
                [
                    Button(
                        place,
                        partial(self._where, index, goal),
                        tip="Its corners, by column and row. Click, then drag it out on the mat.",
                    )
                ],
                "place",
            )
            column.text(
                "called", "the marked ground", goal.get("place", ""), lambda new: put("place", new or None)
            )
        if kind in ("hold", "last"):
            column.number(
                "rounds", goal.get("rounds", 1), _ROUNDS, partial(put, "rounds"), f"How long it must {kind}."
            )
