"""What the battle's goals ask of a figure. It holds for any rule set, and for any mind.

`wanted` names the foes who matter most, and `errand` says where a figure should be. With neither, it
fights as it would in any battle.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from game.ai.tactics.nearest_by_path import scent_of
from game.battle.components import Fate
from game.battle.figure import Figure
from game.battle.objectives import Objective
from game.battle.orders import Go
from game.battle.view import View
from game.board.geometry import distance
from game.board.layout import Square
from game.board.paths import Walker, within
from game.content.scenario.goals import Aim, Goal
from game.rules import reach
from game.rules.goals import leads_out, stands_on
from game.rules.routes import hazards, route, vacant, walker

# In feet.
_ABOUT = 40  # how far round a place it looks for a free square
_BESIDE = 10  # near enough to a post or a ward
_SALLY = 20  # how far it leaves a post to meet a foe
_DANGER = 45  # a foe nearer than this is a threat to a ward
_FOR_EACH = 3  # figures that a team needs for each bodyguard, or for each that watches a foe's place
_MOST_GUARDS = 2


class Errand(NamedTuple):
    go: Go | None  # None to stay where it is
    urgent: bool = False  # it does not stop to fight


def wanted(view: View, figure: Figure) -> frozenset[str]:
    """Foes whose fall would win the battle, or keep it from being lost."""
    names: set[str | None] = set()
    for each in _heeded(view, figure):
        goal, ours = each.goal, each.team == view.team
        if goal.aim is Aim.HOLD:
            names.update(foe.name for foe in view.foes(figure) if stands_on(foe, goal))
        elif ours == (goal.aim is Aim.SLAY):
            names.add(goal.who)
    return frozenset(filter(None, names))


def errand(view: View, figure: Figure) -> Errand | None:
    if not view.objectives or not figure.steady or not figure.rate:
        return None
    return _Orders(view, figure).errand()


def escape(view: View, figure: Figure, goal: Goal) -> Go | None:
    """The move off the map by a goal's edge, at a point that is near and clear of foes."""
    board, span, old = view.board, figure.profile.span, view.movement(figure).go

    def is_way_out(at: Square) -> bool:
        return leads_out(board, at, board.span_at(at, span), goal.edge) and vacant(view, figure, at)

    def cost(at: Square) -> float:
        near = (max(0, _SALLY - distance(at, foe.at)) for foe in view.foes(figure) if foe.able)
        return distance(figure.at, at) + sum(near)

    if is_way_out(figure.at):
        to: Square | None = figure.at
    elif old and old.leave and old.to and is_way_out(old.to):
        to = old.to
    else:
        to = min(filter(is_way_out, _around(view, figure, goal)), key=cost, default=None)
    return Go(figure.name, to, leave=True, why=f"It is making for the {goal.edge} edge.") if to else None


def _heeded(view: View, figure: Figure) -> Iterator[Objective]:
    """Beasts and the mindless do as their own side would have them, but cannot guess what a foe is after."""
    dull = figure.profile.temperament.mindless or figure.profile.temperament.animal
    given_up = {side.name for side in view.sides if side.conceded and side.team != view.team}
    for each in view.objectives:
        if (each.team == view.team or not dull) and each.side not in given_up:
            yield each


def _nearest(view: View, figure: Figure, goal: Goal, start: Square) -> Square | None:
    """The square of a place or an edge that is the shortest walk from somewhere."""
    squares = tuple(goal.squares(view.board.layout))
    trail = scent_of(view.board, squares, not figure.profile.temperament.animal).at(start)
    return trail.source if trail else None


def _around(view: View, figure: Figure, goal: Goal) -> Collection[Square]:
    entry = _nearest(view, figure, goal, figure.at)
    return within(view.board, entry, _ABOUT, Walker()) if entry else ()


class _Orders:
    def __init__(self, view: View, figure: Figure) -> None:
        self.view, self.figure = view, figure
        heeded = list(_heeded(view, figure))
        self.ours = [each for each in heeded if each.team == view.team]
        self.theirs = [each for each in heeded if each.team != view.team]
        self.threats = [foe for foe in view.foes(figure) if foe.able and not foe.fleeing]
        team = [each for each in (figure, *view.friends(figure)) if each.able and each.steady and each.rate]
        named = {each.goal.who for each in self.ours if each.goal.aim is not Aim.SLAY}
        named |= {each.goal.who for each in self.theirs if each.goal.aim is Aim.SLAY}
        self.wards = [each for each in team if each.name in named]
        self.fighters = [each for each in team if each.name not in named and not each.lurking]

    def errand(self) -> Errand | None:
        """The first goal that concerns it settles the matter."""
        for goal in _goals(self.ours, Aim.ESCAPE):
            if self._could_escape(goal) and (go := escape(self.view, self.figure, goal)):
                return self._shelter() if self._bides(go) else Errand(go, self._way_is_open(go))
        if self.figure in self.wards and self.fighters:
            return self._shelter()
        for goal in _goals(self.ours, Aim.HOLD):
            return self._hold(goal)
        for each in self.theirs:
            if each.goal.aim is Aim.HOLD and (self.view.progress(each) or self._watches(each.goal)):
                return self._contest(each)
        if ward := self._ward():
            return self._guard(ward)
        for goal in _goals(self.theirs, Aim.ESCAPE):
            return self._bar(goal)
        return self._wait() if self._need_only_last() else None

    # Escaping, and barring the way.

    def _could_escape(self, goal: Goal) -> bool:
        """Nobody leaves the fight for a count that can no longer be reached."""
        if goal.who or self.figure.charmed:
            return goal.who == self.figure.name and not self.figure.charmed
        own = [each for each in self.view.figures if not each.opposes(self.figure) and not each.charmed]
        gone = max(self.view.progress(each) for each in self.ours if each.goal is goal)
        coming = sum(self.view.is_friendly(each.side) for each in self.view.due)
        able = sum(each.status.fate is Fate.FIGHTING and not each.fleeing for each in own)
        return gone + coming + able >= goal.figures

    def _bides(self, go: Go) -> bool:
        """One on whom it all hangs lets its escort close with the foes ahead before it runs."""
        if self.figure not in self.wards or not self.fighters or not (out := go.to):
            return False
        if self.view.rules.binding:
            return False  # the foe would have a whole round in which to come at it
        if self.view.movement(self.figure).go == go or self._foe_near(self.figure, _BESIDE):
            return False
        ahead = [foe for foe in self.threats if distance(foe.at, out) < distance(self.figure.at, out)]
        held = (reach.foes_in_range(self.view, each) for each in self.fighters)
        return bool(ahead) and not any(held) and not all(foe.lurking for foe in ahead)

    def _way_is_open(self, go: Go) -> bool:
        if not reach.foes_in_range(self.view, self.figure):
            return True
        path = route(self.view, self.figure, go)
        return path is not None and self.view.foe_squares(self.figure).isdisjoint(path)

    def _bar(self, goal: Goal) -> Errand | None:
        """With nobody in sight it waits by the edge. Otherwise the best bar is to go at the runners."""
        if self.view.foes(self.figure) or not (
            entry := _nearest(self.view, self.figure, goal, self.figure.at)
        ):
            return None
        if distance(self.figure.at, entry) <= _ABOUT:
            return Errand(None)
        return self._post(
            _around(self.view, self.figure, goal), entry, f"It went to bar the {goal.edge} edge."
        )

    # Holding a place, and denying it.

    def _hold(self, goal: Goal) -> Errand | None:
        if any(stands_on(foe, goal) for foe in self.view.foes(self.figure)):
            return None  # they are wanted, and it fights them
        return self._take(goal, f"It is taking {goal.place}.")

    def _contest(self, objective: Objective) -> Errand | None:
        """One foot on the place stops the count. The rest may as well fight."""
        goal, view = objective.goal, self.view
        taken = any(stands_on(foe, goal) for foe in view.foes(self.figure))
        if taken and any(stands_on(each, goal) for each in (self.figure, *view.friends(self.figure))):
            return None
        errand = self._take(goal, f"It is denying the foe {goal.place}.")
        if not (errand and errand.go and errand.go.to and goal.covers(errand.go.to)):
            return None if taken else errand
        last_chance = view.progress(objective) + 1 >= goal.rounds and taken
        return errand._replace(urgent=last_chance and self._way_is_open(errand.go))

    def _watches(self, goal: Goal) -> bool:
        """Is it among the few who are nearest to the place?"""
        middle = _middle(goal)
        nearest = sorted(self.fighters, key=lambda each: (distance(each.at, middle), each.name))
        taken = any(stands_on(foe, goal) for foe in self.threats)
        return self.figure in nearest[: max(int(taken), (len(nearest) + 1) // _FOR_EACH)]

    def _take(self, goal: Goal, why: str) -> Errand | None:
        if stands_on(self.figure, goal):
            return Errand(None)
        squares = _around(self.view, self.figure, goal)
        if errand := self._post([at for at in squares if goal.covers(at)], _middle(goal), why):
            return errand
        if self._foe_near(self.figure, _SALLY):  # the place is full, so it stands by
            return None
        entry = _nearest(self.view, self.figure, goal, self.figure.at)
        if entry and distance(self.figure.at, entry) <= _SALLY:
            return Errand(None)
        return self._post(squares, _middle(goal), why)

    # Keeping a figure safe.

    def _shelter(self) -> Errand | None:
        """It keeps its friends between itself and the foe, and fights only when it is caught."""
        view, figure = self.view, self.figure
        if not self._foe_near(figure, _DANGER) or reach.engaged_with(view, figure):
            return Errand(None)
        near = sorted(self.threats, key=figure.gap_to)[:4]

        def safety(at: Square) -> float:
            clear = min(_DANGER, *(reach.gap_from(view, figure, foe, at) for foe in near))
            return clear - max(_BESIDE, min(distance(at, each.at) for each in self.fighters)) / 2

        places = filter(self._is_free, within(view.board, figure.at, _SALLY, walker(view, figure)))
        best = max(places, key=lambda at: (safety(at), -distance(figure.at, at)), default=figure.at)
        why = "Too much hangs on its life, so it kept back."
        return Errand(Go(figure.name, best, wary=True, why=why) if safety(best) > safety(figure.at) else None)

    def _ward(self) -> Figure | None:
        """The one whose bodyguard it is. Most of a team is left free to fight."""
        for ward in self.wards:
            stout = (each for each in self.fighters if not each.profile.temperament.keeps_back)
            nearest = sorted(stout, key=lambda each: (each.gap_to(ward), each.name))
            if self.figure in nearest[: min(_MOST_GUARDS, len(self.fighters) // _FOR_EACH)]:
                return ward
        return None

    def _guard(self, ward: Figure) -> Errand | None:
        if self._foe_near(ward, _SALLY) or self._foe_near(self.figure, _BESIDE):
            return None
        if self.figure.gap_to(ward) <= _BESIDE:
            return Errand(None)
        squares = within(self.view.board, ward.at, _SALLY, Walker())
        return self._post(squares, ward.at, f"It is guarding {ward.name}.")

    # Lasting.

    def _need_only_last(self) -> bool:
        """Not if a foe's own wait would be over as soon."""
        ours, theirs = ([goal.rounds for goal in _goals(each, Aim.LAST)] for each in (self.ours, self.theirs))
        return bool(ours) and all(min(ours) < rounds for rounds in theirs)

    def _wait(self) -> Errand | None:
        """It goes to the help of a neighbour, and will not stand to be shot at."""
        figure = self.figure
        stung = figure.health.hurt_in >= self.view.clock.round - 1
        neighbours = (each for each in self.fighters if figure.gap_to(each) <= _SALLY)
        return None if stung or any(self._foe_near(each, _BESIDE) for each in neighbours) else Errand(None)

    # Squares.

    def _foe_near(self, figure: Figure, feet: float) -> bool:
        return any(figure.gap_to(foe) <= feet for foe in self.threats)

    def _is_free(self, at: Square) -> bool:
        """Empty, and not where a friend is going."""
        view = self.view
        friends = (each for each in view.friends(self.figure) if view.knows_mind_of(each))
        return vacant(view, self.figure, at) and not any(
            (go := view.movement(f).go) and go.to == at for f in friends
        )

    def _post(self, squares: Collection[Square], heart: Square, why: str) -> Errand | None:
        """A move to the free square nearest the heart of some, or on to the one that it had chosen."""
        figure, shunned = self.figure, hazards(self.view, self.figure)
        old = self.view.movement(figure).go
        chosen = old.to if old else None
        ranked = sorted(squares, key=lambda at: (at != chosen, distance(at, heart), distance(at, figure.at)))
        to = next((at for at in ranked if at not in shunned and self._is_free(at)), None)
        if not to:
            return None
        return Errand(None if to == figure.at else Go(figure.name, to, wary=True, why=why))


def _goals(objectives: Sequence[Objective], aim: Aim) -> list[Goal]:
    return [each.goal for each in objectives if each.goal.aim is aim]


def _middle(goal: Goal) -> Square:
    return (goal.start[0] + goal.to[0]) // 2, (goal.start[1] + goal.to[1]) // 2
