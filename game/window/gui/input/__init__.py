"""Keys: which does what, how they are rebound, and the cursor that stands in for the mouse."""
