"""The Dungeon tab: the page of the selected door, trap, chest, note or trigger, or a list of them."""

from functools import partial

from pygame import FRect

from game.content.files.toml_reader import tidy_prose
from game.content.phrases import capital, counted
from game.content.scenario.form import MAX_TEXT
from game.editing.scenario import features, trap_kinds
from game.editing.scenario.draft import Keys
from game.editing.scenario.features import FeatureRef, Kind
from game.window.art.brush import GOLD
from game.window.gui.dialogs import Picker
from game.window.gui.lists import ListItem
from game.window.gui.responsive_layout import fit_h
from game.window.gui.text_area import TextArea
from game.window.gui.widgets import Button
from game.window.screens.editor.feature_tools import add_feature
from game.window.screens.editor.sidebar.feature_rows import trap_notes
from game.window.screens.editor.sidebar.tab_base import SidebarPage, below
from game.window.screens.editor.sidebar.trap_kind_rows import TrapKindRows
from game.window.screens.editor.sidebar.trigger_rows import (
    TriggerPickers,
    TriggerRows,
    lock_summary,
    when_summary,
)
from game.window.screens.editor.state import EditorState, Tool

_TOOLS = {Kind.DOOR: Tool.DOOR, Kind.TRAP: Tool.TRAP, Kind.CHEST: Tool.CHEST, Kind.NOTE: Tool.NOTE}
_HEADING_TIPS = {Kind.TRIGGER: "Its number in the list. It fires only once."}
_FOOTER, _HEADING = 40, 40


def _summary(kind: Kind, keys: Keys) -> str:
    if kind is Kind.TRIGGER:
        return when_summary(keys["when"])
    if kind is Kind.NOTE:
        return "secret: " * bool(keys.get("secret")) + " ".join(keys["text"].split())
    gold, items = keys.get("gold"), keys.get("items")
    parts = (
        gold and f"{gold:,} gold",
        items and counted(len(items), "item"),
        lock_summary(keys),
        keys.get("trap"),
    )
    return ", ".join(filter(None, parts))


class DungeonTab(SidebarPage):
    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self._kind = TrapKindRows(state, self.column)
        self._text = TextArea(state.ui, "Text", "Write what is seen here.", MAX_TEXT)
        self._says = TextArea(
            state.ui, "Says", "Write what the players are told when it fires, if anything.", MAX_TEXT
        )
        self._shown: object = None

    def cache_key(self) -> object:
        state, scroll = self.state, (self._text.scroller.first, self._says.scroller.first)
        draft, kind = state.draft, self._kind.is_open and self._kind.name
        return (
            state.feature,
            kind,
            draft.keys,
            draft.map_keys,
            draft.layout.doors,
            draft.sides,
            state.library,
            scroll,
        )

    def draw(self, rect: FRect) -> None:
        state, column, ref = self.state, self.column, self.state.feature
        if is_new := self._shown != (shown := (ref, self._kind.is_open)):
            self._shown, column.scroller.first = shown, 0
        footer, above = below(rect, rect.h - _FOOTER + 4), rect.move_to(h=rect.h - _FOOTER)
        if ref and (keys := features.keys_of(state.draft, ref)):
            self._draw_feature(above, ref, keys)
            if is_new and state.tool is Tool.NOTE and keys.get("text") == features.NEW_NOTE_TEXT:
                self.ui.focus_on(self._text)  # or the first words would be taken for the keys of tools
            delete = Button(f"Delete {ref.kind.noun}", partial(self._delete, ref))
            done = Button("Done", partial(state.select_feature, None), tip="Back to the list.", main=True)
            column.button_row(footer, [delete, done], 18)
        elif self._kind.is_open:
            self._kind.add()
            column.button_row(footer, self._kind.buttons(), 18)
            column.draw(above)
        else:
            self._add_lists()
            column.draw(rect)

    def _delete(self, ref: FeatureRef) -> None:
        if self.state.feature == ref:
            self.state.change("a deletion", features.put(self.state.draft, ref, None))
            self.state.select_feature(None)

    def _draw_feature(self, rect: FRect, ref: FeatureRef, keys: Keys) -> None:
        rows, column = TriggerRows(self.state, self.column, ref), self.column
        self.ui.hotspot(rect.move_to(h=_HEADING), tip=_HEADING_TIPS.get(ref.kind, "Its column and its row."))
        self.ui.text(features.title_of(ref, keys), rect.left, rect.top + 24, 20, GOLD, "Title", room=rect.w)
        rect, height = below(rect, _HEADING), fit_h(self.ui, 150, 100)
        if ref.kind is Kind.NOTE:
            text = "" if keys["text"] == features.NEW_NOTE_TEXT else keys["text"]
            self._text.draw(
                rect.move_to(h=height),
                text,
                lambda x: rows.put("text", tidy_prose(x) or features.NEW_NOTE_TEXT),
            )
            rect = below(rect, height + 8)
        elif ref.kind is Kind.TRIGGER:
            self._says.draw(
                rect.move_to(h=height), keys.get("say", ""), lambda x: rows.put("say", tidy_prose(x))
            )
            rect = below(rect, height + 8)
        {
            Kind.DOOR: rows.add_door,
            Kind.TRAP: rows.add_trap,
            Kind.CHEST: rows.add_chest,
            Kind.NOTE: rows.add_note,
            Kind.TRIGGER: rows.add_trigger,
        }[ref.kind]()
        column.draw(rect)

    def _add_lists(self) -> None:
        state, column = self.state, self.column
        for kind in (Kind.TRIGGER, Kind.CHEST, Kind.TRAP, Kind.NOTE, Kind.DOOR):
            add = partial(state.set_tool, _TOOLS[kind]) if kind in _TOOLS else self._add_trigger
            column.title(capital(kind), Button(f"Add {kind.noun}", add))
            for ref, keys in features.each_of(state.draft, kind):
                column.link(
                    Button(features.title_of(ref, keys), partial(self._go_to, ref)), _summary(kind, keys)
                )
        tip = "Copy any kind, and change the copy."
        column.title("Your kinds of trap", Button("New kind", self._offer_kinds, tip=tip))
        for name in trap_kinds.own_kinds(state.draft):
            column.link(Button(capital(name), partial(self._kind.open, name)), "")

    def _go_to(self, ref: FeatureRef) -> None:
        self.state.select_feature(ref)
        self.state.look_at = features.square_of(self.state.draft, ref)

    def _add_trigger(self) -> None:
        state = self.state
        TriggerPickers(state).ask_when(
            lambda draft, when: add_feature(state, Kind.TRIGGER, {"when": when}, draft), {}
        )

    def _offer_kinds(self) -> None:
        notes = trap_notes(self.state.catalogue).items()
        entries = [
            ListItem(Button(capital(name), partial(self._kind.create, name), tip=x)) for name, x in notes
        ]
        Picker(self.state.context, "Start from which trap?", entries).show()
