"""The parts of the screen that follows a battle."""
