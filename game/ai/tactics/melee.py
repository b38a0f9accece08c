"""Fighting whoever is in reach, and standing ready for a charge."""

from math import inf

from game.ai.tactics.situation import WANTED, Orders, Situation, weapon_act
from game.battle.figure import Figure
from game.battle.orders import Act, Verb
from game.battle.view import View
from game.board.geometry import distance
from game.content.catalogue.records import Weapon
from game.rules import reach
from game.rules.attack import Attack, harm
from game.rules.weapon_immunity import proof_against

_NEARLY_UPON = 2  # segments' run


def damage(me: Situation, foe: Figure, weapon: Weapon) -> float:
    """On average, if a whole routine were to hit."""
    blows = (harm(Attack(me.figure, foe, weapon), i) for i in range(1 + len(weapon.routine)))
    return sum((how.dice.mean + how.bonus) / (2 if how.halved else 1) for how in blows)


def best_weapon(me: Situation, foe: Figure, weapons: list[Weapon] | None = None) -> Weapon:
    choices = weapons or me.arms_against(foe) or me.melee_weapons
    return choices[0] if len(choices) == 1 else max(choices, key=lambda weapon: damage(me, foe, weapon))


def strike(me: Situation, weapons: list[Weapon] | None = None) -> Act | None:
    """The blow that it would deal from where it stands."""
    return blow(me, *found) if (found := choose_blow(me, weapons)) else None


def blow(me: Situation, foe: Figure, weapon: Weapon) -> Act:
    return weapon_act(me.name, Verb.STRIKE, (foe.name,), weapon.title, _why(me, foe, weapon))


def choose_blow(me: Situation, weapons: list[Weapon] | None) -> tuple[Figure, Weapon] | None:
    figure, act = me.figure, me.plan.act

    def preference(foe: Figure) -> tuple[bool, int, bool, float, int]:
        prey = foe.health.hp if me.temperament.prey == "weakest" else figure.gap_to(foe)
        fresh = not (act and foe.name in act.targets)
        return foe.name not in me.wanted, me.urgency(foe), fresh, prey, foe.health.hp

    for foe in sorted(me.close, key=preference) if len(me.close) > 1 else me.close:
        biting = (
            [w for w in weapons if not proof_against(figure, foe, w)] if weapons else me.arms_against(foe)
        )
        reaching = [w for w in biting if reach.within_blow(me.view, figure, foe, w)]
        if reaching and (foe.able or foe.name in me.wanted or _has_leisure(me)):
            return foe, best_weapon(me, foe, reaching)
    return None


def fight(me: Situation) -> Orders:
    blow = strike(me) if me.close else None
    return [blow, *me.stopping()] if blow else []


def _has_leisure(me: Situation) -> bool:
    """The helpless can wait while there is a fight close by, unless they lie in the way to it."""
    nearest = (me.prey or me.foes)[0]
    pressing = not me.urgency(nearest) and me.figure.gap_to(nearest) <= me.view.rules.pace(nearest)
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
    if resists and any(proof_against(me.figure, foe, each) for each in me.melee_weapons):
        return f"Not every weapon can hurt {foe.name}, so it used its {weapon.title}."
    if foe.name in me.wanted:
        return f"It struck at {foe.name}, {WANTED}."
    if len(me.close) == 1:
        return f"It fought {foe.name}, the only foe close to it."
    if me.plan.act and foe.name in me.plan.act.targets:
        return f"It kept at {foe.name}."
    hurt = "" if all(map(me.arms_against, me.close)) else " and hurt"
    which = "weakest" if me.temperament.prey == "weakest" else "nearest"
    return f"It struck at {foe.name}, the {which} foe that it could reach{hurt}."


def guard(me: Situation, weapon: str | None = None) -> Act:
    """A blow for whoever comes within reach."""
    weapon = weapon or best_weapon(me, me.foes[0]).title
    return weapon_act(me.name, Verb.STRIKE, (), weapon, "A foe came within its reach.")


def charger(me: Situation, leeway: float = 0) -> Figure | None:
    """A charging foe that is nearly upon it. It cannot know whom the foe means, so it guesses the nearest."""
    view, figure = me.view, me.figure
    for foe in reach.charging_foes(view, figure):
        near = figure.gap_to(foe) <= _NEARLY_UPON * view.rules.pace(foe)
        if near and distance(foe.at, figure.at) - leeway <= _walk_to_a_foe(view, foe):
            return foe
    return None


def _walk_to_a_foe(view: View, figure: Figure) -> float:
    def shortest() -> float:
        at = figure.at
        return min((distance(at, each.position.at) for each in view.foes(figure)), default=inf)

    return view.index.until_moved(("walk to a foe", figure), shortest)


def brace(me: Situation) -> Orders:
    why = "It had set its weapon against a charge, as it was drilled to."
    act = Act(me.name, Verb.SET, why=why)
    return [] if me.view.refusal(act) else [act]
