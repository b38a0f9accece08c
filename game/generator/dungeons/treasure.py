"""A dungeon's chests, the gold that its inhabitants carry, and where its keys are."""

from game.board.layout import SLOW, SOLID, Square
from game.generator.dungeons.inhabitants import FoeGroup, Role
from game.generator.dungeons.map_drawing import DungeonMap
from game.generator.dungeons.plan import Cell
from game.generator.dungeons.traps import trap_kinds
from game.generator.maps.map_builder import neighbours
from game.generator.recipe import Recipe
from game.generator.tables import Keys, skirmish_tables

HOARD = "hoard"  # the name of the chief's chest
_CHEST_CHANCE, _DEAD_END_CHEST_CHANCE = 0.3, 0.9
_HOARD_SIZE, _VAULT_SIZE, _PURSE_SIZE = 4, 3, 0.15  # in usual chests


class Treasure:
    """Gold and keys that are carried are added to their carriers' keys."""

    def __init__(self, recipe: Recipe, site: DungeonMap, groups: list[FoeGroup], taken: set[Square]) -> None:
        self._recipe, self._site, self._taken, self._rng = recipe, site, taken, recipe.rng("treasure")
        level, plan = recipe.options.level, site.plan
        self._table = next(each for each in skirmish_tables().treasures if level <= each.up_to_level)
        self._items = self._rng.sample(self._table.items, len(self._table.items))
        self.chests: dict[Cell, Keys] = {}
        self.key_places: dict[Cell, list[str]] = {}  # the keys in each room
        self._hide_keys(groups)
        self._add_chest(plan.last, _HOARD_SIZE, items=1, locked=0.6, trapped=0.5)["name"] = HOARD
        if plan.vault:
            self._add_chest(plan.vault, _VAULT_SIZE, items=2, locked=0.3, trapped=0.6)
        for cell in (each for each in plan.cells[1:] if each not in self.chests):
            is_dead_end = sum(cell in (each.near, each.far) for each in plan.links) == 1
            if self._rng.random() < (_DEAD_END_CHEST_CHANCE if is_dead_end else _CHEST_CHANCE):
                self._add_chest(cell, 1, items=int(self._rng.random() < 0.5), locked=0.4, trapped=0.3)
        for group in groups:
            if carrier := next((each for each in group.members if each.is_person), None):
                carrier.keys["gold"] = self._gold(_PURSE_SIZE * (3 if group.role is Role.CHIEF else 1))

    @property
    def gold_for_a_goal(self) -> int:
        """As much as the hoard holds."""
        return int(self.chests[self._site.plan.last]["gold"])

    def _hide_keys(self, groups: list[FoeGroup]) -> None:
        plan = self._site.plan
        for key in dict.fromkeys(each.key for each in plan.links if each.key):
            cell = self._rng.choice([each for each in plan.free_cells[1:] if each != plan.last])
            self.key_places.setdefault(cell, []).append(key)
            members = (each for group in groups if group.cell == cell for each in group.members)
            carrier = next((each for each in members if each.is_person and "runner" not in each.keys), None)
            holder = carrier.keys if carrier else self.chests.get(cell) or self._add_chest(cell, 0.5)
            holder["items"] = [*holder.get("items", ()), key]

    def _gold(self, chests: float) -> int:
        options = self._recipe.options
        gold = (
            self._table.gold * options.level * (options.party + 4) / 8 * chests * self._rng.uniform(0.6, 1.4)
        )
        return int(round(gold, -1) if gold > 50 else max(1, round(gold)))

    def _add_chest(
        self, cell: Cell, size: float, items: int = 0, locked: float = 0, trapped: float = 0
    ) -> Keys:
        """`locked` and `trapped` are chances."""
        rng, layout, room = self._rng, self._site.layout, self._site.rooms[cell]

        def cost(at: Square) -> float:
            walls = sum(layout.ground(each) in SOLID for each in neighbours(at))
            return 9 * (at in self._taken) + 3 * (layout.ground(at) in SLOW) - min(2, walls) + rng.random()

        self._taken.add(at := min(room.floor, key=cost))
        chest: Keys = {"at": list(at), "gold": self._gold(size)}
        if found := [self._items.pop() for _ in range(min(items, len(self._items)))]:
            chest["items"] = found
        if rng.random() < locked:
            chest["locked"] = True
        if rng.random() < trapped:
            chest["trap"] = rng.choice([each.kind for each in trap_kinds(self._recipe) if each.in_chests])
        self.chests[cell] = chest
        return chest
