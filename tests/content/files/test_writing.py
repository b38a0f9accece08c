import ast
import errno
import os
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from game.content.files import backups
from game.content.files.errors import BadInput
from game.content.files.file_kinds import DRAFT, SCENARIO
from game.content.files.file_names import file_stem, unused_path
from game.content.files.folders import user_folder
from game.content.files.writing import Conflict, Overwrite, UserFile
from tests.support import ROOT


def scenario(number):
    return b'name = "Version %d"\n[map]\nrows = "."\n' % number


def contents(folder):
    return {each.name: each.read_bytes() for each in folder.iterdir()}


@pytest.fixture
def path(tmp_path):
    (tmp_path / "a.toml").write_bytes(scenario(0))
    return tmp_path / "a.toml"


def test_a_file_is_written_with_its_folder_and_then_replaced(tmp_path):
    file = UserFile(tmp_path / "new" / "a.json", DRAFT)
    file.write(b"one")
    file.write(b"two")
    assert contents(tmp_path / "new") == {"a.json": b"two"}


@pytest.mark.parametrize(
    ("there", "least", "cause"),
    [
        (scenario(1), Overwrite.SAME_KIND, "it already exists"),
        (b'figures = [{ unit = "orc" }]', Overwrite.ANYTHING, "is not a scenario"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", Overwrite.ANYTHING, "is not a scenario"),
    ],
)
def test_an_unseen_file_is_replaced_only_as_far_as_asked_and_then_backed_up(path, there, least, cause):
    for overwrite in Overwrite:
        path.write_bytes(there)
        if overwrite.value < least.value:
            with pytest.raises(Conflict, match=cause):
                UserFile(path, SCENARIO).write(scenario(2), overwrite)
            assert contents(path.parent) == {"a.toml": there}
        else:
            backup = UserFile(path, SCENARIO).write(scenario(2), overwrite)
            assert (path.read_bytes(), backup.read_bytes()) == (scenario(2), there)
            assert backups.latest(path).read_bytes() == there


def test_a_read_only_file_needs_force_and_an_empty_one_does_not(path):
    path.chmod(0o444)
    with pytest.raises(Conflict, match="read-only"):
        UserFile.seen(path, SCENARIO).write(scenario(1), Overwrite.SAME_KIND)
    path.chmod(0o644)
    path.write_bytes(b"")
    assert UserFile(path, SCENARIO).write(scenario(1)) is None


def test_a_version_that_came_after_the_one_seen_is_neither_replaced_nor_deleted(path):
    file = UserFile.seen(path, SCENARIO)
    path.write_bytes(scenario(1))
    for change in (lambda: file.write(scenario(2), Overwrite.SAME_KIND), file.delete):
        with pytest.raises(Conflict, match="changed by another program"):
            change()
    assert contents(path.parent) == {"a.toml": scenario(1)}


def test_routine_saves_keep_the_last_version_and_the_one_that_was_opened(path):
    file = UserFile.seen(path, SCENARIO)
    for number in range(1, 20):
        file.write(scenario(number))
    wanted = {"a.toml": scenario(19), "a.toml.bak": scenario(18), "a.toml.1.bak": scenario(0)}
    assert contents(path.parent) == wanted


def test_backups_are_bounded_and_the_original_is_among_them(path):
    for number in range(1, 31):
        UserFile(path, SCENARIO).write(scenario(number), Overwrite.ANYTHING)
    assert set(contents(path.parent).values()) == set(map(scenario, (0, 25, 26, 27, 28, 29, 30)))


def test_at_the_limit_of_kept_versions_it_refuses_rather_than_drop_one(path):
    for number in range(backups.MAX_KEPT):
        path.write_bytes(b"notes %d" % number)
        UserFile(path, SCENARIO).write(scenario(1), Overwrite.ANYTHING)
    path.write_bytes(b"one more")
    with pytest.raises(BadInput, match="limit of 20 kept versions"):
        UserFile(path, SCENARIO).write(scenario(1), Overwrite.ANYTHING)
    assert {b"one more", *(b"notes %d" % n for n in range(20))} <= set(contents(path.parent).values())


@pytest.mark.parametrize("seed", range(8))
def test_whatever_two_editors_and_another_program_do_no_outside_version_is_lost(seed, path):
    chance, outside = Random(seed), set()
    editors = [UserFile.seen(path, SCENARIO) for _ in range(2)]
    for number in range(1, 36):
        before = path.read_bytes()
        if chance.random() < 0.2 and before not in outside:
            path.write_bytes(scenario(number))
            outside.add(scenario(number))
            continue
        editor = chance.choices(editors, [8, 1])[0]
        try:
            editor.write(scenario(number))
        except Conflict:
            assert path.read_bytes() == before
            editor.write(scenario(number), Overwrite.ANYTHING_AND_KEEP)
            outside.add(before)
        assert backups.latest(path).read_bytes() == before
        assert outside <= set(contents(path.parent).values())
        assert len(contents(path.parent)) <= 2 + backups.MAX_EARLIER + len(outside)


@pytest.mark.parametrize("fails_at", range(3))
def test_a_full_disk_at_any_step_loses_nothing_and_leaves_no_temporary_file(path, monkeypatch, fails_at):
    calls = iter(range(10))

    def full(_):
        if next(calls) == fails_at:
            raise OSError(errno.ENOSPC, "No space left on device")

    backups.latest(path).write_bytes(b"older")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BadInput, match=r"a\.toml: it cannot be saved \(No space left"):
        UserFile(path, SCENARIO).write(scenario(1), Overwrite.ANYTHING_AND_KEEP)
    found = contents(path.parent)
    assert (found.pop("a.toml"), found.pop("a.toml.bak")) == (scenario(0), b"older")
    assert set(found) <= {"a.toml.kept-1.bak"}


def test_trying_again_and_again_pushes_no_backup_out(path, monkeypatch):
    for number in range(1, 7):
        UserFile(path, SCENARIO).write(scenario(number), Overwrite.ANYTHING)
    rename = Path.replace

    def in_use(source, target):
        if target.name == path.name:
            raise PermissionError(errno.EACCES, "In use")
        rename(source, target)

    monkeypatch.setattr(Path, "replace", in_use)
    for _ in range(6):
        with pytest.raises(BadInput, match="In use"):
            UserFile(path, SCENARIO).write(scenario(7), Overwrite.ANYTHING)
    assert set(contents(path.parent).values()) == set(map(scenario, (0, 2, 3, 4, 5, 6)))


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and modes")
def test_a_link_stays_a_link_and_a_private_files_backup_is_private(path):
    path.chmod(0o600)
    (link := path.with_name("link.toml")).symlink_to(path)
    backup = UserFile.seen(link, SCENARIO).write(scenario(1))
    assert link.is_symlink() and path.read_bytes() == scenario(1)
    assert [each.stat().st_mode & 0o777 for each in (path, backup)] == [0o600, 0o600]


@pytest.mark.parametrize("name", ["a.toml/b.toml", "x" * 300, "."])
def test_a_path_that_cannot_be_written_is_bad_input(path, name):
    with pytest.raises(BadInput, match="cannot be saved"):
        UserFile(path.parent / name, SCENARIO).write(b"new", Overwrite.ANYTHING)


def test_a_command_can_write_though_the_users_folder_cannot_be_made(path, monkeypatch):
    monkeypatch.setenv("TELLING_BLOW_HOME", str(path / "home"))
    UserFile(path.with_name("b.toml"), SCENARIO).write(b"new")
    assert path.with_name("b.toml").read_bytes() == b"new"


def test_three_processes_at_once_lose_none_of_each_others_writes(home):
    program = """
import sys
from game.content.files.file_kinds import REPORT
from game.content.files.folders import user_folder
from game.content.files.writing import UserFile
from game.match.progress import updating_progress
print(flush=True), input()
for number in range(15):
    name = f"{sys.argv[1]} {number}"
    UserFile.create(user_folder("reports"), "bug", ".txt", REPORT, name.encode())
    with updating_progress() as progress:
        progress.lessons.append(name)
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": ROOT}
    games = [subprocess.Popen([sys.executable, "-c", program, name], **pipes) for name in "abc"]
    for game in games:
        game.stdout.readline()
    for game in games:
        game.stdin.write(b"\n")
        game.stdin.flush()
    assert [(game.communicate(), game.returncode)[1] for game in games] == [0, 0, 0]
    wanted = {f"{name} {number}" for name in "abc" for number in range(15)}
    assert {each.decode() for each in contents(home / "reports").values()} == wanted
    assert all(f'"{name}"' in (home / "progress.toml").read_text() for name in wanted)


_CHANGES_A_FILE = {
    *("write_text", "write_bytes", "touch", "unlink", "rmdir", "truncate", "symlink_to", "hardlink_to"),
    *("extract", "extractall", "fdopen", "tofile", "savez", "save_extended"),
}
_MODULES_THAT_DO = {"shutil", "tempfile", "sqlite3", "shelve", "dbm", "subprocess"}
_OS_FUNCTIONS_THAT_DO = {
    "open",
    "remove",
    "rename",
    "renames",
    "replace",
    "removedirs",
    "link",
    "symlink",
    "system",
}
_EXEMPT = {
    "game/content/files/writing.py",
    "game/window/art/disk_cache.py",
}  # the policy; a cache of pictures
_HARMLESS = {
    "from shutil import get_terminal_size",
    "os.open(os.devnull, os.O_WRONLY)",
    "Path(os.devnull).open('wb')",
    "ZipFile(zipped, 'w', ZIP_DEFLATED, compresslevel=3)",  # in memory
}
_OWN_METHODS = (
    "scenes.replace",
    "draft.save",
    "document.save",
    "member.rename",
    "twin.rename",
    "selection.rename",
    "each.rename",
    "actions.rename",
)


def file_changes(source):
    """Every import or call in a module that could change a file."""
    tree = ast.parse(source)
    in_memory = {
        target.id
        for node in ast.walk(tree)
        if isinstance(node, ast.Assign) and "BytesIO(" in ast.unparse(node.value)
        for target in ast.walk(node.targets[0])
        if isinstance(target, ast.Name)
    }
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            module, names = getattr(node, "module", None), {each.name for each in node.names}
            private = module == "game.content.files.writing" and any(name.startswith("_") for name in names)
            from_os = module == "os" and names & (_OS_FUNCTIONS_THAT_DO | _CHANGES_A_FILE)
            if {module, *names} & _MODULES_THAT_DO or private or from_os:
                yield from {ast.unparse(node)} - _HARMLESS
        elif isinstance(node, ast.Call) and _changes_a_file(node, in_memory):
            yield from {ast.unparse(node)} - _HARMLESS


def _changes_a_file(call, in_memory):
    function = ast.unparse(call.func)
    owner, _, name = function.rpartition(".")
    values = [*call.args, *(each.value for each in call.keywords)]
    words = [each.value for each in values if isinstance(each, ast.Constant) and isinstance(each.value, str)]
    if name in ("open", "ZipFile", "FileIO") and any(
        set(w) <= set("rwxabt+") and set(w) - set("rbt") for w in words
    ):
        return True
    if owner and name in ("save", "rename"):
        return not function.endswith(_OWN_METHODS) and not in_memory & set(map(ast.unparse, call.args))
    if owner and name == "replace" and len(call.args) == 1 and not call.keywords:  # a string's takes two
        return not function.endswith(_OWN_METHODS)
    return name in _CHANGES_A_FILE or (owner == "os" and name in _OS_FUNCTIONS_THAT_DO)


def test_no_module_changes_a_file_except_through_the_policy():
    found = {
        name: changes
        for file in (ROOT / "game").rglob("*.py")
        if (name := file.relative_to(ROOT).as_posix()) not in _EXEMPT
        and (changes := list(file_changes(file.read_text(encoding="utf-8"))))
    }
    assert not found, "write through game.content.files.writing.UserFile"


@pytest.mark.parametrize(
    "bypass",
    [
        "path.write_text(text)",
        "open(name, 'w')",
        "path.open(mode='ab')",
        "new.replace(old)",
        "new.rename(old)",
        "os.remove(name)",
        "path.unlink()",
        "import shutil",
        "from os import replace",
        "from game.content.files.writing import _temporary",
        "pygame.image.save(surface, name)",
        "ZipFile(path, 'w')",
    ],
)
def test_a_new_writer_that_goes_round_the_policy_is_found(bypass):
    assert len(list(file_changes(bypass))) == 1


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
