"""The ruling that moves a figure to another side for good."""

from collections.abc import Sequence

from game.battle.battle import Battle
from game.battle.components import Charmed, Lair, Runner, Timing
from game.battle.figure import Figure
from game.battle.orders import Refused
from game.content.phrases import some_listed
from game.match.referee import common
from game.match.setup import Match
from game.rules import morale, mutations
from game.rules.exploring import meeting


def change_side(match: Match, battle: Battle, names: Sequence[str], side: str) -> None:
    """Unlike a charm, it is no loss to the old side's morale, and the new side counts it as its own."""
    figures = [common.on_map(battle, name) for name in names]
    if not (figures := [each for each in figures if (each.side, each.own_side) != (side, side)]):
        raise Refused(f"{some_listed(names)} cannot join {side} a second time.")
    if battle.sides[side].conceded:
        raise Refused(f"{side} has given up the fight.")
    if carried := next((each for each in figures if each.carrier), None):
        raise Refused(f"{carried.carrier} must put {carried.name} down first.")
    common.record(battle, f"{common.names_of(figures)} will belong to {side}")
    force = next(each for each in match.scenario.forces if each.name == side)
    for figure in figures:
        old = figure.own_side
        common.cancel_decisions(battle, figure)
        _stop_chasing(battle, figure, side)
        _leave_side(battle, figure)
        battle.add(figure, match.standing_orders(force))
        mutations.move_to_side(battle, figure, side)
        _join_side(battle, figure)
        morale.recount_losses(battle, old)
    common.finish_ruling(battle)


def _stop_chasing(battle: Battle, figure: Figure, side: str) -> None:
    """Those who are about to be its friends stop going after it."""
    team = battle.sides[side].team
    for other in battle.foes(figure):
        movement = battle.movement(other)
        if other.identity.team == team and movement.go and movement.go.target == figure.name:
            mutations.set_move(movement, None)


def _leave_side(battle: Battle, figure: Figure) -> None:
    name, dungeon = figure.name, battle.dungeon
    mutations.report_steps(battle, figure, finished=True)
    for party in dungeon.parties.values():
        if party.side == figure.side:
            meeting.stop(battle, party, "", done=True)
            party.walkers, party.lead = (), None
        party.marching_order = tuple(each for each in party.marching_order if each != name)
    if group := dungeon.group_of.pop(name, None):
        group.members = tuple(each for each in group.members if each != name)
        group.waiting = tuple(each for each in group.waiting if each != name)
    for kind in (Charmed, Lair, Runner):
        battle.remove(figure, kind)
    for affliction in [each for each in figure.status.afflictions if each.condition.charmed]:
        mutations.end_condition(battle, figure, affliction)


def _join_side(battle: Battle, figure: Figure) -> None:
    side, plan = battle.sides[figure.side], battle.plan(figure)
    plan.settled, plan.engaged, plan.included, plan.why = Timing(), (), (), ""
    battle.delegate(figure, side.retreating and battle.has_player(side.name))
    if party := battle.dungeon.parties.get(side.name):
        party.marching_order += (figure.name,)
    if figure.is_casualty:  # it was lost before it came, which shakes nobody
        side.losses += 1
        side.leaders_lost += figure.profile.leader
    if battle.clock.order and side.name not in battle.clock.order:
        battle.clock.order += (side.name,)
    common.restore_action(battle, figure)
