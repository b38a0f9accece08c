"""Putting one of a scenario's units or kinds of trap into the user's library."""

from pathlib import Path

from game.content.catalogue.catalogue import TABLES
from game.content.files.file_kinds import LIBRARY
from game.content.files.toml_reader import read_text
from game.content.files.writing import UserFile
from game.content.library.reading import Library, library_folder
from game.content.scenario.form import FORMAT
from game.editing.definitions import with_pictures_copied, with_rows
from game.editing.scenario.definition_copier import DefinitionCopier, own_tables
from game.editing.scenario.draft import ScenarioDraft


def put_in_library(
    library: Library, draft: ScenarioDraft, name: str, folder: Path, table: str = "units"
) -> tuple[str, Path]:
    """Returns its name there, and its file. It takes along what it refers to, and its picture in `folder`.

    It replaces the library's one of the same name, in a file that is backed up. Nothing else there changes.
    """
    held = {each: {key: row.keys for key, row in library.rows(each).items()} for each in TABLES}
    old = library.rows(table).get(getattr(library.catalogue, table).name_of(name) or "")
    held[table] = {key: keys for key, keys in held[table].items() if not old or keys is not old.keys}
    copier = DefinitionCopier(own_tables(draft), held)
    name = copier.copy(table, name)
    new = {
        each: {heading: keys for heading, keys in rows.items() if heading not in held[each]}
        for each, rows in copier.tables.items()
    }
    new = with_pictures_copied(new, folder, library_folder())
    if old:
        file = UserFile.seen(Path(old.file.source), LIBRARY)
        file.write(with_rows(read_text(file.path), new).encode())
    else:
        text = with_rows(f"format = {FORMAT}\n", new)
        file = UserFile.create(library_folder(), name, ".toml", LIBRARY, text.encode())
    return name, file.path
