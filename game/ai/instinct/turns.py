"""`instinct` where the sides take turns: which figure plays, and what it spends its next attack on."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import filterfalse, islice, repeat
from math import dist, inf
from operator import attrgetter
from statistics import fmean

from game.ai.tactics import goal_tasks
from game.ai.tactics.lazy_property import lazy_property
from game.ai.tactics.positioning import direct_path, reachable, vantage
from game.ai.tactics.situation import GOAL_REASON, JAM_ROUNDS, quiet_for, weapon_act
from game.battle.figure import Figure
from game.battle.orders import CHARGE, RALLY, SHOOT, STRIKE, Act, Forfeit, Go, Order, Verb
from game.battle.view import View
from game.board.geometry import DIAGONAL, around, distance
from game.board.layout import Square
from game.board.line_of_sight import no_wall_between
from game.content.catalogue.builds import BuildNumbers
from game.rules import reach
from game.rules.balanced import chances, movement
from game.rules.balanced.order_checks import foes_in_contact
from game.rules.balanced.turn_budget import advantage_of, budget_of, numbers_of
from game.rules.routes import is_vacant, route

RALLY_REASON = "It saw its followers waver, and called on them to stand."
_AT = attrgetter("position.at")
_MAX_CONSIDERED = 6  # figures, or foes, in one choice
_MAX_NARROW_EXITS = 4  # the most exits that a square in a corridor or a doorway has
_PREY_FACTOR = 1.5  # each factor multiplies a foe's value
_GOAL_FACTOR, _ENGAGED_FACTOR, _INACTIVE_FACTOR = 4, 1.3, 0.1


@lru_cache(maxsize=20_000)
def mean_injury(attacker: BuildNumbers, target: BuildNumbers, blows: int, defences: int, power: int) -> float:
    injuries = chances.injuries(attacker, target, blows, defences, power)
    return sum(amount * float(chance) for amount, chance in enumerate(injuries))


def play(view: View, figures: Sequence[Figure]) -> Order:
    return _choose(view, figures).order() if view.foes(figures[0]) else Forfeit(figures[0].name)


def _choose(view: View, figures: Sequence[Figure]) -> "InstinctTurn":
    """A figure that can strike now. Quick attackers go first, to use up a foe's defences for heavy ones."""
    if len(figures) == 1:
        return InstinctTurn(view, figures[0])
    team = figures[0].identity.team
    army = view.index.until_moved(("foremost", team), partial(_foremost_first, view, figures[0]))
    front = list(filter(set(figures).__contains__, army))
    turns = [InstinctTurn(view, each) for each in islice(_able_to_attack(view, front), _MAX_CONSIDERED)]
    ready = max((each for each in turns if each.target), key=InstinctTurn.play_priority, default=None)
    return ready or InstinctTurn(view, front[0])


def _foremost_first(view: View, figure: Figure) -> list[Figure]:
    """The figure's team, sorted by distance from the centre of the enemy."""
    centre = tuple(map(fmean, zip(*map(_AT, view.foes(figure)), strict=True)))
    team = [each for each in view.figures if each.team == figure.team]
    distances = dict(zip(team, map(dist, map(_AT, team), repeat(centre)), strict=True))
    return sorted(team, key=distances.__getitem__)


def _able_to_attack(view: View, figures: Sequence[Figure]) -> Iterator[Figure]:
    foe_squares = view.foe_squares(figures[0])
    out_of_contact: set[Figure] = view.index.until_moved("out of contact", set)  # those found so far
    for figure in figures:
        if budget_of(figure).prepared:
            yield figure
        elif figure not in out_of_contact:
            beside = around(figure.position.at, 1, figure.position.span)
            if not foe_squares.isdisjoint(beside) and reach.touched_by_foe(view, figure):
                yield figure
            else:
                out_of_contact.add(figure)


class InstinctTurn:
    """One figure's choice of its next action."""

    def __init__(self, view: View, figure: Figure) -> None:
        self.view, self.figure, self.name = view, figure, figure.name
        self.numbers, self.budget = numbers_of(view, figure), budget_of(figure)
        self.temperament, self.shoots = figure.profile.temperament, advantage_of(figure) is SHOOT
        self.touching = foes_in_contact(view, figure)
        self.task = goal_tasks.task_for(view, figure) if view.objectives else None
        self.goal_foes = goal_tasks.goal_foes(view, figure) if view.objectives else frozenset()

    @lazy_property
    def foes(self) -> list[Figure]:
        """Goal foes, then active foes, then the fleeing and the unroused. In each group the nearest first."""
        view, figure = self.view, self.figure
        key = ("idleness", figure.team, self.temperament.pursues)
        group = partial(reach.groups_by_rank, view, view.foes(figure), self._is_inactive)
        foes: list[Figure] = []
        for company in view.index.until_roster_changes(key, group):
            foes += company.by_nearness(figure)
        return sorted(foes, key=lambda foe: foe.name not in self.goal_foes) if self.goal_foes else foes

    def _is_inactive(self, foe: Figure) -> bool:
        return foe.in_lair or (foe.fleeing and not self.temperament.pursues)

    @lazy_property
    def advantage_targets(self) -> list[Figure]:
        """The foes that it could shoot or charge from here."""
        if self.task and not self.shoots:
            return []  # a charge would take it from its post
        return self.view.index.until_moved(("marks", self.name, self.goal_foes), self._find_advantage_targets)

    def _find_advantage_targets(self) -> list[Figure]:
        near = list(islice(filter(partial(reach.sees, self.view, self.figure), self.foes), _MAX_CONSIDERED))
        if self.shoots:
            return near
        goal_foes = [foe for foe in near if foe.name in self.goal_foes]  # any other charge is a detour
        return list(filter(self._in_charge_range, goal_foes or near))

    def _in_charge_range(self, foe: Figure) -> bool:
        close = self.figure.steady and self.figure.gap_to(foe) <= movement.CHARGE + movement.INCH
        return close and movement.charge_arrives(self.view, self.figure, foe)

    @lazy_property
    def target(self) -> Figure | None:
        """The best foe that it could attack with its next action."""
        foes = (self.advantage_targets if self.budget.prepared else []) or self.touching
        if self.temperament.mindless:
            return next(iter(foes), None)
        return foes[0] if len(foes) == 1 else max(foes, key=self._value, default=None)

    def _value(self, foe: Figure) -> float:
        theirs, power = numbers_of(self.view, foe), foe.health.hp
        value = mean_injury(self.numbers, theirs, self.budget.attacks, budget_of(foe).defences, power) / power
        if self.temperament.prey == "casters" and foe.profile.caster:
            value *= _PREY_FACTOR
        if self._is_engaged(foe):
            value *= _ENGAGED_FACTOR
        if foe.name in self.goal_foes:
            return value * _GOAL_FACTOR
        return value * (_INACTIVE_FACTOR if self._is_inactive(foe) else 1)

    def _is_engaged(self, foe: Figure) -> bool:
        """Is a friend in contact with the foe?"""
        return any(each is not self.figure for each in foes_in_contact(self.view, foe))

    def play_priority(self) -> tuple[bool, float, float]:
        assert self.target
        undefended = not budget_of(self.target).defences
        quick = self.budget.attacks * float(chances.on_2d6(self.numbers.accuracy))
        return undefended, 0 if undefended else quick, self._value(self.target)

    def order(self) -> Order:
        """The first candidate that the rules allow."""
        candidates = () if self.figure.in_lair else self._candidates()
        return next(filterfalse(self.view.refusal, candidates), None) or Forfeit(self.name)

    def _candidates(self) -> Iterator[Act | Go]:
        task = self.task
        if task and task.go and task.urgent:
            yield task.go
        if not self.touching and self.figure.profile.leader and self._sees_wavering():
            yield Act(self.name, RALLY, why=RALLY_REASON)
        if self.shoots and not task and (square := self._retreat_square()):
            yield Go(self.name, to=square, why="It stepped back, to keep its foes at a distance.")
        if self.target:
            yield self._attack(self.target)
        if task and task.go:
            yield task.go
        elif task:
            if self.shoots:
                yield Act(self.name, Verb.PREPARE, why="It kept its post, and took aim.")
            return
        if self.shoots and self.advantage_targets:
            yield Act(self.name, Verb.PREPARE, why="It has a foe in sight, and took aim.")
        if not self.shoots and not self.temperament.mindless:
            yield from self._charge_orders()
        if self._is_jammed():
            if square := self._step_back():
                yield Go(self.name, to=square, why="It could get no nearer, so it stepped back to make room.")
        else:
            for foe in self._foes_to_approach():
                yield Go(self.name, target=foe.name, why=f"It made for {foe.name}.")
        needs_sight = self.shoots and not self.advantage_targets
        if needs_sight and (square := vantage(self.view, self.figure, self.foes[0])):
            yield Go(self.name, to=square, why=f"It moved to get a sight of {self.foes[0].name}.")
        yield Act(self.name, Verb.PREPARE, why="It can get no nearer, so it made ready.")

    def _foes_to_approach(self) -> Iterator[Figure]:
        """The nearest few foes and then, if the first cannot be reached, the nearest that can."""
        if foe := self._nearest_on_foot():
            yield foe
        yield from self.foes[:_MAX_CONSIDERED]
        rest = self.foes[_MAX_CONSIDERED:]
        if rest and direct_path(self.view, self.figure, self.foes[0]) is None:
            squares = reachable(self.view, self.figure, inf).keys()
            yield from islice((foe for foe in rest if not squares.isdisjoint(around(foe.at, 1))), 1)

    def _nearest_on_foot(self) -> Figure | None:
        """Where a fight may block a passage, straight-line distance would send the figure back and forth."""
        view, figure, first = self.view, self.figure, self.foes[0]
        if self.goal_foes or len(self.foes) == 1 or not self._is_engaged(first):
            return None
        in_the_open = len(view.board.steps(first.at)) > _MAX_NARROW_EXITS
        if in_the_open and no_wall_between(view.board, figure.at, first.at):
            return None
        alike = [f for f in self.foes[:_MAX_CONSIDERED] if self._is_inactive(f) == self._is_inactive(first)]
        best, steps = None, inf
        for foe in alike:
            if distance(figure.at, foe.at) / DIAGONAL - foe.position.span >= steps:
                continue
            path = route(view, figure, Go(self.name, target=foe.name), to_contact=True)
            if path and path[-1] != foe.at and len(path) < steps:
                best, steps = foe, len(path)
        return best

    def _is_jammed(self) -> bool:
        """A surrendered figure can keep two foes apart in a corridor, until one of them steps back."""
        view, foe = self.view, self.foes[0]
        beside = filter(None, map(view.occupied.get, around(foe.at, 1, foe.position.span)))
        if all(each.fighting for each in beside) or self._is_engaged(foe) or not quiet_for(view, JAM_ROUNDS):
            return False
        path = route(view, self.figure, Go(self.name, target=foe.name), to_contact=True)
        return foe.at in (path or ())

    def _step_back(self) -> Square | None:
        view, figure, foe = self.view, self.figure, self.foes[0]
        free = (at for at in reachable(view, figure, movement.MOVE) if is_vacant(view, figure, at))
        far = max(free, key=partial(distance, foe.at), default=figure.at)
        return far if far != figure.at and reach.in_melee_range(view, figure, foe) else None

    def _sees_wavering(self) -> bool:
        return any(not each.steady and reach.sees(self.view, self.figure, each) for each in self.view.own)

    def _attack(self, foe: Figure) -> Act:
        has_advantage = self.budget.prepared and foe in self.advantage_targets
        verb = advantage_of(self.figure) if has_advantage else STRIKE
        if foe.name in self.goal_foes:
            reason = GOAL_REASON
        elif self.temperament.mindless:
            reason = "who was nearest"
        elif not budget_of(foe).defences:
            reason = "who had no defences left"
        else:
            reason = "to help use up its defences" if self._is_engaged(foe) else "whom it could hurt most"
        return weapon_act(self.name, verb, (foe.name,), None, f"It went for {foe.name}, {reason}.")

    def _charge_orders(self) -> Iterator[Act]:
        """Even a charge that falls short covers more ground than the two moves that it costs."""
        foe, figure = self.foes[0], self.figure
        if not self.budget.prepared and self.advantage_targets:
            yield Act(self.name, Verb.PREPARE, why="A foe was within a charge, so it made ready.")
        if not (figure.steady and reach.sees(self.view, figure, foe)):
            return
        run = movement.charge(self.view, figure, foe)
        gained = figure.gap_to(foe) - reach.gap_from(self.view, figure, foe, (figure.at, *run.squares)[-1])
        if self.budget.prepared and gained > movement.MOVE:
            yield Act(self.name, CHARGE, (foe.name,), why=f"It ran at {foe.name}, to cover the ground.")
        elif gained > 2 * movement.MOVE and figure.gap_to(foe) > movement.CHARGE + movement.MOVE:
            yield Act(self.name, Verb.PREPARE, why=f"It made ready to run at {foe.name}.")

    def _retreat_square(self) -> Square | None:
        """Where a shooter steps back to with its last attack, if that costs its foes more than itself."""
        view, figure = self.view, self.figure
        if self.budget.attacks > 1 or self.budget.prepared or self.temperament.mindless or not self.touching:
            return None
        if not all(self._worth_leaving(foe) for foe in self.touching):
            return None
        near = self.foes[:_MAX_CONSIDERED]
        free = (at for at in reachable(view, figure, movement.MOVE) if is_vacant(view, figure, at))
        squares = [at for at in free if not reach.touched_by_foe(view, figure, at)]

        def score(at: Square) -> tuple[bool, float, float]:
            gaps = [reach.gap_from(view, figure, foe, at) for foe in near]
            return reach.sees(view, figure, near[0], at), min(gaps), sum(gaps) - distance(figure.at, at)

        return max(squares, key=score, default=None)

    def _worth_leaving(self, foe: Figure) -> bool:
        if advantage_of(foe) is SHOOT and budget_of(foe).prepared:
            return False
        if self._is_engaged(foe):  # a friend will keep it busy, unless one more blow might end it
            return bool(budget_of(foe).defences) and 2 * foe.health.hp > foe.health.full
        if self.numbers.attacks < 2:
            return False  # it would spend every turn running
        theirs = numbers_of(self.view, foe)
        dealt = mean_injury(self.numbers, theirs, 1, budget_of(foe).defences, foe.health.hp) / foe.health.hp
        power = self.figure.health.hp
        return mean_injury(theirs, self.numbers, 1, self.numbers.defences, power) / power > dealt
