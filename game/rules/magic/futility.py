"""Why a spell would do nothing, as things stand. No reason quotes a foe's numbers."""

from game.battle.figure import Figure
from game.battle.state import BattleState
from game.content.catalogue.records import Effect
from game.content.phrases import listed, some_listed
from game.rules.magic.aiming import Aim
from game.rules.magic.effect_kind import is_harmful, kind_of
from game.rules.magic.effects.cure import curable
from game.rules.magic.effects.dispel import spells_on, zones_under
from game.rules.magic.effects.turn import roll_needed, undead_in_sight
from game.rules.magic.resistance import chance_to_resist
from game.rules.magic.targets import recipients, stopped_by_ward, works_on
from game.rules.odds import on_d20


def why_futile(state: BattleState, aim: Aim) -> str:
    """A clause, or "" if any of the spell's effects could work."""
    if any(each.opposes(aim.caster) for each in aim.fallen):
        return ""
    reasons = [_why_effect_fails(state, aim, effect) for effect in aim.spell.effects]
    return reasons[0] if all(reasons) else ""


def _why_effect_fails(state: BattleState, aim: Aim, effect: Effect) -> str:
    spell, kind = aim.spell, kind_of(effect)
    if kind.aimed_at == "ground":
        return kind.waste(state, aim, effect)
    if kind.aimed_at == "magic":
        return (
            "" if spells_on(aim) or zones_under(state, aim) else f"there is no magic for {spell.name} to end"
        )
    if spell.kind == "turning":
        turnable = any(on_d20(roll_needed(aim, each)) for each in undead_in_sight(state, aim))
        return "" if turnable else f"no undead that {aim.caster.name} could turn are near and in sight"
    hostile = is_harmful(spell) and kind.aimed_at != "wounds" and effect.whom != "friends"
    meant = [each for each in recipients(state, aim, effect) if each.opposes(aim.caster) == hostile]
    if not meant and spell.area:
        return f"no {'foe' if hostile else 'friend'} that {spell.name} would take is in its area"
    if not meant:
        return f"{spell.name} does nothing to {_names(list(aim.targets))} now"
    open_to = [f for f in meant if works_on(spell, effect, f.profile) and not stopped_by_ward(state, aim, f)]
    open_to = [f for f in open_to if not hostile or chance_to_resist(f.profile, spell, aim.level) < 1]
    if not open_to:
        return f"{spell.name} does nothing to {_names(meant)}"
    subject = f"{_names(open_to)} {'are' if open_to[1:] else 'is'}"
    if kind.aimed_at == "wounds" and all(each.health.hp >= each.health.full for each in open_to):
        return f"{subject} unhurt"
    if effect.ends and not any(curable(effect, each) for each in open_to):
        return f"{subject} not {listed(effect.ends, 'or')}"
    if (effect.quota or effect.budget) and all(each.incapacitated for each in open_to):
        return f"{subject} helpless already"
    condition = effect.condition
    if condition and not (kind.needs_area or condition.counts or condition.charmed):
        return (
            f"{subject} {condition.name} already" if all(condition in f.conditions for f in open_to) else ""
        )
    return ""


def _names(figures: list[Figure]) -> str:
    return some_listed(dict.fromkeys(each.name for each in figures))
