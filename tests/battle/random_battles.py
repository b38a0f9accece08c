"""Random battles, and a player who orders anything at all."""

import json
import random
from contextlib import suppress

from game.battle.components import Phase
from game.battle.orders import (
    Act,
    Answer,
    Delegate,
    Explore,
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
    SetMarchingOrder,
    Task,
    Verb,
)
from game.battle.viewers import view_of
from game.board.geometry import footprint
from game.content.catalogue.catalogue import default_catalogue
from game.content.catalogue.possessions import item_names, scroll_names
from game.content.catalogue.psionics import psionic_modes
from game.content.scenario.character_form import Character
from game.match import referee
from game.match.setup import Match
from game.rules.inventory.contents import things_of
from game.rules.simple_actions import SIMPLE_ACTIONS
from game.rules.simple_actions.dungeon import DUNGEON_ACTIONS
from tests.battle.stocking import stock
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

_VERBS = [each for each in Verb if each not in (Verb.CARRY, Verb.PUT_DOWN)]  # random retreats try these


def random_match(seed, vary=lambda figure: figure, stocked=False):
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
    if stocked:
        floor = [(x, y) for y in range(height) for x in range(width) if rows[y][x] not in "T#"]
        keys |= stock(rng, sides, doors, floor)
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
            *(
                each
                for each in _VERBS
                if each not in DUNGEON_ACTIONS or (view.party and view.party.in_dungeon)
            ),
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


def random_party_order(rng, view):
    names = [each.name for each in view.own]
    if rng.random() < 0.1:
        return SetMarchingOrder(names[0], tuple(rng.sample(names, len(names))))
    places = [each.at for each in (*view.features.values(), *view.figures)]
    to = rng.choice((rng.choice(places), _square(rng, view)))
    task = rng.choice(
        [*(each for each in Task if each is not Task.LEAVE or rng.random() < 0.1), *[Task.WALK] * 6]
    )
    door = rng.choice((None, *range(len(view.board.layout.doors) + 1)))
    members = rng.choice(((), (), (rng.choice(names),)))
    return Explore(
        names[0], task, to, door if task in (Task.OPEN, Task.SHUT, Task.FORCE, Task.LISTEN) else None, members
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
            if view.party and view.party.exploring and view.own and rng.random() < 0.7:
                with suppress(Refused):
                    battle.give(random_party_order(rng, view))
            if battle.is_busy(side):
                continue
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
