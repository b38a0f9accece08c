"""Small dungeons for the tests of the stage, and a way to send their parties on a task."""

from game.battle.orders import Explore
from game.content.scenario.scenario import parse_scenario
from game.match.library import VOCABULARY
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


def send(player, task, **place):
    player.playback.give(Explore("Hild", task, **place))
