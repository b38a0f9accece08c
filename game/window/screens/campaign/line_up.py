"""A company's miniatures, standing in a row on a sheet of parchment."""

from collections.abc import Iterable, Sequence

import pygame
from pygame import FRect

from game.campaign.run import CampaignRun
from game.content.campaign.campaign import Campaign
from game.content.catalogue.catalogue import Catalogue
from game.content.phrases import capital
from game.content.scenario.character_form import Character
from game.editing.warband.member import WarbandMember
from game.window.art.brush import INK, Point
from game.window.art.miniatures import Outfit
from game.window.art.miniatures.outfit_data import costume
from game.window.gui.context import Context
from game.window.gui.responsive_layout import split_columns
from game.window.screens.camp.fixed_looks import with_fixed_look
from game.window.screens.sheet.facts import SheetFacts, member_facts

_SQUARE_BY_HEIGHT, _SQUARE_BY_WIDTH = 0.46, 0.74  # a mat square, as a fraction of a figure's room
_NAME_HEIGHT = 19


def facts_of(campaign: Campaign, character: Character, catalogue: Catalogue | None = None) -> SheetFacts:
    """With the looks that it will have in camp."""
    member = WarbandMember(character, catalogue or campaign.catalogue(), campaign.bundle.picture_folder)
    if (fixed := with_fixed_look(character, member.profile)) is not character:
        member.restore(fixed)
    return member_facts(member)


def company_facts(run: CampaignRun, characters: Iterable[Character] | None = None) -> list[SheetFacts]:
    """Of the living, unless `characters` are given."""
    characters = (each.character for each in run.state.members) if characters is None else characters
    return [facts_of(run.campaign, each, run.catalogue) for each in characters]


def name_of(facts: SheetFacts) -> str:
    return facts.name or capital(facts.profile.unit)


def race_and_class(facts: SheetFacts) -> str:
    """Such as "Dwarf fighter 2"."""
    race, title = facts.form and facts.form.race, facts.profile.title
    return capital(f"{race} {title.lower()}" if race and race not in title.lower() else title)


def draw_miniature(context: Context, outfit: Outfit, rect: FRect) -> None:
    ui, fitting = context.ui, min(_SQUARE_BY_HEIGHT * rect.h, _SQUARE_BY_WIDTH * rect.w)
    square = max(8, ui.px(fitting / max(1, costume(outfit).unit.size)))
    feet = ui.px(rect.centerx), ui.px(rect.bottom - 0.36 * fitting)
    context.miniatures.draw(ui.screen, outfit, feet, square, side=0)


def draw_portrait(context: Context, facts: SheetFacts | None, at: Point, radius: float, alive: bool) -> None:
    """The dead are grey."""
    chip = context.miniatures.chip(facts.outfit if facts else None, context.ui.px(radius), 0)
    context.ui.blit(chip if alive else pygame.transform.grayscale(chip), *at)


def draw_line_up(context: Context, rect: FRect, company: Sequence[SheetFacts], named: bool = True) -> None:
    ui = context.ui
    row = rect.move_to(w=min(rect.w, 0.8 * rect.h * len(company))).move_to(centerx=rect.centerx)
    fits = all(ui.width(name_of(each), 16, "Bold") < row.w / len(company) - 8 for each in company)
    names_height = _NAME_HEIGHT * named * (1 if fits else 2)
    for cell, facts in zip(split_columns(row, len(company), 0), company, strict=True):
        draw_miniature(context, facts.outfit, figure := cell.move_to(h=cell.h - names_height))
        name = name_of(facts)
        ui.hotspot(cell, tip=f"{name}\n{race_and_class(facts)}")
        for i, line in enumerate(name.split(maxsplit=0 if fits else 1) * named):
            y = figure.bottom + 17 + _NAME_HEIGHT * i
            ui.text(line, cell.centerx, y, 17 if fits else 15, INK, "Bold", 0.5, cell.w - 4)
