"""The table on a card that compares a figure's weapons against one foe. Each row is a button."""

from dataclasses import dataclass
from functools import partial

import pygame
from pygame import FRect

from game.analysis.shown_odds import chance_text, percent
from game.battle.figure import Figure
from game.battle.orders import Verb
from game.battle.ruleset import Forecast
from game.content.catalogue.records import Weapon
from game.rules.attack import Attack, damage_roll
from game.rules.segments.odds_cards import dice_text
from game.window.art.brush import CREAM, DIM, GOLD, SKY
from game.window.gui.widgets import Button
from game.window.screens.battle.control import click_orders
from game.window.screens.battle.control.click_orders import MouseTarget, OrderMode
from game.window.screens.battle.control.order_menus import OrderMenus
from game.window.screens.battle.control.order_preview import OrderPreview
from game.window.screens.battle.control.selection import FigureSelection
from game.window.screens.battle.hud.card_rows import INNER, CardRows

_MAX_WEAPONS, _ROW = 5, 23
_NAME_WIDTH = 92
_COLUMNS = (("Hit", 140), ("First", 186), ("Reach", 232), ("Damage", 288))  # each with its middle


@dataclass(frozen=True, slots=True)
class WeaponOption:
    mode: OrderMode
    cells: tuple[str, ...]
    usual: bool  # a click on the foe would use it


class WeaponChoice:
    def __init__(self, selection: FigureSelection, at: MouseTarget, preview: OrderPreview) -> None:
        self.selection, self.at, self.view = selection, at, selection.view
        self.rect = FRect()  # of its rows, as last drawn
        self.options: list[WeaponOption] = []
        act = preview.intent.act
        attacking = act and act.verb in (Verb.STRIKE, Verb.CHARGE, Verb.SHOOT) and act.targets == (at.figure,)
        # An open menu has the number keys, and with a build the weapon makes no difference.
        if (
            act
            and attacking
            and not selection.menu
            and not self.view.rules.build_numbers(self.view.figure(act.who))
        ):
            menus, blow = OrderMenus(selection), Verb.CHARGE if act.verb is Verb.CHARGE else Verb.STRIKE
            figure = self.view.figure(act.who)
            modes = [OrderMode(blow, each.id) for each in menus.weapons(Verb.STRIKE)]
            missiles = (each.id for each in menus.weapons(Verb.SHOOT))
            bows = sorted(missiles, key=lambda title: figure.profile.weapon(title).melee)  # throws come last
            modes += [OrderMode(Verb.SHOOT, title) for title in bows]
            options = (self._option(figure, mode, OrderMode(act.verb, act.using)) for mode in modes)
            usable = list(filter(None, options))[:_MAX_WEAPONS] if modes[1:] else []
            self.options = usable if usable[1:] else []

    def _option(self, figure: Figure, mode: OrderMode, usual: OrderMode) -> WeaponOption | None:
        intent = click_orders.intent_for(self.view, figure, self.at, mode, False)
        forecast = None if intent.refusal else OrderPreview(self.view, intent).forecast
        if not forecast or not forecast.headline or (forecast.obstacle and mode.verb is Verb.SHOOT):
            return None
        weapon, foe = figure.profile.weapon(mode.using or ""), self.view.figure(self.at.figure or "")
        cells = self._cells(Attack(figure, foe, weapon, shot=mode.verb is Verb.SHOOT), forecast)
        return WeaponOption(mode, (_name(weapon, mode), *cells), mode == usual)

    def _cells(self, attack: Attack, forecast: Forecast) -> tuple[str, ...]:
        assert forecast.headline
        weapon, roll = attack.weapon, damage_roll(attack)
        hit = chance_text(forecast.headline.chance, self.view.hides_numbers_of(attack.target.side))
        first = "–" if forecast.first_strike is None else percent(forecast.first_strike)
        feet = max(weapon.ranges) if attack.shot and weapon.ranges else weapon.length
        damage = "none" if roll.immunity else "half " * roll.halved + dice_text(attack)
        return hit, first, f"{feet:g} ft" if feet else "–", damage

    def add_to(self, card: CardRows) -> None:
        card.width = INNER
        card.gap(ruled=True)
        card.add_row(17, partial(self._draw_heading, card), clickable=True)
        for i, option in enumerate(self.options):
            card.lines.append(f"{i + 1} {', '.join(option.cells)}")
            card.add_row(_ROW, partial(self._draw_option, card, i, option), clickable=True)

    def _choose(self, option: WeaponOption) -> None:
        before = self.selection.mode
        self.selection.pick(option.mode)
        self.selection.click(self.at, False)
        if self.selection.mode == option.mode:  # the order was refused
            self.selection.pick(before)

    def _draw_heading(self, card: CardRows, x: float, y: float) -> None:
        card.ui.text("Choose a weapon", x, y + 12, 14, DIM, "MediumItalic")
        for title, middle in _COLUMNS:
            card.ui.text(title, x + middle, y + 12, 14, DIM, "MediumItalic", 0.5)
        self.rect = FRect(x - 14, y, INNER + 28, 17 + _ROW * len(self.options) + 4)
        card.ui.hotspot(self.rect)

    def _draw_option(self, card: CardRows, i: int, option: WeaponOption, x: float, y: float) -> None:
        ui, rect, name = card.ui, FRect(x - 4, y, INNER + 8, _ROW - 2), option.cells[0]
        button = Button(name, partial(self._choose, option), pygame.K_1 + i, on=option.usual)
        hovered = ui.hotspot(rect, button)
        ui.fill(rect, "#54432a" if hovered else "#1f4573" if option.usual else "#30261f", 4)
        if option.usual:
            ui.fill(rect, SKY, 4, 1)
        ui.fill(FRect(x - 1, y + 2, 16, 17), "#17100c", 3)
        ui.text(str(i + 1), x + 7, y + 15, 13, GOLD, "Bold", 0.5)
        ui.text(name, x + 20, y + 15, 15, CREAM, "Bold", room=_NAME_WIDTH)
        for cell, (_, middle), room in zip(option.cells[1:], _COLUMNS, (52, 40, 46, 64), strict=True):
            ui.text(cell, x + middle, y + 15, 15, CREAM, "Medium", 0.5, room)


def _name(weapon: Weapon, mode: OrderMode) -> str:
    return f"throw {weapon.title}" if mode.verb is Verb.SHOOT and weapon.thrown else weapon.title
