"""Deciding when an AI team concedes a fight that it can only lose."""

from game.ai.tactics.getting_in_range import could_hurt
from game.battle.battle import Battle
from game.battle.figure import Figure
from game.battle.view import View
from game.battle.viewers import view_of
from game.board.paths import shortest_path
from game.rules import harm_sources
from game.rules.routes import can_engage

MIN_ROUNDS = 10  # rounds in which it has hurt no foe
_WHY = "nothing that it had could hurt its foes"


def concede_if_hopeless(battle: Battle) -> None:
    """A team with a player in it never concedes automatically."""
    attended = {side.team for side in battle.sides.values() if battle.has_player(side.name)}
    unattended = (side for side in battle.sides.values() if side.team not in attended)
    hopeless = {side.team for side in unattended if is_hopeless(view_of(battle, side.name))}
    for side in battle.sides.values():
        if side.team in hopeless:
            battle.concede(side.name, _WHY)


def is_hopeless(view: View) -> bool:
    """True if a foe immune to the whole team can catch and hurt them all, and they can reach no other."""
    if len({side.team for side in view.sides if not side.conceded}) > 2:
        return False  # a third team may yet deal with that foe
    if view.objectives or view.pending_arrivals or not (own := view.own):
        return False
    team, foes = [own[0], *view.friends(own[0])], view.foes(own[0])
    immune = [foe for foe in foes if foe.profile.hurt_by and foe.able and not (foe.in_lair or foe.fleeing)]
    temperaments = (each.profile.temperament for each in team)
    if not immune or all(each.mindless or each.animal for each in temperaments):
        return False
    enemy = (each for each in view.figures if each.opposes(own[0]))
    if view.clock.round - max(0, *(each.health.hurt_in for each in enemy)) <= MIN_ROUNDS:
        return False
    standing = [each for each in team if not each.beaten]
    if all(each.in_lair for each in standing):
        return False
    deadly = (foe for foe in immune if all(_could_catch(view, foe, each) for each in standing))
    if not any(not any(could_hurt(view, each, foe) for each in team) for foe in deadly):
        return False
    able = [each for each in team if each.able]
    return not any(could_hurt(view, f, foe) and can_engage(view, f, foe) for f in able for foe in foes)


def _could_catch(view: View, foe: Figure, figure: Figure) -> bool:
    if not (foe.rate and harm_sources.has_melee_against(foe, figure)):
        return False
    opens_doors = not foe.profile.temperament.animal
    return shortest_path(view.board, foe.at, figure.at, foe.profile.span, opens_doors) is not None
