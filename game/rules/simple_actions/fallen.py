"""Binding a dying friend's wounds, and making sure of a fallen foe."""

from functools import partial

from game.battle import events
from game.battle.components import Fate, Life
from game.battle.figure import Figure
from game.battle.orders import Act, ObsoleteOrder, Refused, Verb
from game.battle.state import BattleState
from game.content.catalogue.items import Item
from game.rules import dying, mutations
from game.rules.attack import Attack, damage_roll
from game.rules.exchange import Exchange
from game.rules.inventory.contents import possessions_of
from game.rules.reach import melee_weapon
from game.rules.simple_actions.base import SimpleAction, target_of
from game.rules.weapon_immunity import immunity_reason

_FIRE = "fire"


def flame_against(state: BattleState, figure: Figure, foe: Figure) -> Item | None:
    """The torch that the figure holds, if the foe cannot regenerate what that does."""
    power = foe.profile.regenerates
    held = (each.item for each in possessions_of(state, figure) if not each.stowed)
    return (
        next((each for each in held if each and each.flame), None) if power and _FIRE in power.never else None
    )


class Bind(SimpleAction):
    verb, speed = Verb.BIND, 3
    about = "It stops the bleeding, and takes the round's action. The friend stays out of the fight."

    def check(self, state: BattleState, figure: Figure, act: Act) -> Act:
        friend = target_of(state, act)
        if friend.opposes(figure) and not friend.charmed:
            raise Refused(f"{friend.name} is not a friend.")
        if friend.life is not Life.DYING or friend.status.fate is Fate.UNSEEN:
            words = {Life.BOUND: "is already bound", Life.DEAD: "is dead", None: "is not dying"}
            raise ObsoleteOrder(f"{friend.name} {words.get(friend.life, words[None])}.")
        return Act(act.who, act.verb, act.targets, why=act.why)

    def perform(self, exchange: Exchange, figure: Figure, act: Act) -> None:
        battle = exchange.battle
        battle.emit(events.Tended(figure.name, act.targets[0]))
        dying.bind(battle, battle.figure(act.targets[0]))

    def words(self, act: Act) -> str:
        return f"bind {act.targets[0]}'s wounds"


class Finish(SimpleAction):
    verb, speed, needs_hands = Verb.FINISH, 2, False
    about = (
        "A blow that cannot miss, for its greatest damage. It kills the dying, "
        "but only delays a foe that regenerates, unless a torch is used."
    )

    def check(self, state: BattleState, figure: Figure, act: Act) -> Act:
        foe = target_of(state, act)
        if not foe.opposes(figure):
            raise Refused(f"{foe.name} is not a foe.")
        if foe.status.fate is Fate.UNSEEN:
            raise ObsoleteOrder(f"{foe.name} is out of sight.")
        if not (foe.lingers and foe.is_body):
            raise ObsoleteOrder(f"{foe.name} is {'not down' if foe.fighting else 'past harming'}.")
        if not flame_against(state, figure, foe) and (
            why := immunity_reason(figure, foe, melee_weapon(figure))
        ):
            raise ObsoleteOrder(f"{figure.name} can do no harm: {why}.")
        return Act(act.who, act.verb, act.targets, why=act.why)

    def perform(self, exchange: Exchange, figure: Figure, act: Act) -> None:
        battle, weapon = exchange.battle, melee_weapon(figure)
        foe = battle.figure(act.targets[0])
        if flame := flame_against(battle, figure, foe):
            used, amount = flame.name, flame.flame
        else:
            roll = damage_roll(Attack(figure, foe, weapon))
            used, amount = weapon.title, roll.amount(roll.dice.count * roll.dice.sides)
            mutations.draw_weapon(battle, figure, weapon)
        battle.emit(events.StruckFallen(figure.name, foe.name, used))
        exchange.wound(
            events.Damaged(foe.name, amount, 0, figure.name, note="it is down"), _FIRE if flame else None
        )
        exchange.defer(partial(mutations.reveal_attacker, battle, figure))

    def words(self, act: Act) -> str:
        return f"finish off {act.targets[0]}"
