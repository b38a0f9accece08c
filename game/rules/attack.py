"""The arithmetic of a blow or a shot. The roll, the odds shown and the AI all use this one calculation."""

from dataclasses import dataclass
from operator import itemgetter
from typing import NamedTuple

from game.battle.events import Terms
from game.battle.figure import Figure
from game.battle.state import BattleState
from game.board.geometry import FRONT, REAR, Arc, arc
from game.board.layout import Square
from game.content.catalogue.records import Delivery, OtherDamage, Weapon
from game.content.notation import Roll
from game.rules import modifiers, protections, reach
from game.rules.characters import assassination
from game.rules.weapon_immunity import halving_reason, immunity_reason

WORST_AC = 10
COVER = 4
CHARGE_BONUS = REAR_BONUS = 2
OPENING_BONUS = PRONE_BONUS = BACKSTAB_BONUS = UNSEEN_PENALTY = 4
RANGE_BANDS = (("short range", 0), ("medium range", -2), ("long range", -5))
_PLAIN_DICE: tuple[int, tuple[Roll, ...]] = (1, ())
_NUMBER = itemgetter(1)  # of a term


@dataclass(slots=True)  # not frozen: a frozen dataclass is several times slower to build
class Attack:
    attacker: Figure
    target: Figure
    weapon: Weapon
    shot: bool = False
    charge: bool = False
    opening: bool = False  # an attack of opportunity
    set: bool = False  # against a charge
    past_shield: bool = False  # assume that the target's shield has no blocks left
    parting: bool = False  # a free blow at a fleeing figure: an opening, with no shield or dexterity
    at_caster: bool = False  # assume that the target has begun a spell
    at: Square | None = None  # assume that the attacker stands here


@dataclass(slots=True)
class ToHit:
    needed: int  # on the bare die
    ac: int
    ac_terms: Terms
    bonuses: Terms
    shield_used: bool = False


class DamageRoll(NamedTuple):
    """How a hit's dice become damage."""

    dice: Roll
    bonus: int
    doubled: bool = False
    halving: str = ""  # why the damage is halved, if it is
    maximised: bool = False  # the dice count as their highest
    backstab: int = 1  # multiplies the dice
    immunity: str = ""  # why there is no damage, if there is none
    real: int = 100  # the percentage that is done, by an illusion that has been seen through
    times: int = 1  # multiplies the dice, as a slaying weapon does
    extra: tuple[Roll, ...] = ()  # dice that are added to `bonus`
    weakness: int = 0  # the percentage that is lost

    @property
    def mean_gain(self) -> float:
        """What `times` and `extra` add to the mean."""
        return (
            self.dice.mean * (self.times - 1) + sum(each.mean for each in self.extra) if self.special else 0
        )

    @property
    def special(self) -> bool:
        return self.times > 1 or bool(self.extra)

    @property
    def halved(self) -> bool:
        return bool(self.halving)

    def amount(self, rolled: int) -> int:
        dice = (self.dice.count * self.dice.sides if self.maximised else rolled) + self.dice.plus
        total = dice * (1 + self.doubled) * self.backstab * self.times + self.bonus
        if self.weakness:
            total = total * max(0, 100 - self.weakness) // 100
        if self.real < 100:
            total = total * self.real // 100
        return 0 if self.immunity else max(1, total // 2 if self.halving else total)

    @property
    def note(self) -> str:
        changed = self.doubled or self.backstab > 1 or self.halving or self.maximised
        if not (changed or self.real < 100 or self.special or self.weakness):
            return self.immunity
        notes = {
            "doubled by the set weapon": self.doubled,
            f"× {self.backstab} in the back": self.backstab > 1,
            f"dice × {self.times}": self.times > 1,
            f"with {' and '.join(map(str, self.extra))} more": self.extra,
            self.halving: self.halved,
            "helpless": self.maximised,
            f"weakened by {self.weakness}%": self.weakness,
            f"only {self.real}% real": self.real < 100,
        }
        return self.immunity or ", ".join(note for note, applies in notes.items() if applies)


def matrix_number(base: int, ac: int) -> int:
    """The attack matrix, whose 20 repeats six times."""
    number = base - ac
    return number if number <= 20 else max(20, number - 5)


def turns_to(state: BattleState, target: Figure, attacker: Figure) -> bool:
    """Whether the target turns to face the attacker. It does so for free, unless engaged with another."""
    if not target.able or target.fleeing or is_surprised(state, target):
        return False
    if reach.is_hidden(state, attacker, target):
        return False
    for foe in reach.foes_in_range(state, target):
        if foe is not attacker and reach.could_strike(state, foe, target):
            return False
    return True


def exposed_arc(state: BattleState, target: Figure, attacker: Figure, at: Square | None = None) -> Arc:
    bearing = reach.bearing_from(state, target, attacker, at) if at else target.bearing_to(attacker)
    facing_arc = arc(target.position.facing, bearing)
    return FRONT if facing_arc is FRONT or turns_to(state, target, attacker) else facing_arc


def is_backstab(state: BattleState, attack: Attack) -> bool:
    """A thief's blow from the rear, on a foe that is surprised or cannot see it."""
    thief, target = attack.attacker, attack.target
    if not thief.profile.backstab or attack.shot or attack.weapon.natural:
        return False
    if not (is_surprised(state, target) or reach.is_hidden(state, thief, target)):
        return False
    if assassination_chance(state, attack):
        return False
    behind = arc(target.position.facing, reach.bearing_from(state, target, thief, attack.at)) is REAR
    return behind and not reach.is_hidden(state, target, thief)


def assassination_chance(state: BattleState, attack: Attack) -> int:
    """The chance in 100 that the blow kills outright. If it has any, the blow cannot miss."""
    if attack.shot or not is_surprised(state, attack.target):
        return 0
    return assassination.chance_against(attack.attacker, attack.target, attack.weapon)


def is_surprised(state: BattleState, figure: Figure) -> bool:
    clock = state.clock  # this runs too often for `in_surprise`
    return clock.round == clock.surprise_round and clock.segment <= figure.surprised_segments


def shield_is_up(figure: Figure) -> bool:
    return bool(figure.profile.shield) and figure.gear.in_hand.takes_one_hand(figure.profile.strength)


def front_ac(figure: Figure) -> int:
    """The armour class against a frontal attack, with no other modifiers."""
    profile = figure.profile
    shield = 1 + profile.shield.plus if profile.shield and shield_is_up(figure) else 0
    return profile.ac + profile.dexterity_ac - shield


def to_hit(state: BattleState, attack: Attack) -> ToHit:
    target = attack.target
    afflicted = target.status.afflictions or attack.attacker.status.afflictions
    unseen = (afflicted or state.zones) and reach.is_hidden(state, target, attack.attacker, attack.at)
    facing_arc = FRONT if unseen else _arc_struck(state, attack)
    ac, ac_terms, shield_used = _armour_class(state, attack, facing_arc)
    if target.status.helpless and not attack.shot and target.incapacitated:
        return ToHit(1, ac, (("helpless", 0),), ())
    if state.clock.in_surprise and assassination_chance(state, attack):
        return ToHit(1, ac, (("taken unawares", 0),), ())
    terms = _bonuses(state, attack, facing_arc)
    if afflicted or target.status.helpless:
        terms += _condition_bonuses(attack)
    if unseen:
        terms.append(("unseen", -UNSEEN_PENALTY))
    bonuses = tuple(filter(_NUMBER, terms))
    needed = matrix_number(attack.attacker.profile.to_hit, ac) - sum(map(_NUMBER, bonuses))
    return ToHit(needed, ac, ac_terms, bonuses, shield_used)


def could_hit(state: BattleState, attack: Attack) -> bool:
    """Whether a 20 would hit. Most shots skip the full sum, since they would hit even in the worst case."""
    attacker, target = attack.attacker, attack.target
    magic = state.zones or attacker.status.afflictions or target.status.afflictions
    if attack.shot and attack.weapon.ranges and not magic:
        at_worst = matrix_number(attacker.profile.to_hit, front_ac(target) - COVER)
        if at_worst - sum(map(_NUMBER, _bonuses(state, attack, FRONT))) <= 20:
            return True
    return to_hit(state, attack).needed <= 20


def _arc_struck(state: BattleState, attack: Attack) -> Arc:
    if attack.parting:
        return REAR
    if attack.opening:  # its bonus stands in for flank and rear
        return FRONT
    if attack.shot and attack.weapon.ranges and not attack.target.status.afflictions:
        return FRONT  # only a magic ward cares where a shot comes from
    return exposed_arc(state, attack.target, attack.attacker, attack.at)


def _armour_class(state: BattleState, attack: Attack, facing_arc: Arc) -> tuple[int, Terms, bool]:
    target = attack.target
    profile, status = target.profile, target.status
    struck = FRONT if attack.shot else facing_arc  # only a blow gets round a shield
    terms: list[tuple[str, int]] = []
    ac = profile.ac
    shield_used = False
    conditions = target.conditions
    if conditions and target.reality_to(attack.attacker) < 100:
        return WORST_AC, (("seen through", WORST_AC - ac),), False
    if conditions and profile.shield and any(each.prone for each in conditions):
        terms.append(("no shield on the ground", 0))
    elif profile.shield and shield_is_up(target) and not status.helpless:
        has_block = target.gear.blocks < profile.shield.blocks and not attack.past_shield
        shield_used = has_block and struck is FRONT
        if shield_used:
            ac -= 1 + profile.shield.plus
        else:
            terms.append(("shield overwhelmed" if struck is FRONT else f"no shield at its {struck}", 0))
    kind: Delivery = "blow" if not attack.shot else "thrown" if attack.weapon.thrown else "shot"
    for condition in conditions:
        ward = condition.front_ac.get(kind, ac)
        if facing_arc is FRONT and ward < ac:
            terms.append((condition.name, ward - ac))
            ac = ward
    charged = status.charged_in == state.clock.round
    casting = status.casting or attack.at_caster
    hindered = status.helpless or (conditions and any(each.bound for each in conditions))
    if profile.dexterity_ac < 0 and (struck is REAR or charged or casting or hindered):
        terms.append(("no dexterity", 0))
    else:
        ac += profile.dexterity_ac
        if charged and ac < WORST_AC:
            terms.append(("charged", 1))
            ac += 1
    if attack.shot and reach.is_covered(state, attack.attacker, target, attack.at):
        terms.append(("cover", -COVER))
        ac -= COVER
    return ac, tuple(terms), shield_used


def _bonuses(state: BattleState, attack: Attack, facing_arc: Arc) -> list[tuple[str, int]]:
    profile, weapon = attack.attacker.profile, attack.weapon
    terms = [("magic", weapon.plus)]
    if attack.shot and weapon.ranges:
        gap = reach.gap_from(state, attack.attacker, attack.target, attack.at)
        short, medium, _ = weapon.ranges
        band = RANGE_BANDS[(gap > short) + (gap > medium)]
        terms += [("dexterity", profile.reaction), band]
    else:
        behind = ("rear", REAR_BONUS * (facing_arc is REAR and not attack.opening))
        terms += [
            ("strength", profile.strength_hit),
            ("backstab", BACKSTAB_BONUS) if profile.backstab and is_backstab(state, attack) else behind,
        ]
        if attack.target.status.parrying:
            terms.append(("parry", -max(0, attack.target.profile.strength_hit)))
    if attack.charge:
        terms.append(("charge", CHARGE_BONUS))
    if attack.opening:
        terms.append(("opening", OPENING_BONUS))
    if state.sunlight and "sun-shy" in profile.traits:
        terms.append(("sunlight", -1))
    if profile.modifiers or weapon.modifiers or attack.target.profile.modifiers:
        terms += modifiers.to_hit_terms(profile, attack.target.profile, weapon, attack.shot)
    return terms


def _condition_bonuses(attack: Attack) -> list[tuple[str, int]]:
    attacker, target = attack.attacker, attack.target
    terms, theirs = [(each.name, each.to_hit) for each in attacker.conditions], target.conditions
    terms += protections.first_attack_terms(attacker, target)
    if "evil" in attacker.profile.traits:
        terms += [(each.name, -each.against_evil) for each in theirs]
    hindrance = "prone" if target.status.helpless else next((each.name for each in theirs if each.bound), "")
    return [*terms, (hindrance, PRONE_BONUS)] if hindrance else terms


def damage_roll(attack: Attack, index: int = 0, backstab: bool = False) -> DamageRoll:
    """`index` is the attack's place in a creature's routine of natural attacks."""
    weapon, profile, target = attack.weapon, attack.attacker.profile, attack.target
    large = target.profile.size == "large"
    routine = (weapon.large if large and weapon.large else weapon.damage, *weapon.routine)
    dice = routine[index % len(routine)]
    if weapon.instead and _does_other_damage(attack, weapon.instead):
        dice = weapon.instead.damage
    bonus = weapon.plus + (0 if weapon.natural else profile.weapon_damage)
    for condition in attack.attacker.conditions:
        bonus += condition.damage
    if not attack.shot or weapon.thrown:
        bonus += profile.strength_damage
    times, extra = _PLAIN_DICE
    if profile.modifiers or weapon.modifiers:
        bonus += modifiers.damage_bonus(profile, target.profile, weapon, attack.shot)
        times, extra = modifiers.damage_dice(profile, target.profile, weapon, attack.shot)
        dice = modifiers.other_dice(profile, target.profile, weapon, attack.shot) or dice
    if attack.shot and target.status.afflictions and any(each.stops_missiles for each in target.conditions):
        bonus -= dice.count
    doubled = attack.set and (weapon.sets == "any" or large)
    halved = halving_reason(attack.attacker, target, weapon)
    void = immunity_reason(attack.attacker, target, weapon, attack.shot)
    maximised = target.status.helpless and target.incapacitated and not attack.shot
    real = attack.attacker.reality_to(target) if attack.attacker.status.afflictions else 100
    weakness = attack.attacker.count("weakness") if weapon.thrown or not attack.shot else 0
    stab = profile.backstab if backstab else 1
    return DamageRoll(dice, bonus, doubled, halved, maximised, stab, void, real, times, extra, weakness)


def _does_other_damage(attack: Attack, other: OtherDamage) -> bool:
    target = attack.target
    words = {*target.profile.kinds, target.profile.size, "flying" * target.can_fly}
    lacks = other.unless and all(each.name != other.unless for each in attack.attacker.conditions)
    return bool(lacks) or not words.isdisjoint(other.against)


def slays(state: BattleState, attack: Attack) -> bool:
    """One helpless foe a round can be killed outright, by a figure that is not engaged."""
    return (
        attack.target.status.helpless
        and attack.target.incapacitated
        and not (attack.shot or attack.attacker.status.attacks)
        and not reach.engaged_with(state, attack.attacker, attack.at)
        and not immunity_reason(attack.attacker, attack.target, attack.weapon)
    )


def out_of_reach(state: BattleState, attack: Attack) -> str:
    """Why the attack cannot be made from its square, or "" if it can."""
    figure, target, weapon, at = attack.attacker, attack.target, attack.weapon, attack.at
    if not attack.shot:
        in_reach = reach.within_blow(state, figure, target, weapon, at)
        return "" if in_reach else f"{target.name} is out of reach"
    if weapon.ranges and (gap := reach.gap_from(state, figure, target, at)) > max(weapon.ranges):
        return f"{target.name} is {gap:g} ft away, and the {weapon.name} reaches {max(weapon.ranges)}"
    if not reach.sees(state, figure, target, at):
        return f"{target.name} is out of sight"
    return state.rules.shot_obstacle(state, figure, at)
