"""`PlayersScreens`: the second window and the turned screen, and the input that belongs to each.

The frame loop makes it at the start, so whatever loads the engine is imported on use.
"""

from functools import partial
from typing import TYPE_CHECKING

import pygame

from game.window.art.brush import DIM, GOLD
from game.window.gui.context import Context
from game.window.gui.overlay import Overlay
from game.window.gui.widgets import Button
from game.window.keys.commands import BATTLE
from game.window.keys.keymap import normalised_key
from game.window.screens.battle.players_view.dialog import PlayersDialog
from game.window.screens.battle.players_view.large_ui import LargeUi
from game.window.screens.battle.players_view.turned_screen import TURN_KEY, TurnedScreen
from game.window.screens.battle.players_view.window import PlayersWindow

if TYPE_CHECKING:
    from game.window.screens.battle.players_view.follower import BattleFollower
    from game.window.screens.battle.scene import BattleScene

_FRAME_TIME = 1 / 40  # seconds; the second window is drawn in every other frame of sixty
_CARD_COLOUR = "#151116"


class PlayersScreens:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.window: PlayersWindow | None = None
        self.turned_screen = TurnedScreen(context)
        self.scene: BattleScene | None = None  # of the refereed battle that is open
        self.follower: BattleFollower | None = None  # made when the players first look
        self._chosen: tuple[str, str] | None = None  # a scenario's name, and the side picked for its party
        self._undrawn = 0.0  # seconds since the second window was drawn

    @property
    def window_is_open(self) -> bool:
        return bool(self.window and self.window.is_open)

    @property
    def is_watched(self) -> bool:
        return self.window_is_open or self.turned_screen.is_turned

    @property
    def party(self) -> str:
        from game.match.party_side import party_side  # loads the engine

        assert self.scene
        scenario = self.scene.match.scenario
        picked = (force for force in scenario.forces if (scenario.name, force.name) == self._chosen)
        side = next(picked, None) or party_side(self.scene.match)
        assert side
        return side.name

    def open_window(self) -> None:
        try:
            self.window = self.window or PlayersWindow()
            self.window.open()
        except pygame.error as error:
            self.context.ui.notify(f"The players' window cannot be opened ({error}).")
        self._undrawn = _FRAME_TIME
        if self.follower:
            self.follower.in_window.forget_announcements()

    def toggle_turned(self) -> None:
        self.turned_screen.turn(not self.turned_screen.is_turned)
        if self.follower:
            self.follower.turned.forget_announcements()

    # Input.

    def is_in_window(self, event: pygame.Event) -> bool:
        return bool(self.window and getattr(event, "window", None) is self.window.window)

    def take_event(self, event: pygame.Event) -> bool:
        """Returns True if the event is not for the referee's screen."""
        if self.is_in_window(event):
            self._handle_in_window(self._translated(event))
            return True
        if not self.scene:
            return False
        event = self._translated(event)
        if self.turned_screen.is_turn_key(event):
            self.toggle_turned()
            return True
        if not self.turned_screen.blocks(event, self.scene):
            return False
        if self.follower:
            self.follower.turned.framing.handle(event)
        return True

    def _translated(self, event: pygame.Event) -> pygame.Event:
        if event.type not in (pygame.KEYDOWN, pygame.KEYUP):
            return event
        pressed = normalised_key(event)
        key = self.context.ui.keymap.translate(pressed, BATTLE)
        return pygame.Event(event.type, event.dict | {"key": key, "pressed": pressed})

    def _handle_in_window(self, event: pygame.Event) -> None:
        if not (self.window and self.window.is_open):
            return
        key = event.key if event.type == pygame.KEYDOWN else None
        if event.type == pygame.WINDOWCLOSE:
            self.window.close()
        elif key == pygame.K_F11 or (key == pygame.K_ESCAPE and self.window.full_screen):
            self._toggle_full_screen()
        elif self.follower and self.scene:
            self.follower.in_window.framing.handle(event)

    def _toggle_full_screen(self) -> None:
        try:
            if self.window:
                self.window.toggle_full_screen()
        except pygame.error as error:
            self.context.ui.notify(f"The players' window cannot be changed ({error}).")

    # The frame.

    def begin_frame(self, display: pygame.Surface) -> pygame.Surface:
        """Returns the surface for the referee's screen, which is not the display while that is turned."""
        self._follow_the_stack()
        return self.turned_screen.surface_for_scenes(display)

    def update(self, seconds: float) -> None:
        """Call it once the top scene has had its frame."""
        self._follow_the_stack()
        if self.scene and self.follower:
            self.follower.update(seconds, self.is_watched)
        if self.turned_screen.is_turned and self.scene and self.follower:
            self.turned_screen.draw(self.follower, seconds)
        self._undrawn += seconds
        if self.window and self.window.is_open and self._undrawn >= _FRAME_TIME:
            self._draw_window(self.window.window)

    def _draw_window(self, window: pygame.Window) -> None:
        screen, seconds, self._undrawn = window.get_surface(), self._undrawn, 0
        if self.scene and self.follower:
            asked = self.follower.party_dice
            self.follower.in_window.draw(screen, seconds, asked=asked[1] if asked else None)
        else:
            ui = LargeUi(screen, self.context.settings)
            ui.begin(screen)
            screen.set_clip(None)
            screen.fill(_CARD_COLOUR)
            x, y = ui.area.center
            ui.text("Telling Blow", x, y - 10, 56, GOLD, "Title", 0.5)
            ui.text("Waiting for the referee", x, y + 40, 24, DIM, "MediumItalic", 0.5)
        window.flip()

    def _follow_the_stack(self) -> None:
        self.scene = scene = self._refereed_scene()
        if not scene:
            self.turned_screen.turn(False)
            if not self.context.scenes.battle:
                self.follower = None
            return
        if self._turn_button not in scene.tools.extra_buttons:
            scene.tools.extra_buttons += [self._turn_button, self._window_button]
        scene.renderer.silent = self.is_watched
        old = self.follower
        if old and old.scene is scene and old.playback.is_current:
            return
        if old or self.is_watched:
            self._make_follower(scene)

    def _make_follower(self, scene: "BattleScene") -> None:
        from game.window.screens.battle.players_view.follower import BattleFollower  # loads the engine

        self.follower = BattleFollower(scene, self.party, self.follower)

    def _refereed_scene(self) -> "BattleScene | None":
        """It may be under dialogs, but not under another screen, such as a replay."""
        history = self.context.scenes.battle
        if not history or not history.match.referee:
            return None
        from game.window.screens.battle.scene import BattleScene  # loads the engine

        scene = next(each for each in self.context.scenes if not isinstance(each, Overlay))
        return scene if isinstance(scene, BattleScene) else None

    # The referee's buttons.

    def _turn_button(self) -> Button:
        key = self.context.ui.key_name(TURN_KEY)
        tip = f"Show the party's view on this screen. Only {key} turns it back."
        return Button("Turn the screen", self.toggle_turned, TURN_KEY, tip=tip)

    def _window_button(self) -> Button:
        tip = "Show the party's view on a second screen, and choose which side is the party."
        dialog = partial(PlayersDialog, self.context, self._side_buttons, self._window_buttons)
        return Button("Players' window", lambda: dialog().show(), tip=tip, on=self.window_is_open)

    def _side_buttons(self) -> list[Button]:
        sides, party = list(self.scene.playback.side_styles) if self.scene else [], self.scene and self.party
        return [Button(side, partial(self._choose, side), on=side == party) for side in sides]

    def _choose(self, side: str) -> None:
        if self.scene and side != self.party:
            self._chosen, self.follower = (self.scene.match.scenario.name, side), None

    def _window_buttons(self) -> list[Button]:
        if not (self.window and self.window.is_open):
            return [Button("Open the window", self.open_window, pygame.K_o, main=True)]
        full = Button("Full screen", self._toggle_full_screen, pygame.K_f, on=self.window.full_screen)
        return [full, Button("Close the window", self.window.close, pygame.K_c)]
