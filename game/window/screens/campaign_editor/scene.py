"""The campaign editor's scene, which lays out the panels and routes input."""

from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from game.content.campaign.bundle import is_campaign_path
from game.content.campaign.campaign import Campaign
from game.content.files.errors import BadInput
from game.editing.campaign.document import CampaignDocument
from game.editing.campaign.draft import KeyPath
from game.editing.campaign.story_edits import START
from game.match.library import VOCABULARY
from game.window.art.brush import CREAM
from game.window.gui.context import Context
from game.window.gui.responsive_layout import fit_text
from game.window.gui.scenes import Scene
from game.window.gui.widgets import Action, Button
from game.window.keys.commands import ARROWS, CTRL_OR_CMD
from game.window.screens.campaign_editor.file_actions import CampaignFileActions
from game.window.screens.campaign_editor.live_check import LiveCheck
from game.window.screens.campaign_editor.map_drawing import BACKGROUND
from game.window.screens.campaign_editor.map_geometry import link_kinds
from game.window.screens.campaign_editor.side_panel import CampaignSidePanel
from game.window.screens.campaign_editor.sidebar import CampaignSidebar
from game.window.screens.campaign_editor.state import CampaignEditorState
from game.window.screens.campaign_editor.story_actions import StoryActions
from game.window.screens.campaign_editor.story_map import StoryMap
from game.window.screens.editor.top_bar import EditorTopBar, play_button

_BAR, _LEFT, _RIGHT, _HINT = 56, 262, 412, 32  # margins around the map
_LINK_KEYS = {pygame.K_w: "won", pygame.K_l: "lost", pygame.K_m: "missed", pygame.K_s: START}
_HINTS: dict[KeyPath, tuple[str, ...]] = {
    (): ("Drag from Start to a battle, or press S. The arrow keys select a card.",),
    ("battles",): (
        "Drag from Won, Lost or Missed to a card, or press W, L or M. Enter opens the scenario.",
        "Drag from Won, Lost or Missed to a card, or press W, L or M.",
    ),
    ("endings",): ("To lead here, drag from a battle's Won or Lost.",),
}


class CampaignEditorScene(Scene):
    def __init__(self, context: Context) -> None:
        self.context, self.ui = context, context.ui
        self.file_actions = CampaignFileActions(context, self._switch_document)
        self.check = LiveCheck(context.image_cache.background)
        share = Button("Share", self._share, tip="Write a zip that holds the campaign and all its files.")
        leave = partial(context.scenes.remove, self)
        play = play_button(self._play, "Found a company and play it as it is now. Leaving comes back here.")
        self._top_bar = EditorTopBar(self.ui, self.file_actions, leave, play, share)
        self.is_playing = False  # the campaign is being tried out, over this scene
        self._load(self.file_actions.document)

    def _load(self, document: CampaignDocument) -> None:
        self.state = CampaignEditorState(self.context, document, self.file_actions.with_own_folder)
        self.actions, self.check.problems = StoryActions(self.state, self._set_aside), []
        self.check.version = None
        self.story_map, self.sidebar = StoryMap(self.actions), CampaignSidebar(self.actions)
        self.side_panel = CampaignSidePanel(self.actions, self.check, self._playable)

    def _switch_document(self, document: CampaignDocument) -> None:
        self.side_panel.stop_run()
        self._load(document)
        self.context.scenes.pop_to(self)

    # Leaving the editor.

    @property
    def has_unsaved_work(self) -> bool:
        return True

    def confirm_leaving(self, proceed: Action) -> None:
        self.file_actions.leave(proceed)

    def on_show(self) -> None:
        self.is_playing = False
        self.story_map.release()
        self.state.files.refresh()

    def _set_aside(self) -> None:
        """Call before another screen covers this one."""
        self.side_panel.stop_run()
        self.file_actions.keep_work_now()

    def keep_work(self) -> None:
        self.file_actions.keep_work_now()

    def after_crash(self) -> None:
        self._set_aside()

    def on_remove(self) -> None:
        """A crash removes the scene with its work unsaved. The next editor offers to recover the work."""
        self.file_actions.recovery_writer.release()
        self.side_panel.stop_run()
        self.check.close()
        self.is_playing = False

    def _playable(self) -> Campaign | None:
        """If it cannot be played, this goes to the first reason."""
        if fault := self.check.first_fault(self.state):
            self.state.go_to(fault.at)
            self.ui.notify(f"Mend this first. {fault.text}")
            return None
        try:
            return Campaign(self.state.document.bundle(), VOCABULARY)
        except BadInput as error:
            self.file_actions.show_error("It cannot be played", error)
            return None

    def _play(self) -> None:
        if campaign := self._playable():
            self._set_aside()
            self.is_playing = True
            self.context.navigator.show_campaign(campaign)

    def take_dropped(self, path: Path) -> None:
        if self.is_playing:
            return
        if is_campaign_path(path):
            self.file_actions.open(path)
        else:
            self.actions.add_battle_from(path)

    def _share(self) -> None:
        if self._playable():
            self.file_actions.share()

    # The mouse and keys.

    def handle(self, event: pygame.Event) -> None:
        self.story_map.handle(event)
        if event.type != pygame.KEYDOWN:
            return
        if not event.mod & CTRL_OR_CMD:
            self._handle_key(event.key)
        elif command := self.file_actions.shortcut(event.key, bool(event.mod & pygame.KMOD_SHIFT)):
            command()

    def _handle_key(self, key: int) -> None:
        card = self.state.card
        if key in ARROWS:
            self.story_map.step(*ARROWS[key])
        elif _LINK_KEYS.get(key) in link_kinds(card):
            self.actions.choose_link(card, _LINK_KEYS[key])
        elif key == pygame.K_RETURN and card[:1] == ("battles",):
            self.actions.open_scenario(card)
        elif key == pygame.K_F2:
            self.actions.rename()
        elif key == pygame.K_DELETE:
            self.actions.delete()
        elif key == pygame.K_ESCAPE and self.state.page:
            self.sidebar.back()
        elif key == pygame.K_ESCAPE:
            self._top_bar.leave()

    def _hints(self) -> tuple[str, ...]:
        draft = self.state.draft
        if draft.get(("endless",)):
            return ("Its jobs are generated, so it has no battles to link.",)
        if not draft.ids("battles"):
            return ("Begin with “Add a battle”, or drop a scenario's file here.",)
        return _HINTS[self.state.card[:1]]

    def frame(self, seconds: float) -> None:
        ui, area = self.ui, self.ui.area
        self.file_actions.update(seconds)
        if self.context.scenes.top is self:
            self.file_actions.offer_recovery()
        self.check.update(self.state, seconds)
        self.side_panel.update()
        view = FRect(_LEFT, _BAR, area.w - _LEFT - _RIGHT, area.h - _BAR - _HINT)
        ui.notice_area = view
        ui.screen.fill(BACKGROUND)
        self.story_map.draw(view, seconds, self.check.problems, self.side_panel.tally)
        hint = fit_text(ui, self._hints(), view.w - 16, 17)
        ui.text(hint, view.centerx, view.bottom + 22, 17, CREAM, align=0.5, room=view.w - 16)
        self._top_bar.draw(FRect(6, 4, area.w - 12, _BAR - 10))
        self.side_panel.draw(FRect(6, _BAR, _LEFT - 12, area.h - _BAR - 6))
        self.sidebar.draw(FRect(view.right + 6, _BAR, _RIGHT - 12, area.h - _BAR - 6))
