"""The base classes of components, and an esper world. No other module switches esper's current world."""

import itertools
import weakref
from operator import itemgetter
from typing import TYPE_CHECKING, ClassVar, TypeVar

import esper

T = TypeVar("T")
C = TypeVar("C", bound="Component")
COMPONENT_TYPES: dict[str, type["Component"]] = {}  # by tag
_world_numbers = itertools.count()


class Component:
    """Plain data that belongs to one entity. Any dataclass that subclasses this is copied and saved."""

    __slots__ = ()
    tag: ClassVar[str]  # its key in a save
    public: ClassVar[bool] = False  # whether the figure's foes may see it

    def __init_subclass__(cls) -> None:
        if cls.__module__ == __name__:
            return  # PublicComponent is only a base class, and has no tag
        # `dataclass(slots=True)` builds each class twice, so a class may replace itself.
        known = COMPONENT_TYPES.get(cls.tag, cls)
        if (known.__module__, known.__name__) != (cls.__module__, cls.__name__):
            raise TypeError(f"{known.__name__} and {cls.__name__} have the same tag")
        COMPONENT_TYPES[cls.tag] = cls


class PublicComponent(Component):
    __slots__ = ()
    public = True


class Components(dict[type[Component], Component]):
    """One entity's components, by class, outside any world."""

    __slots__ = ()

    @classmethod
    def of(cls, *components: Component | None) -> "Components":
        """A later component replaces an earlier one of its class."""
        return cls({type(each): each for each in components if each is not None})

    def public(self) -> "Components":
        return Components({kind: each for kind, each in self.items() if kind.public})

    if TYPE_CHECKING:

        def __getitem__(self, kind: type[C]) -> C: ...

        def get(self, kind: type[C]) -> C | None: ...  # type: ignore[override]


class World:
    """`with world:` makes this esper's current world. The esper world is deleted with this object."""

    def __init__(self) -> None:
        self._name = f"world {next(_world_numbers)}"
        self._outer: list[str] = []
        self.kinds: set[type] = set()  # every class of component that `create` and `add` have been given
        with self:
            weakref.finalize(self, esper.delete_world, self._name).atexit = False

    def __enter__(self) -> None:
        self._outer.append(current := esper.current_world)
        if current is not self._name:
            esper.switch_world(self._name)

    def __exit__(self, *_: object) -> None:
        if (outer := self._outer.pop()) is not self._name:
            esper.switch_world(outer)

    def create(self, *components: object) -> int:
        """The world must be current, as for `add`."""
        self.kinds.update(map(type, components))
        return esper.create_entity(*components)

    def add(self, entity: int, component: object) -> None:
        self.kinds.add(type(component))
        esper.add_component(entity, component)

    def query(self, kind: type[T]) -> list[tuple[int, T]]:
        """Each entity that has such a component, the oldest first. esper's own order is arbitrary."""
        with self:
            return sorted(esper.get_component(kind), key=itemgetter(0))

    def all(self, kind: type[T]) -> list[T]:
        return [each for _, each in self.query(kind)] if kind in self.kinds else []

    def components(self, entity: int) -> Components:
        with self:
            found: tuple[object, ...] = esper.components_for_entity(entity)
        return Components({type(each): each for each in found if isinstance(each, Component)})
