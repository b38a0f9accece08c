"""Tiled maps.

`tmx` turns the XML form into the JSON form, and `forms` checks either. `loading` follows the files that a
map names and lays its layers flat. `tile_transform` says where a tile is drawn. From that, `drawing` makes
the picture, and `walls` the marks, with `terrain_guess` and `shapes`. `report` says what was left out.
"""
