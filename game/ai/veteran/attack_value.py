"""The value of a blow or a shot, computed with the same numbers as the roll."""

from collections.abc import Iterable
from functools import cache
from itertools import product
from typing import NamedTuple

from game.ai.tactics.situation import GOAL_REASON
from game.ai.veteran.threat import VeteranSituation, hit_chance
from game.battle.figure import Figure
from game.battle.orders import Act, Verb
from game.content.catalogue.records import Weapon
from game.rules import reach
from game.rules.attack import Attack, damage_roll, slays, to_hit
from game.rules.attack_rate import attacks_left
from game.rules.monster_powers.corrosion import would_eat
from game.rules.special_attacks import can_affect

_CASTING_TIME = 3  # segments; a foe's spell is secret
_OVERKILL = 0.35  # the share of the last hit that is wasted
_CAST_CHANCE = 0.6  # the chance assumed for a caster not yet seen casting
_LOSS_PER_SEGMENT = 0.04  # the share of its value that a blow loses for each segment of delay
_FIRST_STRIKE_FACTOR = 1.2  # felling a foe before it acts prevents one more blow
_ATTACKS, _MAX_OUTCOMES = (Verb.STRIKE, Verb.CHARGE, Verb.SHOOT), 32
_DICE = tuple(product(range(1, 7), repeat=2))


class RatedAttack(NamedTuple):
    value: float
    attack: Attack
    chance: float
    spoils_spell: bool = False


@cache
def _chance_to_beat_spell(speed: int, binding: bool) -> float:
    if not binding:
        return sum(own + speed < theirs + _CASTING_TIME for own, theirs in _DICE) / len(_DICE)
    first = (own > theirs or abs(speed - own * (own < theirs)) < _CASTING_TIME for own, theirs in _DICE)
    return sum(first) / len(_DICE)


def _spell_at_stake(me: VeteranSituation, foe: Figure) -> float:
    if not foe.profile.caster or foe.status.spent or not foe.able:
        return 0
    return me.spell_threat(foe) * (foe.status.casting or _CAST_CHANCE * me.view.clock.declaring)


def mean_wound(attack: Attack) -> float:
    how, routine = damage_roll(attack), attack.weapon.routine
    dice = (how.dice.mean + sum(each.mean for each in routine)) / (1 + len(routine))
    if attack.weapon.shot_from:  # a single magic missile is kept for the foe that it was made to slay
        slays_it = any(can_affect(each, attack.target) for each in attack.weapon.every_rider)
        return attack.target.health.full if slays_it and not how.immunity else 0
    mean = dice * (1 + how.doubled) + how.bonus + how.mean_gain
    return 0 if how.immunity else max(1, mean / (1 + how.halved))


def hits_to_fell(figure: Figure, wound: float) -> float:
    return max(1, figure.health.hp / wound + _OVERKILL)


def _survival_chance(me: VeteranSituation, foe: Figure) -> float:
    """The chance that a foe survives the blows that friends have declared, so that one more is needed."""
    if foe.name not in me.survival_chances:
        dealt = [(1.0, 0.0)]  # chance, damage
        for friend in me.active_friends:
            act = me.view.plan(friend).act
            if act and act.verb in _ATTACKS and foe.name in act.targets and len(dealt) < _MAX_OUTCOMES:
                weapon, shot = friend.profile.weapon(act.using or ""), act.verb is Verb.SHOOT
                attack = Attack(friend, foe, weapon, shot, charge=act.verb is Verb.CHARGE)
                hits, wound = hit_chance(to_hit(me.view, attack).needed), mean_wound(attack)
                for _ in range(min(3, attacks_left(me.view, friend, weapon, shot, foe))):
                    dealt = [each for p, d in dealt for each in ((p * hits, d + wound), (p - p * hits, d))]
        # Dice spread the damage from about half the mean to half as much again.
        chances = (p * (max(0, min(1, foe.health.hp / d - 0.5)) if d else 1) for p, d in dealt)
        me.survival_chances[foe.name] = sum(chances)
    return me.survival_chances[foe.name]


def rate(me: VeteranSituation, attack: Attack) -> RatedAttack:
    """The value is the share of the foe that this round's attacks would take, plus any spell spoiled."""
    view, foe, weapon = me.view, attack.target, attack.weapon
    wound, chance = mean_wound(attack), hit_chance(to_hit(view, attack).needed) / (1 + foe.count("images"))
    if not wound:
        return RatedAttack(0, attack, 0)
    if slays(view, attack):
        return RatedAttack(me.kill_value(foe), attack, 1)
    number = 1 if me.figure.status.spent else attacks_left(view, me.figure, weapon, attack.shot, foe)
    share = number * chance / hits_to_fell(foe, wound)
    value, speed = me.kill_value(foe) * share, view.rules.speed(me.figure, weapon) or 0
    if foe.profile.reactions and would_eat(attack):
        value /= 4 + 4 * weapon.plus
    if not me.orders_bind:
        value *= (1 - _LOSS_PER_SEGMENT * speed) * (1 if foe.status.spent else _FIRST_STRIKE_FACTOR)
    always_first = me.orders_bind and attack.shot and weapon.shots > 1
    first = 1 if always_first else _chance_to_beat_spell(speed, me.orders_bind)
    spoiled = _spell_at_stake(me, foe) * (1 - (1 - chance) ** number) * first
    needed = _survival_chance(me, foe) if me.orders_bind or attack.charge else 1
    return RatedAttack((value + spoiled) * needed, attack, chance, spoiled > value / 2)


def best(me: VeteranSituation, attacks: Iterable[Attack]) -> RatedAttack | None:
    blows = (rate(me, each) for each in attacks)
    return max((each for each in blows if each.value > 0), key=lambda each: each.value, default=None)


def best_in_reach(me: VeteranSituation, weapon: Weapon | None = None) -> RatedAttack | None:
    """The best blow from where it stands."""
    pairs = ((foe, w) for foe in me.close_foes for w in ([weapon] if weapon else me.weapons_against(foe)))
    reaching = (pair for pair in pairs if reach.within_blow(me.view, me.figure, *pair))
    return best(me, (Attack(me.figure, foe, each) for foe, each in reaching))


def reason(me: VeteranSituation, blow: RatedAttack) -> str:
    """A phrase that follows the foe's name in a sentence."""
    foe = blow.attack.target
    if foe.name in me.goal_foes:
        return GOAL_REASON
    if blow.spoils_spell:
        return "to spoil a spell"
    if foe.status.helpless:
        return "who lies helpless"
    if any((act := me.view.plan(each).act) and foe.name in act.targets for each in me.active_friends):
        return "to help bring one foe down"
    return "who is nearest to falling" if 2 * foe.health.hp <= foe.health.full else "where it does most good"


def order(me: VeteranSituation, blow: RatedAttack) -> Act:
    attack = blow.attack
    verb, action = (Verb.CHARGE, "charges") if attack.charge else (Verb.STRIKE, "strikes at")
    if attack.shot:
        verb, action = Verb.SHOOT, "throws at" if attack.weapon.thrown else "shoots at"
    odds = "" if me.view.hides_numbers_of(attack.target.side) else f" ({blow.chance:.0%} to hit)"
    why = f"It {action} {attack.target.name}, {reason(me, blow)}{odds}."
    return Act(me.name, verb, (attack.target.name,), attack.weapon.title, why=why)
