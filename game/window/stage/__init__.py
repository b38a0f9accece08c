"""The stage: a second esper world that shows a battle, driven by its events alone."""
