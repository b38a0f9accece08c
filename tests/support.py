"""Setting up a small battle in a line or two, and playing it by hand with chosen dice."""

import json
from pathlib import Path

from game.battle.components import Phase
from game.battle.dice import Dice
from game.battle.orders import Act, Forfeit, Go, Verb
from game.battle.view import View
from game.board.board import initial_board
from game.content.scenario.scenario import parse_scenario, read_scenario
from game.content.scenario.script import Script, read_script
from game.match.library import VOCABULARY
from game.match.setup import Match

IN_SEGMENTS = ("revised", "classic")
ROOT = Path(__file__).parents[1]
SAMPLES = ROOT / "tests" / "samples"
TABLE_PARTY = ROOT / "docs" / "playing" / "table-party.toml"


def field(width=30, height=12, **marks):
    """Open ground. `field(T=[(3, 4)])` plants a tree; `rock`, `rough` and `water` do the like."""
    letters = {"T": "T", "rock": "#", "rough": ",", "water": "~"}
    ground = {square: letters[kind] for kind, squares in marks.items() for square in squares}
    return ["".join(ground.get((x, y), ".") for x in range(width)) for y in range(height)]


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {toml(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps(value)


def scenario(sides, rows=None, walls=(), low_walls=(), doors=(), sunlight=False, theme="forest", **keys):
    ground = {"rows": rows or field(), "walls": walls, "low_walls": low_walls, "doors": doors}
    ground |= {key: keys.pop(key) for key in ("traps", "chests", "notes", "dark") if key in keys}
    keys |= {"map": ground | {"sunlight": sunlight, "theme": theme}, "sides": sides}
    return parse_scenario(
        "\n".join(f"{key} = {toml(each)}" for key, each in keys.items()), "test", VOCABULARY
    )


def board(**keys):
    return initial_board(scenario([], **keys).layout)


def door(start, to, is_open=False, **keys):
    return {"from": start, "to": to, "open": is_open} | keys


def unit(kind, name, at, **keys):
    """A figure as the catalogue has it, except that it never checks morale unless told to."""
    return {"unit": kind, "name": name, "at": at, "hero": True} | keys


def man(name, at, *weapons, **keys):
    """A 0-level man who needs 11 to hit another, moves 24 ft a segment and takes a long time to kill."""
    return unit("bandit", name, at, **{"hp": 50, "ac": 10, "weapons": weapons or ["long sword"]} | keys)


def fighter(name, at, level, *weapons, **keys):
    return man(name, at, *weapons, level=level, move=12, **keys) | {"unit": "fighter"}


def mage(name, at, *spells, **keys):
    return unit("magic-user", name, at, **{"hp": 50, "level": 5, "spells": spells} | keys)


def rolls(*initiative, **others):
    """A figure's or a side's dice. Those not given come from the seed."""
    return {"initiative": initiative} | {
        purpose: faces if isinstance(faces, list) else [faces] for purpose, faces in others.items()
    }


class Game:
    """Blue against Red, with a player in each seat, stopped at the first declaration with no orders given."""

    def __init__(self, blue, red, dice=None, seed=0, others=(), **keys):
        sides = [{"name": "Blue", "figures": blue}, {"name": "Red", "figures": red}, *others]
        self.match = Match(
            scenario([{"control": "human"} | side for side in sides], **keys), seed, referee=True
        )
        self.battle = self.match.start()
        faces = {(who, why): tuple(each) for who, own in (dice or {}).items() for why, each in own.items()}
        self.battle.dice = Dice(seed, Script("test", (), faces))
        self.battle.advance()
        # Those who begin in reach of a foe would otherwise fight back unbidden.
        self.give(*(Forfeit(each.name) for each in self.battle.figures if self.battle.plan(each).act))

    def __getitem__(self, name):
        return self.battle.figure(name)

    def view(self, side="Blue"):
        return View(self.battle, side)

    def give(self, *orders):
        for order in orders:
            self.battle.give(order)
        return self

    def go_on(self):
        """Every player is ready. Play to the next stop."""
        for side in self.battle.sides:
            self.battle.ready(side)
        self.battle.advance()
        return self

    def until(self, reached):
        battle = self.battle
        while not battle.over:
            for side in battle.sides:
                battle.ready(side)
            battle.step()
            if reached(battle.clock):
                break
        return self

    def before(self, segment):
        return self.until(lambda clock: (clock.phase, clock.segment) == (Phase.PLAN, segment))

    def play(self, *orders):
        """Give the orders, and play to the next declaration. Every opening that is asked about is taken."""
        return self.give(*orders).until(lambda clock: clock.phase is Phase.DECLARE)

    @property
    def asked(self):
        return [(each.side, each.question.value) for each in self.battle.decisions]

    def log(self, event, who=None, **fields):
        return logged(self.battle, event, who, **fields)

    def when(self, event, who=None, **fields):
        return [each.segment for each in self.log(event, who, **fields)]


def logged(battle, event, who=None, **fields):
    fields |= {"who": who} if who else {}
    return [
        each
        for each in battle.events
        if each.name == event and all(getattr(each, key) == value for key, value in fields.items())
    ]


def strike(who, *targets, **keys):
    return Act(who, Verb.STRIKE, targets, **keys)


def shoot(who, *targets, **keys):
    return Act(who, Verb.SHOOT, targets, **keys)


def charge(who, target, **keys):
    return Act(who, Verb.CHARGE, (target,), **keys)


def guard(who, **keys):
    return Act(who, Verb.STRIKE, guards=True, **keys)


def shove(who, target, **keys):
    return Act(who, Verb.SHOVE, (target,), **keys)


def trip(who, target):
    return Act(who, Verb.TRIP, (target,))


def cast(who, spell, *targets, **keys):
    return Act(who, Verb.CAST, targets, spell, **keys)


def move(who, x, y, **keys):
    return Go(who, (x, y), **keys)


def replay(scenario_name, script_name):
    """A sample played to the end of its script."""
    setting = read_scenario(SAMPLES / f"{scenario_name}.toml", VOCABULARY)
    script = read_script(SAMPLES / f"{script_name}.script.toml", setting)
    battle = Match(setting, script=script).start()
    battle.advance(script.last_round)
    return battle
