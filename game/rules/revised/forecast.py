"""The odds of an order, exact under stated assumptions, from a side's view and nothing more."""

from fractions import Fraction
from math import ceil, prod

from game.battle.components import NEVER, SEGMENTS
from game.battle.figure import Figure
from game.battle.narration import term, terms
from game.battle.orders import Act, Go, Verb
from game.battle.ruleset import Forecast, Odds
from game.battle.view import View
from game.board.geometry import DIAGONAL
from game.board.layout import Square
from game.rules import magic, odds
from game.rules.attack import Attack, attacks_left, harm, is_surprised, loaded, out_of_reach, slays, to_hit
from game.rules.magic import Aim
from game.rules.reach import gap_from, neighbours, sees, within_blow
from game.rules.revised import timing
from game.rules.revised.itinerary import itinerary, path_of, possible_scores, timetable

_MOST_VICTIMS = 5


def forecast(view: View, act: Act, go: Go | None) -> Forecast:
    figure = view.figure(act.who)
    move = act if act.verb is Verb.CHARGE else go
    stretches = itinerary(view, move, act) if move else []
    at = stretches[-1].to if stretches else None
    if act.verb is Verb.CAST:
        card = _spell(view, figure, act, at)
    elif act.verb in timing.WEAPON_VERBS and act.targets:
        card = _weapon(view, figure, act, go, at)
    else:
        card = Forecast(act.verb.capitalize())
    scores = possible_scores(view, figure, act)
    if not view.clock.declaring and not timing.is_new_target_only(view.plan(figure).settled.act, act):
        when = f"segment {scores[0]}" if len(scores) == 1 else "a segment later"
        card.notes.append(f"A change of action costs a segment: {when}.")
    if provoked := sorted({name for stretch in stretches for name in stretch.provokes}):
        card.notes.append(f"On the way, gives an opening at +4 to {' or '.join(provoked[:3])}.")
    return card


def _weapon(view: View, figure: Figure, act: Act, go: Go | None, at: Square | None) -> Forecast:
    target, weapon, shot = view.figure(act.targets[0]), timing.weapon_of(figure, act), act.verb is Verb.SHOOT
    attack = Attack(figure, target, weapon, shot, charge=act.verb is Verb.CHARGE, at=at)
    aim, number = to_hit(view, attack), max(1, attacks_left(view, figure, weapon, shot, target))
    verb = "Throw at" if shot and weapon.thrown else act.verb.capitalize()
    card = Forecast(f"{verb} {target.name}", needs=aim.needed, obstacle=out_of_reach(view, attack))
    book = aim.needed + sum(bonus for _, bonus in aim.bonuses)
    why = f" ({', '.join(reason for reason, _ in aim.ac_terms)})" if aim.ac_terms else ""
    less = terms(tuple((reason, -bonus) for reason, bonus in aim.bonuses))
    card.odds.append(Odds("Hit", odds.on_d20(aim.needed), f"{book} for AC {aim.ac}{why}{less}"))
    how, kind = harm(attack), "shot" if shot else "blow"
    each = f"{number} {kind}s of " if number > 1 else ""
    damage = f"{each}{how.dice}{term(how.bonus)}{f' ({how.note})' if how.note else ''} against {target.health.hp} hp"
    card.odds.append(
        Odds("Kill", odds.to_kill(view, attack, number), "helpless" if slays(view, attack) else damage)
    )
    if not card.obstacle:
        _first_strike(view, card, attack, _landings(view, figure, act, go, attack))
    if shot:
        _strays(view, card, attack, number)
        if not loaded(view, figure, weapon):
            still = figure.gear.reloading.get(weapon.title)
            card.notes.append(
                f"Must stand still for {still} more to reload." if still else "Cannot reload this round."
            )
    return card


def _landings(view: View, figure: Figure, act: Act, go: Go | None, attack: Attack) -> list[int]:
    """The segment in which the attack would land, for each of its possible scores."""
    now, scores = max(1, view.clock.segment), possible_scores(view, figure, act)
    if act.verb is Verb.CHARGE:
        return [max(now, score, *timetable(view, act, path_of(view, act))) for score in scores]
    if attack.shot:
        reloaded = now + (
            0 if loaded(view, figure, attack.weapon) else figure.gear.reloading[attack.weapon.title]
        )
        return [max(score, reloaded) for score in scores]
    path = path_of(view, go) if go else []
    for steps, square in enumerate((figure.at, *path)):
        if go and within_blow(view, figure, attack.target, attack.weapon, square):
            return [max(now, score, *timetable(view, go, path[:steps], score)) for score in scores]
    return [max(now, score) for score in scores]


def _foe_scores(view: View, foe: Figure) -> list[int]:
    """The segments in which a foe might use the weapon in its hand, each as likely as the next."""
    clock = view.clock
    if not foe.able or foe.status.spent or foe.fleeing or is_surprised(view, foe):
        return [NEVER]
    if clock.round == 0:
        return [clock.segment]
    modifier = timing.weapon_modifier(foe, foe.gear.in_hand)
    faces = [min(SEGMENTS, die + modifier) for die in range(1, 7)]
    if clock.declaring:
        return faces
    marks = [mark for mark in view.marks() if mark.side == foe.side]
    if view.open_table:
        return [mark.segment for mark in marks if mark.who == foe.name][:1] or [NEVER]
    segments = [mark.segment for mark in marks]
    return [s for s in segments if s in faces or s == clock.segment] or segments or [NEVER]


def _span(segments: list[int]) -> str:
    low, high = min(segments), max(segments)
    return "not this round" if low > SEGMENTS else str(low) if low == high else f"{low}–{min(high, SEGMENTS)}"


def _chance(outcomes: list[bool]) -> Fraction:
    return Fraction(sum(outcomes), len(outcomes))


def _supposing(view: View, foe: Figure) -> str:
    if view.clock.declaring:
        return f"{foe.name} keeps its place and its {foe.gear.in_hand.name} (d6 + {timing.weapon_modifier(foe, foe.gear.in_hand)})"
    return f"{foe.name} keeps its place" + (
        "" if view.open_table else ", and is any “?” that its weapon allows"
    )


def _first_strike(view: View, card: Forecast, attack: Attack, mine: list[int]) -> None:
    foe, theirs = attack.target, _foe_scores(view, attack.target)
    held = foe.gear.in_hand
    if theirs == [NEVER]:
        card.odds.append(
            Odds(
                "Strike first",
                _chance([s <= SEGMENTS for s in mine]),
                f"segment {_span(mine)}; it has no blow to come",
            )
        )
        return
    if attack.charge and held.melee:
        lengths = (
            f"{attack.weapon.length:g} ft of {attack.weapon.name} against {held.length:g} of {held.name}"
        )
        card.odds.append(Odds("Strike first", Fraction(attack.weapon.length > held.length), lengths))
        card.assumes.append(f"{foe.name} waits for the charge with its {held.name}")
        return
    # Base contact stops a shot that is due in the same segment.
    first = _chance([a <= SEGMENTS and (a < b or (attack.charge and a == b)) for a in mine for b in theirs])
    together = 0 if attack.charge else _chance([a == b for a in mine for b in theirs])
    working = f"segment {_span(mine)} against {_span(theirs)}" + (
        f"; together {float(together):.0%}" if together else ""
    )
    card.odds.append(Odds("Strike first", first, working))
    card.assumes.append(_supposing(view, foe))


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
    chance = 1 - prod((1 - each for each in each_shot), start=Fraction(1))
    working = (
        f"a miss, {len(friends)} in {len(others)} to pick a friend, then 20 − the die needs {min(needs)}"
    )
    card.odds.append(Odds("Stray hits a friend", chance, working, risk=True))


def _spell(view: View, caster: Figure, act: Act, at: Square | None) -> Forecast:
    spell = magic.spell_of(view, caster, act)
    aim = magic.aim(view, caster, spell, [view.figure(name) for name in act.targets], act.to, at)
    card = Forecast(spell.name.capitalize(), obstacle=aim.obstacle, area=list(aim.area))
    if spell.aim in ("foes", "area"):
        _victims(view, card, aim)
    else:
        card.notes.append(spell.about)
    _spoiling(view, card, caster, possible_scores(view, caster, act))
    return card


def _victims(view: View, card: Forecast, aim: Aim) -> None:
    effect = aim.spell.effects[0]
    victims = sorted(dict.fromkeys(aim.targets), key=aim.caster.opposes)  # friends first: they matter most
    for victim in victims[:_MOST_VICTIMS]:
        if effect.condition:
            label, working = f"{victim.name} {effect.condition.name}", ""
        else:
            times = (
                magic.missiles(aim, effect).count(victim)
                if effect.kind == "missiles"
                else effect.times(aim.level)
            )
            save = f", saves on {magic.save_needed(victim)}" if aim.spell.save else ""
            label, working = (
                f"Kill {victim.name}",
                f"{times} × {effect.dice} against {victim.health.hp} hp{save}",
            )
        if not magic.can_affect(aim.spell, victim) or magic.stopped(view, aim, victim):
            working = "it is proof against this"
        card.odds.append(
            Odds(label, odds.spell_takes(view, aim, effect, victim), working, not victim.opposes(aim.caster))
        )
    if len(victims) > _MOST_VICTIMS:
        card.notes.append(f"It catches {len(victims) - _MOST_VICTIMS} more.")
    if aim.friends:
        card.notes.append(f"It would catch your own: {', '.join(friend.name for friend in aim.friends[:4])}.")
    if not victims:
        card.notes.append("Nobody is in its area now.")


def _spoiling(view: View, card: Forecast, caster: Figure, mine: list[int]) -> None:
    now = max(1, view.clock.segment)
    threats: list[tuple[list[int], Fraction]] = []  # when each foe's attack might land, and its chance to hit
    for foe in view.foes(caster):
        weapon, scores = foe.gear.in_hand, _foe_scores(view, foe)
        attack = Attack(foe, caster, weapon, shot=not weapon.melee)
        if scores == [NEVER] or foe.status.casting or not sees(view, foe, caster):
            continue
        if not weapon.melee:
            earliest = NEVER if out_of_reach(view, attack) or not foe.gear.ammo[weapon.title] else now
        elif run := max(0, gap_from(view, foe, caster) - DIAGONAL):
            earliest = now - 1 + ceil(run / timing.pace(foe)) if foe.profile.move else NEVER
        else:
            earliest = now
        if earliest <= SEGMENTS:
            number = attacks_left(view, foe, weapon, attack.shot, caster)
            threats.append(
                ([max(earliest, score) for score in scores], odds.to_hit_at_all(view, attack, number))
            )
    safe = [
        prod((1 - hit * _chance([s < own for s in when]) for when, hit in threats), start=Fraction(1))
        for own in mine
    ]
    in_time = sum(min(when) < max(mine) for when, _ in threats)
    working = f"done in segment {_span(mine)}; {in_time or 'no'} {'foe' if in_time < 2 else 'foes'} could hit sooner"
    card.odds.append(Odds("Spoiled", 1 - sum(safe, Fraction(0)) / len(safe), working, risk=True))
    if in_time:
        card.assumes.append(f"every foe in sight goes straight for {caster.name} with the weapon in its hand")
