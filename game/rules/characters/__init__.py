"""The powers of classes that need more than a number in a profile."""
