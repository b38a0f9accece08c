"""Runs a company's campaign in the window: shows its camp, its story, its battle or its ending."""

from functools import partial

import pygame

from game.campaign.missions import mission_match
from game.campaign.run import CampaignRun, CampRefusal
from game.campaign.save_file import CampaignSave
from game.campaign.state import CampaignEnding
from game.content.files.errors import BadInput
from game.match.history import BattleHistory
from game.match.setup import Match
from game.window.gui.context import Context
from game.window.gui.dialogs import MessageBox
from game.window.gui.scenes import Scene
from game.window.gui.widgets import Action, Button
from game.window.screens.camp.scene import CampScene
from game.window.screens.campaign.briefing_scene import MissionBriefingScene
from game.window.screens.campaign.ending_scene import EndingScene
from game.window.screens.campaign.mission_session import MissionExits, MissionSession
from game.window.screens.campaign.story_scene import StoryScene, entry_pages, text_pages
from game.window.screens.help import HelpPage
from game.window.screens.setup import deployment


class CampaignSession(Scene):
    """It sits in the scene stack under the scene that the saved state calls for.

    Every step is saved before it is shown. So opening a save and going on from a step are the same thing.
    """

    help_page = HelpPage.CAMPAIGN

    def __init__(self, context: Context, save: CampaignSave) -> None:
        self.context, self.ui, self.scenes, self.save = context, context.ui, context.scenes, save
        self._camp: Scene | None = None
        self._exits = MissionExits(self._after_battle, self._go_back, self.leave)

    def open(self) -> None:
        self.scenes.push(self)
        self.resume()

    def resume(self) -> None:
        state = self.save.run.state
        if state.mission:
            self._resume_mission()
        elif state.read < len(state.journal):
            self._tell_next_entry()
        elif state.ending:
            self._tell_ending(state.ending)
        elif self._camp and self._camp in self.scenes:
            self.scenes.pop_to(self._camp)
        else:
            self._camp = CampScene(self.context, self.save, self._march, self.resume)
            self._show(self._camp)

    def _show(self, scene: Scene) -> None:
        self.scenes.pop_to(self)
        self.scenes.push(scene)

    def _saving(self, step: Action) -> None:
        """If the write fails the step still counts, and the next write saves it too."""
        try:
            step()
        except CampRefusal as refusal:
            self.ui.notify(str(refusal))
        except BadInput as error:
            self.ui.notify(str(error) if self.save.is_written else f"The company was not saved. {error}")

    # The story.

    def _tell_next_entry(self) -> None:
        run = self.save.run

        def mark_read(changed: CampaignRun) -> None:
            changed.state.read = run.state.read + 1

        def go_on() -> None:
            self._saving(partial(self.save.change, mark_read))
            self.resume()

        if pages := entry_pages(self.context, run, run.state.journal[run.state.read]):
            self.scenes.pop_to(self._camp if self._camp and self._camp in self.scenes else self)
            self.scenes.push(StoryScene(self.context, pages, go_on))
        else:
            go_on()

    def _tell_ending(self, ending: CampaignEnding) -> None:
        run, last = self.save.run, EndingScene(self.context, self.save, ending, self._go_back, self.leave)
        earlier = text_pages(self.context, run, run.state.day, ending.title, ending.text)[:-1]
        self._show(StoryScene(self.context, earlier, partial(self._show, last)) if earlier else last)

    # A battle.

    def _march(self, job_id: str) -> None:
        self._saving(partial(self.save.set_out, job_id))
        self.resume()

    def _resume_mission(self) -> None:
        try:
            history = self.save.load_battle()
        except BadInput as error:
            self._offer_to_fight_again(error)
            return
        if not history:
            self._brief()
        elif history.battle.over:
            self._saving(partial(self.save.finish_battle, history))
            self.resume()
        else:
            self._mission_session(history).open_saved()

    def _offer_to_fight_again(self, error: BadInput) -> None:
        text = f"{error}\nThe company itself is safe, as it was when it set out."
        again = Button("Fight it from the start", self._brief, pygame.K_RETURN, main=True)
        self.scenes.pop_to(self)
        MessageBox(self.context, "The battle cannot be loaded", text, again).show()

    def _brief(self) -> None:
        match = mission_match(self.save.run)
        deploy = partial(deployment.begin, self.context, match, self._begin_battle)
        self._show(MissionBriefingScene(self.context, self.save, match, self._exits, deploy))

    def _begin_battle(self, match: Match) -> None:
        self._mission_session(BattleHistory(match)).open()

    def _mission_session(self, history: BattleHistory) -> MissionSession:
        self.scenes.pop_to(self)
        return MissionSession(self.context, history, self.save, self._exits)

    def _after_battle(self) -> None:
        self.scenes.pop_to(self)  # which settles the battle, if nothing has yet
        self.resume()

    def _go_back(self) -> None:
        self._saving(self.save.go_back)
        self.scenes.pop_to(self)
        self.resume()

    # Leaving.

    def leave(self) -> None:
        remove = partial(self.scenes.remove, self)
        remove() if self.scenes.battle else self.confirm_leaving(remove)  # a battle has asked already

    @property
    def has_unsaved_work(self) -> bool:
        return not self.save.is_written

    def confirm_leaving(self, proceed: Action) -> None:
        try:
            if not self.save.is_written and not self.scenes.battle:
                self.save.write()
        except BadInput as error:
            if self.scenes.top is self:
                self.resume()  # for "Cancel" to go back to
            anyway = Button("Leave it unsaved", proceed)
            MessageBox(self.context, "The company was not saved", str(error), anyway, frozen=True).show()
        else:
            proceed()

    def on_show(self) -> None:
        """The scene above has closed itself."""
        self.leave()

    def frame(self, seconds: float) -> None:
        self.context.draw_table()
