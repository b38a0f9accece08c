"""What a figure wears and holds, and the poses it can take."""

from dataclasses import dataclass
from enum import StrEnum, auto


@dataclass(frozen=True)
class Outfit:
    """Names are the catalogue's. With no armour named, a unit wears what it usually does."""

    unit: str
    weapon: str | None = None
    armour: str | None = None
    shield: str | None = None
    variant: int = 0  # any number: it makes the figures of a group differ
    leader: bool = False
    # A scenario's overrides, such as ("cloth", "#2f6cb8"), ("hat", "hood") or ("face", "none").
    look: tuple[tuple[str, str], ...] = ()
    token: str = ""  # the user's own picture, in base64, which takes the place of the miniature


class Pose(StrEnum):
    STAND = auto()
    RUN = auto()
    WIND_UP = auto()
    STRIKE = auto()
    AIM = auto()  # about to shoot or throw
    CAST = auto()
    HURT = auto()
    COWER = auto()
    SURRENDER = auto()
    DOWN = auto()  # lying on the mat, without its base
    ASLEEP = auto()
    PRONE = auto()  # knocked over, but awake and on its base
