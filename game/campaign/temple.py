"""Paying the temple to heal wounds, to cure lasting harm, and to raise the dead."""

import math

from game.campaign import belongings, roster
from game.campaign.healing import end_condition, mend, resists_healing
from game.campaign.run import CampaignRun, CampRefusal, change_character
from game.campaign.state import Absence, CompanyMember, DeadMember
from game.campaign.tables import camp_tables
from game.content.campaign.form import MAX_COMPANY
from game.content.catalogue.catalogue import default_catalogue
from game.content.catalogue.records import Spell, table_row
from game.content.characters.advancement import hit_points_key

_LEAST_CONSTITUTION = 3


def _price(run: CampaignRun, book_price: int) -> int:
    return math.ceil(book_price * run.economy.recovery_price)


def healing_price(run: CampaignRun, member: CompanyMember) -> int:
    return _price(run, camp_tables().healing_price * member.character.wounds)


def heal(run: CampaignRun, member_id: int) -> None:
    member = run.member(member_id)
    if not member.character.wounds:
        raise CampRefusal(f"{member.name} is not hurt.")
    if resists_healing(run, member):
        raise CampRefusal(f"No magic can heal {member.name}, who must be cured first.")
    run.pay(healing_price(run, member))
    mend(member, member.character.wounds)


def curing_price(run: CampaignRun) -> int:
    return _price(run, camp_tables().cure_price)


def cure(run: CampaignRun, member_id: int, condition: str) -> None:
    member = run.member(member_id)
    if condition not in member.character.conditions:
        raise CampRefusal(f"{member.name} is not {condition}.")
    run.pay(curing_price(run))
    end_condition(run, member, condition, "the temple")


def raising_price(run: CampaignRun) -> int:
    return _price(run, camp_tables().raising_price)


def _raising_spell(dead: DeadMember) -> Spell:
    return default_catalogue().spells["stone to flesh" if dead.statue else "raise dead"]


def raising_chance(dead: DeadMember) -> int:
    """In 100, by constitution."""
    table = next(each.survival for each in _raising_spell(dead).effects if each.survival)
    return table_row(table, dead.member.character.constitution)


def last_day_to_raise(dead: DeadMember) -> int | None:
    """None for a statue, which can wait."""
    return None if dead.statue else dead.day + camp_tables().raising_days


def past_raising(run: CampaignRun, dead: DeadMember) -> str:
    """Why the temple cannot try, if it cannot."""
    name, last = dead.member.name, last_day_to_raise(dead)
    if not dead.body:
        return f"There is no body of {name} that could be raised."
    if not set(_raising_spell(dead).spares).isdisjoint(run.recruit(dead.member.character).profile.kinds):
        return f"No priest can raise one of {name}'s kind."
    if last is not None and run.state.day > last:
        return f"{name} has been dead for more than {camp_tables().raising_days} days."
    return ""


def raise_dead(run: CampaignRun, member_id: int) -> bool:
    """Returns whether it lives. The temple is paid either way, and tries only once."""
    state = run.state
    if not (dead := next((each for each in state.dead if each.member.id == member_id), None)):
        raise CampRefusal("That member is not dead.")
    if why := past_raising(run, dead):
        raise CampRefusal(why)
    if len(state.members) >= MAX_COMPANY:
        raise CampRefusal(f"The company has no room for more than {MAX_COMPANY}. Dismiss somebody first.")
    run.pay(raising_price(run))
    member = dead.member
    if run.roll(f"{member.id}|raising|{member.battles}", 100) > raising_chance(dead):
        dead.body = False
        run.note(member, "The temple tried, and failed.")
        return False
    state.dead.remove(dead)
    if dead.statue:
        run.note(member, "Turned back to flesh at the temple.")
    else:
        constitution = max(_LEAST_CONSTITUTION, member.character.constitution - 1)
        hp = hit_points_key(member.character.full_hp, member.character.full_hp)
        change_character(member, constitution=constitution, conditions=[], hp=hp)
        days = math.ceil(max(1, state.day - dead.day) * run.economy.recovery_days)
        member.absence, member.back_on = Absence.RECOVERING, state.day + days
        run.note(
            member,
            "Raised from the dead at the temple, at the cost of a point of constitution.",
            notable=True,
        )
    _rearm(run, member)
    roster.add(run, member)
    return True


def _rearm(run: CampaignRun, member: CompanyMember) -> None:
    """Its gear went into the stash when it died. It takes back what is still there."""
    found = []
    for each in belongings.belongings_of(run, member.character):
        if (stashed := each.model_copy(update={"slot": "items"})) in run.state.stash:
            run.state.stash.remove(stashed)
            found.append(each)
    member.character = belongings.with_belongings(run, member.character, found)
