"""The party's goals, as a scenario gives them."""

from dataclasses import dataclass

from game.content.scenario.goals import GoalKind
from game.editing.scenario.features import block_keys
from game.generator.maps.map_builder import Box
from game.generator.tables import Keys

_HOLD_ROUNDS = 3


@dataclass(frozen=True, slots=True)
class GoalFacts:
    """Whatever any kind of goal may need to name."""

    chief: str
    ward: str
    heroes: int
    ground: Box  # to hold
    ground_name: str
    rounds: int  # to last
    gold: int = 0  # to carry back out by the west. With none, an escape is by the east


def goal_keys(kind: GoalKind, facts: GoalFacts) -> list[Keys]:
    match kind:
        case GoalKind.ROUT:
            return [{"goal": "rout"}]
        case GoalKind.SLAY:
            return [{"goal": "slay", "who": facts.chief}]
        case GoalKind.PROTECT:
            return [{"goal": "protect", "who": facts.ward}, {"goal": "rout"}]
        case GoalKind.HOLD:
            block = block_keys(facts.ground.squares[0], facts.ground.squares[-1])
            return [{"goal": "hold", **block, "rounds": _HOLD_ROUNDS, "place": facts.ground_name}]
        case GoalKind.ESCAPE:
            way: Keys = {"edge": "west", "gold": facts.gold} if facts.gold else {"edge": "east"}
            return [{"goal": "escape", "figures": (facts.heroes + 1) // 2, **way}]
        case GoalKind.LAST:
            return [{"goal": "last", "rounds": facts.rounds}]
