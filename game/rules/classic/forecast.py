"""The odds of an order, and the stakes of the roll, from a side's view and nothing more."""

from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from math import prod

from game.battle.orders import Act, Go, Refused, Verb
from game.battle.ruleset import Forecast, Odds
from game.battle.view import View
from game.rules import odds
from game.rules.attack import Attack, attacks_left
from game.rules.classic.actions import melee_around
from game.rules.classic.first_strike import ROLLS, ClassicFirstStrikeOdds, Threat, share
from game.rules.classic.initiative import most_at_stake
from game.rules.classic.move_preview import closes, itinerary
from game.rules.segments.forecast import assume_no_newcomer, attack_of, attacks_in, other_card, weapon_card
from game.rules.segments.order_checks import completed
from game.rules.segments.timing import can_be_spoiled, label, pending


def forecast(view: View, act: Act, go: Go | None) -> Forecast:
    """An action that could not be ordered has no odds, only the reason as its obstacle."""
    try:
        act = completed(view, act)
    except Refused as refused:
        return Forecast(act.verb.capitalize(), obstacle=str(refused))
    figure = view.figure(act.who)
    spell = can_be_spoiled(view, figure, act)
    move = act if act.verb is Verb.CHARGE else None if spell else go
    stretches = itinerary(view, move) if move else []
    at = stretches[-1].to if stretches else None
    before_the_dice = view.clock.declaring and view.clock.round > 0
    if attack := attack_of(view, act, at):
        card = weapon_card(view, act, attack, number := attacks_in(view, attack))
        if attack.shot:
            _into_melee(view, card, attack, number)
        if closes(view, figure, act, go):
            could = "" if view.refusal(replace(act, verb=Verb.CHARGE)) else " A charge would."
            card.notes.append(f"Closing brings no blow this round.{could}")
        elif before_the_dice and not card.obstacle:
            _first_strike(ClassicFirstStrikeOdds(view, act), card, attack)
    else:
        card = other_card(view, act, at)
        if spell and before_the_dice:
            _spoiling(ClassicFirstStrikeOdds(view, act), card)
            assume_no_newcomer(view, card, figure)
    if card.assumes and not _two_sided(view):
        card.assumes.append("only these two sides roll")
    if foes := sorted({name for stretch in stretches for name in stretch.provokes}):
        card.notes.append(f"Breaking away gives a free blow at +4 to {' and '.join(foes[:4])}.")
    return card


def _into_melee(view: View, card: Forecast, attack: Attack, number: int) -> None:
    crowd = melee_around(view, attack)
    if len(crowd) == 1:
        return
    finds = Fraction(crowd.count(attack.target), len(crowd))
    hit, kill = card.odds
    working = f"{finds} to find it in the melee, then {hit.working}"
    card.odds[:] = (
        replace(hit, chance=finds * hit.chance, working=working),
        replace(kill, chance=_kill(view, attack, number, finds)),
    )
    friends = [each for each in crowd if not each.opposes(attack.attacker)]
    each_shot = sum(
        (odds.to_hit_at_all(view, replace(attack, target=f), 1) for f in friends), Fraction(0)
    ) / len(crowd)
    if friends:
        working = f"{Fraction(len(friends), len(crowd))} of the melee, by size, is your own"
        card.odds.append(Odds("Hits a friend", 1 - (1 - each_shot) ** number, working, risk=True))


def _kill(view: View, attack: Attack, shots: int, finds: Fraction) -> Fraction:
    """Summed over how many of the shots find the target."""
    chances = [Fraction(1)]
    for _ in range(shots):
        chances = [a * finds + b * (1 - finds) for a, b in pairwise([Fraction(0), *chances, Fraction(0)])]
    return sum((chance * odds.to_kill(view, attack, n) for n, chance in enumerate(chances) if n), Fraction(0))


def _first_strike(race: ClassicFirstStrikeOdds, card: Forecast, attack: Attack) -> None:
    if threat := race.threat(attack.target):
        first, together, _ = race.outcomes([threat])
        card.odds.append(
            Odds("Strike first", share(first), f"on {len(first)} of 36 rolls, and a tie on {len(together)}")
        )
        card.assumes.append(f"{attack.target.name} answers with a {threat.word}")


def _hurts(view: View, threat: Threat) -> Fraction:
    attack = threat.attack
    number = 1 if attack.shot else attacks_left(view, attack.attacker, attack.weapon, False, attack.target)
    return Fraction(1) if threat.spell else odds.to_hit_at_all(view, attack, number)


def _two_sided(view: View) -> bool:
    return len({figure.side for figure in view.figures if figure.able}) <= 2


def _spoiling(race: ClassicFirstStrikeOdds, card: Forecast) -> None:
    view, threats = race.view, race.threats
    if not threats:
        card.odds.append(Odds("Spoiled", Fraction(0), "no foe can reach the caster this round", risk=True))
        return
    hits = [_hurts(view, threat) for threat in threats]
    safe = [
        prod(
            (
                1 - hit
                for t, hit in zip(threats, hits, strict=True)
                if race.theirs(t, *dice) < race.own(dice[1])
            ),
            start=Fraction(1),
        )
        for dice in ROLLS
    ]
    first, together, after = race.outcomes(threats)
    card.odds.append(
        Odds("Goes off first", share(first), f"on {len(first)} of 36 rolls, and a tie on {len(together)}")
    )
    working = f"a foe is first on {len(after)} of 36 rolls, and must then hit"
    card.odds.append(Odds("Spoiled", 1 - sum(safe, Fraction(0)) / len(ROLLS), working, risk=True))
    card.assumes.append(f"that every foe who can ({len(threats)}) goes straight for {race.figure.name}")
    if any(threat.spell for threat in threats):
        card.assumes.append("a caster has a one-segment spell that cannot miss")


def stakes(view: View) -> str:
    """What rides on the roll, as a referee would put it."""
    acting = [figure for figure in view.own if (act := pending(view, figure)) and act.verb is not Verb.PARRY]
    if not acting or not view.clock.round:
        return ""
    figure = most_at_stake(view, acting)
    act = pending(view, figure)
    assert act
    race = ClassicFirstStrikeOdds(view, act)
    if not race.threats or closes(view, figure, act, view.movement(figure).go):
        return f"No foe can touch {figure.name} before it acts." if can_be_spoiled(view, figure, act) else ""
    first, together, after = race.outcomes(race.threats)
    deed = (
        label(act)
        if act.verb in (Verb.CAST, Verb.PSIONIC)
        else {Verb.STRIKE: "blow", Verb.SHOOT: "shot", Verb.SET: "set weapon"}.get(act.verb, act.verb)
    )
    rival = max(race.threats, key=lambda threat: len(race.outcomes([threat])[-1])).word
    rest = f"That is {len(first)} rolls in 36 ({float(share(first)):.0%}); "
    rest += f"{len(together)} are a tie, and on {len(after)} they are first."
    rest += "" if _two_sided(view) else " A third side's die may shift this."
    beats = f"beats their {rival} {_when(first)}" if first else f"cannot beat their {rival}"
    return f"{figure.name}'s {deed} {beats}. {rest}"


def _when(rolls: list[tuple[int, int]]) -> str:
    """The rolls, in words: by how much the side must win, and what else would do."""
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
