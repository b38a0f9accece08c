"""`RuleSet`: the interface between a battle and the rules that it is played under."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar

from game.battle.components import Clock
from game.battle.figure import Figure
from game.battle.orders import Act, FigureOrder, Go
from game.battle.state import BattleState
from game.battle.systems import System
from game.battle.world import Component
from game.board.layout import Square
from game.content.catalogue.builds import BuildNumbers
from game.content.catalogue.profile import Recruit
from game.content.catalogue.records import Weapon

if TYPE_CHECKING:
    from game.battle.battle import Battle
    from game.battle.view import View


OPEN_TABLE_TIP = "Show the enemy's actions on the track, in place of each “?”."
HIDDEN_NUMBERS_TIP = "A foe's health and your odds against it are shown only roughly, with no armour class."
MANOEUVRES_TIP = "Figures can guard against foes who run past, protect a friend, shove and trip."
FOG_TIP = "Each side knows only what its figures see."


@dataclass(frozen=True, slots=True)
class TrackMark:
    """An action's marker on the track of segments. A foe's marker shows only its side and segment."""

    side: str
    segment: int
    who: str | None = None
    label: str = ""
    breakdown: str = ""  # the sum that gives the segment
    die: int = 0
    start: int = 0  # the segment in which its bar begins, for a casting or a charge
    spell: bool = False
    until: int = 0  # before the dice, the last segment in which it might land


@dataclass(frozen=True, slots=True)
class PlannedStep:
    to: Square
    segment: int  # continues past 10 into later rounds; under turn-based rules, the number of the move
    provokes: tuple[str, ...] = ()  # the foes that get an opening


@dataclass(frozen=True, slots=True)
class Odds:
    label: str
    chance: Fraction
    breakdown: str = ""
    risk: bool = False  # a bad outcome for the player
    # What the option `hidden_numbers` needs to know.
    timing: bool = False  # it is about who acts first, so it gives away no foe's numbers
    fells: str | None = None  # the figure on whose exact hit points it depends
    instead: "Odds | None" = None  # the row to show if those are hidden


@dataclass(slots=True)
class Forecast:
    title: str
    odds: list[Odds] = field(default_factory=list)
    needs: int | None = None  # the roll needed, before modifiers
    obstacle: str = ""  # why it could not be done from where the figure will stand
    warning: str = ""  # why it would be of no use
    notes: list[str] = field(default_factory=list)
    assumes: list[str] = field(default_factory=list)
    area: list[Square] = field(default_factory=list)
    has_headline: bool = False  # one of the odds matters most, although no roll is `needs`
    damage: str = ""  # of a weapon, in words
    first_strike: Fraction | None = None

    @property
    def headline(self) -> Odds | None:
        """The chance that matters: the first, or for a spell the best among those whom it is meant for."""
        wanted = [each for each in self.odds if not each.risk and not each.timing]
        if not wanted or not (self.has_headline or self.needs is not None):
            return None
        return max(wanted, key=lambda each: each.chance) if self.area and self.needs is None else wanted[0]


class RuleSet(ABC):
    name: ClassVar[str]
    about: ClassVar[str]
    options: ClassVar[Mapping[str, bool]]  # with their defaults
    option_tips: ClassVar[Mapping[str, str]]
    binding_orders: ClassVar[bool]  # orders cannot be changed once the dice are rolled
    backing_is_safe: ClassVar[bool] = False  # backing out of melee draws no blow
    casters_cannot_move: ClassVar[bool] = False  # a caster cannot move at all in that round
    by_turns: ClassVar[bool] = False  # one figure plays at a time, and each order is carried out at once
    has_surprise: ClassVar[bool] = True
    has_weapon_immunity: ClassVar[bool] = True  # some foes can be hurt only by silver or magic
    figure_components: ClassVar[tuple[type[Component], ...]] = ()  # those that `prepare_figure` adds
    speed_tip: ClassVar[str] = ""  # explains a weapon's speed to the player
    # Whether the game ends a stalemate or a long wait by itself. False with a referee or a script.
    ends_stalemates = False

    def __init__(self, chosen: Mapping[str, bool] | None = None) -> None:
        self.chosen = {**self.options, **(chosen or {})}

    @property
    def shot_clock(self) -> float | None:
        """The seconds that a player has for each figure's order, if there is a limit."""
        return None

    def initiative_hint(self, view: "View", figures: list[Figure] | None = None) -> str:
        """A hint to show the side before initiative is rolled, about one of its own or of `figures`."""
        return ""

    def roll_early(self, battle: "Battle", side: str) -> bool:
        """Roll a side's initiative before the others declare, if it can plan around that. True if so."""
        return False

    def build_numbers(self, figure: Figure) -> BuildNumbers | None:
        """The numbers that the figure's build gives, if these rules use builds."""
        return None

    @abstractmethod
    def prepare_figure(self, battle: "Battle", figure: Figure, recruit: Recruit) -> None:
        """Set up a figure that has just been put on the map."""

    @abstractmethod
    def systems(self) -> list[System]:
        """The systems, in the order in which they run."""

    @staticmethod
    @abstractmethod
    def is_valid_clock(clock: Clock) -> bool:
        """Whether these rules can reach this clock. From any other, their systems would never move on."""

    @abstractmethod
    def round_is_untouched(self, battle: "Battle") -> bool:
        """Whether no player has yet learnt anything from this round's dice."""

    @abstractmethod
    def join_round(self, battle: "Battle", figure: Figure, revived: bool) -> None:
        """Fit into the round a figure that a referee has just added, or brought back."""

    @abstractmethod
    def skip_to_round_end(self, battle: "Battle") -> None:
        """Leave out the rest of the round, since nobody has anything to do in it, or a fight is to begin."""

    def drop_empty_turn(self, battle: "Battle") -> None:  # noqa: B027
        """Called when a referee fells a figure, which may leave a player nobody to give orders to."""

    @abstractmethod
    def check(self, state: BattleState, order: FigureOrder) -> FigureOrder:
        """The order with its defaults filled in. Raises Refused if it cannot be given."""

    @abstractmethod
    def accept(self, battle: "Battle", order: FigureOrder) -> None:
        """Take an order that has passed `check`."""

    @abstractmethod
    def pace(self, figure: Figure, charging: bool = False) -> float:
        """Feet per segment, or per move under turn-based rules."""

    def shot_obstacle(self, state: BattleState, figure: Figure, at: Square | None = None) -> str:
        """Why foes are too close for the figure to shoot, or "" if they are not."""
        return ""

    def speed(self, figure: Figure, weapon: Weapon) -> int | None:
        """The weapon's speed in this figure's hands, if these rules use one."""
        return None

    def marks(self, state: BattleState, figure: Figure) -> list[TrackMark]:
        """Where the figure's action stands on the track of segments, if it is still to come."""
        return []

    @abstractmethod
    def planned_steps(self, view: "View", order: Act | Go, act: Act | None = None) -> list[PlannedStep]:
        """The steps of a move or a charge, supposing the figure's action were `act`."""

    @abstractmethod
    def forecast(self, view: "View", act: Act, go: Go | None = None) -> Forecast:
        """The odds of an action, from what the side knows."""
