"""What the hover card says of each manoeuvre."""

from game.battle.orders import SHOVE, Act
from game.battle.ruleset import Forecast, Odds
from game.battle.view import View
from game.board.layout import Square
from game.rules import odds
from game.rules.manoeuvres import guard, shove_and_trip
from game.rules.roll_text import with_changes

GUARD_TEXT = "A free blow at +4 at each foe who runs past, and a wound stops it. Its own blow comes last."
TRIP_TEXT = "The foe loses an action, and is hit at +4 until the end of the next round."


def of_guard(view: View, act: Act) -> Forecast:
    card = Forecast(f"Protect {act.ward}" if act.ward else "Guard", notes=[GUARD_TEXT])
    if act.ward and (post := guard.post_beside(view, view.figure(act.who), view.figure(act.ward))):
        card.area = [post]
        card.notes.append("It begins from the marked square.")
    return card


def of_shove_or_trip(view: View, act: Act, at: Square | None) -> Forecast:
    figure, target, verb = view.figure(act.who), view.figure(act.targets[0]), act.verb.capitalize()
    needed, bonuses = shove_and_trip.contest(view, act.verb, figure, target)
    obstacle = shove_and_trip.obstacle(view, figure, act, target, at)
    card = Forecast(f"{verb} {target.name}", needs=needed, obstacle=obstacle)
    working = with_changes(f"an even match needs {shove_and_trip.EVEN} on a twenty-sided die", bonuses)
    card.odds.append(Odds(verb, odds.on_d20(needed), working))
    if act.verb is not SHOVE:
        card.notes.append(TRIP_TEXT)
    elif not obstacle and (to := shove_and_trip.shoved_to(view, figure, act, target, at)):
        into = next((f", into the {zone.name}" for zone in view.zones if to in zone.squares), "")
        traps = (each.name for each in view.features.values() if each.is_hazard and each.at == to)
        into = next((f", into the {trap}" for trap in traps), into)
        card.area = [to]
        card.notes.append(f"It goes back to the marked square{into}, and cannot move again this round.")
    return card
