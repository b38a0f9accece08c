"""The lessons on offer."""

from game.battle import events
from game.content.files.errors import BadInput
from game.content.scenario.lesson import Lesson, LessonVocabulary, lesson_folders, read_lesson
from game.match import library
from game.window.keys.commands import BATTLE, COMMANDS, EVERYWHERE

KEYS = {command.name: command.key for group in (BATTLE, EVERYWHERE) for command in COMMANDS[group]}
_KINDS = (each for each in vars(events).values() if isinstance(each, type) and issubclass(each, events.Event))
TERMS = LessonVocabulary(
    library.VOCABULARY, sorted({kind.name for kind in _KINDS if kind is not events.Event}), KEYS
)


def read_course() -> dict[str, Lesson | BadInput]:
    """By id, in order. A damaged one gives its fault, and hides no other."""
    course: dict[str, Lesson | BadInput] = {}
    for id, folder in lesson_folders().items():
        try:
            course[id] = read_lesson(id, folder, TERMS)
        except BadInput as error:
            course[id] = error
    return course
