"""What the shipped story, The Long Tithe, promises."""

import random

import pytest

from game.campaign import autoplay, missions
from game.campaign.loading import load_campaign
from game.content.campaign.bundle import read_bundle
from game.content.campaign.campaign import Campaign
from game.content.campaign.links import follow, paragraphs_for, with_escape
from game.content.campaign.listing import shipped_campaigns
from game.content.campaign.problems import check_campaign, unreachable
from game.content.characters.by_the_book import departures
from game.content.files.errors import collected_warnings
from game.content.names import folded
from game.match.dungeon_warnings import dungeon_warnings
from game.match.harm_warnings import harm_warnings
from game.match.library import VOCABULARY
from game.match.setup import Match

CRAKE = "Ysolde Crake"


@pytest.fixture(scope="module")
def story():
    return Campaign(read_bundle(shipped_campaigns()["long-tithe"]), VOCABULARY)


@pytest.fixture(scope="module")
def plays(story):
    """Random ways through the story, each as the battles fought and the last step."""
    return [_play(story, random.Random(seed)) for seed in range(300)]


def _play(story, dice):
    fought, flags, offers = [], frozenset(), story.form.start
    while offers:
        fought.append(key := dice.choice(offers))
        for name, flag in story.form.battles[key].escapes.items():
            if name in _names(story, key, flags):
                flags = with_escape(flags, flag, dice.random() < 0.8)
        step = follow(story.form, flags, offers, key, dice.choice(["won", "lost"]))
        flags, offers = step.flags, step.offers
    return fought, step


def _flags(*names):
    return frozenset(map(folded, names))


def _names(story, battle, flags):
    return {each.name for force in story.scenario_with(battle, flags).forces for each in force.recruits}


def test_the_story_has_no_fault_and_nothing_out_of_reach(story):
    with collected_warnings() as warnings:
        check_campaign(story)
    assert [*warnings, *unreachable(story)] == []


def test_no_scenario_has_a_warning(story):
    for key in story.form.battles:
        scenario = story.scenario(key)
        assert [*harm_warnings(scenario), *dungeon_warnings(scenario)] == [], key


def test_there_are_at_least_fourteen_battles_each_on_its_own_map(story):
    layouts = [story.scenario(key).layout for key in story.form.battles]
    assert len(layouts) >= 14
    assert all(layouts.count(each) == 1 for each in layouts)


def test_one_play_sees_eight_to_ten_battles(plays):
    assert {len(fought) for fought, _ in plays} <= {8, 9, 10}


def test_every_battle_and_ending_can_be_met(story, plays):
    assert {key for fought, _ in plays for key in fought} == set(story.form.battles)
    assert {step.ending for _, step in plays} == set(story.form.endings)
    assert sum(each.won for each in story.form.endings.values()) > 1


def test_only_the_last_battle_decides_whether_the_story_is_won(story, plays):
    for fought, step in plays:
        assert fought[-1] in ("drowned-exchequer", "the-sluice")
        assert story.form.endings[step.ending].won == (folded(f"{fought[-1]} won") in step.flags)


def test_there_are_three_dungeons_a_defence_and_a_battle_for_the_whole_company(story):
    assert all(story.scenario(key).is_dungeon for key in ("salt-mine", "counting-house", "drowned-exchequer"))
    assert [goal.aim for goal in story.scenario("saltby-gate").forces[0].goals] == ["last"]
    assert story.form.battles["harrow-field"].party == 16


def test_a_deployment_zone_has_room_for_the_whole_party(story):
    for key, battle in story.form.battles.items():
        scenario = story.scenario(key)
        company = next(each for each in scenario.forces if each.name == story.company_side(key))
        assert len(company.zone) >= battle.party or scenario.is_dungeon, key


@pytest.mark.parametrize("battle", ["toll-camp", "saltby-gate", "harrow-field"])
def test_crake_comes_back_only_if_she_got_away(story, battle):
    assert CRAKE in _names(story, battle, _flags("Crake lives"))
    assert CRAKE not in _names(story, battle, _flags())
    assert story.form.battles[battle].escapes == {CRAKE: "Crake lives"}


def test_crake_grows_stronger(story):
    def level(battle):
        recruits = (each for force in story.scenario(battle).forces for each in force.recruits)
        return next(each for each in recruits if each.name == CRAKE).profile.classes[0].level

    assert level("salt-wagon") < level("saltby-gate") < level("harrow-field")


def test_her_tower_is_offered_while_she_lives_and_her_replacement_after(story):
    def offers(*flags):
        return follow(story.form, _flags(*flags), ["troll-bridge"], "troll-bridge", "won").offers

    assert set(offers("Crake lives")) == {"crakes-tower", "giants-stair"}
    assert set(offers()) == {"thin-ice", "giants-stair"}


@pytest.mark.parametrize(
    ("won", "later"),
    [
        *((key, "saltby-gate") for key in ("mill-race", "goat-pass", "salt-mine", "toll-camp")),
        *((key, "saltby-gate") for key in ("lych-gate", "ferry")),
        *((key, "harrow-field") for key in ("saltby-gate", "counting-house", "troll-bridge", "giants-stair")),
        *(("harrow-field", key) for key in ("drowned-exchequer", "the-sluice")),
    ],
)
def test_a_victory_changes_a_later_battle_and_its_briefing_says_so(story, won, later):
    flags, briefing = _flags(f"{won} won"), story.form.battles[later].briefing
    assert _names(story, later, flags) != _names(story, later, _flags())
    assert paragraphs_for(briefing, flags) != paragraphs_for(briefing, _flags())


def test_a_job_that_can_be_missed_tells_what_came_of_it(story):
    silent = [key for key, battle in story.form.battles.items() if not battle.missed.text]
    assert set(silent) <= {"salt-wagon", "drowned-exchequer", "the-sluice"}


def test_the_smith_sells_better_arms_once_he_is_saved(story):
    def wares(*flags):
        return {each.item for each in story.form.shop if each.holds(_flags(*flags))}

    assert "long sword +1" in wares("salt-mine won") - wares("salt-mine lost")


def test_each_ready_made_company_is_five_heroes_by_the_book_with_one_leader(story):
    assert len(story.companies) == 3
    for company in story.companies:
        members = company.members
        assert [each.hero for each in members] == [True] * 5
        assert sum(bool(each.leader) for each in members) == 1
        assert [fault for each in members for fault in departures(each, company.catalogue)] == []


def test_the_companies_have_all_nine_classes_at_the_starting_level(story):
    recruits = [each for company in story.companies for each in company.recruits(company.catalogue, [])]
    classes = [each for recruit in recruits for each in recruit.profile.classes]
    assert len({each.character_class.name for each in classes}) == 9
    assert {each.level for each in classes} == {story.form.level}


def test_those_who_join_are_by_the_book(story):
    joiners = [each for _, _, outcome in story.form.outcomes() for each in outcome.joins]
    assert joiners
    assert [fault for each in joiners for fault in departures(each, story.catalogue())] == []


def test_no_briefing_is_cut_for_naming_a_figure_that_the_company_replaces():
    run = autoplay.begin(
        story := load_campaign(shipped_campaigns()["long-tithe"]), autoplay.AutoplayOptions(), 0
    )
    for key in story.form.battles:
        job = run.state.jobs[0].model_copy(update={"id": key})
        briefing = missions.match_for(run, job, run.state.members, 0).scenario.briefing
        assert briefing.startswith(story.scenario(key).briefing), key


def test_the_company_forms_up_toward_the_foes_that_it_can_see_and_not_those_to_come():
    run = autoplay.begin(load_campaign(shipped_campaigns()["long-tithe"]), autoplay.AutoplayOptions(), 0)
    east = {x.profile.unit: x.at[0] for x in missions.set_out(run, "salt-wagon").scenario.forces[0].recruits}
    assert east["magic-user"] < east["fighter"]


def test_the_foe_has_the_same_colour_whoever_the_allies_are():
    story = load_campaign(shipped_campaigns()["long-tithe"])
    for key in story.form.battles:
        forces, styles = story.scenario(key).forces, Match(story.scenario(key)).side_styles
        assert min(styles[each.name] for each in forces if each.team != forces[0].team) == 1, key
