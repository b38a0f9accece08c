"""A source's modifiers, resistances and immunities in words, as clauses whose subject is the figure."""

from game.content.catalogue.records import Modifier, Powers, Resistance
from game.content.notation import signed
from game.content.phrases import listed, sentences_if

_SHARES = {0: "no", 0.25: "a quarter of the", 0.5: "half", 2: "double"}


def power_clauses(powers: Powers) -> list[str]:
    return [
        *(clause for each in powers.modifiers for clause in _modifier_clauses(each)),
        *(clause for each in powers.resists for clause in _resistance_clauses(each)),
        *sentences_if(
            (powers.immune, f"is proof against {listed(powers.immune)}"),
            (powers.magic_resistance, f"has {powers.magic_resistance}% magic resistance"),
            (powers.infravision, "sees in the dark"),
        ),
    ]


def _modifier_clauses(it: Modifier) -> list[str]:
    kinds = listed(it.against, "or")
    against = f" against {kinds}" if kinds else ""
    when = against + (f" with {listed(it.using, 'or')}" if it.using else "")
    usual, large = it.dice or ("", "")
    return sentences_if(
        (it.to_hit, f"has {signed(it.to_hit)} to hit{when}"),
        (it.damage, f"has {signed(it.damage)} to damage{when}"),
        (it.extra_dice.count, f"does {it.extra_dice} more damage{when}"),
        (it.dice, f"does {usual}{when} ({large} to large foes)"),
        (it.defence, f"puts {f'{kinds} foes' if kinds else 'attacks on it'} at {signed(-it.defence)} to hit"),
        (it.saves, f"has {signed(it.saves)} to saves{against}"),
    )


def _resistance_clauses(it: Resistance) -> list[str]:
    dangers = listed(it.against, "or")
    saved = "" if it.share_if_saved is None else f" ({_share_text(it.share_if_saved / 2)} damage if it saves)"
    return sentences_if(
        (it.share != 1, f"takes {_share_text(it.share)} damage from {dangers}{saved}"),
        (it.per_die, f"takes {signed(it.per_die)} a die from {dangers}"),
        (it.chance, f"has a {it.chance}% chance not to be {dangers}"),
    )


def _share_text(share: float) -> str:
    return _SHARES.get(share, f"{share:g} times the")
