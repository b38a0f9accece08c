"""The game's window: frame loop, scenes, stage, widgets and art. No other package imports pygame."""
