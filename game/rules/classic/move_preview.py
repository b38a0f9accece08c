"""Previews under `classic`: the steps of a move, and each action's place on the track."""

from game.battle.components import NEVER, SEGMENTS, Phase
from game.battle.figure import Figure
from game.battle.orders import SHOVE_OR_TRIP, Act, Go, Verb
from game.battle.ruleset import PlannedStep, TrackMark
from game.battle.state import BattleState
from game.rules.classic import timing
from game.rules.classic.movement import breaks_from, free_attackers
from game.rules.manoeuvres.guard import guards_passed
from game.rules.reach import foes_in_range, stops_to_fight
from game.rules.segments.move_preview import path_of, step_segments
from game.rules.segments.timing import can_be_spoiled, casting_left, label, pending_act, title_of


def planned_steps(state: BattleState, order: Act | Go) -> list[PlannedStep]:
    figure, go = state.figure(order.who), order if isinstance(order, Go) else None
    if not figure.able or not figure.rate:
        return []
    path, stretches = path_of(state, order), list[PlannedStep]()
    foes = [] if go and go.backing else free_attackers(state, figure)
    segments = step_segments(state, order, path)
    for here, there, segment in zip((figure.at, *path), (*path, None), segments, strict=False):
        striking: tuple[str, ...] = ()
        if breaks_from(state, figure, foes, there):
            if go and go.wary:
                break
            striking, foes = tuple(foe.name for foe in foes), []
        if guards := guards_passed(state, figure, order, here, there):
            if go and stops_to_fight(state, figure, go, here):
                break
            striking += tuple(guard.name for guard in guards)
        stretches.append(PlannedStep(there or here, segment, striking))
    return stretches


def loses_blow_by_closing(state: BattleState, figure: Figure, act: Act, go: Go | None) -> bool:
    if act.verb not in (Verb.STRIKE, *SHOVE_OR_TRIP) or state.clock.in_surprise:
        return False
    keeps_up = go and go.target in [foe.name for foe in foes_in_range(state, figure)]
    return state.movement(figure).walked_in == state.clock.round or bool(go and not keeps_up)


def arrival_segment(state: BattleState, charge: Act) -> int:
    return max([max(1, state.clock.segment), *step_segments(state, charge, path_of(state, charge))])


def marks(state: BattleState, figure: Figure) -> list[TrackMark]:
    act, clock = pending_act(state, figure), state.clock
    if not act or act.verb is Verb.PARRY or not (clock.rolled or clock.phase in (Phase.DECLARE, Phase.ROLL)):
        return []
    if loses_blow_by_closing(state, figure, act, state.movement(figure).go):
        return []
    side, name, now = figure.side, figure.name, max(1, clock.segment)
    spell, charge = act.verb is Verb.CAST, act.verb is Verb.CHARGE
    title = title_of(act)
    timed = timing.takes_time(state, figure, act)
    working = f"{casting_left(state, figure, act)} segments" if timed else label(act)
    if working.capitalize() == title:
        working = "" if title == (act.using or "").capitalize() else act.using or ", ".join(act.targets)
    soonest = arrival_segment(state, act) if charge else 0
    if not clock.rolled:
        ends = (timing.moments(state, figure, act, segment)[:1] or (timing.NO_MOMENT,) for segment in (1, 6))
        first, last = (
            min(SEGMENTS, max(soonest, moments[0][0])) if not clock.in_surprise else now for moments in ends
        )
        return [TrackMark(side, first, name, title, working, spell=spell, until=last)]
    plan = state.plan(figure).now
    start = now if charge else plan.ready if can_be_spoiled(state, figure, act) else 0
    segments = {max(soonest, segment) for segment, _ in plan.moments}
    return [
        TrackMark(
            side, min(due, SEGMENTS), name, title, "runs on" if due == NEVER else working, 0, start, spell
        )
        for due in sorted(segments)
        if due >= now
    ]
