"""A monster, Z, facing a fighter, B. Another of each side stands far off."""

from tests.rules.magic.helpers import FAR
from tests.support import Game, fighter, man, rolls, strike, unit

B = fighter("B", (9, 5), 4)  # saves on 13 against death, 14 against petrifying and 16 against a spell


def meeting(kind, hero=B, own=None, friends=(), keys=None, **dice):
    monster = unit(kind, "Z", (10, 5), **own or {})
    return Game([hero, man("C", (0, 0)), *friends], [monster, FAR], dice, **keys or {})


def mauled(kind, hero=B, save=1, keys=None, **dice):
    own = rolls(**{"hit": [20, 1, 1]} | dice)
    return meeting(kind, hero, keys=keys, Z=own, B=rolls(save=save)).play(strike("Z", "B"))


def struck(kind, weapon, roll=4, **own):
    hero, dice = fighter("B", (9, 5), 4, weapon), rolls(hit=20, damage=[roll] * 3, save=[20] * 3)
    return meeting(kind, hero, {"hp": 30} | own, B=dice).play(strike("B", "Z"))


def wounds(game, who="B"):
    return [each.amount for each in game.log("damage", who)]
