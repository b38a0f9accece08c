"""Putting a battle together from a scenario, a rule set and whoever gives the orders."""
