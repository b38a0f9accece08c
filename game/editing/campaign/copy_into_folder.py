"""Copying a scenario or a warband into a campaign's folder, with all that it needs, and never over a file."""

from pathlib import Path

from game.content.files.file_kinds import WARBAND
from game.content.files.file_names import unused_path
from game.content.files.toml_reader import TomlFile
from game.content.files.writing import UserFile
from game.content.scenario.warband import Warband
from game.editing.definitions import self_contained, with_pictures_copied
from game.editing.scenario.document import ScenarioDocument
from game.editing.scenario.toml_format import as_lines


def add_scenario(source: Path, folder: Path) -> str:
    """Returns its name in the campaign. One that is in the folder already is used where it is."""
    document = ScenarioDocument.open(source)
    if source.resolve().is_relative_to(folder.resolve()):
        return source.resolve().relative_to(folder.resolve()).as_posix()
    document.save(path := unused_path(folder, source.stem, ".toml"))
    return path.name


def add_blank_scenario(title: str, folder: Path) -> str:
    document = ScenarioDocument()
    document.change("its name", document.draft.with_keys({"name": title}))
    document.save(path := unused_path(folder, title, ".toml"))
    return path.name


def add_company(warband: Warband, folder: Path) -> str:
    data = TomlFile(warband.text, warband.source).data
    copied = with_pictures_copied(data, warband.folder, folder)
    text = self_contained(warband.text if copied == data else as_lines(copied), folder)
    return UserFile.create(folder, warband.name, ".toml", WARBAND, text.encode()).path.name
