"""Finding the file that a name on the command line refers to."""

import glob
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from game.content.campaign.listing import campaign_named
from game.content.files.errors import BadInput, bad_input, quoted, warn
from game.content.files.file_kinds import SCENARIO, WARBAND
from game.content.files.file_names import has_folder
from game.content.files.toml_reader import peek_strings
from game.content.names import folded, nearest, suggestion
from game.content.scenario.warband import Warband, read_warband, saved_warband_paths
from game.match import library
from game.saves import listing
from game.saves.archive import SUFFIX, is_save

NOT_A_SAVE = "this is a scenario, not a saved battle. Play it first, or make a save with `run --save`."
_SUFFIXES = (".toml", SUFFIX)


class _Candidate(NamedTuple):
    path: Path
    what: str


def find_file(name: str, scenarios: bool = True, saves: bool = False) -> Path:
    """A name with a folder or an extension is a path. A bare name with several matches gives a warning."""
    if has_folder(name) or (name.casefold().endswith(_SUFFIXES) and os.path.lexists(name)):
        return Path(name)
    found = _candidates(name, scenarios, saves)
    if not found:
        if os.path.lexists(name):
            return Path(name)  # reading it reports what is wrong
        raise _not_found_error(name, scenarios, saves)
    first, *others = found
    if others:
        read = f"{first.what} was read, not {others[0].what}"
        warn(name, f"{read}. For that one, write {_as_typed(others[0].path)}")
    return first.path


def expand_wildcards(names: Iterable[str]) -> Iterator[str]:
    """Windows' shells leave * and ? to the program. A name that matches no file stays as it is."""
    for name in names:
        pattern = name.replace("[", "[[]")  # brackets are plain letters there
        yield from [name] if os.path.lexists(name) else sorted(glob.glob(pattern)) or [name]  # noqa: PTH207


def find_warband(name: str) -> Warband:
    """A file, or else one of the user's warbands, by its file's name or its own."""
    if has_folder(name) or os.path.lexists(name):
        return _read_warband(Path(name))
    titles = {path: _title(path) or path.stem for path in saved_warband_paths()}
    found = [path for path in titles if folded(name) in (folded(path.stem), folded(path.name))]
    found += [path for path, title in titles.items() if folded(title) == folded(name)]
    found += [Path(f"{name}.toml")] * os.path.isfile(f"{name}.toml")  # noqa: PTH113
    if not found:
        known = [*titles.values(), *(each.name for each in Path().glob("*.toml") if WARBAND.matches(each))]
        cure = suggestion(name, known) if known else "Check the name and the folder."
        raise bad_input(name, "", f"there is no such file or saved warband. {cure}")
    return _read_warband(found[0])


def _read_warband(path: Path) -> Warband:
    if os.path.isfile(path) and (is_save(path) or SCENARIO.matches(path)):  # noqa: PTH113
        raise bad_input(path, "", "this is a battle, not a warband. Name a file that has only figures.")
    return read_warband(path, library.EFFECT_CHECKS)


def find_file_or_campaign(name: str) -> Path:
    try:
        return find_file(name)
    except BadInput:
        if path := campaign_named(name):
            return path
        raise


def _candidates(name: str, scenarios: bool, saves: bool) -> list[_Candidate]:
    """Likeliest first."""
    found = [_Candidate(Path(name), "the file in this folder")] * os.path.isfile(name)  # noqa: PTH113 (never raises)
    if name.casefold().endswith(_SUFFIXES):
        return found
    if scenarios:
        found += _scenarios_named(name)
    if saves:
        found += [_Candidate(path, f"your saved battle {path.name}") for path in listing.find_saves(name)]
    for path in (f"{name}{suffix}" for suffix in [".toml"] * scenarios + [SUFFIX] * saves):
        found += [_Candidate(Path(path), f"{path} in this folder")] * os.path.isfile(path)  # noqa: PTH113
    unique: dict[str, _Candidate] = {}
    for each in found:
        unique.setdefault(os.path.realpath(each.path), each)
    return list(unique.values())


def _scenarios_named(name: str) -> Iterator[_Candidate]:
    shipped = library.shipped()
    by_id = folded(name) in map(folded, shipped)  # if so, no file needs opening for its title
    for paths, what in (
        (shipped.values(), "the shipped scenario"),
        (library.user_scenario_paths(), "your own scenario"),
    ):
        matching = [path for path in paths if folded(path.stem) == folded(name)]
        matching += [] if by_id else [path for path in paths if folded(_title(path)) == folded(name) != ""]
        yield from (_Candidate(path, f"{what} {path.stem}") for path in matching)


def _title(path: Path) -> str:
    return peek_strings(path).get("name", "")


def _as_typed(path: Path) -> str:
    return str(path) if len(path.parts) > 1 else f".{os.sep}{path}"


def _not_found_error(name: str, scenarios: bool, saves: bool) -> BadInput:
    stem = name.rpartition(".")[0]
    if name.casefold().endswith(_SUFFIXES):
        other = _candidates(stem, scenarios, saves)
        here = [each.name for each in Path().glob(f"*{name[len(stem) :]}")]
        cure = "Check the name and the folder."
        if other:
            cure = f"For {other[0].what}, write {quoted(stem)} with no extension."
        elif near := nearest(name, here):
            cure = f"Did you mean {quoted(near)}?"
        return bad_input(name, "", f"there is no such file in this folder. {cure}")
    if not scenarios and name in library.shipped():
        return bad_input(name, "", NOT_A_SAVE)
    paths = [*library.shipped().values(), *library.user_scenario_paths()] * scenarios
    known = [*(path.stem for path in paths), *filter(None, map(_title, paths)), *listing.save_names() * saves]
    kinds = " or ".join(["file", *["scenario"] * scenarios, *["saved battle"] * saves])
    return bad_input(name, "", f"there is no such {kinds}. {suggestion(name, known)}")
