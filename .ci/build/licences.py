"""Copies the licence of whatever each bundled file came from."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path
from typing import NamedTuple

from layout import HERE, ROOT

_LICENCE_NAME = re.compile(r"(?i)(licen[cs]e|copying|notice|authors|lgpl)(?!.*\.(pyc?|docx|rtf)$)")
# pygame-ce's wheels lack the licences of their libraries. Each heading names the files that it covers.
_PYGAME_LIBRARIES = HERE / "pygame-libraries.txt"


class Package(NamedTuple):
    name: str
    licences: list[Path]


def write_licences(bundled: list[Path], folder: Path) -> None:
    """Writes one text file for each package, and reports any bundled file that none covers."""
    owners = dict(_conda_files()) | dict(_wheel_files())
    game = Package("Telling Blow", [ROOT / "LICENSE"])
    fonts = Package("fonts", [ROOT / "assets/fonts/README.md", ROOT / "assets/fonts/OFL.txt"])
    packages = {package.name: package for package in (game, fonts, _python())}
    packages["pygame-ce's libraries"] = Package("pygame-ce's libraries", [_PYGAME_LIBRARIES])
    for file in sorted({file.resolve() for file in bundled if file.is_file() and not _is_ours(file)}):
        package = owners.get(file) or (_python() if _is_pythons(file) else _debian_package(file))
        if package and package.licences and not _is_unlisted_pygame_library(file, package):
            packages[package.name] = package
        else:
            print(f"Warning: no licence was found for {file}. Add it before you share this build.")
    folder.mkdir()
    for name, licences in packages.values():
        texts = [f"==== {file.name}\n\n{file.read_text('utf-8', 'replace')}" for file in licences]
        (folder / f"{name}.txt").write_text("\n\n".join(texts), "utf-8")


def _is_ours(file: Path) -> bool:
    """PyInstaller packs base_library.zip from Python's own modules."""
    ours = (ROOT / "game", ROOT / "assets", ROOT / "scenarios", HERE)
    return file.name == "base_library.zip" or any(file.is_relative_to(folder) for folder in ours)


def _python() -> Package:
    base, library = Path(sys.base_prefix), Path(sysconfig.get_path("stdlib"))
    places = (base / "LICENSE.txt", base / "LICENSE_PYTHON.txt", library / "LICENSE.txt")
    return Package(f"python {sys.version.split()[0]}", [file for file in places if file.exists()][:1])


def _is_pythons(file: Path) -> bool:
    base = Path(sys.base_prefix).resolve()
    # A system's Python shares /usr with everything else.
    return file.is_relative_to(sysconfig.get_path("stdlib") if base == Path("/usr") else base)


def _wheel_files() -> Iterator[tuple[Path, Package]]:
    for wheel in distributions():
        folder = Path(str(wheel.locate_file(""))).resolve()
        files = [folder / file for file in wheel.files or ()]
        licences = [file for file in files if _LICENCE_NAME.match(file.name)]
        package = Package(f"{wheel.name} {wheel.version}", licences)
        yield from ((file, package) for file in files)


def _conda_files() -> Iterator[tuple[Path, Package]]:
    base = Path(sys.base_prefix).resolve()
    for record in (base / "conda-meta").glob("*.json"):
        about = json.loads(record.read_bytes())
        folder = Path(about["extracted_package_dir"]) / "info" / "licenses"
        licences = [file for file in sorted(folder.rglob("*")) if _LICENCE_NAME.match(file.name)]
        package = Package(f"{about['name']} {about['version']}", licences)
        yield from ((base / file, package) for file in about["files"])


def _debian_package(file: Path) -> Package | None:
    if not shutil.which("dpkg"):
        return None
    # Not the whole path, since dpkg may know /usr/lib as /lib.
    found = subprocess.run(
        ["dpkg", "-S", f"*/{file.parent.name}/{file.name}"], capture_output=True, text=True
    )
    name = found.stdout.partition(":")[0]
    return Package(name, list(Path("/usr/share/doc", name).glob("copyright"))) if name else None


def _is_unlisted_pygame_library(file: Path, package: Package) -> bool:
    library = re.fullmatch(r"(?:lib)?(\w+).*\.(dll|dylib|so\.[\d.]+)", file.name)
    if not library or not package.name.startswith("pygame"):
        return False
    headings = re.findall(r"^==== (.+)", _PYGAME_LIBRARIES.read_text("utf-8"), re.MULTILINE)
    return library[1] not in ", ".join(headings).split(", ")
