"""The engine's processor time, with `instinct` on both sides and no window.

Dark maps: five explorers with torches and five hobgoblins and goblins with infravision search for each other
under fog, in woods and in rooms. They start 60 squares apart on both sizes of map. Both checkouts read the
same file. A new process plays a battle, so every cache starts empty. The time covers setting the battle up
and its first rounds, but not reading the file. The result is the mean of the seeds.

A small battle: each checkout runs its own `tests.benchmarks.engine speed`, which has not changed its method.
"""

import random
import re
import statistics
from functools import partial

from tests.benchmarks.against_release.checkouts import compare

ROUNDS, SEEDS, SIZES = 6, (1, 2, 3), (95, 300)
ROOM = 10  # squares from one room to the next
PLAY = """
import sys, time
from game.match.library import load
from game.match.setup import Match

scenario, began = load(sys.argv[1]), time.process_time()
battle, rounds = Match(scenario, int(sys.argv[2])).start(), 0
while not battle.over and rounds < int(sys.argv[3]):
    rounds += 1
    battle.advance(rounds)
print((time.process_time() - began) / rounds)
"""
SIDES = {
    "Explorers": (
        'unit = "fighter", level = 3, leader = true, light = "torch"',
        'unit = "fighter", level = 2, light = "torch"',
        'unit = "cleric", level = 2, light = "lantern"',
        'unit = "thief", level = 3, traits = ["elf"], weapons = ["short bow", "short sword"]',
        'unit = "fighter", level = 2',
    ),
    "Raiders": (
        'unit = "hobgoblin", level = 3, leader = true',
        *['unit = "hobgoblin"'] * 2,
        *['unit = "goblin", weapons = ["short bow", "short sword"]'] * 2,
    ),
}


def woods(size, rng):
    return [rng.choices(".T,", (85, 10, 5), k=size) for _ in range(size)], []


def rooms(size, rng):
    """Rooms in rows and columns. Most are joined to their neighbours, and some corridors have a door."""
    rows, doors, middles = [["#"] * size for _ in range(size)], [], range(5, size - 4, ROOM)
    for y in middles:
        for x in middles:
            across, down = rng.randint(2, 4), rng.randint(2, 4)
            for row in rows[y - down : y + down + 1]:
                row[x - across : x + across + 1] = "." * (2 * across + 1)
            if x != middles[-1]:
                rows[y][x : x + ROOM] = "." * ROOM
                if rng.random() < 0.3:
                    doors.append(f"{{ from = [{x + 5}, {y}], to = [{x + 5}, {y + 1}] }}")
            if y != middles[-1] and (x == middles[0] or rng.random() < 0.6):
                for row in rows[y : y + ROOM]:
                    row[x] = "."
    return rows, doors


def scenario_text(draw, size, seed):
    (rows, doors), middle = draw(size, random.Random(seed)), size // 2 // ROOM * ROOM + 5
    sides = ""
    for (side, units), x in zip(SIDES.items(), (middle - 30, middle + 30), strict=True):
        sides += f'[[sides]]\nname = "{side}"\ncontrol = "instinct"\nfigures = [\n'
        for i, unit in enumerate(units):
            y = middle - 2 + i
            rows[y][x] = "."
            sides += f'  {{ name = "{side} {i + 1}", at = [{x}, {y}], {unit} }},\n'
        sides += "]\n"
    ground = "\n".join(map("".join, rows))
    return (
        'format = 1\nname = "In the dark"\nrules = "revised"\n[options]\nfog = true\n'
        f'[map]\ndark = true\nrows = """\n{ground}\n"""\ndoors = [{", ".join(doors)}]\n{sides}'
    )


def seconds_a_round(draw, size, checkout, home):
    times = []
    for seed in SEEDS:
        (file := home / "dark.toml").write_text(scenario_text(draw, size, seed), encoding="utf-8")
        times.append(float(checkout.output(home, "-c", PLAY, file, seed, ROUNDS)))
    return statistics.mean(times)


def main():
    for draw in (woods, rooms):
        for size in SIZES:
            label = f"a round in dark {draw.__name__}, {size} by {size}"
            compare(label, "s", partial(seconds_a_round, draw, size), runs=1)
    reports = {}

    def share(rules, checkout, home):
        if checkout not in reports:
            reports[checkout] = checkout.output(home, "-m", "tests.benchmarks.engine", "speed")
        bare, ours = (
            float(re.search(rf"{name}: ([\d,]+)", reports[checkout])[1].replace(",", ""))
            for name in ("yardstick", rules)
        )
        return ours / bare

    for rules in ("revised", "classic", "balanced"):
        compare(f"clearing, {rules} (more is faster)", "of the yardstick", partial(share, rules), runs=1)
