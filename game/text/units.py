"""A unit's attack, defences and nature, in sentences."""

from game.content.catalogue.records import Unit
from game.content.notation import signed
from game.content.phrases import capital, counted, listed, sentences_if, with_article
from game.text.characters import surprise_sentences
from game.text.effects import describe_condition, describe_riders
from game.text.monster_powers import describe_powers
from game.text.powers import power_clauses

HURT_BY = {
    "silver": "Only silver or magic weapons harm it.",
    "magic, or silver for half": "Only magic weapons harm it fully. Silver does half damage.",
    "magic": "Only magic weapons harm it.",
    "blunt magic": "Only blunt magic weapons harm it.",
    "magic +2": "Only weapons of +2 or better harm it.",
    "magic +3": "Only weapons of +3 or better harm it.",
    "no weapon": "No weapon harms it.",
}


def describe_attack(unit: Unit) -> list[str]:
    lines = []
    if attack := unit.attack:
        large = f", or {attack.large} against the large" if attack.large else ""
        lines.append(f"{capital(attack.title)}: {listed(map(str, (attack.damage, *attack.routine)))}{large}.")
        lines[0] += " It is blunt." * (not attack.edged)
        lines += describe_riders(attack)
    if unit.weapon_damage:
        lines.append(f"With a weapon it has {signed(unit.weapon_damage)} to damage.")
    return lines


def describe_unit(unit: Unit) -> list[str]:
    """Every power but its attack, its abilities and its traits."""
    lines = [HURT_BY[unit.hurt_by]] if unit.hurt_by else []
    lines += [f"It {clause}." for clause in power_clauses(unit)]
    if regen := unit.regenerates:
        after = f", from {counted(regen.after, 'round')} after its first wound" if regen.after else ""
        never = f" Wounds from {listed(regen.never, 'or')} stay." if regen.never else ""
        lines.append(f"It regains {counted(regen.points, 'hit point')} a round{after}.{never}")
    if stand := unit.last_stand:
        floor = signed(stand.down_to)
        lines.append(f"At 0 hit points it fights on for {stand.rounds} rounds, or to {floor}.")
    if unit.catches:
        lines.append(f"It catches a {unit.catches[0]} that would hit it, {unit.catches[1]} times in 100.")
    lines += describe_powers(unit)
    lines += dict.fromkeys(describe_condition(each.condition) for each in unit.reactions if each.condition)
    lines += surprise_sentences(unit.surprises_on, unit.surprised_on)
    return lines + sentences_if(
        (unit.turned_as, f"A cleric can turn it, as {with_article(unit.turned_as or '')}.")
    )
