"""Speed beside an earlier release: `python -m tests.benchmarks.against_release [NAME...]`."""

import sys
from importlib import import_module

NAMES = ("first_screen", "idling", "frames", "battles", "loading")

if __name__ == "__main__":
    for name in sys.argv[1:] or NAMES:
        print(f"-- {name}", flush=True)
        import_module(f"{__package__}.{name}").main()
