"""The line above the order bar that says what the game is waiting for, with any answers to give."""

from functools import partial

import pygame
from pygame import FRect

from game.analysis.shown_odds import chance_text
from game.battle.components import SEGMENTS, Decision, Question
from game.battle.figure import Figure
from game.battle.orders import (
    SHOVE_OR_TRIP,
    Answer,
    Fallback,
    Halt,
    Hold,
    Reply,
    ReplyDuration,
    SetFallback,
    Verb,
)
from game.content.phrases import some_listed
from game.rules import sightings
from game.rules.attack import Attack, is_surprised, to_hit
from game.rules.odds import on_d20
from game.rules.segments.given_orders import goes_by_orders
from game.window.art.brush import BRASS, CREAM, GOLD
from game.window.gui import rows
from game.window.gui.widgets import Button, Ui
from game.window.screens.battle.control.click_orders import OrderMode
from game.window.screens.battle.control.exploring.quiet_rounds import why_not_exploring
from game.window.screens.battle.control.selection import FigureSelection
from game.window.screens.battle.hud import spell_prompt

_MAX_WIDTH, _MAX_LINES, _GAP = 860, 8, 6
_RECAP = "This is what your side saw since you last looked."
_ALWAYS_TIP = (
    "For your whole side. With nobody in range, a fighter joins a fight close by in the next round."
    " Change it under More."
)
_AIMS = {"self": "Click anywhere", "friend": "Click a friend", "foes": "Click a foe", "area": "Click a place"}


class Prompt:
    def __init__(self, ui: Ui, selection: FigureSelection) -> None:
        self.ui, self.selection, self.playback, self.view = ui, selection, selection.playback, selection.view
        self.always = False
        self.text, self.rect = "", FRect()
        self._cached: tuple[object, list[Button]] = (None, [])

    def draw(self, middle: float, lane: FRect, instead: str = "") -> None:
        """Draw at the foot of the lane, as near to `middle` as possible. `instead` replaces the text."""
        ui, selection, playback = self.ui, self.selection, self.playback
        instead = _RECAP if playback.recapping else instead
        selection_key = selection.hint, selection.mode, tuple(selection.selected), len(selection.passed_over)
        question = selection.confirmations.open
        key = (
            playback.revision,
            playback.waiting,
            playback.pausing,
            instead,
            self.always,
            selection_key,
            question,
            selection.task,
        )
        if key != self._cached[0]:
            self.text, buttons = (
                (instead, []) if instead else self._question() or self._hint_prompt() or self._content()
            )
            self._cached = key, buttons
        buttons = self._cached[1]
        self.rect = FRect()
        if not self.text:
            return
        room = min(_MAX_WIDTH, lane.w - 36)
        lines, grid = ui.wrap(self.text, room, 18, "Bold")[:_MAX_LINES], self._button_rows(buttons, room)
        widths = [sum(w + _GAP for w, _ in row) for row in grid]
        w = max(*(ui.width(line, 18, "Bold") for line in lines), *widths, 0)
        rect = FRect(0, 0, w + 36, 14 + 22 * len(lines) + 40 * len(grid) + 6 * bool(grid))
        self.rect = rect = rect.move_to(midbottom=(middle, lane.bottom - 6)).clamp(lane)
        prominent = bool(buttons) or len(lines) > 1
        ui.panel(rect, GOLD if prominent else BRASS, solid=prominent)
        for i, line in enumerate(lines):
            ui.text(line, rect.centerx, rect.top + 24 + 22 * i, 18, CREAM, "Bold", 0.5)
        for i, row in enumerate(grid):
            x, y = rect.centerx - (widths[i] - _GAP) / 2, rect.bottom - 6 - 40 * (len(grid) - i)
            for w, button in row:
                ui.button(FRect(x, y, w, 34), button)
                x += w + _GAP

    def _button_rows(self, buttons: list[Button], room: float) -> list[list[tuple[float, Button]]]:
        """The buttons with their widths, in as many rows as they need."""
        grid: list[list[tuple[float, Button]]] = []
        for button in buttons:
            w = max(rows.button_width(self.ui, button) + 10, self.ui.width(button.label, 16, "Bold") + 46)
            if not grid or sum(each + _GAP for each, _ in grid[-1]) + w > room:
                grid.append([])
            grid[-1].append((w, button))
        return grid

    def _question(self) -> tuple[str, list[Button]] | None:
        if not (question := self.selection.confirmations.open):
            return None
        yes = Button(question.label, self.selection.confirmations.go_ahead, pygame.K_y, main=True)
        return question.text, [yes, Button("Cancel", self.selection.cancel, pygame.K_ESCAPE)]

    def _hint_prompt(self) -> tuple[str, list[Button]] | None:
        if not (hinted := self.selection.hint):
            return None
        take = [Button("Do that", self.selection.take_hint, pygame.K_y, main=True)] * bool(hinted[0].orders)
        return hinted[0].text, [*take, Button("Close", self.selection.cancel, pygame.K_ESCAPE)]

    def _content(self) -> tuple[str, list[Button]]:
        playback, decision, mode = self.playback, self.playback.decision, self.selection.mode
        if not playback.waiting:
            return "Pausing before the next segment…" if playback.pausing and not playback.over else "", []
        if decision and playback.at_opening:
            return self._opening_prompt(decision)
        if mode:
            return f"{self._aim_text(mode)}. Right-click to cancel.", []
        if decision and decision.question is Question.LAPSING:
            return spell_prompt.lapsing_prompt(self.selection, self.view.figure(decision.who or ""))
        if sighting := self._sighting_prompt():
            return sighting
        if lost := [each for each in self.view.decisions if self._has_lost_target(each)]:
            return self._lost_target_prompt(lost)
        if not decision and (holding := playback.holding):
            return self._hold_prompt(holding)
        if decision and decision.question is Question.DECLARE:
            return self._declare_text(), self._roll_buttons()
        if decision and decision.question is Question.PLAN:
            if self.view.clock.planner and not playback.marks:
                return "You have no scores on the track. Plan your moves, then give up the seat.", []
            if self.view.clock.planner:
                return "Your dice are rolled. Plan your moves around your scores, then give up the seat.", []
            return "The scores are in. Plan your moves around the track, then play on.", []
        text, binding = f"Paused before segment {self.view.clock.segment}.", self.view.rules.binding_orders
        text += " Move, hold or change an action." * playback.takes_orders
        text += " Play on when you are ready." * (not playback.takes_orders and not binding)
        return text + " Orders bind until the round is over." * binding, self._handover_buttons()

    def _roll_buttons(self) -> list[Button]:
        """Behind the curtain, the main button rolls and gives up the seat. This one rolls and keeps it."""
        playback = self.playback
        if not playback.secret_orders or playback.in_surprise or self.view.rules.binding_orders:
            return []
        tip = (
            "See your scores before you give up the seat. Moves stay free, but a new action costs a segment."
        )
        return [Button("Roll, then plan moves", playback.play_on, pygame.K_n, "dice", tip)]

    def _handover_buttons(self) -> list[Button]:
        switch, player = self.playback.switch_side, self.playback.history.match.player
        tip = "Give that player the seat."
        return [
            Button(f"Change orders: {player(side)[:16]}", partial(switch, side), pygame.K_1 + i, tip=tip)
            for i, side in enumerate(self.playback.other_sides)
            if switch
        ]

    def _aim_text(self, mode: OrderMode) -> str:
        if mode.protects:
            return "Click a friend to protect"
        if mode.verb in SHOVE_OR_TRIP:
            has_trap = mode.verb is Verb.SHOVE and any(each.is_hazard for each in self.view.features.values())
            return f"Click a foe to {mode.verb}" + ", or a trap beside one to shove it in" * has_trap
        if mode.verb is not Verb.CAST:
            return "Click a foe" if mode.verb else "Click where to go"
        spells = (spell for figure in self.selection.figures for spell in self.view.spells(figure))
        aim = next((spell.aim for spell in spells if spell.name == mode.using), "area")
        return f"{_AIMS[aim]} for {mode.using}"

    def _declare_text(self) -> str:
        idle, stakes = self.selection.idle(), self._stakes()
        retreats = any(each.retreating and each.name == self.view.side for each in self.view.sides)
        if retreats:
            text = "Your side is retreating. Go on, or first give any figure your own orders."
        elif self.selection.is_off_guard:
            free = some_listed(f.name for f in self.view.own if not is_surprised(self.view, f))
            text = "Your side is caught off guard!" + f" Only {free} can move or act now." * bool(free)
        elif self.view.clock.in_surprise:
            text = "The enemy is off guard! Each figure may move or act in this segment."
        elif self.view.in_lull:
            text = "No foe is left. Give any orders and go on, or press End the battle."
        elif idle:
            who = f"{idle[0].name} has" if len(idle) == 1 else f"{some_listed(f.name for f in idle)} have"
            text = f"Click a figure, then a foe or the ground. {who} no orders yet."
        else:
            text = "" if stakes else "Everyone has orders. Change any that you like, then go on."
        if not retreats and (why := why_not_exploring(self.view)):
            text = f"{why}\n{text}"
        if passed := self.selection.passed_over:
            text += f" Out of time: {', '.join(sorted(passed))}."
        return f"{stakes}\n{text}".strip()

    def _stakes(self) -> str:
        """A referee is not told those of a blow that a figure strikes by itself, as it fights on."""
        view = self.view
        given = [each for each in view.own if (view.clock.round, each.name) in self.playback.ordered]
        return view.rules.initiative_hint(view, given if goes_by_orders(view) else None)

    def _sighting_prompt(self) -> tuple[str, list[Button]] | None:
        foes = [each.about or "" for each in self.view.decisions if each.question is Question.SIGHTED]
        if not foes or not (walkers := [figure.name for figure in sightings.walkers(self.view)]):
            return None

        def halt() -> None:
            for name in walkers:
                self.playback.give(Halt(name))

        text = f"Sighted: {some_listed(foes, 4)}.\nIf you play on, {some_listed(walkers)} will keep moving."
        tip = "Cancel these moves. The game then waits for new orders."
        return text, [Button("Halt everyone", halt, pygame.K_y, tip=tip)]

    def _hold_prompt(self, names: list[str]) -> tuple[str, list[Button]]:
        segment = self.view.clock.segment

        def act() -> None:
            for name in names:
                self.playback.give(Hold(name, segment))
            self.playback.play_on()

        last = " This is the last chance." * (segment == SEGMENTS)
        tip = "Stop holding, and act in the next segment."
        now = Button(f"Act in segment {segment}", act, pygame.K_y, tip=tip)
        return f"Holding: {', '.join(names)}.{last or ' Act now, or play on.'}", [now]

    def _has_lost_target(self, decision: Decision) -> bool:
        if decision.question is not Question.GONE:
            return False
        act = self.view.plan(self.view.figure(decision.who or "")).act
        return bool(act and decision.about in act.targets)

    def _lost_target_prompt(self, lost: list[Decision]) -> tuple[str, list[Button]]:
        names = [each.who or "" for each in lost]

        def always() -> None:
            for figure in self._whole_side():
                self.playback.give(SetFallback(figure.name, Fallback.NEAREST))
            self.playback.play_on()

        who = f"{names[0]}'s target is" if len(names) == 1 else f"{len(names)} figures' targets are"
        first = self.view.figure(names[0])
        act = self.view.plan(first).act
        casts = len(names) == 1 and act and act.verb is Verb.CAST
        return f"{who} gone. Click another foe, or:", [
            Button("Take the nearest in range", self.playback.play_on),
            Button("Always do that", always, pygame.K_y, tip=_ALWAYS_TIP),
            *(spell_prompt.aim_or_hold(self.selection, first, act) if act and casts else []),
        ]

    def _whole_side(self) -> list[Figure]:
        """Helpless figures are included, because a standing answer must apply when they recover."""
        return [each for each in self.view.figures if each.fighting and self.view.commands(each.side)]

    def _opening_prompt(self, decision: Decision) -> tuple[str, list[Button]]:
        figure, mover = self.view.figure(decision.who or ""), self.view.figure(decision.about or "")
        weapon = figure.gear.in_hand
        needed = to_hit(self.view, Attack(figure, mover, weapon, shot=not weapon.melee, opening=True)).needed
        circling = decision.question is Question.CIRCLING

        def answer(reply: Reply) -> None:
            duration = ReplyDuration.ALWAYS if self.always else ReplyDuration.ONCE
            for each in self._whole_side() if self.always else [figure]:
                self.playback.give(Answer(each.name, reply, duration))
            self.always = False

        def toggle() -> None:
            self.always = not self.always

        strike = "Strike at +4" if weapon.melee else "Shoot at +4"
        rough, follow = self.view.hides_numbers_of(mover.side), "Turn with it" if circling else "Follow"
        label = f"{strike}: {chance_text(on_d20(needed), rough)}"
        roll = "" if rough else f", so this needs {max(1, needed)} or more on a twenty-sided die"
        tip = f"A foe who drops its guard is hit at +4{roll}. It uses up an attack."
        remember_tip = "The answer that you give now will stand for your whole side."
        return f"{mover.name} is {'circling behind' if circling else 'breaking away from'} {figure.name}.", [
            Button(label, partial(answer, Reply.STRIKE), pygame.K_SPACE, tip=tip, main=True, id=strike),
            Button(follow, partial(answer, Reply.FOLLOW), pygame.K_f, tip="This uses up no attack."),
            Button("Let go", partial(answer, Reply.DECLINE), pygame.K_g),
            Button("Remember my answer", toggle, pygame.K_y, tip=remember_tip, on=self.always),
        ]
