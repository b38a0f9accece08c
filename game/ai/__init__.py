"""The AI levels, and the systems that ask them for orders. A level gets only its side's view."""
