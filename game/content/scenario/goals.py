"""Victory conditions as a scenario gives them, and the check that each can be met."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import product

from game.board.layout import SOLID, Layout, Square, edge_between
from game.content.catalogue.records import Record
from game.content.files.errors import quoted
from game.content.files.toml_reader import Location, TomlFile
from game.content.names import NameIndex, match_name
from game.content.phrases import counted
from game.content.scenario.features import Block
from game.content.scenario.form import GoalForm
from game.content.scenario.map_reader import block_squares


class GoalKind(StrEnum):
    ROUT = "rout"
    SLAY = "slay"
    PROTECT = "protect"
    HOLD = "hold"
    ESCAPE = "escape"
    LAST = "last"


OUTWARD = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
EDGES = tuple(OUTWARD)
KEYS = {  # the keys that each kind takes, as the file spells them
    GoalKind.ROUT: (),
    GoalKind.SLAY: ("who",),
    GoalKind.PROTECT: ("who",),
    GoalKind.HOLD: ("from", "to", "rounds", "place"),
    GoalKind.ESCAPE: ("edge", "figures", "who", "gold"),
    GoalKind.LAST: ("rounds",),
}
_KINDS = NameIndex("goal", {kind.value: kind for kind in GoalKind}, {"kill": "slay", "survive": "last"})


@dataclass(frozen=True, slots=True)
class ScenarioGoal(Record):
    tag = "goal"
    aim: GoalKind
    who: str | None = None
    start: Square = (0, 0)  # the top left of the place to hold
    to: Square = (0, 0)  # and its bottom right
    place: str = "the marked ground"
    edge: str = ""
    figures: int = 1
    rounds: int = 1
    gold: int = 0  # that those who escape must carry off between them

    @property
    def title(self) -> str:
        """The description without its numbers, for use beside a count of progress."""
        match self.aim:
            case GoalKind.ROUT:
                return "Rout the foe"
            case GoalKind.SLAY | GoalKind.PROTECT:
                return f"{self.aim.capitalize()} {self.who}"
            case GoalKind.HOLD:
                return f"Hold {self.place}"
            case GoalKind.ESCAPE:
                return f"{f'Get {self.who} off' if self.who else 'Escape by'} {self._way_out}"
            case GoalKind.LAST:
                return "Hold out"

    @property
    def _way_out(self) -> str:
        return f"the {self.edge} edge" + f" with {self.gold:,} gold" * bool(self.gold)

    @property
    def description(self) -> str:
        match self.aim:
            case GoalKind.HOLD:
                return f"{self.title} for {counted(self.rounds, 'round')}."
            case GoalKind.ESCAPE if not self.who:
                return f"Get {counted(self.figures, 'figure')} off {self._way_out}."
            case GoalKind.LAST:
                return f"Hold out for {counted(self.rounds, 'round')}."
            case _:
                return f"{self.title}."

    @property
    def needed(self) -> int:
        """The count of figures or rounds that meets the goal."""
        return self.figures if self.aim is GoalKind.ESCAPE else self.rounds

    def progress_text(self, count: int) -> str:
        """Such as "Hold the bridge: 1 of 3 rounds"."""
        if self.aim in (GoalKind.HOLD, GoalKind.LAST):
            return f"{self.title}: {count} of {counted(self.rounds, 'round')}"
        if self.aim is GoalKind.ESCAPE and not self.who:
            return f"{self.title}: {min(count, self.figures)} of {self.figures}"
        return self.title + ": done" * (count > 0)

    def covers(self, square: Square) -> bool:
        """Whether the square is part of the place to hold."""
        return Block(self.start, self.to).covers(square)

    def squares(self, layout: Layout) -> list[Square]:
        """The open squares of the place to hold, or of the edge to escape by."""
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


def lasts_until(goals: Iterable[ScenarioGoal], round: int) -> bool:
    """Whether one of them is to hold out until the end of just this round."""
    return any(each.aim is GoalKind.LAST and each.needed == round for each in goals)


def check_in_time(rounds: int, max_rounds: int) -> None:
    if rounds > max_rounds:
        fault = f"the battle ends with round {max_rounds}, before round {rounds}"
        raise ValueError(f"{fault}. Lower this, or raise max_rounds.")


@dataclass(frozen=True, slots=True)
class GoalReader:
    """A faulty key is reported and skipped, so that the rest are checked too."""

    file: TomlFile
    layout: Layout
    max_rounds: int
    teams: Mapping[str, str]  # of every figure, by its name

    def read(self, form: GoalForm, team: str, location: Location) -> ScenarioGoal:
        goal = ScenarioGoal(GoalKind.ROUT)
        with self.file.at(*location, "goal"):
            goal = ScenarioGoal(_KINDS[form.goal])
            if self._check_keys(goal.aim, form, location):
                goal = self._read_keys(goal.aim, form, team, location)
        return goal

    def _check_keys(self, kind: GoalKind, form: GoalForm, location: Location) -> bool:
        given = form.model_dump(by_alias=True, exclude_none=True, exclude={"goal"})
        required = {
            GoalKind.SLAY: {"who": '"Chief"'},
            GoalKind.PROTECT: {"who": '"Envoy"'},
            GoalKind.HOLD: {"from": "[4, 2]"},
            GoalKind.ESCAPE: {"edge": '"north"'} | ({} if form.who or form.gold else {"figures": "3"}),
            GoalKind.LAST: {"rounds": "10"},
        }.get(kind, {})
        unused = (key for key in given if key not in KEYS[kind])
        faults = dict.fromkeys(unused, f'the goal "{kind}" has no use for this. Remove it.')
        for key in (key for key in required if key not in given):
            faults[key] = f'the goal "{kind}" needs this. Add it, like {key} = {required[key]}.'
        if kind is GoalKind.ESCAPE and form.who and form.figures:
            faults["figures"] = "this goal already says who must escape. Remove one or the other."
        for key, fault in faults.items():
            self.file.report([*location, key], fault)
        return not faults

    def _read_keys(self, kind: GoalKind, form: GoalForm, team: str, location: Location) -> ScenarioGoal:
        at = self.file.at
        goal = ScenarioGoal(kind, figures=form.figures or 1, rounds=form.rounds or 1, gold=form.gold or 0)
        goal = replace(goal, place=form.place or goal.place)
        with at(*location, "rounds"):
            check_in_time(goal.rounds, self.max_rounds)
        if form.who:
            with at(*location, "who"):
                goal = replace(goal, who=self._figure_name(form.who, team, foe=goal.aim is GoalKind.SLAY))
        if form.figures and form.figures > (own := list(self.teams.values()).count(team)):
            fault = f"this side and its allies have only {counted(own, 'figure')}. Lower this, or add some."
            self.file.report([*location, "figures"], fault)
        if form.edge:
            with at(*location, "edge"):
                goal = replace(goal, edge=match_name("edge", form.edge, EDGES))
                if not goal.squares(self.layout):
                    fault = f"the {goal.edge} edge is all rock, trees or wall."
                    raise ValueError(f"{fault} Open a way out there.")
        if form.start:
            with at(*location, "from"):
                block_squares(form.start, form.to or form.start, self.layout)  # for its faults
                xs, ys = zip(form.start, form.to or form.start, strict=True)
                goal = replace(goal, start=(min(xs), min(ys)), to=(max(xs), max(ys)))
        return goal

    def _figure_name(self, given: str, team: str, foe: bool) -> str:
        who = match_name("figure", given, self.teams)
        if foe and self.teams[who] == team:
            raise ValueError(f"{quoted(who)} is on this side or is its ally. Name a foe.")
        if not foe and self.teams[who] != team:
            raise ValueError(f"{quoted(who)} is a foe. Name a figure of this side or of an ally.")
        return who
