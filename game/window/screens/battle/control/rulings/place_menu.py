"""The menu of rulings on a door, or on a square with whatever is there."""

from collections.abc import Iterator
from functools import partial

from game.battle.components import FeatureKind, State
from game.board.geometry import SQUARE, distance
from game.board.layout import Square
from game.content.phrases import listed, some_listed
from game.match.referee import conditions, dungeon, revealing
from game.rules.magic import zones
from game.window.gui.lists import ListItem
from game.window.screens.battle.control.rulings.menu import RulingMenus, menu_item

IN_PLAYERS_VIEW = "in the players' view"  # which has fog though the battle has none
_NOTHING = "There is nothing to rule on there. Click a figure, a door, a trap, a chest or a spell's area."


def _reveal_item(
    menus: RulingMenus, label: str, kind: FeatureKind, number: int, note: str = ""
) -> list[ListItem]:
    battle = menus.battle
    sides = [side for side in battle.sides if not revealing.knows(battle, side, kind, number)]
    return menus.side_item(label, sides, partial(revealing.reveal_feature, kind=kind, number=number), note)


def show_door_menu(menus: RulingMenus, number: int) -> None:
    battle, item = menus.battle, menus.ruling_item
    state, is_secret = battle.dungeon.doors[number], battle.scenario.layout.doors[number].secret
    swing = partial(dungeon.swing_door, number=number, opens=not state.open)
    items = [item("Shut it" if state.open else "Open it", swing, "whatever holds it" * bool(state.state))]
    if state.state:
        label = {State.STUCK: "Free it", State.BARRED: "Unbar it"}.get(state.state, "Unlock it")
        items.append(item(label, partial(dungeon.unlock_door, number=number), "it stays shut"))
    if not state.locked:
        items.append(
            item("Shut and lock it" if state.open else "Lock it", partial(dungeon.lock_door, number=number))
        )
    if is_secret:
        items += _reveal_item(menus, "Reveal it to", FeatureKind.DOOR, number)
    for zone in (each for each in battle.zones if each.door == number):
        items.append(item(f"End the {zone.name}", partial(conditions.end_zone, number=zone.id)))
    words = ["open" if state.open else state.state or "shut", *["secret"] * is_secret, "door"]
    menus.show(f"Rule on the {' '.join(words)}", items)


class PlaceMenu:
    def __init__(self, menus: RulingMenus, at: Square) -> None:
        self.menus, self.battle, self.at = menus, menus.battle, at
        features = self.battle.scenario.features
        self._traps = [i for i, each in enumerate(features.traps) if each.at == at]
        self._chests = [i for i, each in enumerate(features.chests) if each.at == at]
        self._notes = {i: each.text for i, each in enumerate(features.notes) if each.place.covers(at)}
        self._zones = [each for each in self.battle.zones if zones.touches(each, [at])]

    def show(self) -> None:
        if items := self.items():
            self.menus.show(f"Rule on square {self.at[0]}, {self.at[1]}", items)
        else:
            self.menus.context.ui.notify(_NOTHING)

    def summary(self) -> str:
        things = {"trap": self._traps, "chest": self._chests, "note": self._notes}
        return listed(
            [*(word for word, found in things.items() if found), *(each.name for each in self._zones)]
        )

    def items(self) -> list[ListItem]:
        menus = self.menus
        items = [x for number in self._chests for x in self._chest_items(number)]
        items += [x for number in self._traps for x in self._trap_items(number)]
        items += [
            menus.ruling_item(f"End the {x.name}", partial(conditions.end_zone, number=x.id))
            for x in self._zones
        ]
        for number, text in self._notes.items():
            items += _reveal_item(menus, "Reveal the note to", FeatureKind.NOTE, number, text)
        return [*items, *self._area_items(), *self._group_items()]

    def _chest_items(self, number: int) -> Iterator[ListItem]:
        menus, state = self.menus, self.battle.dungeon.chests[number]
        if state.looted:
            return
        takers = sorted(self.battle.combatants, key=lambda each: (each.in_lair, distance(each.at, self.at)))
        choices = [
            menus.ruling_item(
                each.name, partial(dungeon.open_chest, number=number, name=each.name), each.side
            )
            for each in takers
        ]
        ask = partial(menus.ask, "Who takes what is in it?", choices)
        yield menu_item("Open the chest…", ask, "no lock holds, and no trap springs")
        lock = partial(dungeon.lock_chest, number=number, locks=not state.locked)
        yield menus.ruling_item("Unlock the chest" if state.locked else "Lock the chest", lock)

    def _trap_items(self, number: int) -> Iterator[ListItem]:
        menus, battle = self.menus, self.battle
        kind = battle.scenario.features.traps[number].kind.name
        if is_armed := battle.dungeon.traps[number].state is State.ARMED:
            victim = dungeon.trap_victim(battle, number)
            note = f"{kind}, on {victim.name if victim else 'nobody'}"
            yield menus.ruling_item("Spring the trap", partial(dungeon.spring_trap, number=number), note)
        arm = partial(dungeon.arm_trap, number=number, arms=not is_armed)
        yield menus.ruling_item("Disarm the trap" if is_armed else "Set the trap again", arm, kind)
        yield from _reveal_item(menus, "Reveal the trap to", FeatureKind.TRAP, number, kind)

    def _area_items(self) -> Iterator[ListItem]:
        battle = self.battle
        note = "in sight for this round, then mapped" if battle.fog else IN_PLAYERS_VIEW
        near = f"Reveal {revealing.AREA_STEPS * SQUARE:g} ft around to"
        for label, whole_room in (("Reveal the room to", True), (near, False)):
            if revealing.area_at(battle, self.at, whole_room):
                reveal = partial(revealing.reveal_area, at=self.at, whole_room=whole_room)
                yield from self.menus.side_item(label, list(battle.sides), reveal, note)

    def _group_items(self) -> Iterator[ListItem]:
        """They are on every square's menu, since those still to come are nowhere."""
        menus = self.menus
        waiting = [
            menus.ruling_item(each.name, partial(dungeon.rouse, name=each.name), some_listed(each.members))
            for each in dungeon.waiting_groups(self.battle)
        ]
        coming = [
            menus.ruling_item(title, partial(dungeon.bring_in, names=names), some_listed(names))
            for title, names in dungeon.reinforcements(self.battle).items()
        ]
        for label, choices in (("Rouse a group", waiting), ("Bring in a group", coming)):
            if choices:
                note = some_listed(each.button.label for each in choices)
                yield menu_item(f"{label}…", partial(menus.ask, label, choices), note)
