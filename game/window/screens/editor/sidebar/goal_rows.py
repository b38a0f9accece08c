"""The Sides tab's rows that edit a side's goals."""

from functools import partial

from pygame import FRect

from game.board.layout import Square
from game.content.names import folded
from game.content.scenario.character_form import MAX_AMOUNT
from game.content.scenario.form import MAX_FIGURES
from game.content.scenario.goals import EDGES
from game.editing.scenario import features, figures, naming
from game.editing.scenario.draft import DraftSide, Keys, ScenarioDraft, merge_keys
from game.window.art.brush import GOLD
from game.window.gui.dialogs import Picker
from game.window.gui.lists import ListItem
from game.window.gui.stepper import clamped
from game.window.gui.widgets import Button
from game.window.screens.editor.sidebar.feature_rows import GOLD_STEP
from game.window.screens.editor.sidebar.form_column import FormColumn
from game.window.screens.editor.state import AreaRequest, EditorState

_KINDS = {
    "rout": ("Rout the foe", "every foe is down, fled or taken"),
    "slay": ("Slay a figure", "a foe that you choose falls"),
    "protect": ("Protect a figure", "this side loses if it falls"),
    "hold": ("Hold a place", "for so many rounds"),
    "escape": ("Escape by an edge", "figures leave the map there"),
    "last": ("Last some rounds", "it is still in the fight by then"),
}
_DEFAULTS: dict[str, Keys] = {
    "hold": {"rounds": 3},
    "escape": {"edge": "east", "figures": 1},
    "last": {"rounds": 10},
}
_ALIASES = {"kill": "slay", "survive": "last"}
_MAX_GOALS, _ROUNDS = 20, (1, 10_000)


def _kind(goal: Keys) -> str:
    return _ALIASES.get(kind := folded(goal["goal"]), kind)


class GoalRows:
    """Methods take a goal as its index in the side's list (None for a new goal) and its keys."""

    def __init__(self, state: EditorState, column: FormColumn, side: DraftSide) -> None:
        self.state, self.column, self.side = state, column, side
        self.goals: list[Keys] = side.keys.get("goals", [])

    def add(self) -> None:
        column = self.column
        full = f"The limit is {_MAX_GOALS}." if len(self.goals) >= _MAX_GOALS else None
        entries = [
            ListItem(Button(name, partial(self._add_goal, kind)), note)
            for kind, (name, note) in _KINDS.items()
        ]
        column.title("Goals", Button("Add goal", partial(self._pick, "Add a goal", entries), refusal=full))
        column.note(
            "Any one that is met wins the battle." if self.goals else "With none, it wins by routing the foe."
        )
        for index, goal in enumerate(self.goals):
            self._add_rows(index, goal)

    def _pick(self, title: str, entries: list[ListItem]) -> None:
        Picker(self.state.context, title, entries).show()

    def _write(
        self,
        index: int | None,
        goal: Keys | None,
        draft: ScenarioDraft | None = None,
        merge_key: object = None,
    ) -> None:
        """An existing goal is not changed if the list has changed since these rows were drawn."""
        draft = draft or self.state.draft
        for at, side in enumerate(draft.sides):
            goals = side.keys.get("goals", [])
            allowed = len(goals) < _MAX_GOALS if index is None else goals == self.goals
            if side.id == self.side.id and allowed:
                place = len(goals) if index is None else index
                self.goals = [*goals[:place], *filter(None, [goal]), *goals[place + 1 :]]
                name = "Set goal" if goal else "Remove goal"
                self.state.change(name, draft.with_side_keys(at, {"goals": self.goals or None}), merge_key)

    def _add_goal(self, kind: str) -> None:
        ask = {"slay": self._ask_figure, "protect": self._ask_figure, "hold": self._ask_area}
        ask.get(kind, self._write)(None, {"goal": kind, **_DEFAULTS.get(kind, {})})

    def _ask_area(self, index: int | None, goal: Keys) -> None:
        def answer(start: Square, end: Square) -> None:
            self._write(index, {"goal": goal["goal"], **goal, **features.block_keys(start, end)})

        self.state.request = AreaRequest("Drag out the place that is to be held.", answer)

    def _ask_figure(self, index: int | None, goal: Keys) -> None:
        draft, kind, team = self.state.draft, _kind(goal), naming.team_of(self.side)
        names = naming.figure_names(draft, self.state.catalogue)
        chosen = naming.goal_figure_id(goal, names)

        def choose(figure_id: int) -> None:
            name = " ".join(names[figure_id][-80:].split())
            named = figures.with_keys(self.state.draft, {figure_id}, {"name": name})
            self._write(index, merge_keys(goal, {"who": name, "figures": None}), named)

        def fits(side: DraftSide) -> bool:
            if kind == "escape":
                return side.id == self.side.id
            return (naming.team_of(side) == team) == (kind == "protect")

        entries = []
        for side in filter(fits, draft.sides):
            for figure in sorted(side.figures, key=lambda figure: "name" not in figure.keys):
                button = Button(names[figure.id], partial(choose, figure.id), on=figure.id == chosen)
                entries.append(ListItem(button, f"{side.name} · at {figure.at[0]}, {figure.at[1]}"))
        if not entries:
            missing = "a foe" if kind == "slay" else "a figure of this side"
            self.column.ui.notify(f"Place {missing} on the mat first.")
            return
        if kind == "escape":
            unnamed = merge_keys(goal, {"who": None, "figures": goal.get("figures", 1)})
            anyone = partial(self._write, index, unnamed)
            entries.insert(0, ListItem(Button("Any figures", anyone, on="who" not in goal)))
        self._pick(f"Who is to {kind}?" if kind == "escape" else f"{kind.capitalize()} whom?", entries)

    def _add_rows(self, index: int, goal: Keys) -> None:
        column, kind = self.column, _kind(goal)
        title, note = _KINDS.get(kind, (goal["goal"], "there is no such goal"))

        def put(key: str, value: object) -> None:
            self._write(index, merge_keys(goal, {key: value}), merge_key=(self.side.id, index, key))

        def heading(rect: FRect) -> None:
            column.ui.fill(rect, "#30261f", 5)
            remove = Button(f"Remove goal {index + 1}", partial(self._write, index, None))
            rest = column.remove_button(rect, remove)
            column.ui.hotspot(rest, tip=f"{note.capitalize()}.")
            column.ui.text(title, rest.left + 10, rest.centery + 6, 18, GOLD, "Bold", room=rest.w - 20)

        column.add(heading)
        if kind == "escape":
            edge = goal.get("edge", "none").lower()
            column.choice("edge", dict.fromkeys(EDGES, ""), edge, partial(put, "edge"))
        if kind in ("slay", "protect", "escape"):
            who = goal.get("who", "Any figures" if kind == "escape" else "Choose a figure")
            choose = Button(who, partial(self._ask_figure, index, goal), tip="Click to choose.")
            column.buttons([choose], "who")
        if kind == "escape" and "who" not in goal:
            tip = "So many must leave by that edge."
            column.number("how many", goal.get("figures", 1), (1, MAX_FIGURES), partial(put, "figures"), tip)
        if kind == "escape":
            gold, tip = goal.get("gold", 0), "Those who escape must carry so much between them."

            def put_gold(new: int) -> None:
                needed = {} if new or "who" in goal else {"figures": goal.get("figures", 1)}
                self._write(
                    index, merge_keys(goal, {"gold": new or None, **needed}), None, (self.side.id, index)
                )

            step = clamped(0, MAX_AMOUNT, gold, put_gold)
            column.number(
                "with gold", gold, (0, MAX_AMOUNT), put_gold, tip, step=lambda by: step(GOLD_STEP * by)
            )
        if kind == "hold":
            corners = [f"{goal[key][0]}, {goal[key][1]}" for key in ("from", "to") if key in goal]
            place = "From " + " to ".join(corners) if corners else "Choose a place"
            tip = "Its corners, by column and row. Click, then drag it out on the mat."
            column.buttons([Button(place, partial(self._ask_area, index, goal), tip=tip)], "place")
            called = goal.get("place", "")
            column.text("called", "the marked ground", called, lambda new: put("place", new or None))
        if kind in ("hold", "last"):
            tip = f"How long it must {kind}."
            column.number("rounds", goal.get("rounds", 1), _ROUNDS, partial(put, "rounds"), tip)
