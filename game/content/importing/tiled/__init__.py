"""Tiled maps.

`tmx` turns the XML form into the JSON form, and `forms` checks either. `loading` follows the files that a
map names and lays its layers flat. From that, `drawing` makes the picture and `walls` the marks.
"""
