"""Finding a weapon, armour, a shield, an item or a scroll by the name that a file gives it."""

import re
from dataclasses import replace
from functools import lru_cache

from game.content.catalogue.catalogue import Catalogue, default_catalogue
from game.content.catalogue.items import CONSUMED, Item, Possession, Use
from game.content.catalogue.profile import changed
from game.content.catalogue.records import Spell
from game.content.files.errors import quoted
from game.content.names import UnknownName, split_plus, suggestion
from game.content.notation import split_charges, split_silver
from game.content.phrases import counted

USUAL_CHARGES = 10
_USE_BY_KIND: dict[str, Use] = {"wand": "held", "potion": "drunk", "flask": "thrown"}
_KIND_BY_USE = {"drunk": "potion", "thrown": "flask", "read": "spell"}  # anything else works as a wand does
_SWORD_PRICES = (2_000, 4_000, 7_000, 10_000, 15_000)  # by plus
_WEAPON_PRICE = 2_000  # times the square of the plus
_SCROLL_PRICE = 300  # for each level of the spell
_LEAST_SCROLL_LEVEL = 6
_SCROLL = re.compile(r"scroll[\s_-]+of[\s_-]+(.+)", re.IGNORECASE)
_REMEMBERED = 512  # lookups; a camp repeats the same few thousands of times


def find(catalogue: Catalogue, typed: str, charges: int = USUAL_CHARGES) -> Possession:
    """Anything that a figure can have. `charges` are for an item with no number of its own."""
    if found := find_if_known(catalogue, typed, charges):
        return found
    raise UnknownName(f"there is no item {quoted(typed)}. {suggestion(typed, item_names(catalogue))}")


@lru_cache(maxsize=_REMEMBERED)
def find_if_known(catalogue: Catalogue, typed: str, charges: int = USUAL_CHARGES) -> Possession | None:
    """An unknown name gives None. Suggesting another would read every spell in the catalogue."""
    typed, left = split_charges(typed)
    if left is not None:
        whole = find(catalogue, typed)
        if whole.use in CONSUMED or not (whole.charges or whole.spells):
            raise ValueError(f"{whole.name} has no charges. Remove the number.")
        return replace(whole, charges=left)
    name, plus = split_plus(typed)
    if item := _item(catalogue, f"{name} +{plus}" if plus else typed):
        if item.name in catalogue.weapons.entries:
            return weapon(catalogue, item.name, charges)
        return _of_item(catalogue, item, charges)
    if match := _SCROLL.fullmatch(typed):
        return _scroll(catalogue, catalogue.spells.find(match[1], "spell", _can_be_written))
    if (found := catalogue.weapons.get(split_silver(name)[0])) and not found.natural:
        return weapon(catalogue, typed, charges)
    if catalogue.armour.get(name):
        return armour(catalogue, typed)
    if catalogue.shields.get(name):
        return shield(catalogue, typed)
    if spell := catalogue.spells.get(typed):
        scroll = f', or write "scroll of {spell.name}"' * _can_be_written(spell)
        raise ValueError(f"{spell.name} is not an item. Put it under spells{scroll}.")
    return None


def with_charges(name: str, charges: int) -> str:
    return f"{name} ({counted(charges, 'charge')})"


def item_names(catalogue: Catalogue) -> list[str]:
    """The catalogue's items, without the scrolls."""
    devices = (each.name for each in catalogue.spells.entries.values() if each.kind in _USE_BY_KIND)
    return list(dict.fromkeys((*catalogue.items.entries, *devices)))


@lru_cache(maxsize=1)  # a form asks in every frame
def offered(catalogue: Catalogue) -> dict[str, Possession]:
    """Every item, and then every scroll, by name."""
    return {name: find(catalogue, name) for name in (*item_names(catalogue), *scroll_names(catalogue))}


def scroll_names(catalogue: Catalogue) -> list[str]:
    return [f"scroll of {each.name}" for each in catalogue.spells.entries.values() if _can_be_written(each)]


@lru_cache(maxsize=_REMEMBERED)
def weapon(catalogue: Catalogue, typed: str, charges: int = USUAL_CHARGES) -> Possession:
    name, plus = split_plus(typed)
    name, silver = split_silver(name)
    plain = catalogue.weapons[name]
    found = changed(plain, plus=plus or plain.plus, silver=silver or plain.silver)
    one_handed = None
    if plain.with_shield:
        other = catalogue.weapons[plain.with_shield]
        one_handed = replace(
            other, name=found.name, length=found.length, plus=found.plus, silver=found.silver
        )
    price = plain.price
    if plus and not plain.plus:
        price = _SWORD_PRICES[min(plus, 5) - 1] if plain.sword else _WEAPON_PRICE * plus**2
    item = catalogue.items[plain.item] if plain.item else None
    held = _of_item(catalogue, item, charges, found.title) if item else Possession(found.title, "held")
    return replace(held, use="held", weight=plain.weight, price=price, weapon=found, one_handed=one_handed)


@lru_cache(maxsize=_REMEMBERED)
def armour(catalogue: Catalogue, typed: str) -> Possession:
    name, plus = split_plus(typed)
    found = catalogue.armour[name]
    found = replace(found, plus=plus or found.plus)
    price = found.magic_price * plus or found.price
    return Possession(_with_plus(found.name, plus), "worn", found.weight, price, armour=found)


@lru_cache(maxsize=_REMEMBERED)
def shield(catalogue: Catalogue, typed: str) -> Possession:
    name, plus = split_plus(typed)
    found = replace(catalogue.shields[name], plus=plus)
    price = found.magic_price * plus or found.price
    return Possession(_with_plus(found.name, plus), "held", found.weight, price, shield=found)


def _with_plus(name: str, plus: int) -> str:
    return f"{name} +{plus}" if plus else name


def _item(catalogue: Catalogue, typed: str) -> Item | None:
    """A spell that is a wand, a potion or a flask implies an item, unless one was written for it."""
    spell = catalogue.spells.get(typed)
    if not spell or spell.kind not in _USE_BY_KIND:
        return catalogue.items.get(typed)
    item, shipped = catalogue.items.entries.get(spell.name), default_catalogue()
    if item and (spell == shipped.spells.get(spell.name) or item != shipped.items.get(spell.name)):
        return item
    return Item(spell.name, use=_USE_BY_KIND[spell.kind], casts=(spell.name,))


def _of_item(catalogue: Catalogue, item: Item, charges: int, name: str = "") -> Possession:
    name = name or item.name
    spells = tuple(_cast_by(item, catalogue.spells[each], name) for each in item.casts)
    if spells and not item.about:
        item = replace(item, about=spells[0].about)
    if item.charges or not spells or item.at_will:
        charges = item.charges
    elif item.use in CONSUMED or item.spent:
        charges = spells[0].charges
    return Possession(name, item.use, item.weight, item.price, item=item, spells=spells, charges=charges)


def _cast_by(item: Item, spell: Spell, owner: str) -> Spell:
    """An item's spell has the item's name, so that an order can tell it from one that is prepared."""
    if spell.kind in _USE_BY_KIND and (spell.name == item.name or item.casts[1:]):
        return replace(spell, item=owner, at_will=spell.at_will or item.at_will)
    versions = spell.versions if item.use == "read" else {}  # a scroll is read as its reader would cast it
    spell = _as_spell(spell)
    return replace(
        spell,
        name=f"{item.name} ({spell.name})" if item.casts[1:] else item.name,
        copy_of=spell.name,
        item=owner,
        kind=_KIND_BY_USE.get(item.use, "wand"),  # type: ignore[arg-type]
        aim="self" if item.use == "drunk" else spell.aim,
        save_as="wand" if spell.save_as == "spell" and item.use == "held" else spell.save_as,
        cast_at=spell.cast_at or item.cast_at,
        time=item.time or spell.time,
        at_will=item.at_will,
        versions={name: _cast_by(item, each, owner) for name, each in versions.items()},
        also=item.also if not item.casts[1:] else (),
    )


def _as_spell(spell: Spell) -> Spell:
    """A monster's ability may have a version that a class casts as a spell."""
    versions = (replace(each, versions={}) for each in spell.versions.values() if each.kind == "spell")
    return spell if spell.kind == "spell" else next(versions, spell)


def _can_be_written(spell: Spell) -> bool:
    return _as_spell(spell).kind == "spell"


def _scroll(catalogue: Catalogue, spell: Spell) -> Possession:
    """It works one level above the lowest that could cast the spell, and at level 6 at least."""
    if not _can_be_written(spell):
        raise ValueError(f"{spell.name} is not a spell, so there is no scroll of it. Name a spell.")
    grade = min(spell.lists.values(), default=1)
    item = Item(
        f"scroll of {spell.name}",
        use="read",
        price=_SCROLL_PRICE * grade,
        only=tuple(spell.lists),
        casts=(spell.name,),
        cast_at=max(_LEAST_SCROLL_LEVEL, 2 * grade),
    )
    return _of_item(catalogue, item, 1)
