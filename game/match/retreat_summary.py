"""What a result says of each side that has retreated."""

from collections.abc import Iterator

from game.battle.battle import Battle
from game.battle.components import Fate
from game.content.phrases import some_listed
from game.rules.retreat import has_retreated

_MAX_NAMES = 4


def retreat_sentences(battle: Battle) -> Iterator[str]:
    """Of the dead, only heroes are named as left behind."""
    for side in battle.sides:
        if not has_retreated(battle, side):
            continue
        own = [each for each in battle.figures if each.own_side == side and not each.summoned]
        carried = [each.name for each in own if each.carried_off]
        on_map = (each for each in own if each.status.fate is not Fate.FLED and not each.carried_off)
        left = [each.name for each in on_map if each.life or not each.is_body]
        yield f"{side} retreated."
        if carried:
            yield f"Carried off: {some_listed(carried, _MAX_NAMES)}."
        if left:
            yield f"Left behind: {some_listed(left, _MAX_NAMES)}."
