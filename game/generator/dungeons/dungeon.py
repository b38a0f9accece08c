"""Puts a stocked dungeon together, as the text of a scenario file."""

from game.board.layout import Ground, Light, Square
from game.content.phrases import capital
from game.content.scenario.form import FORMAT
from game.content.scenario.goals import GoalKind
from game.editing.scenario import to_toml
from game.editing.scenario.draft import DraftSide, ScenarioDraft
from game.generator.company import Company
from game.generator.dungeons.inhabitants import Inhabitants
from game.generator.dungeons.map_drawing import carve
from game.generator.dungeons.notes import write_notes
from game.generator.dungeons.plan import make_plan
from game.generator.dungeons.traps import lay_traps
from game.generator.dungeons.treasure import Treasure
from game.generator.dungeons.triggers import Triggers, siege_rounds
from game.generator.formation import clear_block, figure_at
from game.generator.goals import GoalFacts, goal_keys
from game.generator.recipe import Recipe
from game.generator.tables import Keys, skirmish_tables

_ROUNDS_PER_ROOM = 25  # toward max_rounds
_GOLD_CHANCE = 0.6  # that an escape is back the same way, with the hoard
_FIRE_FEET = 20


class DungeonBuilder:
    def __init__(self, recipe: Recipe, scale: float = 1) -> None:
        """`scale` multiplies the strength that the formula gives the foes."""
        self.recipe, options = recipe, recipe.options
        self._form, rng = skirmish_tables().sites[recipe.theme], recipe.rng("map")
        plan = make_plan(rng, options.rooms, self._form, is_siege=recipe.goal is GoalKind.LAST)
        self.site = site = carve(rng, plan, recipe.theme, options.party)
        self._is_dark = rng.random() < self._form.dark
        self._wants_gold = recipe.goal is GoalKind.ESCAPE and rng.random() < _GOLD_CHANCE
        self.company = Company(recipe, site.layout, site.rooms[plan.entry].box.middle, self._is_dark)
        self._ground = clear_block(site.layout, site.rooms[plan.last].box.middle)
        self._taken: set[Square] = set(self.company.squares)
        self.foes = Inhabitants(recipe, site, self.company, self._taken, scale)
        self._treasure = Treasure(recipe, site, self.foes.groups, self._taken)
        self._traps = [each for each in lay_traps(recipe, site) if each.at not in self._taken]

    def text(self) -> str:
        recipe, site, (name, briefing) = self.recipe, self.site, self._words()
        keys: Keys = {"format": FORMAT, "name": name, "briefing": briefing, "rules": recipe.options.rules}
        keys |= {"surprise": True, "max_rounds": _ROUNDS_PER_ROOM * recipe.options.rooms}
        keys["options"] = {"fog": True}
        keys["triggers"] = Triggers(recipe, site, self.foes, self._wants_gold).all()
        keys |= self.company.definitions
        if own_traps := self._own_trap_kinds():
            keys["traps"] = own_traps
        map_keys: Keys = {"dark": True} if self._is_dark else {}
        map_keys["traps"] = [{"at": list(each.at), "kind": each.form.kind} for each in self._traps]
        map_keys["chests"] = list(self._treasure.chests.values())
        map_keys["notes"] = write_notes(recipe, site, self._traps, self._treasure.key_places)
        members = (each for group in self.foes.groups for each in group.members)
        figures = tuple(figure_at(each.keys, each.keys["at"]) for each in members)
        foes = DraftSide({"name": self.company.name_for(self.foes.band), "control": "instinct"}, figures)
        sides = (self.company.side(self._goals(), deploys=False), foes)
        return recipe.heading + to_toml.dump(
            ScenarioDraft(keys, map_keys, site.layout, self._lights(), sides)
        )

    def _words(self) -> tuple[str, str]:
        """The title and the briefing, which tell nothing of the map."""
        rng, band, goal = self.recipe.rng("words"), self.foes.band, skirmish_tables().goals[self.recipe.goal]
        names = {
            "leader": self.company.leader,
            "ward": self.company.ward,
            "chief": self.foes.chief,
            "place": rng.choice(self._form.names),
            "ground": self._ground_name,
        }
        task = goal.with_gold if self._wants_gold else goal.dungeon
        sentences = (capital(each.format_map(names)) for each in (band.story, task, self._form.about))
        return capital(rng.choice(band.titles).format_map(names)), " ".join(sentences)

    @property
    def _ground_name(self) -> str:
        return f"the {self.site.rooms[self.site.plan.last].form.name}"

    def _goals(self) -> list[Keys]:
        facts = GoalFacts(
            capital(self.foes.chief),
            self.company.ward,
            self.recipe.options.party,
            self._ground,
            self._ground_name,
            siege_rounds(self.foes.groups),
            self._treasure.gold_for_a_goal * self._wants_gold,
        )
        goals = goal_keys(self.recipe.goal, facts)
        if self.recipe.goal is GoalKind.PROTECT:
            goals[1:] = [{"goal": "escape", "edge": "east", "who": self.company.ward}]
        return goals

    def _own_trap_kinds(self) -> Keys:
        used = {each.form.kind for each in self._traps}
        used.update(chest["trap"] for chest in self._treasure.chests.values() if "trap" in chest)
        return {each.kind: each.rules for each in skirmish_tables().traps if each.kind in used and each.rules}

    def _lights(self) -> tuple[Light, ...]:
        """A fire for each group that has someone who needs it."""
        lights = []
        for group in self.foes.groups if self._is_dark else ():
            if group.cell and any(m.is_person and not m.recruit.profile.infravision for m in group.members):
                room, ground = self.site.rooms[group.cell], self.site.layout.ground
                (x, y), free = room.box.middle, (at for at in room.floor if at not in self._taken)
                spots = sorted(free, key=lambda at: abs(at[0] - x) + abs(at[1] - y))
                lights += [Light(at, _FIRE_FEET) for at in spots if ground(at) == Ground.OPEN][:1]
        return tuple(lights)
