"""Fog of war: what each team sees, knows and is told."""
