"""Taking an animal's shape, and leaving it."""

from functools import partial

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Flight, Shaped
from game.battle.figure import Figure
from game.content.catalogue.checks.validation import Faults, attack_faults
from game.content.catalogue.records import Effect, Shape, Spell
from game.rules import mutations
from game.rules.exchange import Exchange
from game.rules.magic.aiming import Aim
from game.rules.magic.effect_kind import Appraiser, EffectKind
from game.rules.reach import foes_in_range

_TENTHS = 10
_HEALING_VALUE = 1.5  # of each hit point, as for a cure
_SPELL_VALUE = 3.0  # of having a prepared spell to hand, in hit points


class ShapeEffect(EffectKind):
    """With no `shape`, its user goes back to its own. `dice` give the tenths of its wounds that heal."""

    name = "shape"
    hostile = False

    def faults(self, effect: Effect, spell: Spell) -> Faults:
        yield from super().faults(effect, spell)
        if spell.aim != "self" or spell.area:
            yield ("kind",), 'only its user changes shape. Write `aim = "self"`, with no area.'
        if effect.shape:
            for at, fault in attack_faults(effect.shape.attack):
                yield ("shape", "attack", *at), fault

    def apply(self, exchange: Exchange, aim: Aim, effect: Effect) -> None:
        battle, figure = exchange.battle, aim.caster
        if effect.shape == figure.profile.shape:
            return
        health = figure.health
        if effect.dice.count and health.hp < health.full:
            tenths = mutations.roll_total(battle, figure.name, effect.dice, "the wounds that close")
            if points := (health.full - health.hp) * tenths // _TENTHS:
                exchange.defer(partial(mutations.heal, battle, figure, points, by_power=True))
        exchange.defer_last(partial(change_shape, battle, figure, effect.shape))

    def ai_value(self, ai: Appraiser, aim: Aim, effect: Effect) -> float:
        """A shape is for the badly hurt, and for those with no spells left. It is given up to cast again."""
        figure, health = ai.caster, ai.caster.health
        spells = sum(each.kind == "spell" for each in ai.view.spells(figure))
        engaged, badly_hurt = bool(foes_in_range(ai.view, figure)), 2 * health.hp <= health.full
        if not effect.shape:
            return _SPELL_VALUE * spells if figure.profile.shape and not engaged else 0
        attack = effect.shape.attack
        blows = sum(each.mean for each in (attack.damage, *attack.routine))
        if badly_hurt and (engaged or not spells):
            return _HEALING_VALUE * (health.full - health.hp) * effect.dice.mean / _TENTHS + blows / 2
        armed = figure.profile.shape or figure.gear.in_hand.damage.mean + figure.gear.in_hand.plus >= blows
        return 0 if spells or armed or engaged else blows

    def ai_reason(self, ai: Appraiser, aim: Aim, action: str) -> str:
        if not any(each.shape for each in aim.spell.effects):
            return "It had spells left and room to cast them, so it took its own shape."
        hurt = 2 * ai.caster.health.hp <= ai.caster.health.full
        return f"It {'was badly hurt' if hurt else 'had no spells left'}, so it {action}."

    def describe(self, effect: Effect, spell: Spell) -> str:
        if not (shape := effect.shape):
            return "Its user goes back to its own shape."
        dice = ", ".join(map(str, (shape.attack.damage, *shape.attack.routine)))
        pace = f"moves at {shape.move}" + f", flies at {shape.fly}" * bool(shape.fly)
        heals = f" {effect.dice} tenths of its wounds heal." * bool(effect.dice.count)
        becomes = f"Its user becomes a {shape.size} {shape.name} of armour class {shape.ac}"
        becomes += f", which {pace} and does {dice}"
        return f"{becomes}, and can use no spell or item.{heals}"


def change_shape(battle: Battle, figure: Figure, shape: Shape | None) -> None:
    if not figure.fighting:
        return
    mutations.cancel_orders(battle, figure)
    mutations.set_flying(battle, figure, False)
    if shape:
        battle.add(figure, Shaped(shape))
    else:
        battle.remove(figure, Shaped)
    mutations.rebuild_profile(figure)
    if figure.profile.fly and Flight not in figure.components:
        battle.add(figure, Flight())
    figure.gear.in_hand = figure.profile.weapons[0]
    battle.emit(events.ShapeChanged(figure.name, shape.name if shape else "", figure.profile))
