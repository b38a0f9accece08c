"""A thief that has not been noticed moves behind its foe before it strikes."""

from game.ai.tactics import melee, positioning
from game.ai.tactics.situation import Orders, Situation
from game.battle.figure import Figure
from game.battle.orders import Act, Go, Verb
from game.board.geometry import around
from game.board.layout import Square
from game.rules import reach
from game.rules.attack import Attack, assassination_chance, is_backstab, is_surprised
from game.rules.routes import is_vacant

_MAX_FOES = 4
_MAX_DISTANCE = 60  # feet


def attempt(me: Situation) -> Orders:
    view, figure = me.view, me.figure
    if not figure.profile.backstab or not (figure.unseen or view.clock.in_surprise):
        return []
    targets = [f for f in me.hurtable_foes if f.able and figure.gap_to(f) <= _MAX_DISTANCE][:_MAX_FOES]
    for foe in targets:
        if _can_backstab(me, foe, figure.at):
            weapon = melee.best_weapon(me, foe)
            how = "to kill" if assassination_chance(view, Attack(figure, foe, weapon)) else "from behind"
            why = f"{foe.name} had not noticed it, so it struck {how}."
            return [Act(me.name, Verb.STRIKE, (foe.name,), weapon.title, why=why), *me.halt()]
    # Surprise is soon over, and leaves time for one segment's walk at most.
    feet = _MAX_DISTANCE if figure.unseen else 0 if me.orders_bind else view.rules.pace(figure)
    walks = positioning.reachable(view, figure, feet)
    for foe in filter(lambda each: _stands_still(me, each), targets):
        beside = (at for at in around(foe.at, 1, foe.position.span) if at in walks)
        if behind := [at for at in beside if is_vacant(view, figure, at) and _can_backstab(me, foe, at)]:
            go = Go(me.name, to=min(behind, key=walks.__getitem__), why=f"It crept round behind {foe.name}.")
            return me.move(go)
    return []


def _can_backstab(me: Situation, foe: Figure, at: Square) -> bool:
    attack = Attack(me.figure, foe, melee.best_weapon(me, foe), at=at)
    unawares = is_backstab(me.view, attack) or assassination_chance(me.view, attack) > 0
    return unawares and reach.within_blow(me.view, me.figure, foe, attack.weapon, at)


def _stands_still(me: Situation, foe: Figure) -> bool:
    """A thief could never get behind a foe that is moving."""
    busy = any(each is not me.figure for each in reach.foes_in_range(me.view, foe))
    idle = foe.in_lair or not foe.rate or is_surprised(me.view, foe)
    return busy or idle or not foe.gear.in_hand.melee
