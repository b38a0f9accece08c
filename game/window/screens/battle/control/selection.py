"""The selected figures and the kind of order picked for them. Previews and gives their orders."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from game.battle.components import Decision
from game.battle.figure import Figure
from game.battle.orders import Delegate, Forfeit, Halt, Order, Refused, Verb
from game.battle.ruleset import Forecast, PlannedStep
from game.battle.view import View
from game.battle.viewers import view_of
from game.board.layout import Square
from game.rules.segments.timing import pending_act
from game.window.gui.widgets import Button
from game.window.screens.battle.control import click_orders
from game.window.screens.battle.control.click_orders import Intent, MouseTarget, OrderMode
from game.window.screens.battle.control.hints import Hint, hint_for
from game.window.screens.battle.control.playback import Playback


@dataclass
class OrderPreview:
    """What an order for one figure would do: its path, its area and its odds."""

    view: View
    intent: Intent
    drawn: bool = False  # it has been drawn before, so its path is cached

    @cached_property
    def steps(self) -> list[PlannedStep]:
        view, intent = self.view, self.intent
        figure = view.figure(intent.who)
        if intent.act and intent.act.verb is Verb.CHARGE:
            return view.rules.planned_steps(view, intent.act)
        act = intent.act or (None if intent.first else pending_act(view, figure))
        return view.rules.planned_steps(view, intent.go, act) if intent.go else []

    @cached_property
    def area(self) -> list[Square]:
        act = self.intent.act
        return self.forecast.area if act and act.verb is Verb.CAST and self.forecast else []

    @cached_property
    def forecast(self) -> Forecast | None:
        view, intent = self.view, self.intent
        if not intent.act or not all(view.figure(name).fighting for name in intent.act.targets):
            return None
        go = intent.go or view.movement(view.figure(intent.who)).go
        return view.rules.forecast(view, intent.act, go if go and (intent.go or not go.target) else None)


class OrderButton(StrEnum):
    """The ids of the order bar's buttons that pick a kind of order or open a menu."""

    MOVE, STRIKE, CHARGE, SHOOT = "order-move", "order-strike", "order-charge", "order-shoot"
    CAST, HOLD, MORE, LEAVE = "order-cast", "order-hold", "order-more", "order-leave"

    @classmethod
    def of(cls, verb: Verb | None) -> "OrderButton":
        return cls[verb.name] if verb else cls.MOVE


class FigureSelection:
    pass_wording = ""  # a hint's wording for doing nothing

    def __init__(self, playback: Playback, say: Callable[[str], None]) -> None:
        self.playback, self.view, self.say = playback, playback.view, say
        # Hooks for a lesson: `veto` gives a reason to refuse orders, and `guard` may replace a button.
        self.veto: Callable[[Sequence[Order]], str | None] = lambda orders: None
        self.guard: Callable[[Button], Button] = lambda button: button
        self.selected: list[str] = []
        self.passed_over: set[str] = set()  # by the shot clock
        self.mode: OrderMode | None = None
        self.menu: OrderButton | None = None  # the button whose menu is open
        self._figures: tuple[object, list[Figure]] = (None, [])
        self._ranked: tuple[int, list[Figure]] = (-1, [])
        self._hint: tuple[object, Hint, OrderPreview] | None = None
        self._previews_key: object = None
        self._previews: list[OrderPreview] = []
        self._unpreviewed: list[tuple[str, MouseTarget]] = []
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
        self.selected, self.mode, self.menu = names, None, None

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
        unordered = (f for f in own if not view.plan(f).act and not view.movement(f).go)
        return [f for f in unordered if f.name not in self.passed_over and not view.refusal(Forfeit(f.name))]

    def select_next(self) -> None:
        """Select the next figure without orders. If there is none, select the next figure."""
        names, idle = [each.name for each in self._front_first], {each.name for each in self.idle()}
        after = names.index(self.selected[-1]) + 1 if self.selected and self.selected[-1] in names else 0
        names = names[after:] + names[:after]
        self.select(([name for name in names if name in idle and name not in self.selected] or names)[:1])

    def pick(self, mode: OrderMode | None, menu: OrderButton | None = None) -> None:
        self.mode, self.menu = mode, menu

    def cancel(self) -> bool:
        """Back out of a menu or a kind of order. Returns whether there was anything to cancel."""
        busy, self._hint = bool(self.mode or self.menu or self.hint), None
        self.pick(None)
        return busy

    @property
    def _hint_key(self) -> object:
        return self.playback.revision, tuple(self.selected), self.mode, self.menu

    @property
    def hint(self) -> tuple[Hint, OrderPreview] | None:
        """A hint lasts until the battle or the selection changes."""
        return self._hint[1:] if self._hint and self._hint[0] == self._hint_key else None

    def ask_for_hint(self) -> None:
        figure = self.figures[0]
        hint = hint_for(view_of(self.playback.history.battle, figure.side), figure, self.pass_wording)
        self.pick(None)
        self._hint = self._hint_key, hint, OrderPreview(self.view, hint.intent)

    def take_hint(self) -> None:
        if hinted := self.hint:
            self.command(lambda _: hinted[0].orders)

    def give(self, orders: Callable[[Figure], Iterable[Order]]) -> None:
        """Give orders to each selected figure, and show the first refusal."""
        refusals = []
        for figure in self.figures:
            try:
                given = list(orders(figure))
                if veto := self.veto(given):
                    raise Refused(veto)
                self._give_each(given)
            except Refused as refused:
                refusals.append(str(refused))
        if refusals:
            self.say(refusals[0] + (f" {len(refusals) - 1} more could not obey." if refusals[1:] else ""))
        if len(refusals) < len(self.figures):
            self.pick(None)

    def _give_each(self, orders: list[Order]) -> None:
        for order in orders:
            self.playback.give(order)

    def command(self, orders: Callable[[Figure], Iterable[Order]]) -> None:
        """Give the player's own orders, which also take the figures back from the AI."""
        self.give(lambda figure: [*orders(figure), Delegate(figure.name, on=False)])
        # Binding orders leave nothing to plan later, so go straight on to the next figure.
        if self.view.rules.binding_orders and (idle := self.idle()) and set(idle).isdisjoint(self.figures):
            self.select([idle[0].name])

    def _targets(self, at: MouseTarget) -> dict[str, MouseTarget]:
        """The target for each selected figure. A group that moves spreads round the square."""
        figures, mode = self.figures, self.mode
        moving = (mode is None and not at.figure) or (mode is not None and mode.verb is None)
        if moving and len(figures) > 1 and at.door is None and self.view.board.layout.contains(at.square):
            squares = click_orders.formation(self.view, figures, at.square)
            return {name: MouseTarget(square) for name, square in squares.items()}
        return {figure.name: at for figure in figures}

    def intent_for(self, figure: Figure, at: MouseTarget, adding: bool) -> Intent:
        return click_orders.intent_for(self.view, figure, at, self.mode, adding)

    def select_for(self, decision: Decision) -> None:
        """Select the figures that a new decision is for."""
        if decision.who:
            alike = (each for each in self.view.decisions if each.question is decision.question)
            self.select(each.who for each in alike if each.who)
        elif self.view.rules.binding_orders and (idle := self.idle()):
            self.select([idle[0].name])
        elif not self.figures:
            self.select_next()

    def click(self, at: MouseTarget, adding: bool) -> None:
        targets, warning = self._targets(at), ""

        def orders(figure: Figure) -> Iterable[Order]:
            nonlocal warning
            intent = self.intent_for(figure, targets[figure.name], adding)
            if intent.refusal:
                raise Refused(intent.refusal)
            cached = (each for each in self._previews if each.intent == intent)
            preview = next(cached, OrderPreview(self.view, intent))
            if len(targets) == 1 and (forecast := preview.forecast) and forecast.obstacle:
                warning = f"{forecast.obstacle}. It will be done only if that changes in time."
            return intent.orders

        self.command(orders)
        if warning:
            self.say(warning)

    def take_back(self) -> None:
        def orders(figure: Figure) -> Iterable[Order]:
            undone: list[Order] = [] if figure.status.spent else [Forfeit(figure.name)]
            return [*undone, Halt(figure.name)] if figure.steady else undone

        self.give(orders)

    def previews(self, at: MouseTarget, adding: bool) -> list[OrderPreview]:
        """What a click here would do. A group's are worked out one a frame, so the list grows."""
        key = (at, adding, self.mode, tuple(self.selected), self.playback.revision)
        if key != self._previews_key:
            self._previews_key, self._previews, self._unpreviewed = key, [], list(self._targets(at).items())
        if self._unpreviewed:
            name, target = self._unpreviewed.pop(0)
            intent = self.intent_for(self.view.figure(name), target, adding)
            self._previews.append(OrderPreview(self.view, intent))
        return self._previews

    @property
    def previews_pending(self) -> bool:
        return bool(self._unpreviewed)

    def current_orders(self, figure: Figure) -> OrderPreview:
        """A preview of the orders that the figure already has."""
        intent = Intent(figure.name, pending_act(self.view, figure), self.view.movement(figure).go)
        timing = self.view.plan(figure).now
        key = (self.playback.steps, intent, timing.score, timing.held)
        if self._current.get(figure.name, (None,))[0] != key:
            self._current[figure.name] = key, OrderPreview(self.view, intent)
        return self._current[figure.name][1]
