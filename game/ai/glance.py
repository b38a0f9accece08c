"""Whether it is plain at a glance that `instinct` would change nothing before a segment.

In most segments it is, and a glance costs far less than a `Situation`. It may always say no, but it may
say yes only where `instinct` would give no order.
"""

from operator import attrgetter

from game.ai.advancing import LONG_WAY_ROUND
from game.ai.melee import chargers_near
from game.ai.situation import SECOND_THOUGHTS
from game.battle.components import NEVER, Timing
from game.battle.figure import Figure
from game.battle.orders import CAST, SHOOT, STRIKE, Act
from game.battle.table import Table
from game.board.geometry import SQUARE
from game.rules.proof import proof_against
from game.rules.reach import (
    charging_foes,
    foes_in_range,
    in_contact,
    in_melee_range,
    missile_weapon,
    within_blow,
)

_IS_ABLE = attrgetter("able")


def carries_on(table: Table, figure: Figure, timing: Timing, segment: int) -> bool:
    """`table` is the battle as the figure knows it, and has no goals."""
    if figure.status.charging:
        return True
    if figure.status.spent:
        return _stays_put(table, figure)
    if not (act := timing.act):
        return figure.fleeing
    if act.verb is CAST:
        return segment < timing.score
    if len(act.targets) != 1:
        return not act.targets and act.verb is STRIKE and _sees_nothing_better(table, figure, segment)
    foe = table.figure(act.targets[0])
    if foe.identity.team == figure.identity.team:
        return False
    if act.verb is STRIKE:
        if foe.able and (in_contact(table, figure, foe) or _keeps_at(table, figure, foe, act)):
            return True
        on_course = (
            foe.fighting and SQUARE * len(table.march(figure).path) <= figure.gap_to(foe) + LONG_WAY_ROUND
        )
        return on_course and _sees_nothing_better(table, figure, segment)
    holding = timing.held == NEVER and segment % SECOND_THOUGHTS > 0
    if act.verb is not SHOOT or not (segment < timing.score or holding):
        return False
    in_time = timing.score <= segment + 1  # for any charger
    return not foes_in_range(table, figure) if in_time else _is_undisturbed(table, figure)


def _stays_put(table: Table, figure: Figure) -> bool:
    """It has had its action, so all that it could do is to fall back or press on."""
    if figure.profile.temperament.keeps_back:
        return not foes_in_range(table, figure)
    if not (figure.status.attacks and figure.gear.in_hand.melee):
        return True
    return bool(table.march(figure).go) or any(map(_IS_ABLE, foes_in_range(table, figure)))


def _keeps_at(table: Table, figure: Figure, foe: Figure, act: Act) -> bool:
    """A square off, it keeps a foe that is in the thick of the fight, and that its blow can reach."""
    if not in_melee_range(table, figure, foe) or foe.fleeing or foe.charmed or foe.status.lurking:
        return False
    weapon = figure.profile.weapon(act.using or "")
    return within_blow(table, figure, foe, weapon) and not proof_against(figure, foe, weapon)


def _sees_nothing_better(table: Table, figure: Figure, segment: int) -> bool:
    """It means to strike, and is standing guard or on its way."""
    march, temperament = table.march(figure), figure.profile.temperament
    if not segment % SECOND_THOUGHTS or (march.go and temperament.shoots and missile_weapon(figure)):
        return False
    may_brace = march.go and temperament.keeps_ranks
    return _is_undisturbed(table, figure) if may_brace else not foes_in_range(table, figure)


def _is_undisturbed(table: Table, figure: Figure) -> bool:
    charged = charging_foes(table, figure) and any(chargers_near(table, figure))
    return not (charged or foes_in_range(table, figure))
