"""Reads the lessons, and lists the events and keys that they may name."""

from game.battle import events
from game.content.files.errors import BadInput
from game.content.scenario.lesson import Lesson, LessonVocabulary, lesson_folders, read_lesson
from game.match import library
from game.window.keys.commands import BATTLE, COMMANDS, EVERYWHERE

KEYS = {command.name: command.key for group in (BATTLE, EVERYWHERE) for command in COMMANDS[group]}
_EVENTS = (
    each for each in vars(events).values() if isinstance(each, type) and issubclass(each, events.Event)
)
LESSON_VOCABULARY = LessonVocabulary(
    library.VOCABULARY, sorted({kind.name for kind in _EVENTS if kind is not events.Event}), KEYS
)


def read_lessons() -> dict[str, Lesson | BadInput]:
    """Return the lessons by id, in order. A damaged one maps to its error, so the others still load."""
    lessons: dict[str, Lesson | BadInput] = {}
    for id, folder in lesson_folders().items():
        try:
            lessons[id] = read_lesson(id, folder, LESSON_VOCABULARY)
        except BadInput as error:
            lessons[id] = error
    return lessons
