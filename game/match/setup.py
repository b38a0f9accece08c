"""`Match`: sets a battle up, afresh or from a snapshot."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from game.ai.levels import DEFAULT_LEVEL
from game.ai.system import ai_system
from game.battle import discoveries
from game.battle.battle import Battle
from game.battle.components import SCRIPT, Clock, Position, Side, StandingOrders
from game.battle.dice import Dice
from game.battle.orders import Fallback, Reply
from game.battle.snapshot import Snapshot, copied
from game.battle.spawning import figure_components
from game.battle.world import Components
from game.board.board import Board, initial_board
from game.board.geometry import direction, distance
from game.board.layout import Square
from game.content.catalogue.profile import Recruit
from game.content.files.errors import BadInput
from game.content.scenario.scenario import HUMAN, Force, Scenario
from game.content.scenario.script import Script
from game.match.library import RULE_SETS
from game.match.script_system import script_system
from game.rules.dungeon.setup import door_states, mark_undisturbed, other_states


@dataclass(frozen=True, slots=True)
class Match:
    """Everything that decides how a battle goes, apart from what its players do."""

    scenario: Scenario
    seed: int = 0
    controls: Mapping[str, str] = field(default_factory=dict)  # by side, in place of the scenario's
    options: Mapping[str, bool] = field(default_factory=dict)
    script: Script | None = None
    players: Mapping[str, str] = field(default_factory=dict)  # their names, by side
    referee: bool = False  # one person gives every human side's orders, and sees everything
    take_back: bool = False  # a solo player may take back the round
    # The sides and figures whose dice are rolled at the table, and typed in.
    own_dice: tuple[str, ...] = field(default=(), kw_only=True)
    delegate_level: str = field(default=DEFAULT_LEVEL, kw_only=True)  # for figures that a player hands over

    def control(self, force: Force) -> str:
        return SCRIPT if self.script else self.controls.get(force.name, force.control)

    @property
    def humans(self) -> list[str]:
        return [each.name for each in self.scenario.forces if each.recruits and self.control(each) == HUMAN]

    @property
    def hotseat(self) -> bool:
        return len(self.humans) > 1 and not self.referee

    @property
    def fog(self) -> bool:
        return {**self.scenario.options, **self.options}.get("fog", False)

    @property
    def fogs_players(self) -> bool:
        """Whether fog hides anything from a person."""
        return self.fog and bool(self.humans) and not self.referee

    @property
    def side_styles(self) -> dict[str, int]:
        """Each side's colour and shape, by number. A solo player has the first, and its foes the next."""
        solo = self.humans if len(self.humans) == 1 and not self.referee else []
        teams = {force.team for force in self.scenario.forces if force.name in solo}
        forces = sorted(self.scenario.forces, key=lambda force: force.team in teams)
        sides = dict.fromkeys([*solo, *(force.name for force in forces)])
        return {side: number for number, side in enumerate(sides)}

    def player(self, side: str) -> str:
        return self.players.get(side) or side

    def with_ai_only(self) -> "Match":
        """The same match with the AI in place of every player."""
        levels = {
            force.name: self.delegate_level for force in self.scenario.forces if self.control(force) == HUMAN
        }
        return replace(self, controls={**self.controls, **levels})

    def start(self) -> Battle:
        if problem := self.scenario.unplayable:
            raise BadInput([problem])
        dice, forces = Dice(self.seed, self.script), self.scenario.forces
        entities = [
            *(Components.of(Side(force.name, force.team, self.control(force))) for force in forces),
            *map(Components.of, door_states(self.scenario)),
            *(each for force in forces for each in self.create_figures(force, force.recruits, dice)),
            *map(Components.of, other_states(self.scenario, self.fog)),
        ]
        battle = self._battle(Snapshot(Clock(self.scenario.max_rounds), entities, rolls=dice.counts))
        for recruit in (recruit for force in forces for recruit in force.starters):
            battle.rules.prepare_figure(battle, battle.figure(recruit.name), recruit)
        mark_undisturbed(battle)
        discoveries.prepare(battle)
        battle.events.clear()  # these only describe the setting up
        return battle

    def resume(self, snapshot: Snapshot) -> Battle:
        return self._battle(copied(snapshot))

    def _battle(self, snapshot: Snapshot) -> Battle:
        rules = RULE_SETS[self.scenario.rules]({**self.scenario.options, **self.options})
        rules.ends_stalemates = not (self.referee or self.script)
        controller = (
            script_system(rules, self.script)
            if self.script
            else ai_system(rules, delegate_level=self.delegate_level)
        )
        return Battle(self.scenario, snapshot, rules, Dice(self.seed, self.script), controller)

    def create_figures(self, force: Force, recruits: Sequence[Recruit], dice: Dice) -> list[Components]:
        others = (other for other in self.scenario.forces if other.team != force.team)
        starters = (foe for other in others for foe in other.starters)
        foes = tuple(sorted((foe.name, foe.at, foe.profile.span) for foe in starters))
        board = initial_board(self.scenario.layout)
        return [
            figure_components(force, each, _position(board, each, foes), self.standing_orders(force), dice)
            for each in recruits
        ]

    def standing_orders(self, force: Force) -> StandingOrders:
        """Hotseat players are not asked, since every question would need a handover."""
        if self.control(force) == HUMAN and not self.hotseat:
            return StandingOrders(if_gone=Fallback.ASK, always=Reply.ASK)
        return StandingOrders(if_gone=Fallback.HOLD) if self.script else StandingOrders()


_Foes = tuple[tuple[str, Square, int], ...]  # the name, square and span of each, in order of name


def _position(board: Board, recruit: Recruit, foes: _Foes) -> Position:
    at, span, facing = recruit.at, recruit.profile.span, recruit.facing
    if facing is None:
        middle = board.layout.width // 2, board.layout.height // 2
        facing = _facing_nearest(at, span, foes) if foes else direction(at, middle)
    return Position(at, board.span_at(at, span), facing)


@lru_cache(maxsize=1000)
def _facing_nearest(at: Square, span: int, foes: _Foes) -> int:
    _, foe_at, foe_span = min(foes, key=lambda foe: distance(at, foe[1]))
    return direction(at, foe_at, span, foe_span)
