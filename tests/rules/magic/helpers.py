"""Short ways to set a spell off and see what came of it."""

from game.battle.components import Phase
from game.content.catalogue.catalogue import default_catalogue
from game.rules import mutations
from tests.support import Game, cast, mage, man, rolls, unit

FAR = man("X", (29, 0))  # keeps Red in the battle


def cleric(name, at, *spells, **keys):
    return unit("cleric", name, at, **{"hp": 50, "level": 5, "spells": spells} | keys)


def caster(kind):
    return lambda name, at, *spells, **keys: cleric(name, at, *spells, **keys) | {"unit": kind}


def put(game, name, condition):
    mutations.add_condition(game.battle, game[name], default_catalogue().conditions[condition], 10000)
    return game


def odds(game, act, side="Blue"):
    rows = game.battle.rules.forecast(game.view(side), act).odds
    return {each.label: each.chance for row in rows for each in filter(None, (row, row.instead))}


def after(spell, *targets, red=(), blue=(), dice=None, caster=mage, own=None, to=None, **keys):
    """The round in which M, at [5, 5], has cast it at once."""
    dice = dict(dice or {})
    dice["M"] = dice.get("M", {}) | rolls(1)
    game = Game([caster("M", (5, 5), spell, **(own or {})), *blue], [*red, FAR], dice, **keys)
    return game.play(cast("M", spell, *targets, to=to))


def under(game, name):
    return [each.name for each in game[name].conditions]


def damage(game):
    return [(each.who, each.amount) for each in game.log("damage")]


def left(game, name="M"):
    return [spell.name for spell in game.battle.spells(game[name])]


def last_round_of(game, name, condition):
    while condition in under(game, name) and game.battle.clock.phase is not Phase.OVER:
        game.play()
    return game.battle.clock.round - 1


def bonuses(game, who):
    return dict(game.log("attack", who)[-1].bonuses)
