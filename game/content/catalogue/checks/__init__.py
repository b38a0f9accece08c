"""Checks that a record's keys agree with each other. A battle can play whatever passes them."""
