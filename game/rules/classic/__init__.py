"""`classic`: everyone declares, each side rolls one d6, and acts in the segment of the other's die."""

from types import MappingProxyType

from game.battle.battle import Battle
from game.battle.figure import Figure
from game.battle.orders import Act, FigureOrder, Go
from game.battle.ruleset import FOG, OPEN_TABLE, Forecast, Mark, Stretch
from game.battle.state import BattleState
from game.battle.systems import System
from game.battle.view import View
from game.board.layout import Square
from game.content.catalogue.records import Weapon
from game.rules.classic import forecast, move_preview, order_checks, timing
from game.rules.classic.actions import Beats, Runners
from game.rules.classic.initiative import Initiative
from game.rules.classic.movement import Footwork
from game.rules.clock import Timekeeper
from game.rules.morale import MoraleSystem
from game.rules.ongoing import ongoing_systems
from game.rules.psionics import PsionicDuels
from game.rules.round_start import Muster
from game.rules.segments import accept_orders
from game.rules.segments.accept_orders import Readiness
from game.rules.segments.ruleset import SegmentRuleSet
from game.rules.segments.upkeep import Upkeep
from game.rules.surprise import Surprise
from game.rules.victory import Concession, Victory

SHOT_CLOCK = 10.0  # seconds


class Classic(SegmentRuleSet):
    name = "classic"
    about = "By the book: everyone declares, each side rolls one die, and the round plays out."
    options = MappingProxyType(
        {"speed_factors": True, "shot_clock": False, "open_table": False, "fog": False}
    )
    option_tips = MappingProxyType(
        {
            "speed_factors": "A quick weapon can beat a spell, wand or potion used within its reach.",
            "shot_clock": f"A figure with no order after {SHOT_CLOCK:g} seconds is passed over.",
            "open_table": OPEN_TABLE,
            "fog": FOG,
        }
    )
    binding = backing_is_safe = casters_stand = True
    speed_means = "Its speed factor. It counts only against a foe who casts while in its reach."

    def systems(self) -> list[System]:
        return [
            Concession(),
            PsionicDuels(),
            Surprise(),
            Muster(),
            Initiative(self.chosen["speed_factors"]),
            Runners(),
            Readiness(),
            Footwork(),
            Beats(),
            Upkeep(),
            *ongoing_systems(),
            MoraleSystem(),
            Victory(),
            Timekeeper(),
        ]

    @property
    def shot_clock(self) -> float | None:
        return SHOT_CLOCK if self.chosen["shot_clock"] else None

    def check(self, table: BattleState, order: FigureOrder) -> FigureOrder:
        return order_checks.check(table, order)

    def accept(self, battle: Battle, order: FigureOrder) -> None:
        accept_orders.accept(battle, order, order_checks.schedule)

    def pace(self, figure: Figure, charging: bool = False) -> float:
        return timing.pace(figure, charging)

    def hinders_shot(self, table: BattleState, figure: Figure, at: Square | None = None) -> str:
        return order_checks.hinders_shot(table, figure, at)

    def speed(self, figure: Figure, weapon: Weapon) -> int | None:
        return weapon.factor if weapon.melee and not weapon.natural else None

    def marks(self, table: BattleState, figure: Figure) -> list[Mark]:
        return move_preview.marks(table, figure)

    def itinerary(self, view: View, order: Act | Go, act: Act | None = None) -> list[Stretch]:
        return move_preview.itinerary(view, order)

    def forecast(self, view: View, act: Act, go: Go | None = None) -> Forecast:
        return forecast.forecast(view, act, go)

    def stakes(self, view: View) -> str:
        return forecast.stakes(view)
