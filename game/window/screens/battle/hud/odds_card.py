"""The card beside the mouse: the odds of what a click would order, and what is known of a figure."""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice, pairwise

import pygame
from pygame import FRect

from game.ai.levels import DEFAULT_LEVEL
from game.analysis.shown_odds import hides_numbers, shown
from game.battle.components import SEGMENTS
from game.battle.orders import Act, Go, Verb
from game.battle.rough_health import rough_health
from game.battle.ruleset import Forecast
from game.battle.view import View
from game.board.paths import path_length
from game.content.phrases import capital, some_listed
from game.rules.attack import front_ac
from game.rules.segments.timing import weapon_of
from game.window.art.brush import CREAM, GOLD, SKY
from game.window.gui.side_icons import side_colour
from game.window.gui.widgets import Ui
from game.window.screens.battle.control.order_preview import OrderPreview
from game.window.screens.battle.hud.card_placement import CardRoom, Surroundings, place
from game.window.screens.battle.hud.card_rows import ALARM, ASIDE, INNER, CardRows, Detail
from game.window.screens.battle.hud.figure_card import status_words, summary
from game.window.screens.battle.hud.gauge import gauge_of
from game.window.stage.components import Actor

_ATTACK = "#ffb066"
_MAX_LISTED, _MAX_FAULTS = 8, 3
_MAX_IMPORTANT = 4  # rows of odds


def _sentence(words: str) -> str:
    return f"{capital(words).rstrip('.')}."


def _action_name(view: View, act: Act) -> str:
    if act.using and act.verb in (Verb.CAST, Verb.PSIONIC):
        return act.using
    thrown = act.using and act.verb is Verb.SHOOT and weapon_of(view.figure(act.who), act).thrown
    return "throw" if thrown else act.verb


def forecast_ahead(previews: list[OrderPreview]) -> list[Forecast | None]:
    """Those that a group's card lists. Call it as the previews come in, to spread the work over frames."""
    acting = (each for each in previews if each.intent.act and not each.intent.refusal)
    return [each.forecast for each in islice(acting, _MAX_LISTED)]


class HoverCard(CardRows):
    def __init__(self, ui: Ui, view: View, previews: list[OrderPreview], actor: Actor | None) -> None:
        super().__init__(ui)
        self.view, self._rough = view, hides_numbers(view)
        self._moves = len(previews) == 1 and bool(previews[0].steps)  # so its danger will lengthen the card
        if len(previews) > 1:
            self._group(previews)
        elif previews:
            self._order(previews[0])
        if actor:
            self.add_figure(actor)

    def add_note(self, text: str) -> None:
        self.gap(ruled=True)
        self.text(text, 16, _ATTACK, "Bold")

    def _order(self, preview: OrderPreview) -> None:
        intent = preview.intent
        if intent.refusal:
            self.warn(intent.refusal)
        elif preview.forecast:
            self._forecast(shown(self.view, preview.forecast))
        elif intent.go:
            self._move(preview)
        # The card has its own words for what is wrong with an action.
        for warning in [] if intent.refusal else preview.path_warnings:
            self.warn(warning)
        for note in [] if intent.refusal else preview.path_notes:
            self.text(note, 15, GOLD, "Medium")

    def _group(self, previews: list[OrderPreview]) -> None:
        valid = [each for each in previews if not each.intent.refusal]
        leaving = any(each.intent.go and each.intent.go.leave for each in valid)
        self.text(f"{'Leave the field' if leaving else 'Orders'}: {len(valid)} figures", 17, SKY, "Title")
        acting = [(each, act) for each in valid if (act := each.intent.act)]
        # A forecast is slow, so only those that are listed are made.
        forecasts = [
            (act, shown(self.view, each.forecast)) for each, act in acting[:_MAX_LISTED] if each.forecast
        ]
        faults = {act.who: fault for act, each in forecasts if (fault := each.obstacle or each.warning)}
        rows = [(act, odds) for act, each in forecasts if (odds := each.headline) and act.who not in faults]
        for i, (act, odds) in enumerate(rows):
            label = f"{act.who}: {_action_name(self.view, act)}"
            with self.at_detail(Detail.USEFUL if i >= _MAX_IMPORTANT else Detail.IMPORTANT):
                self.odds(replace(odds, label=label, breakdown=""), self._rough)
        if rows and acting[_MAX_LISTED:]:
            self.text("and others")
        for who, fault in list(faults.items())[:_MAX_FAULTS]:
            self.warn(f"{who}: {_sentence(fault)}")
        if not all(odds.chance for _, odds in rows):
            self.gap()
            self.warn(f"{'With no chance' if self._rough else 'At 0%'}, no roll is good enough.")
        if provoking := [each.intent.who for each in valid if any(s.provokes for s in each.steps)]:
            self.gap()
            self.warn(f"Gives a foe an opening: {some_listed(provoking)}.")
        if refusals := [each.intent.refusal for each in previews if each.intent.refusal]:
            self.warn(f"{len(refusals)} cannot. {refusals[0]}")

    def _move(self, preview: OrderPreview) -> None:
        view, go, steps = preview.view, preview.intent.go, preview.steps
        assert go
        figure = view.figure(go.who)
        squares = [each.to for each in steps[: len(steps) - go.leave]]
        feet = path_length(view.board, figure.at, squares, figure.profile.span, figure.gait)
        self._move_title(go, f"{'Back away' if go.backing else 'Move'} {feet:g} ft")
        if steps:
            rounds, segment = divmod(steps[-1].segment - 1, SEGMENTS)
            later = {0: "", 1: " of the next round"}.get(rounds, f", {rounds} rounds from now")
            unsure = " at the soonest" if view.clock.declaring and view.plan(figure).act else ""
            self.text(f"There in segment {segment + 1}{later}{unsure}.")
        pairs = pairwise((figure.at, *squares))
        doors = (view.board.steps(a, figure.profile.span)[b].door for a, b in pairs)
        if go.door is not None or any(door is not None for door in doors):
            self.text("A door takes a segment.")
        if go.backing:
            self.text(
                "At half rate, so that breaking away draws no blow. A foe may follow and strike as usual."
            )
        if preview.intent.first:
            self.text("This takes back its action.", colour=ALARM)
        if foes := sorted({name for each in steps for name in each.provokes}):
            self.warn(f"Gives an opening at +4 to {some_listed(foes)}.")

    def _move_title(self, go: Go, distance: str) -> None:
        door = "" if go.door is None else "Close the door" if go.shut else "Open the door"
        self.text(door or ("Leave the field" if go.leave else distance), 17, SKY, "Title")

    def _forecast(self, forecast: Forecast) -> None:
        self.width = INNER
        headline = None if forecast.obstacle or forecast.warning else forecast.headline
        self.text(forecast.title, 17, _ATTACK, "Title")
        if forecast.obstacle:
            self.warn(_sentence(forecast.obstacle))
        if forecast.warning:
            self.warn(_sentence(forecast.warning), 18)
        if headline:
            self.headline(headline, self._rough, forecast.needs)
        elif forecast.obstacle and forecast.odds:
            with self.at_detail(Detail.IMPORTANT):
                self.text("Only if that changes:", 15, CREAM, "Medium")
        if self._rough:
            self.text(forecast.damage)
        for i, odds in enumerate(each for each in forecast.odds if each is not headline):
            minor = i >= _MAX_IMPORTANT and not odds.risk
            with self.at_detail(Detail.USEFUL if minor else Detail.IMPORTANT):
                self.odds(odds, self._rough and not odds.timing)
        with self.at_detail(Detail.USEFUL):
            for note in forecast.notes:
                self.gap()
                self.text(note, 15, GOLD, "Medium")
        with self.at_detail(Detail.WORKING):
            if forecast.assumes:
                self.gap()
                self.text(" ".join(f"Assumes {each}." for each in forecast.assumes), 14, ASIDE)

    def add_figure(self, actor: Actor, add_attacks: Callable[[bool], object] = lambda brief: None) -> None:
        brief, foe = bool(self.rows), not self.view.is_friendly(actor.side)
        hidden = self.view.hides_numbers_of(actor.side)
        armed = not actor.numbers and not (brief and foe)  # a foe's attack names its weapon
        with self.at_detail(Detail.IMPORTANT):
            self.gap(ruled=True)
        if not brief:
            self.text(actor.name, 17, side_colour(actor.side_style), "Title")
            self.text(f"Fights for {actor.side}.", 15, side_colour(actor.side_style))
        with self.at_detail(Detail.USEFUL if brief else Detail.ESSENTIAL):
            self.text(
                " · ".join(
                    [*self._facts(actor, hidden), *[actor.weapon] * armed, *status_words(self.view, actor)]
                )
            )
        add_attacks(brief)
        with self.at_detail(Detail.WORKING):
            if foe and not brief and not actor.numbers and not hidden:
                self.text(f"Press {self.ui.key_name(pygame.K_r)} to look it up.", 14)
            if actor.why:
                self.text(actor.why, 15, CREAM, "Medium")
            elif foe and not actor.numbers and not self._moves and self._uses_default_ai(actor):
                self.text(actor.profile.temperament.sentence, 15, CREAM, "Medium")

    def _facts(self, actor: Actor, hidden: bool) -> list[str]:
        if hidden:
            return [summary(actor, hidden=True), rough_health(actor.hp, actor.full).word]
        if actor.numbers:
            return [summary(actor), f"{actor.hp} of {actor.full} power"]
        armour = f"armour class {front_ac(self.view.figure(actor.name))}"
        return [summary(actor), armour, f"{gauge_of(self.view, actor).text} hit points"]

    def _uses_default_ai(self, actor: Actor) -> bool:
        """A figure's temperament says nothing of what a player or a higher AI level will do with it."""
        return all(side.control == DEFAULT_LEVEL for side in self.view.sides if side.name == actor.side)

    def draw(self, near: FRect, avoid: list[FRect], within: FRect, prompt: FRect) -> None:
        """Draw beside `near`, where the card covers least of `prompt` and `avoid`."""
        if self.rows:
            self.draw_at(*place(self, Surroundings(near, others=avoid), CardRoom(within, [prompt])))
