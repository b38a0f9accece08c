"""The `embed` command, which copies the library's definitions into a scenario or a warband."""

import json
from argparse import Namespace

from game.cli.check_command import is_warband
from game.cli.lookup import find_file
from game.cli.match_from_flags import load_scenario, refuse_save
from game.content.files.errors import collected_warnings, printable
from game.content.files.file_kinds import SCENARIO, WARBAND
from game.content.files.toml_reader import TomlFile, read_text
from game.content.files.writing import UserFile
from game.content.scenario.warband import read_warband
from game.editing.definitions import library_rows_for, token_notice, with_rows
from game.match.library import EFFECT_CHECKS


def embed(args: Namespace) -> int:
    refuse_save(path := find_file(args.file))
    data = TomlFile(text := read_text(path), str(path)).data
    file = UserFile(path, WARBAND if is_warband(data) else SCENARIO)
    file.expect_text(text)
    with collected_warnings():  # only a valid file is changed
        read_warband(path, EFFECT_CHECKS) if is_warband(data) else load_scenario(path)
    rows = library_rows_for(data, path.parent)
    backup = file.write(with_rows(text, rows).encode()) if rows else None
    names = [name for each in rows.values() for name in each]
    if args.json:
        print(json.dumps({"file": args.file, "added": names, "backup": backup and str(backup)}))
    elif backup:
        print(printable(f"{args.file}: added {', '.join(names)}. What it held is kept as {backup.name}."))
    else:
        print(printable(f"{args.file}: it takes nothing from your library, so it is unchanged."))
    if not args.json and (notice := token_notice([data, rows])):
        print(printable(notice))
    return 0
