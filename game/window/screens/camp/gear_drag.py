"""A thing that has been picked up. A drag drops it somewhere, and a plain click offers the same places."""

import math
from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.campaign import belongings
from game.campaign.state import Belonging
from game.content.phrases import capital, listed
from game.window.art.brush import CREAM, DIM, GOLD
from game.window.gui.dialogs import Picker
from game.window.gui.lists import ListItem
from game.window.gui.widgets import Button
from game.window.screens.camp.gear_moves import GearMove, GearPlace, GearStore, gear_moves, gold_text
from game.window.screens.camp.gear_text import NumberChange, thing_icon, thing_tip
from game.window.screens.camp.model import CampModel
from game.window.screens.camp.parchment_drawing import LIGHT_GREEN, PALE_RED, draw_icon

_LEAST_DRAG, _CARD_WIDTH, _LINE = 8, 320, 22
_Line = tuple[str, str, str]  # at the left, at the right, and their colour


def _colour(change: NumberChange) -> str:
    return LIGHT_GREEN if change.gain > 0 else PALE_RED


class GearDrag:
    def __init__(self, model: CampModel, thing: Belonging, source: GearPlace) -> None:
        self._model, self.ui = model, model.ui
        self.thing, self.source, self._start = thing, source, model.ui.mouse
        self._held = belongings.possession_of(model.run, thing)
        self.moves = gear_moves(model.run, thing, source)
        self._has_moved = False

    @property
    def has_moved(self) -> bool:
        self._has_moved |= math.dist(self.ui.mouse, self._start) > _LEAST_DRAG
        return self._has_moved

    def remarks(self) -> dict[int, tuple[str, str]]:
        """For each member, the first thing that it would change."""
        found = {}
        for place, move in self.moves.items():
            if isinstance(place, int) and place != self.source:
                change = next(iter(move.changes.get(place, ())), None)
                plain = ("Cannot take it", "#a08878") if move.refusal else ("Can take it", CREAM)
                found[place] = (change.brief, _colour(change)) if change else plain
        return found

    def drop(self, target: GearPlace | None) -> None:
        if not self.has_moved:
            self._show_menu()
        elif target is not None and (move := self.moves.get(target)):
            self._make(target, move)

    def _make(self, target: GearPlace, move: GearMove) -> None:
        """One who is given something from the stash or the shop is selected, to show it."""
        self._model.do(move.action, move.sound)
        if isinstance(target, int) and isinstance(self.source, GearStore) and not move.refusal:
            self._model.member_id = target

    def _show_menu(self) -> None:
        model = self._model
        first: Sequence[GearPlace] = (self.source, model.member.id, *GearStore)
        entries: list[ListItem] = []
        for place in sorted(self.moves, key=lambda each: (*first, each).index(each)):
            move = self.moves[place]
            tip = "\n".join(f"{left} {right}".strip() for left, right, _ in self._effects(move))
            do = partial(self._make, place, move)
            changes = [each.brief for each in next(iter(move.changes.values()), ())][:2]
            price = [gold_text(move)] * (bool(move.gold) and self.source is not GearStore.SHOP)
            note = "cannot" if move.refusal else " · ".join([*price, *changes])
            entries.append(
                ListItem(Button(move.label, do, tip=tip, refusal=move.refusal, on=not entries), note)
            )
        cost = max((-each.gold for each in self.moves.values()), default=0)
        title = capital(self.thing.name) + f", {cost:,} gold" * (cost > 0)
        footnote = "\n".join(self.ui.wrap(thing_tip(self._held), 580, 17, "MediumItalic")[:6])
        Picker(model.context, title, entries, footnote).show()

    def _effects(self, move: GearMove) -> list[_Line]:
        lines: list[_Line] = []
        for member_id, changes in move.changes.items():
            if changes and len(move.changes) > 1:
                lines.append((self._model.run.member(member_id).name, "", DIM))
            lines += [(x.label, f"{x.before} → {x.after}" * bool(x.short), _colour(x)) for x in changes]
        if move.displaced:
            lines += self._wrapped(f"The {listed(move.displaced)} goes to the stash.", DIM)
        return lines

    def _wrapped(self, text: str, colour: str) -> list[_Line]:
        return [(line, "", colour) for line in self.ui.wrap(text, _CARD_WIDTH - 32, 17)]

    def draw(self, target: GearPlace | None) -> None:
        """The card that follows the mouse."""
        ui, move = self.ui, None if target is None else self.moves.get(target)
        if not move:
            lines = self._wrapped("Drop it on a member, the stash or the shop.", DIM)
        elif move.refusal:
            lines = self._wrapped(move.refusal, PALE_RED)
        else:
            lines = [(move.label, gold_text(move), CREAM), *self._effects(move)]
        card = FRect(ui.mouse, (_CARD_WIDTH, 50 + _LINE * len(lines))).move(18, 18)
        if target in self.moves and isinstance(target, int) and card.top < ui.area.centery:
            card.top = ui.area.h * 0.46  # under the company, so that it hides nobody
        ui.panel(card := card.clamp(ui.area.inflate(-8, -8)), GOLD, solid=False)
        draw_icon(ui, thing_icon(self._held), *ui.mouse, "#0e0906", 34)
        draw_icon(ui, thing_icon(self._held), *ui.mouse, GOLD, 30)
        ui.text(capital(self.thing.name), card.left + 16, card.top + 29, 19, GOLD, "Bold", room=card.w - 32)
        for i, (left, right, colour) in enumerate(lines):
            y, taken = card.top + 53 + _LINE * i, ui.width(right, 17, "Bold") + 8 * bool(right)
            ui.text(left, card.left + 16, y, 17, colour, room=card.w - 30 - taken)
            ui.text(right, card.right - 16, y, 17, colour, "Bold", 1)
