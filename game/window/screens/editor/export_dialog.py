"""The dialogs that export the editor's draft: the choices, the file, and then the progress."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from game.content.files.errors import BadInput, printable
from game.content.files.file_names import unused_path
from game.content.files.folders import user_folder
from game.content.files.toml_reader import TomlFile
from game.content.files.writing import Conflict, Overwrite
from game.content.scenario.scenario import Scenario, build_scenario
from game.editing.scenario.document import ScenarioDocument
from game.match.library import VOCABULARY
from game.window.art.brush import DIM, GOLD
from game.window.export.background_export import BackgroundExport
from game.window.export.options import PAPERS, ExportFormat, ExportOptions
from game.window.export.output_file import checked_target
from game.window.gui.context import Context
from game.window.gui.dialogs import Dialog, MessageBox
from game.window.gui.file_dialog import FileDialog
from game.window.gui.overlay import frozen_backdrop
from game.window.gui.responsive_layout import draw_button_row, draw_dialog_buttons
from game.window.gui.widgets import Action, Button

_FORMATS = {
    ExportFormat.PNG: ("PNG", "The painted map, as one picture."),
    ExportFormat.UVTT: (
        "Universal VTT",
        "The picture with its walls, doors and lights, for a virtual table.",
    ),
    ExportFormat.PDF: (
        "PDF",
        "Pages to print: the map at an inch a square, a key, the roster and miniatures.",
    ),
}
_COPIES = {
    False: ("The referee's", pygame.K_r, "Secret doors, traps and locks are shown and marked."),
    True: (
        "The players'",
        pygame.K_p,
        "Every secret is left out, and what lies behind a secret door is rock.",
    ),
}
_PAPER_KEYS = (pygame.K_a, pygame.K_l)
_FAULTS = "Put right the problems that are listed under the map, and then export it."


class ExportFlow:
    """Keeps the choices and the folder from one export to the next."""

    def __init__(self, context: Context, pause_odds: Action) -> None:
        self.context, self.options, self._pause_odds = context, ExportOptions(), pause_odds
        self._folder: Path | None = None
        self._backdrop: Action = lambda: None  # the editor, as it was before any of these dialogs

    def begin(self, document: ScenarioDocument) -> None:
        draft = document.draft
        file = TomlFile.from_data(draft.data(), document.name, document.folder)
        try:
            scenario = build_scenario(file, VOCABULARY, layout=draft.layout)
        except BadInput as error:
            MessageBox(self.context, "It cannot be exported yet", f"{error.problems[0]} {_FAULTS}").show()
            return
        scenario, self._backdrop = replace(scenario, name=document.name), frozen_backdrop(self.context)
        # The game's own folder is hidden, so a file there would be hard to find and print.
        folder = Path.home() if document.folder == user_folder("scenarios") else document.folder
        ExportDialog(self, partial(self._ask_for_file, scenario, folder)).show()

    def _ask_for_file(self, scenario: Scenario, own_folder: Path) -> None:
        suffix, title = self.options.format.value, scenario.name + " players" * self.options.players
        path = unused_path(self._folder or own_folder, title, suffix)
        chosen = partial(self._start, scenario, Overwrite.NOTHING)
        FileDialog(self.context, "Export the map", path.parent, (suffix,), chosen, path.name).show()

    def _start(self, scenario: Scenario, overwrite: Overwrite, path: Path) -> None:
        context, ask_again = self.context, partial(self._ask_for_file, scenario, path.parent)
        another = Button("Another name", ask_again, pygame.K_n)
        try:
            file = checked_target(path, scenario, overwrite)
        except Conflict as conflict:
            text = printable(f"“{path.name}”: {conflict.cause}. If you replace it, it is kept as a backup.")
            agreed = partial(self._start, scenario, Overwrite.ANYTHING_AND_KEEP, path)
            MessageBox(context, "Replace that file?", text, another, Button("Replace it", agreed)).show()
        except BadInput as error:
            MessageBox(context, "It was not exported", str(error), another).show()
        else:
            self._folder = path.parent
            export = BackgroundExport(
                scenario, self.options, file, overwrite, not context.image_cache.background
            )
            export.start()
            ExportProgress(context, export, self._backdrop).show()
            self._pause_odds()


class ExportDialog(Dialog):
    def __init__(self, flow: ExportFlow, proceed: Action) -> None:
        super().__init__(flow.context, "Export")
        self._flow = flow
        self._proceed = self.closing(Button("Export", proceed, pygame.K_RETURN, main=True))

    def _choice(self, label: str, key: int, options: ExportOptions, refusal: str | None = None) -> Button:
        choose, is_chosen = partial(setattr, self._flow, "options", options), options == self._flow.options
        return Button(label, choose, key, refusal=refusal, on=is_chosen and not refusal)

    def frame(self, seconds: float) -> None:
        ui, rect, now = self.ui, self.begin_panel(760, 440, self.title), self._flow.options
        no_paper = None if now.format is ExportFormat.PDF else "Only a PDF has paper."
        formats = [
            self._choice(label, pygame.K_1 + i, replace(now, format=each))
            for i, (each, (label, _)) in enumerate(_FORMATS.items())
        ]
        copies = [self._choice(*about[:2], replace(now, players=each)) for each, about in _COPIES.items()]
        papers = [
            self._choice(each.capitalize(), key, replace(now, paper=each), no_paper)
            for each, key in zip(PAPERS, _PAPER_KEYS, strict=True)
        ]
        rows = (
            ("Format", formats, _FORMATS[now.format][1]),
            ("Copy", copies, _COPIES[now.players][2]),
            ("Paper", papers, no_paper or "Print it at its actual size."),
        )
        for i, (label, buttons, about) in enumerate(rows):
            row = FRect(rect.left + 130, rect.top + 82 + 90 * i, 594, 42)
            ui.text(label, rect.left + 36, row.top + 28, 20, GOLD, "Bold")
            draw_button_row(ui, row, buttons, 8, 18)
            ui.text(about, row.left + 2, row.bottom + 24, 17, DIM, "MediumItalic", room=row.w)
        draw_dialog_buttons(ui, [self.cancel, self._proceed], rect.centerx, rect.bottom - 74, 208, 46)


class ExportProgress(Dialog):
    def __init__(self, context: Context, export: BackgroundExport, backdrop: Action) -> None:
        super().__init__(context, "Exporting", frozen=True)
        self.backdrop = backdrop
        self.export, self._had_workers = export, context.image_cache.background
        context.image_cache.close()  # each of its workers may hold a copy of a huge picture

    def on_remove(self) -> None:
        if self.export.is_alive() and self.export.cancel():
            self.ui.notify("The export is cancelled, and nothing is written.")
        if self._had_workers and self.context.running:
            self.context.image_cache.start_workers()

    def frame(self, seconds: float) -> None:
        ui, rect, export = self.ui, self.begin_panel(620, 240, self.title), self.export
        status = "Saving…" if export.is_writing else f"{export.done:.0%}" if export.done else "Starting…"
        ui.text(printable(export.file.path.name), rect.left + 60, rect.top + 108, 20, room=400)
        ui.text(status, rect.right - 60, rect.top + 108, 20, align=1)
        track = FRect(rect.left + 60, rect.top + 122, 500, 10)
        ui.fill(track, "#30261f", 5)
        ui.fill(FRect(track.topleft, (max(track.h, track.w * export.done), track.h)), GOLD, 5)
        if not export.is_writing:
            ui.button(FRect(rect.centerx - 104, rect.bottom - 74, 208, 46), self.cancel, 19)
        if self.context.scenes.top is self and not export.is_alive():
            self._answer(self._report)

    def _report(self) -> None:
        export = self.export
        kept = [f"What it held is kept beside it, as {export.backup.name}."] if export.backup else []
        where = f"“{export.file.path.name}” is in the folder {export.file.path.parent}."
        text = printable(" ".join([where, *kept, *export.warnings]))
        if export.error:
            MessageBox(self.context, "It was not exported", str(export.error)).show()
        else:  # a notice could be gone before the user looks back
            MessageBox(self.context, "Exported", text).show()
