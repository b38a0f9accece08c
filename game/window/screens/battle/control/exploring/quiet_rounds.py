"""The rounds that a party in a dungeon still plays, though it sees no foe."""

from game.battle.components import Life, Question
from game.battle.orders import Verb
from game.battle.view import View
from game.rules.dying import lingering


def why_not_exploring(view: View) -> str:
    """A sentence, or "" if the reason is plain to see."""
    party, own = view.party, view.own
    if not (party and party.in_dungeon and own) or party.exploring or party.dwells:
        return ""
    if any(each.able and not each.in_lair for each in view.foes(own[0])):
        return ""
    dying = (each for each in lingering(view) if each.life is Life.DYING and not each.opposes(own[0]))
    if friend := next(dying, None):
        return f"{friend.name} is dying. Click that figure to bind its wounds, and then explore again."
    if shaken := next((each for each in own if not each.steady), None):
        return f"The party cannot explore while {shaken.name} is shaken."
    return "A foe has just gone out of sight. Go after it, or wait for it to come or go." * bool(
        view.fog_info
    )


def has_nothing_to_decide(view: View) -> bool:
    """Whether it is asked only to plan round the dice or to choose new targets, with no foe to aim at."""
    party = view.party
    if not (party and party.in_dungeon and (own := view.own) and view.decisions) or view.foes(own[0]):
        return False
    acts = (view.plan(view.figure(each.who)).act for each in view.decisions if each.who)
    if any(act and act.verb is Verb.CAST for act in acts):  # the spell can be held or aimed at a place
        return False
    return all(each.question in (Question.PLAN, Question.GONE) for each in view.decisions)
