"""Each command with no window, on small and large inputs: `python -m tests.benchmarks.commands [WORD]`.

Each figure is the processor time of the whole command, with its workers. WORD picks the lines that have it.
Exports have a benchmark of their own.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw

from tests.campaign.helpers import MILL
from tests.content.importers import foreign_maps as maps
from tests.support import ROOT, SAMPLES

SIDE = 300
UNITS = ("orc", "goblin", "fighter", "skeleton", "cleric", "wolf")
# The user's folder is empty, or holds 200 scenarios, saves and warbands, or a library of 2,000 units.
COMMANDS = {
    "empty": (
        "--version",
        "--help",
        "list",
        "list units",
        "list campaigns",
        "balance",
        "check duel",
        "check long-tithe",
        "run duel --save duel.tbsave",
        "run duel.tbsave",
        "simulate duel -n 20",
        "generate --seed 5 -o made.toml --force",
        "generate --seed 5 --rooms 12 -o made.toml --force",
        "campaign mill --auto -n 1",
        "check army.toml",
        "check maze.toml",
        "check band.toml",
        "check saga",
        "run army.toml --rounds 0 --save army.tbsave",
        "run army.tbsave --rounds 0",
        "run maze.toml --rounds 1 --save maze.tbsave",
        "run maze.tbsave --rounds 0",
        "run clearing --party band.toml --rounds 0 --survivors home.toml",
        "run clearing --script orders.toml --rounds 1",
        "import crypt.dd2vtt -o crypt.toml --force",
        "import keep.json -o keep.toml --force --wall-tiles 2",
        "import pit.json -o pit.toml --force",
        "import grid.png -o grid.toml --force --square-pixels 50",
    ),
    "full": (
        "check own-199",
        "check Title-199",
        "run save-199 --rounds 0",
        "run clearing --party Band-199 --rounds 0",
        "run no-such-thing",
        "list campaigns",
    ),
    "library": ("list units", "check duel", "check borrower.toml", "embed borrower.toml"),
}


def _scenario(rows, figures, map_keys=""):
    lines = "\n".join(map("".join, rows))
    sides = (
        f'[[sides]]\nname = "{name}"\nfigures = [\n{"".join(each)}]\n'
        for name, each in zip(("West", "East"), figures, strict=True)
    )
    return f'format = 1\n[map]\nrows = """\n{lines}\n"""\n{map_keys}\n{"".join(sides)}'


def _figure(unit, x, y, more=""):
    return f'{{ unit = "{unit}", at = [{x}, {y}]{more} }},\n'


def _write_scenarios(folder, chance):
    rows = [
        [chance.choice("......,T") if 9 < x < SIDE - 10 else "." for x in range(SIDE)] for _ in range(SIDE)
    ]
    armies = [
        [_figure(chance.choice(UNITS), x + n % 5, n // 5, f", hp = {n + 1}") for n in range(500)]
        for x in (0, SIDE - 5)
    ]
    (folder / "army.toml").write_text(_scenario(rows, armies))
    rows = [
        ["#" if 9 in (x % 10, y % 10) and 4 not in (x % 10, y % 10) else "." for x in range(SIDE)]
        for y in range(SIDE)
    ]
    rooms = chance.sample([(x, y) for x in range(10, SIDE - 10, 10) for y in range(10, SIDE - 10, 10)], 400)
    keys = "dark = true\n" + "".join(
        f"{name} = [\n" + "".join(f"{{ {row(*room)} }},\n" for room in rooms) + "]\n"
        for name, row in {
            "doors": lambda x, y: f"from = [{x}, {y + 4}], to = [{x}, {y + 5}]",
            "chests": lambda x, y: f"at = [{x + 1}, {y + 1}], gold = 10",
            "notes": lambda x, y: f'from = [{x + 2}, {y + 2}], text = "A room."',
        }.items()
    )
    lairs = [_figure("orc", x + 5, y + 5, ", lair = true") for x, y in rooms]
    (folder / "maze.toml").write_text(
        _scenario(rows, [[_figure("fighter", n, 1) for n in range(6)], lairs], keys)
    )
    members = "".join(
        f'{{ unit = "fighter", name = "Hero {n}", level = {n % 9 + 1} }},\n' for n in range(100)
    )
    (folder / "band.toml").write_text(f'format = 1\nname = "Band"\nfigures = [\n{members}]\n')
    orders = "".join(
        f'{{ round = {n // 10 + 1}, segment = {n % 10 + 1}, who = "{who}", do = "move", to = [3, 15] }},\n'
        for n in range(1000)
        for who in ("Boxx", "Torum", "Rizzomar")
    )
    (folder / "orders.toml").write_text(f"format = 1\norders = [\n{orders}]\n")
    figures = [[_figure(f"beast {n * 19 + x}", x, n % 20) for n in range(20)] for x in (0, 19)]
    (folder / "borrower.toml").write_text(_scenario(["." * 20] * 20, figures))


def _write_campaigns(folder):
    shutil.copytree(MILL, folder / "mill")
    shutil.copytree(MILL, saga := folder / "saga")
    text = (
        'format = 1\nname = "Saga"\nstart = "b0"\ncompanies = "friends.toml"\n[endings.end]\ntitle = "End"\n'
    )
    for n in range(200):
        (saga / f"b{n}.toml").write_text((MILL / "yard.toml").read_text() + f"# {n}\n")
        won, lost = (f'next = "b{n + step}"' if n + step < 200 else 'ending = "end"' for step in (1, 2))
        text += (
            f'[battles.b{n}]\nscenario = "b{n}.toml"\nwon = {{ {won}, set = "f{n}" }}\nlost = {{ {lost} }}\n'
        )
    (saga / "campaign.toml").write_text(text)


def _write_maps(folder, chance):
    picture = Image.effect_noise((4000, 4000), 20).convert("RGB")
    for at in range(0, 4000, 50):
        ImageDraw.Draw(picture).line([(at, 0), (at, 4000)], "black", 2)
        ImageDraw.Draw(picture).line([(0, at), (4000, at)], "black", 2)
    picture.save(folder / "grid.png", compress_level=1)
    starts = [(chance.uniform(5, 195), chance.uniform(5, 195)) for _ in range(5000)]
    walls = [[(x, y), (x + chance.uniform(-4, 4), y + chance.uniform(-4, 4))] for x, y in starts]
    maps.uvtt(folder, (200, 200), walls=walls, picture=maps.encoded(picture, "JPEG"))
    cells = [[chance.choice((1, 1, 1, 2, 3)) for _ in range(SIDE * SIDE)] for _ in range(3)]
    layers = [maps.layer(f"layer {n}", each, width=SIDE, height=SIDE) for n, each in enumerate(cells)]
    maps.tmj(folder, layers, (SIDE, SIDE))
    corners = [(x, y) for x in range(0, 280, 10) for y in range(0, 280, 10)]
    rects = [{"x": x + dx, "y": y, "w": w, "h": w} for x, y in corners for dx, w in ((0, 9), (9, 1))]
    doors = [{"x": x + 9, "y": y, "dir": {"x": 1, "y": 0}, "type": 1} for x, y in corners]
    (folder / "pit.json").write_text(json.dumps({"rects": rects, "doors": doors}))


def _write_homes(folder):
    for kind in ("scenarios", "saves", "warbands", "campaigns"):
        (folder / "full" / kind).mkdir(parents=True)
    scenario, band = (
        (SAMPLES / name).read_text("utf-8") for name in ("clearing.toml", "company.warband.toml")
    )
    for n in range(200):
        titled = scenario.replace('\nname = "', f'\nname = "Title {n}" # ', 1)
        (folder / f"full/scenarios/own-{n}.toml").write_text(titled, "utf-8")
        titled = band.replace('\nname = "', f'\nname = "Band {n}" # ', 1)
        (folder / f"full/warbands/own-{n}.toml").write_text(titled, "utf-8")
        shutil.copy(SAMPLES / "format-2.tbsave", folder / f"full/saves/save-{n}.tbsave")
    for n in range(50):
        shutil.copytree(MILL, folder / f"full/campaigns/mill-{n}")
    (folder / "library/library").mkdir(parents=True)
    for first in range(0, 2000, 100):
        keys = 'hit_dice = "2"\ntemperament = "bold"\nweapons = ["spear"]\n'
        units = "".join(f'[units."beast {n}"]\n{keys}' for n in range(first, first + 100))
        (folder / f"library/library/{first}.toml").write_text(f"format = 1\n{units}")


def write_inputs(folder):
    _write_scenarios(folder, Random(1))
    _write_campaigns(folder)
    _write_maps(folder, Random(2))
    _write_homes(folder)


def time_commands(folder, word=""):
    for home, lines in COMMANDS.items():
        environment = os.environ | {"TELLING_BLOW_HOME": str(folder / home), "PYTHONPATH": str(ROOT)}
        environment["PYTHONDONTWRITEBYTECODE"] = ""  # an installed game has its bytecode
        for line in (each for each in lines if word in f"{home} {each}"):
            before, command = os.times(), [sys.executable, "-m", "game", *line.split()]
            done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
            seconds = sum(os.times()[2:4]) - sum(before[2:4])
            refusal = f"  (refused: {done.stderr.splitlines()[0][:150]})" if done.returncode else ""
            print(f"{seconds:6.2f} s  {home:<8}{line}{refusal}", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        write_inputs(Path(temporary))
        time_commands(Path(temporary), *sys.argv[1:])
