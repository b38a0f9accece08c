"""Fog of war: what each team sees, what it remembers, and which events it witnesses."""
