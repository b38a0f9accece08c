"""The documents of the scenario editor and the warband builder, and their edits, with no window."""
