"""Subclasses of the battle screen's parts, for rules under which the sides take turns."""
