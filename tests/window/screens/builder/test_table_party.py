"""An ordinary table's party of ten is made in the builder, with few clicks."""

import tomllib
from dataclasses import replace

import pygame

from game.content.scenario.character_form import Character
from game.content.scenario.warband import saved_warbands
from game.editing.warband.member import WarbandMember
from game.match.library import EFFECT_CHECKS
from tests.support import TABLE_PARTY

MOST_STEPS = 100


class CountingUser:
    """A step is a click, a key, or a text with its Enter."""

    def __init__(self, player):
        self.player, self.steps = player, 0

    def click(self, label):
        self.steps += 1
        self.player.press(label)

    def enter(self, label, *texts):
        self.click(label)
        for text in texts:
            self.steps += 1
            self.player.post(pygame.TEXTINPUT, text=text)
            self.player.key(pygame.K_RETURN)

    def add(self, label, *names):
        self.enter(label, *names)
        self.click("Done")

    def recruit(self, kind, name=None, level=None):
        self.steps += 1
        self.player.key(pygame.K_INSERT)
        self.steps += 1
        self.player.post(pygame.TEXTINPUT, text=kind)
        self.player.key(pygame.K_RETURN)
        if name:
            self.enter("Name this figure", name)
        if level:
            self.enter("Choose level", level)


def as_compared(form):
    """The builder fixes each figure's look, and writes the catalogue's own name for a spell."""
    member = WarbandMember(form.model_copy(update={"look": None}))
    return member.form.file_keys() | {"spells": member.spells}, replace(member.recruit, keys="")


def test_the_party_is_made_in_under_a_hundred_steps(player):
    user = CountingUser(player)
    user.click("Figure builder")
    user.enter("Name the warband", "Party")
    user.enter("Name this figure", "Brokk")
    user.enter("Choose race", "dwarf")
    for field, text in {
        "level": "4",
        "strength": "18/76",
        "constitution": "16",
        "hit points": "21/33",
    }.items():
        user.enter(f"Choose {field}", text)
    user.add("Add gear", "ring of protection +1")
    user.recruit("elf fighter/magic-user", "Ela", "2/2")
    user.add("Add spells", "sleep", "shield")
    user.recruit("half-elf ranger", "Rowan", "3")
    user.recruit("paladin", "Aldous", "3")
    user.recruit("halfling thief", "Pip", "4")
    user.add("Add gear", "flask of oil", "flask of oil", "holy water")
    user.recruit("druid", "Fern", "3")
    user.add("Add spells", "entangle", "faerie fire", "heat metal")
    user.recruit("gnome illusionist", "Quill", "3")
    user.add("Add spells", "color spray", "blur")
    user.add("Add gear", "scroll of wall of fog")
    user.recruit("war dog", "Fang")
    user.recruit("man-at-arms")
    user.enter("Choose number", "2")
    user.click("Save")

    (warband,) = saved_warbands(EFFECT_CHECKS).values()
    figures = tomllib.loads(TABLE_PARTY.read_text())["sides"][0]["figures"]
    wanted = [Character.model_validate({key: each[key] for key in each.keys() - {"at"}}) for each in figures]
    assert [*map(as_compared, warband.members)] == [*map(as_compared, wanted)]
    assert sum(each.count for each in warband.members) == 10
    assert user.steps < MOST_STEPS
