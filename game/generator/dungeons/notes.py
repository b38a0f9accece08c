"""A note for each room, with hints of what is hidden near it, and the referee's notes of the keys."""

from game.editing.scenario.features import block_keys
from game.generator.dungeons.map_drawing import DungeonMap, direction
from game.generator.dungeons.plan import Cell, Way
from game.generator.dungeons.traps import FloorTrap
from game.generator.recipe import Recipe
from game.generator.tables import Keys, skirmish_tables

_TRAP_HINT_CHANCE = 0.7


def write_notes(
    recipe: Recipe, site: DungeonMap, traps: list[FloorTrap], key_places: dict[Cell, list[str]]
) -> list[Keys]:
    rng, notes = recipe.rng("notes"), list[Keys]()
    secret_hints = skirmish_tables().sites[recipe.theme].secret_hints
    secret_hints = rng.sample(secret_hints, len(secret_hints))
    hints: dict[Cell, list[str]] = {cell: [] for cell in site.rooms}
    for i, link in enumerate(each for each in site.plan.links if each.way is Way.SECRET):
        hint = secret_hints[i % len(secret_hints)]
        hints[link.near].append(hint.format(side=direction(link.near, link.far)))
    for trap in traps:
        if rng.random() < _TRAP_HINT_CHANCE and not hints[trap.link.near]:
            hints[trap.link.near].append(trap.form.hint.format(side=direction(trap.link.near, trap.link.far)))
    for cell, room in site.rooms.items():
        # Without the room's rim, so that a glimpse from a passage does not bring the note.
        inner = room.box.grown(-1).squares
        block = block_keys(inner[0], inner[-1])
        notes.append(block | {"text": " ".join([rng.choice(room.form.notes), *hints[cell]])})
        if keys := key_places.get(cell):
            notes.append(block | {"text": f"Here: the {' and the '.join(keys)}.", "secret": True})
    return notes
