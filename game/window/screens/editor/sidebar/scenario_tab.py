"""The Scenario tab: the scenario's name, briefing and rules, and the map's settings."""

from contextlib import suppress
from functools import partial

from pygame import FRect

from game.board.layout import THEMES
from game.content.files.errors import printable
from game.content.files.toml_reader import tidy_prose
from game.content.importers.picture_grid import MIN_SQUARES
from game.content.names import UnknownName, folded, match_name
from game.content.phrases import capital
from game.content.scenario.form import MAX_SQUARES, MapForm, ScenarioForm
from game.content.scenario.scenario import read_option
from game.editing.scenario import terrain
from game.editing.scenario.draft import merge_keys
from game.match.library import RULE_SETS
from game.window.gui.responsive_layout import fit_h
from game.window.gui.text_area import TextArea
from game.window.gui.widgets import Button
from game.window.screens.editor.import_actions import fit_grid_again
from game.window.screens.editor.sidebar.tab_base import SidebarPage, below
from game.window.screens.editor.state import EditorState

_LIGHTS = {
    "plain": "All can see, and nobody is dazzled.",
    "sunlight": "Orcs and kobolds have −1 to hit.",
    "dark": "One sees only by a light, or by infravision. It turns fog on.",
}


class ScenarioTab(SidebarPage):
    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        hint = "Write a briefing: what the players read before the battle."
        self._briefing = TextArea(state.ui, "Briefing", hint)

    def cache_key(self) -> object:
        draft, layout, scroll = self.state.draft, self.state.draft.layout, self._briefing.scroller.first
        return draft.keys, draft.map_keys, layout.theme, layout.width, layout.height, scroll

    def _set(self, name: str, key: str, value: object) -> None:
        value = None if value in ("", ScenarioForm.model_fields[key].default) else value
        self.state.change(f"Change {name}", self.state.draft.with_keys({key: value}), key)

    def _get(self, key: str) -> object:
        """The value as the form parses it, which may differ from the file's text."""
        return getattr(ScenarioForm.model_validate({**self.state.draft.keys, "map": {"rows": ""}}), key)

    def draw(self, rect: FRect) -> None:
        column, keys = self.column, self.state.draft.keys
        name, briefing = rect.move_to(h=38), fit_h(self.ui, 166, 100)
        given = "" if keys.get("name") == "Untitled" else keys.get("name", "")  # no placeholder to delete
        column.field(name, "Name the scenario", given, partial(self._set, "name", "name"), 21)
        self._briefing.draw(
            FRect(rect.left, rect.top + 44, rect.w, briefing),
            tidy_prose(keys.get("briefing", "")),
            lambda text: self._set("briefing", "briefing", tidy_prose(text)),
        )
        self._add_picture_rows()
        self._add_rules_rows()
        self._add_map_rows()
        column.draw(below(rect, briefing + 52))

    def _add_rules_rows(self) -> None:
        column, usual, rules = self.column, next(iter(RULE_SETS)), ""
        with suppress(UnknownName):
            rules = match_name("rule set", self.state.draft.keys.get("rules", usual), RULE_SETS)
        column.title("Rules")
        buttons = []
        for name, rule_set in RULE_SETS.items():
            choose = partial(self._set, "rules", "rules", "" if name == usual else name)
            buttons.append(Button(capital(name), choose, tip=rule_set.about, on=name == rules))
        column.button_grid(buttons)
        surprise = bool(self._get("surprise"))
        toggle = partial(self._set, "surprise", "surprise", not surprise)
        buttons = [Button("Surprise", toggle, tip="Roll for surprise before the first round.", on=surprise)]
        rule_set = RULE_SETS[rules or usual]
        for option, default in rule_set.options.items():
            buttons.append(self._option_button(option, default, rule_set.option_tips.get(option, "")))
        column.button_grid(buttons)
        limit = partial(self._set, "most rounds", "max_rounds")
        tip = "A battle that is undecided after so many rounds is a draw."
        column.number("most rounds", self._get("max_rounds"), (1, 10_000), limit, tip)

    def _option_button(self, option: str, default: bool, tip: str) -> Button:
        state = self.state
        on = default = default or (option == "fog" and self._light == "dark")
        for name, value in state.draft.keys.get("options", {}).items():
            with suppress(ValueError):
                on = read_option(name, value, [option])[1]

        def toggle() -> None:
            given = state.draft.keys.get("options", {})
            others = {name: value for name, value in given.items() if folded(name) != folded(option)}
            options = merge_keys(others, {option: not on if on == default else None})
            state.change("Change option", state.draft.with_keys({"options": options or None}))

        return Button(capital(option.replace("_", " ")), toggle, tip=tip, on=on)

    @property
    def _light(self) -> str:
        form = MapForm.model_validate({**self.state.draft.map_keys, "rows": ""})
        return "dark" if form.dark else "sunlight" if form.sunlight else "plain"

    def _add_map_rows(self) -> None:
        state, column, layout = self.state, self.column, self.state.draft.layout

        def light(new: str) -> None:
            keys = {key: key == new or None for key in ("dark", "sunlight")}
            state.change("Change light", state.draft.with_map_keys(keys))

        def theme(new: str) -> None:
            state.change("Change theme", state.draft.with_theme(new))

        column.title(f"Map: {layout.width} by {layout.height}", tip="Columns by rows, of squares 5 ft wide.")
        tip = "The theme changes only the picture."
        themes = [
            Button(capital(each), partial(theme, each), tip=tip, on=each == layout.theme) for each in THEMES
        ]
        column.button_grid(themes, 5)
        column.options("light", _LIGHTS, self._light, light)
        limits = MIN_SQUARES, MAX_SQUARES
        for label, edge, size in (("columns", "east", layout.width), ("rows", "south", layout.height)):
            tip = f"They are added or cut at the {edge} edge."
            column.number(label, size, limits, partial(self._set_size, edge), tip)
        for edge in ("north", "south", "west", "east"):
            line = "row" if edge in ("north", "south") else "column"
            buttons = [
                Button(f"{verb} a {line}", partial(self._resize, edge, by), tip="Hold Shift for five.")
                for verb, by in (("Add", 1), ("Cut", -1))
            ]
            column.buttons(buttons, f"{edge} edge")

    def _add_picture_rows(self) -> None:
        state = self.state
        if not (picture := state.draft.map_keys.get("picture")):
            return

        def drop_picture() -> None:
            state.change("Drop picture", state.draft.with_map_keys({"picture": None, "picture_area": None}))

        fit_tip = (
            "Change the size or the place of the squares on the picture. All that you have drawn is kept."
        )
        drop_tip = f"Show the painted mat in place of {printable(picture)}. The file is not deleted."
        self.column.title("Picture")
        fit = Button("Fit the grid", partial(fit_grid_again, state), tip=fit_tip)
        self.column.buttons([fit, Button("Drop the picture", drop_picture, tip=drop_tip)])

    def _set_size(self, edge: str, size: int) -> None:
        draft = self.state.draft
        by = size - (draft.layout.width if edge == "east" else draft.layout.height)
        if by:
            self.state.change("Resize map", terrain.resize(draft, self.state.span_of, **{edge: by}))

    def _resize(self, edge: str, by: int) -> None:
        old = self.state.draft
        new = terrain.resize(old, self.state.span_of, **{edge: by * (5 if self.state.shift else 1)})
        if new is old:
            self.ui.notify(f"A map is from {MIN_SQUARES} to {MAX_SQUARES} squares each way.")
        self.state.change("Resize map", new, ("resize", edge, by))
