"""The minds that give orders, and the processor that asks them. A mind gets only its side's view."""
