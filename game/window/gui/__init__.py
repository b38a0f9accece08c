"""Text, panels, buttons and dialogs, laid out for 1600 by 900 and scaled to the window."""
