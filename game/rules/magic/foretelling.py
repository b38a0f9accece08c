"""A spell's preview: who would be caught, what each needs to save, and what may become of it."""

from fractions import Fraction

from game.battle.components import Affliction, Zone
from game.battle.figure import Figure
from game.battle.ruleset import Forecast, Odds
from game.battle.table import Table
from game.content.records import Effect
from game.rules.magic import dispelling, victims, zones
from game.rules.magic.aiming import Aim
from game.rules.magic.chances import save_of, spell_takes
from game.rules.magic.turning import turning_entry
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


def _row(view: Table, aim: Aim, effect: Effect, victim: Figure) -> Odds:
    name, needed, parts = victim.name, save_of(aim, victim), []
    if effect.kind == "turn":
        entry = turning_entry(aim.level, victim)
        label = f"{'Destroy' if 'D' in entry else 'Turn'} {name}"
        parts.append(
            f"needs {entry}" if entry.isdigit() else "beyond its power" if entry == "-" else "no roll"
        )
    elif condition := zones.on_failing(effect, victim):
        label = f"{name} {condition.name}"
    elif effect.kind == "heal":
        label = f"Heal {name}"
    else:
        darts = victims.missiles(aim, effect).count(victim) if effect.kind == "missiles" else None
        dice, label = aim.dice(effect, darts), f"Kill {name}"
        parts.append(f"{dice if dice.count else dice.plus} against {victim.health.hp} hp")
    if needed < victims.NO_SAVE:
        parts.append(f"saves on {needed} ({float(on_d20(needed)):.0%})")
    elif aim.spell.harmful and effect.condition and effect.kind != "turn":
        parts.append("no save")
    if not victims.works_on(aim.spell, effect, victim) or victims.stopped(view, aim, victim):
        parts = ["it is proof against this"]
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
