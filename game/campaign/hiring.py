"""The henchmen and hirelings who offer themselves, and hiring them."""

from random import Random
from statistics import median_low

from game.campaign import belongings, roster, shop
from game.campaign.run import CampaignRun, CampRefusal
from game.campaign.state import Applicant, CompanyMember, Rank
from game.campaign.tables import camp_tables
from game.content.campaign.form import MAX_COMPANY
from game.content.catalogue.records import table_row
from game.content.characters.rolling import roll_character
from game.content.names import split_plus
from game.content.phrases import with_article
from game.content.scenario.character_form import Character
from game.generator.tables import skirmish_tables

_HENCHMEN, _HIRELINGS = 3, 6  # who apply in each chapter
_SOLDIER = "man-at-arms"


def name_and_look(rng: Random, taken: list[str]) -> dict[str, object]:
    """The keys for a newcomer, with no part of a name that is `taken`, while there are others."""
    tables, firsts = skirmish_tables(), {name.split()[0] for name in taken}
    everyone = [*tables.men, *tables.women]
    first = rng.choice([each for each in everyone if each not in firsts] or everyone)
    look = {"cloth": rng.choice(tables.cloth), "hair": rng.choice(tables.hair)}
    look |= {"face": "none"} if first in tables.women else {}
    bynames = camp_tables().bynames
    byname = rng.choice([x for x in bynames if not any(name.endswith(x) for name in taken)] or bynames)
    return {"name": f"{first} {byname}", "look": look}


def new_applicants(run: CampaignRun) -> list[Applicant]:
    """They change only when new jobs are offered. The first has the class of a partner who has died."""
    state, tables = run.state, camp_tables()
    rng, taken = run.rng(f"{state.chapter}|applicants"), roster.names_in_use(run)
    levels = [max(each.character.levels, default=1) for each in run.ranked(Rank.PARTNER)]
    level = max(1, median_low(levels or [1]) - 1)
    present = {each.character.unit for each in state.members}
    lost = [x.member.character.unit for x in state.dead if x.member.character.unit in tables.henchmen]
    units = [each for each in dict.fromkeys(lost) if each not in present][-1:]
    units += rng.choices(list(tables.henchmen), list(tables.henchmen.values()), k=_HENCHMEN - len(units))

    def named(keys: dict[str, object]) -> Character:
        character = Character.model_validate(keys | name_and_look(rng, taken))
        taken.append(character.name or "")
        return character

    found = []
    for unit in units:
        rolled = roll_character(run.catalogue, rng.getrandbits(32), unit=unit, level=level)
        weapons = [split_plus(each)[0] for each in rolled.weapons or ()]
        character = named(rolled.file_keys() | {"weapons": weapons, "gold": 0})
        kit = sum(shop.buying_price(run, each.name) for each in belongings.belongings_of(run, character))
        found.append(
            Applicant(character=character, rank=Rank.HENCHMAN, fee=tables.henchman_fee * level + kit)
        )
    for kind in rng.sample(tables.hirelings, _HIRELINGS):
        keys: dict[str, object] = {"unit": _SOLDIER, **kind.keys}
        points = roster.rolled_hit_points(rng, run.recruit(Character.model_validate(keys)).hit_points)
        character = named(keys | {"hp": points})
        kit = sum(shop.buying_price(run, each.name) for each in belongings.belongings_of(run, character))
        fee = max(kind.kit, kit)  # or its kit could be sold at a profit
        found.append(
            Applicant(character=character, rank=Rank.HIRELING, fee=fee, title=kind.title, wage=kind.wage)
        )
    return found


def most_henchmen(run: CampaignRun) -> int:
    return table_row(camp_tables().most_henchmen, run.charisma)


def hire(run: CampaignRun, applicant: Applicant) -> CompanyMember:
    state = run.state
    if applicant not in state.applicants:
        raise CampRefusal(f"{applicant.character.name} is no longer here.")
    if len(state.members) >= MAX_COMPANY:
        raise CampRefusal(f"The company has no room for more than {MAX_COMPANY}.")
    if applicant.rank is Rank.HENCHMAN and len(run.ranked(Rank.HENCHMAN)) >= (most := most_henchmen(run)):
        raise CampRefusal(f"With a leader's charisma of {run.charisma}, the limit of henchmen is {most}.")
    run.pay(applicant.fee)
    state.applicants.remove(applicant)
    deed = f"Hired as {with_article(applicant.title or applicant.rank)}."
    member = roster.enlist(run, applicant.character, applicant.rank, deed)
    member.title, member.wage = applicant.title, applicant.wage
    return member
