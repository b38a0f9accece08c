"""After the battle."""

import pygame
from pygame import FRect

from game.battle.components import Fate
from game.window.app import App
from game.window.painting.brush import CREAM, DIM, GOLD, SKY, WOUND
from game.window.panels.chronicle import FOE
from game.window.scenes.overlays import Overlay
from game.window.table.seat import Seat
from game.window.ui.kit import Action, Button


class ResultScene(Overlay):
    def __init__(
        self, app: App, backdrop: Action, seat: Seat, look: Action, again: Action, leave: Action
    ) -> None:
        super().__init__(app, backdrop)
        self._seat, self._seed = seat, seat.record.match.seed
        winners = seat.view.clock.winners
        self._winners = " and ".join(winners)
        self.verdict = (
            "A draw" if not winners else "Victory" if seat.side in winners or not seat.playing else "Defeat"
        )
        self._buttons = (
            Button("Again", again, pygame.K_RETURN, tip="The same battle, with fresh dice.", main=True),
            Button("Look at the field", look, pygame.K_ESCAPE),
            Button("Another battle", leave),
        )

    def frame(self, seconds: float) -> None:
        ui, seat = self.ui, self._seat
        rect = self.open(
            760, 236 + 92 * len(seat.liveries), self.verdict, 52, WOUND if self.verdict == "Defeat" else GOLD
        )
        holds = f"Won by {self._winners}" if self._winners else "Nobody holds the field"
        when = f"in round {seat.round}" if seat.round else "in the moment of surprise"
        ui.text(f"{holds} {when}.", rect.centerx, rect.top + 114, 20, CREAM, "MediumItalic", 0.5, room=700)
        for side, livery in seat.liveries.items():
            self._roll_call(side, rect.left + 40, rect.top + 136 + 92 * livery)
        for i, button in enumerate(self._buttons):
            ui.button(FRect(rect.left + 40 + 231 * i, rect.bottom - 84, 218, 46), button, 19)
        ui.text(f"Seed {self._seed}", rect.right - 18, rect.bottom - 14, 14, DIM, align=1)

    def _roll_call(self, side: str, x: float, y: float) -> None:
        ui = self.ui
        actors = sorted(
            (a for a in self._seat.stage.actors.values() if a.side == side),
            key=lambda a: list(Fate).index(a.fate),
        )
        fates = [
            "helpless"
            if a.helpless and a.fate is Fate.FIGHTING
            else a.fate.value.replace("fighting", "standing")
            for a in actors
        ]
        ui.rule(x, y, 680)
        ui.text(side, x, y + 28, 19, SKY if side == self._seat.side else FOE, "Title", room=300)
        ui.text(
            ", ".join(f"{fates.count(fate)} {fate}" for fate in dict.fromkeys(fates)),
            x + 680,
            y + 28,
            18,
            align=1,
            room=370,
        )
        for i, (actor, fate) in enumerate(zip(actors[:18], fates, strict=False)):
            chip = self.app.miniatures.chip(actor.outfit, ui.px(16), actor.livery).copy()
            chip.set_alpha(255 if fate == "standing" else 80)
            ui.put(chip, x + 17 + 38 * i, y + 60)
            ui.spot(FRect(x + 38 * i, y + 43, 34, 34), tip=f"{actor.name}: {fate}.")
