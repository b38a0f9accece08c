"""Running work in other processes and threads."""
