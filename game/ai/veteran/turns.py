"""Where the sides take turns: have the first blow, and spend every attack on the foe who matters most."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from game.ai.instinct.turns import Turn
from game.ai.tactics.goal_tasks import errand
from game.ai.veteran.threat import against_the_clock, lull, schooled
from game.battle.figure import Figure
from game.battle.orders import Act, Forfeit, Go, Order, Verb
from game.battle.view import View
from game.board.geometry import distance
from game.board.layout import Square
from game.board.paths import within
from game.content.catalogue.builds import Numbers
from game.rules import reach
from game.rules.balanced import chances, movement
from game.rules.balanced.order_checks import in_contact_with
from game.rules.balanced.turn_budget import advantage_of, numbers_of, pips_of
from game.rules.routes import vacant, walker

_MOST_WEIGHED = 6  # figures, or foes, in one choice
_USUAL = Numbers(attacks=1, defences=1, dice=1, each_die=3, resistance=4, accuracy=7, evasion=7, power=15)
_PRESENCE = 0.3  # what even a feeble figure is worth
_SIDESTEP = 1.6  # blows of its own that a step away must be worth
_OPENING, _PATIENCE = 4, 2  # rounds
_LONGEST_WAIT = 40  # rounds with no wound
_BAND, _LAG = 150, 5  # feet
_HORIZON = 3  # rounds in which a walk must pay
_WANTED, _SHARED, _HARMLESS = 6, 1.3, 0.1  # what a foe's worth is multiplied by


@lru_cache(maxsize=20_000)
def _injury(attacker: Numbers, target: Numbers, blows: int, defences: int, power: int) -> float:
    injuries = chances.injuries(attacker, target, blows, defences, power)
    return sum(amount * float(chance) for amount, chance in enumerate(injuries))


def play(view: View, figures: Sequence[Figure]) -> Order:
    """Whoever can attack goes first, and then the foremost."""
    foes = view.foes(figures[0])
    if not foes:
        return Forfeit(figures[0].name)
    if len(figures) == 1:
        return Skirmisher(view, figures[0]).order()
    front = sorted(figures, key=lambda each: min(map(each.gap_to, foes[: 4 * _MOST_WEIGHED])))
    keen = (each for each in front if pips_of(each).prepared or reach.touched_by_foe(view, each))
    turns = [Skirmisher(view, each) for each in islice(keen, _MOST_WEIGHED)]
    ready = max((each for each in turns if each.target), key=Skirmisher.urgency, default=None)
    return (ready or Skirmisher(view, front[0])).order()


class Skirmisher(Turn):
    def __init__(self, view: View, figure: Figure) -> None:
        super().__init__(view, figure)
        self.temperament = schooled(self.temperament, keeps_back=False)

    def _blow(self, attacker: Figure, target: Figure, blows: int = 1) -> float:
        """The share of the target that they would take, times the harm that the target does in a turn."""
        view = self.view
        ours, theirs = numbers_of(view, attacker), numbers_of(view, target)
        menace = _injury(theirs, _USUAL, theirs.attacks, 1, _USUAL.power) + _PRESENCE
        power = target.health.hp
        return menace * _injury(ours, theirs, blows, pips_of(target).defences, power) / power

    def _worth(self, foe: Figure) -> float:
        worth = self._blow(self.figure, foe, self.pips.attacks) * (_SHARED if self._held(foe) else 1)
        return worth * (_WANTED if foe.name in self.wanted else _HARMLESS if self._idle(foe) else 1)

    def _wishes(self) -> Iterator[Act | Go]:
        if not self.errand and self._waits():
            if not self.pips.prepared:
                yield Act(self.name, Verb.PREPARE, why="It makes ready, and lets the foe come to its side.")
            return
        if not self.errand and (laggard := self._laggard()):
            if not self.pips.prepared:
                yield Act(self.name, Verb.PREPARE, why=f"It makes ready, and waits for {laggard.name}.")
            return
        if not self.errand and (place := self._sidestep()):
            yield Go(
                self.name, to=place, why="It steps away, which costs its foes more than it costs itself."
            )
        if not self.errand and (foe := self._better_foe()):
            yield Go(self.name, target=foe.name, why=f"It moves to {foe.name}, where its blows will do more.")
        if self.touching and self.target and not self.errand:
            yield self._attack(self.target)
        yield from super()._wishes()

    def _waits(self) -> bool:
        """In the first rounds a charger stays by its friends, unless they have the worse of the shooting."""
        view, figure = self.view, self.figure
        if self.shoots or self.wanted or view.clock.round > _OPENING or self._idle(self.foes[0]):
            return False
        if figure.gap_to(self.foes[0]) <= 2 * movement.MOVE or any(
            reach.touched_by_foe(view, f) for f in view.own
        ):
            return False
        if against_the_clock(view):
            return False
        ours, theirs = (sum(advantage_of(f) is Verb.SHOOT for f in side) for side in (view.own, self.foes))
        return theirs <= ours and theirs < len(self.foes)

    def _laggard(self) -> Figure | None:
        """A fellow charger who has fallen behind, or who is not ready to go in with it."""
        view, figure = self.view, self.figure
        if self.shoots or self.wanted or self._idle(self.foes[0]) or self._is_pressed():
            return None
        free = (each for each in view.own if each.steady and each.rate and not each.lurking)
        band = (each for each in free if figure.gap_to(each) <= _BAND)
        chargers = [each for each in band if advantage_of(each) is Verb.CHARGE and not errand(view, each)]
        last = max(chargers, key=self._to_go, default=figure)
        if self._to_go(last) > max(self._to_go(figure) + _LAG, movement.CHARGE):
            return last if reach.sees(view, figure, last) else None
        about_to_charge = self.pips.prepared and self.marks
        return next(filter(self._cannot_follow, chargers), None) if about_to_charge else None

    def _cannot_follow(self, friend: Figure) -> bool:
        """Would it have to leave this figure alone with the foe until the next round?"""
        view, figure = self.view, self.figure
        if friend is figure or pips_of(friend).prepared or not reach.sees(view, figure, friend):
            return False
        attacks = numbers_of(view, friend).attacks
        return self._to_go(friend) > (movement.MOVE if attacks < 2 else movement.CHARGE)

    def _is_pressed(self) -> bool:
        """Is its side short of time, fighting, or open to shots?"""
        view = self.view
        return (
            against_the_clock(view)
            or lull(view) > _LONGEST_WAIT
            or any(advantage_of(each) is Verb.SHOOT for each in self.foes)
            or any(each.health.hurt_in >= view.clock.round - 1 for each in view.own)
            or any(reach.touched_by_foe(view, each) for each in view.own)
        )

    def _to_go(self, friend: Figure) -> float:
        return min(map(friend.gap_to, self.foes[:_MOST_WEIGHED]))

    def _sidestep(self) -> Square | None:
        """With its last attack. A foe must then spend a blow to follow, or turn on a sturdier friend."""
        view, figure = self.view, self.figure
        if self.pips.attacks > 1 or self.pips.prepared or not self.target or not self.touching:
            return None
        if self.target.name in self.wanted or len(view.own) < 2 or lull(view) > _PATIENCE:
            return None
        spared = 0.0
        for foe in self.touching:
            others = (self._blow(foe, each) for each in in_contact_with(view, foe) if each is not figure)
            spared += max(0, self._blow(foe, figure) - max(others, default=0))
        if spared <= _SIDESTEP * self._blow(figure, self.target):
            return None
        walks = within(view.board, figure.at, movement.MOVE, walker(view, figure))
        clear = [
            at for at in walks if vacant(view, figure, at) and not reach.touched_by_foe(view, figure, at)
        ]
        friend = min((each for each in view.own if each is not figure), key=figure.gap_to)
        return min(clear, key=lambda at: distance(at, friend.at), default=None)

    def _better_foe(self) -> Figure | None:
        """One whom a friend is fighting, and who is worth an attack to get to."""
        view, figure = self.view, self.figure
        if self.pips.prepared or not self.touching or not self.target:
            return None
        least = self._worth(self.target) / (1 - 1 / (_HORIZON * self.numbers.attacks))
        near = (foe for foe in self.foes[:_MOST_WEIGHED] if 0 < figure.gap_to(foe) <= movement.MOVE)
        better = [foe for foe in near if self._held(foe) and self._worth(foe) > least]
        for foe in sorted(better, key=self._worth, reverse=True):
            leg = next(movement.legs(view, figure, Go(self.name, target=foe.name)), None)
            if leg and leg.squares and reach.in_contact(view, figure, foe, leg.squares[-1]):
                return foe
        return None
