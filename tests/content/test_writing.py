import errno
import os

import pytest

from game.content.errors import BadInput
from game.content.folders import user_folder
from game.content.writing import file_stem, unused_path, write_atomically


def test_a_file_is_written_with_its_folder_and_then_replaced(tmp_path):
    path = tmp_path / "new" / "a.toml"
    write_atomically(path, b"one")
    write_atomically(path, b"two")
    assert [(each.name, each.read_bytes()) for each in path.parent.iterdir()] == [("a.toml", b"two")]


def test_a_full_disk_loses_nothing_and_leaves_nothing(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "a.toml"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BadInput, match=r"a\.toml: it cannot be saved \(No space left"):
        write_atomically(path, b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


def test_a_folder_that_cannot_be_made_is_bad_input(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(BadInput, match="cannot be saved"):
        write_atomically(tmp_path / "file" / "a.toml", b"new")


@pytest.mark.parametrize(
    ("title", "stem"),
    [
        ("Hild's Raiders", "hilds-raiders"),
        ("../up/and\\out: *?", "up-and-out"),
        ("Дружина Éowyn", "дружина-éowyn"),
        ("...", "untitled"),
        ("NUL", "nul-file"),
        ("x" * 80, "x" * 48),
    ],
)
def test_a_title_gives_a_safe_name(title, stem):
    assert file_stem(title) == stem


def test_a_name_that_is_taken_gets_a_number(tmp_path):
    (tmp_path / "band.toml").touch()
    assert unused_path(tmp_path, "Band!", ".toml") == tmp_path / "band-2.toml"


def test_the_users_folder_can_be_moved(home):
    assert user_folder("warbands") == home / "warbands"
