"""Reading a lesson: a folder with a scenario, a script for its dice and foes, and the player's steps."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field

from game.content.files.errors import bad_input
from game.content.files.folders import SCENARIOS
from game.content.files.toml_reader import Form, Name, Point, TomlFile, Whole, read_text, tidy_prose
from game.content.names import match_name
from game.content.scenario.map_reader import check_open_ground
from game.content.scenario.scenario import HUMAN, Scenario, Vocabulary, read_scenario
from game.content.scenario.script import Script, Segment, read_script

FORMAT = 1
LESSONS = SCENARIOS / "lessons"
MAX_PROMPT_LENGTH = 160
VERBS = ("move", "strike", "charge", "shoot", "cast", "guard", "protect", "shove", "trip")
TASKS = {
    "walk": "to",
    "open": "door",
    "search": None,
    "disarm": "to",
    "loot": "to",
    "leave": None,
}  # what each needs
PANELS = ("track", "log")
KEY_PLACEHOLDER = re.compile(r"\{([^{}]*)\}")  # such as {charge}, in a sentence


def _tidy_prompt(text: str) -> str:
    text = " ".join(tidy_prose(text).split())
    if not 1 <= len(text) <= MAX_PROMPT_LENGTH:
        raise ValueError(f"will not do as a prompt; use 1 to {MAX_PROMPT_LENGTH} characters")
    return text


PromptText = Annotated[str, AfterValidator(_tidy_prompt)]


class LessonTarget(Form):
    """Something to point at. Exactly one field is given."""

    figure: Name | None = None
    square: Point | None = None
    door: Name | None = None
    button: Name | None = None  # how its label begins
    segment: Segment | None = None
    panel: Name | None = None


class LessonOrder(Form):
    """An order that the player is to give."""

    who: Name
    do: Name
    target: Name | None = None
    to: Point | None = None
    using: Annotated[Name | None, Field(alias="with")] = None


class LessonTask(Form):
    """A task that the player is to give the whole of an exploring party."""

    do: Name
    to: Point | None = None
    door: Name | None = None


class AwaitedEvent(Form):
    event: Name
    who: Name | None = None


class LessonStep(Form):
    """The player selects, orders or presses something, or only reads. Then the battle continues."""

    say: PromptText
    point: LessonTarget | None = None
    select: Name | None = None
    order: LessonOrder | None = None
    task: LessonTask | None = None
    march: Name | None = None  # the figure to move forward in the marching order
    press: Name | None = None
    until: AwaitedEvent | None = None

    @property
    def is_text_only(self) -> bool:
        return not (self.select or self.order or self.task or self.march or self.press)


class LessonForm(Form):
    format: Annotated[Whole, Field(ge=1)] = FORMAT
    name: Name
    moral: PromptText
    steps: Annotated[list[LessonStep], Field(max_length=40)]


@dataclass(frozen=True, slots=True)
class LessonVocabulary:
    """The valid names that the higher layers supply."""

    vocabulary: Vocabulary
    events: Collection[str]
    keys: Collection[str]


@dataclass(frozen=True, slots=True)
class Lesson:
    id: str
    name: str
    moral: str
    scenario: Scenario
    script: Script
    steps: tuple[LessonStep, ...]


def lesson_folders() -> dict[str, Path]:
    """The folders by id, in order. An id is the folder's name without its leading number."""
    found = [(re.match(r"(\d*)-?(.*)", path.parent.name), path) for path in LESSONS.glob("*/lesson.toml")]
    ranked = sorted((int(name[1] or 0), name[2], path.parent) for name, path in found if name)
    return {name or folder.name: folder for _, name, folder in ranked}


def read_lesson(id: str, folder: Path, names: LessonVocabulary) -> Lesson:
    path = folder / "lesson.toml"
    file = TomlFile(read_text(path), str(path))
    form = file.validate(LessonForm, FORMAT)
    scenario = read_scenario(folder / "scenario.toml", names.vocabulary)
    if scenario.unplayable or sum(force.control == HUMAN for force in scenario.forces) != 1:
        fault = 'a lesson needs two sides with figures, and just one with control = "human". Make it so.'
        raise bad_input(scenario.source, "sides", fault)
    script = read_script(folder / "script.toml", scenario)
    checker = _StepChecker(file, scenario, names)
    if not form.steps:
        file.report(["steps"], "there are none. Add a [[steps]] table.")
    with file.at("moral"):
        form.moral = checker.check_keys(form.moral)
    for i, step in enumerate(form.steps):
        checker.check_step(step, "steps", i)
    file.raise_problems()
    return Lesson(id, form.name, form.moral, scenario, script, tuple(form.steps))


class _StepChecker:
    """Checks each name in a step, and replaces it with the scenario's spelling."""

    def __init__(self, file: TomlFile, scenario: Scenario, names: LessonVocabulary) -> None:
        self.file, self.scenario, self.names = file, scenario, names
        self.figures = [recruit.name for force in scenario.forces for recruit in force.recruits]
        self.own = {r.name: r for force in scenario.forces if force.control == HUMAN for r in force.recruits}

    def check_keys(self, text: str) -> str:
        return KEY_PLACEHOLDER.sub(lambda key: f"{{{match_name('key', key[1], self.names.keys)}}}", text)

    def check_step(self, step: LessonStep, *location: str | int) -> None:
        at = self.file.at
        if sum(map(bool, (step.select, step.order, step.task, step.march, step.press))) > 1:
            self.file.report(
                location, "it asks for several things. Keep one of select, order, task, march and press."
            )
        with at(*location, "say"):
            step.say = self.check_keys(step.say)
        with at(*location, "select"):
            step.select = step.select and match_name("figure of the player's", step.select, self.own)
        with at(*location, "march"):
            step.march = step.march and match_name("figure of the player's", step.march, self.own)
        if step.task:
            with at(*location, "task"):
                self._check_task(step.task)
        if step.point:
            with at(*location, "point"):
                self._check_target(step.point)
        if step.order:
            with at(*location, "order"):
                self._check_order(step.order)
        if until := step.until:
            with at(*location, "until"):
                actors = [*self.figures, *(force.name for force in self.scenario.forces)]
                until.event = match_name("event", until.event, self.names.events)
                until.who = until.who and match_name("figure or side", until.who, actors)

    def _check_target(self, target: LessonTarget) -> None:
        if len(target.model_fields_set) != 1:
            raise ValueError(f"it must point at one thing. Give one of: {', '.join(target.key_names())}.")
        target.figure = target.figure and match_name("figure", target.figure, self.figures)
        target.panel = target.panel and match_name("panel", target.panel, PANELS)
        target.door = target.door and self._door_name(target.door)
        if target.square:
            check_open_ground(target.square, self.scenario.layout, "pointer")

    def _door_name(self, name: str) -> str:
        return match_name("door", name, [each.name for each in self.scenario.layout.doors if each.name])

    def _check_task(self, task: LessonTask) -> None:
        task.do = match_name("task", task.do, TASKS)
        if task.model_fields_set - {"do"} != set(filter(None, [needed := TASKS[task.do]])):
            cure = f"Give {needed}, and no other key." if needed else "Remove the other keys."
            raise ValueError(f'these keys do not suit the task "{task.do}". {cure}')
        task.door = task.door and self._door_name(task.door)
        if task.to:
            check_open_ground(task.to, self.scenario.layout, "task")

    def _check_order(self, order: LessonOrder) -> None:
        order.who = match_name("figure of the player's", order.who, self.own)
        order.do = match_name("order", order.do, VERBS)
        order.target = order.target and match_name("figure", order.target, self.figures)
        if order.do == "guard":
            if order.target or order.to:
                raise ValueError("a guard has nothing to click. Remove its target or square.")
        elif bool(order.target) == bool(order.to) or (order.to and order.do not in ("move", "cast")):
            raise ValueError("it needs one thing to click. Give a target or, to move or cast, to = [x, y].")
        if order.to:
            check_open_ground(order.to, self.scenario.layout, "order")
        if order.using:
            recruit = self.own[order.who]
            if order.do == "cast":
                kind, known = "spell", [spell.name for spell in recruit.spells]
            else:
                kind, known = "weapon", [weapon.title for weapon in recruit.profile.weapons]
            order.using = match_name(f"{kind} of {recruit.name}'s", order.using, known)
        elif order.do == "cast":
            raise ValueError('it names no spell. Add one, like with = "sleep".')
