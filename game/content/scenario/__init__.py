"""Scenarios, warbands, scripts and lessons: their keys, and reading and checking them."""
