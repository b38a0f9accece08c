"""A solid wall. Its squares count as rock: see `board/barriers.py`."""

from collections.abc import Iterable
from functools import partial

from game.battle.components import Fate, Zone
from game.battle.figure import Figure
from game.battle.ruleset import Forecast
from game.battle.state import BattleState
from game.board.barriers import with_barriers
from game.board.geometry import gap
from game.board.layout import Square
from game.board.line_of_sight import ray
from game.content.catalogue.records import Effect, Spell
from game.content.phrases import sentences_if, some_listed
from game.rules.exchange import Exchange
from game.rules.magic import zones
from game.rules.magic.aiming import Aim
from game.rules.magic.barrier_value import separation_value
from game.rules.magic.effect_kind import Appraiser, EffectKind
from game.rules.magic.effect_phrases import duration_text

_MAX_POINTS = 10


class WallEffect(EffectKind):
    name = "wall"
    hostile = False
    aimed_at = "ground"
    lasts = needs_area = True

    def apply(self, exchange: Exchange, aim: Aim, effect: Effect) -> None:
        exchange.defer_last(partial(self._raise, exchange, zones.new_zone(exchange.battle, aim, effect)))

    def _raise(self, exchange: Exchange, zone: Zone) -> None:
        zone.solid = zone.barrier = True
        zone.squares = _free_squares(exchange.battle, zone.squares)
        if zone.squares:
            zones.create(exchange, zone)

    def waste(self, state: BattleState, aim: Aim, effect: Effect) -> str:
        return "" if _free_squares(state, aim.area) else "there is no room for it"

    def forecast(self, state: BattleState, card: Forecast, aim: Aim, effect: Effect) -> bool:
        if names := [each.name for each in _in_the_way(state, aim.area)]:
            card.notes.append(f"It would leave a gap for {some_listed(names)}.")
        return False

    def ai_points(self, ai: Appraiser, spell: Spell, effect: Effect) -> Iterable[Square]:
        """Each square on the line to the furthest foe, from just beyond the nearest."""
        caster, reach = ai.caster, spell.reach(ai.caster.profile.casting_level)
        if len(foes := sorted((f for f in ai.view.foes(caster) if f.able), key=caster.gap_to)) < 2:
            return ()
        line = ray(caster.at, foes[-1].at)
        return [at for at in line if caster.gap_to(foes[0]) < gap(caster.at, at) <= reach][:_MAX_POINTS]

    def ai_value(self, ai: Appraiser, aim: Aim, effect: Effect) -> float:
        solid = frozenset(_free_squares(ai.view, aim.area))
        return separation_value(ai, with_barriers(ai.view.board, solid, frozenset()))

    def ai_reason(self, ai: Appraiser, aim: Aim, action: str) -> str:
        return f"It {action} to hinder its foes."

    def describe(self, effect: Effect, spell: Spell) -> str:
        sentences = sentences_if(
            (True, f"For {duration_text(effect)} it stops every step, blow, shot and spell."),
            (True, "It hides what is behind it." if effect.zone.opaque else "It can be seen through."),
            (True, "It leaves a gap wherever a figure stands."),
        )
        return " ".join(sentences)


def _in_the_way(state: BattleState, area: tuple[Square, ...]) -> list[Figure]:
    """Those who stand there, and the fallen who may yet rise."""
    squares = set(area)
    there = (f for f in state.figures if f.status.fate is not Fate.FLED and not squares.isdisjoint(f.squares))
    return [f for f in there if f.status.fate is not Fate.DOWN or (f.lingers and f.is_body)]


def _free_squares(state: BattleState, area: tuple[Square, ...]) -> tuple[Square, ...]:
    taken = {square for figure in _in_the_way(state, area) for square in figure.squares}
    return tuple(square for square in area if square not in taken)
