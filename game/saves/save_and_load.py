"""Saves and loads a `BattleHistory`. A save holds its scenario and what that uses of the catalogue."""

import gc
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from game.content.files.errors import printable
from game.match.history import BattleHistory, RoundStart
from game.match.setup import Match
from game.saves import map_picture, validation
from game.saves.archive import CorruptSave, Parts, SaveArchive, SaveLabel, archive_bytes, open_archive
from game.saves.codec import Decoder, Encoder
from game.saves.stored_catalogue import stored_catalogue, whole_catalogue
from game.saves.thumbnail import MAX_HEIGHT, MAX_WIDTH, Thumbnail, thumbnail_of
from game.text.narration import narrate

_MAX_LABEL_LENGTH = 200  # characters of any one text
_EVENTS_AT_ONCE = 12  # per frame; a large battle's step emits hundreds, in a frame that is already busy


def keeps_secrets(history: BattleHistory) -> bool:
    """Whether a replay would show one of its players more than they may know."""
    return not history.battle.over and (history.match.hotseat or history.match.fogs_players)


@dataclass(frozen=True, slots=True)
class PackedSave:
    """Shares nothing with the battle, so it can be written while the battle goes on."""

    label: SaveLabel
    parts: Parts
    picture: map_picture.EmbeddedPicture | None = None

    def to_bytes(self, battle_id: str = "") -> bytes:
        data = self.picture.data if self.picture else None
        label = replace(self.label, battle=battle_id)
        return archive_bytes(label, self.parts, **({map_picture.MEMBER: data} if data else {}))


class _EncodedList:
    """The encoded lines of a list that mostly grows at its end. Only new items are encoded."""

    def __init__(self, encode: Callable[[Any], bytes]) -> None:
        self._encode = encode
        self._items: list[object] = []
        self._lines: list[bytes] = []

    def catch_up(self, items: Sequence[object], limit: int) -> None:
        same = min(len(items), len(self._items))
        while same and items[same - 1] is not self._items[same - 1]:
            same -= 1
        new = items[same : same + limit]
        self._lines[same:] = [self._encode(each) for each in new]
        self._items[same:] = new

    def lines(self, items: Sequence[object]) -> list[bytes]:
        self.catch_up(items, len(items))
        return self._lines.copy()


class _MatchLine:
    """The encoded match. It changes only with the match, or when a new kind of unit joins the battle."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder, self._units, self._line = encoder, set[str](), b""
        self._match: Match | None = None

    def line(self, history: BattleHistory) -> bytes:
        match, units = history.match, {figure.profile.unit for figure in history.battle.figures}
        if match is not self._match or not units <= self._units:
            self._match, self._units = match, self._units | units
            scenario = replace(match.scenario, catalogue=stored_catalogue(match.scenario, self._units))
            self._line = self._encoder.line(_without_paths(replace(match, scenario=scenario)))
        return self._line


class SavePacker:
    """Reuse one for a battle that is saved often: each save then encodes only what is new."""

    def __init__(self) -> None:
        self._encoder = encoder = Encoder()
        self._match = _MatchLine(encoder)
        self._round_starts, self._events = _EncodedList(encoder.line), _EncodedList(encoder.tagged)
        self._embedded_picture = cache(map_picture.EmbeddedPicture)

    def catch_up(self, history: BattleHistory) -> None:
        """Encode a few more events. Called in every frame, it leaves `pack` little to do."""
        self._events.catch_up(history.battle.events, _EVENTS_AT_ONCE)

    def _history_parts(self, history: BattleHistory) -> Parts:
        return {
            "match.json": [self._match.line(history)],
            "openings.jsonl": self._round_starts.lines(history.round_starts),
            "events.jsonl": self._events.lines(history.battle.events),
        }

    def pack(self, history: BattleHistory, name: str = "") -> PackedSave:
        now = history.checkpoint()
        return self._pack(history, name, now.events, self._encoder.line(now))

    def pack_round_start(self, history: BattleHistory) -> PackedSave:
        """Pack the battle as this round began. That is already encoded, so it is fast enough for a frame."""
        line = self._history_parts(history)["openings.jsonl"][-1]
        return self._pack(history, "", history.round_starts[-1].events, line)

    def _pack(self, history: BattleHistory, name: str, event_count: int, present: bytes) -> PackedSave:
        encoder, past = self._encoder, self._history_parts(history)
        watched = {side: min(event_count, seen) for side, seen in history.watched.items()}
        parts = {
            **past,
            "events.jsonl": past["events.jsonl"][:event_count],
            "present.json": [present],
            "watched.json": [encoder.line(watched)],
            "picture.json": [encoder.line(thumbnail_of(history))],
        }
        map_image = history.match.scenario.picture
        embedded = self._embedded_picture(map_image.path) if map_image else None
        return PackedSave(_label(history, name), {"shared.jsonl": list(encoder.shared), **parts}, embedded)


def _without_paths(match: Match) -> Match:
    """The match with its paths cut to safe file names, since the player's folders are private."""
    picture = match.scenario.picture and replace(match.scenario.picture, path="")
    scenario = replace(match.scenario, source=printable(Path(match.scenario.source).name), picture=picture)
    script = match.script and replace(match.script, source=printable(Path(match.script.source).name))
    return replace(match, scenario=scenario, script=script)


def _label(history: BattleHistory, name: str) -> SaveLabel:
    match, battle = history.match, history.battle
    scenario, winners = match.scenario, " and ".join(map(match.player, battle.clock.winners))
    sides = ", ".join(match.player(force.name) for force in scenario.forces if force.recruits)
    return SaveLabel(
        name=(name or scenario.name)[:_MAX_LABEL_LENGTH],
        scenario=scenario.name[:_MAX_LABEL_LENGTH],
        rules=scenario.rules,
        sides=sides[:_MAX_LABEL_LENGTH],
        round=battle.clock.counted_round,
        outcome="" if not battle.over else f"Won by {winners}"[:_MAX_LABEL_LENGTH] if winners else "A draw",
        secret=keeps_secrets(history),
        saved=time.time(),
    )


def save_bytes(history: BattleHistory, name: str = "", battle_id: str = "") -> bytes:
    return SavePacker().pack(history, name).to_bytes(battle_id)


def continues(history: BattleHistory, earlier: BattleHistory) -> bool:
    """Whether `history` is the same battle as `earlier`, at the same point or a later one."""
    events = earlier.battle.events
    same = _without_paths(history.match) == _without_paths(earlier.match)
    return same and history.battle.events[: len(events)] == events


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """All that loading makes is kept, so searching it for garbage again and again only costs time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_no_garbage_collection()
def read_save(path: Path, data: bytes | None = None) -> BattleHistory:
    with open_archive(path, data) as (_, archive):
        decoder = _decoder(archive)
        match = decoder.line(_single_line(archive, "match.json"), Match)
        validation.check_match(match)
        picture = match.scenario.picture and map_picture.extract_picture(match.scenario.picture, archive)
        catalogue = whole_catalogue(match.scenario.catalogue)
        match = replace(match, scenario=replace(match.scenario, picture=picture, catalogue=catalogue))
        present = decoder.line(_single_line(archive, "present.json"), RoundStart)
        validator = validation.SaveValidator(match, present.state)
        validator.check_states([present.state])
        history = BattleHistory(match, match.resume(present.state))
        history.watched = decoder.line(_single_line(archive, "watched.json"), dict[str, int])
        events = history.battle.events
        events += map(decoder.event, archive.lines("events.jsonl"))
        validator.check_events(events)
        for event in events:
            narrate(event)  # fails here, and not in play, on an event that cannot be described
        if len(events) != present.events or not all(0 <= n <= len(events) for n in history.watched.values()):
            raise CorruptSave("some events are missing")
        for line in archive.lines("openings.jsonl"):
            round_start = decoder.line(line, RoundStart)
            earliest = history.round_starts[-1].events if history.round_starts else 0
            if not earliest <= round_start.events <= len(events):
                raise CorruptSave("this round does not fit the events")
            history.round_starts.append(round_start)
        validator.check_states([each.state for each in history.round_starts])
        return history


def read_thumbnail(path: Path) -> Thumbnail | None:
    with open_archive(path) as (_, archive):
        decoder = _decoder(archive)
        if (line := _single_line(archive, "picture.json")) == b"null":
            return None
        thumbnail = decoder.line(line, Thumbnail)
        layout = thumbnail.layout
        validation.check_layout(layout)
        inside = all(layout.contains(token.at) for token in thumbnail.tokens)
        if layout.width > MAX_WIDTH or layout.height > MAX_HEIGHT or not inside:
            raise CorruptSave("the picture spills over its frame")
        return thumbnail


def _decoder(archive: SaveArchive) -> Decoder:
    decoder = Decoder()
    validation.check_records(list(map(decoder.share, archive.lines("shared.jsonl"))))
    return decoder


def _single_line(archive: SaveArchive, name: str) -> bytes:
    lines = archive.lines(name)
    line = next(lines, b"")
    if next(lines, None) is not None:  # reading to the end also verifies the zip's checksum
        raise CorruptSave("this part should be one line")
    return line
