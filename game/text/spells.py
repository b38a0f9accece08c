"""A spell's numbers and rules in words."""

from game.content.catalogue.records import Area, Spell
from game.content.notation import signed
from game.content.phrases import capital, counted, listed, sentences_if
from game.rules.magic import kind_of
from game.rules.magic.effect_phrases import saver_sentences
from game.text.effects import describe_effect
from game.text.monster_powers import describe_ability
from game.text.traits import describe_traits

SAVE_NAMES = {"death": "death or poison"}


def facts_text(facts: dict[str, str]) -> str:
    """Such as "Time: 3 segments. Save: half."."""
    return " ".join(f"{label}: {value[0].lower()}{value[1:]}." for label, value in facts.items() if value)


def spell_facts(spell: Spell) -> dict[str, str]:
    return {
        "Time": counted(spell.time, "segment"),
        "Range": _range(spell),
        "Area": _area(spell),
        "Save": capital(spell.save or "none"),
        "Charges": f"{spell.charges} a use" if spell.kind == "wand" and not spell.at_will else "",
        "Works at": f"Level {spell.cast_at}" if spell.cast_at else "",
        "Works after": f"{spell.onset} segments" if spell.onset.count else "",
        "Uses": "At will" if spell.at_will else "",
    }


def _range(spell: Spell) -> str:
    if spell.aim == "self" or (spell.area and spell.area.shape == "cone"):
        return "From itself" if spell.area else "Itself"
    base, per_level = spell.range, spell.range_per_level
    parts = sentences_if((base, f"{base} ft"), (per_level, f"{per_level} ft a level"))
    return " + ".join(parts) or "Touch"


def _area(spell: Spell) -> str:
    if not (area := spell.area):
        return ""
    if area.feet_per_level:
        return f"{area.feet_per_level} ft a level, {'radius' if area.shape == 'burst' else area.shape}"
    shapes = {"burst": f"{area.feet} ft radius", "cone": f"{area.feet} × {area.width} ft cone"}
    shapes |= {"ring": f"ring of {area.feet} ft radius", "wall": f"{area.feet} × {area.width or 5} ft wall"}
    return shapes.get(area.shape, f"{area.feet} ft {area.shape}")


def describe_spell(spell: Spell) -> list[str]:
    against = SAVE_NAMES.get(spell.save_as, spell.save_as)
    result = kind_of(spell.effects[0]).half_text if spell.save == "half" else "resists it"
    penalties = [f"{-penalty:+d}".replace("-", "−") for penalty in spell.save_penalty]
    by_number = listed(f"{x} with {counted(n, 'target')}" for n, x in enumerate(penalties, 1) if x != "+0")
    intelligence, hit_dice = spell.save_from or (0, 0)
    by_dice = listed(
        f"{signed(-n) if n else 'no penalty'} from {dice}" for dice, n in spell.save_by_hit_dice.items()
    )
    area = spell.area or Area("burst", 0)
    aiming = sentences_if(
        (area.feet_per_level, f"Its area reaches {area.feet} ft at least."),
        (
            area.width_per_level,
            f"It is {area.width_per_level} ft wide for each level, and {area.width} at least.",
        ),
        (area.feet_per_level and area.width and area.shape == "wall", f"It is {area.width} ft thick."),
        (spell.from_fire, "It must be aimed at a fire, a torch or a fiery creature."),
        (
            spell.concentration,
            f"It ends when its user is hurt{' or acts' if spell.may_walk else ', acts or moves'}.",
        ),
        (spell.outlasts, f"What it has made then stays for {counted(spell.outlasts, 'round')} more."),
        (spell.seems, f"Foes are told only that it is {spell.seems}."),
        (spell.must_hit, "It needs a roll to hit."),
        *((True, each) for each in describe_ability(spell)),
        (spell.most > 1, f"It can be aimed at up to {spell.most} foes."),
        (spell.together, f"Its targets must stand within one {spell.together} ft square."),
        (spell.area and spell.area.rebounds, "It rebounds from a wall."),
        (spell.only, f"It works only on {describe_traits(spell.only)}."),
        (spell.only_one_of, f"Its target must be among {describe_traits(spell.only_one_of, 'or')}."),
        (spell.under_hit_dice, f"It spares those of {spell.under_hit_dice} hit dice or more."),
        (spell.needs_metal, "It works only on those in metal armour."),
        *((True, each) for each in saver_sentences(spell)),
        (spell.spares, f"It spares {describe_traits(spell.spares)}."),
        (spell.least_intelligence, f"Its target needs an intelligence of {spell.least_intelligence}."),
        (spell.counts_as, f"It counts as {listed(spell.counts_as)}."),
        (spell.spell_like, "Magic resistance can stop it, as it can a spell."),
    )
    saving = sentences_if(
        (True, f"A save against {against} {result}."),
        (spell.save_by_hit_dice, f"By hit dice, the save is at {by_dice}."),
        (len(penalties) == 1, f"The save is at {listed(penalties)}."),
        (len(penalties) > 1 and by_number, f"The save is at {by_number}."),
        (spell.save_from, f"Only those with intelligence {intelligence}, or {hit_dice} hit dice, may save."),
    )
    effects = [line for effect in spell.effects for line in describe_effect(effect, spell)]
    return [*dict.fromkeys(effects), " ".join(aiming), " ".join(saving) if spell.save else ""]
