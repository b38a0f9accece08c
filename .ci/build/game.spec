# What PyInstaller puts in the folder. `__main__.py` runs this file.
import re
import shutil
import subprocess
from pathlib import Path

from icon import write_icon
from layout import APP, CONSOLE_NAME, FOLDER, HERE, ROOT, SYSTEM, WINDOWED_NAME
from licences import write_licences

from game import __version__

# Libraries import these only for features that the game does not use.
UNUSED_MODULES = """
    _hashlib _ssl ssl tkinter curses readline sqlite3 unittest doctest pdb pydoc xmlrpc setuptools pkg_resources
    pytest mypy rich pygments yaml charset_normalizer numpy.f2py numpy.testing numpy.distutils pydantic.v1
    PIL._avif PIL.AvifImagePlugin PIL._imagingtk PIL.ImageTk PIL._imagingft PIL._imagingcms PIL.ImageCms
    pygame.camera pygame.freetype pygame._freetype pygame.ftfont pygame.midi pygame.pypm
""".split()
# Every Windows since 10, and every Linux desktop, has its own. An older copy can break a graphics driver.
SYSTEM_LIBRARIES = r"ucrtbase\.dll|api-ms-win-.*|libstdc\+\+\.so.*|libgcc_s\.so.*|libz\.so.*"
# PyInstaller takes pygame's DLLs twice. With two of SDL, the frame loop could wait on the wrong one.
UNUSED_FILES = r"pygame/.*\.dll|pygame/freesansbold\.ttf|portmidi\.dll"

sources = sorted(file.relative_to(ROOT) for file in (ROOT / "game").rglob("*.py"))
icon = Path(workpath) / "icon.png"
write_icon(icon)

analysis = Analysis(
    [str(HERE / "start_windowed.py"), str(HERE / "start_console.py")],
    pathex=[str(ROOT)],
    # Some are imported only by name, by a worker or a thread.
    hiddenimports=[".".join(file.with_suffix("").parts).removesuffix(".__init__") for file in sources],
    datas=[(ROOT / name, f"game/{name}") for name in ("assets", "scenarios")],  # as in the wheel
    excludes=UNUSED_MODULES,
)
files = [
    entry
    for entry in analysis.binaries + analysis.datas
    if not re.fullmatch(f"{SYSTEM_LIBRARIES}|{UNUSED_FILES}", Path(entry[0]).as_posix(), re.IGNORECASE)
]
modules = PYZ(analysis.pure)


def program(name, script, console):
    scripts = [entry for entry in analysis.scripts if entry[0] == script or not entry[0].startswith("start_")]
    icon_option = None if SYSTEM == "linux" else str(icon)
    return EXE(modules, scripts, exclude_binaries=True, name=name, console=console, icon=icon_option, upx=False)


windowed = program(WINDOWED_NAME, "start_windowed", False)
console = program(CONSOLE_NAME, "start_console", True)
folder = COLLECT(windowed, console, files, name=FOLDER.name, upx=False)

if SYSTEM == "macos":
    settings = {"CFBundleExecutable": WINDOWED_NAME, "LSBackgroundOnly": False, "NSHighResolutionCapable": True}
    BUNDLE(folder, name=APP.name, icon=str(icon), version=__version__, info_plist=settings)
    shutil.rmtree(FOLDER)  # the app has a copy of it all
    FOLDER.mkdir()
    (FOLDER.parent / APP.name).rename(APP)
if SYSTEM == "linux":
    # Python may have 25 MB of debugging symbols. PyInstaller's `strip` would also break numpy's libraries.
    python = [*FOLDER.glob("_internal/libpython*"), *FOLDER.glob("_internal/python*/lib-dynload/*")]
    subprocess.run(["strip", "--strip-debug", *python], check=False)
    shutil.copy(icon, FOLDER / "icon.png")
    shutil.copy(HERE / "add-to-menu.sh", FOLDER)

bundled = [Path(source) for _, source, kind in analysis.pure + analysis.scripts + files if kind != "SYMLINK"]
write_licences(bundled, FOLDER / "licences")
