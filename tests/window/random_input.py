"""Random mouse, key, window and file events."""

import pygame

from game.window.keys.commands import COMMANDS
from tests.window import files_to_drop
from tests.window.player import resize_window

KEYS = [
    *{command.key: None for commands in COMMANDS.values() for command in commands},
    *map(ord, "123456789"),
    *(pygame.K_ESCAPE, pygame.K_BACKSPACE, pygame.K_PAGEUP, pygame.K_PAGEDOWN, pygame.K_LSHIFT),
]
LEAVING_KEYS = (pygame.K_ESCAPE, pygame.K_RETURN, pygame.K_F1, pygame.K_F10)
TEXTS = ("a", "7", "-", "2d6", " ", "Ёж", "é", "{", "\u200d", "x" * 90)
SIZES = ((1280, 720), (1600, 900), (1280, 1024), (320, 200))


def throw(player, chance, staying=False):
    """One thing that a hand might do, or two before a frame is drawn, and then the frames that take them.

    `staying` leaves out the usual ways of leaving a scene.
    """
    number = chance.choice((1, 1, 2))
    for _ in range(number):
        _post_one(player, chance, staying)
    player.frames(number, chance.choice((1 / 60, 0.1)))


def _post_one(player, chance, staying):
    ui, players, roll = player.ui, player.app.players, chance.random()
    where = {"window": players.window.window} if players.window_is_open and chance.random() < 0.3 else {}

    def post(kind, **fields):
        pygame.event.post(pygame.Event(kind, fields | where))

    buttons = [spot for spot in ui.hotspots if spot.button]
    if staying:
        buttons = [spot for spot in buttons if not (spot.button.main or spot.button.key in LEAVING_KEYS)]
    pixel = chance.randrange(ui.screen.width), chance.randrange(ui.screen.height)
    if roll < 0.3 and buttons:
        pixel = ui.pixels(chance.choice(buttons).rect).center
    if roll < 0.52:
        _click(post, chance, pixel, 1 if roll < 0.46 else chance.choice((2, 3)))
    elif roll < 0.86:
        own = [spot.button.key for spot in buttons if spot.button.key]
        keys = own if own and roll < 0.58 else KEYS
        key = chance.choice([each for each in keys if not (staying and each in LEAVING_KEYS)])
        mod = chance.choice((0, 0, 0, 0, pygame.KMOD_LSHIFT, pygame.KMOD_LCTRL))
        post(pygame.KEYDOWN, key=key, mod=mod, unicode=chr(key) if 32 <= key < 127 else "")
        if chance.random() < 0.9:
            post(pygame.KEYUP, key=key, mod=mod)
    elif roll < 0.93:
        post(pygame.TEXTINPUT, text=chance.choice(TEXTS))
    elif roll < 0.97:
        post(pygame.MOUSEWHEEL, x=chance.choice((0, 0, -1, 2)), y=chance.choice((-3, -1, 1, 3)))
    elif roll < 0.98:
        post(pygame.WINDOWFOCUSLOST)
    elif roll < 0.985:
        resize_window(chance.choice(SIZES))
    elif not staying:
        post(pygame.DROPFILE, file=str(chance.choice(files_to_drop.EVERY_KIND)()))


def _click(post, chance, pixel, button):
    post(pygame.MOUSEMOTION, pos=pixel, rel=(3, -2), buttons=(0, 0, 0))
    post(pygame.MOUSEBUTTONDOWN, pos=pixel, button=button)
    if chance.random() < 0.2:
        pixel = pixel[0] + chance.randint(-200, 200), pixel[1] + chance.randint(-200, 200)
        post(pygame.MOUSEMOTION, pos=pixel, rel=(40, 40), buttons=(1, 0, 0))
    if chance.random() < 0.95:
        post(pygame.MOUSEBUTTONUP, pos=pixel, button=button)
