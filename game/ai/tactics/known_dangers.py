"""What a team may expect its foes to do to it, judged by what such figures usually have."""

from functools import cache

from game.battle.figure import Figure
from game.battle.view import View
from game.content.catalogue.catalogue import default_catalogue
from game.content.characters.classes import unit_or_none


def dangers_to(view: View, figure: Figure) -> frozenset[str]:
    """The words that a resistance, an immunity or a bonus to saves may name."""

    def find() -> frozenset[str]:
        return frozenset().union(*(_dangers_of(foe) for foe in view.foes(figure) if foe.able))

    return view.index.until_roster_changes(("dangers", figure.team), find)


def _dangers_of(foe: Figure) -> frozenset[str]:
    profile = foe.profile
    riders = (rider for weapon in profile.weapons for rider in weapon.every_rider)
    own = [*(each.dangers for each in riders), *(each.dangers for each in profile.auras)]
    return _usual_dangers(profile.unit, profile.casting_level).union(*own)


@cache
def _usual_dangers(unit_name: str, level: int) -> frozenset[str]:
    catalogue = default_catalogue()
    if not (unit := unit_or_none(catalogue, unit_name)):
        return frozenset()
    spells = (catalogue.spells[name] for name in (*unit.spells, *unit.abilities))
    known = (each for each in spells if 2 * (each.level or 0) - 1 <= level and each.aim in ("foes", "area"))
    return frozenset().union(*(each.dangers for each in known))
