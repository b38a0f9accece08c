"""The caster goes to another square, seen or not, without crossing those between."""

from collections.abc import Iterable
from functools import partial

from game.battle import events
from game.battle.figure import Figure
from game.battle.fog.knowledge import public_copy
from game.battle.state import BattleState
from game.board.connections import connections_of
from game.board.geometry import DIRECTIONS, SQUARE, around, distance
from game.board.layout import Square
from game.content.catalogue.records import Effect, Spell
from game.rules import mutations
from game.rules.exchange import Exchange
from game.rules.magic.aiming import Aim
from game.rules.magic.effect_kind import Appraiser, EffectKind
from game.rules.magic.effect_phrases import condition_name_text, duration_text
from game.rules.magic.effects.condition import impose
from game.rules.reach import gap_from
from game.rules.routes import hazards, is_vacant

_MAX_SHIFT = 2  # squares from a place that is taken or solid
_THREAT_FEET, _SAFE_FEET = 15, 60
_JUMPS = (60, 30)  # feet, that the AI considers


class TeleportEffect(EffectKind):
    name = "teleport"
    hostile = needs_sight = False
    aimed_at = "ground"
    leaves_condition = needs_area = True

    def apply(self, exchange: Exchange, aim: Aim, effect: Effect) -> None:
        exchange.defer_last(partial(self._jump, exchange, aim))
        impose(exchange, aim, effect, aim.caster)

    def _jump(self, exchange: Exchange, aim: Aim) -> None:
        battle, caster = exchange.battle, aim.caster
        if not (to := _landing(battle, caster, aim.at)):
            battle.emit(events.SpellLapsed(caster.name, aim.spell.name, "there was no room"), caster)
            return
        mutations.report_steps(battle, caster, finished=True)
        mutations.set_move(battle.movement(caster), None)
        battle.move_figure(caster, to)
        battle.emit(events.Arrived(caster.name, public_copy(caster), how="steps out of the air"))
        battle.notify_step(caster)

    def waste(self, state: BattleState, aim: Aim, effect: Effect) -> str:
        return "" if _landing(state, aim.caster, aim.at) else "there is no room to stand there"

    def ai_points(self, ai: Appraiser, spell: Spell, effect: Effect) -> Iterable[Square]:
        """Only for a caster that a foe is about to reach, and only to ground that it could walk back from."""
        view, caster = ai.view, ai.caster
        if not caster.fights_at_range or _melee_gap(ai, caster.at) > _THREAT_FEET:
            return ()
        (x, y), fog, avoided = caster.at, view.fog_info, hazards(view, caster)
        points = (
            (x + dx * n, y + dy * n) for n in (int(f / SQUARE) for f in _JUMPS) for dx, dy in DIRECTIONS
        )
        free = (at for at in points if not view.board.solid(at) and at not in avoided)
        known = (at for at in free if not fog or at in fog.explored)
        return [at for at in known if connections_of(view.board).connected(caster.at, at)]

    def ai_value(self, ai: Appraiser, aim: Aim, effect: Effect) -> float:
        gained = _melee_gap(ai, aim.at) - _melee_gap(ai, ai.caster.at)
        return min(ai.caster.health.hp, ai.opposition()) / 2 * gained / _SAFE_FEET

    def ai_reason(self, ai: Appraiser, aim: Aim, action: str) -> str:
        return f"It {action} to get away."

    def describe(self, effect: Effect, spell: Spell) -> str:
        return (
            "Its user goes to the square, which it need not see, or to a free one close by. "
            f"It is then {condition_name_text(effect)} for {duration_text(effect)}."
        )


def _landing(state: BattleState, figure: Figure, at: Square) -> Square | None:
    near = sorted(around(at, _MAX_SHIFT), key=lambda square: (distance(at, square), square))
    return next(
        (each for each in near if not state.board.solid(each) and is_vacant(state, figure, each)), None
    )


def _melee_gap(ai: Appraiser, at: Square) -> float:
    foes = (foe for foe in ai.view.foes(ai.caster) if foe.able and not foe.fights_at_range)
    return min([_SAFE_FEET, *(gap_from(ai.view, ai.caster, foe, at) for foe in foes)])
