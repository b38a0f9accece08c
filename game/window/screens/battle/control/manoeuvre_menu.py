"""The menu of manoeuvres: guard, protect, shove and trip."""

from dataclasses import replace
from functools import partial

from game.battle.figure import Figure
from game.battle.orders import Act, Verb
from game.rules.manoeuvres.forecast import GUARD_TEXT, TRIP_TEXT
from game.window.gui.widgets import Button
from game.window.screens.battle.control.click_orders import OrderMode
from game.window.screens.battle.control.order_menus import OrderMenus

_GUARD_TIP = f"{GUARD_TEXT} It stands from round to round."
_PROTECT_TIP = "Guard, while keeping beside a friend, between it and the nearest foe."
_SHOVE_TIP = "Push a foe back a square, out of a doorway or into a web. Size and strength count, not armour."
_TRIP_TIP = f"{TRIP_TEXT} Size, strength and friends at the same foe count, not armour."
_CANDIDATES = 8  # a button is enabled if it can be used on one of this many nearest figures


def manoeuvre_buttons(menus: OrderMenus) -> list[Button]:
    def aimed(label: str, id: str, tip: str, mode: OrderMode) -> Button:
        refusal = menus.refusal(partial(_refusal, menus, mode))
        icon = Verb.PARRY if mode.protects else id
        return Button(label, partial(menus.selection.pick, mode), icon=icon, tip=tip, refusal=refusal, id=id)

    guard = menus.order("Guard: stop foes who run past", "guard", _GUARD_TIP, _guard)
    return [
        replace(guard, id="guard"),
        aimed(
            "Protect: guard beside a friend", "protect", _PROTECT_TIP, OrderMode(Verb.STRIKE, protects=True)
        ),
        aimed("Shove: push a foe back", "shove", _SHOVE_TIP, OrderMode(Verb.SHOVE)),
        aimed("Trip: put a foe on the ground", "trip", _TRIP_TIP, OrderMode(Verb.TRIP)),
    ]


def _guard(figure: Figure, ward: str | None = None) -> Act:
    return Act(figure.name, Verb.STRIKE, guards=True, ward=ward)


def _refusal(menus: OrderMenus, mode: OrderMode, figure: Figure) -> str | None:
    assert mode.verb
    view = menus.view
    others = sorted(view.friends(figure) if mode.protects else view.foes(figure), key=figure.gap_to)
    if not others:
        return f"{figure.name} has no friend to protect." if mode.protects else "No foe is in sight."
    names = [each.name for each in others[:_CANDIDATES]]
    orders = [
        _guard(figure, name) if mode.protects else Act(figure.name, mode.verb, (name,)) for name in names
    ]
    return view.refusal(orders[0]) if all(map(view.refusal, orders)) else None
