"""The page of a weapon, a suit of armour or a shield."""

from game.content.catalogue import possessions
from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.records import Armour, Shield, Weapon
from game.content.names import split_plus
from game.content.notation import split_silver
from game.content.phrases import counted, listed, sentences_if
from game.rules.reach import LONG_WEAPON
from game.text.effects import describe_riders
from game.text.items import describe_item, price_text
from game.text.powers import wielder_text
from game.window.art.miniatures import Outfit
from game.window.screens.reference.page import ReferencePage, Section, links
from game.window.screens.reference.spell_page import spell_section


def base_name(gear: str) -> str:
    """Return a piece of gear's name in the catalogue, without silver or a plus."""
    return split_silver(split_plus(gear)[0])[0]


def trade_facts(weight: float, price: float) -> dict[str, str]:
    return {"Weight": f"{weight:g} lb" if weight else "", "Price": price_text(price) if price else ""}


def drawn_as(weapon: Weapon) -> str | None:
    return weapon.looks_like or (None if weapon.natural else weapon.name)


def weapon_page(weapon: Weapon, catalogue: Catalogue) -> ReferencePage:
    ranges = weapon.ranges
    rate = f"{weapon.shots} a round" if weapon.every == 1 else f"{weapon.shots} in {weapon.every} rounds"
    facts = {
        "Damage": str(weapon.damage),
        "Against large": str(weapon.large or weapon.damage),
        "Speed factor": str(weapon.factor) if weapon.melee and not weapon.natural else "",
        "Revised speed": str((weapon.factor + 1) // 2 if weapon.speed is None else weapon.speed),
        "Length": f"{weapon.length:g} ft" if weapon.length else "",
        "Ranges": f"{', '.join(map(str, ranges))} ft" if ranges else "",
        "Shots": rate if ranges else "",
        "Carried": str(weapon.ammo) if ranges and not weapon.melee else "",
        **trade_facts(weapon.weight, weapon.price),
    }
    two_hands, chargers = weapon.hands == 2, "large foe" if weapon.sets == "large" else "foe"
    lines = sentences_if(
        (not two_hands, "It takes one hand, and leaves the other for a shield."),
        (two_hands and not weapon.one_hand_from, "It takes both hands, so a shield does not count."),
        (two_hands and weapon.one_hand_from, f"It takes both hands below strength {weapon.one_hand_from}."),
        (weapon.with_shield, f"With a shield it is used in one hand, as a {weapon.with_shield}."),
        (weapon.melee and weapon.length >= LONG_WEAPON, "It is long enough to strike past another figure."),
        (weapon.sets, f"It can be set, and then does double damage to a charging {chargers}."),
        (weapon.thrown and ranges, "It is thrown with its user's strength behind it."),
        (ranges, "A shot is at −2 beyond short range, and at −5 beyond medium."),
        (not weapon.melee, "It is no use in melee."),
        (weapon.edged, "It has an edge or a point, so it does half damage to bare bones."),
        (weapon.plus, f"It is magical: +{weapon.plus} to hit and to damage."),
        (weapon.silver, "It is of silver."),
        (weapon.wooden, "It is of wood, so nothing that eats metal harms it."),
        (weapon.shot_from, f"It is shot from a {listed(weapon.shot_from, 'or')}, at that weapon's ranges."),
        (weapon.returns_to, f"Thrown by {wielder_text(weapon.returns_to)}, it comes back."),
    )
    carriers = (u.name for u in catalogue.units.entries.values() if weapon.name in map(base_name, u.weapons))
    held = possessions.weapon(catalogue, weapon.name)
    powers = describe_item(held.item) if held.item else []
    powers += [f"It has {counted(held.charges, 'charge')}."] * bool(held.charges)
    sections = [
        Section("What it does", [weapon.about, *describe_riders(weapon), *powers]),
        *(spell_section(each) for each in held.spells),
        Section("In use", lines),
        Section("Carried by", links=links("units", carriers)),
    ]
    kind = "Melee" if not ranges else "Melee and missile" if weapon.melee else "Missile"
    return ReferencePage(weapon.name, f"{kind} weapon", Outfit("fighter", drawn_as(weapon)), facts, sections)


def armour_page(armour: Armour, catalogue: Catalogue) -> ReferencePage:
    suits = sorted(catalogue.armour.entries.values(), key=lambda each: -each.ac)
    grid = [["Armour", "Armour class", "Move"], *([s.name, str(s.ac), f"{s.move} inches"] for s in suits)]
    wearers = (u.name for u in catalogue.units.entries.values() if base_name(u.armour or "") == armour.name)
    magic = 'Each plus takes 1 off its armour class. Magic armour is lighter, and allows 3" more, up to 12".'
    lines = sentences_if(
        (armour.metal, f"It is of metal, and what eats metal destroys it in {counted(armour.metal, 'hit')}."),
        (armour.magic_price, f"A magic suit costs {price_text(armour.magic_price)} for each plus."),
    )
    sections = [
        Section("In use", lines),
        Section("Worn by", links=links("units", wearers)),
        Section("Beside the others", [magic], grid=grid, marked=armour.name),
    ]
    facts = {"Armour class": str(armour.ac), "Greatest move": f"{armour.move} inches"}
    facts |= trade_facts(armour.weight, armour.price)
    return ReferencePage(armour.name, "Armour", Outfit("fighter", None, armour.name), facts, sections)


def shield_page(shield: Shield, catalogue: Catalogue) -> ReferencePage:
    blocks = counted(shield.blocks, "attack")
    lines = [
        f"It takes {1 + shield.plus} off armour class against {blocks} a round, but not from behind.",
        "It does not count while its bearer's weapon takes both hands.",
        f"A magic one costs {price_text(shield.magic_price)} for each plus." * bool(shield.magic_price),
    ]
    bearers = (u.name for u in catalogue.units.entries.values() if base_name(u.shield or "") == shield.name)
    sections = [Section("In use", lines), Section("Carried by", links=links("units", bearers))]
    facts = {"Armour class": f"−{1 + shield.plus}", "Meets": f"{blocks} a round"}
    facts |= trade_facts(shield.weight, shield.price)
    outfit = Outfit("fighter", "long sword", None, shield.name)
    return ReferencePage(shield.name, "Shield", outfit, facts, sections)
