"""The panel in which a founder's race, class and scores are chosen. It shows what they come to."""

from functools import partial

import pygame
from pygame import FRect

from game.campaign.founder_draft import FounderDraft
from game.campaign.run import CampRefusal
from game.content.catalogue.records.characters import Score
from game.content.characters import allowances
from game.content.characters.by_the_book import SCORE_NAMES
from game.content.characters.classes import find_unit
from game.content.notation import signed
from game.content.phrases import capital, listed
from game.window.art.brush import BRASS, CREAM, DIM, GOLD, SKY
from game.window.gui.context import Context
from game.window.gui.lists import ListItem
from game.window.gui.responsive_layout import draw_button_row, fit_h, split_columns
from game.window.gui.widgets import Action, Button
from game.window.screens.campaign.founder_columns import gear_of, spell_names
from game.window.screens.campaign.parchment import draw_paragraphs
from game.window.screens.sheet import numbers
from game.window.screens.sheet.facts import SheetFacts
from game.window.screens.sheet.form_panel import FormPanel

_ROLL_TIP = "Six scores, each the best three of four dice, and new hit points and gold."
_EXCHANGE = "Gear can be exchanged at its full price in the first camp."
_USUAL_LIMIT = 12  # a higher limit of level is not worth a warning


class FounderPanel(FormPanel):
    def __init__(self, context: Context, make_leader: Action) -> None:
        super().__init__(context)
        self._make_leader = make_leader
        self.held: Score | None = None  # the first of two scores to swap

    def _set(self, draft: FounderDraft, race: str | None, unit: str | None) -> None:
        rolls, self.held = sorted(draft.rolls.values()), None
        draft.set_race_and_class(race or draft.race.name, unit or draft.character.unit)
        if sorted(draft.rolls.values()) != rolls:
            self.ui.notify("Its scores were too low for that, so they have been rolled again.")

    def _pick_score(self, draft: FounderDraft, score: Score) -> None:
        held, self.held = self.held, None if self.held else score
        try:
            if held:
                draft.swap(held, score)
        except CampRefusal as refusal:
            self.ui.notify(str(refusal))

    def show_picker(self, title: str, entries: list[ListItem], footnote: str = "") -> None:
        super().show_picker(title, entries, "Only what the book allows is listed.")

    def draw(self, rect: FRect, draft: FounderDraft, facts: SheetFacts) -> None:
        ui, catalogue, gap = self.ui, facts.catalogue, fit_h(self.ui, 20, 10)
        ui.panel(rect)
        inner = rect.inflate(-40, -36)
        row = inner.move_to(h=36)
        races = {name: _adjustments(each.adjust) for name, each in catalogue.races.entries.items()}
        self.draw_selector(row, "race", races, draft.race.name, lambda name: self._set(draft, name, None))
        units = {name: "multi-class" * ("/" in name) for name in draft.units_allowed(draft.race)}
        unit = find_unit(catalogue, draft.character.unit).name
        self.draw_selector(row.move(0, 42), "class", units, unit, partial(self._set, draft, None))
        about = FRect(inner.left, row.top + 86, inner.w, fit_h(ui, 130, 104))
        draw_paragraphs(ui, about, [_about(draft)], 18, DIM, "MediumItalic")

        y = about.bottom + gap + 14
        self.draw_heading("Scores", inner.left, y)
        hint = "Now click the one to swap it with." if self.held else "Click two to swap them."
        ui.text(hint, inner.right, y, 17, SKY if self.held else DIM, "MediumItalic", 1)
        self._draw_scores(scores := FRect(inner.left, y + 10, inner.w, 76), draft, facts)
        tip = "The leader's charisma steadies the others, and draws henchmen."
        buttons = (
            Button("Roll again", draft.roll_again, pygame.K_r, "dice", _ROLL_TIP),
            Button("Leader", self._make_leader, pygame.K_l, "rally", tip, on=facts.profile.leader),
        )
        draw_button_row(ui, actions := FRect(inner.left, scores.bottom + 8, inner.w, 40), buttons, 8, 18)
        strip = FRect(inner.left, actions.bottom + gap + 4, inner.w, fit_h(ui, 72, 62))
        self.draw_facts(strip, [(x.value, x.label, x.tip) for x in numbers.combat_numbers(facts)[:4]])

        y = strip.bottom + gap + 20
        self.draw_heading("Bought with its starting gold", inner.left, y, inner.w)
        spells = spell_names(facts)
        change = f" {facts.gold:,} gold is left for the purse." * bool(facts.gold)
        lines = [f"{capital(listed(gear_of(facts)))}.{change}"]
        lines += [f"It has prepared {listed(spells)}."] * bool(spells)
        draw_paragraphs(ui, FRect(inner.left, y + 8, inner.w, inner.bottom - y - 34), lines, 19, CREAM)
        ui.text(_EXCHANGE, inner.left, inner.bottom - 2, 17, DIM, "MediumItalic", room=inner.w)

    def _draw_scores(self, row: FRect, draft: FounderDraft, facts: SheetFacts) -> None:
        ui, main = self.ui, {key for each in draft.classes for key in each.main_scores}
        shown = {each.key: each for each in numbers.abilities(facts)}
        for cell, (key, name) in zip(
            split_columns(row, len(SCORE_NAMES), 6), SCORE_NAMES.items(), strict=True
        ):
            least, adjustment = (
                allowances.score_range(draft.race, draft.classes, key)[0],
                draft.race.adjust.get(key),
            )
            tip = f"{shown[name].tip} It rolled {draft.rolls[key]}"
            tip += f", and its race gives {signed(adjustment)}." if adjustment else "."
            button = Button(capital(name), partial(self._pick_score, draft, key), tip=tip)
            hovered, is_held = ui.hotspot(cell, button), key == self.held
            ui.fill(cell, "#265fa6" if is_held else "#100b08", 6)
            ui.fill(cell, SKY if is_held else GOLD if hovered else BRASS, 6, 1)
            ui.text(capital(key), cell.centerx, cell.top + 19, 16, GOLD if key in main else DIM, "Bold", 0.5)
            ui.text(shown[name].value, cell.centerx, cell.top + 48, 27, CREAM, "ExtraBold", 0.5, cell.w - 4)
            needs = f"needs {least}" * (least > allowances.LEAST_SCORE)
            ui.text(needs, cell.centerx, cell.bottom - 8, 15, DIM, "MediumItalic", 0.5, cell.w - 4)


def _adjustments(by_score: dict[Score, int]) -> str:
    return ", ".join(f"{signed(by)} {SCORE_NAMES[key]}" for key, by in by_score.items())


def _about(draft: FounderDraft) -> str:
    race, classes = draft.race, draft.classes
    limits = {each.name: allowances.level_limit(race, each, draft.character.scores) for each in classes}
    low = [f"{limit} as {name}" for name, limit in limits.items() if limit < _USUAL_LIMIT]
    own = "It shares its experience between its classes." if classes[1:] else classes[0].about
    return " ".join([own, race.about, *[f"It cannot pass level {listed(low, 'or')}."] * bool(low)])
