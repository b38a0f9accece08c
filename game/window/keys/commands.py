"""The rebindable commands. Scenes know each by its default key, to which Keymap translates presses."""

from typing import NamedTuple

import pygame

EVERYWHERE, BATTLE, REPLAY, EDITOR = "everywhere", "battle", "replay", "editor"
ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
ZOOM_KEYS = {pygame.K_EQUALS: 1, pygame.K_MINUS: -1}
CTRL_OR_CMD = pygame.KMOD_CTRL | pygame.KMOD_META
SHIFTS = (pygame.K_LSHIFT, pygame.K_RSHIFT)


class Command(NamedTuple):
    name: str  # in the settings file
    key: int
    label: str


_MAT_COMMANDS = (
    Command("cursor", pygame.K_k, "Cursor on the mat"),
    Command("next-mark", pygame.K_PERIOD, "Cursor to the next figure"),
    Command("last-mark", pygame.K_COMMA, "Cursor to the one before"),
    Command("left", pygame.K_LEFT, "Left"),
    Command("right", pygame.K_RIGHT, "Right"),
    Command("up", pygame.K_UP, "Up"),
    Command("down", pygame.K_DOWN, "Down"),
    Command("zoom-in", pygame.K_EQUALS, "Zoom in"),
    Command("zoom-out", pygame.K_MINUS, "Zoom out"),
    Command("whole-map", pygame.K_w, "Whole map"),
)
_PLAYBACK_COMMANDS = (
    Command("speed", pygame.K_t, "Speed of play"),
    Command("log", pygame.K_l, "Taller log"),
    Command("tokens", pygame.K_v, "Flat tokens"),
    Command("sheet", pygame.K_x, "A figure's sheet"),
    Command("reference", pygame.K_r, "Look it up"),
)
COMMANDS = {
    BATTLE: (
        Command("play", pygame.K_SPACE, "Roll, play on, stop"),
        Command("one-segment", pygame.K_n, "Play one segment"),
        Command("enter", pygame.K_RETURN, "End the turn; click"),
        Command("next-figure", pygame.K_TAB, "Select the next figure"),
        Command("everyone", pygame.K_e, "Select everyone"),
        Command("move", pygame.K_m, "Move"),
        Command("attack", pygame.K_a, "Attack; march ahead"),
        Command("charge", pygame.K_c, "Charge; shut a door"),
        Command("shoot", pygame.K_s, "Shoot; search"),
        Command("cast", pygame.K_q, "Cast"),
        Command("hold", pygame.K_h, "Hold; hide"),
        Command("parry", pygame.K_p, "Parry, prepare"),
        Command("manoeuvre", pygame.K_u, "Manoeuvres; listen"),
        Command("items", pygame.K_SEMICOLON, "Items"),
        Command("more", pygame.K_o, "More orders"),
        Command("take-back", pygame.K_z, "Take back; march behind"),
        Command("ai", pygame.K_i, "Hand to the AI"),
        Command("hint", pygame.K_SLASH, "Hint"),
        Command("danger", pygame.K_d, "Every foe's threat"),
        Command("yes", pygame.K_y, "Take the offer"),
        Command("follow", pygame.K_f, "Follow; turn; force"),
        Command("let-go", pygame.K_g, "Let a foe go; leave"),
        Command("back", pygame.K_b, "Back to rounds; explore"),
        Command("retreat", pygame.K_DELETE, "Retreat"),
        Command("end", pygame.K_END, "Finish the fight"),
        *_PLAYBACK_COMMANDS,
        *_MAT_COMMANDS,
        Command("hit-points", pygame.K_F2, "Referee: hit points"),
        Command("lift", pygame.K_F3, "Referee: move anyone"),
        Command("add", pygame.K_F4, "Referee: add a figure"),
        Command("turn-screen", pygame.K_F7, "Referee: turn the screen"),
        Command("rule", pygame.K_F12, "Referee: rule on anything"),
        Command("roll-dice", pygame.K_QUOTE, "Referee: roll dice"),
    ),
    REPLAY: (
        Command("play", pygame.K_SPACE, "Play, pause"),
        Command("one-segment", pygame.K_n, "Play one segment"),
        Command("back", pygame.K_b, "Back one segment"),
        Command("next-round", pygame.K_RIGHTBRACKET, "Forward a round"),
        Command("last-round", pygame.K_LEFTBRACKET, "Back a round"),
        Command("next-fall", pygame.K_j, "To the next fall"),
        Command("take-over", pygame.K_BACKSLASH, "Take over"),
        Command("start", pygame.K_HOME, "To the start"),
        Command("end", pygame.K_END, "To the end"),
        *_PLAYBACK_COMMANDS,
        *_MAT_COMMANDS,
    ),
    EDITOR: (
        Command("select", pygame.K_v, "Select"),
        Command("area", pygame.K_a, "Mark an area"),
        Command("brush", pygame.K_b, "Brush"),
        Command("line", pygame.K_l, "Line"),
        Command("rectangle", pygame.K_r, "Rectangle"),
        Command("fill", pygame.K_g, "Fill"),
        Command("door", pygame.K_d, "Door"),
        Command("light", pygame.K_t, "Light"),
        Command("figure", pygame.K_f, "Figure"),
        Command("zone", pygame.K_z, "Zone"),
        Command("trap", pygame.K_x, "Trap"),
        Command("chest", pygame.K_c, "Chest"),
        Command("note", pygame.K_n, "Note"),
        Command("trigger", pygame.K_e, "Trigger"),
        Command("mirror", pygame.K_h, "Mirror"),
        Command("flip", pygame.K_j, "Flip"),
        Command("narrower", pygame.K_LEFTBRACKET, "Narrower brush"),
        Command("wider", pygame.K_RIGHTBRACKET, "Wider brush"),
        Command("delete", pygame.K_DELETE, "Delete"),
        Command("enter", pygame.K_RETURN, "Click; hold it to drag"),
        *_MAT_COMMANDS,
    ),
    EVERYWHERE: (
        Command("help", pygame.K_F1, "Help"),
        Command("quick-save", pygame.K_F5, "Quick save"),
        Command("buttons", pygame.K_F6, "Cursor on the buttons"),
        Command("mute", pygame.K_F8, "Mute"),
        Command("try-out", pygame.K_F9, "Editor to battle, and back"),
        Command("settings", pygame.K_F10, "Settings"),
        Command("full-screen", pygame.K_F11, "Full screen"),
    ),
}
