"""The Scenario tab: its name and briefing, its rules, and the map as a whole."""

from contextlib import suppress
from functools import partial

from pygame import FRect

from game.board.layout import THEMES
from game.content.files.errors import printable
from game.content.files.toml_reader import tidy_prose
from game.content.names import UnknownName, folded, match_name
from game.content.phrases import capital
from game.content.scenario.form import MAX_SQUARES, MapForm, ScenarioForm
from game.content.scenario.scenario import read_option
from game.editing.scenario import terrain
from game.editing.scenario.draft import merge_keys
from game.match.library import RULE_SETS
from game.window.gui.text_area import TextBox
from game.window.gui.widgets import Button
from game.window.screens.builder.layout import tall
from game.window.screens.editor.sidebar.tab_base import Page, below
from game.window.screens.editor.state import EditorState

_LIGHTS = {
    "plain": "All can see, and nobody is dazzled.",
    "sunlight": "Orcs and kobolds have −1 to hit.",
    "dark": "One sees only by a light, or by infravision. It turns fog on.",
}


class ScenarioPage(Page):
    def __init__(self, desk: EditorState) -> None:
        super().__init__(desk)
        hint = "Write a briefing: what the players read before the battle."
        self._briefing = TextBox(desk.ui, "Briefing", hint)

    def state(self) -> object:
        sheet, layout = self.desk.sheet, self.desk.sheet.layout
        return (
            sheet.keys,
            sheet.map_keys,
            layout.theme,
            layout.width,
            layout.height,
            self._briefing.scroller.first,
        )

    def _put(self, name: str, key: str, value: object) -> None:
        value = None if value in ("", ScenarioForm.model_fields[key].default) else value
        self.desk.change(f"Change {name}", self.desk.sheet.with_keys({key: value}), key)

    def _get(self, key: str) -> object:
        """As the form reads it, which may not be as it is written."""
        return getattr(ScenarioForm.model_validate({**self.desk.sheet.keys, "map": {"rows": ""}}), key)

    def draw(self, rect: FRect) -> None:
        column, keys = self.column, self.desk.sheet.keys
        name, briefing = FRect(rect.topleft, (rect.w, 38)), tall(self.ui, 166, 100)
        given = "" if keys.get("name") == "Untitled" else keys.get("name", "")  # nothing to rub out first
        column.field(name, "Name the scenario", given, partial(self._put, "name", "name"), 21)
        self._briefing.draw(
            FRect(rect.left, rect.top + 44, rect.w, briefing),
            tidy_prose(keys.get("briefing", "")),
            lambda text: self._put("briefing", "briefing", tidy_prose(text)),
        )
        self._rules()
        self._map()
        column.draw(below(rect, briefing + 52))

    def _rules(self) -> None:
        column, usual, rules = self.column, next(iter(RULE_SETS)), ""
        with suppress(UnknownName):
            rules = match_name("rule set", self.desk.sheet.keys.get("rules", usual), RULE_SETS)
        column.title("Rules")
        column.switches(
            [
                Button(
                    capital(name),
                    partial(self._put, "rules", "rules", "" if name == usual else name),
                    tip=each.about,
                    on=name == rules,
                )
                for name, each in RULE_SETS.items()
            ]
        )
        surprise = bool(self._get("surprise"))
        turn = partial(self._put, "surprise", "surprise", not surprise)
        buttons = [Button("Surprise", turn, tip="Roll for surprise before the first round.", on=surprise)]
        rule_set = RULE_SETS[rules or usual]
        for option, default in rule_set.options.items():
            buttons.append(self._option(option, default, rule_set.option_tips.get(option, "")))
        column.switches(buttons)
        limit = partial(self._put, "most rounds", "max_rounds")
        tip = "A battle that is undecided after so many rounds is a draw."
        column.number("most rounds", self._get("max_rounds"), (1, 10_000), limit, tip)

    def _option(self, option: str, default: bool, tip: str) -> Button:
        desk = self.desk
        on = default = default or (option == "fog" and self._light == "dark")
        for name, value in desk.sheet.keys.get("options", {}).items():
            with suppress(ValueError):
                on = read_option(name, value, [option])[1]

        def turn() -> None:
            given = desk.sheet.keys.get("options", {})
            others = {name: value for name, value in given.items() if folded(name) != folded(option)}
            options = merge_keys(others, {option: not on if on == default else None})
            desk.change("Change option", desk.sheet.with_keys({"options": options or None}))

        return Button(capital(option.replace("_", " ")), turn, tip=tip, on=on)

    @property
    def _light(self) -> str:
        form = MapForm.model_validate({**self.desk.sheet.map_keys, "rows": ""})
        return "dark" if form.dark else "sunlight" if form.sunlight else "plain"

    def _map(self) -> None:
        desk, column, layout = self.desk, self.column, self.desk.sheet.layout

        def light(new: str) -> None:
            keys = {key: key == new or None for key in ("dark", "sunlight")}
            desk.change("Change light", desk.sheet.with_map_keys(keys))

        def theme(new: str) -> None:
            desk.change("Change theme", desk.sheet.with_theme(new))

        def drop() -> None:
            desk.change("Drop picture", desk.sheet.with_map_keys({"picture": None, "picture_area": None}))

        column.title(f"Map: {layout.width} by {layout.height}", tip="Columns by rows, of squares 5 ft wide.")
        tip = "The theme changes only the picture."
        column.switches(
            [
                Button(capital(each), partial(theme, each), tip=tip, on=each == layout.theme)
                for each in THEMES
            ],
            5,
        )
        column.options("light", _LIGHTS, self._light, light)
        for edge in ("north", "south", "west", "east"):
            line = "row" if edge in ("north", "south") else "column"
            buttons = [
                Button(f"{verb} a {line}", partial(self._resize, edge, by), tip="Hold Shift for five.")
                for verb, by in (("Add", 1), ("Cut", -1))
            ]
            column.buttons(buttons, f"{edge} edge")
        if picture := desk.sheet.map_keys.get("picture"):
            tip = f"Show the painted mat in place of {printable(picture)}. The file is not deleted."
            column.buttons([Button("Drop the picture", drop, tip=tip)])

    def _resize(self, edge: str, by: int) -> None:
        old = self.desk.sheet
        new = terrain.resize(old, self.desk.span_of, **{edge: by * (5 if self.desk.shift else 1)})
        if new is old:
            self.ui.say(f"A map is from {terrain.MIN_SQUARES} to {MAX_SQUARES} squares each way.")
        self.desk.change("Resize map", new, ("resize", edge, by))
