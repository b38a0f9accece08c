"""Implements Navigator. Scenes that load the engine are imported on use, so the menu opens quickly."""

from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from game.content.files.errors import BadInput
from game.content.files.file_kinds import SAVE
from game.content.files.writing import UserFile
from game.window.gui.context import Context
from game.window.gui.dialogs import MessageBox
from game.window.gui.scenes import Scene
from game.window.gui.widgets import Action, Button
from game.window.save_controller import SaveController
from game.window.screens.help import HelpPage, HelpScene
from game.window.screens.main_menu.scene import MainMenuScene
from game.window.screens.settings import SettingsScene

if TYPE_CHECKING:
    from game.battle.viewers import Viewer
    from game.campaign.save_file import CampaignSave
    from game.content.campaign.campaign import Campaign
    from game.editing.scenario.document import ScenarioDocument
    from game.match.history import BattleHistory
    from game.match.setup import Match
    from game.window.screens.campaign_editor.scene import CampaignEditorScene


class Redirect(Scene):
    """A placeholder in the stack, which runs an action when the scenes above it have closed."""

    def __init__(self, action: Action) -> None:
        self._action = action

    def on_show(self) -> None:
        self._action()


class WindowNavigator:
    def __init__(self, context: Context, saver: SaveController) -> None:
        self._context, self._scenes, self._saver = context, context.scenes, saver
        self.menu = MainMenuScene(context)
        self.trial_marker = Redirect(self._scenes.pop)  # sits between the editor and a trial battle
        self._scenarios: Scene | None = None  # reused, to keep the player's choices
        self._campaign_editor: CampaignEditorScene | None = None
        self._scenes.push(self.menu)

    @property
    def editor_button(self) -> Button | None:
        if self.trial_marker not in self._scenes:
            return None
        return Button("Back to the editor", partial(self._scenes.remove, self.trial_marker), pygame.K_F9)

    def show_main_menu(self) -> None:
        """A campaign that is being tried out goes back to its editor instead."""
        editor = self._campaign_editor
        self._scenes.pop_to(editor if editor and editor.is_playing else self.menu)

    def pop_to_unsaved_work(self) -> None:
        self._scenes.pop_to(next((scene for scene in self._scenes if scene.has_unsaved_work), self.menu))

    def _confirm_leaving(self, proceed: Action, above: Scene | None = None) -> None:
        """Let each scene ask about its unsaved work, from the top down."""
        for scene in reversed(list(takewhile(lambda each: each is not above, self._scenes))):
            proceed = partial(scene.confirm_leaving, proceed)
        proceed()

    def quit(self) -> None:
        stop = partial(setattr, self._context, "running", False)
        self._saver.save_then(partial(self._confirm_leaving, stop))

    def show_help(self) -> None:
        page = next((HelpPage(each.help_page) for each in self._scenes if each.help_page), HelpPage.SEGMENTS)
        if history := self._scenes.battle:
            from game.window.screens.battle.round_style import round_style  # loads the engine

            page = round_style(history.battle.rules).help_page
            parties = history.battle.dungeon.parties.values()
            if any(each.exploring and each.in_dungeon and not each.dwells for each in parties):
                page = HelpPage.DUNGEONS
        HelpScene(self._context, page).show()

    def show_settings(self) -> None:
        SettingsScene(self._context).show()

    def show_scenarios(self) -> None:
        from game.window.screens.setup.solo import SoloSetupScene  # loads the engine

        self._scenarios = self._scenarios or SoloSetupScene(self._context)
        self.show_main_menu()
        self._scenes.push(self._scenarios)

    def show_editor(self, document: "ScenarioDocument | None" = None) -> None:
        from game.window.screens.editor.scene import EditorScene  # loads the engine

        self._scenes.push(EditorScene(self._context, document))

    def show_campaign_editor(self, path: Path | None = None) -> None:
        """There is only one, so if it is open already this goes back to it."""
        from game.window.screens.campaign_editor.scene import CampaignEditorScene  # loads the engine

        if not self._campaign_editor or self._campaign_editor not in self._scenes:
            self._campaign_editor = CampaignEditorScene(self._context)
            self._scenes.push(self._campaign_editor)
        editor = self._campaign_editor

        def show() -> None:
            self._scenes.pop_to(editor)
            if path:
                editor.file_actions.open(path)

        self._confirm_leaving(show, above=editor)

    def edit_file(self, path: Path) -> None:
        """The uppermost editor takes it. The campaign editor takes a scenario as a new battle."""
        from game.content.campaign.bundle import is_campaign_path
        from game.window.screens.editor.scene import EditorScene  # loads the engine

        def in_a_new_editor() -> None:
            self._scenes.pop_to(self.menu)
            if is_campaign_path(path):
                self.show_campaign_editor(path)
            else:
                self.show_editor()
                self.edit_file(path)

        campaigns = self._campaign_editor
        editor = next((x for x in self._scenes if x is campaigns or isinstance(x, EditorScene)), None)
        if not editor:
            self._confirm_leaving(in_a_new_editor)
        elif campaigns and editor is campaigns:
            campaigns.take_dropped(path)
        elif isinstance(editor, EditorScene) and not self.editor_button:
            editor.file_actions.open(path)

    def start_battle(self, match: "Match") -> None:
        from game.window.screens.setup import deployment  # loads the engine

        deployment.begin(self._context, match)

    def try_out(self, match: "Match") -> None:
        self._scenes.push(self.trial_marker)
        self.start_battle(match)

    def show_replay(self, history: "BattleHistory", viewer: "Viewer | None" = None) -> None:
        from game.window.screens.replay.scene import ReplayScene  # loads the engine

        self._scenes.push(ReplayScene(self._context, history, viewer))

    def watch_save(self, path: Path) -> None:
        if history := self._read_save(path):
            self.show_replay(history)

    def load_save(self, path: Path) -> None:
        self._saver.flush()
        self._saver.autosaver.save_now()  # save before reading, since the autosave may be this file
        file = UserFile.seen(path, SAVE)
        if history := self._read_save(path):
            self._saver.autosaver.stop_tracking()
            self.resume_battle(history, file)

    def resume_battle(self, history: "BattleHistory", file: UserFile) -> None:
        from game.window.screens.battle.session import BattleSession  # loads the engine

        self._saver.autosaver.register_loaded(history, file)
        self.pop_to_unsaved_work()
        if self._scenes.top is self.menu:  # leaving the battle then leads to the list of battles
            self._scenes.push(Redirect(self.show_scenarios))
        BattleSession(self._context, history).open_saved()

    def show_campaign(self, campaign: "Campaign") -> None:
        from game.window.screens.campaign.founding_scene import FoundingScene  # loads the engine

        self._scenes.push(FoundingScene(self._context, campaign))

    def load_company(self, path: Path) -> None:
        from game.campaign.save_file import CampaignSave  # loads the engine

        try:
            save = CampaignSave.open(path)
        except BadInput as error:
            MessageBox(self._context, "This company cannot be opened", str(error)).show()
        else:
            self.resume_company(save)

    def resume_company(self, save: "CampaignSave") -> None:
        from game.window.screens.campaign.session import CampaignSession  # loads the engine

        self.pop_to_unsaved_work()
        CampaignSession(self._context, save).open()

    def _read_save(self, path: Path) -> "BattleHistory | None":
        from game.saves import resuming, save_and_load  # loads the engine

        try:
            return resuming.without_script(save_and_load.read_save(path))
        except BadInput as error:
            MessageBox(self._context, "This save cannot be opened", str(error)).show()
            return None
