"""Levels that magic gives come with their hit dice, and take them away again."""

from game.battle import events
from game.battle.battle import Battle
from game.battle.class_components import ExtraHitDice
from game.battle.figure import Figure
from game.content.catalogue.levels import class_levels, rising_class
from game.content.notation import Roll

_MONSTER_DIE = 8


def update(battle: Battle, figure: Figure) -> None:
    """Call when the number of levels that the figure has gained may have changed."""
    extra, health = battle.get(figure, ExtraHitDice) or ExtraHitDice(), figure.health
    levels, before = figure.count("levels"), health.hp
    if levels == extra.levels:
        return
    classes = class_levels(figure.profile)
    sides = classes[rising_class(classes)].character_class.hit_die if classes else _MONSTER_DIE
    faces = battle.dice.faces(figure.name, "effect", Roll(max(0, levels - extra.levels), sides))
    given = extra.given + sum(faces) if faces else extra.given * levels // extra.levels
    left = min(given, extra.left + sum(faces))
    health.full = max(1, health.full + given - extra.given)
    if health.hp > 0:
        health.hp = max(1, min(health.full, health.hp + left - extra.left))
    if levels:
        battle.add(figure, ExtraHitDice(levels, given, left))
    else:
        battle.remove(figure, ExtraHitDice)
    battle.emit(events.HitDiceChanged(figure.name, health.hp - before, health.hp, health.full, sides, faces))


def own_hit_points(figure: Figure) -> tuple[int, int]:
    """What it has, and its full number, without any extra hit dice."""
    health, extra = figure.health, figure.components.get(ExtraHitDice) or ExtraHitDice()
    full = max(1, health.full - extra.given)
    return min(full, health.hp - extra.left), full
