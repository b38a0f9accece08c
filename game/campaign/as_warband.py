"""Keeping a company's living members as a warband, for battles outside its campaign."""

from game.campaign.run import CampaignRun
from game.content.scenario.character_form import MAX_AMOUNT
from game.content.scenario.scenario import HUMAN, Force
from game.content.scenario.warband import UniqueNames, Warband, saved_warbands
from game.editing.warband.survivors_file import keep_new_warband
from game.match.library import EFFECT_CHECKS
from game.match.survivors import Survivors


def keep_as_warband(run: CampaignRun) -> str:
    """They are rested, and share the purse. Returns the warband's name. Raises BadInput."""
    state = run.state
    recruits = tuple(run.recruit(each.character) for each in state.members)
    survivors = Survivors(Force(state.name, state.name, HUMAN, recruits))
    share = min(MAX_AMOUNT, max(0, state.gold) // max(1, len(state.members)))
    for member, recruit in zip(state.members, recruits, strict=True):
        character = member.character
        rested = {"hp": character.full_hp, "gold": share, "spent": []}
        rested |= {"spells": member.prepared} if recruit.profile.classes else {}
        survivors.members[member.name] = character.model_copy(update=rested)
        if character.token and recruit.profile.token:
            survivors.tokens[member.name] = recruit.profile.token
    survivors.lost = {each.member.name: each.cause for each in state.dead}
    taken = (each.name for each in saved_warbands(EFFECT_CHECKS).values() if isinstance(each, Warband))
    name = UniqueNames(taken).claim(state.name)
    keep_new_warband(run.campaign.name, run.catalogue, survivors, name)
    return name
