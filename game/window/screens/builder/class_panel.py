"""The builder's class panel: a figure's class, level, abilities, gear and spells, and its statistics."""

import re
from functools import partial
from random import Random

from pygame import FRect

from game.content.catalogue import possessions
from game.content.catalogue.items import Possession
from game.content.catalogue.limits import MAX_LEVEL, MAX_LISTED
from game.content.catalogue.profile import HitPoints
from game.content.catalogue.records import SAVES, Spell
from game.content.names import split_plus
from game.content.notation import format_strength, signed
from game.content.phrases import capital
from game.editing.warband.member import ABILITIES, WarbandMember, with_plus
from game.window.art.brush import DIM
from game.window.art.miniatures.outfit_data import fixed_look
from game.window.gui.context import Context
from game.window.gui.lists import ListItem, PickList
from game.window.gui.number_input import NumberInput
from game.window.gui.responsive_layout import fit_h, fit_text, fit_w, split_columns
from game.window.gui.stepper import clamped, cycling, number_stepper, stepper, typed_stepper
from game.window.gui.widgets import Action, Button, Ui
from game.window.screens.builder.panel_base import Fact, FormPanel, OnPick, weapon_notes
from game.window.screens.reference.gear_page import base_name

MAX_PLUS, MAX_HIT_POINTS = 5, 9999
LEVEL_TIP = "It sets hit points, the roll to hit, saves and spells."
_NO_SPELLS = "Only clerics and magic-users have spells."
ABILITY_TIPS = {
    "strength": "Adds to blows. A fighter can go past 18.",
    "intelligence": "Some spells take account of it.",
    "wisdom": "From 13, a cleric has more spells.",
    "dexterity": "Improves armour class, shooting and reaction.",
    "constitution": "Adds to each hit die.",
    "charisma": "Has no part in a battle.",
}


def hit_point_range(points: HitPoints) -> tuple[int, int]:
    return points.total(lambda roll: [1] * roll.count), points.total(lambda roll: [roll.sides] * roll.count)


def facts_of(member: WarbandMember) -> list[Fact]:
    profile, weapon = member.profile, member.profile.weapons[0]
    minimum, maximum = hit_point_range(member.recruit.hit_points)
    shield = profile.shield if weapon.takes_one_hand(profile.strength) else None
    ac = profile.ac + profile.dexterity_ac - (1 + shield.plus if shield else 0)
    saves = ", ".join(f"{name} {needs}" for name, needs in zip(SAVES, profile.saves, strict=True))
    strength = f"{signed(profile.strength_hit)}, {signed(profile.strength_damage)}"
    hit_points = f"{minimum}–{maximum}" if maximum > minimum else str(maximum)
    ac_tip = "From the front, with dexterity. A shield counts if its weapon takes one hand. Lower is better."
    ac_tip += " With this weapon its shield is slung." * bool(profile.shield and not shield)
    damage = str(weapon.damage) + f" +{weapon.plus}" * bool(weapon.plus)
    return [
        (hit_points, "hit points", "Rolled for each battle, unless you fix them."),
        (str(ac).replace("-", "−"), "armour class", ac_tip),
        (
            str(profile.move),
            "move rate",
            "Under the revised rules, half its feet a segment. Heavy armour slows it.",
        ),
        (str(profile.to_hit), "roll to hit", "On a d20, against armour class 0, before strength and magic."),
        (damage, weapon.name, "Its damage, before strength."),
        (strength, "hit, damage", "What its strength adds to a blow's roll to hit, and to its damage."),
        (str(profile.saves[-1]), "spell save", f"It needs: {saves}."),
    ]


class _StrengthInput(NumberInput):
    """Also takes a fighter's exceptional strength, as in 18/76."""

    def __init__(self, ui: Ui, rect: FRect, member: WarbandMember) -> None:
        super().__init__(ui, rect, "strength", (3, 18), lambda score: member.change(strength=(score, 0)))
        self._member, self._exceptional = member, member.strengths[-1][1] > 0

    @property
    def allowed(self) -> str:
        return super().allowed + ", or such as 18/76" * self._exceptional

    def apply(self, text: str) -> bool:
        if self._exceptional and re.fullmatch("18/[0-9]{2}", text):
            self._member.change(strength=(18, int(text[3:]) or 100))
            return True
        return super().apply(text)


class ClassPanel(FormPanel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._weapons, self._items, self._spells = (PickList(context.ui) for _ in range(3))
        self._random = Random()

    def draw(self, rect: FRect, member: WarbandMember) -> None:
        state = member, member.form, self._weapons.state, self._items.state, self._spells.state
        self.ui.cached("class", rect, state, partial(self._draw, rect, member))

    def _draw(self, rect: FRect, member: WarbandMember) -> None:
        ui = self.ui
        ui.panel(rect)
        inner = rect.inflate(-fit_w(ui, 48, 32), -fit_h(ui, 40, 28))

        def row(top: tuple[int, int], height: tuple[int, int]) -> FRect:
            return FRect(inner.left, inner.top + fit_h(ui, *top), inner.w, fit_h(ui, *height))

        self._draw_classes(row((0, 0), (40, 34)), member)
        self._draw_level_row(row((72, 60), (34, 30)), member)
        self._draw_abilities(row((138, 116), (34, 30)), member)
        self._draw_enchantments(row((186, 156), (32, 30)), member)
        self.draw_facts(row((226, 192), (66, 54)), facts_of(member))
        top, half = inner.top + fit_h(ui, 304, 254), (inner.w - fit_w(ui, 28, 16)) / 2
        lists = FRect(inner.left, top, half, inner.bottom + 4 - top)
        arms = lists.move_to(h=fit_h(ui, 210, 174))
        self._draw_weapons(arms, member)
        self._draw_items(FRect(lists.left, arms.bottom + 10, half, lists.h - arms.h - 10), member)
        self._draw_spells(lists.move_to(right=inner.right), member)

    def _draw_classes(self, row: FRect, member: WarbandMember) -> None:
        units = [unit for unit in member.catalogue.units.entries.values() if unit.character_class]
        for cell, unit in zip(split_columns(row, len(units), 6), units, strict=True):
            chosen = unit is member.unit
            look = fixed_look(unit.looks_like, 0, dict(member.profile.look).get("race"))
            set_unit = partial(member.set_unit, unit.name, look)
            button = Button(capital(unit.name), member.change if chosen else set_unit, on=chosen)
            self.ui.button(cell, button, 20)

    def _draw_label(self, control: FRect, name: str) -> None:
        self.ui.text(capital(name), control.centerx, control.top - 7, 16, DIM, align=0.5)

    def _draw_level_row(self, row: FRect, member: WarbandMember) -> None:
        ui, form, cells = self.ui, member.form, split_columns(row, len(ABILITIES), 6)
        label, lowest = ("level", 1) if member.character_class else ("hit dice", 0)
        self._draw_label(cells[0], label)
        limits = lowest, MAX_LEVEL
        number_stepper(
            ui, cells[0], label, member.level, limits, lambda new: member.set_stats(level=new), tip=LEVEL_TIP
        )

        def set_points(points: int) -> None:
            member.change(hp=min(MAX_HIT_POINTS, points) or None)

        def step(by: int) -> None:
            set_points(form.full_hp + by if form.hp else sum(hit_point_range(member.recruit.hit_points)) // 2)

        tip = "With 0 they are rolled for each battle."
        self._draw_label(cells[1], "hit points")
        number_stepper(
            ui, cells[1], "hit points", form.full_hp or "rolled", (0, MAX_HIT_POINTS), set_points, step, tip
        )
        self._draw_temperament(cells[2].union(cells[3]), member)
        hero = partial(member.change, hero=not form.hero)
        leader = partial(member.change, leader=not form.leader)
        ui.button(cells[4], Button("Hero", hero, tip="A hero never checks morale.", on=form.hero), 18)
        tip = "A leader can rally its side, and is missed if it falls."
        ui.button(cells[5], Button("Leader", leader, tip=tip, on=form.leader), 18)

    def _draw_temperament(self, rect: FRect, member: WarbandMember) -> None:
        temperaments, current = member.catalogue.temperaments.entries, member.profile.temperament

        def choose(name: str) -> None:
            member.change(temperament=name)

        label = "Temperament, when the AI plays it"
        self.ui.text(label, rect.centerx, rect.top - 7, 16, DIM, align=0.5, room=rect.w)
        entries = [
            ListItem(Button(capital(name), partial(choose, name), tip=each.about, on=each is current))
            for name, each in temperaments.items()
        ]
        step = cycling(list(temperaments), current.name, choose)
        browse = partial(self.show_picker, "Temperament", entries)
        stepper(self.ui, rect, "temperament", capital(current.name), step, browse, current.about)

    def _draw_abilities(self, row: FRect, member: WarbandMember) -> None:
        def set_score(name: str, score: int) -> None:
            member.set_stats(**{name: score})

        for cell, name in zip(split_columns(row, len(ABILITIES), 6), ABILITIES, strict=True):
            tip = ABILITY_TIPS[name]
            self._draw_label(cell, name)
            if name == "strength":
                shown = format_strength(member.form.strength)
                typed_stepper(_StrengthInput(self.ui, cell, member), shown, member.step_strength, tip)
            else:
                score = getattr(member.form, name) or member.profile.intelligence
                number_stepper(self.ui, cell, name, score, (3, 18), partial(set_score, name), tip=tip)

    def _draw_enchantments(self, row: FRect, member: WarbandMember) -> None:
        ui, cells, weapons = self.ui, split_columns(row.move(0, -2), 4, 6), member.weapons
        tip = "The best three of 4d6 for each, in order."
        roll = Button("Roll abilities", partial(member.roll_abilities, self._random), icon="dice", tip=tip)
        ui.button(cells[0], roll, round(fit_w(ui, 17, 15)))
        gear: dict[str, tuple[str, OnPick]] = {
            "weapon": (weapons[0] if weapons else "none", member.wield),
            "armour": (member.armour, member.wear),
            "shield": (member.shield, lambda new: member.change(shield=new)),
        }

        def enchant(kind: str, plus: int) -> None:
            name, change = gear[kind]
            if name == "none":
                ui.notify(f"It has no {kind} to enchant. Choose one under its miniature.")
            else:
                change(with_plus(name, plus))

        for i, (kind, (name, _)) in enumerate(gear.items(), 1):
            plus = split_plus(name)[1]
            enchantment = f"{capital(kind)} +{plus}" if plus else f"Plain {kind}"
            shown = f"No {kind}" if name == "none" else enchantment
            change, tip = partial(enchant, kind), f"The magic of its {kind}."
            step = clamped(0, MAX_PLUS, plus, change)
            number_stepper(ui, cells[i], f"{kind} magic", shown, (0, MAX_PLUS), change, step, tip)

    def _list_box(self, rect: FRect, title: str, noun: str, count: int, add: Action) -> FRect:
        """Draw a list's heading, Add button and background. Return the rectangle for its entries."""
        w = fit_w(self.ui, 124, 100)
        self.draw_heading(title, rect.left, rect.top + 22, rect.w - w - 10)
        refusal = f"The limit is {MAX_LISTED}." if count >= MAX_LISTED else None
        self.ui.button(FRect(rect.right - w, rect.top, w, 30), Button(f"Add {noun}", add, refusal=refusal))
        room = FRect(rect.left, rect.top + 38, rect.w, rect.h - 38)
        self.ui.fill(room, "#100b08", 6)
        return room.inflate(-8, -6)

    def _draw_weapons(self, rect: FRect, member: WarbandMember) -> None:
        carried, notes = member.weapons, weapon_notes(member.catalogue)
        add = partial(self.browse, "Add a weapon", notes, "", lambda x: member.change(weapons=[*carried, x]))
        entries = []
        for i, name in enumerate(carried):
            others = carried[:i] + carried[i + 1 :]
            wield = partial(member.change, weapons=[name, *others])
            about = notes.get(base_name(name), "")
            tip = f"Damage {about}. " * bool(about) + "Click to start with it in hand." * bool(i)
            button = Button(capital(name), wield, tip=tip, on=not i)
            spare = rect.w - 84 - self.ui.width(button.label, 18)
            note = fit_text(self.ui, (about if i else "in hand", about.partition(" ")[0], ""), spare, 17)
            entries.append(ListItem(button, note, partial(member.change, weapons=others)))
        empty = f"It fights with its {member.profile.weapons[-1].name}."
        self._weapons.draw(self._list_box(rect, "Weapons", "weapon", len(carried), add), entries, empty)

    def _draw_items(self, rect: FRect, member: WarbandMember) -> None:
        items, catalogue = member.form.items, member.catalogue
        offered = [
            ListItem(Button(capital(name), partial(member.change, items=[*items, name]), tip=each.about))
            for name, each in possessions.offered(catalogue).items()
        ]
        entries = []
        for i, name in enumerate(items):
            remove = partial(member.change, items=items[:i] + items[i + 1 :])
            entries.append(ListItem(self._info_button(possessions.find(catalogue, name)), "", remove))
        add = partial(self.show_picker, "Add an item", offered)
        room = self._list_box(rect, "Items", "item", len(items), add)
        self._items.draw(room, entries, "It carries none.")

    def _info_button(self, spell: Spell | Possession) -> Button:
        return Button(capital(spell.name), partial(self.ui.notify, spell.about), tip=spell.about)

    def _draw_spells(self, rect: FRect, member: WarbandMember) -> None:
        spells, slots = member.spells, member.slots
        room = self._list_box(rect, "Spells", "spell", len(spells), partial(self._offer_spells, member))
        entries = []
        for i, spell in enumerate(spells):
            note = f"level {level}" if (level := member.level_of(spell)) else ""
            remove = partial(member.prepare, spells[:i] + spells[i + 1 :])
            entries.append(ListItem(self._info_button(spell), note, remove))
        if slots:
            room.h -= 30
            count, levels = f"{len(spells)} of {sum(slots)} slots", f"{', '.join(map(str, slots))} by level"
            line = FRect(room.left + 10, room.bottom, room.w - 92, 27)
            count = fit_text(self.ui, (f"{count} ({levels})", count), line.w, 16, "MediumItalic")
            self.ui.text(count, line.left, line.top + 20, 16, DIM, "MediumItalic", room=line.w)
            self.ui.hotspot(line, tip=f"A slot holds one spell. Its class and level give it {levels}.")
            tip = "Fill its slots from its class's list."
            usual = Button("Usual", partial(member.change, spells=None), tip=tip)
            self.ui.button(FRect(room.right - 76, room.bottom, 74, 27), usual, 15)
        self._spells.draw(room, entries, "None prepared." if slots else _NO_SPELLS)

    def _offer_spells(self, member: WarbandMember) -> None:
        if not member.slots:
            self.ui.notify(_NO_SPELLS)
            return
        entries, castable = [], filter(member.level_of, member.catalogue.spells.entries.values())
        for spell in sorted(castable, key=member.level_of):
            level = member.level_of(spell)
            refusal = f"It has no free slot of level {level}. Remove a spell, or raise its level."
            add = partial(member.prepare, [*member.spells, spell])
            free = member.has_slot_for(spell)
            button = Button(capital(spell.name), add, tip=spell.about, refusal=None if free else refusal)
            entries.append(ListItem(button, f"level {level}"))
        full = all(entry.button.refusal for entry in entries)
        note = "Every slot is full. Remove a spell first." * full
        self.show_picker("Add a spell", entries, note)
