"""The orders of a retreating side: who fetches which of the fallen, and the way off the map."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from game.ai.tactics.nearest_by_path import distance_field
from game.ai.tactics.simple_actions import Think
from game.ai.veteran.threat import best_weapon_damage
from game.battle.components import DEAD_AT, SEGMENTS, Life
from game.battle.figure import CARRYING_PACE, Figure
from game.battle.orders import Act, Forfeit, Go, Halt, Order, Verb
from game.battle.view import View
from game.board.geometry import distance
from game.board.layout import Square
from game.rules.carrying import fallen_friends
from game.rules.exploring.planning import can_walk
from game.rules.reach import foes_in_range
from game.rules.routes import can_leave_map, is_vacant, route
from game.rules.segments.timing import pending_act
from game.rules.simple_actions import square_beside

_THREAT_RADIUS = 30  # feet from a body, within which a foe may strike whoever lifts it
# The share of its hit points that a figure will expect to lose, for a living friend and for a dead one.
_RISK_FOR_THE_LIVING, _RISK_FOR_THE_DEAD = 0.6, 0.15
_MAX_ASSAILANTS = 4  # foes that could strike one figure
_MAX_ROUNDS = 2  # of walking to a body
_LEAVING = "Its side is retreating."


class Withdrawal:
    """One side's retreat, as things stand before one segment."""

    def __init__(self, view: View, entrance: Sequence[Square]) -> None:
        """`entrance` is a way out that is not an edge."""
        self.view, self._entrance = view, entrance

    def think(self, otherwise: Think, view: View, figure: Figure) -> Iterable[Order]:
        """A figure with no way out thinks `otherwise`."""
        if not figure.steady:
            return otherwise(view, figure)
        act, go = pending_act(view, figure), view.movement(figure).go
        if (body := self.errands.get(figure)) and (at := square_beside(view, figure, body.squares)):
            why = f"It will not leave {body.name} behind."
            carry = Act(figure.name, Verb.CARRY, (body.name,), why=why)
            walk = Halt(figure.name) if at == figure.at else Go(figure.name, at, why=why)
            return [walk] if figure.status.spent or act == carry else [carry, walk]
        if go and go.why == _LEAVING and not (act or view.movement(figure).stuck or view.fog_info):
            return []
        if not (leave := self.way_out(figure)):
            return free_hands(view, figure) if figure.carrying else otherwise(view, figure)
        return [*[Forfeit(figure.name)] * bool(act), leave]

    def can_get_away(self, figure: Figure) -> bool:
        return can_walk(figure) and self.way_out(figure) is not None

    def way_out(self, figure: Figure) -> Go | Halt | None:
        """None if there is none, or if the figure must first fight past a foe."""
        view, go = self.view, self._nearest_way_out(figure)
        if isinstance(go, Go) and go.to and foes_in_range(view, figure):
            path, fog = route(view, figure, go), view.fog_info
            if path is None or not view.foe_squares(figure).isdisjoint(path):
                return None
            if fog and view.party and view.party.in_dungeon and not all(at in fog.explored for at in path):
                return None  # a way round through the unknown is seldom there
        return go

    def _nearest_way_out(self, figure: Figure) -> Go | Halt | None:
        """Under fog, unexplored ground may hide a wall, so a way out that is known comes first."""
        if not figure.rate:
            return None
        if figure.at in self._entrance:
            return Halt(figure.name)
        if self._entrance and (to := self._nearest(figure, self._entrance)):
            return Go(figure.name, to, why=_LEAVING)
        if not can_leave_map(self.view, figure):
            return None
        to = self._nearest(figure, self._known_exits) if self._known_exits else None
        return Go(figure.name, to, leave=True, why=_LEAVING)

    def _nearest(self, figure: Figure, squares: Sequence[Square]) -> Square | None:
        """It keeps to the square that it has chosen, while that is free."""
        view, go = self.view, self.view.movement(figure).go
        if (
            go
            and go.to
            and go.to in squares
            and is_vacant(view, figure, go.to)
            and not view.movement(figure).stuck
        ):
            return go.to
        field = distance_field(view.board, tuple(squares), not figure.profile.temperament.animal)
        if not (entry := field.at(figure.at)):
            return None
        free = (at for at in squares if is_vacant(view, figure, at) and distance(at, entry.source) <= 10)
        return min(free, key=lambda at: distance(at, entry.source), default=entry.source)

    @cached_property
    def _known_exits(self) -> list[Square]:
        """None on open ground, where the nearest edge will do, seen or not."""
        view, board = self.view, self.view.board
        if not (fog := view.fog_info) or not (board.layout.walls or "#" in "".join(board.layout.rows)):
            return []
        width, height = board.layout.width, board.layout.height
        rim = {(x, y) for x in range(width) for y in (0, height - 1)}
        rim |= {(x, y) for x in (0, width - 1) for y in range(height)}
        return [at for at in sorted(rim) if at in fog.explored and not board.solid(at) and board.is_exit(at)]

    @cached_property
    def errands(self) -> dict[Figure, Figure]:
        """The body that each figure is to fetch. The living come first. Only a hero's body is fetched."""
        view = self.view
        free = [f for f in view.own if can_walk(f) and f.steady and f.profile.has_hands and not f.carrying]
        free = [f for f in free if not (f.summoned or f.in_lair or f.profile.temperament.mindless)]
        bodies = [f for f in fallen_friends(view, free[0]) if f.life and not f.carrier] if free else []
        errands: dict[Figure, Figure] = {}
        for body in sorted(bodies, key=lambda each: (not each.lingers, -each.health.full)):
            risks = {each: self._risk(each, body) for each in free if each not in errands}
            limit = _RISK_FOR_THE_LIVING if body.lingers else _RISK_FOR_THE_DEAD
            willing = [each for each, risk in risks.items() if risk <= limit]
            if willing:
                errands[min(willing, key=lambda f: (not self._is_fetching(f, body), risks[f]))] = body
        return errands

    def _is_fetching(self, figure: Figure, body: Figure) -> bool:
        act = pending_act(self.view, figure)
        return bool(act and act.verb is Verb.CARRY and body.name in act.targets)

    def _risk(self, figure: Figure, body: Figure) -> float:
        """The share of its hit points that the errand may cost. More than 1 if it is hopeless."""
        view = self.view
        entry = distance_field(view.board, (body.at,), True).at(figure.at)
        rounds = entry.feet / (SEGMENTS * view.rules.pace(figure)) if entry else None
        foes = [each for each in view.foes(figure) if each.able and not (each.fleeing or each.in_lair)]
        if rounds is None or (foes and rounds > _MAX_ROUNDS):
            return 2
        if body.life is Life.DYING and body.health.hp - DEAD_AT < rounds / CARRYING_PACE:
            return 2
        near = [f for f in foes if min(f.gap_to(body), f.gap_to(figure)) <= _THREAT_RADIUS]
        damages = sorted((best_weapon_damage(each, figure.profile.ac) for each in near), reverse=True)
        exposure = 1 + rounds + figure.status.spent
        return exposure * sum(damages[:_MAX_ASSAILANTS]) / max(1, figure.health.hp) + rounds / 100


def free_hands(view: View, figure: Figure) -> list[Order]:
    """A carrier that is not retreating puts its friend down, so as to fight."""
    if figure.status.spent or pending_act(view, figure):
        return []
    return [Act(figure.name, Verb.PUT_DOWN, why="It needs its hands to fight.")]
