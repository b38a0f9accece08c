"""Draws a battle's difficulty as pips and a word, and the seal that marks a battle as won."""

from game.match.difficulty import GRADES, Difficulty
from game.window.art.brush import GOLD, INK, ngon, path, poly
from game.window.gui import icons
from game.window.gui.widgets import Ui

_PIP_WIDTH, _TEXT_SIZE = 11, 16
_SEAL = path(poly(ngon(13, 13, 12, 12)), GOLD, INK, 1.5) + path("M7 13.5l4.5 4.5L19 9", line=INK, w=3)


def difficulty_tip(difficulty: Difficulty, side: str, rules: str) -> str:
    return (
        f"{difficulty.grade.capitalize()} for {side}, who won {difficulty.wins} of {difficulty.battles} "
        f"trial battles under the {rules} rules, with the instinct AI playing every side."
    )


def difficulty_width(ui: Ui, difficulty: Difficulty) -> float:
    return ui.width(difficulty.grade.capitalize(), _TEXT_SIZE, "Bold") + 6 + _PIP_WIDTH * len(GRADES)


def draw_difficulty(ui: Ui, difficulty: Difficulty, right: float, baseline: float, colour: str) -> None:
    left = right - _PIP_WIDTH * len(GRADES)
    ui.text(difficulty.grade.capitalize(), left - 6, baseline, _TEXT_SIZE, colour, "Bold", 1)
    for i in range(len(GRADES)):
        shape = poly(ngon(6, 6, 4.4, 4))
        pip = path(shape, colour, colour, 1.1) if i < difficulty.level else path(shape, line=colour, w=0.9)
        ui.blit(icons.from_svg(pip, 12, 12, ui.scale), left + _PIP_WIDTH * (i + 0.5), baseline - 5)


def draw_seal(ui: Ui, x: float, y: float, size: float = 26) -> None:
    ui.blit(icons.from_svg(_SEAL, 26, 26, ui.scale * size / 26), x, y)
