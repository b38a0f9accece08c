"""Draws the miniatures on one sheet, with their names: `python -m tests.contact_sheet OUT.png [NAME...]`.

With no names it draws every unit. A named unit gets a row: its portrait, every pose, and its variants.
A name may add gear or a look: "fighter,weapon=spear,armour=plate mail,race=dwarf".
"""

import argparse
import math
from dataclasses import replace

import pygame

from game.content.files.folders import ASSETS
from game.content.files.toml_folders import merged_toml
from game.window.art.miniatures import Outfit, Pose
from game.window.art.miniatures.outfit_data import costume, outfit_data
from game.window.art.miniatures.paint import FigureJob, PortraitJob
from game.window.art.miniatures.sprite import Sprite

GROUND, INK = "#b9ab88", "#1a110b"
CELL = (2.3, 2.8)  # in squares
GEAR = ("weapon", "armour", "shield")


def outfit_named(name, units):
    """The unit with its usual weapon and shield, unless the name gives others."""
    unit, *changes = name.split(",")
    if unit not in outfit_data().units:
        raise SystemExit(f"There is no miniature named {unit!r}.")
    row = units.get(unit, {})
    weapons = (row.get("attack", {}).get("looks_like"), *row.get("weapons", ()))
    held = next((weapon for weapon in weapons if weapon in outfit_data().weapons), None)
    look = {"weapon": held, "shield": row.get("shield")} | dict(each.split("=") for each in changes)
    gear = {key: look.pop(key, None) for key in GEAR}
    return Outfit(unit, **gear, look=tuple(look.items()))


def figure(outfit, square, pose=Pose.STAND):
    return Sprite.unframed(FigureJob(outfit, pose, square).paint())


def row_of(name, outfit, square):
    radius = round(square * 0.6)
    cells = [(name, Sprite(PortraitJob(outfit, radius).paint(), -radius, -2 * radius))]
    cells += [(pose.value, figure(outfit, square, pose)) for pose in Pose]
    for number in range(1, len(costume(outfit).unit.variants) + 1):
        cells.append((f"variant {number}", figure(replace(outfit, variant=number), square)))
    return [*cells, ("leader", figure(replace(outfit, leader=True), square))]


def sheet(rows, square):
    width, height = round(CELL[0] * square), round(CELL[1] * square) + 14
    picture = pygame.Surface((width * max(map(len, rows)), height * len(rows)))
    picture.fill(GROUND)
    font = pygame.font.Font(ASSETS / "fonts" / "AlegreyaSansLining-Bold.ttf", 13)
    for y, row in enumerate(rows, 1):
        for x, (name, sprite) in enumerate(row):
            middle = (x + 0.5) * width
            sprite.draw(picture, middle, y * height - 18 - square * 0.2)
            label = font.render(name, True, INK)
            picture.blit(label, label.get_rect(midbottom=(middle, y * height)))
    return picture


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", help="the picture to write")
    parser.add_argument("names", nargs="*")
    parser.add_argument("--square", type=int, default=56, help="pixels in a square; about 32 on the mat")
    parser.add_argument("--standing", action="store_true", help="draw each named unit once")
    options = parser.parse_intermixed_args()

    pygame.font.init()
    units = merged_toml(ASSETS / "catalogue")["units"]
    outfits = {name: outfit_named(name, units) for name in options.names or outfit_data().units}
    if options.names and not options.standing:
        rows = [row_of(name, outfit, options.square) for name, outfit in outfits.items()]
    else:
        cells = [(name, figure(outfit, options.square)) for name, outfit in outfits.items()]
        across = math.ceil(math.sqrt(len(cells) * 1.8))
        rows = [cells[start : start + across] for start in range(0, len(cells), across)]
    pygame.image.save(sheet(rows, options.square), options.out)


if __name__ == "__main__":
    main()
