"""The page of a unit."""

from collections import Counter

from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.profile import Recruit
from game.content.catalogue.records import SAVES, Unit
from game.content.files.toml_reader import TomlFile
from game.content.phrases import capital, inches
from game.content.scenario.figure_factory import FigureFactory
from game.content.scenario.form import FigureForm
from game.text.spells import describe_spell, facts_text, spell_facts
from game.text.traits import trait_clauses
from game.text.units import describe_attack, describe_unit
from game.window.art.miniatures import Outfit
from game.window.screens.reference.gear_page import base_name, drawn_as
from game.window.screens.reference.page import ReferencePage, Section, Topic, links


def _default_recruit(unit: Unit, catalogue: Catalogue) -> Recruit:
    """Build the figure that a scenario gets by naming only the unit, so the page cannot differ from play."""
    form = FigureForm(unit=unit.name, at=(0, 0))
    return FigureFactory(form, unit, catalogue, TomlFile("", unit.name), ()).recruit(unit.name)


def unit_outfit(unit: Unit, catalogue: Catalogue) -> Outfit:
    if unit.token and unit.token.data:
        return Outfit("", token=unit.token.data)
    weapon = catalogue.weapons[base_name(unit.weapons[0])] if unit.weapons else unit.attack
    armour = catalogue.armour[base_name(unit.armour)].name if unit.armour else None
    shield = catalogue.shields.get(base_name(unit.shield or ""))
    return Outfit(
        unit.looks_like, drawn_as(weapon) if weapon else None, armour, shield.name if shield else None
    )


def unit_page(unit: Unit, catalogue: Catalogue) -> ReferencePage:
    recruit = _default_recruit(unit, catalogue)
    profile, points, classed = recruit.profile, recruit.hit_points.roll, unit.character_class
    with_shield = f" ({profile.ac - 1 - profile.shield.plus} with shield)" if profile.shield else ""
    base, each_point = unit.xp or (0, 0)
    facts = {
        "Hit dice": "" if classed else str(unit.hit_dice) if unit.hit_dice.dice else "Under 1",
        "Hit points": "By level" if classed else str(points if points.count else points.plus),
        "Armour class": f"{profile.ac}{with_shield}".replace("-", "−"),
        "Move": inches(profile.move) + (f", flying {unit.fly}" if unit.fly else ""),
        "Hits armour 0 on": "" if classed else str(profile.to_hit),
        "Intelligence": str(unit.intelligence),
        "Experience": f"{base:,}" + f" + {each_point} a hit point" * bool(each_point) if unit.xp else "",
    }
    traits = " ".join(f"It {clause}." for clause in trait_clauses(profile.traits))
    saves = [["Against", *SAVES], ["It needs", *map(str, profile.saves)]]
    sections = [
        Section("What it is", [unit.about], links("classes", filter(None, [classed]))),
        Section("Arms", describe_attack(unit), gear_links(unit)),
        Section("Powers", describe_unit(unit)),
        *(ability_section(name, uses, catalogue) for name, uses in Counter(unit.abilities).items()),
        Section("Spells", links=spell_links(unit)),
        Section("Nature", [f"It {profile.temperament.about.rstrip('.')}.", traits]),
        Section("Saves", grid=[] if classed else saves),
    ]
    kind = "person" if "person" in profile.traits else "creature"
    subtitle = capital(f"of the {classed} class" if classed else f"{unit.size} {kind}")
    subtitle += ", on a base 10 ft wide" * (unit.span > 1)
    return ReferencePage(unit.name, subtitle, unit_outfit(unit, catalogue), facts, sections)


def gear_links(unit: Unit) -> list[tuple[str, Topic]]:
    gear = [(capital(name), Topic("weapons", base_name(name))) for name in dict.fromkeys(unit.weapons)]
    for table, worn in (("armour", unit.armour), ("shields", unit.shield)):
        if worn and worn != "none":
            gear.append((capital(worn), Topic(table, base_name(worn))))
    return gear


def spell_links(unit: Unit) -> list[tuple[str, Topic]]:
    later = ((level, name) for level, names in unit.later_spells.items() for name in names)
    return links("spells", unit.spells) + [
        (f"{capital(name)}, from level {level}", Topic("spells", name)) for level, name in later
    ]


def ability_section(name: str, uses: int, catalogue: Catalogue) -> Section:
    spell = catalogue.spells[name]
    facts = {} if spell.aura else spell_facts(spell)  # an aura takes no time, and its sentence has its range
    if facts and not (spell.at_will or spell.recharge):
        facts["Uses"] = f"{uses} a battle"
    lines = [f"{spell.about} {facts_text(facts)}".strip(), *describe_spell(spell)]
    return Section(capital(name), lines, links("spells", [name]))
