"""The main window while it shows the players' view.

The referee's scenes run as usual, but on a surface that is never shown, and get almost no input.
"""

from typing import TYPE_CHECKING

import pygame

from game.window.display import surface
from game.window.gui.context import Context
from game.window.gui.scenes import Scene
from game.window.gui.widgets import is_shortcut
from game.window.keys.commands import BATTLE

if TYPE_CHECKING:
    from game.window.screens.battle.players_view.follower import BattleFollower
    from game.window.screens.battle.scene import BattleScene

TURN_KEY = pygame.K_F7
_INPUT = (
    pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTINPUT, pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN,
    pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL, pygame.DROPFILE, pygame.TEXTEDITING,
)  # fmt: skip
_HARMLESS_KEYS = (pygame.K_F5, pygame.K_F8, pygame.K_F11)  # quick save, mute and full screen
_LEAVING_KEYS = (pygame.K_F1, pygame.K_F9, pygame.K_F10)  # from a dialog to another scene


class TurnedScreen:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.is_turned = False
        self._hidden: pygame.Surface | None = None
        self._shared_dialog: Scene | None = None  # as of the last frame
        self._key_is_down = False  # a held key repeats while a field has the focus

    def turn(self, to_players: bool) -> None:
        if to_players and not self.is_turned:
            self._shared_dialog = None
            self.context.ui.focus_on(None)
            pygame.event.post(pygame.Event(pygame.WINDOWFOCUSLOST))  # the scene will miss the key releases
        self.is_turned = to_players

    def is_turn_key(self, event: pygame.Event) -> bool:
        if event.type not in (pygame.KEYDOWN, pygame.KEYUP) or event.key != TURN_KEY:
            return False
        if self.context.ui.focus and getattr(event, "unicode", "").isprintable() and event.pressed < 128:
            return False  # it has been bound to a letter, which is being typed
        repeats = self._key_is_down and bool(self.context.ui.focus)
        self._key_is_down = event.type == pygame.KEYDOWN
        return self._key_is_down and not repeats

    def blocks(self, event: pygame.Event, scene: "BattleScene") -> bool:
        """Whether to keep the event from the referee's scenes."""
        if not self.is_turned or event.type not in _INPUT:
            return False
        key = event.key if event.type == pygame.KEYDOWN else None
        if self._shared_dialog is self.context.scenes.top:
            return key in _LEAVING_KEYS or event.type == pygame.DROPFILE
        if key == pygame.K_z and is_shortcut(event):  # correct a die
            return not (self.context.scenes.top is scene and scene.playback.history.undo.last_dice())
        return key not in _HARMLESS_KEYS and not (key == pygame.K_SPACE and self._can_play_on(scene))

    def surface_for_scenes(self, display: pygame.Surface) -> pygame.Surface:
        if not self.is_turned:
            self._hidden = None
            return display
        if not self._hidden or self._hidden.size != display.size:
            self._hidden = display.copy()
        return self._hidden

    def draw(self, follower: "BattleFollower", seconds: float) -> None:
        display, picture, asked = surface(), follower.turned, follower.party_dice
        self._shared_dialog = asked[0] if asked else None
        if not asked:
            picture.draw(display, seconds, self._hint(follower.scene))
            return
        picture.draw(display, seconds, under_dialog=True)
        ui, (prompt, words) = self.context.ui, asked
        ui.scale, ui.area = picture.ui.scale, picture.beside_roster  # until the next frame, for the mouse
        hidden, ui.screen, ui.hotspots = ui.screen, display, []  # the referee's buttons cannot be seen
        prompt.draw_panel(words, has_menu=False)
        ui.screen = hidden

    def _can_play_on(self, scene: "BattleScene") -> bool:
        button = self.context.ui.button_for(pygame.K_SPACE)
        is_on_top = self.context.scenes.top is scene
        return is_on_top and bool(button and not button.refusal) and not scene.playback.over

    def _hint(self, scene: "BattleScene") -> str:
        keymap, playback = self.context.ui.keymap, scene.playback
        space, back = keymap.name(pygame.K_SPACE, BATTLE), f"{keymap.name(TURN_KEY, BATTLE)}: turn back"
        if self.context.scenes.top is scene and not (playback.waiting or playback.over):
            return back
        if not self._can_play_on(scene):
            return back if playback.over else f"Waiting for the referee   ·   {back}"
        again = " again" * bool(scene.selection.confirmations.open)
        return f"{space}{again}: play on   ·   {back}"
