"""The flags of `import` that put a grid on a picture."""

import re
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from game.content.files.errors import bad_input, quoted
from game.content.importers.picture_grid import Pair, PictureGrid, grid_from_name

PICTURE_FLAGS = "--squares, --square-pixels and --offset"
_NUMBER = r"[0-9]{1,6}(?:\.[0-9]{1,9})?"


def add_picture_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--squares", type=_squares, metavar="N[xN]", help="the squares across a picture, or across and down")
    add("--square-pixels", type=_square_pixels, metavar="N", help="the pixels in the side of one square")
    add("--offset", type=_offset, metavar="X,Y", help="the pixel at which a picture's first square starts")


def _squares(text: str) -> list[int]:
    if not re.fullmatch(r"[1-9][0-9]{0,5}( ?[xX×,] ?[1-9][0-9]{0,5})?", text.strip()):
        raise bad_input(
            "--squares", "", f"{quoted(text)} will not do. Write whole numbers, like 30 or 30x20."
        )
    return list(map(int, re.findall("[0-9]+", text)))


def _square_pixels(text: str) -> float:
    number = text.strip().removesuffix("px").replace(",", ".")
    if not re.fullmatch(_NUMBER, number) or float(number) < 1:
        raise bad_input(
            "--square-pixels", "", f"{quoted(text)} will not do. Write a number, like 70 or 69.4."
        )
    return float(number)


def _offset(text: str) -> Pair:
    if not (found := re.fullmatch(rf"(-?{_NUMBER}) ?[xX, ] ?(-?{_NUMBER})", text.strip())):
        raise bad_input(
            "--offset", "", f"{quoted(text)} will not do. Write two numbers of pixels, like 35,20."
        )
    return float(found[1]), float(found[2])


def has_picture_flags(args: Namespace) -> bool:
    return bool(args.squares or args.square_pixels or args.offset)


def grid_from_flags(args: Namespace, size: tuple[int, int]) -> tuple[PictureGrid, list[str]]:
    """Also returns warnings about what was assumed."""
    x, y = offset = args.offset or (0, 0)
    side, counts, warnings = args.square_pixels, args.squares or [], []
    grid = PictureGrid.whole(size, (side or 1, side or 1)).with_origin(offset)
    pixels = f"{size[0]} by {size[1]} pixels"
    if side:
        right, bottom = (offset[i] + side * counts[i] if i < len(counts) else size[i] for i in (0, 1))
        grid = replace(grid, end=(right, bottom))
    elif counts:
        grid = replace(grid, end=(size[0] - x, size[1] - y))  # the margin is the same on the other side
    elif named := grid_from_name(Path(args.map).stem, size):
        grid = replace(grid, square=named.square)
        warnings.append("The size of a square is taken from the file's name. --squares changes that.")
    else:
        cure = "Give --squares ACROSS or --square-pixels N, or fit the grid with `telling-blow edit PICTURE`."
        raise bad_input(args.map, "", f"this picture of {pixels} does not say how large a square is. {cure}")
    if x >= grid.end[0] or y >= grid.end[1]:
        raise bad_input("--offset", "", f"it leaves nothing of a picture of {pixels}. Give a smaller one.")
    for axis, count in enumerate([] if side else counts):
        grid = grid.with_count(axis, count, even=not axis)
    if grid.fault:
        raise bad_input(args.map, "", f"it is {pixels}. {grid.fault}")
    if not grid.is_even:
        shape = "{:.1f} by {:.1f} pixels".format(*grid.square)
        warnings.append(f"Each square is {shape}, so the picture is stretched. Check --squares and --offset.")
    return grid, warnings
