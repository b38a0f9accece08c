"""The Context that all scenes share, and the interfaces of its services."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import pygame

from game.content.files.errors import Problem
from game.content.files.writing import UserFile
from game.window.art.image_cache import ImageCache
from game.window.art.mat import TableJob
from game.window.art.miniatures import MiniatureRenderer
from game.window.audio.mixer import SoundMixer
from game.window.gui.scenes import SceneStack
from game.window.gui.widgets import Action, Button, Ui
from game.window.settings import SPEED_NAMES, Settings

if TYPE_CHECKING:
    from game.battle.viewers import Viewer
    from game.content.campaign.campaign import Campaign
    from game.editing.scenario.document import ScenarioDocument
    from game.match.history import BattleHistory
    from game.match.setup import Match


class Navigator(Protocol):
    """Lets a scene open another scene that it may not import."""

    @property
    def editor_button(self) -> Button | None:
        """The button that returns to the editor, while a scenario is being tried out."""

    # These push a scene over the current one.
    def show_help(self) -> None: ...
    def show_settings(self) -> None: ...
    def show_editor(self, document: "ScenarioDocument | None" = None) -> None: ...
    def show_campaign_editor(self, path: Path | None = None) -> None: ...
    def show_replay(self, history: "BattleHistory", viewer: "Viewer | None" = None) -> None: ...
    def watch_save(self, path: Path) -> None: ...
    def start_battle(self, match: "Match") -> None: ...
    def try_out(self, match: "Match") -> None: ...
    def show_campaign(self, campaign: "Campaign") -> None: ...

    # These first close the open scenes.
    def show_main_menu(self) -> None: ...
    def show_scenarios(self) -> None: ...
    def load_save(self, path: Path) -> None: ...
    def load_company(self, path: Path) -> None: ...
    def edit_file(self, path: Path) -> None: ...
    def quit(self) -> None: ...


class Saver(Protocol):
    """Saves the battle that is being played."""

    def quick_save(self) -> None: ...
    def save_as(self, name: str, replaced: UserFile | None) -> None: ...
    def save_then(self, leave: Action) -> None: ...
    def flush(self) -> None: ...


class Context:
    navigator: Navigator  # both need the context, so App sets them after creating it
    saver: Saver

    def __init__(self, screen: pygame.Surface, image_cache: ImageCache, settings: Settings) -> None:
        self.image_cache, self.miniatures = image_cache, MiniatureRenderer(image_cache)
        self.settings, self.ui, self.sound = settings, Ui(screen, settings), SoundMixer(settings)
        self.ui.begin(screen)  # sets the scale, which a scene that opens before the first frame needs
        self.ui.play_click = partial(self.sound.play, "click")
        self.scenes = SceneStack(self.ui)
        self.running = True

    @property
    def speed(self) -> int:
        """An index into SPEED_NAMES."""
        return SPEED_NAMES.index(self.settings.speed)

    @speed.setter
    def speed(self, index: int) -> None:
        self.settings.speed = SPEED_NAMES[index % len(SPEED_NAMES)]

    def warn(self, warning: Problem) -> None:
        self.ui.notify(str(replace(warning, source=Path(warning.source).name)))

    @property
    def table(self) -> pygame.Surface:
        """The wooden background, which is coarse until it has been painted."""
        return self.image_cache.get_or_coarse(TableJob(self.ui.screen.size))

    def draw_table(self) -> bool:
        """Draw the wooden background. Returns False while its image is still being painted."""
        screen = self.ui.screen
        screen.blit(self.table, (0, 0))
        return self.image_cache.peek(TableJob(screen.size)) is not None
