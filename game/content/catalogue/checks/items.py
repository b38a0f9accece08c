"""Checks that an item's keys agree with each other, and with the spells that it casts."""

from collections.abc import Mapping

from game.content.catalogue.checks.validation import Faults
from game.content.catalogue.items import CONSUMED, Item
from game.content.catalogue.records import Spell


def item_faults(item: Item, spells: Mapping[str, Spell]) -> Faults:
    cast = [spells[name] for name in item.casts]
    if item.worn_on and item.use != "worn":
        yield ("worn_on",), 'only a thing that is worn has a place. Add `use = "worn"`, or remove this key.'
    if item.not_with and not item.protection:
        yield ("not_with",), "this cancels the item's `protection`, and it has none. Add some."
    if item.use in CONSUMED and not cast:
        yield ("casts",), f"this is missing. Name the spell that works when it is {item.use}."
    if item.at_will and (item.use in CONSUMED or item.spent):
        yield ("at_will",), "an item that is used up cannot work at will. Remove this key."
    if item.absorbs and not item.charges:
        yield ("charges",), "this is missing. Add how much it can absorb."
    if len({each.charges for each in cast}) > 1 or len(set(item.casts)) < len(cast):
        yield ("casts",), "its spells must differ, and take the same number of `charges`. Change them."
    for spell in cast:
        if (spell.kind == "flask") != (item.use == "thrown"):
            yield ("casts",), '`use = "thrown"` and a spell of `kind = "flask"` go together. Change one.'
        elif spell.kind == "turning":
            yield ("casts",), "only a cleric's own faith turns undead. Name another spell."
        elif item.use == "drunk" and spell.aim not in ("self", "friend"):
            yield ("casts",), f"{spell.name} is not for its user, so it cannot be drunk. Name another spell."
