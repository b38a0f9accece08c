"""The list from which gear is added to a figure or a chest."""

from collections.abc import Callable
from functools import partial

from game.content.catalogue import possessions
from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.items import Possession
from game.content.names import folded, split_plus
from game.content.notation import split_silver
from game.content.phrases import capital
from game.editing.warband.member import with_plus
from game.text.effects import describe_riders
from game.window.gui.context import Context
from game.window.gui.lists import ListItem
from game.window.gui.widgets import Button
from game.window.screens.sheet.choices import MAX_PLUS, other_names, weapon_note
from game.window.screens.sheet.chooser import Chooser
from game.window.screens.sheet.entries import describe_possession


def _kind_of(thing: Possession) -> tuple[int, str]:
    """Its place in the list of gear, and a word for it."""
    kinds = {
        "weapon": thing.weapon,
        "armour": thing.armour,
        "shield": thing.shield,
        **{use: thing.use == use for use in ("worn", "held", "drunk", "thrown", "carried", "read")},
    }
    return next((i, kind) for i, (kind, holds) in enumerate(kinds.items()) if holds)


class GearList:
    def __init__(self, catalogue: Catalogue, add: Callable[[Possession], object]) -> None:
        self._catalogue, self._add = catalogue, add

    def show(self, context: Context, title: str, status: Callable[[], str]) -> None:
        """It stays open for more. `status` says what has been chosen so far."""
        catalogue = self._catalogue
        things = [
            *(
                possessions.weapon(catalogue, x.name)
                for x in catalogue.weapons.entries.values()
                if not x.natural
            ),
            *(possessions.armour(catalogue, name) for name in catalogue.armour.entries if name != "none"),
            *(possessions.shield(catalogue, name) for name in catalogue.shields.entries),
            *possessions.offered(catalogue).values(),
        ]
        things = sorted({each.name: each for each in things}.values(), key=lambda x: (_kind_of(x), x.name))
        entries, finer = [*map(self._gear_entry, things)], partial(self._finer_gear, things)
        Chooser(context, title, entries, status, other_names(catalogue), finer).show()

    def _finer_gear(self, things: list[Possession], query: str) -> list[ListItem]:
        """The silver or magic arms that a search such as "silver long sword +1" asks for."""
        name, plus = split_plus(query.strip(" +") if query.rstrip().endswith("+") else query.strip())
        name, silver = split_silver(name)
        if not (plus or silver) or plus > MAX_PLUS:
            return []
        catalogue, found = self._catalogue, []
        for thing in sorted(things, key=lambda each: folded(each.name) != folded(name)):
            arms = thing.weapon or thing.armour or thing.shield
            names = thing.name, *(arms.also if arms else ())
            if arms and not (arms.plus or thing.item) and any(folded(name) in folded(x) for x in names):
                if thing.weapon:
                    found.append(
                        possessions.weapon(catalogue, with_plus("silver " * silver + arms.name, plus))
                    )
                elif not silver:
                    make = possessions.armour if thing.armour else possessions.shield
                    found.append(make(catalogue, with_plus(thing.name, plus)))
        return [self._gear_entry(each) for each in found if each not in things]

    def _gear_entry(self, thing: Possession) -> ListItem:
        note = _kind_of(thing)[1]
        tip = describe_possession(thing)
        if thing.weapon:
            note += f" · {weapon_note(thing.weapon)}"
            tip = " ".join((f"Damage {thing.weapon.damage}.", *describe_riders(thing.weapon), tip))
        return ListItem(Button(capital(thing.name), partial(self._add, thing), tip=tip), note)
