"""A saved warband as the party of a generated battle."""

from game.content.catalogue.profile import Profile, Recruit
from game.content.scenario.warband import Warband
from game.generator.figure_value import Valuer, recruit_from
from game.generator.tables import BandForm, Keys, skirmish_tables
from game.rules.weapon_immunity import can_harm

_POSTING = ("count", "lair", "asleep", "runner", "group", "facing")
_SHOOTER_RANK, _CASTER_RANK = 2, 3
_ARMED_SHARE = 1 / 3  # of the party, who must be able to wound a foe for it to be chosen
_BLIND_VALUE = 0.5


def reserved_names() -> list[str]:
    """Those that a generated battle may give to another figure."""
    tables = skirmish_tables()
    return [
        *(name for band in tables.bands for name in band.chiefs),
        *(each["name"] for each in tables.wards),
    ]


class OwnParty:
    def __init__(self, warband: Warband, name: str) -> None:
        """`name` is its side's."""
        self._recruits = warband.recruits(warband.catalogue, [*reserved_names(), name])
        self._forms = [form for form in warband.members for _ in range(form.count)]

    @property
    def figures(self) -> list[tuple[Keys, int, int]]:
        """Each figure's keys, its rank and its span."""
        found = []
        for form, recruit in zip(self._forms, self._recruits, strict=True):
            keys = {key: value for key, value in form.file_keys().items() if key not in _POSTING}
            found.append((keys | {"name": recruit.name}, _rank(recruit.profile), recruit.profile.span))
        return found

    @property
    def leader(self) -> str:
        return min(self._recruits, key=lambda each: not each.profile.leader).name

    @property
    def has_light(self) -> bool:
        return any(each.profile.light for each in self._recruits)

    def value(self, valuer: Valuer) -> float:
        return sum(valuer.value(each) * _fitness(each) for each in self._recruits)

    def can_face(self, band: BandForm) -> bool:
        """Whether enough of them have a weapon that wounds each of its figures."""
        own = [each.profile for each in self._recruits]
        foes = (recruit_from(keys).profile for keys in (band.chief, *band.troops))
        armed = (sum(any(can_harm(me, foe, weapon) for weapon in me.weapons) for me in own) for foe in foes)
        return min(armed) >= _ARMED_SHARE * len(own)


def _rank(profile: Profile) -> int:
    return (
        _CASTER_RANK
        if profile.temperament.keeps_back
        else _SHOOTER_RANK * (profile.build.advantage == "shoot")
    )


def _fitness(recruit: Recruit) -> float:
    """What lasting harm leaves of its value. It is never 0, since a strength is a ratio to this."""
    casts = recruit.profile.temperament.keeps_back
    share = 1.0
    for each in recruit.conditions:
        if each.helpless or each.idle or (casts and (each.witless or each.blind)):
            share *= 0.2
        share *= (_BLIND_VALUE if each.blind else 1) * 1.05 ** min(0, each.to_hit)
    return share
