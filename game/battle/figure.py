"""`Figure`: a handle on a figure's public components."""

from collections.abc import Sequence

from game.battle.components import (
    SLEEPING,
    Affliction,
    Carried,
    CarriedOff,
    Carrying,
    Charmed,
    Escaped,
    Fallen,
    Fate,
    Flight,
    Gear,
    Guarding,
    Health,
    Identity,
    Lair,
    Life,
    Nerve,
    Position,
    SeenThrough,
    Status,
    Summoned,
    Surprised,
    TurnBudget,
    Undisturbed,
)
from game.battle.forwarding import forwarded
from game.battle.world import Components
from game.board.board import FLYING, SWIMMING, WALKING, WOODWISE, Gait
from game.board.geometry import direction_across, footprint, gap
from game.board.layout import Square
from game.content.catalogue.records import Condition

CARRYING_PACE = 0.5

# An enum member is slow to look up, and these are used very often.
_FIGHTING, _STEADY, _FLEEING = Fate.FIGHTING, Nerve.STEADY, Nerve.FLEEING


def _conditions_of(afflictions: Sequence[Affliction]) -> Sequence[Condition]:
    """Each condition once, however many spells have applied it."""
    return list({each.condition.name: each.condition for each in afflictions}.values())


class Figure:
    """Holds nothing secret, so a view can hand it out. All that it holds follows from its components."""

    __slots__ = (
        "able", "beaten", "blind", "can_fly", "carrying", "charmed_from", "components", "conditions",
        "entity", "fighting", "fleeing", "gear", "guarding", "health", "identity", "in_lair", "is_casualty",
        "name", "own_side", "position", "profile", "rate", "side", "status", "steady", "team", "unseen",
    )  # fmt: skip

    at: Square = forwarded("position.at")

    def __init__(self, components: Components, entity: int = 0) -> None:
        """Without an entity, the handle is on a copy, such as a foe as it was last seen."""
        self.entity = entity
        self.bind(components)

    def bind(self, components: Components) -> None:
        """Point the handle at these components. The most used become attributes, for speed."""
        self.components = public = components.public()
        self.identity, self.position, self.health = public[Identity], public[Position], public[Health]
        self.gear, self.status = public[Gear], public[Status]
        self.name, self.profile = self.identity.name, self.identity.profile
        self.in_lair, self.guarding = Lair in public, Guarding in public
        self.charmed_from = public[Charmed].own_side if Charmed in public else None
        self.carrying = public[Carrying].body if Carrying in public else None
        self.refresh()

    def refresh(self) -> None:
        """Work out what follows from its side, fate, nerve, afflictions and profile, when one has changed."""
        status, profile, components = self.status, self.profile, self.components
        self.side, self.team = self.identity.side, self.identity.team
        self.own_side = self.charmed_from or self.side  # even while it is charmed
        self.conditions = _conditions_of(status.afflictions) if status.afflictions else []
        self.blind = self.unseen = False
        for affliction in status.afflictions:
            self.blind |= affliction.condition.blind
            self.unseen |= affliction.condition.unseen
        self.fighting = status.fate is _FIGHTING  # still in the battle, though perhaps helpless
        self.able = self.fighting and not status.helpless
        self.steady, self.fleeing = status.nerve is _STEADY, status.nerve is _FLEEING
        # No longer in the fight for its own side.
        self.beaten = (
            not self.fighting or (status.helpless and self._is_overcome) or self.charmed_from is not None
        )
        self.is_casualty = self.beaten and Escaped not in components and Summoned not in components
        self.can_fly = profile.fly > 0 and not any(each.bound or each.helpless for each in self.conditions)
        hindered = status.afflictions or self.carrying
        self.rate = self._hindered_rate() if hindered else profile.fly or profile.move

    def _hindered_rate(self) -> float:
        """A figure that can fly always moves by flying."""
        rate: float = self.profile.fly if self.can_fly else self.profile.move
        if self.profile.swim and not self.can_fly and any(each.afloat for each in self.conditions):
            rate = self.profile.swim
        for condition in self.conditions:
            rate *= 0 if condition.helpless else condition.pace
        return rate * CARRYING_PACE if self.carrying else rate

    def __repr__(self) -> str:
        return f"<{self.name} at {self.at}>"

    @property
    def flying(self) -> bool:
        flight = self.components.get(Flight)
        return bool(flight and flight.airborne)

    @property
    def escaped(self) -> bool:
        return Escaped in self.components

    @property
    def summoned(self) -> bool:
        return Summoned in self.components

    def reality_to(self, other: "Figure") -> int:
        """As a percentage. It is under 100 only for an illusion that the other has seen through."""
        seen = self.components.get(SeenThrough)
        return seen.real if seen and other.name in seen.disbelievers else 100

    @property
    def surprised_segments(self) -> int:
        return self.components[Surprised].segments if Surprised in self.components else 0

    @property
    def turn_budget(self) -> TurnBudget | None:
        return self.components.get(TurnBudget)

    @property
    def squares(self) -> tuple[Square, ...]:
        position = self.position
        return (position.at,) if position.span == 1 else footprint(position.at, position.span)

    @property
    def life(self) -> Life | None:
        return self.components[Fallen].life if Fallen in self.components else None

    @property
    def lingers(self) -> bool:
        """Down, but not dead."""
        return Fallen in self.components and self.components[Fallen].life is not Life.DEAD

    @property
    def carrier(self) -> str | None:
        return self.components[Carried].carrier if Carried in self.components else None

    @property
    def carried_off(self) -> bool:
        return CarriedOff in self.components

    @property
    def is_body(self) -> bool:
        """Down, and still on the map."""
        return self.status.fate is Fate.DOWN and CarriedOff not in self.components

    @property
    def incapacitated(self) -> bool:
        """Helpless from a condition that is not brief."""
        return self.status.helpless and any(each.helpless and not each.brief for each in self.conditions)

    @property
    def _is_overcome(self) -> bool:
        """Incapacitated, other than by a sleep that no foe has had a hand in."""
        lasting = (each for each in self.conditions if each.helpless and not each.brief)
        return Undisturbed not in self.components and any(each != SLEEPING for each in lasting)

    @property
    def charmed(self) -> bool:
        return self.charmed_from is not None

    @property
    def panicked(self) -> bool:
        """Fleeing because of magic, and so unable to rally."""
        return any(each.flees for each in self.conditions)

    @property
    def fights_at_range(self) -> bool:
        return self.profile.temperament.keeps_back or not self.gear.in_hand.melee

    @property
    def gait(self) -> Gait:
        profile = self.profile
        if self.can_fly:
            return FLYING
        return SWIMMING if profile.swim else WOODWISE if "woodwise" in profile.traits else WALKING

    def count(self, what: str) -> int:
        """How many images, points of strength or levels magic has given the figure."""
        afflictions = self.status.afflictions
        return sum(each.amount for each in afflictions if each.condition.counts == what) if afflictions else 0

    def opposes(self, other: "Figure") -> bool:
        return self.team != other.team

    def gap_to(self, other: "Figure") -> float:
        a, b = self.position, other.position
        return gap(a.at, b.at, a.span, b.span)

    def bearing_to(self, other: "Figure") -> int:
        a, b = self.position, other.position
        (x0, y0), (x1, y1) = a.at, b.at
        return direction_across(x1 - x0, y1 - y0, b.span - a.span)
