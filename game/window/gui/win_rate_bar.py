"""Win rates from simulated battles, as a bar with a part for each team."""

from pygame import Color, FRect

from game.analysis.simulation import Tally
from game.content.scenario.scenario import Scenario
from game.window.art.brush import INK, mix
from game.window.art.miniatures.bases import SIDE_STYLES
from game.window.gui.side_icons import side_icon
from game.window.gui.widgets import Ui

_DRAW_COLOUR = "#5c5248"
_MIN_DRAW_WIDTH = 6
_PALE = 170  # a grey level, above which white text is unreadable
_MIN_BATTLES = 20  # with fewer, the margin of error would dwarf the rate


def format_rate(tally: Tally, count: int, share: int) -> str:
    """`share` is from `Tally.shares`, so that those shown together add up."""
    if tally.battles < _MIN_BATTLES:
        return f"{count} of {tally.battles}"
    return f"{share}% ±{100 * tally.margin(count):.0f}"


def _tip(tally: Tally, count: int, what: str) -> str:
    text = f"{what} {count} of {tally.battles} trial battles, with the AI on every side."
    return text + " The true rate is within the ± of it, 19 times in 20." * (tally.battles >= _MIN_BATTLES)


def usual_length(tally: Tally) -> str:
    """The range of lengths of the middle half of the battles."""
    low, high = tally.rounds_at(0.25), tally.rounds_at(0.75)
    return f"{low}–{high} rounds" if low < high else f"{high} round{'s' * (high != 1)}"


def draw_rates(ui: Ui, rect: FRect, scenario: Scenario, tally: Tally | None, size: int = 15) -> None:
    """Allies share a part, in stripes. A team's part is always wide enough for its label, even at 0%."""
    ui.fill(rect, "#100b08", 4)
    if not tally:
        return
    teams: dict[str, list[int]] = {}
    for style, force in enumerate(scenario.forces):
        if force.recruits:
            teams.setdefault(force.team, []).append(style)
    parts: list[tuple[int, str, str, list[int]]] = []  # count, label, tip, side styles
    shares = tally.shares(scenario)
    for team, styles in teams.items():
        names = [scenario.forces[style].name for style in styles]
        wins = max(tally.wins[name] for name in names)
        tip = _tip(tally, wins, f"{' and '.join(names)} won")
        parts.append((wins, format_rate(tally, wins, shares[team]), tip, styles))
    if draws := tally.draws:
        share = f"{shares[None]}%" if tally.battles >= _MIN_BATTLES else str(draws)
        tip = f"Nobody won {draws} of {tally.battles} trial battles."
        parts.insert(-1, (draws, f"draws {share}", tip, []))
    min_widths = [
        4.4 * size + (size + 2) * len(styles) if styles else _MIN_DRAW_WIDTH for *_, styles in parts
    ]
    spare, total, x = rect.w - sum(min_widths), max(1, sum(count for count, *_ in parts)), rect.left
    for (count, label, tip, styles), w in zip(parts, min_widths, strict=True):
        more = spare * count / total if spare > 0 else spare / len(parts)
        part = FRect(x, rect.top, w + more - 2, rect.h)
        _draw_part(ui, part, label, styles, size, has_wins=bool(count))
        ui.hotspot(part, tip=tip)
        x = part.right + 2


def _draw_part(ui: Ui, part: FRect, label: str, styles: list[int], size: int, has_wins: bool) -> None:
    colours = [SIDE_STYLES[style].colour for style in styles] or [_DRAW_COLOUR]
    for i, colour in enumerate(colours):
        stripe = FRect(part.left, part.top + part.h * i / len(colours), part.w, part.h / len(colours))
        ui.fill(stripe, mix(colour, INK, 0.15 if has_wins else 0.7), 3)
    if not styles and ui.width(label, size, "Bold") > part.w - 4:
        return
    icons_width = (size + 2) * len(styles)
    room = min(part.w - icons_width - 2, ui.width(label, size, "Bold") + 1)
    left = part.centerx - (icons_width + room) / 2
    for i, style in enumerate(styles):
        ui.blit(side_icon(style, ui.px(size)), left + size / 2 + (size + 2) * i, part.centery)
    ink = INK if has_wins and Color(colours[0]).grayscale().r > _PALE else "#ffffff"
    ui.text(label, left + icons_width, part.centery + size * 0.32, size, ink, "Bold", room=room)
