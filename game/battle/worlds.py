"""The one place where esper's current world, a module global, is switched."""

import itertools
import weakref

import esper

_numbers = itertools.count()


class World:
    """`with world:` makes it current. It is deleted when nothing refers to it any more."""

    def __init__(self) -> None:
        self._name = f"world {next(_numbers)}"
        self._outer: list[str] = []
        with self:
            weakref.finalize(self, esper.delete_world, self._name).atexit = False

    def __enter__(self) -> None:
        self._outer.append(esper.current_world)
        esper.switch_world(self._name)

    def __exit__(self, *_: object) -> None:
        esper.switch_world(self._outer.pop())
