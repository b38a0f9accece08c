"""`CampaignRun`: a campaign with one company's state. The camp's actions are functions that change one."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from random import Random

from game.battle.dice import Dice
from game.campaign.state import CampaignState, CompanyMember, Deed, JobOffer, JournalEntry, Rank
from game.campaign.tables import DifficultyForm, camp_tables
from game.content.campaign.campaign import Campaign
from game.content.campaign.form import EconomyForm, ParagraphForm
from game.content.campaign.links import paragraphs_for
from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.items import Possession
from game.content.catalogue.profile import Recruit
from game.content.characters.classes import find_unit
from game.content.files.toml_reader import TomlFile
from game.content.scenario.character_form import Character
from game.content.scenario.equipment import Equipment
from game.content.scenario.figure_factory import FigureFactory

_ORDINARY_SCORE = 10


class CampRefusal(Exception):
    """An action that the camp does not allow, and that has changed nothing. The message says why."""


@dataclass(frozen=True, slots=True)
class _SameCharacter:
    """A cache's key. A character has no hash, but the camp replaces it and never changes it."""

    character: Character

    def __hash__(self) -> int:
        return id(self.character)


@lru_cache(maxsize=128)
def _recruit(key: _SameCharacter, catalogue: Catalogue, picture_folder: Path | None) -> Recruit:
    character, file = key.character, TomlFile("", "", picture_folder)
    factory = FigureFactory(character, find_unit(catalogue, character.unit), catalogue, file, ())
    recruit = factory.recruit(character.name or character.unit)
    file.raise_problems()
    return recruit


@dataclass(slots=True)
class CampaignRun:
    campaign: Campaign
    state: CampaignState

    def copy(self) -> "CampaignRun":
        # These records are never changed, and make up most of a long campaign.
        state, shared = self.state, dict[int, object]()
        members = (*state.members, *(each.member for each in state.dead))
        personal = (x for m in members for x in (m.character, *m.history))
        for each in (
            *state.journal,
            *state.jobs,
            *state.stash,
            *(x.character for x in state.applicants),
            *personal,
        ):
            shared[id(each)] = each
        return CampaignRun(self.campaign, state.__deepcopy__(shared))

    def after(self, action: Callable[["CampaignRun"], object]) -> "CampaignRun":
        """A copy with the action done, to show what it would change. Raises CampRefusal."""
        action(copy := self.copy())
        return copy

    @property
    def catalogue(self) -> Catalogue:
        return self.campaign.catalogue(self.state.gear_from)

    @property
    def economy(self) -> EconomyForm:
        return self.campaign.form.economy

    @property
    def difficulty(self) -> DifficultyForm:
        return camp_tables().difficulties[self.state.difficulty]

    @property
    def leader(self) -> CompanyMember | None:
        return next((each for each in self.state.members if each.character.leader), None)

    @property
    def charisma(self) -> int:
        """The leader's, or an ordinary one while there is none."""
        return self.leader.character.charisma if self.leader else _ORDINARY_SCORE

    def ranked(self, *ranks: Rank) -> list[CompanyMember]:
        return [each for each in self.state.members if each.rank in ranks]

    def member(self, member_id: int) -> CompanyMember:
        if not (found := next((each for each in self.state.members if each.id == member_id), None)):
            raise CampRefusal("That member is no longer with the company.")
        return found

    def job(self, job_id: str) -> JobOffer:
        if not (found := next((each for each in self.state.jobs if each.id == job_id), None)):
            raise CampRefusal("That job is no longer offered.")
        return found

    def recruit(self, character: Character) -> Recruit:
        """Its numbers, as a battle would have them. Raises BadInput if a key has a fault."""
        return _recruit(_SameCharacter(character), self.catalogue, self.campaign.bundle.picture_folder)

    def possessions(self, character: Character) -> tuple[Possession, ...]:
        """The same as its recruit's, at a part of the cost. A key's fault is left for `recruit` to report."""
        unit = find_unit(self.catalogue, character.unit)
        return Equipment(character, unit, self.catalogue, TomlFile("", "").at).possessions

    def roll(self, purpose: str, sides: int) -> int:
        """The same purpose always gives the same face, so nothing is gained by loading a save."""
        return Dice(self.state.seed).roll(purpose, "camp", sides)

    def rng(self, purpose: str) -> Random:
        return Random(f"{self.state.seed}|{purpose}")

    def pay(self, price: int) -> None:
        if price > max(0, self.state.gold):
            raise CampRefusal(f"That costs {price:,} gold, and the purse holds {max(0, self.state.gold):,}.")
        self.state.gold -= price

    def note(self, member: CompanyMember, text: str, notable: bool = False) -> None:
        member.history.append(Deed(day=self.state.day, text=text, notable=notable))

    def words(self, text: Iterable[ParagraphForm]) -> list[str]:
        company, leader = self.state.name, self.leader.name if self.leader else self.state.name
        paragraphs = paragraphs_for(text, self.state.flags)
        return [
            company.join(x.replace("{leader}", leader) for x in each.split("{company}"))
            for each in paragraphs
        ]

    def tell(self, title: str, text: list[str]) -> None:
        if text:
            self.state.journal.append(JournalEntry(day=self.state.day, title=title, text=text))


def change_character(member: CompanyMember, **keys: object) -> None:
    """A character is replaced and never changed, so copies of a run can share it."""
    member.character = member.character.model_copy(update=keys)
