"""What a referee may do to a battle at any pause, outside its rules. Each ruling is told as an event."""

from copy import deepcopy

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import LONG_AGO, Fate, Nerve, Question
from game.battle.figure import Figure
from game.battle.orders import Refused
from game.board.geometry import footprint
from game.board.layout import Square
from game.content.reading import Document
from game.content.recruiting import Recruiter
from game.content.scenario_form import MOST_FIGURES, MemberForm
from game.content.warband import Namer
from game.match.setup import Match
from game.rules import morale, muster, state, victory
from game.rules.balanced.pips import numbers_of, set_pips
from game.rules.balanced.turns import may_play
from game.rules.exchange import FIGHTING_ON
from game.rules.magic import zones
from game.rules.reach import nearest


def most_hit_points(figure: Figure) -> int:
    """The exact odds against a build take time that grows with the square of its power."""
    return 60 if figure.status.pips else 9999


def set_hit_points(battle: Battle, name: str, hp: int) -> None:
    """None fells a figure, and any at all brings a fallen one back. Its full score rises to suit."""
    figure, hp = battle.figure(name), max(0, hp)
    if hp > most_hit_points(figure):
        raise Refused(f"Under these rules {most_hit_points(figure)} is the most that a figure can have.")
    health, status = figure.health, figure.status
    if status.fate is Fate.FLED:
        raise Refused(f"{name} has left the field.")
    rises = bool(hp) and status.fate is Fate.DOWN
    if rises:
        span = battle.board.span_at(figure.at, figure.profile.span)  # a door may have been shut on it
        _need_room(battle, figure.at, span)
        figure.place.span, status.nerve = span, Nerve.STEADY
        battle.revive(figure)
    if figure.profile.regenerates and hp < health.full and health.bleeding_since == LONG_AGO:
        health.bleeding_since = battle.clock.round
    health.hp, health.full = hp, max(hp, health.full)
    health.seared = min(health.seared, health.full - hp)
    _tell(battle, figure, f"is set at {hp} hit point{'s' * (hp != 1)}")
    if rises:
        _catch_up(battle, figure)
    if not hp and status.fate is not Fate.DOWN:
        _void_openings(battle, figure)
        state.retire(battle, figure, Fate.DOWN)
        _void_turn(battle)
        victory.decide(battle)


def _catch_up(battle: Battle, figure: Figure) -> None:
    """The rules pass over the fallen, so one that rises is still as it was in the round of its fall."""
    clock, status, laid = battle.clock, figure.status, {None, *(zone.id for zone in battle.zones)}
    for each in status.afflictions.copy():
        ended = each.condition.ends_when_hurt or each.condition.flees or each.condition == FIGHTING_ON
        if ended or each.until < clock.round or each.zone not in laid:
            state.relieve(battle, figure, each)
    if not battle.rules.by_turns:
        muster.refresh(battle, figure)
        status.spent |= not clock.declaring
    elif figure.name not in clock.played:
        status.spent = False
        if figure.name != clock.playing:
            set_pips(battle, figure, attacks=numbers_of(battle, figure).attacks)
    morale.recount(battle, figure.identity.own_side or figure.side)


def move(battle: Battle, name: str, to: Square) -> None:
    """It draws no blow, and ends any move or charge that the figure was making."""
    figure = battle.figure(name)
    if figure.status.fate not in (Fate.FIGHTING, Fate.SURRENDERED):
        raise Refused(f"{name} is out of the battle.")
    _need_room(battle, to, battle.board.span_at(to, figure.profile.span), figure)
    _void_openings(battle, figure)
    state.report_steps(battle, figure, finished=True)
    if figure.status.charging:
        state.spend(battle, figure)
    state.send(battle.march(figure), None)
    battle.put(figure, to)
    _tell(battle, figure, f"is moved to {to[0]}, {to[1]}")
    if figure.fighting and battle.zones:
        zones.review(battle, figure)
        victory.decide(battle)


def add(match: Match, battle: Battle, side: str, form: MemberForm, at: Square) -> str:
    """One who comes in after the dice are rolled acts from the next round. Returns its name."""
    book = match.scenario.book
    if len(battle.figures) + len(battle.reserves) >= MOST_FIGURES:
        raise Refused(f"A battle holds {MOST_FIGURES} figures at most.")
    unit, taken = book.units[form.unit], [*battle.sides, *(each.name for each in battle.figures)]
    taken += [identity.name for identity, *_ in battle.reserves]
    name = Namer(taken).numbered(unit.name.capitalize())
    recruit = Recruiter(form, unit, book, Document("", ""), ()).recruit(name, at)
    _need_room(battle, at, battle.board.span_at(at, recruit.profile.span))
    force = next(each for each in match.scenario.forces if each.name == side)
    battle.enlist(match.muster(force, recruit, battle.dice))
    figure, clock = battle.figure(name), battle.clock
    battle.rules.equip(battle, figure, recruit)
    if foe := nearest(figure, list(battle.known_to(figure).foes(figure))):
        figure.place.facing = figure.bearing_to(foe)
    figure.status.spent = not clock.declaring and not battle.rules.by_turns
    if clock.order and side not in clock.order:
        clock.order += (side,)
    _tell(battle, figure, f"joins {side}")
    return name


def _need_room(battle: Battle, at: Square, span: int, mover: Figure | None = None) -> None:
    if battle.board.solid(at):
        raise Refused("Nobody can stand there.")
    for square in footprint(at, span):
        if (other := battle.occupied.get(square)) and other is not mover:
            raise Refused(f"{other.name} is in the way.")


def _void_openings(battle: Battle, figure: Figure) -> None:
    """A question about it no longer stands."""
    for decision in [each for each in battle.decisions if figure.name in (each.who, each.about)]:
        battle.decisions.remove(decision)
        if decision.about and decision.question is not Question.GONE:
            battle.march(battle.figure(decision.about)).provoking = None


def _void_turn(battle: Battle) -> None:
    if battle.rules.by_turns and not any(each.able for each in may_play(battle)):
        battle.decisions.clear()


def _tell(battle: Battle, figure: Figure, ruling: str) -> None:
    public = figure.identity, figure.place, figure.health, figure.gear, figure.status
    battle.emit(events.Arrived(figure.name, deepcopy(public), ruling))
