"""The saved warbands as a list to pick from. The menu does not import it, since it loads the engine."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.content.files.errors import BadInput
from game.content.phrases import counted
from game.content.scenario.warband import Warband, saved_warbands
from game.match.library import EFFECT_CHECKS
from game.window.gui.context import Context
from game.window.gui.dialogs import MessageBox
from game.window.gui.lists import ListItem
from game.window.gui.widgets import Button

NO_WARBANDS = "Make a warband or a party in the figure builder, under “More” on the main menu."


def warband_entries(
    context: Context, pick: Callable[[Warband], object], remove: Callable[[Path, str], object] | None = None
) -> list[ListItem]:
    """A list item for each saved warband. Picking a damaged one shows its faults."""
    entries = []
    for path, warband in saved_warbands(EFFECT_CHECKS).items():
        if isinstance(warband, BadInput):
            label = path.name.encode(errors="replace").decode()
            button = Button(label, partial(_show_faults, context, warband))
            note = "damaged: click to see why"
        else:
            names = ", ".join(member.name or member.unit for member in warband.members[:12])
            button = Button(warband.name, partial(_pick, context, pick, warband), tip=names)
            note = counted(warband.size, "figure")
        entries.append(ListItem(button, note, partial(remove, path, button.label) if remove else None))
    return entries


def _pick(context: Context, pick: Callable[[Warband], object], warband: Warband) -> None:
    for warning in warband.warnings:
        context.warn(warning)
    pick(warband)


def _show_faults(context: Context, error: BadInput) -> None:
    faults = [str(replace(problem, source="")) for problem in error.problems[:5]]
    source = str(replace(error.problems[0], place="", fault=""))
    MessageBox(context, "This file needs mending", "\n".join([source, *faults])).show()
