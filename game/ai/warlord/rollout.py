"""Battles that are made from a picture, and played out with dice of the warlord's own."""

from collections.abc import Iterable

from game.ai.warlord.observation import Observation
from game.battle.battle import Battle
from game.battle.components import Movement, Phase, Side
from game.battle.dice import Dice
from game.battle.orders import Order, Refused
from game.battle.snapshot import Snapshot, copied
from game.battle.systems import System
from game.content.catalogue.catalogue import catalogue
from game.content.scenario.scenario import Force, Scenario
from game.content.scenario.script import Face

OWN_MIND = "warlord"
GUESSES = ("veteran", "veteran", "veteran", "instinct")  # at how the others think, for each trial in turn
_STRIDES = (0.618034, 0.381966, 0.414214, 0.585786, 0.276393, 0.723607, 0.302776, 0.697224)
_FINENESS = 2**32
_DAMAGE_SPREAD = 0.5  # its dice keep to their middle faces
_LARGE = 7  # times as hard to find a way for


class EvenDice(Dice):
    """From trial to trial each roll strides round its faces, so that a few trials are a fair sample."""

    def __init__(self, seed: int, trial: int) -> None:
        super().__init__(seed)
        self._trial = trial

    def roll_or_word(self, roller: str, purpose: str, sides: int) -> Face:
        if purpose == "morale":
            return 1  # nerve always holds, and the odds that it would not are weighed instead
        key = f"{roller}|{purpose}"
        count = self.counts[key] = self.counts.get(key, 0) + 1
        stride, start = divmod(self._hash(f"{key}|{count}"), _FINENESS)
        place = (start / _FINENESS + self._trial * _STRIDES[stride % len(_STRIDES)]) % 1
        if purpose == "damage":
            place = 0.5 + (place - 0.5) * _DAMAGE_SPREAD
        return int(place * sides) + 1


class Imagination:
    def __init__(self, picture: Observation, commander: System) -> None:
        """`commander` gives each side its orders, by the level that its control names."""
        self._picture, self._commander = picture, commander
        self._rules, self._scenario = picture.rules(picture.options), _scenario(picture)
        self._declared: dict[str, Snapshot] = {}
        self.pursuit = 0  # in all the battles played out so far

    def battle(self, trial: int = 0) -> Battle:
        """As things stand, with `veteran`'s orders given for the side, and the others' guessed."""
        guess = GUESSES[trial % len(GUESSES)]
        if guess not in self._declared:
            state = copied(self._picture.state)
            for side in state.all(Side):
                side.control = OWN_MIND if side.name == self._picture.side else guess
            if state.clock.declaring:
                self._commander.process(battle := self._battle(state, trial))
                state = battle.snapshot()
            self._declared[guess] = state
        return self._battle(copied(self._declared[guess]), trial)

    def play_out(self, orders: Iterable[Order], trial: int, last_round: int) -> Battle:
        """Every option meets the same dice and the same guess in a trial of the same number."""
        battle = self.battle(trial)
        give_all(battle, orders)
        battle.clock.phase = Phase.ROLL if battle.clock.declaring else Phase.ACT
        while not (battle.over or battle.decisions or battle.clock.round > last_round):
            moving = battle.clock.phase is Phase.MOVE
            battle.step()
            self.pursuit += _pursuit(battle) if moving else 0
        return battle

    def _battle(self, state: Snapshot, trial: int) -> Battle:
        dice = EvenDice(state.clock.round, trial)
        return Battle(self._scenario, state, self._rules, dice, self._commander)


def _pursuit(battle: Battle) -> int:
    """The squares that lie between pursuers and their quarry. Such ways must be found again and again."""
    chasing = ((figure, march) for figure, march in battle.query(Movement) if march.go and march.go.target)
    return sum(len(march.path) * (_LARGE if f.profile.span > 1 else 1) for f, march in chasing if f.able)


def give_all(battle: Battle, orders: Iterable[Order]) -> None:
    for order in orders:
        try:
            battle.give(order)
        except Refused:
            continue  # a mind's slip must not stop a game


def _scenario(picture: Observation) -> Scenario:
    """It has the map and the goals, and no figures."""
    goals, state = picture.objectives, picture.state
    forces = tuple(
        Force(side.name, side.team, "", (), goals=tuple(o.goal for o in goals if o.side == side.name))
        for side in state.all(Side)
    )
    return Scenario(
        source="",
        name="",
        briefing="",
        rules=picture.rules.name,
        options=picture.options,
        surprise=False,
        sunlight=picture.sunlight,
        max_rounds=state.clock.max_rounds,
        layout=picture.layout,
        forces=forces,
        catalogue=catalogue(),
    )
