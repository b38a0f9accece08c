"""The parts of the screens on which a battle is chosen."""
