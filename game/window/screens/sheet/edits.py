"""The changes that the sheet can make to a figure, and the lists from which they are chosen."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from random import Random

from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.items import Possession
from game.content.catalogue.limits import MAX_LISTED
from game.content.catalogue.records import Spell, Unit
from game.content.catalogue.records.characters import Race
from game.content.characters.by_the_book import SCORE_NAMES
from game.content.characters.classes import classes_of
from game.content.characters.spell_slots import slots_by_list
from game.content.names import split_plus
from game.content.notation import signed, split_silver
from game.content.phrases import capital, counted, listed
from game.content.scenario.character_form import MAX_COUNT
from game.editing.warband import gear
from game.editing.warband.gear import Piece, unusable_with_light
from game.editing.warband.member import WarbandMember, with_plus
from game.text.characters import describe_race, describe_race_limits
from game.window.gui.context import Context
from game.window.gui.dialogs import Picker
from game.window.gui.lists import ListItem
from game.window.gui.widgets import Action, Button
from game.window.screens.sheet.choices import MAX_PLUS, class_choices, other_names, unit_note
from game.window.screens.sheet.chooser import Chooser
from game.window.screens.sheet.entries import describe_possession, level_on_own_lists
from game.window.screens.sheet.facts import SheetFacts, member_facts
from game.window.screens.sheet.gear_list import GearList

Edit = Callable[[WarbandMember], object]
_SEEDS = 2**32


def _tally(names: Iterable[str]) -> str:
    return listed(name + f" ×{number}" * (number > 1) for name, number in Counter(names).items())


def _adjustments(race: Race) -> str:
    changes = listed(f"{signed(by)} {SCORE_NAMES[key]}" for key, by in race.adjust.items())
    return f"Roll gives it {changes}; a score that you type is final." * bool(changes)


def unit_entry(
    catalogue: Catalogue, label: str, unit: Unit, action: Action, on: bool = False, race: Race | None = None
) -> ListItem:
    classes = classes_of(catalogue, unit)
    lines = [f"{capital(race.name)}: {race.about}"] if race else []
    if race or classes[1:]:
        lines += [f"{capital(each.name)}: {each.about}" for each in classes]
        lines += ["It shares its experience between its classes."] * bool(classes[1:])
    else:
        lines.append(unit.about or " ".join(each.about for each in classes))
    note = "race and class" if race else unit_note(unit)
    return ListItem(Button(capital(label), action, tip=" ".join(lines), on=on), note)


class SheetEdits(ABC):
    """The builder and the editor each say which figure is shown, and how a change is made."""

    variant = side_style = 0  # of the miniature

    def __init__(self, context: Context) -> None:
        self.context, self.ui, self._random = context, context.ui, Random()
        self._facts: tuple[object, SheetFacts] | None = None

    @property
    @abstractmethod
    def member(self) -> WarbandMember: ...

    @abstractmethod
    def apply(self, name: str, edit: Edit) -> None:
        """`name` is that of what is changed."""

    @abstractmethod
    def dress(self, member: WarbandMember) -> None:
        """Called when its race or its unit has changed."""

    @property
    def name(self) -> str:
        return self.member.form.name or ""

    def rename(self, name: str) -> None:
        self.apply("name", lambda each: each.rename(name))

    @property
    def most_copies(self) -> int:
        return MAX_COUNT

    @property
    def facts(self) -> SheetFacts:
        state = self.member, self.member.form, self.variant, self.side_style
        if not self._facts or self._facts[0] != state:
            self._facts = state, member_facts(self.member, self.variant, self.side_style)
        return self._facts[1]

    def put(self, key: str, value: object) -> None:
        self.apply(key, lambda each: each.change(**{key: value}))

    def enter(self, key: str, typed: str) -> bool:
        """Set a field from the text that a file would have. Returns False if that will not do."""
        try:
            value = None if (key, typed) == ("hp", "0") else self.member.parsed(key, typed)
        except ValueError:
            return False
        if key == "count" and int(typed) > self.most_copies:
            return False
        if key == "level":
            self.apply(key, partial(_set_level, typed))
        else:
            self.put(key, value)
        return True

    def roll(self) -> None:
        self.apply("rolled figure", lambda each: each.roll(self._random.randrange(_SEEDS)))

    def roll_anew(self) -> None:
        def edit(member: WarbandMember) -> None:
            member.roll_anew(self._random.randrange(_SEEDS))
            self.dress(member)

        self.apply("random figure", edit)

    # Race and class.

    def set_unit(self, name: str) -> None:
        def edit(member: WarbandMember) -> None:
            if member.unit.name != name:
                member.set_unit(name)
                self.dress(member)

        self.apply("unit", edit)

    def choose_unit(self) -> None:
        member = self.member
        entries = [
            unit_entry(member.catalogue, name, unit, partial(self.set_unit, name), name == member.unit.name)
            for name, unit in class_choices(member.catalogue, member.race).items()
        ]
        Chooser(self.context, "Class or monster", entries, also=other_names(member.catalogue)).show()

    def set_race(self, name: str | None) -> None:
        def edit(member: WarbandMember) -> None:
            old = member.race
            member.set_race(name)
            if member.race is not old:
                self.dress(member)
                if member.race and member.race.adjust and member.profile.classes:
                    self.ui.notify(f"Its scores stay as they are. {_adjustments(member.race)}")

        self.apply("race", edit)

    def choose_race(self) -> None:
        member, entries = self.member, []
        if not member.profile.classes:
            entries.append(
                ListItem(
                    Button(
                        "Its own kind",
                        partial(self.set_race, None),
                        tip=member.unit.about,
                        on=not member.race,
                    )
                )
            )
        for name, race in member.catalogue.races.entries.items():
            lines = race.about, _adjustments(race), *describe_race(race), *describe_race_limits(race)
            tip = " ".join(filter(None, lines))
            note = ", ".join(f"{signed(by)} {key}" for key, by in race.adjust.items())
            note += " when rolled" * bool(note)
            button = Button(capital(name), partial(self.set_race, name), tip=tip, on=race is member.race)
            entries.append(ListItem(button, note))
        Chooser(self.context, "Race", entries, also=other_names(member.catalogue)).show()

    # Spells.

    def choose_spells(self) -> None:
        """Those of its own classes come first, by level."""
        profile = self.member.profile

        def order(spell: Spell) -> tuple[bool, int, str]:
            level = level_on_own_lists(profile, spell)
            return not level, level or min(spell.lists.values(), default=99), spell.name

        def entry(spell: Spell) -> ListItem:
            level, others = level_on_own_lists(profile, spell), [f"{k} {v}" for k, v in spell.lists.items()]
            note = f"level {level}" if level else others[0] if others else spell.kind
            return ListItem(
                Button(capital(spell.name), partial(self._prepare, spell.name), tip=spell.about), note
            )

        spells = (
            each
            for each in self.member.catalogue.spells.entries.values()
            if each.kind in ("spell", "ability")
        )
        entries = [*map(entry, sorted(spells, key=order))]
        Chooser(
            self.context, "Add spells", entries, self._prepared, other_names(self.member.catalogue)
        ).show()

    def _prepared(self) -> str:
        member = self.member
        slots = sum(map(sum, slots_by_list(member.profile.classes, member.form.wisdom).values()))
        has = f"It has {counted(slots, 'slot')}."
        if member.form.spells is None and member.spells:
            return f"{has} The first spell that you choose replaces its usual ones."
        return f"{has} Prepared: {_tally(member.spells) or 'none'}."

    def _prepare(self, spell: str) -> None:
        if self._has_room(self.member.spells):
            self.apply("spells", lambda each: each.prepare(spell))

    def forget(self, spell: str) -> None:
        self.apply("spells", lambda each: each.forget(spell))

    def _has_room(self, names: list[str]) -> bool:
        if len(names) >= MAX_LISTED:
            self.ui.notify(f"The limit is {MAX_LISTED}.")
        return len(names) < MAX_LISTED

    # Gear.

    def choose_gear(self) -> None:
        GearList(self.member.catalogue, self._add).show(self.context, "Add gear", self._carried)

    def _carried(self) -> str:
        return f"It has: {_tally(each.possession.name for each in self.facts.pieces or ()) or 'nothing'}."

    def _add(self, thing: Possession) -> None:
        member = self.member
        if self._has_room(member.weapons if thing.weapon else member.form.items + member.form.held):
            self._change_hands(lambda each: gear.add(each, thing))

    def _change_hands(self, edit: Edit) -> None:
        """Say what a light leaves it unable to use."""
        before = unusable_with_light(self.member)
        self.apply("gear", edit)
        if (after := unusable_with_light(self.member)) and after != before:
            wielded = self.member.profile.weapons[0].title
            lost = listed(after, "or")
            self.ui.notify(f"With a light in one hand it cannot use its {lost}. It wields its {wielded}.")

    def exchange(self, piece: Piece, new: str | None) -> None:
        self.apply("gear", lambda each: gear.exchange(each, piece, new))

    def set_left(self, piece: Piece, number: int) -> None:
        self.apply("gear", lambda each: gear.set_left(each, piece, number))

    def piece_options(self, piece: Piece) -> list[Button]:
        thing, buttons = piece.possession, []
        if piece.key == "held":
            buttons.append(Button("Put it in the pack", partial(self.apply, "gear", gear.stow_light)))
        elif thing.takes_a_hand or (thing.weapon and thing.weapon.title != self.facts.in_hand):
            hold = partial(self._change_hands, lambda each: gear.take_in_hand(each, piece))
            buttons.append(Button("Start with it in hand", hold))
        if thing.item or not (thing.weapon or thing.armour or thing.shield):
            return buttons
        name, plus = split_plus(thing.name)
        if thing.weapon:
            bare, silver = split_silver(name)
            other = with_plus(bare if silver else f"silver {bare}", plus)
            tip = "Some monsters are hurt only by silver or magic."
            label = "Not of silver" if silver else "Of silver"
            buttons.append(Button(label, partial(self.exchange, piece, other), tip=tip))
        for new in range(MAX_PLUS + 1):
            change = partial(self.exchange, piece, with_plus(name, new))
            tip = "Each plus betters a weapon's hits and damage, or armour class, by one."
            buttons.append(Button(f"Magic +{new}" if new else "Not magic", change, tip=tip, on=new == plus))
        return buttons

    def choose_option(self, piece: Piece) -> None:
        if buttons := self.piece_options(piece):
            Picker(self.context, capital(piece.possession.name), [*map(ListItem, buttons)]).show()
        else:
            self.ui.notify(describe_possession(piece.possession) or "There is no such thing. Remove it.")


def _set_level(typed: str, member: WarbandMember) -> None:
    """Of several figures, one with another number of classes takes the first level."""
    try:
        member.set_level(member.parsed("level", typed))
    except ValueError:
        member.set_level(int(typed.partition("/")[0]))
