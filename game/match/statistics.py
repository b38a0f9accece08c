"""The statistics of a battle: what each figure did, each side's strength by round, and luck."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction

from game.battle import events as ev
from game.battle.components import Identity
from game.battle.figure import Figure
from game.battle.snapshot import Snapshot
from game.content.phrases import listed
from game.match.falls import FallTracker
from game.match.history import BattleHistory
from game.rules.balanced.chances import on_2d6
from game.rules.odds import on_d20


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


@dataclass(slots=True)
class Luck:
    hits: int = 0
    expected: Fraction = field(default_factory=Fraction)
    variance: Fraction = field(default_factory=Fraction)


@dataclass(frozen=True, slots=True)
class SideStrengths:
    """The hit points that each side still has in the fight."""

    label: str  # the round that has just ended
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
        if not (attacker_stats := self.by_figure.get(event.by)):
            return
        if self._are_foes(event.by, event.who):
            attacker_stats.dealt += event.amount
        else:
            attacker_stats.dealt_to_friends += event.amount

    def _team(self, side: str) -> str:
        return self.history.battle.sides[side].team

    def strength_by_round(self) -> list[SideStrengths]:
        """At the start, and after each round. The segments of surprise count as one, if there were any."""
        battle, starts = self.history.battle, self.history.round_starts
        surprise = bool(battle.clock.surprise)
        rows = [self._strength("Start", _figures(each.state)) for each in starts[:1]]
        for start in starts[1:]:
            if start.round > 1 or surprise:
                rows.append(self._strength(_round_label(start.round - 1), _figures(start.state)))
        last = _round_label(starts[-1].round) if starts else "Start"
        return [*rows, self._strength(last, battle.figures)]

    def _strength(self, label: str, figures: Iterable[Figure]) -> SideStrengths:
        strength = dict.fromkeys(self.sides, 0)
        for figure in figures:
            if figure.fighting and not figure.incapacitated and figure.side in strength:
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


def _round_label(round: int) -> str:
    return str(round) if round else "Surprise"


def _figures(state: Snapshot) -> list[Figure]:
    return list(map(Figure, state.figures))
