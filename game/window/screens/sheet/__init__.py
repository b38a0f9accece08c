"""The character sheet: edited in the builder and the editor, and read in a battle."""
