"""The statistics of a battle: what each figure did, each side's strength by round, and luck."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise, zip_longest

from game.battle import events as ev
from game.battle.components import Clock, Identity
from game.battle.figure import Figure
from game.battle.snapshot import Snapshot
from game.content.phrases import listed
from game.match.falls import FallTracker
from game.match.history import BattleHistory
from game.rules.balanced.chances import on_2d6
from game.rules.odds import on_d20

EXPLORING = "Exploring"


@dataclass(slots=True)
class FigureStats:
    attacks: int = 0
    hits: int = 0
    dealt: int = 0  # to foes
    taken: int = 0
    felled: int = 0  # foes
    spells: int = 0
    strays: int = 0  # shots that went at someone else; they count neither as attacks nor as hits
    dealt_to_friends: int = 0
    traps: int = 0  # that it sprang
    gold: int = 0  # that it looted


@dataclass(slots=True)
class Luck:
    hits: int = 0
    expected: Fraction = field(default_factory=Fraction)
    variance: Fraction = field(default_factory=Fraction)


@dataclass(frozen=True, slots=True)
class SideStrengths:
    """The hit points that each side still has in the fight."""

    label: str  # the round that has just ended, or EXPLORING
    strength: dict[str, int]


def hit_chance(attack: ev.Attacked) -> Fraction:
    return (on_2d6 if isinstance(attack, ev.RolledAccuracy) else on_d20)(attack.needed)


class BattleStatistics:
    def __init__(self, history: BattleHistory) -> None:
        self.history, battle = history, history.battle
        first = _figures(history.round_starts[0].state) if history.round_starts else []
        self._side = {figure.name: figure.side for figure in (*battle.figures, *first)}  # kept up to date
        present = {
            *self._side.values(),
            *(each.own_side for each in battle.figures),
            *(each[Identity].side for each in battle.reserves.values()),
        }
        self.sides = [side for side in history.match.side_styles if side in present]
        self.by_figure = {figure.name: FigureStats() for figure in battle.figures}
        self.luck = {side: Luck() for side in battle.sides}
        self._tracker = FallTracker()
        for event in battle.events:
            if not event.retold:
                self._count_event(event)

    def _count_event(self, event: ev.Event) -> None:
        stats = self.by_figure
        self._tracker.add(event)
        match event:
            case ev.Attacked(kind="stray"):
                stats[event.who].strays += 1
            case ev.Attacked():
                chance, luck = hit_chance(event), self.luck[self._side[event.who]]
                stats[event.who].attacks += 1
                stats[event.who].hits += event.hit
                luck.hits += event.hit
                luck.expected += chance
                luck.variance += chance * (1 - chance)
            case ev.Damaged():
                self._count_damage(event)
            case ev.Fell() if (fall := self._tracker.falls.get(event.who)) and fall.by in stats:
                stats[fall.by].felled += self._are_foes(fall.by, event.who)
            case ev.SpellCast() if self._is_casting(event):
                stats[event.who].spells += 1
            case ev.TrapSprung():
                stats[event.who].traps += 1
            case ev.LootTaken():
                stats[event.who].gold += event.gold
            case ev.ChangedSide():
                self._side[event.who] = event.side
            case ev.Arrived():
                self._side[event.who] = event.figure[Identity].side

    def _is_casting(self, event: ev.SpellCast) -> bool:
        """A monster's breath or leap is no spell, but a class's power counts as one."""
        if event.kind == "ability" and not event.reflected:
            return bool(self.history.battle.figure(event.who).profile.character_class)
        return event.kind in ("spell", "scroll", "wand", "turning")

    def _are_foes(self, one: str, other: str) -> bool:
        return self._team(self._side[one]) != self._team(self._side[other])

    def _count_damage(self, event: ev.Damaged) -> None:
        self.by_figure[event.who].taken += event.amount
        if event.by == event.who or not (attacker_stats := self.by_figure.get(event.by)):
            return  # a trap's damage is by its victim
        if self._are_foes(event.by, event.who):
            attacker_stats.dealt += event.amount
        else:
            attacker_stats.dealt_to_friends += event.amount

    def _team(self, side: str) -> str:
        return self.history.battle.sides[side].team

    def strength_by_round(self) -> list[SideStrengths]:
        """At the start, and after each round. The segments of surprise count as one, if there were any.

        So does all the exploring between two fights, if it changed anything.
        """
        battle, states = self.history.battle, [each.state for each in self.history.round_starts]
        if not states:
            return [self._strength("Start", battle.figures)]
        rows = [self._strength("Start", _figures(states[0]))]
        for state, later in pairwise(states):
            if state.clock.round or later.clock.surprise:
                rows.append(self._strength(_round_label(state.clock, later.clock), _figures(later)))
        busy = any(each.busy_in == battle.clock.round for each in battle.dungeon.parties.values())
        last = EXPLORING if busy else _round_label(states[-1].clock, battle.clock)
        return _with_less_exploring([*rows, self._strength(last, battle.figures)])

    def _strength(self, label: str, figures: Iterable[Figure]) -> SideStrengths:
        strength = dict.fromkeys(self.sides, 0)
        for figure in figures:
            if figure.fighting and (figure.in_lair or not figure.incapacitated) and figure.side in strength:
                strength[figure.side] += max(0, figure.health.hp)
        return SideStrengths(label, strength)

    def luckiest_sides(self) -> list[str]:
        """The team whose surplus of hits beats the others' mean by over a standard deviation, if any."""
        surplus: dict[str, Fraction] = {}
        variance: dict[str, Fraction] = {}
        for side in self.sides:
            team, luck = self._team(side), self.luck[side]
            surplus[team] = surplus.get(team, 0) + luck.hits - luck.expected
            variance[team] = variance.get(team, 0) + luck.variance
        best, others = max(surplus, key=surplus.__getitem__), max(1, len(surplus) - 1)
        lead = surplus[best] - (sum(surplus.values()) - surplus[best]) / others
        spread = variance[best] + (sum(variance.values()) - variance[best]) / others**2
        return [side for side in self.sides if self._team(side) == best and lead**2 > spread]

    def luck_line(self) -> str:
        player = self.history.match.player
        rolled = {side: self.luck[side] for side in self.sides if self.luck[side].expected}
        if not rolled:
            return "Nobody rolled to hit, so luck had little say."
        (side, luck), *others = rolled.items()
        times = "time" if luck.hits == 1 else "times"
        sums = [f"{player(side)} hit {luck.hits} {times} against {float(luck.expected):.1f} expected"]
        sums += [f"{player(side)} {luck.hits} against {float(luck.expected):.1f}" for side, luck in others]
        lucky = [player(side) for side in self.luckiest_sides()]
        return f"The dice favoured {listed(lucky or ['nobody'])}: {', '.join(sums)}."


def _round_label(start: Clock, end: Clock) -> str:
    if end.explored > start.explored:
        return EXPLORING
    return "Surprise" if start.in_surprise else str(start.round - start.explored)


def _with_less_exploring(rows: list[SideStrengths]) -> list[SideStrengths]:
    kept = rows[:1]
    for row, following in zip_longest(rows[1:], rows[2:]):
        is_last_of_run = not following or following.label != EXPLORING
        changed = row.strength != kept[-1].strength or (not following and len(kept) == 1)
        if row.label != EXPLORING or (is_last_of_run and changed):
            kept.append(row)
    return kept


def _figures(state: Snapshot) -> list[Figure]:
    return list(map(Figure, state.figures))
