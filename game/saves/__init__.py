"""Saved battles.

`archive` is the file and its label, `codec` turns plain data into JSON and back, and `contents` uses both
to keep a whole `Record`. `backdrop` carries a scenario's own picture. `shelf` is the user's folders of them.
"""
