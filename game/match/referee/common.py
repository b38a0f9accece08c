"""The checks, events and tidying up that several rulings share."""

from collections.abc import Sequence

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Fate, Question
from game.battle.figure import Figure
from game.battle.fog.knowledge import public_copy
from game.battle.orders import Refused
from game.board.geometry import footprint
from game.board.layout import Square
from game.content.phrases import some_listed
from game.rules import rising, victory

_MAX_NAMES = 6


def on_map(battle: Battle, name: str) -> Figure:
    figure = battle.figure(name)
    if figure.status.fate is Fate.FLED or figure.carried_off:
        raise Refused(f"{name} has left the field.")
    return figure


def fighting(battle: Battle, names: Sequence[str]) -> list[Figure]:
    """Those of them that are still in the battle. Refuses if none is."""
    if not (figures := [each for each in map(battle.figure, names) if each.fighting]):
        raise Refused(f"{some_listed(names)} {'is' if len(names) == 1 else 'are'} out of the battle.")
    return figures


def require_room(battle: Battle, at: Square, span: int, mover: Figure | None = None) -> None:
    if battle.board.solid(at):
        raise Refused("Nobody can stand there.")
    for square in footprint(at, span):
        if (other := battle.occupied.get(square)) and other is not mover:
            raise Refused(f"{other.name} is in the way.")


def names_of(figures: Sequence[Figure]) -> str:
    return some_listed((each.name for each in figures), _MAX_NAMES)


def record(battle: Battle, words: str) -> None:
    """Put a ruling in the referee's own log."""
    battle.emit(events.Ruled(words, witnesses=frozenset()))


def emit_figure_state(battle: Battle, figure: Figure, ruling: str) -> None:
    """Whoever sees the figure is given its whole new state."""
    battle.emit(events.Arrived(figure.name, public_copy(figure), ruling))


def cancel_decisions(battle: Battle, figure: Figure) -> None:
    for decision in [each for each in battle.decisions if figure.name in (each.who, each.about)]:
        battle.decisions.remove(decision)
        if decision.about and decision.question is not Question.GONE:
            battle.movement(battle.figure(decision.about)).provoking = None


def return_to_fight(battle: Battle, figure: Figure) -> None:
    """For a prisoner or a statue, which has kept its square."""
    battle.revive(figure, figure.position.span)
    emit_figure_state(battle, figure, "is back in the fight")
    rising.rejoin(battle, figure)


def restore_action(battle: Battle, figure: Figure) -> None:
    """A figure that a ruling frees may act in this round, unless its time for orders has passed."""
    is_in_time = battle.clock.declaring or figure.turn_budget
    if is_in_time and figure.able and figure.status.spent:
        battle.rules.join_round(battle, figure, revived=True)


def finish_ruling(battle: Battle) -> None:
    """Call after a ruling that may have taken a figure from its player, or decided the battle."""
    for figure in battle.figures:
        if not figure.able or figure.fleeing:
            _cancel_own_decisions(battle, figure)
    battle.rules.drop_empty_turn(battle)
    victory.end_if_decided(battle)


def _cancel_own_decisions(battle: Battle, figure: Figure) -> None:
    """A question about a foe that runs away still stands."""
    if not figure.able or any(each.who == figure.name for each in battle.decisions):
        cancel_decisions(battle, figure)
