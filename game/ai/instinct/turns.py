"""`instinct` where the sides take turns: which figure plays, and what it spends its next attack on."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import islice, repeat
from math import dist, inf
from operator import attrgetter
from statistics import fmean

from game.ai.tactics import goal_tasks
from game.ai.tactics.lazy_property import lazy
from game.ai.tactics.positioning import vantage
from game.ai.tactics.situation import JAMMED, WANTED, quiet_for
from game.battle.figure import Figure
from game.battle.orders import Act, Forfeit, Go, Order, Verb
from game.battle.view import View
from game.board.geometry import DIAGONAL, around, distance
from game.board.layout import Square
from game.board.paths import way, within
from game.board.sight import no_wall_between
from game.content.catalogue.builds import Numbers
from game.rules import reach
from game.rules.balanced import chances, movement
from game.rules.balanced.order_checks import in_contact_with
from game.rules.balanced.turn_budget import advantage_of, numbers_of, pips_of
from game.rules.routes import route, vacant, walker

_AT = attrgetter("position.at")
_MOST_WEIGHED = 6  # figures, or foes, in one choice
_NARROW = 4  # steps from a square in a corridor or a doorway, at most
_WANTED, _PREY, _SHARED, _HARMLESS = 4, 1.5, 1.3, 0.1  # what a foe's worth is multiplied by


@lru_cache(maxsize=20_000)
def _share(attacker: Numbers, target: Numbers, blows: int, defences: int, power: int) -> float:
    """How much of what is left of the target some blows would take, on average."""
    injuries = chances.injuries(attacker, target, blows, defences, power)
    return sum(amount * float(chance) for amount, chance in enumerate(injuries)) / power


def play(view: View, figures: Sequence[Figure]) -> Order:
    if not view.foes(figures[0]):
        return Forfeit(figures[0].name)
    return _choose(view, figures).order()


def _choose(view: View, figures: Sequence[Figure]) -> "Turn":
    """Whoever can strike now. The quick go first, to use up a foe's defences for the heavy."""
    if len(figures) == 1:
        return Turn(view, figures[0])
    team = figures[0].identity.team
    army = view.index.until_moved(("foremost", team), partial(_foremost_first, view, figures[0]))
    front = list(filter(set(figures).__contains__, army))
    turns = [Turn(view, figure) for figure in islice(_keen(view, front), _MOST_WEIGHED)]
    return max((each for each in turns if each.target), key=Turn.urgency, default=None) or Turn(
        view, front[0]
    )


def _foremost_first(view: View, figure: Figure) -> list[Figure]:
    """Its whole team, by how near they are to the middle of the enemy."""
    enemy = tuple(map(fmean, zip(*map(_AT, view.foes(figure)), strict=True)))
    team = [each for each in view.figures if each.identity.team == figure.identity.team]
    far = dict(zip(team, map(dist, map(_AT, team), repeat(enemy)), strict=True))
    return sorted(team, key=far.__getitem__)


def _keen(view: View, figures: Sequence[Figure]) -> Iterator[Figure]:
    """Those who are prepared, or in contact with a foe."""
    foe_squares = view.foe_squares(figures[0])
    aloof: set[Figure] = view.index.until_moved("out of contact", set)  # as found so far
    for figure in figures:
        if pips_of(figure).prepared:
            yield figure
        elif figure not in aloof:
            beside = around(figure.position.at, 1, figure.position.span)
            if not foe_squares.isdisjoint(beside) and reach.touched_by_foe(view, figure):
                yield figure
            else:
                aloof.add(figure)


class Turn:
    def __init__(self, view: View, figure: Figure) -> None:
        self.view, self.figure, self.name = view, figure, figure.name
        self.numbers, self.pips = numbers_of(view, figure), pips_of(figure)
        self.temperament, self.shoots = figure.profile.temperament, advantage_of(figure) is Verb.SHOOT
        self.touching = in_contact_with(view, figure)
        self.errand = goal_tasks.errand(view, figure)
        self.wanted = goal_tasks.wanted(view, figure) if view.objectives else frozenset()

    @lazy
    def foes(self) -> list[Figure]:
        """The nearest first, but those who are in the fight before the fleeing and the unroused.

        Before them all come any on whom a goal hangs.
        """
        view, figure = self.view, self.figure
        key = ("idleness", figure.identity.team, self.temperament.pursues)
        foes: list[Figure] = []
        for company in view.index.until_roster_changes(
            key, lambda: reach.companies(view, view.foes(figure), self._idle)
        ):
            foes += company.by_nearness(figure)
        return sorted(foes, key=lambda foe: foe.name not in self.wanted) if self.wanted else foes

    def _idle(self, foe: Figure) -> bool:
        return foe.lurking or (foe.fleeing and not self.temperament.pursues)

    @lazy
    def marks(self) -> list[Figure]:
        """Those whom its advantage could reach from here."""
        if self.errand and not self.shoots:
            return []  # a charge would take it from its post
        return self.view.index.until_moved(("marks", self.name, self.wanted), self._find_marks)

    def _find_marks(self) -> list[Figure]:
        near = list(islice(filter(partial(reach.sees, self.view, self.figure), self.foes), _MOST_WEIGHED))
        if self.shoots:
            return near
        wanted = [foe for foe in near if foe.name in self.wanted]  # a charge at another is out of its way
        return list(filter(self._in_charge_range, wanted or near))

    def _in_charge_range(self, foe: Figure) -> bool:
        close = self.figure.steady and self.figure.gap_to(foe) <= movement.CHARGE + movement.INCH
        return close and movement.charge_arrives(self.view, self.figure, foe)

    @lazy
    def target(self) -> Figure | None:
        """The best of those whom it could attack with its next action."""
        return self._best((self.marks if self.pips.prepared else []) or self.touching)

    def _best(self, foes: list[Figure]) -> Figure | None:
        return (
            next(iter(foes), None) if self.temperament.mindless else max(foes, key=self._worth, default=None)
        )

    def _worth(self, foe: Figure) -> float:
        theirs = numbers_of(self.view, foe)
        worth = _share(self.numbers, theirs, self.pips.attacks, pips_of(foe).defences, foe.health.hp)
        if self.temperament.prey == "casters" and foe.profile.caster:
            worth *= _PREY
        if self._held(foe):
            worth *= _SHARED
        if foe.name in self.wanted:
            return worth * _WANTED
        return worth * (_HARMLESS if self._idle(foe) else 1)

    def _held(self, foe: Figure) -> bool:
        """Is a friend in contact with it?"""
        return any(each is not self.figure for each in in_contact_with(self.view, foe))

    def urgency(self) -> tuple[bool, float, float]:
        assert self.target
        undefended = not pips_of(self.target).defences
        quick = self.pips.attacks * float(chances.on_2d6(self.numbers.accuracy))
        return undefended, 0 if undefended else quick, self._worth(self.target)

    def order(self) -> Order:
        """The first that makes sense and that the rules allow."""
        wishes = () if self.figure.lurking else self._wishes()
        return next((each for each in wishes if not self.view.refusal(each)), Forfeit(self.name))

    def _wishes(self) -> Iterator[Act | Go]:
        errand = self.errand
        if errand and errand.go and errand.urgent:
            yield errand.go
        if not self.touching and self.figure.profile.leader and self._sees_wavering():
            yield Act(self.name, Verb.RALLY, why="It saw its followers waver, and called on them to stand.")
        if self.shoots and not errand and (place := self._refuge()):
            yield Go(self.name, to=place, why="It stepped back, to keep its foes at a distance.")
        if self.target:
            yield self._attack(self.target)
        if errand and not errand.go:
            if self.shoots:
                yield Act(self.name, Verb.PREPARE, why="It kept its post, and took aim.")
            return
        if errand and errand.go:
            yield errand.go
        if self.shoots and self.marks:
            yield Act(self.name, Verb.PREPARE, why="It has a foe in sight, and took aim.")
        if not self.shoots and not self.temperament.mindless:
            yield from self._run_up()
        if self._is_jammed():
            if place := self._step_back():
                yield Go(self.name, to=place, why="It could get no nearer, so it stepped back to make room.")
        else:
            for foe in self._quarry():
                yield Go(self.name, target=foe.name, why=f"It made for {foe.name}.")
        if self.shoots and not self.marks and (place := vantage(self.view, self.figure, self.foes[0])):
            yield Go(self.name, to=place, why=f"It moved to get a sight of {self.foes[0].name}.")
        yield Act(self.name, Verb.PREPARE, why="It can get no nearer, so it made ready.")

    def _quarry(self) -> Iterator[Figure]:
        """The nearest few foes, and then, if none of those can be reached, the nearest that can."""
        if foe := self._nearest_on_foot():
            yield foe
        yield from self.foes[:_MOST_WEIGHED]
        if rest := self.foes[_MOST_WEIGHED:]:
            board, at, feet = self.view.board, self.figure.at, walker(self.view, self.figure)
            if way(board, at, self.foes[0].at, feet.span, feet.opens_doors) is None:
                ground = within(board, at, inf, feet)
                yield from islice((foe for foe in rest if not ground.keys().isdisjoint(around(foe.at, 1))), 1)

    def _nearest_on_foot(self) -> Figure | None:
        """Where a fight may block a passage, to go by the straight line would lead it to and fro."""
        view, figure, first = self.view, self.figure, self.foes[0]
        if self.wanted or len(self.foes) == 1:
            return None
        if not self._held(first):
            return None
        if len(view.board.steps(first.at)) > _NARROW and no_wall_between(view.board, figure.at, first.at):
            return None
        equals = [foe for foe in self.foes[:_MOST_WEIGHED] if self._idle(foe) == self._idle(first)]
        best, steps = None, inf
        for foe in equals:
            if distance(figure.at, foe.at) / DIAGONAL - foe.position.span >= steps:
                continue
            path = route(view, figure, Go(self.name, target=foe.name), to_contact=True)
            if path and path[-1] != foe.at and len(path) < steps:
                best, steps = foe, len(path)
        return best

    def _is_jammed(self) -> bool:
        """One who has surrendered can keep two foes apart in a corridor, until one of them gives ground."""
        view, foe = self.view, self.foes[0]
        beside = filter(None, map(view.occupied.get, around(foe.at, 1, foe.position.span)))
        if all(each.fighting for each in beside) or self._held(foe) or not quiet_for(view, JAMMED):
            return False
        path = route(view, self.figure, Go(self.name, target=foe.name), to_contact=True)
        return foe.at in (path or ())

    def _step_back(self) -> Square | None:
        view, figure, foe = self.view, self.figure, self.foes[0]
        walks = within(view.board, figure.at, movement.MOVE, walker(view, figure))
        free = (at for at in walks if vacant(view, figure, at))
        far = max(free, key=partial(distance, foe.at), default=figure.at)
        return far if far != figure.at and reach.in_melee_range(view, figure, foe) else None

    def _sees_wavering(self) -> bool:
        return any(not each.steady and reach.sees(self.view, self.figure, each) for each in self.view.own)

    def _attack(self, foe: Figure) -> Act:
        verb = advantage_of(self.figure) if self.pips.prepared and foe in self.marks else Verb.STRIKE
        if foe.name in self.wanted:
            because = WANTED
        elif self.temperament.mindless:
            because = "who was nearest"
        elif not pips_of(foe).defences:
            because = "who had no defences left"
        else:
            because = "to help use up its defences" if self._held(foe) else "whom it could hurt most"
        return Act(self.name, verb, (foe.name,), why=f"It went for {foe.name}, {because}.")

    def _run_up(self) -> Iterator[Act]:
        """Even a charge that falls short covers more ground than the two moves that it costs."""
        foe, figure = self.foes[0], self.figure
        if not self.pips.prepared and self.marks:
            yield Act(self.name, Verb.PREPARE, why="A foe was within a charge, so it made ready.")
        if not (figure.steady and reach.sees(self.view, figure, foe)):
            return
        run = movement.charge(self.view, figure, foe)
        gained = figure.gap_to(foe) - reach.gap_from(self.view, figure, foe, (figure.at, *run.squares)[-1])
        if self.pips.prepared and gained > movement.MOVE:
            yield Act(self.name, Verb.CHARGE, (foe.name,), why=f"It ran at {foe.name}, to cover the ground.")
        elif gained > 2 * movement.MOVE and figure.gap_to(foe) > movement.CHARGE + movement.MOVE:
            yield Act(self.name, Verb.PREPARE, why=f"It made ready to run at {foe.name}.")

    def _refuge(self) -> Square | None:
        """Where a shooter steps back to with its last attack, if that costs its foes more than itself."""
        view, figure = self.view, self.figure
        if self.pips.attacks > 1 or self.pips.prepared or self.temperament.mindless or not self.touching:
            return None
        if not all(self._worth_leaving(foe) for foe in self.touching):
            return None
        near = self.foes[:_MOST_WEIGHED]
        places = [
            at
            for at in within(view.board, figure.at, movement.MOVE, walker(view, figure))
            if vacant(view, figure, at) and not reach.touched_by_foe(view, figure, at)
        ]

        def merit(at: Square) -> tuple[bool, float, float]:
            gaps = [reach.gap_from(view, figure, foe, at) for foe in near]
            return reach.sees(view, figure, near[0], at), min(gaps), sum(gaps) - distance(figure.at, at)

        return max(places, key=merit, default=None)

    def _worth_leaving(self, foe: Figure) -> bool:
        if advantage_of(foe) is Verb.SHOOT and pips_of(foe).prepared:
            return False
        if self._held(foe):  # a friend will keep it busy, unless one more blow might end it
            return bool(pips_of(foe).defences) and 2 * foe.health.hp > foe.health.full
        if self.numbers.attacks < 2:
            return False  # it would spend every turn running
        theirs = numbers_of(self.view, foe)
        given_up = _share(self.numbers, theirs, 1, pips_of(foe).defences, foe.health.hp)
        return _share(theirs, self.numbers, 1, self.numbers.defences, self.figure.health.hp) > given_up
