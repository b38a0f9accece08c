"""The state that the campaign editor's panels share: the document, and the page that is open."""

from collections.abc import Callable

from game.content.campaign.form import VERDICTS
from game.content.catalogue.catalogue import TABLES
from game.content.files.errors import printable
from game.editing.campaign.document import CampaignDocument
from game.editing.campaign.draft import ENTRY_KEYS, STORY_TABLES, CampaignDraft, KeyPath
from game.editing.campaign.named_files import NamedFiles
from game.window.gui.context import Context
from game.window.gui.widgets import Action

_TAB_BY_KEY = {"economy": "economy", "shop": "shop", **dict.fromkeys((*TABLES, "definitions"), "definitions")}


class CampaignEditorState:
    def __init__(
        self, context: Context, document: CampaignDocument, with_own_folder: Callable[[Action], None]
    ) -> None:
        """`with_own_folder` runs an action once the campaign has a folder to which files may be added."""
        self.context, self.ui, self.document = context, context.ui, document
        self.with_own_folder, self.files = with_own_folder, NamedFiles(document)
        self.files.refresh()
        self._place: KeyPath = ()

    @property
    def draft(self) -> CampaignDraft:
        return self.document.draft

    def go_to(self, place: KeyPath) -> None:
        self._place = place

    @property
    def page(self) -> KeyPath:
        """The page that shows the place last gone to, or the nearest that an undo has left."""
        place, page = self._place, KeyPath()
        if not place:
            return page
        if place[0] in STORY_TABLES:
            if not place[1:] or self.draft.get(place[:2]) is None:
                return page
            page = place[: 3 if place[0] == "battles" and place[2:] and place[2] in VERDICTS else 2]
        entry = place[: len(page) + 2]
        has_page = len(entry) == len(page) + 2 and (
            entry[-2] in ENTRY_KEYS or (not page and entry[0] in TABLES)
        )
        if has_page and isinstance(self.draft.get(entry), dict):
            return entry
        return page or ((_TAB_BY_KEY[str(place[0])],) if place[0] in _TAB_BY_KEY else ())

    @property
    def card(self) -> KeyPath:
        """The selected battle or ending, or () for the campaign itself."""
        page = self.page
        return page[:2] if page and page[0] in STORY_TABLES else ()

    def title_of(self, card: KeyPath) -> str:
        if not card:
            return self.document.name
        if card[0] == "endings":
            return printable(self.draft.get((*card, "title"), card[1]))
        return self.files.title(self.draft.get((*card, "scenario"), "")) or printable(str(card[1]))

    def change(self, name: str, draft: CampaignDraft) -> None:
        self.document.change(name, draft)

    def put(self, path: KeyPath, value: object, merge: bool = True) -> None:
        self.document.change(_step_name(path), self.draft.with_value(path, value), path if merge else None)

    def add(self, path: KeyPath, item: object) -> None:
        self.change(_step_name(path), self.draft.with_added(path, item))

    def move(self, path: KeyPath, by: int) -> None:
        """Move an item within its list."""
        items, index = list(self.draft.get(path[:-1], ())), int(path[-1])
        if index < len(items) and 0 <= index + by < len(items):
            items.insert(index + by, items.pop(index))
            self.put(path[:-1], items, merge=False)

    def remove(self, path: KeyPath) -> None:
        self.put(path, None, merge=False)


def _step_name(path: KeyPath) -> str:
    keys = path[1:] if path[0] in STORY_TABLES else path
    return f"the change to {', '.join(each for each in keys if isinstance(each, str))}"
