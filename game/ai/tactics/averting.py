"""Choosing whether to meet a gaze, or to fight at a penalty with averted eyes."""

from game.ai.tactics.situation import Orders
from game.battle.figure import Figure
from game.battle.orders import MeetGazes
from game.battle.view import View
from game.rules import magic
from game.rules.monster_powers.gazes import gazes_at
from game.rules.odds import on_d20

_WORTH_THE_RISK = 0.1  # the chance of failing a save in a round
_ANIMAL_INTELLIGENCE = 4


def choose(view: View, figure: Figure) -> Orders:
    """A beast knows no better than to look, and the reckless look whenever they have an even chance."""
    if not (gazes := gazes_at(view, figure)):
        return []
    risk = sum(1 - on_d20(magic.save_needed(figure, spell)) for _, spell in gazes)
    accepted = _WORTH_THE_RISK if figure.profile.temperament.careful else 0.5
    looks = risk <= accepted or figure.profile.intelligence <= _ANIMAL_INTELLIGENCE
    return [MeetGazes(figure.name, looks)] if looks != view.standing_orders(figure).meets_gazes else []
