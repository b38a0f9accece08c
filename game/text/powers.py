"""A source's modifiers, resistances and immunities in words, as clauses whose subject is the figure."""

from collections.abc import Iterable

from game.content.catalogue.catalogue import default_catalogue
from game.content.catalogue.records import Modifier, Powers, Resistance
from game.content.notation import signed
from game.content.phrases import listed, sentences_if
from game.rules.magic.resistance import PER_LEVEL, RATED_LEVEL

_WAYS = {"melee": "a blow", "missile": "a missile"}
_SHARES = {0: "no", 0.25: "a quarter of the", 0.5: "half", 2: "double"}

_TRAITS = {
    "person": "is a person, so spells such as charm and hold can take it",
    "martial": "counts as a fighter for potions and for strength",
    "elf": "is an elf, whom some attacks spare",
    "evil": "is evil, so a ward against evil hinders it",
    "undead": "is undead, so spells such as sleep and charm pass it by",
    "bony": "takes half damage from edges and points",
    "sun-shy": "has −1 to hit in sunlight",
    "strikes-last": "always strikes last",
    "fearless": "never checks morale",
    "barred": "cannot touch anyone who is warded against evil",
    "gazer": "has a gaze",
    "reflecting": "turns a gaze back on its owner",
    "shuns-water": "cannot enter water",
    "spinner": "walks freely through webs",
}
_ADJECTIVES = {"good", "fiery", "icy", "summoned"}


def with_article(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in tuple('aeiou') else 'a'} {noun}"


def power_sentences(powers: Powers, subject: str = "It") -> list[str]:
    """One sentence for each power, and then one for each trait."""
    return [f"{subject} {each}." for each in (*power_clauses(powers), *trait_clauses(powers.traits))]


def trait_clauses(traits: Iterable[str]) -> list[str]:
    """Traits with no rule of their own share the last clause."""
    traits = list(dict.fromkeys(traits))
    kinds = listed(x if x in _ADJECTIVES else with_article(x) for x in traits if x not in _TRAITS)
    return [_TRAITS[each] for each in traits if each in _TRAITS] + [f"counts as {kinds}"] * bool(kinds)


def power_clauses(powers: Powers) -> list[str]:
    resistance = (
        f"ignores {powers.magic_resistance}% of spells cast at level {RATED_LEVEL} "
        f"(magic resistance: {PER_LEVEL}% more for each level below, and less for each above)"
    )
    return [
        *(clause for each in powers.modifiers for clause in modifier_clauses(each)),
        *(clause for each in powers.resists for clause in _resistance_clauses(each)),
        *_immunity_clauses(powers.immune),
        *sentences_if(
            (powers.magic_resistance, resistance),
            (powers.fly, f"flies at {powers.fly} inches"),
            (powers.infravision, "sees 60 ft in the dark"),
            (powers.sees_unseen, f"notices the invisible within {powers.sees_unseen} ft"),
        ),
    ]


def _immunity_clauses(dangers: tuple[str, ...]) -> list[str]:
    conditions = [each for each in dangers if each in default_catalogue().conditions.entries]
    others = [each for each in dangers if each not in conditions and each != "heal"]
    return sentences_if(
        (others, f"is immune to {listed(others)}"),
        (conditions, f"is never {listed(conditions, 'or')}"),
        ("heal" in dangers, "cannot be cured of its wounds"),
    )


def modifier_clauses(it: Modifier) -> list[str]:
    kinds = listed(it.against, "or")
    against = f" against {kinds}" if kinds else ""
    weapons = listed((_WAYS.get(each) or with_article(each) for each in it.using), "or")
    when = f" against any {kinds}" * bool(kinds) + f" with {weapons}" * bool(weapons)
    when += f", for {with_article(' '.join(it.wielder))}" * bool(it.wielder)
    unless = f", unless it has dexterity {it.unless_dexterity}" * bool(it.unless_dexterity)
    usual, large = it.dice or ("", "")
    return sentences_if(
        (it.to_hit, f"has {signed(it.to_hit)} to hit{when}"),
        (it.damage, f"has {signed(it.damage)} to damage{when}"),
        (it.damage_per_level, f"has {signed(it.damage_per_level)} to damage for each level{when}"),
        (it.dice_times > 1, f"multiplies the damage dice by {it.dice_times}{when}"),
        (it.extra_dice.count, f"does {it.extra_dice} more damage{when}"),
        (it.dice, f"does {usual}{when} ({large} to large foes)"),
        (it.defence, f"puts any {kinds or 'foe'} at {signed(-it.defence)} to hit it{unless}"),
        (it.saves, f"has {signed(it.saves)} to saves{against}"),
    )


def _resistance_clauses(it: Resistance) -> list[str]:
    dangers = listed(it.against, "or")
    saved = "" if it.share_if_saved is None else f" ({_share_text(it.share_if_saved / 2)} damage if it saves)"
    return sentences_if(
        (it.share != 1, f"takes {_share_text(it.share)} damage from {dangers}{saved}"),
        (it.per_die, f"takes {signed(it.per_die)} a die from {dangers}"),
        (it.share == 1 and saved, f"takes full damage from {dangers}{saved}"),
        (it.most, f"takes {it.most} damage at most from {dangers}"),
        (it.chance, f"has a {it.chance}% chance not to be {dangers}"),
    )


def _share_text(share: float) -> str:
    return _SHARES.get(share, f"{share:g} times the")
