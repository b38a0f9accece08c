"""Small dungeons for the tests of the exploring controls, and ways to point at what is in them."""

import pygame

from game.window.screens.battle.control.mouse import door_middle
from tests.support import unit
from tests.window.stage.dungeons import dungeon

RULES = ["revised", "classic", "balanced"]
VAULT_DOOR = {"from": [4, 4], "to": [5, 4]}
CHEST = (5, 6)


def party(**changes):
    """A cleric with a cure, behind a strong fighter and a thief who cannot fail at a lock."""
    figures = {
        "Hild": unit("fighter", "Hild", [4, 2], level=9, str=18),
        "Pip": unit("thief", "Pip", [3, 2], level=17),
        "Maud": unit("cleric", "Maud", [2, 2], level=9, spells=["cure light wounds"]),
    }
    return [each | changes.get(name, {}) for name, each in figures.items()]


def vault(rules="revised", fog=False, door=None, figures=None, foes=(), top=None, **features):
    """A hall, a door south of Hild, and a vault with a chest. A sleeper in a cell keeps the battle going."""
    features = {"chests": [{"at": list(CHEST), "gold": 100}], "doors": [VAULT_DOOR | (door or {})]} | features
    top = {"rules": rules, "options": {"fog": fog}, **(top or {})}
    return dungeon(party=figures or party(), foes=foes, top=top, **features)


def door_pixel(player, number=0):
    return player.battle.camera.pixel(door_middle(player.view.board.layout.doors[number]))


def card_at_door(player, number=0):
    player.point(door_pixel(player, number))
    return " | ".join(player.battle.hover.card.lines)


def click_door(player, number=0):
    player.drag(door_pixel(player, number), door_pixel(player, number), pygame.BUTTON_LEFT)


def places(player):
    return {figure.name: figure.at for figure in player.view.own}


def log_lines(player):
    return [entry.line.action for entry in player.battle.log.entries]
