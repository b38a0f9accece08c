"""The parts of a hover card that do not depend on who acts first."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from game.battle.figure import Figure
from game.battle.orders import SHOVE_OR_TRIP, Act, Verb
from game.battle.ruleset import Forecast, Odds
from game.battle.view import View
from game.board.layout import Square
from game.content.phrases import counted, listed
from game.rules import magic, odds, psionics
from game.rules.attack import (
    Attack,
    ToHit,
    assassination_chance,
    damage_roll,
    is_backstab,
    out_of_reach,
    slays,
    to_hit,
)
from game.rules.attack_rate import attacks_left
from game.rules.magic.aiming import is_best_aimed_at_a_place
from game.rules.manoeuvres import forecast as manoeuvre_forecast
from game.rules.monster_powers.odds_rows import add_power_odds
from game.rules.reach import sees
from game.rules.roll_text import with_changes
from game.rules.segments.timing import WEAPON_VERBS, weapon_of
from game.rules.simple_actions import SIMPLE_ACTIONS


def share_true(outcomes: Sequence[bool]) -> Fraction:
    return Fraction(sum(outcomes), len(outcomes))


def attack_of(view: View, act: Act, at: Square | None) -> Attack | None:
    if act.verb not in WEAPON_VERBS or not act.targets:
        return None
    figure, verb = view.figure(act.who), act.verb
    target, weapon = view.figure(act.targets[0]), weapon_of(figure, act)
    shot, charge = verb is Verb.SHOOT, verb is Verb.CHARGE
    return Attack(figure, target, weapon, shot, charge, set=verb is Verb.SET, at=at)


def attack_count(view: View, attack: Attack) -> int:
    return max(1, attacks_left(view, attack.attacker, attack.weapon, attack.shot, attack.target))


def dice_text(attack: Attack) -> str:
    """Such as "d8+1", or "d3, d3 and d6" for a routine."""
    rolls = (damage_roll(attack, index) for index in range(1 + len(attack.weapon.routine)))
    return listed(str(replace(roll.dice, plus=roll.dice.plus + roll.bonus)) for roll in rolls)


def damage_text(attack: Attack, number: int, backstab: bool = False) -> str:
    """Such as "2 blows of d8+1 damage (halved by bone)"."""
    note, kind = damage_roll(attack, backstab=backstab).note, "shot" if attack.shot else "blow"
    count = f"{number} {kind}s of " if number > 1 and not attack.weapon.routine else ""
    return f"{count}{dice_text(attack)} damage" + f" ({note})" * bool(note)


def _roll_text(check: ToHit) -> str:
    """Such as "armour class 7 needs 13; 2 easier for charge"."""
    base = check.needed + sum(bonus for _, bonus in check.bonuses)
    why = f" ({', '.join(reason for reason, _ in check.ac_terms)})" if check.ac_terms else ""
    return with_changes(f"armour class {check.ac}{why} needs {base}", check.bonuses)


def weapon_card(view: View, act: Act, attack: Attack, number: int) -> Forecast:
    target, check = attack.target, to_hit(view, attack)
    verb = "Throw at" if attack.shot and attack.weapon.thrown else act.verb.capitalize()
    card = Forecast(f"{verb} {target.name}", needs=check.needed, obstacle=out_of_reach(view, attack))
    card.odds.append(Odds("Hit", odds.on_d20(check.needed), _roll_text(check)))
    backstab = is_backstab(view, attack)
    roll, card.damage = damage_roll(attack, backstab=backstab), damage_text(attack, number, backstab)
    working = f"{card.damage}, against {counted(target.health.hp, 'hit point')}"
    working = "it is helpless" if slays(view, attack) else working
    if outright := assassination_chance(view, attack):
        working = f"{outright}% outright, since it is surprised; or else {working}"
    card.odds.append(Odds("Kill", odds.kill_chance(view, attack, number), working, fells=target.name))
    card.warning = roll.immunity
    add_power_odds(view, card, attack, number)
    if images := target.count("images"):
        card.notes.append(f"Only 1 hit in {images + 1} finds it among its images.")
    return card


def assume_no_newcomer(view: View, card: Forecast, caster: Figure) -> None:
    """The odds of a spoiled spell count only the foes that see its caster now."""
    if any(foe.able and not foe.fleeing and not sees(view, foe, caster) for foe in view.foes(caster)):
        card.assumes.append(f"no other foe comes into sight of {caster.name}")


def _moving_target_warning(act: Act) -> str:
    if act.targets:
        return f"If {act.targets[0]} closes with your own first, the spell is withheld."
    return "Foes may leave this place before it lands. If your own enter it, the spell is withheld."


def non_weapon_card(view: View, act: Act, at: Square | None) -> Forecast:
    figure = view.figure(act.who)
    if act.verb is Verb.PSIONIC:
        card = psionics.forecast(view, figure, act, at)
        return replace(
            card, has_headline=len(card.odds) == 1
        )  # with more, it depends on the foe's secret defence
    if act.verb in SIMPLE_ACTIONS:
        return SIMPLE_ACTIONS[act.verb].forecast(view, act, at)
    if act.guards:
        return manoeuvre_forecast.of_guard(view, act)
    if act.verb in SHOVE_OR_TRIP:
        return manoeuvre_forecast.of_shove_or_trip(view, act, at)
    if act.verb is not Verb.CAST:
        return Forecast(act.verb.capitalize())
    spell = magic.spell_of(view, figure, act)
    aim = magic.aim(view, figure, spell, [view.figure(name) for name in act.targets], act.to, at)
    card = Forecast(spell.name.capitalize(), obstacle=aim.obstacle, area=list(aim.area), has_headline=True)
    magic.add_spell_odds(view, card, aim)
    if spell.about not in card.notes:
        card.notes.append(spell.about)
    if spell.aim == "area" and not aim.friends and magic.is_harmful(spell):
        aimed = f"It follows {act.targets[0]}" if act.targets else "Figures may move before it lands"
        card.assumes.append(f"nobody moves. {aimed}, and it is withheld if it would then catch your own")
        if is_best_aimed_at_a_place(view, spell) and any(f.able and f.rate for f in aim.targets):
            card.notes.insert(0, _moving_target_warning(act))
    return card
