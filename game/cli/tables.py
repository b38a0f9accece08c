"""A table of numbers in a command's output."""

from collections.abc import Iterable, Sequence

from game.content.files.errors import printable


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """The first column holds names, and the rest hold numbers."""
    from tabulate import tabulate  # slow to import, and `campaign` may only open the window

    cells = [[printable(str(cell)) for cell in row] for row in rows]
    sides = ["left", *["right"] * (len(headings) - 1)] if cells else None
    print(tabulate(cells, headings, "plain", colalign=sides, disable_numparse=True))
