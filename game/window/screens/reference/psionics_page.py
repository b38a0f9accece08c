"""The page of a psionic mode."""

from game.content.catalogue.psionics import AttackMode, DefenceMode, psionic_modes
from game.content.phrases import capital, counted, sentences_if
from game.window.art.miniatures import Outfit, Pose
from game.window.screens.reference.page import ReferencePage, Section, links

_MATRIX_NOTE = (
    "Attack and defence are both chosen blind, with the round's orders. A mind with no defence points "
    "left suffers the worst in the row: from its attack points, and then from its hit points."
)


def _matrix(marked: str) -> Section:
    defences = psionic_modes().defences.entries
    rows = [
        [name, *(f"{mode.losses[each]}{'%' * mode.kills}" for each in defences)]
        for name, mode in psionic_modes().attacks.entries.items()
    ]
    grid = [["Attack", *defences], *rows]
    return Section("What the defender loses", [_MATRIX_NOTE], grid=grid, marked=marked)


def attack_page(mode: AttackMode) -> ReferencePage:
    points = mode.any_mind_from
    lines = sentences_if(
        (mode.kills, "It kills outright or does nothing. The matrix gives its chance."),
        (not mode.kills, "It takes defence points from one foe in sight, as the matrix gives."),
        (mode.only_with, f"Its user can defend only with {mode.only_with}."),
        (not points, "It touches only a psionic mind."),
        (points, f"With {points} attack points behind it, it touches any mind that fails to save."),
    )
    use = Section("In use", lines, links("defences", [mode.only_with] if mode.only_with else []))
    facts = {"Cost": counted(mode.cost, "attack point"), "Range": f"{mode.range} ft"}
    sections = [use, _matrix(mode.name)]
    return ReferencePage(mode.name, "Psionic attack", Outfit("magic-user"), facts, sections, Pose.CAST)


def defence_page(mode: DefenceMode) -> ReferencePage:
    lines = sentences_if(
        (True, f"{capital(mode.name)} is paid for each time that it meets an attack."),
        (mode.covers, f"It also covers friends less than {mode.covers} ft away."),
    )
    covers = "Near friends" if mode.covers else "Itself"
    facts = {"Cost": counted(mode.cost, "defence point"), "Covers": covers}
    sections = [Section("In use", lines), _matrix(mode.name)]
    return ReferencePage(mode.name, "Psionic defence", Outfit("magic-user"), facts, sections)
