"""Completing a spell: using it up, emitting its event, and applying its effects in turn."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import PendingPotion, PendingPotions
from game.battle.dice import RollReason
from game.battle.figure import Figure
from game.battle.orders import Act
from game.content.catalogue.records import Spell
from game.rules import mutations
from game.rules.attack import Attack
from game.rules.exchange import Exchange
from game.rules.inventory import charges
from game.rules.magic import concentration, flasks
from game.rules.magic.aiming import Aim, can_target
from game.rules.magic.effect_kind import is_harmful, kind_of
from game.rules.magic.effects.condition import impose
from game.rules.magic.targets import works_on


def complete(exchange: Exchange, aim: Aim, act: Act) -> None:
    """Cast a spell that is due. It lapses, unspent, if it would catch friends that the order did not."""
    battle, caster = exchange.battle, aim.caster
    if not all(each.fighting for each in aim.targets):
        aim = replace(aim, targets=tuple(each for each in aim.targets if can_target(aim.spell, each)))
    if not aim.targets and not aim.area:
        return
    unplanned = [friend.name for friend in aim.friends if friend.name not in battle.plan(caster).included]
    why = f"it would catch {', '.join(unplanned)}" if unplanned and not act.reckless else ""
    if not aim.area and aim.spell.aim != "self":
        hostile = aim.spell.aim == "foes"
        switched = next((each for each in aim.targets if each.opposes(caster) != hostile), None)
        why = f"{switched.name} has changed sides" if switched else ""
    if why:
        battle.emit(events.SpellLapsed(caster.name, aim.spell.name, why), secret_of=caster)
    else:
        cast(exchange, aim)
    exchange.defer(partial(mutations.end_action, battle, caster))


def cast(exchange: Exchange, aim: Aim) -> None:
    battle, caster, spell = exchange.battle, aim.caster, aim.spell
    if not spell.at_will:
        mutations.use_up_spell(battle, caster, spell)
    if spell.chance < 100 and not _works(battle, caster, spell):
        return
    if spell.kind == "flask":
        aim = flasks.throw(exchange, aim)
    shown = [target for each in spell.effects for target in kind_of(each).shown_targets(aim, each)]
    names = tuple(target.name for target in shown or aim.targets)
    event = events.SpellCast(
        caster.name, spell.name, spell.show, aim.at, names, aim.area, spell.used_as, aim.path, spell.seems
    )
    event.reflected = spell.aura == "gaze" and spell not in caster.profile.auras
    _emit_cast(battle, caster, event)
    if spell.concentration:
        exchange.defer(partial(concentration.end, battle, caster, "it did something else"))
    if is_harmful(spell) or any(each.summons for each in spell.effects):
        exchange.defer(partial(mutations.reveal_attacker, battle, caster))
    if spell.aim == "foes" and any(each.status.afflictions for each in aim.targets):
        deterring = [each for each in dict.fromkeys(aim.targets) if exchange.is_deterred(caster, each)]
        aim = replace(aim, targets=tuple(each for each in aim.targets if each not in deterring))
    if spell.must_hit:
        hand = aim.hand
        rolls = ((each, exchange.roll_to_hit(Attack(caster, each, hand), "melee")) for each in aim.targets)
        aim = replace(aim, targets=tuple(target for target, (_, hit) in rolls if hit))
    if spell.onset.count and spell.aim == "self":
        pending = battle.get(caster, PendingPotions) or PendingPotions([])
        pending.potions.append(
            PendingPotion(spell, mutations.roll_total(battle, caster.name, spell.onset, "how soon it works"))
        )
        battle.add(caster, pending)
    else:
        apply_effects(exchange, aim)
    if spell.concentration:
        exchange.defer_last(partial(concentration.begin, battle, caster, spell))


def _works(battle: Battle, caster: Figure, spell: Spell) -> bool:
    roll = battle.dice.roll(
        caster.name, "effect", 100, RollReason(f"tries the {spell.name}", needs_at_most=spell.chance)
    )
    result, needs = "it works" if roll <= spell.chance else "it fails", f"{spell.chance} or less"
    battle.emit(events.EffectRolled(caster.name, f"tries the {spell.name}", result, 100, (roll,), needs))
    return roll <= spell.chance


def _emit_cast(battle: Battle, caster: Figure, event: events.SpellCast) -> None:
    """Foes are told only what a spell seems to be. Under fog, the filter sees to that."""
    if not event.seems or battle.fog or battle.options.get("open_table"):
        battle.emit(event)
        return
    foes = frozenset(side.name for side in battle.sides.values() if side.team != caster.identity.team)
    disguised = replace(event.as_it_seems(), witnesses=foes, retold=True)
    battle.emit(event, secret_of=caster)
    battle.emit(disguised)


def _absorb(exchange: Exchange, aim: Aim) -> None:
    """A spell that an item makes its wearer immune to takes a charge, or one for each point of damage."""
    for effect in aim.spell.effects:
        kind = kind_of(effect)
        for target in kind.shown_targets(aim, effect) or aim.targets:
            if absorber := charges.absorber_of(exchange, target, aim.spell.counts_as):
                dice = aim.dice(effect, 1 if kind.any_number_of_targets else None)
                wounds = dice.count and kind.damage(aim, effect, target)
                points = (
                    mutations.roll_total(exchange.battle, aim.caster.name, dice, "damage") if wounds else 1
                )
                charges.absorb(exchange, target, absorber, points)


def apply_effects(exchange: Exchange, aim: Aim) -> None:
    if aim.spell.counts_as and any(each.profile.immune for each in aim.targets):
        _absorb(exchange, aim)
    for effect in aim.spell.effects:
        if not effect.in_zone:
            kind_of(effect).apply(exchange, aim, effect)


def cast_beforehand(battle: Battle, figure: Figure, spells: Iterable[Spell]) -> None:
    """Apply pre-battle spells, with no save, at the figure's level or the lowest that has the spell."""
    for spell in spells:
        lowest = 2 * min(spell.lists.values(), default=1) - 1
        level = spell.cast_at or max(lowest, figure.profile.level_for(spell))
        aim, exchange = Aim(figure, replace(spell, cast_at=level), figure.at, (figure,)), Exchange(battle)
        effect = next(each for each in spell.effects if each.kind == "condition")
        if works_on(spell, effect, figure.profile):
            impose(exchange, aim, effect, figure)
        exchange.settle()
