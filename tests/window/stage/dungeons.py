"""Small dungeons for the tests of the stage, and a way to send their parties on a task."""

from dataclasses import replace
from functools import cache
from random import Random

from game.battle.orders import Explore
from game.board.layout import THEMES
from game.content.catalogue.catalogue import default_catalogue
from game.content.scenario.scenario import parse_scenario
from game.match.history import BattleHistory
from game.match.library import VOCABULARY
from game.match.setup import Match
from tests.match.recorded import RULES, play
from tests.support import SAMPLES, toml, unit

GUARDHOUSE = (SAMPLES / "guardhouse.toml").read_text()
NORMAL = 1
# A hall, with a passage south to a vault. A sleeper in a cell keeps the battle going.
ROWS = (
    "####################",
    "#..............##..#",
    "#..............##..#",
    "#..............#####",
    "####.###############",
    "###....#############",
    "###....#############",
    "####################",
)
PASSAGE_DOOR = {"from": [4, 4], "to": [5, 4]}
PARTY = [
    unit("fighter", "Hild", [4, 2], level=9),
    unit("thief", "Pip", [3, 2], level=9),
    unit("cleric", "Maud", [2, 2], level=9),
]


def dungeon(rows=ROWS, theme="dungeon", party=PARTY, foes=(), top=None, **features):
    foes = [{"unit": "orc", "at": [18, 1], "asleep": True}, *foes]
    sides = [{"name": "Party", "control": "human", "figures": party}, {"name": "Orcs", "figures": foes}]
    ground = {"rows": "\n".join(rows), "theme": theme, **features}
    keys = {"format": 1, "name": "Test", "map": ground, "sides": sides, **(top or {})}
    return parse_scenario(
        "\n".join(f"{key} = {toml(each)}" for key, each in keys.items()), "test", VOCABULARY
    )


def random_guardhouse(seed):
    """Each six seeds have every rule set, with and without fog."""
    rng, kinds = Random(seed), sorted(default_catalogue().traps.entries)
    traps = [{"at": [x, 2], "kind": rng.choice(kinds)} for x in (5, 13, rng.choice((8, 16)))]
    changes = {
        'theme = "dungeon"': f'theme = "{rng.choice(THEMES)}"',
        '[{ at = [13, 2], kind = "pit" }]': toml(traps),
        'trap = "dart"': f'trap = "{rng.choice(("dart", "gas", "fire", "alarm"))}"',
        "stuck = true": rng.choice(("stuck = true", "locked = true", 'barred = "west"', "open = false")),
        "to = [10, 5] }": f'to = [10, 5], name = "bunk door", secret = {toml(rng.random() < 0.5)} }}',
        'rouse = "bunks"': rng.choice(('rouse = "bunks"', 'rouse = "bunks"\nopen = "bunk door"')),
        'light = "lantern"': rng.choice(('light = "lantern"', 'light = "torch"')),
    }
    text = GUARDHOUSE
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    scenario = parse_scenario(text, "test", VOCABULARY, RULES[seed % 3])
    return replace(scenario, options={**scenario.options, "fog": seed % 2 == 0})


@cache
def explored_by_the_ai(seed):
    """It is shared between tests, so leave it as it is."""
    return play(BattleHistory(Match(random_guardhouse(seed), seed).with_ai_only()), rounds=5000)


def send(player, task, **place):
    player.playback.give(Explore("Hild", task, **place))
