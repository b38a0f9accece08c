"""The editor's Export button, which does not load the exporters before they are needed."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

import pygame

from game.editing.scenario.document import ScenarioDocument
from game.window.gui.context import Context
from game.window.gui.widgets import Action, Button

if TYPE_CHECKING:
    from game.window.screens.editor.export_dialog import ExportFlow


def export_button(context: Context, document: Callable[[], ScenarioDocument], pause_odds: Action) -> Button:
    @cache
    def flow() -> "ExportFlow":
        from game.window.screens.editor.export_dialog import ExportFlow

        return ExportFlow(context, pause_odds)

    tip = "The map as a PNG, as Universal VTT, or as a PDF to print."
    return Button("Export", lambda: flow().begin(document()), pygame.K_e, tip=tip, ctrl=True)
