"""What a save holds: a whole `Record`, with its scenario and catalogue, so that it needs no other file."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from game.content.files.errors import plain
from game.match.history import BattleHistory, RoundStart
from game.match.setup import Match
from game.saves import map_picture, validation
from game.saves.archive import Archive, CorruptSave, Label, Parts, archive_bytes, opened
from game.saves.codec import Decoder, Encoder
from game.saves.thumbnail import HIGH, WIDE, Thumbnail, picture_of
from game.text.narration import narrate

_LONGEST_LABEL = 200  # characters of any one text
_EVENTS_AT_ONCE = 12  # an army's step makes hundreds, in a frame that is full already


def keeps_secrets(record: BattleHistory) -> bool:
    """Would a replay show one of its players more than they may know?"""
    match = record.match
    return not record.battle.over and (
        match.hotseat or (match.fog and bool(match.humans) and not match.referee)
    )


@dataclass(frozen=True, slots=True)
class Packed:
    """It shares nothing with the battle, so it can be written while that goes on."""

    label: Label
    parts: Parts
    keepsake: map_picture.Keepsake | None = None

    def to_bytes(self, battle_id: str = "") -> bytes:
        picture = self.keepsake.data if self.keepsake else None
        label = replace(self.label, battle=battle_id)
        return archive_bytes(label, self.parts, **({map_picture.MEMBER: picture} if picture else {}))


class _Past:
    """The lines for a list that mostly grows at its end. Only what is new is encoded."""

    def __init__(self, encode: Callable[[Any], bytes]) -> None:
        self._encode = encode
        self._things: list[object] = []
        self._lines: list[bytes] = []

    def catch_up(self, things: Sequence[object], most: int) -> None:
        same = min(len(things), len(self._things))
        while same and things[same - 1] is not self._things[same - 1]:
            same -= 1
        new = things[same : same + most]
        self._lines[same:] = [self._encode(each) for each in new]
        self._things[same:] = new

    def lines(self, things: Sequence[object]) -> list[bytes]:
        self.catch_up(things, len(things))
        return self._lines.copy()


class Packer:
    """Keep one for a battle that is saved often: each save then costs only what has happened since."""

    def __init__(self) -> None:
        self._encoder = encoder = Encoder()
        self._match = _Past(lambda match: encoder.line(_presentable(match)))
        self._openings, self._events = _Past(encoder.line), _Past(encoder.tagged)
        self._keepsake = cache(map_picture.Keepsake)

    def catch_up(self, record: BattleHistory) -> None:
        """Encode a little more of the past. Called in every frame, it leaves `pack` little to do."""
        self._events.catch_up(record.battle.events, _EVENTS_AT_ONCE)

    def _past(self, record: BattleHistory) -> Parts:
        return {
            "match.json": self._match.lines([record.match]),
            "openings.jsonl": self._openings.lines(record.round_starts),
            "events.jsonl": self._events.lines(record.battle.events),
        }

    def pack(self, record: BattleHistory, name: str = "") -> Packed:
        now = RoundStart(len(record.battle.events), record.battle.snapshot())
        return self._packed(record, name, now.events, self._encoder.line(now))

    def pack_opening(self, record: BattleHistory) -> Packed:
        """As this round began. That has been encoded already, so it is quick enough for any frame."""
        line = self._past(record)["openings.jsonl"][-1]
        return self._packed(record, "", record.round_starts[-1].events, line)

    def _packed(self, record: BattleHistory, name: str, told: int, present: bytes) -> Packed:
        encoder, past = self._encoder, self._past(record)
        parts = {
            **past,
            "events.jsonl": past["events.jsonl"][:told],
            "present.json": [present],
            "watched.json": [encoder.line({side: min(told, seen) for side, seen in record.watched.items()})],
            "picture.json": [encoder.line(picture_of(record))],
        }
        own = record.match.scenario.picture
        keepsake = self._keepsake(own.path) if own else None
        return Packed(_label(record, name), {"shared.jsonl": list(encoder.shared), **parts}, keepsake)


def _presentable(match: Match) -> Match:
    """A file's name can hold anything, and its folder is nobody else's business."""
    picture = match.scenario.picture and replace(match.scenario.picture, path="")
    scenario = replace(match.scenario, source=plain(Path(match.scenario.source).name), picture=picture)
    script = match.script and replace(match.script, source=plain(Path(match.script.source).name))
    return replace(match, scenario=scenario, script=script)


def _label(record: BattleHistory, name: str) -> Label:
    match, battle = record.match, record.battle
    scenario, winners = match.scenario, " and ".join(map(match.player, battle.clock.winners))
    return Label(
        name=(name or scenario.name)[:_LONGEST_LABEL],
        scenario=scenario.name[:_LONGEST_LABEL],
        rules=scenario.rules,
        sides=", ".join(match.player(force.name) for force in scenario.forces if force.recruits)[
            :_LONGEST_LABEL
        ],
        round=max(1, battle.clock.round),
        outcome="" if not battle.over else f"Won by {winners}"[:_LONGEST_LABEL] if winners else "A draw",
        secret=keeps_secrets(record),
        saved=time.time(),
    )


def save_bytes(record: BattleHistory, name: str = "", battle_id: str = "") -> bytes:
    return Packer().pack(record, name).to_bytes(battle_id)


def continues(record: BattleHistory, earlier: BattleHistory) -> bool:
    """Is it the same battle, at the same point or a later one? Then it holds all that `earlier` does."""
    told = earlier.battle.events
    same = _presentable(record.match) == _presentable(earlier.match)
    return same and record.battle.events[: len(told)] == told


def read_save(path: Path) -> BattleHistory:
    with opened(path) as (_, archive):
        decoder = _decoder(archive)
        match = decoder.line(_only(archive, "match.json"), Match)
        validation.check_match(match)
        if own := match.scenario.picture:
            match = replace(
                match, scenario=replace(match.scenario, picture=map_picture.unpacked(own, archive))
            )
        present = decoder.line(_only(archive, "present.json"), RoundStart)
        inspector = validation.Inspector(match, present.state)
        inspector.check_state(present.state)
        record = BattleHistory(match, match.resume(present.state))
        record.watched = decoder.line(_only(archive, "watched.json"), dict[str, int])
        told = record.battle.events
        for line in archive.lines("events.jsonl"):
            told.append(event := decoder.event(line))
            inspector.check_event(event)
            narrate(event)
        if len(told) != present.events or not all(0 <= n <= len(told) for n in record.watched.values()):
            raise CorruptSave("some events are missing")
        for line in archive.lines("openings.jsonl"):
            opening = decoder.line(line, RoundStart)
            inspector.check_state(opening.state)
            earliest = record.round_starts[-1].events if record.round_starts else 0
            if not earliest <= opening.events <= len(told):
                raise CorruptSave("this round does not fit the events")
            record.round_starts.append(opening)
        return record


def read_picture(path: Path) -> Thumbnail | None:
    with opened(path) as (_, archive):
        decoder = _decoder(archive)
        if (line := _only(archive, "picture.json")) == b"null":
            return None
        picture = decoder.line(line, Thumbnail)
        layout = picture.layout
        validation.check_layout(layout)
        if layout.width > WIDE or layout.height > HIGH or not all(layout.holds(t.at) for t in picture.tokens):
            raise CorruptSave("the picture spills over its frame")
        return picture


def _decoder(archive: Archive) -> Decoder:
    decoder = Decoder()
    for line in archive.lines("shared.jsonl"):
        validation.check_record(decoder.share(line))
    return decoder


def _only(archive: Archive, name: str) -> bytes:
    lines = archive.lines(name)
    line = next(lines, b"")
    if next(lines, None) is not None:  # reading to the end also has the zip's checksum checked
        raise CorruptSave("this part should be one line")
    return line
