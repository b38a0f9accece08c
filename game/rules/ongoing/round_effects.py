"""Conditions that do something each round: they hurt their figure, attack it, or make it act at random."""

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Affliction, Phase, RoundEffects
from game.battle.dice import RollReason
from game.battle.figure import Figure
from game.content.catalogue.catalogue import default_catalogue
from game.content.catalogue.records import NO_DICE, Assailant, table_row
from game.content.notation import Roll
from game.rules import confusion, mutations
from game.rules.attack import front_ac, matrix_number
from game.rules.exchange import Exchange
from game.rules.inventory import transfers
from game.rules.modifiers import after_resistance
from game.rules.ongoing.base import OngoingSystem


class RoundEffectSystem(OngoingSystem):
    phases = (Phase.ROUND_START, Phase.ACT, Phase.MORALE)
    needs = RoundEffects
    priority = 6  # before regeneration, which then knows of the wounds

    def process(self, battle: Battle) -> None:
        for figure, effects in battle.fighting(RoundEffects):
            if battle.clock.phase is Phase.MORALE:
                self._end_round(battle, figure)
            elif figure.able and battle.clock.round:
                if effects.rolled_in < battle.clock.round:
                    confusion.roll_behaviour(battle, figure, effects)
                confusion.act(battle, figure)

    def _end_round(self, battle: Battle, figure: Figure) -> None:
        working = [each for each in figure.status.afflictions if each.condition.works_each_round]
        if not working:
            battle.remove(figure, RoundEffects)
        exchange = Exchange(battle, indirect=True)
        for affliction in working if not battle.clock.in_surprise else ():
            if assailant := affliction.condition.assailant:
                _assail(exchange, figure, affliction, assailant)
            _hurt(exchange, figure, affliction, _dice_now(affliction, battle.clock.round))
        exchange.settle()
        for affliction in working if not battle.clock.in_surprise and figure.fighting else ():
            _worsen(battle, figure, affliction)


def _worsen(battle: Battle, figure: Figure, affliction: Affliction) -> None:
    condition, round = affliction.condition, battle.clock.round
    if condition.drops_in == round - affliction.since + 1:
        transfers.drop_metal_weapon(battle, figure)
    if 0 < condition.grows_until < affliction.until - round and condition.counts == "lost strength":
        affliction.amount += 1
        mutations.rebuild_profile(figure)


def _dice_now(affliction: Affliction, round: int) -> Roll:
    by_round, age = affliction.condition.dice_by_round, round - affliction.since + 1
    dice = table_row(by_round, age) if by_round and age >= min(by_round) else NO_DICE
    return Roll(dice.count, dice.sides, dice.plus + affliction.condition.damage_each_round)


def _dealer(battle: Battle, figure: Figure, affliction: Affliction) -> Figure:
    return battle.find_figure(affliction.by) or figure


def _hurt(exchange: Exchange, figure: Figure, affliction: Affliction, dice: Roll) -> None:
    battle, condition = exchange.battle, affliction.condition
    if not (dice.count or dice.plus) or condition.element in figure.profile.immune:
        return
    faces, by = (
        battle.dice.faces(
            figure.name, "effect", dice, RollReason(f"rolls the damage of being {condition.name}")
        ),
        _dealer(battle, figure, affliction).name,
    )
    if amount := after_resistance(figure.profile, condition.element, sum(faces) + dice.plus, len(faces)):
        damage = events.Damaged(figure.name, amount, 0, by, dice.sides, faces, dice.plus, condition.name)
        exchange.wound(damage, condition.element)


def _assail(exchange: Exchange, figure: Figure, affliction: Affliction, assailant: Assailant) -> None:
    battle = exchange.battle
    if assailant.hit_dice:
        to_hit = table_row(default_catalogue().tables.monster_to_hit, assailant.hit_dice)
    else:
        to_hit = _dealer(battle, figure, affliction).profile.to_hit
    needed, roll = matrix_number(to_hit, front_ac(figure)), battle.dice.roll(figure.name, "effect", 20)
    what, result = f"is attacked by the {assailant.name}", "hit" if roll >= needed else "miss"
    battle.emit(events.EffectRolled(figure.name, what, result, 20, (roll,), str(needed)))
    if roll >= needed and assailant.dice.count:
        _hurt(exchange, figure, affliction, assailant.dice)
    elif roll >= needed:
        exchange.slay(figure, _dealer(battle, figure, affliction), f"the {assailant.name}")
