"""A card's rows on danger: what a foe could do, and the chance of falling after a move."""

from fractions import Fraction

from game.analysis.danger.model_choice import model_of
from game.analysis.danger.round_model import Danger
from game.analysis.shown_odds import hides_numbers
from game.battle.figure import Figure
from game.battle.ruleset import Odds
from game.battle.view import View
from game.content.catalogue.catalogue import Catalogue
from game.content.phrases import capital, some_listed
from game.window.art.brush import CREAM, GOLD
from game.window.screens.battle.hud.card_rows import ASIDE, CardRows, Detail

_MAX_AT_RISK = 3  # members of a group that have a row
_SAFE = "#a9d9a0"


def add_danger(
    card: CardRows, view: View, dangers: dict[str, Danger] | None, movers: int, in_group: bool
) -> None:
    """`dangers` has the figure most at risk first. It is None while it is being worked out."""
    model, known = model_of(view.rules), "foe in sight" if view.fog_info else "foe"
    when = model.period(view)
    card.gap(ruled=True)
    if dangers is None:
        card.text("Working out the danger…")
        return
    at_risk = [(name, danger) for name, danger in dangers.items() if danger.attackers]
    for i, (name, danger) in enumerate(at_risk[:_MAX_AT_RISK]):
        with card.at_detail(Detail.USEFUL if i else Detail.ESSENTIAL):
            card.odds(Odds(f"{name} falls {when}", Fraction(danger.falls), risk=True), hides_numbers(view))
            card.text(f"Could strike it: {some_listed(danger.attackers)}.", 15, CREAM, "Medium")
    if at_risk:
        alone = " Each is judged as if it moved alone." * in_group
        card.text(f"If every {known} {model.assumption} and none is felled.{alone}", 14, ASIDE)
    else:
        card.text(f"No {known} could strike {'them' if in_group else 'it'} {when}.", 15, _SAFE, "Medium")
        foes = view.foes(view.figure(next(iter(dangers))))
        if any(foe.able and foe.profile.caster for foe in foes) and model.has_spells:
            card.text("Spells are not counted.", 14, ASIDE)
    if movers > len(dangers):
        card.text(f"Only the {len(dangers)} who end nearest to a foe are counted.", 14, ASIDE)


def add_foe_attacks(
    card: CardRows, view: View, foe: Figure, figure: Figure | None, catalogue: Catalogue, brief: bool
) -> None:
    """Under an order's odds, the card is `brief`, and has only the foe's likeliest attack."""
    model = model_of(view.rules)
    attacks = model.attacks_of(view, foe, figure) if figure and foe.able else []
    for i, attack in enumerate(sorted(attacks, key=lambda each: -each.chance)[:1] if brief else attacks):
        with card.at_detail(Detail.USEFUL if i else Detail.IMPORTANT):
            card.odds(Odds(attack.label, attack.chance, risk=True), view.hides_numbers_of(foe.side))
            card.text(attack.damage)
    if specials := model.special_attacks_of(view, foe, figure, catalogue):
        with card.at_detail(Detail.IMPORTANT):
            card.text(f"{capital('; '.join(specials))}.", 15, GOLD, "Medium")
