"""A figure's possessions in battle: finding them, and moving them from place to place."""
