"""A player at the table: the camera, the flow of a round, and turning clicks into orders."""
