"""Healing a member's wounds and ending its conditions, whether by rest, a spell or the temple."""

from game.campaign.run import CampaignRun, change_character
from game.campaign.state import CompanyMember
from game.content.characters.advancement import hit_points_key


def resists_healing(run: CampaignRun, member: CompanyMember) -> bool:
    return any("heal" in run.catalogue.conditions[name].immune for name in member.character.conditions)


def mend(member: CompanyMember, points: int) -> None:
    character = member.character
    change_character(member, hp=hit_points_key(character.full_hp, max(0, character.wounds - points)))


def end_condition(run: CampaignRun, member: CompanyMember, condition: str, by: str) -> None:
    change_character(member, conditions=[each for each in member.character.conditions if each != condition])
    run.note(member, f"No longer {condition}, thanks to {by}.")
