"""Who acts first under `revised`: the segments in which a figure's action, or a foe's, might land."""

from collections.abc import Callable
from functools import cached_property
from math import ceil

from game.battle.components import NEVER, SEGMENTS
from game.battle.figure import Figure
from game.battle.orders import Act, Go, Verb
from game.battle.ruleset import TrackMark
from game.battle.view import View
from game.board.geometry import gap
from game.board.layout import Square
from game.content.catalogue.records import Weapon
from game.rules.attack import Attack, is_surprised, out_of_reach
from game.rules.attack_rate import is_loaded
from game.rules.revised import timing
from game.rules.revised.move_preview import possible_scores
from game.rules.segments.given_orders import goes_by_orders
from game.rules.segments.move_preview import path_of, step_segments


def describe_segments(segments: list[int]) -> str:
    low, high = min(segments), max(segments)
    return "not this round" if low > SEGMENTS else str(low) if low == high else f"{low}–{min(high, SEGMENTS)}"


class RevisedFirstStrikeOdds:
    """Every list of segments here holds equally likely outcomes."""

    def __init__(self, view: View, act: Act, go: Go | None) -> None:
        self.view, self.figure = view, view.figure(act.who)
        self.now = max(1, view.clock.segment)
        self.scores = possible_scores(view, self.figure, act)
        self._charges = act.verb is Verb.CHARGE
        self._move = act if self._charges else go
        self._path = path_of(view, self._move) if self._move and self.figure.rate else []
        self._ends: dict[int, dict[int, Square]] = {}  # the square after each segment, by the figure's score

    @cached_property
    def _marks(self) -> list[TrackMark]:
        return self.view.marks()

    def first_segment_on(self, score: int, is_suitable: Callable[[Square], bool]) -> int:
        """The first segment that the figure would end on a suitable square."""
        own = 0 if self._charges or self.view.clock.in_surprise else score
        if own not in self._ends:
            move, path = self._move, self._path
            segments = step_segments(self.view, move, path, own) if move and path else []
            self._ends[own] = {self.now: self.figure.at} | dict(zip(segments, self._path, strict=False))
        return next((segment for segment, square in self._ends[own].items() if is_suitable(square)), NEVER)

    def landing_segments(self, is_suitable: Callable[[Square], bool], earliest: int = 0) -> list[int]:
        """For each score, the segment in which the action lands. It is held until it can be made."""
        return [max(score, earliest, self.first_segment_on(score, is_suitable)) for score in self.scores]

    def reloaded_in(self, figure: Figure, weapon: Weapon) -> int:
        """The first segment in which the figure could shoot, if it stood still."""
        gear = figure.gear
        if is_loaded(self.view, figure, weapon):
            return self.now
        if not gear.ammo[weapon.title] or self.view.clock.round - gear.shot_in[weapon.title] < weapon.every:
            return NEVER
        return self.now + gear.reloading[weapon.title]

    def foe_scores(self, foe: Figure) -> list[int]:
        """The segments in which a foe might use the weapon in its hand."""
        view, clock = self.view, self.view.clock
        if not foe.able or foe.status.spent or foe.fleeing or is_surprised(view, foe):
            return [NEVER]
        if clock.in_surprise:
            return [clock.segment]
        modifier = timing.weapon_modifier(foe, foe.gear.in_hand)
        faces = [min(SEGMENTS, die + modifier) for die in range(1, 7)]
        if not clock.rolled or clock.planner:
            return faces
        marks = [mark for mark in self._marks if mark.side == foe.side]
        if view.open_table or goes_by_orders(view):
            return [mark.segment for mark in marks if mark.who == foe.name][:1] or [NEVER]
        segments = [mark.segment for mark in marks]
        return [s for s in segments if s in faces or s == clock.segment] or segments or [NEVER]

    def foe_attack_segments(self, foe: Figure) -> list[int]:
        """When a foe's attack might land, if it went straight for the figure over open ground."""
        weapon, scores = foe.gear.in_hand, self.foe_scores(foe)
        if not weapon.melee:
            barred = out_of_reach(self.view, Attack(foe, self.figure, weapon, shot=True))
            return [NEVER if barred else max(score, self.reloaded_in(foe, weapon)) for score in scores]
        (x, y), span = self.figure.at, self.figure.position.span
        # Melee range is base contact with a base that is a square wider all round.
        run = gap(foe.at, (x - 1, y - 1), foe.position.span, span + 2)
        if not run:
            return scores
        arrival = self.now - 1 + ceil(run / timing.pace(foe)) if foe.rate else NEVER
        return [score if score > arrival else arrival + 1 for score in scores]  # it stands in its own segment
