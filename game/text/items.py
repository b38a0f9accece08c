"""What an item does for its bearer, in sentences."""

from game.content.catalogue.items import Item
from game.content.phrases import counted, listed, sentences_if, with_article
from game.text.powers import power_sentences

_COINS = (("gp", 1), ("sp", 10), ("cp", 100))  # how many make a gold piece


def price_text(gold: float) -> str:
    """In the largest coin that makes it a whole number."""
    coin, each = next((row for row in _COINS if round(gold * row[1], 6) % 1 == 0), _COINS[-1])
    return f"{round(gold * each):,} {coin}"


def describe_item(it: Item) -> list[str]:
    """All but the spells that it casts."""
    bearer = "Its wearer" if it.use == "worn" else "Its bearer"
    unless = f", but not with {it.not_with}" * bool(it.not_with)
    better = f"{abs(it.protection)} {'better' if it.protection > 0 else 'worse'}"
    return [
        *sentences_if((it.protection, f"{bearer}'s armour class is {better}{unless}.")),
        *power_sentences(it, bearer),
        *sentences_if(
            (it.pace != 1, f"{bearer}'s move is multiplied by {it.pace:g}."),
            (it.mighty, f"{bearer} has strength 18/00."),
            (it.surprises_on, f"{bearer}'s side surprises others {it.surprises_on} times in 6."),
            (it.regenerates, f"{bearer} regains {counted(it.regenerates, 'hit point')} every ten rounds."),
            (it.light, f"It gives light for {it.light} ft."),
            (it.burns, f"In a dungeon it burns for {counted(it.burns, 'round')}."),
            (it.fuel, f"Then it needs {with_article(it.fuel or '')}."),
            (it.flame, f"Put to a fallen foe, it does {it.flame} fire damage, which does not regenerate."),
            (
                it.absorbs,
                f"It absorbs {listed(it.absorbs)}, for a charge each time or for each point of damage.",
            ),
            (it.spent or it.absorbs, "It is gone with its last charge."),
            (it.only, f"Its powers work only for {listed(map(with_article, it.only), 'or')}."),
            (it.one_of, f"It does not add to any other {it.one_of}: only the dearest works."),
        ),
    ]
