"""Changes to a figure that several rules make, each with the event that shows it."""

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Affliction, Fate, March, Timing
from game.battle.figure import Figure
from game.battle.orders import Go
from game.content.records import Condition, Weapon


def turn(battle: Battle, figure: Figure, facing: int) -> None:
    if figure.place.facing != facing:
        figure.place.facing = facing
        battle.emit(events.Turned(figure.name, facing))


def draw(battle: Battle, figure: Figure, weapon: Weapon) -> None:
    if figure.gear.in_hand != weapon:
        figure.gear.in_hand = weapon
        battle.emit(events.Drew(figure.name, weapon.title))


def explain(battle: Battle, figure: Figure, why: str) -> None:
    """A reason is told only as the deed is done, so that it gives no order away."""
    if why and why != figure.status.why:
        figure.status.why = why
        battle.emit(events.Reasoned(figure.name, why))


def show_casting(battle: Battle, figure: Figure, on: bool) -> None:
    if figure.status.casting != on:
        figure.status.casting = on
        battle.emit(events.Chanting(figure.name, on))


def show_charging(battle: Battle, figure: Figure, on: bool) -> None:
    if figure.status.charging != on:
        figure.status.charging = on
        battle.emit(events.Charging(figure.name, on))


def show_parrying(battle: Battle, figure: Figure, on: bool) -> None:
    if figure.status.parrying != on:
        figure.status.parrying = on
        battle.emit(events.Parrying(figure.name, on))


def send(march: March, go: Go | None) -> None:
    """Give a figure a move, or none. Feet left over carry only within the same move."""
    old, march.go = march.go, go
    if not (
        go and old and (go.to, go.target, go.door, go.leave) == (old.to, old.target, old.door, old.leave)
    ):
        march.path, march.heading_for, march.feet, march.stuck = [], None, 0, False


def spend(battle: Battle, figure: Figure) -> None:
    """Its action for the round is over, whether made or lost."""
    figure.status.spent = True
    battle.plan(figure).progress = 0
    if figure.status.charging:
        send(battle.march(figure), None)
    show_casting(battle, figure, False)
    show_charging(battle, figure, False)
    show_parrying(battle, figure, False)


def report_steps(battle: Battle, figure: Figure, finished: bool) -> None:
    march, place = battle.march(figure), figure.place
    if march.trail or (finished and march.moved):
        kind = events.Moved if finished else events.Advanced
        battle.emit(kind(figure.name, place.at, tuple(march.trail), place.facing, place.span))
        march.trail = []
        march.moved = not finished


def drop_everything(battle: Battle, figure: Figure) -> None:
    spend(battle, figure)
    battle.plan(figure).now = Timing()
    send(battle.march(figure), None)


def retire(battle: Battle, figure: Figure, fate: Fate) -> None:
    report_steps(battle, figure, finished=True)
    drop_everything(battle, figure)
    battle.retire(figure, fate)
    kind = {Fate.DOWN: events.Fell, Fate.FLED: events.Left, Fate.SURRENDERED: events.Surrendered}[fate]
    battle.emit(kind(figure.name))


def afflict(battle: Battle, figure: Figure, condition: Condition, rounds: int) -> None:
    """The same condition twice does not stack: the later end stands. This round is the first."""
    status, until = figure.status, max(1, battle.clock.round) + rounds - 1
    same = next((each for each in status.afflictions if each.condition == condition), None)
    if same:
        same.until = max(same.until, until)
    else:
        status.afflictions.append(Affliction(condition, until))
    if condition.helpless:
        status.helpless = True
        drop_everything(battle, figure)
    battle.emit(events.Afflicted(figure.name, condition.name, True, status.helpless))


def relieve(battle: Battle, figure: Figure, affliction: Affliction) -> None:
    status = figure.status
    status.afflictions.remove(affliction)
    status.helpless = any(each.condition.helpless for each in status.afflictions)
    battle.emit(events.Afflicted(figure.name, affliction.condition.name, False, status.helpless))
