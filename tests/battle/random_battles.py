"""Random battles, a player who orders anything at all, and what must hold whatever they do.

`python -m tests.battle.random_battles FIRST LAST` puts a range of seeds through every check.
"""

import json
import random
import sys
from contextlib import suppress
from itertools import count, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from game.battle import events
from game.battle.components import STANDING, Fate, Health, Phase, Position
from game.battle.orders import (
    Act,
    Answer,
    Delegate,
    Fallback,
    Forfeit,
    Go,
    Halt,
    Hold,
    MeetGazes,
    PsionicDefence,
    Refused,
    Reply,
    ReplyDuration,
    SetFallback,
    Verb,
)
from game.battle.viewers import view_of
from game.board.geometry import footprint
from game.board.layout import edge_between
from game.content.catalogue.catalogue import default_catalogue
from game.content.catalogue.possessions import item_names, scroll_names
from game.content.catalogue.psionics import psionic_modes
from game.content.scenario.character_form import Character
from game.match import referee
from game.match.history import BattleHistory
from game.match.setup import Match
from game.rules.inventory.contents import things_of
from game.rules.simple_actions import SIMPLE_ACTIONS
from game.saves.save_and_load import read_save, save_bytes
from tests.battle.restoring import through_json
from tests.support import door, scenario

CATALOGUE = default_catalogue()
UNITS = [*CATALOGUE.units.entries, *["fighter", "cleric", "magic-user", "thief", "bandit", "orc"] * 4]
UNITS += [
    "paladin",
    "druid",
    "assassin",
    "fighter/magic-user",
    "cleric/ranger",
    "fighter/magic-user/thief",
] * 2
WEAPONS = [
    "dagger",
    "spear",
    "pike",
    "long sword +1",
    "sling",
    "long bow",
    "heavy crossbow",
    "dart",
    "javelin",
]
SPELLS = [name for name, spell in CATALOGUE.spells.entries.items() if spell.kind == "spell"]
MAGIC_WEAPONS = [name for name, weapon in CATALOGUE.weapons.entries.items() if weapon.about]
ITEMS = [*item_names(CATALOGUE), *MAGIC_WEAPONS, *scroll_names(CATALOGUE)[::6], *["flask of oil"] * 8]
ROUNDS = 6
RULES = ("revised", "classic", "revised", "classic", "balanced")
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


def random_match(seed, vary=lambda figure: figure):
    rng = random.Random(seed)
    width, height = rng.randint(6, 18), rng.randint(6, 12)
    letters = "." * rng.choice((10, 25, 80)) + "T#,~"
    rows = ["".join(rng.choices(letters, k=width)) for _ in range(height)]

    def run(longest):
        x, y, length = rng.randrange(width), rng.randrange(height), rng.randint(1, longest)
        return [(x, y), rng.choice([(min(width, x + length), y), (x, min(height, y + length))])]

    walls = [run(9) for _ in range(rng.randint(0, 4))]
    if rng.random() < 0.2:
        walls.append([(0, 0), (width, 0), (width, height), (0, height), (0, 0)])
    # Each wall may have a door in its first edge.
    ends = {(a, (a[0] + (b[0] > a[0]), a[1] + (b[1] > a[1]))) for a, b, *_ in walls}
    doors = [door(*each, rng.random() < 0.3) for each in sorted(ends) if rng.random() < 0.7]
    free = [(x, y) for y in range(height) for x in range(width) if rows[y][x] not in "T#"]
    rng.shuffle(free)
    sides = [
        {
            "name": f"Side {i}",
            "team": str(i if i < 2 else rng.randint(0, i)),
            "control": rng.choice(("human", "human", "random", "instinct")),
            "figures": [vary(_figure(rng, free)) for _ in range(rng.randint(1, 4)) if len(free) > 4 * (4 - i)]
            or [{"unit": "skeleton", "at": free.pop()}],
        }
        for i in range(rng.randint(2, 4))
    ]
    low_walls = [run(4) for _ in range(rng.randint(0, 2))]
    keys = {"surprise": rng.random() < 0.5, "max_rounds": ROUNDS, "rules": RULES[seed % len(RULES)]}
    keys["options"] = {"morale": seed % 2 == 0, "tuned": seed % 4 == 1, "manoeuvres": seed % 5 > 0}
    setting = scenario(sides, rows, walls, low_walls, doors, **keys)
    return Match(setting, seed, referee=True)


def _figure(rng, free):
    figure = {"unit": rng.choice([*UNITS, "skeleton"]), "at": free.pop(), "dex": rng.randint(3, 18)}
    base = set(footprint(figure["at"], 2)) - {figure["at"]}
    figure["span"] = 1
    if rng.random() < 0.2 and base <= set(free):
        figure["span"] = 2
        free[:] = [square for square in free if square not in base]
    extras = {
        "leader": True,
        "hero": True,
        "level": rng.randint(1, 8),
        "hp": rng.randint(5, 40),
        "weapons": rng.sample(WEAPONS, rng.randint(1, 3)),
        "spells": rng.choices(SPELLS, k=4),
        "items": rng.choices(ITEMS, k=4),
        "psionic": rng.randint(1, 150),
    }
    rare = {
        "held": ["torch"],
        "gold": 30,
        "lair": True,
        "race": rng.choice(list(CATALOGUE.races.entries)),
        "specialism": "long sword",
        "ammo": rng.randint(0, 2),
        "move": rng.choice((0, 1, 30)),
    }
    figure |= {key: value for key, value in extras.items() if rng.random() < 0.4}
    return figure | {key: value for key, value in rare.items() if rng.random() < 0.15}


def random_act(rng, view, figure):
    verb = rng.choice(
        [
            *Verb,
            *(each for each in Verb if each not in SIMPLE_ACTIONS),
            *[Verb.STRIKE, Verb.CHARGE, Verb.CAST] * 2,
        ]
    )
    if figure.profile.leader and not all(each.steady for each in view.own):
        verb = rng.choice((verb, Verb.RALLY))
    pool = view.foes(figure) if rng.random() < 0.8 else view.figures
    targets = tuple(each.name for each in rng.sample(pool, min(len(pool), rng.choice((0, 1, 1, 1, 1, 2)))))
    things = [weapon.title for weapon in figure.profile.weapons]
    if verb is Verb.CAST:
        things = [spell.name for spell in view.spells(figure)]
    if verb in SIMPLE_ACTIONS:
        things = [each.name for each in (*things_of(view, figure), *(each.thing for each in view.lying))]
        targets = rng.choice(((), (rng.choice(view.figures).name,)))
        return Act(figure.name, verb, targets, rng.choice([None, *things]))
    if verb is Verb.PSIONIC:
        things = list(psionic_modes().attacks.entries)
    spread = tuple(rng.choices(range(1, 11), k=2)) if rng.random() < 0.1 else ()
    using = rng.choice([None, *things])
    if verb is Verb.STRIKE and rng.random() < 0.3:
        ward = rng.choice([None, None, *(each.name for each in view.figures)])
        return Act(figure.name, verb, (), using, guards=True, ward=ward)
    return Act(figure.name, verb, targets, using, _square(rng, view), spread, rng.random() < 0.5)


def random_go(rng, view, figure):
    doors = len(view.board.layout.doors)
    ends = [
        *[{"to": _square(rng, view)}, {"target": rng.choice(view.figures).name}] * 5,
        *[{"door": rng.randint(0, doors), "shut": rng.random() < 0.5}] * 3,
        {"leave": True, "to": rng.choice((None, _square(rng, view)))},
    ]
    return Go(
        figure.name,
        wary=rng.random() < 0.2,
        backing=rng.random() < 0.2,
        rate=rng.choice((None, None, 6)),
        **rng.choice(ends),
    )


def _square(rng, view):
    return rng.randint(-1, view.board.layout.width), rng.randint(-1, view.board.layout.height)


def random_order(rng, view, figure):
    if rng.random() < 0.75:
        return rng.choice((random_act, random_act, random_go))(rng, view, figure)
    name = figure.name
    return rng.choice(
        [
            Halt(name),
            MeetGazes(name, rng.random() < 0.7),
            PsionicDefence(name, rng.choice(list(psionic_modes().defences.entries))),
            Forfeit(name),
            Hold(name, rng.choice((None, rng.randint(1, 10)))),
            Answer(name, rng.choice(list(Reply)), rng.choice(list(ReplyDuration))),
            SetFallback(name, rng.choice(list(Fallback))),
            Delegate(name, rng.random() < 0.3),
        ]
    )


def _chance_at(battle):
    """The player's whims depend only on the battle's state, so a restored battle gets the same orders."""
    clock = battle.clock
    places = [figure.at for figure in battle.figures]
    return random.Random(repr((battle.dice.seed, clock.round, clock.segment, clock.phase.value, places)))


def take_a_turn(battle):
    give_random_orders(battle)
    battle.step()


def give_random_orders(battle):
    """At a stop or a pause."""
    if battle.decisions or battle.clock.phase is Phase.PLAN:
        rng = _chance_at(battle)
        for decision in list(battle.decisions):
            if decision.who:
                with suppress(Refused):
                    battle.give(
                        Answer(decision.who, rng.choice(list(Reply)), rng.choice(list(ReplyDuration)))
                    )
        tries = 4 if battle.clock.declaring or battle.rules.by_turns else rng.choice((0, 0, 0, 1))
        for side in filter(battle.has_player, sorted(battle.sides)):
            view = view_of(battle, side)
            for figure in view.own * tries:
                with suppress(Refused):
                    battle.give(random_order(rng, view, figure))
            if rng.random() < 0.002:
                battle.concede(side)
            battle.ready(side)


def rule_at_random(rng, match, battle):
    layout, name = battle.board.layout, rng.choice(battle.figures).name
    asked = [who for each in battle.decisions for who in (each.who, each.about) if who]
    name = rng.choice([name, *asked, battle.clock.playing or name])
    square = rng.randrange(-1, layout.width), rng.randrange(layout.height)
    form = Character(unit=rng.choice(["orc", "hill giant", "cleric", "troll"]))
    with suppress(Refused):
        match rng.randrange(3):
            case 0:
                referee.set_hit_points(battle, name, rng.choice([0, 1, 20]))
            case 1:
                referee.move(battle, name, square)
            case 2:
                referee.add(match, battle, rng.choice(list(battle.sides)), form, square)


def log_of(battle, since=0):
    return [json.dumps(each.as_json()) for each in battle.events[since:]]


def play_out(battle):
    while not battle.over:
        take_a_turn(battle)
    return battle


class EventChecker:
    """Follows the battle by its events and the bare map, without the engine's own notion of a step."""

    def __init__(self, battle):
        self.battle, self.layout, self.read = battle, battle.board.layout, 0
        self.places = {figure.name: figure.at for figure in battle.figures}
        self.hp = {figure.name: figure.health.hp for figure in battle.figures}
        self.shut = {i for i, each in enumerate(self.layout.doors) if not each.open}
        self.out, self.asleep, self.shoved = set(), set(), {}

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
            case events.DoorUsed():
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


def check_conduct(seed, make=random_match):
    battle = make(seed).start()
    checker = EventChecker(battle)
    for _ in range(200 * ROUNDS):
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
