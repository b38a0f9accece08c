"""The order bar's buttons: which can be used now, and if not, why not."""

from dataclasses import replace
from functools import partial

import pygame

from game.battle.components import Question
from game.battle.figure import Figure
from game.battle.orders import Act, Delegate, Forfeit, Go, Verb
from game.rules.segments.timing import pending
from game.window.gui.widgets import Action, Button
from game.window.screens.battle.control.click_orders import Mode
from game.window.screens.battle.control.order_menus import PARRY_TIP, Menus
from game.window.screens.battle.control.selection import Selection

_BAR = (
    ("Move", None, pygame.K_m, "Go to a square or a door, or past the map's edge to leave."),
    ("Attack", Verb.STRIKE, pygame.K_a, "Strike a foe, walking up if need be. Shift-click adds a target."),
    ("Charge", Verb.CHARGE, pygame.K_c, "Run in for +2 to hit, at a cost in armour. Once in ten rounds."),
    ("Shoot", Verb.SHOOT, pygame.K_s, "Shoot or throw. A shot into a melee can hit anyone in it."),
    ("Cast", Verb.CAST, pygame.K_q, "Spells, wands, potions, turning undead and powers of the mind."),
)
_NEAREST = 8  # foes, of whom one must be open to a charge for the button to be lit


class Choices:
    """Made anew whenever the battle or the selection changes."""

    def __init__(self, desk: Selection) -> None:
        self.desk, self.view, self.figures = desk, desk.view, desk.figures
        self.menus = Menus(desk)
        self._tabbed: tuple[int, list[Button]] = (-1, [])
        self.bar = self._bar()
        self.menu = self._menu(desk.menu) if desk.menu and not self.menus.barred else []

    @staticmethod
    def label_of(verb: Verb | None) -> str:
        return next(label for label, each, _, _ in _BAR if each is verb)

    def _bar(self) -> list[Button]:
        return [*(self._verb(*row) for row in _BAR), self._sixth(), self._more()]

    def _verb(self, label: str, verb: Verb | None, key: int, tip: str) -> Button:
        desk, refusal = self.desk, self.menus.refusal(partial(self._cannot, verb))
        picked = desk.mode and verb is (Verb.CAST if desk.mode.verb is Verb.PSIONIC else desk.mode.verb)
        on, icon = desk.menu == label or bool(picked), verb.value if verb else "move"
        return Button(
            label, desk.cancel if on else partial(self._press, label, verb), key, icon, tip, refusal, on
        )

    def _opener(self, label: str, key: int, tip: str, refusal: str | None) -> Button:
        on = self.desk.menu == label
        return Button(
            label, partial(self.desk.pick, None, None if on else label), key, label.lower(), tip, refusal, on
        )

    def _sixth(self) -> Button:
        """Where orders bind there is no holding, and its place goes to parrying."""
        if self.view.rules.binding:
            return self.menus.order(
                "Parry", "parry", PARRY_TIP, lambda f: Act(f.name, Verb.PARRY), pygame.K_p
            )
        idle = self.menus.refusal(
            lambda f: None if pending(self.view, f) else f"{f.name} has no action to hold."
        )
        return self._opener("Hold", pygame.K_h, "Put the action off until later in the round.", idle)

    def _more(self) -> Button:
        tip = "Guard, set a spear, rally, leave the field, and standing answers."
        return self._opener("More", pygame.K_o, tip, self.menus.barred)

    def _cannot(self, verb: Verb | None, figure: Figure) -> str | None:
        view, name = self.view, figure.name
        if verb is None:
            return None if figure.steady and figure.rate else view.refusal(Go(name, to=figure.at))
        if verb is Verb.CAST:
            if not view.spells(figure) and not figure.profile.psionic:
                return f"{name} has nothing to cast or use."
            return "Select one caster." if self.figures[1:] else view.refusal(Forfeit(name))
        if verb is not Verb.CHARGE:
            return view.refusal(Act(name, verb))
        foes = sorted(view.foes(figure), key=figure.gap_to)[:_NEAREST]
        refusals = (view.refusal(Act(name, verb, (foe.name,))) for foe in foes)
        first = next(refusals, None)
        return first if first and all(refusals) else None

    def _press(self, label: str, verb: Verb | None) -> None:
        if verb is Verb.CAST:
            self.desk.pick(None, label)
        else:
            several = verb and not self.figures[1:] and self.menus.weapons(verb)[1:]
            self.desk.pick(Mode(verb), label if several else None)

    def _menu(self, label: str) -> list[Button]:
        menus = self.menus
        fixed = {"Cast": menus.powers, "Hold": menus.holds, "More": menus.more}
        verbs = {name: partial(menus.weapons, verb) for name, verb, _, _ in _BAR if verb}
        buttons = (fixed.get(label) or verbs[label])()
        return [
            replace(button, key=pygame.K_0 + (i + 1) % 10) if i < 10 else button
            for i, button in enumerate(buttons)
        ]

    def go(self, show_result: Action) -> Button:
        """The button that goes on."""
        return self.desk.guard(self._go(show_result))

    def _go(self, show_result: Action) -> Button:
        seat = self.desk.seat

        def pause() -> None:
            seat.pausing = not seat.pausing

        if seat.over:
            return Button("Result", show_result, pygame.K_SPACE, "play", main=True)
        if seat.recapping:
            return Button("Skip", seat.skip, pygame.K_RETURN, "play", "Go straight to how things stand now.")
        if not seat.waiting:
            return Button(
                "Pause", pause, pygame.K_SPACE, "pause", "Stop as soon as the rules allow.", on=seat.pausing
            )
        if seat.decision and seat.decision.question in (Question.LEAVING, Question.CIRCLING):
            return Button("Play on", seat.play_on, icon="play", refusal="Answer the question first.")
        declaring = seat.decision and seat.decision.question is Question.DECLARE and seat.round
        if seat.commits and not (declaring and not self.view.rules.binding):
            tip = "The curtain comes down, for whoever is next."
            return Button("Done", seat.play_on, pygame.K_SPACE, "tick", tip, main=True)
        if declaring and seat.others_to_declare and not seat.commits:
            return Button(
                "Done", seat.play_on, pygame.K_SPACE, "tick", "The next player declares.", main=True
            )
        if declaring:
            return Button(
                "Roll",
                seat.play_on,
                pygame.K_SPACE,
                "dice",
                "Commit the orders and roll for segments.",
                main=True,
            )
        return Button("Play on", seat.play_on, pygame.K_SPACE, "play", "Up to the next question.", main=True)

    def tabs(self) -> list[Button]:
        """The small buttons on the figure's card."""
        if self._tabbed[0] != self.desk.seat.revision:
            self._tabbed = self.desk.seat.revision, self._tabs()
        return [self.desk.guard(tab) for tab in self._tabbed[1]]

    def _tabs(self) -> list[Button]:
        tip = "Cancel the selected figures' orders."
        return [
            Button("Take back", self.desk.take_back, pygame.K_z, "undo", tip, self.menus.barred),
            self._ai_tab(),
            self._hint_tab(),
        ]

    def _hint_tab(self) -> Button:
        several = "Select one figure." if self.figures[1:] else None
        refusal = self.menus.refusal(lambda f: several or self._beyond_advice(f))
        tip = "What a veteran would order this figure to do, and why."
        return Button("Hint", self.desk.ask_for_hint, pygame.K_SLASH, "book", tip, refusal)

    def _beyond_advice(self, figure: Figure) -> str | None:
        return None if figure.steady else f"{figure.name} is shaken, and goes where fear drives it."

    def _ai_tab(self) -> Button:
        handed = bool(self.figures) and all(
            self.view.standing_orders(each).delegated for each in self.figures
        )
        tip = "Hand the selected figures to the AI, or take them back."
        return Button("AI plays", partial(self._hand_over, not handed), pygame.K_i, "dice", tip, on=handed)

    def _hand_over(self, on: bool) -> None:
        self.desk.give(lambda figure: [Delegate(figure.name, on)])
