"""An endless campaign's jobs. They grow harder with each offer, however the company is doing."""

from functools import lru_cache
from random import Random

from game.campaign.run import CampaignRun
from game.campaign.state import JobOffer
from game.campaign.tables import JobGradeForm, camp_tables
from game.content.catalogue.catalogue import default_catalogue
from game.content.characters.experience import needed_for
from game.content.files.toml_reader import TomlFile
from game.generator.dungeons.dungeon import DungeonBuilder
from game.generator.options import ANY_GOAL, MAX_PARTY_LEVEL, MIN_ROOMS, SkirmishOptions
from game.generator.recipe import Recipe
from game.generator.scenario_base import ScenarioBase
from game.generator.tables import skirmish_tables

_POINTS = 100  # for a usual job, for each level
_USUAL_FOUNDERS = 5  # the party that the foes are made for


def expected_level(run: CampaignRun) -> int:
    return run.campaign.form.level + (run.state.chapter - 1) // camp_tables().generated.offers_a_level


def generated_jobs(run: CampaignRun) -> list[JobOffer]:
    """One of each grade, of which one may be a dungeon."""
    table, rng = camp_tables().generated, run.rng(f"{run.state.chapter}|jobs")
    has_dungeon = run.state.chapter > 1 and rng.random() < table.dungeon_chance * len(table.grades)
    dungeon = rng.choice(table.grades[1:]) if has_dungeon else None
    return [_job(run, rng, number, grade, grade is dungeon) for number, grade in enumerate(table.grades, 1)]


def _job(run: CampaignRun, rng: Random, number: int, grade: JobGradeForm, is_dungeon: bool) -> JobOffer:
    state, table, level = run.state, camp_tables().generated, expected_level(run)
    capped = min(MAX_PARTY_LEVEL, level)
    is_dungeon &= level == capped  # a dungeon's foes cannot be made stronger than its level's
    rooms = MIN_ROOMS * is_dungeon
    options = SkirmishOptions(None, _USUAL_FOUNDERS, capped, grade.dungeon, state.rules, rooms, ANY_GOAL)
    strength = grade.strength * table.growth ** (state.chapter - 1) * level / capped
    text = _scenario_text(options, rng.getrandbits(32), strength)
    data, catalogue = TomlFile(text, "").data, default_catalogue()
    model = catalogue.classes[catalogue.tables.monsters_save_as]
    treasures = skirmish_tables().treasures
    treasure = next((each for each in treasures if each.up_to_level >= capped), treasures[-1])
    return JobOffer(
        id=f"job {state.chapter}.{number}",
        title=data["name"],
        text=[data["briefing"]],
        gold=int(round(table.gold * level**1.5 * grade.pay * run.difficulty.pay, -1)),
        xp=int(
            round((needed_for(model, level + 1) - needed_for(model, level)) * table.levels * grade.pay, -1)
        ),
        items=[rng.choice(treasure.items)] * (grade.pay > 1),
        party=table.party,
        last_day=state.day + rng.randint(*grade.days),
        scenario=text,
        points=round(_POINTS * level * grade.pay * run.difficulty.score),
    )


@lru_cache(maxsize=12)  # a preview of a rest makes the same jobs as the rest itself
def _scenario_text(options: SkirmishOptions, seed: int, strength: float) -> str:
    if options.rooms:
        return DungeonBuilder(Recipe(options, seed)).text()
    base = ScenarioBase(options, seed)
    return base.text(base.enemies.lineup_for(base.guess * strength), base.guess * strength)
