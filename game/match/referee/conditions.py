"""Rulings that give and lift conditions, put to sleep and wake, and end a spell's zone."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.battle.battle import Battle
from game.battle.components import HIDDEN, INDEFINITE, SLEEPING, Affliction, Fate, Grip, Lured, Undisturbed
from game.battle.figure import Figure
from game.battle.orders import Refused
from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.levels import hit_die
from game.content.catalogue.records import Condition
from game.content.phrases import counted, some_listed
from game.match.referee import common
from game.rules import morale, mutations, summoning
from game.rules.dungeon import rousing
from game.rules.exchange import FIGHTING_ON
from game.rules.illusions import ILLUSORY
from game.rules.magic import zones
from game.rules.magic.effects.condition import lend_hit_dice
from game.rules.magic.effects.summon import RAISED
from game.rules.manoeuvres.conditions import PRONE
from game.rules.monster_powers import holds
from game.rules.ongoing.swimming import SWIMMING
from game.rules.reach import nearest

MAX_ROUNDS = 999
# For a condition that counts something: the usual amount, and the most.
AMOUNTS = {
    "images": (3, 20),
    "strength": (2, 20),
    "levels": (2, 10),
    "lost strength": (2, 15),
    "weakness": (25, 100),
    "absorption": (30, 999),
}
NO_CONDITIONS = "These rules have no conditions, other than sleep."
_BOOKKEEPING = (FIGHTING_ON, ILLUSORY, RAISED, SWIMMING)  # the rules mark a figure with these


@dataclass(frozen=True, slots=True)
class ConditionTerms:
    rounds: int | None = None  # counting this one; None until it is lifted
    amount: int = 0  # for a condition that counts something
    side: str = ""  # that a charm makes it fight for


def every_condition(catalogue: Catalogue) -> dict[str, Condition]:
    """The catalogue's, and two that only the rules give otherwise."""
    return dict(
        sorted(({each.name: each for each in (PRONE, HIDDEN)} | dict(catalogue.conditions.entries)).items())
    )


def give(battle: Battle, names: Sequence[str], name: str, terms: ConditionTerms) -> None:
    """There is no save, and no immunity counts."""
    figures, condition = common.fighting(battle, names), every_condition(battle.scenario.catalogue).get(name)
    if figures[0].turn_budget:
        raise Refused(NO_CONDITIONS)
    if not condition:
        raise Refused(f"There is no condition called {name}.")
    _check_terms(battle, figures, condition, terms)
    lasts = f"for {counted(terms.rounds, 'round')}" if terms.rounds else "until it is lifted"
    common.record(battle, f"{common.names_of(figures)} will be {name} {lasts}")
    for figure in figures:
        _impose(battle, figure, condition, terms)
    common.finish_ruling(battle)


def _check_terms(battle: Battle, figures: list[Figure], condition: Condition, terms: ConditionTerms) -> None:
    if terms.rounds is not None and not 1 <= terms.rounds <= MAX_ROUNDS:
        raise Refused(f"A condition lasts from 1 to {MAX_ROUNDS} rounds, or until it is lifted.")
    if condition.counts and not 1 <= terms.amount <= (most := AMOUNTS[condition.counts][1]):
        raise Refused(f"Being {condition.name} needs an amount from 1 to {most}.")
    for figure in figures:
        side = battle.sides.get(terms.side)
        if condition.charmed and (not side or side.team == battle.sides[figure.own_side].team):
            raise Refused(f"A charm must make {figure.name} fight for one of its foes.")
        if condition.lured and not _caller_of(battle, figure):
            raise Refused(f"{figure.name} knows of no foe that could call it.")


def _caller_of(battle: Battle, figure: Figure) -> Figure | None:
    return nearest(figure, (each for each in battle.known_to(figure).foes(figure) if each.able))


def _impose(battle: Battle, figure: Figure, condition: Condition, terms: ConditionTerms) -> None:
    """The ruling's rounds and amount replace any that the figure had."""
    for old in [each for each in _own(figure, condition.name) if each.zone is None]:
        if condition.counts or old.from_ward:
            mutations.end_condition(battle, figure, old)
        else:
            old.until = 0
    caller = _caller_of(battle, figure) if condition.lured else None
    amount, rounds = terms.amount * bool(condition.counts), terms.rounds or INDEFINITE
    mutations.add_condition(
        battle, figure, condition, rounds, by=caller.name if caller else None, amount=amount
    )
    if not _own(figure, condition.name):  # it has only cancelled its opposite
        return
    if condition.counts == "levels":
        lend_hit_dice(battle, figure, condition, hit_die(figure.profile), amount)
    if caller:
        battle.add(figure, Lured())
    if condition.charmed:
        common.cancel_decisions(battle, figure)
        mutations.change_side(battle, figure, terms.side)
        common.restore_action(battle, figure)
    if condition.flees and figure.able:
        morale.force_retreat(battle, figure)


def _own(figure: Figure, name: str) -> list[Affliction]:
    return [each for each in figure.status.afflictions if each.condition.name == name]


def liftable(battle: Battle, figure: Figure) -> list[str]:
    """The names of its conditions, without the rules' own marks. A ward would give its own again at once."""
    marks = (*_BOOKKEEPING, *map(zones.untouched_in, battle.zones))
    own = (each for each in figure.status.afflictions if not each.from_ward and each.condition not in marks)
    return list(dict.fromkeys(each.condition.name for each in own))


def lift(battle: Battle, names: Sequence[str], name: str) -> None:
    present = (each for each in map(battle.figure, names) if each.status.fate is not Fate.FLED)
    if not (figures := [each for each in present if not each.carried_off and name in liftable(battle, each)]):
        raise Refused(f"{some_listed(names)} cannot be freed of being {name}.")
    common.record(battle, f"{common.names_of(figures)} will no longer be {name}")
    for figure in figures:
        for affliction in _own(figure, name):
            _end(battle, figure, affliction)
        common.restore_action(battle, figure)
        morale.recount_losses(battle, figure.own_side)
    common.finish_ruling(battle)


def _end(battle: Battle, figure: Figure, affliction: Affliction) -> None:
    """With whatever would bring it back."""
    condition = affliction.condition
    if condition == SLEEPING:
        rousing.wake_alone(battle, figure)
    if condition.charmed:
        common.cancel_decisions(battle, figure)
    for holder, grip in list(battle.query(Grip)):
        is_victim = grip.target == figure.name and grip.rider.condition == condition
        if is_victim or (holder is figure and condition.grips):
            holds.release(battle, holder, grip)
    mutations.end_condition(battle, figure, affliction)
    if zone := next((each for each in battle.zones if each.id == affliction.zone), None):
        zones.spare(battle, zone, figure)
    if condition.petrifies and figure.status.fate is Fate.PETRIFIED:
        common.return_to_fight(battle, figure)
    if condition == summoning.SUMMONED:
        summoning.vanish(battle, figure)


def is_asleep(figure: Figure) -> bool:
    return any(map(_is_sleep, figure.conditions))


def _is_sleep(condition: Condition) -> bool:
    return condition.helpless and condition.ends_when_hurt


def put_to_sleep(battle: Battle, names: Sequence[str]) -> None:
    """An ordinary sleep, which is no defeat. A wound or a ruling ends it."""
    if not (figures := [each for each in common.fighting(battle, names) if not is_asleep(each)]):
        raise Refused("There is nobody awake to put to sleep.")
    common.record(battle, f"{common.names_of(figures)} will sleep until woken")
    for figure in figures:
        mutations.add_condition(battle, figure, SLEEPING, INDEFINITE)
    common.finish_ruling(battle)


def wake(battle: Battle, names: Sequence[str]) -> None:
    """From an ordinary or a magical sleep. The rest of its group sleeps on."""
    if not (figures := list(filter(is_asleep, common.fighting(battle, names)))):
        raise Refused("There is nobody asleep to wake.")
    common.record(battle, f"{common.names_of(figures)} will wake")
    for figure in figures:
        for affliction in [each for each in figure.status.afflictions if _is_sleep(each.condition)]:
            _end(battle, figure, affliction)
        battle.remove(figure, Undisturbed)
        common.restore_action(battle, figure)
        morale.recount_losses(battle, figure.own_side)


def end_zone(battle: Battle, number: int) -> None:
    if not (zone := next((each for each in battle.zones if each.id == number), None)):
        raise Refused("That spell has already ended.")
    held = [each for each in battle.combatants if any(own.zone == number for own in each.status.afflictions)]
    common.record(battle, f"the {zone.name} ends")
    zones.remove(battle, zone)
    for figure in held:
        common.restore_action(battle, figure)
