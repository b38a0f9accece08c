"""The sides' dice, rolled on the screen."""

from pygame import FRect

from game.battle import events as ev
from game.window.art.brush import CREAM, DIM, GOLD
from game.window.art.miniatures import MiniatureRenderer
from game.window.frame_requests import request_frame
from game.window.gui import icons
from game.window.gui.side_icons import side_colour
from game.window.gui.widgets import Ui
from game.window.stage.director import SIDE_DICE_SECONDS, SIDE_DICE_TUMBLE
from game.window.stage.event_player import EventPlayer

_SHOWN = SIDE_DICE_SECONDS + 0.3  # seconds
_COLUMN = 250


class DicePanel:
    def __init__(self, ui: Ui, miniatures: MiniatureRenderer, playback: EventPlayer) -> None:
        self.ui, self.miniatures, self.player = ui, miniatures, playback
        self.rolls: list[ev.SideInitiativeRolled] = []
        self._age = _SHOWN
        playback.listeners.append(self._on_event)

    def clear(self) -> None:
        self._age = _SHOWN

    def _on_event(self, event: ev.Event) -> None:
        if isinstance(event, ev.SideInitiativeRolled):
            self.rolls = [*(each for each in self.rolls if each.round == event.round), event]
            self._age = SIDE_DICE_TUMBLE if self.player.stage.own_dice else 0

    def draw(self, seconds: float, speed: float | None, left: float = 0) -> None:
        """It is centred, unless that would begin it before `left`."""
        self._age += seconds * max(1, speed or _SHOWN)
        if self._age >= _SHOWN:
            return
        if seconds:
            request_frame()
        ui, landed = self.ui, self._age >= SIDE_DICE_TUMBLE or self.ui.settings.reduced_motion
        rect = FRect(0, 56, _COLUMN * len(self.rolls) + 24, 186).move_to(centerx=ui.area.centerx)
        rect.left = max(rect.left, min(left, ui.area.right - rect.w))
        ui.panel(rect, GOLD, solid=False)
        for i, roll in enumerate(sorted(self.rolls, key=lambda each: self.player.side_styles[each.who])):
            self._draw_side(roll, rect.left + 12 + _COLUMN * (i + 0.5), rect.top, landed)
        if landed:
            ui.text(self._result_text(), rect.centerx, rect.bottom - 18, 20, GOLD, "Bold", 0.5, rect.w - 30)

    def _draw_side(self, roll: ev.SideInitiativeRolled, x: float, top: float, landed: bool) -> None:
        ui, side_style = self.ui, self.player.side_styles[roll.who]
        actor = self.player.stage.actors.get(roll.roller)  # fog may hide it
        tick = int(self._age * 14) + 2 * side_style
        face, tilt = (roll.roll, 0) if landed else (tick * 5 % 6 + 1, tick % 6 * 15)
        ui.text(roll.who, x, top + 32, 18, side_colour(side_style), "Title", 0.5, _COLUMN - 20)
        ui.blit(
            self.miniatures.chip(actor.outfit if actor else None, ui.px(26), side_style), x - 42, top + 78
        )
        ui.blit(icons.spotted_die(face, tilt, ui.scale), x + 38, top + 78 - (0 if landed else 6 * (tick % 2)))
        words = f"acts in segment {roll.score}" if landed else f"{roll.roller or 'Someone'} rolls"
        ui.text(words, x, top + 136, 17, CREAM if landed else DIM, "MediumItalic", 0.5, _COLUMN - 20)

    def _result_text(self) -> str:
        if len(self.rolls) == 1:
            return "Unopposed"
        best, second = sorted(self.rolls, key=lambda each: -each.roll)[:2]
        if best.roll == second.roll:
            return "A tie: they act together"
        return f"Initiative to {best.who}, by {best.roll - second.roll}"
