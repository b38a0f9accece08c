"""The tests, with every sweep at full length: `python -m tests.benchmarks.sweeps [PYTEST ARGUMENT...]`."""

import sys

import pytest

if __name__ == "__main__":
    sys.exit(pytest.main(["-q", "--long", *sys.argv[1:]]))
