"""The order of the round's turns: friends above the numbered rule, foes below it."""

from itertools import zip_longest

from pygame import FRect

from game.battle.components import Fate
from game.rules.balanced.turns import sides_after
from game.window.art.brush import GOLD, path
from game.window.gui import icons
from game.window.screens.battle.hud import tooltips
from game.window.screens.battle.hud.segment_track import STEP, SegmentTrack
from game.window.stage.components import Actor

_PAST_SHOWN = 3  # turns
_NOW = path("M1 1h16l-8 9z", GOLD, "#120c08", 1.5)


class TurnTrack(SegmentTrack):
    @property
    def columns(self) -> int:
        return max(1, int((self.rect.w - 19) / STEP))

    def draw_panel(self, rect: FRect) -> None:
        self.rect, playback = rect, self.playback
        state = (playback, playback.change_token, playback.decision, list(self.selection.selected))
        self._portraits.keep("track", rect, state, self._draw)

    def draw_progress(self, seconds: float) -> None:
        """Nothing on this track moves, so the panel has it all."""

    def order(self) -> list[Actor]:
        """The figures that have played, and then the rest. A side may play its own in any order."""
        playback, actors = self.playback, self.playback.stage.actors
        begun = set(playback.turns)
        rest = [a for a in actors.values() if a.fate is Fate.FIGHTING and a.name not in begun and a.in_sight]
        rest.sort(key=lambda actor: actor.name not in self.selection.selected)
        sides = sides_after(playback.view, actors[playback.turns[-1]].side if playback.turns else None)
        queues = ([actor for actor in rest if actor.side == side] for side in sides)
        upcoming = [actor for lap in zip_longest(*queues) for actor in lap if actor]
        return [actors[name] for name in playback.turns] + upcoming

    def _draw(self) -> None:
        ui, playback, order, shown = self.ui, self.playback, self.order(), self.columns
        choosing = bool(playback.decision) and not playback.view.clock.playing
        now = len(order) if playback.over else max(0, len(playback.turns) - (not choosing))
        first = max(0, min(now - _PAST_SHOWN, len(order) - shown))
        ui.panel(self.rect)
        for column, actor in enumerate(order[first : first + shown], 1):
            turn = first + column - 1
            tip = f"Turn {turn + 1}{' is over' * (turn < now)}{' is the present one' * (turn == now)}."
            self.draw_column(column, str(turn + 1), turn < now, turn == now, f"{tip} {tooltips.TURN}")
            if turn == now:
                ui.blit(icons.from_svg(_NOW, 18, 11, ui.scale), self._x(column), self.rect.top + 4)
            self._draw_turn(actor, self._x(column), turn < now)
        if (more := len(order) - first - shown) > 0:
            friendly = order[first + shown - 1].side in self.friendly  # so the other row is empty
            y = self.rect.top + (104 if friendly else 36)
            ui.text(f"{more} more", self.rect.right - 16, y, 16, GOLD, "MediumItalic", 1)
            place = FRect(self.rect.right - 90, y - 18, 80, 26)
            ui.hotspot(place, tip=f"{more} more figures in sight have yet to play in this round.")
        elif len(order) <= shown - 2:
            self._draw_legend(self._x((len(order) + shown + 1) / 2), self.rect.top)

    def _draw_legend(self, x: float, y: float) -> None:
        ui, one, none = self.ui, (1, 1), (0, 0)
        ui.text("Order of turns", x, y + 42, 17, GOLD, "Title", 0.5)
        legend = (((one, none), "an attack left"), ((none, one), "a defence left"))
        for row, (pips, words) in enumerate(legend):
            ui.blit(icons.turn_budget(*pips, ui.scale), x - 56, y + 66 + 24 * row)
            ui.text(words, x - 42, y + 71 + 24 * row, 16, face="MediumItalic")

    def _draw_turn(self, actor: Actor, x: float, past: bool) -> None:
        ui, y = self.ui, self._y(actor.side)
        if actor.name in self.selection.selected and not past:
            ui.blit(icons.disc(GOLD, ui.px(20)), x - 22, y)
        chip = self.miniatures.chip(actor.outfit, ui.px(16), actor.side_style).copy()
        chip.set_alpha(120 if past else 255)
        ui.blit(chip, x - 22, y)
        pips, full = actor.pips, actor.numbers
        assert pips and full
        tip = f"{actor.name}: {actor.fate}."
        scale = ui.scale * min(0.8, 2.9 / max(full.attacks, full.defences))
        if actor.fate is Fate.FIGHTING:
            ui.blit(icons.turn_budget((pips.attacks, full.attacks), (0, 0), scale), x + 19, y - 9)
            ui.blit(icons.turn_budget((0, 0), (pips.defences, full.defences), scale), x + 19, y + 9)
            tip = f"{actor.name}: attacks left {pips.attacks}, defences left {pips.defences}."
            tip += " It has had its turn." if past else " A side plays its figures in any order."
        ui.hotspot(FRect(x - STEP / 2, y - 21, STEP, 42), self._select_button(actor), tip)
