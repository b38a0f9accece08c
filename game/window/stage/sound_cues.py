"""Chooses the sound for an event. Those of spells and missiles are in assets/effects/."""

from game.battle import events as ev
from game.match.setup import Match
from game.window.stage.components import Actor

_NEAR_MISS = 3  # on the die


def move_sound(actor: Actor, squares: int) -> str:
    if actor.flying:
        return "wings"
    return "tread" if actor.span > 1 else "walk" if squares > 1 else "step"


def miss_sound(attacker: Actor, target: Actor, attack: ev.Attacked) -> str:
    """A near miss sounds like a parry."""
    if attack.shot:
        return "clatter"
    parried = target.parrying or attack.needed - attack.roll <= _NEAR_MISS
    return "clash" if parried and not attacker.profile.weapon(attack.weapon).natural else "swish"


def announcement_sound(event: ev.MoraleChecked | ev.SurpriseRolled | ev.TurnOrderSet) -> str:
    return "rout" if isinstance(event, ev.MoraleChecked) and event.result in ("flee", "surrender") else "die"


def ending_sound(match: Match, ending: ev.BattleEnded) -> str:
    """Defeat is played only for a single player. Where several share the screen, one of them has won."""
    if not ending.winners:
        return "stalemate"
    alone = len(match.humans) == 1 and not match.referee
    return "defeat" if alone and match.humans[0] not in ending.winners else "victory"
