"""The parts of an effect's description that several kinds share."""

from game.content.catalogue.records import Effect, Spell
from game.content.phrases import counted, sentences_if

WHOLE_BATTLE = 1000  # rounds


def per_levels_text(levels: int) -> str:
    return "for each level" if levels == 1 else f"for every {levels} levels"


def amount_text(effect: Effect) -> str:
    each = f" {per_levels_text(effect.levels_each)}" if effect.levels_each else ""
    parts = sentences_if(
        (effect.dice.count, f"{effect.dice}{each}"),
        (effect.per_level, f"{effect.per_level} for each level"),
        (effect.own_hp, "its user's full hit points"),
    )
    return " plus ".join(parts)


def damage_text(effect: Effect) -> str:
    return f"{effect.element} damage" if effect.element else "damage"


def condition_name_text(effect: Effect) -> str:
    return effect.condition.name if effect.condition else ""


def duration_text(effect: Effect) -> str:
    if effect.rounds >= WHOLE_BATTLE:
        return "the rest of the battle"
    parts = sentences_if(
        (effect.rounds, counted(effect.rounds, "round")),
        (effect.rounds_dice.count, f"{effect.rounds_dice} rounds"),
        (effect.rounds_per_level, f"{counted(effect.rounds_per_level, 'round')} a level"),
    )
    return " plus ".join(parts)


def whom_text(effect: Effect, spell: Spell) -> str:
    if spell.area:
        return f"{'everyone' if effect.whom == 'all' else effect.whom} in the area"
    return {"self": "its user", "friend": "one friend"}.get(spell.aim, "its target")
