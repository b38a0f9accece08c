"""Carrying the fallen off the map. Picking one up is a simple action, and `mutations.put_down` ends it."""

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Carried, CarriedOff, Carrying, Fate
from game.battle.figure import Figure
from game.battle.state import BattleState
from game.battle.view import View
from game.board.paths import shortest_path
from game.rules import dying, mutations

_GUARDED_WITHIN = 30  # feet from a foe, at which an exploring party does not go back for a body


def was_carried_off(battle: Battle, figure: Figure) -> bool:
    """Whether a friend took this fallen figure off the map. Its fate is still `DOWN`."""
    return battle.get(figure, CarriedOff) is not None


def fallen_friends(state: BattleState, figure: Figure) -> list[Figure]:
    """Those of its team that are on the map, and that could be carried or already are."""
    team, sides = figure.identity.team, {each.side for each in state.figures if not each.opposes(figure)}
    fallen = (each for each in state.figures if each.is_body and can_be_lifted(each))
    return [f for f in fallen if (f.charmed_from in sides if f.charmed else f.identity.team == team)]


def can_be_lifted(body: Figure) -> bool:
    return body.profile.span == 1 and not (body.summoned or body.turn_budget)


def pick_up(battle: Battle, carrier: Figure, body: Figure) -> None:
    battle.emit(events.PickedUp(carrier.name, body.name))
    battle.add(carrier, Carrying(body.name))
    battle.add(body, Carried(carrier.name))
    body.position.at = carrier.at


def leave_map(battle: Battle, figure: Figure) -> None:
    """The figure goes off the map, with anyone that it carries."""
    if body := battle.find_figure(figure.carrying):
        mutations.report_steps(battle, figure, finished=True)
        carry_off(battle, figure, body)
    mutations.retire(battle, figure, Fate.FLED)


def carry_off(battle: Battle, carrier: Figure, body: Figure) -> None:
    battle.emit(events.TakenOffMap(carrier.name, body.name))
    if carrier.carrying == body.name:
        battle.remove(carrier, Carrying)
        battle.remove(body, Carried)
    battle.add(body, CarriedOff())
    dying.bind(battle, body)


def safe_to_fetch(view: View, leader: Figure) -> list[Figure]:
    """The fallen that an exploring party could walk to, with no foe known to be near them."""
    if not any(each.profile.has_hands for each in view.own):
        return []
    known = (*view.foes(leader), *(view.fog_info.last_seen if view.fog_info else ()))
    foes = [each for each in known if each.able and not each.fleeing and each.opposes(leader)]

    def walk(start: Figure, body: Figure, opens_doors: bool) -> bool:
        return start.at == body.at or bool(shortest_path(view.board, start.at, body.at, 1, opens_doors))

    def is_guarded(body: Figure) -> bool:
        return any(foe.gap_to(body) <= _GUARDED_WITHIN and walk(foe, body, False) for foe in foes)

    lying = (each for each in fallen_friends(view, leader) if not each.carrier)
    return [each for each in lying if walk(leader, each, True) and not is_guarded(each)]
