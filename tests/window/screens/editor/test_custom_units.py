"""The page of a custom unit, the palette's groups, and the library in the editor."""

from dataclasses import fields

import pytest
from PIL import Image

from game.content.catalogue.catalogue import default_catalogue, shipped_definitions
from game.content.catalogue.records import Unit
from game.content.files.folders import ASSETS
from game.content.library.reading import user_library
from game.content.scenario.warband import warband_folder
from game.match.library import EFFECT_CHECKS
from game.window.gui.dialogs import Picker
from game.window.screens.editor.sidebar import unit_page
from game.window.screens.editor.sidebar.field_labels import field_label
from game.window.screens.editor.sidebar.form_column import FormColumn
from game.window.screens.editor.sidebar.record_rows import RecordRows
from game.window.screens.editor.state import Tool
from tests.content.library.test_user_library import MITE, stock, write
from tests.window.screens.editor.bare_sidebar import PLAIN, Bare


@pytest.fixture
def bar(player):
    return Bare(player, PLAIN)


def copy_of(bar, unit):
    bar.press("New custom unit")
    bar.player.type(unit)
    bar.press(unit.capitalize())


def places_in(keys, at=()):
    """The place of every single value, with `class` spelt as its field."""
    for key, value in keys.items():
        place = (*at, "character_class" if key == "class" else key)
        if isinstance(value, list) and value and isinstance(value[0], dict):
            for i, each in enumerate(value):
                yield from places_in(each, (*place, i))
        elif isinstance(value, dict) and value:
            yield from places_in(value, place)
        else:
            yield place


def test_every_key_of_every_shipped_unit_has_a_control(bar, monkeypatch):
    rows = set()
    monkeypatch.setattr(
        RecordRows, "_add_value", lambda self, record, field, hint, value, place: rows.add(place)
    )
    for name, row in shipped_definitions(ASSETS).raw["units"].rows.items():
        own = unit_page._places_with_controls(default_catalogue().units[name])
        rows.clear()
        RecordRows(FormColumn(bar.state.context), bar.state.catalogue, Unit, (), print, own).add_rows(
            row.keys
        )
        for place in places_in(row.keys):
            whole = tuple(part for part in place if part != 0)  # a list of one needs no brackets
            shown = {tuple(part for part in each if part != 0) for each in rows | own}
            assert any(whole[:length] in shown for length in range(1, len(whole) + 1)), (name, place)


def test_every_other_field_of_a_unit_can_be_added(bar):
    copy_of(bar, "kobold")
    bar.press("Special", "Add a power")
    assert isinstance(bar.player.scene, Picker)
    offered = {entry.button.label.lower() for entry in bar.player.scene.entries}
    own = {place[0] for place in unit_page._places_with_controls(default_catalogue().units["kobold"])}
    held = set(bar.state.draft.keys["units"]["custom kobold"])
    labels = [field_label(Unit, each.name).label for each in fields(Unit) if each.name not in own | held]
    assert offered >= set(labels) and len(set(labels)) == len(labels)


def test_what_a_copy_inherits_can_be_changed_removed_and_added(bar):
    def troll():
        return bar.scenario().catalogue.units["custom troll"]

    copy_of(bar, "troll")
    bar.press("Special", "Next begins after", "Reset never heals")
    assert (troll().regenerates.after, troll().regenerates.never) == (
        default_catalogue().units["troll"].regenerates.after + 1,
        (),
    )
    bar.press("Remove regeneration")
    assert troll().regenerates is None
    bar.press("Add to own attack")
    bar.player.type("effect")
    bar.press("Effect")
    assert troll().attack.rider and len(troll().attack.routine) == 2
    bar.press("Remove own attack effect", "To library")
    assert user_library(EFFECT_CHECKS).catalogue.units["custom troll"] == troll() and not troll().attack.rider


def test_the_palette_shows_one_group_and_searches_them_all(player):
    def tiles():
        return [label.removeprefix("Place ") for label in bar.labels() if label.startswith("Place")]

    stock()
    bar = Bare(player, PLAIN)
    bar.press("Next group")
    assert tiles() == ["fenwalker", "mudling", "bog lurker"]
    bar.press("Search")
    player.type("troll")
    assert tiles()[0] == "troll"


def test_a_warbands_own_units_and_pictures_come_with_it(bar):
    write(warband_folder() / "mites.toml", 'name = "Mites"\nfigures = [{ unit = "mite" }]\n' + MITE)
    Image.new("RGB", (8, 8)).save(warband_folder() / "mite.png")
    bar.press("Warbands", "Place Mites")
    assert bar.state.tool is Tool.FIGURE and bar.state.recruit(*bar.state.stamp).profile.token.data
