"""The result screen, which follows a battle."""
