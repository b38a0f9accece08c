"""A campaign as it is being edited. A draft may have faults, and is immutable: an edit returns a new one."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import ValidationError

from game.content.campaign.form import (
    FORMAT,
    VERDICTS,
    BattleForm,
    CampaignForm,
    EconomyForm,
    EndingForm,
    OutcomeForm,
)
from game.content.files.errors import bad_input
from game.content.files.file_kinds import is_campaign_data
from game.content.files.toml_reader import Form, TomlFile
from game.content.names import folded
from game.editing.scenario.draft import Keys

KeyPath = tuple[str | int, ...]  # the keys and indices that lead to a value
STORY_TABLES: dict[str, type[Form]] = {"battles": BattleForm, "endings": EndingForm}
LINK_KEYS = {"battles": "next", "endings": "ending"}  # the key of an outcome that names each table's ids
# The lists of tables, each with the key that an entry cannot do without.
ENTRY_KEYS = {
    "intro": "text",
    "offer": "text",
    "briefing": "text",
    "text": "text",
    "shop": "item",
    "without": "who",
}
_REQUIRED: dict[type[Form], Keys] = {
    BattleForm: {"scenario": "x", "won": {}, "lost": {}},
    EndingForm: {"title": "x"},
}
_KEPT_EMPTY = ("won", "lost")


@dataclass(frozen=True, slots=True)
class UnreadValue:
    """A faulty value, or that of an unknown key. It stays in the file until it is replaced or removed."""

    value: object


@dataclass(frozen=True, slots=True)
class CampaignDraft:
    keys: Keys  # in their standard spelling and their longest form, with no defaults
    # By table and id, the id in the original text, so that a renamed battle keeps its comments.
    origins: Mapping[tuple[str, str], str] = field(default_factory=dict, compare=False)

    def get(self, path: KeyPath, default: Any = None) -> Any:
        node: Any = self.keys
        try:
            for part in path:
                node = node[part]
        except (LookupError, TypeError):
            return default
        return default if isinstance(node, UnreadValue) else node

    def value(self, path: KeyPath) -> Any:
        """With the form's default in place of a key that is left out."""
        return self.get(path, _default_at(path))

    def ids(self, table: str) -> list[str]:
        return list(self.get((table,), ()))

    def outcome_paths(self) -> Iterator[KeyPath]:
        return (("battles", key, verdict) for key in self.ids("battles") for verdict in VERDICTS)

    def with_value(self, path: KeyPath, value: object) -> "CampaignDraft":
        """None, an empty value or the default removes the key. A path that has gone changes nothing."""
        if path[0] in STORY_TABLES and path[2:] and self.get(path[:2]) is None:
            return self
        try:
            return replace(self, keys=_with(self.keys, path, None if value == _default_at(path) else value))
        except (LookupError, TypeError):
            return self

    def with_added(self, path: KeyPath, item: object) -> "CampaignDraft":
        return self.with_value(path, [*self.get(path, ()), item])


def _with(node: Any, path: KeyPath, value: object, depth: int = 0) -> Any:
    if depth == len(path):
        return value
    key = path[depth]
    if isinstance(key, int):
        new = _with(node[key], path, value, depth + 1)
        return [*node[:key], *[new] * (new is not None), *node[key + 1 :]]
    node = node if isinstance(node, Mapping) else {}
    new = _with(node.get(key), path, value, depth + 1)
    if new is None or (new in ("", [], {}) and not _is_kept_empty(path[: depth + 1])):
        return {name: each for name, each in node.items() if name != key}
    return {**node, key: new}


def _is_kept_empty(path: KeyPath) -> bool:
    """A battle, an ending, a definition, and the outcomes that a battle must have."""
    is_named_table = len(path) == 2 and path[0] != "economy"
    return is_named_table or (len(path) == 3 and path[0] == "battles" and path[2] in _KEPT_EMPTY)


def form_at(path: KeyPath) -> type[Form] | None:
    """The form of the table at a path, if its keys are edited one by one."""
    match path:
        case ():
            return CampaignForm
        case ("economy",):
            return EconomyForm
        case (str(table), str()) if table in STORY_TABLES:
            return STORY_TABLES[table]
        case ("battles", str(), verdict) if verdict in VERDICTS:
            return OutcomeForm
    return None


def _default_at(path: KeyPath) -> object:
    form = form_at(path[:-1])
    fields = form.model_fields.items() if form else ()
    found = (x.default for name, x in fields if (x.alias or name) == path[-1] and not x.is_required())
    return next(found, None)


def read_campaign_draft(file: TomlFile) -> CampaignDraft:
    """Raises BadInput only if it is no campaign that this game can edit. The editor lists any other fault."""
    if not is_campaign_data(file.data):
        raise bad_input(
            file.source, "", "this is not a campaign, since it has no battles. Is it the right file?"
        )
    keys = _read_table(file.data, ())
    unread = any(isinstance(keys.get(each), UnreadValue) for each in ("format", *STORY_TABLES))
    if unread or keys.get("format", FORMAT) > FORMAT:
        file.validate(CampaignForm, FORMAT)
    draft = CampaignDraft(keys, {(table, key): key for table in STORY_TABLES for key in keys.get(table, ())})
    for table, path in link_lists(draft):
        ids = {folded(each): each for each in draft.ids(table)}
        draft = draft.with_value(path, [ids.get(folded(each), each) for each in draft.get(path)])
    return draft


def link_lists(draft: CampaignDraft) -> list[tuple[str, KeyPath]]:
    """Each list of ids, with the table that they are in."""
    lists: list[tuple[str, KeyPath]] = [("battles", ("start",))]
    lists += [(table, (*at, key)) for at in draft.outcome_paths() for table, key in LINK_KEYS.items()]
    return [(table, path) for table, path in lists if draft.get(path)]


def _read_table(table: Keys, path: KeyPath) -> dict[str, Any]:
    form, keys = form_at(path), dict[str, Any]()
    assert form
    for typed, value in table.items():
        key = form.keys_by_folded().get(folded(typed), typed)
        if key in keys:
            keys[typed] = UnreadValue(value)
        elif form_at((*path, key)) and isinstance(value, dict):
            keys[key] = _read_table(value, (*path, key))
        elif not path and key in STORY_TABLES and holds_tables(value):
            keys[key] = {name: _read_table(each, (key, name)) for name, each in value.items()}
        else:
            keys[key] = _read_value(form, key, value)
    keys = {key: value for key, value in keys.items() if value not in (None, {})}
    return keys | {key: {} for key in _KEPT_EMPTY if form is BattleForm and key not in keys}


def holds_tables(value: object) -> bool:
    return isinstance(value, dict) and all(isinstance(each, dict) for each in value.values())


def _read_value(form: type[Form], key: str, value: object) -> object:
    with suppress(ValidationError):
        read = form.model_validate({**_REQUIRED.get(form, {}), key: value})
        if key == "joins" and isinstance(read, OutcomeForm):
            return [each.file_keys() for each in read.joins] or None
        return read.model_dump(by_alias=True, exclude_defaults=key != "format").get(key)
    return UnreadValue(value)


def blank_campaign() -> CampaignDraft:
    """Its economy gives a level every battle or two, so that a short story has room to grow."""
    economy = {
        "experience": 3,
        "wages": 10,
        "training_price": 0.04,
        "training_days": 0.1,
        "recovery_price": 0.5,
        "recovery_days": 0.25,
        "magic_price": 0.25,
    }
    endings = {"victory": {"title": "Victory"}, "defeat": {"title": "Defeat", "won": False}}
    return CampaignDraft({"format": FORMAT, "level": 2, "gold": 100, "economy": economy, "endings": endings})
