"""What the battle screen shows while the party explores."""
