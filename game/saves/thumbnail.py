"""A save's thumbnail, as data for the window to draw. It is made from a view, so it holds no secret."""

from dataclasses import dataclass, replace

from game.battle.components import Fate
from game.battle.viewers import Spectator, view_of
from game.board.geometry import distance
from game.board.layout import Edge, Ground, Layout, Square
from game.content.catalogue.profile import Profile
from game.content.catalogue.records import Weapon
from game.match.history import BattleHistory

MAX_WIDTH, MAX_HEIGHT = 17, 9  # squares


@dataclass(frozen=True, slots=True)
class ThumbnailFigure:
    profile: Profile
    weapon: Weapon
    at: Square
    side_style: int
    down: bool


@dataclass(frozen=True, slots=True)
class Thumbnail:
    """A piece of the map, centred on the fighting."""

    layout: Layout
    tokens: tuple[ThumbnailFigure, ...]
    unexplored: frozenset[Square]


def thumbnail_of(history: BattleHistory) -> Thumbnail | None:
    """None for a hotseat battle under fog, where nothing is known to all the players."""
    match, battle = history.match, history.battle
    fogged = match.fogs_players and not battle.over
    if fogged and match.hotseat:
        return None
    view = view_of(battle, match.humans[0] if fogged else Spectator.REFEREE)
    shared = match.humans[0] if len(match.humans) == 1 else Spectator.ROOM
    whole = view.layout if fogged else view_of(battle, shared).layout
    figures = [
        figure
        for figure in view.figures
        if figure.status.fate not in (Fate.FLED, Fate.UNSEEN) and not figure.carried_off
    ]
    left, top = _top_left([f.at for f in figures if f.fighting] or [f.at for f in figures] or [(0, 0)], whole)
    width, height = min(MAX_WIDTH, whole.width), min(MAX_HEIGHT, whole.height)
    squares = {(left + x, top + y): (x, y) for x in range(width) for y in range(height)}
    fog = view.fog_info
    known = {at: here for at, here in squares.items() if not fog or at in fog.explored}

    def moved(at: Square) -> Square:
        return at[0] - left, at[1] - top

    def edges(among: frozenset[Edge]) -> frozenset[Edge]:
        near = (edge for x, y in known for edge in _edges_round(x, y) if edge in among)
        return frozenset((moved(a), moved(b)) for a, b in near)

    rows = tuple(
        "".join(whole.rows[y][x] if (x, y) in known else Ground.OPEN for x in range(left, left + width))
        for y in range(top, top + height)
    )
    doors = tuple(
        replace(door.moved(moved), open=number in view.board.open_doors)
        for number, door in enumerate(whole.doors)
        if door.edges and all(a in known or b in known for a, b in door.edges)
    )
    styles = match.side_styles
    tokens = tuple(
        ThumbnailFigure(f.profile, f.gear.in_hand, squares[f.at], styles[f.side], f.status.fate is Fate.DOWN)
        for f in figures
        if f.at in squares
    )
    layout = Layout(rows, whole.theme, edges(whole.walls), edges(whole.low_walls), doors)
    return Thumbnail(layout, tokens, frozenset(here for at, here in squares.items() if at not in known))


def _top_left(squares: list[Square], layout: Layout) -> Square:
    median = (
        sorted(x for x, _ in squares)[len(squares) // 2],
        sorted(y for _, y in squares)[len(squares) // 2],
    )
    centre = min(squares, key=lambda at: distance(at, median))
    near = ((x, y) for x, y in squares if abs(x - centre[0]) < MAX_WIDTH and abs(y - centre[1]) < MAX_HEIGHT)
    xs, ys = zip(*near, strict=True)

    def start(along: tuple[int, ...], keep: int, size: int, room: int) -> int:
        centred = max(keep - size + 1, min(keep, (min(along) + max(along)) // 2 - size // 2))
        return max(0, min(room - size, centred))

    return start(xs, centre[0], MAX_WIDTH, layout.width), start(ys, centre[1], MAX_HEIGHT, layout.height)


def _edges_round(x: int, y: int) -> tuple[Edge, ...]:
    return ((x - 1, y), (x, y)), ((x, y - 1), (x, y)), ((x, y), (x + 1, y)), ((x, y), (x, y + 1))
