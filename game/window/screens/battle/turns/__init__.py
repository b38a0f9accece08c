"""The desk, the buttons and the track, for rules under which the sides take turns."""
