"""The odds of an order under `revised`, exact under stated assumptions, from one side's view alone."""

from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from math import prod

from game.battle.components import NEVER, SEGMENTS
from game.battle.figure import Figure
from game.battle.orders import Act, Go, Refused, Verb
from game.battle.ruleset import Forecast, Odds
from game.battle.view import View
from game.board.layout import Square
from game.rules import magic, odds
from game.rules.attack import Attack, out_of_reach, to_hit
from game.rules.attack_rate import attacks_left, is_loaded
from game.rules.reach import in_contact, neighbours, within_blow
from game.rules.revised import timing
from game.rules.revised.first_strike import RevisedFirstStrikeOdds, describe_segments
from game.rules.revised.move_preview import planned_steps
from game.rules.segments import odds_cards, spoiling_odds
from game.rules.segments.given_orders import goes_by_orders, may_use_weapon_on
from game.rules.segments.order_checks import checked_act
from game.rules.segments.timing import can_be_spoiled, is_same_action


def forecast(view: View, act: Act, go: Go | None) -> Forecast:
    """An action that would be refused has no odds. The reason is its obstacle."""
    try:
        act = checked_act(view, act)
    except Refused as refused:
        return Forecast(act.verb.capitalize(), obstacle=str(refused))
    matchup, move = RevisedFirstStrikeOdds(view, act, go), act if act.verb is Verb.CHARGE else go
    stretches = planned_steps(view, move, act) if move else []
    at = stretches[-1].to if stretches else None
    attack = odds_cards.attack_of(view, act, at)
    card = _attack_card(matchup, act, attack) if attack else odds_cards.non_weapon_card(view, act, at)
    if foe := spoiling_odds.targeted_caster(view, act, card):
        _add_spoiling_theirs(matchup, card, act, attack, foe)
    if can_be_spoiled(view, matchup.figure, act):
        done = matchup.scores if card.obstacle else matchup.landing_segments(partial(_in_range, matchup, act))
        _add_spoil_odds(matchup, card, done)
    same = is_same_action(view.plan(matchup.figure).settled.act, act) or matchup.figure.status.attacks
    if view.clock.rolled and not same:
        when = f"segment {matchup.scores[0]}" if len(matchup.scores) == 1 else "a segment later"
        card.notes.append(f"A change of action costs a segment: {when}.")
    if provoked := sorted({name for stretch in stretches for name in stretch.provokes}):
        card.notes.append(f"On the way, gives an opening at +4 to {' or '.join(provoked[:3])}.")
    return card


def _attack_card(matchup: RevisedFirstStrikeOdds, act: Act, attack: Attack) -> Forecast:
    view, figure, weapon, shot = matchup.view, matchup.figure, attack.weapon, attack.shot
    card = odds_cards.weapon_card(view, act, attack, number := odds_cards.attack_count(view, attack))
    if not card.obstacle and may_use_weapon_on(view, attack.target, figure):
        _add_first_strike(matchup, card, attack)
    if shot:
        _add_stray_odds(view, card, attack, number)
        if not is_loaded(view, figure, weapon):
            still = figure.gear.reloading.get(weapon.title)
            note = f"Must stand still for {still} more to reload." if still else "Cannot reload this round."
            card.notes.append(note)
    return card


def _attack_segments(matchup: RevisedFirstStrikeOdds, attack: Attack) -> list[int]:
    view, figure = matchup.view, matchup.figure
    if attack.charge:
        return matchup.landing_segments(cache(lambda at: in_contact(view, figure, attack.target, at)))
    earliest = matchup.reloaded_in(figure, attack.weapon) if attack.shot else 0
    return matchup.landing_segments(
        cache(lambda at: not out_of_reach(view, replace(attack, at=at))), earliest
    )


def _add_first_strike(matchup: RevisedFirstStrikeOdds, card: Forecast, attack: Attack) -> None:
    view, foe = matchup.view, attack.target
    held, theirs = foe.gear.in_hand, matchup.foe_scores(foe)
    mine = _attack_segments(matchup, attack)
    if theirs == [NEVER]:
        working = f"{'segment ' * (min(mine) <= SEGMENTS)}{describe_segments(mine)}; it has no blow to come"
        card.first_strike = odds_cards.share_true([each <= SEGMENTS for each in mine])
        card.odds.append(Odds("Strike first", card.first_strike, working, timing=True))
        return
    leads = []  # by how much the figure is ahead, in each way that the dice could fall
    for score, own in zip(matchup.scores, mine, strict=True):
        ready = _foe_ready_in(matchup, attack, score)
        leads += [_lead(attack, own, max(ready, other)) for other in theirs]
    working = f"segment {describe_segments(mine)} against its {describe_segments(theirs)}"
    if attack.charge and held.melee:
        own_length = f"{attack.weapon.length:g} ft of {attack.weapon.name}"
        working += f"; on arrival, {own_length} against {held.length:g} ft of {held.name}"
    if together := odds_cards.share_true([lead == 0 for lead in leads]):
        working += f"; {float(together):.0%} a tie"
    card.first_strike = odds_cards.share_true([lead > 0 for lead in leads])
    card.odds.append(Odds("Strike first", card.first_strike, working, timing=True))
    if not view.clock.rolled or view.clock.planner:
        guess = f" and uses its {held.name}, at speed {timing.weapon_modifier(foe, held)}"
    else:
        guess = "" if view.open_table or goes_by_orders(view) else ", and acts at one of the “?” on the track"
    card.assumes.append(f"{foe.name} stays put{guess}")


def _foe_ready_in(matchup: RevisedFirstStrikeOdds, attack: Attack, score: int) -> int:
    """The first segment in which the target could strike back. It holds its blow until the figure comes."""
    foe, held = attack.target, attack.target.gear.in_hand
    if not held.melee:
        return matchup.reloaded_in(foe, held)
    if attack.shot:
        return matchup.now
    return matchup.first_segment_on(
        score, lambda at: within_blow(matchup.view, matchup.figure, foe, held, at)
    )


def _lead(attack: Attack, own: int, theirs: int) -> float:
    """Above 0 if the attack comes first, and 0 if the two are simultaneous."""
    held = attack.target.gear.in_hand
    if own > SEGMENTS:
        return -1
    if attack.charge and theirs >= own:
        # A blow still to come meets the charge, and base contact stops a shot.
        return attack.weapon.length - held.length if held.melee else 1
    return theirs - own


def _add_stray_odds(view: View, card: Forecast, attack: Attack, number: int) -> None:
    shooter = attack.attacker
    others = [each for each in neighbours(view, attack.target) if each is not shooter]
    friends = [each for each in others if not each.opposes(shooter)]
    if not friends:
        return
    needs = [to_hit(view, replace(attack, target=friend)).needed for friend in friends]
    safe = Fraction(1)
    for needed in odds.needed_rolls(view, attack, number):
        hits = sum(20 - roll >= need for roll in range(1, min(21, needed)) for need in needs)
        safe *= 1 - Fraction(hits, 20 * len(others))
    working = f"a miss flies at one of {len(others)} near it, and {len(friends)} of those are yours"
    working = "a miss flies at the friend beside it" if len(others) == 1 else working
    card.odds.append(Odds("Stray hits a friend", 1 - safe, working, risk=True))


def _in_range(matchup: RevisedFirstStrikeOdds, act: Act, at: Square) -> bool:
    view, targets = matchup.view, [matchup.view.figure(name) for name in act.targets]
    spell = magic.spell_of(view, matchup.figure, act)
    return not magic.aim(view, matchup.figure, spell, targets, act.to, at).obstacle


def _add_spoiling_theirs(
    matchup: RevisedFirstStrikeOdds, card: Forecast, act: Act, attack: Attack | None, foe: Figure
) -> None:
    view = matchup.view
    if attack and not attack.set:
        wounds = spoiling_odds.weapon_wounds(view, attack, odds_cards.attack_count(view, attack))
        mine = _attack_segments(matchup, attack)
    elif wounds := spoiling_odds.spell_wounds(card, foe):
        mine = matchup.landing_segments(partial(_in_range, matchup, act))
    else:
        return
    theirs, assumption = _spell_segments(view, foe)
    first = odds_cards.share_true([own < other for own in mine for other in theirs])
    working = f"by a wound first: segment {describe_segments(mine)} against its {describe_segments(theirs)}"
    spoiling_odds.add_row(card, wounds * first, working, assumption)


def _spell_segments(view: View, foe: Figure) -> tuple[list[int], str]:
    """The equally likely segments in which a foe's spell is complete, and what that assumes."""
    marks = [mark for mark in view.marks() if mark.side == foe.side] if view.clock.rolled else []
    if known := [mark.segment for mark in marks if mark.who == foe.name]:
        return known[:1], f"{foe.name} keeps to its spell"
    if not marks:
        time = spoiling_odds.spell_time(view, foe)
        speed = max(0, time - max(0, foe.profile.reaction))
        return [die + speed for die in range(1, 7)], spoiling_odds.spell_assumption(view, foe)
    side = [each for each in view.figures if each.side == foe.side and each.able]
    weapons = ((each, each.gear.in_hand) for each in side if not each.status.casting)
    latest = max((6 + timing.weapon_modifier(*each) for each in weapons), default=0)
    late = [mark.segment for mark in marks if mark.segment > latest]
    if len(late) >= sum(each.status.casting for each in side) and late:
        return late, "its spell is a “?” that is too late for the others' weapons"
    return [mark.segment for mark in marks], "its spell is any one of the “?” on the track"


def _add_spoil_odds(matchup: RevisedFirstStrikeOdds, card: Forecast, mine: list[int]) -> None:
    view, caster = matchup.view, matchup.figure
    threats: list[tuple[list[int], Fraction]] = []  # when each foe's attack might land, and its chance to hit
    for foe in view.foes(caster):
        may_attack = not foe.status.casting and spoiling_odds.could_find(view, foe, caster)
        may_attack = may_attack and may_use_weapon_on(view, foe, caster)
        if may_attack and min(when := matchup.foe_attack_segments(foe)) < max(mine):
            weapon = foe.gear.in_hand
            attack = Attack(foe, caster, weapon, shot=not weapon.melee, at_caster=True)
            number = attacks_left(view, foe, weapon, attack.shot, caster)
            threats.append((when, odds.hit_chance(view, attack, number)))
    if not threats and goes_by_orders(view):
        card.notes.append(spoiling_odds.NO_ORDER_TO_SPOIL)
        return
    safe = []
    for own in mine:
        misses = (1 - hit * odds_cards.share_true([each < own for each in when]) for when, hit in threats)
        safe.append(prod(misses, start=Fraction(1)))
    foes = f"{len(threats) or 'no'} {'foe' if len(threats) < 2 else 'foes'}"
    working = f"done in segment {describe_segments(mine)}; {foes} could hit sooner"
    label = spoiling_odds.own_spell_label(len(threats))
    card.odds.append(Odds(label, 1 - sum(safe, Fraction(0)) / len(safe), working, risk=True, timing=True))
    if threats:
        who = "each foe that is sent at it" if goes_by_orders(view) else "every foe in sight"
        card.assumes.append(f"{who} shoots at {caster.name}, or walks straight up unhindered")
    odds_cards.assume_no_newcomer(view, card, caster)
