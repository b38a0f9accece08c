"""The Items menu: what the selected figure has and could pick up, and then what to do with one thing."""

from collections import Counter
from dataclasses import replace
from functools import partial

from game.battle.figure import Figure
from game.battle.inventory import Dropping, Thing
from game.battle.orders import Act, Verb
from game.board.geometry import gap
from game.content.phrases import capital
from game.rules.inventory.contents import named, things_of
from game.rules.simple_actions.things import is_in_use
from game.window.gui.widgets import Button
from game.window.screens.battle.control.order_menus import OrderMenus
from game.window.screens.battle.control.selection import OrderButton

_NEAR = 60  # feet within which things are offered
_MAX_OFFERED, _MAX_FRIENDS = 8, 30
_USES = {"drunk": "Drink", "read": "Read", "thrown": "Throw"}


class ItemMenu:
    def __init__(self, menus: OrderMenus) -> None:
        self.menus, self.selection, self.view, self.figure = (
            menus,
            menus.selection,
            menus.view,
            menus.figures[0],
        )
        self.things = things_of(self.view, self.figure)

    def buttons(self) -> list[Button]:
        if opened := named(self.things, self.selection.item) if self.selection.item else []:
            return self._uses(opened[0])
        counts = Counter(each.name for each in self.things)
        first = {each.name: each for each in reversed(self.things)}
        rows = [self._row(first[name], count) for name, count in counts.items()] + self._within_reach()
        nothing = f"{self.figure.name} has nothing, and nothing lies near."
        return rows or [Button("Nothing", self.selection.cancel, icon="items", refusal=nothing)]

    def _open(self, name: str | None) -> None:
        self.selection.pick(None, OrderButton.ITEMS, name)

    def _row(self, thing: Thing, count: int) -> Button:
        label = capital(thing.title) + f" × {count}" * (count > 1)
        state, about = self._state(thing), thing.possession.about if thing.possession else ""
        tip = f"{about} Choose it to see what can be done with it.".strip()
        return Button(label + f": {state}" * bool(state), partial(self._open, thing.name), None, "items", tip)

    def _state(self, thing: Thing) -> str:
        held, dropping = thing.possession, self.view.get(self.figure, Dropping)
        if dropping and thing.name in dropping.names:
            return "to be dropped"
        if not held:
            return ""
        if is_in_use(self.view, self.figure, held):
            return "worn" if held.use == "worn" else "in hand"
        if held.spells and not held.consumed and not held.spells[0].at_will:
            return f"{held.charges} charges"
        return "in the pack" if held.stowed else "not in use" if held.shield or held.use == "worn" else ""

    def _uses(self, thing: Thing) -> list[Button]:
        figure, simple_action, name, held = (
            self.figure,
            self.menus.simple_action,
            thing.name,
            thing.possession,
        )
        spells = {each.name: each for each in self.view.spells(figure) if each.item == name}
        verb = _USES.get(held.use, "Use") if held else ""
        buttons = [
            replace(self.menus.spell(each, 1), label=f"{verb} the {each.name}") for each in spells.values()
        ]
        if held and (held.weapon or held.shield or held.takes_a_hand or held.use == "worn"):
            if not is_in_use(self.view, figure, held):
                label = f"Put on the {name}" if held.use == "worn" else f"Take the {name} in hand"
                buttons.append(simple_action(Act(figure.name, Verb.EQUIP, using=name), label))
            elif not held.weapon:
                buttons.append(simple_action(Act(figure.name, Verb.STOW, using=name)))
        drop = Act(figure.name, Verb.DROP, using=name)
        buttons.append(replace(simple_action(drop), action=partial(self._drop, drop)))
        friends = (each for each in self.view.friends(figure) if each.able and each.profile.has_hands)
        for friend in sorted(friends, key=figure.gap_to)[:_MAX_FRIENDS]:
            label = f"Give it to {friend.name}{_how_far(figure.gap_to(friend))}"
            buttons.append(simple_action(Act(figure.name, Verb.GIVE, (friend.name,), name), label))
        return [
            *buttons,
            Button("Back", partial(self._open, None), icon="undo", tip="To the list of things."),
        ]

    def _drop(self, act: Act) -> None:
        """It is no action, so the menu stays open and shows what is to be dropped."""
        self.selection.give(lambda _: [act])
        self._open(None)

    def _within_reach(self) -> list[Button]:
        figure, offers = self.figure, dict[Act, float]()
        for lying in self.view.lying:
            act = Act(figure.name, Verb.TAKE, (), lying.thing.name, lying.at)
            offers[act] = gap(figure.at, lying.at, figure.position.span)
        for body in (each for each in self.view.figures if each.is_body):
            offers |= dict.fromkeys(self._from_body(body), figure.gap_to(body))
        near = sorted((act for act in offers if offers[act] <= _NEAR), key=offers.__getitem__)
        buttons = ((self.menus.simple_action(act), offers[act]) for act in near[:_MAX_OFFERED])
        return [replace(button, label=button.label + _how_far(feet)) for button, feet in buttons]

    def _from_body(self, body: Figure) -> list[Act]:
        """A search takes everything. The weapon in hand, or a friend's potion or wand, can be taken alone."""
        if not (body.profile.has_hands if body.opposes(self.figure) else things_of(self.view, body)):
            return []  # what a foe carries is secret, so only its kind may decide
        names = [body.gear.in_hand.title] * (not body.gear.in_hand.natural)
        if not body.opposes(self.figure):
            names += [t.name for t in things_of(self.view, body) if t.possession and t.possession.spells]
        return [Act(self.figure.name, Verb.TAKE, (body.name,), name) for name in (None, *names)]


def _how_far(feet: float) -> str:
    return f" ({feet:.0f} ft)" if feet else ""
