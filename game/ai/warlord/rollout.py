"""Rollouts: battles built from an observation, and played on with the warlord's own dice."""

from collections.abc import Iterable

from game.ai.give_orders import give_all
from game.ai.warlord.observation import Observation
from game.battle.battle import Battle
from game.battle.components import Movement, Phase, Side
from game.battle.dice import Dice
from game.battle.orders import Order
from game.battle.snapshot import Snapshot, copied
from game.battle.systems import System
from game.content.catalogue.catalogue import default_catalogue
from game.content.scenario.scenario import Force, Scenario
from game.content.scenario.script import Face

_OWN_LEVEL = "warlord"
_GUESSED_LEVELS = ("veteran", "veteran", "veteran", "instinct")  # for the other sides, in each trial in turn
_STRIDES = (0.618034, 0.381966, 0.414214, 0.585786, 0.276393, 0.723607, 0.302776, 0.697224)
_RESOLUTION = 2**32
_DAMAGE_SPREAD = 0.5  # damage dice keep to their middle faces
_LARGE_COST = 7  # how much more a large figure's path costs to find


class QuasiRandomDice(Dice):
    """From trial to trial each roll steps evenly through its faces, so a few trials are a fair sample."""

    def __init__(self, seed: int, trial: int) -> None:
        super().__init__(seed)
        self._trial = trial

    def roll_or_word(self, roller: str, purpose: str, sides: int) -> Face:
        if purpose == "morale":
            return 1  # morale always holds, and the evaluator allows for the chance of failure
        key = f"{roller}|{purpose}"
        count = self.counts[key] = self.counts.get(key, 0) + 1
        stride, start = divmod(self._hash(f"{key}|{count}"), _RESOLUTION)
        fraction = (start / _RESOLUTION + self._trial * _STRIDES[stride % len(_STRIDES)]) % 1
        if purpose == "damage":
            fraction = 0.5 + (fraction - 0.5) * _DAMAGE_SPREAD
        return int(fraction * sides) + 1


class Rollouts:
    def __init__(self, observation: Observation, ai_system: System) -> None:
        """`ai_system` gives each side its orders, at the level that its control names."""
        self._observation, self._ai_system = observation, ai_system
        self._rules, self._scenario = observation.rules(observation.options), _scenario(observation)
        self._declared: dict[str, Snapshot] = {}
        self.pursuit_squares = 0  # over all the rollouts so far

    def battle(self, trial: int = 0) -> Battle:
        """The observed battle, with `veteran`'s orders given for the side and guessed ones for the others."""
        guess = _GUESSED_LEVELS[trial % len(_GUESSED_LEVELS)]
        if guess not in self._declared:
            state = copied(self._observation.state)
            for side in state.all(Side):
                side.control = _OWN_LEVEL if side.name == self._observation.side else guess
            if state.clock.declaring:
                self._ai_system.process(battle := self._battle(state, trial))
                state = battle.snapshot()
            self._declared[guess] = state
        return self._battle(copied(self._declared[guess]), trial)

    def play_out(self, orders: Iterable[Order], trial: int, last_round: int) -> Battle:
        """In trials of the same number, every option meets the same dice and the same guess."""
        battle = self.battle(trial)
        give_all(battle, orders)
        battle.clock.phase = Phase.ROLL if battle.clock.declaring else Phase.ACT
        while not (battle.over or battle.decisions or battle.clock.round > last_round):
            moving = battle.clock.phase is Phase.MOVE
            battle.step()
            self.pursuit_squares += _pursuit_squares(battle) if moving else 0
        return battle

    def _battle(self, state: Snapshot, trial: int) -> Battle:
        dice = QuasiRandomDice(state.clock.round, trial)
        return Battle(self._scenario, state, self._rules, dice, self._ai_system)


def _pursuit_squares(battle: Battle) -> int:
    """The squares between pursuers and their targets. Those paths must be found again and again."""
    chasing = ((f, movement) for f, movement in battle.query(Movement) if movement.go and movement.go.target)
    return sum(len(each.path) * (_LARGE_COST if f.profile.span > 1 else 1) for f, each in chasing if f.able)


def _scenario(observation: Observation) -> Scenario:
    """A scenario with the map and the goals, and no figures."""
    goals, state = observation.objectives, observation.state
    forces = tuple(
        Force(side.name, side.team, "", (), goals=tuple(o.goal for o in goals if o.side == side.name))
        for side in state.all(Side)
    )
    return Scenario(
        source="",
        name="",
        briefing="",
        rules=observation.rules.name,
        options=observation.options,
        surprise=False,
        sunlight=observation.sunlight,
        max_rounds=state.clock.max_rounds,
        layout=observation.layout,
        forces=forces,
        catalogue=observation.catalogue or default_catalogue(),
    )
