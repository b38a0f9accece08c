"""The catalogue, scenarios and scripts: what they hold, and reading them."""
