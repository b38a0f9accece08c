"""Quick skirmishes.

`maps` draws a site, `party` and `band` people it from the `lore`, and `matching` sets the band's strength
by simulation. `skirmish` puts them together. All chance comes from the seed.
"""
