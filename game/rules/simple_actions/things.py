"""Picking a thing up, handing it over, wearing or holding it, putting it away, and dropping it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from game.battle import events
from game.battle.battle import Battle
from game.battle.figure import Figure
from game.battle.inventory import Dropping, Lying, Thing
from game.battle.orders import Act, ObsoleteOrder, Refused, Verb
from game.battle.state import BattleState
from game.board.geometry import distance
from game.board.layout import Square
from game.content.catalogue.equipping import working_items
from game.content.catalogue.items import Possession
from game.rules.exchange import Exchange
from game.rules.inventory import transfers
from game.rules.inventory.contents import is_obvious, is_worn_armour, named, possessions_of, things_of
from game.rules.simple_actions.base import SimpleAction, target_of

_ARMOUR = "Armour takes too long to put on or take off in a battle."


def _own_things(state: BattleState, figure: Figure, act: Act) -> list[Thing]:
    """The figure's things of the name that the order gives."""
    if not act.using:
        raise Refused(f"The order to {act.verb} needs the name of a thing.")
    things = things_of(state, figure)
    if not (found := named(things, act.using)):
        has = ", ".join(dict.fromkeys(each.name for each in things)) or "nothing"
        raise ObsoleteOrder(f"{figure.name} has no {act.using}. It has: {has}.")
    return found


def loose_thing(state: BattleState, figure: Figure, act: Act) -> Thing:
    """The one that it would part with: a spare before one in use."""
    if not (loose := [each for each in _own_things(state, figure, act) if not is_worn_armour(each)]):
        raise Refused(_ARMOUR)
    return max(reversed(loose), key=lambda each: bool(each.possession and each.possession.stowed))


def is_in_use(state: BattleState, figure: Figure, held: Possession) -> bool:
    """Whether it is worn or held, and not kept from working by something else."""
    if held.weapon:
        return figure.gear.in_hand.title == held.name
    if held.shield:
        return not held.stowed and figure.profile.shield == held.shield
    if held.item and held.use == "worn":
        return not held.stowed and held.item in working_items(figure.profile, possessions_of(state, figure))
    return not held.stowed and bool(held.armour or held.takes_a_hand)


def _report(battle: Battle, figure: Figure, event: events.Event, things: Sequence[Thing]) -> None:
    """A foe learns nothing of a ring or a potion that changes hands."""
    battle.emit(event, secret_of=None if all(map(is_obvious, things)) else figure)


def _receive(battle: Battle, figure: Figure, things: Sequence[Thing]) -> None:
    for thing in things:
        transfers.add(battle, figure, thing)


class Take(SimpleAction):
    verb, speed = Verb.TAKE, 3
    about = "It takes the round's action. What can be worn or held is put to use at once, except armour."

    def check(self, state: BattleState, figure: Figure, act: Act) -> Act:
        if act.targets:
            return self._check_body(state, figure, act)
        lying = (
            self._lying(state, act) if act.to else sorted(self._lying(state, act), key=partial(_gap, figure))
        )
        if not lying:
            what, where = act.using or "thing", f" at {list(act.to)}" if act.to else ""
            raise ObsoleteOrder(f"There is no {what} to pick up{where}.")
        return Act(act.who, act.verb, (), act.using and lying[0].thing.name, lying[0].at, why=act.why)

    def _check_body(self, state: BattleState, figure: Figure, act: Act) -> Act:
        """What a foe has is not known until it is searched."""
        body = target_of(state, act)
        if not body.is_body:
            raise ObsoleteOrder(f"{body.name} is not lying in sight.")
        if act.using and not body.opposes(figure):
            act = replace(act, using=loose_thing(state, body, act).name)
        return Act(act.who, act.verb, act.targets, act.using, why=act.why)

    def _lying(self, state: BattleState, act: Act) -> list[Lying]:
        there = [each for each in state.lying if act.to in (None, each.at)]
        wanted = named((each.thing for each in there), act.using) if act.using else None
        return [each for each in there if wanted is None or each.thing in wanted]

    def place(self, state: BattleState, act: Act) -> Sequence[Square]:
        return (act.to,) if act.to else super().place(state, act)

    def perform(self, exchange: Exchange, figure: Figure, act: Act) -> None:
        battle, source = exchange.battle, act.targets[0] if act.targets else ""
        if source:
            body = battle.figure(source)
            things = [each for each in things_of(battle, body) if not is_worn_armour(each)]
            things = named(things, act.using)[:1] if act.using else things
            for thing in things:
                transfers.remove(battle, body, thing)
            if things:
                exchange.defer_last(partial(transfers.refit, battle, body))
        else:
            things = [transfers.lift(battle, each) for each in self._lying(battle, act)]
        _report(
            battle, figure, events.Took(figure.name, tuple(each.title for each in things), source), things
        )
        _receive(battle, figure, things)
        exchange.defer_last(
            partial(transfers.refit, battle, figure, things[0].name if len(things) == 1 else "")
        )

    def words(self, act: Act) -> str:
        if act.targets:
            return f"take the {act.using} from {act.targets[0]}" if act.using else f"search {act.targets[0]}"
        return f"pick up the {act.using}" if act.using else "pick up everything there"


def _gap(figure: Figure, lying: Lying) -> float:
    return distance(figure.at, lying.at)


class Give(SimpleAction):
    verb, speed = Verb.GIVE, 1
    about = "It takes the giver's action for the round, but not the friend's."

    def check(self, state: BattleState, figure: Figure, act: Act) -> Act:
        friend = target_of(state, act)
        if friend is figure or (friend.opposes(figure) and not friend.charmed):
            raise Refused(f"{friend.name} is not a friend to give it to.")
        if not friend.profile.has_hands:
            raise Refused(f"{friend.name} has no hands to take it.")
        if not friend.able or friend.opposes(figure):
            raise ObsoleteOrder(f"{friend.name} is in no state to take it.")
        return Act(act.who, act.verb, act.targets, loose_thing(state, figure, act).name, why=act.why)

    def perform(self, exchange: Exchange, figure: Figure, act: Act) -> None:
        battle = exchange.battle
        thing, friend = loose_thing(battle, figure, act), battle.figure(act.targets[0])
        _report(battle, figure, events.Gave(figure.name, friend.name, thing.title), [thing])
        transfers.remove(battle, figure, thing)
        _receive(battle, friend, [thing])
        for each in (figure, friend):
            exchange.defer_last(partial(transfers.refit, battle, each))

    def words(self, act: Act) -> str:
        return f"give the {act.using} to {act.targets[0]}"


class Equip(SimpleAction):
    verb, speed = Verb.EQUIP, 2
    about = "It takes the round's action. A light in the hand rules out a shield and a two-handed weapon."

    def _possession(self, state: BattleState, figure: Figure, act: Act) -> Possession:
        held = _own_things(state, figure, act)[0].possession
        if held and held.armour:
            raise Refused(_ARMOUR)
        if not held or not (held.weapon or held.shield or held.takes_a_hand or held.use == "worn"):
            raise Refused(f"The {act.using} is not for wearing or holding.")
        return held

    def check(self, state: BattleState, figure: Figure, act: Act) -> Act:
        held = self._possession(state, figure, act)
        if is_in_use(state, figure, held):
            raise ObsoleteOrder(f"{figure.name} is using the {held.name} already.")
        return Act(act.who, act.verb, using=held.name, why=act.why)

    def perform(self, exchange: Exchange, figure: Figure, act: Act) -> None:
        battle = exchange.battle
        held = self._possession(battle, figure, act)
        _report(battle, figure, events.Equipped(figure.name, held.name, True), [Thing(held)])
        transfers.put_to_use(battle, figure, held)
        exchange.defer_last(partial(transfers.refit, battle, figure, held.name))

    def words(self, act: Act) -> str:
        return f"wear or hold the {act.using}"


class Stow(SimpleAction):
    verb, speed = Verb.STOW, 1
    about = "It takes the round's action. In the pack, a thing gives no light, protection or powers."

    def _possession(self, state: BattleState, figure: Figure, act: Act) -> Possession:
        found = filter(None, (each.possession for each in _own_things(state, figure, act)))
        held = next((each for each in found if not each.stowed), None)
        if held and held.armour:
            raise Refused(_ARMOUR)
        if not held or not (held.shield or held.takes_a_hand or held.use == "worn"):
            raise ObsoleteOrder(f"The {act.using} needs no putting away.")
        return held

    def check(self, state: BattleState, figure: Figure, act: Act) -> Act:
        return Act(act.who, act.verb, using=self._possession(state, figure, act).name, why=act.why)

    def perform(self, exchange: Exchange, figure: Figure, act: Act) -> None:
        battle = exchange.battle
        held = self._possession(battle, figure, act)
        _report(battle, figure, events.Equipped(figure.name, held.name, False), [Thing(held)])
        transfers.stow(battle, figure, held)
        exchange.defer_last(partial(transfers.refit, battle, figure))

    def words(self, act: Act) -> str:
        return f"put away the {act.using}"


class Drop(SimpleAction):
    """It is no action: the order waits in `Dropping`, and leaves the figure's plan as it is."""

    verb, speed, needs_hands = Verb.DROP, 0, False
    about = "It takes no time, and is done as play goes on."

    def check(self, state: BattleState, figure: Figure, act: Act) -> Act:
        return Act(act.who, act.verb, using=loose_thing(state, figure, act).name, why=act.why)

    def perform(self, exchange: Exchange, figure: Figure, act: Act) -> None:
        transfers.drop(exchange.battle, figure, [loose_thing(exchange.battle, figure, act)])

    def words(self, act: Act) -> str:
        return f"drop the {act.using}"


def order_drop(battle: Battle, figure: Figure, act: Act) -> None:
    ordered = battle.get(figure, Dropping)
    battle.add(figure, Dropping((*(ordered.names if ordered else ()), act.using or "")))
