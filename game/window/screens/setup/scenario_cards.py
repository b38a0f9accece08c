"""Draws the cards in the list of scenarios."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from pygame import FRect

from game.board.secret_doors import apparent_layout
from game.content.files.errors import Problem, printable
from game.content.phrases import counted, listed
from game.content.scenario.scenario import Scenario
from game.content.scenario.warband import Warband
from game.content.scenario.warband_placement import kept_recruits
from game.match.difficulty import default_side
from game.window.art.brush import BRASS, CREAM, DIM, GOLD, INK, SKY, WOUND
from game.window.gui.context import Context
from game.window.gui.difficulty_badges import difficulty_tip, difficulty_width, draw_difficulty, draw_seal
from game.window.gui.widgets import Action, Button, Ui
from game.window.screens.setup.scenario_list import ScenarioList, player_count
from game.window.stage.map_preview import draw_fog, draw_map

Warbands = Mapping[int, Warband]  # by the index of the side that each replaces
_TEXT_WIDTH = 284  # reserved beside the thumbnail


def _figure_counts(scenario: Scenario, warbands: Warbands) -> tuple[int, int]:
    """Count the figures of the default side and its allies, and those of its foes."""
    side = default_side(scenario)
    team = next(force.team for force in scenario.forces if force.name == side)
    sizes = [len(force.announced) for force in scenario.forces]
    for index, force in enumerate(scenario.forces):
        if index in warbands and force.recruits:
            sizes[index] = warbands[index].size + len(kept_recruits(scenario, force))
    friends = sum(size for size, force in zip(sizes, scenario.forces, strict=True) if force.team == team)
    return friends, sum(sizes) - friends


def _tip(scenario: Scenario, listing: ScenarioList, warbands: Warbands) -> str:
    (friends, foes), won = _figure_counts(scenario, warbands), listing.won_under(scenario)
    lines = [f"{counted(friends, 'figure')} against {foes}."]
    if not warbands and (difficulty := listing.usual_difficulty(scenario)):
        lines.append(difficulty_tip(difficulty, default_side(scenario), scenario.rules))
    if won:
        lines.append(f"You have won it under the {listed(won)} rules.")
    return "\n".join(lines)


def draw_card(
    context: Context,
    rect: FRect,
    scenario: Scenario,
    listing: ScenarioList,
    button: Button,
    fog: bool,
    warbands: Warbands,
) -> None:
    """`button.on` marks the chosen scenario. Its difficulty was measured with no warband."""
    ui, chosen, baseline = context.ui, button.on, rect.centery + 19
    ui.panel(rect, GOLD if chosen else BRASS, solid=False)
    # A tooltip hides the next cards, so the name and the picture have none.
    facts = FRect(rect.left, rect.centery - 1, rect.w, rect.h / 2 + 1)
    hovered = ui.hotspot(rect, button) | ui.hotspot(
        facts, replace(button, tip=_tip(scenario, listing, warbands))
    )
    if chosen:
        ui.fill(rect.inflate(4, 4), GOLD, 8, 3)
    thumbnail = FRect(rect.left + 10, rect.top + 8, min(112, rect.w - _TEXT_WIDTH - 30), rect.h - 16)
    if fog:
        draw_fog(context, thumbnail.inflate(-4, -2), scenario.dark)
        ui.text("?", thumbnail.centerx, thumbnail.centery + 10, 30, CREAM, "Title", 0.5, edge=INK)
    else:
        draw_map(context, apparent_layout(scenario.layout), thumbnail, scenario.picture)
    if listing.won_under(scenario):
        draw_seal(ui, rect.left + 22, facts.centery - 3)
    left, right = thumbnail.right + 8, rect.right - 12
    colour = GOLD if chosen or hovered else CREAM
    ui.text(scenario.name, left, rect.centery - 4, 19, colour, "Title", room=right - left)
    if not warbands and (difficulty := listing.usual_difficulty(scenario)):
        draw_difficulty(ui, difficulty, right, baseline, CREAM)
        right -= difficulty_width(ui, difficulty) + 8
    if not listing.id_of(scenario):
        left = ui.text("Yours", left, baseline, 17, SKY, "Bold") + 8
    players, (friends, foes) = player_count(scenario), _figure_counts(scenario, warbands)
    about = f"for {players} players" if players > 1 else f"{friends} against {foes}"
    ui.text(f"{about} · {scenario.rules}", left, baseline, 17, DIM, "MediumItalic", room=right - left)


def draw_faulty_card(ui: Ui, rect: FRect, path: Path, problem: Problem, explain: Action) -> None:
    name, left, baseline = printable(path.name), rect.left + 16, rect.centery + 19
    ui.panel(rect, "#7a3a2c", solid=False)
    hovered = ui.hotspot(rect, Button(name, explain, tip="Click to see why it cannot be played."))
    ui.text(name, left, rect.centery - 4, 19, GOLD if hovered else CREAM, "Bold", room=rect.w - 32)
    x = ui.text("Yours", left, baseline, 17, SKY, "Bold") + 8
    ui.text(printable(problem.fault), x, baseline, 17, WOUND, "MediumItalic", room=rect.right - 12 - x)


def draw_count_won(ui: Ui, listing: ScenarioList, right: float, baseline: float) -> None:
    won = sum(bool(listing.won_under(each)) for each in listing.shipped)
    text = f"{won} of {len(listing.shipped)} won" if won else f"{len(listing.shipped)} to win"
    ui.text(text, right, baseline, 17, CREAM, "Bold", 1)
    tip = "The game's own battles that you have won alone, with their own figures, under any rules."
    w = ui.width(text, 17, "Bold")
    ui.hotspot(FRect(right - w, baseline - 20, w, 28), tip=tip)
