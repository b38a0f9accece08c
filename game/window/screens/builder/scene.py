"""The figure builder: a warband's roll, the chosen figure's miniature, and its choices or its class."""

from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

import pygame
from pygame import FRect

from game.content.catalogue.builds import Build
from game.content.files.errors import BadInput, printable
from game.content.files.file_kinds import WARBAND
from game.content.files.writing import UserFile
from game.content.phrases import counted
from game.content.scenario.form import MemberForm
from game.content.scenario.warband import MAX_MEMBERS, UniqueNames, Warband, warband_folder
from game.editing.warband.draft import WarbandDraft
from game.editing.warband.member import WarbandMember
from game.window.art.brush import CREAM, DIM, GOLD
from game.window.art.miniatures.outfit_data import fixed_look
from game.window.gui.context import Context
from game.window.gui.dialogs import Picker, Question, warband_entries
from game.window.gui.lists import Scroller
from game.window.gui.scenes import Scene
from game.window.gui.text_field import TextField
from game.window.gui.widgets import DESIGN, Action, Button
from game.window.screens.builder.appearance import Dressing, outfit
from game.window.screens.builder.build_panel import Choices
from game.window.screens.builder.class_panel import Career
from game.window.screens.builder.layout import fullest, tall, wide
from game.window.screens.setup.solo import ScenarioScene

_ROW = 58
_RECRUITS = ("fighter", "thief", "magic-user", "cleric")  # new figures come in turn
_FIELD_FOR_BUILDS = "warbands"  # a shipped scenario


class BuilderScene(Scene):
    def __init__(self, context: Context) -> None:
        self.context, self.ui = context, context.ui
        self._dressing, self.choices, self._career = Dressing(context), Choices(context), Career(context)
        self._name, self._roll = TextField(context.ui, "Name the warband"), Scroller(context.ui)
        self._chips: WeakKeyDictionary[WarbandMember, pygame.Surface] = WeakKeyDictionary()
        self.by_build = True  # which page is open
        self._start_afresh()

    @property
    def member(self) -> WarbandMember:
        return self.draft.members[self.chosen]

    # The roll.

    def _recruit(self, number: int) -> WarbandMember:
        variant, turn = divmod(number, len(_RECRUITS))
        member = WarbandMember(MemberForm(unit=_RECRUITS[turn], hero=not self.by_build))
        member.update_look(fixed_look(member.unit.looks_like, variant))
        if self.by_build:  # or its build would follow its gear, and dressing it would change its numbers
            member.set_build(member.profile.build if number else Build())
        return member

    def _choose(self, index: int) -> None:
        self.chosen = max(0, min(len(self.draft.members) - 1, index))
        self._roll.reveal(self.chosen)

    def _add(self, member: WarbandMember | None = None) -> None:
        self.draft.members.append(member or self._recruit(len(self.draft.members)))
        self._choose(len(self.draft.members))

    def _copy(self) -> None:
        twin = WarbandMember(self.member.form)
        if twin.form.name:
            twin.rename(UniqueNames(each.recruit.name for each in self.draft.members).claim(twin.form.name))
        self._add(twin)

    def _remove(self) -> None:
        def remove() -> None:
            del self.draft.members[self.chosen]
            self._choose(self.chosen)

        text = f"{self.member.recruit.name} will leave the warband."
        self._ask("Remove this figure?", text, Button("Remove", remove, pygame.K_RETURN, main=True))

    def _turn_to(self, by_build: bool) -> None:
        self.by_build = by_build
        if not (self.draft.saved or self.draft.changed):
            self._start_afresh()

    # Files.

    def _ask(self, title: str, text: str, *answers: Button) -> None:
        self.context.scenes.pop_to(self)
        Question(self.context, title, text, *answers).show()

    @property
    def holds_work(self) -> bool:
        return self.draft.changed

    def confirm_leaving(self, action: Action) -> None:
        if not self.draft.changed:
            action()
            return
        save = Button("Save", lambda: self._save() and action(), pygame.K_RETURN, main=True)
        text = f"{self.draft.title} has changes that are not saved."
        self._ask("Save your work?", text, Button("Discard", action, pygame.K_d), save)

    def _save(self) -> bool:
        try:
            self.draft.save()
        except BadInput as error:
            self.ui.say(str(error))
            return False
        return True

    def _start_afresh(self) -> None:
        self.draft = WarbandDraft("", [self._recruit(0)])
        self._choose(0)

    def _open(self, warband: Warband) -> None:
        self.draft, self.by_build = WarbandDraft.of(warband), all(member.build for member in warband.members)
        self._choose(0)

    def _browse(self) -> None:
        entries = warband_entries(self.context, self._open, self._offer_to_delete)
        Picker(self.context, "Open a warband", entries, f"Kept in {printable(str(warband_folder()))}").show()

    def _offer_to_delete(self, path: Path, name: str) -> None:
        text = f"The file of {name} will be gone for good."
        file = UserFile.seen(path, WARBAND)
        self._ask("Delete this warband?", text, Button("Delete", partial(self._delete, file)))

    def _delete(self, file: UserFile) -> None:
        try:
            file.delete()
        except BadInput as error:
            self.ui.say(str(error))
        else:
            if file.path == self.draft.path:
                self.draft.forget_file()
        self._browse()

    def _fight(self) -> None:
        """If it cannot be saved, that is said, and it fights all the same."""
        if self.draft.changed:
            self._save()
        scenarios = ScenarioScene(self.context)
        if self.by_build:
            scenarios.keep_to(_FIELD_FOR_BUILDS, {"tuned": self.choices.tuned})
        scenarios.send(self.draft.warband())
        self.context.scenes.push(scenarios)

    # The screen.

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in (pygame.K_UP, pygame.K_DOWN):
            self._choose(self.chosen + (1 if event.key == pygame.K_DOWN else -1))

    def frame(self, seconds: float) -> None:
        ui = self.ui
        self.context.draw_table()
        page = FRect((0, 0), DESIGN).move_to(center=ui.area.center).clip(ui.area)
        margin, gap, head, foot = wide(ui, 16, 10), wide(ui, 12, 8), tall(ui, 66, 54), tall(ui, 70, 56)
        roll = FRect(page.left + margin, page.top + head, wide(ui, 316, 250), page.h - head - foot)
        dressing = FRect(roll.right + gap, roll.top, wide(ui, 420, 330), roll.h)
        sheet = FRect(dressing.right + gap, roll.top, page.right - margin - dressing.right - gap, roll.h)
        ui.text("Figure builder", roll.left + 8, roll.top - tall(ui, 20, 15), 32, GOLD, "Title")
        self._warband(roll)
        self._dressing.draw(dressing, self.member)
        (self.choices if self.by_build else self._career).draw(sheet, self.member)
        tabs = FRect(sheet.left, page.top + tall(ui, 14, 8), sheet.w / 2 - 4, tall(ui, 42, 38))
        for i, label in enumerate(("Four choices, for balanced", "Class and gear, for revised and classic")):
            tab = Button(label, partial(self._turn_to, not i), pygame.K_1 + i, on=self.by_build != bool(i))
            ui.button(tabs.move((tabs.w + 8) * i, 0), tab, round(wide(ui, 19, 17)))
        footer = FRect(roll.left, roll.bottom + tall(ui, 12, 8), sheet.right - roll.left, tall(ui, 46, 40))
        self._footer(footer, dressing)

    def _warband(self, rect: FRect) -> None:
        ui, draft, count = self.ui, self.draft, len(self.draft.members)
        ui.panel(rect)
        inner = rect.inflate(-wide(ui, 36, 24), -tall(ui, 40, 28))
        self._name.draw(inner.move_to(h=42), draft.name, partial(setattr, draft, "name"))
        state = "changes not saved" if draft.changed else "saved" if draft.saved else "new"
        note, colour = f"{counted(count, 'figure')} · {state}", GOLD if draft.changed else DIM
        ui.text(note, inner.centerx, inner.top + 66, 17, colour, "MediumItalic", 0.5, inner.w)
        most = f"A warband has at most {MAX_MEMBERS} figures."
        ui.spot(FRect(inner.left, inner.top + 48, inner.w, 26), tip=most)
        for index, row in self._roll.rows(
            FRect(inner.left, inner.top + 80, inner.w, inner.h - 128), count, _ROW
        ):
            self._entry(row, index)
        last = "A warband needs at least one figure." if count == 1 else None
        full = most if count >= MAX_MEMBERS else None
        buttons = (
            Button("Add", self._add, pygame.K_a, refusal=full),
            Button("Copy", self._copy, pygame.K_c, refusal=full),
            Button("Remove", self._remove, refusal=last),
        )
        each = (inner.w + 5) / len(buttons)
        for i, button in enumerate(buttons):
            place = FRect(inner.left + i * each, inner.bottom - 42, each - 5, 42)
            ui.button(place, button, round(wide(ui, 18, 16)))

    def _entry(self, row: FRect, index: int) -> None:
        ui, member, chosen = self.ui, self.draft.members[index], index == self.chosen
        profile, name = member.profile, member.recruit.name
        build, gear = profile.build, profile.weapons[0].title
        parts = (build.name, build.advantage) if self.by_build else (profile.title, gear)
        tip = f"Damage {build.damage}, resistance {build.resistance}, skill {build.skill}."
        tip = tip if self.by_build else f"{profile.title}, with its {gear} in hand."
        if ui.spot(row, Button(f"{index + 1}. {name}", partial(self._choose, index), tip=tip)) or chosen:
            ui.fill(row, "#4a3820" if chosen else "#30261f", 6)
        if chosen:
            ui.fill(row, GOLD, 6, 1)
        ui.put(self._chip(member), row.left + 31, row.centery)
        left, room = row.left + 64, row.w - 68
        about = fullest(ui, (" · ".join(parts), parts[0]), room, 16, "MediumItalic")
        ui.text(name, left, row.top + 26, 20, GOLD if chosen else CREAM, "Bold", room=room)
        ui.text(about, left, row.top + 47, 16, DIM, "MediumItalic", room=room)

    def _chip(self, member: WarbandMember) -> pygame.Surface:
        """Its last portrait stays until the next is painted."""
        miniatures, blanks = self.context.miniatures, self.context.miniatures.blanks
        chip = miniatures.chip(outfit(member), self.ui.px(22), 0)
        if miniatures.blanks == blanks:
            self._chips[member] = chip
        return self._chips.get(member, chip)

    def _footer(self, row: FRect, dressing: FRect) -> None:
        guarded = self.confirm_leaving
        back = Button("Back", partial(guarded, self.context.scenes.pop), pygame.K_ESCAPE)
        self.ui.button(row.move_to(w=150), back, 19)
        buttons = (
            Button("New", partial(guarded, self._start_afresh), pygame.K_n, tip="Start another warband."),
            Button("Open", partial(guarded, self._browse), pygame.K_o, tip="Open or delete a saved warband."),
            Button("Save", self._save, pygame.K_s, tip="To rename a warband, change its name and save."),
        )
        each = (dressing.w + 9) / len(buttons)
        for i, button in enumerate(buttons):
            self.ui.button(FRect(dressing.left + each * i, row.top, each - 9, row.h), button, 19)
        tip = "Save it, and choose a battle for it."
        fight = Button("Fight with it", self._fight, pygame.K_f, "strike", tip, main=True)
        self.ui.button(FRect(row.right - 240, row.top, 240, row.h), fight, 22)
