"""`classic`: everyone declares, each side rolls one d6, and acts in the segment of the other's die."""

from types import MappingProxyType

from game.battle.battle import Battle
from game.battle.figure import Figure
from game.battle.orders import SHOOT, Act, FigureOrder, Go, Hold, Refused
from game.battle.ruleset import (
    FOG_TIP,
    HIDDEN_NUMBERS_TIP,
    MANOEUVRES_TIP,
    OPEN_TABLE_TIP,
    Forecast,
    PlannedStep,
    TrackMark,
)
from game.battle.state import BattleState
from game.battle.systems import System
from game.battle.view import View
from game.board.layout import Square
from game.content.catalogue.records import Weapon
from game.rules.classic import forecast, initiative, move_preview, timing
from game.rules.classic.actions import ClassicActionSystem
from game.rules.classic.initiative import ClassicInitiativeSystem
from game.rules.classic.movement import ClassicMovementSystem
from game.rules.clock import ClockSystem
from game.rules.dungeon.systems import dungeon_systems
from game.rules.exploring.tasks import ExploringSystem
from game.rules.manoeuvres.guard import ProtectSystem
from game.rules.morale import MoraleSystem
from game.rules.ongoing import ongoing_systems
from game.rules.round_start import RoundStartSystem
from game.rules.segments import accept_orders, order_checks
from game.rules.segments.accept_orders import CommitOrdersSystem
from game.rules.segments.ruleset import SegmentRuleSet
from game.rules.segments.targets import ChargeSystem
from game.rules.segments.timing import can_be_spoiled, pending_act
from game.rules.segments.upkeep import UpkeepSystem
from game.rules.sightings import SightingSystem
from game.rules.surprise import SurpriseSystem
from game.rules.victory import ConcessionSystem, NewFightSystem, VictorySystem

SHOT_CLOCK = 10.0  # seconds


class Classic(SegmentRuleSet):
    name = "classic"
    about = "By the book: everyone declares, each side rolls one die, and the round plays out."
    options = MappingProxyType(
        {
            "speed_factors": True,
            "shot_clock": False,
            "manoeuvres": False,
            "open_table": False,
            "hidden_numbers": False,
            "fog": False,
        }
    )
    option_tips = MappingProxyType(
        {
            "speed_factors": "A quick weapon can beat a spell, wand or potion used within its reach.",
            "shot_clock": f"A figure with no order after {SHOT_CLOCK:g} seconds is passed over.",
            "manoeuvres": MANOEUVRES_TIP,
            "open_table": OPEN_TABLE_TIP,
            "hidden_numbers": HIDDEN_NUMBERS_TIP,
            "fog": FOG_TIP,
        }
    )
    binding_orders = backing_is_safe = casters_cannot_move = True
    speed_tip = "Its speed factor. It counts only against a foe who casts while in its reach."

    def systems(self) -> list[System]:
        return [
            NewFightSystem(),
            ConcessionSystem(),
            ExploringSystem(),
            RoundStartSystem(),
            ClassicInitiativeSystem(self.chosen["speed_factors"]),
            ChargeSystem(),
            CommitOrdersSystem(),
            ProtectSystem(),
            ClassicMovementSystem(),
            ClassicActionSystem(),
            UpkeepSystem(),
            *ongoing_systems(),
            *dungeon_systems(),
            SurpriseSystem(),
            MoraleSystem(),
            VictorySystem(),
            SightingSystem(),
            ClockSystem(),
        ]

    @property
    def shot_clock(self) -> float | None:
        return SHOT_CLOCK if self.chosen["shot_clock"] else None

    def check(self, state: BattleState, order: FigureOrder) -> FigureOrder:
        order, figure = order_checks.check(state, order), state.figure(order.who)
        if not state.clock.declaring:
            raise Refused("Declarations bind: nothing can be changed once the dice are rolled.")
        if isinstance(order, Hold) or (isinstance(order, Act) and order.spread):
            raise Refused("Under the classic rules an action cannot be put off.")
        if isinstance(order, Go) and can_be_spoiled(state, figure, pending_act(state, figure)):
            raise Refused(f"{figure.name} is casting, and a caster does not move. Change its action first.")
        if isinstance(order, Act) and order.verb is SHOOT and (why := self.shot_obstacle(state, figure)):
            raise Refused(f"{why}.")
        return order

    def accept(self, battle: Battle, order: FigureOrder) -> None:
        accept_orders.accept(battle, order, initiative.schedule)

    def pace(self, figure: Figure, charging: bool = False) -> float:
        return timing.pace(figure, charging)

    def shot_obstacle(self, state: BattleState, figure: Figure, at: Square | None = None) -> str:
        """Once a shot is declared, only a charge that lands first stops it."""
        return super().shot_obstacle(state, figure, at) if state.clock.declaring else ""

    def speed(self, figure: Figure, weapon: Weapon) -> int | None:
        return weapon.factor if weapon.melee and not weapon.natural else None

    def marks(self, state: BattleState, figure: Figure) -> list[TrackMark]:
        return move_preview.marks(state, figure)

    def planned_steps(self, view: View, order: Act | Go, act: Act | None = None) -> list[PlannedStep]:
        return move_preview.planned_steps(view, order)

    def forecast(self, view: View, act: Act, go: Go | None = None) -> Forecast:
        return forecast.forecast(view, act, go)

    def initiative_hint(self, view: View, figures: list[Figure] | None = None) -> str:
        return forecast.stakes(view, view.own if figures is None else figures)
