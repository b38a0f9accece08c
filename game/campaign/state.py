"""All that changes as a campaign is played. A save stores these records as JSON, under these names."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, PlainSerializer

from game.content.campaign.form import MAX_COMPANY, MAX_OFFERS
from game.content.catalogue.items import Slot
from game.content.files.toml_reader import Name, tidy_prose
from game.content.scenario.character_form import Character

StoredCharacter = Annotated[Character, PlainSerializer(Character.file_keys)]
Prose = Annotated[str, AfterValidator(tidy_prose)]
Count = Annotated[int, Field(ge=0, le=10**12)]


class StoredRecord(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True, allow_inf_nan=False)


class Rank(StrEnum):
    PARTNER = "partner"  # a founder, or a henchman who has taken a dead founder's place
    HENCHMAN = "henchman"
    HIRELING = "hireling"


class Absence(StrEnum):
    TRAINING = "training"
    RECOVERING = "recovering"


class Belonging(StoredRecord):
    """A weapon, armour, a shield or an item, in the stash or on a member."""

    model_config = ConfigDict(frozen=True)
    name: Name  # as a file writes it, with its charges
    shots: Annotated[int, Field(ge=0, le=999)] | None = None  # for a weapon that is only shot or thrown
    slot: Slot = "items"


class Deed(StoredRecord):
    model_config = ConfigDict(frozen=True)
    day: Count
    text: Prose
    notable: bool = False  # it is told when the member dies


class CompanyMember(StoredRecord):
    id: int
    rank: Rank
    character: StoredCharacter  # with the spells that it has left
    title: Prose = ""  # a hireling's trade
    wage: Count = 0  # a hireling's, in gold a month by the book
    joined: Count = 0
    prepared: list[Name] = []  # the spells that a night's rest gives it
    known: list[Name] = []  # its spell book
    free_spells: Count = 0  # that it may still choose for its book
    book_level: Count = 0  # the highest level for which it has had a spell, in case of a drain
    failed_spells: list[Name] = []  # that it cannot try again to learn at this level
    rested: Annotated[float, Field(ge=0)] = 1  # the book's days of rest since its last battle
    absence: Absence | None = None
    back_on: Count = 0  # the day on which its absence ends
    battles: Count = 0
    kills: Count = 0
    scars: list[Prose] = []
    history: list[Deed] = []

    @property
    def name(self) -> str:
        return self.character.name or self.character.unit


class DeadMember(StoredRecord):
    """A line of the roll of honour."""

    member: CompanyMember
    day: Count
    battle: Prose
    cause: Prose
    body: bool  # the company has it, and the temple has not yet tried
    statue: bool = False


class Applicant(StoredRecord):
    """Somebody who can be hired."""

    character: StoredCharacter
    rank: Rank
    fee: Count
    title: Prose = ""
    wage: Count = 0


class JobOffer(StoredRecord):
    model_config = ConfigDict(frozen=True)
    id: Name
    title: Prose
    text: list[Prose]
    gold: Count
    xp: Count
    items: list[Name]
    party: Annotated[int, Field(ge=1, le=MAX_COMPANY)]  # how many may go
    last_day: Count | None
    scenario: str = ""  # the file's text, if it was generated
    points: Count = 0


class Mission(StoredRecord):
    """The job that the company has set out on."""

    model_config = ConfigDict(frozen=True)
    job: Name
    members: list[int]
    seed: int


class MemberResult(StoredRecord):
    id: int
    name: Prose
    alive: bool
    fate: Prose  # a few words
    xp: Count
    kills: Count
    deserter: CompanyMember | None = None  # if it has left the company straight afterwards


class Debrief(StoredRecord):
    won: bool
    gold: Count  # that went into the purse
    items: list[Name]
    members: list[MemberResult]
    henchmen_share: Count = 0  # gold, besides that


class JournalEntry(StoredRecord):
    model_config = ConfigDict(frozen=True)
    day: Count
    title: Prose
    text: list[Prose]
    debrief: Debrief | None = None


class CampaignEnding(StoredRecord):
    title: Prose
    text: list[Prose]
    won: bool


class BattleResult(StoredRecord):
    model_config = ConfigDict(frozen=True)
    job: Name
    won: bool
    deaths: Count


class CampaignState(StoredRecord):
    name: Name  # the company's
    seed: int
    rules: Literal["revised", "classic"]
    difficulty: Literal["easy", "fair", "hard"]
    iron: bool = False
    day: Count = 1
    gold: Annotated[int, Field(ge=-(10**12), le=10**12)] = 0  # under 0 when wages are owed
    founders: Count = 0  # how many partners it began with
    next_id: Count = 1
    members: Annotated[list[CompanyMember], Field(max_length=MAX_COMPANY)] = []
    dead: list[DeadMember] = []
    party: list[int] = []  # those who are to go on the next job, most wanted first
    stash: list[Belonging] = []
    chapter: Count = 0  # how many times jobs have been offered
    jobs: Annotated[list[JobOffer], Field(max_length=MAX_OFFERS)] = []
    applicants: list[Applicant] = []
    sold_out: list[Name] = []  # the shop's special wares that have been bought in this chapter
    flags: list[str] = []  # folded
    gear_from: list[Name] = []  # the battles whose scenarios define gear
    mission: Mission | None = None
    retries: Count = 0  # battles that the player has gone back on; each gives new dice
    results: list[BattleResult] = []
    failures: Count = 0  # jobs in a row that were lost or missed
    score: Count = 0
    journal: list[JournalEntry] = []
    read: Count = 0  # how many entries the player has seen
    ending: CampaignEnding | None = None
