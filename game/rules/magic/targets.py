"""Which figures a spell affects, and what they need to save."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

from game.battle import events
from game.battle.battle import Battle
from game.battle.dice import RollReason
from game.battle.figure import Figure
from game.battle.state import BattleState
from game.board.geometry import Arc, distance
from game.content.catalogue.catalogue import default_catalogue
from game.content.catalogue.profile import Profile
from game.content.catalogue.records import Budget, Effect, Quota, Savers, Spell, table_row
from game.content.names import split_plus
from game.rules import saving_throws
from game.rules.attack import exposed_arc
from game.rules.exchange import Exchange
from game.rules.magic.resistance import rolls_resistance
from game.rules.modifiers import reaction_to
from game.rules.odds import on_d20, totals
from game.rules.reach import engaged_with

if TYPE_CHECKING:
    from game.rules.magic.aiming import Aim

NO_SAVE = 21
METAL_AC = 6  # armour with no name is of metal, if it is this good or better


def is_meant_for(effect: Effect, caster: Figure, figure: Figure) -> bool:
    if effect.whom in ("self", "others"):
        return (effect.whom == "self") == (figure is caster)
    return effect.whom == "all" or (effect.whom == "foes") == figure.opposes(caster)


def band_of(effect: Effect, profile: Profile) -> Quota | None:
    return next((band for band in effect.quota if profile.hit_dice <= band.up_to), None)


def _is_turned_anyway(spell: Spell, profile: Profile) -> bool:
    """The turning table has a row for fiends, who are not undead."""
    return spell.kind == "turning" and profile.turned_as is not None


def wears_metal(profile: Profile) -> bool:
    """A person whose armour has no name is judged by its armour class, unless it fights with its claws."""
    if armour := default_catalogue().armour.entries.get(split_plus(profile.armour or "")[0]):
        return bool(armour.metal)
    is_armed_person = "person" in profile.traits and not profile.weapons[-1].routine
    return profile.ac <= METAL_AC and bool(profile.armour or is_armed_person)


def works_on(spell: Spell, effect: Effect, profile: Profile) -> bool:
    return (
        (not spell.spares or set(spell.spares).isdisjoint(profile.traits))
        and (not spell.only or set(spell.only).issubset(profile.traits) or _is_turned_anyway(spell, profile))
        and (not spell.only_one_of or not set(spell.only_one_of).isdisjoint(profile.traits))
        and not (effect.up_to and profile.hit_dice > effect.up_to)
        and not 0 < spell.under_hit_dice <= profile.hit_dice.dice
        and (not spell.needs_metal or wears_metal(profile))
        and profile.intelligence >= spell.least_intelligence
        and effect.element not in profile.immune
        and effect.kind not in profile.immune
        and not (profile.spell_proof and _bounces_off(spell, effect, profile))
        and (not spell.counts_as or set(spell.counts_as).isdisjoint(profile.immune))
        and not (effect.condition and effect.condition.name in profile.immune)
        and not (effect.quota and not band_of(effect, profile))
    )


def _bounces_off(spell: Spell, effect: Effect, profile: Profile) -> bool:
    is_own_power = spell.aim == "self" and not spell.area
    return not is_own_power and not reaction_to(profile, effect.element)


def can_affect(spell: Spell, figure: Figure) -> bool:
    effects = spell.effects
    if len(effects) == 1:  # as nearly all have
        return works_on(spell, effects[0], figure.profile)
    return any(works_on(spell, effect, figure.profile) for effect in effects)


def is_too_minor(spell: Spell, caster: Figure, target: Figure) -> bool:
    """Whether the target is proof against spells of so low a level."""
    if not target.status.afflictions or target is caster or not spell.is_magic:
        return False
    level = min((spell.lists[c] for c in caster.profile.class_names if c in spell.lists), default=spell.level)
    return level is not None and any(level <= each.stops_level for each in target.conditions)


def stopped_by_ward(state: BattleState, aim: "Aim", target: Figure) -> bool:
    if not target.status.afflictions:
        return False
    if is_too_minor(aim.spell, aim.caster, target):
        return True
    if not any(aim.spell.plain_name in each.stops for each in target.conditions):
        return False
    return exposed_arc(state, target, aim.caster) is Arc.FRONT


def _may_save(savers: Savers, profile: Profile, level: int) -> bool:
    return (
        not set(savers.kinds).isdisjoint(profile.kinds)
        or profile.hit_dice.dice >= savers.hit_dice
        or (savers.over_level and profile.hit_dice.dice > level)
        or profile.intelligence <= savers.most_intelligence
    )


def save_needed(figure: Figure, spell: Spell, targets: int = 1, level: int = 0) -> int:
    """The d20 roll needed to save against a spell that is aimed at `targets` figures."""
    profile, (min_intelligence, min_dice) = figure.profile, spell.save_from or (0, 0)
    too_weak = profile.intelligence < min_intelligence and profile.hit_dice.dice < min_dice
    if not spell.save or too_weak or (spell.savers and not _may_save(spell.savers, profile, level)):
        return NO_SAVE
    penalties = spell.save_penalty or (0,)
    penalty = penalties[min(targets, len(penalties)) - 1]
    if spell.save_by_hit_dice:
        penalty += table_row(spell.save_by_hit_dice, profile.hit_dice)
    if spell.save_by_kind:
        kinds = (*profile.kinds, race_of(profile))
        penalty -= min((n for kind, n in spell.save_by_kind.items() if kind in kinds), default=0)
    return saving_throws.needed(figure, spell.save_as, penalty, spell.dangers)


def needed_against(aim: "Aim", target: Figure) -> int:
    return save_needed(target, aim.spell, len(set(aim.targets)), aim.level)


def save_chance(aim: "Aim", target: Figure) -> Fraction:
    if aim.spell.disbelief.count:
        under = (
            chance for total, chance in totals(aim.spell.disbelief) if total < target.profile.intelligence
        )
        return sum(under, Fraction(0))
    return on_d20(needed_against(aim, target))


def race_of(profile: Profile) -> str:
    """A profile names no race for the usual one."""
    is_usual = (
        not profile.race and "person" in profile.traits and {"humanoid", "elf"}.isdisjoint(profile.traits)
    )
    return default_catalogue().tables.usual_race if is_usual else profile.race


def after_save(spell: Spell, amount: int, saved: bool) -> int:
    return amount if not saved else amount // 2 if spell.save == "half" else 0


def reaches(battle: Battle, aim: "Aim", effect: Effect, target: Figure) -> bool:
    """Whether the effect gets past the target's immunities and its resistance."""
    return is_open_to(battle, aim, effect, target) and not resists(battle, aim, effect, target)


def resists(battle: Battle, aim: "Aim", effect: Effect, target: Figure) -> bool:
    if effect.whom == "friends":
        return False
    rolled = aim.resisted = aim.resisted or {}
    if target.name not in rolled:
        rolled[target.name] = rolls_resistance(battle, target, aim.spell, aim.level)
    return rolled[target.name]


def is_open_to(battle: Battle, aim: "Aim", effect: Effect, target: Figure) -> bool:
    """Whether the effect works on the target. If it does not, this emits `Immune`."""
    if works_on(aim.spell, effect, target.profile) and not stopped_by_ward(battle, aim, target):
        return True
    battle.emit(events.Immune(target.name, aim.spell.name))
    return False


def rolls_save(exchange: Exchange, aim: "Aim", target: Figure) -> bool:
    if not (dice := aim.spell.disbelief).count:
        return exchange.saves(target, needed_against(aim, target), aim.spell.apparent_name)
    faces, intelligence = (
        exchange.battle.dice.faces(target.name, "save", dice, RollReason("tries to disbelieve")),
        target.profile.intelligence,
    )
    saved = sum(faces) + dice.plus < intelligence
    result, needs = "sees through it" if saved else "believes", f"under {intelligence - dice.plus}"
    exchange.battle.emit(
        events.EffectRolled(target.name, "tries to disbelieve", result, dice.sides, faces, needs)
    )
    return saved


def recipients(state: BattleState, aim: "Aim", effect: Effect) -> list[Figure]:
    """The figures that an effect is tried on. If their number is limited, the nearest to its centre."""
    if effect.from_level and aim.level < effect.from_level:
        return []
    figures = [each for each in dict.fromkeys(aim.targets) if is_meant_for(effect, aim.caster, each)]
    if effect.unengaged:
        figures = [each for each in figures if not engaged_with(state, each)]
    if effect.over_level:
        least, most = effect.over_level
        figures = [each for each in figures if least <= each.profile.hit_dice.dice - aim.level <= most]
    if effect.one_per_level:
        # Those on whom it cannot work come last, so that they use up none of the number.
        figures.sort(key=lambda f: (not works_on(aim.spell, effect, f.profile), distance(aim.at, f.at)))
        del figures[aim.level :]
    return figures


def weakest_first(aim: "Aim", effect: Effect | None = None) -> list[Figure]:
    """Ties go to the figure nearer the centre. Helpless figures are left out, and use no quota."""
    meant = (each for each in aim.targets if not effect or is_meant_for(effect, aim.caster, each))
    awake = [each for each in meant if can_affect(aim.spell, each) and not each.incapacitated]
    return sorted(awake, key=lambda each: (each.profile.hit_dice, distance(aim.at, each.at)))


def within_quota(effect: Effect, figures: list[Figure], number: Callable[[Quota], int]) -> Iterator[Figure]:
    """Each figure taken uses its share of the spell: an eighth, if eight of its strength could be taken."""
    left = Fraction(1)
    for figure in figures:
        band = band_of(effect, figure.profile)
        if not band or not (limit := number(band)) or left < Fraction(1, limit):
            return
        left -= Fraction(1, limit)
        yield figure


def running_costs(budget: Budget, figures: list[Figure]) -> Iterator[tuple[Figure, float]]:
    """Each figure, with the points that it takes to reach it. One of under a hit die counts as half."""
    spent = 0.0
    for figure in figures:
        dice = figure.profile.hit_dice
        spent += table_row(budget.costs, dice.dice) if budget.costs else 0.5 if dice.under_one else dice.dice
        yield figure, spent
