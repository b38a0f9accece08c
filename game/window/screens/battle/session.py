"""Runs a match in the window: chooses whose view is shown, and lowers the curtain between players."""

import secrets
import time
from dataclasses import replace
from functools import partial

import pygame

from game.ai.background_search import BackgroundSearch
from game.ai.levels import level_of
from game.battle.components import Phase, Question
from game.battle.viewers import Spectator, Viewer
from game.match.action_runner import ActionRunner
from game.match.history import BattleHistory
from game.match.real_dice import DiceRequest
from game.window.frame_requests import request_frame
from game.window.gui.context import Context
from game.window.gui.scenes import Scene
from game.window.gui.widgets import Button
from game.window.screens.battle.control.double_press_guard import DoublePressGuard
from game.window.screens.battle.control.idle_sides import pass_idle_sides
from game.window.screens.battle.control.playback import SPEEDS
from game.window.screens.battle.curtain import Curtain
from game.window.screens.battle.pause import PauseScene
from game.window.screens.battle.round_style import round_style
from game.window.screens.battle.scene import BattleScene
from game.window.screens.battle.undo_buttons import undo_button
from game.window.screens.result.save_log import save_log_button
from game.window.screens.result.scene import ResultScene
from game.window.screens.saves.save_as import SaveAsDialog

_DELAY = 1.0  # seconds for which the field stays on screen before the curtain or the result
_GATHERING = 2.0  # seconds for the others to turn round, before a round that all watch
_FRAME_BUDGET = 0.008  # seconds of each frame spent playing behind the curtain
_KEPT_SEAT_BUDGET = 0.06  # for its first frame, so that it does not flash at a player who keeps the seat
_HANDOVER_QUESTIONS = (Question.DECLARE, Question.TURN)
_BANNER_DELAY = 0.35  # seconds of waiting for the warlord before a banner says so
THINKING_TEXT = "The warlord is thinking"
_ORDERS_ARE_IN, _ALL_MAY_LOOK = "The orders are in", "Everyone may look"

ai_search = BackgroundSearch()  # shared, so that each new battle reuses the worker process


def fresh_seed() -> int:
    return secrets.randbelow(10**6)


class BattleSession(Scene):
    """Never drawn. It sits in the scene stack under whichever of its scenes is showing."""

    allows_retreat = True

    def __init__(self, context: Context, history: BattleHistory) -> None:
        self.context, self.history, self.active_battle = context, history, history
        self.match, self.battle = match, battle = history.match, history.battle
        hidden_orders = round_style(battle.rules).hides_orders and not battle.options.get("open_table")
        self.curtained = match.hotseat and (match.fog or hidden_orders)
        self.side_styles = [match.side_styles[side] for side in match.humans]
        self._scenes: dict[Viewer, BattleScene] = {}
        self._delayed = 0.0
        self._resting: set[str] = set()
        self._result_shown = False
        self._seated: str | None = None  # the side whose player is known to be alone at the screen
        self._all_are_watching = False  # since the last private turn
        self._gathering = 0.0  # seconds for which the room's view must yet stay, even at the instant speed
        self._guard = DoublePressGuard(context.ui)

    def open(self) -> None:
        match = self.match
        self.context.scenes.push(self)
        pass_idle_sides(self.battle, self._resting)
        warlords = any(level_of(side.control).looks_ahead for side in self.battle.sides.values())
        if warlords and self.context.image_cache.background:
            ai_search.start()
            ai_search.search_ahead(self.battle)
        else:
            ai_search.close()
        if self.curtained:
            self._show(_HiddenPlayCurtain(self))
        else:
            manned = (force.name for force in match.scenario.forces if force.recruits)
            sides = [*self._awaited_sides(), *match.humans, *manned]
            sees_all = match.referee or (match.fog and not match.humans)
            self._show_viewer(Spectator.REFEREE if sees_all else sides[0])

    def open_saved(self) -> None:
        self.open()
        if isinstance(scene := self.context.scenes.top, BattleScene):
            scene.playback.pause_if_mid_round()

    def _show(self, scene: Scene) -> None:
        self.context.scenes.pop_to(self)
        self.context.scenes.push(scene)

    def leave(self) -> None:
        ai_search.close()
        self.context.scenes.remove(self)

    def restart(self) -> None:
        self.context.scenes.remove(self)
        self.context.navigator.start_battle(replace(self.history.match, seed=fresh_seed()))

    def show_menu(self, scene: BattleScene) -> None:
        PauseScene(scene).show()

    def custom_menu(self) -> list[Button]:
        """Buttons for the pause menu to offer in place of saving, loading and leaving."""
        return []

    def take_back(self) -> None:
        for scene in self.continue_with(self.history.taken_back(fresh_seed())):
            scene.banner.show("Taken back", f"Round {scene.playback.counted_round} again, with fresh dice")

    def rewind(self, history: BattleHistory, text: str, pause: bool) -> None:
        for scene in self.continue_with(history):
            scene.playback.pausing = pause
            if text:
                scene.banner.show("Undone", text)

    def continue_with(self, history: BattleHistory) -> list[BattleScene]:
        """Put a session for `history` in this one's place, with the same cameras. Returns its scenes."""
        session = BattleSession(self.context, history)
        session._seated, session._all_are_watching = self._seated, self._all_are_watching
        self.context.scenes.remove(self)
        session.open()
        if session.curtained:  # whoever corrects their own die stays at the screen
            session.advance_hidden(0)
        for viewer, scene in session._scenes.items():
            if viewer in self._scenes:
                scene.camera.copy_view(self._scenes[viewer].camera)
                scene.playback.by_rounds = self._scenes[viewer].playback.by_rounds
        return list(session._scenes.values())

    def show_replay(self, scene: BattleScene) -> None:
        """Leaving it returns to the result, if that is showing, or else to the field."""
        viewer = Spectator.REFEREE if self.battle.over else scene.playback.viewer
        if not isinstance(self.context.scenes.top, ResultScene):
            self.context.scenes.pop_to(scene)
        self.context.navigator.show_replay(self.history, viewer)

    def before_draw(self, scene: BattleScene, seconds: float) -> None:
        """Called before each frame of a viewer's scene is drawn. It may put another scene in its place."""
        playback = scene.playback
        self._update_wait_banner(scene)
        self._guard.update(seconds, playback.recapping)
        self._result_shown &= self.battle.over  # a referee can play on
        self._gathering -= seconds
        if not playback.caught_up or playback.waiting or self._gathering > 0:
            self._delayed = 0
        elif request := self.history.dice_request:
            if not playback.may_ask(request):
                self._call_roller(request)
        elif playback.over:
            if not self._result_shown and self._waited(seconds):
                self.show_result(scene)
        elif not playback.advances or (
            self.battle.decisions and (not self.curtained or self._waited(seconds))
        ):
            self._hand_over()

    def _update_wait_banner(self, scene: BattleScene) -> None:
        """The banner needs a foe in sight. Otherwise it would reveal that the player has been seen."""
        view = scene.playback.view
        if scene.playback.search_wait > _BANNER_DELAY:
            if any(each.fighting and not view.is_friendly(each.side) for each in view.figures):
                scene.banner.show("One moment", THINKING_TEXT, is_wait=True)
        elif scene.banner.is_wait:
            scene.banner.clear()

    def _awaited_sides(self) -> list[str]:
        """The sides that the battle waits for, in seating order. Under fog, standing answers settle most."""
        planner, private = self.battle.clock.planner, self.curtained and self.match.fog
        asked = {d.side for d in self.battle.decisions if not private or d.question in _HANDOVER_QUESTIONS}
        return [planner] if planner else [side for side in self.battle.sides if side in asked]

    def _waited(self, seconds: float) -> bool:
        """Count the time, and return whether the delay is over."""
        self._delayed += seconds
        request_frame()
        return self._delayed >= _DELAY

    def _hand_over(self) -> None:
        point = self.history.undo.last_dice()
        if self.curtained and point and point.action and point.state.clock.declaring:
            self.history.undo.forget_dice()  # or a player could plan again after seeing the others move
        if not self.curtained:
            side = self._awaited_sides()[0]
            player = self.match.player(side)
            self._show_viewer(side).banner.show(side if side != player else "Next", f"{player} to play")
        elif self.battle.decisions and not self.match.fog:
            self._call_player(self._awaited_sides()[0])
        elif self.match.fog:
            self._show(_HiddenPlayCurtain(self))
        else:
            self._watch_together()

    def _scene_for(self, viewer: Viewer) -> BattleScene:
        if viewer not in self._scenes:
            scene = self._scenes[viewer] = BattleScene(self.context, self, viewer)
            scene.playback.switch_side, scene.playback.search = self.change_orders, ai_search
            scene.playback.resting = self._resting
            scene.log.save = save_log_button(self.context, self.history, viewer)
            if self.match.hotseat:
                scene.selection.restrict = self._guard.restrict
        return self._scenes[viewer]

    def _show_viewer(self, viewer: Viewer) -> BattleScene:
        match, last = self.match, self.context.scenes.top
        scene, private = self._scene_for(viewer), self.curtained and isinstance(viewer, str)
        scene.playback.secret_orders = private
        scene.activate(recap=private and match.fog)
        # Where a player was looking is a secret too. In an open game the camera stays put.
        if isinstance(last, BattleScene) and last.session is self and not self.curtained:
            scene.camera.copy_view(last.camera)
        if isinstance(last, BattleScene | Curtain):
            self._guard.begin()
        self._show(scene)
        self._delayed, self._gathering, self._seated = 0, 0, scene.playback.side if private else None
        self._all_are_watching = viewer is Spectator.ROOM
        return scene

    # The curtain.

    def _call_player(self, side: str, text: str = "") -> None:
        player = self.match.player(side)
        if self._is_seated(side):
            self._show_viewer(side).banner.show("Keep the seat", text or f"{player} to play again")
            return
        self._seated, self._all_are_watching = None, False
        whose = f"{player} commands {side}. " if player != side else ""
        text = f"{whose}{text}\nEveryone else, look away." if whose or text else "Everyone else, look away."
        self._show_curtain(f"{player}, take the seat", text, [self.match.side_styles[side]], side)

    def _is_seated(self, side: str) -> bool:
        """One player may command several sides of a team."""
        seated, player, sides = self._seated, self.match.player, self.battle.sides
        return bool(seated and (player(seated), sides[seated].team) == (player(side), sides[side].team))

    def _watch_together(self) -> None:
        """The room's view holds no secret, so it needs no curtain."""
        scene = self._show_viewer(Spectator.ROOM)
        scene.banner.show(_ORDERS_ARE_IN, _ALL_MAY_LOOK)
        if not scene.playback.waiting:  # the stage's clock runs at the speed of play
            scene.playback.stage.cue(_GATHERING * (SPEEDS[self.context.speed][1] or 0), lambda: None)
            self._gathering = _GATHERING

    def _call_roller(self, request: DiceRequest) -> None:
        if self._seated and self.match.fog and request.is_public:
            self._show_viewer(self._seated)
        elif self.match.fog:
            self._call_player(request.side, "Your dice are wanted.")
        else:
            self._call_everyone()

    def _call_everyone(self) -> None:
        """A saved round waits until the players are there to watch it."""
        if self._all_are_watching:
            self._show_viewer(Spectator.ROOM)
            return
        text = f"{_ORDERS_ARE_IN}. From here on, nothing secret shows."
        self._show_curtain(_ALL_MAY_LOOK, text, self.side_styles, Spectator.ROOM, "Watch together")

    def _show_curtain(
        self, title: str, text: str, styles: list[int], viewer: Viewer, label: str = ""
    ) -> None:
        context, scenes, way_back = self.context, self.context.scenes, self.context.navigator.editor_button

        def save() -> None:
            clock = self.battle.clock
            name = f"{self.match.scenario.name}, round {clock.counted_round}"
            scenes.replace(SaveAsDialog(context, partial(curtain.frame, 0), name, scenes.pop))

        leave = Button("Choose another battle", partial(context.saver.save_then, self.leave))
        menu = [way_back] if way_back else [Button("Save", save, pygame.K_s), leave]
        curtain = Curtain(context, title, text, styles, partial(self._show_viewer, viewer), label, menu)
        self._show(curtain)

    def change_orders(self, side: str) -> None:
        """A player has stopped the round that all are watching."""
        for viewer, scene in self._scenes.items():
            scene.playback.pausing = viewer is Spectator.ROOM  # so that another player can have a turn too
        self._scene_for(side).playback.pausing = True
        if self.curtained:
            self._call_player(side, "The round is paused for a change of orders.")
        else:
            self._show_viewer(side)

    def advance_hidden(self, seconds: float) -> None:
        """Play for part of a frame, stopping at the next thing that a player or the room must see."""
        request_frame()
        budget = _FRAME_BUDGET if seconds or not self._seated else _KEPT_SEAT_BUDGET
        battle, fog, deadline = self.battle, self.match.fog, time.perf_counter() + budget
        while not battle.over and time.perf_counter() < deadline:
            pass_idle_sides(battle, self._resting)
            if asked := self._awaited_sides():
                return self._call_player(asked[0])
            if not fog and battle.clock.phase not in (Phase.START, Phase.ROUND_START):
                return self._call_everyone()
            for decision in list(battle.decisions):  # standing answers decide
                battle.ready(decision.side)
            if not ai_search.is_ready(battle):
                if self._waited(seconds):  # long enough for the player to have left the seat
                    self._seated = None
                return None
            if request := ActionRunner(self.history).dice_for_step():
                return self._call_roller(request)
            self.history.step()
            ai_search.search_ahead(battle)
        if battle.over:
            self._recap_ending()
        return None

    # The end.

    def _recap_ending(self) -> None:
        """Under fog, each player sees how it ended before the fog lifts."""
        total, watched = len(self.battle.events), self.history.watched
        stayed = [side for side in self.match.humans if not self.battle.sides[side].conceded]
        behind = [side for side in stayed if self.match.fog and watched.get(side, 0) < total]
        if behind:
            self._call_player(max(behind, key=self._is_seated), "See how the round went.")
        else:
            self.show_result(self._show_viewer(Spectator.REFEREE))

    def show_result(self, scene: BattleScene) -> None:
        viewer, replay = scene.playback.viewer, partial(self.show_replay, scene)
        if self.curtained and self.match.fog and isinstance(viewer, str):
            self._recap_ending()
            return
        self._result_shown = True
        actions = self.restart, replay, self.leave
        undo = undo_button(self.history, self.rewind) if self.match.referee else None
        ResultScene(
            self.context, scene.draw, self.history, viewer, *actions, scene.ending.play_on_button, undo
        ).show()


class _HiddenPlayCurtain(Curtain):
    def __init__(self, session: BattleSession) -> None:
        text = "Nobody sees this part as it happens."
        super().__init__(session.context, "The dice are rolling", text, session.side_styles, None)
        self._session = session

    def frame(self, seconds: float) -> None:
        self._session.advance_hidden(seconds)
        if self.context.scenes.top is self:
            super().frame(seconds)
        else:
            self.context.scenes.top.frame(0)
