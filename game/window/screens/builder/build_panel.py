"""The four choices, and the numbers that they come to."""

from dataclasses import replace
from functools import partial

from pygame import FRect

from game.content.catalogue.builds import ADVANTAGES, LEVELS, Build, BuildNumbers
from game.content.phrases import counted
from game.editing.warband.member import WarbandMember
from game.rules.balanced.build_numbers import TUNED, WRITTEN, BuildTable, numbers
from game.window.art.brush import CREAM, DIM
from game.window.gui.context import Context
from game.window.gui.widgets import Button
from game.window.screens.builder.duel_odds import Odds
from game.window.screens.builder.duel_table_job import reckoning
from game.window.screens.builder.layout import fullest, tall, wide
from game.window.screens.builder.panel_base import Bench, Fact

_ADVANTAGES = {
    "charge": "gives up an attack, runs in and strikes",
    "shoot": "gives up an attack, and shoots from afar",
}
_CHOICES = {
    "damage": "The dice that each of its hits deals. More costs defences, then attacks.",
    "resistance": "It comes off every hit that it takes. More costs attacks, then defences.",
    "skill": "More skill hits and evades more often, on 2d6. It costs power: the injury that takes it out.",
    "advantage": "",
}
_SPARE = 0.008  # seconds of a frame, for the table of duels


def _options(build: Build, choice: str) -> dict[str, Build]:
    """The build that each answer would make."""
    if choice == "advantage":
        return {each: replace(build, advantage=each) for each in ADVANTAGES}
    levels = {"damage": build.damage, "resistance": build.resistance, "skill": build.skill}
    return {
        each: Build.parse("-".join((levels | {choice: each}).values()), build.advantage) for each in LEVELS
    }


def _gives(choice: str, build: Build, card: BuildTable) -> tuple[str, str]:
    """The number that a choice is made for, and what comes with it."""
    got = numbers(build, card)
    rolls = f"{counted(got.attacks, 'attack')}, {counted(got.defences, 'defence')}"
    return {
        "damage": (f": {got.damage}", rolls),
        "resistance": (f": {got.resistance}", rolls),
        "skill": (f": power {got.power}", f"on 2d6: hits {got.accuracy}+, evades {got.evasion}+"),
        "advantage": ("", _ADVANTAGES[build.advantage]),
    }[choice]


def _facts(got: BuildNumbers) -> list[Fact]:
    more = f", with {got.each_die} for every die rolled" * bool(got.each_die)
    return [
        (str(got.attacks), "attacks", "In each turn. Any of them may be spent on a move."),
        (
            str(got.defences),
            "defences",
            "Each is one roll to cancel a hit. They come back as its turn begins.",
        ),
        (got.damage, "damage", f"Every 6 is rolled again and added{more}."),
        (str(got.resistance), "resistance", "Comes off every hit that it takes."),
        (f"{got.accuracy}+", "accuracy", "What it needs on 2d6 to hit."),
        (f"{got.evasion}+", "evasion", "What it needs on 2d6 to cancel a hit."),
        (str(got.power), "power", "The injury that takes it out."),
    ]


class Choices(Bench):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.tuned = False
        self.odds = Odds(context.ui)

    def draw(self, rect: FRect, member: WarbandMember) -> None:
        build, card = member.profile.build, TUNED if self.tuned else WRITTEN
        wanted = [reckoning(each) for each in (card, WRITTEN, TUNED)]
        next((each for each in wanted if not each.done), wanted[0]).work(_SPARE)
        margin, above = wide(self.ui, 24, 16), tall(self.ui, 366, 298)
        duels = FRect(rect.left + margin, rect.top + above, rect.w - 2 * margin, rect.h - above - 16)
        state = member, build, self.tuned, reckoning(card).done
        self.ui.keep("choices", rect, state, partial(self._sheet, rect, duels, member, card))
        self.odds.point(duels, card, build, member.set_build)

    def _sheet(self, rect: FRect, duels: FRect, member: WarbandMember, card: BuildTable) -> None:
        ui, build = self.ui, member.profile.build
        ui.panel(rect)
        left, w, top = duels.left, duels.w, rect.top + tall(ui, 20, 14)
        label, pitch = wide(ui, 128, 122), tall(ui, 56, 47)
        for row, (choice, tip) in enumerate(_CHOICES.items()):
            options = _options(build, choice)
            self.heading(choice.capitalize(), left, top + (row + 0.5) * pitch + 4)
            each = (w - label + 6) / len(options)
            for i, (level, new) in enumerate(options.items()):
                number, gives = _gives(choice, new, card)
                place = FRect(left + label + i * each, top + row * pitch, each - 6, pitch - tall(ui, 6, 4))
                button = Button(
                    f"{choice.capitalize()} {level}", partial(member.set_build, new), tip=tip, on=new == build
                )
                ui.button(place, replace(button, label=""))
                ui.spot(place, button)
                ui.text(
                    level.capitalize() + number, place.centerx, place.centery - 3, 19, CREAM, "ExtraBold", 0.5
                )
                colour = "#e4f0ff" if button.on else DIM
                gives = fullest(ui, (gives, gives.removeprefix("on 2d6: ")), place.w - 24, 15)
                ui.text(gives, place.centerx, place.centery + 15, 15, colour, align=0.5, room=place.w - 10)
        self.facts(FRect(left, top + 4 * pitch + 2, w, tall(ui, 66, 54)), _facts(numbers(build, card)))
        self._cards(left, left + w, duels.top - tall(ui, 42, 36))
        self.odds.draw(duels, card, build)

    def _cards(self, left: float, right: float, top: float) -> None:
        ui, each = self.ui, wide(self.ui, 126, 100)
        x = self.heading("Its chance in a duel", left, top + 23) + 12
        room = right - 2 * each - x
        terms = fullest(
            ui, ("toe to toe, with a coin for first turn", "toe to toe"), room, 16, "MediumItalic"
        )
        ui.text(terms, x, top + 23, 16, DIM, "MediumItalic", room=room)
        cards = (
            ("As written", False, "The numbers that the rules' author gave."),
            ("Tuned", True, "Numbers changed to give every build an even chance."),
        )
        for i, (label, tuned, tip) in enumerate(cards):
            button = Button(label, partial(setattr, self, "tuned", tuned), tip=tip, on=tuned == self.tuned)
            ui.button(FRect(right + 6 - each * (2 - i), top, each - 6, 32), button, 17)
