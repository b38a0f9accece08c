"""The scenario editor's screen: its state, the mouse tools, and the panels around the mat."""
