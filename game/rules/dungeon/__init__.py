"""Doors, traps, chests and triggers, the groups that live among them, and the skills that are used there."""
