"""A member's prepared spells, and the lists from which it prepares and learns others."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from pygame import FRect

from game.campaign import belongings, spellbooks
from game.campaign.state import CompanyMember
from game.content.phrases import capital, counted
from game.window.art.brush import INK
from game.window.gui.dialogs import Picker
from game.window.gui.lists import ListItem
from game.window.gui.text_rendering import Face
from game.window.gui.widgets import Button
from game.window.screens.camp import parchment_drawing
from game.window.screens.camp.gear_text import spell_tip
from game.window.screens.camp.member_summary import MemberSummary
from game.window.screens.camp.model import CampModel
from game.window.screens.sheet.columns import FADED, LIT, RED

_NOTHING_TO_LEARN = "There is nothing to learn. A new spell comes with each level, or from a scroll."


class SpellColumn:
    def __init__(self, model: CampModel) -> None:
        self._model, self.ui, self._scroller = model, model.ui, parchment_drawing.InkScroller(model.ui)

    def draw(self, rect: FRect, summary: MemberSummary) -> None:
        ui, member, size, slots = self.ui, summary.member, parchment_drawing.text_size(self.ui), summary.slots
        body = parchment_drawing.under_heading(ui, rect, "Spells")
        if member.known or member.free_spells:
            label = f"Learn {summary.spells_to_learn}" if summary.spells_to_learn else "Learn"
            tip = "Add a spell to its book: one that comes with a level, or one from a scroll."
            learn = Button(
                label, partial(self._offer_learning, member), tip=tip, on=bool(summary.spells_to_learn)
            )
            has_scroll = self._model.derived(("scrolls", member.id), lambda: any(self._scrolls(member)))
            if not (summary.spells_to_learn or has_scroll):
                learn = replace(learn, refusal=_NOTHING_TO_LEARN)
            ui.button(FRect(rect.right - 86, rect.top - 2, 86, 28), learn)
        for index, row in self._scroller.rows(body, len(slots), parchment_drawing.row_height(ui)):
            slot, y = slots[index], row.centery + size * 0.32
            label = capital(slot.spell or "choose a spell")
            tip, is_spent = self._model.derived(
                ("slot", member.id, index), partial(self._about, summary, index)
            )
            if ui.hotspot(row, Button(label, partial(self._offer_spells, summary, index), tip=tip)):
                ui.fill(row, LIT, 5)
            ui.text(str(slot.level), row.left + 10, y, size - 1, RED, "Bold", 0.5)
            colour = parchment_drawing.GREYED if is_spent else INK if slot.spell else parchment_drawing.GREEN
            face: Face = "Medium" if slot.spell else "BoldItalic"
            ui.text(label, row.left + 26, y, size, colour, face, room=row.w - 30 - 38 * is_spent)
            ui.text("used" * is_spent, row.right - 4, y, size - 2, FADED, "MediumItalic", 1)

    def _about(self, summary: MemberSummary, index: int) -> tuple[str, bool]:
        """The slot's tooltip, and whether its spell has been used."""
        slot = summary.slots[index]
        which = f"A slot for {slot.spell_list} spells of level {slot.level}. Click to choose its spell."
        if not slot.spell:
            return which, False
        earlier = Counter(each.spell for each in summary.slots[:index])[slot.spell]
        is_spent = earlier >= (summary.member.character.spells or []).count(slot.spell)
        about = spell_tip(self._model.run.catalogue.spells[slot.spell])
        return about + " A night's rest brings it back." * is_spent + f"\n{which}", is_spent

    def _offer_spells(self, summary: MemberSummary, index: int) -> None:
        model, member, slot = self._model, summary.member, summary.slots[index]
        entries = []
        for spell in spellbooks.choices_for(model.run, member, slot):
            action = partial(spellbooks.prepare_in, member_id=member.id, index=index, name=spell.name)
            do = partial(model.do, action, "page")
            button = Button(capital(spell.name), do, tip=spell_tip(spell), on=spell.name == slot.spell)
            entries.append(ListItem(button, f"level {spell.lists[slot.spell_list]}"))
        note = "" if member.rested else "After a battle, a new spell needs a night's rest."
        Picker(model.context, f"{member.name} prepares", entries, note).show()

    def _offer_learning(self, member: CompanyMember) -> None:
        model, entries = self._model, list(self._scrolls(member))
        for spell in spellbooks.learnable(model.run, member) if member.free_spells else ():
            action = partial(spellbooks.choose_spell, member_id=member.id, name=spell.name)
            do = partial(model.do, action, "page", partial(self._tell, member, spell.name))
            level = min(spell.lists[x] for x in spellbooks.slots_of(model.run, member) if x in spell.lists)
            entries.append(ListItem(Button(capital(spell.name), do, tip=spell_tip(spell)), f"level {level}"))
        note = f"Choose {counted(member.free_spells, 'spell')}. " * bool(member.free_spells)
        note += "Each level brings a spell. A scroll is used up if it is copied, and kept if that fails."
        Picker(model.context, f"{member.name} learns", entries, note).show()

    def _scrolls(self, member: CompanyMember) -> Iterator[ListItem]:
        """Wherever in the company they are."""
        model, run, seen = self._model, self._model.run, set(member.known)
        for owner in (member.id, None, *(each.id for each in run.state.members)):
            for scroll in belongings.held_by(run, owner):
                if (name := spellbooks.scroll_spell(run, scroll)) and name not in seen:
                    seen.add(name)
                    action = partial(spellbooks.copy_scroll, member_id=member.id, scroll=scroll, owner=owner)
                    tip = spell_tip(belongings.possession_of(run, scroll).spells[0])
                    button = model.button(
                        capital(name), action, tip, "page", partial(self._tell, member, name)
                    )
                    note = f"from a scroll: {spellbooks.learning_chance(member)} in 100"
                    yield ListItem(button, note)

    def _tell(self, member: CompanyMember, spell: str, _: object) -> None:
        learned = spell in self._model.run.member(member.id).known
        success = f"{member.name} learns {spell}. Click a slot to prepare it."
        self.ui.notify(
            success if learned else f"{member.name} fails to learn {spell}, until the next level.", learned
        )
