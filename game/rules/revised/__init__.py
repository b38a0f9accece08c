"""`revised`: everyone rolls a d6, adds its weapon's speed, and acts in that one of ten segments."""

from types import MappingProxyType

from game.battle.battle import Battle
from game.battle.components import SEGMENTS, Phase
from game.battle.figure import Figure
from game.battle.orders import CAST, Act, FigureOrder, Go, Refused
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
from game.content.catalogue.records import Weapon
from game.rules.clock import ClockSystem
from game.rules.dungeon.systems import dungeon_systems
from game.rules.exploring.tasks import ExploringSystem
from game.rules.magic import spell_of
from game.rules.manoeuvres.guard import ProtectSystem
from game.rules.morale import MoraleSystem
from game.rules.ongoing import ongoing_systems
from game.rules.revised import forecast, initiative, lapsing_spells, move_preview, timing
from game.rules.revised.actions import LostTargetSystem, RevisedActionSystem
from game.rules.revised.initiative import PlanningSystem, RevisedChargeSystem, RevisedInitiativeSystem
from game.rules.revised.opportunity_attacks import RevisedMovementSystem
from game.rules.round_start import RoundStartSystem
from game.rules.segments import accept_orders, order_checks
from game.rules.segments.accept_orders import CommitOrdersSystem
from game.rules.segments.ruleset import SegmentRuleSet
from game.rules.segments.timing import is_same_action
from game.rules.segments.upkeep import UpkeepSystem
from game.rules.sightings import SightingSystem
from game.rules.surprise import SurpriseSystem
from game.rules.victory import ConcessionSystem, NewFightSystem, VictorySystem

_ACT = Phase.ACT  # an enum member is slow to look up


class Revised(SegmentRuleSet):
    name = "revised"
    about = "Every figure rolls for its own segment, and can change its mind as the round goes on."
    binding_orders = False
    speed_tip = "Added to a d6 for the segment in which it acts. Lower is sooner."
    options = MappingProxyType(
        {"manoeuvres": True, "open_table": False, "hidden_numbers": False, "fog": False}
    )
    option_tips = MappingProxyType(
        {
            "manoeuvres": MANOEUVRES_TIP,
            "open_table": OPEN_TABLE_TIP,
            "hidden_numbers": HIDDEN_NUMBERS_TIP,
            "fog": FOG_TIP,
        }
    )

    def systems(self) -> list[System]:
        return [
            NewFightSystem(),
            ConcessionSystem(),
            ExploringSystem(),
            RoundStartSystem(),
            RevisedInitiativeSystem(),
            RevisedChargeSystem(),
            CommitOrdersSystem(),
            ProtectSystem(),
            PlanningSystem(),
            RevisedMovementSystem(),
            lapsing_spells.LapsingSpellSystem(),
            RevisedActionSystem(),
            UpkeepSystem(),
            *ongoing_systems(),
            *dungeon_systems(),
            SurpriseSystem(),
            MoraleSystem(),
            VictorySystem(),
            LostTargetSystem(),
            SightingSystem(),
            ClockSystem(),
        ]

    def roll_early(self, battle: Battle, side: str) -> bool:
        return initiative.roll_early(battle, side)

    def check(self, state: BattleState, order: FigureOrder) -> FigureOrder:
        if state.clock.phase is _ACT and state.plan(state.figure(order.who)).lapse:
            return lapsing_spells.check_answer(state, order)
        order = order_checks.check(state, order)
        if not isinstance(order, Act) or state.clock.declaring:
            return order
        figure = state.figure(order.who)
        if not is_same_action(state.plan(figure).settled.act, order):
            if order.verb is CAST and spell_of(state, figure, order).time >= SEGMENTS:
                raise Refused(f"{order.using} takes whole rounds, so it must be begun with one.".capitalize())
            if state.clock.segment == SEGMENTS:
                raise Refused("A change costs a segment, and this is the last.")
        return order

    def accept(self, battle: Battle, order: FigureOrder) -> None:
        accept_orders.accept(battle, order, initiative.schedule)
        if battle.decisions or (type(order) is Act and order.verb is CAST):
            lapsing_spells.note_order(battle, order)

    def pace(self, figure: Figure, charging: bool = False) -> float:
        return timing.pace(figure)

    def speed(self, figure: Figure, weapon: Weapon) -> int:
        return timing.weapon_modifier(figure, weapon)

    def marks(self, state: BattleState, figure: Figure) -> list[TrackMark]:
        return move_preview.marks(state, figure)

    def planned_steps(self, view: View, order: Act | Go, act: Act | None = None) -> list[PlannedStep]:
        return move_preview.planned_steps(view, order, act)

    def forecast(self, view: View, act: Act, go: Go | None = None) -> Forecast:
        return forecast.forecast(view, act, go)
