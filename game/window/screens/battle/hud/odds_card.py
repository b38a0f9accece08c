"""The card beside the mouse: the odds of what a click would order, and a monster's reasons."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial

import pygame
from pygame import FRect

from game.ai.levels import DEFAULT_LEVEL
from game.battle.components import SEGMENTS
from game.battle.ruleset import Forecast, Odds
from game.battle.view import View
from game.board.paths import path_length
from game.rules.attack import front_ac
from game.window.art.brush import CREAM, DIM, GOLD, SKY
from game.window.gui.text_rendering import Face
from game.window.gui.widgets import Ui
from game.window.screens.battle.control.selection import Preview
from game.window.screens.battle.hud.figure_card import outline, plight
from game.window.screens.battle.hud.log import FOE
from game.window.stage.components import Actor

WIDTH, PAD = 310, 16
_MOST_LISTED, _MOST_NAMED = 8, 4
ALARM = "#ff9a86"
Row = tuple[float, Callable[[float, float], object]]  # its height, and how to draw it at x and y


def percent(chance: Fraction) -> str:
    """Rounding never makes a thing look certain or impossible when it is not."""
    if 0 < chance < Fraction(1, 100) or Fraction(99, 100) < chance < 1:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{float(chance):.0%}"


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:].rstrip('.')}."


class HoverCard:
    def __init__(self, ui: Ui, view: View, previews: list[Preview], actor: Actor | None) -> None:
        self.ui, self.view = ui, view
        self.rows: list[Row] = []
        self.width = 0.0  # of what it holds
        self.lines: list[str] = []  # all that it says
        if len(previews) > 1:
            self._group(previews)
        elif previews:
            self._order(previews[0])
        if actor:
            self._figure(actor)

    def remark(self, text: str) -> None:
        self._gap(ruled=True)
        self._text(text, 16, FOE, "Bold")

    def _text(self, text: str, size: int = 15, colour: str = DIM, face: Face = "MediumItalic") -> None:
        self.lines.append(text)
        for line in self.ui.wrap(text, WIDTH - 2 * PAD, size, face) if text else ():
            self.width = max(self.width, self.ui.width(line, size, face))
            self.rows.append((size + 3, partial(self._write, line, size, colour, face)))

    def _write(self, text: str, size: int, colour: str, face: Face, x: float, y: float) -> None:
        self.ui.text(text, x, y + size - 1, size, colour, face)

    def _gap(self, ruled: bool = False) -> None:
        if self.rows:
            self.rows.append(
                (11 if ruled else 5, lambda x, y: self.ui.rule(x, y + 6, self.width) if ruled else None)
            )

    def _order(self, preview: Preview) -> None:
        intent = preview.intent
        if intent.refusal:
            self._text(intent.refusal, 16, ALARM, "Bold")
        elif preview.forecast:
            self._forecast(preview.forecast)
        elif intent.go:
            self._move(preview)

    def _group(self, previews: list[Preview]) -> None:
        willing = [each for each in previews if not each.intent.refusal]
        leaving = any(each.intent.go and each.intent.go.leave for each in willing)
        self._text(f"{'Leave the field' if leaving else 'Orders'}: {len(willing)} figures", 17, SKY, "Title")
        acting = [each for each in willing if each.intent.act]
        # A forecast is slow, so only those that are listed are made.
        listed = [(each, card) for each in acting[:_MOST_LISTED] if (card := each.forecast) and card.odds]
        for preview, card in listed:
            label = f"{preview.intent.who}: {card.title.split()[0].lower()}"
            self._add_odds(replace(card.odds[0], label=label, breakdown=""))
        if listed and acting[_MOST_LISTED:]:
            self._text("and others")
        if not all(card.odds[0].chance for _, card in listed):
            self._gap()
            self._text("At 0%, no roll is good enough.", 16, ALARM, "Bold")
        if provoking := [each.intent.who for each in willing if any(s.provokes for s in each.stretches)]:
            rest = len(provoking[_MOST_NAMED:])
            names = ", ".join(provoking[:_MOST_NAMED]) + f" and {rest} more" * bool(rest)
            self._gap()
            self._text(f"Gives a foe an opening: {names}.", 16, ALARM, "Bold")
        if refusals := [each.intent.refusal for each in previews if each.intent.refusal]:
            self._text(f"{len(refusals)} cannot. {refusals[0]}", 16, ALARM, "Bold")

    def _add_odds(self, odds: Odds) -> None:
        self.width = WIDTH - 2 * PAD
        self.lines.append(f"{odds.label} {percent(odds.chance)}")
        self._gap()
        self.rows.append((20, partial(self._odds, odds)))
        self._text(odds.breakdown)

    def _move(self, preview: Preview) -> None:
        view, go, stretches = preview.view, preview.intent.go, preview.stretches
        assert go
        figure = view.figure(go.who)
        squares = [each.to for each in stretches[: len(stretches) - go.leave]]
        feet = path_length(view.board, figure.at, squares, figure.profile.span, figure.can_fly)
        door = "" if go.door is None else "Close the door" if go.shut else "Open the door"
        self._text(
            door
            or ("Leave the field" if go.leave else f"{'Back away' if go.backing else 'Move'} {feet:g} ft"),
            17,
            SKY,
            "Title",
        )
        if stretches:
            rounds, segment = divmod(stretches[-1].segment - 1, SEGMENTS)
            later = (
                "" if not rounds else " of the next round" if rounds == 1 else f", {rounds} rounds from now"
            )
            unsure = " at the soonest" if view.clock.declaring and view.plan(figure).act else ""
            self._text(f"There in segment {segment + 1}{later}{unsure}.")
        steps = zip((figure.at, *squares), squares, strict=False)
        if door or any(view.board.steps(a, figure.profile.span)[b].door is not None for a, b in steps):
            self._text("A door takes a segment.")
        if go.backing:
            self._text("At half rate, and no free blows. A foe may follow and strike as usual.")
        if preview.intent.first:
            self._text("This takes back its action.", colour=ALARM)
        if foes := sorted({name for each in stretches for name in each.provokes}):
            self._text(f"Gives an opening at +4 to {', '.join(foes[:4])}.", 16, ALARM, "Bold")

    def _forecast(self, forecast: Forecast) -> None:
        self.width = WIDTH - 2 * PAD
        self._text(forecast.title, 17, FOE, "Title")
        if forecast.obstacle:
            self._text(_sentence(forecast.obstacle), 16, ALARM, "Bold")
        if forecast.warning:
            self._text(_sentence(forecast.warning), 18, ALARM, "Bold")
        for i, odds in enumerate(forecast.odds):
            if i == 0 and forecast.needs is not None:
                self.lines.append(f"{odds.label} {percent(odds.chance)}")
                self.rows.append((52, partial(self._headline, forecast)))
                self._text(odds.breakdown)
            else:
                self._add_odds(odds)
        for note in forecast.notes:
            self._gap()
            self._text(note, 15, GOLD, "Medium")
        if forecast.assumes:
            self._gap()
            for assumption in forecast.assumes:
                self._text(f"Assumes {assumption}.", 14, "#9fb4c8")

    def _headline(self, forecast: Forecast, x: float, y: float) -> None:
        ui, w, hit = self.ui, WIDTH - 2 * PAD, forecast.odds[0]
        ui.text(f"Hit {percent(hit.chance)}", x, y + 34, 36, GOLD, "ExtraBold")
        ui.text(f"needs {max(1, forecast.needs or 1)}+", x + w, y + 33, 18, CREAM, "Bold", 1)
        ui.fill(FRect(x, y + 43, w, 6), "#43362b", 3)
        if hit.chance:
            ui.fill(FRect(x, y + 43, w * float(hit.chance), 6), GOLD, 3)

    def _odds(self, odds: Odds, x: float, y: float) -> None:
        colour = ALARM if odds.risk else SKY
        self.ui.text(
            odds.label,
            x,
            y + 16,
            18,
            ALARM if odds.risk and odds.chance else CREAM,
            room=WIDTH - 2 * PAD - 56,
        )
        self.ui.text(percent(odds.chance), x + WIDTH - 2 * PAD, y + 16, 20, colour, "ExtraBold", 1)

    def _figure(self, actor: Actor) -> None:
        brief, foe = bool(self.rows), not self.view.is_friendly(actor.side)
        self._gap(ruled=True)
        if not brief:
            self._text(actor.name, 17, FOE if foe else SKY, "Title")
            self._text(f"Fights for {actor.side}.", 15, FOE if foe else SKY)
        numbers = (
            f"AC {front_ac(self.view.figure(actor.name))}, {actor.hp} of {actor.full} hp, {actor.weapon}"
        )
        if own := actor.numbers:
            numbers = f"{actor.hp} of {actor.full} power, hits on {own.accuracy}+, damage {own.damage}"
        self._text(" · ".join([outline(actor), numbers, *plight(actor)]))
        if foe and not brief and not actor.numbers:
            self._text(f"Press {self.ui.key_name(pygame.K_r)} to look it up.", 14)
        if actor.why:
            self._text(actor.why, 16, CREAM, "Medium")
        elif foe and not actor.numbers and self._by_instinct(actor):
            self._text(f"It {actor.profile.temperament.about}.", 15, CREAM, "Medium")

    def _by_instinct(self, actor: Actor) -> bool:
        """A figure's temperament says nothing of what a person or a cleverer mind will do with it."""
        return all(side.control == DEFAULT_LEVEL for side in self.view.sides if side.name == actor.side)

    def draw(self, near: FRect, avoid: list[FRect], within: FRect, prompt: FRect) -> None:
        """Beside the thing pointed at, wherever it hides least of what matters."""
        if not self.rows:
            return
        card = FRect(0, 0, self.width + 2 * PAD, sum(height for height, _ in self.rows) + 2 * PAD - 4)
        around = near.inflate(24, 24)
        places = [
            card.move_to(**{corner: point}).clamp(within)
            for corner, point in (
                ("midleft", around.midright),
                ("bottomleft", around.topright),
                ("topleft", around.bottomright),
                ("bottomright", around.topleft),
                ("topright", around.bottomleft),
                ("midbottom", around.midtop),
                ("midtop", around.midbottom),
                ("midright", around.midleft),
            )
        ]
        places += [
            place.move_to(bottom=prompt.top).clamp(within) for place in places if place.colliderect(prompt)
        ]
        card = min(
            places,
            key=lambda place: (
                100 * place.colliderect(near)
                + 20 * place.colliderect(prompt)
                + len(place.collidelistall(avoid))
            ),
        )
        self.ui.panel(card, solid=False)
        y = card.top + PAD - 3
        for height, draw in self.rows:
            draw(card.left + PAD, y)
            y += height
