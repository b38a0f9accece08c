"""What the camp says of one member. Nothing here draws."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from game.campaign import spellbooks, training
from game.campaign.run import CampaignRun
from game.campaign.state import CompanyMember
from game.campaign.wages import daily_wage, loyalty, loyalty_terms
from game.content.characters.advancement import next_levels
from game.content.characters.experience import least_experience
from game.content.phrases import capital, counted, listed
from game.content.scenario.character_form import Character
from game.editing.warband.member import WarbandMember
from game.window.art.miniatures import Outfit
from game.window.screens.sheet.facts import SheetFacts, member_facts
from game.window.stage.stage import outfit_of

BADLY_HURT = 0.5  # the share of its hit points that it has left, at most


class StatusMark(NamedTuple):
    icon: str
    text: str
    is_good: bool


def outfit_for(run: CampaignRun, character: Character) -> Outfit:
    profile = run.recruit(character).profile
    return outfit_of(profile, profile.weapons[0], 0)


def sheet_facts(run: CampaignRun, character: Character) -> SheetFacts:
    member = WarbandMember(character, run.catalogue, run.campaign.bundle.picture_folder)
    facts = member_facts(member)
    return replace(facts, side=run.state.name, states=character.conditions, departures=())


def trade_of(character: Character, title: str = "") -> str:
    """Such as "Fighter 3", or a hireling's "Archer"."""
    return capital(title or f"{character.unit} {character.level or ''}".rstrip())


def race_and_trade(character: Character, title: str = "") -> str:
    trade = trade_of(character, title)
    return capital(f"{character.race} {trade[:1].lower()}{trade[1:]}") if character.race else trade


def health_of(character: Character) -> float:
    return 1 - character.wounds / character.full_hp


def hit_points_text(character: Character) -> str:
    return f"{character.full_hp - character.wounds} of {counted(character.full_hp, 'hit point')}"


class MemberSummary:
    def __init__(self, run: CampaignRun, member: CompanyMember) -> None:
        self._run, self.member = run, member
        self.outfit = outfit_for(run, member.character)
        self.trade, self.health = trade_of(member.character, member.title), health_of(member.character)
        self.courses = training.courses(run, member)

    @cached_property
    def facts(self) -> SheetFacts:
        return sheet_facts(self._run, self.member.character)

    @cached_property
    def slots(self) -> list[spellbooks.SpellSlot]:
        return spellbooks.slot_rows(self._run, self.member)

    @cached_property
    def spells_to_learn(self) -> int:
        member = self.member
        return member.free_spells and min(member.free_spells, len(spellbooks.learnable(self._run, member)))

    @cached_property
    def marks(self) -> list[StatusMark]:
        member = self.member
        empty = sum(not x.spell and bool(spellbooks.choices_for(self._run, member, x)) for x in self.slots)
        choices = [f"{counted(self.spells_to_learn, 'spell')} to learn"] * bool(self.spells_to_learn)
        choices += [f"{counted(empty, 'spell')} to prepare"] * bool(empty)
        away = f"{capital(member.absence or '')} until day {member.back_on}."
        marks = (
            (self.courses, StatusMark("level up", "Can train for a level.", True)),
            (choices, StatusMark("book", f"Has {listed(choices)}.", True)),
            (member.absence, StatusMark("hold", away, False)),
            (member.character.conditions, StatusMark("ailment", self._ailments, False)),
        )
        return [mark for applies, mark in marks if applies]

    @property
    def _ailments(self) -> str:
        return f"{capital(listed(self.member.character.conditions))}."

    @cached_property
    def tip(self) -> str:
        member = self.member
        spent = spellbooks.spells_spent(member)
        lines = [member.name, f"{self.trade}, with {hit_points_text(member.character)}."]
        lines += [f"Has used {counted(spent, 'spell')}."] * bool(spent)
        return "\n".join([*lines, *(each.text for each in self.marks)])

    @cached_property
    def experience(self) -> tuple[float, str] | None:
        """The share of the way to its next level, and that in words. None if it has no class."""
        character, classes = self.member.character, self.facts.profile.classes
        if not classes:
            return None
        xp, least = character.xp or 0, least_experience(classes)
        if not (needed := min((each for _, each in next_levels(character, self._run.catalogue)), default=0)):
            return 1, f"{xp:,} experience, and can rise no higher"
        least = least if least < needed else 0
        return (xp - least) / (needed - least), f"{xp:,} of {needed:,} experience"

    @cached_property
    def pay(self) -> tuple[str, str]:
        """Its wage and loyalty in a few words, and their terms."""
        run, member = self._run, self.member
        wage = f"{daily_wage(run, member):,} gold a day"
        if (score := loyalty(run, member)) is None:
            return f"{wage} · never leaves", "A partner costs only its keep, and never leaves."
        terms = (f"{capital(why)}: {n:+d}".replace("-", "−") for why, n in loyalty_terms(run, member))
        rule = "Its chance in 100 of staying, when wages are owed or after heavy losses."
        return f"{wage} · loyalty {score}", "\n".join((rule, *terms))
