"""A warband while it is being made."""
