"""Picking up a weapon, recovering what was dropped, holding up a mirror, and passing on a potion."""

from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter

from game.ai.tactics.simple_action_choice import able_friends, is_taken, orders_for
from game.ai.tactics.situation import Orders, Situation, is_unarmed
from game.battle.components import Fate
from game.battle.figure import Figure
from game.battle.orders import Act, Verb
from game.battle.view import View
from game.board.geometry import distance
from game.content.catalogue.records import Spell, Weapon
from game.rules import magic, reach
from game.rules.inventory.contents import possessions_of
from game.rules.monster_powers import gazes
from game.rules.weapon_immunity import immunity_reason, is_hard_to_harm

_SHORT_WALK, _LONG_WALK = 15, 90  # feet
_IS_FIGHTING = attrgetter("fighting")


def might_apply(view: View) -> bool:
    """A quick test for a whole side, which is false in most rounds."""
    for figure in view.figures:
        if figure.team != view.team:
            if is_hard_to_harm(figure) or "gazer" in figure.profile.traits:
                return True
        elif figure.fighting and _is_near_death(figure):
            return True
    return bool(view.lying)


def tactics_for_needs(view: View, team: str) -> Sequence[Callable[[Situation], Orders]]:
    """`find_weapon` and `pass_potion`, each only if one of the team might need it."""
    lacks_weapon = is_hurt = False
    for figure in filter(_IS_FIGHTING, view.figures):
        if figure.team != team:
            lacks_weapon |= is_hard_to_harm(figure)
            continue
        lacks_weapon |= is_unarmed(figure)
        is_hurt |= _is_near_death(figure)
    return [find_weapon] * lacks_weapon + [pass_potion] * is_hurt


def _is_near_death(figure: Figure) -> bool:
    return 3 * figure.health.hp <= figure.health.full


def _is_too_hot(view: View, owner: str | None) -> bool:
    """Whether what this figure dropped still burns."""
    owners = (each for each in view.figures if each.name == owner and each.fighting)
    return any(each.drops_in for figure in owners for each in figure.conditions)


def recover(me: Situation) -> Orders:
    """In melee it stoops only for a weapon, and only if it has no other."""
    if _is_too_hot(me.view, me.name):
        return []
    for lying in (each for each in me.view.lying if each.lost_by == me.name):
        held = lying.thing.possession
        needed = not me.assailants or (held and held.weapon and me.unarmed)
        act = Act(me.name, Verb.TAKE, (), lying.thing.name, lying.at, why="It wants back what it dropped.")
        near = distance(me.figure.at, lying.at) <= 2 * _SHORT_WALK
        if needed and near and (orders := orders_for(me, act)):
            return orders
    return []


def use_mirror(me: Situation) -> Orders:
    """It holds one up against a gaze, and frees the hand again when the gazers are beaten."""
    view, figure = me.view, me.figure
    gazers = [each for each in view.figures if "gazer" in each.profile.traits and each.opposes(figure)]
    for held in possessions_of(view, figure) if gazers else ():
        if not (held.takes_a_hand and held.item and "reflecting" in held.item.traits):
            continue
        if not gazes.reflects(figure) and gazes.gazes_at(view, figure):
            act = Act(me.name, Verb.EQUIP, using=held.name, why="It means to turn the gaze back.")
        elif not (held.stowed or me.assailants or any(each.fighting for each in gazers)):
            act = Act(me.name, Verb.STOW, using=held.name, why="There is no gaze left to fear.")
        else:
            continue
        return [] if view.refusal(act) else [act, *me.halt()]
    return []


def find_weapon(me: Situation) -> Orders:
    """It goes far if nothing that it has would harm any foe, and a few steps if it has only its fists."""
    if (
        not me.figure.profile.has_hands
        or me.temperament.keeps_back
        or not (me.unarmed or not me.can_hurt_anyone)
    ):
        return []
    figure, foes = me.figure, [foe for foe in me.view.foes(me.figure) if foe.able]
    own = [each for each in figure.profile.weapons if figure.gear.ammo.get(each.title, 1)]
    if not foes or not (me.unarmed or figure.profile.weapons[1:]):  # it has only ever used its claws
        return []
    harmless = not any(_harms(figure, each, foes) for each in own)
    if not harmless and (not me.unarmed or reach.missile_weapon(figure)):
        return []
    for feet, weapon, act in sorted(_weapons_about(me), key=lambda each: each[0]):
        near = feet <= (_LONG_WALK if harmless else _SHORT_WALK)
        useful = near and weapon.melee and _harms(figure, weapon, foes) and not is_taken(me, act)
        if useful and (orders := orders_for(me, act)):
            return orders
    return []


def _harms(figure: Figure, weapon: Weapon, foes: Sequence[Figure]) -> bool:
    return any(not immunity_reason(figure, foe, weapon) for foe in foes)


def _weapons_about(me: Situation) -> Iterator[tuple[float, Weapon, Act]]:
    """Those on the mat and on the fallen, each with its distance and the order to take it."""
    why = "It had no weapon that would serve."
    for lying in me.view.lying:
        if (held := lying.thing.possession) and held.weapon and not _is_too_hot(me.view, lying.lost_by):
            act = Act(me.name, Verb.TAKE, (), held.name, lying.at, why=why)
            yield distance(me.figure.at, lying.at), held.weapon, act
    for body in (each for each in me.view.figures if each.status.fate is Fate.DOWN):
        for weapon in body.profile.weapons:
            if not weapon.natural and body.gear.ammo.get(weapon.title, 1):
                yield (
                    me.figure.gap_to(body),
                    weapon,
                    Act(me.name, Verb.TAKE, (body.name,), weapon.title, why=why),
                )


def pass_potion(me: Situation) -> Orders:
    """One that is hardly hurt, and not in melee, gives it to a neighbour who is near death and has none."""
    view, health = me.view, me.figure.health
    potion = next(filter(_is_healing_potion, view.spells(me.figure)), None)
    if not potion or me.assailants or 3 * health.hp < 2 * health.full:
        return []
    for friend in able_friends(me):
        in_need = _is_near_death(friend) and not any(map(_heals, view.spells(friend)))
        act = Act(me.name, Verb.GIVE, (friend.name,), potion.item, why=f"{friend.name} needs it more.")
        if in_need and reach.in_contact(view, me.figure, friend) and (orders := orders_for(me, act)):
            return orders
    return []


def _heals(spell: Spell) -> bool:
    return any(kind.aimed_at == "wounds" for kind in magic.kinds_of(spell))


def _is_healing_potion(spell: Spell) -> bool:
    return spell.kind == "potion" and bool(spell.item) and _heals(spell)
