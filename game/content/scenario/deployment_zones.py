"""Deployment zones: the squares on which a side may place its figures before the battle."""

from collections.abc import Mapping, Sequence
from itertools import product

from game.board.layout import SOLID, Layout, Square
from game.content.files.errors import quoted
from game.content.files.toml_reader import TomlFile
from game.content.scenario.form import BlockForm, SideForm
from game.content.scenario.map_reader import check_on_map


def read_zones(sides: Sequence[SideForm], layout: Layout, document: TomlFile) -> list[frozenset[Square]]:
    """Sides are placed in secret, so no two may have a square in common."""
    zones: list[frozenset[Square]] = []
    for i, side in enumerate(sides):
        zone: set[Square] = set()
        for j, block in enumerate(side.deploy):
            with document.at("sides", i, "deploy", j):
                squares = _squares(block, layout)
                for other, theirs in zip(sides, zones, strict=False):
                    if shared := squares & theirs:
                        fault = f"{list(min(shared))} is also in the zone of {quoted(other.name)}"
                        raise ValueError(f"{fault}. Keep the zones apart.")
                zone |= squares
        zones.append(frozenset(zone))
    return zones


def check_clear(zone: frozenset[Square], strangers: Mapping[Square, str]) -> None:
    """`strangers` are the other sides' figures, by the squares that they stand on."""
    if shared := zone & strangers.keys():
        fault = f"{strangers[min(shared)]}, of another side, stands in this zone on {list(min(shared))}"
        raise ValueError(f"{fault}. Move the figure or the zone.")


def _squares(block: BlockForm, layout: Layout) -> set[Square]:
    for square in (block.start, block.to):
        check_on_map(square, layout)
    across, down = (range(min(ends), max(ends) + 1) for ends in zip(block.start, block.to, strict=True))
    squares = {(x, y) for x, y in product(across, down) if layout.rows[y][x] not in SOLID}
    if not squares:
        raise ValueError("there is only rock or trees here. Move it to open ground.")
    return squares
