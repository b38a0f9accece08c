"""A spell's preview: who would be caught, what each needs to save, and what may become of it."""

from dataclasses import replace
from fractions import Fraction

from game.battle.figure import Figure
from game.battle.ruleset import Forecast, Odds
from game.battle.state import BattleState
from game.content.catalogue.records import Effect
from game.rules import protections
from game.rules.attack import Attack
from game.rules.magic import targets, zones
from game.rules.magic.aiming import Aim
from game.rules.magic.effect_kind import is_harmful, kind_of
from game.rules.magic.resistance import chance_to_resist
from game.rules.magic.survival_roll import survival_chance
from game.rules.odds import hit_chance

MAX_ROWS = 7
MAX_NAMED = 12


def add_spell_odds(state: BattleState, card: Forecast, aim: Aim) -> None:
    spell, caster = aim.spell, aim.caster
    if spell.chance < 100:
        card.odds.append(Odds("It works", Fraction(spell.chance, 100), "it is used up even if it fails"))
        card.assumes.append("that it works, for the other odds")
    if any(kind_of(each).forecast(state, card, aim, each) for each in spell.effects) or aim.obstacle:
        return
    if not spell.area and spell.aim != "foes":
        card.notes.append(spell.about)
        unaffected = (each for each in aim.targets if not targets.can_affect(spell, each))
        card.notes += [f"It does nothing for {each.name}." for each in unaffected]
        return
    # Each figure has a row for the first effect that is tried on it.
    on_figures = [each for each in spell.effects if kind_of(each).aimed_at != "ground"]
    first = {f: effect for effect in on_figures[::-1] for f in targets.recipients(state, aim, effect)}
    caught = sorted(first, key=lambda each: (caster.opposes(each), each.name))  # friends matter most
    card.odds += [_row(state, aim, first[each], each) for each in caught[:MAX_ROWS]]
    if more := caught[MAX_ROWS:][:MAX_NAMED]:
        card.notes.append(f"It also catches {', '.join(each.name for each in more)}.")
    if aim.friends:
        card.notes.append(f"It would catch your own: {', '.join(friend.name for friend in aim.friends[:4])}.")
    if fallen := [each.name for each in aim.fallen]:
        card.notes.append(f"It also reaches the fallen: {', '.join(fallen[:4])}.")
    elif not caught and on_figures:
        card.notes.append("Nobody is in its area now." if not aim.targets else "It would take nobody now.")
    if len(aim.path) > len(aim.area):
        card.notes.append("It would rebound from the wall.")


def _row(state: BattleState, aim: Aim, effect: Effect, victim: Figure) -> Odds:
    kind, needed = kind_of(effect), targets.needed_against(aim, victim)
    risk = effect.whom == "all" and not victim.opposes(aim.caster)
    leaves = zones.failed_save_condition(effect, victim)
    label, working = (f"{victim.name} {leaves.name}", "") if leaves else kind.outcome(aim, effect, victim)
    if not targets.works_on(aim.spell, effect, victim.profile) or targets.stopped_by_ward(state, aim, victim):
        return Odds(label, Fraction(0), "it is proof against this", risk)
    parts = [working] if working else []
    saves = targets.save_chance(aim, victim)
    if (effect.quota or effect.budget) and victim.incapacitated:
        parts = ["it is helpless already"]
    elif aim.spell.disbelief.count:
        parts.append(f"disbelieves {float(saves):.0%}")
    elif needed < targets.NO_SAVE:
        parts.append(f"saves on {needed} ({float(saves):.0%})")
    elif is_harmful(aim.spell) and (effect.condition or kind.picks_figures):
        parts.append("no save")
    if effect.survival:
        parts.append(f"then the shock kills {100 - survival_chance(effect, victim)}%")
    resists = chance_to_resist(victim.profile, aim.spell, aim.level) * (effect.whom != "friends")
    if resists:
        parts.append(f"resists {float(resists):.0%}")
    touches = 1 - resists
    if aim.spell.must_hit:
        touches *= hit_chance(state, Attack(aim.caster, victim, aim.hand), 1)
        touches /= 1 + victim.count("images")
    elif aim.spell.aim == "foes":
        touches *= protections.chance_to_dare(aim.caster, victim)
    row = Odds(label, touches * kind.chance(aim, effect, victim, saves), ", ".join(parts), risk)
    if not (damage := kind.damage(aim, effect, victim)):
        return row
    hurts = touches * (1 if aim.spell.save == "half" else 1 - saves)
    return replace(row, fells=victim.name, instead=Odds(f"Hurt {victim.name}", hurts, damage, risk))
