"""The groups that live in a dungeon: a band with its chief, a few strays, and perhaps a patrol."""

import math
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from game.board.board import board_of
from game.board.geometry import footprint
from game.board.layout import Square
from game.board.line_of_sight import in_sight
from game.content.catalogue.profile import Recruit
from game.content.scenario.form import TRIGGER
from game.content.scenario.goals import GoalKind
from game.generator.company import Company
from game.generator.dungeons.map_drawing import DungeonMap, Room
from game.generator.dungeons.plan import Cell
from game.generator.dungeons.strength import shared_out, total_strength
from game.generator.enemy_band import EnemyBand
from game.generator.figure_value import HitPointValuer, recruit_from, valuer_for
from game.generator.maps.map_builder import neighbours
from game.generator.recipe import Recipe
from game.generator.tables import BandForm, Keys, skirmish_tables

_OCCUPIED = 0.55  # of the rooms between the first and the last
_PATROL_CHANCE = 0.5
_PATROL = "patrol"


class Role(StrEnum):
    CHIEF = "chief"
    WATCH = "watch"  # it has a runner
    SLEEPERS = "sleepers"
    GUARDS = "guards"
    STRAYS = "strays"  # beasts of another band
    PATROL = "patrol"


_ROLES = (Role.WATCH, Role.SLEEPERS, Role.STRAYS, Role.GUARDS, Role.SLEEPERS, Role.STRAYS)  # taken in turn
_WEIGHTS = {Role.CHIEF: 1.6, Role.SLEEPERS: 1.15, Role.STRAYS: 0.8, Role.PATROL: 0.85}  # others have 1


@dataclass(frozen=True, slots=True)
class Member:
    keys: Keys
    recruit: Recruit

    @property
    def is_person(self) -> bool:
        """Whether it could carry a purse or a message."""
        profile = self.recruit.profile
        return profile.has_hands and not (profile.temperament.animal or profile.temperament.mindless)


@dataclass(frozen=True, slots=True)
class FoeGroup:
    name: str
    role: Role
    cell: Cell | None  # None for a patrol
    members: list[Member]


class Inhabitants:
    def __init__(
        self, recipe: Recipe, site: DungeonMap, company: Company, taken: set[Square], scale: float
    ) -> None:
        """`taken` gains the squares that they stand on. `scale` changes their strength, not their band."""
        self._recipe, self._site, self._taken, self._company = recipe, site, taken, company
        self._rng, self._valuer = recipe.rng("inhabitants"), valuer_for(recipe.options.rules)
        board = board_of(site.layout, frozenset(i for i, door in enumerate(site.layout.doors) if door.open))
        # So that the party begins by exploring, no foe stands where it could be seen at the start.
        near = (site.rooms[cell] for cell in neighbours(site.plan.entry) if cell in site.rooms)
        self._in_view = {
            at
            for room in near
            for at in room.floor
            if any(in_sight(board, each, at) for each in company.squares)
        }
        posts = self._posts(recipe.rng("posts"))
        weights = [_WEIGHTS.get(role, 1) * self._rng.uniform(0.85, 1.15) for role, _ in posts]
        strengths = shared_out(total_strength(recipe, company.value), weights)
        self.band = self._choose_band(strengths[0], strengths[1])
        self.chief = self._rng.choice(self.band.chiefs)
        groups = (
            self._group(*post, strength * scale) for post, strength in zip(posts, strengths, strict=True)
        )
        self.groups = [each for each in groups if each.members]

    def _posts(self, rng: Random) -> list[tuple[Role, Cell | None]]:
        """The chief's comes first. In a siege, every group must be able to walk to the party."""
        plan, goal = self._site.plan, self._recipe.goal
        cells = plan.free_cells if goal is GoalKind.LAST else plan.cells
        between = [each for each in cells if each not in (plan.entry, plan.last, plan.vault)]
        # A very small party could not face many groups, even of one figure each.
        count = min(round(_OCCUPIED * len(between)), self._recipe.options.party + 1)
        chosen = sorted(rng.sample(between, count), key=plan.cells.index)
        posts: list[tuple[Role, Cell | None]] = [(Role.CHIEF, plan.last)]
        posts += [(_ROLES[i % len(_ROLES)], cell) for i, cell in enumerate(chosen)]
        if rng.random() < _PATROL_CHANCE or goal in (GoalKind.HOLD, GoalKind.LAST, GoalKind.ESCAPE):
            posts.append((Role.PATROL, None))
        return posts

    def _bands(self) -> list[BandForm]:
        """None is for a higher level, since the party might have no weapon that harms it."""
        options = self._recipe.options
        bands = [
            band
            for band in skirmish_tables().bands
            if self._recipe.theme in band.themes
            and options.party >= band.least_heroes
            and band.levels[0] <= options.level
        ]
        bands = list(filter(self._company.can_face, bands)) or bands
        return self._rng.sample(bands, len(bands))

    def _value(self, keys: Keys, band: BandForm) -> float:
        return self._valuer.value(recruit_from(keys)) * self._threat(band)

    def _threat(self, band: BandForm) -> float:
        """It corrects the values that come from hit points, and not those of builds."""
        return band.threat if isinstance(self._valuer, HitPointValuer) else 1

    def _misfit(self, band: BandForm, strength: float) -> float:
        """0 if a group of this strength would have neither too few of the band's troops nor too many."""
        values, heroes = [self._value(each, band) for each in band.troops], self._recipe.options.party
        too_strong = math.log(min(values) * min(2, heroes) / strength)
        too_weak = math.log(strength / ((heroes + 2) * sum(values) / len(values)))
        return max(0, too_strong, too_weak) + 0.1 * max(0, self._recipe.options.level - band.levels[1] - 1)

    def _choose_band(self, chiefs: float, usual: float) -> BandForm:
        def misfit(band: BandForm) -> float:
            chief = Member(band.chief, recruit_from(band.chief))
            too_strong = max(0, math.log(self._value(band.chief, band) / (0.8 * chiefs)))
            # Bands of beasts set no watch and keep no keys, so they are chosen less often.
            is_passed_over = not chief.is_person and self._rng.random() < 0.6
            return self._misfit(band, usual) + too_strong + 0.3 * is_passed_over

        return min(self._bands(), key=lambda band: round(misfit(band) / 0.3))

    def _strays(self, strength: float) -> BandForm:
        choices = []
        for band in self._bands():
            troops = (Member(keys, recruit_from(keys)) for keys in band.troops)
            if band is not self.band and (beasts := [each.keys for each in troops if not each.is_person]):
                choices.append(band.model_copy(update={"troops": beasts}))
        return min([*choices, self.band], key=lambda band: round(self._misfit(band, strength) / 0.3))

    def _group(self, role: Role, cell: Cell | None, strength: float) -> FoeGroup:
        band = self._strays(strength) if role is Role.STRAYS else self.band
        members = self._members(band, strength, role is Role.CHIEF)
        if cell is None:
            name, (x, y) = _PATROL, self._patrol_square()
            for each in members:
                each.keys.update(at=[x, y], group=name, arrives=TRIGGER)
            return FoeGroup(name, role, cell, members)
        room = self._site.rooms[cell]
        members = [each for each in members if self._place(each, room)]
        sleeps = role is Role.SLEEPERS and self._recipe.goal is not GoalKind.LAST
        sleeps &= not any(
            each.recruit.profile.temperament.mindless or "undead" in each.recruit.profile.traits
            for each in members
        )
        for each in members:
            each.keys.update({"group": room.form.name, "asleep" if sleeps else "lair": True})
        if role is Role.WATCH and (people := [each for each in members[1:] if each.is_person]):
            people[-1].keys["runner"] = True
        return FoeGroup(room.form.name, role, cell, members)

    def _members(self, band: BandForm, strength: float, has_chief: bool) -> list[Member]:
        """Troops that are too strong for the group are left out. The first member is its leader."""
        cheapest = min(self._value(each, band) for each in band.troops)
        troops = [each for each in band.troops if self._value(each, band) <= max(cheapest, 0.55 * strength)]
        turn = self._rng.randrange(len(troops))
        troops = troops[turn:] + troops[:turn]
        head = band.chief if has_chief else troops[-1]
        chiefs = [self.chief]
        enemies = EnemyBand(
            band.model_copy(update={"chief": head, "troops": troops, "chiefs": chiefs}),
            self._rng,
            self._recipe.options.party // 2 + has_chief,
            self._valuer,
        )
        strength /= self._threat(band)
        members = [Member(*each) for each in enemies.figures(enemies.lineup_for(strength), strength)]
        if not has_chief:
            del members[0].keys["name"]
            if members[0].is_person and members[0].keys.get("level") != head.get("level"):
                members[0].keys["leader"] = True
        return members

    def _patrol_square(self) -> Square:
        """It comes to the chief's aid by the back way, or else follows the party in."""
        site = self._site
        x, y = site.back_way if self._recipe.goal is GoalKind.HOLD else site.entrance
        return min(x, site.layout.width - 2), y - 1  # so that a large base fits

    def _place(self, member: Member, room: Room) -> bool:
        """False if the room is full."""
        span, free = member.recruit.profile.span, set(room.floor) - self._taken - self._in_view
        fitting = [at for at in room.floor if free.issuperset(footprint(at, span))]
        if not fitting:
            return False
        x, y = room.box.middle

        def cost(at: Square) -> float:
            crowding = sum(each in self._taken for each in neighbours(at))
            return abs(at[0] - x) + abs(at[1] - y) + 2 * crowding * (span == 1) + self._rng.uniform(0, 3)

        at = min(fitting, key=cost)
        self._taken.update(footprint(at, span))
        member.keys["at"] = list(at)
        return True
