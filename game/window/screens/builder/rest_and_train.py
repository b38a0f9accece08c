"""The builder's buttons for what a warband does between battles."""

import secrets
from functools import partial

import pygame

from game.content.catalogue.records.characters import ClassLevel
from game.content.characters.advancement import next_levels
from game.content.phrases import some_listed
from game.editing.warband import between_battles
from game.editing.warband.draft import WarbandDraft
from game.editing.warband.member import WarbandMember
from game.window.gui.widgets import Button, Ui


def rest_button(ui: Ui, draft: WarbandDraft) -> Button:
    def rest() -> None:
        for member in draft.members:
            between_battles.rest(member)
        ill = some_listed(each.recruit.name for each in draft.members if each.form.conditions)
        ui.notify("The warband is rested." + f" Rest does not end the lasting harm of {ill}." * bool(ill))

    tip = "Heal everyone, and give them back their spells and missiles."
    refusal = None if any(map(between_battles.needs_rest, draft.members)) else "Nobody needs rest."
    return Button("Rest all", rest, pygame.K_r, tip=tip, refusal=refusal, ctrl=True)


def train_button(ui: Ui, member: WarbandMember) -> Button:
    name, tip = member.recruit.name, "Raise this figure by a level, if it has the experience."
    if rising := between_battles.class_to_train(member):
        return Button("Train", partial(_train, ui, member, rising), pygame.K_t, tip=tip, ctrl=True)
    needed = min((xp for _, xp in next_levels(member.form, member.catalogue)), default=None)
    refusal = f"{name} needs {needed:,} experience for a level." if needed else f"{name} cannot gain a level."
    return Button("Train", lambda: None, pygame.K_t, tip=tip, refusal=refusal, ctrl=True)


def _train(ui: Ui, member: WarbandMember, rising: ClassLevel) -> None:
    before = member.form.full_hp
    between_battles.train(member, rising, lambda sides: secrets.randbelow(sides) + 1)
    gain = f", with {member.form.full_hp} hit points in place of {before}" * bool(before)
    ui.notify(f"{member.recruit.name} is now a level {rising.level + 1} {rising.character_class.name}{gain}.")


def state_note(member: WarbandMember) -> str:
    """What it needs before the next battle, for the list of figures."""
    form = member.form
    hurt = f"{form.full_hp - form.wounds}/{form.full_hp} hp" if form.wounds else "needs rest"
    notes = ["can train"] * bool(between_battles.class_to_train(member))
    return " · ".join([*notes, *[hurt] * between_battles.needs_rest(member), *form.conditions])
