"""The commands that have keys, and which key each is bound to."""
