"""What a referee rules, and the dice that a referee calls for."""

from dataclasses import field

from game.battle.events.base import Event, event_class
from game.battle.events.magic import SaveRolled
from game.board.layout import Square


@event_class
class Ruled(Event):
    """Only the referee witnesses it. The sides see its effects, as far as they could see any others."""

    name = "ruling"
    words: str


@event_class
class Revealed(Event):
    """What a side is shown in a battle without fog. It matters only to the fog of the players' view."""

    name = "revealed"
    area: tuple[Square, ...] = field(default=(), repr=False)
    figures: tuple[str, ...] = ()


@event_class
class SaveCalled(SaveRolled):
    """`against` is the category, and `needed` allows for the bonus."""

    variant = "called"
    bonus: int = 0


@event_class
class DiceRolled(Event):
    name = "dice"
    expression: str
    groups: tuple[tuple[int, tuple[int, ...]], ...]  # the sides and the faces of each kind of die
    total: int
    secret: bool = False
