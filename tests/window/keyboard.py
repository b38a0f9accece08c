"""Keys that a Player has no method for."""

import pygame


def with_ctrl(player, letter):
    player.post(pygame.KEYDOWN, key=ord(letter), mod=pygame.KMOD_LCTRL, unicode=chr(ord(letter) - 96))
