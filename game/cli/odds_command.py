"""The output of the `balance` command: the odds of a duel between every two builds."""

import json
import os
import sys
from collections.abc import Iterator, Sequence
from shutil import get_terminal_size

import colorama

from game.analysis.duel_table import duel_odds, headlines, mean_odds
from game.content.catalogue.builds import BUILDS
from game.rules.balanced.build_numbers import BuildTable

# Of a terminal's 256 colours: orange to blue, which the colour-blind can tell apart. All suit black digits.
_SHADES = (202, 208, 209, 216, 223, 255, 189, 153, 111, 75, 33)
_BLACK = 16
_NAME, _FIELD, _CELL = 15, 6, 3  # column widths
_GROUP = 9  # builds with the same damage


def print_odds(card: BuildTable, title: str, as_json: bool) -> None:
    if as_json:
        names = [build.name for build in BUILDS]
        print(json.dumps({"builds": names, "win": duel_odds(card), "field": mean_odds(card)}))
        return
    print(f"{title}: the chance in 100 that the row beats the column.")
    print("Toe to toe, with a coin for the first turn. A build is damage-resistance-skill.")
    colorama.just_fix_windows_console()
    terminal = sys.stdout.isatty()
    coloured = terminal and not os.environ.get("NO_COLOR")
    groups = [range(first, first + _GROUP) for first in range(0, len(BUILDS), _GROUP)]
    # A narrow terminal gets the table in parts, since wrapped lines cannot be read.
    room = (get_terminal_size().columns - _NAME - _FIELD) // (_GROUP * _CELL + 1) if terminal else len(groups)
    groups_per_table = max(1, room)
    for first in range(0, len(groups), groups_per_table):
        print("", *_table(card, groups[first : first + groups_per_table], coloured), sep="\n")
    print("", *_summary(card), sep="\n")


def _table(card: BuildTable, groups: Sequence[range], coloured: bool) -> Iterator[str]:
    def cell(chance: float, width: int = _CELL, places: int = 0) -> str:
        text = f"{100 * chance:{width}.{places}f}"
        shade = _SHADES[round(chance * (len(_SHADES) - 1))]
        return f"\x1b[38;5;{_BLACK};48;5;{shade}m{text}\x1b[0m" if coloured else text

    for choice, corner in (("damage", ""), ("resistance", ""), ("skill", "field")):
        initials = [f"{getattr(build, choice)[0].upper():>{_CELL}}" for build in BUILDS]
        heads = "".join(" " + "".join(initials[column] for column in group) for group in groups)
        yield f"{choice:>{_NAME - 1}} {corner:>{_FIELD}}{heads}"
    for build, mean, row in zip(BUILDS, mean_odds(card), duel_odds(card), strict=True):
        cells = "".join(" " + "".join(cell(row[column]) for column in group) for group in groups)
        yield f"{build.name:<{_NAME}}{cell(mean, _FIELD, 1)}{cells}"


def _summary(card: BuildTable) -> Iterator[str]:
    found = headlines(card)
    for label, each in (
        ("Swashbuckler against knight", found.swashbuckler),
        ("Weakest against the field", found.weakest),
        ("Strongest against the field", found.strongest),
        ("Most lopsided pair", found.most_lopsided),
    ):
        foe = f" against {each.foe.name}" if each.foe else ""
        yield f"{label:<29}{each.chance:.1%}  {each.build.name}{foe}"
