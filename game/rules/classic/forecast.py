"""The odds of an order and the stakes of the roll under `classic`, from one side's view alone."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import comb, prod

from game.battle.components import USUAL
from game.battle.figure import Figure
from game.battle.orders import Act, Go, Refused, Verb
from game.battle.ruleset import Forecast, Odds
from game.battle.view import View
from game.content.phrases import counted
from game.rules import odds
from game.rules.attack import Attack
from game.rules.attack_rate import attacks_left
from game.rules.classic import timing
from game.rules.classic.actions import shot_candidates
from game.rules.classic.first_strike import ROLLS, ClassicFirstStrikeOdds, PossibleAttack, share_of_rolls
from game.rules.classic.initiative import most_at_stake
from game.rules.classic.move_preview import loses_blow_by_closing, planned_steps
from game.rules.reach import within_blow
from game.rules.segments import odds_cards, spoiling_odds
from game.rules.segments.given_orders import goes_by_orders
from game.rules.segments.order_checks import checked_act
from game.rules.segments.timing import can_be_spoiled, label, pending_act

_NOUNS = {Verb.STRIKE: "blow", Verb.SHOOT: "shot", Verb.SET: "set weapon"}


def forecast(view: View, act: Act, go: Go | None) -> Forecast:
    """An action that would be refused has no odds. The reason is its obstacle."""
    try:
        act = checked_act(view, act)
    except Refused as refused:
        return Forecast(act.verb.capitalize(), obstacle=str(refused))
    figure = view.figure(act.who)
    spell = can_be_spoiled(view, figure, act)
    move = act if act.verb is Verb.CHARGE else None if spell else go
    stretches = planned_steps(view, move) if move else []
    at = stretches[-1].to if stretches else None
    before_roll = view.clock.declaring and not view.clock.in_surprise
    if attack := odds_cards.attack_of(view, act, at):
        card = odds_cards.weapon_card(view, act, attack, number := odds_cards.attack_count(view, attack))
        if attack.shot:
            _add_melee_odds(view, card, attack, number)
        if loses_blow_by_closing(view, figure, act, go):
            could = "" if view.refusal(replace(act, verb=Verb.CHARGE)) else " A charge would."
            card.notes.append(f"Closing brings no blow this round.{could}")
        elif before_roll and not card.obstacle:
            _add_first_strike(ClassicFirstStrikeOdds(view, act), card, attack)
    else:
        card = odds_cards.non_weapon_card(view, act, at)
        if spell and before_roll:
            _add_spoil_odds(ClassicFirstStrikeOdds(view, act), card)
            odds_cards.assume_no_newcomer(view, card, figure)
    foe = spoiling_odds.targeted_caster(view, act, card) if before_roll else None
    if foe and not (attack and (attack.set or loses_blow_by_closing(view, figure, act, go))):
        _add_spoiling_theirs(ClassicFirstStrikeOdds(view, act), card, attack, foe)
    if card.assumes and not _is_two_sided(view):
        card.assumes.append("only these two sides roll")
    if foes := sorted({name for stretch in stretches for name in stretch.provokes}):
        card.notes.append(f"Breaking away gives a free blow at +4 to {' and '.join(foes[:3])}.")
    return card


def _in_words(share: Fraction) -> str:
    return f"{share.numerator} in {share.denominator}"


def _add_melee_odds(view: View, card: Forecast, attack: Attack, number: int) -> None:
    crowd = shot_candidates(view, attack)
    if len(crowd) == 1:
        return
    find_chance = Fraction(crowd.count(attack.target), len(crowd))
    hit, kill, *others = card.odds
    card.odds[2:] = [each for each in others if each.risk]  # a rider's chance assumes that the shot finds it
    working = f"{_in_words(find_chance)} to find it in the melee; then {hit.breakdown}"
    card.odds[0] = replace(hit, chance=find_chance * hit.chance, breakdown=working)
    card.odds[1] = replace(kill, chance=_kill_chance(view, attack, number, find_chance))
    friends = [each for each in crowd if not each.opposes(attack.attacker)]
    if friends:
        hits = (odds.hit_chance(view, replace(attack, target=friend), 1) for friend in friends)
        each_shot = sum(hits, Fraction(0)) / len(crowd)
        working = f"{_in_words(Fraction(len(friends), len(crowd)))} of the melee, by size, is your own"
        card.odds.append(Odds("Hits a friend", 1 - (1 - each_shot) ** number, working, risk=True))


def _kill_chance(view: View, attack: Attack, shots: int, find_chance: Fraction) -> Fraction:
    """Summed over how many of the shots find the target."""
    total, misses = Fraction(0), 1 - find_chance
    for n in range(1, shots + 1):
        total += comb(shots, n) * find_chance**n * misses ** (shots - n) * odds.kill_chance(view, attack, n)
    return total


def _add_first_strike(matchup: ClassicFirstStrikeOdds, card: Forecast, attack: Attack) -> None:
    if threat := matchup.threat(attack.target):
        first, together, _ = matchup.outcomes([threat])
        card.odds.append(_first_odds("Strike first", first, together))
        card.first_strike = share_of_rolls(first)
        does = "keeps to its" if threat.order else "answers with a"
        card.assumes.append(f"{attack.target.name} {does} {threat.noun}")


def _first_odds(label: str, first: list[tuple[int, int]], together: list[tuple[int, int]]) -> Odds:
    working = "on every roll" if len(first) == len(ROLLS) else f"on {len(first) or 'none'} of the 36 rolls"
    working += f", and a tie on {len(together)}" * bool(together)
    return Odds(label, share_of_rolls(first), working, timing=True)


def _hit_chance(view: View, threat: PossibleAttack) -> Fraction:
    attack = threat.attack
    number = 1 if attack.shot else attacks_left(view, attack.attacker, attack.weapon, False, attack.target)
    return Fraction(1) if threat.spell else odds.hit_chance(view, attack, number)


def _is_two_sided(view: View) -> bool:
    return len({figure.side for figure in view.figures if figure.able}) <= 2


def _add_spoiling_theirs(
    matchup: ClassicFirstStrikeOdds, card: Forecast, attack: Attack | None, foe: Figure
) -> None:
    view = matchup.view
    early = [_share_before_spell(matchup, attack, foe, *dice) for dice in ROLLS]
    if attack:
        crowd = shot_candidates(view, attack) if attack.shot else [foe]
        finds, number = Fraction(crowd.count(foe), len(crowd)), odds_cards.attack_count(view, attack)
        wounds = {s: spoiling_odds.weapon_wounds(view, attack, int(number * s), finds) for s in set(early)}
        chance = sum((wounds[share] for share in early), Fraction(0))
    elif hurts := spoiling_odds.spell_wounds(card, foe):
        chance = hurts * sum(early)
    else:
        return
    working = f"by a wound first: in time on {sum(map(bool, early)) or 'none'} of the 36 rolls"
    spoiling_odds.add_row(card, chance / len(ROLLS), working, spoiling_odds.spell_assumption(view, foe))


def _share_before_spell(
    matchup: ClassicFirstStrikeOdds, attack: Attack | None, foe: Figure, die: int, their_die: int
) -> Fraction:
    """The share of the action's blows or shots that land before the foe's spell, on one roll of the dice."""
    view, figure, act = matchup.view, matchup.figure, matchup.act
    time = spoiling_odds.spell_time(view, foe)
    done = die + time - 1
    moments = [matchup.own_moment(their_die), *timing.moments(view, figure, act, their_die)[1:]]
    plain_blow = attack and act.verb is Verb.STRIKE and moments == [(their_die, USUAL)]
    timed = plain_blow and view.rules.chosen["speed_factors"]
    if attack and timed and within_blow(view, figure, foe, attack.weapon):
        moments = [timing.TimedCast(their_die, time, done).adjust_blow(moments[0], attack.weapon, die)]
    return odds_cards.share_true([each < (done, USUAL) for each in moments])


def _add_spoil_odds(matchup: ClassicFirstStrikeOdds, card: Forecast) -> None:
    view, threats = matchup.view, matchup.threats
    if not threats and goes_by_orders(view):
        card.notes.append(spoiling_odds.NO_ORDER_TO_SPOIL)
        return
    if not threats:
        card.odds.append(
            Odds("Spoiled", Fraction(0), "no foe can reach the caster this round", risk=True, timing=True)
        )
        return
    misses, safe = [(threat, 1 - _hit_chance(view, threat)) for threat in threats], []
    for die, their_die in ROLLS:
        own = matchup.own_moment(their_die)
        sooner = (miss for threat, miss in misses if matchup.foe_moment(threat, die, their_die) < own)
        safe.append(prod(sooner, start=Fraction(1)))
    first, together, after = matchup.outcomes(threats)
    card.odds.append(_first_odds("Goes off first", first, together))
    working = f"a foe is first on {len(after)} of the 36 rolls, and must then hit"
    working = working if after else "no foe can be first"
    card.odds.append(
        Odds(
            spoiling_odds.own_spell_label(len(threats)),
            1 - sum(safe, Fraction(0)) / len(ROLLS),
            working,
            risk=True,
            timing=True,
        )
    )
    has_spell = any(threat.spell for threat in threats)
    if goes_by_orders(view):
        card.assumes.append("that the foes keep to their orders" + ", and a spell cannot miss" * has_spell)
        return
    card.assumes.append(f"that every foe who can ({len(threats)}) goes straight for {matchup.figure.name}")
    if has_spell:
        card.assumes.append("a caster has a one-segment spell that cannot miss")


def stakes(view: View, figures: Sequence[Figure]) -> str:
    """What depends on the initiative roll for one of these figures, in a referee's words."""
    acting = [each for each in figures if (act := pending_act(view, each)) and act.verb is not Verb.PARRY]
    if not acting or view.clock.in_surprise:
        return ""
    figure = most_at_stake(view, acting)
    act = pending_act(view, figure)
    assert act
    matchup = ClassicFirstStrikeOdds(view, act)
    threats, refereed = matchup.threats, goes_by_orders(view)
    if not (threats or refereed) or loses_blow_by_closing(view, figure, act, view.movement(figure).go):
        return f"No foe can touch {figure.name} before it acts." if can_be_spoiled(view, figure, act) else ""
    first, together, after = matchup.outcomes(threats)
    action = label(act) if act.verb in (Verb.CAST, Verb.PSIONIC) else _NOUNS.get(act.verb, act.verb)
    rival = "the other side's segment"
    if worst := max(threats, key=lambda threat: len(matchup.outcomes([threat])[-1]), default=None):
        rival = f"{worst.attack.attacker.name}'s {worst.noun}" if refereed else f"their {worst.noun}"
    beats = f"beats {rival} {_describe_rolls(first)}" if first else f"cannot beat {rival}"
    counts = _count_rolls(len(first), len(together), len(after))
    third = "" if _is_two_sided(view) else " A third side's die may shift this."
    return f"To {figure.side}: " * refereed + f"{figure.name}'s {action} {beats}.{counts}{third}"


def _count_rolls(first: int, together: int, after: int) -> str:
    """The sentence that follows the stakes. It leaves out any outcome that cannot happen."""
    if first == len(ROLLS):
        return ""
    if not first and not (together and after):
        return " They are first on any roll." if after else " It is a tie on any roll."
    if not first:
        return f" It is a tie on {counted(together, 'roll')} in 36, and otherwise they are first."
    rest = [f"{together} {'is' if together == 1 else 'are'} a tie"] * bool(together)
    rest += [f"on {after} they are first"] * bool(after)
    return f" That is {counted(first, 'roll')} in 36 ({first / len(ROLLS):.0%}); {', and '.join(rest)}."


def _describe_rolls(rolls: list[tuple[int, int]]) -> str:
    """The winning rolls in words: the margin that the side needs, and any other rolls that would do."""
    if len(rolls) == len(ROLLS):
        return "on any roll"
    margin = min(m for m in range(-5, 7) if all(roll in rolls for roll in ROLLS if roll[0] - roll[1] >= m))
    words = {0: "if you win or tie", 1: "if you win"}.get(margin, f"if you win by {margin} or more")
    words = f"unless you lose by more than {-margin}" if margin < 0 else words
    rest = [roll for roll in rolls if roll[0] - roll[1] < margin]
    faces = sorted({theirs for _, theirs in rest})
    if not rest:
        return words
    certain = all((die, theirs) in rolls for theirs in faces for die in range(1, 7))
    others = f"if they roll {' or '.join(map(str, faces))}" if certain else f"on {len(rest)} other rolls"
    return f"{words}, or {others}" if margin < 6 else others.replace(" other", "")
