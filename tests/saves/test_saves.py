import errno
import json
import os
import random
import re
import subprocess
import sys
import time
import zipfile
from contextlib import suppress
from dataclasses import replace
from itertools import product

import pytest

from game.battle import events
from game.battle.components import Identity, Phase
from game.battle.events import Event
from game.content.files.errors import BadInput
from game.content.files.writing import remove_temporaries
from game.content.scenario.character_form import Character
from game.match import library, referee
from game.match.history import BattleHistory, RoundStart
from game.match.setup import Match
from game.saves import archive, codec, listing, upgrade
from game.saves.codec import Decoder, Encoder, tag_of
from game.saves.crash_save import handle_crash
from game.saves.save_and_load import SavePacker, read_save, read_thumbnail
from game.saves.schemas import SHARED, validator_of
from game.saves.thumbnail import Thumbnail, thumbnail_of
from tests.battle import random_battles
from tests.playthroughs.recording import SAVES
from tests.saves import helpers
from tests.saves.helpers import named_path, play_on, played, whole, write_save
from tests.support import ROOT, SAMPLES, scenario


@pytest.fixture(scope="module")
def midway():
    return played(Match(library.load("clearing"), 3).with_ai_only(), 1, 6)


@pytest.fixture
def path(tmp_path, midway):
    write_save(tmp_path / "a.tbsave", midway)
    return tmp_path / "a.tbsave"


def fault(path):
    with pytest.raises(BadInput) as caught:
        read_save(path)
    assert str(caught.value).startswith(str(path))
    return str(caught.value)


class Recorded:
    """Lets the random players step a battle through its record."""

    def __init__(self, history):
        self.record, self.step = history, history.step

    def __getattr__(self, name):
        return getattr(self.record.battle, name)


@pytest.mark.parametrize("seed", range(6))
def test_a_random_battle_saved_at_any_stop_comes_back_whole_and_goes_on_the_same(seed, tmp_path):
    match = random_battles.random_match(seed)
    history, packer = BattleHistory(replace(match, options={"fog": seed >= 3})), SavePacker()
    for _ in range(random.Random(seed).randrange(20, 120)):
        random_battles.take_a_turn(Recorded(history))
        packer.catch_up(history)
    history.watched["Side 0"] = len(history.battle.events) // 2
    (tmp_path / "a").write_bytes(packer.pack(history).to_bytes())
    loaded = read_save(tmp_path / "a")
    assert whole(loaded) == whole(history)
    assert read_thumbnail(tmp_path / "a") == thumbnail_of(history)
    for each in (loaded, history):
        random_battles.play_out(Recorded(each))
    assert whole(loaded) == whole(history)
    (tmp_path / "a").write_bytes(packer.pack(history).to_bytes())
    assert whole(read_save(tmp_path / "a")) == whole(history)


def test_events_keep_their_class_their_witnesses_and_their_copies_of_figures(path):
    history = read_save(path)
    public = history.battle.snapshot().figures[0].public()
    logged = [
        events.Sighted(public[Identity].name, public, witnesses=frozenset({"Heroes"}), retold=True),
        events.RolledOff("Heroes", 3),
        events.SideInitiativeRolled("Heroes", 3, 4, "Torum"),
    ]
    history.battle.events += logged
    write_save(path, history)
    assert read_save(path).battle.events[-3:] == logged


@pytest.mark.parametrize("rules", library.RULE_SETS)
def test_a_referees_rulings_are_kept(rules, tmp_path):
    history = played(Match(library.load("clearing", rules), 2, options={"fog": True}, referee=True), 1)
    referee.add(history.match, history.battle, "Bandits", Character(unit="ogre"), (9, 3))
    referee.set_hit_points(history.battle, "Torum", 55)
    write_save(tmp_path / "a", history)
    assert whole(play_on(read_save(tmp_path / "a"), 2)) == whole(play_on(history, 2))


def test_fog_on_the_largest_map_is_kept(tmp_path):
    sides = [{"name": f"Side {x}", "figures": [{"unit": "orc", "at": [x, 299]}]} for x in (290, 299)]
    history = played(Match(scenario(sides, ["." * 300] * 300), options={"fog": True}), 0)
    write_save(tmp_path / "a", history)
    assert whole(read_save(tmp_path / "a")) == whole(history)


def test_a_name_cannot_pass_for_the_formats_own_marks():
    assert Decoder().line(Encoder().line({"$shared": 0}), dict[str, int]) == {"$shared": 0}


def test_a_rounds_autosave_goes_on_as_the_battle_does(path, midway):
    path.write_bytes(SavePacker().pack_round_start(midway).to_bytes())
    loaded = read_save(path)
    assert (loaded.battle.clock.round, loaded.battle.clock.segment) == (2, 0)
    assert whole(play_on(loaded, 1, 6)) == whole(midway)


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.tbsave")), ids=lambda path: path.name)
def test_the_sample_of_each_format_opens_whole_and_plays_on(sample):
    history, parts = read_save(sample), helpers.members(sample)
    battle, state = history.battle, json.loads(parts["present.json"])["state"]
    entities = (each for each in state.get("entities", ()) if "identity" in each)
    figures = state.get("figures") or [
        (each["identity"], each["position"], each["health"]) for each in entities
    ]
    assert (history.match.scenario.name, battle.clock.round, battle.clock.segment) == (
        "The Barrow Doors",
        4,
        5,
    )
    assert [each.round for each in history.round_starts] == [0, 1, 2, 3, 4]
    assert [(f.name, list(f.at), f.health.hp) for f in battle.figures] == sorted(
        (identity["name"], place["at"], health["hp"]) for identity, place, health, *_ in figures
    )
    assert len(battle.events) == len(parts["events.jsonl"].splitlines()) > 50
    assert read_thumbnail(sample).tokens
    assert play_on(history, 6).battle.clock.round > 4


def test_the_frozen_saves_hold_every_class_that_the_release_stored():
    held = set()
    for path in SAVES.values():
        history = read_save(path)
        held |= helpers.classes_in(
            [history.match, history.round_starts, history.battle.snapshot(), read_thumbnail(path)]
        )
        held |= helpers.classes_in(history.battle.events)
    released = set(upgrade._TAGS.values()) - {
        "attack",
        "delayed",
    }  # one is abstract, and no sample has the other
    assert released <= {tag_of(kind) for kind in held if hasattr(kind, "tag")}


def test_no_stored_field_is_renamed_removed_or_added_without_a_default():
    """Any of those would stop old saves from opening. The cure is a new format, and a reader for the old."""
    assert (SAMPLES / f"format-{archive.FORMAT}.tbsave").exists()
    now = helpers.stored_fields()
    for kind, old in json.loads(helpers.FIELDS.read_text()).items():
        assert kind in now
        for name, (had_default, *words) in old.items():
            assert name in now[kind], f"{kind}.{name} is gone"
            has_default, *allowed = now[kind][name]
            assert had_default in (False, has_default), f"{kind}.{name} has lost or changed its default"
            assert set(words) <= set(allowed), f"{kind}.{name} has lost a value"
        for name in now[kind].keys() - old.keys():
            assert now[kind][name][0], f"{kind}.{name} needs a default"


@pytest.mark.parametrize(
    ("member", "old", "new", "said"),
    [
        ("label.json", rb'"format": 2', b'"format": 3', "newer Telling Blow"),
        ("label.json", rb'"saved": [\d.]+', b'"saved": 1e99', "date is impossible"),
        ("present.json", rb'"at":\[\d+,\d+\]', b'"at":[500,2]', "[500, 2] is off the map"),
        ("present.json", rb'"side":"Bandits"', b'"side":"Nobody"', 'no side "Nobody"'),
        ("present.json", rb'"hp":\d+', b'"hp":"lots"', "state.entities.2.health.hp will not do"),
        ("present.json", rb'"hp":', b'"luck":1,"hp":', "luck will not do"),
        ("present.json", rb'"\$shared":\d+', b'"$shared":-1', "record that is not there"),
        ("present.json", rb'"morale":', b'"mood":', "mood will not do"),
        ("present.json", rb',"morale":{[^}]*}', b"", 'should have "morale"'),
        ("present.json", rb'"plan":{', b'"last stand":{},"plan":{', 'should not have "last stand"'),
        ("shared.jsonl", rb'"kind":"damage"', b'"kind":"doom"', 'no kind of effect "doom"'),
        ("present.json", rb'"hp":\d+', b'"hp":NaN', "not a number"),
        ("present.json", rb"^", b"[" * 100_000, "makes no sense"),
        ("events.jsonl", rb'"who":"Torum"', b'"who":"Nobody"', 'no figure "Nobody"'),
        ("events.jsonl", rb'\["round"', b'["Popen"', 'no such thing as "Popen"'),
        ("match.json", rb'"briefing":"', rb'"briefing":"\u001b[2J', "control character"),
        ("match.json", rb'"rules":"revised"', b'"rules":"chess"', 'no rule set "chess"'),
        ("shared.jsonl", rb'"count":1,', b'"count":99999,', "no such dice"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_nonsense_inside_is_named(path, member, old, new, said):
    helpers.edit(path, member, old, new)
    assert said in fault(path)


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda figure: figure.gear.ammo.clear(), "ammunition is not counted"),
        (lambda figure: figure.gear.shot_in.update(sling=1), "reloading is not counted"),
        (lambda figure: setattr(figure.health, "hp", 0), "fights on with no power"),
    ],
)
def test_a_figure_whose_parts_disagree_is_refused(tmp_path, spoil, said):
    history = played(Match(library.load("clearing", "balanced"), 1).with_ai_only(), 0)
    spoil(next(each for each in history.battle.figures if each.gear.ammo))
    write_save(tmp_path / "a.tbsave", history)
    assert said in fault(tmp_path / "a.tbsave")


@pytest.mark.parametrize("mask", [b'"in_sight":', b'"explored":', b'"last_round":{"$pairs":[[1,'])
def test_fog_that_reaches_off_the_map_is_refused(path, mask):
    path.write_bytes((helpers.SAMPLES / "format-1.tbsave").read_bytes())
    start = mask + b'{"$hex":"'
    helpers.edit(path, "present.json", re.escape(start), start + b"f" * 2000)
    assert "its fog reaches off the map" in fault(path)


@pytest.mark.parametrize("rules", ["revised", "classic", "balanced"])
def test_whatever_its_clock_says_a_save_is_refused_or_goes_on(tmp_path, rules):
    history = helpers.played(Match(library.load("duel", rules), 1).with_ai_only(), 0, 0)
    clock, path, went_on = history.battle.clock, tmp_path / "a.tbsave", 0
    for clock.phase, clock.round, (clock.segment, clock.interrupted) in product(
        Phase, (0, 1), ((0, False), (10, False), (1, True))
    ):
        write_save(path, history, "A")
        with suppress(BadInput):
            helpers.play_on(read_save(path), 1)
            went_on += 1
    assert went_on > 20


def test_a_save_that_is_cut_short_or_scrambled_is_refused_or_else_unharmed(path, midway):
    sound, rng = path.read_bytes(), random.Random(1)
    for size in (0, 3, 100, len(sound) // 2, len(sound) - 1):
        path.write_bytes(sound[:size])
        assert "damaged" in fault(path)
    for _ in range(20):
        data = bytearray(sound)
        data[rng.randrange(len(data))] ^= 1 << rng.randrange(8)
        path.write_bytes(data)
        try:
            loaded = read_save(path)
        except BadInput:
            continue
        assert whole(loaded) == whole(midway)


def test_a_garbled_save_is_refused_or_else_plays_on(path):
    parts, refused = helpers.members(path), 0
    for seed in range(30):
        path.write_bytes(helpers.garbled(parts, seed))
        try:
            history = read_save(path)
        except BadInput:
            refused += 1
        else:
            play_on(history, 2)
    assert refused > 5


def test_a_zip_bomb_and_a_strangers_zip_are_refused(path, monkeypatch):
    parts = helpers.members(path)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, data in (parts | {"events.jsonl": b" " * (archive.MAX_LINE_BYTES + 9)}).items():
            packed.writestr(name, data)
    assert "far too long" in fault(path)
    monkeypatch.setattr(archive, "MAX_BYTES", 2**20)
    assert "would unpack to more" in fault(path)
    path.write_bytes(helpers.zipped({"word/document.xml": b""}))
    assert "not a saved battle" in fault(path)


def test_a_full_disk_loses_nothing(path, midway, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = path.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BadInput, match="No space left"):
        write_save(path, BattleHistory(midway.match))
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], before)


def test_being_killed_in_the_middle_of_a_save_loses_nothing(path, midway):
    program = """
import os, pathlib, sys, time
from game.content.files.file_kinds import SAVE
from game.content.files.writing import UserFile
os.fsync = lambda _: (print(flush=True), time.sleep(60))
UserFile.seen(pathlib.Path(sys.argv[1]), SAVE).write(b"the next save")
"""
    command = [sys.executable, "-c", program, str(path)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=ROOT) as game:
        game.stdout.readline()
        game.kill()
    assert whole(read_save(path)) == whole(midway)
    (draft,) = path.parent.glob(".*.tmp")
    os.utime(draft, (0, time.time() - 7200))
    write_save(path, midway)  # nor did it leave the lock held
    remove_temporaries(path.parent)
    assert list(path.parent.iterdir()) == [path]


def test_pruning_keeps_the_newest_of_each_kind_and_all_that_it_cannot_read(midway, monkeypatch):
    monkeypatch.setattr(listing, "MAX_AUTOSAVES", {"finished": 1, "under way": 2, "barely begun": 1})
    label, folder = SavePacker().pack(midway).label, listing.autosaves_folder()
    for i, (round, outcome) in enumerate([(5, "")] * 3 + [(9, "A draw")] * 2 + [(1, "")] * 4):
        data = archive.archive_bytes(replace(label, round=round, outcome=outcome, saved=i + 0.5), {})
        folder.mkdir(exist_ok=True)
        (folder / f"{i}.tbsave").write_bytes(data)
    (folder / "odd.tbsave").write_text("?")
    write_save(named_path("Mine"), midway)
    listing.prune(spare=folder / "5.tbsave")
    assert [path.stem for path in listing.saved_battles()] == ["mine", "5", "4", "2", "1", "odd"]


def test_a_picture_under_fog_shows_only_what_the_player_knows():
    scenario, fog = library.load("barrow"), {"fog": True}
    both = dict.fromkeys((force.name for force in scenario.forces), "human")
    assert thumbnail_of(BattleHistory(Match(scenario, 1, both, fog))) is None
    picture = thumbnail_of(played(Match(scenario, 1, options=fog), 0))
    assert {token.side_style for token in picture.tokens} == {0}
    assert picture.unexplored
    assert {picture.layout.ground(at) for at in picture.unexplored} == {"."}


def test_a_bug_outside_a_step_keeps_the_very_moment_unless_that_is_nonsense(path, midway):
    history = read_save(path)
    assert whole(read_save(handle_crash(KeyError("drawing"), history).save)) == whole(midway)
    history.battle.figures[0].position.at = (-9, -9)
    rescued = handle_crash(KeyError("drawing"), history)
    assert "as the round began" in str(rescued)
    assert read_save(rescued.save).battle.snapshot() == midway.round_starts[-1].state


def test_every_stored_class_has_a_validator():
    kinds = [*codec._by_tag(SHARED).values(), *codec._by_tag((Event,)).values(), Match, RoundStart, Thumbnail]
    assert len({id(validator_of(each)) for each in kinds}) == len(kinds) > 100
