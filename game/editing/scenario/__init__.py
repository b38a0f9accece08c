"""The editor without its window.

A `sheet` is a scenario as plain, frozen data. `terrain`, `figures` and `clips` make one sheet from another,
the `manuscript` keeps their history and its file, and `inking` writes a sheet over the author's own text.
"""
