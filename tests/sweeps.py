"""Sweeps that have a quick form, for every run, and a long one, for `pytest --long`."""

is_long = False  # set by conftest.py, before any test file is imported


def sweep(quick, long):
    """The cases to try, or their number."""
    return long if is_long else quick


def seeds(quick, long):
    return range(sweep(quick, long))
