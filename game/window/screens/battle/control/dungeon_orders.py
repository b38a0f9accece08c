"""What a click on a door, a chest or a trap means for one figure in a fight."""

from game.battle.components import FASTENED, Feature, FeatureKind, State
from game.battle.figure import Figure
from game.battle.orders import Act, Refused, Verb
from game.battle.view import View
from game.board.layout import Square
from game.rules.dungeon.doors import key_holder
from game.rules.simple_actions.dungeon import DUNGEON_ACTIONS, door_feature, feature_at


def full_chest_at(view: View, square: Square) -> Feature | None:
    chest = feature_at(view, FeatureKind.CHEST, square)
    return chest if chest and chest.state is not State.EMPTY else None


def checked(view: View, act: Act) -> Act | str:
    """The order with its blanks filled in, wherever the figure stands, or else why it cannot be given."""
    try:
        return DUNGEON_ACTIONS[act.verb].checked(view, view.figure(act.who), act)
    except Refused as refused:
        return str(refused)


def work_at(view: View, figure: Figure, square: Square, door: int | None) -> Act | None:
    """The quietest work that the figure can do there. None if the click means only a move."""
    acts = (
        checked(view, Act(figure.name, verb, to=square, door=door))
        for verb in _verbs(view, figure, square, door)
    )
    return next((each for each in acts if isinstance(each, Act)), None)


def _verbs(view: View, figure: Figure, square: Square, door: int | None) -> list[Verb]:
    if door is not None:
        lock = door_feature(view, door)
        is_held = lock.state in FASTENED and door not in view.board.open_doors
        has_key = lock.state is State.LOCKED and key_holder(view, figure, lock.name)
        return [Verb.PICK, Verb.FORCE] if is_held and not has_key else []
    trap = feature_at(view, FeatureKind.TRAP, square)
    verbs = [Verb.DISARM] if trap and trap.state is State.ARMED else []
    if chest := full_chest_at(view, square):
        is_locked = chest.state is State.LOCKED and not key_holder(view, figure, chest.name)
        verbs += [Verb.PICK, Verb.FORCE] if is_locked else [Verb.LOOT]
    return verbs
