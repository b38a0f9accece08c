"""How many blows or shots a figure has left in this round."""

from math import ceil, prod

from game.battle.figure import Figure
from game.battle.state import BattleState
from game.content.catalogue.records import Weapon

SPECIALIST_BLOWS = 0.5  # more a round


def attacks_left(
    state: BattleState, figure: Figure, weapon: Weapon, shot: bool, target: Figure | None = None
) -> int:
    """The attacks left this round against `target`, or with None against the most favourable one."""
    profile, status = figure.profile, figure.status
    if status.spent or figure.carrying:
        return 0
    if shot:
        shots = _attacks_this_round(state, figure, weapon.shots) if status.afflictions else weapon.shots
        shots -= status.attacks
        return min(shots, figure.gear.ammo[weapon.title]) if shots > 0 else 0
    rate = profile.blows + SPECIALIST_BLOWS if weapon.name == profile.specialism else profile.blows
    if profile.sweeps and status.sweeping and (target is None or target.profile.hit_dice.under_one):
        rate = max(rate, profile.martial_level)
    blows = _attacks_this_round(state, figure, rate) if status.afflictions or rate % 1 else int(rate)
    if target and target.status.helpless and target.incapacitated:
        blows *= 2
    left = blows * (1 + len(weapon.routine)) - status.attacks
    return left if left > 0 else 0  # it may have made more with another weapon, or at another foe


def _attacks_this_round(state: BattleState, figure: Figure, rate: float) -> int:
    """Includes haste and slow. The odd attack of a fractional rate comes in the earlier round."""
    if figure.status.afflictions:
        rate *= prod(each.attacks for each in figure.conditions)
    round = state.clock.round or 1
    return ceil(rate * round) - ceil(rate * (round - 1))


def is_loaded(state: BattleState, figure: Figure, weapon: Weapon) -> bool:
    gear, round = figure.gear, state.clock.round
    last = gear.shot_in.get(weapon.title)
    if not gear.ammo.get(weapon.title):
        return False
    if last is None or last == round:
        return True
    return not gear.reloading[weapon.title] and round - last >= weapon.every
