"""The in-game reference: pages generated from the catalogue, and the scene that shows them."""
