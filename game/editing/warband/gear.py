"""A figure's gear as its keys name it, and the changes that the sheet can make to one piece."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from game.content.catalogue import possessions
from game.content.catalogue.equipping import in_one_hand
from game.content.catalogue.items import CONSUMED, Possession
from game.content.notation import split_charges
from game.editing.warband.member import WarbandMember

GearKey = Literal["weapons", "armour", "shield", "items", "held"]


@dataclass(frozen=True, slots=True)
class Piece:
    possession: Possession
    key: GearKey = "items"
    typed: str = ""  # as the file has it


def has_charges(thing: Possession) -> bool:
    item = thing.item
    return bool(item and thing.use not in CONSUMED and not item.at_will and (thing.spells or item.charges))


def pieces_of(member: WarbandMember) -> Iterator[Piece]:
    """A name that the catalogue lacks is listed too, so that it can be removed."""
    keys: tuple[GearKey, ...] = ("weapons", "armour", "shield", "held", "items")
    for key in keys:
        for typed in _names(member, key):
            found = _find(member, key, typed)
            spare = key == "items" and (found.armour or found.shield or found.takes_a_hand)
            yield Piece(replace(found, stowed=bool(spare)), key, typed)


def _names(member: WarbandMember, key: GearKey) -> list[str]:
    if key in ("armour", "shield"):
        return [name for name in [getattr(member, key)] if name != "none"]
    return member.weapons if key == "weapons" else list(getattr(member.form, key))


def _find(member: WarbandMember, key: GearKey, typed: str) -> Possession:
    try:
        if key == "armour":
            return possessions.armour(member.catalogue, typed)
        return possessions.find(member.catalogue, typed, member.form.charges)
    except ValueError:
        return Possession(typed, "carried")


def add(member: WarbandMember, thing: Possession) -> None:
    """Armour and a shield take the place of those that it has."""
    if thing.armour:
        member.wear(thing.name)
    elif thing.shield:
        member.change(shield=thing.name)
    else:
        key: GearKey = "weapons" if thing.weapon else "items"
        member.change(**{key: [*_names(member, key), thing.name]})


def exchange(member: WarbandMember, piece: Piece, new: str | None) -> None:
    """With None, the piece is removed. A figure that lacks it is left alone."""
    if piece.typed not in (names := _names(member, piece.key)):
        return
    if piece.key == "armour":
        member.wear(new or "none")
    elif piece.key == "shield":
        member.change(shield=new or "none")
    else:
        index = len(names) - 1 - names[::-1].index(piece.typed)
        names[index : index + 1] = [new] if new else []
        member.change(**{piece.key: names})
        shots = _shots(member)
        if (old := piece.possession.name) in shots and piece.typed not in names:
            number = shots.pop(old)
            member.change(shots=shots | ({_find(member, piece.key, new).name: number} if new else {}))


def _shots(member: WarbandMember) -> dict[str, int]:
    return {_find(member, "weapons", typed).name: number for typed, number in member.form.shots.items()}


def set_left(member: WarbandMember, piece: Piece, number: int) -> None:
    """Set its charges, or else its shots."""
    if has_charges(piece.possession):
        exchange(member, piece, possessions.with_charges(split_charges(piece.typed)[0], number))
    elif piece.typed in _names(member, piece.key):
        member.change(shots=_shots(member) | {piece.possession.name: number})


def take_in_hand(member: WarbandMember, piece: Piece) -> None:
    """For a weapon or a light. A light that was in hand goes into the pack."""
    if piece.typed not in _names(member, piece.key):
        return
    shots = member.form.shots
    exchange(member, piece, None)
    if piece.possession.weapon:
        member.change(weapons=[piece.typed, *member.weapons], shots=shots)
    else:
        member.change(held=[piece.typed], items=[*member.form.items, *member.form.held])


def unusable_with_light(member: WarbandMember) -> list[str]:
    """The shield and the weapons for which a light leaves no hand."""
    if not member.profile.holds_light:
        return []
    things = (each for each in member.recruit.possessions if not each.stowed)
    return [*dict.fromkeys(x.name for x in things if in_one_hand(x, member.profile.strength).stowed)]


def stow_light(member: WarbandMember) -> None:
    member.change(held=[], items=[*member.form.items, *member.form.held])
