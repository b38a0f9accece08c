"""Runs a match in the window: it says whose view is on the screen, and lowers the curtain between them."""

import secrets
import time
from dataclasses import replace
from functools import partial

from game.battle.components import Phase, Question
from game.battle.viewers import Onlooker, Viewer
from game.match.record import Record
from game.window.app import App
from game.window.scenes.battle import BattleScene
from game.window.scenes.curtain import Curtain
from game.window.scenes.result import ResultScene
from game.window.ui.kit import Action

_LINGER = 1.0  # seconds, on the field as it was left
_THINKING = 0.008  # seconds of a frame, behind the curtain
_WORTH_A_HANDOVER = (Question.DECLARE, Question.TURN)


def fresh_seed() -> int:
    return secrets.randbelow(10**6)


class Host:
    def __init__(self, app: App, record: Record, leave: Action) -> None:
        self.app, self.record, self.leave = app, record, leave
        self.match, self.battle = match, battle = record.match, record.battle
        hidden_orders = not battle.rules.by_turns and not battle.options.get("open_table")
        self.curtained = match.hotseat and (match.fog or hidden_orders)
        self._scenes: dict[Viewer, BattleScene] = {}
        self._lingered = 0.0
        self._result_shown = False

    def open(self) -> None:
        match = self.match
        if self.curtained:
            self._play_unseen()
        else:
            asked = [each.side for each in self.battle.decisions]
            sides = [
                *asked,
                *match.humans,
                *(force.name for force in match.scenario.forces if force.recruits),
            ]
            self._seat(Onlooker.REFEREE if match.referee or (match.fog and not match.humans) else sides[0])

    def again(self) -> None:
        Host(self.app, Record(replace(self.match, seed=fresh_seed())), self.leave).open()

    def attend(self, scene: BattleScene, seconds: float) -> None:
        """Called before each frame of a viewer's scene is drawn. It may put another scene in its place."""
        seat = scene.seat
        if not seat.caught_up or seat.waiting:
            self._lingered = 0
        elif seat.over:
            if not self._result_shown and self._lingers(seconds):
                self.show_result(scene)
        elif not seat.runs or (self.battle.decisions and (not self.curtained or self._lingers(seconds))):
            self._hand_over()

    def _lingers(self, seconds: float) -> bool:
        """True once it has done so for long enough."""
        self._lingered += seconds
        return self._lingered >= _LINGER

    def _hand_over(self) -> None:
        if not self.curtained:
            side = self.battle.decisions[0].side
            self._seat(side).news.tell(side, f"{self.match.player(side)} to play")
        elif self.battle.decisions and not self.match.fog:
            self._call(self.battle.decisions[0].side)
        elif self.match.fog:
            self._play_unseen()
        else:
            self._gather()

    def _scene(self, viewer: Viewer) -> BattleScene:
        if viewer not in self._scenes:
            self._scenes[viewer] = BattleScene(self.app, self, viewer)
        return self._scenes[viewer]

    def _seat(self, viewer: Viewer) -> BattleScene:
        match, last = self.match, self.app.scene
        scene, private = self._scene(viewer), self.curtained and isinstance(viewer, str)
        scene.seat.commits = private
        scene.seat.runs = not private or self.battle.rules.by_turns
        scene.sit_down(recap=private and match.fog)
        if isinstance(last, BattleScene) and last.host is self:  # with no curtain, the table stays as it is
            scene.camera.follow(last.camera)
        scene.resume()
        self._lingered = 0
        return scene

    # The curtain.

    def _call(self, side: str, text: str = "") -> None:
        player = self.match.player(side)
        whose = f"{player} commands {side}. " if player != side else ""
        text = f"{whose}{text}\nEveryone else, look away." if whose or text else "Everyone else, look away."
        lift = partial(self._seat, side)
        self.app.show(Curtain(self.app, f"{player}, take the seat", text, self.match.liveries[side], lift))

    def _gather(self) -> None:
        lift = partial(self._seat, Onlooker.ROOM)
        text = "The orders are in. From here on, nothing secret shows."
        self.app.show(Curtain(self.app, "Everyone may look", text, None, lift, "Watch together"))

    def change_orders(self, side: str) -> None:
        """A player has stopped the round that all are watching."""
        self._scene(side).seat.pausing = True
        self._call(side, "The round is paused for a change of orders.")

    def _play_unseen(self) -> None:
        self.app.show(_Unseen(self))

    def advance_unseen(self) -> None:
        """Play on for a frame's worth, up to whatever a player or the room must see next."""
        battle, fog, deadline = self.battle, self.match.fog, time.perf_counter() + _THINKING
        while not battle.over and time.perf_counter() < deadline:
            planner = battle.clock.planner
            asked = [
                d for d in battle.decisions if not fog or d.question in _WORTH_A_HANDOVER or d.side == planner
            ]
            if asked:
                return self._call(asked[0].side)
            if not fog and battle.clock.phase not in (Phase.START, Phase.MUSTER):
                return self._gather()
            for decision in list(battle.decisions):  # standing answers decide
                battle.ready(decision.side)
            self.record.step()
        if battle.over:
            self._recap_the_end()
        return None

    # The end.

    def _recap_the_end(self) -> None:
        """Under fog, each player sees how it ended before the fog lifts."""
        told, watched = len(self.battle.events), self.record.watched
        behind = [side for side in self.match.humans if self.match.fog and watched.get(side, 0) < told]
        if behind:
            self._call(behind[0], "See how the round went.")
        else:
            self.show_result(self._seat(Onlooker.REFEREE))

    def show_result(self, scene: BattleScene) -> None:
        if self.curtained and self.match.fog and isinstance(scene.seat.viewer, str):
            self._recap_the_end()
            return
        self._result_shown = True
        self.app.show(ResultScene(self.app, scene.draw, scene.seat, scene.resume, self.again, self.leave))


class _Unseen(Curtain):
    def __init__(self, host: Host) -> None:
        super().__init__(host.app, "The dice are rolling", "Nobody sees this part as it happens.", None, None)
        self._host = host

    def frame(self, seconds: float) -> None:
        self._host.advance_unseen()
        if self.app.scene is self:
            super().frame(seconds)
        else:
            self.app.scene.frame(0)
