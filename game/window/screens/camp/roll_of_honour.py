"""The roll of honour: each of the company's dead, with its history."""

from pygame import FRect

from game.campaign.run import CampaignRun
from game.content.phrases import capital, counted
from game.window.art.brush import INK
from game.window.gui.context import Context
from game.window.screens.camp.list_and_page import BookScene
from game.window.screens.camp.member_summary import outfit_for, race_and_trade
from game.window.screens.camp.parchment_drawing import InkParagraph, draw_portrait, draw_title, history_of
from game.window.screens.sheet.columns import FADED, RED


class RollOfHonourScene(BookScene):
    def __init__(self, context: Context, run: CampaignRun) -> None:
        self._dead = run.state.dead
        self._outfits = [outfit_for(run, each.member.character) for each in self._dead]
        entries = [(each.member.name, f"day {each.day}") for each in self._dead]
        super().__init__(context, "The roll of honour", entries, "Nobody has died in the company's service.")

    def draw_entry(self, page: FRect) -> None:
        ui, dead = self.ui, self._dead[self.index]
        member, head = dead.member, page.move_to(h=108)
        x = draw_portrait(self.context, self._outfits[self.index], head, 50) + 6
        room, tally = (
            page.right - x,
            f"{counted(member.battles, 'battle')}, {counted(member.kills, 'foe')} felled",
        )
        draw_title(ui, member.name, x, head.top + 38, 30, INK, room)
        trade = f"{race_and_trade(member.character, member.title)}, {member.rank}"
        ui.text(trade, x, head.top + 66, 20, INK, "Bold", room=room)
        ui.text(
            f"Day {member.joined} to day {dead.day} · {tally}", x, head.top + 91, 18, FADED, "MediumItalic"
        )
        ui.hline(page.left, head.bottom + 8, page.w, RED)
        end = InkParagraph(f"{capital(dead.cause)}, at {dead.battle}.", RED, "Bold")
        body = FRect(page.left, head.bottom + 18, page.w, page.h - head.h - 18)
        self.text.draw(body, [end, InkParagraph(""), *history_of(member, newest_first=False)], 20, 72)
