"""The selected figures and the kind of order picked for them. Previews and gives their orders."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from enum import StrEnum
from functools import partial

from game.battle.components import Decision, Question
from game.battle.figure import Figure
from game.battle.orders import SHOVE_OR_TRIP, Act, Delegate, Forfeit, Go, Halt, Order, Refused, Task, Verb
from game.battle.viewers import view_of
from game.rules.attack import is_surprised
from game.rules.exploring.planning import can_walk
from game.rules.magic.concentration import Concentration
from game.rules.player_paths import with_way
from game.rules.segments.timing import pending_act
from game.window.gui.widgets import Button
from game.window.screens.battle.control import click_orders, order_warnings
from game.window.screens.battle.control.click_orders import Intent, MouseTarget, OrderMode
from game.window.screens.battle.control.click_previews import Click, ClickPreviews
from game.window.screens.battle.control.confirmations import Confirmation, Confirmations
from game.window.screens.battle.control.hints import Hint, hint_for
from game.window.screens.battle.control.order_preview import OrderPreview
from game.window.screens.battle.control.playback import Playback

IDLE_ROUND = "idle round"  # the key of that warning


class OrderButton(StrEnum):
    """The ids of the order bar's buttons that pick a kind of order or open a menu."""

    MOVE, STRIKE, CHARGE, SHOOT = "order-move", "order-strike", "order-charge", "order-shoot"
    CAST, HOLD, MORE, LEAVE = "order-cast", "order-hold", "order-more", "order-leave"
    MANOEUVRE, ITEMS = "order-manoeuvre", "order-items"

    @classmethod
    def of(cls, verb: Verb | None) -> "OrderButton":
        return cls.MANOEUVRE if verb in SHOVE_OR_TRIP else cls[verb.name] if verb else cls.MOVE


def _no_veto(orders: Sequence[Order]) -> None:
    return None


class FigureSelection:
    pass_wording = ""  # a hint's wording for doing nothing
    has_items = True  # whether the rules let a figure use spells and things

    def __init__(self, playback: Playback, say: Callable[[str], None]) -> None:
        self.playback, self.view, self.say = playback, playback.view, say
        # Hooks for a lesson: `veto` gives a reason to refuse orders, and `restrict` may replace a button.
        self.veto: Callable[[Sequence[Order]], str | None] = _no_veto
        self.restrict: Callable[[Button], Button] = lambda button: button
        self.on_ordered: Callable[[list[Figure]], None] = lambda figures: None  # by the player
        self.selected: list[str] = []
        self.task: Task | None = None  # an exploring party's, which waits to be aimed
        self.passed_over: set[str] = set()  # by the shot clock
        self.mode: OrderMode | None = None
        self.menu: OrderButton | None = None  # the button whose menu is open
        self.item: str | None = None  # the thing that is open in the Items menu
        self.confirmations = Confirmations(lambda: self._state)
        self._questioned: tuple[Confirmation | None, list[OrderPreview]] = (None, [])
        self._figures: tuple[object, list[Figure]] = (None, [])
        self._ranked: tuple[int, list[Figure]] = (-1, [])
        self._hint: tuple[object, Hint, OrderPreview] | None = None
        self._clicks = ClickPreviews(playback, self.intent_for)
        self._current: dict[str, tuple[object, OrderPreview]] = {}

    @property
    def figures(self) -> list[Figure]:
        """The selected figures that can be given orders."""
        if self._figures[0] != (key := (self.playback.revision, *self.selected, set(self.passed_over))):
            chosen = (self.view.figure(name) for name in self.selected if name not in self.passed_over)
            self._figures = key, [each for each in chosen if each.able and self.view.commands(each.side)]
        return self._figures[1]

    def select(self, names: Iterable[str], adding: bool = False) -> None:
        names = list(names)
        if adding:
            names = [each for each in (*self.selected, *names) if (each in names) != (each in self.selected)]
        self.selected, self.mode, self.menu, self.task = names, None, None, None

    @property
    def _front_first(self) -> list[Figure]:
        if self._ranked[0] != self.playback.steps:
            ranked = sorted(self.view.own, key=lambda f: min(map(f.gap_to, self.view.foes(f)), default=0))
            self._ranked = self.playback.steps, ranked
        return self._ranked[1]

    def idle(self) -> list[Figure]:
        """The figures that have no orders and could be given some, nearest to a foe first."""
        view = self.view
        own = (f for f in self._front_first if not view.standing_orders(f).delegated and not f.fleeing)
        own = (f for f in own if not is_surprised(view, f))
        unordered = (
            f for f in own if not (view.plan(f).act or view.movement(f).go or view.get(f, Concentration))
        )
        return [f for f in unordered if f.name not in self.passed_over and not view.refusal(Forfeit(f.name))]

    @property
    def is_off_guard(self) -> bool:
        """Whether any of the player's figures loses this segment to surprise."""
        return any(is_surprised(self.view, each) for each in self.view.own)

    def select_next(self) -> None:
        """Select the next figure without orders. If there is none, select the next figure."""
        names, idle = [each.name for each in self._front_first], {each.name for each in self.idle()}
        after = names.index(self.selected[-1]) + 1 if self.selected and self.selected[-1] in names else 0
        names = names[after:] + names[:after]
        self.select(([name for name in names if name in idle and name not in self.selected] or names)[:1])

    def pick(self, mode: OrderMode | None, menu: OrderButton | None = None, item: str | None = None) -> None:
        self.mode, self.menu, self.item, self.task = mode, menu, item, None

    def cancel(self) -> bool:
        """Back out of a question, a menu or a kind of order. Returns whether there was one."""
        if self.confirmations.cancel():
            return True
        busy, self._hint = bool(self.mode or self.menu or self.task or self.hint), None
        self.pick(None)
        return busy

    @property
    def _state(self) -> object:
        """A hint or a question lasts until this changes. A party's steps do not change it."""
        revision = -1 if self.playback.exploring else self.playback.revision
        return revision, tuple(self.selected), self.mode, self.menu, self.item

    @property
    def hint(self) -> tuple[Hint, OrderPreview] | None:
        return self._hint[1:] if self._hint and self._hint[0] == self._state else None

    def ask_for_hint(self) -> None:
        figure = self.figures[0]
        hint = hint_for(view_of(self.playback.history.battle, figure.side), figure, self.pass_wording)
        self.pick(None)
        self.confirmations.cancel()
        self._hint = self._state, hint, OrderPreview(self.view, hint.intent)

    def take_hint(self) -> None:
        if hinted := self.hint:
            self.command(lambda _: hinted[0].orders)

    def give(self, orders: Callable[[Figure], Iterable[Order]]) -> list[Figure]:
        """Give orders to each selected figure, and show the first refusal. Returns those that obeyed."""
        refusals, obeyed = [], []
        for figure in self.figures:
            try:
                given = list(orders(figure))
                if veto := self.veto(given):
                    raise Refused(veto)
                self._give_each(given)
                obeyed.append(figure)
            except Refused as refused:
                refusals.append(str(refused))
        if refusals:
            self.say(refusals[0] + (f" {len(refusals) - 1} more could not obey." if refusals[1:] else ""))
        if len(refusals) < len(self.figures):
            self.pick(None)
        return obeyed

    def _give_each(self, orders: list[Order]) -> None:
        for order in orders:
            self.playback.give(order)

    def command(self, orders: Callable[[Figure], Iterable[Order]]) -> None:
        """Give the player's own orders, after a question if any is doubtful."""
        given = {figure.name: [self._routed(each) for each in orders(figure)] for figure in self.figures}
        allowed = (name for name, own in given.items() if own and not self._is_refused(own[0]))
        previews = [OrderPreview(self.view, Intent.of(name, given[name])) for name in allowed]
        self._confirm(previews, partial(self._carry_out, lambda figure: given[figure.name]))

    def _routed(self, order: Order) -> Order:
        return with_way(self.view, order) if isinstance(order, Go) and not order.way else order

    def _is_refused(self, order: Order) -> bool:
        return isinstance(order, Act | Go) and bool(self.view.refusal(order))

    @property
    def asks(self) -> bool:
        """A lesson says what to order, so it needs no questions."""
        return self.veto is _no_veto

    def _confirm(self, previews: list[OrderPreview], proceed: Callable[[], None]) -> None:
        warnings: dict[Hashable, str] = {}
        for preview in previews if self.asks else ():
            figure, act = self.view.figure(preview.intent.who), preview.intent.act
            warnings |= {(figure.name, figure.at, act and act.to, text): text for text in preview.warnings}
        self.menu = None  # it would hide the question
        self._questioned = (question := Confirmation(warnings, proceed)), previews
        self.confirmations.ask(question)

    @property
    def questioned(self) -> list[OrderPreview]:
        """The orders that wait for the player to go ahead."""
        question, previews = self._questioned
        return previews if question is self.confirmations.open else []

    def roll(self) -> None:
        """Play on, after a question if nobody would do anything in the round."""
        view, decision = self.view, self.playback.decision
        if not decision or decision.question is not Question.DECLARE:
            self.playback.play_on()
            return
        busy = any(
            pending_act(view, f) or view.movement(f).go or view.standing_orders(f).delegated for f in view.own
        )
        text = f"Nobody on your side has orders for this {'segment' if view.clock.in_surprise else 'round'}."
        self._end_unless_idle(
            not (busy or self.is_off_guard) and bool(self.idle()), text, self.playback.play_on
        )

    def _end_unless_idle(self, idle: bool, text: str, end: Callable[[], None]) -> None:
        """A player who chooses to wait is not asked again until somebody has done something."""
        if (question := self.confirmations.open) and question.for_main_button:
            self.confirmations.go_ahead()
        elif idle and self.asks:
            self.pick(None)
            self.confirmations.ask(Confirmation({IDLE_ROUND: text}, end, "Wait", for_main_button=True))
        else:
            self.confirmations.forget(IDLE_ROUND)
            end()

    def take_back_the_helpless(self) -> None:
        """They cannot be selected, so they come back from the AI with the last figure that can."""
        view = self.view
        own = (each for each in view.figures if each.fighting and view.commands(each.side))
        delegated = [each for each in own if view.standing_orders(each).delegated]
        if not any(map(can_walk, delegated)):
            for figure in delegated:
                self.playback.give(Delegate(figure.name, on=False))

    def _carry_out(self, orders: Callable[[Figure], Iterable[Order]]) -> None:
        """The player's own orders also take the figures back from the AI."""
        if obeyed := self.give(lambda figure: [*orders(figure), Delegate(figure.name, on=False)]):
            self.on_ordered(obeyed)
        if self.playback.exploring:
            return
        # Binding orders leave nothing to plan later, so go straight on to the next figure.
        if self.view.rules.binding_orders and (idle := self.idle()) and set(idle).isdisjoint(self.figures):
            self.select([idle[0].name])

    def intent_for(self, figure: Figure, at: MouseTarget, adding: bool) -> Intent:
        return click_orders.intent_for(self.view, figure, at, self.mode, adding)

    def select_for(self, decision: Decision) -> None:
        """Select the figures that a new decision is for."""
        if self.playback.exploring and not decision.who:
            return
        if decision.question is Question.LAPSING and decision.who:
            self.select([decision.who])
        elif decision.who:
            alike = (each for each in self.view.decisions if each.question is decision.question)
            self.select(each.who for each in alike if each.who)
        elif self.view.rules.binding_orders and (idle := self.idle()):
            self.select([idle[0].name])
        elif not self.figures:
            self.select_next()

    def click(self, at: MouseTarget, adding: bool) -> None:
        previews = self._clicks.complete(Click(tuple(self.figures), self.mode, at, adding))
        intents = {each.intent.who: each.intent for each in previews}
        # A blow that must wait for room is no mistake, so it gets a notice and no question.
        forecast = previews[0].forecast if len(previews) == 1 and not previews[0].warnings else None

        def orders(figure: Figure) -> Iterable[Order]:
            if figure.name not in intents:
                return []
            if refusal := intents[figure.name].refusal:
                raise Refused(refusal)
            return intents[figure.name].orders

        self._confirm(previews, partial(self._carry_out, orders))
        if forecast and forecast.obstacle:
            self.say(f"{forecast.obstacle}. {order_warnings.UNLESS_IT_CHANGES}")

    def clear_orders(self, but: list[Figure]) -> None:
        """Of the whole side."""
        for figure in (each for each in self.view.own if each not in but):
            plan, movement = self.view.plan_and_movement(figure)
            self.give_if_allowed([Forfeit(figure.name)] * bool(plan.act))
            self.give_if_allowed([Halt(figure.name)] * bool(movement.go))

    def give_if_allowed(self, orders: Iterable[Order]) -> None:
        for order in orders:
            with suppress(Refused):
                self.playback.give(order)

    @property
    def is_under_way(self) -> bool:
        """Whether anyone has a walk or a long spell that goes on from an earlier round."""
        plans = map(self.view.plan_and_movement, self.view.own)
        return any(movement.go or plan.progress for plan, movement in plans)

    def play_as_advised(self, advice: Callable[[Figure], Iterable[Order]]) -> None:
        """Give the orders for every figure that can have some now, and play on."""
        view = self.view
        for figure in view.own if self.playback.takes_orders else ():
            if not (view.standing_orders(figure).delegated or figure.in_lair):
                self.give_if_allowed(advice(figure))
        self.playback.play_on()

    def take_back(self) -> None:
        def orders(figure: Figure) -> Iterable[Order]:
            undone: list[Order] = [] if figure.status.spent else [Forfeit(figure.name)]
            return [*undone, Halt(figure.name)] if figure.steady else undone

        self.give(orders)

    def previews(self, at: MouseTarget, adding: bool) -> list[OrderPreview]:
        """What a click here would do. A group's are worked out one a frame, so the list grows."""
        click = Click(tuple(self.figures), self.mode, at, adding)
        return [] if self.confirmations.open else self._clicks.so_far(click)

    @property
    def previews_pending(self) -> bool:
        return self._clicks.pending

    def current_orders(self, figure: Figure) -> OrderPreview:
        """A preview of the orders that the figure already has."""
        intent = Intent(figure.name, pending_act(self.view, figure), self.view.movement(figure).go)
        timing = self.view.plan(figure).now
        key = (self.playback.steps, intent, intent.go and intent.go.way, timing.score, timing.held)
        if self._current.get(figure.name, (None,))[0] != key:
            self._current[figure.name] = key, OrderPreview(self.view, intent)
        return self._current[figure.name][1]
