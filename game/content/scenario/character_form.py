"""The keys of one figure in a scenario or a warband, and their limits."""

import re
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainSerializer,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from game.content.catalogue.limits import MAX_LEVEL
from game.content.catalogue.possessions import USUAL_CHARGES
from game.content.catalogue.records import Trait
from game.content.catalogue.records.characters import Score
from game.content.files.toml_reader import Form, Name, OneOrMore, Whole
from game.content.names import folded
from game.content.notation import format_strength, parse_strength

MAX_HIT_POINTS, MAX_COUNT = 9999, 100
MAX_AMOUNT = 100_000_000  # of experience or gold
MAX_NAMES = 100  # in one list
MAX_LIGHT_FEET = 120
LIGHTS = {"none": 0, "torch": 40, "lantern": 30}  # feet


def _check_colour(text: str) -> str:
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", text):
        raise ValueError('is not a colour; write it like "#a8322b"')
    return text.lower()


def _check_build(text: str) -> str:
    if not re.fullmatch(r"(low|med|high)(-(low|med|high)){2}", text.lower()):
        raise ValueError('is not a build; write damage, resistance and skill, like "low-med-high"')
    return text.lower()


def _read_level(value: object, read_number: ValidatorFunctionWrapHandler) -> Any:
    if not (isinstance(value, str) and "/" in value):
        return read_number(value)
    if not re.fullmatch(r"[0-9]{1,2}(/[0-9]{1,2})+", typed := value.replace(" ", "")):
        raise ValueError('is not a level; write a number, or one for each class, like "2/3"')
    return "/".join(str(read_number(each)) for each in typed.split("/"))


def _read_hit_points(value: object, read_number: ValidatorFunctionWrapHandler) -> Any:
    if not (isinstance(value, str) and "/" in value):
        return read_number(value)
    match = re.fullmatch(r"([0-9]{1,4})/([0-9]{1,4})", value.replace(" ", ""))
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise ValueError('will not do; write what it has, from 1, and then its full hit points, like "12/29"')
    return f"{int(match[1])}/{int(match[2])}"


def _shield_name(value: object) -> object:
    return {True: "shield", False: "none"}[value] if isinstance(value, bool) else value


def _light_feet(value: object) -> object:
    if isinstance(value, str):
        value = LIGHTS.get(folded(value), int(value[:9]) if value.isdecimal() else None)
    if type(value) is not int:
        raise ValueError('is not a light; write "torch", "lantern" or a number of feet')
    return value


Ability = Annotated[Whole, Field(ge=3, le=18)]
RaisedAbility = Annotated[Whole, Field(ge=3, le=19)]  # a race can add to it
Adjustment = Annotated[Whole, Field(ge=-10, le=10)]
Amount = Annotated[Whole, Field(ge=0, le=MAX_AMOUNT)]
Colour = Annotated[str, AfterValidator(_check_colour)]
Names = Annotated[list[Name], OneOrMore, Field(max_length=MAX_NAMES)]
if TYPE_CHECKING:
    Level = int | str
    HitPointsKey = int | str
else:  # a number is checked as any other, and text with a "/" is kept as text
    _AS_IT_IS = PlainSerializer(lambda value: value)
    Level = Annotated[Whole, Field(ge=0, le=MAX_LEVEL), WrapValidator(_read_level), _AS_IT_IS]
    HitPointsKey = Annotated[
        Whole, Field(ge=1, le=MAX_HIT_POINTS), WrapValidator(_read_hit_points), _AS_IT_IS
    ]


class LookForm(Form):
    cloth: Colour | None = None
    trim: Colour | None = None
    skin: Colour | None = None
    hair: Colour | None = None
    metal: Colour | None = None
    leather: Colour | None = None
    hat: Name | None = None
    face: Name | None = None


class AdjustForm(Form):
    """A referee's house rule. Plus is better."""

    to_hit: Adjustment = 0
    damage: Adjustment = 0
    saves: Adjustment = 0


class Character(Form):
    """A figure without a position, as it is between battles. Scenarios, warbands and both editors hold it."""

    unit: Name
    name: Name | None = None
    race: Name | None = None
    level: Level | None = None
    hp: HitPointsKey | None = None
    xp: Amount | None = None  # in all its classes together
    gold: Amount = 0
    count: Annotated[Whole, Field(ge=1, le=MAX_COUNT)] = 1
    adjust: AdjustForm | None = None
    specialism: Name | None = None
    ac: Annotated[Whole, Field(ge=-10, le=10)] | None = None
    armour: Name | None = None
    shield: Annotated[Name, BeforeValidator(_shield_name)] | None = None
    move: Annotated[Whole, Field(ge=0, le=60)] | None = None
    span: Annotated[Whole, Field(ge=1, le=2)] | None = None
    weapons: Names | None = None
    ammo: Annotated[Whole, Field(ge=0, le=999)] | None = None
    shots: dict[Name, Annotated[Whole, Field(ge=0, le=999)]] = {}  # by weapon, in place of `ammo`
    spells: Names | None = None
    spent: Names = []  # spells that it has cast, and that rest brings back
    items: Names = []
    held: Names = []  # a light, which takes a hand
    charges: Annotated[Whole, Field(ge=0, le=100)] = USUAL_CHARGES  # in each wand
    under: Names = []
    conditions: Names = []  # lasting harm, which only a cure ends
    psionic: Annotated[Whole, Field(ge=0, le=200)] = 0
    traits: Annotated[list[Trait], OneOrMore] = []
    strength: Annotated[tuple[int, int], BeforeValidator(parse_strength), Field(alias="str")] = (10, 0)
    dexterity: Annotated[RaisedAbility, Field(alias="dex")] = 10
    constitution: Annotated[RaisedAbility, Field(alias="con")] = 10
    intelligence: Annotated[Ability | None, Field(alias="int")] = None
    wisdom: Annotated[Ability, Field(alias="wis")] = 10
    charisma: Annotated[Ability, Field(alias="cha")] = 10
    facing: Name | None = None
    temperament: Name | None = None
    hero: bool = False
    leader: bool = False
    hungry: bool = False
    lair: bool = False
    asleep: bool = False
    runner: bool = False  # once roused, it goes to fetch another group
    group: Name | None = None
    light: Annotated[int, Field(ge=0, le=MAX_LIGHT_FEET), BeforeValidator(_light_feet)] = 0
    infravision: bool | None = None
    look: LookForm | None = None
    token: Name | None = None  # a picture in the file's folder
    # For rules that use builds.
    build: Annotated[str, AfterValidator(_check_build)] | None = None
    advantage: Name | None = None

    @classmethod
    def key_aliases(cls) -> dict[str, str]:
        abilities = {name: field.alias for name, field in cls.model_fields.items() if field.alias}
        return {"armor": "armour", **abilities}

    @property
    def levels(self) -> tuple[int, ...]:
        """As they are written: none, one for every class, or one for each."""
        return () if self.level is None else tuple(map(int, str(self.level).split("/")))

    @property
    def full_hp(self) -> int:
        """0 if they are to be rolled."""
        return int(str(self.hp or 0).rpartition("/")[2])

    @property
    def wounds(self) -> int:
        return self.full_hp - int(str(self.hp or 0).partition("/")[0])

    @property
    def scores(self) -> dict[Score, int]:
        return {
            "str": self.strength[0],
            "int": self.intelligence or 10,
            "wis": self.wisdom,
            "dex": self.dexterity,
            "con": self.constitution,
            "cha": self.charisma,
        }

    def file_keys(self) -> dict[str, Any]:
        """Its keys as they are written in a file."""
        keys = self.model_dump(by_alias=True, exclude_defaults=True)
        if "str" in keys:
            keys["str"] = format_strength(self.strength)
        return keys
