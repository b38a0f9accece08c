"""What a figure's race, classes and ability scores add to its profile."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from game.content.catalogue.profile import Profile, with_powers
from game.content.catalogue.records import Modifier, Tables, has_powers, table_row
from game.content.catalogue.records.characters import USUAL_SURPRISE, CharacterClass, ClassLevel, Race
from game.content.scenario.character_form import Character

MIND_MAGIC = "mind magic"


def with_character(
    profile: Profile, form: Character, race: Race | None, classes: Sequence[ClassLevel], tables: Tables
) -> Profile:
    own = [each.character_class for each in classes]
    sources: list[CharacterClass | Race] = [*own, race] if race else [*own]
    for source in sources:
        if has_powers(source):
            profile = with_powers(profile, source, source.name)
    for each in classes:
        for later in each.character_class.gains:
            if later.from_level <= each.level:
                profile = with_powers(profile, later, each.character_class.name)
    if modifiers := tuple(_modifiers(form, race, profile.specialism, tables)):
        profile = replace(profile, modifiers=(*profile.modifiers, *modifiers))
    if race and race.finds:
        profile = replace(profile, finds=race.finds)
    if any(each.skills for each in own):
        bonuses = Counter(table_row(tables.dexterity_skills, form.dexterity))
        bonuses.update(race.skills if race else {})
        profile = replace(profile, skill_bonuses=tuple(sorted(bonuses.items())))
    surprises = [each.surprises_on for each in own if each.surprises_on != USUAL_SURPRISE]
    surprised = [each.surprised_on for each in own if each.surprised_on != USUAL_SURPRISE]
    if surprises or surprised:
        profile = replace(
            profile,
            surprises_on=max(surprises, default=profile.surprises_on),
            surprised_on=min(surprised, default=profile.surprised_on),
        )
    return profile


def _modifiers(form: Character, race: Race | None, specialism: str, tables: Tables) -> Iterator[Modifier]:
    if bonus := table_row(tables.wisdom, form.wisdom):
        yield Modifier("wisdom", saves=bonus, against=(MIND_MAGIC,))
    if race and race.hardy_against and (bonus := table_row(tables.hardiness, form.constitution)):
        yield Modifier(race.name, saves=bonus, against=race.hardy_against)
    if specialism:
        to_hit, damage = tables.specialism
        yield Modifier("specialist", to_hit, damage, using=(specialism,))
    if form.adjust:
        yield Modifier("house rule", form.adjust.to_hit, form.adjust.damage, saves=form.adjust.saves)
