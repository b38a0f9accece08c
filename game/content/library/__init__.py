"""The user's own library of definitions: reading it, and copying from it into a file."""
