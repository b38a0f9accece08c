"""Tools for the tests of saves. `python -m tests.saves.helpers` notes the stored fields after one is added.

With `sample` it also makes this format's sample, which is never to be made again once it is released.
"""

import io
import json
import random
import re
import sys
import zipfile
from dataclasses import MISSING, fields, is_dataclass, replace
from enum import Enum
from itertools import count
from typing import Literal, get_args, get_origin, get_type_hints

from game.battle import events
from game.battle.world import COMPONENT_TYPES
from game.content.files.file_kinds import SAVE
from game.content.files.file_names import file_stem
from game.content.files.writing import UserFile
from game.content.names import NameIndex
from game.content.scenario.script import ScriptLine
from game.match import library
from game.match.history import BattleHistory, RoundStart
from game.match.setup import Match
from game.saves import listing
from game.saves.archive import FORMAT
from game.saves.codec import Encoder, field_defaults, tag_of
from game.saves.save_and_load import save_bytes
from game.saves.thumbnail import Thumbnail
from tests.support import SAMPLES

FIELDS = SAMPLES / "save-fields.json"
_MAX_STEPS = 50_000


def stored_kinds():
    """Every dataclass that a save can hold, by where it is: its tag, or the field that holds it."""
    logged = [
        each for each in vars(events).values() if isinstance(each, type) and issubclass(each, events.Event)
    ]
    waiting = [("match", Match), ("stop", RoundStart), ("picture", Thumbnail)]
    waiting += [(f"component {tag}", kind) for tag, kind in sorted(COMPONENT_TYPES.items())]
    waiting += [(f"event {tag_of(kind)}", kind) for kind in logged if kind is not events.Event]
    found = {}
    for place, hint in waiting:
        waiting += [(place, each) for each in get_args(hint)]
        if isinstance(hint, type) and is_dataclass(hint) and hint not in found.values():
            place = (
                place
                if place.startswith("component") or not isinstance(getattr(hint, "tag", 0), str)
                else hint.tag
            )
            found[place] = hint
            hints = get_type_hints(hint)
            waiting += [
                (f"{place}.{each.name}".replace("component ", ""), hints[each.name]) for each in fields(hint)
            ]
    return found


def stored_fields():
    """By class and field: its default, or false, and every enum value or literal that it can hold."""
    found = {
        "script line": {f.alias or name: [not f.is_required()] for name, f in ScriptLine.model_fields.items()}
    }
    for name, kind in sorted(stored_kinds().items()):
        hints = get_type_hints(kind)
        found[name] = {
            field: [default is not MISSING and _as_stored(default), *_words(hints[field])]
            for field, default in field_defaults(kind).items()
        }
    return found


def _as_stored(default):
    encoder = Encoder()
    line = encoder.line(default)
    return (encoder.shared[-1] if encoder.shared else line).decode().replace('"', "'")


def _words(hint):
    if get_origin(hint) is Literal:
        return list(get_args(hint))
    if isinstance(hint, type) and issubclass(hint, Enum):
        return [each.value for each in hint]
    return [word for each in get_args(hint) for word in _words(each)]


def classes_in(value):
    """Every dataclass that a value holds, at any depth."""
    found, seen, waiting = set(), {}, [value]
    while waiting:
        if id(each := waiting.pop()) not in seen:
            seen[id(each)] = each
            if is_dataclass(each):
                found.add(type(each))
                waiting += [getattr(each, field.name) for field in fields(each)]
            elif isinstance(each, NameIndex | dict):
                waiting += getattr(each, "entries", each).items()
            elif isinstance(each, list | tuple):
                waiting += each
    return found


def write_save(path, history, name=""):
    UserFile.seen(path, SAVE).write(save_bytes(history, name))


def named_path(name):
    """Where the first save of that name goes."""
    return listing.saves_folder() / f"{file_stem(name)}.tbsave"


def played(match, rounds, segment=0):
    history = BattleHistory(match)
    return play_on(history, rounds, segment)


def play_on(history, rounds=10**6, segment=0):
    """To the end of so many rounds and then into the next. Players give no orders."""
    battle, steps = history.battle, count()
    while not battle.over and (battle.clock.round, battle.clock.segment) < (rounds + 1, segment):
        assert next(steps) < _MAX_STEPS, "the battle hangs"
        for decision in list(battle.decisions):
            battle.ready(decision.side)
        history.step()
    return history


def whole(history):
    """All that it holds, to compare."""
    battle = history.battle
    catalogue = history.match.scenario.catalogue
    catalogue = catalogue.tables, {table: dict(each.entries) for table, each in catalogue.indexes().items()}
    match = replace(history.match, scenario=replace(history.match.scenario, source=""))
    return match, catalogue, battle.snapshot(), battle.events, history.round_starts, history.watched


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return packed.getvalue()


def edit(path, member, old, new):
    parts = members(path)
    parts[member], changes = re.subn(old, lambda _: new, parts[member], count=1)
    assert changes
    path.write_bytes(zipped(parts))


_NONSENSE = (None, -1, 0, 7, 400, 10**12, 1.5, True, "", "Nobody", "\x1b[2J", [], [999, 999], [[-5, 2]], {})


def garbled(parts, seed, name=None):
    """Sound JSON in a sound zip, with one value changed or dropped."""
    rng = random.Random(seed)
    name = name or rng.choice([*parts, "present.json", "present.json", "shared.jsonl"])
    lines = parts[name].split(b"\n")
    at = rng.randrange(len(lines))
    holder = [json.loads(lines[at])]
    places, waiting = [], [holder]
    while waiting:
        node = waiting.pop()
        for key in node if isinstance(node, dict) else range(len(node)):
            places.append((node, key))
            waiting += [node[key]] * isinstance(node[key], list | dict)
    node, key = rng.choice(places)
    alike = [each for each in _NONSENSE if type(each) is type(node[key]) and each != node[key]]
    if rng.random() < 0.1 and node is not holder:
        del node[key]
    else:
        node[key] = rng.choice(alike if alike and rng.random() < 0.7 else _NONSENSE)
    lines[at] = json.dumps(holder[0]).encode()
    return zipped({**parts, name: b"\n".join(lines)})


if __name__ == "__main__":
    rows = (f"{json.dumps(name)}: {json.dumps(row)}" for name, row in stored_fields().items())
    FIELDS.write_text("{\n" + ",\n".join(rows) + "\n}\n")
    if "sample" in sys.argv:
        sample = Match(library.load("barrow"), 7, options={"fog": True}).with_ai_only()
        write_save(SAMPLES / f"format-{FORMAT}.tbsave", played(sample, 3, 5), "A sample")
