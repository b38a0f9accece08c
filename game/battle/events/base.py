"""The base class of events."""

from dataclasses import dataclass, field, fields
from typing import ClassVar

Terms = tuple[tuple[str, int], ...]  # the parts of a sum, each with its reason
IF_ANY = {"if any": True}  # a field that is printed only when it has a value


@dataclass(slots=True, kw_only=True)
class Event:
    name: ClassVar[str]  # in `run --json`
    variant: ClassVar[str] = ""  # distinguishes, in a save, the classes that share a name
    round: int = 0
    segment: int = 0
    witnesses: frozenset[str] | None = field(default=None, repr=False)  # sides; None for all
    retold: bool = field(default=False, repr=False)  # made by the fog for one team; a referee skips it

    @classmethod
    def tag(cls) -> str:
        return f"{cls.name}: {cls.variant}" if cls.variant else cls.name

    def as_json(self) -> dict[str, object]:
        shown = (f for f in fields(self) if f.repr and (f.metadata != IF_ANY or getattr(self, f.name)))
        return {"event": self.name, **{each.name: getattr(self, each.name) for each in shown}}
