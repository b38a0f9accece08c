"""The page that says how each member came out of a battle, and what the company gained."""

from collections import Counter

from pygame import FRect

from game.campaign import training
from game.campaign.run import CampaignRun
from game.campaign.state import Debrief, JournalEntry, MemberResult
from game.content.phrases import capital, counted, listed
from game.window.art.brush import INK
from game.window.gui.context import Context
from game.window.gui.responsive_layout import split_columns
from game.window.gui.two_column_layout import SEPIA
from game.window.screens.campaign.line_up import company_facts, draw_portrait, race_and_class
from game.window.screens.campaign.parchment import (
    GREEN_INK,
    RED_INK,
    RULE_INK,
    draw_heading,
    draw_paragraphs,
    draw_sheet,
)

_ONE_COLUMN, _ROW, _SPOILS_HEIGHT = 8, 80, 84
_WIDE_ROW = 600  # a narrower one has the fate under the name


def _spoils(debrief: Debrief) -> str:
    items = [name + f" ×{number}" * (number > 1) for name, number in Counter(debrief.items).items()]
    gains = [f"The company gains {debrief.gold:,} gold."] * bool(debrief.gold)
    gains += [f"The henchmen have {debrief.henchmen_share:,} besides."] * bool(debrief.henchmen_share)
    gains += [f"Loot: {listed(items)}."] * bool(items)
    return " ".join(gains) or "The company has nothing to show for it."


class DebriefPage:
    def __init__(self, context: Context, run: CampaignRun, entry: JournalEntry, debrief: Debrief) -> None:
        self.context, self.ui, self._entry, self._debrief = context, context.ui, entry, debrief
        everyone = [*(each.member for each in run.state.dead), *run.state.members]
        everyone += [each.deserter for each in debrief.members if each.deserter]
        went = {each.id for each in debrief.members}
        members = {each.id: each for each in everyone if each.id in went}
        facts = company_facts(run, (each.character for each in members.values()))
        self._facts = dict(zip(members, facts, strict=True))
        self._trades = {
            key: capital(x.title) or race_and_class(self._facts[key]) for key, x in members.items()
        }
        in_camp = [] if run.state.ending else run.state.members
        self._can_train = {each.id for each in in_camp if training.courses(run, each)}

    def draw(self) -> None:
        ui, entry, debrief = self.ui, self._entry, self._debrief
        title, colour = ("The job is done", INK) if debrief.won else ("The job is lost", RED_INK)
        room = draw_heading(ui, draw_sheet(self.context), f"{entry.title}, day {entry.day}", title, colour)
        table, results = room.move_to(h=room.h - _SPOILS_HEIGHT), debrief.members
        columns = split_columns(table, 1 + (len(results) > _ONE_COLUMN), 36)
        rows = max(1, -(-len(results) // len(columns)))
        height = min(_ROW, table.h / rows)
        for i, result in enumerate(results):
            self._draw_member(columns[i // rows].move_to(h=height).move(0, height * (i % rows)), result)
        top = table.top + height * rows + 8
        spoils = FRect(room.left, top, room.w, room.bottom - top)
        draw_paragraphs(ui, spoils, [_spoils(debrief)], 23, INK, "Bold", 0.5, middle=True)

    def _draw_member(self, row: FRect, result: MemberResult) -> None:
        ui, facts, radius = self.ui, self._facts.get(result.id), row.h * 0.4
        draw_portrait(self.context, facts, (row.left + radius, row.centery), radius, result.alive)
        ui.hline(row.left, row.bottom - 1, row.w, RULE_INK)
        left, upper, lower = row.left + 2 * radius + 12, row.centery - 3, row.centery + 18
        is_hurt = not result.alive or bool(facts and facts.hp < facts.full)
        health = f" ({facts.hp} of {facts.full})" if facts and result.alive and is_hurt else ""
        fate = capital(result.fate) + health if result.alive else f"Dead: {result.fate}"
        colour = RED_INK if is_hurt else SEPIA
        kills = counted(result.kills, "kill") * bool(result.kills)
        xp, can_train = f"+{result.xp:,} experience" * bool(result.xp), result.id in self._can_train
        ui.hotspot(row, tip=" ".join(f"{each}." for each in (result.name, fate, kills, xp) if each))
        ui.text(xp, row.right, upper if can_train else row.centery + 6, 18, INK, align=1)
        ui.text("Can now train" * can_train, row.right, lower, 18, GREEN_INK, "Bold", 1)
        room = row.right - 150 * bool(xp or can_train or row.w >= _WIDE_ROW) - left
        if row.w < _WIDE_ROW:
            ui.text(result.name, left, upper, 19, INK, "Bold", room=room)
            ui.text(fate, left, lower, 17, colour, room=room)
            return
        ui.text(result.name, left, upper, 21, INK, "Bold", room=220)
        ui.text(self._trades.get(result.id, ""), left, lower, 17, SEPIA, "MediumItalic", room=220)
        draw_paragraphs(ui, FRect(left + 236, row.top, room - 320, row.h), [fate], 20, colour, middle=True)
        ui.text(kills, row.right - 160, row.centery + 6, 18, SEPIA, align=1)
