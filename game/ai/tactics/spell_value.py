"""The value of an aimed spell, in hit points. Wands, potions and breath count as spells."""

from functools import cache
from math import inf

from game.ai.tactics.condition_value import benefit, repeats
from game.ai.tactics.situation import STALL_ROUNDS, Situation, quiet_for
from game.battle.components import Affliction, WasPanicked
from game.battle.figure import Figure
from game.battle.view import View
from game.content.catalogue.records import Condition, Effect, Spell
from game.rules import harm_sources, magic
from game.rules.magic import Aim, zones
from game.rules.magic.resistance import chance_to_resist
from game.rules.magic.targets import needed_against, save_chance, works_on
from game.rules.odds import on_d20
from game.rules.protections import chance_to_dare
from game.rules.turning_table import turning_entry

_TOUCH_HIT_CHANCE = 0.5


def aim_value(me: Situation, aim: Aim) -> float:
    if aim.obstacle or (aim.area and aim.friends) or _burns_a_friend(me, aim):
        return 0
    total, appraiser = 0.0, SpellAppraiser(me)
    for effect in aim.spell.effects:
        total += magic.kind_of(effect).ai_value(appraiser, aim, effect)
    return total * (aim.spell.chance / 100) * (_TOUCH_HIT_CHANCE if aim.spell.must_hit else 1)


def most_value(aim: Aim) -> float:
    """A quick upper limit of `aim_value`."""
    effects = aim.spell.effects
    return magic.kind_of(effects[0]).most_ai_value(aim) if len(effects) == 1 else inf


def _burns_a_friend(me: Situation, aim: Aim) -> bool:
    if not me.view.zones or all(effect.element != "fire" for effect in aim.spell.effects):
        return False
    ours = (me.figure, *me.view.friends(me.figure))
    return any(zones.is_inside(zone, each) for zone, _ in zones.ignited_by(me.view, aim) for each in ours)


@cache
def _chance(needed: int) -> float:
    return float(on_d20(needed))


class SpellAppraiser:
    """The AI's implementation of `Appraiser`, which each `EffectKind` uses to value itself."""

    def __init__(self, me: Situation) -> None:
        self._me, self.view, self.caster = me, me.view, me.figure

    def affected(self, aim: Aim, effect: Effect) -> list[Figure]:
        return [
            each
            for each in magic.recipients(self.view, aim, effect)
            if works_on(aim.spell, effect, each.profile)
            and not (each.status.afflictions and magic.stopped_by_ward(self.view, aim, each))
        ]

    def is_worth_harming(self, figure: Figure) -> bool:
        return figure.opposes(self.caster) and (figure.able or self._me.stalled)

    def save_chance(self, aim: Aim, figure: Figure) -> float:
        if aim.spell.disbelief.count:
            return float(save_chance(aim, figure))
        return _chance(needed_against(aim, figure)) if aim.spell.save else 0.0

    def reach_chance(self, aim: Aim, figure: Figure) -> float:
        profile = figure.profile
        if figure.status.afflictions and aim.spell.aim == "foes" and not chance_to_dare(self.caster, figure):
            return 0
        if not (profile.magic_resistance or profile.resists):
            return 1
        return 1 - float(chance_to_resist(profile, aim.spell, aim.level))

    def gain(self, condition: Condition | None, figure: Figure) -> float:
        if not condition or not figure.able or condition in figure.conditions:
            return 0
        if figure.status.afflictions and any(repeats(condition, each) for each in figure.conditions):
            return 0
        if figure.opposes(self.caster):
            return 0 if figure.fleeing else -benefit(self._me, condition, figure)
        return benefit(self._me, condition, figure)

    def relief(self, figure: Figure, affliction: Affliction) -> float:
        good = benefit(self._me, affliction.condition, figure)
        # A charm does its harm to the side that the figure has left.
        return good if figure.opposes(self.caster) != affliction.condition.charmed else -good

    def opposition(self) -> int:
        return self._me.foe_hit_points

    def would_block_the_way(self, aim: Aim, effect: Effect) -> bool:
        """A foe that nobody can strike, held for long in a narrow place, would block the way to the rest."""
        me, view, rounds = self._me, self.view, effect.rounds + effect.rounds_per_level * aim.level
        disables = effect.condition and effect.condition.disables
        if me.can_hurt_anyone or rounds <= STALL_ROUNDS or not disables:
            return False
        caught = self.affected(aim, effect)
        if not view.fog_info and all(foe in caught or foe.incapacitated for foe in me.foes):
            return False
        team, steps = (me.figure, *view.friends(me.figure)), view.board.steps
        if all(any(harm_sources.has_melee_against(each, foe) for each in team) for foe in caught):
            return False
        return any(len(steps(at)) <= 2 for square in aim.area for at in (square, *steps(square)))

    def is_past_turning(self, spell: Spell, undead: Figure) -> bool:
        return is_past_turning(self.view, self.caster, spell, undead)


def is_past_turning(view: View, cleric: Figure, spell: Spell, undead: Figure) -> bool:
    """True if the undead was turned before, is still here and cannot be hurt, so turning is useless."""
    if (
        not (WasPanicked in undead.components and undead.profile.hurt_by)
        or view.objectives
        or view.pending_arrivals
    ):
        return False
    if "D" in turning_entry(cleric.profile.level_for(spell), undead.profile):
        return False
    stalled = quiet_for(view, STALL_ROUNDS)  # a spell that has gone unused for so long has no safe aim
    for each in (f for f in (cleric, *view.friends(cleric)) if not f.in_lair):
        if harm_sources.weapons_against(each.profile, each.gear.ammo, undead.profile):
            return False
        spells = [other for other in view.spells(each) if other.kind != "turning"]
        if harm_sources.spells_against(each.profile, spells, undead.profile) and not stalled:
            return False
    return True
