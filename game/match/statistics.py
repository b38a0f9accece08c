"""The sums after a battle: who did what, each side's strength by round, and luck."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction

from game.battle import events as ev
from game.battle.components import Fate, Identity
from game.battle.figure import Figure
from game.battle.snapshot import Snapshot
from game.content.phrases import listed
from game.match.history import BattleHistory
from game.rules.balanced.chances import on_2d6
from game.rules.odds import on_d20


@dataclass(slots=True)
class Feats:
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
class Muster:
    """The hit points that each side still has in the fight."""

    label: str  # the round that has just ended
    strength: dict[str, int]


def chance_of(attack: ev.Attacked) -> Fraction:
    return (on_2d6 if isinstance(attack, ev.RolledAccuracy) else on_d20)(attack.needed)


def fate_of(figure: Figure) -> str:
    if figure.escaped:
        return "escaped"
    if figure.status.fate is not Fate.FIGHTING:
        return figure.status.fate.value
    return "helpless" if figure.at_mercy else "changed sides" if figure.charmed else "standing"


class Reckoning:
    def __init__(self, record: BattleHistory) -> None:
        self.record, battle = record, record.battle
        first = _figures(record.round_starts[0].state) if record.round_starts else []
        self._side = {figure.name: figure.side for figure in (*battle.figures, *first)}  # as events unfold
        present = {
            *self._side.values(),
            *(each.own_side for each in battle.figures),
            *(each[Identity].side for each in battle.reserves.values()),
        }
        self.sides = [side for side in record.match.side_styles if side in present]
        self.feats = {figure.name: Feats() for figure in battle.figures}
        self.luck = {side: Luck() for side in battle.sides}
        self._feller: dict[str, str | None] = {}  # who took a figure's last hit point, if a foe did
        for event in battle.events:
            if not event.retold:
                self._count(event)

    def _count(self, event: ev.Event) -> None:
        feats = self.feats
        match event:
            case ev.Attacked(kind="stray"):
                feats[event.who].strays += 1
            case ev.Attacked():
                chance, luck = chance_of(event), self.luck[self._side[event.who]]
                feats[event.who].attacks += 1
                feats[event.who].hits += event.hit
                luck.hits += event.hit
                luck.expected += chance
                luck.variance += chance * (1 - chance)
            case ev.Damaged():
                self._wound(event)
            case ev.Healed() if event.hp > 0:
                self._feller.pop(event.who, None)
            case ev.Fell() if feller := self._feller.pop(event.who, None):
                feats[feller].felled += 1
            case ev.Cast(kind="spell"):
                feats[event.who].spells += 1
            case ev.ChangedSide():
                self._side[event.who] = event.side
            case ev.Arrived():
                self._side[event.who] = event.figure[Identity].side
                self._feller.pop(event.who, None)

    def _wound(self, event: ev.Damaged) -> None:
        self.feats[event.who].taken += event.amount
        if not (dealer := self.feats.get(event.by)):
            return
        hostile = self._team(self._side[event.by]) != self._team(self._side[event.who])
        if hostile:
            dealer.dealt += event.amount
        else:
            dealer.dealt_to_friends += event.amount
        if event.hp <= 0:
            self._feller.setdefault(event.who, event.by if hostile else None)

    def _team(self, side: str) -> str:
        return self.record.battle.sides[side].team

    def musters(self) -> list[Muster]:
        """At the start, and after each round. The segments of surprise count as one, if there were any."""
        battle, openings = self.record.battle, self.record.round_starts
        surprise = bool(battle.clock.surprise)
        musters = [self._muster("Start", _figures(each.state)) for each in openings[:1]]
        for opening in openings[1:]:
            if opening.round > 1 or surprise:
                musters.append(self._muster(_label(opening.round - 1), _figures(opening.state)))
        last = _label(openings[-1].round) if openings else "Start"
        return [*musters, self._muster(last, battle.figures)]

    def _muster(self, label: str, figures: Iterable[Figure]) -> Muster:
        strength = dict.fromkeys(self.sides, 0)
        for figure in figures:
            if figure.fighting and not figure.at_mercy and figure.side in strength:
                strength[figure.side] += max(0, figure.health.hp)
        return Muster(label, strength)

    def favoured(self) -> list[str]:
        """The team whose surplus of hits leads the others' average by over a standard deviation, if any."""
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
        player = self.record.match.player
        tried = {side: self.luck[side] for side in self.sides if self.luck[side].expected}
        if not tried:
            return "Nobody rolled to hit, so luck had little say."
        sums = [
            f"{player(side)} hit {luck.hits} {'time' if luck.hits == 1 else 'times'} against "
            f"{float(luck.expected):.1f} expected"
            if not i
            else f"{player(side)} {luck.hits} against {float(luck.expected):.1f}"
            for i, (side, luck) in enumerate(tried.items())
        ]
        lucky = [player(side) for side in self.favoured()]
        return f"The dice favoured {listed(lucky or ['nobody'])}: {', '.join(sums)}."


def _label(round: int) -> str:
    return str(round) if round else "Surprise"


def _figures(state: Snapshot) -> list[Figure]:
    return list(map(Figure, state.figures))
