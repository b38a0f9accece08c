"""A segment's blows, shots and spells."""

from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby
from operator import attrgetter

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import FIRST, LAST, USUAL, Phase, Plan, Timing
from game.battle.figure import Figure
from game.battle.orders import CAST, CHARGE, PARRY, PSIONIC, RALLY, SET, SHOOT, STRIKE, Act, Fallback
from game.battle.systems import System
from game.board.geometry import direction
from game.rules import magic, morale, mutations, psionics
from game.rules.attack import Attack, attacks_left, slays
from game.rules.exchange import Exchange
from game.rules.magic import Aim
from game.rules.reach import in_contact, melee_weapon, within_blow
from game.rules.segments.targets import hindrance, named, others_in_reach, spell_aim, weapon_targets
from game.rules.segments.timing import pending, strikes_last, weapon_of

ALL = 999  # attacks
_WAITING = (SET, PARRY)  # these have no moment of their own
_RANK, _RANK_AND_NAME = attrgetter("rank"), attrgetter("rank", "figure.name")


@dataclass(slots=True)
class Moment:
    """An action's turn within this segment."""

    rank: int
    most: int = ALL  # how many of its attacks come now
    first_chance: bool = True


@dataclass(slots=True)
class Deed:
    """An action that lands in this segment."""

    figure: Figure
    act: Act
    rank: int
    most: int = ALL
    targets: list[Figure] = field(default_factory=list)
    aim: Aim | None = None
    meets_charge: bool = False


def usual_rank(figure: Figure, act: Act) -> int:
    return LAST if strikes_last(figure, act) else USUAL


def count_attack(exchange: Exchange, attack: Attack, reloading: int = 0) -> None:
    """Use up one blow or shot. The action is over when there are no more."""
    battle, figure, weapon = exchange.battle, attack.attacker, attack.weapon
    battle.movement(figure).busy = True
    figure.status.attacks += 1
    figure.status.sweeping &= attack.target.profile.hit_dice.under_one
    if attack.shot:
        gear = figure.gear
        gear.ammo[weapon.title] -= 1
        gear.reloading[weapon.title], gear.shot_in[weapon.title] = reloading, battle.clock.round
        if weapon.thrown and not gear.ammo[weapon.title]:
            exchange.afterwards(lambda: mutations.draw(battle, figure, melee_weapon(figure)))
    if attacks_left(battle, figure, weapon, attack.shot) <= 0:
        exchange.afterwards(partial(mutations.spend, battle, figure))


class Actions(System):
    """A rule set says when each action's moment has come, and what becomes of a shot."""

    phases = (Phase.ACT,)

    def may_be_due(self, battle: Battle, timing: Timing) -> bool:
        """A quick look, which spares asking most actions for their moment."""
        return True

    def moment(self, battle: Battle, figure: Figure, act: Act) -> Moment | None:
        raise NotImplementedError

    def loose(self, exchange: Exchange, attack: Attack) -> None:
        raise NotImplementedError

    def blows_at_once(self, battle: Battle, figure: Figure, act: Act) -> int:
        """How many of its blows meet a charge."""
        return ALL

    def turn_to_attackers(self, exchange: Exchange, rank: list[Deed]) -> None:
        """All turning is done before any blow is judged, so that it cannot matter who is rolled for first."""
        for deed in rank:
            if deed.targets:
                exchange.face(deed.figure, deed.targets[0])

    def process(self, battle: Battle) -> None:
        deeds = {}
        for figure, plan in battle.fighting(Plan):
            if figure.status.spent or figure.status.helpless or not self.may_be_due(battle, plan.now):
                continue
            if (act := plan.now.act) and (deed := self._due(battle, figure, act)):
                deeds[figure.name] = deed
        if deeds:
            self._play(battle, deeds)

    def _play(self, battle: Battle, deeds: dict[str, Deed]) -> None:
        for deed in list(deeds.values()):
            if deed.act.verb is CHARGE:
                self._meet_charge(battle, deed, deeds)
        if len(deeds) == 1:
            self.resolve(battle, list(deeds.values()))
            return
        for _, rank in groupby(sorted(deeds.values(), key=_RANK_AND_NAME), _RANK):
            self.resolve(battle, list(rank))

    def _due(self, battle: Battle, figure: Figure, act: Act) -> Deed | None:
        if act.verb in _WAITING or not (moment := self.moment(battle, figure, act)):
            return None
        deed = Deed(figure, act, moment.rank, moment.most)
        if act.verb is CHARGE:
            deed.targets = [target := battle.known_to(figure).figure(act.targets[0])]
            return deed if target.fighting and in_contact(battle, figure, target) else None
        if battle.clock.round == 0 and battle.movement(figure).busy:
            return None  # a segment of surprise is for moving or for acting
        if act.verb is CAST:
            deed.aim = spell_aim(battle, figure, act)
        elif act.verb is PSIONIC:
            deed.targets = [] if psionics.obstacle(battle, figure, act) else named(battle, act)
        elif act.verb is not RALLY:
            deed.targets = weapon_targets(battle, figure, act)
        if deed.aim or deed.targets or act.verb is RALLY:
            return deed
        if moment.first_chance and (act.targets or act.verb is CAST):
            battle.emit(events.Held(figure.name, hindrance(battle, figure, act)), secret_of=figure)
        return None

    def _meet_charge(self, battle: Battle, charge: Deed, deeds: dict[str, Deed]) -> None:
        """One who was waiting for this charger strikes now, whatever its score; the longer weapon first."""
        charger, defender = charge.figure, charge.targets[0]
        act, already = pending(battle, defender), deeds.get(defender.name)
        if not act or act.verb not in (STRIKE, CHARGE, SET) or (already and already.meets_charge):
            return
        waiting = (
            act.verb is SET or charger.name in act.targets[:1] or (already and already.targets[0] is charger)
        )
        if not waiting or battle.plan(defender).now.ready > battle.clock.segment:
            return
        own, theirs = weapon_of(defender, act).length, weapon_of(charger, charge.act).length
        rank = FIRST if own > theirs and not strikes_last(defender, act) else usual_rank(defender, act)
        deeds[defender.name] = Deed(
            defender, act, rank, self.blows_at_once(battle, defender, act), [charger], meets_charge=True
        )
        if theirs > own and not strikes_last(charger, charge.act):
            deeds[charger.name].rank = FIRST

    def resolve(self, battle: Battle, rank: list[Deed]) -> None:
        rank = [deed for each in rank if (deed := self._still_due(battle, each))]
        exchange = Exchange(battle)
        for deed in rank:
            self._square_up(battle, deed)
        self.turn_to_attackers(exchange, rank)
        for deed in rank:
            if deed.aim:
                magic.complete(exchange, deed.aim, deed.act)
            elif deed.act.verb is PSIONIC:
                psionics.attack(exchange, deed.figure, deed.act)
                exchange.afterwards(partial(mutations.spend, battle, deed.figure))
            elif deed.act.verb is SHOOT:
                self._shoot(exchange, deed)
            elif deed.targets:
                self._strike(exchange, deed)
        exchange.settle()
        for deed in rank:
            if deed.act.verb is RALLY and deed.figure.able:
                mutations.spend(battle, deed.figure)
                morale.rally(battle, deed.figure)

    def _still_due(self, battle: Battle, deed: Deed) -> Deed | None:
        """Whoever struck first may have felled a doer or its target, or spoiled its spell."""
        if not pending(battle, deed.figure):
            return None
        if not deed.targets or (deed.targets[0].fighting and deed.targets[0].opposes(deed.figure)):
            return deed
        return (
            None if deed.meets_charge or deed.act.verb is CHARGE else self._due(battle, deed.figure, deed.act)
        )

    def _square_up(self, battle: Battle, deed: Deed) -> None:
        figure = deed.figure
        mutations.explain(battle, figure, deed.act.why)
        if deed.targets:
            mutations.turn(battle, figure, figure.bearing_to(deed.targets[0]))
        elif deed.aim and deed.aim.at != figure.at:
            mutations.turn(battle, figure, direction(figure.at, deed.aim.at, figure.position.span))

    def _shoot(self, exchange: Exchange, deed: Deed) -> None:
        battle, shooter = exchange.battle, deed.figure
        weapon, targets = weapon_of(shooter, deed.act), [each for each in deed.targets if each.fighting]
        for i in range(min(deed.most, attacks_left(battle, shooter, weapon, shot=True))):
            self.loose(exchange, Attack(shooter, targets[i % len(targets)], weapon, shot=True))

    def _strike(self, exchange: Exchange, deed: Deed) -> None:
        """Blows are dealt round the targets. A fighter who has felled one does not waste the rest on it."""
        battle, figure, act = exchange.battle, deed.figure, deed.act
        weapon, last = weapon_of(figure, act), figure.status.attacks + deed.most
        targets = [each for each in deed.targets if each.fighting]
        dealt: dict[str, int] = {}
        while targets:
            target = targets.pop(0)
            if attacks_left(battle, figure, weapon, False, target) <= 0:
                continue
            # A spare blow at another foe gains nothing from the charge, or from being set against it.
            verb = act.verb if target is deed.targets[0] else STRIKE
            attack = Attack(figure, target, weapon, charge=verb is CHARGE, set=verb is SET)
            outright = slays(battle, attack)
            dealt[target.name] = dealt.get(target.name, 0) + exchange.attack(attack, "melee")[1]
            count_attack(exchange, attack)
            if outright or figure.status.attacks >= last:
                break
            if weapon.routine or dealt[target.name] < exchange.hp_before(target):
                targets.append(target)
            elif not targets:
                targets = self._next_foe(battle, deed, dealt)
        if act.verb is not STRIKE:
            exchange.afterwards(partial(self._carry_on, battle, figure, act))

    def _next_foe(self, battle: Battle, deed: Deed, struck: dict[str, int]) -> list[Figure]:
        figure, weapon = deed.figure, weapon_of(deed.figure, deed.act)
        foes = [foe for foe in named(battle, deed.act) if within_blow(battle, figure, foe, weapon)]
        if battle.standing_orders(figure).if_gone is not Fallback.HOLD:
            foes += others_in_reach(battle, figure, deed.act)
        return [foe for foe in foes if foe.name not in struck][:1]

    def _carry_on(self, battle: Battle, figure: Figure, act: Act) -> None:
        """The charge has landed, or been met. Any blows left over are plain ones."""
        plan = battle.plan(figure)
        if plan.act:
            score = min(plan.now.score, battle.clock.segment)
            plan.now = replace(
                plan.now, act=replace(act, verb=STRIKE), score=score, moments=plan.now.moments[1:]
            )
            plan.settled = plan.now.copy()
            mutations.show_charging(battle, figure, False)
