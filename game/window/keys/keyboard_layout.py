"""Maps the player's keyboard layout to the US one, in which the commands' keys are written.

A Latin letter is itself wherever it lies. Any other key counts as the US key in its position.
"""

from functools import cache
from string import ascii_lowercase

import pygame

_US = {  # by scancode
    **dict(enumerate(ascii_lowercase + "1234567890", pygame.KSCAN_A)),
    **dict(enumerate("-=[]\\", pygame.KSCAN_MINUS)),
    **dict(enumerate(";'`,./", pygame.KSCAN_SEMICOLON)),
    pygame.KSCAN_NONUSBACKSLASH: "<",  # beside the left Shift, on European keyboards
}
_SCANCODES = 512
_ALPHABETS_END = 0x1100  # the code points that a layout puts on its keys
_FONT_END = 0x530  # of Latin, Greek and Cyrillic
_DEAD_KEYS = (0, 1 << 30)  # X11 and Wayland do not say which accent such a key types
_DEAD_KEY_LABEL = "Accent"


def read_layout() -> dict[int, str]:
    """What each position types without Shift. Indexing a ScancodeWrapper is pygame's only such lookup."""
    scancode_of = pygame.key.ScancodeWrapper(range(_SCANCODES))  # type: ignore[arg-type]
    typed = {int(scancode_of[code]): chr(code) for code in range(ord("!"), _ALPHABETS_END)}
    return {position: typed[position] for position in _US if position in typed} or _US


@cache
def _keys() -> dict[int, tuple[int, str]]:
    """Each position's US key, and the character on it, which is "" for a dead key."""
    typed = read_layout()
    keys = {position: each for position, each in typed.items() if each in ascii_lowercase}
    letters = set(keys.values())
    keys |= {position: us for position, us in _US.items() if position not in keys and us not in letters}
    # French has M where US has the semicolon, so the semicolon goes where US has M.
    homeless = [us for us in _US.values() if us not in keys.values()]
    spare = [position for position in _US if position not in keys]
    for position in sorted(spare, key=lambda each: typed.get(each) not in homeless):
        keys[position] = typed[position] if typed.get(position) in homeless else homeless[0]
        homeless.remove(keys[position])
    return {position: (ord(us), typed.get(position, "")) for position, us in keys.items()}


def forget_layout() -> None:
    _keys.cache_clear()


def is_character(key: int) -> bool:
    return 0 < key < _ALPHABETS_END and chr(key).isprintable()


def us_key(key: int, scancode: int) -> int:
    position = pygame.KSCAN_BACKSLASH if scancode == pygame.KSCAN_NONUSHASH else scancode
    if position not in _US or pygame.K_a <= key <= pygame.K_z or not (is_character(key) or key in _DEAD_KEYS):
        return key
    return _keys()[position][0]


def us_key_that_types(character: str) -> int | None:
    return next((key for key, typed in _keys().values() if typed == character), None)


def label_of(key: int) -> str | None:
    """What is printed on a US punctuation key. Keyboards for other scripts carry the US marks too."""
    typed = next((typed for us, typed in _keys().values() if us == key and not chr(key).isalnum()), None)
    if typed is None or typed >= chr(_FONT_END):
        return None
    return (typed.upper() if len(typed.upper()) == 1 else typed) or _DEAD_KEY_LABEL
