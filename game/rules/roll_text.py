"""Words for what changes the number that a roll needs."""

from collections.abc import Iterable


def with_changes(plain: str, bonuses: Iterable[tuple[str, int]]) -> str:
    """Such as "armour class 7 needs 13; 2 easier for charge"."""
    changes = (f"{abs(by)} {'easier' if by > 0 else 'harder'} for {why}" for why, by in bonuses if by)
    return "; ".join((plain, *changes))
