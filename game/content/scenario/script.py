"""Reading a script: fixed orders and dice for a scenario."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import Field

from game.content.files.errors import quoted
from game.content.files.toml_reader import Form, Name, OneOrMore, Point, TomlFile, Whole, read_text
from game.content.names import match_name
from game.content.scenario.map_reader import check_on_map
from game.content.scenario.scenario import Scenario

FORMAT = 1
ACTIONS = (
    "strike",
    "shoot",
    "cast",
    "charge",
    "set",
    "rally",
    "parry",
    "psionic",
    "prepare",
    "shove",
    "trip",
    "bind",
    "finish",
    "take",
    "give",
    "equip",
    "stow",
    "drop",
    "carry",
    "put down",
)
DUNGEON_ACTIONS = ("search", "listen", "hide", "pick", "force", "disarm", "loot")
_GUARDS = ("guard", "protect")
_POWERS = ("use", "drink", "turn", "defend")
_MOVES = ("back", "move", "leave", "open", "close", "halt")
_DECISIONS = ("hold", "forfeit", "decline", "follow", "seize", "avert", "look")
VERBS = (*ACTIONS, *DUNGEON_ACTIONS, *_GUARDS, *_POWERS, *_MOVES, *_DECISIONS)
PURPOSES = ("initiative", "surprise", "hit", "damage", "save", "pick", "morale", "effect", "check")
MORALE_RESULTS = ("hold", "fall back", "flee", "surrender")

Segment = Annotated[Whole, Field(ge=1, le=10)]
Face = int | str


class ScriptLine(Form):
    """One order. Without a segment it is a declaration; round 0 is the segments of surprise."""

    round: Annotated[Whole, Field(ge=0, le=10_000)]
    who: Name
    do: Name
    segment: Annotated[Whole, Field(ge=0, le=10)] = 0
    target: Annotated[list[Name], OneOrMore, Field(max_length=100)] = []
    using: Annotated[Name | None, Field(alias="with")] = None
    to: Point | None = None
    until: Segment | None = None
    spread: Annotated[list[Segment], Field(max_length=100)] = []
    reckless: bool = False


class ScriptForm(Form):
    format: Annotated[Whole, Field(ge=1)] = FORMAT
    orders: list[ScriptLine] = []
    dice: dict[str, dict[str, Annotated[list[object], OneOrMore]]] = {}


@dataclass(frozen=True, slots=True)
class Script:
    source: str
    lines: tuple[ScriptLine, ...]
    dice: Mapping[tuple[str, str], tuple[Face, ...]]  # by roller and purpose

    @property
    def last_round(self) -> int:
        return max((line.round for line in self.lines), default=1)


def read_script(path: Path, scenario: Scenario) -> Script:
    return parse_script(read_text(path), str(path), scenario)


def parse_script(text: str, source: str, scenario: Scenario) -> Script:
    file = TomlFile(text, source)
    form = file.validate(ScriptForm, FORMAT)
    figures = [recruit.name for force in scenario.forces for recruit in force.recruits]
    for i, line in enumerate(form.orders):
        with file.at("orders", i, "who"):
            line.who = _figure_name(line.who, figures)
        with file.at("orders", i, "do"):
            line.do = match_name("order", line.do, VERBS)
        with file.at("orders", i, "target"):
            line.target = [_figure_name(name, figures) for name in line.target]
        with file.at("orders", i, "do"):
            if (
                line.do in ("protect", "shove", "trip", "bind", "finish", "give", "carry")
                and len(line.target) != 1
            ):
                raise ValueError(f'to {line.do} needs one figure. Write target = "its name".')
        with file.at("orders", i, "do"):
            if line.do in ("give", "equip", "stow", "drop") and not line.using:
                raise ValueError(f'to {line.do} needs a thing. Write with = "its name".')
        with file.at("orders", i, "round"):
            if line.round == 0 and not scenario.surprise:
                raise ValueError("round 0 is the surprise, and this scenario has none. Count from 1.")
        with file.at("orders", i, "to"):
            if line.to:
                check_on_map(line.to, scenario.layout)
            if line.do in ("move", "back") and not (line.to or line.target):
                raise ValueError("a move needs somewhere to go. Add to = [x, y], or a target.")
    dice = {}
    groups = [recruit.group for force in scenario.forces for recruit in force.recruits if recruit.group]
    rollers = figures + [force.name for force in scenario.forces] + list(dict.fromkeys(groups))
    for typed, lists in form.dice.items():
        for key, faces in lists.items():
            with file.at("dice", typed, key):
                roller = match_name("figure or side", typed, rollers)
                purpose = match_name("kind of die", key, PURPOSES)
                dice[roller, purpose] = tuple(_read_face(purpose, face, figures) for face in faces)
    file.raise_problems()
    return Script(source, tuple(form.orders), dice)


def _figure_name(name: str, figures: list[str]) -> str:
    return name if name in figures else match_name("figure", name, figures)


def _read_face(purpose: str, face: object, figures: list[str]) -> Face:
    if purpose == "pick":
        return _figure_name(str(face), figures)
    if purpose == "morale" and isinstance(face, str):
        return match_name("morale result", face, MORALE_RESULTS)
    sides = {"initiative": 6, "surprise": 6, "hit": 20, "save": 20}.get(purpose, 100)
    if type(face) is not int or not 1 <= face <= sides:
        raise ValueError(f"{quoted(face)} is not a face of that die. Write 1 to {sides}.")
    return face
