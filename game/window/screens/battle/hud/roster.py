"""The roster: the figures that the viewer knows of, by side, with their health, conditions and orders."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache, partial
from string import digits
from typing import NamedTuple

import pygame
from pygame import FRect

from game.battle.components import Fate, Life, Nerve
from game.battle.viewers import RefereeView
from game.content.phrases import capital
from game.content.scenario.form import MAX_FIGURES
from game.window.art.brush import CREAM, DIM, GOLD
from game.window.art.miniatures import MiniatureRenderer
from game.window.gui import rows
from game.window.gui.lists import Scroller, SearchList
from game.window.gui.side_icons import side_colour, side_icon
from game.window.gui.widgets import Action, Button, Ui
from game.window.keys.mac import shortcut_name
from game.window.screens.battle.hud.figure_card import status_words
from game.window.screens.battle.hud.gauge import gauge_of
from game.window.screens.battle.hud.portrait_cache import PortraitCache
from game.window.screens.battle.hud.roster_cells import RosterEntry, draw_cell
from game.window.screens.battle.hud.roster_layout import HEADER, Density, SideRoom, share_evenly, share_out
from game.window.screens.battle.hud.roster_orders import RosterOrders
from game.window.stage.components import Actor, Seen
from game.window.stage.event_player import EventPlayer
from game.window.stage.life_marks import rounds_left

_MARGIN, _BAR = 8, 14
_CELLS_A_PART = 10  # whole rows, at every density


class SideList(NamedTuple):
    side: str
    standing: list[Actor]  # with fallen heroes and those who may rise, and for a referee with all the rest
    known: int  # with those who are out of the battle
    room: SideRoom
    rect: FRect


def _is_out(actor: Actor) -> bool:
    """Out of the battle, with no life left to save."""
    return actor.life is Life.DEAD or not (actor.fate is Fate.FIGHTING or actor.life)


@lru_cache(maxsize=2 * MAX_FIGURES)
def _name_order(name: str) -> tuple[str, int, str]:
    """Orc 2 comes before Orc 10."""
    stem = name.rstrip(digits)
    return stem, len(name), name


class _RosterSearch(SearchList):
    def starts_with(self, letter: str) -> bool:
        """Only Ctrl+F starts it, since the mouse rests on the roster while letters give orders."""
        return False


class Roster:
    def __init__(
        self,
        ui: Ui,
        miniatures: MiniatureRenderer,
        player: EventPlayer,
        show_sheet: Callable[[str], None],
        orders: RosterOrders | None = None,
    ) -> None:
        """A replay has no `orders`."""
        self.ui, self.miniatures, self.player = ui, miniatures, player
        self._show_sheet, self._orders = show_sheet, orders
        self.rect = FRect()  # as it was last drawn
        self.lists: list[SideList] = []
        self.entries: dict[str, list[RosterEntry]] = {}  # those in view, by side
        self._scrollers = {side: Scroller(ui) for side in player.side_styles}
        self._cells: list[tuple[FRect, str]] = []  # where each figure is drawn
        self._parts: list[tuple[str, FRect, object, Action]] = []  # each is cached by itself
        self._portraits = PortraitCache(ui, miniatures)
        self._listed_for: object = None
        self._placed_for: object = None
        self._revealed: Actor | None = None
        self._search = _RosterSearch(ui, take=lambda index: self._click(self._standing[index], True))
        self._standing: list[Actor] = []

    @property
    def _for_referee(self) -> bool:
        return isinstance(self.player.view, RefereeView)

    @property
    def _has_tool(self) -> bool:
        return bool(self._orders and self._orders.tools.tool)

    @property
    def pointed_at(self) -> Actor | None:
        """The figure under the mouse, or the one that a search has reached."""
        if (found := self._search.current) is not None:
            return self._standing[found]
        mouse = self.ui.mouse
        if self.ui.cursor_on_mat or not self.rect.collidepoint(mouse):
            return None
        names = (name for rect, name in self._cells if rect.collidepoint(mouse))
        return self.player.stage.actors.get(next(names, ""))

    def draw(self, rect: FRect) -> None:
        self.rect, player = rect, self.player
        scrolled = [each.first for each in self._scrollers.values()], self._search.query
        # An actor can change after its event is announced, so the stage is read again when it comes to rest.
        key = player.change_token, player.stage.busy, self._orders and self._orders.state
        place = player.stage, scrolled, rect
        if place != self._placed_for or (key != self._listed_for and self.ui.has_time_for("roster")):
            with self.ui.occasional_work():
                self._placed_for, self._listed_for, self.lists = place, key, self._list_sides()
                self._reveal_selection()
                self.entries = {each.side: list(map(self._entry, self._in_view(each))) for each in self.lists}
                self._lay_out()
        self.ui.panel(rect)
        if not (self._orders and self._orders.selection.menu):  # Ctrl+F is then for the menu
            self._offer_search()
        for name, part_rect, state, draw in self._parts:
            self._portraits.keep(name, part_rect, (state, self._has_tool), draw, rim=2)

    def draw_drag(self) -> None:
        if self._orders:
            self._orders.drag.draw(self._cells)

    def _offer_search(self) -> None:
        foot = self.rect.move_to(h=0).move_to(top=self.rect.bottom)  # the search's box goes above this
        self._search.offer(foot, len(self._standing), lambda index: self._standing[index].name)

    def _list_sides(self) -> list[SideList]:
        """The viewer's own side comes first, and then its allies. A referee has every side and figure."""
        view, styles, referee = self.player.view, self.player.side_styles, self._for_referee
        known = defaultdict[str, list[Actor]](list, {side: [] for side in styles if referee})
        for actor in self.player.stage.actors.values():
            if actor.seen is not Seen.NOWHERE:
                known[actor.side].append(actor)
        sides = sorted(known, key=lambda side: (side != view.side, not view.is_friendly(side), styles[side]))
        listed = ([f for f in known[side] if referee or f.fate is Fate.FIGHTING or f.life] for side in sides)
        standing = [sorted(actors, key=lambda f: (_is_out(f), _name_order(f.name))) for actors in listed]
        self._standing = [each for actors in standing for each in actors]
        if self._search.query:
            self._offer_search()
            found = {self._standing[index].name for index in self._search.matches}
            standing = [[each for each in actors if each.name in found] for actors in standing]
        inner = self.rect.inflate(-2 * _MARGIN, -2 * _MARGIN)
        counts, own = list(map(len, standing)), list(map(view.commands, sides))
        rooms = share_evenly(inner.h, counts) if referee else share_out(inner.h, counts, own)
        lists, top, places = [], inner.top, self._orders.drag.places if self._orders else {}
        for side, actors, room in zip(sides, standing, rooms, strict=True):
            if room.rows < room.density.rows(len(actors)):  # an army: its leaders and casters come first
                actors.sort(key=lambda f: (_is_out(f), not f.profile.leader, not f.profile.caster))
            actors.sort(key=lambda actor: places.get(actor.name, len(places)))
            lists.append(
                SideList(side, actors, len(known[side]), room, inner.move_to(top=top, h=room.height))
            )
            top += room.height
        return lists

    def _reveal_selection(self) -> None:
        """Scroll to a figure when it is newly selected."""
        if not (orders := self._orders):
            return
        actor = self.player.stage.actors.get(next(iter(orders.selection.selected), ""))
        for each in self.lists if actor and actor is not self._revealed else ():
            if (index := next((i for i, one in enumerate(each.standing) if one is actor), None)) is not None:
                scroller, row = self._scrollers[each.side], index // each.room.density.columns
                scroller.first = max(row - each.room.rows + 1, min(scroller.first, row))
        self._revealed = actor

    def _in_view(self, listed: SideList) -> list[Actor]:
        scroller, (density, shown) = self._scrollers[listed.side], listed.room
        scroller.first = first = max(0, min(scroller.first, density.rows(len(listed.standing)) - shown))
        return listed.standing[first * density.columns : (first + shown) * density.columns]

    def _entry(self, actor: Actor) -> RosterEntry:
        orders, fallen = self._orders, actor.life or actor.fate is not Fate.FIGHTING
        hp = actor.hp if actor.life or not fallen else max(0, actor.hp)
        return RosterEntry(
            name=actor.name,
            gauge=gauge_of(self.player.view, actor),
            conditions=() if fallen else tuple(actor.conditions),
            nerve=Nerve.STEADY if fallen else actor.nerve,
            status=(*["out of sight"] * (not actor.in_sight), *status_words(self.player.view, actor)),
            in_sight=actor.in_sight,
            doing=orders.doing(actor) if orders else None,
            selected=bool(orders and orders.is_selected(actor)),
            selectable=bool(orders and orders.can_select(actor)),
            life=(actor.life, rounds_left(actor)) if actor.life else None,
            fate=actor.fate,
            hit_points=(hp, actor.full) if self._for_referee else None,
            outfit=actor.outfit,
        )

    def _lay_out(self) -> None:
        """A list is cached a few rows at a time, since in an army one or another is always changing."""
        self._cells, self._parts = [], []
        for listed in self.lists:
            rect, (density, shown), entries = listed.rect, listed.room, self.entries[listed.side]
            body = FRect(rect.left, rect.top + HEADER, rect.w, rect.h - HEADER)
            standing = sum(f.fate is Fate.FIGHTING and not f.life for f in listed.standing)
            draw: Action = partial(self._draw_header, listed, standing)
            self._add_part(f"header {listed.side}", rect.move_to(h=HEADER), (standing, listed.known), draw)
            if 0 < shown < (total := density.rows(len(listed.standing))):
                scroller = self._scrollers[listed.side]
                draw = partial(scroller.draw_bar, body.copy(), total, shown)
                body.w -= _BAR
                bar = body.move_to(left=body.right, w=_BAR)
                self._add_part(f"bar {listed.side}", bar, (scroller.first, total), draw)
            cells, w = [], body.w / density.columns
            for i, entry in enumerate(entries):
                row, column = divmod(i, density.columns)
                cells.append(
                    (FRect(body.left + column * w, body.top + row * density.height, w, density.height), entry)
                )
            self._cells += [(cell, entry.name) for cell, entry in cells]
            for first in range(0, len(cells), _CELLS_A_PART):
                part = cells[first : first + _CELLS_A_PART]
                bounds = part[0][0].unionall([cell for cell, _ in part])
                self._add_part(
                    f"{first} {listed.side}", bounds, part, partial(self._draw_cells, density, part)
                )

    def _add_part(self, name: str, rect: FRect, state: object, draw: Action) -> None:
        self._parts.append((f"roster {name}", rect, (self, state), draw))

    def _draw_cells(self, density: Density, cells: list[tuple[FRect, RosterEntry]]) -> None:
        for cell, entry in cells:
            actor = self.player.stage.actors[entry.name]
            portrait = draw_cell(self.ui, self.miniatures, cell, density, actor, entry)
            self._add_buttons(cell, portrait, actor, entry)

    def _draw_header(self, listed: SideList, standing: int) -> None:
        ui, rect, style = self.ui, listed.rect, self.player.side_styles[listed.side]
        ui.blit(side_icon(style, ui.px(13)), rect.left + 11, rect.top + 11)
        y = rect.top + 16
        count = f"{standing} of {listed.known}" if standing < listed.known else str(standing)
        ui.text(count, rect.right - 4, y, 15, CREAM if standing else DIM, "Bold", 1)
        room, words = rect.w - 32 - ui.width(count, 15, "Bold"), listed.side.split()
        name = rows.first_fitting(ui, [" ".join(words[i:]) for i in range(len(words))], room, 16, "Bold")
        ui.text(capital(name), rect.left + 22, y, 16, side_colour(style), "Bold", room=room)
        ui.hline(rect.left + 2, rect.top + HEADER - 3, rect.w - 4)
        known = listed.known if self._for_referee else f"the {listed.known} that you know of"
        tip = f"{listed.side}: {standing} still in the battle, of {known}."
        tip += f" {shortcut_name('F')} finds a figure by name."
        ui.hotspot(rect.move_to(h=HEADER), tip=tip)

    def _add_buttons(self, cell: FRect, portrait: FRect, actor: Actor, entry: RosterEntry) -> None:
        """A tool takes any click. Otherwise a portrait selects its figure, and the rest opens the sheet."""
        ui, facts = self.ui, [entry.gauge.text, *entry.status]
        tip = f"{entry.name}: {', '.join(facts)}." + (
            f" {capital(entry.doing.words)}." if entry.doing else ""
        )
        sheet = f"{tip} Click, or press {ui.key_name(pygame.K_x)}, for its sheet."
        select = f"{tip} Click to select it, and again for its sheet."
        if self._orders and entry.name in self._orders.drag.places:
            sheet = select = f"{select} Drag it to change the marching order."
        if self._has_tool:
            sheet = select = f"{tip} Click to use the referee's tool on it."
        rest = FRect(portrait.right, cell.top, cell.right - portrait.right, cell.h)
        spots = [(portrait, entry.name, select if entry.selectable else sheet)]
        for rect, label, words in spots + [(rest, f"About {entry.name}", sheet)] * (rest.w > 1):
            if ui.hotspot(rect, Button(label, partial(self._click, actor, rect is portrait), tip=words)):
                ui.fill(rect, GOLD, 4, 1)

    def _click(self, actor: Actor, on_portrait: bool) -> None:
        """In an exploring party, any part of a row selects its figure, or drags it."""
        if self._orders and self._orders.use_tool(actor):
            return
        if self._orders and actor.name in self._orders.drag.places and self.ui.mouse_down:
            self._orders.drag.press(actor.name, partial(self._select_or_show, actor, True))
        else:
            self._select_or_show(actor, on_portrait)

    def _select_or_show(self, actor: Actor, on_portrait: bool) -> None:
        if not (self._orders and self._orders.click(actor, on_portrait)):
            self._show_sheet(actor.name)
