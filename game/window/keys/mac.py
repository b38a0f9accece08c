"""What a Mac's keyboard calls its keys, and how it types those that a laptop lacks."""

import sys

import pygame

IS_MAC = sys.platform == "darwin"
_NAMES = {
    pygame.K_BACKSPACE: "Delete",
    pygame.K_DELETE: "Fn+Delete",
    pygame.K_HOME: "Fn+Left",
    pygame.K_END: "Fn+Right",
    pygame.K_INSERT: "Cmd+I",
}
_TAKEN_BY_THE_SYSTEM = ("H", "M", "Q", "W")  # with Cmd, these hide, minimise, quit and close


def ctrl_name() -> str:
    """Ctrl and Cmd both work on every system."""
    return "Cmd" if IS_MAC else "Ctrl"


def shortcut_name(keys: str) -> str:
    """Such as "Ctrl+Shift+S", for "Shift+S"."""
    return f"{'Ctrl' if keys in _TAKEN_BY_THE_SYSTEM else ctrl_name()}+{keys}"


def name_on_a_mac(key: int) -> str | None:
    return _NAMES.get(key) if IS_MAC else None


def is_insert(key: int, mod: int) -> bool:
    return IS_MAC and key == pygame.K_i and bool(mod & pygame.KMOD_META)
