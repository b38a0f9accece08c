"""The page of a unit."""

from collections import Counter

from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.profile import Profile, Recruit
from game.content.catalogue.records import SAVES, CharacterClass, Unit, table_row
from game.content.files.toml_reader import TomlFile
from game.content.notation import signed
from game.content.phrases import capital, counted, listed, sentences_if
from game.content.scenario.figure_factory import FigureFactory
from game.content.scenario.form import FigureForm
from game.window.art.miniatures import Outfit
from game.window.screens.reference.effect_text import rider_words
from game.window.screens.reference.gear_page import bare, drawn_as
from game.window.screens.reference.page import Page, Section, Topic, links

_USUAL_SURPRISE = 2
_LEVELS_SHOWN = (1, 2, 3, 5, 7, 9)
_TRAITS = {
    "person": "It is a person, so spells such as charm and hold can take it.",
    "martial": "It counts as a fighter for potions and for strength.",
    "elf": "It is an elf, whom some attacks spare.",
    "evil": "It is evil, so a ward against evil hinders it.",
    "undead": "It is undead, and spells such as sleep and charm pass it by.",
    "bony": "Edges and points do it half damage.",
    "sun-shy": "It has −1 to hit in sunlight.",
    "strikes-last": "It always strikes last.",
    "fearless": "It never checks morale.",
    "barred": "It cannot touch anyone who is warded against evil.",
    "spinner": "Webs do not hold it.",
}
_BANES = {
    "silver": "Only silver or magic weapons harm it.",
    "magic, or silver for half": "Only magic weapons harm it fully. Silver does half damage.",
    "magic": "Only magic weapons harm it.",
}


def _specimen(unit: Unit, book: Catalogue) -> Recruit:
    """The figure that a scenario gets by naming only the unit, so that the page cannot differ from play."""
    form = FigureForm(unit=unit.name, at=(0, 0))
    return FigureFactory(form, unit, book, TomlFile("", unit.name), ()).recruit(unit.name)


def unit_page(unit: Unit, book: Catalogue) -> Page:
    specimen = _specimen(unit, book)
    profile, points = specimen.profile, specimen.hit_points.roll
    calling = book.classes[unit.character_class] if unit.character_class else None
    shield = profile.shield
    facts = {
        "Hit dice": "" if calling else str(unit.hit_dice) if unit.hit_dice.dice else "Under 1",
        "Hit points": f"d{calling.hit_die} a level"
        if calling
        else str(points if points.count else points.plus),
        "Armour class": f"{profile.ac}"
        + (f" ({profile.ac - 1 - shield.plus} with shield)" if shield else ""),
        "Move": f'{profile.move}"' + (f', flying {unit.fly}"' if unit.fly else ""),
        "Hits AC 0 on": "" if calling else str(profile.to_hit),
        "Intelligence": str(unit.intelligence),
    }
    gear = [(capital(name), Topic("weapons", bare(name))) for name in dict.fromkeys(unit.weapons)]
    for table, worn in (("armour", unit.armour), ("shields", unit.shield)):
        if worn and worn != "none":
            gear.append((capital(worn), Topic(table, bare(worn))))
    powers = [
        (capital(name) + (f" ×{uses}" if uses > 1 else ""), Topic("spells", name))
        for name, uses in Counter(unit.abilities).items()
    ]
    saves = [["Against", *SAVES], ["It needs", *map(str, profile.saves)]]
    about = [f"{capital(name)}: {book.spells[name].about}" for name in dict.fromkeys(unit.abilities)]
    sections = [
        Section("Arms", _attacks(unit), gear),
        Section("Abilities", about, powers),
        Section("Spells", links=links("spells", unit.spells)),
        Section("Nature", _nature(unit, profile, book)),
        _by_level(calling) if calling else Section("Saves", grid=saves),
    ]
    outfit = Outfit(
        unit.looks_like, drawn_as(profile.weapons[0]), profile.armour, shield.name if shield else None
    )
    kind = (
        f"of the {calling.name} class" if calling else "person" if "person" in profile.traits else "creature"
    )
    subtitle = capital(kind if calling else f"{unit.size} {kind}")
    return Page(unit.name, subtitle + ", on a base 10 ft wide" * (unit.span > 1), outfit, facts, sections)


def _attacks(unit: Unit) -> list[str]:
    lines = []
    if attack := unit.attack:
        large = f", or {attack.large} against the large" if attack.large else ""
        lines.append(f"{capital(attack.title)}: {listed(map(str, (attack.damage, *attack.routine)))}{large}.")
        lines += rider_words(attack.rider) if attack.rider else []
    if unit.weapon_damage:
        lines.append(f"With a weapon it has {signed(unit.weapon_damage)} to damage.")
    return lines


def _nature(unit: Unit, profile: Profile, book: Catalogue) -> list[str]:
    states = [name for name in unit.immune if name in book.conditions.entries]
    harms = [name for name in unit.immune if name not in states]
    lines = [f"It {profile.temperament.about.rstrip('.')}."]
    if mend := unit.regenerates:
        after = f", from {counted(mend.after, 'round')} after its first wound" if mend.after else ""
        never = f" Wounds from {listed(mend.never, 'or')} stay." if mend.never else ""
        lines.append(f"It regains {counted(mend.points, 'hit point')} a round{after}.{never}")
    if stand := unit.last_stand:
        lines.append(
            f"At 0 hit points it fights on for {stand.rounds} rounds, or to {signed(stand.down_to)}."
        )
    if unit.catches:
        lines.append(f"It catches a {unit.catches[0]} that would hit it, {unit.catches[1]} times in 100.")
    lines += sentences_if(
        (unit.hurt_by, _BANES.get(unit.hurt_by or "", "")),
        (harms, f"It is immune to {listed(harms)}."),
        (states, f"It is never {listed(states, 'or')}."),
        (unit.infravision, "It sees 60 ft in the dark, by infravision."),
        (unit.turned_as, f"A cleric can turn it, as a {unit.turned_as}."),
        (unit.surprises_on != _USUAL_SURPRISE, f"It surprises others {unit.surprises_on} times in 6."),
        (unit.surprised_on != _USUAL_SURPRISE, f"It is surprised {counted(unit.surprised_on, 'time')} in 6."),
        (profile.sweeps, "Against foes of under one hit die it has a blow for each level."),
    )
    return [*lines, " ".join(_TRAITS.get(trait, f"It is {trait}.") for trait in profile.traits)]


def _by_level(calling: CharacterClass) -> Section:
    def across(label: str, values: list[object]) -> list[str]:
        return [label, *map(str, values)]

    levels = _LEVELS_SHOWN
    grid = [
        across("Level", [*levels]),
        across("Hits AC 0 on", [table_row(calling.to_hit, n) for n in levels]),
    ]
    if len(calling.blows) > 1:
        grid.append(across("Blows a round", [f"{table_row(calling.blows, n):g}" for n in levels]))
    if any(calling.backstab.values()):
        grid.append(across("Backstab", [f"×{table_row(calling.backstab, n)}" for n in levels]))
    if any(calling.slots.values()):
        grid.append(across("Spell slots", ["/".join(map(str, table_row(calling.slots, n))) for n in levels]))
    for i, save in enumerate(SAVES):
        grid.append(across(f"Save: {save}", [table_row(calling.saves, n)[i] for n in levels]))
    return Section("By level", grid=grid)
