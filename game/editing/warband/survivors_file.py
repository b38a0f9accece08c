"""Writing a battle's survivors as a warband's file, with the definitions and pictures that they need."""

import base64
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from game.content.catalogue.catalogue import TABLES, Catalogue, default_catalogue
from game.content.catalogue.raw_tables import Rows
from game.content.catalogue.record_writer import RecordWriter
from game.content.catalogue.renaming import heading_index, renamed
from game.content.catalogue.token_picture import TokenPicture, read_token
from game.content.files.errors import bad_input, collected_warnings, printable
from game.content.files.file_kinds import WARBAND
from game.content.files.file_names import file_stem
from game.content.files.writing import Overwrite, UserFile
from game.content.names import folded
from game.content.scenario.scenario import Force, Scenario
from game.content.scenario.warband import FORMAT, MAX_MEMBERS, parse_warband, warband_folder
from game.editing.definitions import store_picture, with_rows
from game.editing.scenario.toml_format import as_lines
from game.match.library import EFFECT_CHECKS
from game.match.survivors import Survivors


def write_survivors(
    file: UserFile, scenario: Scenario, survivors: Survivors, name: str, overwrite: Overwrite
) -> Path | None:
    """Returns the backup of what the file held before, if there is one."""
    file.check(overwrite)
    return file.write(
        _text(scenario.name, scenario.catalogue, survivors, name, file.path.parent).encode(), overwrite
    )


def keep_survivors(scenario: Scenario, survivors: Survivors, name: str) -> Path:
    return keep_new_warband(scenario.name, scenario.catalogue, survivors, name)


def keep_new_warband(survived: str, catalogue: Catalogue, survivors: Survivors, name: str) -> Path:
    """In a new file among the user's warbands. `survived` is the name of a battle or a campaign."""
    text = _text(survived, catalogue, survivors, name, warband_folder())
    return UserFile.create(warband_folder(), name, ".toml", WARBAND, text.encode()).path


def _text(survived: str, catalogue: Catalogue, survivors: Survivors, name: str, folder: Path) -> str:
    """Its pictures are put in `folder`."""
    if (size := len(survivors.members)) > MAX_MEMBERS:
        raise bad_input(name, "", f"it has {size} survivors, and a warband holds at most {MAX_MEMBERS}.")
    comments = [f"The survivors of {survived}."]
    comments += [f"Lost: {who} ({fate})." for who, fate in survivors.lost.items()]
    needs, figures = _Needs(catalogue, survivors, folder), []
    for who, form in survivors.members.items():
        keys = {"name": form.name} | form.file_keys()
        keys["token"] = needs.token_name(survivors.tokens.get(who))
        figures.append({key: value for key, value in keys.items() if value is not None})
    renamed(figures, needs.add)
    head = "".join(f"# {printable(line)}\n" for line in comments)
    head += as_lines({"format": FORMAT, "name": name} | ({} if figures else {"figures": []}))
    text = with_rows("\n".join([head, *(f"[[figures]]\n{as_lines(keys)}" for keys in figures)]), needs.rows)
    if figures:
        with collected_warnings():
            parse_warband(text, name, EFFECT_CHECKS, folder)  # it must read back
    return text


def _sent_rows(force: Force) -> Rows:
    try:
        rows = TypeAdapter(dict[str, dict[str, dict[str, Any]]])
        return rows.validate_json(force.warband.definitions) if force.warband else {}
    except ValidationError:
        raise bad_input(
            force.name, "", "its definitions are damaged in this save. Load an earlier one."
        ) from None


class _Needs:
    """The definitions that are not the shipped ones. They come from records, since a save holds no more."""

    def __init__(self, catalogue: Catalogue, survivors: Survivors, folder: Path) -> None:
        self._catalogue, self._folder, self._force = catalogue, folder, survivors.force
        self._sent: Rows = _sent_rows(self._force)
        self._visited: set[tuple[str, str]] = set()
        self.rows: dict[str, dict[str, Any]] = {table: {} for table in TABLES}

    def add(self, table: str, typed: str) -> str:
        """With all that it refers to. A warband's own definition comes before the scenario's."""
        sent, index = self._sent.get(table, {}), getattr(self._catalogue, table)
        name = index.name_of(typed)
        heading = heading_index(sent).get(typed) or (name and heading_index(sent).get(name))
        if not (heading or name) or (table, heading or name) in self._visited:
            return typed
        self._visited.add((table, heading or name))
        if heading:
            row = self.rows[table][heading] = self._sent_row(sent[heading], heading)
        else:
            record, shipped = index.entries[name], getattr(default_catalogue(), table).entries.get(name)
            if shipped and self._force.warband:  # a scenario's house rule does not follow a visitor home
                record = shipped
            row = RecordWriter(self.token_name).row(record)
            if record != shipped:
                self.rows[table][name] = row
        renamed(row, self.add)
        return typed

    def _sent_row(self, row: dict[str, Any], heading: str) -> dict[str, Any]:
        kept = {key: value for key, value in row.items() if folded(key) != "token"}
        if kept == row:
            return row
        own = (each.profile for each in self._force.recruits if folded(each.profile.unit) == folded(heading))
        tokens = (each.token for each in (*own, self._catalogue.units.get(heading)) if each and each.token)
        name = self.token_name(next((each for each in tokens if each.name in row.values()), None))
        return kept | ({"token": name} if name else {})

    def token_name(self, token: TokenPicture | None) -> str | None:
        """A picture that is not in the folder already is written there, from the battle's small copy."""
        if not (token and token.data):
            return None
        try:
            if read_token(self._folder, token.name) == token:
                return token.name
        except ValueError:
            pass  # the name would lead out of this folder
        try:
            name = f"{file_stem(Path(token.name).stem)}.webp"
            return store_picture(base64.b64decode(token.data), name, self._folder)
        except ValueError:
            return None  # the copy is damaged, so the figure has its miniature
