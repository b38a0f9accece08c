"""A segment's blows, shots and spells."""

from dataclasses import dataclass, replace
from functools import partial

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Phase
from game.battle.figure import Figure
from game.battle.orders import Act, Fallback, Verb
from game.battle.ruleset import Rule
from game.board.geometry import direction
from game.rules import magic, morale, state
from game.rules.attack import Attack, attacks_left, slays
from game.rules.exchange import Exchange
from game.rules.magic import Aim
from game.rules.reach import in_contact, melee_weapon, neighbours, within_blow
from game.rules.revised import timing
from game.rules.revised.targets import hindrance, others_in_reach, spell_aim, weapon_targets
from game.rules.revised.timing import due_from, pending, weapon_of


@dataclass(slots=True)
class Deed:
    """An action that lands in this segment."""

    figure: Figure
    act: Act
    targets: list[Figure]
    aim: Aim | None = None
    first: bool = False  # strikes before the rest
    meets_charge: bool = False


def count_attack(exchange: Exchange, attack: Attack) -> None:
    """Use up one blow or shot. The action is over when there are no more."""
    battle, figure, weapon = exchange.battle, attack.attacker, attack.weapon
    battle.march(figure).busy = True
    figure.status.attacks += 1
    figure.status.sweeping &= attack.target.profile.hit_dice.under_one
    if attack.shot:
        gear = figure.gear
        gear.ammo[weapon.title] -= 1
        gear.reloading[weapon.title], gear.shot_in[weapon.title] = timing.speed(weapon), battle.clock.round
        if weapon.thrown and not gear.ammo[weapon.title]:
            exchange.afterwards(lambda: state.draw(battle, figure, melee_weapon(figure)))
    if attacks_left(battle, figure, weapon, attack.shot) <= 0:
        exchange.afterwards(partial(state.spend, battle, figure))


class Actions(Rule):
    phases = (Phase.ACT,)

    def apply(self, battle: Battle) -> None:
        deeds = {
            f.name: deed
            for f in battle.figures
            if (act := pending(battle, f)) and (deed := self._due(battle, f, act))
        }
        for deed in [each for each in deeds.values() if each.act.verb is Verb.CHARGE]:
            self._meet_charge(battle, deed, deeds)
        for first in (True, False):
            if rank := [deed for _, deed in sorted(deeds.items()) if deed.first == first]:
                self._resolve(battle, rank)

    def _due(self, battle: Battle, figure: Figure, act: Act) -> Deed | None:
        if battle.clock.segment < due_from(battle.plan(figure).now, figure.status.attacks):
            return None
        if act.verb is Verb.CHARGE:
            target = battle.figure(act.targets[0])
            return (
                Deed(figure, act, [target])
                if target.fighting and in_contact(battle, figure, target)
                else None
            )
        if battle.clock.round == 0 and battle.march(figure).busy:
            return None  # a segment of surprise is for moving or for acting
        if act.verb is Verb.CAST:
            aim = spell_aim(battle, figure, act)
            return Deed(figure, act, [], aim) if aim else self._hold(battle, figure, act)
        if act.verb is Verb.RALLY:
            return Deed(figure, act, [])
        targets = [] if act.verb is Verb.SET else weapon_targets(battle, figure, act)
        return Deed(figure, act, targets) if targets else self._hold(battle, figure, act)

    def _hold(self, battle: Battle, figure: Figure, act: Act) -> Deed | None:
        """Say why, once, when its segment comes."""
        first_chance = battle.clock.segment == due_from(battle.plan(figure).now) and not figure.status.attacks
        if first_chance and (act.targets or act.verb is Verb.CAST) and act.verb is not Verb.SET:
            battle.emit(events.Held(figure.name, hindrance(battle, figure, act)), secret_of=figure)
        return None

    def _meet_charge(self, battle: Battle, charge: Deed, deeds: dict[str, Deed]) -> None:
        """One who was waiting for this charger strikes now, whatever its score; the longer weapon first."""
        charger, defender = charge.figure, charge.targets[0]
        act, already = pending(battle, defender), deeds.get(defender.name)
        if (
            not act
            or act.verb not in (Verb.STRIKE, Verb.CHARGE, Verb.SET)
            or (already and already.meets_charge)
        ):
            return
        waiting = (
            act.verb is Verb.SET
            or charger.name in act.targets[:1]
            or (already and already.targets[0] is charger)
        )
        if not waiting or battle.plan(defender).now.ready > battle.clock.segment:
            return
        deed = deeds[defender.name] = Deed(defender, act, [charger], meets_charge=True)
        own, theirs = weapon_of(defender, act).length, weapon_of(charger, charge.act).length
        deed.first = own > theirs
        deeds[charger.name].first |= theirs > own

    def _resolve(self, battle: Battle, rank: list[Deed]) -> None:
        # Whoever struck first may have felled a doer or its target, or spoiled its spell.
        rank = [d for d in rank if pending(battle, d.figure) and (not d.targets or d.targets[0].fighting)]
        exchange = Exchange(battle)
        for deed in rank:
            self._square_up(battle, deed)
        # All turning is done before any blow is judged, so that it cannot matter who is rolled for first.
        for deed in rank:
            if deed.targets:
                exchange.face(deed.figure, deed.targets[0])
        for deed in rank:
            if deed.aim:
                self._cast(exchange, deed, deed.aim)
            elif deed.act.verb is Verb.SHOOT:
                self._shoot(exchange, deed)
            elif deed.targets:
                self._strike(exchange, deed)
        exchange.settle()
        for deed in rank:
            if deed.act.verb is Verb.RALLY and deed.figure.able:
                state.spend(battle, deed.figure)
                morale.rally(battle, deed.figure)

    def _square_up(self, battle: Battle, deed: Deed) -> None:
        figure = deed.figure
        state.explain(battle, figure, deed.act.why)
        if deed.targets:
            state.turn(battle, figure, figure.bearing_to(deed.targets[0]))
        elif deed.aim and deed.aim.at != figure.at:
            state.turn(battle, figure, direction(figure.at, deed.aim.at, figure.place.span))

    def _cast(self, exchange: Exchange, deed: Deed, aim: Aim) -> None:
        battle, caster = exchange.battle, deed.figure
        aim = replace(aim, targets=tuple(each for each in aim.targets if each.fighting))
        if not aim.targets and not aim.area:
            return
        strangers = [friend.name for friend in aim.friends if friend.name not in battle.plan(caster).included]
        if strangers and not deed.act.reckless:
            lapsed = events.Lapsed(caster.name, aim.spell.name, f"it would catch {', '.join(strangers)}")
            battle.emit(lapsed, secret_of=caster)
        else:
            magic.cast(exchange, aim)
        exchange.afterwards(partial(state.spend, battle, caster))

    def _shoot(self, exchange: Exchange, deed: Deed) -> None:
        battle, shooter = exchange.battle, deed.figure
        weapon, targets = weapon_of(shooter, deed.act), [each for each in deed.targets if each.fighting]
        for i in range(attacks_left(battle, shooter, weapon, shot=True)):
            attack = Attack(shooter, targets[i % len(targets)], weapon, shot=True)
            roll, damage = exchange.attack(attack, "missile")
            others = [each.name for each in neighbours(battle, attack.target) if each is not shooter]
            if not damage and others:
                unlucky = battle.figure(battle.dice.pick(shooter.name, others))
                exchange.attack(replace(attack, target=unlucky), "stray", 20 - roll)
            count_attack(exchange, attack)

    def _strike(self, exchange: Exchange, deed: Deed) -> None:
        """Blows are dealt round the targets. A fighter who has felled one does not waste the rest on it."""
        battle, figure, act = exchange.battle, deed.figure, deed.act
        weapon, now = weapon_of(figure, act), battle.plan(figure).now
        targets = [each for each in deed.targets if each.fighting]
        dealt: dict[str, int] = {}
        while targets:
            target = targets.pop(0)
            if attacks_left(battle, figure, weapon, False, target) <= 0:
                continue
            # A spare blow at another foe gains nothing from the charge, or from being set against it.
            verb = act.verb if target is deed.targets[0] else Verb.STRIKE
            attack = Attack(figure, target, weapon, charge=verb is Verb.CHARGE, set=verb is Verb.SET)
            outright = slays(battle, attack)
            dealt[target.name] = dealt.get(target.name, 0) + exchange.attack(attack, "melee")[1]
            count_attack(exchange, attack)
            if outright or (
                not deed.meets_charge and due_from(now, figure.status.attacks) > battle.clock.segment
            ):
                break
            if weapon.routine or dealt[target.name] < exchange.hp_before(target):
                targets.append(target)
            elif not targets:
                targets = self._next_foe(battle, deed, dealt)
        if act.verb is not Verb.STRIKE:
            exchange.afterwards(partial(self._carry_on, battle, figure, act))

    def _next_foe(self, battle: Battle, deed: Deed, struck: dict[str, int]) -> list[Figure]:
        figure, weapon = deed.figure, weapon_of(deed.figure, deed.act)
        named = [foe for name in deed.act.targets if (foe := battle.figure(name)).fighting]
        foes = [foe for foe in named if within_blow(battle, figure, foe, weapon)]
        if battle.counsel(figure).if_gone is not Fallback.HOLD:
            foes += others_in_reach(battle, figure, deed.act)
        return [foe for foe in foes if foe.name not in struck][:1]

    def _carry_on(self, battle: Battle, figure: Figure, act: Act) -> None:
        """The charge has landed, or been met. Any blows left over are plain ones."""
        plan = battle.plan(figure)
        if plan.act:
            score = min(plan.now.score, battle.clock.segment)
            plan.now = replace(plan.now, act=replace(act, verb=Verb.STRIKE), score=score)
            plan.settled = replace(plan.now)
            state.show_charging(battle, figure, False)
