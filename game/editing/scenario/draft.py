"""A scenario as it is being edited. A draft may have faults, and is immutable: an edit returns a new one."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from game.board.layout import Door, Layout, Light, Square
from game.content.files.toml_reader import Form, TomlFile
from game.content.names import folded
from game.content.scenario.form import FORMAT, FigureForm, ScenarioForm, SideForm
from game.content.scenario.map_reader import read_map, runs_of
from game.editing.scenario.shapes import shift

Keys = Mapping[str, Any]  # a TOML table, with its keys in their standard spelling
_LAYOUT_KEYS = ("rows", "theme", "walls", "low_walls", "doors", "lights")
_FEATURE_KEYS = ("traps", "chests", "notes")
_ids = itertools.count()


def merge_keys(keys: Keys, changes: Keys) -> dict[str, Any]:
    """A value of None removes its key."""
    return {key: value for key, value in {**keys, **changes}.items() if value is not None}


def door_keys(door: Door) -> dict[str, Any]:
    keys = {
        "name": door.name,
        "from": list(door.start),
        "to": list(door.end),
        "open": door.open,
        "via": [list(corner) for corner in door.via],
        "secret": door.secret,
        "locked": door.locked,
        "stuck": door.stuck,
        "barred": door.bar_side or door.barred,
        "key": door.key,
    }
    return {key: value for key, value in keys.items() if value}


@dataclass(frozen=True, slots=True)
class DraftFigure:
    """The id stays the same through edits, so that a figure keeps its comments in the file."""

    keys: Keys
    id: int = field(default_factory=_ids.__next__)

    @property
    def at(self) -> Square:
        x, y = self.keys["at"]
        return x, y

    def with_keys(self, changes: Keys) -> "DraftFigure":
        return replace(self, keys=merge_keys(self.keys, changes))

    def shifted(self, offset: Square) -> "DraftFigure":
        return self.with_keys({"at": list(shift(self.at, offset))})


SpanOf = Callable[[DraftFigure], int]


@dataclass(frozen=True, slots=True)
class DraftSide:
    keys: Keys  # all but its figures
    figures: tuple[DraftFigure, ...] = ()
    id: int = field(default_factory=_ids.__next__)

    @property
    def name(self) -> str:
        return str(self.keys["name"])


@dataclass(frozen=True, slots=True)
class ScenarioDraft:
    keys: Keys  # all but the map and the sides
    map_keys: Keys  # all but those that the layout and the lights hold
    layout: Layout
    lights: tuple[Light, ...] = ()
    sides: tuple[DraftSide, ...] = ()
    # The id of the figure that each goal's `who` meant before the latest edit. See goal_targets.py.
    goal_figures: Mapping[str, int] = field(default_factory=dict, compare=False)
    trigger_figures: Mapping[str, int] = field(default_factory=dict, compare=False)  # and each `falls`

    @property
    def goals(self) -> Iterator[Keys]:
        return (goal for side in self.sides for goal in side.keys.get("goals", ()))

    @property
    def figures(self) -> Iterator[DraftFigure]:
        return (figure for side in self.sides for figure in side.figures)

    def with_keys(self, changes: Keys) -> "ScenarioDraft":
        return replace(self, keys=merge_keys(self.keys, changes))

    def with_map_keys(self, changes: Keys) -> "ScenarioDraft":
        return replace(self, map_keys=merge_keys(self.map_keys, changes))

    def with_theme(self, theme: str) -> "ScenarioDraft":
        return replace(self, layout=replace(self.layout, theme=theme))

    def with_side(self, index: int, side: DraftSide | None) -> "ScenarioDraft":
        """Replace the side at `index`, or append one after the last. None removes the side."""
        return replace(self, sides=(*self.sides[:index], *filter(None, [side]), *self.sides[index + 1 :]))

    def with_side_keys(self, index: int, changes: Keys) -> "ScenarioDraft":
        side = self.sides[index]
        return self.with_side(index, replace(side, keys=merge_keys(side.keys, changes)))

    def change_figures(self, change: Callable[[DraftFigure], DraftFigure | None]) -> "ScenarioDraft":
        """A result of None removes the figure."""
        sides = (replace(side, figures=tuple(filter(None, map(change, side.figures)))) for side in self.sides)
        return replace(self, sides=tuple(sides))

    def map_data(self) -> dict[str, Any]:
        layout = self.layout
        lists: dict[str, Any] = {
            "walls": [[list(corner) for corner in run] for run in runs_of(layout.walls)],
            "low_walls": [[list(corner) for corner in run] for run in runs_of(layout.low_walls)],
            "doors": [door_keys(door) for door in layout.doors],
            "lights": [{"at": list(light.at), "feet": light.feet} for light in self.lights],
        }
        rows = "".join(f"{row}\n" for row in layout.rows)
        lists |= {key: self.map_keys.get(key, []) for key in _FEATURE_KEYS}
        others = _without(self.map_keys, _FEATURE_KEYS)
        return {"theme": layout.theme, **others, "rows": rows, **{k: v for k, v in lists.items() if v}}

    def data(self) -> dict[str, Any]:
        """The draft as its parsed TOML file."""
        sides = [{**side.keys, "figures": [dict(each.keys) for each in side.figures]} for side in self.sides]
        return {**self.keys, "map": self.map_data(), "sides": sides}


def blank_draft(width: int = 24, height: int = 14) -> ScenarioDraft:
    heroes = DraftSide({"name": "Heroes", "control": "human"})
    foes = DraftSide({"name": "Foes", "control": "instinct"})
    layout = Layout(("." * width,) * height)
    return ScenarioDraft({"format": FORMAT, "name": "Untitled"}, {}, layout, (), (heroes, foes))


def read_draft(file: TomlFile) -> ScenarioDraft:
    """Raises BadInput for a fault in the keys or the map. The editor lists any other fault."""
    form = file.validate(ScenarioForm, FORMAT)
    layout = read_map(form.map, file)
    file.raise_problems()
    keys = _normalised(form, file.data)
    map_keys = _without(_normalised(form.map, keys["map"]), _LAYOUT_KEYS)
    map_keys = merge_keys(map_keys, {key: _features(getattr(form.map, key)) for key in _FEATURE_KEYS})
    keys = merge_keys(keys, {"triggers": _features(form.triggers)})
    lights = tuple(Light(light.at, light.feet) for light in form.map.lights)
    sides = tuple(map(_read_side, keys.get("sides", []), form.sides))
    return ScenarioDraft(_without(keys, ("map", "sides")), map_keys, layout, lights, sides)


def _features(forms: Iterable[Form]) -> list[Keys] | None:
    """Traps, chests, notes or triggers, each in its longest form."""
    listed = [each.model_dump(mode="json", by_alias=True, exclude_defaults=True) for each in forms]
    return [{"from": x["from"], "to": x["from"], **x} if "from" in x else x for x in listed] or None


def _read_side(table: Keys, form: SideForm) -> DraftSide:
    keys = _normalised(form, table)
    figures = tuple(map(_read_figure, keys.pop("figures", []), form.figures))
    if "deploy" in keys:
        keys["deploy"] = [{"from": list(block.start), "to": list(block.to)} for block in form.deploy]
    if "goals" in keys:
        keys["goals"] = [g.model_dump(mode="json", by_alias=True, exclude_unset=True) for g in form.goals]
        for goal in keys["goals"]:
            if "from" in goal:  # one square is a block too
                goal.setdefault("to", goal["from"])
    return DraftSide(keys, figures)


def _read_figure(table: Keys, form: FigureForm) -> DraftFigure:
    keys = _normalised(form, table)
    if form.look:
        keys["look"] = _normalised(form.look, keys["look"])
    return DraftFigure(keys)


def _normalised(form: Form, table: Keys) -> dict[str, Any]:
    """The table with keys in their standard spelling, and values such as "3" and "no" converted."""
    known = form.keys_by_folded()
    keys = {known.get(folded(key), key): value for key, value in table.items()}
    for name, declared in type(form).model_fields.items():
        key, value = declared.alias or name, getattr(form, name)
        if key not in keys or key == "light":  # keep a name such as "torch", not its feet
            continue
        if isinstance(value, int) or key in ("arrives", "group"):
            keys[key] = value
        elif key in ("at", "picture_area"):
            keys[key] = [int(each) if each == int(each) else each for each in value]
        elif isinstance(value, list) and not isinstance(keys[key], list):
            keys[key] = [keys[key]]
    return keys


def _without(keys: Keys, unwanted: Iterable[str]) -> dict[str, Any]:
    return merge_keys(keys, dict.fromkeys(unwanted))
