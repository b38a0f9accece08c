"""The back of the sheet: a figure's looks, and the keys that are seldom set."""

from collections.abc import Iterator, Sequence
from functools import partial

import pygame
from pygame import FRect

from game.content.catalogue.builds import ADVANTAGES, LEVEL_WORDS
from game.content.catalogue.records import Trait
from game.content.files.errors import printable
from game.content.phrases import capital
from game.content.scenario.character_form import MAX_LIGHT_FEET, AdjustForm
from game.content.scenario.figure_factory import can_be_precast
from game.editing.warband.member import WarbandMember
from game.text.effects import describe_condition
from game.window.art.brush import DIM
from game.window.gui.lists import ListItem
from game.window.gui.overlay import Overlay, frozen_backdrop
from game.window.gui.responsive_layout import draw_button_row, fit_text, list_summaries, split_columns
from game.window.gui.stepper import clamped, cycling, number_stepper, stepper
from game.window.gui.widgets import Action, Button
from game.window.screens.sheet.appearance import AppearancePanel
from game.window.screens.sheet.choices import BASES, MOVE_TIP, TRAITS, weapon_notes
from game.window.screens.sheet.chooser import Chooser
from game.window.screens.sheet.edits import SheetEdits
from game.window.screens.sheet.form_panel import FormPanel, Notes, OnPick
from game.window.screens.sheet.token_dialog import choose_token

_SIZE, _PITCH, _LABEL, _RESET = (1200, 690), 37, 116, 24
_ADJUSTED = {"to_hit": "to hit", "damage": "to damage", "saves": "to saves"}
_NONE = "none"


class DetailsScene(Overlay):
    def __init__(self, edits: SheetEdits) -> None:
        super().__init__(edits.context, frozen_backdrop(edits.context))
        self._edits, self._form = edits, FormPanel(edits.context)
        self._appearance = AppearancePanel(edits, with_gear=False)

    def frame(self, seconds: float) -> None:
        ui = self.ui
        rect = self.begin_panel(*_SIZE, "")
        self._appearance.draw(FRect(rect.left + 16, rect.top + 16, 390, rect.h - 32))
        inner = FRect(rect.left + 430, rect.top + 20, rect.w - 456, rect.h - 44)
        left, right = (self._rows(each) for each in split_columns(inner, 2, 24))
        self._draw_numbers(left)
        self._draw_house_rule(left)
        self._draw_nature(right)
        self._draw_build(right)
        back = Button("Back", self.close, pygame.K_ESCAPE, main=True)
        ui.button(FRect(inner.right - 200, inner.bottom - 42, 200, 42), back, 18)

    def _rows(self, column: FRect) -> Iterator[FRect]:
        for i in range(int(column.h // _PITCH)):
            yield FRect(column.left, column.top + i * _PITCH, column.w, _PITCH - 5)

    def _heading(self, row: FRect, text: str) -> None:
        self._form.draw_heading(text, row.left, row.bottom - 6)
        self.ui.hline(row.left, row.bottom, row.w)

    def _labelled(self, row: FRect, label: str, *keys: str) -> FRect:
        """Draw a label, and a × if any of the keys is set. Returns the room for the control."""
        ui, form = self.ui, self._edits.member.form
        ui.text(capital(label), row.left, row.centery + 6, 17, DIM, room=_LABEL - 6)
        usual = {key: type(form).model_fields[key].default for key in keys}
        if any(getattr(form, key) != value for key, value in usual.items()):
            reset = partial(self._edits.apply, label, lambda each: each.change(**usual))
            cross = FRect(row.right - _RESET, row.top, _RESET, row.h)
            ui.hotspot(cross, Button(f"Reset {label}", reset, tip="Back to the usual."))
            ui.text("×", cross.centerx + 2, cross.centery + 8, 26, DIM, "Bold", 0.5)
        return FRect(row.left + _LABEL, row.top, row.w - _LABEL - _RESET, row.h)

    def _choice(self, box: FRect, label: str, notes: Notes, value: str, change: OnPick, tip: str) -> None:
        browse = partial(self._form.browse, capital(label), notes, value, change)
        stepper(self.ui, box, label, capital(value), cycling(list(notes), value, change), browse, tip)

    def _list_button(self, box: FRect, label: str, names: list[str], action: Action, tip: str) -> None:
        shown = fit_text(self.ui, list_summaries(", ".join(names) or _NONE), box.w - 20, 16, "Bold")
        self.ui.button(box, Button(capital(shown), action))
        self.ui.hotspot(box, Button(f"Choose {label}", action, tip=tip))

    def _draw_numbers(self, rows: Iterator[FRect]) -> None:
        edits, member = self._edits, self._edits.member
        form, profile = member.form, member.profile

        def set_ac(ac: int) -> None:
            edits.apply("armour class", lambda each: each.change(ac=ac, shield=each.shield))

        def number(label: str, key: str, value: int, limits: tuple[int, int], tip: str, by: int = 1) -> None:
            change = set_ac if key == "ac" else partial(edits.put, key)
            box, step = self._labelled(next(rows), label, key), clamped(*limits, value, change)
            number_stepper(self.ui, box, label, value, limits, change, lambda way: step(way * by), tip)

        self._heading(next(rows), "Its own numbers")
        ac = member.own_ac
        number("armour class", "ac", ac, (-10, 10), "In place of its armour's. Lower is better.")
        row, total = next(rows), edits.facts.ac
        note = f"Before shield, dexterity and items. With them it is {total}.".replace("-", "−")
        self.ui.text(note, row.left, row.top + 16, 16, DIM, "MediumItalic", room=row.w)
        number("move rate", "move", profile.move if form.move is None else form.move, (0, 60), MOVE_TIP)
        usual = max((count for _, count in member.recruit.ammo), default=0)
        tip = "For each weapon that is only shot or thrown."
        number("ammunition", "ammo", usual if form.ammo is None else form.ammo, (0, 999), tip)
        number("charges", "charges", form.charges, (0, 100), "In each wand that has no number of its own.")
        tip = "The reach, in feet, of a light that takes no hand. It matters on a dark map."
        number("light", "light", form.light, (0, MAX_LIGHT_FEET), tip, 10)
        tip = "Its points of psionic attack, and of defence. With 0 it is not psionic."
        number("psionic", "psionic", form.psionic, (0, 200), tip, 5)

    def _draw_house_rule(self, rows: Iterator[FRect]) -> None:
        edits, member = self._edits, self._edits.member

        def adjust(key: str, bonus: int) -> None:
            def edit(each: WarbandMember) -> None:
                rule = (each.form.adjust or AdjustForm()).model_copy(update={key: bonus})
                each.change(adjust=rule if any(rule.model_dump().values()) else None)

            edits.apply("house rule", edit)

        self._heading(next(rows), "House rules")
        for key, label in _ADJUSTED.items():
            bonus, box = getattr(member.form.adjust, key, 0), self._labelled(next(rows), label)
            number_stepper(self.ui, box, label, bonus, (-10, 10), partial(adjust, key), tip="Plus is better.")
        weapons, tip = {_NONE: ""} | weapon_notes(member.catalogue), "The weapon with which it is best."
        self._choice(
            self._labelled(next(rows), "specialism", "specialism"),
            "specialism",
            weapons,
            member.profile.specialism or _NONE,
            lambda new: edits.put("specialism", None if new == _NONE else new),
            tip,
        )
        self._heading(next(rows), "Its own picture")
        browse = partial(choose_token, self.context, member.folder, partial(edits.put, "token"))
        label = printable(member.form.token or "Choose a picture")
        tip = "Your own picture, in place of its miniature. It is copied beside the file: send both."
        self.ui.button(self._labelled(next(rows), "token", "token"), Button(label, browse, tip=tip))

    def _draw_nature(self, rows: Iterator[FRect]) -> None:
        edits, member = self._edits, self._edits.member
        profile, bases = member.profile, list(BASES)
        self._heading(next(rows), "Nature")
        self._choice(
            self._labelled(next(rows), "temperament", "temperament"),
            "temperament",
            dict.fromkeys(member.catalogue.temperaments.entries, ""),
            profile.temperament.name,
            partial(edits.put, "temperament"),
            f"How the AI plays it. {profile.temperament.sentence}",
        )
        spans = [
            Button(name, partial(edits.put, "span", span), tip=BASES[name], on=span == profile.span)
            for span, name in enumerate(bases, 1)
        ]
        draw_button_row(self.ui, self._labelled(next(rows), "base", "span"), spans, 4, 16)
        switches = [
            Button(capital(key), partial(edits.put, key, not on), tip=tip, on=on)
            for key, on, tip in (
                ("infravision", profile.infravision, "It sees 60 ft in the dark."),
                (
                    "hungry",
                    profile.hungry,
                    "An animal that does not lose heart for being hurt or outnumbered.",
                ),
            )
        ]
        draw_button_row(
            self.ui, self._labelled(next(rows), "it has", "infravision", "hungry"), switches, 4, 16
        )
        box, tip = self._labelled(next(rows), "traits", "traits"), "Such as evil or undead."
        self._list_button(box, "traits", [*profile.traits], self._choose_traits, tip)
        box, tip = (
            self._labelled(next(rows), "already cast", "under"),
            "Spells that it begins a battle under.",
        )
        self._list_button(box, "spells already cast", member.form.under, self._choose_precast, tip)
        box, tip = self._labelled(next(rows), "lasting harm", "conditions"), "Such as a disease or blindness."
        self._list_button(box, "lasting harm", member.form.conditions, self._choose_conditions, tip)

    def _choose_traits(self) -> None:
        edits = self._edits

        def toggle(trait: Trait) -> None:
            on, given = trait in edits.member.profile.traits, trait in edits.member.form.traits
            if on and not given:
                self.ui.notify("Its unit, class or race has this trait, so it cannot lose it.")
            else:
                edits.apply("traits", lambda x: x.change(traits=_switched(x.form.traits, trait, not on)))

        def status() -> str:
            return (
                f"It has: {', '.join(edits.member.profile.traits) or _NONE}. Choose one again to remove it."
            )

        entries = [ListItem(Button(capital(x), partial(toggle, x), tip=tip)) for x, tip in TRAITS.items()]
        Chooser(self.context, "Traits", entries, status).show()

    def _choose_precast(self) -> None:
        edits = self._edits

        def toggle(name: str) -> None:
            on = name not in edits.member.form.under
            edits.apply("under", lambda each: each.change(under=_switched(each.form.under, name, on)))

        def status() -> str:
            return (
                f"It is under: {', '.join(edits.member.form.under) or _NONE}. Choose one again to remove it."
            )

        spells = edits.member.catalogue.spells.entries.values()
        lasting = (each for each in spells if each.kind in ("spell", "ability") and can_be_precast(each))
        entries = [ListItem(Button(capital(x.name), partial(toggle, x.name), tip=x.about)) for x in lasting]
        Chooser(self.context, "Already cast on it", entries, status).show()

    def _choose_conditions(self) -> None:
        edits = self._edits

        def names() -> list[str]:
            return [each.name for each in edits.member.recruit.conditions]

        def toggle(name: str) -> None:
            new = _switched(names(), name, name not in names())
            edits.apply("conditions", lambda each: each.change(conditions=new))

        def status() -> str:
            return f"Its lasting harm: {', '.join(names()) or _NONE}. Choose one again to remove it."

        harms = [each for each in edits.member.catalogue.conditions.entries.values() if each.can_carry_over]
        entries = [
            ListItem(Button(capital(each.name), partial(toggle, each.name), tip=describe_condition(each)))
            for each in sorted(harms, key=lambda each: (not each.lasting, each.name))
        ]
        Chooser(self.context, "Lasting harm", entries, status).show()

    def _draw_build(self, rows: Iterator[FRect]) -> None:
        edits, build = self._edits, self._edits.member.profile.build
        tip = "Only the balanced rules use a build. It follows its gear and level until you choose."

        def options(label: str, key: str, words: dict[str, str], now: str, choose: OnPick) -> None:
            buttons = [
                Button(capital(word), partial(choose, x), tip=tip, on=x == now) for x, word in words.items()
            ]
            draw_button_row(self.ui, self._labelled(next(rows), label, key), buttons, 4, 16)

        def set_level(part: str, level: str) -> None:
            new = next(each for each in LEVEL_WORDS if each == level)
            edits.apply(part, lambda each: each.change(build=each.profile.build.with_level(part, new).name))

        self._heading(next(rows), "Build")
        words = {str(level): word for level, word in LEVEL_WORDS.items()}
        for part, level in build.levels.items():
            options(part, "build", words, level, partial(set_level, part))
        advantages = {str(each): str(each) for each in ADVANTAGES}
        options("advantage", "advantage", advantages, build.advantage, partial(edits.put, "advantage"))


def _switched(names: Sequence[str], name: str, on: bool) -> list[str]:
    return [each for each in names if each != name] + [name] * on
