"""What the roster has only in live play: each figure's orders, and the selection."""

from typing import NamedTuple

from game.battle.components import Fate, Nerve
from game.battle.orders import Act, Go, Verb
from game.content.phrases import listed
from game.rules.attack import is_surprised
from game.rules.magic.concentration import Concentration
from game.rules.segments.timing import pending_act
from game.rules.simple_actions import SIMPLE_ACTIONS
from game.window.screens.battle.control.click_orders import MouseTarget
from game.window.screens.battle.control.mouse import MatInput
from game.window.screens.battle.control.selection import FigureSelection
from game.window.screens.battle.hud.exploring.roster_drag import RosterDrag
from game.window.stage.components import Actor


class Doing(NamedTuple):
    words: str
    icon: str | None = None
    mark: str = ""  # letters in place of an icon
    idle: bool = False  # it waits for the player's orders


def _act_words(act: Act) -> str:
    targets = listed(dict.fromkeys(act.targets))
    if act.verb in SIMPLE_ACTIONS:
        return SIMPLE_ACTIONS[act.verb].words(act)
    if act.verb in (Verb.CAST, Verb.PSIONIC) and act.using:
        return act.using + f" on {targets}" * bool(targets)
    if act.verb is Verb.STRIKE and not targets:
        return f"protect {act.ward}" if act.ward else "guard"
    return f"{act.verb} {targets}".strip()


def _move_words(go: Go) -> str:
    if go.leave:
        return "leave the field"
    if go.door is not None:
        return f"{'shut' if go.shut else 'open'} a door"
    return f"move to {go.target}" if go.target else "back away" if go.backing else "move"


def _is_able(actor: Actor) -> bool:
    return actor.fate is Fate.FIGHTING and not (actor.helpless or actor.life)


class RosterOrders:
    def __init__(self, selection: FigureSelection, mat_input: MatInput) -> None:
        self.selection, self.playback, self._input = selection, selection.playback, mat_input
        self.tools = mat_input.tools
        self.drag = RosterDrag(mat_input.ui, mat_input.party)
        self._last_click: object = None  # a second click, with nothing changed since, opens the sheet

    @property
    def state(self) -> object:
        """Changes whenever the orders or the selection may have."""
        playback = self.playback
        waits = playback.recapping, playback.waiting, playback.exploring
        return playback.revision, waits, tuple(self.selection.selected)

    def doing(self, actor: Actor) -> Doing | None:
        """None if the viewer may not know. In a recap, orders would reveal who is going to fall."""
        view, playback = self.playback.view, self.playback
        if playback.recapping or playback.over or not (_is_able(actor) and actor.in_sight):
            return None
        figure = view.figure(actor.name)
        if not view.sees_secrets_of(figure):
            return None
        if (place := self.drag.places.get(actor.name)) is not None:
            goes = figure in self._input.party.file
            words = "stays here" if not goes else f"marches in place {place + 1}" if place else "leads"
            if not view.standing_orders(figure).delegated:
                return Doing(words, mark=str(place + 1))
        elif act := pending_act(view, figure):
            return Doing(_act_words(act), "guard" if act.guards else act.verb.value)
        if view.standing_orders(figure).delegated:
            return Doing("played by the AI", mark="AI")
        if figure.carrying:
            go = view.movement(figure).go
            return Doing(f"carrying {figure.carrying}" + (f" · {_move_words(go)}" if go else ""), "carry")
        if go := view.movement(figure).go:
            return Doing(_move_words(go), "move")
        if view.get(figure, Concentration):
            return Doing("concentrating", "cast")
        if figure.status.spent or figure.name in view.clock.played:
            return Doing("has acted", "tick")
        if figure.in_lair and not playback.controls(actor.side):
            return Doing("waits in its lair", "rest")
        if not playback.controls(actor.side) or actor.nerve is Nerve.FLEEING:
            return None
        if is_surprised(view, figure):
            return Doing("off guard")
        words = "yet to play" if view.clock.order else "no orders"
        return Doing(words, mark="?", idle=True) if playback.waiting else Doing(words)

    def can_select(self, actor: Actor) -> bool:
        return self.playback.controls(actor.side) and _is_able(actor)

    def is_selected(self, actor: Actor) -> bool:
        return (
            actor.name in self.selection.selected and self.can_select(actor) and not self.playback.recapping
        )

    def use_tool(self, actor: Actor) -> bool:
        """Returns whether the referee has a tool in hand, which takes the click."""
        if self.tools.tool and actor.fate is not Fate.FLED:
            self._input.keep_in_view(actor.name)
        return self.tools.use_on(actor.name)

    def click(self, actor: Actor, on_portrait: bool) -> bool:
        """Aim a picked spell at the figure, or else select it. Returns whether that used up the click."""
        selection, adding = self.selection, self._input.adding
        if (
            selection.mode
            and selection.mode.verb is Verb.CAST
            and actor.in_sight
            and actor.fate is not Fate.FLED
            and self.playback.takes_orders
        ):
            selection.click(MouseTarget(selection.view.figure(actor.name).at, actor.name), adding)
            return True
        again = self._last_click == (actor.name, self.state)
        self._input.keep_in_view(actor.name)
        if not self.can_select(actor) or (again and not adding):
            return False
        selection.select([actor.name], adding)
        self._last_click = actor.name, self.state
        return on_portrait or adding
