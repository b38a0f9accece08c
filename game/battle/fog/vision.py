"""Works out what a team can see, given walls, doors, trees and light."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from game.battle.components import Position
from game.battle.figure import Figure
from game.battle.fog.knowledge import Knowledge
from game.battle.secrets import layout_as_known
from game.board.board import Board, board_of
from game.board.field_of_view import field_of_view
from game.board.geometry import footprint
from game.board.layout import Square
from game.board.line_of_sight import melee_range
from game.board.regions import Mask, disc, grid_of, without

if TYPE_CHECKING:
    from game.battle.battle import Battle

INFRAVISION = 60  # feet
_NEAR = 14  # squares; a little more than infravision reaches
Viewpoint = tuple[Figure, Position]  # a figure, somewhere that it stands or has just passed


class Sight(NamedTuple):
    ground: Mask = 0  # where the map is seen
    figures: Mask = 0  # where a figure is seen
    close: Mask = 0  # in melee range or to keen senses, where even an invisible one is noticed

    def union(self, other: "Sight") -> "Sight":
        return Sight(self.ground | other.ground, self.figures | other.figures, self.close | other.close)

    def detects(self, figure: Figure, squares: Mask) -> bool:
        invisible = figure.fighting and any(each.condition.unseen for each in figure.status.afflictions)
        return bool(squares & (self.close if invisible else self.figures))


@lru_cache(maxsize=1000)
def _melee_range(board: Board, at: Square) -> Mask:
    return grid_of(board.layout).mask(melee_range(board, at))


class SightCalculator:
    """Valid for one moment only, since it fixes the doors, the lights and the magical darkness."""

    def __init__(self, battle: "Battle", viewpoints: Sequence[Viewpoint]) -> None:
        self._board, self._viewpoints, self._dark = battle.board, viewpoints, battle.scenario.dark
        self._discoveries, self._round = battle.dungeon.discoveries, battle.clock.round
        dark_zones = (
            z
            for z in battle.zones
            if z.effect.zone.opaque or (z.effect.condition and z.effect.condition.dark)
        )
        darkness = frozenset(square for zone in dark_zones for square in zone.squares)
        self._vision, self._grid = field_of_view(battle.board.bare, darkness), grid_of(battle.board.layout)
        self._darkness, self._lit = self._grid.mask(darkness), 0
        if self._dark:
            fixed = [(light.at, light.feet) for light in battle.scenario.lights]
            carried = [(p.at, f.profile.light) for f, p in viewpoints if f.profile.light and f.fighting]
            self._lit = self._grid.mask(
                square for zone in battle.zones if zone.lit for square in zone.squares
            )
            dropped = [(each.at, each.thing.light) for each in battle.lying if each.thing.light]
            for at, feet in (*fixed, *dropped, *carried):
                in_range = disc(self._grid, at, feet)
                self._lit |= self._vision.seen_among(at, without(in_range, self._lit), past_trees=True)

    def sight_of(self, team: str, knowledge: Knowledge) -> Sight:
        ground = close = 0
        beside = self._shown(knowledge) if knowledge.shown_in == self._round else 0
        for figure, at in self._eye_squares(team):
            adjacent = self._grid.box(at, 1)
            visible = self._visible_to(figure, at, adjacent)
            ground |= self._newly_seen(at, visible, ground)
            close |= _melee_range(self._board, at)
            if keen := figure.profile.sees_unseen:
                sensed = visible & ~self._darkness & disc(self._grid, at, keen, as_gap=True)
                close |= self._vision.seen_among(at, sensed)
            if self._darkness or (self._dark and adjacent & ground != adjacent):
                beside |= field_of_view(self._board).seen_among(at, adjacent)
        figures = ground & ~self._darkness | beside | close
        return Sight(self._with_rock_faces(team, ground | beside), figures, close)

    def _visible_to(self, figure: Figure, at: Square, adjacent: Mask) -> Mask:
        """The squares that the figure would see if nothing were in the way."""
        squares = self._lit if self._dark else self._grid.full_mask
        if self._dark and figure.profile.infravision:
            squares |= disc(self._grid, at, INFRAVISION, as_gap=True)
        return squares & adjacent if figure.status.afflictions and figure.blind else squares

    def _newly_seen(self, at: Square, visible: Mask, seen: Mask) -> Mask:
        """In the dark, near ground and far lights are swept apart, which leaves out the ground between."""
        if not self._dark:
            return self._vision.seen_among(at, visible)
        unseen = without(visible, seen)
        near = unseen & self._grid.box(at, _NEAR)
        return self._vision.seen_among(at, near) | self._vision.seen_among(at, unseen ^ near)

    def _shown(self, knowledge: Knowledge) -> Mask:
        places = (at for figure, at in self._viewpoints if figure.name in knowledge.shown_figures)
        squares = (square for each in places for square in footprint(each.at, each.span))
        return (
            knowledge.shown_ground | self._grid.mask(squares)
            if knowledge.shown_figures
            else knowledge.shown_ground
        )

    def _with_rock_faces(self, team: str, ground: Mask) -> Mask:
        """What passes for rock at a secret door is seen as rock is."""
        if team not in self._discoveries:
            return self._vision.with_rock_faces(ground)
        layout = layout_as_known(self._board.bare.layout, self._discoveries[team].features)
        apparent = field_of_view(board_of(layout, self._board.bare.open_doors))
        return apparent.with_rock_faces(ground & ~apparent.rock)

    def _eye_squares(self, team: str) -> Iterable[tuple[Figure, Square]]:
        for figure, position in self._viewpoints:
            if figure.identity.team == team and figure.able:
                yield from ((figure, at) for at in footprint(position.at, position.span))
