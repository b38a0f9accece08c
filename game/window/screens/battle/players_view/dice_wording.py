"""The question for a real die, in words that tell the players nothing that is the referee's."""

from dataclasses import replace

from game.battle import events as ev
from game.battle.view import View
from game.text.dice_questions import dice_name, dice_question
from game.window.screens.battle.hud.log_entries import LogWriter
from game.window.screens.battle.real_dice.prompt import DicePrompt
from game.window.stage.event_player import EventPlayer

# What may lead up to a die. Without fog, other events of a step that is still to be played may be unseen.
_LEADING_UP = (ev.Attacked, ev.Damaged, ev.SaveRolled, ev.RolledEvasion, ev.Fell)


def wording_for(players: EventPlayer, prompt: DicePrompt) -> dict[str, object] | None:
    """The prompt's attributes that differ for the players. None if any of the dice is not theirs."""
    view, request = players.view, prompt.request
    if not all(view.is_friendly(each.side) for each in request.rolls):
        return None
    writer, first = LogWriter(players), request.rolls[0]
    entries = (writer.entry(each, "") for each in request.events if _is_seen(view, each))
    lines = [str(replace(each.line, breakdown=())) for each in entries if each]
    lines, question = lines[max(0, len(lines) - len(prompt.lines)) :], prompt.question
    if len(request.rolls) == 1:
        dice = dice_name(len(first.dice), first.sides)
        question = dice_question(view, first.roller, first.side, first.why, dice)
    return {"question": question, "lines": lines}


def _is_seen(view: View, event: ev.Event) -> bool:
    names = filter(None, (getattr(event, key, "") for key in ("who", "target", "by")))
    return isinstance(event, _LEADING_UP) and view.witnessed(event) and all(map(view.has_figure, names))
