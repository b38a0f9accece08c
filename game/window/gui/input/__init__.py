"""Event routing, and the keyboard cursor that stands in for the mouse."""
