"""Choosing an exploring party's next task: its goal, then treasure, new ground, doors, foes and searching."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from game.ai.tactics.getting_in_range import could_hurt
from game.ai.tactics.goal_tasks import has_the_gold
from game.ai.tactics.searching import squares_by_distance
from game.battle.components import FASTENED, Feature, FeatureKind, Party, State
from game.battle.figure import Figure
from game.battle.orders import Explore, Task, Verb
from game.battle.view import View
from game.board.geometry import DIAGONAL, DIRECTIONS
from game.board.layout import Square
from game.board.regions import Mask, grid_of
from game.content.scenario.goals import GoalKind
from game.rules.dungeon.finding import SEARCH_STEPS
from game.rules.dungeon.treasure import lootable
from game.rules.exploring import planning
from game.rules.goals import stands_on
from game.rules.harm_sources import has_melee_against
from game.rules.reach import sees
from game.rules.routes import door_sides

_STRIKING_DISTANCE = 15  # feet from a foe that is not stirring, at which the party fights it as usual
# How often it searches each place before it leaves.
_SEARCHES_FOR_A_GOAL, _SEARCHES_FOR_TREASURE = 10, 2


class TaskChooser:
    """`choose` gives None where the party should play an ordinary round."""

    def __init__(self, view: View, party: Party, file: list[Figure]) -> None:
        self.view, self.party, self.file = view, party, file
        self.board, self.grid = view.board, grid_of(view.board.layout)
        self._goals = [each.goal for each in view.objectives if each.team == view.team]

    @cached_property
    def _feet(self) -> dict[Square, float]:
        """To each square that the party could walk to, nearest first, as far as unexplored ground."""
        start, fog = self.file[0].at, self.view.fog_info
        opens_doors = any(each.profile.has_hands for each in self.file)
        found = squares_by_distance(self.board, start, opens_doors, fog.explored if fog else None)
        return {start: 0.0} | {at: feet for feet, at in found}

    def is_stuck(self) -> bool:
        """Whether there is no foe and no new ground that it could walk to."""
        foes = self.view.foes(self.file[0])
        return not any(each.at in self._feet for each in foes) and not any(self._new_ground())

    def choose(self) -> Explore | None:
        if self._is_where_it_should_be():
            return None
        for order in self._orders():
            if order is None or order not in self.party.failed:
                return order
        return None

    def _order(self, task: Task, to: Square | None = None, door: int | None = None) -> Explore:
        return Explore(min(each.name for each in self.file), task, to, door)

    def _is_where_it_should_be(self) -> bool:
        holds = (goal for goal in self._goals if goal.aim is GoalKind.HOLD)
        is_near = any(stands_on(each, goal) for goal in holds for each in self.file)
        return not self.party.victorious and (
            is_near or any(goal.aim is GoalKind.LAST for goal in self._goals)
        )

    def _orders(self) -> Iterator[Explore | None]:
        """In order of preference. Each is worked out only if none before it will do."""
        yield from self._toward_goals()
        yield from self._looting()
        if not self._needs_gold:
            yield from self._toward_foes()
        yield from self._new_ground()
        yield from self._doors()
        yield from self._toward_foes()
        if self._is_held_up():
            yield None
        yield from self._searches()
        yield self._order(Task.LEAVE)

    @cached_property
    def _needs_gold(self) -> bool:
        return any(goal.gold and not has_the_gold(self.view, goal) for goal in self._goals)

    def _toward_goals(self) -> Iterator[Explore]:
        for goal in self._goals if not self.party.victorious or self._goals_want_gold else ():
            if goal.who and not self.view.has_figure(goal.who):
                continue  # the one to bring out has yet to be found
            if goal.aim in (GoalKind.ESCAPE, GoalKind.HOLD) and has_the_gold(self.view, goal):
                squares = goal.squares(self.board.layout)
                if near := [at for at in squares if at in self._feet]:
                    is_escape = goal.aim is GoalKind.ESCAPE
                    yield (
                        self._order(Task.LEAVE)
                        if is_escape
                        else self._order(Task.WALK, min(near, key=self._feet.__getitem__))
                    )

    @property
    def _goals_want_gold(self) -> bool:
        return any(goal.gold for goal in self._goals)

    def _nearest_first(self, squares: Iterator[Square]) -> list[Square]:
        return sorted({at for at in squares if at in self._feet}, key=lambda at: (self._feet[at], at))

    def _looting(self) -> Iterator[Explore]:
        view, known = self.view, self.view.features.values()
        if not (self.party.in_dungeon and any(each.profile.has_hands for each in self.file)):
            return
        for at in self._nearest_first(each.at for each in lootable(view, self.file[0])):
            yield self._order(Task.LOOT, at)
        chests = (each for each in known if each.kind is FeatureKind.CHEST and each.state is not State.EMPTY)
        for at in self._nearest_first(each.at for each in chests):
            order = self._order(Task.LOOT, at)
            if not isinstance(planning.next_step(view, self.file, order), planning.EndTask):
                yield order
            yield self._order(Task.FORCE, at)

    def _toward_foes(self) -> Iterator[Explore | None]:
        """Those that lie asleep or wait in a lair, where they are or were last seen."""
        view, fog = self.view, self.view.fog_info
        known = (*view.foes(self.file[0]), *(fog.last_seen if fog else ()))
        foes = [
            f
            for f in known
            if f.fighting and not f.beaten and f.opposes(self.file[0]) and self._could_hurt(f)
        ]
        for foe in sorted((f for f in foes if f.at in self._feet), key=lambda each: self._feet[each.at]):
            can_strike = any(has_melee_against(each, foe) for each in self.file)
            feet = _STRIKING_DISTANCE if can_strike else DIAGONAL  # where a sleeper will soon wake
            is_close = self._feet[foe.at] <= feet and any(sees(view, each, foe) for each in self.file)
            if view.has_figure(foe.name) and (is_close or not self.file[0].gap_to(foe)):
                yield None
            yield self._order(Task.WALK, foe.at)

    def _is_held_up(self) -> bool:
        """By a conjured wall, which a lull will end, or by a helpless foe in its way that it could strike."""
        helpless = (foe for foe in self.view.foes(self.file[0]) if foe.status.helpless)
        near = (
            f for f in helpless for each in self.file if not each.gap_to(f) and has_melee_against(each, f)
        )
        return any(zone.barrier for zone in self.view.zones) or bool(self.party.failed and any(near))

    def _could_hurt(self, foe: Figure) -> bool:
        immune = foe.profile.hurt_by and self.view.rules.has_weapon_immunity
        return not immune or any(could_hurt(self.view, each, foe) for each in self.file)

    def _new_ground(self) -> Iterator[Explore]:
        if fog := self.view.fog_info:
            yield from (self._order(Task.WALK, at) for at in self._feet if at not in fog.explored)

    def _doors(self) -> Iterator[Explore]:
        """The quiet ways for all of them come before breaking any."""
        doors = _doors_to_open(self.view, self._feet)
        for door in doors:
            order = self._order(Task.OPEN, door=door.number)
            if not isinstance(planning.next_step(self.view, self.file, order), planning.EndTask):
                yield order
        for door in doors:
            if not isinstance(planning.best_for(self.view, self.file, Verb.FORCE, None, door.number), str):
                yield self._order(Task.FORCE, door=door.number)

    def _searches(self) -> Iterator[Explore]:
        """Where the party has searched least, of the places that could have more of the map behind them."""
        if not (known := self.view.discoveries) or not any(each.profile.has_hands for each in self.file):
            return
        most = (
            _SEARCHES_FOR_TREASURE if self.party.victorious and not self._needs_gold else _SEARCHES_FOR_A_GOAL
        )
        edges = [at for at in self._feet if self._could_hide_a_door(at)]
        for times in range(most):
            done: Mask = known.searched[times] if times < len(known.searched) else 0
            left = (at for at in edges if not done & self.grid.mask((at,)))
            for at in sorted(left, key=lambda at: len(self.board.steps(at)) > 1):  # dead ends first
                yield self._order(Task.SEARCH, at)

    def _could_hide_a_door(self, at: Square) -> bool:
        """Whether it has a wall with ground behind that the party has not seen, or cannot get to."""
        fog, board, (x, y) = self.view.fog_info, self.board, at
        if not board.near_obstacle(at) or (fog and at not in fog.explored):
            return False
        for dx, dy in DIRECTIONS[::2]:
            beyond = [(x + dx * far, y + dy * far) for far in range(1, SEARCH_STEPS + 1)]
            if beyond[0] not in board.steps(at) and any(map(self._is_strange, beyond)):
                return True
        return False

    def _is_strange(self, at: Square) -> bool:
        fog = self.view.fog_info
        if not self.board.layout.contains(at):
            return False
        return bool(fog and at not in fog.explored) or not (self.board.solid(at) or at in self._feet)


def _doors_to_open(view: View, feet: Mapping[Square, float]) -> list[Feature]:
    """Those that the party can get to on only one side, nearest first."""
    doors = (
        each for each in view.features.values() if each.kind is FeatureKind.DOOR and each.state in FASTENED
    )
    reach = {each: [feet.get(at) for at in door_sides(view, each.number)] for each in doors}
    useful = [
        door for door, sides in reach.items() if None in sides and any(each is not None for each in sides)
    ]
    return sorted(useful, key=lambda door: min(each for each in reach[door] if each is not None))
