"""Founding a company: making its characters by the book, and beginning a campaign with them."""

from collections.abc import Sequence
from random import Random

from game.campaign import hiring, jobs, roster
from game.campaign.run import CampaignRun
from game.campaign.state import CampaignState, Rank
from game.content.campaign.campaign import Campaign
from game.content.characters import advancement
from game.content.characters.by_the_book import departures
from game.content.characters.experience import least_experience
from game.content.characters.rolling import roll_character
from game.content.scenario.character_form import Character
from game.content.scenario.warband import Warband
from game.generator.tables import skirmish_tables

MIN_FOUNDERS, MAX_FOUNDERS, USUAL_FOUNDERS = 4, 6, 5
USUAL_DIFFICULTY = "fair"


def roll_founder(campaign: Campaign, seed: int, unit: str, taken: Sequence[str] = ()) -> Character:
    """With the gear that its starting gold buys, at the campaign's level. Its name is none of `taken`."""
    rng = Random(seed)
    rolled = roll_character(campaign.catalogue(), seed, unit=unit, level=1)
    keys = rolled.file_keys() | hiring.name_and_look(rng, list(taken)) | {"spells": None}
    return at_starting_level(campaign, Character.model_validate(keys), seed)


def at_starting_level(campaign: Campaign, character: Character, seed: int) -> Character:
    """A first-level character, with a hit die rolled for each further level that its race allows.

    One with a single class that may specialise does so, in its first weapon.
    """
    rng, catalogue = Random(f"{seed}|levels"), campaign.catalogue()
    own, *others = advancement.classes_held(character, catalogue)
    if own.character_class.specialises and character.weapons and not others:
        character = character.model_copy(update={"specialism": character.weapons[0]})
    while rising := [
        x for x, _ in advancement.next_levels(character, catalogue) if x.level < campaign.form.level
    ]:
        name = rising[0].character_class.name
        character = advancement.trained(character, catalogue, name, lambda sides: rng.randint(1, sides))
    return character.model_copy(
        update={"xp": least_experience(advancement.classes_held(character, catalogue))}
    )


def rolled_company(campaign: Campaign, seed: int) -> Warband:
    """For a campaign that has no ready-made one, and as a start for the player's own."""
    rng, tables, members = Random(f"{seed}|company"), skirmish_tables(), list[Character]()
    for unit in tables.marching_order[:USUAL_FOUNDERS]:
        taken = [each.name or "" for each in members]
        members.append(roll_founder(campaign, rng.getrandbits(32), unit=unit, taken=taken))
    name = rng.choice(tables.companies).format(leader=(members[0].name or "").split()[0])
    members[0] = members[0].model_copy(update={"leader": True})
    return Warband("", "", name, tuple(members), {}, campaign.catalogue(), campaign.bundle.picture_folder)


def ready_made(campaign: Campaign, seed: int) -> list[Warband]:
    return campaign.companies or [rolled_company(campaign, seed)]


def founding_faults(campaign: Campaign, characters: Sequence[Character]) -> list[str]:
    """What keeps a player's own characters from founding a company."""
    faults = []
    if not MIN_FOUNDERS <= len(characters) <= MAX_FOUNDERS:
        faults.append(f"A company is founded by {MIN_FOUNDERS} to {MAX_FOUNDERS} characters.")
    names = [(each.name or "").casefold() for each in characters]
    for i, each in enumerate(characters):
        own = departures(each, campaign.catalogue())
        own += ["Another has this name."] * (names[i] in names[:i])
        own += [f"It may be of level {campaign.form.level} at most."] * (
            max((0, *each.levels)) > campaign.form.level
        )
        faults += [f"{each.name or each.unit}: {sentence}" for sentence in own]
    return faults


def found(
    campaign: Campaign,
    name: str,
    characters: Sequence[Character],
    seed: int,
    rules: str | None = None,
    difficulty: str = USUAL_DIFFICULTY,
    iron: bool = False,
) -> CampaignRun:
    form, rules = campaign.form, rules or campaign.form.rules
    choices = {
        "name": name,
        "seed": seed,
        "rules": rules,
        "difficulty": difficulty,
        "iron": iron,
    }
    run = CampaignRun(
        campaign,
        CampaignState.model_validate(choices | {"gold": form.gold, "flags": sorted([difficulty, rules])}),
    )
    for character in (each for each in characters for _ in range(each.count)):
        has_class = bool(advancement.classes_held(character, run.catalogue))
        roster.enlist(
            run, character, Rank.PARTNER if has_class else Rank.HIRELING, f"Founded {run.state.name}."
        )
    run.state.founders = len(run.ranked(Rank.PARTNER))
    roster.fill_places(run)
    run.tell(campaign.name, run.words(form.intro))
    jobs.offer_first_jobs(run)
    return run
