"""Feeds each reader thousands of mangled files: `python -m tests.benchmarks.mangling [COUNT [READER...]]`."""

import os
import sys
import tempfile
import time
from pathlib import Path

from tests.mangling import READERS, feed


def main(count=2000, *readers):
    for reader in readers or READERS:
        with tempfile.TemporaryDirectory() as home:
            os.environ["TELLING_BLOW_HOME"] = home
            refused, times = 0, [time.process_time()]
            for was_refused in feed(reader, Path(home), range(int(count))):
                refused += was_refused
                times.append(time.process_time())
            slowest, seed = max((times[i + 1] - times[i], i) for i in range(1, len(times) - 1))
            print(
                f"{reader}: {refused} of {count} refused; the slowest took {slowest:.2f} s (seed {seed})",
                flush=True,
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
