"""The card beside the mouse: the odds of what a click would order, and a monster's reasons."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import pairwise

import pygame
from pygame import FRect

from game.ai.levels import DEFAULT_LEVEL
from game.battle.components import SEGMENTS
from game.battle.orders import Act, Go, Verb
from game.battle.ruleset import Forecast, Odds
from game.battle.view import View
from game.board.paths import path_length
from game.content.phrases import capital
from game.rules.attack import front_ac
from game.rules.segments.timing import weapon_of
from game.window.art.brush import CREAM, DIM, GOLD, SKY
from game.window.gui.text_rendering import Face
from game.window.gui.widgets import Ui
from game.window.screens.battle.control.selection import OrderPreview
from game.window.screens.battle.hud.figure_card import status_words, summary
from game.window.screens.battle.hud.log import FOE
from game.window.stage.components import Actor

WIDTH, PAD = 310, 16
_INNER = WIDTH - 2 * PAD
_MAX_LISTED, _MAX_NAMED = 8, 4
ALARM = "#ff9a86"
Row = tuple[float, Callable[[float, float], object]]  # its height, and how to draw it at x and y
_SPACER: Row = (5, lambda x, y: None)


def percent(chance: Fraction) -> str:
    """Rounding never makes a thing look certain or impossible when it is not."""
    if 0 < chance < Fraction(1, 100) or Fraction(99, 100) < chance < 1:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{float(chance):.0%}"


def _sentence(words: str) -> str:
    return f"{capital(words).rstrip('.')}."


def _short_name(view: View, act: Act) -> str:
    """One word for an action, in a group's list."""
    if act.using and act.verb in (Verb.CAST, Verb.PSIONIC):
        return act.using.split()[0].lower()
    thrown = act.using and act.verb is Verb.SHOOT and weapon_of(view.figure(act.who), act).thrown
    return "throw" if thrown else act.verb


class HoverCard:
    def __init__(self, ui: Ui, view: View, previews: list[OrderPreview], actor: Actor | None) -> None:
        self.ui, self.view = ui, view
        self.rows: list[Row] = []
        self.width = 0.0  # of the contents
        self.lines: list[str] = []  # all of its text
        if len(previews) > 1:
            self._group(previews)
        elif previews:
            self._order(previews[0])
        if actor:
            self._figure(actor)

    def add_note(self, text: str) -> None:
        self._gap(ruled=True)
        self._text(text, 16, FOE, "Bold")

    def _text(self, text: str, size: int = 15, colour: str = DIM, face: Face = "MediumItalic") -> None:
        self.lines.append(text)
        for line in self.ui.wrap(text, _INNER, size, face) if text else ():
            self.width = max(self.width, self.ui.width(line, size, face))
            self.rows.append((size + 3, partial(self._draw_text, line, size, colour, face)))

    def _warn(self, text: str, size: int = 16) -> None:
        self._text(text, size, ALARM, "Bold")

    def _draw_text(self, text: str, size: int, colour: str, face: Face, x: float, y: float) -> None:
        self.ui.text(text, x, y + size - 1, size, colour, face)

    def _gap(self, ruled: bool = False) -> None:
        if self.rows:
            self.rows.append((11, lambda x, y: self.ui.hline(x, y + 6, self.width)) if ruled else _SPACER)

    def _order(self, preview: OrderPreview) -> None:
        intent = preview.intent
        if intent.refusal:
            self._warn(intent.refusal)
        elif preview.forecast:
            self._forecast(preview.forecast)
        elif intent.go:
            self._move(preview)

    def _group(self, previews: list[OrderPreview]) -> None:
        valid = [each for each in previews if not each.intent.refusal]
        leaving = any(each.intent.go and each.intent.go.leave for each in valid)
        self._text(f"{'Leave the field' if leaving else 'Orders'}: {len(valid)} figures", 17, SKY, "Title")
        acting = [(each, act) for each in valid if (act := each.intent.act)]
        # A forecast is slow, so only those that are listed are made.
        forecasts = [(act, each.forecast) for each, act in acting[:_MAX_LISTED]]
        listed = [(act, forecast.odds[0]) for act, forecast in forecasts if forecast and forecast.odds]
        for act, odds in listed:
            self._add_odds(replace(odds, label=f"{act.who}: {_short_name(self.view, act)}", breakdown=""))
        if listed and acting[_MAX_LISTED:]:
            self._text("and others")
        if not all(odds.chance for _, odds in listed):
            self._gap()
            self._warn("At 0%, no roll is good enough.")
        if provoking := [each.intent.who for each in valid if any(s.provokes for s in each.steps)]:
            rest = len(provoking[_MAX_NAMED:])
            names = ", ".join(provoking[:_MAX_NAMED]) + f" and {rest} more" * bool(rest)
            self._gap()
            self._warn(f"Gives a foe an opening: {names}.")
        if refusals := [each.intent.refusal for each in previews if each.intent.refusal]:
            self._warn(f"{len(refusals)} cannot. {refusals[0]}")

    def _add_odds(self, odds: Odds) -> None:
        self.width = _INNER
        self.lines.append(f"{odds.label} {percent(odds.chance)}")
        self._gap()
        self.rows.append((20, partial(self._draw_odds, odds)))
        self._text(odds.breakdown)

    def _move(self, preview: OrderPreview) -> None:
        view, go, steps = preview.view, preview.intent.go, preview.steps
        assert go
        figure = view.figure(go.who)
        squares = [each.to for each in steps[: len(steps) - go.leave]]
        feet = path_length(view.board, figure.at, squares, figure.profile.span, figure.can_fly)
        self._move_title(go, f"{'Back away' if go.backing else 'Move'} {feet:g} ft")
        if steps:
            rounds, segment = divmod(steps[-1].segment - 1, SEGMENTS)
            later = {0: "", 1: " of the next round"}.get(rounds, f", {rounds} rounds from now")
            unsure = " at the soonest" if view.clock.declaring and view.plan(figure).act else ""
            self._text(f"There in segment {segment + 1}{later}{unsure}.")
        pairs = pairwise((figure.at, *squares))
        doors = (view.board.steps(a, figure.profile.span)[b].door for a, b in pairs)
        if go.door is not None or any(door is not None for door in doors):
            self._text("A door takes a segment.")
        if go.backing:
            self._text("At half rate, and no free blows. A foe may follow and strike as usual.")
        if preview.intent.first:
            self._text("This takes back its action.", colour=ALARM)
        if foes := sorted({name for each in steps for name in each.provokes}):
            self._warn(f"Gives an opening at +4 to {', '.join(foes[:4])}.")

    def _move_title(self, go: Go, distance: str) -> None:
        door = "" if go.door is None else "Close the door" if go.shut else "Open the door"
        self._text(door or ("Leave the field" if go.leave else distance), 17, SKY, "Title")

    def _forecast(self, forecast: Forecast) -> None:
        self.width = _INNER
        self._text(forecast.title, 17, FOE, "Title")
        if forecast.obstacle:
            self._warn(_sentence(forecast.obstacle))
        if forecast.warning:
            self._warn(_sentence(forecast.warning), 18)
        for i, odds in enumerate(forecast.odds):
            if i == 0 and forecast.needs is not None:
                self.lines.append(f"{odds.label} {percent(odds.chance)}")
                self.rows.append((52, partial(self._draw_headline, forecast)))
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

    def _draw_headline(self, forecast: Forecast, x: float, y: float) -> None:
        ui, w, hit = self.ui, _INNER, forecast.odds[0]
        ui.text(f"Hit {percent(hit.chance)}", x, y + 34, 36, GOLD, "ExtraBold")
        ui.text(f"needs {max(1, forecast.needs or 1)}+", x + w, y + 33, 18, CREAM, "Bold", 1)
        ui.fill(FRect(x, y + 43, w, 6), "#43362b", 3)
        if hit.chance:
            ui.fill(FRect(x, y + 43, w * float(hit.chance), 6), GOLD, 3)

    def _draw_odds(self, odds: Odds, x: float, y: float) -> None:
        colour = ALARM if odds.risk and odds.chance else CREAM
        self.ui.text(odds.label, x, y + 16, 18, colour, room=_INNER - 56)
        colour = ALARM if odds.risk else SKY
        self.ui.text(percent(odds.chance), x + _INNER, y + 16, 20, colour, "ExtraBold", 1)

    def _figure(self, actor: Actor) -> None:
        brief, foe = bool(self.rows), not self.view.is_friendly(actor.side)
        self._gap(ruled=True)
        if not brief:
            self._text(actor.name, 17, FOE if foe else SKY, "Title")
            self._text(f"Fights for {actor.side}.", 15, FOE if foe else SKY)
        ac = front_ac(self.view.figure(actor.name))
        numbers = f"AC {ac}, {actor.hp} of {actor.full} hp, {actor.weapon}"
        if own := actor.numbers:
            numbers = f"{actor.hp} of {actor.full} power, hits on {own.accuracy}+, damage {own.damage}"
        self._text(" · ".join([summary(actor), numbers, *status_words(actor)]))
        if foe and not brief and not actor.numbers:
            self._text(f"Press {self.ui.key_name(pygame.K_r)} to look it up.", 14)
        if actor.why:
            self._text(actor.why, 16, CREAM, "Medium")
        elif foe and not actor.numbers and self._uses_default_ai(actor):
            self._text(f"It {actor.profile.temperament.about}.", 15, CREAM, "Medium")

    def _uses_default_ai(self, actor: Actor) -> bool:
        """A figure's temperament says nothing of what a player or a higher AI level will do with it."""
        return all(side.control == DEFAULT_LEVEL for side in self.view.sides if side.name == actor.side)

    def draw(self, near: FRect, avoid: list[FRect], within: FRect, prompt: FRect) -> None:
        """Draw beside `near`, where the card covers least of `near`, `prompt` and `avoid`."""
        if not self.rows:
            return
        card = FRect(0, 0, self.width + 2 * PAD, sum(height for height, _ in self.rows) + 2 * PAD - 4)
        around = near.inflate(24, 24)
        spots = [
            card.move_to(midleft=around.midright),
            card.move_to(bottomleft=around.topright),
            card.move_to(topleft=around.bottomright),
            card.move_to(bottomright=around.topleft),
            card.move_to(topright=around.bottomleft),
            card.move_to(midbottom=around.midtop),
            card.move_to(midtop=around.midbottom),
            card.move_to(midright=around.midleft),
        ]
        spots = [each.clamp(within) for each in spots]
        spots += [each.move_to(bottom=prompt.top).clamp(within) for each in spots if each.colliderect(prompt)]

        def cost(at: FRect) -> int:
            return 100 * at.colliderect(near) + 20 * at.colliderect(prompt) + len(at.collidelistall(avoid))

        card = min(spots, key=cost)
        self.ui.panel(card, solid=False)
        y = card.top + PAD - 3
        for height, draw in self.rows:
            draw(card.left + PAD, y)
            y += height
