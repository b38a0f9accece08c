"""Input and pacing in a battle: the selection, turning clicks into orders, and playback."""
