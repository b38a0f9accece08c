"""The panels and overlays that are drawn round and over the mat."""
