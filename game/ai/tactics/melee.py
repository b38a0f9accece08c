"""Striking a foe in reach, standing ready, and setting a weapon against a charge."""

from functools import partial
from math import inf

from game.ai.tactics.situation import GOAL_REASON, Orders, Situation, weapon_act
from game.battle.figure import Figure
from game.battle.orders import STRIKE, Act, Verb
from game.battle.state import BattleState
from game.board.geometry import distance
from game.content.catalogue.records import Weapon
from game.rules import reach
from game.rules.attack import Attack, damage_roll
from game.rules.monster_powers.corrosion import would_eat
from game.rules.monster_powers.holds import is_holding
from game.rules.weapon_immunity import immunity_reason

_CHARGE_WARNING = 2  # segments of running


def mean_damage(me: Situation, foe: Figure, weapon: Weapon) -> float:
    """The mean damage, if every attack of the routine hits."""
    blows = (damage_roll(Attack(me.figure, foe, weapon), i) for i in range(1 + len(weapon.routine)))
    mean = sum((how.dice.mean + how.bonus + how.mean_gain) / (2 if how.halved else 1) for how in blows)
    if foe.profile.reactions and would_eat(Attack(me.figure, foe, weapon)):
        return mean / (4 + 4 * weapon.plus)  # it would rather spare the weapon
    return mean


def best_weapon(me: Situation, foe: Figure, weapons: list[Weapon] | None = None) -> Weapon:
    choices = weapons or me.weapons_against(foe) or me.melee_weapons
    return choices[0] if len(choices) == 1 else max(choices, key=lambda weapon: mean_damage(me, foe, weapon))


def strike_order(me: Situation, foe: Figure, weapon: Weapon) -> Act:
    return weapon_act(me.name, STRIKE, (foe.name,), weapon.title, _why(me, foe, weapon))


def choose_blow(me: Situation, weapons: list[Weapon] | None = None) -> tuple[Figure, Weapon] | None:
    """The foe that it would strike from where it stands, and the weapon."""
    figure, foes = me.figure, me.close_foes
    for foe in sorted(foes, key=partial(_preference, me)) if len(foes) > 1 else foes:
        reaching = []
        for weapon in weapons or me.weapons_against(foe):
            usable = not (weapons and immunity_reason(figure, foe, weapon))
            if usable and reach.within_blow(me.view, figure, foe, weapon):
                reaching.append(weapon)
        if reaching and (foe.able or foe.name in me.goal_foes or _may_strike_helpless(me)):
            return foe, best_weapon(me, foe, reaching)
    return None


def _preference(me: Situation, foe: Figure) -> tuple[bool, int, bool, bool, float, int]:
    measure = foe.health.hp if me.temperament.prey == "weakest" else me.figure.gap_to(foe)
    is_new = not ((act := me.plan.now.act) and foe.name in act.targets)
    return (
        foe.name not in me.goal_foes,
        me.threat_rank(foe),
        not is_holding(foe),
        is_new,
        measure,
        foe.health.hp,
    )


def fight(me: Situation) -> Orders:
    return [strike_order(me, *found), *me.halt()] if (found := choose_blow(me)) else []


def _may_strike_helpless(me: Situation) -> bool:
    """Helpless foes can wait while an active foe is close, unless they block the way to it."""
    nearest = (me.hurtable_foes or me.foes)[0]
    pressing = not me.threat_rank(nearest) and me.figure.gap_to(nearest) <= me.view.rules.pace(nearest)
    return not pressing or me.blocked


def _why(me: Situation, foe: Figure, weapon: Weapon) -> str:
    if foe.status.helpless:
        return f"{foe.name} lay helpless within its reach."
    if foe.fleeing:
        return f"It struck at {foe.name}, who had turned to run."
    if not me.figure.steady:
        return f"It is shaken, but still fends off {foe.name}."
    if "bony" in foe.profile.traits and not weapon.edged and any(w.edged for w in me.melee_weapons):
        return f"Blades do little to bone, so it used its {weapon.name} on {foe.name}."
    resists = foe.profile.hurt_by or foe.status.afflictions
    if resists and any(immunity_reason(me.figure, foe, each) for each in me.melee_weapons):
        return f"Not every weapon can hurt {foe.name}, so it used its {weapon.title}."
    if foe.name in me.goal_foes:
        return f"It struck at {foe.name}, {GOAL_REASON}."
    if len(me.close_foes) == 1:
        return f"It fought {foe.name}, the only foe close to it."
    if me.plan.act and foe.name in me.plan.act.targets:
        return f"It kept at {foe.name}."
    hurt = "" if all(map(me.weapons_against, me.close_foes)) else " and hurt"
    which = "weakest" if me.temperament.prey == "weakest" else "nearest"
    return f"It struck at {foe.name}, the {which} foe that it could reach{hurt}."


def strike_any(me: Situation, weapon: str | None = None, why: str = "A foe came within its reach.") -> Act:
    """An order to strike whichever foe comes within reach."""
    return weapon_act(me.name, STRIKE, (), weapon or best_weapon(me, me.foes[0]).title, why)


def hold_ground(me: Situation, why: str) -> Orders:
    return [strike_any(me, why=why), *me.halt()]


def incoming_charger(me: Situation, leeway: float = 0) -> Figure | None:
    return charger_at(me.view, me.figure, leeway)


def charger_at(state: BattleState, figure: Figure, leeway: float = 0) -> Figure | None:
    """A charging foe that is about to arrive. Its target is secret, so the nearest figure is assumed."""
    for foe in reach.charging_foes(state, figure):
        is_near = figure.gap_to(foe) <= _CHARGE_WARNING * state.rules.pace(foe)
        if is_near and distance(foe.at, figure.at) - leeway <= _nearest_foe_distance(state, foe):
            return foe
    return None


def _nearest_foe_distance(state: BattleState, figure: Figure) -> float:
    def shortest() -> float:
        at = figure.at
        return min((distance(at, each.position.at) for each in state.foes(figure)), default=inf)

    return state.index.until_moved(("walk to a foe", figure), shortest)


def brace(me: Situation) -> Orders:
    act = Act(me.name, Verb.SET, why="It had set its weapon against a charge, as it was drilled to.")
    return [] if me.view.refusal(act) else [act]
