"""Generates stocked dungeons.

`plan` joins rooms and puts doors between them, `map_drawing` draws them, and `inhabitants`, `treasure`,
`traps`, `notes` and `triggers` stock them. `dungeon` puts them together.
"""
