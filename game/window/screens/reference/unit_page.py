"""The page of a unit."""

from collections import Counter
from collections.abc import Callable
from operator import itemgetter
from typing import TypeVar

from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.character_records import CharacterClass
from game.content.catalogue.profile import Profile, Recruit
from game.content.catalogue.records import SAVES, Unit, table_row
from game.content.files.toml_reader import TomlFile
from game.content.notation import signed
from game.content.phrases import capital, counted, listed, sentences_if
from game.content.scenario.figure_factory import FigureFactory
from game.content.scenario.form import FigureForm
from game.text.effects import describe_riders
from game.text.monster_powers import describe_powers
from game.window.art.miniatures import Outfit
from game.window.screens.reference.gear_page import base_name, drawn_as
from game.window.screens.reference.page import ReferencePage, Section, Topic, links

T = TypeVar("T")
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
    "gazer": "It has a gaze.",
    "shuns-water": "It cannot enter water.",
    "spinner": "Webs do not hold it.",
}
_HURT_BY = {
    "silver": "Only silver or magic weapons harm it.",
    "magic, or silver for half": "Only magic weapons harm it fully. Silver does half damage.",
    "magic": "Only magic weapons harm it.",
    "blunt magic": "Only blunt magic weapons harm it.",
    "magic +2": "Only weapons of +2 or better harm it.",
    "magic +3": "Only weapons of +3 or better harm it.",
    "no weapon": "No weapon harms it.",
}


def _default_recruit(unit: Unit, catalogue: Catalogue) -> Recruit:
    """Build the figure that a scenario gets by naming only the unit, so the page cannot differ from play."""
    form = FigureForm(unit=unit.name, at=(0, 0))
    return FigureFactory(form, unit, catalogue, TomlFile("", unit.name), ()).recruit(unit.name)


def unit_page(unit: Unit, catalogue: Catalogue) -> ReferencePage:
    recruit = _default_recruit(unit, catalogue)
    profile, points = recruit.profile, recruit.hit_points.roll
    character_class = profile.classes[0].character_class if profile.classes else None
    shield = profile.shield
    rolled = str(points if points.count else points.plus)
    with_shield = f" ({profile.ac - 1 - shield.plus} with shield)" if shield else ""
    facts = {
        "Hit dice": "" if character_class else str(unit.hit_dice) if unit.hit_dice.dice else "Under 1",
        "Hit points": f"d{character_class.hit_die} a level" if character_class else rolled,
        "Armour class": f"{profile.ac}{with_shield}",
        "Move": f"{profile.move} inches" + (f", flying {unit.fly}" if unit.fly else ""),
        "Hits armour 0 on": "" if character_class else str(profile.to_hit),
        "Intelligence": str(unit.intelligence),
    }
    gear = [(capital(name), Topic("weapons", base_name(name))) for name in dict.fromkeys(unit.weapons)]
    for table, worn in (("armour", unit.armour), ("shields", unit.shield)):
        if worn and worn != "none":
            gear.append((capital(worn), Topic(table, base_name(worn))))
    abilities = [
        (capital(name) + (f" ×{uses}" if uses > 1 else ""), Topic("spells", name))
        for name, uses in Counter(unit.abilities).items()
    ]
    saves = [["Against", *SAVES], ["It needs", *map(str, profile.saves)]]
    about = [f"{capital(name)}: {catalogue.spells[name].about}" for name in dict.fromkeys(unit.abilities)]
    sections = [
        Section("Arms", _attack_lines(unit), gear),
        Section("Abilities", about, abilities),
        Section("Spells", links=links("spells", unit.spells)),
        Section("Nature", _trait_lines(unit, profile, catalogue)),
        _level_table(character_class) if character_class else Section("Saves", grid=saves),
    ]
    weapon = drawn_as(profile.weapons[0])
    outfit = Outfit(unit.looks_like, weapon, profile.armour, shield.name if shield else None)
    if unit.token and unit.token.data:
        outfit = Outfit("", token=unit.token.data)
    kind = "person" if "person" in profile.traits else "creature"
    subtitle = capital(f"of the {character_class.name} class" if character_class else f"{unit.size} {kind}")
    subtitle += ", on a base 10 ft wide" * (unit.span > 1)
    return ReferencePage(unit.name, subtitle, outfit, facts, sections)


def _attack_lines(unit: Unit) -> list[str]:
    lines = []
    if attack := unit.attack:
        large = f", or {attack.large} against the large" if attack.large else ""
        lines.append(f"{capital(attack.title)}: {listed(map(str, (attack.damage, *attack.routine)))}{large}.")
        lines += describe_riders(attack)
    if unit.weapon_damage:
        lines.append(f"With a weapon it has {signed(unit.weapon_damage)} to damage.")
    return lines


def _trait_lines(unit: Unit, profile: Profile, catalogue: Catalogue) -> list[str]:
    conditions = [name for name in unit.immune if name in catalogue.conditions.entries]
    damage_kinds = [name for name in unit.immune if name not in conditions]
    lines = [f"It {profile.temperament.about.rstrip('.')}."]
    if regen := unit.regenerates:
        after = f", from {counted(regen.after, 'round')} after its first wound" if regen.after else ""
        never = f" Wounds from {listed(regen.never, 'or')} stay." if regen.never else ""
        lines.append(f"It regains {counted(regen.points, 'hit point')} a round{after}.{never}")
    if stand := unit.last_stand:
        floor = signed(stand.down_to)
        lines.append(f"At 0 hit points it fights on for {stand.rounds} rounds, or to {floor}.")
    if unit.catches:
        lines.append(f"It catches a {unit.catches[0]} that would hit it, {unit.catches[1]} times in 100.")
    lines += sentences_if(
        (unit.hurt_by, _HURT_BY.get(unit.hurt_by or "", "")),
        (damage_kinds, f"It is immune to {listed(damage_kinds)}."),
        (conditions, f"It is never {listed(conditions, 'or')}."),
        (unit.infravision, "It sees 60 ft in the dark, by infravision."),
        (unit.turned_as, f"A cleric can turn it, as a {unit.turned_as}."),
        (unit.surprises_on != _USUAL_SURPRISE, f"It surprises others {unit.surprises_on} times in 6."),
        (unit.surprised_on != _USUAL_SURPRISE, f"It is surprised {counted(unit.surprised_on, 'time')} in 6."),
        (profile.sweeps, "Against foes of under one hit die it has a blow for each level."),
    )
    return [
        *lines,
        *describe_powers(unit),
        " ".join(_TRAITS.get(trait, f"It is {trait}.") for trait in profile.traits),
    ]


def _level_table(character_class: CharacterClass) -> Section:
    def row(label: str, table: dict[int, T], show: Callable[[T], object] = str) -> list[str]:
        return [label, *(str(show(table_row(table, level))) for level in _LEVELS_SHOWN)]

    grid = [["Level", *map(str, _LEVELS_SHOWN)], row("Hits armour 0 on", character_class.to_hit)]
    if len(character_class.blows) > 1:
        grid.append(row("Blows a round", character_class.blows, "{:g}".format))
    if any(character_class.backstab.values()):
        grid.append(row("Backstab", character_class.backstab, "×{}".format))
    if any(character_class.slots.values()):
        grid.append(row("Spell slots", character_class.slots, lambda slots: ", ".join(map(str, slots))))
    grid += [row(f"Save: {save}", character_class.saves, itemgetter(i)) for i, save in enumerate(SAVES)]
    return Section("By level", grid=grid)
