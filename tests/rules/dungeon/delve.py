"""A party with a player, in a small dungeon that the AI holds."""

from game.battle.dice import Dice
from game.battle.orders import Explore
from game.battle.viewers import view_of
from game.content.scenario.script import Script
from game.match.history import BattleHistory
from game.match.setup import Match
from tests.support import door, logged, scenario, unit

ALL_RULES = ("revised", "classic", "balanced")
# Two rooms, a passage between them with a door at its east end, and a far room round a corner.
ROWS = [
    "##############################",
    "#.....##########.....#########",
    ".....................#########",
    "#.....##########.....#########",
    "##################.###########",
    "##################.#####.....#",
    "##################...........#",
    "########################.....#",
    "##############################",
]
FAR = (27, 6)
CHEST = {"at": (1, 1), "gold": 5}  # it makes the map a dungeon


def east_door(**keys):
    return door((16, 2), (16, 3), **keys)


def hild(at=(3, 2), **keys):
    return unit("fighter", "Hild", at, **{"level": 4, "hp": 40, "move": 12} | keys)


def pip(at=(2, 2), **keys):
    return unit("thief", "Pip", at, **{"level": 4, "hp": 40, "dex": 13} | keys)


def orc(name="Orc", at=FAR, **keys):
    return unit("orc", name, at, **{"lair": True, "hero": False, "hp": 8} | keys)


class Delve:
    """Stopped where the party is first asked for orders. `dice` are by roller and purpose."""

    def __init__(self, party=None, monsters=None, dice=None, rows=ROWS, fog=True, goals=(), seed=0, **keys):
        sides = [
            {"name": "Party", "team": "Party", "figures": party or [hild(), pip()], "goals": goals},
            {"name": "Monsters", "figures": monsters or [orc()]},
            *keys.pop("others", ()),
        ]
        setting = scenario(sides, rows, theme="dungeon", **{"chests": [CHEST]} | keys)
        self.history = BattleHistory(Match(setting, seed, options={"fog": fog}))
        self.battle = battle = self.history.battle
        faces = {(who, why): tuple(each) for who, own in (dice or {}).items() for why, each in own.items()}
        battle.dice = Dice(seed, Script("test", (), faces))
        self.view = view_of(battle, "Party")
        self.advance()

    def __getitem__(self, name):
        return self.battle.figure(name)

    def advance(self):
        while not (self.battle.decisions or self.battle.over):
            self.history.step()
        return self

    def do(self, task, to=None, door=None, members=()):
        """One click: give the task, and play until the player is wanted again."""
        self.battle.give(Explore(self.view.own[0].name, task, to, door, members))
        return self.advance()

    def play(self, *orders):
        """An ordinary round."""
        battle, round = self.battle, self.battle.clock.round
        for order in orders:
            battle.give(order)
        while not battle.over and not (battle.decisions and battle.clock.round > round):
            battle.ready("Party")
            self.history.step()
        return self

    def log(self, event, who=None, **fields):
        return [each for each in logged(self.battle, event, who, **fields) if not each.retold]

    @property
    def why_stopped(self):
        return self.log("party")[-1].why
