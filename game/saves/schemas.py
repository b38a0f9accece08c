"""The pydantic validator of each stored class.

A `TypeAdapter` works out afresh every class that its own refers to, which took longer than reading a long
save. Here each class's schema is made once, and a shared record's only if the save holds one.
"""

from collections.abc import Mapping
from dataclasses import MISSING, Field, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import ConfigDict, TypeAdapter
from pydantic_core import CoreSchema, SchemaValidator, core_schema

from game.battle.world import COMPONENT_TYPES, Components
from game.content.catalogue.records import Record
from game.content.catalogue.token_picture import TokenPicture
from game.content.notation import HitDice

SHARED = (Record, TokenPicture, HitDice)  # hit dice, because they are keys
_CONFIG = ConfigDict(extra="forbid", arbitrary_types_allowed=True)


@cache
def validator_of(kind: Any) -> SchemaValidator:
    return SchemaValidator(_dataclass_schema(kind) if is_dataclass(kind) else _schema(kind))


@cache
def _schema(hint: Any) -> CoreSchema:
    origin, inside = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        choices: list[Any] = [_schema(each) for each in inside if each is not NoneType]
        either = core_schema.union_schema(choices) if choices[1:] else choices[0]
        return core_schema.nullable_schema(either) if NoneType in inside else either
    if origin is Literal:
        return core_schema.literal_schema(list(inside))
    if origin is tuple:
        items = [_schema(each) for each in inside if each is not ...]
        return core_schema.tuple_schema(items, variadic_item_index=0 if ... in inside else None)
    if origin is list:
        return core_schema.list_schema(_schema(inside[0]))
    if origin is frozenset:
        return core_schema.frozenset_schema(_schema(inside[0]))
    if origin in (dict, Mapping):
        return core_schema.dict_schema(_schema(inside[0]), _schema(inside[1]))
    if hint is Components:
        return _components_schema()
    if _is_shared(hint):
        return core_schema.no_info_plain_validator_function(
            lambda value: value if type(value) is hint else validator_of(hint).validate_python(value)
        )
    if isinstance(hint, type) and is_dataclass(hint):
        return _dataclass_schema(hint)
    # In a list, since a type with a configuration of its own takes none from its adapter.
    listed: Any = TypeAdapter(list[hint], config=_CONFIG).core_schema
    schema: CoreSchema = listed["items_schema"]
    return schema


def _is_shared(hint: Any) -> bool:
    return isinstance(hint, type) and issubclass(hint, SHARED)


def _dataclass_schema(kind: Any) -> CoreSchema:
    hints = get_type_hints(kind, localns={kind.__name__: kind}, include_extras=True)
    arguments = [
        core_schema.dataclass_field(each.name, _with_default(_schema(hints[each.name]), each))
        for each in fields(kind)
    ]
    return core_schema.dataclass_schema(
        kind,
        core_schema.dataclass_args_schema(kind.__name__, arguments, extra_behavior="forbid"),
        [each.name for each in fields(kind)],
        post_init=hasattr(kind, "__post_init__"),
        slots=hasattr(kind, "__slots__"),
    )


def _with_default(schema: CoreSchema, field: Field[Any]) -> CoreSchema:
    if field.default_factory is not MISSING:
        return core_schema.with_default_schema(schema, default_factory=field.default_factory)
    return (
        schema if field.default is MISSING else core_schema.with_default_schema(schema, default=field.default)
    )


def _components_schema() -> CoreSchema:
    """In JSON, an object whose keys are component tags."""
    kinds: dict[str, Any] = COMPONENT_TYPES
    by_tag = {tag: core_schema.typed_dict_field(_schema(kind), required=False) for tag, kind in kinds.items()}
    return core_schema.no_info_after_validator_function(
        lambda row: Components(zip(map(type, row.values()), row.values(), strict=True)),
        core_schema.typed_dict_schema(by_tag, extra_behavior="forbid"),
    )
