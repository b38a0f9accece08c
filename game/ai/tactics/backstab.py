"""A thief that has not been noticed goes round behind its foe before it strikes."""

from game.ai.tactics import melee
from game.ai.tactics.situation import Orders, Situation, unseen
from game.battle.figure import Figure
from game.battle.orders import Act, Go, Verb
from game.board.geometry import around
from game.board.layout import Square
from game.board.paths import within
from game.rules import reach
from game.rules.attack import Attack, backstabs, is_surprised
from game.rules.routes import vacant, walker

_CONSIDERED = 4  # foes
_FURTHEST = 60  # feet


def stalk(me: Situation) -> Orders:
    view, figure = me.view, me.figure
    if not figure.profile.backstab or not (unseen(figure) or view.clock.round == 0):
        return []
    marks = [foe for foe in me.prey if foe.able and figure.gap_to(foe) <= _FURTHEST][:_CONSIDERED]
    for foe in marks:
        if _offered(me, foe, figure.at):
            why = f"{foe.name} had not noticed it, so it struck from behind."
            weapon = melee.best_weapon(me, foe).title
            return [Act(me.name, Verb.STRIKE, (foe.name,), weapon, why=why), *me.stopping()]
    # Surprise is soon over, and leaves time for one segment's walk at most.
    feet = _FURTHEST if unseen(figure) else 0 if me.committed else view.rules.pace(figure)
    walks = within(view.board, figure.at, feet, walker(view, figure))
    for foe in filter(lambda each: _stands_still(me, each), marks):
        beside = (
            at for at in around(foe.at, 1, foe.position.span) if at in walks and vacant(view, figure, at)
        )
        if behind := [at for at in beside if _offered(me, foe, at)]:
            go = Go(me.name, to=min(behind, key=walks.__getitem__), why=f"It crept round behind {foe.name}.")
            return me.moving(go)
    return []


def _offered(me: Situation, foe: Figure, at: Square) -> bool:
    attack = Attack(me.figure, foe, melee.best_weapon(me, foe), at=at)
    return reach.within_blow(me.view, me.figure, foe, attack.weapon, at) and backstabs(me.view, attack)


def _stands_still(me: Situation, foe: Figure) -> bool:
    """It would never catch up with the back of one that is on the move."""
    busy = any(each is not me.figure for each in reach.foes_in_range(me.view, foe))
    idle = foe.lurking or not foe.rate or is_surprised(me.view, foe)
    return busy or idle or not foe.gear.in_hand.melee
