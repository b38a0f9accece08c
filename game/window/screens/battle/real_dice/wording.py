"""What the prompt for a real die says to whoever plays the battle, and to a referee's players."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from game.battle import events as ev
from game.battle.view import View
from game.battle.viewers import view_of
from game.match.real_dice import DiceRequest
from game.text.dice_questions import dice_name, dice_question
from game.window.screens.battle.control.playback import Playback
from game.window.screens.battle.hud.log_entries import LogWriter
from game.window.stage.event_player import EventPlayer

_MAX_LINES = 3
# The players' fog has not yet read the events of a step that is still to be played, so only these are told.
_LEADING_UP = (ev.Attacked, ev.Damaged, ev.SaveRolled, ev.RolledEvasion, ev.Fell)


class PromptWords(NamedTuple):
    question: str
    lines: list[str]  # what has led up to it, which the stage has not yet shown


def words_for_viewer(request: DiceRequest, playback: Playback) -> PromptWords:
    view = view_of(request.trial, playback.viewer)
    return _words(request, playback, view, view.witnessed)


def words_for_players(request: DiceRequest, players: EventPlayer) -> PromptWords | None:
    """None if any of the dice is not theirs."""
    view = players.view
    is_theirs = all(view.is_friendly(each.side) for each in request.rolls)
    return _words(request, players, view, partial(_is_seen, view)) if is_theirs else None


def _words(
    request: DiceRequest, player: EventPlayer, view: View, is_told: Callable[[ev.Event], bool]
) -> PromptWords:
    first, writer = request.rolls[0], LogWriter(player)
    dice = dice_name(len(first.dice), first.sides)
    if len(request.rolls) > 1:
        question = f"{first.purpose.capitalize()}: a {dice} for each?"
    else:
        question = dice_question(view, first.roller, first.side, first.why, dice)
    told = (each for each in request.events if is_told(each) and not isinstance(each, ev.InitiativeRolled))
    entries = filter(None, (writer.entry(each, "") for each in told))
    return PromptWords(question, [str(replace(each.line, breakdown=())) for each in entries][-_MAX_LINES:])


def _is_seen(view: View, event: ev.Event) -> bool:
    names = filter(None, (getattr(event, key, "") for key in ("who", "target", "by")))
    return isinstance(event, _LEADING_UP) and view.witnessed(event) and all(map(view.has_figure, names))
