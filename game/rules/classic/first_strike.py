"""Whether a figure acts before its foes, over all 36 rolls of the two sides' dice."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product

from game.battle.components import LAST, SEGMENTS, USUAL
from game.battle.figure import Figure
from game.battle.orders import Act, Verb
from game.battle.view import View
from game.content.catalogue.records import Weapon
from game.rules.attack import Attack, out_of_reach
from game.rules.attack_rate import is_loaded
from game.rules.classic import timing
from game.rules.classic.move_preview import arrival_segment
from game.rules.classic.timing import NO_MOMENT, Moment
from game.rules.reach import sees, within_blow
from game.rules.segments.charge_preview import possible_charge
from game.rules.segments.given_orders import goes_by_orders, order_against
from game.rules.segments.timing import WEAPON_VERBS, casting_left, label, weapon_of

ROLLS = list(product(range(1, 7), repeat=2))  # the figure's side's die, and the enemy's
_MAX_FOES = 8


@dataclass(frozen=True, slots=True)
class PossibleAttack:
    """Something that a foe could do to the figure this round."""

    attack: Attack
    arrival: int = 0  # the segment in which a charge arrives
    spell: bool = False  # assumed to take one segment, and never to miss
    order: Act | None = None  # the foe's own, where it is known. A spell then takes its real time

    @property
    def noun(self) -> str:
        if self.spell and self.order:
            return label(self.order)
        if self.spell:
            return "spell"
        return "charge" if self.attack.charge else "shot" if self.attack.shot else "blow"


def share_of_rolls(rolls: list[tuple[int, int]]) -> Fraction:
    return Fraction(len(rolls), len(ROLLS))


class ClassicFirstStrikeOdds:
    def __init__(self, view: View, act: Act) -> None:
        self.view, self.act, self.figure = view, act, view.figure(act.who)
        self._arrival = arrival_segment(view, act) if act.verb is Verb.CHARGE else 0
        # A side acts in the segment of the other side's die.
        self._own = {die: (*timing.moments(view, self.figure, act, die), NO_MOMENT)[0] for die in range(1, 7)}

    def threat(self, foe: Figure) -> PossibleAttack | None:
        """The foe's attack that would most often come first."""
        if not foe.able or foe.fleeing:
            return None
        if goes_by_orders(self.view):
            return self._ordered_threat(foe)
        weapons = (foe.gear.in_hand, *foe.profile.weapons[:-1])
        usable = (weapon for weapon in weapons if foe.gear.ammo.get(weapon.title, 1))
        threats = [threat for weapon in usable if (threat := self._threat_with(foe, weapon))]
        if foe.profile.caster and sees(self.view, foe, self.figure):
            threats.append(PossibleAttack(Attack(foe, self.figure, foe.gear.in_hand), spell=True))
        return max(threats, key=lambda each: len(self.outcomes([each])[-1]), default=None)

    def _ordered_threat(self, foe: Figure) -> PossibleAttack | None:
        view, figure = self.view, self.figure
        if not (order := order_against(view, foe, figure)):
            return None
        if order.verb in (Verb.CAST, Verb.PSIONIC):
            return PossibleAttack(Attack(foe, figure, foe.gear.in_hand), spell=True, order=order)
        if order.verb not in WEAPON_VERBS:
            return None
        weapon, shot, charge = weapon_of(foe, order), order.verb is Verb.SHOOT, order.verb is Verb.CHARGE
        attack = Attack(foe, figure, weapon, shot, charge, at_caster=True)
        if charge:
            return PossibleAttack(attack, arrival_segment(view, order), order=order)
        is_met = self._arrival and foe.name in self.act.targets
        lands = not out_of_reach(view, attack) if shot else is_met or within_blow(view, foe, figure, weapon)
        return PossibleAttack(attack, order=order) if lands else None

    def _threat_with(self, foe: Figure, weapon: Weapon) -> PossibleAttack | None:
        view, figure = self.view, self.figure
        if not weapon.melee:
            shot = Attack(foe, figure, weapon, shot=True, at_caster=True)
            return (
                PossibleAttack(shot)
                if is_loaded(view, foe, weapon) and not out_of_reach(view, shot)
                else None
            )
        if self._arrival or within_blow(view, foe, figure, weapon):
            return PossibleAttack(Attack(foe, figure, weapon, at_caster=True))
        if not (run := possible_charge(view, foe, figure)):
            return None
        return PossibleAttack(Attack(foe, figure, weapon, charge=True, at_caster=True), run.segments)

    @cached_property
    def threats(self) -> list[PossibleAttack]:
        foes = sorted(self.view.foes(self.figure), key=self.figure.gap_to)
        foes = foes if goes_by_orders(self.view) else foes[:_MAX_FOES]
        return [threat for foe in foes if (threat := self.threat(foe))]

    def own_moment(self, their_die: int) -> Moment:
        segment, rank = self._own[their_die]
        return max(segment, self._arrival), rank

    def foe_moment(self, threat: PossibleAttack, die: int, their_die: int) -> Moment:
        view, attack, own = self.view, threat.attack, self.own_moment(their_die)
        if threat.spell:
            return (
                timing.moments(view, attack.attacker, threat.order, die)[0] if threat.order else (die, USUAL)
            )
        if "strikes-last" in attack.attacker.profile.traits:
            return SEGMENTS, LAST
        if attack.charge:
            aimed = self.act.verb is Verb.STRIKE and attack.attacker.name in self.act.targets[:1]
            waiting = aimed or self.act.verb is Verb.SET
            return self._by_length(attack, own) if waiting else (max(die, threat.arrival), USUAL)
        moments = timing.weapon_moments(view, attack.attacker, attack.weapon, attack.shot, die)
        moment = moments[0] if moments else NO_MOMENT
        if attack.shot:
            return NO_MOMENT if self._arrival and own < moment else moment
        if self._arrival and not self._arrival <= moment[0] < own[0]:  # it meets the charge as that lands
            return self._by_length(attack, own)
        speed_factors = view.rules.chosen["speed_factors"] and moment == (die, USUAL)
        if speed_factors and timing.takes_time(view, self.figure, self.act):
            casting = timing.TimedCast(die, casting_left(view, self.figure, self.act), own[0])
            return casting.adjust_blow(moment, attack.weapon, their_die)
        return moment

    def _by_length(self, attack: Attack, own: Moment) -> Moment:
        """When a charge is met, both blows come in one segment, the longer weapon's first."""
        lead = attack.weapon.length - weapon_of(self.figure, self.act).length
        return own[0], own[1] - (lead > 0) + (lead < 0)

    def outcomes(self, threats: list[PossibleAttack]) -> tuple[list[tuple[int, int]], ...]:
        """The rolls on which the figure acts before, together with, and after the earliest threat.

        With no threat, it is measured against the foes' own segment.
        """
        leads: dict[int, list[tuple[int, int]]] = {1: [], 0: [], -1: []}
        for die, their_die in ROLLS:
            own = self.own_moment(their_die)
            first = min((self.foe_moment(each, die, their_die) for each in threats), default=(die, USUAL))
            leads[(own < first) - (own > first)].append((die, their_die))
        return tuple(leads.values())
