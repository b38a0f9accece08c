"""The Dungeon tab's rows that edit a kind of trap which the scenario defines."""

from game.content.catalogue.records import Trap
from game.content.files.errors import BadInput, printable
from game.content.phrases import capital
from game.editing.scenario import trap_kinds
from game.editing.scenario.draft import Keys
from game.editing.scenario.to_library import put_in_library
from game.window.gui.widgets import Button
from game.window.screens.editor.sidebar.form_column import FormColumn
from game.window.screens.editor.sidebar.record_rows import Place, RecordRows, fields_in, with_value
from game.window.screens.editor.state import EditorState, Tool

_USUAL_ROUNDS = "1d4"


class TrapKindRows:
    def __init__(self, state: EditorState, column: FormColumn) -> None:
        self.state, self.column = state, column
        self.name = ""  # of the kind that is open
        self._merge_token = object()

    @property
    def is_open(self) -> bool:
        """It closes if an undo removes its kind, or if something on the map is selected."""
        if self.name not in trap_kinds.own_kinds(self.state.draft) or self.state.feature:
            self.name = ""
        return bool(self.name)

    def open(self, name: str) -> None:
        self.name, self._merge_token, self.state.feature = name, object(), None

    def create(self, base: str) -> None:
        state = self.state
        try:
            draft, name = trap_kinds.copy_kind(state.draft, state.catalogue, state.library, base)
        except ValueError as error:
            state.ui.notify(str(error))
            return
        state.change("Make kind of trap", draft)
        self.open(name)

    @property
    def _keys(self) -> Keys:
        keys = trap_kinds.own_kinds(self.state.draft).get(self.name)
        return keys if isinstance(keys, dict) else {}

    def add(self) -> None:
        column, state = self.column, self.state
        column.title("A kind of trap")
        column.text("name", "Name this kind", self.name, self._rename, "Its traps follow a new name.")
        examples = (row.keys for row in state.library.definitions.raw["traps"].rows.values())
        rows = RecordRows(column, state.catalogue, Trap, examples, self._write_at, {("name",)})
        rows.add_rows(self._keys, "Add a property")

    def buttons(self) -> list[Button]:
        tip = "Copy it into your library, which every scenario can use."
        refusal = None if self.state.catalogue.traps.get(self.name) else "It has a fault."
        return [
            Button("Delete kind", self._delete, tip="Its traps go with it."),
            Button("To library", self._put_in_library, tip=tip, refusal=refusal),
            Button("Done", self._done, tip="Back to the list, with this trap in hand.", main=True),
        ]

    def _done(self) -> None:
        self.state.trap_kind, self.name = self.name, ""
        self.state.set_tool(Tool.TRAP)

    def _delete(self) -> None:
        state = self.state
        if self.is_open:
            draft = trap_kinds.delete_kind(state.draft, state.catalogue, state.library, self.name)
            state.change("Delete kind of trap", draft)

    def _rename(self, new: str) -> None:
        if self.is_open:
            draft = trap_kinds.rename_kind(self.state.draft, self.state.catalogue, self.name, new)
            self.state.change("Rename kind of trap", draft, (self._merge_token, "name"))
            self.name = new

    def _put_in_library(self) -> None:
        state = self.state
        if self.is_open:
            state.refresh_library()
            try:
                name, path = put_in_library(
                    state.library, state.draft, self.name, state.document.folder, "traps"
                )
            except BadInput as error:
                state.ui.notify(str(error))
                return
            state.refresh_library()
            state.ui.notify(printable(f"“{name}” is in your library, in {path}."))

    def _write_at(self, place: Place, value: object) -> None:
        """Raises ValueError if the kind would have a fault."""
        if not self.is_open:
            return
        keys = with_value(Trap, self._keys, place, value)
        if place == ("condition",) and value and "rounds" not in fields_in(Trap, keys):
            keys["rounds"] = _USUAL_ROUNDS  # a condition is refused without them
        draft = trap_kinds.with_kind(self.state.draft, self.name, keys)
        try:
            catalogue = self.state.catalogue_of(draft)
        except BadInput as error:
            raise ValueError(capital(error.problems[0].fault)) from None
        self.state.change("Change kind of trap", draft, (self._merge_token, *place))
        self.state.catalogue = catalogue
