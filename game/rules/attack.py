"""The arithmetic of a blow or a shot. The roll, the odds shown and the AI all use this one calculation."""

from dataclasses import dataclass
from math import ceil, prod
from operator import itemgetter
from typing import NamedTuple

from game.battle.events import Terms
from game.battle.figure import Figure
from game.battle.state import BattleState
from game.board.geometry import FRONT, REAR, Arc, arc
from game.board.layout import Square
from game.content.catalogue.records import Delivery, Weapon
from game.content.notation import Roll
from game.rules.reach import (
    bearing_from,
    could_strike,
    covered,
    engaged_with,
    foes_in_range,
    gap_from,
    hidden,
    sees,
    within_blow,
)
from game.rules.weapon_immunity import halving, proof_against

WORST_AC = 10
COVER = 4
CHARGE_BONUS = REAR_BONUS = 2
OPENING_BONUS = PRONE_BONUS = BACKSTAB_BONUS = UNSEEN_PENALTY = 4
RANGE_BANDS = (("short range", 0), ("medium range", -2), ("long range", -5))
_NUMBER = itemgetter(1)  # of a term


@dataclass(slots=True)  # not frozen, which would make each of very many several times slower to build
class Attack:
    attacker: Figure
    target: Figure
    weapon: Weapon
    shot: bool = False
    charge: bool = False
    opening: bool = False  # an attack of opportunity
    set: bool = False  # against a charge
    past_shield: bool = False  # suppose that the target's shield has met all that it can
    parting: bool = False  # a free blow at one who flees: an opening, with no shield or dexterity
    at_caster: bool = False  # suppose that the target has begun a spell
    at: Square | None = None  # where the attacker would stand, if not where it does


@dataclass(slots=True)
class ToHit:
    needed: int  # on the bare die
    ac: int
    ac_terms: Terms
    bonuses: Terms
    shield_used: bool = False


class Harm(NamedTuple):
    """How a hit's dice become damage."""

    dice: Roll
    bonus: int
    doubled: bool = False
    halving: str = ""  # why it does only half
    most: bool = False  # the dice count as their highest
    backstab: int = 1  # multiplies the dice
    void: str = ""  # why it does nothing

    @property
    def halved(self) -> bool:
        return bool(self.halving)

    def amount(self, rolled: int) -> int:
        dice = (self.dice.count * self.dice.sides if self.most else rolled) + self.dice.plus
        total = dice * (1 + self.doubled) * self.backstab + self.bonus
        return 0 if self.void else max(1, total // 2 if self.halved else total)

    @property
    def note(self) -> str:
        if not (self.doubled or self.backstab > 1 or self.halving or self.most):
            return self.void
        notes = {
            "doubled by the set weapon": self.doubled,
            f"× {self.backstab} in the back": self.backstab > 1,
            self.halving: self.halved,
            "helpless": self.most,
        }
        return self.void or ", ".join(note for note, applies in notes.items() if applies)


def book_number(base: int, ac: int) -> int:
    """The attack matrix, whose 20 repeats six times."""
    number = base - ac
    return number if number <= 20 else max(20, number - 5)


def turns_to(table: BattleState, target: Figure, attacker: Figure) -> bool:
    """A figure turns to an attacker for free, unless it is engaged with another."""
    if not target.able or target.fleeing or is_surprised(table, target):
        return False
    others = (foe for foe in foes_in_range(table, target) if foe is not attacker)
    return not hidden(table, attacker, target) and not any(could_strike(table, foe, target) for foe in others)


def exposed_arc(table: BattleState, target: Figure, attacker: Figure, at: Square | None = None) -> Arc:
    side = arc(target.position.facing, bearing_from(table, target, attacker, at))
    return FRONT if side is FRONT or turns_to(table, target, attacker) else side


def backstabs(table: BattleState, attack: Attack) -> bool:
    """A thief's blow from the rear, on a foe that is surprised or cannot see it."""
    thief, target = attack.attacker, attack.target
    if not thief.profile.backstab or attack.shot or attack.weapon.natural or hidden(table, target, thief):
        return False
    unnoticed = is_surprised(table, target) or hidden(table, thief, target)
    return unnoticed and arc(target.position.facing, bearing_from(table, target, thief, attack.at)) is REAR


def is_surprised(table: BattleState, figure: Figure) -> bool:
    return table.clock.round == 0 and table.clock.segment <= figure.surprised_for


def shield_is_up(figure: Figure) -> bool:
    return bool(figure.profile.shield) and figure.gear.in_hand.takes_one_hand(figure.profile.strength)


def standing_ac(figure: Figure) -> int:
    """Its armour class from the front, with nothing else going on."""
    profile = figure.profile
    shield = 1 + profile.shield.plus if profile.shield and shield_is_up(figure) else 0
    return profile.ac + profile.dexterity_ac - shield


def to_hit(table: BattleState, attack: Attack) -> ToHit:
    target = attack.target
    unseen = hidden(table, target, attack.attacker, attack.at)
    side = FRONT if unseen else _side_struck(table, attack)
    ac, ac_terms, shield_used = _armour_class(table, attack, side)
    if target.status.helpless and not attack.shot and target.at_mercy:
        return ToHit(1, ac, (("helpless", 0),), ())
    terms = _bonuses(table, attack, side) + _enchantments(attack)
    if unseen:
        terms.append(("unseen", -UNSEEN_PENALTY))
    bonuses = tuple(filter(_NUMBER, terms))
    needed = book_number(attack.attacker.profile.to_hit, ac) - sum(map(_NUMBER, bonuses))
    return ToHit(needed, ac, ac_terms, bonuses, shield_used)


def could_hit(table: BattleState, attack: Attack) -> bool:
    """Would a 20 do? For most shots it would, even at a target in cover and with its guard up."""
    attacker, target = attack.attacker, attack.target
    magic = table.zones or attacker.status.afflictions or target.status.afflictions
    if attack.shot and attack.weapon.ranges and not magic:
        at_worst = book_number(attacker.profile.to_hit, standing_ac(target) - COVER)
        if at_worst - sum(map(_NUMBER, _bonuses(table, attack, FRONT))) <= 20:
            return True
    return to_hit(table, attack).needed <= 20


def _side_struck(table: BattleState, attack: Attack) -> Arc:
    if attack.parting:
        return REAR
    if attack.opening:  # its bonus stands in for flank and rear
        return FRONT
    if attack.shot and attack.weapon.ranges and not attack.target.status.afflictions:
        return FRONT  # only a magic ward cares where a shot comes from
    return exposed_arc(table, attack.target, attack.attacker, attack.at)


def _armour_class(table: BattleState, attack: Attack, side: Arc) -> tuple[int, Terms, bool]:
    target = attack.target
    profile, status = target.profile, target.status
    struck = FRONT if attack.shot else side  # only a blow gets round a shield
    terms: list[tuple[str, int]] = []
    ac = profile.ac
    shield_used = False
    if profile.shield and shield_is_up(target) and not status.helpless:
        shield_used = (
            struck is FRONT and target.gear.blocks < profile.shield.blocks and not attack.past_shield
        )
        if shield_used:
            ac -= 1 + profile.shield.plus
        else:
            terms.append(("shield overwhelmed" if struck is FRONT else f"no shield at its {struck}", 0))
    kind: Delivery = "blow" if not attack.shot else "thrown" if attack.weapon.thrown else "shot"
    conditions = target.conditions if status.afflictions else ()
    for condition in conditions:
        ward = condition.front_ac.get(kind, ac)
        if side is FRONT and ward < ac:
            terms.append((condition.name, ward - ac))
            ac = ward
    charged = status.charged_in == table.clock.round
    casting = status.casting or attack.at_caster
    hindered = status.helpless or (conditions and any(each.bound for each in conditions))
    if profile.dexterity_ac < 0 and (struck is REAR or charged or casting or hindered):
        terms.append(("no dexterity", 0))
    else:
        ac += profile.dexterity_ac
        if charged and ac < WORST_AC:
            terms.append(("charged", 1))
            ac += 1
    if attack.shot and covered(table, attack.attacker, target, attack.at):
        terms.append(("cover", -COVER))
        ac -= COVER
    return ac, tuple(terms), shield_used


def _bonuses(table: BattleState, attack: Attack, side: Arc) -> list[tuple[str, int]]:
    profile, weapon = attack.attacker.profile, attack.weapon
    terms = [("magic", weapon.plus)]
    if attack.shot and weapon.ranges:
        gap = gap_from(table, attack.attacker, attack.target, attack.at)
        terms += [
            ("dexterity", profile.reaction),
            RANGE_BANDS[(gap > weapon.ranges[0]) + (gap > weapon.ranges[1])],
        ]
    else:
        behind = ("rear", REAR_BONUS * (side is REAR and not attack.opening))
        terms += [
            ("strength", profile.strength_hit),
            ("backstab", BACKSTAB_BONUS) if backstabs(table, attack) else behind,
            ("parry", -max(0, attack.target.profile.strength_hit) * attack.target.status.parrying),
        ]
    if attack.charge:
        terms.append(("charge", CHARGE_BONUS))
    if attack.opening:
        terms.append(("opening", OPENING_BONUS))
    if table.sunlight and "sun-shy" in profile.traits:
        terms.append(("sunlight", -1))
    return terms


def _enchantments(attack: Attack) -> list[tuple[str, int]]:
    """What the conditions of the two figures add."""
    attacker, target = attack.attacker, attack.target
    if not (attacker.status.afflictions or target.status.afflictions or target.status.helpless):
        return []
    terms, theirs = [(each.name, each.to_hit) for each in attacker.conditions], target.conditions
    if "evil" in attacker.profile.traits:
        terms += [(each.name, -each.against_evil) for each in theirs]
    hindrance = "prone" if target.status.helpless else next((each.name for each in theirs if each.bound), "")
    return [*terms, (hindrance, PRONE_BONUS)] if hindrance else terms


def harm(attack: Attack, index: int = 0, backstab: bool = False) -> Harm:
    """`index` counts through a creature's natural attacks."""
    weapon, profile, target = attack.weapon, attack.attacker.profile, attack.target
    large = target.profile.size == "large"
    dice = (weapon.large if large and weapon.large else weapon.damage, *weapon.routine)[
        index % (1 + len(weapon.routine))
    ]
    bonus = weapon.plus + (0 if weapon.natural else profile.weapon_damage)
    for condition in attack.attacker.conditions if attack.attacker.status.afflictions else ():
        bonus += condition.damage
    if not attack.shot or weapon.thrown:
        bonus += profile.strength_damage
    doubled = attack.set and (weapon.sets == "any" or large)
    halved, void = halving(attack.attacker, target, weapon), proof_against(attack.attacker, target, weapon)
    most = target.at_mercy and not attack.shot
    return Harm(dice, bonus, doubled, halved, most, profile.backstab if backstab else 1, void)


def slays(table: BattleState, attack: Attack) -> bool:
    """One helpless foe a round can be killed outright, by a figure that nobody is hindering."""
    return (
        attack.target.status.helpless
        and attack.target.at_mercy
        and not (attack.shot or attack.attacker.status.attacks)
        and not engaged_with(table, attack.attacker, attack.at)
        and not proof_against(attack.attacker, attack.target, attack.weapon)
    )


def attacks_left(
    table: BattleState, figure: Figure, weapon: Weapon, shot: bool, target: Figure | None = None
) -> int:
    """How many more it has this round against a target, or with no target against the most favourable."""
    profile, status = figure.profile, figure.status
    if status.spent:
        return 0
    if shot:
        return min(_this_round(table, figure, weapon.shots) - status.attacks, figure.gear.ammo[weapon.title])
    rate = profile.blows
    if profile.sweeps and status.sweeping and (target is None or target.profile.hit_dice.under_one):
        rate = max(rate, profile.level or 1)
    blows = _this_round(table, figure, rate)
    if target and target.status.helpless and target.at_mercy:
        blows *= 2
    return blows * (1 + len(weapon.routine)) - status.attacks


def _this_round(table: BattleState, figure: Figure, rate: float) -> int:
    """After haste and slow. Where a rate leaves an odd attack over, it comes in the earlier round."""
    if figure.status.afflictions:
        rate *= prod(each.attacks for each in figure.conditions)
    if rate == 1:
        return 1
    round = table.clock.round or 1
    return ceil(rate * round) - ceil(rate * (round - 1))


def loaded(table: BattleState, figure: Figure, weapon: Weapon) -> bool:
    gear, round = figure.gear, table.clock.round
    last = gear.shot_in.get(weapon.title)
    if not gear.ammo.get(weapon.title):
        return False
    return (
        last is None or last == round or (not gear.reloading[weapon.title] and round - last >= weapon.every)
    )


def out_of_reach(table: BattleState, attack: Attack) -> str:
    """Why the attack could not be made from there, or nothing if it could."""
    figure, target, weapon, at = attack.attacker, attack.target, attack.weapon, attack.at
    if not attack.shot:
        return "" if within_blow(table, figure, target, weapon, at) else f"{target.name} is out of reach"
    if weapon.ranges and (gap := gap_from(table, figure, target, at)) > weapon.ranges[2]:
        return f"{target.name} is {gap:g} ft away, and the {weapon.name} reaches {weapon.ranges[2]}"
    if not sees(table, figure, target, at):
        return f"{target.name} is out of sight"
    return table.rules.hinders_shot(table, figure, at)
