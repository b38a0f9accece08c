"""What a refereed battle remembers of its last ending, so that the referee can play on."""

from dataclasses import dataclass, field

from game.battle.battle import Battle
from game.battle.components import Decision, Phase
from game.battle.world import Component


@dataclass(slots=True)
class LastEnding(Component):
    """An entity of its own. A battle that has never ended has none."""

    tag = "last ending"
    winners: tuple[str, ...] = ()
    # What the ending changed. Playing on takes it back.
    phase: Phase = Phase.MORALE
    phase_played: bool = False  # only the clock had still to move on
    decisions: list[Decision] = field(default_factory=list)
    bound: list[str] = field(default_factory=list)  # those who were dying, whose wounds it may have bound
    # The battle since then.
    goals_settled: bool = False  # they decide nothing any more
    lull: bool = False  # no two teams have stood since, so the lack of a foe does not end it
    earlier_losses: frozenset[str] = frozenset()  # of earlier fights, which shake nobody in this one


def last_ending(battle: Battle) -> LastEnding | None:
    return battle.world.all(LastEnding)[0] if LastEnding in battle.world.kinds else None


def ensure_last_ending(battle: Battle) -> LastEnding:
    if not (ending := last_ending(battle)):
        with battle.world:
            battle.world.create(ending := LastEnding())
    return ending
