"""Drives the window as a player does: with mouse and key events, and nothing else."""

import pygame

from game.content.scenario.scenario import parse_scenario
from game.match import library
from game.match.history import BattleHistory
from game.match.setup import Match
from game.window import display
from game.window.app import App
from game.window.navigation import Redirect
from game.window.screens.battle.control.double_press_guard import DOUBLE_PRESS
from game.window.screens.battle.control.playback import SPEEDS
from game.window.screens.battle.curtain import Curtain
from game.window.screens.battle.scene import BattleScene
from game.window.screens.battle.session import BattleSession

INSTANT = len(SPEEDS) - 1


def resize_window(size):
    """Returns its surface, which is blank."""
    display.set_full_screen(display.main_window(), False)
    display.main_window().size = size
    screen = display.surface()
    screen.set_clip(None)
    screen.fill(0)
    return screen


class Player:
    def __init__(self, screen, image_cache):
        self.app = App(screen, image_cache)
        self.context, self.navigator = self.app.context, self.app.navigator
        self.ui, self.menu = self.context.ui, self.navigator.menu
        self.ui.redraw_budget = float("inf")  # however slow the machine, each frame is up to date

    @property
    def scene(self):
        return self.context.scenes.top

    @property
    def session(self):
        """Of the battle that is being played."""
        return next((scene for scene in self.context.scenes if scene.active_battle), None)

    def show(self, scene):
        """Over the main menu."""
        self.navigator.show_main_menu()
        self.context.scenes.push(scene)

    def edit(self, document):
        self.navigator.show_main_menu()
        self.navigator.show_editor(document)
        return self.scene

    def start(self, match):
        """As the command line does, with the placing of figures."""
        self.show(Redirect(self.navigator.show_scenarios))
        self.navigator.start_battle(match)

    def begin(self, scenario, seed=1, speed=INSTANT, trial=False, **settings):
        """A scenario, its text, or a shipped one's name."""
        read = scenario
        if isinstance(scenario, str):
            text = "[map]" in scenario
            read = parse_scenario(scenario, "test", library.VOCABULARY) if text else library.load(scenario)
        self.context.speed = speed
        self.show(self.navigator.trial_marker if trial else Redirect(self.navigator.show_scenarios))
        self.host = BattleSession(self.context, BattleHistory(Match(read, seed, **settings)))
        self.host.open()
        if not self.host.curtained:
            self.adopt()

    def adopt(self):
        self._sit()
        self.wait()

    def _sit(self):
        self.battle = self.scene
        self.playback, self.selection, self.view = (
            self.battle.playback,
            self.battle.selection,
            self.battle.playback.view,
        )

    def curtain(self):
        """Wait for one that can be lifted, and return what it says."""
        for _ in range(5000):
            self.frames(seconds=0.2)
            if isinstance(self.scene, Curtain) and any(spot.button for spot in self.ui.hotspots):
                return self.scene.title
        raise AssertionError("no curtain came down")

    def take_seat(self):
        title = self.curtain()
        self.key(" ")
        self._sit()
        self.frames()
        if not self.playback.recapping:
            self.frames(seconds=DOUBLE_PRESS)
        return title

    def frames(self, number=1, seconds=1 / 30):
        for _ in range(number):
            self.app.frame(seconds)

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, fields))
        self.frames()

    def point(self, pixel):
        rel = pixel[0] - self.ui.pointer[0], pixel[1] - self.ui.pointer[1]
        self.post(pygame.MOUSEMOTION, pos=pixel, rel=rel, buttons=(0, 0, 0))
        self.frames()

    def drag(self, start, end, button=pygame.BUTTON_LEFT):
        self.point(start)
        self.post(pygame.MOUSEBUTTONDOWN, pos=start, button=button)
        if end != start:
            self.point(end)
        self.post(pygame.MOUSEBUTTONUP, pos=end, button=button)

    def click(self, place, button=pygame.BUTTON_LEFT):
        """A figure's name, or a square."""
        self.drag(self.pixel(place), self.pixel(place), button)

    def hover(self, place):
        self.point(self.pixel(place))
        return " | ".join(self.battle.hover.card.lines) if self.battle.hover.card else ""

    def pixel(self, place):
        if isinstance(place, str):
            return self.battle.camera.pixel(self.playback.stage.actors[place].chest)
        return self.battle.camera.pixel((place[0] + 0.5, place[1] + 0.5))

    def key(self, *keys):
        for key in keys:
            code = ord(key) if isinstance(key, str) else key
            pygame.event.post(pygame.Event(pygame.KEYDOWN, key=code, mod=0, unicode=""))
            self.post(pygame.KEYUP, key=code, mod=0)

    def type(self, text):
        """As a keyboard does: a key, where there is one for the letter, and then its text."""
        for letter in text:
            if letter.isascii():
                pygame.event.post(
                    pygame.Event(pygame.KEYDOWN, key=ord(letter.lower()), mod=0, unicode=letter)
                )
            self.post(pygame.TEXTINPUT, text=letter)

    def spot(self, label):
        return next(s for s in reversed(self.ui.hotspots) if s.button and s.button.label.startswith(label))

    def press(self, label):
        if self.scene is self.menu and not any(
            spot.button and spot.button.label.startswith(label) for spot in self.ui.hotspots
        ):
            self.press("More")
        middle = self.ui.pixels(self.spot(label).rect).center
        self.drag(middle, middle)

    def wait(self):
        """Until the game wants something."""
        for _ in range(5000):
            self.frames(seconds=0.1)
            if isinstance(self.scene, BattleScene):
                self._sit()
            if self.playback.waiting or self.playback.over:
                return self.frames(seconds=DOUBLE_PRESS if self.battle.match.hotseat else 1 / 30)
        raise AssertionError("the game never stopped")

    @property
    def question(self):
        """What the game asks before it gives an order, or ""."""
        self.frames()
        return self.battle.prompt.text if self.selection.confirmations.open else ""

    def play_on(self):
        """A side that has no orders means to wait."""
        self.key(" ")
        if (asked := self.selection.confirmations.open) and asked.for_main_button:
            self.key(" ")
        self.wait()

    def act(self, name):
        return self.view.plan(self.view.figure(name)).act

    def go(self, name):
        return self.view.movement(self.view.figure(name)).go

    def logged(self, event):
        return [each for each in self.view.events()[0] if each.name == event]

    def by_rounds(self):
        """Give each figure its own orders, even while no foe is near."""
        if self.playback.exploring:
            self.key("b")
            self.wait()
