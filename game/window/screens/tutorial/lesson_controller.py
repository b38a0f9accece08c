"""Takes a player through a lesson's steps. It holds the battle still while they read, and turns down any
order but the one that it has asked for, so that the dice fall as the lesson says."""

from collections.abc import Sequence
from dataclasses import replace

from game.ai.background_search import BackgroundSearch
from game.battle.battle import Battle
from game.battle.orders import Act, Go, Order, Verb
from game.content.scenario.lesson import Lesson, LessonOrder, LessonStep, LessonTarget
from game.window.gui.widgets import Button
from game.window.screens.battle.control.click_orders import Pointing
from game.window.screens.battle.control.order_bar import PLAY_ON
from game.window.screens.battle.control.selection import OrderButton, Selection

NEXT = "Next"


class Coach(BackgroundSearch):
    """A seat waits for its thinker before each step of the battle. In a lesson that is the coach."""

    def __init__(self, lesson: Lesson, desk: Selection, bar: Sequence[Button]) -> None:
        super().__init__()
        self.lesson, self.desk, self.seat = lesson, desk, desk.seat
        self.number = -1  # of the step; there is none until the battle is ready for the first
        self.done = True  # the player's part of it
        self.finished = False
        self._since = 0  # how many events had been told when it began
        self._labels = {button.id: button.label for button in bar}
        self.seat.thinker, desk.veto = self, self._veto

    @property
    def step(self) -> LessonStep | None:
        return self.lesson.steps[self.number] if self.number >= 0 and not self.finished else None

    @property
    def asking(self) -> LessonStep | None:
        """The step, while the player has yet to take it."""
        return None if self.done else self.step

    @property
    def _coming(self) -> LessonStep | None:
        return next(iter(self.lesson.steps[self.number + 1 :]), None)

    # Going on.

    def is_ready(self, battle: Battle) -> bool:
        return self.done and not self.finished and not self._is_due()

    def _is_due(self) -> bool:
        """Has the battle come to where the next step begins?"""
        step, coming, battle = self.step, self._coming, self.seat.record.battle
        if battle.over:
            return True
        if step and (until := step.until):
            told = (each for each in battle.events[self._since :] if each.name == until.event)
            if not any(until.who in (None, getattr(each, "who", None)) for each in told):
                return False
        if step and (step.until or step.is_text_only) and (not coming or coming.is_text_only):
            return True
        return bool(battle.decisions)

    def update(self) -> None:
        if (step := self.asking) and step.select and self.desk.selected == [step.select]:
            self.done = True
        if self.done and not self.finished and self.seat.caught_up and self._is_due():
            self._begin_next()

    def _begin_next(self) -> None:
        battle, coming = self.seat.record.battle, self._coming
        while coming and battle.over and not coming.is_text_only:  # there is nobody left to order
            self.number += 1
            coming = self._coming
        self.number, self._since = self.number + 1, len(battle.events)
        self.done = self.finished = not coming
        if coming and (coming.select or (coming.order and self.desk.selected != [coming.order.who])):
            self.desk.select([])

    def go_on(self) -> None:
        self.done = True

    # What the player may do.

    def _veto(self, orders: Sequence[Order]) -> str | None:
        step = self.asking
        if not (step and step.order and any(_fulfils(order, step.order) for order in orders)):
            self.desk.pick(None)
            return self.refusal
        self.done = True
        return None

    def allows(self, button: Button) -> bool:
        """Is it the one to press now?"""
        cue = self.cue
        return bool(cue and cue.button and is_named(button, cue.button))

    @property
    def refusal(self) -> str:
        if self.finished:
            return "This lesson is over. In a real battle, every choice is yours."
        cue = self.cue
        return f"Not just now. {self.wording(cue)} to go on." if cue else "Watch for a moment."

    def wording(self, cue: LessonTarget) -> str:
        if cue.button:
            return f"Press “{self._labels.get(cue.button, cue.button)}”"
        return f"Click {cue.figure or 'the marked square'}"

    @property
    def cue(self) -> LessonTarget | None:
        """What to click next, from wherever the player has got to."""
        step, desk = self.asking, self.desk
        if not step:
            stopped = not self.finished and self.seat.waiting and not self._is_due()
            return LessonTarget(button=PLAY_ON) if stopped else None
        if step.is_text_only or step.press:
            return LessonTarget(button=step.press or NEXT)
        who = step.order.who if step.order else step.select
        if [figure.name for figure in desk.figures] == [who] and step.order:
            return self._way_to(step.order)
        if desk.menu:  # it may hide the figure
            return LessonTarget(button=desk.menu)
        if desk.mode and desk.mode.verb is Verb.CAST:  # a click on the figure would cast at it
            return LessonTarget(button=OrderButton.CAST)
        return LessonTarget(figure=who)

    def _way_to(self, task: LessonOrder) -> LessonTarget:
        desk, view = self.desk, self.desk.view
        at = Pointing(task.to) if task.to else Pointing(view.figure(task.target or "").at, task.target)
        opener = OrderButton.of(None if task.do == "move" else Verb(task.do))
        if desk.mode or not desk.menu:
            orders = desk.intend(desk.figures[0], at, False).orders
            if any(_fulfils(order, task) for order in orders):
                return LessonTarget(square=task.to) if task.to else LessonTarget(figure=task.target)
        return LessonTarget(button=task.using if desk.menu is opener and task.using else opener)


def _fulfils(order: Order, task: LessonOrder) -> bool:
    if task.do == "move":
        return isinstance(order, Go) and order == Go(task.who, task.to, task.target)
    wanted = Act(task.who, Verb(task.do), (task.target,) if task.target else (), task.using, task.to)
    return isinstance(order, Act) and wanted == replace(order, using=task.using and order.using, why="")


def is_named(button: Button, name: str) -> bool:
    """By its id. A lesson's author may also name any button by how its label begins."""
    return button.id == name or button.label.startswith(name)
