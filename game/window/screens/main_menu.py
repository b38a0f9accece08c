"""The main menu. Other scenes are imported on use, so that it need not wait for the engine to load."""

import math
import os
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from game import __version__
from game.board.layout import Layout
from game.campaign.save_label import is_campaign_save, latest_company
from game.saves import listing
from game.window.art.brush import CREAM, DIM, GOLD
from game.window.art.mat import MARGIN, Mat
from game.window.art.miniatures import Outfit, Pose
from game.window.gui.context import Context
from game.window.gui.scenes import Scene
from game.window.gui.widgets import Button
from game.window.screens.tutorial.welcome import WelcomeScene, is_newcomer
from game.window.stage.camera import ZOOMS

_PAIRED = 10  # the last buttons, which are in two columns
_OVERSCAN = 1.05  # lets the mat's shadow go off the screen
_BACKDROP_MAP = Layout(
    (
        "TT.T.......,,TT",
        "T............,T",
        "...............",
        "............===",
        "=====.....===..",
        "....=======....",
        "T.............T",
        "TT.......~~~~TT",
    )
)
_FIGURES = (  # back to front
    (Outfit("thief", "sling", "leather"), Pose.AIM, (2.6, 2.7), 0),
    (Outfit("bandit", "light crossbow", "leather"), Pose.AIM, (12.6, 2.7), 1),
    (Outfit("fighter", "battle axe", "chain mail", "large shield"), Pose.WIND_UP, (3.9, 4.6), 0),
    (Outfit("ogre", "club"), Pose.WIND_UP, (11.3, 4.7), 1),
    (Outfit("magic-user", "quarterstaff", "none"), Pose.CAST, (1.6, 5.3), 0),
    (Outfit("orc", "scimitar"), Pose.STAND, (13.2, 5.4), 1),
    (Outfit("cleric", "footman's mace", "chain mail", "large shield"), Pose.STAND, (3.3, 6.7), 0),
    (Outfit("wolf"), Pose.RUN, (11.7, 6.5), 1),
)


class MainMenuScene(Scene):
    def __init__(self, context: Context) -> None:
        self.context, self.ui = context, context.ui
        self._mat = Mat(_BACKDROP_MAP, context.image_cache)
        self._continue: Button | None = None

    def on_show(self) -> None:
        self.context.saver.flush()
        nav, battle, company = self.context.navigator, listing.latest_unfinished(), latest_company()
        self._continue = None
        if company and not (battle and battle[1].saved > company[1].saved):
            path, label = company
            tip = f"{label.campaign}, day {label.day}{', in battle' * label.in_battle}."
            self._continue = Button(
                f"Continue: {label.company}", partial(nav.load_company, path), pygame.K_c, tip=tip
            )
        elif battle:
            tip = f"{battle[1].scenario}, round {battle[1].round}."
            self._continue = Button("Continue", partial(nav.load_save, battle[0]), pygame.K_c, tip=tip)

    def open_file(self, path: Path) -> bool:
        """What only a campaign can be: a zip, a folder or a saved company."""
        is_folder = os.path.isdir(path)  # noqa: PTH112 (never raises)
        if not (path.suffix.casefold() == ".zip" or is_folder or is_campaign_save(path)):
            return False
        self.show_campaigns()
        return self.context.scenes.top.open_file(path)

    def show_campaigns(self) -> None:
        from game.window.screens.campaign.list_scene import CampaignListScene  # loads the engine

        self.context.scenes.push(CampaignListScene(self.context))

    def offer_tutorial(self) -> None:
        if is_newcomer():
            WelcomeScene(self.context, self.backdrop, partial(self._show_lessons, begin=True)).show()

    def _show_lessons(self, begin: bool = False) -> None:
        from game.window.screens.tutorial.lesson_list import LessonListScene  # loads the engine

        lessons = LessonListScene(self.context, self.backdrop)
        self.context.scenes.pop_to(self)
        lessons.show()
        if begin:
            lessons.begin()

    def _show_saves(self) -> None:
        from game.window.screens.saves.scene import SavesScene  # loads the engine

        self.context.scenes.push(SavesScene(self.context))

    def _show_hotseat(self) -> None:
        from game.window.screens.setup.hotseat import HotseatSetupScene  # loads the engine

        self.context.scenes.push(HotseatSetupScene(self.context))

    def _buttons(self) -> list[Button]:
        nav = self.context.navigator
        play_tip, quick_tip = "Pick from the list of battles.", "A fresh map, a party and a fair foe."
        campaign_tip = "Lead a company from battle to battle. Its wounds, loot and dead stay with it."
        return [
            *filter(None, [self._continue]),
            Button("Campaign", self.show_campaigns, pygame.K_m, tip=campaign_tip),
            Button("Play a skirmish", nav.show_scenarios, pygame.K_RETURN, tip=play_tip, main=True),
            Button("Tutorial", self._show_lessons, pygame.K_t, tip="Short lessons that you play."),
            Button("Quick skirmish", self._show_quick, pygame.K_q, tip=quick_tip),
            Button("Hotseat and referee", self._show_hotseat, pygame.K_h, tip="Two to four at one screen."),
            Button("Saved battles", self._show_saves, pygame.K_l, tip="Load one, or watch it again."),
            Button("Scenario editor", nav.show_editor, pygame.K_e, tip="Draw a battle, or import a map."),
            Button("Figure builder", self._show_builder, pygame.K_b, tip="Make a warband or a party."),
            Button("How to play", nav.show_help, pygame.K_F1),
            Button("Reference", self._show_reference, pygame.K_r, tip="Every unit, weapon and spell."),
            Button("Settings", nav.show_settings, pygame.K_F10, tip="Sound, size, motion and keys."),
            Button("Quit", nav.quit),
        ]

    def _show_builder(self) -> None:
        from game.window.screens.builder.scene import BuilderScene  # loads the engine

        self.context.scenes.push(BuilderScene(self.context))

    def _show_quick(self) -> None:
        from game.window.screens.setup.quick import QuickSkirmishScene  # loads the engine

        self.context.scenes.push(QuickSkirmishScene(self.context))

    def _show_reference(self) -> None:
        from game.content.library.reading import user_library  # slow to load
        from game.match.library import EFFECT_CHECKS
        from game.window.screens.reference.scene import ReferenceScene  # loads the engine

        ReferenceScene(self.context, self.backdrop, user_library(EFFECT_CHECKS).catalogue).show()

    def frame(self, seconds: float) -> None:
        ui = self.ui
        self.backdrop()
        buttons = self._buttons()
        wide, paired = buttons[:-_PAIRED], buttons[-_PAIRED:]
        rect = FRect(0, 0, 520, 240 + 58 * len(wide) + 25 * _PAIRED).move_to(center=ui.area.center)
        ui.arrows_are_free = True
        ui.panel(rect)
        ui.text("Telling Blow", rect.centerx, rect.top + 98, 60, GOLD, "Title", 0.5, room=470)
        tagline = "Ten segments to a round, and one chance to strike"
        ui.text(tagline, rect.centerx, rect.top + 138, 21, CREAM, "MediumItalic", 0.5)
        ui.hline(rect.left + 60, rect.top + 164, 400)
        for i, button in enumerate(wide):
            ui.button(FRect(rect.centerx - 220, rect.top + 188 + 58 * i, 440, 52), button, 22)
        top = rect.top + 200 + 58 * len(wide)
        for i, button in enumerate(paired):
            ui.button(FRect(rect.centerx - 220 + 223 * (i % 2), top + 50 * (i // 2), 217, 44), button, 18)
        ui.text(f"Version {__version__}", rect.centerx, rect.bottom - 20, 14, DIM, align=0.5)

    def backdrop(self) -> None:
        screen, (w, h) = self.ui.screen, (_BACKDROP_MAP.width, _BACKDROP_MAP.height)
        fits = min(screen.width / (w + 2 * MARGIN), screen.height / (h + 2 * MARGIN))
        square = max((zoom for zoom in ZOOMS if zoom <= fits * _OVERSCAN), default=ZOOMS[0])
        left, top = math.floor((screen.width - w * square) / 2), math.floor((screen.height - h * square) / 2)
        self.context.draw_table()
        self._mat.draw(screen, (left, top), square, screen.get_rect())
        for outfit, pose, (x, y), side in _FIGURES:
            feet = (left + x * square, top + y * square)
            self.context.miniatures.draw(screen, outfit, feet, square, side=side, pose=pose, flip=bool(side))
