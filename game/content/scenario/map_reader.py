"""Reading a scenario's [map] table into a `Layout`."""

from collections.abc import Set
from itertools import pairwise, product

from game.board.layout import SOLID, THEMES, Corner, Door, Edge, Ground, Layout, Light, Square, edges_along
from game.content.files.errors import quoted
from game.content.files.toml_reader import TomlFile
from game.content.names import match_name
from game.content.scenario.form import MAX_SQUARES, DoorForm, MapForm

_LETTERS = frozenset(Ground)
_LEGEND = ". for open ground, = road, `,` rough ground, ~ water, T a tree or # rock"


def read_map(form: MapForm, file: TomlFile) -> Layout:
    rows = _read_rows(form.rows, file)
    file.raise_problems()  # walls and figures cannot be checked against a broken map
    size = (len(rows[0]), len(rows))
    theme = THEMES[0]
    with file.at("map", "theme"):
        theme = match_name("theme", form.theme, THEMES)
    walls = _read_walls(form.walls, "walls", size, file)
    low_walls = _read_walls(form.low_walls, "low_walls", size, file)
    doors: list[Door] = []
    doorways: set[Edge] = set()
    for i, given in enumerate(form.doors):
        with file.at("map", "doors", i):
            door = door_of(given)
            edges = [edge for run in door.runs for edge in _run_edges(*run, size)]
            if len(set(edges)) < len(edges):
                raise ValueError("it doubles back on itself. Give the corners of `via` in order.")
            if not doorways.isdisjoint(edges):
                raise ValueError("another door is already here. Remove one of them.")
            doorways.update(edges)
            doors.append(door)
            _check_fastenings(door)
    # A door drawn on a wall makes an opening in it.
    return Layout(rows, theme, walls - doorways, low_walls - walls - doorways, tuple(doors))


def door_of(form: DoorForm) -> Door:
    """A door with a key is locked, unless it stands open."""
    return Door(
        form.start, form.to, form.open, tuple(form.via), form.name or "", form.secret,
        locked=form.locked or bool(form.key and not form.open),
        stuck=form.stuck,
        barred=bool(form.barred),
        bar_side=form.barred if isinstance(form.barred, str) else "",
        key=form.key or "",
    )  # fmt: skip


def _check_fastenings(door: Door) -> None:
    for word in ("secret", "locked", "stuck", "barred"):
        if door.open and getattr(door, word):
            raise ValueError(f"it is both open and {word}. Remove one of them.")
    sides = ("west", "east") if door.start[0] == door.runs[0][1][0] else ("north", "south")
    if door.bar_side and door.bar_side not in sides:
        raise ValueError(f'it has no {door.bar_side} side for the bar. Write "{sides[0]}" or "{sides[1]}".')


def read_lights(form: MapForm, layout: Layout, file: TomlFile) -> tuple[Light, ...]:
    if form.dark and form.sunlight:
        file.report(["map", "dark"], "the map has `sunlight` too. Remove one of them.")
    for i, light in enumerate(form.lights):
        with file.at("map", "lights", i, "at"):
            check_open_ground(light.at, layout, "light")
    return tuple(Light(light.at, light.feet) for light in form.lights)


def runs_of(edges: Set[Edge]) -> list[tuple[Corner, Corner]]:
    """The fewest straight runs that cover the edges, which is how a file gives walls."""
    runs = []
    for a, b in sorted(edges):
        dx, dy = (0, 1) if a[1] == b[1] else (1, 0)
        if ((a[0] - dx, a[1] - dy), (b[0] - dx, b[1] - dy)) not in edges:
            x, y = dx, dy
            while ((a[0] + x, a[1] + y), (b[0] + x, b[1] + y)) in edges:
                x, y = x + dx, y + dy
            runs.append((b, (b[0] + x, b[1] + y)))
    return runs


def check_on_map(square: Square, layout: Layout) -> None:
    if not layout.contains(square):
        last = [layout.width - 1, layout.height - 1]
        raise ValueError(f"{list(square)} is off the map. Squares run from [0, 0] to {last}.")


def check_open_ground(square: Square, layout: Layout, what: str) -> None:
    check_on_map(square, layout)
    if layout.ground(square) in SOLID:
        obstacle = "a tree" if layout.ground(square) == Ground.TREE else "rock"
        raise ValueError(f"{list(square)} is inside {obstacle}. Move the {what} to open ground.")


def block_squares(a: Square, b: Square, layout: Layout) -> set[Square]:
    """The open squares of the rectangle with these corners. Raises ValueError if there are none."""
    for square in (a, b):
        check_on_map(square, layout)
    across, down = (range(min(ends), max(ends) + 1) for ends in zip(a, b, strict=True))
    squares = {(x, y) for x, y in product(across, down) if layout.rows[y][x] not in SOLID}
    if not squares:
        raise ValueError("there is only rock or trees here. Move it to open ground.")
    return squares


def _read_rows(text: str, file: TomlFile) -> tuple[str, ...]:
    rows = tuple(line.strip().replace("t", "T") for line in text.split("\n") if line.strip())
    with file.at("map", "rows"):
        if not rows:
            raise ValueError(f"the map is empty. Draw it with {_LEGEND}.")
        width = max(map(len, rows))
        if max(width, len(rows)) > MAX_SQUARES:
            limit = f"{MAX_SQUARES} by {MAX_SQUARES}"
            raise ValueError(f"the map is {width} by {len(rows)} squares. The limit is {limit}.")
        widths = [len(row) for row in rows]
        usual = max(dict.fromkeys(widths), key=widths.count)
        for y, row in enumerate(rows):
            if not _LETTERS.issuperset(row):
                x = next(x for x, letter in enumerate(row) if letter not in _LETTERS)
                raise ValueError(f"{quoted(row[x])} at [{x}, {y}] is not a kind of ground. Use {_LEGEND}.")
            if len(row) != usual:
                fault = f"row {y + 1} (y = {y}) is {len(row)} squares long and the others are {usual}"
                raise ValueError(f"{fault}. Make them all the same length.")
    return rows


def _read_walls(runs: list[list[Corner]], key: str, size: tuple[int, int], file: TomlFile) -> frozenset[Edge]:
    edges: set[Edge] = set()
    seen: set[tuple[Corner, Corner]] = set()
    for i, corners in enumerate(runs):
        with file.at("map", key, i):
            for ends in pairwise(corners):
                if ends not in seen:
                    edges.update(_run_edges(*ends, size))
                    seen.add(ends)
    return frozenset(edges)


def _run_edges(start: Corner, end: Corner, size: tuple[int, int]) -> tuple[Edge, ...]:
    for x, y in (start, end):
        if not (0 <= x <= size[0] and 0 <= y <= size[1]):
            raise ValueError(f"corner [{x}, {y}] is off the map. Corners run from [0, 0] to {list(size)}.")
    if start == end:
        raise ValueError(f"it starts and ends at {list(start)}. Give two different corners.")
    if start[0] != end[0] and start[1] != end[1]:
        raise ValueError(f"{list(start)} to {list(end)} is slanted. Keep to the edges of squares.")
    return edges_along(start, end)
