"""A figure that acts at random. A die says each round what it does, and then it takes no orders."""

from dataclasses import replace

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Phase, RoundEffects
from game.battle.dice import RollReason
from game.battle.figure import Figure
from game.battle.orders import Go
from game.content.catalogue.records import Condition, table_row
from game.rules import morale, mutations, reach, saving_throws
from game.rules.attack import Attack
from game.rules.attack_rate import attacks_left
from game.rules.exchange import Exchange

DITHERING = Condition("dithering", idle=True, uncontrolled=True, pace=0)
WANDERING = Condition("wandering", idle=True, uncontrolled=True, flees=True)
LASHING_OUT = Condition("lashing out", idle=True, uncontrolled=True)  # at anyone
RAGING = replace(LASHING_OUT, name="raging")  # at foes
_BEHAVIOURS = {
    "normal": (None, "acts normally"),
    "idle": (DITHERING, "does nothing"),
    "wander": (WANDERING, "wanders off"),
    "nearest": (LASHING_OUT, "attacks whoever is nearest"),
    "hostile": (RAGING, "attacks the nearest foe"),
}
FIRST_SEGMENT = 5  # of its blows, since it has no initiative of its own


def roll_behaviour(battle: Battle, figure: Figure, effects: RoundEffects) -> None:
    """A figure that has acted when the spell lands first rolls in the next round."""
    cause = next((each for each in figure.conditions if each.behaviours), None)
    if not cause:
        return
    effects.rolled_in = battle.clock.round
    if figure.status.spent or figure.status.attacks or figure.fleeing or figure.in_lair:
        return
    if cause.save_each_round is not None:
        exchange = Exchange(battle)
        needed = saving_throws.needed(figure, "spell", -cause.save_each_round, ("mind magic", cause.name))
        saved = exchange.saves(figure, needed, f"being {cause.name}")
        exchange.settle()
        if saved:
            return
    roll = battle.dice.roll(figure.name, "effect", 100, RollReason(f"is {cause.name}"))
    condition, result = _BEHAVIOURS[table_row(cause.behaviours, roll)]
    battle.emit(events.EffectRolled(figure.name, f"is {cause.name}", result, 100, (roll,)))
    if condition:
        mutations.add_condition(battle, figure, condition, 1)
        if condition.flees:
            morale.force_retreat(battle, figure)


def act(battle: Battle, figure: Figure) -> None:
    """A figure that is lashing out goes for its victim, and strikes once it is in reach."""
    anyone = LASHING_OUT in figure.conditions
    if not (anyone or RAGING in figure.conditions) or figure.status.attacks or not figure.steady:
        return
    known = battle.known_to(figure)
    others = (each for each in known.figures if each.fighting and each is not figure)
    if not (victim := reach.nearest(figure, (each for each in others if anyone or each.opposes(figure)))):
        return
    weapon, movement = reach.melee_weapon(figure), battle.movement(figure)
    if not reach.within_blow(battle, figure, victim, weapon):
        mutations.set_move(movement, Go(figure.name, target=victim.name, wary=True) if figure.rate else None)
    elif battle.clock.phase is Phase.ACT and battle.clock.segment >= FIRST_SEGMENT:
        mutations.set_move(movement, None)
        _strike(battle, Attack(figure, victim, weapon))


def _strike(battle: Battle, attack: Attack) -> None:
    figure, exchange = attack.attacker, Exchange(battle)
    mutations.draw_weapon(battle, figure, attack.weapon)
    mutations.set_facing(battle, figure, figure.bearing_to(attack.target))
    figure.status.spent = False  # its condition had marked its action as used, to keep orders from it
    for _ in range(attacks_left(battle, figure, attack.weapon, False, attack.target)):
        exchange.attack(attack, "melee")
        figure.status.attacks += 1
    figure.status.spent = True
    exchange.settle()
