"""Input between fights, when the party is given tasks in place of orders for each round."""
