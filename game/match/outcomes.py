"""What became of each figure in a battle."""

from dataclasses import dataclass

from game.battle.battle import Battle
from game.battle.components import Affliction, Fate, Life
from game.battle.figure import Figure
from game.battle.inventory import Inventory
from game.content.phrases import counted
from game.match.falls import Fall, FallTracker
from game.rules.dying import WOUNDS
from game.rules.illusions import Illusion

STANDING, DEAD, VANISHED = "standing", Life.DEAD.value, "vanished"
_HELPLESS, _CHANGED_SIDES = "helpless", "changed sides"
_JOINS = {STANDING: ", but ", _HELPLESS: ", ", _CHANGED_SIDES: ", "}  # between a fate and its conditions
_LASTING_ROUNDS = 60  # a condition with so long still to run outlasts the battle
_A_DAY = 1440  # rounds; magic that ends sooner is not worth reporting


@dataclass(frozen=True, slots=True)
class Outcome:
    """`run --json` prints these fields."""

    who: str
    side: str
    fate: str
    hp: int
    full: int
    drained: int  # levels
    conditions: tuple[str, ...]  # harm that outlasts the battle, or that has put it out of the fight
    cause: str  # of its death
    by: str  # who felled it
    summoned: bool
    items: tuple[str, ...]  # all that it has at the end
    gold: int

    finished_by: str = ""  # who killed it as it lay, if not the one who felled it
    carried_off: bool = False

    @property
    def _how(self) -> str:
        """What brought it to its fate."""
        if self.fate == VANISHED:
            return f"struck by {self.by}" * bool(self.by)
        if self.fate != DEAD:
            return ""
        if self.by and self.finished_by:
            means = f" ({self.cause})" * (self.cause != WOUNDS)
            return f"felled by {self.by}, slain by {self.finished_by}{means}"
        by = self.by or self.finished_by
        return f"slain by {by}" if self.cause == WOUNDS and by else self.cause + f" ({by})" * bool(by)

    @property
    def words(self) -> str:
        """A cause follows a colon, and lasting harm does not: "dead: poison", "dying; also diseased"."""
        fate = self.fate + ", carried off" * self.carried_off
        if self.fate in (DEAD, VANISHED):
            return f"{fate}: {self._how}" if self._how else fate
        harm = ", ".join(
            [*self.conditions, *[f"{counted(self.drained, 'level')} drained"] * bool(self.drained)]
        )
        return fate + _JOINS.get(self.fate, "; also ") + harm if harm else fate

    @property
    def hit_points(self) -> str:
        return "" if self.fate in (DEAD, VANISHED) else f"{self.hp} of {self.full}".replace("-", "−")


def fate_label(figure: Figure) -> str:
    if figure.summoned and figure.status.fate is Fate.FLED:
        return VANISHED
    if figure.escaped:
        return "escaped"
    if figure.status.fate is Fate.DOWN and not figure.turn_budget:  # turn-based rules have no death
        return figure.life.value if figure.life else DEAD
    if figure.status.fate is not Fate.FIGHTING:
        return figure.status.fate.value
    return _HELPLESS if figure.incapacitated else _CHANGED_SIDES if figure.charmed else STANDING


def outcomes_of(battle: Battle) -> dict[str, Outcome]:
    tracker = FallTracker()
    for event in battle.events:
        if not event.retold:
            tracker.add(event)
    return {f.name: _outcome(battle, f, tracker.falls.get(f.name) or Fall("", "")) for f in battle.figures}


def lasting_conditions(battle: Battle, figure: Figure) -> list[str]:
    """The harm that it would still be under a day later."""
    own = (each for each in figure.status.afflictions if each.zone is None and not each.from_ward)
    lasting = (each.condition for each in own if each.until - battle.clock.round >= _A_DAY)
    return list(dict.fromkeys(each.name for each in lasting if each.can_carry_over))


def _matters(battle: Battle, figure: Figure, affliction: Affliction) -> bool:
    lasts = affliction.until - battle.clock.round >= (_A_DAY if affliction.level else _LASTING_ROUNDS)
    harms = not affliction.from_ward and affliction.condition.is_harm
    return harms and (lasts or (figure.fighting and affliction.condition.disables))


def _outcome(battle: Battle, figure: Figure, fall: Fall) -> Outcome:
    health, fate, down = figure.health, fate_label(figure), figure.status.fate is Fate.DOWN
    if down and battle.get(figure, Illusion) is not None:
        fate = VANISHED
    inventory = battle.get(figure, Inventory)
    lasting = (each.condition.name for each in figure.status.afflictions if _matters(battle, figure, each))
    return Outcome(
        who=figure.name,
        side=figure.own_side,
        fate=fate,
        hp=health.hp if figure.life else max(0, health.hp),
        full=health.full,
        drained=health.drained,
        conditions=() if fate == DEAD else tuple(dict.fromkeys(lasting)),
        cause=fall.cause if fate == DEAD else "",
        by=fall.by if down else "",
        summoned="summoned" in figure.profile.traits,
        items=tuple(each.name for each in inventory.possessions) if inventory else (),
        gold=inventory.gold if inventory else 0,
        finished_by=fall.finished_by if fate == DEAD else "",
        carried_off=figure.carried_off,
    )
