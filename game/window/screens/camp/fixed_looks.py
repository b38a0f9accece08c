"""Fixes each member's looks. A battle would otherwise vary them, and the player must know each face."""

from game.campaign.run import CampaignRun
from game.content.catalogue.profile import Profile
from game.content.scenario.character_form import Character, LookForm
from game.window.art.miniatures.outfit_data import fixed_look

_CLOSED_HELM = "greathelm"  # it hides the face


def with_fixed_look(character: Character, profile: Profile) -> Character:
    worn = dict(profile.look)
    variant = sum(map(ord, character.name or ""))
    look = fixed_look(profile.looks_like, variant, worn.get("race"))
    if look.get("hat") == _CLOSED_HELM:
        look = fixed_look(profile.looks_like, variant + 1, worn.get("race"))
    if look.keys() & LookForm.model_fields.keys() <= worn.keys():
        return character
    keys = {slot: value for slot, value in (look | worn).items() if slot in LookForm.model_fields}
    return character.model_copy(update={"look": LookForm.model_validate(keys)})


def _with_fixed_look(run: CampaignRun, character: Character) -> Character:
    return with_fixed_look(character, run.recruit(character).profile)


def has_unfixed_looks(run: CampaignRun) -> bool:
    characters = [each.character for each in run.state.members] + [x.character for x in run.state.applicants]
    return any(_with_fixed_look(run, each) is not each for each in characters)


def fix_looks(run: CampaignRun) -> None:
    for member in run.state.members:
        member.character = _with_fixed_look(run, member.character)
    for applicant in run.state.applicants:
        applicant.character = _with_fixed_look(run, applicant.character)
