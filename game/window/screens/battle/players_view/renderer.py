"""Draws the party's view on one surface: the mat, with the roster, the track and the log round it."""

from copy import copy

import pygame
from pygame import FRect

from game.window.art.brush import CREAM, DIM, GOLD
from game.window.gui.context import Context
from game.window.keys.commands import BATTLE
from game.window.screens.battle.control.playback import SPEEDS
from game.window.screens.battle.hud.banner import Banner
from game.window.screens.battle.hud.initiative_dice import DicePanel
from game.window.screens.battle.hud.story_panel import StoryPanel
from game.window.screens.battle.players_view.framing import PartyFraming
from game.window.screens.battle.players_view.large_ui import LargeUi
from game.window.screens.battle.players_view.log import PlayersLog
from game.window.screens.battle.players_view.playback import PlayersPlayback
from game.window.screens.battle.players_view.roster import PlayersRoster
from game.window.screens.battle.players_view.track import PlayersTrack
from game.window.screens.battle.real_dice.wording import PromptWords
from game.window.stage import draw_goals
from game.window.stage.renderer import StageRenderer

_ROSTER, _PANELS, _GAP = 208, 146, 6  # the roster's width, and the height of the track and the log
_TRACK_SHARE = 0.5
_LINE_HEIGHT = 20


class PlayersPicture:
    """It has its own `Ui`, so nothing that is drawn on the referee's can reach it."""

    def __init__(self, context: Context, playback: PlayersPlayback) -> None:
        self.playback, self.context = playback, copy(context)
        self.ui = self.context.ui = ui = LargeUi(context.ui.screen, context.settings)
        self.renderer = StageRenderer(self.context, playback.referee.history.match.scenario, playback.stage)
        self.camera, self.renderer.fog_renderer.ends_in_rock = self.renderer.camera, True
        self.framing = PartyFraming(ui, self.camera, playback)
        self.roster = PlayersRoster(ui, context.miniatures, playback)
        self.track = PlayersTrack(ui, context.miniatures, playback)
        self.log = PlayersLog(ui, playback, "")
        for event in playback.past:
            self.log.on_event(event)
        self.banner, self.story = Banner(playback.view), StoryPanel(ui, self.camera)
        self.dice = DicePanel(ui, context.miniatures, playback)
        playback.listeners += [self.banner.on_event, self.story.on_event, self.framing.on_event]

    def take_over_from(self, other: "PlayersPicture") -> None:
        """Keep its view, if someone has panned or zoomed it."""
        if not other.framing.automatic:
            self.ui.begin(other.ui.screen)
            self.renderer.fit(other.camera.viewport, self.playback.view.side)
            self.camera.copy_view(other.camera)
            self.framing.automatic = False

    def forget_announcements(self) -> None:
        """For a picture that has not been shown for a while."""
        self.banner.clear()
        self.story.clear()
        self.dice.clear()
        self.framing.release_all()

    @property
    def beside_roster(self) -> FRect:
        area, left = self.ui.area, _ROSTER + 2 * _GAP
        return FRect(left, 0, area.w - left, area.h)

    def draw(
        self,
        screen: pygame.Surface,
        seconds: float,
        hint: str = "",
        asked: PromptWords | None = None,
        under_dialog: bool = False,
    ) -> None:
        """A dialog takes the place of the track and the log."""
        ui, playback, renderer = self.ui, self.playback, self.renderer
        ui.begin(screen)
        roster = FRect(_GAP, _GAP, _ROSTER, ui.area.h - 2 * _GAP)
        mat = self.beside_roster.move_to(h=ui.area.h - _PANELS - 2 * _GAP)
        track = FRect(mat.left, mat.bottom + _GAP, mat.w * _TRACK_SHARE, _PANELS)
        log = FRect(track.right + _GAP, track.top, ui.area.w - track.right - 2 * _GAP, _PANELS)
        viewport = ui.pixels(mat)
        renderer.fit(viewport.move_to(size=(max(1, viewport.w), max(1, viewport.h))), playback.view.side)
        self.framing.update(seconds)
        renderer.draw_ground()
        draw_goals.draw_ground(screen, self.camera, playback.stage)
        renderer.draw_figures(seconds)
        screen.set_clip(None)
        self.roster.draw(roster)
        if not under_dialog:
            self.track.draw(track)
            self.log.exploring = playback.exploring
            self.log.draw(log)
        self.banner.draw(ui, seconds)
        if playback.exploring:
            self.dice.clear()
        self.dice.draw(seconds, SPEEDS[self.context.speed][1])
        self.story.draw(mat.inflate(-2 * _GAP, 0), ui.floating, seconds)
        following = "" if self.framing.automatic else f"{self._key(pygame.K_w)}: frame the party"
        if asked:
            self._draw_question(asked, mat)
        elif words := "   ·   ".join(filter(None, (hint, following))):
            tag = FRect(0, 0, ui.width(words, 14) + 22, 24).move_to(bottomright=(log.right, mat.bottom - 2))
            ui.panel(tag, DIM, solid=False)
            ui.text(words, tag.centerx, tag.top + 17, 14, CREAM, align=0.5)

    def _draw_question(self, asked: PromptWords, mat: FRect) -> None:
        """The lines above it tell how the last dice went, which the log has only when the step is played."""
        ui, (question, lines) = self.ui, asked
        width = max([ui.width(question, 22, "Bold"), *(ui.width(line, 17) for line in lines)])
        box = FRect(0, 0, min(mat.w - 20, width + 40), 42 + _LINE_HEIGHT * len(lines))
        ui.panel(box := box.move_to(midbottom=mat.midbottom), GOLD, solid=False)
        for i, line in enumerate(lines):
            ui.text(line, box.centerx, box.top + 23 + _LINE_HEIGHT * i, 17, CREAM, align=0.5, room=box.w - 20)
        ui.text(question, box.centerx, box.bottom - 13, 22, GOLD, "Bold", 0.5, box.w - 20)

    def _key(self, default: int) -> str:
        return self.ui.keymap.name(default, BATTLE)
