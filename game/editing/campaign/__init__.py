"""A campaign as it is being edited: its draft, the edits, its files and its problems."""
