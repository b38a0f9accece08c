"""Psionic duels. Attack and defence are both chosen blind, and one matrix says what the defender loses."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Psionics
from game.battle.dice import RollReason
from game.battle.figure import Figure
from game.battle.orders import Act, ObsoleteOrder, PsionicDefence, Refused, Verb
from game.battle.ruleset import Forecast, Odds
from game.battle.state import BattleState
from game.board.layout import Square
from game.content.catalogue.psionics import AttackMode, DefenceMode, psionic_modes
from game.content.names import UnknownName
from game.rules import mutations, saving_throws
from game.rules.exchange import Exchange
from game.rules.odds import on_d20
from game.rules.reach import gap_from, sees


def psionics_of(state: BattleState, figure: Figure) -> Psionics:
    """Raises Refused for a figure that is not psionic."""
    if not (pools := state.get(figure, Psionics)):
        raise Refused(f"{figure.name} is not psionic.")
    return pools


def attack_points(state: BattleState, figure: Figure) -> int:
    return pools.attack if (pools := state.get(figure, Psionics)) else 0


def check_guard(state: BattleState, figure: Figure, order: PsionicDefence) -> PsionicDefence:
    psionics_of(state, figure)
    if not state.clock.declaring:
        raise Refused("A mind's defence is declared with the round's orders.")
    try:
        return replace(order, mode=psionic_modes().defences[order.mode].name)
    except UnknownName as unknown:
        raise Refused(f"For {figure.name}, {unknown}") from None


def check_attack(state: BattleState, figure: Figure, act: Act, targets: list[Figure]) -> Act:
    points = psionics_of(state, figure).attack
    try:
        mode = psionic_modes().attacks[act.using or ""]
    except UnknownName as unknown:
        raise Refused(f"For {figure.name}, {unknown}") from None
    settled = state.plan(figure).settled.act
    if not state.clock.declaring and not (settled and settled.using == mode.name):
        raise Refused("A psionic attack is declared with the round's orders.")
    if figure.fleeing:
        raise ObsoleteOrder(f"{figure.name} is fleeing, and will not stop to fight.")
    if points < mode.cost:
        raise ObsoleteOrder(
            f"{mode.name.capitalize()} costs {mode.cost} points, and {figure.name} has {points}."
        )
    if len(targets) != 1 or not targets[0].opposes(figure):
        raise Refused(f"{mode.name.capitalize()} is aimed at one foe.")
    if targets[0].profile.temperament.mindless:
        raise Refused(f"{targets[0].name} has no mind to attack.")
    if not targets[0].profile.psionic and points < (mode.any_mind_from or points + 1):
        only = "Only a blast with 100 points behind it touches such a mind."
        raise Refused(f"{targets[0].name} is not psionic. {only}")
    return replace(act, using=mode.name)


def obstacle(state: BattleState, figure: Figure, act: Act, at: Square | None = None) -> str:
    mode, target = psionic_modes().attacks[act.using or ""], state.figure(act.targets[0])
    if not target.fighting:
        return f"{target.name} is gone"
    if psionics_of(state, figure).attack < mode.cost:
        return f"{figure.name} has no longer the points for {mode.name}"
    if (gap := gap_from(state, figure, target, at)) > mode.range:
        return f"{target.name} is {gap:g} ft away, and {mode.name} reaches {mode.range}"
    return "" if sees(state, figure, target, at) else f"{target.name} is out of sight"


def defence_of(state: BattleState, figure: Figure) -> DefenceMode | None:
    """The figure's chosen defence mode, or else the cheapest, if it can pay for either."""
    if not (pools := state.get(figure, Psionics)):
        return None
    act, defences = state.plan(figure).act, psionic_modes().defences
    limit = (
        psionic_modes().attacks[act.using].only_with
        if act and act.using and act.verb is Verb.PSIONIC
        else None
    )
    cheapest = min(defences.entries.values(), key=lambda mode: mode.cost)
    choices = (defences[limit or pools.guard or cheapest.name], cheapest)
    return next((mode for mode in choices if figure.able and mode.cost <= pools.defence), None)


def _best_defence(battle: Battle, figure: Figure, attack: AttackMode) -> tuple[DefenceMode | None, Figure]:
    """The figure's own defence, or a better one of a friend's that covers it, and who pays for it."""
    defences = [(defence_of(battle, figure), figure)]
    for friend, _ in battle.query(Psionics):
        if friend is not figure and not friend.opposes(figure):
            mode = defence_of(battle, friend)
            if mode and figure.gap_to(friend) < mode.covers:
                defences.append((mode, friend))
    return min(defences, key=lambda each: attack.against(each[0]) + (each[0] is None))


def attack(exchange: Exchange, figure: Figure, act: Act) -> None:
    battle, mode = exchange.battle, psionic_modes().attacks[act.using or ""]
    target = battle.figure(act.targets[0])
    defence, payer = _best_defence(battle, target, mode)
    loss = mode.against(defence)
    event = events.PsionicAttack(figure.name, target.name, mode.name, defence.name if defence else None, 0)

    def pay() -> None:  # deferred, so that simultaneous attacks each meet the other's full defence
        own = psionics_of(battle, figure)
        own.attack = max(0, own.attack - mode.cost)
        if defence:
            paying = psionics_of(battle, payer)
            paying.defence = max(0, paying.defence - defence.cost)

    exchange.defer(pay)
    exchange.defer(partial(mutations.reveal_attacker, battle, figure))
    if mode.kills:
        event.roll, event.chance = (
            battle.dice.roll(
                figure.name, "effect", 100, RollReason("tries to crush", target.name, needs_at_most=loss)
            ),
            loss,
        )
        battle.emit(event)
        if event.roll <= loss:
            exchange.slay(target, figure, "crushed")
        return
    event.loss = loss
    battle.emit(event)
    needed = saving_throws.needed(target, "spell")
    if target.profile.psionic or defence or not exchange.saves(target, needed, mode.name):
        _apply_loss(exchange, figure, target, loss, defended=defence is not None)


def _apply_loss(exchange: Exchange, attacker: Figure, target: Figure, loss: int, defended: bool) -> None:
    """A defended mind loses defence points. An undefended one loses attack points, then hit points."""
    pools = exchange.battle.get(target, Psionics) or Psionics()

    def drain() -> None:
        if defended:
            pools.defence = max(0, pools.defence - loss)
        else:
            pools.attack = max(0, pools.attack - loss)

    if not defended and (rest := loss - pools.attack) > 0:
        exchange.wound(events.Damaged(target.name, rest, 0, attacker.name, note="a mind with no defence"))
    exchange.defer(drain)


def forecast(state: BattleState, figure: Figure, act: Act, at: Square | None) -> Forecast:
    """The foe's defence is secret, so the card gives the outcome against each."""
    mode, target = psionic_modes().attacks[act.using or ""], state.figure(act.targets[0])
    card = Forecast(f"{mode.name.capitalize()} at {target.name}", obstacle=obstacle(state, figure, act, at))
    defences = psionic_modes().defences.entries.values()
    if not target.profile.psionic:
        needed = saving_throws.needed(target, "spell")
        card.odds.append(Odds(f"It takes {mode.against(None)}", 1 - on_d20(needed), f"it saves on {needed}"))
    elif mode.kills:
        for each in defences:
            card.odds.append(Odds(f"Kill through {each.name}", Fraction(mode.against(each), 100)))
    else:
        losses = (f"{mode.against(each)} through {each.name}" for each in defences)
        card.notes.append("\n".join(("Defence points that it loses:", *losses)))
    card.notes.append(f"Costs {mode.cost} of {psionics_of(state, figure).attack} attack points.")
    if mode.only_with:
        card.notes.append(f"Its user can defend only with {mode.only_with}.")
    return card
