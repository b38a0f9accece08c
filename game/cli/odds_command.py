"""The output of the `balance` command: the odds of a duel between every two builds."""

import json
from collections.abc import Iterator, Sequence

from rich.color import Color, blend_rgb
from rich.color_triplet import ColorTriplet
from rich.console import Console
from rich.style import Style
from rich.text import Text

from game.analysis.duel_table import duel_odds, headlines, mean_odds
from game.content.catalogue.builds import BUILDS
from game.rules.balanced.build_numbers import BuildTable

# Orange and blue, which the colour-blind can tell apart. All are pale enough for black digits.
_LOSING, _EVEN, _WINNING = ColorTriplet(240, 110, 40), ColorTriplet(238, 238, 238), ColorTriplet(60, 145, 240)
_TEXT_COLOUR = Color.from_rgb(0, 0, 0)
_NAME, _FIELD, _CELL = 15, 6, 3  # column widths
_GROUP = 9  # builds with the same damage


def print_odds(card: BuildTable, title: str, as_json: bool) -> None:
    if as_json:
        names = [build.name for build in BUILDS]
        print(json.dumps({"builds": names, "win": duel_odds(card), "field": mean_odds(card)}))
        return
    print(f"{title}: the chance in 100 that the row beats the column.")
    print("Toe to toe, with a coin for the first turn. A build is damage-resistance-skill.")
    console = Console(soft_wrap=True)
    groups = [range(first, first + _GROUP) for first in range(0, len(BUILDS), _GROUP)]
    # A narrow terminal gets the table in parts, since wrapped lines cannot be read.
    room = (console.width - _NAME - _FIELD) // (_GROUP * _CELL + 1) if console.is_terminal else len(groups)
    groups_per_table = max(1, room)
    for first in range(0, len(groups), groups_per_table):
        console.print("", *_table(card, groups[first : first + groups_per_table]), sep="\n")
    print("", *_summary(card), sep="\n")


def _table(card: BuildTable, groups: Sequence[range]) -> Iterator[Text]:
    for choice, corner in (("damage", ""), ("resistance", ""), ("skill", "field")):
        initials = [f"{getattr(build, choice)[0].upper():>{_CELL}}" for build in BUILDS]
        heads = "".join(" " + "".join(initials[column] for column in group) for group in groups)
        yield Text(f"{choice:>{_NAME - 1}} {corner:>{_FIELD}}{heads}", "bold")
    for build, mean, row in zip(BUILDS, mean_odds(card), duel_odds(card), strict=True):
        line = Text.assemble(f"{build.name:<{_NAME}}", _cell(f"{100 * mean:{_FIELD}.1f}", mean))
        for group in groups:
            line += Text.assemble(" ", *(_cell(f"{100 * row[each]:{_CELL}.0f}", row[each]) for each in group))
        yield line


def _cell(text: str, chance: float) -> tuple[str, Style]:
    shade = blend_rgb(_EVEN, _WINNING if chance > 0.5 else _LOSING, abs(2 * chance - 1))
    return text, Style(color=_TEXT_COLOUR, bgcolor=Color.from_triplet(shade))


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
