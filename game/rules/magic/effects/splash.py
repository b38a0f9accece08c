"""A thrown flask's damage: its dice to whoever it hits, and a splash to the rest of its area."""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from math import inf

from game.battle import events
from game.battle.dice import RollReason
from game.battle.figure import Figure
from game.battle.ruleset import Forecast, Odds
from game.battle.state import BattleState
from game.content.catalogue.checks.validation import Faults
from game.content.catalogue.records import NO_DICE, Effect, Spell
from game.content.notation import Roll
from game.content.phrases import counted, some_listed
from game.rules.exchange import Exchange
from game.rules.magic import flasks, zones
from game.rules.magic.aiming import Aim
from game.rules.magic.effect_kind import Appraiser
from game.rules.magic.effect_phrases import damage_text
from game.rules.magic.effects.condition import impose
from game.rules.magic.effects.damage import DamageEffect
from game.rules.magic.forecast import MAX_ROWS
from game.rules.magic.targets import reaches, works_on
from game.rules.modifiers import after_resistance
from game.rules.odds import damage_to_kill, totals
from game.rules.roll_text import with_changes

# For the AI, in hit points.
_FLASK_COST = 1.5
_NEEDED_VALUE = 2.0  # multiplies the damage to a foe that calls for the flask
_FRIEND_COST = 4.0  # multiplies the damage to a friend


class SplashEffect(DamageEffect):
    name = "splash"
    rolls_dice = needs_area = True
    spell_kind = "flask"
    values = ("splash_die", "splash_plus")

    def faults(self, effect: Effect, spell: Spell) -> Faults:
        yield from super().faults(replace(effect, condition=None), spell)
        if effect.condition and (effect.condition.counts or not effect.rounds):
            yield ("condition",), "it needs `rounds`, and a condition that counts nothing. Change it."
        if spell.aim != "area" or (spell.area and spell.area.shape not in ("burst", "square")):
            yield ("kind",), 'a flask needs `aim = "area"`, and a burst or a square. Change them.'
        if spell.save or spell.effects[1:]:
            yield ("kind",), "a flask has one effect, and no save. Remove the rest."

    def apply(self, exchange: Exchange, aim: Aim, effect: Effect) -> None:
        battle, by = exchange.battle, aim.caster.name
        for target in sorted(_wetted(aim), key=lambda each: each is not aim.aimed_figure):
            if target is not aim.aimed_figure:
                if works_on(aim.spell, effect, target.profile):
                    _wound(exchange, target, by, _splash(effect), effect.element, "splashed")
            elif reaches(battle, aim, effect, target):
                _wound(exchange, target, by, aim.dice(effect), effect.element, "a direct hit")
                impose(exchange, aim, effect, target)
        if effect.element == "fire":
            zones.burn(exchange, aim)

    def forecast(self, state: BattleState, card: Forecast, aim: Aim, effect: Effect) -> bool:
        if aim.obstacle:
            return True
        check, mark, landings = (
            flasks.roll_needed(state, aim),
            flasks.mark_of(state, aim),
            flasks.landings(state, aim),
        )
        plain = check.needed + sum(bonus for _, bonus in check.bonuses)
        working = with_changes(f"armour class {check.ac} needs {plain}", check.bonuses)
        own = bool(mark and not mark.opposes(aim.caster))
        card.odds.append(
            Odds(f"Hit {mark.name if mark else 'that square'}", landings[0].chance, working, own)
        )
        card.needs, risks = None if own else check.needed, _risks(landings, effect)
        for figure in sorted(risks, key=lambda each: (each.opposes(aim.caster), each.name))[: MAX_ROWS - 1]:
            card.odds.append(_row(aim, figure, risks[figure], figure is mark))
        if aim.friends:
            card.notes.append(f"It would splash your own: {some_listed(each.name for each in aim.friends)}.")
        if strayed := [f.name for f in risks if not f.opposes(aim.caster) and f not in aim.friends]:
            card.notes.append(f"A miss could splash your own: {some_listed(strayed)}.")
        if mark and not works_on(aim.spell, effect, mark.profile):
            card.notes.append(f"It does nothing to {mark.name}.")
        return True

    def most_ai_value(self, aim: Aim) -> float:
        """It may land on others than its targets, and goes on burning."""
        return inf

    def ai_value(self, ai: Appraiser, aim: Aim, effect: Effect) -> float:
        """A friend is risked only for a foe that calls for the flask, and never if that could fell it."""
        mark, total = flasks.mark_of(ai.view, aim), -_FLASK_COST
        risks = _risks(flasks.landings(ai.view, aim), effect)
        needed = any(_calls_for(effect, each) for each in _wetted(aim) if each.opposes(ai.caster))
        if not needed and any(_calls_for(effect, foe) for foe in ai.view.foes(ai.caster)):
            return 0
        for figure, chances in risks.items():
            hp = max(1, figure.health.hp)
            mean = sum(float(chance) * min(hp, amount) for amount, chance in chances.items())
            if not figure.opposes(ai.caster) or figure.charmed_from == ai.caster.side:
                if not needed or max(chances) >= hp:
                    return 0
                total -= _FRIEND_COST * mean
            elif not figure.fighting:  # it will not rise again
                total += float(sum(chances.values())) * figure.health.full / 2 * _calls_for(effect, figure)
            elif ai.is_worth_harming(figure):
                later = _later(effect).mean / 2 * (figure is mark and hp > max(chances) / 2)
                total += (mean + later) * (_NEEDED_VALUE if _calls_for(effect, figure) else 1)
        return total

    def describe(self, effect: Effect, spell: Spell) -> str:
        splash = _splash(effect)
        later = f", which leaves its victim {effect.condition.name}" if effect.condition else ""
        return (
            f"Thrown with a roll to hit, for {effect.dice} {damage_text(effect)}{later}. "
            f"Others in its area take {splash if splash.count else splash.plus}. "
            "A miss lands on the next square."
        )


def _wound(exchange: Exchange, target: Figure, by: str, dice: Roll, element: str | None, note: str) -> None:
    faces = exchange.battle.dice.faces(by, "damage", dice, RollReason("rolls damage to", target.name))
    rolled = sum(faces) + dice.plus
    if amount := after_resistance(target.profile, element, rolled, len(faces)):
        note += ", resisted" if amount < rolled else ", a weakness" * (amount > rolled)
        exchange.wound(
            events.Damaged(target.name, amount, 0, by, dice.sides, faces, dice.plus, note), element
        )


def _splash(effect: Effect) -> Roll:
    sides = effect.values["splash_die"]
    return Roll(1 if sides else 0, sides or 1, effect.values["splash_plus"])


def _later(effect: Effect) -> Roll:
    """The first damage that a direct hit's condition does."""
    return next(iter(effect.condition.dice_by_round.values()), NO_DICE) if effect.condition else NO_DICE


def _wetted(aim: Aim) -> tuple[Figure, ...]:
    return aim.targets + aim.fallen


def _calls_for(effect: Effect, foe: Figure) -> bool:
    """Whether the element stops the foe's regeneration, or is its weakness."""
    profile = foe.profile
    sears = profile.regenerates and effect.element in profile.regenerates.never
    return bool(sears) or after_resistance(profile, effect.element, 10, 1) > 10


def _risks(landings: list[flasks.Landing], effect: Effect) -> dict[Figure, dict[int, Fraction]]:
    """For each figure that could be hurt at once, the chance of each amount."""
    shares: dict[tuple[Figure, Roll], Fraction] = defaultdict(Fraction)
    for chance, aim in landings:
        for figure in _wetted(aim) if chance else ():
            if works_on(aim.spell, effect, figure.profile):
                shares[figure, aim.dice(effect) if figure is aim.aimed_figure else _splash(effect)] += chance
    risks: dict[Figure, dict[int, Fraction]] = defaultdict(lambda: defaultdict(Fraction))
    for (figure, dice), chance in shares.items():
        for total, share in totals(dice):
            if amount := after_resistance(figure.profile, effect.element, total, dice.count):
                risks[figure][amount] += chance * share
    return risks


def _row(aim: Aim, figure: Figure, chances: dict[int, Fraction], is_mark: bool) -> Odds:
    own, span = not figure.opposes(aim.caster), f"{min(chances)} to {max(chances)} damage"
    hurt = Odds(f"Hurt {figure.name}", sum(chances.values(), Fraction(0)), span, own)
    if own or not is_mark or not figure.fighting:
        return hurt
    kills = sum((each for amount, each in chances.items() if amount >= damage_to_kill(figure)), Fraction(0))
    working = f"{span} at once, against {counted(figure.health.hp, 'hit point')}"
    return Odds(f"Kill {figure.name}", kills, working, fells=figure.name, instead=hurt)
