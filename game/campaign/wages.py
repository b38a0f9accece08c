"""What each member costs a day, and the loyalty of those who serve for pay."""

import math

from game.campaign import belongings, roster, shop
from game.campaign.run import CampaignRun
from game.campaign.state import Applicant, CompanyMember, Rank
from game.campaign.tables import camp_tables
from game.content.catalogue.records import table_row
from game.content.phrases import capital

_MONTH, _VETERAN_BATTLES, _ELITE_BATTLES = 30, 2, 5


def daily_wage(run: CampaignRun, who: CompanyMember | Applicant) -> int:
    """In whole gold pieces. One with no wage of its own costs its keep."""
    monthly = who.wage or camp_tables().keep * max((1, *who.character.levels))
    return math.ceil(round(monthly * run.economy.wages / _MONTH, 6))


def daily_wages(run: CampaignRun) -> int:
    return sum(daily_wage(run, each) for each in run.state.members)


def loyalty_terms(run: CampaignRun, member: CompanyMember) -> list[tuple[str, int]]:
    """Each reason with its points in 100. A partner has none, and never leaves."""
    if member.rank is Rank.PARTNER:
        return []
    table, battles = camp_tables().loyalty, member.battles
    holds = {
        "base": True,
        member.rank.value: True,
        "untested": not battles,
        "veteran": _VETERAN_BATTLES <= battles < _ELITE_BATTLES,
        "elite": battles >= _ELITE_BATTLES,
        "first_month": run.state.day - member.joined < _MONTH,
        "unpaid": run.state.gold < 0,
    }
    terms = [(key.replace("_", " "), table[key]) for key, applies in holds.items() if applies]
    by_leader = table_row(run.catalogue.tables.loyalty, run.charisma)
    return terms + [("the leader's charisma", by_leader)] * bool(by_leader)


def loyalty(run: CampaignRun, member: CompanyMember) -> int | None:
    terms = loyalty_terms(run, member)
    return sum(points for _, points in terms) if terms else None


def check_loyalty(run: CampaignRun, members: list[CompanyMember], why: str) -> list[str]:
    """Each who fails leaves, with its plain gear. Returns a sentence for each."""
    told = []
    for member in members:
        roll = run.roll(f"{member.id}|loyalty|{run.state.day}|{len(run.state.results)}", 100)
        if (score := loyalty(run, member)) is not None and roll > score:
            held = belongings.held_by(run, member.id)
            belongings.put_in_stash(
                run, *(x for x in held if shop.is_magic(belongings.possession_of(run, x)))
            )
            roster.remove(run, member)
            told.append(
                f"{capital(why)}, {member.name} has left the company (loyalty {score}, rolled {roll})."
            )
    return told
