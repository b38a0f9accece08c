"""Refresh every playthrough."""

import os
import tempfile

from tests.playthroughs import recording

with tempfile.TemporaryDirectory() as home:
    os.environ["TELLING_BLOW_HOME"] = home  # a save with a picture unpacks it there
    played = {str(case): recording.round_hashes(recording.events_of(case)) for case in recording.cases()}
    recording.write_hashes(recording.HASHES, played)
    saves = {key: each for name in recording.SAVES for key, each in recording.save_hashes(name).items()}
    recording.write_hashes(recording.SAVE_HASHES, saves)
    for rules in recording.LOGGED:
        (recording.FOLDER / f"{rules}.log").write_text(recording.readable_log(rules), "utf-8", newline="\n")
