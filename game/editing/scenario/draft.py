"""A scenario as it is being edited. It may have faults, and it never changes: an edit makes another."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from game.board.layout import Layout, Light, Square
from game.content.files.toml_reader import Form, TomlFile
from game.content.names import folded
from game.content.scenario.form import FORMAT, FigureForm, ScenarioForm, SideForm
from game.content.scenario.map_reader import read_map, runs_of

Keys = Mapping[str, Any]  # a table as the file has it, with its keys in their usual spelling
_DRAWN = ("rows", "theme", "walls", "low_walls", "doors", "lights")  # the map's keys that the layout holds
_ids = itertools.count()


def changed(keys: Keys, changes: Keys) -> dict[str, Any]:
    """None takes a key away."""
    return {key: value for key, value in {**keys, **changes}.items() if value is not None}


@dataclass(frozen=True, slots=True)
class Piece:
    """A figure. Its id follows it through edits, so that its comments in the file can too."""

    keys: Keys
    id: int = field(default_factory=_ids.__next__)

    @property
    def at(self) -> Square:
        x, y = self.keys["at"]
        return x, y

    def with_keys(self, changes: Keys) -> "Piece":
        return replace(self, keys=changed(self.keys, changes))


SpanOf = Callable[[Piece], int]


@dataclass(frozen=True, slots=True)
class Side:
    keys: Keys  # all but its figures
    pieces: tuple[Piece, ...] = ()
    id: int = field(default_factory=_ids.__next__)

    @property
    def name(self) -> str:
        return str(self.keys["name"])


@dataclass(frozen=True, slots=True)
class ScenarioDraft:
    keys: Keys  # all but the map and the sides
    map_keys: Keys  # all but those that are drawn
    layout: Layout
    lights: tuple[Light, ...] = ()
    sides: tuple[Side, ...] = ()
    # The piece that each goal's `who` meant before the latest edit. `goal_targets.py` keeps it.
    referents: Mapping[str, int] = field(default_factory=dict, compare=False)

    @property
    def goals(self) -> Iterator[Keys]:
        return (goal for side in self.sides for goal in side.keys.get("goals", ()))

    @property
    def pieces(self) -> Iterator[Piece]:
        return (piece for side in self.sides for piece in side.pieces)

    def with_keys(self, changes: Keys) -> "ScenarioDraft":
        return replace(self, keys=changed(self.keys, changes))

    def with_map_keys(self, changes: Keys) -> "ScenarioDraft":
        return replace(self, map_keys=changed(self.map_keys, changes))

    def with_theme(self, theme: str) -> "ScenarioDraft":
        return replace(self, layout=replace(self.layout, theme=theme))

    def with_side(self, index: int, side: Side | None) -> "ScenarioDraft":
        """In the place of the one that is there, or after the last. None removes it."""
        return replace(self, sides=(*self.sides[:index], *filter(None, [side]), *self.sides[index + 1 :]))

    def with_side_keys(self, index: int, changes: Keys) -> "ScenarioDraft":
        side = self.sides[index]
        return self.with_side(index, replace(side, keys=changed(side.keys, changes)))

    def map_data(self) -> dict[str, Any]:
        layout = self.layout
        doors = [
            {"from": list(door.start), "to": list(door.end), **({"open": True} if door.open else {})}
            | ({"via": [list(corner) for corner in door.via]} if door.via else {})
            for door in layout.doors
        ]
        lists = {
            "walls": [[list(corner) for corner in run] for run in runs_of(layout.walls)],
            "low_walls": [[list(corner) for corner in run] for run in runs_of(layout.low_walls)],
            "doors": doors,
            "lights": [{"at": list(light.at), "feet": light.feet} for light in self.lights],
        }
        rows = "".join(f"{row}\n" for row in layout.rows)
        return {"theme": layout.theme, **self.map_keys, "rows": rows, **{k: v for k, v in lists.items() if v}}

    def data(self) -> dict[str, Any]:
        """What reading its file would give."""
        sides = [{**side.keys, "figures": [dict(each.keys) for each in side.pieces]} for side in self.sides]
        return {**self.keys, "map": self.map_data(), "sides": sides}


def blank(width: int = 24, height: int = 14) -> ScenarioDraft:
    sides = Side({"name": "Heroes", "control": "human"}), Side({"name": "Foes", "control": "instinct"})
    return ScenarioDraft(
        {"format": FORMAT, "name": "Untitled"}, {}, Layout(("." * width,) * height), (), sides
    )


def read_sheet(document: TomlFile) -> ScenarioDraft:
    """Its keys and its map must be sound. Any other fault is for the editor to show and mend."""
    form = document.fill(ScenarioForm, FORMAT)
    layout = read_map(form.map, document)
    document.finish()
    keys = _spelt(form, document.data)
    sides = map(_side, keys.get("sides", []), form.sides)
    return ScenarioDraft(
        _without(keys, ("map", "sides")),
        _without(_spelt(form.map, keys["map"]), _DRAWN),
        layout,
        tuple(Light(light.at, light.feet) for light in form.map.lights),
        tuple(sides),
    )


def _side(table: Keys, form: SideForm) -> Side:
    keys = _spelt(form, table)
    pieces = tuple(map(_piece, keys.pop("figures", []), form.figures))
    if "deploy" in keys:
        keys["deploy"] = [{"from": list(block.start), "to": list(block.to)} for block in form.deploy]
    if "goals" in keys:
        keys["goals"] = [
            goal.model_dump(mode="json", by_alias=True, exclude_unset=True) for goal in form.goals
        ]
        for goal in keys["goals"]:
            if "from" in goal:  # one square is a block too
                goal.setdefault("to", goal["from"])
    return Side(keys, pieces)


def _piece(table: Keys, form: FigureForm) -> Piece:
    keys = _spelt(form, table)
    if form.look:
        keys["look"] = _spelt(form.look, keys["look"])
    return Piece(keys)


def _spelt(form: Form, table: Keys) -> dict[str, Any]:
    """With its usual keys, and with values such as "3" and "no" as the game understands them."""
    known = form.keys_by_fold()
    keys = {known.get(folded(key), key): value for key, value in table.items()}
    for name, declared in type(form).model_fields.items():
        key, value = declared.alias or name, getattr(form, name)
        if key not in keys or key == "light":  # "torch" says more than its number of feet
            continue
        if isinstance(value, int):
            keys[key] = value
        elif key in ("at", "picture_area"):
            keys[key] = [int(each) if each == int(each) else each for each in value]
        elif isinstance(value, list) and not isinstance(keys[key], list):
            keys[key] = [keys[key]]
    return keys


def _without(keys: Keys, unwanted: Iterable[str]) -> dict[str, Any]:
    return changed(keys, dict.fromkeys(unwanted))
