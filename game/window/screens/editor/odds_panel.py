"""The panel of live odds: win rates, battle length and casualties under each rule set."""

from functools import partial

from pygame import FRect

from game.analysis import live_odds
from game.analysis.live_odds import MAX_BATTLES, LiveOdds, OddsResults
from game.analysis.simulation import Tally
from game.content.scenario.scenario import Scenario
from game.match.library import RULE_SETS
from game.window.art.brush import CREAM, DIM, GOLD, WOUND
from game.window.gui.context import Context
from game.window.gui.responsive_layout import fit_text
from game.window.gui.side_icons import side_icon
from game.window.gui.win_rate_bar import draw_rates, format_rate, usual_length
from game.workers.pool import WorkerPool, default_pool_size

_MAX_FALLEN = 8  # figures named in the tooltip


class OddsPanel:
    def __init__(self, context: Context, workers: int | None = None, max_battles: int = MAX_BATTLES) -> None:
        """A window with no background workers shows no odds, unless `workers` is given."""
        self.ui = context.ui
        size = (default_pool_size() if context.image_cache.background else 0) if workers is None else workers
        pool = WorkerPool(size, live_odds.__name__, low_priority=True) if size else None
        self._live_odds = LiveOdds(pool, max_battles) if pool else None
        self._scenario: Scenario | None = None
        self._why_not, self._version = "Checking the scenario…", 0

    @property
    def results(self) -> OddsResults:
        return self._live_odds.results if self._live_odds else OddsResults()

    def set_scenario(self, scenario: Scenario | None) -> None:
        """Takes None for a draft that cannot be played."""
        why_not = "The odds come once it can be played."
        if scenario and scenario.unplayable:
            scenario = None
        if scenario is not self._scenario or why_not != self._why_not:
            self._scenario, self._why_not, self._version = scenario, why_not, self._version + 1
            if self._live_odds:
                self._live_odds.set_scenario(scenario)

    def pause(self, on: bool) -> None:
        if self._live_odds:
            self._live_odds.pause(on)

    def close(self) -> None:
        if self._live_odds:
            self._live_odds.close()

    def draw(self, rect: FRect, corner: float = 0) -> None:
        """`corner` is the width to leave free at the right of the heading."""
        results = self.results
        battles = sum(tally.battles for tally in results.tallies.values())
        # After the first few battles, one more barely changes the picture, so redraw every sixth.
        progress = battles if battles < 12 else battles // 6 * 6
        cache_key = self._version, progress, len(results.faults), results.finished, corner
        self.ui.cached("odds", rect, cache_key, partial(self._draw, rect, results, corner))

    def _draw(self, rect: FRect, results: OddsResults, corner: float) -> None:
        ui, scenario, inner = self.ui, self._scenario, rect.inflate(-32, -20)
        ui.panel(rect)
        left = ui.text("Odds", inner.left, inner.top + 18, 19, GOLD, "Title") + 18
        if not scenario or not self._live_odds:
            note = "Nobody is counting." if scenario else self._why_not
            for i, line in enumerate(ui.wrap(note, inner.w, 17, "MediumItalic")[:4]):
                ui.text(line, inner.left, inner.top + 52 + 22 * i, 17, DIM, "MediumItalic")
            return
        self._draw_legend(scenario, FRect(left, inner.top, inner.right - corner - left, 24))
        height = (inner.h - 28) / len(RULE_SETS)
        for i, rules in enumerate(RULE_SETS):
            row = FRect(inner.left, inner.top + 30 + i * height, inner.w, height)
            self._draw_row(row, scenario, rules, results)

    def _draw_legend(self, scenario: Scenario, rect: FRect) -> None:
        ui, x = self.ui, rect.left
        sides = [(index, force) for index, force in enumerate(scenario.forces) if force.recruits]
        room = rect.w / len(sides) - 26
        crowded = sum(ui.width(force.name) + 34 for _, force in sides) > rect.w
        for index, force in sides:
            ui.blit(side_icon(index, ui.px(15)), x + 7, rect.top + 12)
            name = fit_text(ui, (force.name, force.name.split()[-1]), room, 16) if crowded else force.name
            x = ui.text(name, x + 19, rect.top + 17, 16, CREAM, room=room if crowded else None)
            x += 7 if crowded else 15
        ui.hotspot(
            rect, tip=f"From left to right in each bar: {', '.join(force.name for _, force in sides)}."
        )

    def _draw_row(self, rect: FRect, scenario: Scenario, rules: str, results: OddsResults) -> None:
        ui, tally, left = self.ui, results.tallies.get(rules), rect.left + 92
        colour = GOLD if rules == scenario.rules else CREAM
        ui.text(rules.capitalize(), rect.left, rect.top + 15, 17, colour, "Bold", room=86)
        if fault := results.faults.get(rules):
            ui.text(fault, left, rect.top + 15, 16, WOUND, room=rect.right - left)
            ui.text("The next edit tries again.", left, rect.top + 33, 15, DIM, "MediumItalic")
            ui.hotspot(rect, tip=fault)
            return
        bar = FRect(left, rect.top, rect.right - left, 20)
        draw_rates(ui, bar, scenario, tally)
        if not tally:
            ui.text("Fighting the first battle…", bar.centerx, bar.top + 15, 15, DIM, "MediumItalic", 0.5)
            return
        battles = f"{tally.battles} battle{'s' * (tally.battles != 1)}"
        ui.text(battles, rect.left, rect.top + 33, 14, DIM, "MediumItalic", room=86)
        fallen = _fallen(tally)
        falls = [f"Falls most: {', '.join(fallen[:n])}" if fallen else "Nobody falls" for n in (3, 2, 1)]
        length = usual_length(tally)
        summary = fit_text(ui, [*(f"{length} · {each}" for each in falls), length], bar.w, 15)
        ui.text(summary, left, rect.top + 34, 15, DIM, room=bar.w)
        shares = tally.shares(scenario)
        rates = [
            f"{each.name} {format_rate(tally, tally.wins[each.name], shares[each.team])}"
            for each in scenario.forces
            if each.recruits
        ]
        rates.append(f"draws {format_rate(tally, tally.draws, shares[None])}")
        tip = (
            f"Wins in {battles}, with the AI on every side (veteran for warlord): {', '.join(rates)}. "
            f"± is the margin of error. The middle half of them last {length}."
        )
        ui.hotspot(rect, tip=tip + f" Down at the end: {', '.join(fallen)}." * bool(fallen))


def _fallen(tally: Tally) -> list[str]:
    ranked = sorted(tally.fallen.items(), key=lambda each: (-each[1], each[0]))[:_MAX_FALLEN]
    return [f"{name} ({times / tally.battles:.0%})" for name, times in ranked]
