"""The scenario editor's model.

A ScenarioDraft is a scenario as frozen data. `terrain`, `figures`, `features` and `clipboard` edit copies.
A ScenarioDocument holds the undo history and the file, and `to_toml` writes a draft into the author's text.
"""
