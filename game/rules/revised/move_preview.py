"""Previews under `revised`: the steps of a move, the openings it gives, and each action on the track."""

from game.battle.components import NEVER, SEGMENTS, Phase, Timing
from game.battle.figure import Figure
from game.battle.orders import Act, Go, Refused, Verb
from game.battle.ruleset import PlannedStep, TrackMark
from game.battle.state import BattleState
from game.rules import magic
from game.rules.reach import stops_to_fight
from game.rules.revised import timing
from game.rules.revised.opportunity_attacks import likely_attackers
from game.rules.routes import is_vacant
from game.rules.segments.move_preview import path_of, step_segments
from game.rules.segments.order_checks import checked_act
from game.rules.segments.timing import can_be_spoiled, due_from, is_same_action, label, pending_act, title_of

_DIE = range(1, 7)


def possible_scores(state: BattleState, figure: Figure, act: Act) -> list[int]:
    """The equally likely scores that the action might have. After the roll there is one."""
    plan, made = state.plan(figure), figure.status.attacks
    known = [each.score for each in (plan.now, plan.settled) if is_same_action(each.act, act)]
    dice = [plan.die] if plan.die else _DIE
    if not state.clock.rolled:
        scores = [timing.score(state, figure, act, die) for die in ([1] if act.verb is Verb.CHARGE else _DIE)]
    elif known:
        scores = known[:1]
    elif made:  # continuing attacks that an opening began is not a change of action
        scores = [timing.score(state, figure, act, die) for die in dice]
    else:
        scores = [timing.changed_score(state, figure, act, die) for die in dice]
    held = plan.now.held % NEVER  # a new order ends a hold that was until further orders
    return [due_from(Timing(act, score, held=held), made) for score in scores]


def _own_segment(state: BattleState, figure: Figure, act: Act | None) -> int:
    """The segment in which the figure would stand still, or 0 if there is none or it is not yet known."""
    if not act and state.plan(figure).now.held == NEVER:
        return 0
    try:
        act = checked_act(state, act) if act else pending_act(state, figure)
    except Refused:
        return 0
    if not act or act.verb in (Verb.CHARGE, Verb.PARRY) or state.clock.in_surprise:
        return 0
    scores = set(possible_scores(state, figure, act))
    return scores.pop() % NEVER if len(scores) == 1 else 0


def planned_steps(state: BattleState, order: Act | Go, act: Act | None) -> list[PlannedStep]:
    """With no `act`, the figure's pending action is assumed."""
    figure = state.figure(order.who)
    if not figure.able or not figure.rate:
        return []
    path, go = path_of(state, order), order if isinstance(order, Go) else None
    segments = step_segments(state, order, path, _own_segment(state, figure, act) if go else 0)
    stretches: list[PlannedStep] = []
    last_stop = 0  # how many stretches bring it to the last square on which it could stop
    for here, there, segment in zip((figure.at, *path), (*path, None), segments, strict=False):
        foes = tuple(foe.name for foe in likely_attackers(state, figure, order, here, there))
        if foes and go and stops_to_fight(state, figure, go, (figure.at, *path)[last_stop]):
            return stretches[:last_stop]
        stretches.append(PlannedStep(there or here, segment, foes))
        if there and is_vacant(state, figure, there):
            last_stop = len(stretches)
    return stretches


def marks(state: BattleState, figure: Figure) -> list[TrackMark]:
    act, plan, clock = pending_act(state, figure), state.plan(figure), state.clock
    if not act or act.verb is Verb.PARRY or not (clock.rolled or clock.phase in (Phase.DECLARE, Phase.ROLL)):
        return []
    now, scores = max(1, clock.segment), possible_scores(state, figure, act)
    modifier, side, name = timing.modifier(state, figure, act), figure.side, figure.name
    if act.verb is Verb.CHARGE:
        arrival = max([now, *step_segments(state, act, path_of(state, act))])
        segment = min(SEGMENTS, max(arrival, scores[0]))
        until = 0 if clock.rolled else segment
        return [TrackMark(side, segment, name, "Charge", label(act), start=now, until=until)]
    spell = act.verb is Verb.CAST
    title = title_of(act)
    if act.guards:
        return [TrackMark(side, SEGMENTS, name, title, "strikes last", until=0 if clock.rolled else SEGMENTS)]
    if not clock.rolled:
        first, last = min(SEGMENTS, scores[0]), min(SEGMENTS, scores[-1])
        return [TrackMark(side, first, name, title, f"speed {modifier}", spell=spell, until=last)]
    due = due_from(plan.now, figure.status.attacks)
    if plan.now.held == NEVER or due < now:
        return [TrackMark(side, now, name, "Holding", label(act), spell=spell)]
    if due == NEVER:
        left = magic.spell_of(state, figure, act).time - plan.progress if spell else 0
        return [TrackMark(side, SEGMENTS, name, title, f"{left} segments to go", start=now, spell=spell)]
    delay = " + 1 to change" if plan.now.ready > 1 else ""
    working = f"+ {'casting' if spell else 'speed'} {modifier}{delay}"
    start = max(1, plan.now.ready - 1) if can_be_spoiled(state, figure, act) else 0
    later = sorted({segment for segment in act.spread if segment > due})
    first_mark = TrackMark(side, due, name, title, working, plan.die, start, spell)
    return [first_mark, *(TrackMark(side, segment, name, title) for segment in later)]
