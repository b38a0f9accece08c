"""What Windows and macOS do differently. Each difference is simulated, so the tests run on any system."""

import errno
import io
import os
import shutil
import sys
from pathlib import Path, PureWindowsPath

import pytest

from game.cli import main, streams
from game.content.campaign.bundle import read_bundle
from game.content.campaign.listing import campaign_folder
from game.content.files import file_names, writing
from game.content.files.errors import BadInput
from game.content.files.file_kinds import SCENARIO
from game.content.files.file_names import path_fault
from game.content.files.folders import SCENARIOS, user_folder
from game.content.files.writing import UserFile
from game.content.files.zips import zip_bytes
from game.editing.campaign.document import CampaignDocument
from game.editing.draft_writer import DraftWriter
from game.saves import listing
from game.saves.save_and_load import read_save
from tests.campaign.helpers import MILL

SAVING = ["run", "duel", "--rounds", "1", "--save"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")


@pytest.fixture
def windows_names(monkeypatch):
    monkeypatch.setattr(file_names, "_THIS_SYSTEM", "universal")


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("Why?.tbsave", "Leave out"),
        ("A: gate.tbsave", "Leave out"),
        ("gate.tbsave:stream", "Leave out"),
        ("gate.", "Leave out"),
        ("new./gate.tbsave", "Leave out"),
        ("CON.tbsave", "a device"),
        ("aux/gate.tbsave", "a device"),
        ("é" * 200, "too long"),
    ],
    ids=range(8),
)
def test_a_name_that_the_system_refuses_is_refused(windows_names, refusal, name, fault):
    assert fault in refusal(*SAVING, name)
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    "line",
    [
        "run duel --survivors Why?.toml",
        "generate -o Why?.toml",
        "export duel -o Why?.png",
        "import pit.json -o Why?.toml",
    ],
)
def test_every_command_checks_the_name_that_it_writes(windows_names, refusal, line):
    Path("pit.json").write_text('{"rects": [{"x": 0, "y": 0, "w": 3, "h": 3}], "doors": []}')
    assert "Leave out" in refusal(*line.split())


def test_a_name_is_not_taken_for_a_drive():
    assert "Leave out" in path_fault(PureWindowsPath("C:/maps") / "A: gate.toml")


@pytest.mark.skipif(sys.platform == "win32", reason="no such file can be made")
def test_a_command_may_write_any_name_that_its_own_system_allows(out):
    out(*SAVING, "at 12:30.tbsave")
    assert read_save(Path("at 12:30.tbsave")).match.scenario.figures == 2


@pytest.mark.skipif(sys.platform == "win32", reason="no such folder can be made")
def test_what_exists_keeps_its_name(windows_names, out):
    Path("Why?").mkdir()
    Path("Why?/a: b.tbsave").touch()
    for name in ("Why?/a: b.tbsave", "Why?/new/../Éowyn [2] v1.5.tbsave"):
        out(*SAVING, name)
        assert read_save(Path(os.path.normpath(name))).match.scenario.figures == 2


def test_a_zip_with_such_a_name_can_be_played_and_is_not_half_unpacked(windows_names):
    bundle = read_bundle(MILL)
    old = next(name for name in bundle.texts if name != bundle.main)
    texts = {name.replace(old, "why?.toml"): x.replace(old, "why?.toml") for name, x in bundle.texts.items()}
    Path("mill.zip").write_bytes(zip_bytes(texts, bundle.pictures))
    assert read_bundle(Path("mill.zip")).texts == texts
    with pytest.raises(BadInput, match=r'"why\?\.toml" will not do'):
        CampaignDocument.open(Path("mill.zip"))
    assert not campaign_folder().exists()


def scanner(monkeypatch, refusals):
    """Every rename and deletion is refused so many times before it works."""
    monkeypatch.setattr(writing, "_RETRY_WAIT", 0)
    for name in ("replace", "rename", "unlink"):
        real, tries = getattr(Path, name), {}

        def change(path, *arguments, real=real, tries=tries, **options):
            tries[path] = tries.get(path, 0) + 1
            if tries[path] <= refusals and path.parent.name == "here":
                raise PermissionError(errno.EACCES, "Access is denied")
            return real(path, *arguments, **options)

        monkeypatch.setattr(Path, name, change)


def test_a_file_that_a_scanner_has_open_for_a_moment_is_replaced_backed_up_and_deleted(monkeypatch):
    Path("a.toml").write_bytes(b"old")
    Path("a.toml.bak").write_bytes(b"older")
    file = UserFile.seen(Path("a.toml").absolute(), SCENARIO)
    scanner(monkeypatch, 3)
    file.write(b"new")
    assert {each.read_bytes() for each in Path().iterdir()} == {b"new", b"old", b"older"}
    file.delete()
    assert not file.path.exists()


def test_a_file_that_stays_open_is_left_as_it_was(monkeypatch):
    Path("a.toml").write_bytes(b"old")
    scanner(monkeypatch, 1000)
    with pytest.raises(BadInput, match="Close any program that has it open"):
        UserFile.seen(Path("a.toml").absolute(), SCENARIO).write(b"new")
    assert Path("a.toml").read_bytes() == b"old"


def test_windows_code_for_a_closed_pipe_is_no_error(monkeypatch, capsys):
    class ClosedPipe(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    class Windows:
        platform = "win32"
        stdout = property(lambda _: sys.stdout)

    monkeypatch.setattr(streams, "sys", Windows())
    monkeypatch.setattr(sys, "stdout", ClosedPipe())
    assert (main([*SAVING, "a.tbsave"]), capsys.readouterr().err) == (0, "")
    assert read_save(Path("a.tbsave")).match.scenario.figures == 2


@pytest.mark.parametrize(
    "line", ["--help", "balance", "simulate duel -n 2 --jobs 1", "check nothing", "run duel --save a.tbsave"]
)
def test_with_no_standard_streams_a_command_works_and_its_status_says_that_output_was_lost(monkeypatch, line):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert main(line.split()) == 2
    assert Path("a.tbsave").exists() == ("--save" in line)


def test_with_no_standard_streams_the_window_ends_well(monkeypatch):
    monkeypatch.setattr("game.window.launch.launch", lambda _: 0)
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert main([]) == 0


def test_check_expands_the_wildcards_that_the_shell_did_not(out, refusal):
    Path("[old]").mkdir()
    for name in ("b.toml", "a.toml", "._a.toml"):
        shutil.copy(SCENARIOS / "duel.toml", Path("[old]", name))
    lines = out("check", "[old]/*.toml").splitlines()
    assert [Path(line.partition(":")[0]).name for line in lines] == ["a.toml", "b.toml"]
    assert "there is no such file" in refusal("check", "*.toml")


def test_the_files_that_macos_adds_are_not_listed():
    for folder, name in ("saves", "._a.tbsave"), ("autosaves", "._a.tbsave"), ("drafts", "._a.json"):
        user_folder(folder).mkdir(parents=True)
        (user_folder(folder) / name).write_bytes(b"\x00\x05\x16\x07")
    assert (listing.saved_battles(), DraftWriter.abandoned()) == ({}, [])
