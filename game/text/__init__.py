"""Text that describes the engine's events."""
