"""Why a party in a dungeon still plays rounds, though it sees no foe."""

from game.battle.components import Life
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
        return f"{friend.name} is dying. Bind those wounds, and the party can explore again."
    if shaken := next((each for each in own if not each.steady), None):
        return f"The party cannot explore while {shaken.name} is shaken."
    return "A foe has just gone out of sight. Go after it, or wait for it to come or go." * bool(
        view.fog_info
    )
