"""The map of the story: scrolling it, selecting its cards, and linking them by dragging."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import FRect

from game.campaign.autoplay import CampaignTally
from game.editing.campaign.draft import KeyPath
from game.editing.campaign.problems import CampaignProblem
from game.editing.campaign.story_edits import StoryLink, can_link
from game.window.art.brush import BRASS, Point
from game.window.gui.widgets import Button
from game.window.screens.campaign_editor import map_drawing
from game.window.screens.campaign_editor.map_geometry import MapGeometry, curve, link_kinds
from game.window.screens.campaign_editor.story_actions import StoryActions

_WHEEL_STEP, _EDGE, _EDGE_SPEED = 90, 36, 700  # a drag within _EDGE of the map's edge scrolls it
_PORT_TIP = "Drag to a card to link it, or to unlink it. Click for a list."


class StoryMap:
    def __init__(self, actions: StoryActions) -> None:
        self.state, self.ui, self._actions = actions.state, actions.ui, actions
        self.view = FRect(0, 0, 600, 600)
        self._scroll = pygame.Vector2()
        self._geometry: tuple[object, MapGeometry] | None = None
        self._linking: tuple[KeyPath, str] | None = None
        self._panning = False
        self._revealed: object = None

    @property
    def geometry(self) -> MapGeometry:
        key = self.state.draft, self.view.w
        if not self._geometry or self._geometry[0] != key:
            self._geometry = key, MapGeometry(*key)
        return self._geometry[1]

    @property
    def _origin(self) -> Point:
        return self.view.left - self._scroll.x, self.view.top - self._scroll.y

    def _card_under_mouse(self) -> KeyPath | None:
        cards = self.geometry.cards.items() if self.view.collidepoint(self.ui.mouse) else ()
        return next(
            (card for card, rect in cards if rect.move(self._origin).collidepoint(self.ui.mouse)), None
        )

    # Input.

    def release(self) -> None:
        self._linking, self._panning = None, False

    def handle(self, event: pygame.Event) -> None:
        on_map = self.view.collidepoint(self.ui.mouse)
        match event.type:
            case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT:
                self._panning = on_map
            case pygame.MOUSEMOTION if self._panning:
                self._scroll -= pygame.Vector2(event.rel) / self.ui.scale
            case pygame.MOUSEWHEEL if on_map:
                pan = pygame.Vector2(event.pan) / self.ui.scale
                self._scroll += pan or (0, -event.y * _WHEEL_STEP)  # the map has no zoom
            case pygame.MOUSEBUTTONUP:
                self._drop()
            case pygame.WINDOWFOCUSLOST:
                self.release()
            case pygame.KEYDOWN if event.key == pygame.K_ESCAPE:
                self.release()

    def _start_link(self, card: KeyPath, kind: str) -> None:
        self._linking = card, kind

    def _drop(self) -> None:
        linking, target = self._linking, self._card_under_mouse()
        self.release()
        if not linking or target is None or linking[0] not in self.geometry.cards:
            return
        if target == linking[0]:
            self._actions.choose_link(*linking)
        elif can_link(link := StoryLink(*linking, target)):
            self._actions.toggle_link(link)
        else:
            self.ui.notify("The start leads to battles, and a battle to other battles or to endings.")

    def step(self, dx: int, dy: int) -> None:
        """Select the next card in a direction."""
        geometry, card = self.geometry, self.state.card
        depth = next(i for i, row in enumerate(geometry.rows) if card in row)
        row = geometry.rows[max(0, min(len(geometry.rows) - 1, depth + dy))]
        if dx:
            self.state.go_to(row[max(0, min(len(row) - 1, row.index(card) + dx))])
        else:
            x = geometry.cards[card].centerx
            self.state.go_to(min(row, key=lambda each: abs(geometry.cards[each].centerx - x)))

    # Drawing.

    def _update_scroll(self, seconds: float) -> None:
        geometry, card, view = self.geometry, self.state.card, self.view
        if self._revealed != (wanted := (card, tuple(geometry.cards[card]))):
            self._revealed = wanted
            self._scroll.x = (geometry.size[0] - view.w) / 2
            shown = FRect(self._scroll, view.size)
            rect = geometry.cards[card].inflate(40, 120).clip(FRect((0, 0), geometry.size))
            self._scroll += pygame.Vector2(rect.topleft) - rect.clamp(shown).topleft
        for axis in (0, 1):
            mouse = self.ui.mouse[axis] - view.topleft[axis]
            if self._linking:
                self._scroll[axis] += (
                    ((mouse > view.size[axis] - _EDGE) - (mouse < _EDGE)) * _EDGE_SPEED * seconds
                )
            self._scroll[axis] = max(0, min(geometry.size[axis] - view.size[axis], self._scroll[axis]))

    def draw(
        self, view: FRect, seconds: float, problems: Sequence[CampaignProblem], tally: CampaignTally | None
    ) -> None:
        ui, state, self.view = self.ui, self.state, view
        self._update_scroll(seconds)
        pointed = self._card_under_mouse()
        shown = self.geometry, self._origin, state.card, state.files.stamps, problems, tally, pointed
        ui.cached("story map", view, shown, partial(self._draw, problems, tally, pointed), 0)
        if self._linking and self._linking[0] in self.geometry.cards:
            start = self.geometry.port(*self._linking).move(self._origin).midbottom
            ui.screen.set_clip(ui.pixels(view))
            map_drawing.draw_arrow(ui, [start, *curve(start, ui.mouse)], self._linking[1], True)
            ui.screen.set_clip(None)

    def _draw(
        self, problems: Sequence[CampaignProblem], tally: CampaignTally | None, pointed: KeyPath | None
    ) -> None:
        ui, state, geometry, (x, y) = self.ui, self.state, self.geometry, self._origin
        ui.screen.set_clip(ui.pixels(self.view))
        ui.fill(self.view, map_drawing.BACKGROUND)
        strong = {link for link in geometry.arrows if link.source in (state.card, pointed)}
        for link in sorted(geometry.arrows, key=strong.__contains__):
            points = geometry.arrows[link]
            top, bottom = sorted((points[0][1] + y, points[-1][1] + y))
            if top < self.view.bottom and bottom > self.view.top:
                map_drawing.draw_arrow(ui, [(a + x, b + y) for a, b in points], link.kind, link in strong)
        faults: dict[KeyPath, bool] = {}
        for each in problems:
            card = each.at[:2] if each.at[:2] in geometry.cards else ()
            faults[card] = faults.get(card, False) or each.blocks_play
        linked = {(link.source, link.kind) for link in geometry.arrows}
        for card, place in geometry.cards.items():
            if not (rect := place.move(x, y)).colliderect(self.view):
                continue
            button = Button(
                state.title_of(card), partial(state.go_to, card), tip=map_drawing.card_tip(card, tally)
            )
            ui.hotspot(rect.clip(self.view), button)
            map_drawing.draw_card(state, card, rect, card == pointed, faults.get(card), tally)
            for kind in link_kinds(card):
                port = geometry.port(card, kind).move(x, y)
                label = f"Link {card[1]} {kind}" if card else "Link the start"
                drag = Button(label, partial(self._start_link, card, kind), tip=_PORT_TIP)
                lit = port.colliderect(self.view) and ui.hotspot(port.clip(self.view), drag)
                map_drawing.draw_port(ui, port, kind, (card, kind) in linked, lit)
        self._draw_scroll_marks()
        ui.screen.set_clip(None)

    def _draw_scroll_marks(self) -> None:
        view, (w, h), (x, y) = self.view, self.geometry.size, self._scroll
        if h > view.h:
            self.ui.fill(FRect(view.right - 5, view.top + view.h * y / h, 4, view.h * view.h / h), BRASS, 2)
        if w > view.w + 1:
            self.ui.fill(FRect(view.left + view.w * x / w, view.bottom - 5, view.w * view.w / w, 4), BRASS, 2)
