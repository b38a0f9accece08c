"""The `export` command."""

import json
import os
import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from game.cli import BUG
from game.cli.lookup import find_file
from game.cli.match_from_flags import load_scenario
from game.cli.output_files import overwriting, report_backup
from game.cli.progress_bar import fraction_bar
from game.content.files.errors import bad_input, printable, warn
from game.window.export.options import PAPERS, ExportFormat, ExportOptions
from game.window.export.output_file import checked_target, format_of
from game.workers.pool import WorkerError, default_pool_size

if TYPE_CHECKING:
    from game.window.export.export_bytes import ExportContents


def export_scenario(args: Namespace) -> int:
    path = Path(args.output)
    options = _options(args, format_of(path))
    scenario = load_scenario(find_file(args.scenario))
    with overwriting(args.force) as overwrite:
        file = checked_target(path, scenario, overwrite)
        os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
        from game.window.export.export_bytes import export_contents  # slow to load, so it follows the checks

        try:
            with fraction_bar("Exporting") as progress:
                contents = export_contents(scenario, options, progress, default_pool_size())
        except WorkerError as error:
            print(printable(f"{args.output}: it was not written. {error}"), file=sys.stderr)
            return BUG
        report_backup(path, file.write(contents.data, overwrite))
    _print_summary(args, contents)
    return 0


def _options(args: Namespace, chosen: ExportFormat) -> ExportOptions:
    if args.paper and chosen is not ExportFormat.PDF:
        raise bad_input("--paper", "", "only a PDF has paper. Leave the flag out, or name a .pdf file.")
    if args.pixels and chosen is ExportFormat.PDF:
        raise bad_input("--pixels", "", "a PDF is always an inch a square. Leave the flag out.")
    return ExportOptions(chosen, args.players, args.paper or PAPERS[0], args.pixels)


def _print_summary(args: Namespace, contents: "ExportContents") -> None:
    for line in contents.warnings:
        warn(args.output, line)
    (width, height), pixels = contents.squares, contents.pixels
    if args.json:
        row = {"file": args.output, "players": args.players, "width": width, "height": height}
        print(
            json.dumps(row | {"pixels": pixels, "bytes": len(contents.data), "warnings": contents.warnings})
        )
        return
    whose = "the players' copy" if args.players else "the referee's copy"
    scale = f" at {pixels} pixels a square" if pixels else ""
    megabytes = max(0.1, len(contents.data) / 10**6)
    print(printable(f"{args.output}: {whose}, {width} by {height} squares{scale}, {megabytes:.1f} MB."))
