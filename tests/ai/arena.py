"""Small battles for watching the AI. Side A is the one under test."""

import json

from game.content.scenario.scenario import parse_scenario
from game.match.library import VOCABULARY
from game.match.setup import Match

FIELD = ["." * 24] * 11


def figure(name, unit, at, **more):
    keys = {"name": name, "unit": unit, "at": at, "hero": True, **more}
    return "{ " + ", ".join(f"{key} = {json.dumps(value)}" for key, value in keys.items()) + " }"


def post(name, at, **more):
    """A foe that cannot move, will not fall and can do little harm."""
    return figure(name, "bandit", at, **{"move": 0, "hp": 500, "weapons": [], **more})


def scenario(a, b, rows=FIELD, extra="", rules="revised", top=""):
    sides = "".join(
        f'[[sides]]\nname = "{name}"\ncontrol = "instinct"\nfigures = [{", ".join(figures)}]\n'
        for name, figures in (("A", a), ("B", b))
    )
    text = f'rules = "{rules}"\n{top}\n[map]\nrows = {json.dumps(rows)}\n{extra}\n{sides}'
    return parse_scenario(text, "arena", VOCABULARY)


def fight(a, b, rows=FIELD, extra="", rounds=1, seed=0, rules="revised", top=""):
    battle = Match(scenario(a, b, rows, extra, rules, top), seed).start()
    battle.advance(rounds)
    return battle


def logged(battle, event, who=None):
    return [
        each for each in battle.events if each.name == event and who in (None, getattr(each, "who", None))
    ]


def casts(battle, who):
    return [each.spell for each in logged(battle, "cast", who) if not each.retold]


def reasons(battle, who):
    return " ".join(each.why for each in logged(battle, "reason", who))


def wall_with_door(x, y, height=11, is_open=False):
    door = f"{{ from = [{x}, {y}], to = [{x}, {y + 1}], open = {json.dumps(is_open)} }}"
    return f"walls = [[[{x}, 0], [{x}, {height}]]]\ndoors = [{door}]"
