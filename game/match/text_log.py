"""A battle's log as plain text, as the `run` command prints it and the window saves it."""

from collections.abc import Iterable, Iterator
from operator import attrgetter

from game.battle import events as ev
from game.battle.viewers import Spectator, Viewer, view_of
from game.match.history import BattleHistory
from game.match.outcomes import Outcome, outcomes_of
from game.text.log_line import LogLine
from game.text.viewer_narrator import EXPLORING_TITLE, ViewerNarrator

LOG_TITLE = "Telling Blow log"  # a saved log starts with it


def event_text(event: ev.Event, line: LogLine, outcomes: Iterable[Outcome] = ()) -> str:
    """The line after its segment's number. Each figure's outcome goes before the battle's last line."""
    fates = "".join(f"      {_outcome_line(each)}\n" for each in sorted(outcomes, key=attrgetter("side")))
    return f"{fates}{event.segment or '':>4}  {line}"


def _outcome_line(outcome: Outcome) -> str:
    hit_points = f" ({outcome.hit_points} hit points)" * bool(outcome.hit_points)
    return f"{outcome.who} ends the battle {outcome.words}{hit_points}"


def log_text(history: BattleHistory, viewer: Viewer) -> str:
    """The whole battle so far, as far as the viewer may know it."""
    scenario = history.match.scenario
    seen_by = {Spectator.REFEREE: "the referee", Spectator.ROOM: "everyone"}
    who = viewer if isinstance(viewer, str) else seen_by[viewer]
    about = f"Under the {scenario.rules} rules, as seen by {who}."
    about += " A number in the margin is a segment." * any(each.segment for each in history.battle.events)
    lines = [f"{LOG_TITLE}: {scenario.name}", about, ""]
    last_title = ""
    for title, body in _rounds(history, viewer):
        lines += [title] * (title != last_title) + body
        last_title = title
    return "\n".join(lines) + "\n"


def _rounds(history: BattleHistory, viewer: Viewer) -> Iterator[tuple[str, list[str]]]:
    """Each round's title and lines. Rounds are numbered as on the screen, without those of exploring."""
    battle, starts = history.battle, history.round_starts
    start = view_of(history.match.resume(starts[0].state) if starts else battle, viewer)
    narrator = ViewerNarrator(start, {each.name: (each.side, each.health.full) for each in start.figures})
    events = view_of(battle, viewer).events()[0]
    ending = next((each for each in reversed(events) if isinstance(each, ev.BattleEnded)), None)
    title, body = "", list[str]()
    for event in events:
        if isinstance(event, ev.RoundStarted):
            heading = narrator.heading(event)
            yield EXPLORING_TITLE if heading.after_exploring else title, body
            title, body = heading.title, []
        elif line := narrator.line(event):
            is_last = battle.over and event is ending
            body.append(event_text(event, line, _known_outcomes(history, viewer) if is_last else ()))
    yield title, body


def _known_outcomes(history: BattleHistory, viewer: Viewer) -> list[Outcome]:
    """A player is told those of its own team. It may never have seen some of its foes."""
    outcomes = outcomes_of(history.battle).values()
    if isinstance(viewer, str):
        view = view_of(history.battle, viewer)
        return [each for each in outcomes if view.is_friendly(each.side)]
    return list(outcomes) if viewer is Spectator.REFEREE else []
