"""What the battle's goals ask of a figure, under any rule set and at any AI level.

`goal_foes` names the foes that matter most, and `task_for` says where a figure should be. With neither, it
fights as in any battle.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from game.ai.tactics.nearest_by_path import distance_field
from game.battle.components import Fate
from game.battle.figure import Figure
from game.battle.objectives import Objective
from game.battle.orders import Go
from game.battle.view import View
from game.board.geometry import distance
from game.board.layout import Square
from game.board.paths import Walker, reachable_squares
from game.content.scenario.goals import GoalKind, ScenarioGoal
from game.rules import reach
from game.rules.dungeon.treasure import gold_of
from game.rules.goals import leads_out, stands_on
from game.rules.routes import hazards, is_vacant, route, walker_for

# In feet.
_SEARCH_RADIUS = 40  # how far around a place it looks for a free square
_NEAR = 10  # near enough to a post, or to a ward (a figure that a goal needs alive)
_MAX_STRAY = 20  # how far it leaves a post to meet a foe
_THREAT_RADIUS = 45  # a foe nearer than this is a threat to a ward
_IN_REACH = 50  # of a goal's place, in a dungeon
_FIGURES_PER_GUARD = 3  # team members for each bodyguard, or for each sent to a foe's place
_MAX_GUARDS = 2


class GoalTask(NamedTuple):
    go: Go | None  # None to stay where it is
    urgent: bool = False  # it does not stop to fight


def goal_foes(view: View, figure: Figure) -> frozenset[str]:
    """The foes whose fall would win the battle, or prevent its loss."""
    names: set[str | None] = set()
    for each in _known_objectives(view, figure):
        goal, ours = each.goal, each.team == view.team
        if goal.aim is GoalKind.HOLD:
            names.update(foe.name for foe in view.foes(figure) if stands_on(foe, goal))
        elif ours == (goal.aim is GoalKind.SLAY):
            names.add(goal.who)
    return frozenset(filter(None, names))


def task_for(view: View, figure: Figure) -> GoalTask | None:
    if not view.objectives or not figure.steady or not figure.rate:
        return None
    return _TaskChooser(view, figure).choose()


def has_the_gold(view: View, goal: ScenarioGoal) -> bool:
    """Counting what has been carried off already."""
    if not goal.gold:
        return True
    own = (each for each in view.figures if each.team == view.team and (each.able or each.escaped))
    return sum(gold_of(view, each) for each in own) >= goal.gold


def escape_move(view: View, figure: Figure, goal: ScenarioGoal) -> Go | None:
    """A move off the map by a goal's edge, at a square that is near and clear of foes."""
    board, span, old = view.board, figure.profile.span, view.movement(figure).go

    def is_exit(at: Square) -> bool:
        return leads_out(board, at, board.span_at(at, span), goal.edge) and is_vacant(view, figure, at)

    def cost(at: Square) -> float:
        near = (max(0, _MAX_STRAY - distance(at, foe.at)) for foe in view.foes(figure) if foe.able)
        return distance(figure.at, at) + sum(near)

    if is_exit(figure.at):
        to: Square | None = figure.at
    elif old and old.leave and old.to and is_exit(old.to):
        to = old.to
    else:
        to = min(filter(is_exit, _squares_near_entry(view, figure, goal)), key=cost, default=None)
    return Go(figure.name, to, leave=True, why=f"It is making for the {goal.edge} edge.") if to else None


def _known_objectives(view: View, figure: Figure) -> Iterator[Objective]:
    """Animals and the mindless follow their own team's goals, and ignore the enemy's."""
    unthinking = figure.profile.temperament.mindless or figure.profile.temperament.animal
    conceded = {side.name for side in view.sides if side.conceded and side.team != view.team}
    for each in view.objectives:
        if (each.team == view.team or not unthinking) and each.side not in conceded:
            yield each


def _entry_square(view: View, figure: Figure, goal: ScenarioGoal, start: Square) -> Square | None:
    """The square of a goal's place or edge that is the shortest walk from `start`."""
    squares = tuple(goal.squares(view.board.layout))
    nearest = distance_field(view.board, squares, not figure.profile.temperament.animal).at(start)
    return nearest.source if nearest else None


def _squares_near_entry(view: View, figure: Figure, goal: ScenarioGoal) -> Collection[Square]:
    entry = _entry_square(view, figure, goal, figure.at)
    return reachable_squares(view.board, entry, _SEARCH_RADIUS, Walker()) if entry else ()


class _TaskChooser:
    def __init__(self, view: View, figure: Figure) -> None:
        self.view, self.figure = view, figure
        objectives = list(_known_objectives(view, figure))
        self.ours = [each for each in objectives if each.team == view.team and self._is_at_hand(each.goal)]
        self.theirs = [each for each in objectives if each.team != view.team]
        self.threats = [foe for foe in view.foes(figure) if foe.able and not foe.fleeing]
        team = [each for each in (figure, *view.friends(figure)) if each.able and each.steady and each.rate]
        named = {each.goal.who for each in self.ours if each.goal.aim is not GoalKind.SLAY}
        named |= {each.goal.who for each in self.theirs if each.goal.aim is GoalKind.SLAY}
        self.wards = [each for each in team if each.name in named]
        self.fighters = [each for each in team if each.name not in named and not each.in_lair]

    def _is_at_hand(self, goal: ScenarioGoal) -> bool:
        """In a dungeon, a far place is left until all can go together, unless one figure can win alone."""
        view, party = self.view, self.view.party
        is_for_all = goal.aim in (GoalKind.HOLD, GoalKind.ESCAPE) and not goal.who
        if not (is_for_all and party and party.in_dungeon and not party.dwells):
            return True
        explored = view.fog_info.explored if view.fog_info else None
        near = (at for at in goal.squares(view.board.layout) if distance(self.figure.at, at) <= _IN_REACH)
        return any(explored is None or at in explored for at in near)

    def choose(self) -> GoalTask | None:
        """The first goal that concerns the figure decides."""
        for goal in _goals(self.ours, GoalKind.ESCAPE):
            if (
                has_the_gold(self.view, goal)
                and self._could_escape(goal)
                and (go := escape_move(self.view, self.figure, goal))
            ):
                return self._shelter() if self._waits_for_escort(go) else GoalTask(go, self._way_is_open(go))
        if self.figure in self.wards and self.fighters:
            return self._shelter()
        for goal in _goals(self.ours, GoalKind.HOLD):
            return self._hold(goal)
        for each in self.theirs:
            if each.goal.aim is GoalKind.HOLD and (self.view.progress(each) or self._is_sent_to(each.goal)):
                return self._contest(each)
        if ward := self._guarded_ward():
            return self._guard(ward)
        for goal in _goals(self.theirs, GoalKind.ESCAPE):
            if not goal.gold:  # or else the foe must come in before it goes out
                return self._block_edge(goal)
        return self._wait() if self._wins_by_waiting() else None

    # Escaping, and blocking an escape.

    def _could_escape(self, goal: ScenarioGoal) -> bool:
        """Nobody leaves the fight once too few are left to meet the goal.

        The side that has the goal counts only on itself, so it stays to cover the allies that it needs.
        """
        if goal.who or self.figure.charmed:
            return goal.who == self.figure.name and not self.figure.charmed
        own = [each for each in self.view.figures if not each.opposes(self.figure) and not each.charmed]
        sides = [each.side for each in self.view.pending_arrivals if self.view.is_friendly(each.side)]
        if any(each.goal is goal and each.side == self.figure.side for each in self.ours):
            own = [each for each in own if each.side == self.figure.side]
            sides = [side for side in sides if side == self.figure.side]
        gone = max(self.view.progress(each) for each in self.ours if each.goal is goal)
        able = sum(each.status.fate is Fate.FIGHTING and not each.fleeing for each in own)
        return gone + len(sides) + able >= goal.figures

    def _waits_for_escort(self, go: Go) -> bool:
        """A ward lets its escort engage the foes ahead before it runs."""
        if self.figure not in self.wards or not self.fighters or not (to := go.to):
            return False
        if self.view.rules.binding_orders:
            return False  # the foe would have a whole round in which to reach it
        if self.view.movement(self.figure).go == go or self._foe_near(self.figure, _NEAR):
            return False
        ahead = [foe for foe in self.threats if distance(foe.at, to) < distance(self.figure.at, to)]
        held = (reach.foes_in_range(self.view, each) for each in self.fighters)
        return bool(ahead) and not any(held) and not all(foe.in_lair for foe in ahead)

    def _way_is_open(self, go: Go) -> bool:
        if not reach.foes_in_range(self.view, self.figure):
            return True
        path = route(self.view, self.figure, go)
        return path is not None and self.view.foe_squares(self.figure).isdisjoint(path)

    def _block_edge(self, goal: ScenarioGoal) -> GoalTask | None:
        """With no foe in sight it waits by the edge. Otherwise it does better to attack the runners."""
        view, figure = self.view, self.figure
        if view.foes(figure) or not (entry := _entry_square(view, figure, goal, figure.at)):
            return None
        if distance(figure.at, entry) <= _SEARCH_RADIUS:
            return GoalTask(None)
        why = f"It went to bar the {goal.edge} edge."
        return self._move_to_one_of(_squares_near_entry(view, figure, goal), entry, why)

    # Holding a place, and denying it.

    def _hold(self, goal: ScenarioGoal) -> GoalTask | None:
        if any(stands_on(foe, goal) for foe in self.view.foes(self.figure)):
            return None  # they are goal foes, so it fights them
        return self._take(goal, f"It is taking {goal.place}.")

    def _contest(self, objective: Objective) -> GoalTask | None:
        """One figure on the place stops the count, so the rest are free to fight."""
        goal, view = objective.goal, self.view
        taken = any(stands_on(foe, goal) for foe in view.foes(self.figure))
        if taken and any(stands_on(each, goal) for each in (self.figure, *view.friends(self.figure))):
            return None
        task = self._take(goal, f"It is denying the foe {goal.place}.")
        if not (task and task.go and task.go.to and goal.covers(task.go.to)):
            return None if taken else task
        last_chance = view.progress(objective) + 1 >= goal.rounds and taken
        return task._replace(urgent=last_chance and self._way_is_open(task.go))

    def _is_sent_to(self, goal: ScenarioGoal) -> bool:
        """Is it among the few that are nearest to the place?"""
        centre = _centre(goal)
        nearest = sorted(self.fighters, key=lambda each: (distance(each.at, centre), each.name))
        taken = any(stands_on(foe, goal) for foe in self.threats)
        return self.figure in nearest[: max(int(taken), (len(nearest) + 1) // _FIGURES_PER_GUARD)]

    def _take(self, goal: ScenarioGoal, why: str) -> GoalTask | None:
        if stands_on(self.figure, goal):
            return GoalTask(None)
        squares = _squares_near_entry(self.view, self.figure, goal)
        if task := self._move_to_one_of([at for at in squares if goal.covers(at)], _centre(goal), why):
            return task
        if self._foe_near(self.figure, _MAX_STRAY):  # the place is full, so it stands by
            return None
        entry = _entry_square(self.view, self.figure, goal, self.figure.at)
        if entry and distance(self.figure.at, entry) <= _MAX_STRAY:
            return GoalTask(None)
        return self._move_to_one_of(squares, _centre(goal), why)

    # Keeping a figure safe.

    def _shelter(self) -> GoalTask | None:
        """It stays near its friends and away from foes, and fights only when caught."""
        view, figure = self.view, self.figure
        if not self._foe_near(figure, _THREAT_RADIUS) or reach.engaged_with(view, figure):
            return GoalTask(None)
        near = sorted(self.threats, key=figure.gap_to)[:4]

        def safety(at: Square) -> float:
            clear = min(_THREAT_RADIUS, *(reach.gap_from(view, figure, foe, at) for foe in near))
            return clear - max(_NEAR, min(distance(at, each.at) for each in self.fighters)) / 2

        squares = filter(
            self._is_free, reachable_squares(view.board, figure.at, _MAX_STRAY, walker_for(view, figure))
        )
        best = max(squares, key=lambda at: (safety(at), -distance(figure.at, at)), default=figure.at)
        go = Go(figure.name, best, wary=True, why="Too much hangs on its life, so it kept back.")
        return GoalTask(go if safety(best) > safety(figure.at) else None)

    def _guarded_ward(self) -> Figure | None:
        """The ward that it is a bodyguard of. Most of a team is left free to fight."""
        for ward in self.wards:
            sturdy = (each for each in self.fighters if not each.profile.temperament.keeps_back)
            nearest = sorted(sturdy, key=lambda each: (each.gap_to(ward), each.name))
            if self.figure in nearest[: min(_MAX_GUARDS, len(self.fighters) // _FIGURES_PER_GUARD)]:
                return ward
        return None

    def _guard(self, ward: Figure) -> GoalTask | None:
        if self._foe_near(ward, _MAX_STRAY) or self._foe_near(self.figure, _NEAR):
            return None
        if self.figure.gap_to(ward) <= _NEAR:
            return GoalTask(None)
        squares = reachable_squares(self.view.board, ward.at, _MAX_STRAY, Walker())
        return self._move_to_one_of(squares, ward.at, f"It is guarding {ward.name}.")

    # Surviving until a round.

    def _wins_by_waiting(self) -> bool:
        """False if a foe's own `last` goal would be met as soon."""
        ours, theirs = (
            [goal.rounds for goal in _goals(each, GoalKind.LAST)] for each in (self.ours, self.theirs)
        )
        return bool(ours) and all(min(ours) < rounds for rounds in theirs)

    def _wait(self) -> GoalTask | None:
        """It holds its ground, unless it has just been hurt or a foe is near a neighbour."""
        figure = self.figure
        just_hurt = figure.health.hurt_in >= self.view.clock.round - 1
        neighbours = (each for each in self.fighters if figure.gap_to(each) <= _MAX_STRAY)
        return None if just_hurt or any(self._foe_near(f, _NEAR) for f in neighbours) else GoalTask(None)

    # Squares.

    def _foe_near(self, figure: Figure, feet: float) -> bool:
        return any(figure.gap_to(foe) <= feet for foe in self.threats)

    def _is_free(self, at: Square) -> bool:
        """Empty, and not where a friend is going."""
        view = self.view
        friends = (each for each in view.friends(self.figure) if view.sees_secrets_of(each))
        moves = (view.movement(each).go for each in friends)
        return is_vacant(view, self.figure, at) and not any(go and go.to == at for go in moves)

    def _move_to_one_of(self, squares: Collection[Square], centre: Square, why: str) -> GoalTask | None:
        """A move to the square that it had already chosen, or else to the free one nearest to `centre`."""
        figure, hazard_squares = self.figure, hazards(self.view, self.figure)
        old = self.view.movement(figure).go
        chosen = old.to if old else None
        ranked = sorted(squares, key=lambda at: (at != chosen, distance(at, centre), distance(at, figure.at)))
        to = next((at for at in ranked if at not in hazard_squares and self._is_free(at)), None)
        if not to:
            return None
        return GoalTask(None if to == figure.at else Go(figure.name, to, wary=True, why=why))


def _goals(objectives: Sequence[Objective], aim: GoalKind) -> list[ScenarioGoal]:
    return [each.goal for each in objectives if each.goal.aim is aim]


def _centre(goal: ScenarioGoal) -> Square:
    return (goal.start[0] + goal.to[0]) // 2, (goal.start[1] + goal.to[1]) // 2
