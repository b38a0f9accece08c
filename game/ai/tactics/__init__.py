"""The tactics that the AI levels share."""
