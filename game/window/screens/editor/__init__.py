"""The editor's window: its desk, the tools that work on the mat, and the panels round it."""
