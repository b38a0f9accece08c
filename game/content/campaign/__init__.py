"""A campaign as its author writes it: its file, the files that it names, and how its battles are linked."""
