"""Members joining and leaving the company, who leads it, and who goes on a job."""

from random import Random

from game.campaign import belongings, spellbooks
from game.campaign.run import CampaignRun, CampRefusal, change_character
from game.campaign.state import CompanyMember, JobOffer, Rank
from game.content.catalogue.profile import HitPoints
from game.content.characters.experience import least_experience
from game.content.files.toml_reader import tidy_name
from game.content.scenario.character_form import Character
from game.content.scenario.warband import UniqueNames

# These keys of a figure belong to a scenario, or would be renewed free before each battle.
_CLEARED_KEYS = ("count", "facing", "lair", "asleep", "runner", "group", "under", "spent", "gold")


def names_in_use(run: CampaignRun) -> list[str]:
    state = run.state
    return [state.name, *(each.name for each in state.members), *(each.member.name for each in state.dead)]


def rolled_hit_points(rng: Random, points: HitPoints) -> int:
    return points.total(lambda roll: [rng.randint(1, roll.sides) for _ in range(roll.count)])


def enlist(run: CampaignRun, character: Character, rank: Rank, deed: str) -> CompanyMember:
    """Whatever its file leaves to the catalogue or the dice is fixed now. Its gold goes into the purse."""
    state, recruit = run.state, run.recruit(character)
    profile, names = recruit.profile, UniqueNames(names_in_use(run))
    spells = [each.name for each in recruit.spells if each.kind == "spell" and not each.item]
    keys = {key: value for key, value in character.file_keys().items() if key not in _CLEARED_KEYS}
    keys["name"] = names.claim(character.name or profile.unit.capitalize())
    keys["hp"] = character.hp or rolled_hit_points(run.rng(f"{state.next_id}|hit points"), recruit.hit_points)
    if profile.classes:
        keys |= {"hero": True, "spells": spells, "level": character.level or 1}
        keys["xp"] = least_experience(profile.classes) if character.xp is None else character.xp
    fixed = belongings.with_belongings(
        run, Character.model_validate(keys), belongings.belongings_of(run, character)
    )
    member = CompanyMember(id=state.next_id, rank=rank, character=fixed, joined=state.day, prepared=spells)
    state.next_id, state.gold = state.next_id + 1, state.gold + character.gold
    spellbooks.open_spell_book(run, member)
    run.note(member, deed)
    add(run, member)
    return member


def add(run: CampaignRun, member: CompanyMember) -> None:
    if run.leader and member.character.leader:
        change_character(member, leader=False)
    run.state.members.append(member)
    run.state.members.sort(key=lambda each: (list(Rank).index(each.rank), each.id))
    is_hireling = [run.member(each).rank is Rank.HIRELING for each in run.state.party]
    goes_ahead = member.rank is not Rank.HIRELING and any(is_hireling)
    run.state.party.insert(is_hireling.index(True) if goes_ahead else len(is_hireling), member.id)


def remove(run: CampaignRun, member: CompanyMember) -> None:
    run.state.members.remove(member)
    run.state.party = [each for each in run.state.party if each != member.id]


def fill_places(run: CampaignRun) -> list[str]:
    """Henchmen take dead partners' places, and a partner the leader's. Returns a sentence for each."""
    told = []
    vacancies = max(1, run.state.founders) - len(run.ranked(Rank.PARTNER))
    proven = [x for x in run.ranked(Rank.HENCHMAN) if x.battles or not run.ranked(Rank.PARTNER)]
    for member in sorted(proven, key=lambda each: -each.battles)[: max(0, vacancies)]:
        member.rank = Rank.PARTNER
        run.note(member, "Became a partner in the company.")
        told.append(f"{member.name} is now a partner, with a full share.")
    if not run.leader and (partners := run.ranked(Rank.PARTNER)):
        make_leader(run, (heir := max(partners, key=lambda each: each.character.charisma)).id)
        told.append(f"{heir.name} now leads the company.")
    return told


def make_leader(run: CampaignRun, member_id: int) -> None:
    if (member := run.member(member_id)).rank is not Rank.PARTNER:
        raise CampRefusal("Only a partner can lead the company.")
    for each in run.state.members:
        change_character(each, leader=each is member)


def rename(run: CampaignRun, member_id: int, typed: str) -> None:
    member = run.member(member_id)
    try:
        name = tidy_name(typed)
    except ValueError as error:
        raise CampRefusal(f"That {error}.") from None
    if name.casefold() in {each.casefold() for each in names_in_use(run) if each != member.name}:
        raise CampRefusal(f"The name {name} is taken.")
    if name != member.name:
        run.note(member, f"Was called {member.name} until this day.")
        change_character(member, name=name)


def dismiss(run: CampaignRun, member_id: int) -> None:
    """Its gear goes into the stash."""
    member = run.member(member_id)
    if run.ranked(Rank.PARTNER) == [member]:
        raise CampRefusal(f"{member.name} is the last partner, and cannot be dismissed.")
    belongings.put_in_stash(run, *belongings.held_by(run, member_id))
    remove(run, member)
    fill_places(run)


def party_for(run: CampaignRun, job: JobOffer) -> list[CompanyMember]:
    """Those who would go today: the first of the chosen who are not absent, in the roster's order."""
    going = [each for each in run.state.party if not run.member(each).absence][: job.party]
    return [each for each in run.state.members if each.id in going]


def set_going(run: CampaignRun, job_id: str, member_id: int, goes: bool) -> None:
    """Nobody else's place changes, so a full party must first leave somebody out."""
    job, member = run.job(job_id), run.member(member_id)
    going = [each.id for each in party_for(run, job) if each is not member]
    if goes and member.absence:
        raise CampRefusal(f"{member.name} is {member.absence} until day {member.back_on}.")
    if goes and len(going) >= job.party:
        raise CampRefusal(f"Only {job.party} may go on this job. Leave somebody behind first.")
    absent = [each for each in run.state.party if run.member(each).absence and each != member_id]
    run.state.party = [*going, *[member_id] * goes, *absent]


def call_up_everyone(run: CampaignRun) -> None:
    """Those who were left out of the last job go on the next, if it has room. Hirelings go last."""
    run.state.party += [each.id for each in run.state.members if each.id not in run.state.party]
    run.state.party.sort(key=lambda each: run.member(each).rank is Rank.HIRELING)


def choose_strongest(run: CampaignRun) -> None:
    """Everybody is willing, and the fittest go first."""

    def strength(member: CompanyMember) -> tuple[bool, float]:
        character = member.character
        health = 1 - character.wounds / character.full_hp
        return member.rank is not Rank.HIRELING, (max(character.levels, default=0) + 1) * health**0.5

    run.state.party = [each.id for each in sorted(run.state.members, key=strength, reverse=True)]
