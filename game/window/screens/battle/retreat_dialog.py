"""Ordering a retreat, with a dialog that says who would be left behind, and calling it off."""

from collections.abc import Iterator
from functools import partial

import pygame

from game.ai.withdrawal import Withdrawal
from game.content.phrases import some_listed
from game.rules import retreat
from game.rules.carrying import fallen_friends
from game.window.gui.context import Context
from game.window.gui.dialogs import MessageBox
from game.window.gui.widgets import Button
from game.window.screens.battle.control.playback import Playback

RETREAT_KEY = pygame.K_DELETE
_TIP = "The AI takes your side off the map, with the fallen that it can reach. Those who get away live."
_MAX_NAMES = 8


def is_retreating(playback: Playback) -> bool:
    return playback.playing and playback.history.battle.sides[playback.side].retreating and not playback.over


def retreat_button(context: Context, playback: Playback) -> Button:
    battle, side = playback.history.battle, playback.side
    if not playback.playing or not isinstance(playback.viewer, str):
        by_referee = "Choose Rule on…, click one of the side's figures, and order its retreat."
        refusal = by_referee if playback.history.match.referee else "Only a side's own player can retreat."
        return Button("Retreat", lambda: None, RETREAT_KEY, refusal=refusal)
    if is_retreating(playback):
        call_off = partial(playback.apply_ruling, lambda each: retreat.call_off(each, side))
        return Button("Call off the retreat", call_off, RETREAT_KEY, tip="You give the orders again.")
    ask = partial(_ask, context, playback)
    return Button("Retreat", ask, RETREAT_KEY, tip=_TIP, refusal=retreat.refusal(battle, side))


def _ask(context: Context, playback: Playback) -> None:
    begin = partial(playback.apply_ruling, lambda battle: retreat.begin(battle, playback.side))
    go = Button("Retreat", begin, pygame.K_RETURN, main=True)
    MessageBox(context, "Retreat?", "\n".join(_forecast(playback)), go, frozen=True).show()


def _forecast(playback: Playback) -> Iterator[str]:
    view = playback.view
    plan = Withdrawal(view, retreat.entrance(playback.history.battle, playback.side))
    yield "You give up the battle, and the AI takes your side off the map."
    loads = {f.name: f.carrying for f in view.own if f.carrying}
    loads |= {f.name: body.name for f, body in plan.errands.items()}
    if loads:
        yield some_listed((f"{who} will carry {body}" for who, body in loads.items()), _MAX_NAMES) + "."
    fallen = [f for f in fallen_friends(view, view.own[0]) if f.life and f.name not in loads.values()]
    own = (f for f in view.figures if f.side == view.side and f.fighting and not f.summoned)
    left = [f"{f.name} ({f.life})" for f in fallen]
    left += [f"{f.name} (cannot get away)" for f in own if not plan.can_get_away(f)]
    yield (
        f"Left behind: {some_listed(left, _MAX_NAMES)}."
        if left
        else "As things stand, nobody is left behind."
    )
    yield "You can call it off, or give any figure your own orders."
