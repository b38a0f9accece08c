"""The line above the order bar that says what the game is waiting for, with any answers to give."""

from functools import partial

import pygame
from pygame import FRect

from game.battle.components import SEGMENTS, Decision, Question
from game.battle.figure import Figure
from game.battle.orders import Answer, Fallback, Hold, Reply, ReplyDuration, SetFallback, Verb
from game.rules.attack import Attack, to_hit
from game.rules.odds import on_d20
from game.window.art.brush import BRASS, CREAM, GOLD
from game.window.gui import rows
from game.window.gui.widgets import Button, Ui
from game.window.screens.battle.control.click_orders import Mode
from game.window.screens.battle.control.selection import Selection
from game.window.screens.battle.hud.odds_card import percent

_WIDEST, _MOST_LINES, _GAP = 860, 8, 6
_RECAP = "This is what your side saw since you last looked."
_AIMS = {"self": "Click anywhere", "friend": "Click a friend", "foes": "Click a foe", "area": "Click a place"}


class Prompt:
    def __init__(self, ui: Ui, desk: Selection) -> None:
        self.ui, self.desk, self.seat, self.view = ui, desk, desk.seat, desk.view
        self.always = False
        self.text, self.rect = "", FRect()
        self._said: tuple[object, list[Button]] = (None, [])

    def draw(self, middle: float, lane: FRect, instead: str = "") -> None:
        """At the foot of the lane, as near to `middle` as it can be."""
        ui, desk, seat = self.ui, self.desk, self.seat
        instead = _RECAP if seat.recapping else instead
        key = (
            seat.revision,
            seat.waiting,
            seat.pausing,
            instead,
            desk.hint,
            desk.mode,
            tuple(desk.selected),
            self.always,
            len(desk.passed_over),
        )
        if key != self._said[0]:
            self.text, buttons = (instead, []) if instead else self._hinting() or self._saying()
            self._said = key, buttons
        buttons = self._said[1]
        self.rect = FRect()
        if not self.text:
            return
        room = min(_WIDEST, lane.w - 36)
        lines, ranks = ui.wrap(self.text, room, 18, "Bold")[:_MOST_LINES], self._ranks(buttons, room)
        widths = [sum(w + _GAP for w, _ in rank) for rank in ranks]
        w = max(*(ui.width(line, 18, "Bold") for line in lines), *widths, 0)
        rect = FRect(0, 0, w + 36, 14 + 22 * len(lines) + 40 * len(ranks) + 6 * bool(ranks))
        self.rect = rect = rect.move_to(midbottom=(middle, lane.bottom - 6)).clamp(lane)
        weighty = bool(buttons) or len(lines) > 1
        ui.panel(rect, GOLD if weighty else BRASS, solid=weighty)
        for i, line in enumerate(lines):
            ui.text(line, rect.centerx, rect.top + 24 + 22 * i, 18, CREAM, "Bold", 0.5)
        for i, rank in enumerate(ranks):
            x, y = rect.centerx - (widths[i] - _GAP) / 2, rect.bottom - 6 - 40 * (len(ranks) - i)
            for w, button in rank:
                ui.button(FRect(x, y, w, 34), button)
                x += w + _GAP

    def _ranks(self, buttons: list[Button], room: float) -> list[list[tuple[float, Button]]]:
        """The buttons with their widths, in as many rows as they need."""
        ranks: list[list[tuple[float, Button]]] = []
        for button in buttons:
            w = max(rows.need(self.ui, button) + 10, self.ui.width(button.label, 16, "Bold") + 46)
            if not ranks or sum(each + _GAP for each, _ in ranks[-1]) + w > room:
                ranks.append([])
            ranks[-1].append((w, button))
        return ranks

    def _hinting(self) -> tuple[str, list[Button]] | None:
        if not (hinted := self.desk.hint):
            return None
        take = [Button("Do that", self.desk.take_hint, pygame.K_y, main=True)] * bool(hinted[0].orders)
        return hinted[0].text, [*take, Button("Close", self.desk.cancel, pygame.K_ESCAPE)]

    def _saying(self) -> tuple[str, list[Button]]:
        seat, decision, mode = self.seat, self.seat.decision, self.desk.mode
        if not seat.waiting:
            return "Pausing before the next segment…" if seat.pausing and not seat.over else "", []
        if decision and decision.question in (Question.LEAVING, Question.CIRCLING):
            return self._opening(decision)
        if mode:
            return f"{self._aiming(mode)}. Right-click to cancel.", []
        lost = [
            each for each in self.view.decisions if each.question is Question.GONE and self._still_lost(each)
        ]
        if lost:
            return self._gone(lost)
        if not decision and (holding := seat.holding):
            return self._holding(holding)
        if decision and decision.question is Question.DECLARE:
            return self._declaring(), []
        if decision and decision.question is Question.PLAN:
            if self.view.clock.planner and not seat.marks:
                return "You have no scores on the track. Plan your moves, then give up the seat.", []
            if self.view.clock.planner:
                return "Your dice are rolled. Plan your moves around your scores, then give up the seat.", []
            return "The scores are in. Plan your moves around the track, then play on.", []
        return (
            f"Paused before segment {self.view.clock.segment}."
            + " Move, hold or change an action." * seat.takes_orders
            + " Play on when you are ready." * (not seat.takes_orders and not self.view.rules.binding_orders)
            + " Orders bind until the round is over." * self.view.rules.binding_orders,
            self._handovers(),
        )

    def _handovers(self) -> list[Button]:
        seat, hand_to = self.seat, self.seat.hand_to
        labels = {side: f"Change orders: {seat.record.match.player(side)[:16]}" for side in seat.others}
        return [
            Button(label, partial(hand_to, side), pygame.K_1 + i, tip="Give that player the seat.")
            for i, (side, label) in enumerate(labels.items())
            if hand_to
        ]

    def _aiming(self, mode: Mode) -> str:
        if mode.verb is not Verb.CAST:
            return "Click a foe" if mode.verb else "Click where to go"
        spells = (spell for figure in self.desk.figures for spell in self.view.spells(figure))
        aim = next((spell.aim for spell in spells if spell.name == mode.using), "area")
        return f"{_AIMS[aim]} for {mode.using}"

    def _declaring(self) -> str:
        idle, stakes = self.desk.idle(), self.view.rules.initiative_hint(self.view)
        if not self.view.clock.round:
            asking = "The enemy is off guard! Each figure may move or act in this segment."
        elif idle:
            who = f"{idle[0].name} has" if len(idle) == 1 else f"{len(idle)} have"
            asking = f"Click a figure, then a foe or the ground. {who} no orders yet."
        else:
            asking = "" if stakes else "Everyone has orders. Change any that you like, then go on."
        if passed := self.desk.passed_over:
            asking += f" Out of time: {', '.join(sorted(passed))}."
        return f"{stakes}\n{asking}".strip()

    def _holding(self, names: list[str]) -> tuple[str, list[Button]]:
        segment = self.view.clock.segment

        def act() -> None:
            for name in names:
                self.seat.give(Hold(name, segment))
            self.seat.play_on()

        last = " This is the last chance." * (segment == SEGMENTS)
        now = Button(
            f"Act in segment {segment}", act, pygame.K_y, tip="Stop holding, and act in the next segment."
        )
        return f"Holding: {', '.join(names)}.{last or ' Act now, or play on.'}", [now]

    def _still_lost(self, decision: Decision) -> bool:
        act = self.view.plan(self.view.figure(decision.who or "")).act
        return bool(act and decision.about in act.targets)

    def _gone(self, lost: list[Decision]) -> tuple[str, list[Button]]:
        names = [each.who or "" for each in lost]

        def always() -> None:
            for figure in self._whole_side():
                self.seat.give(SetFallback(figure.name, Fallback.NEAREST))
            self.seat.play_on()

        who = f"{names[0]}'s target is" if len(names) == 1 else f"{len(names)} figures' targets are"
        return f"{who} gone. Click another foe, or:", [
            Button("Take the nearest in range", self.seat.play_on),
            Button("Always do that", always, pygame.K_y, tip="For your whole side. Change it under More."),
        ]

    def _whole_side(self) -> list[Figure]:
        """The helpless too, since a standing answer must hold when they come round."""
        return [each for each in self.view.figures if each.fighting and self.view.commands(each.side)]

    def _opening(self, decision: Decision) -> tuple[str, list[Button]]:
        figure, mover = self.view.figure(decision.who or ""), self.view.figure(decision.about or "")
        weapon = figure.gear.in_hand
        needed = to_hit(self.view, Attack(figure, mover, weapon, shot=not weapon.melee, opening=True)).needed
        circling = decision.question is Question.CIRCLING

        def answer(reply: Reply) -> None:
            for each in self._whole_side() if self.always else [figure]:
                self.seat.give(
                    Answer(each.name, reply, ReplyDuration.ALWAYS if self.always else ReplyDuration.ONCE)
                )
            self.always = False

        def toggle() -> None:
            self.always = not self.always

        strike = f"{'Strike' if weapon.melee else 'Shoot'} at +4: {percent(on_d20(needed))}"
        return f"{mover.name} is {'circling behind' if circling else 'breaking away from'} {figure.name}.", [
            Button(
                strike,
                partial(answer, Reply.STRIKE),
                pygame.K_SPACE,
                tip=f"A foe who drops its guard is hit at +4, so this needs {max(1, needed)} or more on a "
                "twenty-sided die. It uses up an attack.",
                main=True,
                id="Strike at +4" if weapon.melee else "Shoot at +4",
            ),
            Button(
                "Turn with it" if circling else "Follow",
                partial(answer, Reply.FOLLOW),
                pygame.K_f,
                tip="This uses up no attack.",
            ),
            Button("Let go", partial(answer, Reply.DECLINE), pygame.K_g),
            Button(
                "Remember my answer",
                toggle,
                pygame.K_y,
                tip="The answer that you give now will stand for your whole side.",
                on=self.always,
            ),
        ]
