"""Reading a scenario's traps, chests, notes and triggers. A faulty one is reported and skipped."""

from collections.abc import Collection, Sequence

from game.board.layout import Layout, Square
from game.content.catalogue import possessions
from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.items import Possession
from game.content.catalogue.possessions import USUAL_CHARGES
from game.content.catalogue.profile import ON_TRIGGER, Recruit
from game.content.catalogue.raw_tables import Rows
from game.content.files.errors import quoted
from game.content.files.toml_reader import Location, TomlFile
from game.content.names import UnknownName, folded, match_name
from game.content.scenario.features import Block, Chest, Features, Note, PlacedTrap, Trigger, When
from game.content.scenario.form import ChestForm, ScenarioForm, TriggerForm
from game.content.scenario.map_reader import block_squares, check_open_ground

_WHENS = "enters, opens, falls, roused or round"


def rows_with_keys(rows: Rows, keys: Sequence[str], below: Catalogue) -> Rows:
    """A key is an item by being named, so it gets a row unless something already has its name."""
    items, taken = dict(rows["items"]), {folded(name) for table in rows.values() for name in table}
    for key in keys:
        if folded(key) not in taken and not _is_thing(below, key):
            taken.add(folded(key))
            items[key] = {"about": "It fits a lock somewhere."}
    return {**rows, "items": items}


def _is_thing(catalogue: Catalogue, name: str) -> bool:
    try:
        return possessions.find_if_known(catalogue, name) is not None
    except ValueError:
        return False


class FeatureReader:
    def __init__(
        self,
        form: ScenarioForm,
        layout: Layout,
        catalogue: Catalogue,
        recruits: Sequence[Recruit],
        file: TomlFile,
    ) -> None:
        self._form, self._layout, self._catalogue, self._file = form, layout, catalogue, file
        # From the form, so that a figure with a fault of its own is not also reported as missing.
        given = [figure for side in form.sides for figure in side.figures]
        self._figures = [each.name for each in recruits] + [each.name for each in given if each.name]
        self._groups = list({folded(each.group): each.group for each in given[::-1] if each.group}.values())
        self._arriving = [each.group for each in recruits if each.arrives == ON_TRIGGER]
        self._doors = [each.name for each in form.map.doors if each.name]
        self._openable = self._doors + [each.name for each in form.map.chests if each.name]

    def read(self) -> Features:
        self._check_names()
        traps, chests = self._floor_traps(), list[Chest]()
        for i, form in enumerate(self._form.map.chests):
            with self._file.at("map", "chests", i, "at"):
                self._check_free(form.at, "chest", [each.at for each in traps] + [each.at for each in chests])
            if form.trap:
                with self._file.at("map", "chests", i, "trap"):
                    if (kind := self._catalogue.traps[form.trap]).pit:
                        raise ValueError(f"a chest cannot hold a {kind.name}. Put it under the map's traps.")
                    traps.append(PlacedTrap(form.at, kind, chest=i))
            chests.append(self._chest(form, ("map", "chests", i)))
        triggers = (self._trigger(each, ("triggers", i)) for i, each in enumerate(self._form.triggers))
        return Features(tuple(traps), tuple(chests), self._notes(), tuple(filter(None, triggers)))

    def _check_names(self) -> None:
        taken: set[str] = set()
        for table in ("doors", "chests"):
            for i, each in enumerate(getattr(self._form.map, table)):
                if each.name and folded(each.name) in taken:
                    fault = (
                        f"{quoted(each.name)} is already the name of a door or a chest. Give each its own."
                    )
                    self._file.report(["map", table, i, "name"], fault)
                taken.add(folded(each.name or ""))

    def _check_free(self, at: Square, what: str, taken: Collection[Square]) -> None:
        check_open_ground(at, self._layout, what)
        if at in taken:
            raise ValueError(f"a trap or a chest is already on {list(at)}. Move one of them.")

    def _floor_traps(self) -> list[PlacedTrap]:
        traps: list[PlacedTrap] = []
        for i, form in enumerate(self._form.map.traps):
            with self._file.at("map", "traps", i, "at"):
                self._check_free(form.at, "trap", [each.at for each in traps])
            with self._file.at("map", "traps", i, "kind"):
                traps.append(PlacedTrap(form.at, self._catalogue.traps[form.kind]))
        return traps

    def _chest(self, form: ChestForm, location: Location) -> Chest:
        items: list[Possession] = []
        for i, name in enumerate(form.items):
            with self._file.at(*location, "items", i):
                items.append(possessions.find(self._catalogue, name, USUAL_CHARGES))
        locked = form.locked or bool(form.key)
        return Chest(form.at, form.gold, tuple(items), locked, form.key or "", form.name or "")

    def _notes(self) -> tuple[Note, ...]:
        notes = []
        for i, form in enumerate(self._form.map.notes):
            with self._file.at("map", "notes", i):
                notes.append(Note(self._block(form.start, form.to or form.start), form.text, form.secret))
        return tuple(notes)

    def _block(self, one: Square, other: Square) -> Block:
        block_squares(one, other, self._layout)  # for its faults
        return Block.between(one, other)

    def _trigger(self, form: TriggerForm, location: Location) -> Trigger | None:
        at = self._file.at
        effects = {}
        for key, kind, names in (
            ("rouse", "group", self._groups),
            ("arrive", "group", self._groups),
            ("open", "door", self._doors),
        ):
            with at(*location, key):
                effects[key] = tuple(_named(kind, each, names) for each in getattr(form, key))
        for group in effects.get("arrive", ()):
            if folded(group) not in map(folded, self._arriving):
                fault = (
                    f'nobody in {quoted(group)} is waiting to arrive. Give its figures arrives = "trigger".'
                )
                self._file.report([*location, "arrive"], fault)
        if not (form.say or form.rouse or form.arrive or form.open):
            self._file.report(location, "this trigger does nothing. Add say, rouse, arrive or open.")
        with at(*location, "when"):
            when, subject, place = self._when(form)
            return Trigger(when, subject, place, form.when.round or 0, form.say or "", **effects)
        return None

    def _when(self, form: TriggerForm) -> tuple[When, str, Block | None]:
        given = [each for each in When if getattr(form.when, each) is not None]
        if len(given) != 1:
            raise ValueError(f"a trigger has exactly one of {_WHENS}. Write it like when = {{ round = 3 }}.")
        when = given[0]
        if form.when.enters:
            return when, "", self._block(form.when.enters.start, form.when.enters.to)
        if form.when.round:
            return when, "", None
        kind, names = {
            When.OPENS: ("door or chest", self._openable),
            When.FALLS: ("figure", self._figures),
            When.ROUSED: ("group", self._groups),
        }[when]
        return when, _named(kind, getattr(form.when, when), names), None


def _named(kind: str, typed: str, names: Sequence[str]) -> str:
    if not names:
        key = "group" if kind == "group" else "name"
        raise UnknownName(f"there is no {kind} {quoted(typed)}. Give one the key {key} = {quoted(typed)}.")
    return match_name(kind, typed, dict.fromkeys(names))
