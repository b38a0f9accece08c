"""A spell's preview: who would be caught, what each needs to save, and what may become of it."""

from dataclasses import replace
from fractions import Fraction
from operator import attrgetter

from game.battle.components import Affliction, Zone
from game.battle.figure import Figure
from game.battle.ruleset import Forecast, Odds
from game.battle.table import Table
from game.content.records import Effect
from game.rules.magic import dispelling, victims, zones
from game.rules.magic.aiming import Aim
from game.rules.magic.chances import save_of, spell_takes, turned
from game.rules.magic.turning import confronted, turning_entry
from game.rules.odds import on_d20

_MOST_ROWS = 7
_MOST_NAMED = 12


def foretell(view: Table, card: Forecast, aim: Aim) -> None:
    spell, caster = aim.spell, aim.caster
    if not spell.area and spell.aim != "foes":
        card.notes.append(spell.about)
        card.notes += [
            f"It does nothing for {f.name}." for f in aim.targets if not victims.can_affect(spell, f)
        ]
        return
    if any(effect.kind == "dispel" for effect in spell.effects):
        _dispelling(view, card, aim)
        return
    # Each figure has a row for the first effect that is tried on it.
    fates = {f: effect for effect in reversed(spell.effects) for f in victims.recipients(view, aim, effect)}
    caught = sorted(fates, key=lambda each: (caster.opposes(each), each.name))  # friends matter most
    card.odds += [_row(view, aim, fates[each], each) for each in caught[:_MOST_ROWS]]
    if more := caught[_MOST_ROWS:][:_MOST_NAMED]:
        card.notes.append(f"It also catches {', '.join(each.name for each in more)}.")
    if aim.friends:
        card.notes.append(f"It would catch your own: {', '.join(friend.name for friend in aim.friends[:4])}.")
    if not caught:
        card.notes.append("Nobody is in its area now." if not aim.targets else "It would take nobody now.")
    if len(aim.path) > len(aim.area):
        card.notes.append("It would rebound from the wall.")


def foretell_turning(view: Table, card: Forecast, aim: Aim) -> None:
    """It works on whoever has come near by the time that it lands, so the far undead have odds too."""
    cleric, effect = aim.caster, next(each for each in aim.spell.effects if each.kind == "turn")
    known = victims.weakest_first(replace(aim, targets=tuple(view.foes(cleric))))
    near, standing = confronted(view, aim), [each for each in known if not each.fleeing]
    far = sorted((each for each in standing if each not in near), key=cleric.gap_to)
    listed = [*sorted(near, key=attrgetter("name")), *far]
    coming = [each for each in standing if each in near or each in listed[:_MOST_ROWS]]
    for undead in listed[:_MOST_ROWS]:
        entry = turning_entry(aim.level, undead.profile)
        needs = f"needs {entry}" if entry.isdigit() else "beyond its power" if entry == "-" else "no roll"
        chance = turned(aim, effect, undead, near if undead in near else coming)
        label = f"{'Destroy' if 'D' in entry else 'Turn'} {undead.name}"
        card.odds.append(
            Odds(label, chance, needs if undead in near else f"{needs}, once in range and in sight")
        )
    if more := listed[_MOST_ROWS : len(near)][:_MOST_NAMED]:
        card.notes.append(f"It also catches {', '.join(each.name for each in more)}.")
    if len({row.chance for row in card.odds}) > len({each.profile.unit for each in listed[:_MOST_ROWS]}):
        card.notes.append(f"A {effect.dice} says how many it takes, so those further back have less chance.")
    if not listed:
        card.notes.append("It would take nobody now.")
    if len(coming) > len(near) and aim.spell.area:
        feet = aim.spell.area.feet
        card.assumes.append(f"that those out of range come within {feet} ft and in sight before it is used")


def _row(view: Table, aim: Aim, effect: Effect, victim: Figure) -> Odds:
    name, needed, parts = victim.name, save_of(aim, victim), []
    if condition := zones.on_failing(effect, victim):
        label = f"{name} {condition.name}"
    elif effect.kind == "heal":
        label = f"Heal {name}"
    else:
        darts = victims.missiles(aim, effect).count(victim) if effect.kind == "missiles" else None
        dice, label = aim.dice(effect, darts), f"Kill {name}"
        parts.append(f"{dice if dice.count else dice.plus} against {victim.health.hp} hp")
    if needed < victims.NO_SAVE:
        parts.append(f"saves on {needed} ({float(on_d20(needed)):.0%})")
    elif aim.spell.harmful and effect.condition:
        parts.append("no save")
    if not victims.works_on(aim.spell, effect, victim.profile) or victims.stopped(view, aim, victim):
        parts = ["it is proof against this"]
    elif effect.quota and victim.at_mercy:
        parts = ["it is helpless already"]
    risk = effect.whom == "all" and not victim.opposes(aim.caster)
    return Odds(label, spell_takes(view, aim, effect, victim), ", ".join(parts), risk)


def _dispelling(view: Table, card: Forecast, aim: Aim) -> None:
    found: list[tuple[str, Affliction | Zone]] = [
        (f"{figure.name} no longer {each.condition.name}", each) for figure, each in dispelling.spells_on(aim)
    ]
    found += [(f"End the {zone.name}", zone) for zone in dispelling.zones_under(view, aim)]
    for label, magic in found[:_MOST_ROWS]:
        chance = Fraction(dispelling.dispel_chance(aim, magic), 100)
        card.odds.append(Odds(label, chance, f"level {aim.level} against {magic.level}"))
    if not found:
        card.notes.append("There is no magic in its area now.")
