"""What is drawn round and over the mat during a battle."""
