"""The session of a campaign's battle. It has one line of play, which is kept in the company's file."""

from dataclasses import dataclass
from functools import partial

import pygame

from game.battle.viewers import Viewer
from game.campaign.missions import company_force
from game.campaign.save_file import CampaignSave
from game.content.files.errors import BadInput
from game.match.history import BattleHistory
from game.window.gui.context import Context
from game.window.gui.dialogs import MessageBox
from game.window.gui.widgets import Action, Button
from game.window.screens.battle.scene import BattleScene
from game.window.screens.battle.session import BattleSession
from game.window.screens.campaign.mission_saver import MissionSaver
from game.window.screens.result.scene import ResultScene

_IRON = "An iron company cannot go back. To get out of a fight, retreat."
_GO_BACK = "The company is in camp again, as it was before it set out. The job will have new dice."


@dataclass(frozen=True, slots=True)
class MissionExits:
    debrief: Action
    go_back: Action  # to the camp, as it was before
    leave: Action  # the campaign


def give_up_button(context: Context, save: CampaignSave, label: str, go_back: Action) -> Button:
    def ask() -> None:
        answer = Button("Go back", go_back, pygame.K_y)
        MessageBox(context, "Go back to camp?", _GO_BACK, answer, frozen=True).show()

    return Button(label, ask, tip=_GO_BACK, refusal=None if save.can_go_back else _IRON)


class MissionSession(BattleSession):
    def __init__(
        self, context: Context, history: BattleHistory, save: CampaignSave, exits: MissionExits
    ) -> None:
        super().__init__(context, history)
        self._save, self._exits, self.battle_store = save, exits, self
        self._saver = MissionSaver(save, history, context.ui.notify)
        self._revisions_while_waiting = 0

    def autosave(self) -> None:
        for playback in (scene.playback for scene in self._scenes.values()):
            if playback.waiting:  # an order is the only thing that changes a battle that waits
                self._revisions_while_waiting = playback.revision
        self._saver.update(self._revisions_while_waiting)

    def save_now(self) -> BadInput | None:
        return self._saver.save_now()

    def after_crash(self) -> None:
        self._saver.stop()  # a half-played step must not be saved

    def on_remove(self) -> None:
        if failure := self.save_now():
            self.context.ui.notify(f"The company was not saved. {failure}")

    def custom_menu(self) -> list[Button]:
        tip = "The battle is saved with the company. “Continue” brings you back to it."
        leave = Button("Save and leave", partial(self.context.saver.save_then, self._exits.leave), tip=tip)
        if self.battle.over:
            return [Button("Back to camp", self._exits.debrief), leave]
        return [give_up_button(self.context, self._save, "Give up, and go back", self._exits.go_back), leave]

    def show_result(self, scene: BattleScene) -> None:
        self.autosave()  # the battle may have ended in this frame
        self._result_shown = True
        replay, viewer = partial(self.show_replay, scene), scene.playback.viewer
        result = _MissionResultScene(
            self.context, scene.draw, self.history, viewer, replay, self._exits.debrief
        )
        if (
            self._save.can_go_back
            and company_force(self.battle.scenario).name not in self.battle.clock.winners
        ):
            result.add_button(give_up_button(self.context, self._save, "Try again", self._exits.go_back))
        result.show()


class _MissionResultScene(ResultScene):
    def __init__(
        self,
        context: Context,
        backdrop: Action,
        history: BattleHistory,
        viewer: Viewer,
        replay: Action,
        debrief: Action,
    ) -> None:
        super().__init__(context, backdrop, history, viewer, debrief, replay, debrief)
        if not history.battle.clock.winners:
            self.verdict, self._lost = "A draw: the job is lost", True
        self._buttons = (
            Button("Watch the replay", replay, pygame.K_r, ctrl=True),
            Button("Look at the field", self.close, pygame.K_ESCAPE),
            Button("Back to camp", debrief, pygame.K_RETURN, main=True),
        )

    def add_button(self, button: Button) -> None:
        self._buttons = (button, *self._buttons)

    def _record_victory(self, history: BattleHistory) -> bool:
        return False
