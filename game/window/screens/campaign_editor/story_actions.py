"""The commands that change a story's shape, or add files to it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.content.campaign.form import MAX_BATTLES, MAX_COMPANIES, MAX_ENDINGS
from game.content.files.errors import BadInput, printable
from game.content.files.folders import user_folder
from game.content.scenario.warband import Warband
from game.editing.campaign import copy_into_folder, story_edits
from game.editing.campaign.draft import STORY_TABLES, KeyPath
from game.editing.campaign.named_files import file_title
from game.editing.campaign.story_edits import MAX_ID_LENGTH, START, StoryLink
from game.editing.scenario.document import ScenarioDocument
from game.match import library
from game.window.gui.dialogs import MessageBox, Picker
from game.window.gui.file_dialog import FileDialog
from game.window.gui.lists import ListItem
from game.window.gui.warband_list import warband_entries
from game.window.gui.widgets import Action, Button
from game.window.keys.mac import shortcut_name
from game.window.screens.campaign_editor.name_dialog import NameDialog
from game.window.screens.campaign_editor.state import CampaignEditorState

_LIMITS = {"battles": MAX_BATTLES, "endings": MAX_ENDINGS, "companies": MAX_COMPANIES}
_OnFile = Callable[[str], object]  # is given a file's name in the campaign's folder


class StoryActions:
    def __init__(self, state: CampaignEditorState, set_aside: Action) -> None:
        """`set_aside` is called before the scenario editor opens."""
        self._set_aside = set_aside
        self.state, self.context, self.ui = state, state.context, state.ui

    def refusal_to_add(self, key: str) -> str | None:
        draft = self.state.draft
        if key in STORY_TABLES and draft.get(("endless",)):
            return "An endless campaign's jobs are generated. Turn Endless off first."
        return f"The limit is {_LIMITS[key]}." if len(draft.get((key,), ())) >= _LIMITS[key] else None

    # Files.

    def _copy_in(self, copy: Callable[[Path], str], then: _OnFile) -> None:
        def run() -> None:
            try:
                name = copy(self.state.document.folder)
            except BadInput as error:
                MessageBox(self.context, "It cannot be added", str(error)).show()
            else:
                then(name)
                self.state.files.refresh()

        self.state.with_own_folder(run)

    def _choose_scenario(self, title: str, then: _OnFile) -> None:
        def take(path: Path) -> None:
            self._copy_in(partial(copy_into_folder.add_scenario, path), then)

        def make(name: str) -> None:
            def use_and_open(file: str) -> None:
                then(file)
                self.open_scenario(self.state.card)

            self._copy_in(partial(copy_into_folder.add_blank_scenario, name), use_and_open)

        document = self.state.document
        note = "It opens in the scenario editor. Save it there, and Leave comes back here."
        new = NameDialog(self.context, "Name the battle", note, make)
        browse = FileDialog(self.context, title, user_folder("scenarios"), (".toml",), take)
        used = {*map(self.state.files.path_of, self.state.draft.get(("companies",), ())), document.path}
        beside = [x for x in sorted(document.folder.glob("[!.]*.toml")) if x not in used]
        entries = [
            ListItem(Button("A new scenario…", new.show)),
            ListItem(Button("Another file…", browse.show)),
        ]
        for paths, where in (
            (library.user_scenario_paths(), "yours"),
            (beside[: 2 * MAX_BATTLES], "in this campaign"),
            (library.shipped().values(), "shipped"),
        ):
            titled = sorted((file_title(x), x) for x in paths)
            entries += [ListItem(Button(name, partial(take, x)), where) for name, x in titled]
        Picker(
            self.context, title, entries, "One from elsewhere is copied into the campaign's folder."
        ).show()

    def add_battle(self) -> None:
        self._choose_scenario("Add a battle", self._add_battle)

    def add_battle_from(self, path: Path) -> None:
        if refusal := self.refusal_to_add("battles"):
            self.ui.notify(refusal)
        else:
            self._copy_in(partial(copy_into_folder.add_scenario, path), self._add_battle)

    def _add_battle(self, file: str) -> None:
        state = self.state
        key = story_edits.unused_id(state.draft, "battles", Path(file).stem)
        state.change(f"adding {key}", story_edits.add_battle(state.draft, key, file, state.card))
        state.go_to(("battles", key))

    def change_scenario(self, card: KeyPath) -> None:
        self._choose_scenario("Its scenario", partial(self.state.put, (*card, "scenario"), merge=False))

    def open_scenario(self, card: KeyPath) -> None:
        def run() -> None:
            try:
                if path := self.state.files.path_of(self.state.draft.get((*card, "scenario"), "")):
                    self._set_aside()
                    self.context.navigator.show_editor(ScenarioDocument.open(path))
                else:
                    self.ui.notify("Its scenario's file is missing. Choose another.")
            except BadInput as error:
                MessageBox(self.context, "It cannot be opened", str(error)).show()

        self.state.with_own_folder(run)

    def add_company(self) -> None:
        def take(warband: Warband) -> None:
            self._copy_in(
                partial(copy_into_folder.add_company, warband), partial(self.state.add, ("companies",))
            )

        note = "A warband from the figure builder is copied in. To change it, remove it and add it again."
        Picker(self.context, "Add a company", warband_entries(self.context, take), note).show()

    # Cards and links.

    def add_ending(self) -> None:
        state = self.state

        def add(title: str) -> None:
            card = "endings", story_edits.unused_id(state.draft, "endings", title)
            state.change(f"adding {card[1]}", state.draft.with_value(card, {"title": title}))
            state.go_to(card)

        NameDialog(self.context, "Name the ending", "This is its title, which the player reads.", add).show()

    def rename(self) -> None:
        state = self.state
        if not state.card:
            return
        table, old = map(str, state.card)

        def accept(new: str) -> None:
            state.change(f"renaming {old}", renamed(new))
            state.go_to((table, new))

        renamed = partial(story_edits.rename, state.draft, table, old)
        note = "Links and flags know it by its id, and they follow the change. Players do not see it."
        NameDialog(self.context, "Change its id", note, accept, old, renamed, MAX_ID_LENGTH).show()

    def delete(self) -> None:
        state = self.state
        if card := state.card:
            draft, notice = story_edits.delete(state.draft, *map(str, card))
            state.change(f"deleting {card[1]}", draft)
            self.ui.notify(printable(f"{notice} {shortcut_name('Z')} undoes it."))

    def toggle_link(self, link: StoryLink) -> None:
        state = self.state
        verb = "unlinking" if story_edits.is_linked(state.draft, link) else "linking"
        state.change(f"{verb} {link.target[1]}", story_edits.toggle_link(state.draft, link))
        state.go_to((*link.source, link.kind) if link.source else ())
        if verb == "unlinking":
            self.ui.notify(
                printable(f"Unlinked {state.title_of(link.target)}. {shortcut_name('Z')} undoes it.")
            )

    def choose_link(self, source: KeyPath, kind: str) -> None:
        state, entries = self.state, []
        for card in ((table, key) for table in STORY_TABLES for key in state.draft.ids(table)):
            if story_edits.can_link(link := StoryLink(source, kind, card)):
                notes = [printable(card[1]) if card[0] == "battles" else "an ending"]
                notes += ["linked"] * story_edits.is_linked(state.draft, link)
                button = Button(state.title_of(card), partial(self.toggle_link, link))
                entries.append(ListItem(button, " · ".join(notes)))
        title = "The story starts with" if kind == START else f"If {state.title_of(source)} is {kind}"
        Picker(self.context, title, entries, "Choose one that is linked to unlink it.").show()
