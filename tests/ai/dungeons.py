"""Random dungeons, and a judge of whether a battle that was left undecided in one could have been won.

The judge shares no code with the engine's own test for a stalemate.
"""

from itertools import pairwise, product
from random import Random

from game.battle.components import Fate
from game.board.layout import edge_between
from game.match.setup import Match
from tests.battle.stocking import stock
from tests.support import door, logged, scenario

CELL = 9, 8  # squares across and down, with one room in each
MONSTERS = {
    "kobold": 4, "goblin": 4, "orc": 3, "hobgoblin": 3, "bandit": 3, "gnoll": 2, "bugbear": 2, "ogre": 1,
    "ogre mage": 1, "minotaur": 1, "troll": 1, "hill giant": 1, "giant rat": 4, "wolf": 2, "brown bear": 1,
    "giant spider": 1, "hell hound": 1, "skeleton": 3, "zombie": 3, "ghoul": 2, "cleric": 1, "magic-user": 1,
    "white dragon": 1,
}  # fmt: skip
NEED_MAGIC = {"wight": 2, "wraith": 1, "shade": 2}  # each with the most in one room
ALLIES = ("man-at-arms", "thief", "wolf", "bandit", "shade")
# Its claws are too weak to count as magic, so two of them cannot hurt each other.
SHADE = {
    "hit_dice": 2,
    "ac": 7,
    "move": 12,
    "temperament": "ravenous",
    "hurt_by": "magic",
    "looks_like": "ghoul",
    "attack": {"name": "claws", "damage": "1d6"},
}
ARMS = (None, None, ["long sword +1"], ["long sword", "silver dagger"], ["spear", "short bow"])
WON, BOTH_FELL = "won", "all fell together"
WINNABLE, HARMLESS, UNWINNABLE = "could have been won", "nobody could hurt anybody", "no side could beat all"


def _plan(chance):
    """Rooms, and corridors one square wide that join them, some with a door at either end."""
    across, down = chance.choice(((2, 2), (3, 1), (3, 2)))
    rooms = {}
    for column, row in product(range(across), range(down)):
        w, h = chance.randint(3, 6), chance.randint(3, 5)
        x, y = column * CELL[0] + chance.randint(1, 7 - w), row * CELL[1] + chance.randint(1, 6 - h)
        rooms[column, row] = list(product(range(x, x + w), range(y, y + h)))
    pairs = [(a, b) for a in rooms for b in ((a[0] + 1, a[1]), (a[0], a[1] + 1)) if b in rooms]
    chance.shuffle(pairs)
    indoors = {square for room in rooms.values() for square in room}
    floor, doors, doorways, group = set(indoors), {}, [], {cell: cell for cell in rooms}
    for a, b in pairs:
        if (group[a] == group[b] and chance.random() < 0.6) or chance.random() < 0.015:  # or it has caved in
            continue
        group = {cell: group[a] if each == group[b] else each for cell, each in group.items()}
        path = _corridor(chance.choice(rooms[a]), chance.choice(rooms[b]), axis=int(a[0] == b[0]))
        floor.update(path)
        for here, there in pairwise(path):
            if (here in indoors) != (there in indoors):
                doorways += [here, there]
                if chance.random() < 0.5:
                    x, y = max(here, there)
                    end = (x, y + 1) if here[1] == there[1] else (x + 1, y)
                    doors[(x, y), end] = chance.random() < 0.2
    if chance.random() < 0.5:  # a way out, for those who flee
        x, y = rooms[0, 0][1]
        floor.update((each, y) for each in range(x))
    big = [room for room in rooms.values() if len(room) >= 20]
    pillars = {(room[0][0] + 2, room[0][1] + 2) for room in big if chance.random() < 0.4} - set(doorways)
    rows = [
        "".join(
            "T" if (x, y) in pillars else "." if (x, y) in floor else "#" for x in range(across * CELL[0])
        )
        for y in range(down * CELL[1])
    ]
    free = [[square for square in room if square not in pillars] for room in rooms.values()]
    return rows, [door(*ends, is_open) for ends, is_open in doors.items()], free, doorways


def _corridor(start, end, axis):
    """It bends twice, in the rock between two cells."""
    at, path = list(start), [start]
    between = (start[axis] // CELL[axis] + 1) * CELL[axis] - 1
    for along, to in ((axis, between), (1 - axis, end[1 - axis]), (axis, end[axis])):
        while at[along] != to:
            at[along] += 1 if to > at[along] else -1
            path.append(tuple(at))
    return path


def dungeon(seed, rules, max_rounds=100, stocked=False):
    chance = Random(f"dungeon {seed}")
    rows, doors, (entry, *rooms), doorways = _plan(chance)
    taken = set()

    def figures(unit, count, squares, **keys):
        wide = unit in ("hill giant", "white dragon")
        for _ in range(count):
            bases = [set(product(range(x, x + 1 + wide), range(y, y + 1 + wide))) for x, y in squares]
            if bases := [base for base in bases if base <= set(squares) - taken]:
                taken.update(base := chance.choice(bases))
                yield {"unit": unit, "at": min(base)} | keys

    party, allies, monsters, level = [], [], [], chance.randint(2, 8)
    for unit in chance.sample(("fighter", "fighter", "cleric", "magic-user", "thief"), chance.randint(2, 4)):
        arms = {"weapons": weapons} if unit == "fighter" and (weapons := chance.choice(ARMS)) else {}
        party += figures(unit, 1, entry, level=level, hero=True, **arms)
    for room in chance.sample(rooms, chance.randint(1, min(3, len(rooms)))):
        unit, most = chance.choice(list((NEED_MAGIC if chance.random() < 0.3 else MONSTERS).items()))
        levels = {"level": level} if unit in ("cleric", "magic-user") else {}
        monsters += figures(unit, chance.randint(1, most), room, lair=chance.random() < 0.7, **levels)
    for _ in range(chance.choice((0, 1, 1, 2))):
        waits = chance.random() < 0.5
        allies += figures(chance.choice(ALLIES), 1, (waits and doorways) or entry, lair=waits)
    sides = [
        {"name": "Party", "team": "Party", "figures": party},
        {"name": "Monsters", "figures": monsters or list(figures("orc", 1, rooms[0]))},
        *([{"name": "Allies", "team": "Party", "figures": allies}] if allies else []),
    ]
    keys = {"rules": rules, "max_rounds": max_rounds, "units": {"shade": SHADE}}
    if stocked:
        floor = [(x, y) for y, row in enumerate(rows) for x, ground in enumerate(row) if ground == "."]
        keys |= stock(chance, sides, doors, floor) | {"surprise": chance.random() < 0.5}
    return scenario(sides, rows, doors=doors, **keys)


def play(seed, rules, fog, level="instinct", max_rounds=100, stocked=False):
    setting = dungeon(seed, rules, max_rounds, stocked)
    battle = Match(setting, seed, {force.name: level for force in setting.forces}, {"fog": fog}).start()
    battle.advance()
    return battle


def _walk(layout, start, shut, blocked=()):
    barred = layout.walls | {edge for each in shut for edge in each.edges}
    found, frontier = {start}, [start]
    while frontier:
        here = x, y = frontier.pop()
        for there in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            open_ground = layout.contains(there) and layout.ground(there) == "."
            if open_ground and there not in found and edge_between(here, there) not in barred:
                found.add(there)
                frontier += [] if there in blocked else [there]
    return found


def _has_the_means(battle, figure, foe, to_kill=False):
    """By the book. One spell that could harm it, or put it out of the fight, is taken to be enough."""
    own, theirs = figure.profile, foe.profile
    if battle.rules.name == "balanced" or not theirs.hurt_by:
        return True
    for weapon in own.weapons:
        claws = (
            weapon.natural and not own.character_class and (own.hit_dice.dice, own.hit_dice.plus) >= (4, 1)
        )
        bites = claws or weapon.plus or (weapon.silver and theirs.hurt_by != "magic")
        if bites and figure.gear.ammo.get(weapon.title, 1):
            return True
    for spell in battle.spells(figure):
        if set(spell.spares) & set(theirs.traits) or set(spell.only) - set(theirs.traits):
            continue
        for effect in spell.effects:
            state = effect.condition
            disables = state and (state.charmed or (state.helpless and not state.brief))
            wounds = effect.kind in ("damage", "missiles") and effect.element not in theirs.immune
            subdues = (disables and state.name not in theirs.immune) or effect.kind == "turn"
            if wounds or (subdues and not to_kill):
                return True
    return False


def _quitters(battle):
    """Those whose party left the dungeon or gave up, with foes still in it. That is not a battle won."""
    gone = [each.side for each in logged(battle, "party") if battle.dungeon.parties[each.side].leaving]
    gone += [each.who for each in logged(battle, "concede") if "no way on" in each.why]
    last = battle.events[-1].round
    names = {
        each.who for name in ("left", "surrender") for each in logged(battle, name) if each.round == last
    }
    return [each for each in battle.figures if each.side in gone and each.name in names]


def _is_sealed(layout, state):
    return state.barred or (layout.doors[state.number].secret and not state.open and not state.found_by)


def verdict(battle):
    """How a battle that is over came out. In these dungeons whatever stops a walk stops a shot."""
    quitters = _quitters(battle)
    if battle.clock.winners and not quitters:
        return WON
    left = [each for each in battle.figures if each.status.fate is Fate.FIGHTING] + quitters
    standing = [each for each in left if not each.beaten] + quitters
    if not standing:
        return BOTH_FELL
    layout = battle.scenario.layout
    shut = [each for number, each in enumerate(layout.doors) if number not in battle.board.open_doors]
    # Nobody can be expected to find a secret door, or to break a bar.
    sealed = [layout.doors[each.number] for each in battle.dungeon.doors if _is_sealed(layout, each)]

    def could_hurt(figure, foe):
        """A beast needs a friend to open its doors. Nobody gets past a helpless foe that it cannot remove."""
        team = [each for each in left if not each.opposes(figure)]
        openers = (each for each in team if not each.profile.temperament.animal and not each.incapacitated)
        let_out = any(each.at in _walk(layout, figure.at, sealed) for each in openers)
        lying = (each for each in left if each.incapacitated and each.opposes(figure))
        stuck = {
            each.at for each in lying if not any(_has_the_means(battle, own, each, True) for own in team)
        }
        ground = _walk(layout, figure.at, sealed if let_out else shut, stuck)
        return _has_the_means(battle, figure, foe) and foe.at in ground

    exposed = {
        foe
        for foe in standing
        for each in left
        if (each.able or each in quitters) and each.opposes(foe) and could_hurt(each, foe)
    }
    for team in {each.identity.team for each in quitters or standing}:
        if all(foe in exposed for foe in standing if foe.identity.team != team):
            return WINNABLE
    if quitters:
        return WON  # by the foes, whom they were right to leave
    return UNWINNABLE if exposed else HARMLESS


def quiet_rounds(battle):
    """At its end, since the last blow, shot or spell."""
    attacks = [*logged(battle, "attack"), *logged(battle, "cast")]
    return battle.clock.round - max((each.round for each in attacks), default=0)
