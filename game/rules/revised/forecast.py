"""The odds of an order, exact under stated assumptions, from a side's view and nothing more."""

from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from math import prod

from game.battle.components import NEVER, SEGMENTS
from game.battle.orders import Act, Go, Refused, Verb
from game.battle.ruleset import Forecast, Odds
from game.battle.view import View
from game.board.layout import Square
from game.rules import magic, odds
from game.rules.attack import Attack, attacks_left, loaded, out_of_reach, to_hit
from game.rules.reach import in_contact, neighbours, sees, within_blow
from game.rules.revised import timing
from game.rules.revised.first_strike import RevisedFirstStrikeOdds, in_words
from game.rules.revised.move_preview import itinerary
from game.rules.segments.forecast import (
    assume_no_newcomer,
    attack_of,
    attacks_in,
    chance,
    other_card,
    weapon_card,
)
from game.rules.segments.order_checks import completed
from game.rules.segments.timing import can_be_spoiled, is_new_target_only


def forecast(view: View, act: Act, go: Go | None) -> Forecast:
    """An action that could not be ordered has no odds, only the reason as its obstacle."""
    try:
        act = completed(view, act)
    except Refused as refused:
        return Forecast(act.verb.capitalize(), obstacle=str(refused))
    race, move = RevisedFirstStrikeOdds(view, act, go), act if act.verb is Verb.CHARGE else go
    stretches = itinerary(view, move, act) if move else []
    at = stretches[-1].to if stretches else None
    card = _weapon(race, act, attack) if (attack := attack_of(view, act, at)) else other_card(view, act, at)
    if can_be_spoiled(view, race.figure, act):
        _spoiling(race, card, race.scores if card.obstacle else race.landings(partial(_in_range, race, act)))
    same = is_new_target_only(view.plan(race.figure).settled.act, act) or race.figure.status.attacks
    if view.clock.rolled and not same:
        when = f"segment {race.scores[0]}" if len(race.scores) == 1 else "a segment later"
        card.notes.append(f"A change of action costs a segment: {when}.")
    if provoked := sorted({name for stretch in stretches for name in stretch.provokes}):
        card.notes.append(f"On the way, gives an opening at +4 to {' or '.join(provoked[:3])}.")
    return card


def _weapon(race: RevisedFirstStrikeOdds, act: Act, attack: Attack) -> Forecast:
    view, figure, weapon, shot = race.view, race.figure, attack.weapon, attack.shot
    card = weapon_card(view, act, attack, number := attacks_in(view, attack))
    if not card.obstacle:
        _first_strike(race, card, attack)
    if shot:
        _strays(view, card, attack, number)
        if not loaded(view, figure, weapon):
            still = figure.gear.reloading.get(weapon.title)
            card.notes.append(
                f"Must stand still for {still} more to reload." if still else "Cannot reload this round."
            )
    return card


def _first_strike(race: RevisedFirstStrikeOdds, card: Forecast, attack: Attack) -> None:
    view, figure, foe = race.view, race.figure, attack.target
    held, theirs = foe.gear.in_hand, race.foe_scores(foe)
    if attack.charge:
        mine = race.landings(cache(lambda at: in_contact(view, figure, foe, at)))
    else:
        earliest = race.reloaded(figure, attack.weapon) if attack.shot else 0
        mine = race.landings(cache(lambda at: not out_of_reach(view, replace(attack, at=at))), earliest)
    if theirs == [NEVER]:
        working = f"{'segment ' * (min(mine) <= SEGMENTS)}{in_words(mine)}; it has no blow to come"
        card.odds.append(Odds("Strike first", chance([each <= SEGMENTS for each in mine]), working))
        return
    leads = []  # by how much the figure is ahead, in each way that the dice could fall
    for score, own in zip(race.scores, mine, strict=True):
        ready = _ready(race, attack, score)
        leads += [_lead(attack, own, max(ready, other)) for other in theirs]
    working = f"segment {in_words(mine)} against {in_words(theirs)}"
    if attack.charge and held.melee:
        own_length = f"{attack.weapon.length:g} ft of {attack.weapon.name}"
        working += f"; on arrival, {own_length} against {held.length:g} of {held.name}"
    if together := chance([lead == 0 for lead in leads]):
        working += f"; {float(together):.0%} a tie"
    card.odds.append(Odds("Strike first", chance([lead > 0 for lead in leads]), working))
    if not view.clock.rolled or view.clock.planner:
        guess = f" and uses its {held.name}, at speed {timing.weapon_modifier(foe, held)}"
    else:
        guess = "" if view.open_table else ", and acts at one of the “?” on the track"
    card.assumes.append(f"{foe.name} stays put{guess}")


def _ready(race: RevisedFirstStrikeOdds, attack: Attack, score: int) -> int:
    """The first segment in which the target could answer. It holds its blow for one who comes to it."""
    foe, held = attack.target, attack.target.gear.in_hand
    if not held.melee:
        return race.reloaded(foe, held)
    if attack.shot:
        return race.now
    return race.reached(score, lambda at: within_blow(race.view, race.figure, foe, held, at))


def _lead(attack: Attack, own: int, theirs: int) -> float:
    """Above 0 if the attack comes first, and 0 if the two are simultaneous."""
    held = attack.target.gear.in_hand
    if own > SEGMENTS:
        return -1
    if attack.charge and theirs >= own:
        # A blow still to come meets the charge, and base contact stops a shot.
        return attack.weapon.length - held.length if held.melee else 1
    return theirs - own


def _strays(view: View, card: Forecast, attack: Attack, number: int) -> None:
    shooter = attack.attacker
    others = [each for each in neighbours(view, attack.target) if each is not shooter]
    friends = [each for each in others if not each.opposes(shooter)]
    if not friends:
        return
    needs = [
        to_hit(view, Attack(shooter, friend, attack.weapon, True, at=attack.at)).needed for friend in friends
    ]
    each_shot = [
        Fraction(
            sum(20 - roll >= need for roll in range(1, min(21, needed)) for need in needs), 20 * len(others)
        )
        for needed in odds.needs(view, attack, number)
    ]
    risk = 1 - prod((1 - each for each in each_shot), start=Fraction(1))
    working = (
        f"a miss, {len(friends)} in {len(others)} to pick a friend, then 20 − the die needs {min(needs)}"
    )
    card.odds.append(Odds("Stray hits a friend", risk, working, risk=True))


def _in_range(race: RevisedFirstStrikeOdds, act: Act, at: Square) -> bool:
    view, targets = race.view, [race.view.figure(name) for name in act.targets]
    return not magic.aim(
        view, race.figure, magic.spell_of(view, race.figure, act), targets, act.to, at
    ).obstacle


def _spoiling(race: RevisedFirstStrikeOdds, card: Forecast, mine: list[int]) -> None:
    view, caster = race.view, race.figure
    threats: list[tuple[list[int], Fraction]] = []  # when each foe's attack might land, and its chance to hit
    for foe in view.foes(caster):
        if (
            not foe.status.casting
            and sees(view, foe, caster)
            and min(when := race.onslaught(foe)) < max(mine)
        ):
            weapon = foe.gear.in_hand
            attack = Attack(foe, caster, weapon, shot=not weapon.melee, at_caster=True)
            number = attacks_left(view, foe, weapon, attack.shot, caster)
            threats.append((when, odds.to_hit_at_all(view, attack, number)))
    safe = [
        prod((1 - hit * chance([s < own for s in when]) for when, hit in threats), start=Fraction(1))
        for own in mine
    ]
    foes = f"{len(threats) or 'no'} {'foe' if len(threats) < 2 else 'foes'}"
    working = f"done in segment {in_words(mine)}; {foes} could hit sooner"
    card.odds.append(Odds("Spoiled", 1 - sum(safe, Fraction(0)) / len(safe), working, risk=True))
    if threats:
        card.assumes.append(f"every foe in sight goes straight for {caster.name} with the weapon in its hand")
    assume_no_newcomer(view, card, caster)
