"""The editor's sidebar with no mat beside it, driven by mouse and keys."""

import pygame
from pygame import FRect

from game.content.scenario.scenario import parse_scenario
from game.editing.scenario.document import ScenarioDocument
from game.match.library import VOCABULARY
from game.window.gui.dialogs import Picker
from game.window.gui.scenes import Scene
from game.window.screens.editor.sidebar import Sidebar
from game.window.screens.editor.state import EditorState

RECT = FRect(1192, 56, 400, 836)
PLAIN = """
name = "The Ford"
[map]
rows = ["..........", "..........", "..........", ".........."]
[[sides]]
name = "Heroes"
figures = [{ unit = "fighter", name = "Hild", at = [1, 1] }, { unit = "cleric", at = [1, 2] }]
[[sides]]
name = "Foes"
figures = [{ unit = "orc", at = [7, 1] }, { unit = "orc", at = [7, 2] }]
"""


class Bare(Scene):
    """The sidebar by itself."""

    def __init__(self, player, text):
        self.player, self.state = player, EditorState(player.context, ScenarioDocument(text))
        self.sidebar = Sidebar(self.state)
        player.show(self)
        player.frames()

    def frame(self, seconds):
        self.sidebar.draw(RECT)

    def labels(self):
        return [spot.button.label for spot in self.player.ui.hotspots if spot.button]

    def wheel(self, notches):
        over = (800, 450) if isinstance(self.player.scene, Picker) else (1400, 700)
        self.player.post(pygame.MOUSEMOTION, pos=tuple(map(self.player.ui.px, over)), rel=(0, 0))
        self.player.post(pygame.MOUSEWHEEL, y=notches)

    def click(self, spot):
        self.player.post(pygame.MOUSEBUTTONDOWN, pos=self.player.ui.pixels(spot.rect).center, button=1)

    def press(self, *labels):
        """Scroll to each, as a user would."""
        for label in labels:
            for notches in (100, *[-2] * 20):
                if label in self.labels():
                    break
                self.wheel(notches)
            self.click(
                [spot for spot in self.player.ui.hotspots if spot.button and spot.button.label == label][-1]
            )

    def write(self, label, text):
        self.press(label)
        self.player.key(pygame.K_END)
        self.player.post(pygame.KEYDOWN, key=pygame.K_BACKSPACE, mod=pygame.KMOD_CTRL)
        self.player.type(text)
        self.player.key(pygame.K_RETURN, pygame.K_ESCAPE)

    def enter(self, label, text):
        self.press(label)
        self.player.type(text)
        self.player.key(pygame.K_RETURN)

    def add(self, label, *names):
        """From a list that stays open."""
        self.press(label)
        for name in names:
            self.player.type(name)
            self.player.key(pygame.K_RETURN)
        self.press("Done")

    def select(self, *places):
        pieces = list(self.state.draft.figures)
        self.state.select({pieces[place].id for place in places})
        self.player.frames()

    def keys(self, place):
        return {
            key: value for key, value in list(self.state.draft.figures)[place].keys.items() if key != "at"
        }

    def side(self, index):
        return self.state.draft.sides[index].keys

    def scenario(self):
        return parse_scenario(self.state.document.text(), "test", VOCABULARY)
