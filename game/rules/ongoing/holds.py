"""A hold is checked in every segment, and does its harm at the end of each round after the first."""

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import INDEFINITE, Grip, Phase
from game.battle.dice import RollReason
from game.battle.figure import Figure
from game.content.catalogue.records import Condition
from game.rules import morale, mutations, special_attacks
from game.rules.exchange import Exchange
from game.rules.manoeuvres.conditions import is_off_balance
from game.rules.monster_powers import holds, struggle
from game.rules.monster_powers.displacing import put_beside
from game.rules.ongoing.base import OngoingSystem
from game.rules.reach import in_melee_range

SATED = Condition("sated", flees=True, idle=True)


class HoldSystem(OngoingSystem):
    phases = (Phase.ROUND_START, Phase.MOVE, Phase.ACT, Phase.MORALE)
    needs = Grip
    priority = 3  # before regeneration and bleeding

    def process(self, battle: Battle) -> None:
        for holder, grip in battle.query(Grip):
            if battle.clock.interrupted:
                return
            if battle.clock.phase is Phase.MORALE and self._keeps_hold(battle, holder, grip):
                self._end_round(battle, holder, grip)
            if battle.get(holder, Grip) and not self._keeps_hold(battle, holder, grip):
                holds.release(battle, holder, grip)

    def _keeps_hold(self, battle: Battle, holder: Figure, grip: Grip) -> bool:
        """One that clings goes wherever its victim does."""
        if not (holder.able and holder.steady and battle.has_figure(grip.target)) or is_off_balance(holder):
            return False
        victim, rider = battle.figure(grip.target), grip.rider
        slips = any(each.intangible and each != rider.condition for each in victim.conditions)
        if slips or not (victim.fighting and victim.opposes(holder) and holds.is_holding(holder)):
            return False
        return in_melee_range(battle, holder, victim) or (rider.clings and put_beside(battle, holder, victim))

    def _end_round(self, battle: Battle, holder: Figure, grip: Grip) -> None:
        victim, rider = battle.figure(grip.target), grip.rider
        holds.renew(battle, holder, victim, rider)
        if grip.since == battle.clock.round:
            return
        if self._breaks_free(battle, victim, holder, grip):
            holds.release(battle, holder, grip)
            return
        exchange = Exchange(battle)
        if grip.fatal_in is not None and grip.fatal_in <= battle.clock.round:
            exchange.slay(victim, holder, rider.name)
        elif rider.dice.count:
            taken = special_attacks.wound(exchange, holder, victim, rider.dice, rider.name)
            grip.thirst = None if grip.thirst is None else max(0, grip.thirst - taken)
        exchange.settle()
        if grip.thirst == 0:
            holds.release(battle, holder, grip)
            mutations.add_condition(battle, holder, SATED, INDEFINITE)
            morale.force_retreat(battle, holder)

    def _breaks_free(self, battle: Battle, victim: Figure, holder: Figure, grip: Grip) -> bool:
        if (needed := struggle.roll_needed(battle, victim, holder, grip.rider)) == struggle.NO_ESCAPE:
            return False
        roll = battle.dice.roll(victim.name, "save", 20, RollReason("struggles against", holder.name, needed))
        battle.emit(events.Struggled(victim.name, roll, needed, roll >= needed))
        return roll >= needed
