"""Generates quick skirmishes. All randomness comes from the seed.

`maps` makes a map, `party` and `enemy_band` make the two sides from `tables`, and `difficulty_search` sets
the enemies' strength by simulation. `skirmish` puts them together.
"""
