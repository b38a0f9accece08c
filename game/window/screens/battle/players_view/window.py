"""The second window, and the monitor that it opens on."""

import pygame

from game.window import display

_TITLE = "Telling Blow: the players' window"
_SHAPE, _MIN_SIZE = (16, 9), (480, 270)
_MOST_OF_DESKTOP = 0.66


class PlayersWindow:
    """Closing only hides it. So it comes back where it was, and its last events can still be told apart."""

    def __init__(self) -> None:
        desktop = pygame.display.get_desktop_sizes()[0]
        fit = _MOST_OF_DESKTOP * min(room / side for room, side in zip(desktop, _SHAPE, strict=True))
        size = round(_SHAPE[0] * fit), round(_SHAPE[1] * fit)
        self.window = display.new_window(_TITLE, size, hidden=True)
        self.window.minimum_size = _MIN_SIZE
        self.is_open = False
        self.full_screen = self._has_own_monitor = self._move_to_other_monitor()

    def open(self) -> None:
        self.window.show()
        self.is_open = True
        if self.full_screen:
            display.set_full_screen(self.window, True)
        if self._has_own_monitor:
            display.main_window().focus()  # a new window takes the keyboard

    def close(self) -> None:
        if self.full_screen:
            display.set_full_screen(self.window, False)
        self.window.hide()
        self.is_open = False

    def toggle_full_screen(self) -> None:
        display.set_full_screen(self.window, not self.full_screen)
        self.full_screen = not self.full_screen

    def _move_to_other_monitor(self) -> bool:
        """Returns whether there is one. pygame gives no monitor's place, so each is found by going there."""
        desktops = pygame.display.get_desktop_sizes()
        if len(desktops) < 2:
            return False
        main = pygame.Rect(display.main_window().position, display.main_window().size)
        try:
            for number, size in reversed(list(enumerate(desktops))):
                self.window.position = (pygame.WINDOWPOS_CENTERED | number,) * 2
                middle = pygame.Rect(self.window.position, self.window.size).center
                if not pygame.Rect((0, 0), size).move_to(center=middle).collidepoint(main.center):
                    return True
        except pygame.error:  # Wayland lets no program place a window
            return False
        return False
