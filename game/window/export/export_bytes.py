"""Makes the bytes of an export, in any format."""

import io
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from game.content.files.errors import bad_input, quoted
from game.content.importers.json_and_xml import MAX_BYTES
from game.content.scenario.scenario import Scenario
from game.window.export.map_image import can_show_picture
from game.window.export.options import ExportFormat, ExportOptions, most_pixels, usual_pixels
from game.window.export.players_copy import known_map, party_squares, players_copy
from game.window.export.png_file import map_png
from game.window.export.uvtt_file import uvtt_parts

_NO_PARTY = (
    "The players have no figures yet, so which side of a secret door is theirs is a guess. Look at the copy "
    "before you show it."
)
_OWN_PICTURE = "The map's own picture may show a trap or another secret. Look at the copy before you show it."
_CROPPED = "Rock is cut from its edges, so it covers squares ({},{}) to ({},{}) of the referee's copy."


@dataclass(frozen=True, slots=True)
class ExportContents:
    data: bytes
    squares: tuple[int, int]  # the size of the map in it
    pixels: int | None  # a square, except in a PDF
    warnings: tuple[str, ...]


def export_contents(
    scenario: Scenario, options: ExportOptions, progress: Callable[[float], None], workers: int = 1
) -> ExportContents:
    """`progress` is told how much is done, from 0 to 1. It may raise an exception to stop the work."""
    warnings = []
    if scenario.picture and not can_show_picture(scenario):
        name = quoted(Path(scenario.picture.path).name)
        warnings.append(
            f"The picture {name} is missing, damaged or too large, so the map is painted instead."
        )
        scenario = replace(scenario, picture=None)
    if options.players:
        is_guess = any(door.secret for door in scenario.layout.doors) and not party_squares(scenario)
        warnings += [_NO_PARTY] * is_guess + [_OWN_PICTURE] * bool(scenario.picture)
        whole, scenario = scenario, players_copy(scenario)
        if (whole.layout.width, whole.layout.height) != (scenario.layout.width, scenario.layout.height):
            _, part = known_map(whole)  # only the referee is told, since it hints at what is cut off
            warnings.append(_CROPPED.format(*part.start, *part.to))
    if options.format is ExportFormat.PDF:
        from game.window.export.pdf.document import pdf_bytes  # the other formats need not load its library

        square = None
        data = pdf_bytes(
            scenario, players=options.players, paper=options.paper, progress=progress, workers=workers
        )
    else:
        square = _pixels(scenario, options)
        data = map_png(scenario, square, progress, workers)
    if square and options.format is ExportFormat.UVTT:
        (file := io.BytesIO()).writelines(uvtt_parts(scenario, square, data))
        data = file.getvalue()
    if options.format is ExportFormat.UVTT and len(data) > MAX_BYTES:
        limit = f"{MAX_BYTES >> 20} MB"
        warnings.append(f"The file is over {limit}, which is too large to import. Use fewer pixels a square.")
    return ExportContents(data, (scenario.layout.width, scenario.layout.height), square, tuple(warnings))


def _pixels(scenario: Scenario, options: ExportOptions) -> int:
    layout = scenario.layout
    if options.pixels and options.pixels > (most := most_pixels(layout)):
        fault = f"{options.pixels} is too many for a map of {layout.width} by {layout.height} squares."
        raise bad_input("--pixels", "", f"{fault} Give {most} or fewer.")
    return options.pixels or usual_pixels(layout)
