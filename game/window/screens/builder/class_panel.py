"""A figure's class, level, abilities, gear and spells, and the numbers that they come to."""

from collections.abc import Callable
from functools import partial
from random import Random

import pygame
from pygame import FRect

from game.content.catalogue.limits import MAX_LEVEL, MAX_LISTED
from game.content.catalogue.profile import HitPoints
from game.content.catalogue.records import SAVES, Spell
from game.content.names import split_plus
from game.content.notation import signed, split_silver
from game.content.phrases import capital
from game.editing.warband.member import ABILITIES, WarbandMember, format_strength, with_plus
from game.window.art.brush import DIM
from game.window.art.miniatures.outfit_data import fixed_look
from game.window.gui.context import Context
from game.window.gui.dialogs import Picker
from game.window.gui.lists import Entry, PickList
from game.window.gui.stepper import between, stepper
from game.window.gui.widgets import Action, Button
from game.window.screens.builder.layout import fullest, tall, wide
from game.window.screens.builder.panel_base import Bench, Fact, weapon_notes

MOST_PLUS, MOST_HP = 5, 9999
LEVEL_TIP = "It sets hit points, the roll to hit, saves and spells."
ABILITY_TIPS = {
    "strength": "Adds to blows. A fighter can go past 18.",
    "intelligence": "Some spells take account of it.",
    "wisdom": "From 13, a cleric has more spells.",
    "dexterity": "Improves armour class, shooting and reaction.",
    "constitution": "Adds to each hit die.",
    "charisma": "Has no part in a battle.",
}


def hit_point_range(points: HitPoints) -> tuple[int, int]:
    """The fewest hit points that it can roll, and the most."""
    roll = points.roll
    least, most = (
        max(1, roll.count * max(1, face + points.each_die) + roll.plus) for face in (1, roll.sides)
    )
    return least, most


def facts_of(member: WarbandMember) -> list[Fact]:
    profile, weapon = member.profile, member.profile.weapons[0]
    least, most = hit_point_range(member.recruit.hit_points)
    shield = profile.shield if weapon.takes_one_hand(profile.strength) else None
    ac = profile.ac + profile.dexterity_ac - (1 + shield.plus if shield else 0)
    saves = ", ".join(f"{name} {needs}" for name, needs in zip(SAVES, profile.saves, strict=True))
    strength = f"{signed(profile.strength_hit)}/{signed(profile.strength_damage)}"
    return [
        (
            f"{least}–{most}" if most > least else str(most),
            "hit points",
            "Rolled for each battle, unless you fix them.",
        ),
        (
            str(ac).replace("-", "−"),
            "armour class" if shield or not profile.shield else "AC, shield slung",
            "From the front, with dexterity. A shield counts if its weapon takes one hand. Lower is better.",
        ),
        (f'{profile.move}"', "move", "Heavy armour slows it."),
        (str(profile.to_hit), "hits AC 0 on", "On a d20, before strength and magic."),
        (
            str(weapon.damage) + f" +{weapon.plus}" * bool(weapon.plus),
            weapon.name,
            "Its damage, before strength.",
        ),
        (strength, "strength", "Added to a blow's roll to hit, and to its damage."),
        (str(profile.saves[-1]), "spell save", f"It needs: {saves}."),
    ]


class Career(Bench):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._weapons, self._items, self._spells = (PickList(context.ui) for _ in range(3))
        self._chance = Random()

    def draw(self, rect: FRect, member: WarbandMember) -> None:
        state = member, member.form, self._weapons.first, self._items.first, self._spells.first
        self.ui.keep("career", rect, state, partial(self._sheet, rect, member))

    def _sheet(self, rect: FRect, member: WarbandMember) -> None:
        ui = self.ui
        ui.panel(rect)
        inner = rect.inflate(-wide(ui, 48, 32), -tall(ui, 40, 28))

        def row(top: tuple[int, int], height: tuple[int, int]) -> FRect:
            return FRect(inner.left, inner.top + tall(ui, *top), inner.w, tall(ui, *height))

        self._classes(row((0, 0), (40, 34)), member)
        self._standing(row((72, 60), (34, 30)), member)
        self._abilities(row((138, 116), (34, 30)), member)
        self._enchantments(row((186, 156), (32, 30)), member)
        self.facts(row((226, 192), (66, 54)), facts_of(member))
        top, half = inner.top + tall(ui, 304, 254), (inner.w - wide(ui, 28, 16)) / 2
        lists = FRect(inner.left, top, half, inner.bottom + 4 - top)
        arms = lists.move_to(h=tall(ui, 210, 174))
        self._arms(arms, member)
        self._magic_items(FRect(lists.left, arms.bottom + 10, half, lists.h - arms.h - 10), member)
        self._spell_book(lists.move_to(right=inner.right), member)

    def _classes(self, row: FRect, member: WarbandMember) -> None:
        units = [unit for unit in member.catalogue.units.entries.values() if unit.character_class]
        each = (row.w + 6) / len(units)
        for i, unit in enumerate(units):
            chosen = unit is member.unit
            become = partial(member.set_unit, unit.name, fixed_look(unit.looks_like, 0))
            button = Button(capital(unit.name), member.change if chosen else become, on=chosen)
            self.ui.button(FRect(row.left + i * each, row.top, each - 6, row.h), button, 20)

    def _number(
        self, rect: FRect, name: str, shown: object, step: Callable[[int], object], tip: str = ""
    ) -> None:
        self.ui.text(capital(name), rect.centerx, rect.top - 7, 16, DIM, align=0.5)
        stepper(self.ui, rect, name, str(shown), step, tip=tip)

    def _standing(self, row: FRect, member: WarbandMember) -> None:
        ui, form, each = self.ui, member.form, (row.w + 6) / len(ABILITIES)
        cells = [FRect(row.left + i * each, row.top, each - 6, row.h) for i in range(len(ABILITIES))]
        step = between(
            1 if member.character_class else 0,
            MAX_LEVEL,
            member.level,
            lambda new: member.set_stats(level=new),
        )
        self._number(
            cells[0], "level" if member.character_class else "hit dice", member.level, step, LEVEL_TIP
        )

        def fix_points(by: int) -> None:
            points = form.hp + by if form.hp else sum(hit_point_range(member.recruit.hit_points)) // 2
            member.change(hp=min(MOST_HP, points) or None)

        tip = "An arrow fixes them. Click here to have them rolled for each battle."
        ui.text("Hit points", cells[1].centerx, row.top - 7, 16, DIM, align=0.5)
        stepper(
            ui,
            cells[1],
            "hit points",
            str(form.hp or "rolled"),
            fix_points,
            partial(member.change, hp=None),
            tip,
        )
        tempers = member.catalogue.temperaments.entries
        names, own, place = list(tempers), member.profile.temperament, cells[2].union(cells[3])

        def turn(name: str) -> None:
            member.change(temperament=name)

        ui.text(
            "Temperament, when the AI plays it", place.centerx, row.top - 7, 16, DIM, align=0.5, room=place.w
        )
        entries = [
            Entry(Button(capital(name), partial(turn, name), tip=each.about, on=each is own))
            for name, each in tempers.items()
        ]
        stepper(
            ui,
            place,
            "temperament",
            capital(own.name),
            lambda by: turn(names[(names.index(own.name) + by) % len(names)]),
            lambda: Picker(self.context, "Temperament", entries).show(),
            own.about,
        )
        hero = partial(member.change, hero=not form.hero)
        leader = partial(member.change, leader=not form.leader)
        ui.button(cells[4], Button("Hero", hero, tip="A hero never checks morale.", on=form.hero), 18)
        tip = "A leader can rally its side, and is missed if it falls."
        ui.button(cells[5], Button("Leader", leader, tip=tip, on=form.leader), 18)

    def _abilities(self, row: FRect, member: WarbandMember) -> None:
        each, strength = (row.w + 6) / len(ABILITIES), member.form.strength

        def train(name: str, score: int) -> None:
            member.set_stats(**{name: score})

        for i, name in enumerate(ABILITIES):
            place = FRect(row.left + i * each, row.top, each - 6, row.h)
            if name == "strength":
                self._number(place, name, format_strength(strength), member.step_strength, ABILITY_TIPS[name])
            else:
                score = getattr(member.form, name) or member.profile.intelligence
                self._number(
                    place, name, score, between(3, 18, score, partial(train, name)), ABILITY_TIPS[name]
                )

    def _enchantments(self, row: FRect, member: WarbandMember) -> None:
        ui, each, weapons = self.ui, (row.w + 6) / 4, member.weapons
        roll = Button(
            "Roll abilities",
            partial(member.roll_abilities, self._chance),
            pygame.K_r,
            "dice",
            "The best three of 4d6 for each, in order.",
        )
        ui.button(FRect(row.left, row.top - 2, each - 6, row.h), roll, round(wide(ui, 17, 15)))
        gear: dict[str, tuple[str, Callable[[str], object]]] = {
            "weapon": (weapons[0] if weapons else "none", member.wield),
            "armour": (member.armour, member.wear),
            "shield": (member.shield, lambda new: member.change(shield=new)),
        }

        def enchant(kind: str, plus: int) -> None:
            name, change = gear[kind]
            if name == "none":
                ui.say(f"It has no {kind} to enchant. Choose one under its miniature.")
            else:
                change(with_plus(name, plus))

        for i, (kind, (name, _)) in enumerate(gear.items(), 1):
            plus, place = split_plus(name)[1], FRect(row.left + i * each, row.top - 2, each - 6, row.h)
            shown = (
                f"No {kind}" if name == "none" else f"{capital(kind)} +{plus}" if plus else f"Plain {kind}"
            )
            step = between(0, MOST_PLUS, plus, partial(enchant, kind))
            stepper(ui, place, f"{kind} magic", shown, step, tip=f"The magic of its {kind}.")

    def _shelf(self, rect: FRect, title: str, thing: str, held: int, add: Action) -> FRect:
        """A heading with its button. Returns the room for the list."""
        w = wide(self.ui, 124, 100)
        self.heading(title, rect.left, rect.top + 22, rect.w - w - 10)
        refusal = f"The limit is {MAX_LISTED}." if held >= MAX_LISTED else None
        self.ui.button(FRect(rect.right - w, rect.top, w, 30), Button(f"Add {thing}", add, refusal=refusal))
        room = FRect(rect.left, rect.top + 38, rect.w, rect.h - 38)
        self.ui.fill(room, "#100b08", 6)
        return room.inflate(-8, -6)

    def _arms(self, rect: FRect, member: WarbandMember) -> None:
        carried = member.weapons
        notes = weapon_notes(member.catalogue)
        add = partial(
            self.browse, "Add a weapon", notes, "", lambda new: member.change(weapons=[*carried, new])
        )
        entries = []
        for i, name in enumerate(carried):
            others = carried[:i] + carried[i + 1 :]
            take_up = partial(member.change, weapons=[name, *others])
            about = notes.get(split_silver(split_plus(name)[0])[0], "")
            tip = f"Damage {about}. " * bool(about) + "Click to start with it in hand." * bool(i)
            button = Button(capital(name), take_up, tip=tip, on=not i)
            spare = rect.w - 84 - self.ui.width(button.label, 18)
            note = fullest(self.ui, (about if i else "in hand", about.partition(" ")[0], ""), spare, 17)
            entries.append(Entry(button, note, partial(member.change, weapons=others)))
        empty = f"It fights with its {member.profile.weapons[-1].name}."
        self._weapons.draw(self._shelf(rect, "Weapons", "weapon", len(carried), add), entries, empty)

    def _magic_items(self, rect: FRect, member: WarbandMember) -> None:
        items, book = member.form.items, member.catalogue.spells
        offered = [
            Entry(Button(capital(name), partial(member.change, items=[*items, name]), tip=each.about))
            for name, each in book.entries.items()
            if each.kind in ("wand", "potion")
        ]
        entries = [
            Entry(self._about(book[name]), "", partial(member.change, items=items[:i] + items[i + 1 :]))
            for i, name in enumerate(items)
        ]
        room = self._shelf(
            rect,
            "Wands and potions",
            "item",
            len(items),
            lambda: Picker(self.context, "Add an item", offered).show(),
        )
        self._items.draw(room, entries, "It carries none.")

    def _about(self, spell: Spell) -> Button:
        return Button(capital(spell.name), partial(self.ui.say, spell.about), tip=spell.about)

    def _spell_book(self, rect: FRect, member: WarbandMember) -> None:
        spells, slots = member.spells, member.slots
        room = self._shelf(rect, "Spells", "spell", len(spells), partial(self._offer_spells, member))
        entries = [
            Entry(
                self._about(spell),
                f"level {level}" if (level := member.level_of(spell)) else "",
                partial(member.prepare, spells[:i] + spells[i + 1 :]),
            )
            for i, spell in enumerate(spells)
        ]
        if slots:
            room.h -= 30
            count, levels = f"{len(spells)} of {sum(slots)} slots", f"{', '.join(map(str, slots))} by level"
            line = FRect(room.left + 10, room.bottom, room.w - 92, 27)
            count = fullest(self.ui, (f"{count} ({levels})", count), line.w, 16, "MediumItalic")
            self.ui.text(count, line.left, line.top + 20, 16, DIM, "MediumItalic", room=line.w)
            self.ui.spot(line, tip=f"A slot holds one spell. Its class and level give it {levels}.")
            usual = Button(
                "Usual", partial(member.change, spells=None), tip="Fill its slots from its class's list."
            )
            self.ui.button(FRect(room.right - 76, room.bottom, 74, 27), usual, 15)
        self._spells.draw(
            room, entries, "None prepared." if slots else "Only clerics and magic-users have spells."
        )

    def _offer_spells(self, member: WarbandMember) -> None:
        if not member.slots:
            self.ui.say("Only clerics and magic-users have spells.")
            return
        entries = []
        for spell in sorted(
            filter(member.level_of, member.catalogue.spells.entries.values()), key=member.level_of
        ):
            level = member.level_of(spell)
            refusal = f"It has no free slot of level {level}. Remove a spell, or raise its level."
            add = partial(member.prepare, [*member.spells, spell])
            free = member.has_slot_for(spell)
            button = Button(capital(spell.name), add, tip=spell.about, refusal=None if free else refusal)
            entries.append(Entry(button, f"level {level}"))
        full = all(entry.button.refusal for entry in entries)
        note = "Every slot is full. Remove a spell first." * full
        Picker(self.context, "Add a spell", entries, note).show()
