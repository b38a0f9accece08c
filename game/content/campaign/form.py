"""The keys of a campaign file, and their limits."""

from collections.abc import Collection, Iterator
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from game.content.files.toml_reader import Form, Name, OneOrMore, Whole, tidy_prose
from game.content.names import folded
from game.content.scenario.character_form import Amount, Character, Names
from game.content.scenario.form import MAX_TEXT, DefinitionsForm, Text

FORMAT = 1
MAX_COMPANY, USUAL_PARTY, MAX_START_LEVEL = 16, 6, 10
MAX_BATTLES, MAX_ENDINGS, MAX_COMPANIES = 200, 50, 8
MAX_OFFERS = 3
CAMPAIGN_RULES = ("revised", "classic")
CAMPAIGN_DIFFICULTIES = ("easy", "fair", "hard")

Verdict = Literal["won", "lost", "missed"]
VERDICTS: tuple[Verdict, ...] = ("won", "lost", "missed")


def _tables(key: str) -> BeforeValidator:
    """A list of one may be written as that one, and a table with only this key as its value."""

    def as_tables(value: object) -> object:
        items = [value] if isinstance(value, str | dict) else value
        return [{key: x} if isinstance(x, str) else x for x in items] if isinstance(items, list) else items

    return BeforeValidator(as_tables)


class ConditionalForm(Form):
    needs: Annotated[Names, Field(alias="if")] = []
    unless: Names = []

    def holds(self, flags: Collection[str]) -> bool:
        """`flags` are folded."""
        return all(folded(x) in flags for x in self.needs) and not any(
            folded(x) in flags for x in self.unless
        )


class ParagraphForm(ConditionalForm):
    text: Text


class WareForm(ConditionalForm):
    item: Name


class WithoutForm(ConditionalForm):
    who: Names


Paragraphs = Annotated[list[ParagraphForm], Field(max_length=50), _tables("text")]
FileName = Annotated[str, Field(min_length=1, max_length=255)]
Factor = Annotated[float, Field(ge=0, le=1000, allow_inf_nan=False)]


class EconomyForm(Form):
    experience: Factor = 1
    wages: Factor = 1
    training_price: Factor = 1
    training_days: Factor = 1
    recovery_price: Factor = 1
    recovery_days: Annotated[Factor, Field(ge=0.01)] = 1
    magic_price: Factor = 1


class OutcomeForm(Form):
    text: Paragraphs = []
    gold: Amount = 0
    xp: Amount = 0
    items: Names = []
    joins: Annotated[list[Character], Field(max_length=MAX_COMPANY), _tables("unit")] = []
    sets: Annotated[Names, Field(alias="set")] = []
    next: Names = []
    ending: Names = []


class BattleForm(ConditionalForm):
    scenario: FileName
    side: Name | None = None
    offer: Paragraphs = []
    briefing: Paragraphs = []
    party: Annotated[Whole, Field(ge=1, le=MAX_COMPANY)] = USUAL_PARTY
    days: Annotated[Whole, Field(ge=0, le=1000)] | None = None
    without: Annotated[list[WithoutForm], Field(max_length=100), _tables("who")] = []
    escapes: Annotated[dict[Name, Name], Field(max_length=100)] = {}
    won: OutcomeForm
    lost: OutcomeForm
    missed: OutcomeForm = OutcomeForm()

    def outcome(self, verdict: Verdict) -> OutcomeForm:
        return {"won": self.won, "lost": self.lost, "missed": self.missed}[verdict]


class EndingForm(ConditionalForm):
    title: Name
    text: Paragraphs = []
    won: bool = True


class CampaignForm(DefinitionsForm):
    name: Name | None = None
    about: Annotated[str, Field(max_length=MAX_TEXT), AfterValidator(tidy_prose)] = ""
    intro: Paragraphs = []
    rules: Name = CAMPAIGN_RULES[0]
    level: Annotated[Whole, Field(ge=1, le=MAX_START_LEVEL)] = 1
    gold: Amount = 0
    companies: Annotated[list[FileName], OneOrMore, Field(max_length=MAX_COMPANIES)] = []
    shop: Annotated[list[WareForm], Field(max_length=200), _tables("item")] = []
    start: Names = []
    endless: bool = False
    economy: EconomyForm = EconomyForm()
    battles: Annotated[dict[Name, BattleForm], Field(max_length=MAX_BATTLES)] = {}
    endings: Annotated[dict[Name, EndingForm], Field(max_length=MAX_ENDINGS)] = {}

    def outcomes(self) -> Iterator[tuple[str, Verdict, OutcomeForm]]:
        """Each with its battle's id."""
        return ((key, x, battle.outcome(x)) for key, battle in self.battles.items() for x in VERDICTS)
