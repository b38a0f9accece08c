"""A scene that lies over another, and the help."""

from functools import partial

import pygame
from pygame import FRect

from game.window.app import App
from game.window.painting.brush import GOLD, SKY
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
    ("Z, I, /", "take back; hand to the AI; hint"),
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
        "The diamonds under a figure. Each buys one blow at a foe in base contact, rolled on 2d6, or a "
        "move of 4 inches. A square is an inch.",
    ),
    (
        "Prepare",
        "Give up an attack, and the next is a charge of up to 12 inches, or a shot at any foe in sight. "
        "Clicking a distant foe does both.",
    ),
    (
        "Defences",
        "The shields under a figure. Each is a 2d6 roll to cancel one hit. They come back when it plays, "
        "so gang up to use them up.",
    ),
    ("Damage", "Every 6 is rolled again and added, and resistance comes off. At no power left, it is out."),
    ("Builds", "A name like low-med-high gives a figure's damage, resistance and skill, in that order."),
)
_TURN_CONTROLS = (
    ("Click, Tab", "choose who plays"),
    ("Click a foe", "strike, charge or shoot"),
    ("Click the ground", "move"),
    ("M A C S", "move, strike, charge, shoot"),
    ("P", "prepare"),
    ("Enter", "end the figure's turn"),
    ("I, /", "hand it to the AI; hint"),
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
