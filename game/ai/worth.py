"""What a spell would be worth where it is aimed, in hit points. Wands, potions and breath count alike."""

from functools import cache

from game.ai.conditions import benefit
from game.ai.situation import LONG_LULL, Situation, quiet_for
from game.battle.components import Affliction
from game.battle.figure import Figure
from game.battle.view import View
from game.content.records import Condition, Effect, Spell
from game.rules import harm_sources, magic
from game.rules.magic import Aim, dispelling, turning, zones
from game.rules.magic.victims import works_on
from game.rules.odds import on_d20

_LASTING_WOUND = 2.0  # how much more a wound is worth that will not grow back
_MENDING = 1.5  # and a hit point given to one who is near falling
_TOUCH_LANDS = 0.5
_TURNED = 0.7  # of the worth of destroying it


def worth(me: Situation, aim: Aim) -> float:
    if aim.obstacle or (aim.area and aim.friends) or _burns_a_friend(me, aim):
        return 0
    total = 0.0
    for effect in aim.spell.effects:
        total += _EFFECTS[effect.kind](me, aim, effect)
    return total * (_TOUCH_LANDS if aim.spell.must_hit else 1)


def affected(me: Situation, aim: Aim, effect: Effect) -> list[Figure]:
    return [
        each
        for each in magic.recipients(me.view, aim, effect)
        if works_on(aim.spell, effect, each.profile)
        and not (each.status.afflictions and magic.stopped(me.view, aim, each))
    ]


def _burns_a_friend(me: Situation, aim: Aim) -> bool:
    if not me.view.zones or all(effect.element != "fire" for effect in aim.spell.effects):
        return False
    ours = (me.figure, *me.view.friends(me.figure))
    return any(zones.is_inside(zone, each) for zone, _ in zones.set_alight(me.view, aim) for each in ours)


@cache
def _chance(needed: int) -> float:
    return float(on_d20(needed))


def _saves(aim: Aim, figure: Figure) -> float:
    return _chance(magic.save_needed(figure, aim.spell, len(set(aim.targets)))) if aim.spell.save else 0.0


def _harm(me: Situation, aim: Aim, effect: Effect) -> float:
    total, mean = 0.0, aim.dice(effect).mean
    for foe in affected(me, aim, effect):
        if foe.identity.own_side and me.is_ours_at_heart(foe):
            total -= foe.health.hp
        elif foe.opposes(me.figure) and (foe.able or me.stalled):
            taken = mean * (1 - _saves(aim, foe) * (0.5 if aim.spell.save == "half" else 1))
            sears = foe.profile.regenerates and effect.element in foe.profile.regenerates.never
            total += min(foe.health.hp, taken) * (_LASTING_WOUND if sears else 1)
    return total


def _healing(me: Situation, aim: Aim, effect: Effect) -> float:
    hurt = [each.health for each in affected(me, aim, effect) if not each.opposes(me.figure)]
    mean = aim.dice(effect).mean
    return _MENDING * sum(min(mean, each.full - each.hp) for each in hurt if 2 * each.hp <= each.full)


def _gain(me: Situation, condition: Condition | None, figure: Figure) -> float:
    """To this side, from putting a figure under a condition."""
    if not condition or not figure.able or condition in figure.conditions:
        return 0
    if figure.opposes(me.figure):
        return 0 if figure.fleeing else -benefit(me, condition, figure)
    return benefit(me, condition, figure)


def _enchantment(me: Situation, aim: Aim, effect: Effect) -> float:
    figures = affected(me, aim, effect)
    if effect.quota:
        weakest = [each for each in magic.weakest_first(aim) if each in figures]
        figures = list(magic.within_quota(effect, weakest, lambda band: round(band.number.mean)))
    banes = boons = 0.0
    for figure in figures:
        if figure.opposes(me.figure):
            banes += _gain(me, effect.condition, figure) * (1 - _saves(aim, figure))
        else:
            boons += _gain(me, effect.condition, figure)
    # No boon is worth more than a share of what there is left to fight.
    return banes + min(boons, me.opposition / 2)


def _zone(me: Situation, aim: Aim, effect: Effect) -> float:
    laid = [zone for zone in me.view.zones if zone.effect.condition == effect.condition]
    if aim.spell.at_will and any(zone.by == me.name for zone in laid):
        return 0  # or it would do nothing else
    if not me.can_hurt_anyone and _would_stop_the_way(me, aim, effect):
        return 0
    total = 0.0
    for foe in affected(me, aim, effect):
        if not any(zones.is_inside(zone, foe) for zone in laid) and not (effect.low and foe.can_fly):
            saves = _saves(aim, foe)
            total += (1 - saves) * _gain(me, zones.on_failing(effect, foe), foe)
            total += saves * _gain(me, effect.if_saved, foe) / 2  # it will soon be out
    return total


def _would_stop_the_way(me: Situation, aim: Aim, effect: Effect) -> bool:
    """Held for long at a narrow place, a foe that nobody can strike would bar the way to the rest."""
    view, caught = me.view, affected(me, aim, effect)
    if effect.rounds + effect.rounds_per_level * aim.level <= LONG_LULL or not harm_sources.disables(
        effect.condition
    ):
        return False
    if not view.survey and all(foe in caught or foe.at_mercy for foe in me.foes):
        return False
    team, steps = (me.figure, *view.friends(me.figure)), view.board.steps
    if all(any(harm_sources.could_strike(each, foe) for each in team) for foe in caught):
        return False
    return any(len(steps(at)) <= 2 for square in aim.area for at in (square, *steps(square)))


def relief(me: Situation, figure: Figure, affliction: Affliction) -> float:
    """To this side, from ending something that a figure is under."""
    good = benefit(me, affliction.condition, figure)
    # A charm does its harm to the side that the figure has left.
    return good if figure.opposes(me.figure) != affliction.condition.charmed else -good


def _dispelling(me: Situation, aim: Aim, effect: Effect) -> float:
    ended = [(f, each, magic.dispel_chance(aim, each)) for f, each in dispelling.spells_on(aim)]
    for zone in dispelling.zones_under(me.view, aim):
        held = ((f, each) for f in me.view.figures if f.fighting for each in f.status.afflictions)
        ended += [(f, each, magic.dispel_chance(aim, zone)) for f, each in held if each.zone == zone.id]
    return sum(relief(me, figure, affliction) * chance / 100 for figure, affliction, chance in ended)


def _turning(me: Situation, aim: Aim, effect: Effect) -> float:
    return sum(
        float(on_d20(turning.roll_needed(aim, each)))
        * each.health.hp
        * (1 if "D" in magic.turning_entry(aim.level, each.profile) else _TURNED)
        for each in turning.confronted(me.view, aim)[: int(effect.dice.mean)]
        if not is_past_turning(me.view, me.figure, aim.spell, each)
    )


def is_past_turning(view: View, cleric: Figure, spell: Spell, undead: Figure) -> bool:
    """It did not get away last time and nobody can hurt it, so turning it again would settle nothing."""
    if not (undead.status.was_panicked and undead.profile.hurt_by) or view.objectives or view.due:
        return False
    if "D" in magic.turning_entry(spell.cast_at or cleric.profile.casting_level, undead.profile):
        return False
    for each in (f for f in (cleric, *view.friends(cleric)) if not f.status.lurking):
        if harm_sources.weapons_against(each.profile, each.gear.ammo, undead.profile):
            return False
        # A spell that has gone unused for so long has no safe aim.
        spells = [other for other in view.counsel(each).spells if other.kind != "turning"]
        if not quiet_for(view, LONG_LULL) and harm_sources.spells_against(
            each.profile, spells, undead.profile
        ):
            return False
    return True


_EFFECTS = {
    "damage": _harm,
    "missiles": _harm,
    "heal": _healing,
    "condition": _enchantment,
    "zone": _zone,
    "dispel": _dispelling,
    "turn": _turning,
}
