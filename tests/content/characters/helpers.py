from game.content.catalogue.catalogue import default_catalogue
from tests.support import scenario

CATALOGUE = default_catalogue()


def recruits(*figures, rows=None, **keys):
    placed = [{"at": (2 * i, 0)} | each for i, each in enumerate(figures)]
    return scenario([{"name": "Blue", "figures": placed}], rows, **keys).forces[0].recruits


def recruit(unit, definitions=None, **keys):
    return recruits({"unit": unit} | keys, **(definitions or {}))[0]


def hit_point_range(made):
    points = made.hit_points
    return points.total(lambda roll: [1] * roll.count), points.total(lambda roll: [roll.sides] * roll.count)
