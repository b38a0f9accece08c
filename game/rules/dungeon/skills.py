"""The chances of the dungeon's checks, and rolling them. A low face succeeds."""

from typing import NamedTuple

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import State
from game.battle.dice import RollReason
from game.battle.discoveries import sides_of, witnesses_at
from game.battle.figure import Figure
from game.board.layout import Square
from game.content.catalogue.catalogue import default_catalogue
from game.content.catalogue.profile import Profile
from game.content.catalogue.records import Skill, table_row

_QUIET_ARMOUR = "thief"  # the class whose armour does not hinder a thief's skills
_BREAKS_A_HOLD = 91  # the percentile of an 18 strength
_UNSKILLED_HEARING = 10  # in 100
_ATTEMPTS = {
    events.Check.PICK: "tries to pick the lock",
    events.Check.FORCE: "tries to force it",
    events.Check.DISARM: "tries to disarm the trap",
    events.Check.HIDE: "tries to hide",
    events.Check.CREEP: "tries to make no sound",
}


class Chance(NamedTuple):
    needed: int  # or less
    sides: int

    def __str__(self) -> str:
        return f"{self.needed}%" if self.sides == 100 else f"{self.needed} in {self.sides}"

    @property
    def share(self) -> float:
        return self.needed / self.sides


def is_lightly_armoured(figure: Figure) -> bool:
    return _has_light_armour(figure.profile)


def _has_light_armour(profile: Profile) -> bool:
    allowed = default_catalogue().classes[_QUIET_ARMOUR].allowed_armour or ()
    return not profile.armour or profile.armour in allowed


def thief_skill(figure: Figure, skill: Skill) -> Chance | None:
    return skill_chance(figure.profile, skill)


def skill_chance(profile: Profile, skill: Skill) -> Chance | None:
    """None for a figure that lacks the skill, or whose armour is too heavy for it."""
    tables = ((each.character_class.skills.get(skill), each.level) for each in profile.classes if each.level)
    bases = [table[min(level, len(table)) - 1] for table, level in tables if table]
    if not (bases and profile.has_hands and _has_light_armour(profile)):
        return None
    return Chance(max(1, min(99, max(bases) + dict(profile.skill_bonuses).get(skill, 0))), 100)


def hearing(figure: Figure) -> Chance:
    return thief_skill(figure, "hear") or Chance(_UNSKILLED_HEARING, 100)


def finding_doors(figure: Figure) -> Chance:
    return Chance(figure.profile.finds.doors if figure.profile.finds else 1, 6)


def finding_traps(figure: Figure, stone: bool) -> Chance:
    """The best of a thief's skill, a sense for stonework, and anybody's 1 in 6."""
    finds = figure.profile.finds
    sense = Chance(finds.stone_traps, 100) if finds and stone else None
    return max(
        filter(None, (thief_skill(figure, "find_traps"), sense, Chance(1, 6))), key=lambda each: each.share
    )


def forcing(figure: Figure, held: State) -> Chance:
    return forcing_chance(figure.profile, held)


def forcing_chance(profile: Profile, held: State) -> Chance:
    """A lock makes it one harder. A large monster is as good as a very strong fighter."""
    tables = default_catalogue().tables
    doors, bars = table_row(tables.forcing, profile.strength)
    if profile.percentile and profile.strength == 18:
        doors, bars = table_row(tables.exceptional_forcing, profile.percentile)
    if not profile.classes and profile.size == "large":
        doors, bars = max(doors, 4), max(bars, 25)
    if held is State.BARRED:
        return Chance(bars, 100)
    return Chance(max(1, doors - (held is State.LOCKED)), 6)


def breaking_a_hold(figure: Figure) -> Chance | None:
    """At a door that a spell holds shut."""
    profile = figure.profile
    return Chance(1, 6) if profile.strength == 18 and profile.percentile >= _BREAKS_A_HOLD else None


def roll(
    battle: Battle,
    figure: Figure,
    what: events.Check,
    chance: Chance,
    at: Square | None = None,
    door: int | None = None,
    *,
    hidden: bool = False,
    own_team: bool = False,
) -> bool:
    """Only a referee sees a `hidden` roll, and only the figure's team one that is for its `own_team`."""
    face = battle.dice.check(
        figure.name,
        chance.sides,
        None if hidden else RollReason(_ATTEMPTS[what], needs_at_most=chance.needed),
    )
    event = events.Checked(
        figure.name, what, face, chance.needed, chance.sides, face <= chance.needed, at, door
    )
    if hidden or own_team:
        event.witnesses = frozenset() if hidden else sides_of(battle, figure.identity.team)
    else:
        event.witnesses = witnesses_at(battle, door)
    battle.emit(event)
    return event.success
