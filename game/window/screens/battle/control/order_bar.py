"""The order bar's buttons: which can be used now, and if not, why not."""

from dataclasses import replace
from functools import partial

import pygame

from game.battle.components import Question
from game.battle.figure import Figure
from game.battle.orders import Act, Delegate, Forfeit, Go, Verb
from game.rules.segments.timing import pending_act
from game.window.gui.widgets import Action, Button
from game.window.screens.battle.control.click_orders import Mode
from game.window.screens.battle.control.order_menus import PARRY_TIP, Menus
from game.window.screens.battle.control.selection import OrderButton, Selection

ROLL, PLAY_ON, PAUSE = "Roll", "Play on", "Pause"  # ids, which lesson files use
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

    def _bar(self) -> list[Button]:
        return [*(self._verb(*row) for row in _BAR), self._sixth(), self._more()]

    def _verb(self, label: str, verb: Verb | None, key: int, tip: str) -> Button:
        desk, refusal = self.desk, self.menus.refusal(partial(self._cannot, verb))
        picked = desk.mode and verb is (Verb.CAST if desk.mode.verb is Verb.PSIONIC else desk.mode.verb)
        id, icon = OrderButton.of(verb), verb.value if verb else "move"
        on = desk.menu is id or bool(picked)
        action = desk.cancel if on else partial(self._press, verb)
        return Button(label, action, key, icon, tip, refusal, on, id=id)

    def _opener(self, id: OrderButton, label: str, key: int, tip: str, refusal: str | None) -> Button:
        on = self.desk.menu is id
        action = partial(self.desk.pick, None, None if on else id)
        return Button(label, action, key, id.name.lower(), tip, refusal, on, id=id)

    def _sixth(self) -> Button:
        """Where orders bind there is no holding, and its place goes to parrying."""
        if self.view.rules.binding_orders:
            return self.menus.order(
                "Parry", "parry", PARRY_TIP, lambda f: Act(f.name, Verb.PARRY), pygame.K_p
            )
        idle = self.menus.refusal(
            lambda f: None if pending_act(self.view, f) else f"{f.name} has no action to hold."
        )
        tip = "Put the action off until later in the round."
        return self._opener(OrderButton.HOLD, "Hold", pygame.K_h, tip, idle)

    def _more(self) -> Button:
        tip = "Guard, set a spear, rally, leave the field, and standing answers."
        return self._opener(OrderButton.MORE, "More", pygame.K_o, tip, self.menus.barred)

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

    def _press(self, verb: Verb | None) -> None:
        if verb is Verb.CAST:
            self.desk.pick(None, OrderButton.CAST)
        else:
            several = verb and not self.figures[1:] and self.menus.weapons(verb)[1:]
            self.desk.pick(Mode(verb), OrderButton.of(verb) if several else None)

    def _menu(self, id: OrderButton) -> list[Button]:
        menus = self.menus
        fixed = {OrderButton.CAST: menus.powers, OrderButton.HOLD: menus.holds, OrderButton.MORE: menus.more}
        buttons = fixed[id]() if id in fixed else menus.weapons(Verb[id.name])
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
            tip = "Stop as soon as the rules allow."
            return Button("Pause", pause, pygame.K_SPACE, "pause", tip, on=seat.pausing, id=PAUSE)
        if seat.decision and seat.decision.question in (Question.LEAVING, Question.CIRCLING):
            return Button(
                "Play on", seat.play_on, icon="play", refusal="Answer the question first.", id=PLAY_ON
            )
        declaring = seat.decision and seat.decision.question is Question.DECLARE and seat.round
        if seat.commits and not (declaring and not self.view.rules.binding_orders):
            tip = "The curtain comes down, for whoever is next."
            return Button("Done", seat.play_on, pygame.K_SPACE, "tick", tip, main=True)
        if declaring and seat.others_to_declare and not seat.commits:
            return Button(
                "Done", seat.play_on, pygame.K_SPACE, "tick", "The next player declares.", main=True
            )
        if declaring:
            tip = "Commit the orders and roll for segments."
            return Button("Roll", seat.play_on, pygame.K_SPACE, "dice", tip, main=True, id=ROLL)
        tip = "Up to the next question."
        return Button("Play on", seat.play_on, pygame.K_SPACE, "play", tip, main=True, id=PLAY_ON)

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
