"""Looking ahead at a move: the segment in which each step would come, and where it would provoke."""

from game.battle.components import NEVER, SEGMENTS, Phase, Timing
from game.battle.figure import Figure
from game.battle.orders import Act, Go, Refused, Verb
from game.battle.ruleset import Mark, Stretch
from game.battle.state import BattleState
from game.rules import magic
from game.rules.revised import timing
from game.rules.revised.opportunity_attacks import plain_threats, would_rather_fight
from game.rules.routes import vacant
from game.rules.segments.move_preview import path_of, timetable
from game.rules.segments.order_checks import completed
from game.rules.segments.timing import can_be_spoiled, due_from, is_new_target_only, label, pending

_DIE = range(1, 7)


def possible_scores(table: BattleState, figure: Figure, act: Act) -> list[int]:
    """The scores that the action might have, each as likely as the next. After the roll there is one."""
    plan, made = table.plan(figure), figure.status.attacks
    known = [each.score for each in (plan.now, plan.settled) if is_new_target_only(each.act, act)]
    dice = [plan.die] if plan.die else _DIE
    if not table.clock.rolled:
        scores = [timing.score(table, figure, act, die) for die in ([1] if act.verb is Verb.CHARGE else _DIE)]
    elif known:
        scores = known[:1]
    elif made:  # it goes on with what an opening began, which is no change
        scores = [timing.score(table, figure, act, die) for die in dice]
    else:
        scores = [timing.changed_score(table, figure, act, die) for die in dice]
    held = plan.now.held % NEVER  # a new order ends a hold that was until further orders
    return [due_from(Timing(act, score, held=held), made) for score in scores]


def _own_segment(table: BattleState, figure: Figure, act: Act | None) -> int:
    """The one in which it would stand still, or 0 if there is none or the dice have yet to say."""
    if not act and table.plan(figure).now.held == NEVER:
        return 0
    try:
        act = completed(table, act) if act else pending(table, figure)
    except Refused:
        return 0
    if not act or act.verb in (Verb.CHARGE, Verb.PARRY) or not table.clock.round:
        return 0
    scores = set(possible_scores(table, figure, act))
    return scores.pop() % NEVER if len(scores) == 1 else 0


def itinerary(table: BattleState, order: Act | Go, act: Act | None) -> list[Stretch]:
    """With no `act`, the figure's action is taken to be the one that it has."""
    figure = table.figure(order.who)
    if not figure.able or not figure.rate:
        return []
    path, go = path_of(table, order), order if isinstance(order, Go) else None
    segments = timetable(table, order, path, _own_segment(table, figure, act) if go else 0)
    stretches: list[Stretch] = []
    stood = 0  # how many stretches bring it to the last square on which it could stop
    for here, there, segment in zip((figure.at, *path), (*path, None), segments, strict=False):
        foes = tuple(foe.name for foe in plain_threats(table, figure, here, there))
        if foes and go and would_rather_fight(table, figure, go, (figure.at, *path)[stood]):
            return stretches[:stood]
        stretches.append(Stretch(there or here, segment, foes))
        if there and vacant(table, figure, there):
            stood = len(stretches)
    return stretches


def marks(table: BattleState, figure: Figure) -> list[Mark]:
    act, plan, clock = pending(table, figure), table.plan(figure), table.clock
    if not act or act.verb is Verb.PARRY or not (clock.rolled or clock.phase in (Phase.DECLARE, Phase.ROLL)):
        return []
    now, scores = max(1, clock.segment), possible_scores(table, figure, act)
    modifier, side, name = timing.modifier(table, figure, act), figure.side, figure.name
    if act.verb is Verb.CHARGE:
        arrival = max([now, *timetable(table, act, path_of(table, act))])
        segment = min(SEGMENTS, max(arrival, scores[0]))
        until = 0 if clock.rolled else segment
        return [Mark(side, segment, name, "Charge", label(act), start=now, until=until)]
    spell = act.verb is Verb.CAST
    title = label(act).capitalize() if spell or act.verb is Verb.PSIONIC else act.verb.capitalize()
    if not clock.rolled:
        first, last = min(SEGMENTS, scores[0]), min(SEGMENTS, scores[-1])
        return [Mark(side, first, name, title, f"speed {modifier}", spell=spell, until=last)]
    due = due_from(plan.now, figure.status.attacks)
    if plan.now.held == NEVER or due < now:
        return [Mark(side, now, name, "Holding", label(act), spell=spell)]
    if due == NEVER:
        left = magic.spell_of(table, figure, act).time - plan.progress if spell else 0
        return [Mark(side, SEGMENTS, name, title, f"{left} segments to go", start=now, spell=spell)]
    delay = " + 1" if plan.now.ready > 1 else ""
    working = f"+ {'casting' if spell else 'speed'} {modifier}{delay}"
    start = max(1, plan.now.ready - 1) if can_be_spoiled(table, figure, act) else 0
    later = sorted({segment for segment in act.spread if segment > due})
    return [
        Mark(side, due, name, title, working, plan.die, start, spell),
        *(Mark(side, s, name, title) for s in later),
    ]
