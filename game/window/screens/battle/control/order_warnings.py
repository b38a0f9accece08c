"""Why an order may not be what the player meant. Each warning is a sentence, from what the side knows."""

from collections.abc import Iterator
from dataclasses import replace

from game.battle.components import Fate, Feature, State
from game.battle.figure import Figure
from game.battle.orders import SHOVE_OR_TRIP, Act, Go, Refused, Verb
from game.battle.view import View
from game.board.geometry import around, distance
from game.board.layout import Square
from game.content.phrases import capital, some_listed
from game.rules import magic, morale, path_risks, player_paths, psionics
from game.rules.attack import Attack, could_hit, out_of_reach
from game.rules.attack_rate import attacks_left
from game.rules.magic import Aim
from game.rules.magic.concentration import Concentration
from game.rules.magic.futility import why_futile
from game.rules.magic.zones import is_inside
from game.rules.manoeuvres import shove_and_trip
from game.rules.reach import squares_of
from game.rules.segments.move_preview import path_of
from game.rules.segments.order_checks import checked_act
from game.rules.segments.timing import weapon_of
from game.rules.simple_actions import SIMPLE_ACTIONS
from game.rules.weapon_immunity import immunity_reason

UNLESS_IT_CHANGES = "It will be done only if that changes in time."


def action_warnings(view: View, act: Act, at: Square | None) -> Iterator[str]:
    """`at` is where the figure's move ends, if it has one."""
    figure = view.figure(act.who)
    if act.verb is Verb.RALLY and not morale.shaken_in_sight(view, figure):
        yield f"Nobody whom {figure.name} could rally is in sight."
    if view.rules.build_numbers(figure):  # every build can hurt every other
        return
    try:
        act = checked_act(view, act)
    except Refused:
        return
    targets = [target for name in dict.fromkeys(act.targets) if (target := view.figure(name)).fighting]
    if act.verb is Verb.CAST:
        targets = list(dict.fromkeys(magic.targets_of(view, act)))
    elif act.verb in SIMPLE_ACTIONS:
        if obstacle := SIMPLE_ACTIONS[act.verb].obstacle(view, figure, act, at):
            yield f"{capital(obstacle)}. {UNLESS_IT_CHANGES}"
        return
    if act.targets and not targets:
        return
    if act.verb is Verb.PARRY and figure.profile.strength_hit <= 0:
        yield f"{figure.name} has no strength bonus to hit, so a parry takes nothing off a blow."
    elif act.verb is Verb.CAST:
        spell = magic.spell_of(view, figure, act)
        yield from _spell_warnings(view, magic.aim(view, figure, spell, targets, act.to, at))
    elif act.verb is Verb.PSIONIC and (obstacle := psionics.obstacle(view, figure, act, at)):
        yield f"{capital(obstacle)}. {UNLESS_IT_CHANGES}"
    elif act.verb in SHOVE_OR_TRIP:
        if shove_and_trip.contest(view, act.verb, figure, targets[0]).needed > 20:
            yield f"No roll lets {figure.name} {act.verb} {targets[0].name}."
        elif obstacle := shove_and_trip.obstacle(view, figure, act, targets[0], at):
            yield f"{capital(obstacle)}. {UNLESS_IT_CHANGES}"
    elif act.verb in (Verb.STRIKE, Verb.SHOOT, Verb.CHARGE):
        weapon, shot, charge = weapon_of(figure, act), act.verb is Verb.SHOOT, act.verb is Verb.CHARGE
        attacks = (Attack(figure, target, weapon, shot, charge, at=at) for target in targets)
        yield from filter(None, (_attack_warning(view, attack) for attack in attacks))


def _attack_warning(view: View, attack: Attack) -> str:
    figure, target, weapon = attack.attacker, attack.target, attack.weapon
    if why := immunity_reason(figure, target, weapon):
        return f"{figure.name}'s {weapon.name} can do no harm: {why}."
    if attack.shot and (obstacle := out_of_reach(view, attack)):
        return f"{capital(obstacle)}. {UNLESS_IT_CHANGES}"
    if not could_hit(view, attack):
        return f"No roll lets {figure.name} hit {target.name} with the {weapon.name}."
    has_attack = attacks_left(view, figure, weapon, attack.shot, target) > 0
    return "" if has_attack else f"{figure.name} has no attack with the {weapon.name} this round."


def _spell_warnings(view: View, aim: Aim) -> Iterator[str]:
    caster, title = aim.caster, capital(aim.spell.name)
    walks_up = not aim.spell.area and not aim.spell.reach(1) and caster.rate  # to touch
    if blocked := aim.obstacle and not walks_up:
        yield f"{capital(aim.obstacle)}. {UNLESS_IT_CHANGES}"
    if aim.friends:
        yield f"{title} would catch your own: {_names(aim.friends)}."
    if not blocked and (why := why_futile(view, aim)):
        yield f"{capital(why)}."
    near = {at for square in aim.area for at in around(square, 1)}  # this saves finding most friends' paths
    entering = []
    for friend in view.friends(caster) if aim.area else ():
        go = view.movement(friend).go if friend not in aim.friends else None
        if (
            go
            and (not go.way or not near.isdisjoint(go.way))
            and _would_catch(view, aim, friend, path_of(view, go))
        ):
            entering.append(friend)
    if entering:
        whose = (
            f"The paths of {_names(entering)} enter" if entering[1:] else f"{entering[0].name}'s path enters"
        )
        yield f"{whose} the area of the {aim.spell.name}."


def _would_catch(view: View, aim: Aim, figure: Figure, path: list[Square]) -> bool:
    """A figure that is in the area already is at risk only if its path ends there."""
    area = set(aim.area)
    path = path if area.isdisjoint(figure.squares) else path[-1:]
    enters = any(not area.isdisjoint(squares_of(view, figure, at)) for at in path)
    return enters and bool(replace(aim, targets=(figure,)).friends)


def spells_on_path(view: View, figure: Figure, path: list[Square]) -> list[Aim]:
    """Friends' declared spells that would harm the figure somewhere on the path."""
    aims = []
    for caster, act in view.casting_friends(figure) if path else ():
        targets = [target for name in act.targets if (target := view.figure(name)).fighting]
        spell = magic.spell_of(view, caster, act)
        if (
            spell.area
            and caster.able
            and (targets or act.to)
            and figure.name not in view.plan(caster).included
        ):
            go = view.movement(caster).go
            walked = path_of(view, go) if go and not view.rules.casters_cannot_move else []
            aims.append(magic.aim(view, caster, spell, targets, act.to, walked[-1] if walked else None))
    return [aim for aim in aims if _would_catch(view, aim, figure, path)]


def zone_warnings(view: View, figure: Figure, path: list[Square]) -> Iterator[str]:
    for zone in (each for each in view.zones if each.harms and not is_inside(each, figure)):
        harms_friends = any(each.whom == "all" for each in zone.spell.zone_effects)
        is_ours = any(each.name == zone.by for each in (figure, *view.friends(figure)))
        if (harms_friends or not is_ours) and any(
            not zone.area.isdisjoint(squares_of(view, figure, at)) for at in path
        ):
            yield f"{figure.name}'s path enters the {zone.name}."


def traps_on_path(view: View, figure: Figure, path: list[Square]) -> list[Feature]:
    """A referee's view has the hidden traps too, which are left out."""
    hazards = [each for each in view.features.values() if each.is_hazard and not each.secret]
    trodden = {square for at in path if hazards for square in squares_of(view, figure, at)}
    return [each for each in hazards if each.at in trodden]


def trap_notes(view: View, figure: Figure, path: list[Square]) -> list[str]:
    """A walker is safe from a trap that it knows of, so these are shown, but not asked about."""
    traps = traps_on_path(view, figure, path)
    return [f"{figure.name} will edge round a known trap: {each.name}." for each in traps]


def charge_warnings(view: View, figure: Figure, path: list[Square]) -> Iterator[str]:
    for trap in (each for each in traps_on_path(view, figure, path) if each.state is State.ARMED):
        yield f"{figure.name}'s charge runs over a known trap, and may spring it: {trap.name}."


def concentration_warnings(view: View, figure: Figure, acts: bool, moves: bool) -> Iterator[str]:
    held = view.get(figure, Concentration)
    if held and (acts or (moves and not held.spell.may_walk)):
        yield f"{figure.name} would stop concentrating on {held.spell.name}."


def way_warnings(view: View, go: Go) -> Iterator[str]:
    figure = view.figure(go.who)
    if len(go.way) < 2 or go.way[0] != figure.at:
        return
    whose, walked = f"{figure.name}'s way", path_risks.walkable_part(view, figure, go.way)
    if path_risks.is_long_detour(view, figure, go.way):
        feet, straight = path_risks.feet_of(go.way), distance(figure.at, go.way[-1])
        yield f"{whose} is a long detour: {feet:g} ft, to a place {straight:g} ft off."
    passed = [foe for foe in path_risks.passed_foes(view, figure, walked) if foe.name != go.target]
    if unseen := [foe for foe in passed if view.figure(foe.name).status.fate is Fate.UNSEEN]:
        yield f"{whose} passes where you last saw {_names(unseen)}."
    if waiting := [foe for foe in passed if foe.in_lair and foe not in unseen]:
        yield f"{whose} passes the lair of {_names(waiting)}."
    if asleep := [foe for foe in passed if foe not in (*unseen, *waiting)]:
        yield f"{whose} passes {_names(asleep)}, lying helpless."
    if player_paths.known_alternative(view, figure, go.way, even_if_worse=True):
        yield f"{whose} crosses unexplored ground, in place of a way that you know."
    if not go.target and len(walked) < len(go.way) and len(walked) < 2:
        foe = view.occupied.get(go.way[1])
        yield f"{foe.name} stands in {whose}." if foe else f"{figure.name} will not enter water."


def _names(figures: list[Figure]) -> str:
    return some_listed(each.name for each in figures)
