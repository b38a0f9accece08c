"""The dark page that names those who did not come back from a battle."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.campaign.run import CampaignRun
from game.campaign.state import DeadMember, Debrief
from game.content.phrases import capital, counted
from game.window.art.brush import BRASS, CREAM, DIM, WOUND
from game.window.gui import icons
from game.window.gui.context import Context
from game.window.gui.responsive_layout import split_columns
from game.window.gui.widgets import Action
from game.window.screens.campaign.line_up import company_facts, draw_portrait, race_and_class
from game.window.screens.campaign.parchment import draw_paragraphs, draw_rule, sheet_rect
from game.window.screens.sheet.facts import SheetFacts

_WIDTH, _ON_A_PAGE, _DEEDS = 1440, 3, 3
_PORTRAIT = 78  # radius


def fallen_pages(context: Context, run: CampaignRun, debrief: Debrief) -> list[Action]:
    by_id = {each.member.id: each for each in run.state.dead}
    dead = [by_id[each.id] for each in debrief.members if not each.alive and each.id in by_id]
    fallen = list(zip(dead, company_facts(run, (each.member.character for each in dead)), strict=True))
    return [partial(_draw, context, fallen[i : i + _ON_A_PAGE]) for i in range(0, len(fallen), _ON_A_PAGE)]


def _draw(context: Context, fallen: Sequence[tuple[DeadMember, SheetFacts]]) -> None:
    ui, sheet = context.ui, sheet_rect(context.ui, _WIDTH).inflate(-32, -32)
    ui.screen.fill("#0c0807")
    ui.arrows_are_free = True
    row = sheet.move_to(w=min(sheet.w, 640 * len(fallen)), h=min(sheet.h, 620)).move_to(center=sheet.center)
    for cell, (dead, facts) in zip(split_columns(row, len(fallen), 36), fallen, strict=True):
        _draw_one(context, cell, dead, facts, 42 if len(fallen) == 1 else 30)


def _draw_one(context: Context, cell: FRect, dead: DeadMember, facts: SheetFacts, size: int) -> None:
    ui, member, x = context.ui, dead.member, cell.centerx
    y = cell.top + 30 + _PORTRAIT
    ui.blit(icons.glow("#4a3018", ui.px(2 * _PORTRAIT)), x, y)
    draw_portrait(context, facts, (x, y), _PORTRAIT, alive=False)
    y += _PORTRAIT + 56
    ui.text(member.name, x, y, size, CREAM, "Title", 0.5, cell.w)
    ui.text(capital(member.title) or race_and_class(facts), x, y + 30, 20, DIM, "MediumItalic", 0.5, cell.w)
    draw_rule(ui, x, y + 54, BRASS)
    cause = f"{capital(dead.cause)}.\n{dead.battle}, day {dead.day}."
    y = draw_paragraphs(ui, FRect(cell.left, y + 70, cell.w, 92), [cause], 23, WOUND, "Bold", 0.5)
    felled = f", and {counted(member.kills, 'foe')} felled" * bool(member.kills)
    served = f"{counted(member.battles, 'battle')} with the company{felled}."
    deeds = [each.text for each in member.history if each.notable][-_DEEDS:] or [
        x.text for x in member.history[:1]
    ]
    life = FRect(cell.left, y + 12, cell.w, cell.bottom - y - 70)
    draw_paragraphs(ui, life, [served, "\n".join(deeds)], 20, CREAM, "Medium", 0.5)
    body = "The company has brought the body home." if dead.body else "The body was not recovered."
    ui.text(body, x, cell.bottom - 24, 19, DIM, "MediumItalic", 0.5, cell.w)
