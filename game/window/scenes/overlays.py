"""Scenes that lie over another: help, the battle's menu, and its result."""

from dataclasses import replace
from functools import partial

import pygame
from pygame import FRect

from game.battle.components import Fate
from game.match.setup import Match
from game.window.app import App
from game.window.painting.brush import CREAM, DIM, GOLD, SKY, WOUND
from game.window.panels.chronicle import FOE
from game.window.table.seat import Seat
from game.window.ui.kit import Action, Button

_ROUND = (
    (
        "Declare",
        "Click one of your figures, then a foe or the ground. Point first to see the odds. Orders stand "
        "from round to round.",
    ),
    (
        "Roll",
        "Everyone rolls a d6 and adds its weapon's speed or its spell's casting time. The sum is the "
        "segment in which it acts.",
    ),
    (
        "Plan",
        "The track shows your segments, and a “?” for each of theirs. Move, hold or change an action "
        "around them.",
    ),
    (
        "Play",
        "Ten segments run. Any blow reaches two squares. "
        "A caster who is hit first loses the spell. Leaving a foe's reach gives it a "
        "blow at +4. A shot into a melee can stray.",
    ),
    ("Morale", "A side that has lost its leader, or over half its number, may waver, run or surrender."),
    (
        "Classic",
        "Under these rules each side rolls one die and acts in the segment of the other's. Orders bind, "
        "and only a charge both closes and strikes.",
    ),
)
_CONTROLS = (
    ("Click, drag a box", "select; Shift adds"),
    ("Tab, E", "next figure; everyone"),
    ("M A C S Q", "move, attack, charge, shoot, cast"),
    ("Shift-click a foe", "add a target"),
    ("H or P, O", "hold or parry; more orders"),
    ("Z, I", "take back; hand to the AI"),
    ("Space", "roll, play on or pause"),
    ("N", "play one segment"),
    ("Click a segment", "pause before it"),
    ("Right-click", "cancel"),
    ("Right-drag, arrows", "pan"),
    ("Wheel, + and −, W", "zoom; whole map"),
    ("T, L, R", "speed; taller log; reference"),
)
_TURNS = (
    ("Turns", "The sides take turns to play one figure each, until every figure has played."),
    (
        "Attacks",
        "The diamonds under a figure. Each buys one blow at a foe in base contact, or a move of 4 inches. "
        "A square is an inch.",
    ),
    (
        "Prepare",
        "Give up an attack, and the next is a charge of up to 12 inches, or a shot at any foe in sight. "
        "Clicking a distant foe does both.",
    ),
    (
        "Defences",
        "The shields under a figure. Each is a roll to cancel one hit. They come back as its turn begins, "
        "so gang up to use them up.",
    ),
    ("Damage", "Every 6 is rolled again and added, and resistance comes off. At no power left, it is out."),
)
_TURN_CONTROLS = (
    ("Click, Tab", "choose who plays"),
    ("Click a foe", "strike, charge or shoot"),
    ("Click the ground", "move"),
    ("M A C S", "move, strike, charge, shoot"),
    ("P", "prepare"),
    ("Enter", "end the figure's turn"),
    ("I", "hand it to the AI"),
    ("Space", "pause"),
    *_CONTROLS[-4:],
)


class Overlay:
    def __init__(self, app: App, backdrop: Action) -> None:
        self.app, self.ui, self._backdrop = app, app.ui, backdrop

    def handle(self, event: pygame.Event) -> None:
        """Its buttons are all that it has."""

    def open(self, w: float, h: float, title: str, size: int = 28, colour: str = GOLD) -> FRect:
        self._backdrop()
        self.ui.cover()
        rect = FRect(0, 0, w, h).move_to(center=self.ui.area.center)
        self.ui.panel(rect)
        self.ui.text(title, rect.centerx, rect.top + 26 + size, size, colour, "Title", 0.5, room=w - 40)
        return rect


class HelpScene(Overlay):
    def __init__(self, app: App, backdrop: Action, back: Action, by_turns: bool = False) -> None:
        super().__init__(app, backdrop)
        self._back, self._by_turns = back, by_turns

    def frame(self, seconds: float) -> None:
        ui, rect = self.ui, self.open(1100, 690, "How to play")
        y = rect.top + 106
        for step, about in _TURNS if self._by_turns else _ROUND:
            ui.text(step, rect.left + 36, y, 19, GOLD, "Title")
            for line in ui.wrap(about, 450, 18):
                ui.text(line, rect.left + 146, y, 18)
                y += 22
            y += 20
        for i, (keys, does) in enumerate(_TURN_CONTROLS if self._by_turns else _CONTROLS):
            ui.text(keys, rect.left + 790, rect.top + 106 + 31 * i, 17, SKY, "Bold", 1)
            ui.text(does, rect.left + 806, rect.top + 106 + 31 * i, 17, room=270)
        other = "Revised and classic rules" if self._by_turns else "Balanced rules"
        flip = Button(other, partial(setattr, self, "_by_turns", not self._by_turns), pygame.K_TAB)
        ui.button(FRect(rect.left + 36, rect.bottom - 66, 270, 42), flip, 18)
        ui.button(
            FRect(rect.centerx - 90, rect.bottom - 66, 180, 42),
            Button("Back", self._back, pygame.K_ESCAPE, main=True),
            19,
        )


class PauseScene(Overlay):
    def __init__(
        self,
        app: App,
        backdrop: Action,
        seat: Seat,
        resume: Action,
        help: Action,
        reference: Action,
        again: Action,
        leave: Action,
    ) -> None:
        super().__init__(app, backdrop)

        def concede() -> None:
            seat.concede()
            resume()

        self._unsure = (
            {}
            if seat.over
            else {"Concede": "Really concede?"}
            | dict.fromkeys(("Start again", "Choose another battle", "Quit the game"), "Abandon this battle?")
        )
        self._pressed = ""  # what cannot be undone takes a second press
        moot = (
            "The battle is over." if seat.over else None if seat.playing else "The AI is playing every side."
        )
        self._buttons = (
            Button("Back to the battle", resume, pygame.K_ESCAPE, main=True),
            Button("How to play", help),
            Button("Reference", reference),
            Button("Concede", concede, tip="Your side lays down its arms, and loses.", refusal=moot),
            Button("Start again", again),
            Button("Choose another battle", leave),
            Button("Quit the game", app.quit),
        )

    def frame(self, seconds: float) -> None:
        rect = self.open(380, 110 + 54 * len(self._buttons), "Paused")
        for i, button in enumerate(self._buttons):
            if button.label == self._pressed:
                button = replace(button, label=self._unsure[button.label], on=True)
            elif button.label in self._unsure:
                button = replace(button, action=partial(setattr, self, "_pressed", button.label))
            self.ui.button(FRect(rect.left + 40, rect.top + 84 + 54 * i, 300, 44), button, 19)


class ResultScene(Overlay):
    def __init__(
        self, app: App, backdrop: Action, seat: Seat, match: Match, look: Action, again: Action, leave: Action
    ) -> None:
        super().__init__(app, backdrop)
        self._seat, self._seed = seat, match.seed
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
