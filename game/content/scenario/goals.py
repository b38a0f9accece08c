"""Victory conditions as a scenario gives them, and the check that each can be met."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import product

from game.board.layout import SOLID, Layout, Square, edge_between
from game.content.catalogue.records import Record
from game.content.files.errors import quoted
from game.content.files.toml_reader import Location, TomlFile
from game.content.names import Index, choose
from game.content.phrases import counted
from game.content.scenario.form import GoalForm
from game.content.scenario.map_reader import check_on_map


class Aim(StrEnum):
    ROUT = "rout"
    SLAY = "slay"
    PROTECT = "protect"
    HOLD = "hold"
    ESCAPE = "escape"
    LAST = "last"


OUTWARD = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
EDGES = tuple(OUTWARD)
KEYS = {  # those that each goal takes, as the file spells them
    Aim.ROUT: (),
    Aim.SLAY: ("who",),
    Aim.PROTECT: ("who",),
    Aim.HOLD: ("from", "to", "rounds", "place"),
    Aim.ESCAPE: ("edge", "figures", "who"),
    Aim.LAST: ("rounds",),
}
_AIMS = Index("goal", {aim.value: aim for aim in Aim}, {"kill": "slay", "survive": "last"})


@dataclass(frozen=True, slots=True)
class Goal(Record):
    tag = "goal"
    aim: Aim
    who: str | None = None
    start: Square = (0, 0)  # the top left of the place to hold
    to: Square = (0, 0)  # and its bottom right
    place: str = "the marked ground"
    edge: str = ""
    figures: int = 1
    rounds: int = 1

    @property
    def title(self) -> str:
        """Its words, without the numbers that a count of progress gives."""
        match self.aim:
            case Aim.ROUT:
                return "Rout the foe"
            case Aim.SLAY | Aim.PROTECT:
                return f"{self.aim.capitalize()} {self.who}"
            case Aim.HOLD:
                return f"Hold {self.place}"
            case Aim.ESCAPE:
                return f"{f'Get {self.who} off' if self.who else 'Escape by'} the {self.edge} edge"
            case Aim.LAST:
                return "Hold out"

    @property
    def words(self) -> str:
        match self.aim:
            case Aim.HOLD:
                return f"{self.title} for {counted(self.rounds, 'round')}."
            case Aim.ESCAPE if not self.who:
                return f"Get {counted(self.figures, 'figure')} off the {self.edge} edge."
            case Aim.LAST:
                return f"Hold out for {counted(self.rounds, 'round')}."
            case _:
                return f"{self.title}."

    @property
    def needed(self) -> int:
        """The count that meets it, where it has one."""
        return self.figures if self.aim is Aim.ESCAPE else self.rounds

    def standing(self, count: int) -> str:
        """Such as "Hold the bridge: 1 of 3 rounds"."""
        if self.aim in (Aim.HOLD, Aim.LAST):
            return f"{self.title}: {count} of {counted(self.rounds, 'round')}"
        if self.aim is Aim.ESCAPE and not self.who:
            return f"{self.title}: {count} of {self.figures}"
        return self.title + ": done" * (count > 0)

    def covers(self, square: Square) -> bool:
        """Is it part of the place to hold?"""
        return self.start[0] <= square[0] <= self.to[0] and self.start[1] <= square[1] <= self.to[1]

    def squares(self, layout: Layout) -> list[Square]:
        """The open ground of its place, or along its edge."""
        (left, top), (right, bottom) = edge_block(self.edge, layout) if self.edge else (self.start, self.to)
        block = product(range(left, right + 1), range(top, bottom + 1))
        ground = [square for square in block if layout.ground(square) not in SOLID]
        if not self.edge:
            return ground
        dx, dy = OUTWARD[self.edge]
        return [(x, y) for x, y in ground if edge_between((x, y), (x + dx, y + dy)) not in layout.walls]


def edge_block(edge: str, layout: Layout) -> tuple[Square, Square]:
    """The first and last squares along an edge of the map."""
    right, bottom = layout.width - 1, layout.height - 1
    start = (right if edge == "east" else 0, bottom if edge == "south" else 0)
    return start, (0 if edge == "west" else right, 0 if edge == "north" else bottom)


def check_in_time(rounds: int, max_rounds: int) -> None:
    if rounds > max_rounds:
        fault = f"the battle ends with round {max_rounds}, before round {rounds}"
        raise ValueError(f"{fault}. Lower this, or raise max_rounds.")


@dataclass(frozen=True, slots=True)
class GoalReader:
    """A faulty key is reported and passed over, so that the rest are checked too."""

    document: TomlFile
    layout: Layout
    max_rounds: int
    teams: Mapping[str, str]  # of every figure, by its name

    def read(self, form: GoalForm, team: str, location: Location) -> Goal:
        goal = Goal(Aim.ROUT)
        with self.document.at(*location, "goal"):
            goal = Goal(_AIMS[form.goal])
            if self._has_its_keys(goal.aim, form, location):
                goal = self._filled(goal, form, team, location)
        return goal

    def _has_its_keys(self, aim: Aim, form: GoalForm, location: Location) -> bool:
        given = form.model_dump(by_alias=True, exclude_none=True, exclude={"goal"})
        needs = {
            Aim.SLAY: {"who": '"Chief"'},
            Aim.PROTECT: {"who": '"Envoy"'},
            Aim.HOLD: {"from": "[4, 2]"},
            Aim.ESCAPE: {"edge": '"north"'} | ({} if form.who else {"figures": "3"}),
            Aim.LAST: {"rounds": "10"},
        }.get(aim, {})
        faults = dict.fromkeys(given, f'the goal "{aim}" has no use for this. Remove it.')
        faults = {key: fault for key, fault in faults.items() if key not in KEYS[aim]}
        for key in (key for key in needs if key not in given):
            faults[key] = f'the goal "{aim}" needs this. Add it, like {key} = {needs[key]}.'
        if aim is Aim.ESCAPE and form.who and form.figures:
            faults["figures"] = "this goal already says who must escape. Remove one or the other."
        for key, fault in faults.items():
            self.document.report([*location, key], fault)
        return not faults

    def _filled(self, goal: Goal, form: GoalForm, team: str, location: Location) -> Goal:
        at = self.document.at
        goal = replace(
            goal, figures=form.figures or 1, rounds=form.rounds or 1, place=form.place or goal.place
        )
        with at(*location, "rounds"):
            check_in_time(goal.rounds, self.max_rounds)
        if form.who:
            with at(*location, "who"):
                goal = replace(goal, who=self._who(form.who, team, foe=goal.aim is Aim.SLAY))
        if form.figures and form.figures > (own := list(self.teams.values()).count(team)):
            fault = f"this side and its allies have only {counted(own, 'figure')}. Lower this, or add some."
            self.document.report([*location, "figures"], fault)
        if form.edge:
            with at(*location, "edge"):
                goal = replace(goal, edge=choose("edge", form.edge, EDGES))
                if not goal.squares(self.layout):
                    raise ValueError(
                        f"the {goal.edge} edge is all rock, trees or wall. Open a way out there."
                    )
        if form.start:
            with at(*location, "from"):
                goal = self._placed(goal, form.start, form.to or form.start)
        return goal

    def _who(self, given: str, team: str, foe: bool) -> str:
        who = choose("figure", given, self.teams)
        if foe and self.teams[who] == team:
            raise ValueError(f"{quoted(who)} is on this side or is its ally. Name a foe.")
        if not foe and self.teams[who] != team:
            raise ValueError(f"{quoted(who)} is a foe. Name a figure of this side or of an ally.")
        return who

    def _placed(self, goal: Goal, a: Square, b: Square) -> Goal:
        for square in (a, b):
            check_on_map(square, self.layout)
        goal = replace(goal, start=(min(a[0], b[0]), min(a[1], b[1])), to=(max(a[0], b[0]), max(a[1], b[1])))
        if not goal.squares(self.layout):
            raise ValueError("there is only rock or trees here. Move it to open ground.")
        return goal
