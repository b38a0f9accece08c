"""Runs a match in the window: it says whose view is on the screen, and lowers the curtain between them."""

import secrets
import time
from dataclasses import replace
from functools import partial

import pygame

from game.ai.background_search import BackgroundSearch
from game.ai.levels import level_of
from game.battle.components import Phase, Question
from game.battle.viewers import Spectator, Viewer
from game.match.history import BattleHistory
from game.window.gui.context import Context
from game.window.gui.scenes import Scene
from game.window.gui.widgets import Button
from game.window.screens.battle.curtain import Curtain
from game.window.screens.battle.pause import PauseScene
from game.window.screens.battle.round_style import round_style
from game.window.screens.battle.scene import BattleScene
from game.window.screens.result.scene import ResultScene
from game.window.screens.saves.save_as import NamingScene

_LINGER = 1.0  # seconds, on the field as it was left
_THINKING = 0.008  # seconds of a frame, behind the curtain
_WORTH_A_HANDOVER = (Question.DECLARE, Question.TURN)
_NOTICEABLE = 0.35  # seconds of waiting for a warlord
PONDERING = "The warlord is thinking"

thinker = (
    BackgroundSearch()
)  # one for the window, so that a battle which takes another's place takes its worker too


def fresh_seed() -> int:
    return secrets.randbelow(10**6)


class BattleSession(Scene):
    """It is never drawn. It lies in the stack under whichever of its scenes is showing."""

    def __init__(self, context: Context, record: BattleHistory) -> None:
        self.context, self.record, self.played = context, record, record
        self.match, self.battle = match, battle = record.match, record.battle
        hidden_orders = round_style(battle.rules).hides_orders and not battle.options.get("open_table")
        self.curtained = match.hotseat and (match.fog or hidden_orders)
        self.liveries = [match.side_styles[side] for side in match.humans]
        self._scenes: dict[Viewer, BattleScene] = {}
        self._lingered = 0.0
        self._result_shown = False

    def open(self) -> None:
        match = self.match
        self.context.scenes.push(self)
        warlords = any(level_of(side.control).looks_ahead for side in self.battle.sides.values())
        if warlords and self.context.studio.background:
            thinker.start()
            thinker.search_ahead(self.battle)
        else:
            thinker.close()
        if self.curtained:
            self._play_unseen()
        else:
            sides = [
                *self._asked(),
                *match.humans,
                *(force.name for force in match.scenario.forces if force.recruits),
            ]
            self._seat(Spectator.REFEREE if match.referee or (match.fog and not match.humans) else sides[0])

    def open_saved(self) -> None:
        self.open()
        if isinstance(scene := self.context.scenes.top, BattleScene):
            scene.seat.pause_if_mid_round()

    def _show(self, scene: Scene) -> None:
        self.context.scenes.pop_to(self)
        self.context.scenes.push(scene)

    def leave(self) -> None:
        thinker.close()
        self.context.scenes.remove(self)

    def again(self) -> None:
        self.context.scenes.remove(self)
        self.context.navigator.start_battle(replace(self.match, seed=fresh_seed()))

    def show_menu(self, scene: BattleScene) -> None:
        PauseScene(scene).show()

    def own_menu(self) -> list[Button]:
        """What the pause menu is to offer in place of saving, loading and leaving."""
        return []

    def take_back(self) -> None:
        host = BattleSession(self.context, self.record.taken_back(fresh_seed()))
        self.context.scenes.remove(self)
        host.open()
        for viewer, scene in host._scenes.items():
            if viewer in self._scenes:
                scene.camera.copy_view(self._scenes[viewer].camera)
            scene.news.tell("Taken back", f"Round {host.battle.clock.round} again, with fresh dice")

    def show_replay(self, scene: BattleScene) -> None:
        viewer = Spectator.REFEREE if self.battle.over else scene.seat.viewer
        self.context.scenes.pop_to(scene)
        self.context.navigator.show_replay(self.record, viewer)

    def attend(self, scene: BattleScene, seconds: float) -> None:
        """Called before each frame of a viewer's scene is drawn. It may put another scene in its place."""
        seat = scene.seat
        self._explain_the_wait(scene)
        if not seat.caught_up or seat.waiting:
            self._lingered = 0
        elif seat.over:
            if not self._result_shown and self._lingers(seconds):
                self.show_result(scene)
        elif not seat.runs or (self.battle.decisions and (not self.curtained or self._lingers(seconds))):
            self._hand_over()

    def _explain_the_wait(self, scene: BattleScene) -> None:
        """Not with no foe in sight, when it would tell the player that they have been seen."""
        view = scene.seat.view
        if scene.seat.kept_waiting > _NOTICEABLE:
            if any(each.fighting and not view.is_friendly(each.side) for each in view.figures):
                scene.news.tell("One moment", PONDERING)
        elif scene.news.text == PONDERING:
            scene.news.clear()

    def _asked(self) -> list[str]:
        """The sides that the battle waits for, round the table. Under fog, standing answers do for most."""
        planner, private = self.battle.clock.planner, self.curtained and self.match.fog
        asked = {d.side for d in self.battle.decisions if not private or d.question in _WORTH_A_HANDOVER}
        return [planner] if planner else [side for side in self.battle.sides if side in asked]

    def _lingers(self, seconds: float) -> bool:
        """True once it has done so for long enough."""
        self._lingered += seconds
        return self._lingered >= _LINGER

    def _hand_over(self) -> None:
        if not self.curtained:
            side = self._asked()[0]
            player = self.match.player(side)
            self._seat(side).news.tell(side if side != player else "Next", f"{player} to play")
        elif self.battle.decisions and not self.match.fog:
            self._call(self._asked()[0])
        elif self.match.fog:
            self._play_unseen()
        else:
            self._gather()

    def _scene(self, viewer: Viewer) -> BattleScene:
        if viewer not in self._scenes:
            self._scenes[viewer] = BattleScene(self.context, self, viewer)
            self._scenes[viewer].seat.hand_to = self.change_orders
            self._scenes[viewer].seat.thinker = thinker
        return self._scenes[viewer]

    def _seat(self, viewer: Viewer) -> BattleScene:
        match, last = self.match, self.context.scenes.top
        scene, private = self._scene(viewer), self.curtained and isinstance(viewer, str)
        scene.seat.commits = private
        scene.sit_down(recap=private and match.fog)
        if isinstance(last, BattleScene) and last.host is self:  # with no curtain, the table stays as it is
            scene.camera.copy_view(last.camera)
        self._show(scene)
        self._lingered = 0
        return scene

    # The curtain.

    def _call(self, side: str, text: str = "") -> None:
        player = self.match.player(side)
        whose = f"{player} commands {side}. " if player != side else ""
        text = f"{whose}{text}\nEveryone else, look away." if whose or text else "Everyone else, look away."
        self._lower(f"{player}, take the seat", text, [self.match.side_styles[side]], side)

    def _gather(self) -> None:
        text = "The orders are in. From here on, nothing secret shows."
        self._lower("Everyone may look", text, self.liveries, Spectator.ROOM, "Watch together")

    def _lower(self, title: str, text: str, liveries: list[int], viewer: Viewer, label: str = "") -> None:
        context, scenes, way_back = self.context, self.context.scenes, self.context.navigator.way_back

        def save() -> None:
            name = f"{self.match.scenario.name}, round {max(1, self.battle.clock.round)}"
            scenes.replace(NamingScene(context, partial(curtain.frame, 0), name, scenes.pop))

        leave = Button("Choose another battle", partial(context.saver.once_saved, self.leave))
        menu = [way_back] if way_back else [Button("Save", save, pygame.K_s), leave]
        curtain = Curtain(context, title, text, liveries, partial(self._seat, viewer), label, menu)
        self._show(curtain)

    def change_orders(self, side: str) -> None:
        """A player has stopped the round that all are watching."""
        for viewer, scene in self._scenes.items():
            scene.seat.pausing = viewer is Spectator.ROOM  # so that another player can have a turn too
        self._scene(side).seat.pausing = True
        if self.curtained:
            self._call(side, "The round is paused for a change of orders.")
        else:
            self._seat(side)

    def _play_unseen(self) -> None:
        self._show(_Unseen(self))

    def advance_unseen(self) -> None:
        """Play on for a frame's worth, up to whatever a player or the room must see next."""
        battle, fog, deadline = self.battle, self.match.fog, time.perf_counter() + _THINKING
        while not battle.over and time.perf_counter() < deadline:
            if asked := self._asked():
                return self._call(asked[0])
            if not fog and battle.clock.phase not in (Phase.START, Phase.ROUND_START):
                return self._gather()
            for decision in list(battle.decisions):  # standing answers decide
                battle.ready(decision.side)
            if not thinker.is_ready(battle):
                return None
            self.record.step()
            thinker.search_ahead(battle)
        if battle.over:
            self._recap_the_end()
        return None

    # The end.

    def _recap_the_end(self) -> None:
        """Under fog, each player sees how it ended before the fog lifts."""
        told, watched = len(self.battle.events), self.record.watched
        stayed = [side for side in self.match.humans if not self.battle.sides[side].conceded]
        behind = [side for side in stayed if self.match.fog and watched.get(side, 0) < told]
        if behind:
            self._call(behind[0], "See how the round went.")
        else:
            self.show_result(self._seat(Spectator.REFEREE))

    def show_result(self, scene: BattleScene) -> None:
        if self.curtained and self.match.fog and isinstance(scene.seat.viewer, str):
            self._recap_the_end()
            return
        self._result_shown = True
        replay = partial(self.show_replay, scene)
        viewer = scene.seat.viewer
        ResultScene(self.context, scene.draw, self.record, viewer, self.again, replay, self.leave).show()


class _Unseen(Curtain):
    def __init__(self, host: BattleSession) -> None:
        text = "Nobody sees this part as it happens."
        super().__init__(host.context, "The dice are rolling", text, host.liveries, None)
        self._host = host

    def frame(self, seconds: float) -> None:
        self._host.advance_unseen()
        if self.context.scenes.top is self:
            super().frame(seconds)
        else:
            self.context.scenes.top.frame(0)
