"""The base class of events."""

from dataclasses import dataclass, field, fields
from typing import ClassVar, TypeVar, dataclass_transform

T = TypeVar("T")
Terms = tuple[tuple[str, int], ...]  # the parts of a sum, each with its reason
IF_ANY = {"if any": True}  # a field that is printed only when it has a value


@dataclass(slots=True, kw_only=True, repr=False, eq=False)
class Event:
    name: ClassVar[str]  # in `run --json`
    variant: ClassVar[str] = ""  # distinguishes, in a save, the classes that share a name
    round: int = 0
    segment: int = 0
    witnesses: frozenset[str] | None = field(default=None, repr=False)  # sides; None for all
    retold: bool = field(default=False, repr=False)  # made by the fog for one team; a referee skips it

    def __eq__(self, other: object) -> bool:
        same_class = type(other) is type(self)
        return same_class and all(getattr(self, f.name) == getattr(other, f.name) for f in fields(self))

    def __repr__(self) -> str:
        shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
        return f"{type(self).__name__}({', '.join(shown)})"

    @classmethod
    def tag(cls) -> str:
        return f"{cls.name}: {cls.variant}" if cls.variant else cls.name

    def as_json(self) -> dict[str, object]:
        shown = (f for f in fields(self) if f.repr and (f.metadata != IF_ANY or getattr(self, f.name)))
        return {"event": self.name, **{each.name: getattr(self, each.name) for each in shown}}


@dataclass_transform(field_specifiers=(field,))
def event_class(cls: type[T]) -> type[T]:
    """A dataclass that inherits `==` and `repr`: generating them for a hundred classes slows every start."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # or dataclass writes one from the signature, which is slow
    return dataclass(slots=True, repr=False, eq=False)(cls)
