"""Tooltips that explain the log and the clock to a newcomer. None reveals more than its event."""

from collections.abc import Container

from game.battle import events as ev

ROUND = "A round gives everyone a chance to move and act. Then the next begins."
SEGMENT = "A round has ten segments. Whatever is in an earlier segment happens first."
TURN = "The sides take turns, one figure at a time, until all have played. That is a round."
SURPRISE = "A side that is caught off guard loses some segments before the fight begins."
_SCORE = "A six-sided die, plus the time that the weapon or spell takes, gives the segment in which it acts."
_EVENT_TIPS: dict[type[ev.Event], str] = {
    ev.RolledAccuracy: "Two six-sided dice must add up to the attacker's accuracy, or more, to hit.",
    ev.RolledEvasion: "Two six-sided dice must add up to the defender's evasion, or more, to cancel the hit.",
    ev.Injured: "The damage dice are added up, with another for every 6, and resistance is taken off. "
    "What is left comes off its power. It falls at 0.",
    ev.Damaged: "The damage dice and any bonus come off its hit points. It falls at 0.",
    ev.Healed: "The dice and any bonus are added to its hit points, up to what it began with.",
    ev.SaveRolled: "A saving throw. A twenty-sided die must reach the number needed, "
    "to escape the effect or lessen it.",
    ev.InitiativeRolled: _SCORE,
    ev.ActionChanged: f"{_SCORE} A change of mind adds 1.",
    ev.SideInitiativeRolled: "Each side rolls a six-sided die. The highest roll gets the earliest segment.",
    ev.MoraleChecked: "A test of nerve. A roll from 1 to 100, with its modifiers, must not be over the "
    "side's score. The further over it is, the worse they take it.",
    ev.SurpriseRolled: f"A six-sided die is rolled for each side, and a low roll is bad. {SURPRISE}",
    ev.QuotaRolled: "The dice say how many it can affect. Hit dice measure how tough a creature is.",
    ev.PsionicAttack: "A duel of minds. The attack and the defence that meet settle the points lost, "
    "or the chance in 100 of a kill.",
    ev.ResistanceRolled: "It ignores the spell if a roll from 1 to 100 is not over the number shown.",
    ev.EffectRolled: "A roll that a spell calls for. The Reference has the spell's rules.",
    ev.Dispelled: "A roll from 1 to 100 ends the magic if it is not over the number shown.",
    ev.TurnUndeadRolled: "To turn the undead, a twenty-sided die must reach the number needed.",
    ev.Drained: "It has lost a level of experience, and with it skill and hit points.",
    ev.HitPointsLent: "Levels gained by magic bring hit dice. Wounds come off those first.",
    ev.ShapeChanged: "In another shape it keeps its hit points and its skill, but can use no spell or item.",
    ev.AssassinationRolled: "A surprised foe dies if a roll from 1 to 100 is not over the number shown.",
    ev.ImagesChanged: "Each false image may draw an attack that was meant for the caster.",
    ev.GoalProgressed: "How far this side has got with one of its goals.",
}


def _blow_tip(event: ev.RolledToHit, hidden: bool) -> str:
    tip = (
        "To hit, a twenty-sided die and its bonuses must reach a number that comes from the attacker's skill "
        "and the target's armour class."
    )
    tip += " A stray shot is not rolled again: it counts 20 less the roll that missed." * event.turned_over
    return tip if hidden else f"{tip} This needed {max(1, event.needed)} or more on the die itself."


def event_tip(event: ev.Event, hidden: Container[str] = ()) -> str:
    """`hidden` names the figures whose armour class the reader may not know."""
    if isinstance(event, ev.RoundStarted):
        return SURPRISE if event.is_surprise else ROUND
    if isinstance(event, ev.RolledToHit):
        return _blow_tip(event, event.target in hidden)
    return _EVENT_TIPS.get(type(event), "")
