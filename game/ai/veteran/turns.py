"""`veteran` where the sides take turns: get the first blow, and attack the foe that matters most."""

from collections.abc import Iterator, Sequence
from itertools import islice

from game.ai.instinct.turns import InstinctTurn, mean_injury
from game.ai.tactics.goal_tasks import task_for
from game.ai.tactics.positioning import reachable
from game.ai.veteran.threat import is_short_of_time, quiet_rounds, veteran_temperament
from game.battle.figure import Figure
from game.battle.orders import Act, Forfeit, Go, Order, Verb
from game.battle.view import View
from game.board.geometry import distance
from game.board.layout import Square
from game.content.catalogue.builds import BuildNumbers
from game.rules import reach
from game.rules.balanced import movement
from game.rules.balanced.order_checks import foes_in_contact
from game.rules.balanced.turn_budget import advantage_of, budget_of, numbers_of
from game.rules.routes import is_vacant

_MAX_CONSIDERED = 6  # figures, or foes, in one choice
_TYPICAL = BuildNumbers(
    attacks=1, defences=1, dice=1, each_die=3, resistance=4, accuracy=7, evasion=7, power=15
)
_BASE_THREAT = 0.3  # what even a feeble figure is worth
_SIDESTEP_FACTOR = 1.6  # how many of its own blows a step away must be worth
_OPENING_ROUNDS, _MAX_QUIET_ROUNDS = 4, 2
_MAX_WAIT = 40  # rounds with no wound
_GROUP_RADIUS, _MAX_LAG = 150, 5  # feet
_HORIZON = 3  # rounds in which a walk must pay off
_GOAL_FACTOR, _ENGAGED_FACTOR, _INACTIVE_FACTOR = 6, 1.3, 0.1  # they multiply a foe's value


def play(view: View, figures: Sequence[Figure]) -> Order:
    """A figure that can attack goes first, and then the foremost."""
    foes = view.foes(figures[0])
    if not foes:
        return Forfeit(figures[0].name)
    if len(figures) == 1:
        return VeteranTurn(view, figures[0]).order()
    front = sorted(figures, key=lambda each: min(map(each.gap_to, foes[: 4 * _MAX_CONSIDERED])))
    able_to_attack = (each for each in front if budget_of(each).prepared or reach.touched_by_foe(view, each))
    turns = [VeteranTurn(view, each) for each in islice(able_to_attack, _MAX_CONSIDERED)]
    ready = max((each for each in turns if each.target), key=VeteranTurn.play_priority, default=None)
    return (ready or VeteranTurn(view, front[0])).order()


class VeteranTurn(InstinctTurn):
    def __init__(self, view: View, figure: Figure) -> None:
        super().__init__(view, figure)
        self.temperament = veteran_temperament(self.temperament, keeps_back=False)

    def _blow_value(self, attacker: Figure, target: Figure, blows: int = 1) -> float:
        """The share of the target that the blows would take, times the injury that it deals in a turn."""
        view = self.view
        ours, theirs = numbers_of(view, attacker), numbers_of(view, target)
        threat = mean_injury(theirs, _TYPICAL, theirs.attacks, 1, _TYPICAL.power) + _BASE_THREAT
        power = target.health.hp
        return threat * mean_injury(ours, theirs, blows, budget_of(target).defences, power) / power

    def _value(self, foe: Figure) -> float:
        value = self._blow_value(self.figure, foe, self.budget.attacks)
        value *= _ENGAGED_FACTOR if self._is_engaged(foe) else 1
        if foe.name in self.goal_foes:
            return value * _GOAL_FACTOR
        return value * (_INACTIVE_FACTOR if self._is_inactive(foe) else 1)

    def _candidates(self) -> Iterator[Act | Go]:
        if not self.task:
            if why := self._reason_to_wait():
                if not self.budget.prepared:
                    yield Act(self.name, Verb.PREPARE, why=why)
                return
            if to := self._sidestep():
                yield Go(self.name, to, why="It steps away, which costs its foes more than it costs itself.")
            if foe := self._better_foe():
                why = f"It moves to {foe.name}, where its blows will do more."
                yield Go(self.name, target=foe.name, why=why)
            if self.touching and self.target:
                yield self._attack(self.target)
        yield from super()._candidates()

    def _reason_to_wait(self) -> str:
        if self.shoots or self.goal_foes or self._is_inactive(self.foes[0]):
            return ""
        if self._waits_for_foe():
            return "It makes ready, and lets the foe come to its side."
        return f"It makes ready, and waits for {laggard.name}." if (laggard := self._laggard()) else ""

    def _waits_for_foe(self) -> bool:
        """In the first rounds a charger stays by its friends, unless the enemy has more shooters."""
        view, figure = self.view, self.figure
        if view.clock.round > _OPENING_ROUNDS or figure.gap_to(self.foes[0]) <= 2 * movement.MOVE:
            return False
        if is_short_of_time(view) or any(reach.touched_by_foe(view, each) for each in view.own):
            return False
        ours, theirs = (sum(advantage_of(f) is Verb.SHOOT for f in side) for side in (view.own, self.foes))
        return theirs <= ours and theirs < len(self.foes)

    def _laggard(self) -> Figure | None:
        """A fellow charger that has fallen behind, or is not ready to charge with this figure."""
        view, figure = self.view, self.figure
        if self._is_pressed():
            return None
        free = (each for each in view.own if each.steady and each.rate and not each.in_lair)
        group = (each for each in free if figure.gap_to(each) <= _GROUP_RADIUS)
        chargers = [each for each in group if advantage_of(each) is Verb.CHARGE and not task_for(view, each)]
        last = max(chargers, key=self._gap_to_foes, default=figure)
        if self._gap_to_foes(last) > max(self._gap_to_foes(figure) + _MAX_LAG, movement.CHARGE):
            return last if reach.sees(view, figure, last) else None
        about_to_charge = self.budget.prepared and self.advantage_targets
        return next(filter(self._cannot_follow, chargers), None) if about_to_charge else None

    def _cannot_follow(self, friend: Figure) -> bool:
        """Would the friend have to leave this figure alone with the foe until the next round?"""
        view, figure = self.view, self.figure
        if friend is figure or budget_of(friend).prepared or not reach.sees(view, figure, friend):
            return False
        attacks = numbers_of(view, friend).attacks
        return self._gap_to_foes(friend) > (movement.MOVE if attacks < 2 else movement.CHARGE)

    def _is_pressed(self) -> bool:
        """Is its side short of time, fighting, or open to shots?"""
        view = self.view
        return (
            is_short_of_time(view)
            or quiet_rounds(view) > _MAX_WAIT
            or any(advantage_of(each) is Verb.SHOOT for each in self.foes)
            or any(each.health.hurt_in >= view.clock.round - 1 for each in view.own)
            or any(reach.touched_by_foe(view, each) for each in view.own)
        )

    def _gap_to_foes(self, friend: Figure) -> float:
        return min(map(friend.gap_to, self.foes[:_MAX_CONSIDERED]))

    def _sidestep(self) -> Square | None:
        """A step away with its last attack. A foe must then spend a blow to follow, or switch target."""
        view, figure = self.view, self.figure
        if self.budget.attacks > 1 or self.budget.prepared or not self.target or not self.touching:
            return None
        if self.target.name in self.goal_foes or len(view.own) < 2 or quiet_rounds(view) > _MAX_QUIET_ROUNDS:
            return None
        spared = 0.0
        for foe in self.touching:
            others = (self._blow_value(foe, f) for f in foes_in_contact(view, foe) if f is not figure)
            spared += max(0, self._blow_value(foe, figure) - max(others, default=0))
        if spared <= _SIDESTEP_FACTOR * self._blow_value(figure, self.target):
            return None
        free = (at for at in reachable(view, figure, movement.MOVE) if is_vacant(view, figure, at))
        clear = [at for at in free if not reach.touched_by_foe(view, figure, at)]
        friend = min((each for each in view.own if each is not figure), key=figure.gap_to)
        return min(clear, key=lambda at: distance(at, friend.at), default=None)

    def _better_foe(self) -> Figure | None:
        """A foe that a friend is fighting, and that is worth spending an attack to reach."""
        view, figure = self.view, self.figure
        if self.budget.prepared or not self.touching or not self.target:
            return None
        threshold = self._value(self.target) / (1 - 1 / (_HORIZON * self.numbers.attacks))
        near = (foe for foe in self.foes[:_MAX_CONSIDERED] if 0 < figure.gap_to(foe) <= movement.MOVE)
        better = [foe for foe in near if self._is_engaged(foe) and self._value(foe) > threshold]
        for foe in sorted(better, key=self._value, reverse=True):
            leg = next(movement.legs(view, figure, Go(self.name, target=foe.name)), None)
            if leg and leg.squares and reach.in_contact(view, figure, foe, leg.squares[-1]):
                return foe
        return None
