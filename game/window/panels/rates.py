"""Win rates from simulated battles, as a bar with a part for each team."""

from pygame import Color, FRect

from game.content.scenario import Scenario
from game.window.painting.brush import INK, mix
from game.window.painting.miniatures.sides import LIVERIES
from game.window.ui.kit import Ui
from game.workshop.simulation import Tally

_DRAWN = "#5c5248"
_PALE = 170  # a grey, above which white letters are lost


def colour_of(place: int) -> str:
    return LIVERIES[place].colour


def rate_of(tally: Tally, count: int) -> str:
    return f"{count / max(1, tally.battles):.0%} ±{100 * tally.margin(count):.0f}"


def usual_length(tally: Tally) -> str:
    """That of the middle half of the battles."""
    least, most = tally.rounds_at(0.25), tally.rounds_at(0.75)
    return f"{least}–{most} rounds" if least < most else f"{most} round{'s' * (most != 1)}"


def draw_rates(ui: Ui, rect: FRect, scenario: Scenario, tally: Tally | None, size: int = 15) -> None:
    """Allies share a part, in stripes. A part is never too narrow for its figure, even at 0%."""
    ui.fill(rect, "#100b08", 4)
    if not tally:
        return
    teams: dict[str, list[int]] = {}
    for place, force in enumerate(scenario.forces):
        if force.recruits:
            teams.setdefault(force.team, []).append(place)
    wins = [max(tally.wins[scenario.forces[place].name] for place in places) for places in teams.values()]
    parts = [
        (count, rate_of(tally, count), [colour_of(place) for place in places])
        for count, places in zip(wins, teams.values(), strict=True)
    ]
    if tally.draws:
        parts.insert(-1, (tally.draws, f"draws {tally.draws / tally.battles:.0%}", [_DRAWN]))
    least = 4.4 * size
    spare, total, x = rect.w - least * len(parts), max(1, sum(count for count, _, _ in parts)), rect.left
    for count, label, colours in parts:
        part = FRect(x, rect.top, least + spare * count / total - 2, rect.h)
        for i, colour in enumerate(colours):
            stripe = FRect(x, part.top + part.h * i / len(colours), part.w, part.h / len(colours))
            ui.fill(stripe, mix(colour, INK, 0.15 if count else 0.7), 3)
        ink = INK if count and Color(colours[0]).grayscale().r > _PALE else "#ffffff"
        ui.text(label, part.centerx, part.centery + size * 0.32, size, ink, "Bold", 0.5, part.w - 2)
        x = part.right + 2
