"""The game's window: frame loop, scenes, stage, widgets and art. No other package imports pygame."""

import os

# The painters' matrices are small. More threads only slow numpy's start, and spin while they wait for a core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
