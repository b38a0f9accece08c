"""A source's modifiers, resistances and immunities in words, as clauses whose subject is the figure."""

from collections.abc import Iterable

from game.content.catalogue.catalogue import default_catalogue
from game.content.catalogue.records import Modifier, Powers, Resistance
from game.content.notation import signed
from game.content.phrases import inches, listed, sentences_if, with_article
from game.rules.magic.resistance import PER_LEVEL, RATED_LEVEL
from game.text.traits import kind_text, trait_clauses

_WAYS = {"melee": "a blow", "missile": "a missile"}
_SHARES = {0: "no", 0.25: "a quarter of the", 0.5: "half", 2: "double"}


def power_sentences(powers: Powers, subject: str = "It") -> list[str]:
    """One sentence for each power, and then one for each trait."""
    return [f"{subject} {each}." for each in (*power_clauses(powers), *trait_clauses(powers.traits))]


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
            (powers.fly, f"flies at {inches(powers.fly)}"),
            (powers.infravision, "sees 60 ft in the dark"),
            (powers.sees_unseen, f"notices the invisible within {powers.sees_unseen} ft"),
        ),
    ]


def _immunity_clauses(dangers: tuple[str, ...]) -> list[str]:
    conditions = [each for each in dangers if each in default_catalogue().conditions.entries]
    others = [each for each in dangers if each not in conditions and each != "heal"]
    conditions = [each for each in conditions if not each.startswith(tuple(others))]  # which says it already
    return sentences_if(
        (others, f"is immune to {listed(others)}"),
        (conditions, f"is never {listed(conditions, 'or')}"),
        ("heal" in dangers, "cannot be cured of its wounds"),
    )


def wielder_text(kinds: Iterable[str]) -> str:
    return with_article(" ".join(map(kind_text, kinds)))


def modifier_clauses(it: Modifier) -> list[str]:
    kinds, dangers = listed(map(kind_text, it.against), "or"), listed(it.against, "or")
    against = f" against {dangers}" if dangers else ""
    weapons = listed((_WAYS.get(each) or with_article(each) for each in it.using), "or")
    using = f" with {weapons}" * bool(weapons)
    when = f" against any {kinds}" * bool(kinds) + using
    when += f" in the hand of {wielder_text(it.wielder)}" * bool(it.wielder)
    unless = f", except by a foe of dexterity {it.unless_dexterity} or more" * bool(it.unless_dexterity)
    usual, large = it.dice or ("", "")
    attack = sentences_if(
        (it.to_hit, f"has {signed(it.to_hit)} to hit"),
        (it.damage, f"{'' if it.to_hit else 'has '}{signed(it.damage)} to damage"),
        (it.damage_per_level, f"has {signed(it.damage_per_level)} to damage for each level"),
        (it.dice_times > 1, f"rolls {it.dice_times} times the dice"),
        (it.extra_dice.count, f"does {it.extra_dice} more damage"),
        (it.dice, f"does {usual} ({large} to large foes)"),
    )
    return sentences_if(
        (attack, listed(attack) + when),
        (
            it.defence,
            f"is attacked at {signed(-it.defence)}{f' by any {kinds}' * bool(kinds)}{using}{unless}",
        ),
        (it.saves, f"has {signed(it.saves)} to saves{against}"),
    )


def _resistance_clauses(it: Resistance) -> list[str]:
    dangers = listed(it.against, "or")
    saved = "" if it.share_if_saved is None else f" ({_share_text(it.share_if_saved / 2)} damage if it saves)"
    return sentences_if(
        (it.share != 1, f"takes {_share_text(it.share)} damage from {dangers}{saved}"),
        (
            it.per_die,
            f"takes {abs(it.per_die)} {'more' if it.per_die > 0 else 'less'} on each die of {dangers} damage",
        ),
        (it.share == 1 and saved, f"takes full damage from {dangers}{saved}"),
        (it.most, f"takes {it.most} damage at most from {dangers}"),
        (it.chance, f"has a {it.chance}% chance to ignore a spell that would leave it {dangers}"),
    )


def _share_text(share: float) -> str:
    return _SHARES.get(share, f"{share:g} times the")
