"""A party between fights: its walk in marching order, its tasks, and the meeting that ends them."""
