"""Deployment zones: the squares on which a side may place its figures before the battle."""

from collections.abc import Mapping, Sequence

from game.board.layout import Layout, Square
from game.content.files.errors import quoted
from game.content.files.toml_reader import TomlFile
from game.content.scenario.form import SideForm
from game.content.scenario.map_reader import block_squares


def read_zones(sides: Sequence[SideForm], layout: Layout, file: TomlFile) -> list[frozenset[Square]]:
    """Sides deploy in secret, so no two zones may overlap."""
    zones: list[frozenset[Square]] = []
    for i, side in enumerate(sides):
        zone: set[Square] = set()
        for j, block in enumerate(side.deploy):
            with file.at("sides", i, "deploy", j):
                squares = block_squares(block.start, block.to, layout)
                for other, theirs in zip(sides, zones, strict=False):
                    if shared := squares & theirs:
                        fault = f"{list(min(shared))} is also in the zone of {quoted(other.name)}"
                        raise ValueError(f"{fault}. Keep the zones apart.")
                zone |= squares
        zones.append(frozenset(zone))
    return zones


def check_clear(zone: frozenset[Square], others: Mapping[Square, str]) -> None:
    """`others` gives the names of the other sides' figures, by the squares that they stand on."""
    if shared := zone & others.keys():
        fault = f"{others[min(shared)]}, of another side, stands in this zone on {list(min(shared))}"
        raise ValueError(f"{fault}. Move the figure or the zone.")
