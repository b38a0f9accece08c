"""The main menu's first page, and where each of the menu's buttons leads."""

import os
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

import pygame
from pygame import FRect

from game import __version__
from game.campaign.save_label import is_campaign_save, latest_company
from game.saves import listing
from game.window.art.brush import CREAM, DIM, GOLD
from game.window.gui.context import Context
from game.window.gui.responsive_layout import draw_button_row
from game.window.gui.scenes import Scene
from game.window.gui.widgets import Button, is_shortcut
from game.window.screens.main_menu.backdrop import MenuBackdrop
from game.window.screens.main_menu.more import MoreMenuScene
from game.window.screens.tutorial.welcome import WelcomeScene, is_newcomer

_ROW = 96  # the height of a large button and its caption


class MainMenuScene(Scene):
    def __init__(self, context: Context) -> None:
        self.context, self.ui = context, context.ui
        self.backdrop = MenuBackdrop(context).draw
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

    def _show_more(self) -> None:
        MoreMenuScene(self.context, self.backdrop, self._more_buttons()).show()

    def _first_buttons(self) -> list[Button]:
        nav = self.context.navigator
        tutorial = "Short lessons that you play. Start here."
        skirmish = "One battle or dungeon, in an evening or less."
        campaign = "Lead a company from battle to battle, for a season."
        return [
            *filter(None, [self._continue]),
            Button("Tutorial", self._show_lessons, pygame.K_t, tip=tutorial),
            Button("Play a skirmish", nav.show_scenarios, pygame.K_RETURN, tip=skirmish, main=True),
            Button("Campaign", self.show_campaigns, pygame.K_m, tip=campaign),
        ]

    def _more_buttons(self) -> dict[str, list[Button]]:
        nav = self.context.navigator
        hotseat, campaign = "Two to four players, or a real table.", "Link battles into a story."
        return {
            "Play": [
                Button("Quick skirmish", self._show_quick, pygame.K_q, tip="A fresh map and a fair foe."),
                Button("Hotseat and referee", self._show_hotseat, pygame.K_h, tip=hotseat),
                Button("Saved battles", self._show_saves, pygame.K_l, tip="Load one, or watch it again."),
            ],
            "Make": [
                Button("Scenario editor", nav.show_editor, pygame.K_e, tip="Draw a battle, or import a map."),
                Button("Campaign editor", nav.show_campaign_editor, pygame.K_g, tip=campaign),
                Button("Figure builder", self._show_builder, pygame.K_b, tip="Make a warband or a party."),
            ],
            "Look up": [
                Button("How to play", nav.show_help, pygame.K_F1, tip="The rules in brief, and the keys."),
                Button("Reference", self._show_reference, pygame.K_r, tip="Every unit, weapon and spell."),
            ],
        }

    def handle(self, event: pygame.Event) -> None:
        """The second page's keys work on this one too."""
        if event.type == pygame.KEYDOWN and not is_shortcut(event):
            buttons = chain.from_iterable(self._more_buttons().values())
            self.ui.press(next((each for each in buttons if each.key == event.key), None))

    def frame(self, seconds: float) -> None:
        ui, nav, buttons = self.ui, self.context.navigator, self._first_buttons()
        self.backdrop()
        rect = FRect(0, 0, 520, 290 + _ROW * len(buttons)).move_to(center=ui.area.center)
        ui.arrows_are_free = True
        ui.panel(rect)
        ui.text("Telling Blow", rect.centerx, rect.top + 98, 60, GOLD, "Title", 0.5, room=470)
        tagline = "Ten segments to a round, and one chance to strike"
        ui.text(tagline, rect.centerx, rect.top + 138, 21, CREAM, "MediumItalic", 0.5)
        ui.hline(rect.left + 60, rect.top + 164, 400)
        row = FRect(rect.centerx - 220, rect.top + 188, 440, 54)
        for button in buttons:
            ui.button(row, replace(button, tip=""), 23)
            ui.text(button.tip, row.centerx, row.bottom + 22, 18, DIM, "MediumItalic", 0.5, room=row.w)
            row = row.move(0, _ROW)
        more = "Hotseat, saved battles, the editors and the reference."
        small = [
            Button("More", self._show_more, pygame.K_o, tip=more),
            Button("Settings", nav.show_settings, pygame.K_F10, tip="Sound, size, motion and keys."),
            Button("Quit", nav.quit),
        ]
        draw_button_row(ui, FRect(row.left, row.top + 12, row.w, 40), small, 6, 18)
        ui.text(f"Version {__version__}", rect.centerx, rect.bottom - 20, 14, DIM, align=0.5)
