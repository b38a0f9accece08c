"""Writes a campaign's draft as TOML. Only what has changed is rewritten, so the author's comments stay."""

import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, InlineTable

from game.content.campaign.form import CampaignForm
from game.content.catalogue.catalogue import TABLES
from game.content.files.errors import BadInput
from game.content.files.file_kinds import is_campaign_data
from game.content.files.toml_reader import TomlFile
from game.content.names import folded
from game.editing.campaign.draft import (
    ENTRY_KEYS,
    STORY_TABLES,
    CampaignDraft,
    KeyPath,
    UnreadValue,
    form_at,
    holds_tables,
    read_campaign_draft,
)
from game.editing.scenario.draft import Keys
from game.editing.scenario.toml_format import as_key, as_lines
from game.editing.scenario.toml_patch import comments_in, keeping_tail, key_as_typed, set_keys

_KEY = r"""[ \t]*(?:[\w-]+|"(?:\\.|[^"\\\n])*"|'[^'\n]*')[ \t]*"""
# A heading, with the comments and blank lines above it.
_HEADING = re.compile(
    rf"^(?P<above>(?:[ \t]*(?:#.*)?\n)*)[ \t]*\[\[?(?P<table>{_KEY})(?:\.(?P<id>{_KEY}))?(?:\.{_KEY})*\]\]?[ \t]*(?:#.*)?$",  # noqa: E501
    re.MULTILINE,
)
_NAME_LISTS = ("start", "next", "ending", "set", "if", "unless", "who")


def _written(key: str, value: Any) -> Any:
    """A key's value as the file has it. A list of one is written as that one, if it is a name or a text."""
    if isinstance(value, UnreadValue):
        return value.value
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, list) and key in ENTRY_KEYS:
        main = ENTRY_KEYS[key]
        order = ("if", "unless", main) if main == "text" else (main, "if", "unless")
        value = [{k: _written(k, each[k]) for k in order if k in each} for each in value if each.get(main)]
        value = [x[main] if len(x) == 1 and isinstance(x[main], str) else x for x in value]
    elif key not in _NAME_LISTS:
        return value
    return value[0] if len(value) == 1 and isinstance(value[0], str) else value


def _table_data(keys: Keys, path: KeyPath) -> dict[str, Any]:
    return {
        key: _table_data(value, (*path, key)) if _has_form(value, (*path, key)) else _written(key, value)
        for key, value in keys.items()
    }


def _has_form(value: object, path: KeyPath) -> bool:
    return isinstance(value, dict) and bool(form_at(path) or (len(path) == 1 and path[0] in STORY_TABLES))


def _dump_table(keys: Keys, path: KeyPath) -> list[str]:
    """Its own lines under its heading, and then its tables."""
    form = form_at(path)
    order = form.key_names() if form else []
    names = sorted(keys, key=lambda key: order.index(key) if key in order else len(order))
    lines, tables = {}, list[str]()
    for key in names:
        if _has_form(keys[key], (*path, key)):
            tables += _dump_table(keys[key], (*path, key))
        elif form is CampaignForm and key in TABLES and holds_tables(keys[key]):
            tables += [f"[{key}.{as_key(name)}]\n{as_lines(row)}" for name, row in keys[key].items()]
        else:
            lines[key] = _written(key, keys[key])
    heading = f"[{'.'.join(as_key(str(each)) for each in path)}]\n" * bool(path)
    return [*[heading + as_lines(lines)] * bool(form), *tables]


def _recognisable(keys: Keys) -> Keys:
    """A file with none of a campaign's own keys would not open again."""
    return keys if is_campaign_data(keys) else {**keys, "start": []}


def dump(draft: CampaignDraft) -> str:
    return "\n".join(_dump_table(_recognisable(draft.keys), ()))


def _keys_in(text: str) -> Keys:
    return read_campaign_draft(TomlFile(text, "")).keys


def rewrite(draft: CampaignDraft, original: CampaignDraft, text: str) -> str:
    """Rewrite `text`, from which `original` was read, so that it holds `draft`."""
    if draft == original:
        return text
    if text == dump(original):  # no comments or layout to keep
        return dump(draft)
    wanted = _keys_in(dump(draft))
    for move_tables in (True, False):
        with suppress(BadInput, TOMLKitError, LookupError, TypeError, ValueError, AttributeError):
            moved = _with_tables_moved(text, draft, original) if move_tables else text
            toml = tomlkit.parse(moved)
            _patch(toml, (), _keys_in(moved), _recognisable(wanted))
            if _keys_in(patched := toml.as_string()) == wanted:
                return patched
    # Some TOML layouts cannot be patched in place. Rewrite the file, with its comments at the top.
    comments = "".join(f"{each}\n" for each in comments_in(text))
    return comments + "\n" * bool(comments) + dump(draft)


def _unquoted(key: str) -> str:
    return next(iter(tomllib.loads(f"{key} = 0")))


def _with_tables_moved(text: str, draft: CampaignDraft, original: CampaignDraft) -> str:
    """Rename, remove and add the headed tables of battles and endings, which tomlkit cannot do in place."""
    text = text.rstrip("\n") + "\n"
    new_ids = {(table, old): key for (table, key), old in draft.origins.items()}
    headings = list(_HEADING.finditer(text))
    ends = [*(each.start() for each in headings), len(text)]
    parts, after = [text[: ends[0]]], dict[str, int]()
    for heading, end in zip(headings, ends[1:], strict=True):
        table, part = folded(_unquoted(heading["table"])), text[heading.start() : end]
        if heading["id"] and (old := (table, _unquoted(heading["id"]))) in original.origins:
            if old not in new_ids:
                part = heading["above"].rstrip() + "\n" if "#" in heading["above"] else ""
            elif new_ids[old] != old[1]:
                part = text[heading.start() : heading.start("id")] + as_key(new_ids[old])
                part += text[heading.end("id") : end]
        after[table] = len(parts)
        parts.append(part)
    for table in STORY_TABLES:
        for key in (each for each in draft.ids(table) if (table, each) not in draft.origins):
            added = _dump_table(draft.get((table, key)), (table, key))
            parts[after.get(table, -1)] += "".join(f"\n{each}" for each in added)
    return "".join(parts)


def _patch(table: Any, path: KeyPath, old: Keys, new: Keys) -> None:
    form = form_at(path)
    for key in (each for each in {**new, **old} if old.get(each) != new.get(each)):
        existing, at = table.get(key_as_typed(table, form, key)), (*path, key)
        if (
            _has_form(new.get(key), at)
            and isinstance(existing, Mapping)
            and not isinstance(existing, InlineTable)
        ):
            with keeping_tail(existing):
                _patch(existing, at, old.get(key, {}), new[key])
            continue
        before, after = (_table_data({key: x[key]} if key in x else {}, path) for x in (old, new))
        if isinstance(existing, AoT) or (isinstance(existing, Array) and comments_in(existing.as_string())):
            before, after = (_as_lists(x, isinstance(existing, AoT)) for x in (before, after))
        set_keys(table, form, before, after)


def _as_lists(keys: Keys, of_tables: bool) -> dict[str, Any]:
    """A list with comments in it stays a list, even of one, and [[tables]] stay tables."""
    return {
        key: [
            {ENTRY_KEYS[key]: each} if of_tables and isinstance(each, str) else each
            for each in (value if isinstance(value, list) else [value])
        ]
        for key, value in keys.items()
    }
