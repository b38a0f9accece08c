"""When a team that the AI plays gives up a fight that it can only lose."""

from game.ai.ranging import could_hurt
from game.battle.view import View
from game.rules import means
from game.rules.routes import can_get_at

PATIENCE = 10  # rounds in which it has hurt no foe
WHY = "nothing that it had could hurt its foes"


def is_hopeless(view: View) -> bool:
    """A foe that is proof against it all can hurt every one of it, and it can get at no other."""
    if view.objectives or view.due or not (own := view.own):
        return False
    team, foes = [own[0], *view.friends(own[0])], view.foes(own[0])
    proof = [
        foe for foe in foes if foe.profile.hurt_by and foe.able and not (foe.status.lurking or foe.fleeing)
    ]
    if not proof or all(
        each.profile.temperament.mindless or each.profile.temperament.animal for each in team
    ):
        return False
    enemy = (each for each in view.figures if each.opposes(own[0]))
    if view.clock.round - max(0, *(each.health.hurt_in for each in enemy)) <= PATIENCE:
        return False
    deadly = (foe for foe in proof if all(means.could_strike(foe, each) for each in team if not each.beaten))
    if not any(not any(could_hurt(view, each, foe) for each in team) for foe in deadly):
        return False
    active = [each for each in team if each.able and not each.status.lurking]
    return not any(could_hurt(view, f, foe) and can_get_at(view, f, foe) for f in active for foe in foes)
