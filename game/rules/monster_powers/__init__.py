"""Monsters' powers, with one file for each mechanism. Their systems are in `rules/ongoing/`."""
