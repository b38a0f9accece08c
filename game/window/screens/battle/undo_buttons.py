"""The referee's Undo, and anybody's correction of a real die."""

from collections.abc import Callable
from functools import partial

import pygame

from game.battle.components import Phase
from game.match.action_runner import ActionRunner
from game.match.history import BattleHistory
from game.match.undo import UndoKind, UndoPoint
from game.window.gui.widgets import Button

# Goes on with an earlier history. The text is for a banner, and the flag says whether to pause.
Rewind = Callable[[BattleHistory, str, bool], None]


def undo_button(history: BattleHistory, rewind: Rewind) -> Button:
    point = history.next_undo
    if not point:
        return Button("Undo", lambda: None, pygame.K_BACKSPACE, refusal="There is nothing to undo.")
    tip = f"Take back {_name(point)}, and any orders given since. The dice stay the same."
    return Button("Undo", partial(_undo, history, point, rewind), pygame.K_BACKSPACE, tip=tip)


def _undo(history: BattleHistory, point: UndoPoint, rewind: Rewind) -> None:
    earlier = history.undone(point)
    battle = earlier.battle
    battle.dice.typed.clear()  # they are asked for again, so that they can be changed
    rewind(
        earlier, f"Back to before {_name(point)}", battle.clock.phase is Phase.PLAN and not battle.decisions
    )


def _name(point: UndoPoint) -> str:
    clock = point.state.clock
    round = "the surprise" if clock.in_surprise else f"round {clock.counted_round}"
    if point.kind is UndoKind.RULING:
        return "the last ruling"
    if point.exploring:
        return "the party's last task"
    if clock.turn_of:
        return "the last action"
    return f"segment {clock.segment} of {round}" if clock.segment and clock.phase is Phase.PLAN else round


def correction_button(history: BattleHistory, rewind: Rewind) -> Button:
    point = history.undo.last_dice()
    refusal = None if point else "No die has been typed since the last order."
    tip = "Go back to the last face that was typed, and change it."
    correct = partial(_correct, history, point, rewind) if point else lambda: None
    return Button("Correct a die", correct, pygame.K_z, "undo", tip, refusal, ctrl=True)


def _correct(history: BattleHistory, point: UndoPoint, rewind: Rewind) -> None:
    earlier = history.undone(point)
    ActionRunner(earlier).ask_again()
    rewind(earlier, "", False)
