"""Draws the table, the mat, its doors and the figures, as a camera sees them."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import pygame

from game.battle.components import STANDING, Fate
from game.battle.secrets import found_doors
from game.content.scenario.scenario import Scenario
from game.window.art.mat import Mat, create_mat
from game.window.art.mat.own_picture import PictureMat
from game.window.art.mat.tiles import strips_round
from game.window.frame_requests import ambient
from game.window.gui import icons
from game.window.gui.context import Context
from game.window.stage import draw_features, draw_lights
from game.window.stage.camera import Camera
from game.window.stage.components import Actor, Seen
from game.window.stage.draw_figures import FigureRenderer
from game.window.stage.draw_fog import FogRenderer
from game.window.stage.draw_terrain_signs import draw_signs
from game.window.stage.effect_data import effect_data
from game.window.stage.painted_layout import PaintedLayout
from game.window.stage.stage import Stage

_REPAINT_SECONDS = 0.5  # in which the old mat fades, once a secret door is found
_HEADROOM = 0.4  # squares by which a head stands above its square


class StageRenderer:
    def __init__(self, app: Context, scenario: Scenario, stage: Stage) -> None:
        self.app, self.scenario = app, scenario
        self._painted_layout = PaintedLayout(scenario.layout)
        self.layout = layout = self._painted_layout.of(stage)
        self._old_mat: Mat | None = None
        self._fade_begins = 0.0  # by the stage's time
        self.mat, self.camera = (
            create_mat(layout, scenario.picture, app.image_cache, app.ui.notify),
            Camera(layout),
        )
        self.figure_renderer = FigureRenderer(stage, self.camera, app.miniatures)
        self.camera.figure_boxes = self._figure_boxes
        effect_data()  # load it now, and not at the first blow
        self.fog_renderer = FogRenderer(layout, self.camera)
        self.silent = False  # another stage plays the sounds
        self._scale: float | None = None
        self._ground = pygame.Surface((0, 0))  # reused, since fresh memory is slow to fill
        self._ground_is_cached = False
        self._ground_view: object = None

    @property
    def stage(self) -> Stage:
        return self.figure_renderer.stage

    def set_stage(self, stage: Stage) -> None:
        self.figure_renderer.stage, self._fade_begins = stage, -_REPAINT_SECONDS

    def fit(self, viewport: pygame.Rect, side: str | None) -> None:
        """Set the viewport. The first call frames the figures, or only `side`'s if not all will fit."""
        ui, camera = self.app.ui, self.camera
        room = ui.scale * viewport.w / ui.screen.width  # a tall log takes some of it
        if self._scale is None:
            camera.viewport, seen = viewport, self._in_sight()
            actors = [a for a in seen if a.fate in STANDING] or seen
            points = [a.feet for a in actors] or [camera.centre]
            own = None if side is None else [a.feet for a in actors if a.side == side]
            camera.frame(points, own, ui.scale, bool(self.stage.fog))
        elif viewport != camera.viewport:
            camera.resize(viewport, room / self._scale)
        self._scale = room

    def _in_sight(self) -> list[Actor]:
        return [actor for actor in self.stage.actors.values() if actor.in_sight]

    def _figure_boxes(self) -> list[pygame.FRect]:
        """Of the standing figures and, unless fog hides that, of the places where more will arrive."""
        places = [(a.at, a.span) for a in self._in_sight() if a.fate in STANDING]
        arrived = {a.name for a in self.stage.actors.values() if a.seen is not Seen.NOWHERE}
        due = set() if self.stage.fog else {each.name for each in self.stage.due} - arrived
        places += [(r.at, 1) for side in self.scenario.forces for r in side.recruits if r.name in due]
        return [
            pygame.FRect(x, y - _HEADROOM * span, span, span * (1 + _HEADROOM)) for (x, y), span in places
        ]

    def draw_ground(self, whole_table: bool = True) -> None:
        """Leaves the screen clipped to the viewport, for overlays and then `draw_figures`.

        The table outside the viewport can be left to `docked`.
        """
        screen, camera, fog = self.app.ui.screen, self.camera, self.stage.fog
        self.stage.reduced_motion = reduced = self.app.settings.reduced_motion
        camera.glides = not reduced
        self._repaint_found_doors()
        if self._old_mat:
            self._draw_both_mats(self._old_mat)
        else:
            self._draw_mat(screen.get_rect() if whole_table else camera.viewport.clip(screen.get_rect()))
        screen.set_clip(camera.viewport)
        near = camera.viewport.inflate(6 * camera.square, 6 * camera.square)
        draw_features.draw_floor_features(screen, camera, self.layout, self.stage)
        secret = found_doors(self.stage.features)
        for swing, door in zip(self.stage.doors, self.layout.doors, strict=True):
            start, end = camera.pixel(door.start), camera.pixel(door.end)
            if start != end and near.clipline(start, end) and (not fog or fog.shows(door)):
                openness = swing.open if reduced else swing.openness
                origin = camera.origin_near(door.middle)
                self.mat.draw_door(screen, origin, camera.square, door, openness, swing.door in secret)
        lit = (light for light in self.scenario.lights if not fog or light.at in fog.explored)
        draw_lights.draw_braziers(screen, camera, lit, self.figure_renderer.clock, self.layout)
        if fog:
            self.fog_renderer.draw(screen, fog, self.layout)
        draw_features.draw_known_door_marks(screen, camera, self.layout, self.stage)

    def _repaint_found_doors(self) -> None:
        if (layout := self._painted_layout.of(self.stage)) is self.layout:
            return
        self.layout, self._ground_is_cached = layout, False
        if isinstance(self.mat, PictureMat):
            self.mat.repaint(layout)
        else:
            self._old_mat, self.mat = self._old_mat or self.mat, Mat(layout, self.app.image_cache)
            self._fade_begins = self.stage.time

    def _draw_both_mats(self, old: Mat) -> None:
        """The old mat stays until the new one is painted, so that no stand-in flashes."""
        screen, camera = self.app.ui.screen, self.camera
        self._draw_table(screen.get_rect())
        was_painted = draw_mat(screen, old, camera)
        before = screen.copy()
        self._draw_table(screen.get_rect())
        if not draw_mat(screen, self.mat, camera):
            self._fade_begins = self.stage.time
        elif self.stage.reduced_motion:
            was_painted = False
        faded = (self.stage.time - self._fade_begins) / _REPAINT_SECONDS
        if was_painted and faded < 1:
            before.set_alpha(round(255 * (1 - faded)))
            screen.blit(before, (0, 0))
        else:
            self._old_mat = None

    def draw_figures(self, seconds: float) -> None:
        """Also plays the sounds made since the last call."""
        self._play_sounds()
        self.figure_renderer.clock += 0 if self.stage.reduced_motion else ambient(seconds)
        self.figure_renderer.draw(self.app.ui.screen)
        draw_features.draw_looted(self.app.ui.screen, self.camera, self.stage)
        for actor in self.stage.actors.values() if self.scenario.dark else ():
            burns = actor.profile.light and not actor.profile.holds_light
            if burns and actor.in_sight and actor.fate is Fate.FIGHTING:
                hand = actor.chest[0] + (0.36 if actor.looks_left else -0.36), actor.chest[1] - 0.15
                draw_lights.draw_flame(self.app.ui.screen, self.camera, hand, self.figure_renderer.clock, 0.7)

    def finish(self) -> None:
        ui = self.app.ui
        ui.screen.set_clip(None)
        edge = icons.tint(ui.screen.width, max(1, ui.px(1)), "#120c08", 1)
        ui.put(edge, edge.get_rect(top=self.camera.viewport.bottom))

    @contextmanager
    def docked(self) -> Iterator[None]:
        """In place of `finish`, for the panels that lie round the viewport. See `Ui.docked`."""
        with self.app.ui.docked(self.camera.viewport, self.app.table):
            self.finish()
            yield

    def _play_sounds(self) -> None:
        viewport = self.camera.viewport
        for name, at in () if self.silent else self.stage.sounds.items():
            across = self.camera.pixel(at)[0] - viewport.centerx if at else 0
            self.app.sound.play(name, 2 * across / viewport.w)
        self.stage.sounds.clear()

    def _draw_table(self, area: pygame.Rect) -> bool:
        """Draws only the part that the map will not cover. False while the table is still being painted."""
        screen, camera = self.app.ui.screen, self.camera
        size = self.layout.width * camera.exact_square, self.layout.height * camera.exact_square
        hidden = camera.viewport.clip(camera.origin, size)
        painted = True
        may_have_holes = isinstance(self.mat, PictureMat)
        for strip in [area] if may_have_holes else strips_round(hidden, area):
            screen.set_clip(strip)
            painted = self.app.draw_table()
        screen.set_clip(None)
        return painted

    def _draw_mat(self, area: pygame.Rect) -> None:
        """Once the table and the mat are painted and the view is still, a cached copy of both is quicker."""
        screen, camera = self.app.ui.screen, self.camera
        view = (screen.size, area, camera.origin, camera.exact_square, camera.viewport)
        if self._ground_is_cached and view == self._ground_view:
            _copy(self._ground, screen.subsurface(area))
            return
        painted = self._draw_table(area) & draw_mat(screen, self.mat, camera)
        if isinstance(self.mat, PictureMat) and not self.mat.painted:
            screen.set_clip(camera.viewport)
            draw_signs(screen, camera, self.layout)
            screen.set_clip(None)
        self._ground_is_cached = painted and view == self._ground_view
        if self._ground_is_cached and self._ground.size == area.size:
            _copy(screen.subsurface(area), self._ground)
        elif self._ground_is_cached:
            self._ground = screen.subsurface(area).copy()
        self._ground_view = view


def draw_mat(screen: pygame.Surface, mat: Mat | PictureMat, camera: Camera) -> bool:
    """Returns whether it is finished painting."""
    return mat.draw(screen, camera.origin, camera.exact_square, camera.viewport, camera.zooming)


def _copy(picture: pygame.Surface, to: pygame.Surface) -> None:
    """A blit of this size bypasses the processor's cache, which slows all that is then drawn on it."""
    if picture.get_bytesize() == 4 and picture.get_masks() == to.get_masks():
        np.copyto(pygame.surfarray.pixels2d(to), pygame.surfarray.pixels2d(picture))
    else:
        to.blit(picture, (0, 0))
