"""Converts the JSON of an older save to the current format, before anything else reads it.

No other module knows an old format. This module imports no class of the game, so no rename can break it.
For a new format, add one step to `_STEPS`. A step takes a save in one format and gives it in the next.
"""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

from pydantic_core import from_json, to_json

Lines = Callable[[str], Iterator[bytes]]  # gives the lines of a save's member, by its name
_Row = dict[str, Any]

# Format 1 named a record or an event by its Python class. Format 2 has these tags.
_TAGS = {
    "Act": "act", "Area": "area", "Armour": "armour", "Build": "build", "CharacterClass": "class",
    "Condition": "condition", "Effect": "effect", "Go": "go", "Goal": "goal", "HitDice": "hit dice",
    "HitPoints": "hit points", "LastStand": "last stand", "Profile": "profile", "Quota": "quota",
    "Recruit": "recruit", "Regeneration": "regeneration", "Rider": "rider", "Shield": "shield",
    "Spell": "spell", "Tables": "tables", "Temperament": "temperament", "Unit": "unit", "Weapon": "weapon",
    "Advanced": "advance", "Afflicted": "condition", "Arrived": "arrive", "Attacked": "attack",
    "Began": "round", "Cast": "cast", "Caught": "catch", "Changed": "change", "ChangedSide": "side",
    "Chanting": "casting", "Charging": "charge", "Conceded": "concede", "Counted": "quota",
    "Damaged": "damage", "Delayed": "delayed", "Dispelled": "dispel", "DoorWorked": "door",
    "Drained": "drain", "Drew": "draw", "Duelled": "psionic", "Ended": "end", "Fell": "down",
    "FellShort": "short", "Flew": "flight", "Followed": "follow", "Healed": "heal", "Held": "held",
    "Initiative": "initiative", "Injured": "damage: injury", "Lapsed": "lapse", "Left": "left",
    "LostSight": "lost sight", "Mirrored": "images", "Morale": "morale", "Moved": "move",
    "Parrying": "parry", "PipsLeft": "pips", "Prepared": "prepare", "Progressed": "goal",
    "Rallying": "rally", "Reasoned": "reason", "Rebuked": "turning", "RolledAccuracy": "attack: accuracy",
    "RolledEvasion": "evasion", "RolledOff": "initiative: roll-off", "RolledToHit": "attack: to hit",
    "Saved": "save", "Shaken": "nerve", "SideRolled": "initiative: side", "Sighted": "sighted",
    "Skipped": "skipped", "Spoiled": "spoiled", "Surprise": "surprise", "Surrendered": "surrender",
    "Surveyed": "surveyed", "TurnBegan": "play", "Turned": "turn", "TurnsSet": "order",
    "Unharmed": "immune", "ZoneGone": "zone gone", "ZoneLaid": "zone",
}  # fmt: skip
# Format 1 recorded these two facts about an order only in the text of its reason.
_PLANNED = "It played the round out in its head"
_BAIT = re.compile("It gives (.+?) an opening, to draw the blow")


def upgraded(lines: Lines, version: int) -> Lines:
    for step in _STEPS[version - 1 :]:
        lines = step(lines)
    return lines


def upgraded_label(label: _Row) -> _Row:
    return {"battle": ""} | label if label["format"] == 1 else label


def _take(row: _Row, *keys: str, **renamed: str) -> _Row:
    """Move fields out of a row. A keyword gives a field's new name."""
    moves = {key: key for key in keys} | renamed
    return {new: row.pop(old) for old, new in moves.items() if old in row}


def _rename(row: _Row, **renamed: str) -> None:
    row |= _take(row, **renamed)


def _baited(why: str) -> str | None:
    return found[1] if (found := _BAIT.match(why)) else None


class _FromFormat1:
    """Format 1 held a figure as a list of eight components, which every figure had."""

    def __init__(self, lines: Lines) -> None:
        self._lines = lines
        self._records: list[_Row] = []  # the shared table, which a reader always takes first
        self._scenario: _Row = {}

    def __call__(self, member: str) -> Iterator[bytes]:
        by_member: dict[str, Callable[[Any], object]] = {
            "shared.jsonl": self._record,
            "match.json": self._match,
            "picture.json": self._thumbnail,
            "events.jsonl": self._event,
            "present.json": self._checkpoint,
            "openings.jsonl": self._checkpoint,
        }
        if not (convert := by_member.get(member)):
            return self._lines(member)
        return (to_json(convert(from_json(line))) for line in self._lines(member))

    def _shared(self, reference: _Row) -> _Row:
        record: _Row = self._records[reference["$shared"]]
        return record

    def _record(self, tagged: list[Any]) -> object:
        name, row = tagged
        if name == "Act":
            row["planned"] = row["why"].startswith(_PLANNED)
        elif name == "Go":
            row["baits"] = _baited(row["why"])
        elif name == "Profile":
            _rename(row, calling="character_class")
        self._records.append(row)
        return _TAGS.get(name, name), row

    def _match(self, row: _Row) -> object:
        self._scenario = row["scenario"]
        _rename(self._scenario, book="catalogue")
        if self._scenario["rules"] == "revised":  # it was played before there were manoeuvres
            row["options"] |= {"manoeuvres": False}
        return row

    def _thumbnail(self, row: _Row | None) -> object:
        for token in row["tokens"] if row else ():
            _rename(token, livery="side_style")
        return row

    def _event(self, tagged: list[Any]) -> object:
        name, row = tagged
        if "figure" in row:
            row["figure"] = self._public(*row["figure"])
        return _TAGS.get(name, name), row

    @cached_property
    def _arrivals(self) -> dict[str, int]:
        recruits = (self._shared(each) for force in self._scenario["forces"] for each in force["recruits"])
        return {each["name"]: each["arrives"] for each in recruits}

    def _checkpoint(self, row: _Row) -> object:
        state, doors = row["state"], range(len(self._scenario["layout"]["doors"]))
        open_doors, clock = state.pop("open_doors"), state["clock"]
        clock["phase"] = "round start" if clock["phase"] == "muster" else clock["phase"]
        state["entities"] = [
            *({"side": each} for each in state.pop("sides")),
            *({"door": {"number": each, "open": each in open_doors}} for each in doors),
            *map(self._figure, state.pop("figures")),
            *(
                self._figure(each) | {"reserve": {"round": self._arrivals[each[0]["name"]]}}
                for each in state.pop("reserves")
            ),
            *({"zone": each} for each in state.pop("zones")),
        ]
        if clock["phase"] == "start" and self._scenario["rules"] != "balanced":
            # Format 1 gave psionic points in the first step. Now a figure has them from the start.
            for each in filter(lambda entity: "psionics" in entity, state["entities"]):
                points = self._shared(each["identity"]["profile"])["psionic"]
                each["psionics"] |= {"attack": points, "defence": points}
        for known in state["knowledge"].values():
            # The codec writes a dict as pairs if any key begins with a dollar sign.
            lost = known["lost"].get("$pairs") or known["lost"].items()
            known["lost"] = {"$pairs": [[name, self._public(*each)] for name, each in lost]}
        state["knowledge"] = {"$pairs": list(state["knowledge"].items())}
        return row

    def _public(self, identity: _Row, position: _Row, health: _Row, gear: _Row, status: _Row) -> _Row:
        profile, own_side = self._shared(identity["profile"]), identity.pop("own_side")
        mindless = self._shared(profile["temperament"])["mindless"]
        checks_morale = not (profile["hero"] or mindless or "fearless" in profile["traits"])
        _rename(health, jolted_in="interrupted_in")
        pips, surprised = status.pop("pips"), status.pop("surprised")
        optional = {
            "morale": (checks_morale, _take(status, "shaken_in", "outnumbered")),
            "leader": (profile["leader"], _take(status, "rallied_in")),
            "flight": (profile["fly"], _take(status, flying="airborne")),
            "regeneration": (profile["regenerates"], _take(health, "seared", bleeding_since="wounded_in")),
            "last stand": (profile["last_stand"], {}),
            "lair": (status.pop("lurking"), {}),
            "charmed": (own_side, {"own_side": own_side}),
            "surprised": (surprised, {"segments": surprised}),
            "escaped": (status.pop("escaped"), {}),
            "was panicked": (status.pop("was_panicked", False), {}),
            "turn budget": (pips, pips),
        }
        always = {"identity": identity, "position": position, "health": health, "gear": gear}
        return always | {"status": status} | {tag: row for tag, (has, row) in optional.items() if has}

    def _figure(self, components: list[_Row]) -> _Row:
        identity, position, health, gear, status, plan, movement, counsel = components
        figure = self._public(identity, position, health, gear, status)
        _rename(plan["now"], beats="moments")
        _rename(plan["settled"], beats="moments")
        plan["why"] = counsel.pop("why")
        plan["baited"] = _baited(plan["why"] or status["why"])
        if spells := counsel.pop("spells"):
            figure["spellbook"] = {"spells": spells}
        if draughts := counsel.pop("draughts"):
            figure["pending potions"] = {"potions": draughts}
        psionics = _take(counsel, psionic_attack="attack", psionic_defence="defence", mind_guard="guard")
        if self._shared(identity["profile"])["psionic"]:
            figure["psionics"] = psionics
        return figure | {"plan": plan, "movement": movement, "standing orders": counsel}


_STEPS: tuple[Callable[[Lines], Lines], ...] = (_FromFormat1,)
