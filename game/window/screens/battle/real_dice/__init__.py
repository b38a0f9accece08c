"""Real dice in the window: choosing who rolls them, and asking for their faces."""
