"""What became of each figure in a battle."""

from dataclasses import dataclass

from game.battle import events as ev
from game.battle.battle import Battle
from game.battle.components import Affliction, Fate, Life
from game.battle.figure import Figure
from game.battle.inventory import Inventory
from game.content.phrases import counted
from game.rules.dying import WOUNDS

STANDING, DEAD = "standing", Life.DEAD.value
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
    conditions: tuple[str, ...]  # those that outlast the battle, or that have put it out of the fight
    cause: str  # of its death
    by: str  # who felled it
    summoned: bool
    items: tuple[str, ...]  # all that it has at the end
    gold: int

    @property
    def details(self) -> list[str]:
        if self.fate == DEAD:
            plain = self.cause == WOUNDS and self.by
            return [f"slain by {self.by}" if plain else self.cause + f" ({self.by})" * bool(self.by)]
        return [*self.conditions, *[f"{counted(self.drained, 'level')} drained"] * bool(self.drained)]

    @property
    def words(self) -> str:
        """Such as "standing, diseased"."""
        rest = [each for each in self.details if each]
        return f"{self.fate}: {', '.join(rest)}" if rest else self.fate

    @property
    def hit_points(self) -> str:
        return "" if self.fate == DEAD else f"{self.hp} of {self.full}".replace("-", "−")


def fate_label(figure: Figure) -> str:
    if figure.summoned and figure.status.fate is Fate.FLED:
        return "vanished"
    if figure.escaped:
        return "escaped"
    if figure.status.fate is Fate.DOWN and not figure.turn_budget:  # turn-based rules have no death
        return figure.life.value if figure.life else DEAD
    if figure.status.fate is not Fate.FIGHTING:
        return figure.status.fate.value
    return "helpless" if figure.incapacitated else "changed sides" if figure.charmed else STANDING


def outcomes_of(battle: Battle) -> dict[str, Outcome]:
    falls = _falls(battle)
    return {each.name: _outcome(battle, each, *falls.get(each.name, ("", ""))) for each in battle.figures}


def _falls(battle: Battle) -> dict[str, tuple[str, str]]:
    """For each figure, the cause and the dealer of the last wound that left it with no hit points."""
    falls: dict[str, tuple[str, str]] = {}
    for event in (each for each in battle.events if not each.retold):
        match event:
            case ev.Damaged() if event.hp <= 0:
                falls[event.who] = event.cause or WOUNDS, event.by * (event.by != event.who)
            case ev.Died() if event.why != WOUNDS:
                falls[event.who] = event.why, falls.get(event.who, ("", ""))[1]
            case ev.Rose() | ev.Arrived():
                falls.pop(event.who, None)
    return falls


def _matters(battle: Battle, figure: Figure, affliction: Affliction) -> bool:
    lasts = affliction.until - battle.clock.round >= (_A_DAY if affliction.level else _LASTING_ROUNDS)
    return not affliction.from_ward and (lasts or (figure.fighting and affliction.condition.disables))


def _outcome(battle: Battle, figure: Figure, cause: str, by: str) -> Outcome:
    health, fate, down = figure.health, fate_label(figure), figure.status.fate is Fate.DOWN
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
        cause=cause if fate == DEAD else "",
        by=by if down else "",
        summoned="summoned" in figure.profile.traits,
        items=tuple(each.name for each in inventory.possessions) if inventory else (),
        gold=inventory.gold if inventory else 0,
    )
