"""The chance of wounding a caster before its spell is complete. Each rule set supplies the timing."""

from fractions import Fraction
from math import prod

from game.battle.figure import Figure
from game.battle.orders import Act
from game.battle.ruleset import Forecast, Odds
from game.battle.view import View
from game.board.line_of_sight import in_sight
from game.rules import odds
from game.rules.attack import Attack, damage_roll
from game.rules.reach import sees, within_blow
from game.rules.segments.given_orders import goes_by_orders, ordered_spell
from game.rules.segments.timing import casting_left, label

ASSUMED_TIME = 3  # segments; a foe's spell is secret, and this is a fireball's
NO_ORDER_TO_SPOIL = "No foe has been ordered to attack in time to spoil it."


def targeted_caster(view: View, act: Act, card: Forecast) -> Figure | None:
    """The foe that the action is aimed at, if it is casting or, before the roll, might cast."""
    if card.obstacle or not act.targets:
        return None
    foe = view.figure(act.targets[0])
    may_cast = foe.profile.caster and foe.steady and view.clock.declaring and not view.clock.in_surprise
    may_cast = may_cast and (not goes_by_orders(view) or bool(ordered_spell(view, foe)))
    return (
        foe if foe.able and foe.opposes(view.figure(act.who)) and (foe.status.casting or may_cast) else None
    )


def spell_time(view: View, foe: Figure) -> int:
    """The segments that the foe's spell is taken to need."""
    order = ordered_spell(view, foe)
    return casting_left(view, foe, order) if order else ASSUMED_TIME


def spell_assumption(view: View, foe: Figure) -> str:
    order = ordered_spell(view, foe)
    return (
        f"{foe.name} keeps to {label(order)}"
        if order
        else f"{foe.name} casts a spell of {ASSUMED_TIME} segments"
    )


def could_find(view: View, foe: Figure, caster: Figure) -> bool:
    """A shot needs sight. A blow does not, so invisibility, darkness and blindness only make it harder."""
    if sees(view, foe, caster):
        return True
    weapon = foe.gear.in_hand
    return weapon.melee and (
        within_blow(view, foe, caster, weapon) or in_sight(view.board, foe.at, caster.at)
    )


def weapon_wounds(view: View, attack: Attack, number: int, finds: Fraction = Fraction(1)) -> Fraction:
    """The chance of any wound in `number` attacks. `finds` is that of a shot going to its own target."""
    if damage_roll(attack).immunity or not number:
        return Fraction(0)
    finds /= 1 + attack.target.count("images")
    misses = (1 - finds * odds.on_d20(needed) for needed in odds.needed_rolls(view, attack, number))
    return 1 - prod(misses, start=Fraction(1))


def spell_wounds(card: Forecast, foe: Figure) -> Fraction:
    return next(
        (row.instead.chance for row in card.odds if row.fells == foe.name and row.instead), Fraction(0)
    )


def add_row(card: Forecast, chance: Fraction, working: str, assumption: str) -> None:
    """It heads a spell's card. A weapon's card keeps its roll to hit as the headline."""
    heads = card.needs is None and chance > 0
    card.odds.insert(0 if heads else 1, Odds("Spoil its spell", chance, working))
    card.notes.insert(0, f"Spoiling it assumes that {assumption}.")  # not small print, which may be left out


def own_spell_label(foes: int) -> str:
    """Many foes seldom all pick the caster, so the label carries that assumption."""
    return "Spoiled" if foes < 2 else f"Spoiled if {'both' if foes == 2 else f'all {foes}'} go for it"
