"""Win rates from simulated battles, as a bar with a part for each team."""

from pygame import Color, FRect

from game.analysis.simulation import Tally
from game.content.scenario.scenario import Scenario
from game.window.art.brush import INK, mix
from game.window.art.miniatures.bases import SIDE_STYLES
from game.window.gui.side_icons import emblem
from game.window.gui.widgets import Ui

_DRAWN = "#5c5248"
_PALE = 170  # a grey, above which white letters are lost
_ENOUGH = 20  # battles. With fewer, the margin would dwarf the rate


def colour_of(place: int) -> str:
    return SIDE_STYLES[place].colour


def rate_of(tally: Tally, count: int, share: int) -> str:
    """`share` is from `Tally.shares`, so that those shown together add up."""
    if tally.battles < _ENOUGH:
        return f"{count} of {tally.battles}"
    return f"{share}% ±{100 * tally.margin(count):.0f}"


def _tip(tally: Tally, count: int, what: str) -> str:
    told = f"{what} {count} of {tally.battles} trial battles, with the AI on every side."
    return told + " The true rate is within the ± of it, 19 times in 20." * (tally.battles >= _ENOUGH)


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
    parts: list[tuple[int, str, str, list[int]]] = []  # a count, its label and tip, and its sides' places
    shares = tally.shares(scenario)
    for team, places in teams.items():
        names = [scenario.forces[place].name for place in places]
        wins = max(tally.wins[name] for name in names)
        parts.append(
            (
                wins,
                rate_of(tally, wins, shares[team]),
                _tip(tally, wins, f"{' and '.join(names)} won"),
                places,
            )
        )
    if draws := tally.draws:
        share = f"{shares[None]}%" if tally.battles >= _ENOUGH else str(draws)
        parts.insert(
            -1, (draws, f"draws {share}", f"Nobody won {draws} of {tally.battles} trial battles.", [])
        )
    least = [4.4 * size + (size + 2) * len(places) for *_, places in parts]
    spare, total, x = rect.w - sum(least), max(1, sum(count for count, *_ in parts)), rect.left
    for (count, label, tip, places), w in zip(parts, least, strict=True):
        more = spare * count / total if spare > 0 else spare / len(parts)
        part = FRect(x, rect.top, w + more - 2, rect.h)
        _draw_part(ui, part, label, places, size, lit=bool(count))
        ui.spot(part, tip=tip)
        x = part.right + 2


def _draw_part(ui: Ui, part: FRect, label: str, places: list[int], size: int, lit: bool) -> None:
    colours = [colour_of(place) for place in places] or [_DRAWN]
    for i, colour in enumerate(colours):
        stripe = FRect(part.left, part.top + part.h * i / len(colours), part.w, part.h / len(colours))
        ui.fill(stripe, mix(colour, INK, 0.15 if lit else 0.7), 3)
    marks = (size + 2) * len(places)
    room = min(part.w - marks - 2, ui.width(label, size, "Bold") + 1)
    left = part.centerx - (marks + room) / 2
    for i, place in enumerate(places):
        ui.put(emblem(place, ui.px(size)), left + size / 2 + (size + 2) * i, part.centery)
    ink = INK if lit and Color(colours[0]).grayscale().r > _PALE else "#ffffff"
    ui.text(label, left + marks, part.centery + size * 0.32, size, ink, "Bold", room=room)
