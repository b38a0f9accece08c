"""Setting up a battle under the balanced rules."""

from game.battle.orders import Act, Forfeit, Verb
from tests.support import Game, unit


def built(name, at, build="low-low-med", advantage="charge", **keys):
    return unit("bandit", name, at, build=build, advantage=advantage, **keys)


def prepare(who):
    return Act(who, Verb.PREPARE)


class Turns(Game):
    """Blue wins the roll-off."""

    def __init__(self, blue, red, dice=None, **keys):
        first = {"Blue": {"initiative": [6]}, "Red": {"initiative": [1]}}
        super().__init__(blue, red, first | (dice or {}), rules="balanced", **keys)

    def do(self, *orders):
        """A name alone ends that figure's turn."""
        for order in orders:
            self.battle.give(Forfeit(order) if isinstance(order, str) else order)
            self.battle.advance()
        return self

    def pips(self, name):
        pips = self[name].turn_budget
        return pips.attacks, pips.defences
