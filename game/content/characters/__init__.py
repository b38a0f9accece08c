"""Characters between battles: their classes, the book's limits on them, and rolling one up."""
