"""What a class or a race does in a fight, and what the book allows it, in sentences."""

from game.content.catalogue.records.characters import USUAL_SURPRISE, CharacterClass, Race, Score
from game.content.phrases import counted, listed, sentences_if, with_article
from game.text.effects import describe_condition
from game.text.powers import power_sentences

SCORE_NAMES: dict[Score, str] = {
    "str": "strength",
    "int": "intelligence",
    "wis": "wisdom",
    "dex": "dexterity",
    "con": "constitution",
    "cha": "charisma",
}
_ASSASSINATION = (
    "Its first blow with a weapon at a surprised foe cannot miss, and may kill outright: the chance is 50%, "
    "plus 5 for each level, less 5 for every two of the victim's. It fails on what regenerates "
    "or has no vitals."
)


def surprise_sentences(surprises_on: int, surprised_on: int) -> list[str]:
    return sentences_if(
        (surprises_on != USUAL_SURPRISE, f"It surprises others {counted(surprises_on, 'time')} in 6."),
        (surprised_on != USUAL_SURPRISE, f"It is surprised {counted(surprised_on, 'time')} in 6."),
    )


def describe_class(it: CharacterClass) -> list[str]:
    """Its powers, without its tables and its `abilities`."""
    lines = sentences_if(
        (it.fights_as, f"It hits and saves as {with_article(it.fights_as or '')}."),
        (it.save_bonus, f"Its saves are {abs(it.save_bonus)} {'better' if it.save_bonus > 0 else 'worse'}."),
        (it.martial, "Against foes of under one hit die it has a blow for each level."),
        (any(it.backstab.values()), "Its stab in the back of an unwary foe multiplies the damage dice."),
        (it.assassinates, _ASSASSINATION),
    )
    lines += power_sentences(it) + surprise_sentences(it.surprises_on, it.surprised_on)
    for later in it.gains:
        lines.append(f"From level {later.from_level}: {' '.join(power_sentences(later))}")
    if skill := it.deciphers:
        odds = f"{min(skill.chance.values())}% to {max(skill.chance.values())}%, by intelligence"
        lists = " or ".join(map(with_article, skill.scrolls_of))
        lines.append(f"From level {skill.from_level} it can read the scrolls of {lists}, at {odds}.")
    if ward := it.ward:
        lines.append(f"It is always {ward.condition.name}, and so is each friend within {ward.feet} ft.")
        lines.append(describe_condition(ward.condition))
    return lines


def describe_race(it: Race) -> list[str]:
    lines = power_sentences(it)
    if it.hardy_against:
        lines.append(f"Its constitution adds to its saves against {listed(it.hardy_against)}.")
    if stealth := it.stealth:
        lines.append(
            f"As a scout, {stealth.ahead} ft ahead of noisier friends, it surprises {stealth.surprises_on} "
            f"times in 6. Its armour must be {listed(stealth.armour, 'or')}."
        )
    if finds := it.finds:
        lines += sentences_if(
            (finds.doors > 1, f"When it searches, it finds a secret door {finds.doors} times in 6."),
            (
                finds.doors_in_passing,
                f"It notices a secret door {counted(finds.doors_in_passing, 'time')} in 6 as it passes.",
            ),
            (
                finds.stone_traps,
                f"It has a {finds.stone_traps}% chance to notice a trap of stone, even with no search.",
            ),
        )
    return lines


def _allowed(what: str, names: tuple[str, ...] | None) -> str:
    return f"{what}: {'any' if names is None else listed(names, 'or') or 'none'}."


def describe_class_limits(it: CharacterClass) -> list[str]:
    least = listed(f"{SCORE_NAMES[score]} {number}" for score, number in it.least_scores.items())
    main = listed(SCORE_NAMES[score] for score in it.main_scores)
    return sentences_if(
        (least, f"It needs {least}."),
        (main and it.earns_bonus, f"With 16 in {main}, it earns a tenth more experience."),
        (main and not it.earns_bonus, f"It depends on {main}, but high scores earn no more experience."),
        (True, f"{_allowed('Armour', it.allowed_armour)} {_allowed('Shield', it.allowed_shields)}"),
        (True, _allowed("Weapons", it.allowed_weapons)),
    )


def describe_race_limits(it: Race) -> list[str]:
    """Those on classes. Its scores and levels are better shown as tables."""
    return sentences_if(
        (not it.level_limits, "It may follow any class, to any level."),
        (not it.multi_classes, "It has one class only."),
        (it.multi_classes, f"It may combine classes as {listed(it.multi_classes, 'or')}."),
        (it.multi_classes and it.mixed_armour == "stricter", "It then wears only what every class allows."),
        (it.allowed_armour is not None, _allowed("Armour with several classes", it.allowed_armour)),
    )
