"""The warband builder's model."""
