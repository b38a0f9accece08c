"""The page of an item."""

from game.content.catalogue import possessions
from game.content.catalogue.catalogue import Catalogue, default_catalogue
from game.content.catalogue.items import CONSUMED, Possession
from game.content.phrases import capital
from game.text.items import describe_item
from game.text.spells import describe_spell, spell_facts
from game.window.art.miniatures import Outfit, Pose
from game.window.screens.reference.gear_page import trade_facts
from game.window.screens.reference.page import ReferencePage, Section, links
from game.window.screens.reference.spell_page import spell_section


def item_page(name: str, catalogue: Catalogue) -> ReferencePage:
    """It is built from what a figure gets by naming the item, so the page cannot differ from play."""
    held = possessions.find(catalogue, name)
    item, only_spell = held.item, held.spells[0] if len(held.spells) == 1 else None
    assert item
    facts = spell_facts(only_spell) if only_spell else {}
    at_will = only_spell and only_spell.at_will
    facts["Charges when new"] = (
        str(held.charges) if held.charges and not (at_will or held.use in CONSUMED) else ""
    )
    facts |= trade_facts(held.weight, held.price)
    shipped = default_catalogue()
    is_shipped = (
        name in possessions.item_names(shipped) and possessions.find(shipped, name).about == held.about
    )
    repeats = is_shipped and (only_spell or held.use == "worn" or item.traits)  # the other lines say it all
    lines = [
        "" if repeats else held.about,
        *describe_item(item),
        *(describe_spell(only_spell) if only_spell else []),
    ]
    sections = [
        Section("What it does", lines),
        *(spell_section(each) for each in held.spells if not only_spell),
        Section("Its spells", links=links("spells", (each for each in item.casts if each != name))),
    ]
    subtitle = capital(held.use) + f" on the {item.worn_on}" * bool(item.worn_on)
    subtitle += ", and it takes a hand" * held.takes_a_hand
    pose, area = Pose.CAST if held.spells else Pose.STAND, only_spell.area if only_spell else None
    return ReferencePage(name, subtitle, _bearer(held, catalogue), facts, sections, pose, area)


def _bearer(held: Possession, catalogue: Catalogue) -> Outfit:
    if held.use == "thrown":
        return Outfit("fighter", "flask")
    users = filter(None, map(catalogue.units.get, held.item.only if held.item else ()))
    usual = "magic-user" if held.spells and held.use == "held" else "fighter"
    torch = "torch" if held.item and held.item.flame else None
    return Outfit(next((each.looks_like for each in users), usual), shield=torch)
