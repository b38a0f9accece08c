"""The battle: its components, the orders that go in, and the events that come out."""
