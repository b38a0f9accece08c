"""Gives an exploring party its tasks, and plays the rounds that need no decision."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial

from game.battle import events as ev
from game.battle.components import Question
from game.battle.figure import Figure
from game.battle.orders import Delegate, Explore, Refused, SetMarchingOrder, Task
from game.content.scenario.goals import GoalKind
from game.rules.dungeon.treasure import lootable
from game.rules.exploring import planning
from game.rules.goals import stands_on
from game.window.screens.battle.control.click_orders import MouseTarget
from game.window.screens.battle.control.confirmations import Confirmation
from game.window.screens.battle.control.exploring import click_tasks
from game.window.screens.battle.control.exploring.leaving import leaving_warnings
from game.window.screens.battle.control.exploring.quiet_rounds import has_nothing_to_decide
from game.window.screens.battle.control.exploring.task_preview import TaskPreview
from game.window.screens.battle.control.selection import FigureSelection

AIMS = {
    Task.LISTEN: "Click a shut door to listen at",
    Task.FORCE: "Click a shut door or a chest to force",
    Task.SHUT: "Click an open door to shut",
}
SEARCH_AGAIN = 5  # times, for one order to search a place that has just been searched in vain
_MAX_ROUNDS = 10  # that one ordinary order is played for with no question


class PartyControl:
    def __init__(self, selection: FigureSelection) -> None:
        self.selection, self.playback, self.view = selection, selection.playback, selection.view
        self.pointed_at: MouseTarget | None = None  # on the mat, in the last frame
        self.stopped_by = ""  # why the last task ended
        self.lent = False  # one figure is selected only for a spell or an item
        self._searches: list[Explore] = []  # the one in hand, and its repeats
        self._in_vain: Explore | None = None  # the last task, if it was a search that found nothing
        self._was_exploring = False
        self._members: set[str] = set()  # those who could go, in the last frame of exploring
        self._ai_explores = False  # it was given the party while exploring, and not just for a fight
        self._ordered_in: int | None = None  # the round of an ordinary order that is being played
        self._played = 0  # the last round that has been played for it
        self._preview: tuple[object, TaskPreview | None] = (None, None)
        self._search: tuple[object, TaskPreview | None] = (None, None)
        selection.on_ordered = self._play_orders
        self.playback.listeners.append(self._on_event)

    # Who goes.

    @property
    def everyone(self) -> list[Figure]:
        """Those who can go, in marching order. The battle may have a newcomer that is not yet shown."""
        file = planning.file_of(self.view, party) if (party := self.view.party) else []
        return [each for each in file if each.name in self.playback.stage.actors]

    @property
    def file(self) -> list[Figure]:
        everyone, selected = self.everyone, [] if self.lent else self.selection.selected
        return [each for each in everyone if each.name in selected] or everyone

    @property
    def is_split(self) -> bool:
        return len(self.file) < len(self.everyone)

    def select_everyone(self) -> None:
        self.selection.select(each.name for each in self.everyone)
        self.lent = False

    def _select_newcomers(self) -> None:
        """If the whole party is selected, a figure that joins it must not be left behind."""
        before, self._members = self._members, {each.name for each in self.everyone}
        if (
            self._members - before
            and before & self._members <= set(self.selection.selected)
            and not self.lent
        ):
            self.select_everyone()

    def set_place(self, name: str, place: int) -> None:
        """Move a figure to a place in the marching order, counted from 0."""
        names = [each.name for each in self.everyone if each.name != name]
        names.insert(max(0, place), name)
        order = SetMarchingOrder(name, tuple(names))
        if veto := self.selection.veto([order]):
            self.selection.say(veto)
        else:
            self.playback.give(order)

    def shift(self, places: int) -> None:
        """Move the selected figure toward the front, or with a positive number toward the back."""
        figure = self.file[0]
        self.set_place(figure.name, self.everyone.index(figure) + places)

    # Tasks.

    def preview(self, at: MouseTarget, searches: bool = False) -> TaskPreview | None:
        """What a click would have the party do. None if it would be an ordinary order, or nothing."""
        selection = self.selection
        if not self.playback.exploring or selection.mode or selection.menu:
            return None
        key = at, searches, selection.task, self.playback.revision, *selection.selected
        if key != self._preview[0]:
            order = self._task_at(at, searches) if self.file else None
            self._preview = key, self._preview_of(order) if order else None
        return self._preview[1]

    def has_plain_card(self, at: MouseTarget | None) -> bool:
        """Whether the mouse's card would only describe a walk, or one of the party."""
        if not (at and self.playback.exploring) or self.selection.mode:
            return False
        if preview := self.preview(at):
            return preview.order.task is Task.WALK
        return any(each.name == at.figure for each in self.everyone)

    def _task_at(self, at: MouseTarget, searches: bool) -> Explore | None:
        view, file = self.view, self.file
        if task := self.selection.task:
            return click_tasks.aimed_task(view, file, task, at)
        if searches and view.board.layout.contains(at.square) and not view.board.solid(at.square):
            return Explore(file[0].name, Task.SEARCH, at.square)
        return click_tasks.obvious_task(view, file, at)

    def _preview_of(self, order: Explore) -> TaskPreview:
        file = self.file
        members = tuple(each.name for each in file) if self.is_split else ()
        return TaskPreview(self.view, file, replace(order, members=members))

    def click(self, at: MouseTarget, searches: bool) -> bool:
        """Returns False if the click is for an ordinary order."""
        selection = self.selection
        if not self.playback.exploring or selection.mode or selection.menu:
            return False
        if preview := self.preview(at, searches):
            self.give(preview)
        elif selection.task:
            selection.say(f"{AIMS[selection.task]}, or right-click to cancel.")
        elif at.figure:
            selection.selected = selection.selected or [each.name for each in self.everyone]
            return False
        else:
            selection.say("That is off the map. The Leave button takes the party out.")
        return True

    def aim(self, task: Task) -> None:
        """The task is given at once if the mouse is on something to which it can be done."""
        at = self.pointed_at
        if at and (order := click_tasks.aimed_task(self.view, self.file, task, at)):
            self.give(self._preview_of(order))
        else:
            self.selection.pick(None)
            self.selection.task = task

    @property
    def search(self) -> TaskPreview:
        """A search of the room or the stretch of passage where the leader stands."""
        key, leader = (self.playback.revision, *self.selection.selected), self.file[0]
        if key != self._search[0] or not self._search[1]:
            self._search = key, self._preview_of(Explore(leader.name, Task.SEARCH, leader.at))
        assert self._search[1]
        return self._search[1]

    @property
    def hiding(self) -> TaskPreview:
        return self._preview_of(Explore(self.file[0].name, Task.HIDE))

    @property
    def looting(self) -> TaskPreview | None:
        """Of the nearest beaten foe that has not been searched."""
        leader = self.file[0]
        body = min(lootable(self.view, leader), key=leader.gap_to, default=None)
        return self._preview_of(Explore(leader.name, Task.LOOT, body.at)) if body else None

    def give(self, preview: TaskPreview) -> None:
        if preview.refusal:
            self.selection.say(preview.refusal)
        else:
            self._ask(preview.order, preview.warnings, "Go ahead")

    def leave(self) -> None:
        party, everyone = self.view.party, self.everyone
        assert party
        warnings = list(leaving_warnings(self.view, party, everyone))
        self._ask(Explore(everyone[0].name, Task.LEAVE), warnings, "Leave anyway")

    def _ask(self, order: Explore, warnings: list[str], label: str) -> None:
        selection = self.selection
        if veto := selection.veto([order]):
            selection.say(veto)
            return
        selection.pick(None)
        asked: dict[Hashable, str] = {
            (self.playback.steps, each): each for each in warnings if selection.asks
        }
        selection.confirmations.ask(Confirmation(asked, partial(self._give, order), label))

    def _give(self, order: Explore) -> None:
        is_repeat = (
            self._in_vain and order.task is Task.SEARCH and self._in_vain.to in self._preview_of(order).area
        )
        try:
            self.playback.give(order)
        except Refused as refused:
            self.selection.say(str(refused))
            return
        self._searches = [order] * (order.task is Task.SEARCH) * (SEARCH_AGAIN if is_repeat else 1)
        self._in_vain = None
        self._take_back()
        self.stopped_by, self._ordered_in = "", None
        self.playback.pausing = False

    @property
    def is_busy(self) -> bool:
        """Whether time is passing, or would, with no further word from the player."""
        party = self.view.party
        return (
            bool(party and party.task)
            or bool(self._searches)
            or self._ordered_in is not None
            or self._ai_goes_on
        )

    def stop(self) -> bool:
        """Also takes the party back from the AI. Returns whether there was anything to stop."""
        if not (self.playback.exploring and self.is_busy and self.everyone):
            return False
        if self.selection.veto([order := Explore(self.everyone[0].name, Task.STOP)]):
            return False
        self.playback.give(order)
        self._take_back()
        self._ordered_in, self._searches = None, []
        return True

    # The AI.

    @property
    def is_delegated(self) -> bool:
        everyone = self.everyone
        return bool(everyone) and all(self.view.standing_orders(each).delegated for each in everyone)

    @property
    def _ai_goes_on(self) -> bool:
        """A player who shares the screen is asked each time, or could never take the party back."""
        return self.is_delegated and not self.playback.history.match.hotseat

    def toggle_ai(self) -> None:
        if not self.is_delegated:
            self._delegate(True)
            self.stopped_by, self._ai_explores = "", True
        elif not self.stop():
            self._take_back()

    def _take_back(self) -> None:
        """If the AI has only some of the figures, it keeps them for the next fight."""
        self._ai_explores = False
        if self.is_delegated:
            self._delegate(False)
            self.selection.take_back_the_helpless()

    def _delegate(self, on: bool) -> None:
        for figure in self.everyone:
            if self.view.standing_orders(figure).delegated != on:
                self.playback.give(Delegate(figure.name, on))

    # Ordinary orders.

    @property
    def long_wait(self) -> str:
        """What is worth waiting for, for more than a round."""
        view = self.view
        if planning.rounds_to_recover(view, view.side):
            return "Wait until those who are helpless have recovered."
        holds = (o.goal for o in view.objectives if o.team == view.team and o.goal.aim is GoalKind.HOLD)
        is_holding = any(stands_on(each, goal) for goal in holds for each in self.everyone)
        return "Hold this ground for up to ten rounds." if is_holding else ""

    def wait(self) -> None:
        if self.long_wait and self.everyone:
            self._ask(Explore(self.everyone[0].name, Task.WAIT), [], "Wait")
        else:
            self._play_orders([])
            self.playback.rest()

    def _play_orders(self, ordered: list[Figure]) -> None:
        """The others do nothing, since an order left over from a fight could wake a sleeper."""
        if not self.playback.exploring:
            return
        self.selection.clear_orders(but=ordered)
        self._ordered_in = self._played = self.view.clock.round
        self.stopped_by = ""

    def update(self) -> None:
        """Call in each frame, once the selection has had its chance at a new decision."""
        playback, selection, exploring = self.playback, self.selection, self.playback.exploring
        if not exploring:
            if self._was_exploring and not self._ai_explores:  # or else one key takes them all back
                selection.select([])
                if playback.decision:  # until then, it is not known who is surprised
                    selection.select_next()
            self._was_exploring, self._ordered_in, self.stopped_by = False, None, ""
            self._searches = []
            if playback.decision and not playback.pausing and has_nothing_to_decide(self.view):
                playback.play_on()
            return
        if not (self._was_exploring or self._ai_explores):
            self._take_back()
        is_done = self.lent and not (selection.mode or selection.menu or selection.confirmations.open)
        if not self._was_exploring or not selection.selected or (is_done and self._ordered_in is None):
            self.select_everyone()
        self._was_exploring = True
        self._select_newcomers()
        decision, now = playback.decision, self.view.clock.round
        if not decision or playback.at_opening:
            return
        if self._searches and not self.view.refusal(self._searches[-1]):
            playback.give(self._searches[-1])
            return
        self._searches = []
        if self._ordered_in is not None and now != self._played:
            goes_on = selection.is_under_way and now < self._ordered_in + _MAX_ROUNDS
            self._ordered_in, self._played = self._ordered_in if goes_on else None, now
        is_mid_round = decision.question not in (Question.DECLARE, Question.TURN) or self.view.clock.playing
        if self._ordered_in is not None or self._ai_goes_on or is_mid_round:
            playback.play_on()

    def _on_event(self, event: ev.Event) -> None:
        if isinstance(event, ev.PartyStopped) and self.view.commands(event.side):
            self.stopped_by = event.why
            if not event.done or not self._searches:
                self._searches, self._in_vain = [], None
                return
            self._in_vain = self._searches.pop()
            self.stopped_by += f" A search can miss: another here keeps at it, up to {SEARCH_AGAIN} times."
