"""How every AI level plays a dungeon between its fights."""
