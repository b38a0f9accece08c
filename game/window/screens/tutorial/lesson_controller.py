"""Steps through a lesson. The battle is paused while the player reads, and every order but the requested
one is refused, so that the dice fall as the lesson says."""

from collections.abc import Sequence
from dataclasses import replace

from game.ai.background_search import BackgroundSearch
from game.battle.battle import Battle
from game.battle.orders import Act, Explore, Go, Order, SetMarchingOrder, Verb
from game.content.scenario.lesson import Lesson, LessonOrder, LessonStep, LessonTarget
from game.window.gui.widgets import Button
from game.window.screens.battle.control.click_orders import MouseTarget
from game.window.screens.battle.control.exploring.order_bar import TaskButton
from game.window.screens.battle.control.exploring.party_control import PartyControl
from game.window.screens.battle.control.order_bar import PLAY_ON
from game.window.screens.battle.control.selection import OrderButton

NEXT = "Next"
_MANOEUVRES = ("guard", "protect", "shove", "trip")  # also the ids of their buttons


class LessonController(BackgroundSearch):
    """Stands in for the AI search, which playback waits for before each step of the battle."""

    def __init__(self, lesson: Lesson, party: PartyControl, bar: Sequence[Button]) -> None:
        super().__init__()
        self._party, selection = party, party.selection
        self.lesson, self._selection, self._playback = lesson, selection, selection.playback
        self.step_index = -1  # -1 until the battle is ready for the first step
        self.step_done = True  # whether the player has done what the step asks
        self.finished = False
        self._first_event = 0  # the number of events when the step began
        self._labels = {each: each.capitalize() for each in _MANOEUVRES} | {
            each.id: each.label for each in bar
        }
        self._labels |= {each: each.name.capitalize() for each in TaskButton}
        self._playback.search, selection.veto = self, self._veto

    @property
    def step(self) -> LessonStep | None:
        return self.lesson.steps[self.step_index] if self.step_index >= 0 and not self.finished else None

    @property
    def pending_step(self) -> LessonStep | None:
        """The current step, while the player has yet to do it."""
        return None if self.step_done else self.step

    @property
    def _next_step(self) -> LessonStep | None:
        return next(iter(self.lesson.steps[self.step_index + 1 :]), None)

    # Advancing.

    def is_ready(self, battle: Battle) -> bool:
        return self.step_done and not self.finished and not self._is_next_due()

    def _is_next_due(self) -> bool:
        """Return whether the battle has reached the start of the next step."""
        step, upcoming, battle = self.step, self._next_step, self._playback.history.battle
        if battle.over:
            return True
        if step and (until := step.until):
            events = (each for each in battle.events[self._first_event :] if each.name == until.event)
            if not any(until.who in (None, getattr(each, "who", None)) for each in events):
                return False
        if step and (step.until or step.is_text_only) and (not upcoming or upcoming.is_text_only):
            return True
        return bool(battle.decisions)

    def update(self) -> None:
        if (step := self.pending_step) and step.select and self._selection.selected == [step.select]:
            self.step_done = True
        if self.step_done and not self.finished and self._playback.caught_up and self._is_next_due():
            self._begin_next()

    def _begin_next(self) -> None:
        battle, upcoming = self._playback.history.battle, self._next_step
        while upcoming and battle.over and not upcoming.is_text_only:  # there is nobody left to order
            self.step_index += 1
            upcoming = self._next_step
        self.step_index, self._first_event = self.step_index + 1, len(battle.events)
        self.step_done = self.finished = not upcoming
        selected = self._selection.selected
        if upcoming and (upcoming.select or (upcoming.order and selected != [upcoming.order.who])):
            self._selection.select([])

    def complete_step(self) -> None:
        self.step_done = True

    # What the player may do.

    def _veto(self, orders: Sequence[Order]) -> str | None:
        step = self.pending_step
        if not (step and any(self._is_asked_for(order, step) for order in orders)):
            self._selection.pick(None)
            return self.refusal
        self.step_done = True
        return None

    def _is_asked_for(self, order: Order, step: LessonStep) -> bool:
        if isinstance(order, SetMarchingOrder):
            names = [each.name for each in self._party.everyone]
            return order.who == step.march and order.names.index(order.who) < names.index(order.who)
        if isinstance(order, Explore) and (task := step.task):
            is_there = task.to in (None, order.to) and order.door == self.door_number(task.door)
            is_at_hand = task.do != "search" or order == self._party.search.order
            return order.task == task.do and is_there and is_at_hand and not order.members
        return bool(step.order and _fulfils(order, step.order))

    def door_number(self, name: str | None) -> int | None:
        doors = enumerate(self.lesson.scenario.layout.doors)
        return next((number for number, door in doors if name and door.name == name), None)

    def allows(self, button: Button) -> bool:
        """Return whether this is the button to press now."""
        target = self.next_target
        return bool(target and target.button and is_named(button, target.button))

    @property
    def refusal(self) -> str:
        if self.finished:
            return "This lesson is over. In a real battle, every choice is yours."
        target = self.next_target
        return f"Not just now. {self.instruction_for(target)} to go on." if target else "Watch for a moment."

    def instruction_for(self, target: LessonTarget) -> str:
        if target.button:
            return f"Press “{self._labels.get(target.button, target.button)}”"
        return f"Click {target.figure or ('the door' if target.door else 'the marked square')}"

    @property
    def next_target(self) -> LessonTarget | None:
        """What the player should click next, given the current selection and menu."""
        step, selection = self.pending_step, self._selection
        if not step:
            stopped = not self.finished and self._playback.waiting and not self._is_next_due()
            return LessonTarget(button=PLAY_ON) if stopped else None
        if step.is_text_only or step.press:
            return LessonTarget(button=step.press or NEXT)
        if step.march:
            is_selected = selection.selected == [step.march]
            return LessonTarget(button=TaskButton.FORWARD) if is_selected else LessonTarget(figure=step.march)
        if task := step.task:
            if self._party.is_split:
                return LessonTarget(button=TaskButton.EVERYONE)
            if task.to or task.door:
                return LessonTarget(square=task.to, door=task.door)
            return LessonTarget(button=TaskButton[task.do.upper()])
        who = step.order.who if step.order else step.select
        if [figure.name for figure in selection.figures] == [who] and step.order:
            return self._target_for(step.order)
        if selection.menu:  # it may hide the figure
            return LessonTarget(button=selection.menu)
        if selection.mode and selection.mode.aims_at_friends:  # a click on the figure would not select it
            return LessonTarget(button=OrderButton.MANOEUVRE if selection.mode.protects else OrderButton.CAST)
        return LessonTarget(figure=who)

    def _target_for(self, task: LessonOrder) -> LessonTarget:
        selection, view = self._selection, self._selection.view
        if task.do in _MANOEUVRES:
            opener, item = OrderButton.MANOEUVRE, task.do
        else:
            opener, item = OrderButton.of(None if task.do == "move" else Verb(task.do)), task.using or ""
        square = view.figure(task.target).at if task.target else task.to
        if square and (selection.mode or not selection.menu):
            orders = selection.intent_for(
                selection.figures[0], MouseTarget(square, task.target), False
            ).orders
            if any(_fulfils(order, task) for order in orders):
                return LessonTarget(square=task.to) if task.to else LessonTarget(figure=task.target)
        return LessonTarget(button=item if selection.menu is opener and item else opener)


def _fulfils(order: Order, task: LessonOrder) -> bool:
    if task.do == "move":
        return isinstance(order, Go) and order == Go(task.who, task.to, task.target)
    if task.do in ("guard", "protect"):
        return isinstance(order, Act) and (order.who, order.guards, order.ward) == (
            task.who,
            True,
            task.target,
        )
    wanted = Act(task.who, Verb(task.do), (task.target,) if task.target else (), task.using, task.to)
    return isinstance(order, Act) and wanted == replace(order, using=task.using and order.using, why="")


def is_named(button: Button, name: str) -> bool:
    """Match a button by its id, or by the start of its label, which a lesson's author may use instead."""
    return button.id == name or button.label.startswith(name)
