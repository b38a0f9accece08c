"""Holding a door shut, and opening one from afar."""

from collections.abc import Iterable
from functools import partial

from game.battle import discoveries
from game.battle.battle import Battle
from game.battle.components import Feature, FeatureKind, State, Zone
from game.battle.figure import Figure
from game.battle.ruleset import Forecast
from game.battle.state import BattleState
from game.board.barriers import with_barriers
from game.board.geometry import DIAGONAL, distance
from game.board.layout import Square
from game.content.catalogue.records import Effect, Spell
from game.rules.dungeon.doors import swing
from game.rules.exchange import Exchange
from game.rules.held_doors import LEVELS_TO_FORCE, hold_on
from game.rules.magic import zones
from game.rules.magic.aiming import Aim
from game.rules.magic.barrier_value import separation_value
from game.rules.magic.effect_kind import Appraiser, EffectKind
from game.rules.magic.effect_phrases import duration_text
from game.rules.reach import doorway_blocker
from game.rules.routes import door_sides

_NO_DOOR = "there is no door there"
_MAX_DOORS = 3  # that the AI considers
_OPENING_VALUE = 8  # hit points, for a door that a foe is holding


class HoldDoorEffect(EffectKind):
    name = "hold door"
    hostile = False
    aimed_at = "ground"
    lasts = needs_area = True

    def apply(self, exchange: Exchange, aim: Aim, effect: Effect) -> None:
        exchange.defer_last(partial(self._hold, exchange, aim, effect))

    def _hold(self, exchange: Exchange, aim: Aim, effect: Effect) -> None:
        battle = exchange.battle
        if (door := _door_at(battle.known_to(aim.caster), aim.at)) is None or self.waste(battle, aim, effect):
            return
        _swing(battle, aim.caster, door, False)
        zone = zones.new_zone(battle, aim, effect)
        zone.door, zone.barrier, zone.squares = door, True, _floor_beside(battle, door)
        zones.create(exchange, zone)

    def waste(self, state: BattleState, aim: Aim, effect: Effect) -> str:
        if (door := _door_at(state, aim.at)) is None:
            return _NO_DOOR
        if blocker := doorway_blocker(state, door):
            return f"{blocker.name} is in the doorway"
        return "that door is held already" if hold_on(state, door) else ""

    def forecast(self, state: BattleState, card: Forecast, aim: Aim, effect: Effect) -> bool:
        return _show_door(state, card, aim)

    def ai_points(self, ai: Appraiser, spell: Spell, effect: Effect) -> Iterable[Square]:
        return _near_sides(ai, range(len(ai.view.board.layout.doors)))

    def ai_value(self, ai: Appraiser, aim: Aim, effect: Effect) -> float:
        if (door := _door_at(ai.view, aim.at)) is None or self.waste(ai.view, aim, effect):
            return 0
        return separation_value(ai, with_barriers(ai.view.board, frozenset(), frozenset({door})))

    def ai_reason(self, ai: Appraiser, aim: Aim, action: str) -> str:
        return f"It {action} to shut some of its foes out."

    def describe(self, effect: Effect, spell: Spell) -> str:
        return (
            f"Shuts a door, and holds it for {duration_text(effect)}. Only a fiend, or a caster "
            f"{LEVELS_TO_FORCE} levels higher, can open it."
        )


class OpenDoorEffect(EffectKind):
    name = "open door"
    hostile = False
    aimed_at = "ground"
    needs_area = True

    def apply(self, exchange: Exchange, aim: Aim, effect: Effect) -> None:
        """It opens a secret door too, if it is aimed there."""
        battle = exchange.battle
        if chest := _chest_at(battle.known_to(aim.caster), aim.at):
            battle.dungeon.chests[chest.number].locked = False
            discoveries.update(battle)
        elif (door := _door_at(battle, aim.at)) is not None:
            exchange.defer_last(partial(self._open, battle, aim.caster, door))

    def _open(self, battle: Battle, caster: Figure, door: int) -> None:
        if hold := hold_on(battle, door):
            zones.remove(battle, hold)
        _swing(battle, caster, door, True)

    def waste(self, state: BattleState, aim: Aim, effect: Effect) -> str:
        if _chest_at(state, aim.at):
            return ""
        if (door := _door_at(state, aim.at)) is None:
            return "no door is known there"
        return "that door is open already" if door in state.board.open_doors else ""

    def forecast(self, state: BattleState, card: Forecast, aim: Aim, effect: Effect) -> bool:
        return _show_door(state, card, aim)

    def ai_points(self, ai: Appraiser, spell: Spell, effect: Effect) -> Iterable[Square]:
        return _near_sides(ai, (zone.door for zone in ai.view.zones if zone.door is not None))

    def ai_value(self, ai: Appraiser, aim: Aim, effect: Effect) -> float:
        door = _door_at(ai.view, aim.at)
        hold = None if door is None else hold_on(ai.view, door)
        return _OPENING_VALUE if hold and not _is_ours(ai, hold) else 0

    def ai_reason(self, ai: Appraiser, aim: Aim, action: str) -> str:
        return f"It {action} to open a door that a foe was holding."

    def describe(self, effect: Effect, spell: Spell) -> str:
        return (
            "Opens a door, though it is stuck, locked, barred, secret or held by a spell, or unlocks a chest."
        )


def _door_at(state: BattleState, at: Square) -> int | None:
    """The nearest door with a side on the square or next to it."""
    doors = range(len(state.board.layout.doors))
    feet, door = min(
        ((distance(at, side), i) for i in doors for side in door_sides(state, i)), default=(0, None)
    )
    return door if feet <= DIAGONAL else None


def _chest_at(state: BattleState, at: Square) -> Feature | None:
    chests = (each for each in state.features.values() if each.kind is FeatureKind.CHEST)
    return next((each for each in chests if each.at == at and each.state is not State.EMPTY), None)


def _floor_beside(state: BattleState, door: int) -> tuple[Square, ...]:
    return tuple(sorted(filter(state.board.layout.contains, door_sides(state, door))))


def _show_door(state: BattleState, card: Forecast, aim: Aim) -> bool:
    if (door := _door_at(state, aim.at)) is not None:
        card.area = list(_floor_beside(state, door))
    return False


def _near_sides(ai: Appraiser, doors: Iterable[int]) -> list[Square]:
    feet = partial(distance, ai.caster.at)
    nearest = (min(sides, key=feet) for door in doors if (sides := _floor_beside(ai.view, door)))
    return sorted(nearest, key=feet)[:_MAX_DOORS]


def _is_ours(ai: Appraiser, zone: Zone) -> bool:
    return any(each.name == zone.by and not each.opposes(ai.caster) for each in ai.view.figures)


def _swing(battle: Battle, caster: Figure, door: int, opens: bool) -> None:
    if (door in battle.board.open_doors) != opens:
        swing(battle, caster, door, opens, from_afar=True)
