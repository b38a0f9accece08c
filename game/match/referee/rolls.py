"""The dice that a referee calls for: a saving throw, or any others."""

from collections.abc import Sequence

from game.battle import events
from game.battle.battle import Battle
from game.battle.dice import RollReason
from game.battle.orders import Refused
from game.content.catalogue.records import Save
from game.content.dice_expression import DiceExpression
from game.match.referee import common
from game.rules import saving_throws

MAX_BONUS = 20
ROLLER = "referee"


def call_for_save(battle: Battle, names: Sequence[str], against: Save, bonus: int = 0) -> None:
    """It has no effect of its own. What follows is for the referee to rule."""
    if abs(bonus) > MAX_BONUS:
        raise Refused(f"A bonus or a penalty is {MAX_BONUS} at most.")
    for figure in [common.on_map(battle, name) for name in names]:
        needed = saving_throws.needed(figure, against, -bonus)
        roll = battle.dice.roll(figure.name, "save", 20, RollReason(f"saves against {against}", needs=needed))
        battle.emit(events.SaveCalled(figure.name, roll, needed, roll >= needed, against, bonus))


def roll_dice(battle: Battle, typed: str, secret: bool = False) -> None:
    try:
        expression = DiceExpression.parse(typed)
    except ValueError as error:
        raise Refused(str(error)) from None
    faces = [battle.dice.faces(ROLLER, "effect", dice) for _, dice in expression.dice]
    groups = tuple((dice.sides, each) for (_, dice), each in zip(expression.dice, faces, strict=True))
    event = events.DiceRolled(str(expression), groups, expression.total(faces), secret)
    event.witnesses = frozenset() if secret else None
    battle.emit(event)
