"""What the sheet knows of a figure. Nothing here draws, or needs a battle."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from game.battle.components import Affliction, Psionics
from game.content.catalogue.builds import BuildNumbers
from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.profile import HitPoints, Profile
from game.content.catalogue.records import Spell
from game.content.characters.by_the_book import departures
from game.content.scenario.character_form import Character
from game.editing.warband.gear import Piece, pieces_of
from game.editing.warband.member import WarbandMember
from game.window.art.miniatures import Outfit
from game.window.stage.stage import outfit_of


@dataclass(frozen=True, slots=True, eq=False)
class SheetFacts:
    """One figure, as far as the reader may know it."""

    name: str
    profile: Profile
    outfit: Outfit
    catalogue: Catalogue
    hp: int
    full: int  # 0 if they are yet to be rolled
    ac: int  # from the front
    in_hand: str
    form: Character | None = None  # None if it is secret, or if the figure was not made from one
    pieces: Sequence[Piece] | None = ()  # None if they are secret
    gold: int = 0
    spells: Sequence[Spell] | None = ()  # one for each use; None if they are secret
    ammo: Mapping[str, int] = field(default_factory=dict)  # by weapon
    # Before a battle.
    dice: HitPoints | None = None
    unknown_spells: Sequence[str] = ()
    departures: Sequence[str] = ()  # from the book
    # In a battle.
    side: str = ""
    side_style: int = 0
    pace: float | None = None  # feet in a segment
    speeds: Mapping[str, int | None] = field(default_factory=dict)  # by weapon
    psionics: Psionics | None = None
    numbers: BuildNumbers | None = None  # under rules that use these in place of gear and spells
    round: int = 1
    drained: int = 0  # levels
    afflictions: Sequence[Affliction] = ()
    states: Sequence[str] = ()  # those with no set end, such as "fleeing"
    hidden: bool = False  # its hit points, its armour class and all that would give them away


def member_outfit(member: WarbandMember, variant: int = 0) -> Outfit:
    return outfit_of(member.profile, member.profile.weapons[0], variant)


def member_facts(member: WarbandMember, variant: int = 0, side_style: int = 0) -> SheetFacts:
    form, profile, weapon = member.form, member.profile, member.profile.weapons[0]
    shield = profile.shield if weapon.takes_one_hand(profile.strength) else None
    prepared = {each.name for each in member.recruit.spells}
    return SheetFacts(
        name=form.name or "",
        profile=profile,
        outfit=member_outfit(member, variant),
        catalogue=member.catalogue,
        hp=form.full_hp - form.wounds,
        full=form.full_hp,
        ac=profile.ac + profile.dexterity_ac - (1 + shield.plus if shield else 0),
        in_hand=weapon.title,
        form=form,
        pieces=list(pieces_of(member)),
        gold=form.gold,
        spells=member.recruit.spells,
        ammo=dict(member.recruit.ammo),
        dice=member.recruit.hit_points,
        unknown_spells=[name for name in member.spells if name not in prepared],
        departures=departures(form, member.catalogue),
        side_style=side_style,
    )
