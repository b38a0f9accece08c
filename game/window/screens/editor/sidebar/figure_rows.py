"""The Figure tab's rows and collapsible sections. Each row edits one key of every selected figure."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from typing import get_args

from pygame import FRect

from game.content.catalogue import possessions
from game.content.catalogue.builds import ADVANTAGES, LEVEL_WORDS
from game.content.catalogue.records import Spell, Trait
from game.content.names import split_plus
from game.content.notation import format_strength, split_silver
from game.content.phrases import capital
from game.content.scenario.figure_factory import headwear_names
from game.content.scenario.form import LIGHTS, MAX_LIGHT_FEET, LookForm
from game.editing.scenario.draft import merge_keys
from game.editing.warband.member import ABILITIES, WarbandMember, with_plus
from game.window.art.miniatures.outfit_data import HEADWEAR, look_of
from game.window.gui.stepper import clamped, number_stepper
from game.window.gui.widgets import Action, Button
from game.window.screens.builder.appearance import member_outfit
from game.window.screens.builder.class_panel import ABILITY_TIPS, MAX_PLUS
from game.window.screens.builder.colours import PALETTES, draw_swatches
from game.window.screens.builder.panel_base import armour_notes, shield_notes, weapon_notes
from game.window.screens.editor.sidebar.form_column import FormColumn, Notes, without_last
from game.window.screens.editor.sidebar.selected_figures import SelectedFigures

TRAITS: dict[Trait, str] = dict.fromkeys(get_args(Trait), "") | {
    "person": "Can be charmed or held, as people can.",
    "martial": "Can have exceptional strength, as a fighter can.",
    "elf": "Sees in the dark, and is spared by some spells and by a ghoul's touch.",
    "evil": "Protection from evil hinders it.",
    "undead": "A cleric can turn it, and some spells pass it over.",
    "bony": "Takes half damage from edges.",
    "sun-shy": "Has −1 to hit in sunlight.",
    "strikes-last": "Always acts last.",
    "fearless": "Never checks morale.",
    "barred": "Cannot touch one who has protection from evil.",
    "spinner": "Webs do not hold it.",
}
BASES = {"1 square": "It stands on one square.", "2×2": "It takes up four squares, as a giant does."}
MOVE_TIP = "How far it goes in a round, in the book's inches."
GetValue = Callable[[WarbandMember], object]
GetNames = Callable[[WarbandMember], list[str]]
_LIGHT_NAMES = {feet: capital(name) for name, feet in LIGHTS.items()}


def _spell_names(member: WarbandMember) -> list[str]:
    given = member.form.spells
    return [spell.name for spell in member.spells] if given is None else given


def _magic_summary(member: WarbandMember) -> str:
    return ", ".join(dict.fromkeys(_spell_names(member) + member.form.items))


def _is_lasting(spell: Spell) -> bool:
    conditions = (each.condition for each in spell.effects if each.kind == "condition")
    return any(condition and not condition.charmed for condition in conditions)


class FigureRows:
    def __init__(self, column: FormColumn, selection: SelectedFigures) -> None:
        self.column, self.selection, self._random = column, selection, Random()

    @property
    def first(self) -> WarbandMember:
        return self.selection.members[0]

    def _reset_action(self, label: str, key: str) -> Action | None:
        """None if every figure already has the key's default."""
        usual = type(self.first.form).model_fields[key].default
        if all(getattr(each.form, key) == usual for each in self.selection.members):
            return None
        return partial(self.selection.edit, label, lambda each: each.change(**{key: usual}), False)

    def number(
        self,
        label: str,
        key: str,
        limits: tuple[int, int],
        value: Callable[[WarbandMember], int],
        tip: str,
        shown: GetValue | None = None,
        change: Callable[[WarbandMember, int], object] | None = None,
        stride: int = 1,
    ) -> None:
        """An arrow steps each figure from its own value, by `stride`."""
        selection, put = self.selection, change or (lambda each, new: each.change(**{key: new}))

        def step(by: int) -> None:
            selection.edit(label, lambda each: clamped(*limits, value(each), partial(put, each))(by * stride))

        def typed(new: int) -> None:
            selection.edit(label, lambda each: put(each, new))

        reset = self._reset_action(label, key)
        self.column.number(label, selection.shown(shown or value), limits, typed, tip, reset, step)

    def choice(self, key: str, notes: Notes, value: GetValue, tip: str, none: str = "") -> None:
        def change(new: str) -> None:
            self.selection.put(key, key, None if new == none else new)

        self.column.choice(key, notes, self.selection.shown(value), change, tip, self._reset_action(key, key))

    def switch(self, key: str, tip: str) -> Button:
        on = all(getattr(each.profile, key) for each in self.selection.members)
        return Button(capital(key), partial(self.selection.put, key, key, not on), tip=tip, on=on)

    def _name_list(
        self, key: str, noun: str, title: str, held: GetNames, offered: Notes, tip: str = ""
    ) -> None:
        def add(name: str) -> None:
            self.selection.edit(key, lambda each: each.change(**{key: [*held(each), name]}), False)

        def remove(name: str) -> None:
            self.selection.edit(key, lambda each: each.change(**{key: without_last(held(each), name)}), False)

        tips = {name: spell.about for name, spell in self.first.catalogue.spells.entries.items()}
        if key == "items":
            tips = {name: each.about for name, each in possessions.offered(self.first.catalogue).items()}
        self.column.name_list(noun, held(self.first), offered, add, remove, title, tips, tip)

    def sections(self) -> None:
        shown = self.selection.shown
        sections: dict[str, tuple[Action, GetValue]] = {
            "Weapons": (self._weapons, lambda each: ", ".join(each.weapons) or each.profile.weapons[0].name),
            "Armour": (self._armour, lambda each: each.armour + " and shield" * bool(each.profile.shield)),
            "Magic": (self._magic, _magic_summary),
            "Abilities": (self._abilities, lambda each: f"strength {format_strength(each.form.strength)}"),
            "Nature": (self._nature, lambda each: "size, light, psionics, traits"),
            "Looks": (self._looks, lambda each: "colours, hat and face"),
            "Build": (self._build, lambda each: each.profile.build.summary),
        }
        for title, (rows, summary) in sections.items():
            if self.column.section(title, shown(summary).replace("none and shield", "shield")):
                rows()

    def _weapons(self) -> None:
        selection, column, first = self.selection, self.column, self.first

        def add(name: str) -> None:
            selection.edit("weapons", lambda each: each.change(weapons=[*each.weapons, name]), False)

        for index, name in enumerate(first.weapons):
            column.add(partial(self._weapon, index, name))
        offer = partial(column.browse, "Add a weapon", weapon_notes(first.catalogue), "", add)
        buttons = [Button("Add weapon", offer, tip="Add a throwing weapon twice to carry two.")]
        if usual := self._reset_action("weapons", "weapons"):
            buttons.append(Button("Usual weapons", usual))
        column.buttons(buttons)
        if first.recruit.ammo or first.form.ammo is not None:
            tip = "For each weapon that is only shot or thrown."
            self.number("ammunition", "ammo", (0, 999), _ammunition, tip)

    def _weapon(self, index: int, name: str, row: FRect) -> None:
        ui, (plain, plus) = self.column.ui, split_plus(name)
        bare, silver = split_silver(plain)

        def swap(new: list[str], to_hand: bool = False) -> None:
            def edit(member: WarbandMember) -> None:
                held = member.weapons
                if name in held:
                    at = index if held[index : index + 1] == [name] else held.index(name)
                    before, after = held[:at], held[at + 1 :]
                    member.change(weapons=new + before + after if to_hand else before + new + after)

            self.selection.edit("weapons", edit, merge=bool(new))

        row = self.column.remove_button(row, Button(f"Remove {name}", partial(swap, [])))
        tip = "Click to start with it in hand." if index else "It starts with this in hand."
        hold = Button(capital(bare), partial(swap, [name], True), tip=tip, on=not index)
        ui.button(FRect(row.topleft, (row.w - 156, row.h)), hold)

        def enchant(new: int) -> None:
            swap([with_plus(plain, new)])

        tip = "Its magic, which is added to the roll to hit and to the damage."
        box = FRect(row.right - 152, row.top, 90, row.h)
        number_stepper(ui, box, f"{bare} magic", f"+{plus}", (0, max(plus, MAX_PLUS)), enchant, tip=tip)
        toggle = partial(swap, [with_plus(bare if silver else f"silver {bare}", plus)])
        button = Button("Silver", toggle, tip="Some undead are hurt only by silver or magic.", on=silver)
        ui.button(FRect(row.right - 58, row.top, 58, row.h), button)

    def _armour(self) -> None:
        def set_ac(member: WarbandMember, ac: int) -> None:
            member.change(ac=ac, shield=member.shield)

        armours, shields = armour_notes(self.first.catalogue), shield_notes(self.first.catalogue)
        self._gear("armour", armours, lambda each: each.armour, WarbandMember.wear)
        self._gear("shield", shields, lambda each: each.shield, lambda each, new: each.change(shield=new))
        tip = "Before dexterity and shield. Lower is better."
        self.number("armour class", "ac", (-10, 10), lambda each: each.profile.ac, tip, change=set_ac)
        self.number("move", "move", (0, 60), lambda each: each.profile.move, MOVE_TIP)

    def _gear(
        self,
        key: str,
        notes: Notes,
        worn: Callable[[WarbandMember], str],
        wear: Callable[[WarbandMember, str], object],
    ) -> None:
        selection = self.selection

        def plus(member: WarbandMember) -> int:
            return split_plus(worn(member))[1]

        def change(new: str) -> None:
            selection.edit(key, lambda each: wear(each, with_plus(new, plus(each))))

        def enchant(new: int) -> None:
            selection.edit(f"{key} magic", lambda each: wear(each, with_plus(worn(each), new)))

        self.column.choice(key, notes, selection.shown(lambda each: split_plus(worn(each))[0]), change)
        if worn(self.first) != "none":
            step = clamped(0, MAX_PLUS, plus(self.first), enchant)
            shown = selection.shown(lambda each: f"+{plus(each)}")
            tip = "Each plus betters its armour class by one."
            self.column.number(f"{key} magic", shown, (0, MAX_PLUS), enchant, tip, step=step)

    def _magic(self) -> None:
        first, spells = self.first, self.first.catalogue.spells.entries.values()
        castable = [spell for spell in spells if spell.kind not in ("wand", "potion", "flask")]
        castable.sort(key=lambda spell: (first.level_of(spell) or 99, spell.kind != "spell", spell.name))
        notes = {
            spell.name: ", ".join(f"{name} {level}" for name, level in spell.lists.items()) or spell.kind
            for spell in castable
        }
        slots = f" ({len(_spell_names(first))} of {sum(first.slots)})" if first.slots else ""
        tip = "Those prepared, out of the slots that its class and level give it." * bool(slots)
        self._name_list("spells", "spell", f"Spells{slots}", _spell_names, notes, tip)
        if usual := self._reset_action("spells", "spells"):
            self.column.buttons([Button("Usual spells", usual, tip="Fill its slots from its unit's list.")])
        items = {name: each.use for name, each in possessions.offered(first.catalogue).items()}
        self._name_list("items", "item", "Items", lambda each: each.form.items, items)
        if first.form.items:
            self.number(
                "charges", "charges", (0, 100), lambda each: each.form.charges, "In each wand or staff."
            )
        lasting = {spell.name: notes[spell.name] for spell in castable if _is_lasting(spell)}
        self._name_list("under", "effect", "Already cast on it", lambda each: each.form.under, lasting)

    def _abilities(self) -> None:
        selection = self.selection

        def score(name: str, member: WarbandMember) -> int:
            return int(getattr(member.form, name) or member.profile.intelligence)

        self.column.number(
            "strength",
            selection.shown(lambda each: format_strength(each.form.strength)),
            (3, 18),
            lambda new: selection.put("strength", "strength", (new, 0)),
            ABILITY_TIPS["strength"],
            self._reset_action("strength", "strength"),
            lambda by: selection.edit("strength", lambda each: each.step_strength(by)),
        )
        if self.first.form.strength[0] == 18:
            self.number(
                "percentile",
                "strength",
                (0, 100),
                lambda each: each.form.strength[1],
                "Exceptional strength, as in 18/76.",
                change=lambda each, new: each.change(strength=(18, new)),
            )
        for name in ABILITIES[1:]:
            self.number(name, name, (3, 18), partial(score, name), ABILITY_TIPS[name])

        def roll(member: WarbandMember) -> None:
            spells = member.form.spells  # a scenario's figure keeps its spells, even with too few slots
            member.change(spells=None)
            member.roll_abilities(self._random)
            member.change(spells=spells)

        rolling = partial(selection.edit, "abilities", roll)
        tip = "The best three of 4d6 for each, in order."
        self.column.buttons([Button("Roll abilities", rolling, tip=tip)])

    def _nature(self) -> None:
        selection, bases = self.selection, list(BASES)
        span = selection.shown(lambda each: bases[each.profile.span - 1])
        self.column.options(
            "base", BASES, span, lambda new: selection.put("base", "span", bases.index(new) + 1)
        )
        self.number(
            "light",
            "light",
            (0, MAX_LIGHT_FEET),
            lambda each: each.form.light,
            "How far the light that it carries reaches, in feet. It matters on a dark map.",
            lambda each: _LIGHT_NAMES.get(each.form.light, f"{each.form.light} ft"),
            stride=10,
        )
        tip = "Its points of psionic attack, and of defence. With 0 it is not psionic."
        self.number("psionic", "psionic", (0, 200), lambda each: each.form.psionic, tip, stride=5)

        def set_trait(trait: Trait, on: bool, member: WarbandMember) -> None:
            others = [each for each in member.form.traits if each != trait]
            member.change(traits=others)
            if on and trait not in member.profile.traits:
                member.change(traits=[*others, trait])

        buttons = [self.switch("infravision", "It sees 60 ft in the dark.")]
        for trait, tip in TRAITS.items():
            on = all(trait in each.profile.traits for each in selection.members)
            action: Action = partial(selection.edit, trait, partial(set_trait, trait, not on))
            if on and not any(trait in each.form.traits for each in selection.members):
                notice = "Its unit has this trait. To lose it, make a custom unit in the palette."
                action = partial(self.column.ui.notify, notice)
            buttons.append(Button(capital(trait), action, tip=tip, on=on))
        self.column.button_grid(buttons)

    def _looks(self) -> None:
        worn = replace(member_outfit(self.first), variant=self.selection.variant)
        column, look, given = self.column, look_of(worn), dict(self.first.profile.look)

        def set_look(slot: str, part: str | None) -> None:
            def edit(member: WarbandMember) -> None:
                own = {key: value for key, value in member.profile.look if key in LookForm.model_fields}
                overrides = merge_keys(own, {slot: part})
                member.change(look=LookForm.model_validate(overrides) if overrides else None)

            self.selection.edit(slot, edit)

        def pots(slot: str, rect: FRect) -> None:
            row = FRect(rect.left - 40, rect.top + 4, rect.w + 42, rect.h - 8)
            draw_swatches(column.ui, row, slot, look[slot], partial(set_look, slot))

        for slot in (*(each for each in HEADWEAR if each in look), *PALETTES):
            reset = partial(set_look, slot, None) if slot in given else None
            if slot in PALETTES:
                column.labelled(slot, partial(pots, slot), reset=reset)
            else:
                parts = dict.fromkeys(headwear_names(slot), "")
                column.choice(slot, parts, look[slot], partial(set_look, slot), reset=reset)

    def _build(self) -> None:
        selection, levels = self.selection, {word: level for level, word in LEVEL_WORDS.items()}

        def word(part: str, member: WarbandMember) -> str:
            return LEVEL_WORDS[member.profile.build.levels[part]]

        def change(part: str, new: str) -> None:
            def edit(member: WarbandMember) -> None:
                member.change(build=member.profile.build.with_level(part, levels[new]).name)

            selection.edit(part, edit)

        note = "Only the balanced rules use a build. It follows its gear and level until you choose."
        self.column.note(note)
        for part in self.first.profile.build.levels:
            self.column.options(
                part, dict.fromkeys(levels, ""), selection.shown(partial(word, part)), partial(change, part)
            )
        advantage = selection.shown(lambda each: each.profile.build.advantage)
        set_advantage = partial(selection.put, "advantage", "advantage")
        self.column.options("advantage", dict.fromkeys(ADVANTAGES, ""), advantage, set_advantage)
        if any(each.form.build or each.form.advantage for each in selection.members):
            edit = partial(selection.edit, "build", lambda each: each.change(build=None, advantage=None))
            self.column.buttons([Button("Usual build", partial(edit, False))])


def _ammunition(member: WarbandMember) -> int:
    given = member.form.ammo
    return max((count for _, count in member.recruit.ammo), default=0) if given is None else given
