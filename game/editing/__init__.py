"""What the editor and the builder do to their documents, with no window."""
