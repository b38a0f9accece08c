"""Units, gear and spells: their records, and reading and checking them."""
