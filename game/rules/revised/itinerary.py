"""Looking ahead at a move: the segment in which each step would come, and where it would provoke."""

from game.battle.components import NEVER, SEGMENTS
from game.battle.figure import Figure
from game.battle.orders import Act, Go, Verb
from game.battle.ruleset import Mark, Stretch
from game.battle.table import Table
from game.board.layout import Square
from game.rules import magic
from game.rules.reach import foes_in_range, melee_weapon, within_blow
from game.rules.revised import timing
from game.rules.revised.initiative import label
from game.rules.revised.opportunity import openings
from game.rules.routes import charge_route, route, vacant, walker

_DIE = range(1, 7)


def possible_scores(table: Table, figure: Figure, act: Act) -> list[int]:
    """The scores that the action might have, each as likely as the next. After the roll there is one."""
    plan, clock = table.plan(figure), table.clock
    if clock.declaring:
        dice = [1] if act.verb is Verb.CHARGE else _DIE
        return [max(plan.now.held % NEVER, timing.score(table, figure, act, die)) for die in dice]
    for known in (plan.now, plan.settled):
        if timing.is_new_target_only(known.act, act):
            return [max(known.score, known.held % NEVER)]
    return [timing.changed_score(table, figure, act, die) for die in ([plan.die] if plan.die else _DIE)]


def path_of(table: Table, order: Act | Go) -> list[Square]:
    """As far as the figure would get if nobody else moved."""
    figure = table.figure(order.who)
    if isinstance(order, Act):
        return charge_route(table, figure, table.figure(order.targets[0])) or []
    path, legs = route(table, figure, order) or [], walker(table, figure)
    end = next((i for i, square in enumerate(path) if legs.barred(table.board, square)), len(path))
    while end and not vacant(table, figure, path[end - 1]):
        end -= 1
    return path[:end]


def timetable(table: Table, order: Act | Go, path: list[Square], own_segment: int = 0) -> list[int]:
    """The segment of each step. The figure stands still in its own."""
    figure, clock = table.figure(order.who), table.clock
    march, pace = table.march(figure), timing.pace(figure)
    under_way = march.go and (
        march.go == order if isinstance(order, Go) else march.go.target == order.targets[0]
    )
    segment, feet = max(1, clock.segment) - 1, march.feet if under_way else 0.0
    segments = []

    def next_free(after: int) -> int:
        return after + 2 if after + 1 == own_segment else after + 1

    for here, there in zip((figure.at, *path), path, strict=False):
        step = table.board.steps(here, figure.profile.span)[there]
        if step.door is not None:
            segment, feet = next_free(segment), 0
        while feet < step.feet or segment < max(1, clock.segment):
            segment, feet = next_free(segment), feet + pace
        feet -= step.feet
        segments.append(segment)
    return segments


def itinerary(table: Table, order: Act | Go, act: Act | None) -> list[Stretch]:
    figure = table.figure(order.who)
    if not figure.profile.move:
        return []
    path = path_of(table, order)
    scores = (
        possible_scores(table, figure, act)
        if act and isinstance(order, Go) and not figure.status.spent
        else []
    )
    own = (
        scores[0]
        if len(set(scores)) == 1 and table.clock.round and table.plan(figure).now.held != NEVER
        else 0
    )
    steps: list[tuple[Square, Square | None]] = list(zip((figure.at, *path), path, strict=False))
    segments = timetable(table, order, path, own)
    if isinstance(order, Go) and order.leave:
        steps.append((path[-1] if path else figure.at, None))
        segments.append(segments[-1] if segments else max(1, table.clock.segment))
    stretches = []
    for (here, there), segment in zip(steps, segments, strict=True):
        foes = tuple(
            each.foe.name for each in openings(table, figure, here, there) if not each.foe.status.casting
        )
        if foes and isinstance(order, Go) and _can_fight(table, figure, order, here):
            break
        stretches.append(Stretch(there or here, segment, foes))
    return stretches


def _can_fight(table: Table, figure: Figure, go: Go, at: Square) -> bool:
    foes = [foe for foe in foes_in_range(table, figure, at) if go.wary or foe.name == go.target]
    return any(within_blow(table, figure, foe, melee_weapon(figure), at) for foe in foes)


def marks(table: Table, figure: Figure) -> list[Mark]:
    act, plan, clock = timing.pending(table, figure), table.plan(figure), table.clock
    if not act:
        return []
    now, scores = max(1, clock.segment), possible_scores(table, figure, act)
    modifier, side, name = timing.modifier(table, figure, act), figure.side, figure.name
    if act.verb is Verb.CHARGE:
        arrival = max([now, *timetable(table, act, path_of(table, act))])
        segment = min(SEGMENTS, max(arrival, scores[0]))
        return [
            Mark(
                side, segment, name, "Charge", label(act), start=now, until=segment if clock.declaring else 0
            )
        ]
    spell = act.verb is Verb.CAST
    title = label(act).capitalize() if spell else act.verb.capitalize()
    if clock.declaring:
        first, last = min(SEGMENTS, scores[0]), min(SEGMENTS, scores[-1])
        return [Mark(side, first, name, title, f"d6 + {modifier}", spell=spell, until=last)]
    due = timing.due_from(plan.now, figure.status.attacks)
    if plan.now.held == NEVER or due < now:
        return [Mark(side, now, name, "Holding", label(act), spell=spell)]
    if due == NEVER:
        left = magic.spell_of(table, figure, act).time - plan.progress if spell else 0
        return [Mark(side, SEGMENTS, name, title, f"{left} segments to go", start=now, spell=spell)]
    delay = " + 1" if plan.now.ready > 1 else ""
    working = f"+ {'casting' if spell else 'speed'} {modifier}{delay}"
    start = max(1, plan.now.ready - 1) if spell else 0
    later = sorted({segment for segment in act.spread if segment > due})
    return [
        Mark(side, due, name, title, working, plan.die, start, spell),
        *(Mark(side, s, name, title) for s in later),
    ]
