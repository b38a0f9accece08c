"""What a referee may do to a battle at any pause, outside its rules. Each ruling is told as an event."""

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import LONG_AGO, Fate, Identity, Question, Regeneration
from game.battle.figure import Figure
from game.battle.fog.knowledge import likeness
from game.battle.orders import Refused
from game.board.geometry import footprint
from game.board.layout import Square
from game.content.files.toml_reader import TomlFile
from game.content.scenario.figure_factory import FigureFactory
from game.content.scenario.form import MOST_FIGURES, MemberForm
from game.content.scenario.warband import Namer
from game.match.setup import Match
from game.rules import morale, mutations, victory
from game.rules.exchange import FIGHTING_ON
from game.rules.reach import nearest


def most_hit_points(figure: Figure) -> int:
    """The exact odds against a build take time that grows with the square of its power."""
    return 60 if figure.turn_budget else 9999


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
        battle.revive(figure, span)
    health.hp, health.full = hp, max(hp, health.full)
    if regeneration := figure.components.get(Regeneration):
        regeneration.seared = min(regeneration.seared, health.full - hp)
        if hp < health.full and regeneration.wounded_in == LONG_AGO:
            regeneration.wounded_in = battle.clock.round
    _tell(battle, figure, f"is set at {hp} hit point{'s' * (hp != 1)}")
    if rises:
        _catch_up(battle, figure)
    if not hp and status.fate is not Fate.DOWN:
        _void_openings(battle, figure)
        mutations.retire(battle, figure, Fate.DOWN)
        battle.rules.drop_empty_turn(battle)
        victory.decide(battle)


def _catch_up(battle: Battle, figure: Figure) -> None:
    """The rules pass over the fallen, so one that rises is still as it was in the round of its fall."""
    clock, status, laid = battle.clock, figure.status, {None, *(zone.id for zone in battle.zones)}
    for each in status.afflictions:
        ended = each.condition.ends_when_hurt or each.condition.flees or each.condition == FIGHTING_ON
        if ended or each.until < clock.round or each.zone not in laid:
            mutations.relieve(battle, figure, each)
    battle.rules.admit(battle, figure, revived=True)
    morale.recount(battle, figure.own_side)


def move(battle: Battle, name: str, to: Square) -> None:
    """It draws no blow, and ends any move or charge that the figure was making."""
    figure = battle.figure(name)
    if figure.status.fate not in (Fate.FIGHTING, Fate.SURRENDERED):
        raise Refused(f"{name} is out of the battle.")
    _need_room(battle, to, battle.board.span_at(to, figure.profile.span), figure)
    _void_openings(battle, figure)
    mutations.report_steps(battle, figure, finished=True)
    if figure.status.charging:
        mutations.spend(battle, figure)
    mutations.send(battle.movement(figure), None)
    battle.put(figure, to)
    _tell(battle, figure, f"is moved to {to[0]}, {to[1]}")
    if figure.fighting:
        battle.notify_step(figure)
        if battle.zones:
            victory.decide(battle)


def add(match: Match, battle: Battle, side: str, form: MemberForm, at: Square) -> str:
    """Returns its name."""
    book = match.scenario.catalogue
    if len(battle.figures) + len(battle.reserves) >= MOST_FIGURES:
        raise Refused(f"A battle holds {MOST_FIGURES} figures at most.")
    unit, taken = book.units[form.unit], [*battle.sides, *(each.name for each in battle.figures)]
    taken += [each[Identity].name for each in battle.reserves.values()]
    name = Namer(taken).numbered(unit.name.capitalize())
    recruit = FigureFactory(form, unit, book, TomlFile("", ""), ()).recruit(name, at)
    _need_room(battle, at, battle.board.span_at(at, recruit.profile.span))
    force = next(each for each in match.scenario.forces if each.name == side)
    figure = battle.enlist(*match.muster(force, [recruit], battle.dice))
    battle.rules.equip(battle, figure, recruit)
    if foe := nearest(figure, list(battle.known_to(figure).foes(figure))):
        figure.position.facing = figure.bearing_to(foe)
    battle.rules.admit(battle, figure, revived=False)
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
            battle.movement(battle.figure(decision.about)).provoking = None


def _tell(battle: Battle, figure: Figure, ruling: str) -> None:
    battle.emit(events.Arrived(figure.name, likeness(figure), ruling))
