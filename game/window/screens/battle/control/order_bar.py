"""The order bar's buttons: which can be used now, and if not, why not."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame

from game.battle.components import Question
from game.battle.figure import Figure
from game.battle.orders import SHOVE_OR_TRIP, Act, Delegate, Forfeit, Go, Verb
from game.rules.segments.timing import pending_act
from game.window.gui.widgets import Action, Button
from game.window.screens.battle.control.click_orders import OrderMode
from game.window.screens.battle.control.item_menu import ItemMenu
from game.window.screens.battle.control.manoeuvre_menu import manoeuvre_buttons
from game.window.screens.battle.control.order_menus import PARRY_TIP, OrderMenus
from game.window.screens.battle.control.playback import ANSWER_FIRST
from game.window.screens.battle.control.selection import FigureSelection, OrderButton

ROLL, PLAY_ON, PAUSE = "Roll", "Play on", "Pause"  # ids, which lesson files use
_BAR = (
    ("Move", None, pygame.K_m, "Go to a square or a door, or past the map's edge to leave."),
    ("Attack", Verb.STRIKE, pygame.K_a, "Strike a foe, walking up if need be. Shift-click adds a target."),
    ("Charge", Verb.CHARGE, pygame.K_c, "Run in for +2 to hit, at a cost in armour. Once in ten rounds."),
    ("Shoot", Verb.SHOOT, pygame.K_s, "Shoot or throw. A shot into a melee can hit anyone in it."),
    ("Cast", Verb.CAST, pygame.K_q, "Spells, wands, potions, turning undead and powers of the mind."),
)
_CHARGE_CANDIDATES = 8  # Charge is enabled if one of this many nearest foes can be charged


class OrderBar:
    """Rebuilt whenever the battle or the selection changes."""

    def __init__(self, selection: FigureSelection) -> None:
        self.selection, self.view, self.figures = selection, selection.view, selection.figures
        self.menus = OrderMenus(selection)
        self._cached_tabs: tuple[int, list[Button]] = (-1, [])
        self.buttons = self._bar()
        # As exploring begins or ends, a button of the bar before this one may still be pressed.
        is_open = not self.menus.blocked and any(each.id == selection.menu for each in self.buttons)
        self.menu = self._menu(selection.menu) if selection.menu and is_open else []

    def _bar(self) -> list[Button]:
        manoeuvre = [self._manoeuvre()] if self.view.manoeuvres else []
        return [
            *(self._verb_button(*row) for row in _BAR),
            *manoeuvre,
            self._hold_or_parry(),
            self._items(),
            self._more(),
        ]

    def _verb_button(self, label: str, verb: Verb | None, key: int, tip: str) -> Button:
        selection, mode = self.selection, self.selection.mode
        refusal = self.menus.refusal(partial(self._refusal, verb))
        picked = (
            mode and not mode.protects and verb is (Verb.CAST if mode.verb is Verb.PSIONIC else mode.verb)
        )
        id, icon = OrderButton.of(verb), verb.value if verb else "move"
        on = selection.menu is id or bool(picked)
        action = selection.cancel if on else partial(self._press, verb)
        return Button(label, action, key, icon, tip, refusal, on, id=id)

    def _menu_button(self, id: OrderButton, label: str, key: int, tip: str, refusal: str | None) -> Button:
        on = self.selection.menu is id
        action = partial(self.selection.pick, None, None if on else id)
        return Button(label, action, key, id.name.lower(), tip, refusal, on, id=id)

    def _manoeuvre(self) -> Button:
        id, mode, tip = OrderButton.MANOEUVRE, self.selection.mode, "Guard, protect a friend, shove or trip."
        button = replace(
            self._menu_button(id, "Manoeuvre", pygame.K_u, tip, self.menus.blocked), icon="guard"
        )
        picked = mode and (mode.protects or mode.verb in SHOVE_OR_TRIP)
        return replace(button, action=self.selection.cancel, on=True) if picked else button

    def _hold_or_parry(self) -> Button:
        """Binding orders cannot be held, so Parry takes the place of Hold."""
        menus, view = self.menus, self.view
        if view.rules.binding_orders:
            return menus.order("Parry", "parry", PARRY_TIP, lambda f: Act(f.name, Verb.PARRY), pygame.K_p)
        idle = menus.refusal(lambda f: None if pending_act(view, f) else f"{f.name} has no action to hold.")
        tip = "Put the action off until later in the round."
        return self._menu_button(OrderButton.HOLD, "Hold", pygame.K_h, tip, idle)

    def _items(self) -> Button:
        refusal = self.menus.blocked or ("Select one figure." if self.figures[1:] else None)
        tip = "What it carries: use, wear, drop or hand over a thing, or pick one up."
        return self._menu_button(OrderButton.ITEMS, "Items", pygame.K_SEMICOLON, tip, refusal)

    def _more(self) -> Button:
        tip = "Set a spear," if self.view.manoeuvres else "Guard, set a spear,"
        tip += " rally, carry the fallen, leave the field, and standing answers."
        return self._menu_button(OrderButton.MORE, "More", pygame.K_o, tip, self.menus.blocked)

    def _refusal(self, verb: Verb | None, figure: Figure) -> str | None:
        view, name = self.view, figure.name
        if verb is None:
            return None if figure.steady and figure.rate else view.refusal(Go(name, to=figure.at))
        if verb is Verb.CAST:
            if not view.spells(figure) and not figure.profile.psionic:
                return f"{name} has nothing to cast or use."
            return "Select one caster." if self.figures[1:] else view.refusal(Forfeit(name))
        if verb is Verb.SHOOT and not self.figures[1:] and self.menus.flasks():
            return view.refusal(Forfeit(name))
        if verb is not Verb.CHARGE:
            return view.refusal(Act(name, verb))
        foes = sorted(view.foes(figure), key=figure.gap_to)[:_CHARGE_CANDIDATES]
        refusals = (view.refusal(Act(name, verb, (foe.name,))) for foe in foes)
        first = next(refusals, None)
        return first if first and all(refusals) else None

    def _press(self, verb: Verb | None) -> None:
        if verb is Verb.CAST:
            self.selection.pick(None, OrderButton.CAST)
        elif verb is Verb.SHOOT and not self.figures[1:] and self.menus.flasks():
            self.selection.pick(OrderMode(verb) if self.menus.weapons(verb) else None, OrderButton.of(verb))
        else:
            several = verb and not self.figures[1:] and self.menus.weapons(verb)[1:]
            self.selection.pick(OrderMode(verb), OrderButton.of(verb) if several else None)

    @property
    def lists_spells(self) -> bool:
        return self.selection.menu is OrderButton.CAST

    def _menu(self, id: OrderButton) -> list[Button]:
        buttons = self._menu_buttons(id)
        numbered = [replace(button, key=pygame.K_0 + i % 10) for i, button in enumerate(buttons[:10], 1)]
        return numbered + buttons[10:]

    def _menu_buttons(self, id: OrderButton) -> list[Button]:
        menus = self.menus
        fixed: dict[OrderButton, Callable[[], list[Button]]] = {
            OrderButton.CAST: menus.powers,
            OrderButton.MANOEUVRE: partial(manoeuvre_buttons, menus),
            OrderButton.ITEMS: lambda: ItemMenu(menus).buttons(),
            OrderButton.HOLD: menus.holds,
            OrderButton.MORE: menus.more,
        }
        buttons = fixed[id]() if id in fixed else menus.weapons(Verb[id.name])
        return buttons + (menus.flasks() if id is OrderButton.SHOOT else [])

    def main_button(self, show_result: Action) -> Button:
        """The main button: Roll, Play on, Pause and so on."""
        button, question = self._main_button(show_result), self.selection.confirmations.open
        if question and not question.for_main_button:  # or the order would be dropped unnoticed
            button = replace(button, label="Answer first", icon=None, refusal=ANSWER_FIRST)
        return self.selection.restrict(button)

    def _main_button(self, show_result: Action) -> Button:
        playback = self.selection.playback
        if playback.over:
            return Button("Result", show_result, pygame.K_SPACE, "play", main=True)
        if playback.recapping:
            tip = "Go straight to how things stand now."
            return Button("Skip", playback.skip, pygame.K_RETURN, "play", tip)
        if playback.finishing:
            return Button("Stop", partial(setattr, playback, "finishing", False), pygame.K_SPACE, "pause")
        if not playback.waiting:
            tip, on = "Stop as soon as the rules allow.", playback.pausing
            return Button("Pause", playback.toggle_pause, pygame.K_SPACE, "pause", tip, on=on, id=PAUSE)
        if playback.at_opening:
            return Button("Play on", playback.play_on, icon="play", refusal=ANSWER_FIRST, id=PLAY_ON)
        declaring = playback.decision and playback.decision.question is Question.DECLARE
        declaring = declaring and not playback.in_surprise
        if playback.secret_orders:
            tip = "End your orders, and give the screen to whoever is next."
            return Button("Done", self._give_up_the_seat, pygame.K_SPACE, "tick", tip, main=True)
        # In hotseat the prompt warns of a side with no orders beforehand, which saves a press.
        action = playback.play_on if playback.history.match.hotseat else self.selection.roll
        button = partial(Button, action=action, key=pygame.K_SPACE, main=True)
        if declaring and playback.others_to_declare:
            return button("Done", icon="tick", tip="The next player declares.")
        if declaring:
            return button("Roll", icon="dice", tip="Commit the orders and roll for segments.", id=ROLL)
        return button("Play on", icon="play", tip="Up to the next question.", id=PLAY_ON)

    def _give_up_the_seat(self) -> None:
        """A side that has not asked to see its scores rolls them, and keeps to its orders."""
        playback = self.selection.playback
        playback.play_on()
        if self.view.clock.planner or playback.history.waiting_actions:  # the roll may wait for real dice
            playback.play_on()
        playback.skip()  # or the scores would show while the player is getting up

    def tabs(self) -> list[Button]:
        """The small buttons on the figure's card."""
        if self._cached_tabs[0] != self.selection.playback.revision:
            self._cached_tabs = self.selection.playback.revision, self._tabs()
        return [self.selection.restrict(tab) for tab in self._cached_tabs[1]]

    def _tabs(self) -> list[Button]:
        tip = "Cancel the selected figures' orders."
        take_back = Button("Take back", self.selection.take_back, pygame.K_z, "undo", tip, self.menus.blocked)
        return [take_back, self._ai_tab(), self._hint_tab()]

    def _hint_tab(self) -> Button:
        several = "Select one figure." if self.figures[1:] else None
        refusal = self.menus.refusal(lambda f: several or self._hint_refusal(f))
        tip = "What a veteran would order this figure to do, and why."
        return Button("Hint", self.selection.ask_for_hint, pygame.K_SLASH, "book", tip, refusal)

    def _hint_refusal(self, figure: Figure) -> str | None:
        return None if figure.steady else f"{figure.name} is shaken, and goes where fear drives it."

    def _ai_tab(self) -> Button:
        on = bool(self.figures) and all(self.view.standing_orders(each).delegated for each in self.figures)
        tip = "Hand the selected figures to the AI, or take them back."
        return Button("AI plays", partial(self._delegate, not on), pygame.K_i, "dice", tip, on=on)

    def _delegate(self, on: bool) -> None:
        self.selection.give(lambda figure: [Delegate(figure.name, on)])
        if not on:
            self.selection.take_back_the_helpless()
