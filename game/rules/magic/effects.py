"""The plain effects that most spells are made of: missiles, damage, healing and conditions."""

from functools import partial

from game.battle import events
from game.battle.figure import Figure
from game.content.records import Effect, Quota, row
from game.rules import morale, state
from game.rules.exchange import Exchange
from game.rules.magic import zones
from game.rules.magic.aiming import Aim
from game.rules.magic.victims import (
    after_save,
    missiles,
    recipients,
    save_needed,
    stopped,
    weakest_first,
    within_quota,
    works_on,
)


def _touched(exchange: Exchange, aim: Aim, effect: Effect, target: Figure) -> bool:
    if works_on(aim.spell, effect, target.profile) and not stopped(exchange.battle, aim, target):
        return True
    exchange.battle.emit(events.Unharmed(target.name, aim.spell.name))
    return False


def _saves(exchange: Exchange, aim: Aim, target: Figure) -> bool:
    return exchange.saves(target, save_needed(target, aim.spell, len(set(aim.targets))))


def shoot(exchange: Exchange, aim: Aim, effect: Effect) -> None:
    dice, by = aim.dice(effect, times=1), aim.caster.name
    for target in missiles(aim, effect):
        exchange.face(aim.caster, target)
        if _touched(exchange, aim, effect, target):
            faces = exchange.battle.dice.faces(by, "damage", dice)
            if amount := max(0, after_save(aim.spell, sum(faces) + dice.plus, _saves(exchange, aim, target))):
                harm = events.Damaged(target.name, amount, 0, by, dice.sides, faces, dice.plus)
                exchange.wound(harm, effect.element)


def damage(exchange: Exchange, aim: Aim, effect: Effect) -> None:
    dice, by = aim.dice(effect), aim.caster.name
    faces = tuple(max(effect.least, face) for face in exchange.battle.dice.faces(by, "damage", dice))
    for target in recipients(exchange.battle, aim, effect):
        if _touched(exchange, aim, effect, target):
            saved = _saves(exchange, aim, target)
            if amount := max(0, after_save(aim.spell, sum(faces) + dice.plus, saved)):
                note = "halved by the save" if saved else ""
                harm = events.Damaged(target.name, amount, 0, by, dice.sides, faces, dice.plus, note)
                exchange.wound(harm, effect.element)
    if effect.element == "fire":
        zones.burn(exchange, aim)


def heal(exchange: Exchange, aim: Aim, effect: Effect) -> None:
    battle, dice = exchange.battle, aim.dice(effect)
    for target in recipients(battle, aim, effect):
        if _touched(exchange, aim, effect, target):
            faces = battle.dice.faces(aim.caster.name, "damage", dice)
            exchange.afterwards(partial(state.heal, battle, target, dice.plus, dice.sides, faces))


def enchant(exchange: Exchange, aim: Aim, effect: Effect) -> None:
    battle, numbers = exchange.battle, dict[Quota, int]()

    def number(band: Quota) -> int:
        if band not in numbers:
            dice, faces = band.number, battle.dice.faces(aim.caster.name, "effect", band.number)
            numbers[band] = sum(faces) + dice.plus
            battle.emit(
                events.Counted(aim.caster.name, str(band.up_to), numbers[band], dice.sides, faces, dice.plus)
            )
        return numbers[band]

    targets = [each for each in recipients(battle, aim, effect) if _touched(exchange, aim, effect, each)]
    if effect.quota:
        targets = list(within_quota(effect, [each for each in weakest_first(aim) if each in targets], number))
    for target in targets:
        if not _saves(exchange, aim, target):
            impose(exchange, aim, effect, target)


def impose(exchange: Exchange, aim: Aim, effect: Effect, target: Figure) -> None:
    """Put an effect's condition on a figure that has not escaped it."""
    battle, caster, condition, profile = exchange.battle, aim.caster, effect.condition, target.profile
    if not condition:
        return
    rounds, side = zones.duration(battle, aim, effect), caster.side
    if not condition.counts:
        amount = 0
    elif effect.by_level:
        amount = row(effect.by_level, profile.level or 0)
    else:
        amount = state.rolled(battle, caster.name, effect.by_class.get(profile.calling or "", effect.dice))
    level = 0 if aim.spell.kind == "turning" else aim.level  # faith is not magic, to be dispelled

    def take_hold() -> None:
        # What costs one action costs the next, if this round's is already made.
        late = condition.brief and (target.status.spent or target.status.attacks > 0)
        state.afflict(battle, target, condition, rounds + late, level=level, by=caster.name, amount=amount)
        if condition.charmed:
            state.change_side(battle, target, side)
        if condition.flees and target.able:
            morale.compel(battle, target)

    exchange.lastly(take_hold)
