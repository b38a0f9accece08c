"""How the story moves, and an endless campaign's jobs."""

import pytest

from game.campaign import founding, jobs, missions, resting
from game.campaign.generated_jobs import expected_level
from game.campaign.loading import load_campaign
from game.content.campaign.listing import shipped_campaigns
from game.content.characters.by_the_book import departures
from tests.campaign.helpers import fight, mill, names, new_run


def offered(run):
    return [each.id for each in run.state.jobs]


def told(run):
    return [text for entry in run.state.journal for text in entry.text]


@pytest.fixture(scope="module")
def endless():
    return load_campaign(shipped_campaigns()["free-company"])


def test_taking_one_job_misses_the_other():
    run = new_run()
    assert (offered(run), run.job("lane").text) == (["yard", "lane"], ["Hild is asked to watch the lane."])
    fight(run)
    assert (offered(run), told(run)[1:]) == (["loft"], ["The yard is clear.", "Nobody watched the lane."])


def test_a_job_that_is_named_again_stays_on_offer_with_its_last_day():
    run = new_run(mill({'xp = 1000, next = "loft"': 'xp = 1000, next = ["loft", "lane"]'}))
    resting.rest(run)
    fight(run)
    assert [(each.id, each.last_day) for each in run.state.jobs] == [("loft", 4), ("lane", 2)]


def test_a_job_expires_after_its_last_day():
    resting.rest(run := new_run())
    assert offered(run) == ["yard", "lane"]
    resting.rest(run)
    assert (offered(run), told(run)[-1]) == (["yard"], "Nobody watched the lane.")


def test_when_the_last_job_expires_the_story_goes_as_if_it_were_lost_and_pays_nothing():
    fight(run := new_run())
    resting.rest(run, 30)
    assert (run.state.day, run.state.ending.title, run.state.gold) == (4, "Ashes", 1150 - 3 * 4)


@pytest.mark.parametrize(("won", "title"), [(True, "Paid in full"), (False, "Ashes")])
def test_an_outcome_chooses_the_ending(won, title):
    fight(run := new_run())
    fight(run, "loft", won)
    assert (run.state.ending.title, run.state.ending.won) == (title, won)
    assert ("potion of healing" in names(run.state.stash)) == won


def test_a_recruit_joins_and_a_foe_whose_job_was_missed_is_still_alive():
    fight(run := new_run(), "lane")
    assert names(run.state.members)[-1] == "Gaffer"
    assert "One-ear" in names(missions.set_out(run, "loft").scenario.forces[1].recruits)


def test_missing_a_job_does_not_bring_a_dead_foe_back():
    run = new_run(mill({"party = 2\n": 'party = 2\nescapes = { "One-ear" = "One-ear lives" }\n'}))
    fight(run)
    assert "One-ear" not in names(missions.set_out(run, "loft").scenario.forces[1].recruits)


@pytest.mark.parametrize(("rules", "foes"), [("revised", 2), ("classic", 1)])
def test_the_rule_set_is_a_flag(rules, foes):
    run = new_run(mill({"escapes =": 'without = { who = "Orc 1", if = "classic" }\nescapes ='}), rules=rules)
    assert len(missions.set_out(run, "yard").scenario.forces[1].recruits) == foes


def test_a_name_with_braces_is_only_text():
    campaign = mill({"The miller has": "{company} and {leader}: {0} has"})
    run = founding.found(campaign, "{leader} {0}", campaign.companies[0].members, 1)
    assert told(run)[0].startswith("{leader} {0} and Hild: {0} has")


def test_a_seed_gives_the_same_jobs_and_they_grow_harder_whatever_the_company_does(endless):
    run = new_run(endless, 5)
    assert run.state.jobs == new_run(endless, 5).state.jobs != new_run(endless, 6).state.jobs
    first = run.state.jobs
    fight(run, first[1].id)
    assert run.state.score == first[1].points == 200
    resting.rest(run, 60)
    assert (expected_level(run), run.state.score) == (3, 200)
    assert all(new.gold > old.gold for old, new in zip(first, run.state.jobs, strict=True))


def test_three_failures_in_a_row_end_a_free_company(endless):
    run = new_run(endless)
    for _ in range(3):
        assert not run.state.ending
        fight(run, run.state.jobs[0].id, won=False)
    assert (run.state.ending.won, run.state.score) == (False, 0)


@pytest.mark.parametrize(
    "unit", ["fighter", "paladin", "druid", "illusionist", "assassin", "fighter/magic-user"]
)
def test_a_rolled_founder_is_by_the_book_at_the_campaigns_level(endless, unit):
    for seed in range(4):
        founder = founding.roll_founder(endless, seed, unit=unit)
        assert (set(founder.levels), departures(founder, endless.catalogue())) == ({2}, [])
        assert founder.specialism == (founder.weapons[0] if unit == "fighter" else None)


def test_a_company_of_ones_own_needs_four_to_six_by_the_book(endless):
    members = list(founding.rolled_company(endless, 1).members)
    assert founding.founding_faults(endless, members) == []
    assert "4 to 6" in founding.founding_faults(endless, members[:3])[0]
    members[2] = members[2].model_copy(update={"armour": "plate mail"})
    assert "cannot wear plate mail" in founding.founding_faults(endless, members)[0]


def test_only_a_job_whose_loss_ends_the_campaign_must_be_won(endless):
    run, free = new_run(), new_run(endless)
    assert not any(jobs.must_be_won(each, job) for each in (run, free) for job in each.state.jobs)
    fight(run)
    free.state.failures = 2
    assert all(jobs.must_be_won(each, job) for each in (run, free) for job in each.state.jobs)
