"""Resting and training a warband's figures, outside a campaign. Neither costs anything."""

from collections import Counter
from collections.abc import Callable

from game.content.catalogue.items import ammo_of
from game.content.catalogue.records.characters import ClassLevel
from game.content.characters.advancement import trainable, trained
from game.content.characters.spell_slots import usual_spells
from game.content.scenario.character_form import MAX_NAMES
from game.editing.warband.member import WarbandMember


def needs_rest(member: WarbandMember) -> bool:
    return bool(member.form.wounds or member.form.spent or _low_on_missiles(member))


def rest(member: WarbandMember) -> None:
    """Heal it, and give it back its spells and missiles. Charges and lasting harm stay as they are."""
    form = member.form
    if form.wounds:
        member.change(hp=form.full_hp)
    if form.spent:
        spells = None if form.spells is None else [*form.spells, *form.spent][:MAX_NAMES]
        member.change(spells=spells, spent=[])
    if _low_on_missiles(member):
        usual = _usual_missiles(member)
        member.change(ammo=None, shots={k: n for k, n in member.recruit.ammo if n > usual.get(k, n)})


def _usual_missiles(member: WarbandMember) -> dict[str, int]:
    return dict(ammo_of([each.weapon for each in member.recruit.possessions if each.weapon]))


def _low_on_missiles(member: WarbandMember) -> bool:
    usual = _usual_missiles(member)
    return any(number < usual.get(title, 0) for title, number in member.recruit.ammo)


def class_to_train(member: WarbandMember) -> ClassLevel | None:
    """Of the classes in which it has the experience for another level, the lowest."""
    return min(trainable(member.form, member.catalogue), key=lambda each: each.level, default=None)


def train(member: WarbandMember, rising: ClassLevel, roll: Callable[[int], int]) -> None:
    """New slots are filled with the usual spells."""
    before = _usual_spells(member)
    member.restore(trained(member.form, member.catalogue, rising.character_class.name, roll))
    after = _usual_spells(member)
    if member.form.spells is not None and (slots := after.total() - before.total()) > 0:
        member.change(spells=[*member.form.spells, *list((after - before).elements())[-slots:]][:MAX_NAMES])


def _usual_spells(member: WarbandMember) -> Counter[str]:
    spells = usual_spells(member.catalogue, member.unit, member.profile.classes, member.form.wisdom)
    return Counter(each.name for each in spells)
