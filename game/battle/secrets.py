"""The battle as a team knows it where there is no fog: everything but what it has not discovered."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from game.battle.components import FASTENED, Discoveries, Feature, FeatureKey, FeatureKind
from game.battle.zone_barriers import barred_by
from game.board.barriers import with_barriers
from game.board.board import Board, board_of
from game.board.layout import Layout
from game.board.secret_doors import apparent_layout, secret_doors

if TYPE_CHECKING:
    from game.battle.battle import Battle

Features = Mapping[FeatureKey, Feature]
NO_FEATURES: Features = {}


def found_doors(features: Features) -> frozenset[int]:
    return frozenset(
        each.number for each in features.values() if each.kind is FeatureKind.DOOR and each.secret
    )


def layout_as_known(layout: Layout, features: Features) -> Layout:
    return apparent_layout(layout, found_doors(features))


def fastened_doors(features: Features) -> frozenset[int]:
    """Those that are known not to open. They count as walls, so that no path goes through them."""
    doors = (each for each in features.values() if each.kind is FeatureKind.DOOR)
    return frozenset(each.number for each in doors if each.state in FASTENED and not each.has_key)


class UnfoggedState:
    """A `BattleState` with its own board and features. All else is the battle's."""

    def __init__(self, battle: "Battle", discoveries: Discoveries) -> None:
        self._battle, self._discoveries = battle, discoveries
        self._made_from: tuple[Board | None, Features] = None, NO_FEATURES
        self._board = battle.board
        # Binding what is read most saves a call of `__getattr__`. A battle never replaces these.
        self.rules, self.clock, self.index, self.zones = (
            battle.rules,
            battle.clock,
            battle.index,
            battle.zones,
        )
        self.occupied, self.figure, self.foes = battle.occupied, battle.figure, battle.foes
        self.plan, self.movement, self.foe_squares = battle.plan, battle.movement, battle.foe_squares

    def __getattr__(self, name: str) -> Any:
        return getattr(self._battle, name)

    @property
    def features(self) -> Features:
        return self._discoveries.features

    @property
    def board(self) -> Board:
        real, features = self._battle.board, self._discoveries.features
        if self._made_from[0] is not real or self._made_from[1] is not features:
            layout = real.bare.layout
            hidden = secret_doors(layout) - found_doors(features)
            board = board_of(layout_as_known(layout, features), real.bare.open_doors | hidden)
            board, fastened = barred_by(self.zones, board), fastened_doors(features) - board.open_doors
            self._board = with_barriers(board, frozenset(), fastened) if fastened else board
            self._made_from = real, features
        return self._board
