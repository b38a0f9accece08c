"""The log's lines for the referee's rulings and dice."""

from game.battle import events as ev
from game.content.notation import signed
from game.text.log_line import Die, LineKind, LogLine
from game.text.spells import SAVE_NAMES

_MAX_DICE_SHOWN = 12


def ruling_line(event: ev.Ruled) -> LogLine:
    return LogLine("", f"Ruling: {event.words}", kind=LineKind.STORY)


def called_save_line(event: ev.SaveCalled, hidden: bool) -> LogLine:
    """The numbers are in the action, so that the short log has them too."""
    save = SAVE_NAMES.get(event.against, event.against)
    against = save + f" at {signed(event.bonus)}" * bool(event.bonus)
    result, kind = ("saves", LineKind.RELIEF) if event.saved else ("fails", LineKind.LOSS)
    action = f"rolls {event.roll} to save against {against}, needing {event.needed}"
    return LogLine(event.who, f"rolls to save against {save}" if hidden else action, result, kind=kind)


def dice_line(event: ev.DiceRolled) -> LogLine:
    dice = [Die(sides, face) for sides, faces in event.groups for face in faces]
    shown: list[str | Die] = [piece for die in dice for piece in (", ", die)][1:]
    if len(dice) > _MAX_DICE_SHOWN:
        shown = [", ".join(str(die.face) for die in dice)]
    action = f"The referee rolls {event.expression}" + " in secret" * event.secret
    return LogLine("", action, f"{event.total:,}".replace("-", "−"), tuple(shown), kind=LineKind.STORY)
