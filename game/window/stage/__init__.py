"""The stage: a second esper world that animates a battle, driven only by its events."""
