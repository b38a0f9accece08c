"""Stocks any random map and its figures with all that a dungeon can hold."""

from game.content.catalogue.catalogue import default_catalogue

TRAPS = default_catalogue().traps.entries
LOOT = ("potion of healing", "long sword +1", "torch", "scroll of sleep", "ring of protection", "dagger")


def stock(rng, sides, doors, floor):
    """Changes the sides and the doors in place. Returns the scenario's further keys.

    The first side is the party, and the second gets the groups.
    """
    squares = rng.sample(floor, min(len(floor), 8))
    chests = [_chest(rng, at) for at in squares[: rng.randint(0, 2)]]
    traps = [{"at": at, "kind": rng.choice(list(TRAPS))} for at in squares[2 : 2 + rng.randint(0, 5)]]
    notes = [
        {"from": at, "text": f"Note {i}.", "secret": rng.random() < 0.3} for i, at in enumerate(squares[6:])
    ]
    monsters = sides[1]["figures"]
    for i, door in enumerate(doors):
        door["name"] = f"door {i}"
        if not door["open"]:
            _fasten(rng, door, [*monsters, *chests, *sides[0]["figures"][:1]])
    groups = _group(rng, monsters)
    triggers = [_trigger(rng, doors, monsters, groups, floor) for _ in range(rng.randint(0, 3))]
    return {"traps": traps, "chests": chests, "notes": notes, "triggers": triggers}


def _chest(rng, at):
    chest = {"at": at, "gold": rng.choice((0, 50, 300)), "items": rng.sample(LOOT, rng.randint(0, 2))}
    in_chests = [name for name, trap in TRAPS.items() if not trap.pit]
    return (
        chest
        | {"locked": rng.random() < 0.5}
        | ({"trap": rng.choice(in_chests)} if rng.random() < 0.5 else {})
    )


def _fasten(rng, door, holders):
    for key, share in (("secret", 0.15), ("stuck", 0.25), ("locked", 0.25), ("barred", 0.08)):
        door[key] = rng.random() < share
    if door["barred"] and rng.random() < 0.5:
        door["barred"] = rng.choice(
            ("west", "east") if door["from"][0] == door["to"][0] else ("north", "south")
        )
    if door["locked"] and rng.random() < 0.7:
        door["key"], holder = f"{door['name']} key", rng.choice(holders)
        holder["items"] = [*holder.get("items", ()), door["key"]]


def _group(rng, monsters):
    """Figures of one kind are one group, or are left to be grouped by room."""
    groups = {}
    for unit in dict.fromkeys(each["unit"] for each in monsters):
        keys = {"asleep": rng.random() < 0.25}
        if rng.random() < 0.6:
            keys["group"] = groups[unit] = f"the {unit} group"
            if unit != monsters[0]["unit"] and rng.random() < 0.3:
                keys["arrives"] = "trigger"
        for figure in (each for each in monsters if each["unit"] == unit):
            figure |= keys | {"runner": rng.random() < 0.2, "gold": rng.choice((0, 0, 12))}
    monsters[0]["name"] = "Chief"
    return list(groups.values())


def _trigger(rng, doors, monsters, groups, floor):
    whens = [{"enters": rng.choice(floor)}, {"falls": "Chief"}, {"round": rng.randint(1, 5)}]
    whens += [{"opens": rng.choice(doors)["name"]}] if doors else []
    whens += [{"roused": rng.choice(groups)}] if groups else []
    waiting = sorted({each["group"] for each in monsters if each.get("arrives") == "trigger"})
    effects = {"rouse": groups, "arrive": waiting, "open": [each["name"] for each in doors]}
    chosen = {key: rng.choice(names) for key, names in effects.items() if names and rng.random() < 0.6}
    return {"when": rng.choice(whens), "say": "Something stirs."} | chosen
