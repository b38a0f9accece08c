"""A dungeon's triggers: what brings its patrol, opens its vault, and sends its groups to a siege."""

from collections.abc import Iterator

from game.content.phrases import capital
from game.content.scenario.goals import GoalKind
from game.editing.scenario.features import block_keys
from game.generator.dungeons.inhabitants import FoeGroup, Inhabitants, Role
from game.generator.dungeons.map_drawing import DungeonMap
from game.generator.dungeons.plan import Way
from game.generator.dungeons.treasure import HOARD
from game.generator.maps.map_builder import Box
from game.generator.recipe import Recipe
from game.generator.tables import Keys, skirmish_tables

_FIRST_WAVE, _ROUNDS_PER_WAVE = 2, 2
_ROUNDS_AFTER_THE_WAVES = 10  # the last group has the farthest to walk


def siege_rounds(groups: list[FoeGroup]) -> int:
    return _FIRST_WAVE + _ROUNDS_PER_WAVE * len(groups) + _ROUNDS_AFTER_THE_WAVES


class Triggers:
    def __init__(self, recipe: Recipe, site: DungeonMap, foes: Inhabitants, wants_gold: bool) -> None:
        self._recipe, self._site, self._foes, self._wants_gold = recipe, site, foes, wants_gold
        self._rng = recipe.rng("triggers")

    def all(self) -> list[Keys]:
        chief, *others = self._foes.groups
        if self._recipe.goal is GoalKind.LAST:
            return [*self._waves([*others, chief]), *self._vault()]
        triggers: list[Keys] = [{"when": {"roused": chief.name}, "say": self._say("chief")}]
        triggers += [self._patrol(each, chief) for each in others if each.role is Role.PATROL]
        return [*triggers, *self._vault()]

    def _say(self, occasion: str) -> str:
        text = self._rng.choice(skirmish_tables().sayings[occasion])
        return capital(text.format(chief=self._foes.chief))

    def _waves(self, groups: list[FoeGroup]) -> Iterator[Keys]:
        for i, group in enumerate(groups):
            trigger: Keys = {"when": {"round": _FIRST_WAVE + _ROUNDS_PER_WAVE * i}}
            if group.role is Role.PATROL:
                yield trigger | {"say": self._say("patrol"), "arrive": group.name}
            elif i and group.role is not Role.CHIEF:
                yield trigger | {"rouse": group.name}
            else:
                yield trigger | {"say": self._say("last wave" if i else "first wave"), "rouse": group.name}

    def _patrol(self, patrol: FoeGroup, chief: FoeGroup) -> Keys:
        plan, occasion = self._site.plan, "patrol"
        when: Keys = _enters(self._site.rooms[self._rng.choice(plan.free_cells[1:])].box)
        if self._recipe.goal is GoalKind.HOLD:
            when, occasion = {"roused": chief.name}, "relief"
        elif self._wants_gold:
            when, occasion = {"opens": HOARD}, "hoard"
        return {"when": when, "say": self._say(occasion), "arrive": patrol.name}

    def _vault(self) -> Iterator[Keys]:
        """A barred vault is opened from another room."""
        plan = self._site.plan
        for link in (each for each in plan.links if each.far == plan.vault and each.way is Way.BARRED):
            cell = self._rng.choice([each for each in plan.cells[1:] if each not in (link.near, link.far)])
            yield {"when": _enters(self._site.rooms[cell].box), "say": self._say("vault"), "open": link.name}


def _enters(box: Box) -> Keys:
    return {"enters": block_keys(box.squares[0], box.squares[-1])}
