"""The figure builder's scene: the list of members, and the sheet or the build of the chosen one."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

import pygame
from pygame import FRect

from game.content.catalogue.builds import Build
from game.content.files.errors import BadInput, printable
from game.content.files.file_kinds import WARBAND
from game.content.files.writing import UserFile
from game.content.phrases import capital, counted
from game.content.scenario.character_form import Character
from game.content.scenario.warband import MAX_MEMBERS, UniqueNames, Warband, latest_version, warband_folder
from game.editing.warband.draft import WarbandDraft
from game.editing.warband.member import WarbandMember
from game.match.library import EFFECT_CHECKS
from game.window.art.brush import CREAM, DIM, GOLD
from game.window.gui.context import Context
from game.window.gui.dialogs import MessageBox, Picker
from game.window.gui.lists import SearchList, row_step
from game.window.gui.responsive_layout import draw_button_row, fit_h, fit_text, fit_w
from game.window.gui.scenes import Scene
from game.window.gui.text_field import TextField
from game.window.gui.warband_list import warband_entries
from game.window.gui.widgets import DESIGN_SIZE, Action, Button
from game.window.screens.builder.build_panel import BuildPanel
from game.window.screens.builder.crash_recovery import CrashRecovery
from game.window.screens.builder.member_edits import MemberEdits, recruit_entries
from game.window.screens.builder.rest_and_train import rest_button, state_note, train_button
from game.window.screens.setup.solo import SoloSetupScene
from game.window.screens.sheet.appearance import AppearancePanel
from game.window.screens.sheet.choices import other_names
from game.window.screens.sheet.chooser import Chooser
from game.window.screens.sheet.facts import member_outfit
from game.window.screens.sheet.view import SheetView

_ROW_HEIGHT = 58
_DEFAULT_UNITS = ("fighter", "thief", "magic-user", "cleric")  # new builds cycle through these
_BUILDS_SCENARIO = "warbands"  # a shipped scenario


class BuilderScene(Scene):
    def __init__(self, context: Context) -> None:
        self.context, self.ui = context, context.ui
        self.edits = MemberEdits(context, lambda: (self.draft, self.chosen))
        self.sheet, self._build_panel = SheetView(context, self.edits), BuildPanel(context)
        self._appearance = AppearancePanel(self.edits, with_gear=True)
        self._name = TextField(context.ui, "Name the warband")
        self._list = SearchList(context.ui, self._choose, main=True)
        self._portraits: WeakKeyDictionary[WarbandMember, pygame.Surface] = WeakKeyDictionary()
        self.by_build = False  # True while the build is shown in place of the sheet
        self._recovery = CrashRecovery(context, self._take_draft)
        self._new_warband()

    @property
    def member(self) -> WarbandMember:
        return self.draft.members[self.chosen]

    # Members.

    def _new_member(self, number: int, unit: str = "", race: str | None = None) -> WarbandMember:
        form = Character(unit=unit or _DEFAULT_UNITS[number % len(_DEFAULT_UNITS)])
        member = WarbandMember(form, self.member.catalogue if number else None)
        member.set_race(race)
        member.change(hero=bool(member.profile.classes) and not self.by_build)
        self.edits.dress_as(member, number // len(_DEFAULT_UNITS))
        if self.by_build:  # fix the build, or it would be derived from the gear and change with it
            member.set_build(member.profile.build if number else Build())
        return member

    def _choose(self, index: int) -> None:
        self.chosen = max(0, min(len(self.draft.members) - 1, index))
        self._list.reveal(self.chosen)

    def _search_text(self, index: int) -> str:
        member = self.draft.members[index]
        return f"{member.recruit.name},{member.profile.unit}"

    def _add(self, member: WarbandMember) -> None:
        self.draft.members.append(member)
        self._choose(len(self.draft.members))

    def _recruit(self, unit: str = "", race: str | None = None) -> None:
        self._add(self._new_member(len(self.draft.members), unit, race))

    def _offer_recruits(self) -> None:
        def anyone() -> None:
            self._recruit()
            self.edits.roll_anew()

        if self.by_build:
            self._recruit()
        else:
            catalogue = self.member.catalogue
            entries = recruit_entries(catalogue, self._recruit, anyone)
            Chooser(self.context, "Add a figure", entries, also=other_names(catalogue)).show()

    def _go_to(self, step: Callable[[], int | None]) -> None:
        """Undo or redo, and show the figure that has changed."""
        changed = step()
        self._choose(self.chosen if changed is None else changed)

    def _copy(self) -> None:
        twin = WarbandMember(self.member.form, self.member.catalogue)
        twin.change(count=min(twin.form.count, MAX_MEMBERS - self.draft.size))
        if twin.form.name:
            twin.rename(UniqueNames(each.recruit.name for each in self.draft.members).claim(twin.form.name))
        self._add(twin)

    def _remove(self) -> None:
        def remove() -> None:
            del self.draft.members[self.chosen]
            self._choose(self.chosen)

        text = f"{self.member.recruit.name} will leave the warband."
        self._ask("Remove this figure?", text, Button("Remove", remove, pygame.K_RETURN, main=True))

    def _switch_panel(self, by_build: bool) -> None:
        self.by_build = by_build
        if not (self.draft.saved or self.draft.changed):
            self._new_warband()

    # Files.

    def _ask(self, title: str, text: str, *answers: Button) -> None:
        self.context.scenes.pop_to(self)
        MessageBox(self.context, title, text, *answers).show()

    @property
    def has_unsaved_work(self) -> bool:
        return self.draft.changed

    def confirm_leaving(self, action: Action) -> None:
        if not self.draft.changed:
            action()
            return

        def discard() -> None:
            self._recovery.writer.give_up(self.draft)
            action()

        save = Button("Save", lambda: self._save() and action(), pygame.K_RETURN, main=True)
        text = f"{self.draft.title} has changes that are not saved."
        self._ask("Save your work?", text, Button("Discard", discard, pygame.K_d), save)

    def on_show(self) -> None:
        self._recovery.offer_once()
        saved = None if self.draft.changed else self.draft.saved
        if saved and (latest := latest_version(saved, EFFECT_CHECKS)) is not saved:
            self._open(latest)

    def on_remove(self) -> None:
        self._recovery.flush(self.draft)
        self._recovery.writer.release()

    def keep_work(self) -> None:
        self._recovery.flush(self.draft)

    def after_crash(self) -> None:
        """Undo the last step, if that is what cannot be drawn."""
        if not self._can_be_drawn() and self.draft.can_undo:
            self._go_to(self.draft.undo)
            if not self._can_be_drawn():
                self._go_to(self.draft.redo)
        self.keep_work()

    def _can_be_drawn(self) -> bool:
        try:
            self.frame(0)
        except Exception:
            return False
        return True

    def _save(self) -> bool:
        try:
            self.draft.save()
        except BadInput as error:
            self.ui.notify(str(error))
            return False
        if notice := self.draft.token_notice():
            self.ui.notify(notice)
        self._recovery.flush(self.draft)
        return True

    def _new_warband(self) -> None:
        self.draft = WarbandDraft("", [self._new_member(0)])
        self._choose(0)

    def _open(self, warband: Warband) -> None:
        self._take_draft(WarbandDraft.of(warband))

    def _take_draft(self, draft: WarbandDraft) -> None:
        self.draft, self.by_build = draft, all(member.form.build for member in draft.members)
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
            self.ui.notify(str(error))
        else:
            if file.path == self.draft.path:
                self.draft.forget_file()
        self._browse()

    def _fight(self) -> None:
        """A failed save is reported, but does not stop the battle."""
        if self.draft.changed:
            self._save()
        scenarios = SoloSetupScene(self.context)
        if self.by_build:
            scenarios.preselect(_BUILDS_SCENARIO, {"tuned": self._build_panel.tuned})
        saved = None if self.draft.changed else self.draft.saved
        scenarios.set_player_warband(saved or self.draft.warband())
        self.context.scenes.push(scenarios)

    # The screen.

    def handle(self, event: pygame.Event) -> None:
        if step := row_step(event):
            self._choose(self.chosen + step)

    def frame(self, seconds: float) -> None:
        ui = self.ui
        if not isinstance(ui.focus, TextField):  # a name is one step, and not one for each letter
            self.draft.end_step()
        self.context.draw_table()
        page = FRect((0, 0), DESIGN_SIZE).move_to(center=ui.area.center).clip(ui.area)
        margin, gap, head, foot = fit_w(ui, 16, 10), fit_w(ui, 12, 8), fit_h(ui, 66, 54), fit_h(ui, 70, 56)
        members = FRect(page.left + margin, page.top + head, fit_w(ui, 316, 250), page.h - head - foot)
        appearance = FRect(members.right + gap, members.top, fit_w(ui, 420, 330), members.h)
        panel = members.move_to(left=appearance.right + gap, w=page.right - margin - appearance.right - gap)
        ui.text("Figure builder", members.left + 8, members.top - fit_h(ui, 20, 15), 32, GOLD, "Title")
        self._draw_warband(members)
        if self.by_build:
            self._appearance.draw(appearance)
            self._build_panel.draw(panel, self.member)
        else:
            self.sheet.draw(appearance.union(panel).inflate(20, 18), self.edits.facts)
        switch, by_build = self._switch_panel, self.by_build
        build = Button("Four choices, for balanced", partial(switch, True), pygame.K_2, on=by_build)
        label = "Class and gear, for revised and classic"
        tabs = Button(label, partial(switch, False), pygame.K_1, on=not by_build), build
        tab_row = panel.move_to(top=page.top + fit_h(ui, 14, 8), h=fit_h(ui, 42, 38))
        draw_button_row(ui, tab_row, tabs, 8, round(fit_w(ui, 19, 17)))
        footer = members.union(panel).move_to(top=members.bottom + fit_h(ui, 12, 8), h=fit_h(ui, 46, 40))
        self._draw_footer(footer, appearance)
        self._recovery.update(self.draft)

    def _draw_warband(self, rect: FRect) -> None:
        ui, draft, count = self.ui, self.draft, len(self.draft.members)
        ui.panel(rect)
        inner = rect.inflate(-fit_w(ui, 36, 24), -fit_h(ui, 40, 28))
        self._name.draw(inner.move_to(h=42), draft.name, partial(setattr, draft, "name"))
        status = "changes not saved" if draft.changed else "saved" if draft.saved else "new"
        note, colour = f"{counted(draft.size, 'figure')} · {status}", GOLD if draft.changed else DIM
        ui.text(note, inner.centerx, inner.top + 66, 17, colour, "MediumItalic", 0.5, inner.w)
        limit_tip = f"A warband has at most {MAX_MEMBERS} figures."
        ui.hotspot(FRect(inner.left, inner.top + 48, inner.w, 26), tip=limit_tip)
        self._list.draw_box(FRect(inner.left, inner.top + 78, inner.w, 30))
        list_rect = FRect(inner.left, inner.top + 114, inner.w, inner.h - 204)
        for index, row in self._list.cells(list_rect, count, self._search_text, _ROW_HEIGHT):
            self._draw_member(row, index)
        last = "A warband needs at least one figure." if count == 1 else None
        full = limit_tip if draft.size >= MAX_MEMBERS else None
        buttons = (
            Button("Add", self._offer_recruits, pygame.K_INSERT, refusal=full),
            Button("Copy", self._copy, pygame.K_c, refusal=full, ctrl=True),
            Button("Remove", self._remove, pygame.K_DELETE, refusal=last),
        )
        size, between = round(fit_w(ui, 18, 16)), (rest_button(ui, draft), train_button(ui, self.member))
        draw_button_row(ui, inner.move_to(top=inner.bottom - 83, h=36), between, 5, size)
        draw_button_row(ui, inner.move_to(top=inner.bottom - 42, h=42), buttons, 5, size)

    def _draw_member(self, row: FRect, index: int) -> None:
        ui, member, chosen = self.ui, self.draft.members[index], index == self.chosen
        profile, count = member.profile, member.form.count
        name, title = (
            member.recruit.name + f" ×{count}" * (count > 1),
            capital(f"{profile.race} {profile.title.lower()}".strip()),
        )
        build, gear = profile.build, profile.weapons[0].title
        tip = f"{capital(build.description)}. Its advantage is to {build.advantage}."
        tip = tip if self.by_build else f"{title}, with its {gear} in hand."
        if ui.hotspot(row, Button(f"{index + 1}. {name}", partial(self._choose, index), tip=tip)) or chosen:
            ui.fill(row, "#4a3820" if chosen else "#30261f", 6)
        if chosen:
            ui.fill(row, GOLD, 6, 1)
        ui.blit(self._portrait(member), row.left + 31, row.centery)
        left, room = row.left + 64, row.w - 68
        if self.by_build:
            lines = ui.wrap(f"{capital(build.summary)}, {build.advantage}s", room, 15, "MediumItalic")[:2]
        else:
            lines = (
                fit_text(
                    ui,
                    (f"{title} · {gear}", title, profile.title, f"Level {profile.level_text}"),
                    room,
                    15,
                    "MediumItalic",
                ),
            )
        state = "" if self.by_build else state_note(member)
        lines = (*lines, state) if state else lines
        top = row.top + (26 if len(lines) == 1 else 18)
        ui.text(name, left, top, 20, GOLD if chosen else CREAM, "Bold", room=room)
        for i, line in enumerate(lines):
            ui.text(
                line, left, top + 16 + 14 * i, 15, GOLD if line == state else DIM, "MediumItalic", room=room
            )

    def _portrait(self, member: WarbandMember) -> pygame.Surface:
        """Return the member's portrait. The previous one is kept until the new one is painted."""
        miniatures, blanks = self.context.miniatures, self.context.miniatures.blanks
        chip = miniatures.chip(member_outfit(member), self.ui.px(22), 0)
        if miniatures.blanks == blanks:
            self._portraits[member] = chip
        return self._portraits.get(member, chip)

    def _draw_footer(self, row: FRect, appearance: FRect) -> None:
        confirm = self.confirm_leaving
        back = Button("Back", partial(confirm, self.context.scenes.pop), pygame.K_ESCAPE)
        self.ui.button(row.move_to(w=150), back, 19)
        buttons = (
            Button("New", partial(confirm, self._new_warband), pygame.K_n, tip="Start another warband."),
            Button("Open", partial(confirm, self._browse), pygame.K_o, tip="Open or delete a saved warband."),
            Button("Save", self._save, pygame.K_s, tip="To rename a warband, change its name and save."),
        )
        with_ctrl = [replace(button, ctrl=True) for button in buttons]
        draft = self.draft
        for label, step, key, possible in (
            ("Undo", draft.undo, pygame.K_z, draft.can_undo),
            ("Redo", draft.redo, pygame.K_y, draft.can_redo),
        ):
            refusal = None if possible else f"There is nothing to {label.lower()}."
            with_ctrl.append(Button(label, partial(self._go_to, step), key, refusal=refusal, ctrl=True))
        draw_button_row(self.ui, row.move_to(left=appearance.left, w=700), with_ctrl, 9, 19)
        tip = "Save it, and choose a battle for it."
        fight = Button("Fight with it", self._fight, pygame.K_F9, "strike", tip, main=True)
        self.ui.button(FRect(row.right - 240, row.top, 240, row.h), fight, 22)
