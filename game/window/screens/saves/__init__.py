"""Saving from the window: the keeper that autosaves, the pictures of saves, and going on with one."""
