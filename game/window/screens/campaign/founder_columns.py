"""A company that could be founded, and its members side by side with a few lines on each."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from game.content.campaign.campaign import Campaign
from game.content.phrases import capital, listed
from game.content.scenario.character_form import Character
from game.window.art.brush import INK
from game.window.gui.context import Context
from game.window.gui.responsive_layout import split_columns
from game.window.gui.two_column_layout import SEPIA
from game.window.screens.campaign.line_up import draw_miniature, facts_of, name_of, race_and_class
from game.window.screens.campaign.parchment import draw_paragraphs
from game.window.screens.sheet import numbers
from game.window.screens.sheet.facts import SheetFacts

_MAX_COLUMNS, _TEXT_HEIGHT, _MAX_HEIGHT = 6, 200, 460


class CompanyChoice(NamedTuple):
    name: str
    characters: Sequence[Character]
    facts: list[SheetFacts]  # one for each of those

    @property
    def summary(self) -> str:
        units = Counter(each.unit for each in self.characters for _ in range(each.count))
        return capital(", ".join(unit + f" ×{number}" * (number > 1) for unit, number in units.items()))


def company_choice(campaign: Campaign, name: str, characters: Sequence[Character]) -> CompanyChoice:
    return CompanyChoice(name, characters, [facts_of(campaign, each) for each in characters])


def gear_of(facts: SheetFacts) -> list[str]:
    profile = facts.profile
    worn = [profile.armour, profile.shield and profile.shield.name]
    arms = [each.title for each in profile.weapons[:-1] or profile.weapons]
    return [*arms, *(each for each in worn if each and each != "none")]


def spell_names(facts: SheetFacts) -> list[str]:
    return list(dict.fromkeys(each.name for each in facts.spells or () if each.kind == "spell"))


def _lines(facts: SheetFacts) -> list[str]:
    spells = spell_names(facts)
    return [f"{capital(listed(gear_of(facts)))}.", *[f"Casts {listed(spells)}."] * bool(spells)]


def draw_founders(context: Context, rect: FRect, company: CompanyChoice) -> None:
    ui, everyone = context.ui, company.facts
    shown = everyone if len(everyone) <= _MAX_COLUMNS else everyone[: _MAX_COLUMNS - 1]
    rect = rect.move_to(h=min(rect.h, _MAX_HEIGHT)).move_to(centery=rect.centery)
    cells = split_columns(rect, min(_MAX_COLUMNS, len(everyone)), 10)
    for cell, facts in zip(cells, shown, strict=False):
        x, y, count = cell.centerx, cell.bottom - _TEXT_HEIGHT, facts.form.count if facts.form else 1
        draw_miniature(context, facts.outfit, cell.move_to(h=y - cell.top))
        ui.hotspot(cell, tip=" · ".join(f"{x.label} {x.value}" for x in numbers.abilities(facts)))
        ui.text(name_of(facts) + f" ×{count}" * (count > 1), x, y + 22, 20, INK, "Bold", 0.5, cell.w)
        kind = FRect(cell.left, y + 27, cell.w, 44)
        y = draw_paragraphs(ui, kind, [race_and_class(facts)], 17, SEPIA, "MediumItalic", 0.5)
        ui.text(
            f"{facts.full or numbers.health(facts).value} hp · AC {facts.ac}",
            x,
            y + 19,
            17,
            INK,
            "Bold",
            0.5,
            cell.w,
        )
        gear = FRect(cell.left, y + 26, cell.w, cell.bottom - y - 26)
        draw_paragraphs(ui, gear, [" ".join(_lines(facts))], 16, INK, align=0.5)
    if others := everyone[len(shown) :]:
        draw_paragraphs(ui, cells[-1], [f"With {listed(map(name_of, others))}."], 18, align=0.5, middle=True)
