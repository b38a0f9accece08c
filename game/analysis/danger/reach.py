"""Where foes can be in each segment or move, where they can shoot, and their lanes to the side's figures."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from math import ceil, inf

from game.analysis.danger import Steps
from game.analysis.danger.model_choice import model_of
from game.battle.figure import Figure
from game.battle.view import View
from game.board.field_of_view import field_of_view
from game.board.geometry import footprint
from game.board.layout import Square
from game.board.regions import grid_of
from game.rules import reach
from game.rules.routes import walker_for

_SQUARES_A_STEP = 40  # searched between yields
_MAX_LANES = 6  # of each kind, from one foe
_MAX_LANE_FOES = 24
_EPSILON = 1e-9


@dataclass(frozen=True, slots=True)
class Lane:
    foe: str
    target: str
    path: tuple[Square, ...] = ()  # of a charge; a shot has none


@dataclass(slots=True)
class ThreatMap:
    bands: dict[Square, int] = field(default_factory=dict)  # the first segment, or move, that gets it there
    first_band: int = 1
    in_reach: set[Square] = field(default_factory=set)  # of a blow, with no move
    under_fire: set[Square] = field(default_factory=set)
    lanes: list[Lane] = field(default_factory=list)


def threat_of(view: View, foe: Figure, selected: Sequence[Figure] = ()) -> Steps[ThreatMap]:
    """A foe in its lair is shown as it would be once roused."""
    foes = [foe] if foe.able else []
    threat = yield from _squares(view, foes, foes)
    targets = sorted(view.foes(foe), key=lambda each: (each not in selected, foe.gap_to(each)))
    for each in foes:
        threat.lanes += yield from _lanes(view, each, targets[:_MAX_LANES])
    return threat


def threat_of_all(view: View, figure: Figure) -> Steps[ThreatMap]:
    """Of all the figure's foes. One that is still in its lair threatens only the squares in its reach."""
    foes = [each for each in view.foes(figure) if each.able and not each.fleeing]
    friends = [each for each in view.figures if each.fighting and not each.opposes(figure)]
    awake, pairs = [], []
    for foe in foes:
        near = sorted(friends, key=foe.gap_to)[:_MAX_LANES]
        if not foe.in_lair or any(reach.sees(view, foe, each) for each in near):
            awake.append(foe)
            pairs.append((foe, near[:1]))
        yield
    threat = yield from _squares(view, foes, awake)
    for foe, targets in sorted(pairs, key=lambda pair: pair[0].gap_to(pair[1][0]))[:_MAX_LANE_FOES]:
        lanes = yield from _lanes(view, foe, targets)
        threat.lanes += lanes[:1] if foe.gear.in_hand.melee else lanes[-1:]  # one each, or none can be read
    return threat


def _squares(view: View, foes: Sequence[Figure], awake: Sequence[Figure]) -> Steps[ThreatMap]:
    model, grid = model_of(view.rules), grid_of(view.board.layout)
    threat, fire = ThreatMap(first_band=model.first_move(view)), 0
    for foe in foes:
        threat.in_reach |= model.squares_in_reach(view, foe)
        yield
    alike: dict[tuple[int, object], list[Figure]] = defaultdict(list)  # one search serves all who move alike
    for foe in awake:
        gait = foe.profile.span, foe.gait, foe.profile.temperament.animal, foe.identity.team
        alike[model.moves_of(view, foe), (view.rules.pace(foe), *gait)].append(foe)
        if in_range := model.squares_in_range(view, foe):
            fire |= in_range & field_of_view(view.board).seen_from(foe.at)
        yield
    for (moves, _), group in alike.items():
        yield from _flood(view, group, moves, threat)
    threat.under_fire = set(grid.squares(fire))
    yield
    if fog := view.fog_info:
        explored = set(fog.explored)
        threat.bands = {square: band for square, band in threat.bands.items() if square in explored}
        threat.in_reach &= explored
        threat.under_fire &= explored
    return threat


def _flood(view: View, group: list[Figure], moves: int, threat: ThreatMap) -> Steps[None]:
    """A search in order of time, which is counted in segments or moves. A door takes a whole one."""
    board, walker, pace = view.board, walker_for(view, group[0]), view.rules.pace(group[0])
    span, bands, keeps_spare_feet = walker.span, threat.bands, model_of(view.rules).keeps_spare_feet
    times = dict.fromkeys((each.at for each in group), 0.0)
    frontier, searched = sorted((0.0, at) for at in times), 0
    while frontier and pace:
        time, here = heappop(frontier)
        if time > times[here]:
            continue
        whole = ceil(time - _EPSILON)
        band = threat.first_band - 1 + max(1, whole)
        for square in footprint(here, board.span_at(here, span)):
            bands[square] = min(band, bands.get(square, band))
        for there, feet, _, door in board.step_tuples(here, span, walker.gait):
            arrival = time + feet / pace
            if door is not None:
                arrival = whole + 1 + feet / pace if walker.opens_doors else inf
            elif not keeps_spare_feet and arrival > whole + _EPSILON:
                arrival = whole + min(1, feet / pace)
            sooner = arrival < times.get(there, moves + _EPSILON)
            if sooner and not walker.is_blocked(board, there):
                times[there] = arrival
                heappush(frontier, (arrival, there))
        if not (searched := searched + 1) % _SQUARES_A_STEP:
            yield


def _lanes(view: View, foe: Figure, targets: Sequence[Figure]) -> Steps[list[Lane]]:
    model, lanes = model_of(view.rules), []
    for target in targets:
        if path := model.charge_path(view, foe, target):
            lanes.append(Lane(foe.name, target.name, path))
        if model.has_shot(view, foe, target, target.at):
            lanes.append(Lane(foe.name, target.name))
        yield
    return lanes
