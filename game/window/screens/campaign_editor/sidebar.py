"""The campaign editor's sidebar, which shows the page of whatever is selected."""

from functools import partial

import pygame
from pygame import FRect

from game.content.campaign.form import VERDICTS
from game.content.catalogue.catalogue import TABLES
from game.content.files.errors import BadInput
from game.content.files.toml_reader import TomlFile, tidy_prose
from game.content.phrases import capital
from game.content.scenario.form import MAX_TEXT
from game.editing.campaign.draft import ENTRY_KEYS, KeyPath
from game.editing.campaign.key_labels import place_labels
from game.editing.scenario.toml_format import as_lines
from game.window.art.brush import DIM, GOLD
from game.window.gui.text_area import TextArea
from game.window.gui.text_field import TextField
from game.window.gui.widgets import Button
from game.window.screens.campaign_editor import campaign_pages, card_pages
from game.window.screens.campaign_editor.key_rows import KeyRows
from game.window.screens.campaign_editor.story_actions import StoryActions
from game.window.screens.editor.sidebar.tab_base import below

_CAMPAIGN_TABS: dict[str, KeyPath] = {
    "Story": (),
    "Economy": ("economy",),
    "Shop": ("shop",),
    "Definitions": ("definitions",),
}
_TEXT_HEIGHT = 290


class CampaignSidebar:
    def __init__(self, actions: StoryActions) -> None:
        self.state, self.ui, self._actions = actions.state, actions.ui, actions
        self._rows = KeyRows(self.state)
        self._paragraph = TextArea(self.ui, "Paragraph", "Write a few sentences.", MAX_TEXT)
        self._definition = TextArea(self.ui, "Definition", "Its keys, one on each line.", 20_000)
        self._about = TextArea(self.ui, "About", "A sentence or two for the list of campaigns.", MAX_TEXT)
        self._syntax_fault = ""
        self._page: KeyPath = ()
        self._scrolled: dict[KeyPath, int] = {}

    @property
    def _is_entry(self) -> bool:
        """Whether the page is that of one item of a list, or of one definition."""
        page = self.state.page
        return bool(page[1:]) and (isinstance(page[-1], int) or page[0] in TABLES)

    def back(self) -> None:
        """From an entry to its list, and from there to the campaign. An entry that is empty is dropped."""
        state, page = self.state, self.state.page
        if self._is_entry and isinstance(page[-1], int) and not state.draft.get(page):
            state.remove(page)
        state.go_to(page[:-1] if self._is_entry else ())

    def draw(self, rect: FRect) -> None:
        state, ui, page, scroller = self.state, self.ui, self.state.page, self._rows.scroller
        if page != self._page:
            self._scrolled[self._page], self._page, self._syntax_fault = scroller.first, page, ""
            scroller.first = self._scrolled.get(page, 0)
            self._focus_on_empty_paragraph(page)
        focus = ui.focus
        typing = (focus, focus.text, focus.caret, focus.selected) if isinstance(focus, TextField) else None
        scrolls = (
            scroller.first,
            *(x.scroller.first for x in (self._paragraph, self._definition, self._about)),
        )
        key = self, state.draft, page, state.files.stamps, typing, scrolls
        ui.cached("campaign's sidebar", rect, key, partial(self._draw, rect, page))

    def _focus_on_empty_paragraph(self, page: KeyPath) -> None:
        if self._is_entry and ENTRY_KEYS.get(str(page[-2])) == "text" and not self.state.draft.get(page):
            self._paragraph.focus_empty(partial(self._write_paragraph, page))

    def _write_paragraph(self, page: KeyPath, text: str) -> None:
        self.state.put((*page, "text"), tidy_prose(text))

    def _draw(self, rect: FRect, page: KeyPath) -> None:
        state, ui, rows, inside = self.state, self.ui, self._rows, rect.inflate(-28, -24)
        ui.panel(rect)
        ui.text(state.title_of(state.card), inside.left, inside.top + 21, 21, GOLD, "Title", room=inside.w)
        bar, body = FRect(inside.left, inside.top + 34, inside.w, 34), below(inside, 78)
        if self._is_entry:
            rows.button_row(bar, self._entry_buttons(page), 17)
            body = self._draw_entry(page, body)
        else:
            if tabs := self._tabs():
                buttons = [Button(name, partial(state.go_to, at), on=at == page) for name, at in tabs.items()]
                rows.button_row(bar, buttons, 17)
            else:
                body = below(inside, 34)
            if not page:
                body = self._draw_name_and_about(body)
            self._add_rows(page)
        rows.draw(body)

    def _draw_name_and_about(self, body: FRect) -> FRect:
        """Returns the room that is left for the rows."""
        draft, put = self.state.draft, self.state.put
        name, about = draft.get(("name",), ""), draft.get(("about",), "")
        self._rows.field(body.move_to(h=36), "Name the campaign", name, partial(put, ("name",)), 20)
        box = FRect(body.left, body.top + 42, body.w, 82)
        self._about.draw(box, about, lambda text: put(("about",), tidy_prose(text)), 17)
        return below(body, 132)

    def _tabs(self) -> dict[str, KeyPath]:
        card = self.state.card
        if not card:
            return _CAMPAIGN_TABS
        return {"Job": card, **{capital(x): (*card, x) for x in VERDICTS}} if card[0] == "battles" else {}

    def _add_rows(self, page: KeyPath) -> None:
        rows, actions = self._rows, self._actions
        match page:
            case ("battles", _):
                card_pages.add_battle_rows(rows, actions, page)
            case ("battles", _, _):
                card_pages.add_outcome_rows(rows, actions, page)
            case ("endings", _):
                card_pages.add_ending_rows(rows, actions, page)
            case ("economy",):
                campaign_pages.add_economy_rows(rows)
            case ("shop",):
                campaign_pages.add_shop_rows(rows)
            case ("definitions",):
                campaign_pages.add_definition_rows(rows)
            case _:
                campaign_pages.add_story_rows(rows, actions)

    # The page of one entry.

    def _entry_buttons(self, page: KeyPath) -> list[Button]:
        buttons = [Button("Back", self.back, pygame.K_ESCAPE)]
        if isinstance(index := page[-1], int):
            count = len(self.state.draft.get(page[:-1]))
            for label, by, end in (("Move up", -1, "first"), ("Move down", 1, "last")):
                refusal = None if 0 <= index + by < count else f"It is the {end}."
                buttons.append(Button(label, partial(self._move, page, by), refusal=refusal))
        return buttons

    def _move(self, page: KeyPath, by: int) -> None:
        self.state.move(page, by)
        self.state.go_to((*page[:-1], int(page[-1]) + by))

    def _draw_entry(self, page: KeyPath, body: FRect) -> FRect:
        """Returns the room that is left for the rows."""
        state, rows, box = self.state, self._rows, body.move_to(h=_TEXT_HEIGHT)
        if page[0] in TABLES:
            self._definition.draw(
                box, as_lines(state.draft.get(page)), partial(self._write_definition, page), 17
            )
            rows.title(f"{page[1]}, in [{page[0]}]")
            rows.note(self._syntax_fault or "Write its keys as in a scenario's file, one on each line.")
        elif page[-2] == "shop":
            choose = partial(rows.pickers.item, partial(state.put, (*page, "item")))
            rows.picked("ware", state.draft.get((*page, "item")), choose, "Click to choose another.")
            rows.conditions(page, "It is for sale")
            return body
        elif page[-2] == "without":
            choose_who = partial(rows.pickers.figures, state.card)
            rows.names_at("Left out", (*page, "who"), choose_who, "Figures, groups or sides.")
            rows.conditions(page, "They are left out")
            return body
        else:
            where = ", ".join(place_labels(page[len(state.card) :]))
            self.ui.text(f"{where}: paragraph {int(page[-1]) + 1}", box.left, box.top + 14, 17, DIM)
            self._paragraph.draw(
                below(box, 24), state.draft.get((*page, "text"), ""), partial(self._write_paragraph, page)
            )
            rows.note("{company} and {leader} stand for those names. Esc ends the typing.")
            rows.conditions(page, "It is told")
        return below(body, _TEXT_HEIGHT + 10)

    def _write_definition(self, page: KeyPath, text: str) -> None:
        try:
            self.state.put(page, TomlFile(text, "").data)
            self._syntax_fault = ""
        except BadInput as error:
            self._syntax_fault = f"Not kept yet. {capital(str(error))}"
