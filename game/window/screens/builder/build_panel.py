"""The builder's build panel: the four choices of the balanced rules, and the statistics they give."""

from dataclasses import replace
from functools import partial

from pygame import FRect

from game.content.catalogue.builds import ADVANTAGES, LEVEL_WORDS, Build, BuildNumbers
from game.content.phrases import counted
from game.editing.warband.member import WarbandMember
from game.rules.balanced.build_numbers import TUNED, WRITTEN, BuildTable, numbers
from game.window.art.brush import CREAM, DIM
from game.window.gui.context import Context
from game.window.gui.responsive_layout import draw_button_row, fit_h, fit_text, fit_w, split_columns
from game.window.gui.widgets import Button
from game.window.screens.builder.duel_odds import DuelOddsView
from game.window.screens.builder.duel_table_job import duel_job
from game.window.screens.sheet.form_panel import Fact, FormPanel

_ADVANTAGE_NOTES = {
    "charge": "gives up an attack, runs in and strikes",
    "shoot": "gives up an attack, and shoots from afar",
}
_CHOICE_TIPS = {
    "damage": "The dice that each of its hits deals. More costs defences, then attacks.",
    "resistance": "It comes off every hit that it takes. More costs attacks, then defences.",
    "skill": "More skill hits and evades more often, on 2d6. It costs power: the injury that takes it out.",
    "advantage": "",
}
_WRITTEN_TIP = "The numbers that the rules' author gave."
_TUNED_TIP = "Numbers changed to give every build an even chance."
_WORK_SECONDS = 0.008  # seconds of each frame that go to computing the duel table


def _options(build: Build, choice: str) -> dict[str, Build]:
    """Return the build that each option of a choice would make."""
    if choice == "advantage":
        return {each: replace(build, advantage=each) for each in ADVANTAGES}
    return {word: build.with_level(choice, level) for level, word in LEVEL_WORDS.items()}


def _option_labels(choice: str, build: Build, table: BuildTable) -> tuple[str, str]:
    """Return the end of an option's title, and its subtitle."""
    stats = numbers(build, table)
    rolls = f"{counted(stats.attacks, 'attack')}, {counted(stats.defences, 'defence')}"
    return {
        "damage": (f": {stats.damage}", rolls),
        "resistance": (f": {stats.resistance}", rolls),
        "skill": (f": power {stats.power}", f"on 2d6: hits {stats.accuracy}+, evades {stats.evasion}+"),
        "advantage": ("", _ADVANTAGE_NOTES[build.advantage]),
    }[choice]


def _facts(stats: BuildNumbers) -> list[Fact]:
    more = f", with {stats.each_die} for every die rolled" * bool(stats.each_die)
    defences_tip = "Each is one roll to cancel a hit. They come back as its turn begins."
    return [
        (str(stats.attacks), "attacks", "In each turn. Any of them may be spent on a move."),
        (str(stats.defences), "defences", defences_tip),
        (stats.damage, "damage", f"Every 6 is rolled again and added{more}."),
        (str(stats.resistance), "resistance", "Comes off every hit that it takes."),
        (f"{stats.accuracy}+", "accuracy", "What it needs on 2d6 to hit."),
        (f"{stats.evasion}+", "evasion", "What it needs on 2d6 to cancel a hit."),
        (str(stats.power), "power", "The injury that takes it out."),
    ]


class BuildPanel(FormPanel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.tuned = False
        self._odds = DuelOddsView(context.ui)

    def draw(self, rect: FRect, member: WarbandMember) -> None:
        build, table = member.profile.build, TUNED if self.tuned else WRITTEN
        jobs = [duel_job(each) for each in (table, WRITTEN, TUNED)]
        next((each for each in jobs if not each.done), jobs[0]).work(_WORK_SECONDS)
        margin, above = fit_w(self.ui, 24, 16), fit_h(self.ui, 366, 298)
        duels = FRect(rect.left + margin, rect.top + above, rect.w - 2 * margin, rect.h - above - 16)
        state = member, build, self.tuned, duel_job(table).done
        self.ui.cached("choices", rect, state, partial(self._draw, rect, duels, member, table))
        self._odds.hover(duels, table, build, member.set_build)

    def _draw(self, rect: FRect, duels: FRect, member: WarbandMember, table: BuildTable) -> None:
        ui, build = self.ui, member.profile.build
        ui.panel(rect)
        left, w, top = duels.left, duels.w, rect.top + fit_h(ui, 20, 14)
        label, pitch = fit_w(ui, 128, 122), fit_h(ui, 56, 47)
        for row, (choice, tip) in enumerate(_CHOICE_TIPS.items()):
            options = _options(build, choice)
            self.draw_heading(choice.capitalize(), left, top + (row + 0.5) * pitch + 4)
            line = FRect(left + label, top + row * pitch, w - label, pitch - fit_h(ui, 6, 4))
            for cell, (level, new) in zip(split_columns(line, len(options), 6), options.items(), strict=True):
                number, note = _option_labels(choice, new, table)
                choose = partial(member.set_build, new)
                button = Button(f"{choice.capitalize()} {level}", choose, tip=tip, on=new == build)
                ui.button(cell, replace(button, label=""))
                ui.hotspot(cell, button)
                title = level.capitalize() + number
                ui.text(title, cell.centerx, cell.centery - 3, 19, CREAM, "ExtraBold", 0.5, cell.w - 10)
                colour = "#e4f0ff" if button.on else DIM
                note = fit_text(ui, (note, note.removeprefix("on 2d6: ")), cell.w - 24, 15)
                ui.text(note, cell.centerx, cell.centery + 15, 15, colour, align=0.5, room=cell.w - 10)
        strip = FRect(left, top + 4 * pitch + 2, w, fit_h(ui, 66, 54))
        self.draw_facts(strip, _facts(numbers(build, table)))
        self._draw_table_switch(left, left + w, duels.top - fit_h(ui, 42, 36))
        self._odds.draw(duels, table, build)

    def _draw_table_switch(self, left: float, right: float, top: float) -> None:
        ui, pitch = self.ui, fit_w(self.ui, 126, 100)
        x = self.draw_heading("Its chance in a duel", left, top + 23) + 12
        room = right - 2 * pitch - x
        wordings = "toe to toe, with a coin for first turn", "toe to toe"
        terms = fit_text(ui, wordings, room, 16, "MediumItalic")
        ui.text(terms, x, top + 23, 16, DIM, "MediumItalic", room=room)
        choose = partial(setattr, self, "tuned")
        written = Button("As written", partial(choose, False), tip=_WRITTEN_TIP, on=not self.tuned)
        tuned = Button("Tuned", partial(choose, True), tip=_TUNED_TIP, on=self.tuned)
        draw_button_row(ui, FRect(right + 6 - 2 * pitch, top, 2 * pitch - 6, 32), (written, tuned), 6, 17)
