"""The parts of the replay viewer."""
