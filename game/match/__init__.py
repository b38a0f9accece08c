"""Sets a battle up from a scenario, a rule set and its players, and keeps its history."""
