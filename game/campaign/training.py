"""Paying to train for a level."""

import math
from dataclasses import dataclass
from functools import partial

from game.campaign.run import CampaignRun, CampRefusal
from game.campaign.state import Absence, CompanyMember
from game.campaign.tables import WEEK, camp_tables
from game.content.characters import advancement
from game.content.phrases import counted, with_article


@dataclass(frozen=True, slots=True)
class Course:
    class_name: str
    level: int  # that it leads to
    price: int
    days: int


def courses(run: CampaignRun, member: CompanyMember) -> list[Course]:
    """One for each class in which it has the experience for another level."""
    economy, found = run.economy, []
    for each in advancement.trainable(member.character, run.catalogue):
        name = each.character_class.name
        weeks = run.roll(f"{member.id}|weeks|{name}|{each.level}", 4)
        price = round(camp_tables().training_price * max(1, each.level) * economy.training_price)
        found.append(
            Course(name, each.level + 1, price, math.ceil(round(weeks * WEEK * economy.training_days, 6)))
        )
    return found


def train(run: CampaignRun, member_id: int, class_name: str | None = None) -> Course:
    """It has the level at once, and can go on no job until the course is over."""
    member = run.member(member_id)
    if not (course := next((x for x in courses(run, member) if class_name in (None, x.class_name)), None)):
        raise CampRefusal(f"{member.name} has not the experience for another level.")
    run.pay(course.price)
    before, roll = (
        member.character,
        partial(run.roll, f"{member.id}|hit die|{course.class_name}|{course.level}"),
    )
    member.character = advancement.trained(before, run.catalogue, course.class_name, roll)
    if course.days:  # it begins when any other absence is over
        member.absence, member.back_on = Absence.TRAINING, max(run.state.day, member.back_on) + course.days
    if course.class_name in camp_tables().book_lists and course.level > member.book_level:
        member.free_spells, member.book_level = member.free_spells + 1, course.level
    member.failed_spells = []
    gain = counted(member.character.full_hp - before.full_hp, "hit point")
    run.note(
        member, f"Trained to level {course.level} as {with_article(course.class_name)}, and gained {gain}."
    )
    return course
