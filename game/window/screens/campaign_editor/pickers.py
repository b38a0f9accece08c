"""The lists from which a campaign's flags, items, recruits, figures and definitions are chosen."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from game.content.catalogue import possessions
from game.content.catalogue.catalogue import TABLES, Catalogue
from game.content.catalogue.raw_tables import Rows
from game.content.files.errors import BadInput
from game.content.library.borrowing import borrowed_rows
from game.content.library.reading import library_folder, user_library
from game.content.names import folded, split_plus
from game.content.phrases import capital, counted
from game.content.scenario.scenario import Force
from game.editing.campaign.draft import KeyPath
from game.editing.campaign.story_edits import flag_notes
from game.editing.definitions import library_rows_for, token_notice, with_pictures_copied
from game.editing.warband.member import with_plus
from game.match.library import EFFECT_CHECKS
from game.window.gui.dialogs import MessageBox, Picker
from game.window.gui.lists import ListItem
from game.window.gui.widgets import Action, Button
from game.window.screens.campaign_editor.name_dialog import NameDialog
from game.window.screens.campaign_editor.state import CampaignEditorState
from game.window.screens.sheet.choices import MAX_PLUS, class_choices, weapon_notes
from game.window.screens.sheet.chooser import Chooser
from game.window.screens.sheet.edits import unit_entry
from game.window.screens.sheet.entries import describe_possession

OnName = Callable[[str], object]


def _entries(notes: Mapping[str, str], take: OnName) -> list[ListItem]:
    return [ListItem(Button(name, partial(take, name)), note) for name, note in notes.items()]


class CampaignPickers:
    def __init__(self, state: CampaignEditorState) -> None:
        self.state, self.context = state, state.context

    def flag(self, take: OnName) -> None:
        note = "Make a flag of your own in an outcome, or for a foe who gets away."
        Picker(self.context, "Choose a flag", _entries(flag_notes(self.state.draft), take), note).show()

    def flag_to_set(self, take: OnName, suggested: str = "") -> None:
        note = "Texts, jobs, wares, figures and endings can depend on it."
        new = NameDialog(self.context, "Name the flag", note, take, suggested)
        if known := _entries(flag_notes(self.state.draft, own_only=True), take):
            Picker(self.context, "Choose a flag", [ListItem(Button("A new flag…", new.show)), *known]).show()
        else:
            new.show()

    # Names in a battle's scenario.

    def _from_scenario(self, title: str, find: Callable[[], dict[str, str]], take: OnName) -> None:
        try:
            notes = find()
        except (BadInput, ValueError) as error:
            MessageBox(self.context, "Its scenario cannot be read", str(error)).show()
        else:
            Picker(self.context, title, _entries(notes, take)).show()

    def side(self, battle: KeyPath, take: OnName) -> None:
        forces = partial(self.state.files.forces, str(battle[1]))
        self._from_scenario("The company takes the place of", lambda: _sides(forces()), take)

    def figure(self, battle: KeyPath, take: OnName) -> None:
        forces = partial(self.state.files.others, str(battle[1]))
        self._from_scenario("Who may get away?", lambda: _figures(forces()), take)

    def figures(self, battle: KeyPath, take: OnName) -> None:
        def notes() -> dict[str, str]:
            forces = self.state.files.others(str(battle[1]))
            groups = {
                x.group: f"a group of {force.name}" for force in forces for x in force.recruits if x.group
            }
            return groups | _sides(forces) | _figures(forces)

        self._from_scenario("Who is left out?", notes, take)

    # Definitions. One from the user's library is copied into the campaign.

    def _catalogues(self) -> tuple[Catalogue, Catalogue]:
        return user_library(EFFECT_CHECKS).catalogue, self.state.files.catalogue()

    def _with_definitions(self, wanted: Mapping[str, Any], then: Action) -> None:
        """`wanted` holds keys that name definitions, or are definitions."""
        state = self.state
        data = {**{table: state.draft.get((table,), {}) for table in TABLES}, "wanted": wanted}

        def copy(given: Rows) -> None:
            try:
                given = with_pictures_copied(given, library_folder(), state.document.folder)
                rows = library_rows_for(data, state.document.folder)
            except BadInput as error:
                MessageBox(self.context, "It cannot be added", str(error)).show()
                return
            draft = state.draft
            for table, each in (*given.items(), *rows.items()):
                draft = draft.with_value((table,), {**draft.get((table,), {}), **each})
            state.change("copying in the library's definitions", draft)
            then()

        run = partial(copy, {table: wanted[table] for table in TABLES if isinstance(wanted.get(table), dict)})
        has_pictures = token_notice([wanted, borrowed_rows(user_library(EFFECT_CHECKS), data)])
        state.with_own_folder(run) if has_pictures else run()

    def item(self, take: OnName) -> None:
        def entry(name: str, catalogue: Catalogue) -> ListItem:
            thing = possessions.find(catalogue, name)
            action = partial(self._with_definitions, {"items": [name]}, partial(take, name))
            return ListItem(Button(capital(name), action, tip=describe_possession(thing)))

        def magical(query: str) -> list[ListItem]:
            """Arms and armour with each plus, once a search has narrowed them down."""
            wanted = folded(split_plus(query)[0].rstrip("+ "))
            found = [name for name in arms if len(wanted) > 2 and wanted in folded(name)]
            pluses = ((with_plus(name, n), arms[name]) for name in found for n in range(1, MAX_PLUS + 1))
            more = (entry(*x) for x in pluses if folded(query) in folded(x[0]) and x[0] not in things)
            return [ListItem(chooser.closing(each.button)) for each in more]

        catalogues = self._catalogues()
        things = {name: each for each in catalogues for name in possessions.offered(each)}
        arms = {name: each for each in catalogues for name in _arms(each)}
        entries = [entry(name, each) for name, each in sorted((arms | things).items(), key=lambda x: x[0])]
        chooser: Chooser = Chooser(self.context, "Choose an item", entries, more=magical)
        chooser.show()

    def unit(self, take: OnName) -> None:
        entries = {
            name: unit_entry(
                each, name, unit, partial(self._with_definitions, {"unit": name}, partial(take, name))
            )
            for each in self._catalogues()
            for name, unit in class_choices(each, None).items()
        }
        Chooser(self.context, "Who joins?", list(entries.values())).show()

    def definition(self) -> None:
        library, state = user_library(EFFECT_CHECKS), self.state

        def write(table: str, name: str) -> None:
            if state.draft.get((table, name)) is None:
                state.put((table, name), {}, merge=False)
            state.go_to((table, name))

        entries = [
            ListItem(
                Button(capital(name), partial(self._with_definitions, {table: {name: row.keys}}, str)), table
            )
            for table in TABLES
            for name, row in library.rows(table).items()
        ]
        for table in TABLES:
            dialog = NameDialog(
                self.context, "Name the definition", f"It goes in [{table}].", partial(write, table)
            )
            entries.append(ListItem(Button(f"Write one for [{table}]…", dialog.show)))
        Picker(self.context, "Add a definition", entries, "Those in your library are listed first.").show()


def _arms(catalogue: Catalogue) -> Iterable[str]:
    names = (*weapon_notes(catalogue), *catalogue.armour.entries, *catalogue.shields.entries)
    return (each for each in names if each != "none")


def _sides(forces: list[Force]) -> dict[str, str]:
    return {each.name: f"a side of {counted(len(each.recruits), 'figure')}" for each in forces}


def _figures(forces: list[Force]) -> dict[str, str]:
    return {each.name: force.name for force in forces for each in force.recruits}
