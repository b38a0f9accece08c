"""`Figure`: a handle on a figure's public components."""

from operator import attrgetter

from game.battle.components import (
    SLEEPING,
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
from game.battle.world import Components
from game.board.board import FLYING, SWIMMING, WALKING, WOODWISE, Gait
from game.board.geometry import direction_across, footprint, gap
from game.board.layout import Square
from game.content.catalogue.records import Condition

CARRYING_PACE = 0.5

# An enum member is slow to look up, and these are used very often.
_FIGHTING, _STEADY, _FLEEING = Fate.FIGHTING, Nerve.STEADY, Nerve.FLEEING
_IS_BLINDING = attrgetter("condition.blind")


class Figure:
    """Holds no state of its own and nothing secret, so a view can hand it out."""

    __slots__ = (
        "carrying", "charmed_from", "components", "entity", "gear", "guarding", "health", "identity",
        "in_lair", "name", "position", "profile", "status",
    )  # fmt: skip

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

    def __repr__(self) -> str:
        return f"<{self.name} at {self.at}>"

    @property
    def side(self) -> str:
        return self.identity.side

    @property
    def own_side(self) -> str:
        """The side that it belongs to, even while it is charmed."""
        return self.charmed_from or self.identity.side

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
    def at(self) -> Square:
        return self.position.at

    @property
    def squares(self) -> tuple[Square, ...]:
        position = self.position
        return (position.at,) if position.span == 1 else footprint(position.at, position.span)

    @property
    def fighting(self) -> bool:
        """Still in the battle, though perhaps helpless."""
        return self.status.fate is _FIGHTING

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
    def able(self) -> bool:
        return self.status.fate is _FIGHTING and not self.status.helpless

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
    def beaten(self) -> bool:
        """No longer in the fight for its own side."""
        status = self.status
        return (
            status.fate is not _FIGHTING
            or (status.helpless and self._is_overcome)
            or self.charmed_from is not None
        )

    @property
    def is_casualty(self) -> bool:
        """Beaten, other than by escaping for a goal."""
        return self.beaten and Escaped not in self.components and Summoned not in self.components

    @property
    def charmed(self) -> bool:
        return self.charmed_from is not None

    @property
    def panicked(self) -> bool:
        """Fleeing because of magic, and so unable to rally."""
        return any(each.flees for each in self.conditions)

    @property
    def blind(self) -> bool:
        return any(map(_IS_BLINDING, self.status.afflictions))

    @property
    def conditions(self) -> list[Condition]:
        """Each condition once, however many spells have applied it."""
        afflictions = self.status.afflictions
        if len(afflictions) < 2:
            return [afflictions[0].condition] if afflictions else []
        return list({each.condition.name: each.condition for each in afflictions}.values())

    @property
    def fights_at_range(self) -> bool:
        return self.profile.temperament.keeps_back or not self.gear.in_hand.melee

    @property
    def can_fly(self) -> bool:
        return self.profile.fly > 0 and not any(each.bound or each.helpless for each in self.conditions)

    @property
    def gait(self) -> Gait:
        profile = self.profile
        if profile.fly and self.can_fly:
            return FLYING
        return SWIMMING if profile.swim else WOODWISE if "woodwise" in profile.traits else WALKING

    @property
    def rate(self) -> float:
        """The current move rate. A figure that can fly always moves by flying."""
        if not (self.status.afflictions or self.carrying):
            return self.profile.fly or self.profile.move
        rate: float = self.profile.fly if self.can_fly else self.profile.move
        if self.profile.swim and not self.can_fly and any(each.afloat for each in self.conditions):
            rate = self.profile.swim
        for condition in self.conditions:
            rate *= 0 if condition.helpless else condition.pace
        return rate * CARRYING_PACE if self.carrying else rate

    def count(self, what: str) -> int:
        """How many images, points of strength or levels magic has given the figure."""
        afflictions = self.status.afflictions
        return sum(each.amount for each in afflictions if each.condition.counts == what) if afflictions else 0

    @property
    def steady(self) -> bool:
        return self.status.nerve is _STEADY

    @property
    def fleeing(self) -> bool:
        return self.status.nerve is _FLEEING

    def opposes(self, other: "Figure") -> bool:
        return self.identity.team != other.identity.team

    def gap_to(self, other: "Figure") -> float:
        a, b = self.position, other.position
        return gap(a.at, b.at, a.span, b.span)

    def bearing_to(self, other: "Figure") -> int:
        a, b = self.position, other.position
        (x0, y0), (x1, y1) = a.at, b.at
        return direction_across(x1 - x0, y1 - y0, b.span - a.span)
