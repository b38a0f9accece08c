"""The importer for Tiled maps.

`tmx` turns the XML form into the JSON form, and `forms` validates either. `loading` follows the files that a
map names and flattens its layers. `tile_transform` says where a tile is drawn. `drawing` makes the picture,
`walls` finds the terrain with `terrain_guess` and `shapes`, and `report` says what was left out.
"""
