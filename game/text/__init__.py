"""The engine's events in words."""
