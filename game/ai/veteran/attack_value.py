"""What a blow or a shot is worth, by the same arithmetic as the roll."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from game.ai.tactics.situation import WANTED
from game.ai.veteran.threat import Veteran, on_d20
from game.battle.figure import Figure
from game.battle.orders import Act, Verb
from game.content.catalogue.records import Weapon
from game.rules import reach
from game.rules.attack import Attack, attacks_left, harm, slays, to_hit

_CASTING_TIME = 3  # segments; a foe's spell is secret
_WASTED = 0.35  # of a hit, by which the last one overshoots
_MAY_CAST = 0.6  # before it is seen to
_HASTE = 0.04  # what a blow loses for each segment that it is later
_FORESTALLED = 1.2  # to fell one who has yet to act saves a blow more
_ATTACKS, _MOST_OUTCOMES = (Verb.STRIKE, Verb.CHARGE, Verb.SHOOT), 32
_DICE = tuple(product(range(1, 7), repeat=2))


class Blow(NamedTuple):
    worth: float
    attack: Attack
    chance: float
    spoils: bool = False


@cache
def _beats_a_spell(speed: int, binding: bool) -> float:
    if not binding:
        return sum(own + speed < theirs + _CASTING_TIME for own, theirs in _DICE) / len(_DICE)
    lags = (
        -1 if own > theirs else abs(speed - own * (own < theirs)) - _CASTING_TIME for own, theirs in _DICE
    )
    return sum(lag < 0 for lag in lags) / len(_DICE)


def _spell_at_stake(me: Veteran, foe: Figure) -> float:
    if not foe.profile.caster or foe.status.spent or not foe.able:
        return 0
    return me.magic(foe) * (foe.status.casting or _MAY_CAST * me.view.clock.declaring)


def mean_wound(attack: Attack) -> float:
    how, routine = harm(attack), attack.weapon.routine
    dice = (how.dice.mean + sum(each.mean for each in routine)) / (1 + len(routine))
    return 0 if how.void else max(1, (dice * (1 + how.doubled) + how.bonus) / (1 + how.halved))


def hits_to_fell(figure: Figure, wound: float) -> float:
    return max(1, figure.health.hp / wound + _WASTED)


def _survives(me: Veteran, foe: Figure) -> float:
    """The chance that it outlives the blows that friends have declared. One more may be wasted on it."""
    if foe.name not in me.survival:
        dealt = [(1.0, 0.0)]  # chance, damage
        for friend in me.comrades:
            act = me.view.plan(friend).act
            if act and act.verb in _ATTACKS and foe.name in act.targets and len(dealt) < _MOST_OUTCOMES:
                weapon, shot = friend.profile.weapon(act.using or ""), act.verb is Verb.SHOOT
                attack = Attack(friend, foe, weapon, shot, charge=act.verb is Verb.CHARGE)
                hits, wound = on_d20(to_hit(me.view, attack).needed), mean_wound(attack)
                for _ in range(min(3, attacks_left(me.view, friend, weapon, shot, foe))):
                    dealt = [each for p, d in dealt for each in ((p * hits, d + wound), (p - p * hits, d))]
        # Dice spread the damage from about half the mean to half as much again.
        me.survival[foe.name] = sum(
            p * (max(0, min(1, foe.health.hp / d - 0.5)) if d else 1) for p, d in dealt
        )
    return me.survival[foe.name]


def weigh(me: Veteran, attack: Attack) -> Blow:
    """The share of the foe that its attacks would take this round, and of any spell that they might spoil."""
    view, foe, weapon = me.view, attack.target, attack.weapon
    wound, chance = mean_wound(attack), on_d20(to_hit(view, attack).needed) / (1 + foe.count("images"))
    if not wound:
        return Blow(0, attack, 0)
    if slays(view, attack):
        return Blow(me.prize(foe), attack, 1)
    number = 1 if me.figure.status.spent else attacks_left(view, me.figure, weapon, attack.shot, foe)
    share = number * chance / hits_to_fell(foe, wound)
    worth, speed = me.prize(foe) * share, view.rules.speed(me.figure, weapon) or 0
    if not me.committed:
        worth *= (1 - _HASTE * speed) * (1 if foe.status.spent else _FORESTALLED)
    first = 1 if me.committed and attack.shot and weapon.shots > 1 else _beats_a_spell(speed, me.committed)
    spoiled = _spell_at_stake(me, foe) * (1 - (1 - chance) ** number) * first
    needed = _survives(me, foe) if me.committed or attack.charge else 1
    return Blow((worth + spoiled) * needed, attack, chance, spoiled > worth / 2)


def best(blows: Iterable[Blow]) -> Blow | None:
    return max((each for each in blows if each.worth > 0), key=lambda each: each.worth, default=None)


def in_reach(me: Veteran, weapon: Weapon | None = None) -> Iterator[Blow]:
    """From where it stands."""
    for foe in me.close:
        for each in [weapon] if weapon else me.arms_against(foe):
            if reach.within_blow(me.view, me.figure, foe, each):
                yield weigh(me, Attack(me.figure, foe, each))


def because(me: Veteran, blow: Blow) -> str:
    """To follow the foe's name in a sentence."""
    foe = blow.attack.target
    if foe.name in me.wanted:
        return WANTED
    if blow.spoils:
        return "to spoil a spell"
    if foe.status.helpless:
        return "who lies helpless"
    if any((act := me.view.plan(each).act) and foe.name in act.targets for each in me.comrades):
        return "to help bring one foe down"
    return "who is nearest to falling" if 2 * foe.health.hp <= foe.health.full else "where it does most good"


def order(me: Veteran, blow: Blow) -> Act:
    attack = blow.attack
    verb, deed = (Verb.CHARGE, "charges") if attack.charge else (Verb.STRIKE, "strikes at")
    if attack.shot:
        verb, deed = Verb.SHOOT, "throws at" if attack.weapon.thrown else "shoots at"
    why = f"It {deed} {attack.target.name}, {because(me, blow)} ({blow.chance:.0%} to hit)."
    return Act(me.name, verb, (attack.target.name,), attack.weapon.title, why=why)
