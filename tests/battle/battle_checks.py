"""What must hold in any battle, whatever its players order.

`python -m tests.battle.battle_checks FIRST LAST` puts a range of seeds through the checks.
"""

import random
import sys
from itertools import count, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from game.battle import events
from game.battle.components import STANDING, Fate, Health, Phase, Position
from game.battle.orders import (
    Verb,
)
from game.battle.viewers import view_of
from game.board.layout import edge_between
from game.match.history import BattleHistory
from game.saves.save_and_load import read_save, save_bytes
from tests.battle.random_battles import (
    give_random_orders,
    log_of,
    play_out,
    random_act,
    random_go,
    random_match,
    take_a_turn,
)
from tests.battle.restoring import through_json

ACTIONS = (
    "shove",
    "trip",
    "attack",
    "cast",
    "advance",
    "move",
    "door",
    "follow",
    "rally",
    "initiative",
    "turn",
    "draw",
    "psionic",
)


class EventChecker:
    """Follows the battle by its events and the bare map, without the engine's own notion of a step."""

    def __init__(self, battle):
        self.battle, self.layout, self.read = battle, battle.board.layout, 0
        self.places = {figure.name: figure.at for figure in battle.figures}
        self.hp = {figure.name: figure.health.hp for figure in battle.figures}
        self.shut = {i for i, each in enumerate(self.layout.doors) if not each.open}
        self.out, self.shoved = set(), {}
        self.asleep = {figure.name for figure in battle.figures if figure.status.helpless}

    def watch(self):
        for event in self.battle.events[self.read :]:
            if not event.retold:
                self._hear(event)
        self.read = len(self.battle.events)
        standing = [f for f in self.battle.figures if f.status.fate in STANDING]
        squares = [square for figure in standing for square in figure.squares]
        assert sorted(squares) == sorted(self.battle.occupied), "two figures share a square"
        assert not any(map(self.battle.board.solid, squares)), "a figure is inside a conjured wall"
        for figure in standing:
            assert all(self._open(a, b) for a in figure.squares for b in figure.squares), "a base in a wall"
        for figure in self.battle.figures:
            assert (figure.at, figure.health.hp) == (self.places[figure.name], self.hp[figure.name])
            assert figure.fighting == (figure.name not in self.out)
            assert (figure.status.fate is Fate.DOWN) == (figure.health.hp <= 0) or figure.profile.last_stand
            if pips := figure.turn_budget:
                full = self.battle.rules.build_numbers(figure)
                assert 0 <= pips.attacks <= full.attacks and 0 <= pips.defences <= full.defences
            assert min(figure.gear.ammo.values(), default=0) >= 0
            assert not figure.status.casting or self.battle.plan(figure).settled.act.verb is Verb.CAST

    def _hear(self, event):
        if event.name == "shove" and event.success:
            self.shoved[event.target] = event.to
        if event.name == "move" and event.who in self.shoved:
            assert event.path == (self.shoved.pop(event.who),)
        elif (
            getattr(event, "marching", False)
            and self.battle.figure(event.who).status.fate is Fate.SURRENDERED
        ):
            pass  # a prisoner makes way
        elif event.name in ACTIONS and not getattr(event, "jump", False):
            assert event.who not in self.out | self.asleep, f"{event} by one who cannot act"
        match event:
            case events.Moved(jump=True):
                self.places[event.who] = event.to
            case events.Resized():
                self.hp[event.who] = event.hp
            case events.Advanced():
                for a, b in pairwise((self.places[event.who], *event.path)):
                    assert max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1 and self._open(a, b), event
                self.places[event.who] = event.to
            case events.Arrived():
                self.places[event.who], self.hp[event.who] = (
                    event.figure[Position].at,
                    event.figure[Health].hp,
                )
            case events.Attacked():
                assert event.target not in self.out
            case events.Rose():
                self.out.remove(event.who)
                self.places[event.who], self.hp[event.who] = event.at, event.hp
            case (
                events.Damaged() | events.Healed() | events.Drained() | events.Bled() | events.HitPointsLent()
            ):
                self.hp[event.who] = event.hp
            case events.DoorUsed() | events.DoorSwung():
                self.shut ^= {event.door}
            case events.ConditionChanged():
                (self.asleep.add if event.helpless else self.asleep.discard)(event.who)
            case events.Fell() | events.LeftMap() | events.Surrendered() | events.Petrified():
                assert event.who not in self.out
                self.out.add(event.who)

    def _open(self, a, b):
        """Nothing solid in, and no wall across, the box that two neighbouring squares span."""
        box = {(x, y) for x in (a[0], b[0]) for y in (a[1], b[1])}
        barriers = self.layout.walls | {edge for i in self.shut for edge in self.layout.doors[i].edges}
        walled = any(edge_between(p, q) in barriers for p in box for q in box)
        return not walled and not any(self.layout.ground(square) in "T#" for square in box)


def most_steps(battle):
    return 200 * (battle.scenario.max_rounds + (500 if battle.dungeon.parties else 0))


def check_conduct(seed, make=random_match):
    battle = make(seed).start()
    checker = EventChecker(battle)
    for _ in range(most_steps(battle)):
        take_a_turn(battle)
        checker.watch()
        if battle.over:
            return battle
    raise AssertionError("the battle does not end")


def check_restoring(seed, make=random_match):
    """One battle is played straight through. The other is saved as JSON and restored at every stop."""
    match = make(seed)
    battle, log = match.start(), []
    recalls = "warlord" in match.controls.values()  # it reads in the log which spells a foe has spent
    while not battle.over:
        if battle.decisions or (battle.clock.phase, battle.clock.segment) == (Phase.PLAN, 1 + seed % 10):
            earlier, battle = battle, match.resume(through_json(battle.snapshot()))
            if recalls:
                battle.events += earlier.events
            else:
                log += log_of(earlier)
        take_a_turn(battle)
    assert log + log_of(battle) == log_of(play_out(match.start()))


def check_saving(seed, make=random_match):
    """The battle is saved to a file twice, as it goes, and played on from what is read back."""
    match, rng = make(seed), random.Random(seed)
    history, stops = BattleHistory(match), {rng.randrange(30), rng.randrange(100)}
    with TemporaryDirectory() as folder:
        path = Path(folder, "battle.save")
        steps = count()
        while not history.battle.over:
            if next(steps) in stops:
                path.write_bytes(save_bytes(history))
                history = read_save(path)
            give_random_orders(history.battle)
            history.step()
        path.write_bytes(save_bytes(history))
        assert log_of(read_save(path).battle) == log_of(play_out(match.start()))


def check_looking_ahead(seed, make=random_match):
    """A view raises Secret if it is asked for a foe's mind, so merely surviving this shows that none is."""
    match, rng = make(seed), random.Random(seed)
    battle = match.start()
    while not battle.over:
        if battle.decisions or rng.random() < 0.1:
            view = view_of(battle, rng.choice(sorted(battle.sides)))
            view.marks()
            view.rules.initiative_hint(view)
            for figure in [each for each in view.figures if each.side == view.side]:
                act, go = random_act(rng, view, figure), random_go(rng, view, figure)
                go = None if view.refusal(go) else go
                for each in filter(None, (act, view.plan(figure).act)):
                    card = view.rules.forecast(view, each, go)
                    assert all(0 <= odds.chance <= 1 for odds in card.odds)
                for order in filter(None, (act, go, view.movement(figure).go)):
                    view.rules.planned_steps(view, order, rng.choice((act, None)))
        take_a_turn(battle)
    unwatched = play_out(match.start())
    assert log_of(battle) == log_of(unwatched)
    assert battle.snapshot() == unwatched.snapshot()


if __name__ == "__main__":
    for seed in range(int(sys.argv[1]), int(sys.argv[2])):
        print(seed, flush=True)
        for check in (check_conduct, check_restoring, check_looking_ahead):
            check(seed)
