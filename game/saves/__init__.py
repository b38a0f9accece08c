"""Saved battles. Start at `save_and_load`, which uses `archive` for the file and `codec` for its JSON."""
