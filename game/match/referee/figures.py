"""Rulings that set a figure's hit points, move it, or add one."""

from game.battle.battle import Battle
from game.battle.components import LONG_AGO, STANDING, Fallen, Fate, Identity, OwnSheet, Regeneration
from game.battle.figure import Figure
from game.battle.orders import Refused
from game.board.layout import Square
from game.content.characters.classes import find_unit
from game.content.files.toml_reader import TomlFile
from game.content.scenario.character_form import Character
from game.content.scenario.figure_factory import FigureFactory
from game.content.scenario.form import MAX_FIGURES
from game.content.scenario.warband import UniqueNames
from game.match.referee import common
from game.match.setup import Match
from game.rules import dying, mutations, rising, victory
from game.rules.reach import nearest


def max_hit_points(figure: Figure) -> int:
    """Turn-based rules have a low limit, since their exact odds take time quadratic in hit points."""
    return 60 if figure.turn_budget else 9999


def require_hit_points(figure: Figure, hp: int) -> None:
    if hp > max_hit_points(figure):
        raise Refused(f"Under these rules {max_hit_points(figure)} is the most that a figure can have.")


def set_hit_points(battle: Battle, name: str, hp: int) -> None:
    """0 fells the figure, and any more revives a fallen one. Its maximum rises if need be."""
    figure, hp = common.on_map(battle, name), max(0, hp)
    require_hit_points(figure, hp)
    health, status = figure.health, figure.status
    revived = bool(hp) and status.fate is Fate.DOWN
    if revived:
        if figure.carrier:
            raise Refused(f"{figure.carrier} must put {name} down first.")
        span = battle.board.span_at(figure.at, figure.profile.span)  # a door may have been shut on it
        common.require_room(battle, figure.at, span)
        battle.revive(figure, span)
        battle.remove(figure, Fallen)
    health.hp, health.full = hp, max(hp, health.full)
    if regeneration := figure.components.get(Regeneration):
        regeneration.seared = min(regeneration.seared, health.full - hp)
        if hp < health.full and regeneration.wounded_in == LONG_AGO:
            regeneration.wounded_in = battle.clock.round
    common.emit_figure_state(battle, figure, f"is set at {hp} hit point{'s' * (hp != 1)}")
    if revived:
        rising.rejoin(battle, figure)
    if not hp and status.fate is not Fate.DOWN:
        common.cancel_decisions(battle, figure)
        dying.fall(battle, figure)
        battle.rules.drop_empty_turn(battle)
        victory.end_if_decided(battle)


def move(battle: Battle, name: str, to: Square) -> None:
    """Move a figure without giving an opening. Ends any move or charge that it was making."""
    figure = battle.figure(name)
    if figure.status.fate not in STANDING:
        raise Refused(f"{name} is out of the battle.")
    common.require_room(battle, to, battle.board.span_at(to, figure.profile.span), figure)
    common.cancel_decisions(battle, figure)
    mutations.report_steps(battle, figure, finished=True)
    if figure.status.charging:
        mutations.end_action(battle, figure)
    mutations.set_move(battle.movement(figure), None)
    battle.move_figure(figure, to)
    common.emit_figure_state(battle, figure, f"is moved to {to[0]}, {to[1]}")
    if figure.fighting:
        battle.notify_step(figure)
        if battle.zones:
            victory.end_if_decided(battle)


def add(match: Match, battle: Battle, side: str, form: Character, at: Square) -> str:
    """Add a new figure to a side, and return its name."""
    catalogue = match.scenario.catalogue
    if len(battle.figures) + len(battle.reserves) >= MAX_FIGURES:
        raise Refused(f"A battle holds {MAX_FIGURES} figures at most.")
    unit, taken = find_unit(catalogue, form.unit), [*battle.sides, *(each.name for each in battle.figures)]
    taken += [each[Identity].name for each in battle.reserves.values()]
    name = UniqueNames(taken).numbered(unit.name.capitalize())
    recruit = FigureFactory(form, unit, catalogue, TomlFile("", ""), ()).recruit(name, at)
    common.require_room(battle, at, battle.board.span_at(at, recruit.profile.span))
    force = next(each for each in match.scenario.forces if each.name == side)
    figure = battle.add_figure(*match.create_figures(force, [recruit], battle.dice))
    battle.add(figure, OwnSheet(recruit))
    battle.rules.prepare_figure(battle, figure, recruit)
    if foe := nearest(figure, list(battle.known_to(figure).foes(figure))):
        figure.position.facing = figure.bearing_to(foe)
    battle.rules.join_round(battle, figure, revived=False)
    common.emit_figure_state(battle, figure, f"joins {side}")
    return name
