"""What a kind of trap does, in sentences."""

from game.content.catalogue.records import Trap
from game.content.phrases import sentences_if
from game.rules.magic.effect_phrases import dice_text
from game.text.effects import describe_condition
from game.text.spells import SAVE_NAMES


def trap_facts(it: Trap) -> dict[str, str]:
    return {
        "Springs on": f"{it.springs_on} in 6",
        "Damage": dice_text(it.damage) if it.damage.count else "",
        "Area": f"{it.feet} ft round" if it.feet else "",
    }


def describe_trap(it: Trap) -> list[str]:
    against, condition = SAVE_NAMES.get(it.save or "", it.save), it.condition
    spares = ["halves the damage"] * bool(it.damage.count) + ["wards it off"] * bool(condition)
    lasting = f" for {dice_text(it.rounds)} rounds" if it.rounds.count else ""
    return sentences_if(
        (it.attacks_as, f"It must hit, as a monster of {it.attacks_as} hit dice."),
        (it.feet, f"It catches everyone within {it.feet} ft."),
        (condition, f"Its victim is {condition and condition.name}{lasting}."),
        (condition, describe_condition(condition) if condition else ""),
        (it.save, f"A save against {against} {' and '.join(spares)}."),
        (it.element, f"It does nothing to a figure that is immune to {it.element}."),
        (it.pit, "Its victim must climb out. The pit stays open, and a foe can be shoved into it."),
        (it.alarm, "Its noise rouses groups that are far away."),
        (it.stone, "It is stonework, which some races notice without a search."),
    )
