"""Which key is bound to each command."""

import pygame

from game.content.files.errors import quoted
from game.content.names import match_name
from game.window.keys.commands import COMMANDS, EVERYWHERE, Command

Bindings = dict[str, dict[str, str]]  # by group and command, the name of a key

_SILENT = {  # they type nothing, and no menu needs them
    **{getattr(pygame, f"K_F{n}"): f"F{n}" for n in range(1, 16)},
    pygame.K_INSERT: "Insert",
    pygame.K_PAUSE: "Pause",
}
# Not SDL's names, which are not known until there is a window, and may change under a settings file.
_BINDABLE = {
    **{ord(c): c.upper() for c in "abcdefghijklmnopqrstuvwxyz`-=[]\\;'/<#*"},
    **{getattr(pygame, f"K_KP{n}"): f"Pad {n}" for n in range(10)},
    **_SILENT,
    pygame.K_COMMA: "Comma",
    pygame.K_PERIOD: "Period",
    pygame.K_SPACE: "Space",
    pygame.K_RETURN: "Enter",
    pygame.K_TAB: "Tab",
    pygame.K_DELETE: "Delete",
    pygame.K_HOME: "Home",
    pygame.K_END: "End",
    pygame.K_LEFT: "Left",
    pygame.K_RIGHT: "Right",
    pygame.K_UP: "Up",
    pygame.K_DOWN: "Down",
}
_BY_NAME = {name.lower(): key for key, name in _BINDABLE.items()}
_TWINS = {
    pygame.K_KP_ENTER: pygame.K_RETURN,
    pygame.K_PLUS: pygame.K_EQUALS,
    pygame.K_KP_PLUS: pygame.K_EQUALS,
    pygame.K_KP_MINUS: pygame.K_MINUS,
}


def key_name(key: int) -> str:
    return "Esc" if key == pygame.K_ESCAPE else _BINDABLE.get(key) or pygame.key.name(key).upper()


def plain_key(event: pygame.Event) -> int:
    """Twins are one key, and in another alphabet a letter is the Latin one in its place."""
    place = getattr(event, "scancode", 0) - pygame.KSCAN_A
    if 0x370 <= event.key <= 0xFFFF and 0 <= place < 26:
        return pygame.K_a + place
    key: int = _TWINS.get(event.key, event.key)
    return key


class Keymap:
    """It works on the bindings that it is given, which hold only the commands that have been moved."""

    def __init__(self, bindings: Bindings) -> None:
        self.bindings = bindings

    def key_of(self, group: str, command: Command) -> int:
        name = self.bindings.get(group, {}).get(command.name)
        return _BY_NAME[name.lower()] if name else command.key

    def _in_force(self, group: str | None) -> dict[int, int]:
        """The key that each command has now, by the key that it had at first."""
        groups = [EVERYWHERE, group] if group else [EVERYWHERE]
        return {command.key: self.key_of(each, command) for each in groups for command in COMMANDS[each]}

    def meaning(self, pressed: int, group: str | None) -> int:
        """A key whose command has moved away means nothing."""
        keys = self._in_force(group)
        nothing = pygame.K_UNKNOWN if pressed in keys else pressed
        return next((first for first, now in keys.items() if now == pressed), nothing)

    def name(self, first: int, group: str | None) -> str:
        return key_name(self._in_force(group).get(first, first) if self.bindings else first)

    def bind(self, group: str, command: Command, key: int) -> Command | None:
        """A command of the same group that had the key takes the old one, and is returned."""
        if refusal := self.refusal(group, key):
            raise ValueError(refusal)
        old = self.key_of(group, command)
        other = next((c for c in COMMANDS[group] if c != command and self.key_of(group, c) == key), None)
        self._set(group, command, key)
        if other:
            self._set(group, other, old)
        return other

    def refusal(self, group: str, key: int) -> str | None:
        if key not in _BINDABLE:
            return "That key cannot be bound. Esc, Shift, Ctrl, Backspace and the digits keep their work."
        if group == EVERYWHERE and key not in _SILENT:
            return "This works while you type, so it needs a key such as F7 or Insert."
        for each in COMMANDS.keys() - {group} if group == EVERYWHERE else [EVERYWHERE]:
            for command in COMMANDS[each]:
                if self.key_of(each, command) == key:
                    return f"{key_name(key)} is taken by “{command.words}”. Move that first."
        return None

    def _set(self, group: str, command: Command, key: int) -> None:
        moved = self.bindings.setdefault(group, {})
        moved[command.name] = key_name(key)
        if key == command.key:
            del moved[command.name]
        if not moved:
            del self.bindings[group]


def checked(typed: Bindings) -> Bindings:
    """Bindings from a file, with every name as the game spells it."""
    keymap = Keymap({})
    try:
        for heading, moved in typed.items():
            group = match_name("group of keys", heading, list(COMMANDS))
            commands = {command.name: command for command in COMMANDS[group]}
            for name, key in moved.items():
                if key.strip().lower() not in _BY_NAME:
                    raise ValueError(f"{quoted(key)} is no key. Write a letter, or a name such as Space")
                command = commands[match_name("command", name, list(commands))]
                keymap._set(group, command, _BY_NAME[key.strip().lower()])
        for group, each in COMMANDS.items():
            keys = [keymap.key_of(group, command) for command in each]
            for code in keys:
                twice = keys.count(code) > 1 and f"{key_name(code)} is bound twice under {group}. Change one"
                if fault := twice or keymap.refusal(group, code):
                    raise ValueError(fault)
    except ValueError as error:
        raise ValueError(f"will not do: {str(error).rstrip('.')}") from None
    return keymap.bindings
