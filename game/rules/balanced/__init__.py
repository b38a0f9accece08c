"""`balanced`: a figure is four choices, and the sides take turns to play one each."""

from types import MappingProxyType

from game.battle.battle import Battle
from game.battle.components import Clock, Phase, Spellbook, TurnBudget
from game.battle.figure import Figure
from game.battle.orders import Act, FigureOrder, Go
from game.battle.ruleset import FOG_TIP, HIDDEN_NUMBERS_TIP, Forecast, PlannedStep, RuleSet
from game.battle.state import BattleState
from game.battle.systems import System
from game.battle.view import View
from game.content.catalogue.builds import BuildNumbers
from game.content.catalogue.profile import Recruit
from game.rules.balanced import build_numbers, forecast, movement, order_checks, turns
from game.rules.balanced.actions import TurnActionSystem
from game.rules.dungeon.systems import dungeon_systems
from game.rules.exploring.tasks import ExploringSystem
from game.rules.morale import MoraleSystem
from game.rules.victory import ConcessionSystem, NewFightSystem, VictorySystem


class Balanced(RuleSet):
    name = "balanced"
    about = "Strength against speed: four choices make a figure, and the sides take turns."
    options = MappingProxyType({"tuned": False, "morale": False, "hidden_numbers": False, "fog": False})
    option_tips = MappingProxyType(
        {
            "tuned": "Other numbers, with which every build has about an even chance.",
            "morale": "A side that loses its leader, or over half its number, may waver or run.",
            "hidden_numbers": HIDDEN_NUMBERS_TIP,
            "fog": FOG_TIP,
        }
    )
    binding_orders, by_turns, has_weapon_immunity = False, True, False
    has_surprise = False
    figure_components = (TurnBudget,)

    def build_numbers(self, figure: Figure) -> BuildNumbers:
        build_table = build_numbers.TUNED if self.chosen["tuned"] else build_numbers.WRITTEN
        return build_numbers.numbers(figure.profile.build, build_table)

    def prepare_figure(self, battle: Battle, figure: Figure, recruit: Recruit) -> None:
        numbers = self.build_numbers(figure)
        figure.health.hp = figure.health.full = numbers.power
        battle.add(figure, TurnBudget(numbers.attacks, numbers.defences))
        battle.remove(figure, Spellbook)

    def systems(self) -> list[System]:
        return [
            NewFightSystem(),
            ConcessionSystem(),
            ExploringSystem(),
            turns.RollOffSystem(),
            turns.TurnRoundStartSystem(),
            TurnActionSystem(),
            *dungeon_systems(),
            *([MoraleSystem()] if self.chosen["morale"] else []),
            VictorySystem(),
            turns.TurnClockSystem(),
        ]

    @staticmethod
    def is_valid_clock(clock: Clock) -> bool:
        return clock.phase not in (Phase.DECLARE, Phase.ROLL, Phase.MOVE)

    def round_is_untouched(self, battle: Battle) -> bool:
        begun = filter(None, (battle.clock.playing, *battle.clock.played))
        sides = (battle.figure(name).side for name in begun)
        return battle.clock.declaring or not any(map(battle.has_player, sides))

    def join_round(self, battle: Battle, figure: Figure, revived: bool) -> None:
        turns.admit(battle, figure, revived)

    def skip_to_round_end(self, battle: Battle) -> None:
        turns.skip_to_round_end(battle)

    def drop_empty_turn(self, battle: Battle) -> None:
        if battle.decisions:
            battle.decisions.clear()
            turns.ask_for_turn(battle)

    def check(self, state: BattleState, order: FigureOrder) -> FigureOrder:
        return order_checks.check(state, order)

    def accept(self, battle: Battle, order: FigureOrder) -> None:
        turns.accept(battle, order)

    def pace(self, figure: Figure, charging: bool = False) -> float:
        return movement.CHARGE if charging else movement.MOVE

    def planned_steps(self, view: View, order: Act | Go, act: Act | None = None) -> list[PlannedStep]:
        return forecast.planned_steps(view, order)

    def forecast(self, view: View, act: Act, go: Go | None = None) -> Forecast:
        return forecast.forecast(view, act, go)
