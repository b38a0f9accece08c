"""Works out what a click would order each selected figure to do, one figure at a time."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from game.battle.figure import Figure
from game.window.screens.battle.control import click_orders
from game.window.screens.battle.control.click_orders import Intent, MouseTarget, OrderMode
from game.window.screens.battle.control.group_move import GroupMove
from game.window.screens.battle.control.order_preview import OrderPreview
from game.window.screens.battle.control.playback import Playback
from game.window.screens.battle.control.simple_action_orders import simple_action_for


class Click(NamedTuple):
    figures: tuple[Figure, ...]
    mode: OrderMode | None
    at: MouseTarget
    adding: bool


class ClickPreviews:
    def __init__(self, playback: Playback, intent_for: Callable[[Figure, MouseTarget, bool], Intent]) -> None:
        self.playback, self.view, self._intent_for = playback, playback.view, intent_for
        self._key: object = None
        self._previews: list[OrderPreview] = []
        self._unpreviewed: list[Callable[[], Intent]] = []

    @property
    def pending(self) -> bool:
        return bool(self._unpreviewed)

    def so_far(self, click: Click) -> list[OrderPreview]:
        """Each call adds the next figure's."""
        if (key := (click, self.playback.revision)) != self._key:
            self._key, self._previews, self._unpreviewed = key, [], self._intents(click)
        if self._unpreviewed:
            self._previews.append(OrderPreview(self.view, self._unpreviewed.pop(0)()))
        return self._previews

    def complete(self, click: Click) -> list[OrderPreview]:
        self.so_far(click)
        while self.pending:
            self.so_far(click)
        return self._previews

    def _intents(self, click: Click) -> list[Callable[[], Intent]]:
        """How to work out what a click means for each selected figure. A group that moves keeps together."""
        figures, mode, at, adding = click
        if figures[1:] and not mode and at.figure and (fallen := self.view.figure(at.figure)).lingers:
            if simple_action_for(figures[0], fallen):
                figures = (min(figures, key=fallen.gap_to),)  # one is enough
            else:
                at = MouseTarget(at.square)
        moving = (mode is None and not at.figure) or (mode is not None and mode.verb is None)

        def own(figure: Figure) -> Intent:
            intent = self._intent_for(figure, at, adding)
            return click_orders.kept_back(self.view, intent) if figures[1:] else intent

        if not (moving and len(figures) > 1 and self.view.board.layout.contains(at.square)):
            return [partial(own, figure) for figure in figures]
        group = GroupMove(self.view, list(figures), at.square, at.door)

        def in_group(figure: Figure) -> Intent:
            intent = self._intent_for(figure, MouseTarget(group.squares[figure.name], door=at.door), adding)
            return replace(intent, go=group.in_step(intent.go)) if intent.go else intent

        return [partial(in_group, figure) for figure in figures]
