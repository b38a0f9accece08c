"""Under fog, a player's figures do not walk on unasked past foes that were unseen when they were ordered."""

from collections.abc import Mapping

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import SEGMENTS, Decision, Phase, Question
from game.battle.figure import Figure
from game.battle.systems import System
from game.battle.view import View
from game.battle.viewers import view_of
from game.board.geometry import gap
from game.board.layout import Square
from game.content.phrases import some_listed
from game.rules import mutations
from game.rules.path_risks import PASSING_FEET, Way

KnownFoes = Mapping[str, Square | None]  # where each foe was last seen, or None if it is in sight
_NEAR_FEET = 40.0  # a move that nobody can be asked about stops rather than close to this gap


def _foes(view: View) -> list[Figure]:
    """Those in sight, and those with a mark where they were last seen."""
    marked = view.fog_info.last_seen if view.fog_info else ()
    return [each for each in (*view.figures, *marked) if each.fighting and not view.is_friendly(each.side)]


def known_foes(view: View, earlier: KnownFoes) -> dict[str, Square | None]:
    in_sight = {each.name for each in view.figures}
    return {**earlier, **{foe.name: None if foe.name in in_sight else foe.at for foe in _foes(view)}}


def _least_gap(way: Way, foe: Figure, at: Square) -> float:
    return min(gap(square, at, 1, foe.position.span) for square in way)


def unexpected_foes(view: View, known: KnownFoes, way: Way) -> list[Figure]:
    """Those that are new, and those that have turned up on the way after being last seen elsewhere."""

    def is_unexpected(foe: Figure) -> bool:
        if foe.name not in known:
            return True
        last = known[foe.name]
        return bool(last and _least_gap(way, foe, foe.at) <= PASSING_FEET < _least_gap(way, foe, last))

    return list(filter(is_unexpected, _foes(view)))


def walkers(view: View) -> list[Figure]:
    """The side's figures that are on a move of their player's, other than a charge."""

    def walks(figure: Figure) -> bool:
        go, act = view.movement(figure).go, view.plan(figure).act
        return bool(go and go.way and not (act and act.ward) and not figure.status.charging)

    return [f for f in view.own if f.steady and not view.standing_orders(f).delegated and walks(f)]


class SightingSystem(System):
    """Asks a lone player before the next segment. Where nobody can be asked, a move toward the foe stops."""

    phases = (Phase.ROUND_START, Phase.ACT)
    for_parties = True

    def process(self, battle: Battle) -> None:
        if not battle.fog or not battle.has_any_player:
            return
        clock, players = battle.clock, list(filter(battle.has_player, battle.sides))
        asks = len(players) == 1 and not battle.rules.binding_orders
        if asks and clock.phase is Phase.ACT and (clock.in_surprise or clock.segment == SEGMENTS):
            return  # the question comes with the next declaration
        for name in players:
            side, view = battle.sides[name], view_of(battle, name)
            known, side.known_foes = side.known_foes, known_foes(view, side.known_foes or {})
            if known is not None and known != side.known_foes:
                for figure in walkers(view):
                    self._review(battle, view, figure, known, asks)

    def _review(self, battle: Battle, view: View, figure: Figure, known: KnownFoes, asks: bool) -> None:
        movement = battle.movement(figure)
        if not (go := movement.go):
            return
        shown = go.way[go.way.index(figure.at) :] if figure.at in go.way else go.way
        way = (figure.at, *(movement.path or shown))
        foes = [foe for foe in unexpected_foes(view, known, way) if foe.name != go.target]
        if asks:
            for foe in foes:
                battle.ask(Decision(figure.side, Question.SIGHTED, about=foe.name))
        elif not go.target and (ahead := [foe.name for foe in foes if self._closes(way, foe)]):
            mutations.set_move(movement, None)
            why = f"{figure.name} stops at the sight of {some_listed(ahead)}."
            battle.emit(events.OrderSkipped(figure.name, why), secret_of=figure)

    def _closes(self, way: Way, foe: Figure) -> bool:
        least = _least_gap(way, foe, foe.at)
        return least <= _NEAR_FEET and least < _least_gap(way[:1], foe, foe.at)
