"""The heat that a burning wall gives off, on the side away from where its caster stood."""

from dataclasses import dataclass
from functools import partial

from game.battle import events
from game.battle.components import Zone
from game.battle.dice import RollReason
from game.battle.figure import Figure
from game.board.board import Board
from game.board.geometry import DIRECTIONS, SQUARE, around, distance
from game.board.layout import Square
from game.board.line_of_sight import no_wall_between
from game.content.catalogue.records import Effect
from game.content.notation import Roll
from game.rules.exchange import Exchange
from game.rules.modifiers import after_resistance

_FIRE = "fire"


@dataclass(frozen=True, slots=True)
class Heat:
    board: Board
    effect: Effect
    wall: tuple[Square, ...]
    heading: int

    @classmethod
    def of(cls, board: Board, zone: Zone) -> "Heat":
        return cls(board, zone.effect, zone.squares, zone.heading)

    def dice_at(self, at: Square) -> Roll | None:
        if not (bands := self.effect.zone.heat) or not self.wall:
            return None
        source, (dx, dy) = min(self.wall, key=partial(distance, at)), DIRECTIONS[self.heading]
        beyond = (at[0] - source[0]) * dx + (at[1] - source[1]) * dy > 0
        within = [feet for feet in bands if distance(source, at) <= feet]
        return bands[min(within)] if beyond and within and no_wall_between(self.board, source, at) else None

    def felt_by(self, figure: Figure) -> Roll | None:
        if _FIRE in figure.profile.immune or figure.profile.spell_proof:
            return None
        return max(filter(None, map(self.dice_at, figure.squares)), key=lambda dice: dice.mean, default=None)

    def squares(self) -> set[Square]:
        reach = int(max(self.effect.zone.heat, default=0) / SQUARE)
        near = {at for source in self.wall for at in around(source, reach)}
        return {at for at in near if self.board.layout.contains(at) and self.dice_at(at)}


def scorch(exchange: Exchange, zone: Zone) -> None:
    """It spares those whom the wall itself has burnt in this round."""
    battle = exchange.battle
    heat = Heat.of(battle.board, zone)
    for figure in battle.combatants if zone.effect.zone.heat else ():
        if figure.name not in zone.struck and (dice := heat.felt_by(figure)):
            faces, note = (
                battle.dice.faces(zone.by, "damage", dice, RollReason("rolls damage to", figure.name)),
                f"the heat of the {zone.name}",
            )
            if amount := after_resistance(figure.profile, _FIRE, sum(faces) + dice.plus, len(faces)):
                damage = events.Damaged(figure.name, amount, 0, zone.by, dice.sides, faces, dice.plus, note)
                exchange.wound(damage, _FIRE)
