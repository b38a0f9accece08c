"""The order bar: what the selected figure can spend an attack on."""

from dataclasses import replace
from functools import partial

import pygame

from game.battle.figure import Figure
from game.battle.orders import Act, Forfeit, Go, Verb
from game.content.phrases import capital
from game.rules.balanced.turn_budget import advantage_of
from game.rules.simple_actions.dungeon import DUNGEON_ACTIONS
from game.window.gui.widgets import Action, Button
from game.window.screens.battle.control import dungeon_orders
from game.window.screens.battle.control.click_orders import Intent, OrderMode
from game.window.screens.battle.control.order_bar import PLAY_ON, OrderBar
from game.window.screens.battle.control.selection import OrderButton
from game.window.screens.battle.turns.selection import TurnSelection

_AIMED = (
    ("Move", None, pygame.K_m, "Each attack buys 4 inches, or works a door."),
    ("Strike", Verb.STRIKE, pygame.K_a, "One blow at a foe in base contact, walking up if need be."),
    ("Charge", Verb.CHARGE, pygame.K_c, "Once prepared: up to 12 inches in a straight line, and a blow."),
    ("Shoot", Verb.SHOOT, pygame.K_s, "Once prepared: a shot at any foe in sight, however far."),
)
_PREPARE = "Give up an attack, so that the next can be a charge or a shot, even in its next turn."
_MORE = "Search, and work on a door, a chest or a trap. Each takes an attack."
_RALLY = "A leader gives the shaken a new check."


class TurnOrderBar(OrderBar):
    selection: TurnSelection

    def _bar(self) -> list[Button]:
        order, ask = self.menus.order, partial(self.selection.pick, None, OrderButton.LEAVE)
        return [
            *(self._verb_button(*row) for row in _AIMED),
            order("Prepare", "prepare", _PREPARE, lambda f: Act(f.name, Verb.PREPARE), pygame.K_p),
            order("Rally", "rally", _RALLY, lambda f: Act(f.name, Verb.RALLY)),
            replace(self._leave(), label="Leave", action=ask, id=OrderButton.LEAVE),
            self._menu_button(OrderButton.MORE, "More", pygame.K_o, _MORE, self.menus.blocked),
        ]

    def _leave(self) -> Button:
        tip = "One move toward the nearest edge. A figure that crosses it is out of the battle for good."
        label = "Yes, make for the edge and leave"
        return self.menus.order(label, "move", tip, lambda f: Go(f.name, leave=True))

    def _menu(self, id: OrderButton) -> list[Button]:
        if id is OrderButton.MORE:
            return super()._menu(id)
        return [*self.menus.escapes(), self._leave()]

    def _menu_buttons(self, id: OrderButton) -> list[Button]:
        works, figure = dungeon_orders.known_work(self.view, self.figures[0]), self.figures[0]
        return [self._work(act, self.selection.work_intent(figure, act)) for act in works]

    def _work(self, act: Act, intent: Intent) -> Button:
        action, give = DUNGEON_ACTIONS[act.verb], partial(self.selection.give_intent, intent)
        return Button(capital(action.words(act)), give, None, act.verb.value, action.about, intent.refusal)

    def _refusal(self, verb: Verb | None, figure: Figure) -> str | None:
        lacks = verb not in (None, Verb.STRIKE, advantage_of(figure))
        return self.view.refusal(Act(figure.name, verb) if verb and lacks else Forfeit(figure.name))

    def _press(self, verb: Verb | None) -> None:
        self.selection.pick(OrderMode(verb))

    def _main_button(self, show_result: Action) -> Button:
        playback = self.selection.playback
        if playback.decision:
            refusal = self.menus.refusal(partial(self._refusal, None))
            tip = "Give up the attacks that this figure has left. A preparation is kept."
            return Button("End turn", self.selection.end_turn, pygame.K_RETURN, None, tip, refusal)
        if playback.waiting:
            return Button("Play on", playback.play_on, pygame.K_SPACE, "play", main=True, id=PLAY_ON)
        return super()._main_button(show_result)

    def _tabs(self) -> list[Button]:
        return [self._ai_tab(), self._hint_tab()]

    def _hint_refusal(self, figure: Figure) -> str | None:
        return self._refusal(None, figure)

    def _delegate(self, on: bool) -> None:
        selection = self.selection
        could_play = any(figure in selection.idle() for figure in self.figures)
        super()._delegate(on)
        if on and could_play and selection.playback.decision:
            selection.playback.play_on()
