"""The selection in a turn: one figure. A click may mean several actions, given one after another."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice

from game.battle.components import Decision
from game.battle.figure import Figure
from game.battle.orders import Act, FigureOrder, Forfeit, Go, Order, Verb
from game.board.geometry import distance
from game.content.phrases import some_listed
from game.rules import sightings
from game.rules.balanced import movement
from game.rules.balanced.order_checks import obstacle
from game.rules.balanced.turn_budget import advantage_of, budget_of
from game.rules.balanced.turns import playable_figures
from game.rules.reach import in_contact
from game.rules.simple_actions.dungeon import DUNGEON_ACTIONS
from game.window.screens.battle.control import dungeon_orders
from game.window.screens.battle.control.click_orders import Intent, MouseTarget, move_order
from game.window.screens.battle.control.order_preview import OrderPreview
from game.window.screens.battle.control.playback import Playback
from game.window.screens.battle.control.selection import IDLE_ROUND, FigureSelection
from game.window.screens.battle.control.simple_action_orders import walk_beside


class TurnSelection(FigureSelection):
    pass_wording = "end its turn"
    has_items = False

    def __init__(self, playback: Playback, say: Callable[[str], None]) -> None:
        super().__init__(playback, say)
        self._queued: list[FigureOrder] = []  # the rest of what the last click meant
        self._known_foes: sightings.KnownFoes = {}  # as at that click
        clock = self.view.clock
        self._acted_in = clock.round if clock.playing or clock.played else 0  # a saved round may have begun

    def select(self, names: Iterable[str], adding: bool = False) -> None:
        """A figure that has begun its turn stays selected until the turn is over."""
        if self.playback.exploring:
            super().select(names, adding)
            return
        names, playing = list(names)[:1], self.view.clock.playing
        if playing and self.playback.decision:
            if names and names != [playing]:
                self.say(f"{playing} must finish its turn first. Press End turn.")
            names = [playing]
        super().select(names)

    def idle(self) -> list[Figure]:
        free = playable_figures(self.view)
        return [f for f in self._front_first if f in free and not self.view.standing_orders(f).delegated]

    def select_for(self, decision: Decision) -> None:
        if self._queued and (foes := self._unexpected_foes()):
            self.say(f"{self._queued[0].who} stops at the sight of {some_listed(foes)}.")
        elif self._queued and not self.view.refusal(self._queued[0]):
            self.playback.give(self._queued.pop(0))
            return
        self._queued, idle = [], self.idle()
        if not self.playback.exploring and not any(figure in idle for figure in self.figures):
            self.select(figure.name for figure in idle)

    def _unexpected_foes(self) -> list[str]:
        """Those that have come into sight since the click, if the figure has further to walk."""
        way = [square for order in self._queued if isinstance(order, Go) for square in order.way]
        walks_on = way and self.view.fog_info and self.view.clock.playing == self._queued[0].who
        return (
            [f.name for f in sightings.unexpected_foes(self.view, self._known_foes, way)] if walks_on else []
        )

    def _carry_out(self, orders: Callable[[Figure], Iterable[Order]]) -> None:
        self._queued, self._known_foes = [], sightings.known_foes(self.view, self._known_foes)
        super()._carry_out(orders)

    def _give_each(self, orders: list[Order]) -> None:
        """Give the first action now, and queue the others."""
        later = [order for order in orders if isinstance(order, Act | Go)][1:]
        for order in orders:
            if not any(order is each for each in later):
                self.playback.give(order)
        self._queued = list(later)
        if any(isinstance(order, Act | Go) for order in orders):
            self._acted_in = self.view.clock.round
            self.confirmations.forget(IDLE_ROUND)

    def clear_orders(self, but: list[Figure]) -> None:
        """No order outlasts its turn."""

    def play_as_advised(self, advice: Callable[[Figure], Iterable[Order]]) -> None:
        """A figure whose order is refused loses its turn."""
        before = self.playback.revision
        for figure in self.idle()[:1] if self.playback.decision else ():
            self.give_if_allowed(advice(figure))
        if before == self.playback.revision:
            self.playback.play_on()

    def end_turn(self) -> None:
        view, end = self.view, partial(self._carry_out, lambda figure: [Forfeit(figure.name)])
        busy = self._acted_in == view.clock.round or any(view.standing_orders(f).delegated for f in view.own)
        if not busy and any(figure not in self.figures for figure in self.idle()):
            end()  # another may yet act
        else:
            self._end_unless_idle(not busy, "Nobody on your side has done anything this round.", end)

    def intent_for(self, figure: Figure, at: MouseTarget, adding: bool) -> Intent:
        view, name = self.view, figure.name
        target = view.figure(at.figure) if at.figure else None
        foe = target if target and target.fighting and target.opposes(figure) else None
        verb = self.mode.verb if self.mode else foe and self._default_verb(figure, foe)
        if refusal := view.refusal(Forfeit(name)):
            return Intent(name, refusal=refusal)
        if not (self.mode or target) and (work := dungeon_orders.work_at(view, figure, at.square, at.door)):
            return self.work_intent(figure, work)
        if not verb:
            intent = Intent(name, go=move_order(view, figure, at, foe))
        elif not foe:
            return Intent(name, refusal="Pick a foe.")
        elif verb is Verb.STRIKE:
            go = None if in_contact(view, figure, foe) else move_order(view, figure, at, foe)
            intent = Intent(name, Act(name, verb, (foe.name,)) if not go or self._arrives(go) else None, go)
        elif fault := obstacle(view, figure, verb, foe):
            return Intent(name, refusal=fault)
        else:
            first = None if budget_of(figure).prepared else Act(name, Verb.PREPARE)
            intent = Intent(name, Act(name, verb, (foe.name,)), first=first)
        refusal = view.refusal(intent.first or intent.go or intent.orders[0])
        return Intent(name, refusal=refusal) if refusal else intent

    def work_intent(self, figure: Figure, act: Act) -> Intent:
        """Work in a dungeon, with the walk to it. It is left out if the walk takes every attack."""
        view = self.view
        if not (go := walk_beside(view, figure, DUNGEON_ACTIONS[act.verb].place(view, act))):
            return (
                Intent(figure.name, refusal=why) if (why := view.refusal(act)) else Intent(figure.name, act)
            )
        if why := view.refusal(go):
            return Intent(figure.name, refusal=why)
        legs = islice(movement.legs(view, figure, go), budget_of(figure).attacks - 1)
        return Intent(figure.name, act if any(go.to in leg.squares[-1:] for leg in legs) else None, go)

    def _arrives(self, go: Go) -> bool:
        """Whether the move ends in contact, with an attack to spare."""
        figure = self.view.figure(go.who)
        legs = islice(movement.legs(self.view, figure, go), budget_of(figure).attacks - 1)
        ends = [leg.squares[-1] for leg in legs if leg.squares]
        return bool(ends) and in_contact(self.view, figure, self.view.figure(go.target or ""), ends[-1])

    def _default_verb(self, figure: Figure, foe: Figure) -> Verb:
        view, advantage, prepared = self.view, advantage_of(figure), budget_of(figure).prepared
        if (in_contact(view, figure, foe) and not prepared) or obstacle(view, figure, advantage, foe):
            return Verb.STRIKE
        if advantage is Verb.SHOOT or prepared or movement.charge(view, figure, foe).arrives:
            return advantage
        return Verb.STRIKE

    def click(self, at: MouseTarget, adding: bool) -> None:
        if self.figures[1:]:  # of an exploring party, the nearest acts
            self.select([min(self.figures, key=lambda each: distance(each.at, at.square)).name])
        self.give_intent(self.intent_for(self.figures[0], at, adding))

    def give_intent(self, intent: Intent) -> None:
        if intent.refusal:
            self.say(intent.refusal)
            return
        actions = [intent.first] if intent.first else self._moves(intent.go) if intent.go else []
        actions += [intent.act] if intent.act else []
        give = partial(self._carry_out, lambda figure: actions[: budget_of(figure).attacks])
        self._confirm([OrderPreview(self.view, intent)], give)

    def _moves(self, go: Go) -> list[FigureOrder]:
        """One order a leg. Each names where it ends, so that the figure keeps to the path shown."""
        figure = self.view.figure(go.who)

        legs = list(islice(movement.legs(self.view, figure, go), budget_of(figure).attacks))
        way = (figure.at, *(square for leg in legs for square in leg.squares))

        def order(leg: movement.MoveLeg) -> Go:
            if leg.squares and not leg.leaves:
                return Go(go.who, leg.squares[-1], way=way[: way.index(leg.squares[-1]) + 1])
            return go if leg.leaves or leg.door == go.door else Go(go.who, door=leg.door, way=go.way)

        return [order(leg) for leg in legs]
