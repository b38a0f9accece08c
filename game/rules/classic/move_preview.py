"""Looking ahead at a move, and at where each action stands on the track."""

from game.battle.components import NEVER, SEGMENTS, Phase
from game.battle.figure import Figure
from game.battle.orders import Act, Go, Verb
from game.battle.ruleset import Mark, Stretch
from game.battle.state import BattleState
from game.rules.classic import timing
from game.rules.classic.movement import breaks_from, free_blows
from game.rules.reach import foes_in_range
from game.rules.segments.move_preview import path_of, timetable
from game.rules.segments.timing import can_be_spoiled, casting_left, label, pending


def itinerary(table: BattleState, order: Act | Go) -> list[Stretch]:
    figure, go = table.figure(order.who), order if isinstance(order, Go) else None
    if not figure.able or not figure.rate:
        return []
    path, stretches = path_of(table, order), list[Stretch]()
    foes = [] if go and go.backing else free_blows(table, figure)
    for here, there, segment in zip(
        (figure.at, *path), (*path, None), timetable(table, order, path), strict=False
    ):
        striking: tuple[str, ...] = ()
        if breaks_from(table, figure, foes, there):
            if go and go.wary:
                break
            striking, foes = tuple(foe.name for foe in foes), []
        stretches.append(Stretch(there or here, segment, striking))
    return stretches


def closes(table: BattleState, figure: Figure, act: Act, go: Go | None) -> bool:
    """Would this move cost it its blow?"""
    if act.verb is not Verb.STRIKE or not table.clock.round:
        return False
    keeps_up = go and go.target in [foe.name for foe in foes_in_range(table, figure)]
    return table.movement(figure).walked_in == table.clock.round or bool(go and not keeps_up)


def arrival(table: BattleState, charge: Act) -> int:
    return max([max(1, table.clock.segment), *timetable(table, charge, path_of(table, charge))])


def marks(table: BattleState, figure: Figure) -> list[Mark]:
    act, clock = pending(table, figure), table.clock
    if not act or act.verb is Verb.PARRY or not (clock.rolled or clock.phase in (Phase.DECLARE, Phase.ROLL)):
        return []
    if closes(table, figure, act, table.movement(figure).go):
        return []
    side, name, now = figure.side, figure.name, max(1, clock.segment)
    spell, charge = act.verb is Verb.CAST, act.verb is Verb.CHARGE
    title = label(act).capitalize() if spell or act.verb is Verb.PSIONIC else act.verb.capitalize()
    working = (
        f"{casting_left(table, figure, act)} segments"
        if timing.takes_time(table, figure, act)
        else label(act)
    )
    soonest = arrival(table, act) if charge else 0
    if not clock.rolled:
        ends = (timing.beats(table, figure, act, segment)[:1] or (timing.NO_BEAT,) for segment in (1, 6))
        first, last = (min(SEGMENTS, max(soonest, beats[0][0])) if clock.round else now for beats in ends)
        return [Mark(side, first, name, title, working, spell=spell, until=last)]
    plan = table.plan(figure).now
    start = now if charge else plan.ready if can_be_spoiled(table, figure, act) else 0
    segments = {max(soonest, segment) for segment, _ in plan.moments}
    return [
        Mark(
            side,
            min(segment, SEGMENTS),
            name,
            title,
            "runs on" if segment == NEVER else working,
            0,
            start,
            spell,
        )
        for segment in sorted(segments)
        if segment >= now
    ]
