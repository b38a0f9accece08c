"""Key bindings: looking them up, changing them and validating them."""

import pygame

from game.content.files.errors import quoted
from game.content.names import match_name
from game.window.keys.commands import COMMANDS, EVERYWHERE, Command
from game.window.keys.keyboard_layout import is_character, label_of, us_key, us_key_that_types
from game.window.keys.mac import ctrl_name, is_insert, name_on_a_mac

Bindings = dict[str, dict[str, str]]  # group, then command, to the name of a key

_NON_TYPING = {  # keys that type nothing and that no menu needs
    **{getattr(pygame, f"K_F{n}"): f"F{n}" for n in range(1, 16)},
    pygame.K_INSERT: "Insert",
    pygame.K_PAUSE: "Pause",
}
# SDL's key names are not used: they need a window, and could change and break a settings file.
_BINDABLE = {
    **{ord(c): c.upper() for c in "abcdefghijklmnopqrstuvwxyz`-=[]\\;'/<#*"},
    **{getattr(pygame, f"K_KP{n}"): f"Pad {n}" for n in range(10)},
    **_NON_TYPING,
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
_UNBINDABLE = {pygame.K_ESCAPE: "Esc", pygame.K_BACKSPACE: "Backspace"}
_BY_NAME = {name.lower(): key for key, name in _BINDABLE.items()}
_SPELLED_OUT = {",": "Comma", ".": "Period", ":": "Colon"}  # or they would read as part of a sentence
_BY_POSITION = "US "
_EQUIVALENT = {
    pygame.K_KP_ENTER: pygame.K_RETURN,
    pygame.K_KP_PLUS: pygame.K_EQUALS,
    pygame.K_KP_MINUS: pygame.K_MINUS,
}


def key_name(key: int) -> str:
    """For the player, by what is printed on the keyboard."""
    if is_character(key) and (label := label_of(key)):
        return _SPELLED_OUT.get(label, label)
    return name_on_a_mac(key) or _UNBINDABLE.get(key) or _BINDABLE.get(key) or pygame.key.name(key).upper()


def key_names(*keys: int) -> str:
    return " and ".join(map(key_name, keys))


def _key_in_file(name: str) -> int | None:
    """A punctuation mark is the key that types it. After "US", or if none does, it is a position."""
    name = name.strip().lower()
    key = _BY_NAME.get(name.removeprefix(_BY_POSITION.lower()))
    if key and name in _BY_NAME and is_character(key):
        return us_key_that_types(chr(key)) or key
    return key


def _name_in_file(key: int) -> str:
    name = _BINDABLE[key]
    return name if _key_in_file(name) == key else _BY_POSITION + name


def normalised_key(event: pygame.Event) -> int:
    """The key as the commands know it, on any layout and keyboard."""
    key = us_key(event.key, getattr(event, "scancode", 0))
    return pygame.K_INSERT if is_insert(key, event.mod) else _EQUIVALENT.get(key, key)


class Keymap:
    """Changes the given bindings in place. They hold only the commands that have been rebound."""

    def __init__(self, bindings: Bindings) -> None:
        self.bindings = bindings

    def key_of(self, group: str, command: Command) -> int:
        name = self.bindings.get(group, {}).get(command.name)
        return (name and _key_in_file(name)) or command.key

    def _current_keys(self, group: str | None) -> dict[int, int]:
        """Maps each command's default key to its current key."""
        groups = [EVERYWHERE, group] if group else [EVERYWHERE]
        return {command.key: self.key_of(each, command) for each in groups for command in COMMANDS[each]}

    def translate(self, pressed: int, group: str | None) -> int:
        """The default key of the command bound to `pressed`. K_UNKNOWN for a key that rebinding has freed."""
        keys = self._current_keys(group)
        fallback = pygame.K_UNKNOWN if pressed in keys else pressed
        return next((default for default, current in keys.items() if current == pressed), fallback)

    def name(self, default: int, group: str | None) -> str:
        return key_name(self._current_keys(group).get(default, default) if self.bindings else default)

    def bind(self, group: str, command: Command, key: int) -> Command | None:
        """A command of the same group that had the key gets the old key, and is returned."""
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
            kept = f"Esc, Shift, {ctrl_name()}, {key_name(pygame.K_BACKSPACE)} and the digits"
            return f"That key cannot be bound. {kept} keep their work."
        if group == EVERYWHERE and key not in _NON_TYPING:
            return f"This works while you type, so it needs an F key or {key_name(pygame.K_INSERT)}."
        for other in COMMANDS.keys() - {group} if group == EVERYWHERE else [EVERYWHERE]:
            for command in COMMANDS[other]:
                if self.key_of(other, command) == key:
                    return f"{key_name(key)} is taken by “{command.label}”. Move that first."
        return None

    def _give_way(self, group: str, command: Command) -> None:
        """If another command has been bound to this one's default key, take the key that it has left."""
        owners = {self.key_of(group, other): other for other in COMMANDS[group] if other != command}
        key = command.key
        for _ in COMMANDS[group]:  # the key that was left may itself have been taken
            key = owners[key].key if key in owners else key
        if key != command.key or (group != EVERYWHERE and self.refusal(group, key)):
            free = (
                each for each in (key, *_BINDABLE) if each not in owners and not self.refusal(group, each)
            )
            self._set(group, command, next(free, command.key))

    def _set(self, group: str, command: Command, key: int) -> None:
        rebound = self.bindings.setdefault(group, {})
        rebound[command.name] = _name_in_file(key)
        if key == command.key:
            del rebound[command.name]
        if not rebound:
            del self.bindings[group]


def validate_bindings(typed: Bindings) -> Bindings:
    """Check bindings from a file, and return them with every name in its standard spelling."""
    keymap, chosen = Keymap({}), set[tuple[str, Command]]()
    try:
        for heading, rebound in typed.items():
            group = match_name("group of keys", heading, list(COMMANDS))
            commands = {command.name: command for command in COMMANDS[group]}
            for name, key in rebound.items():
                if not (code := _key_in_file(key)):
                    raise ValueError(f"{quoted(key)} is no key. Write a letter, or a name such as Space")
                command = commands[match_name("command", name, list(commands))]
                keymap._set(group, command, code)
                chosen.add((group, command))
        for group in COMMANDS:
            for command in COMMANDS[group]:
                if (group, command) not in chosen:
                    keymap._give_way(group, command)
            keys = [keymap.key_of(group, command) for command in COMMANDS[group]]
            for code in keys:
                twice = keys.count(code) > 1 and f"{key_name(code)} is bound twice under {group}. Change one"
                if fault := twice or keymap.refusal(group, code):
                    raise ValueError(fault)
    except ValueError as error:
        raise ValueError(f"will not do: {str(error).rstrip('.')}") from None
    return keymap.bindings
