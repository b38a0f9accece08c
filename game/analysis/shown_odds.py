"""Chances as a player is shown them: exactly or, under the option `hidden_numbers`, roughly."""

from dataclasses import replace
from fractions import Fraction

from game.battle.ruleset import Forecast, Odds
from game.battle.view import View

# A chance below each limit has that word, and fills that much of a bar.
_ROUGH = ((0.15, "remote", 0.1), (0.4, "unlikely", 0.3), (0.6, "about even", 0.5), (0.85, "likely", 0.7))
_MOST = ("very likely", 0.9)


def percent(chance: Fraction | float) -> str:
    """Rounding never makes a thing look certain or impossible when it is not."""
    if 0 < chance < Fraction(1, 100) or Fraction(99, 100) < chance < 1:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{float(chance):.0%}"


def _rough(chance: Fraction | float) -> tuple[str, float]:
    if chance in (0, 1):
        return "certain" if chance else "no chance", float(chance)
    return next(((word, share) for limit, word, share in _ROUGH if float(chance) < limit), _MOST)


def chance_text(chance: Fraction | float, rough: bool) -> str:
    """Such as "65%", or else "likely". `rough` is `view.hides_numbers_of(foe.side)`."""
    return _rough(chance)[0] if rough else percent(chance)


def bar_share(chance: Fraction | float, rough: bool) -> float:
    return _rough(chance)[1] if rough else float(chance)


def hides_numbers(view: View) -> bool:
    return any(view.hides_numbers_of(side.name) for side in view.sides)


def shown(view: View, forecast: Forecast) -> Forecast:
    """The forecast less what gives a hidden number away. Its chances still need `chance_text`."""
    if not hides_numbers(view):
        top = forecast.headline
        if top and top.instead and not top.chance:  # it cannot kill, so the wound is what matters
            return replace(forecast, odds=[top.instead, *forecast.odds])
        return forecast
    rows = filter(None, (_without_numbers(view, each) for each in forecast.odds))
    return replace(forecast, odds=list(rows), needs=None, has_headline=forecast.headline is not None)


def _without_numbers(view: View, odds: Odds) -> Odds | None:
    if odds.fells and view.hides_numbers_of(view.figure(odds.fells).side):
        return odds.instead
    return odds if odds.timing else replace(odds, breakdown="")
