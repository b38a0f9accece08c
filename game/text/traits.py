"""Traits in words: as nouns, and as clauses that give their rules."""

from collections.abc import Iterable

from game.content.phrases import listed, with_article

_PLURALS = {
    "person": "persons",
    "martial": "warriors",
    "elf": "elves",
    "evil": "the evil",
    "undead": "the undead",
    "animal": "animals",
    "mammal": "mammals",
    "vermin": "vermin",
    "giant": "giants",
    "dragon": "dragons",
    "fiend": "fiends",
    "lycanthrope": "lycanthropes",
    "construct": "constructs",
    "elemental": "elementals",
    "plant": "plants",
    "humanoid": "humanoids",
    "spinner": "web-spinners",
    "barred": "those whom a ward bars",
    "strikes-last": "those who strike last",
}
_CLAUSES = {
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
    "woodwise": "moves at full speed through a forest's rough ground",
    "spinner": "walks freely through webs",
    "vermin": "counts as vermin",
}
_ADJECTIVES = {"good", "evil", "undead", "fiery", "icy", "summoned", "regenerating"}
_NOUNS = {"martial": "warrior"}


def kind_text(kind: str) -> str:
    """One of `Profile.kinds` as a noun."""
    return _NOUNS.get(kind) or kind + " creature" * (kind in _ADJECTIVES)


def describe_traits(traits: Iterable[str], joiner: str = "and") -> str:
    return listed((_PLURALS.get(trait, f"the {trait}") for trait in traits), joiner)


def trait_clauses(traits: Iterable[str]) -> list[str]:
    """Traits with no rule of their own share the last clause."""
    traits = list(dict.fromkeys(traits))
    kinds = listed(with_article(kind_text(x)) for x in traits if x not in _CLAUSES)
    return [_CLAUSES[each] for each in traits if each in _CLAUSES] + [f"counts as {kinds}"] * bool(kinds)
