"""Reading a lesson: a folder with a scenario, a script for its dice and foes, and the steps to be taken."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field

from game.content.catalogue.profile import Recruit
from game.content.files.errors import bad_input
from game.content.files.folders import SCENARIOS
from game.content.files.toml_reader import Form, Name, Point, TomlFile, Whole, read_text, tidy_prose
from game.content.names import choose
from game.content.scenario.map_reader import check_open_ground
from game.content.scenario.scenario import HUMAN, Scenario, Vocabulary, read_scenario
from game.content.scenario.script import Script, Segment, read_script

FORMAT = 1
LESSONS = SCENARIOS / "lessons"
MOST_LETTERS = 160
VERBS = ("move", "strike", "charge", "shoot", "cast")
PANELS = ("track", "log")
KEY = re.compile(r"\{([^{}]*)\}")  # such as {charge}, in a sentence


def _sentences(text: str) -> str:
    text = " ".join(tidy_prose(text).split())
    if not 1 <= len(text) <= MOST_LETTERS:
        raise ValueError(f"will not do as a prompt; use 1 to {MOST_LETTERS} characters")
    return text


Sentences = Annotated[str, AfterValidator(_sentences)]


class Target(Form):
    """Something to point at. Just one of these is given."""

    figure: Name | None = None
    square: Point | None = None
    button: Name | None = None  # how its label begins
    segment: Segment | None = None
    panel: Name | None = None


class Task(Form):
    """An order that the player is to give."""

    who: Name
    do: Name
    target: Name | None = None
    to: Point | None = None
    using: Annotated[Name | None, Field(alias="with")] = None


class Awaited(Form):
    event: Name
    who: Name | None = None


class Step(Form):
    """The player selects, orders or presses, or else only reads. Then the battle plays on."""

    say: Sentences
    point: Target | None = None
    select: Name | None = None
    order: Task | None = None
    press: Name | None = None
    until: Awaited | None = None

    @property
    def is_read(self) -> bool:
        return not (self.select or self.order or self.press)


class LessonForm(Form):
    format: Annotated[Whole, Field(ge=1)] = FORMAT
    name: Name
    moral: Sentences
    steps: Annotated[list[Step], Field(max_length=40)]


@dataclass(frozen=True, slots=True)
class Terms:
    """The names that the layers above have to offer."""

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
    steps: tuple[Step, ...]


def lesson_folders() -> dict[str, Path]:
    """In order, by id, which is the folder's name less the number in front."""
    found = [(re.match(r"(\d*)-?(.*)", path.parent.name), path) for path in LESSONS.glob("*/lesson.toml")]
    ranked = sorted((int(name[1] or 0), name[2], path.parent) for name, path in found if name)
    return {name or folder.name: folder for _, name, folder in ranked}


def read_lesson(id: str, folder: Path, terms: Terms) -> Lesson:
    path = folder / "lesson.toml"
    document = TomlFile(read_text(path), str(path))
    form = document.fill(LessonForm, FORMAT)
    scenario = read_scenario(folder / "scenario.toml", terms.vocabulary)
    if scenario.unplayable or sum(force.control == HUMAN for force in scenario.forces) != 1:
        fault = 'a lesson needs two sides with figures, and just one with control = "human". Make it so.'
        raise bad_input(scenario.source, "sides", fault)
    script = read_script(folder / "script.toml", scenario)
    proofs = _Proofs(document, scenario, terms)
    if not form.steps:
        document.report(["steps"], "there are none. Add a [[steps]] table.")
    with document.at("moral"):
        form.moral = proofs.sentences(form.moral)
    for i, step in enumerate(form.steps):
        proofs.step(step, "steps", i)
    document.finish()
    return Lesson(id, form.name, form.moral, scenario, script, tuple(form.steps))


class _Proofs:
    """Checks each name in a step, and spells it as the scenario does."""

    def __init__(self, document: TomlFile, scenario: Scenario, terms: Terms) -> None:
        self.document, self.scenario, self.terms = document, scenario, terms
        self.figures = [recruit.name for force in scenario.forces for recruit in force.recruits]
        self.own = {r.name: r for force in scenario.forces if force.control == HUMAN for r in force.recruits}

    def sentences(self, text: str) -> str:
        return KEY.sub(lambda key: f"{{{choose('key', key[1], self.terms.keys)}}}", text)

    def step(self, step: Step, *place: str | int) -> None:
        at = self.document.at
        if sum(map(bool, (step.select, step.order, step.press))) > 1:
            self.document.report(place, "it asks for several things. Keep one of select, order and press.")
        with at(*place, "say"):
            step.say = self.sentences(step.say)
        with at(*place, "select"):
            step.select = step.select and choose("figure of the player's", step.select, self.own)
        if step.point:
            with at(*place, "point"):
                self._target(step.point)
        if step.order:
            with at(*place, "order"):
                self._task(step.order)
        if until := step.until:
            with at(*place, "until"):
                names = [*self.figures, *(force.name for force in self.scenario.forces)]
                until.event = choose("event", until.event, self.terms.events)
                until.who = until.who and choose("figure or side", until.who, names)

    def _target(self, target: Target) -> None:
        if len(target.model_fields_set) != 1:
            raise ValueError(f"it must point at one thing. Give one of: {', '.join(Target.key_names())}.")
        target.figure = target.figure and choose("figure", target.figure, self.figures)
        target.panel = target.panel and choose("panel", target.panel, PANELS)
        if target.square:
            check_open_ground(target.square, self.scenario.layout, "pointer")

    def _task(self, task: Task) -> None:
        task.who = choose("figure of the player's", task.who, self.own)
        task.do = choose("order", task.do, VERBS)
        task.target = task.target and choose("figure", task.target, self.figures)
        if bool(task.target) == bool(task.to) or (task.to and task.do not in ("move", "cast")):
            raise ValueError("it needs one thing to click. Give a target or, to move or cast, to = [x, y].")
        if task.to:
            check_open_ground(task.to, self.scenario.layout, "order")
        if task.using:
            task.using = _means(self.own[task.who], task.do, task.using)
        elif task.do == "cast":
            raise ValueError('it names no spell. Add one, like with = "sleep".')


def _means(recruit: Recruit, do: str, typed: str) -> str:
    if do == "cast":
        return choose(f"spell of {recruit.name}'s", typed, [spell.name for spell in recruit.spells])
    return choose(f"weapon of {recruit.name}'s", typed, [weapon.title for weapon in recruit.profile.weapons])
