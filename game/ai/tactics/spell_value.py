"""What a spell would be worth where it is aimed, in hit points. Wands, potions and breath count alike."""

from functools import cache

from game.ai.tactics.condition_value import benefit
from game.ai.tactics.situation import LONG_LULL, Situation, quiet_for
from game.battle.components import Affliction, WasPanicked
from game.battle.figure import Figure
from game.battle.view import View
from game.content.catalogue.records import Condition, Effect, Spell
from game.rules import harm_sources, magic
from game.rules.magic import Aim, zones
from game.rules.magic.effects.turn import turning_entry
from game.rules.magic.targets import works_on
from game.rules.odds import on_d20

_TOUCH_LANDS = 0.5


def worth(me: Situation, aim: Aim) -> float:
    if aim.obstacle or (aim.area and aim.friends) or _burns_a_friend(me, aim):
        return 0
    total, appraiser = 0.0, SpellAppraiser(me)
    for effect in aim.spell.effects:
        total += magic.kind_of(effect).ai_value(appraiser, aim, effect)
    return total * (_TOUCH_LANDS if aim.spell.must_hit else 1)


def _burns_a_friend(me: Situation, aim: Aim) -> bool:
    if not me.view.zones or all(effect.element != "fire" for effect in aim.spell.effects):
        return False
    ours = (me.figure, *me.view.friends(me.figure))
    return any(zones.is_inside(zone, each) for zone, _ in zones.set_alight(me.view, aim) for each in ours)


@cache
def _chance(needed: int) -> float:
    return float(on_d20(needed))


class SpellAppraiser:
    """The AI's answers to what an `EffectKind` asks of an `Appraiser`."""

    def __init__(self, me: Situation) -> None:
        self._me, self.view, self.caster = me, me.view, me.figure

    def affected(self, aim: Aim, effect: Effect) -> list[Figure]:
        return [
            each
            for each in magic.recipients(self.view, aim, effect)
            if works_on(aim.spell, effect, each.profile)
            and not (each.status.afflictions and magic.stopped(self.view, aim, each))
        ]

    def is_worth_harming(self, figure: Figure) -> bool:
        return figure.opposes(self.caster) and (figure.able or self._me.stalled)

    def save_chance(self, aim: Aim, figure: Figure) -> float:
        return _chance(magic.save_needed(figure, aim.spell, len(set(aim.targets)))) if aim.spell.save else 0.0

    def gain(self, condition: Condition | None, figure: Figure) -> float:
        if not condition or not figure.able or condition in figure.conditions:
            return 0
        if figure.opposes(self.caster):
            return 0 if figure.fleeing else -benefit(self._me, condition, figure)
        return benefit(self._me, condition, figure)

    def relief(self, figure: Figure, affliction: Affliction) -> float:
        good = benefit(self._me, affliction.condition, figure)
        # A charm does its harm to the side that the figure has left.
        return good if figure.opposes(self.caster) != affliction.condition.charmed else -good

    def opposition(self) -> int:
        return self._me.opposition

    def would_block_the_way(self, aim: Aim, effect: Effect) -> bool:
        """Held for long at a narrow place, a foe that nobody can strike would bar the way to the rest."""
        me, view, rounds = self._me, self.view, effect.rounds + effect.rounds_per_level * aim.level
        if me.can_hurt_anyone or rounds <= LONG_LULL or not (effect.condition and effect.condition.disables):
            return False
        caught = self.affected(aim, effect)
        if not view.survey and all(foe in caught or foe.at_mercy for foe in me.foes):
            return False
        team, steps = (me.figure, *view.friends(me.figure)), view.board.steps
        if all(any(harm_sources.could_strike(each, foe) for each in team) for foe in caught):
            return False
        return any(len(steps(at)) <= 2 for square in aim.area for at in (square, *steps(square)))

    def is_past_turning(self, spell: Spell, undead: Figure) -> bool:
        return is_past_turning(self.view, self.caster, spell, undead)


def is_past_turning(view: View, cleric: Figure, spell: Spell, undead: Figure) -> bool:
    """It did not get away last time and nobody can hurt it, so turning it again would settle nothing."""
    if not (WasPanicked in undead.components and undead.profile.hurt_by) or view.objectives or view.due:
        return False
    if "D" in turning_entry(spell.cast_at or cleric.profile.casting_level, undead.profile):
        return False
    for each in (f for f in (cleric, *view.friends(cleric)) if not f.lurking):
        if harm_sources.weapons_against(each.profile, each.gear.ammo, undead.profile):
            return False
        # A spell that has gone unused for so long has no safe aim.
        spells = [other for other in view.spells(each) if other.kind != "turning"]
        if not quiet_for(view, LONG_LULL) and harm_sources.spells_against(
            each.profile, spells, undead.profile
        ):
            return False
    return True
