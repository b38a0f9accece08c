"""The camp's own choices, the AI's campaigns, and the danger of a job."""

from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from game.battle.events import Damaged
from game.battle.orders import Delegate
from game.campaign import (
    autoplay,
    belongings,
    hiring,
    missions,
    outfitting,
    resting,
    roster,
    sensible,
    shop,
    temple,
    training,
)
from game.campaign.autoplay import AutoplayOptions
from game.campaign.job_danger import BATTLES, DangerEstimate, DangerEstimates
from game.campaign.loading import load_campaign
from game.campaign.run import CampRefusal, change_character
from game.campaign.state import CampaignState, Rank
from game.campaign.validation import check_run
from game.content.campaign.listing import shipped_campaigns
from game.content.characters.by_the_book import departures
from tests.campaign.helpers import ELA, HILD, OSK, TANSY, begin, fell, fight, mill, names, new_run, settle
from tests.sweeps import seeds


def test_loot_goes_to_those_who_can_use_it_and_no_magic_is_sold():
    run = new_run()
    loot = (
        "footman's mace +2",
        "chain mail +1",
        "scroll of sleep",
        "holy sword",
        "club",
        "bracers of armour +4",
    )
    run.state.stash, run.state.gold = [belongings.new_belonging(run, each) for each in loot], 0
    sensible.do_sensible(run, "lane")
    held = {each.id: names(belongings.held_by(run, each.id)) for each in run.state.members}
    assert {"scroll of sleep", "bracers of armour +4"} < set(held[TANSY])
    assert "footman's mace +2" in held[OSK]
    assert "chain mail +1" in held[HILD] + held[OSK]
    assert any(name.startswith("holy sword") for name in held[HILD] + held[ELA])


def test_it_rests_as_long_as_the_job_allows_and_then_pays_the_temple():
    fight(run := new_run())
    change_character(run.member(HILD), hp="2/18")
    sensible.do_sensible(run, "loft")
    assert (run.state.day, run.job("loft").last_day, run.member(HILD).character.wounds) == (3, 3, 0)
    assert len(roster.party_for(run, run.job("loft"))) == 6


def test_nobody_buys_one_armour_after_another():
    run = new_run()
    shop.sell(run, belongings.held_by(run, HILD)[0], HILD)
    run.state.applicants = []
    bought = [
        each for each in sensible.do_sensible(run, "lane") if "Hild gets" in each and "potion" not in each
    ]
    assert bought == ["For 400 gold, Hild gets the plate mail."]


def test_it_does_not_rest_into_debt_while_somebody_could_leave_and_says_when_it_does():
    fight(run := new_run(mill({"days = 2\n": ""})))
    run.state.gold, run.state.stash, run.state.applicants = 12, [], run.state.applicants[-1:]
    change_character(run.member(HILD), hp="1/18")
    change_character(run.member(ELA), xp=3800)
    assert "It then owes 52 gold." in sensible.do_sensible(run.copy(), "loft")  # 16 days, at 4 a day
    roster.enlist(run, run.state.applicants.pop().character, Rank.HIRELING, "")
    sensible.do_sensible(run, "loft")
    assert (run.state.day, run.state.gold, len(run.state.members)) == (3, 2, 5)


def test_the_best_sword_goes_to_the_specialist_and_not_to_a_novice():
    run = new_run()
    novice = run.member(HILD).character.model_copy(update={"name": "Wat", "level": 1, "hp": 8})
    roster.enlist(run, novice, Rank.HENCHMAN, "")
    change_character(run.member(HILD), specialism="long sword")
    run.state.stash = [belongings.new_belonging(run, "long sword +1")]
    assert next(outfitting.share_out(run)) == "Hild takes the long sword +1."


def test_nobody_trains_who_would_miss_the_job():
    fight(run := new_run())
    resting.rest(run, 2)
    assert training.courses(run, run.member(ELA))
    sensible.do_sensible(run, "loft")
    assert run.member(ELA).character.level == 2


def test_it_raises_the_dead_before_it_shops():
    run = new_run()
    change_character(run.member(HILD), constitution=18)
    fell(battle := begin(run), "Hild", -10)
    settle(run, battle)
    assert sensible.do_sensible(run, "loft")[0] == (
        "For 1,000 gold, with a chance of 98 in 100, the temple brings back Hild."
    )


def random_action(run, chance):
    state = run.state
    member, other = chance.choice(state.members), chance.choice([None, *(each.id for each in state.members)])
    held = belongings.held_by(run, other)
    actions = [
        lambda: shop.buy(run, chance.choice(shop.wares(run)).name, other),
        lambda: held and shop.sell(run, chance.choice(held), other),
        lambda: held and belongings.move(run, chance.choice(held), other, chance.choice([None, member.id])),
        lambda: held and other and belongings.take_in_hand(run, other, chance.choice(held)),
        lambda: state.applicants and hiring.hire(run, chance.choice(state.applicants)),
        lambda: member.rank is not Rank.PARTNER and roster.dismiss(run, member.id),
        lambda: shop.restock(run, member.id),
        lambda: temple.heal(run, member.id),
        lambda: training.train(run, member.id),
    ]
    chance.choice(actions)()


def wealth(run):
    owners = (None, *(each.id for each in run.state.members))
    return run.state.gold + sum(
        shop.selling_price(run, x) for each in owners for x in belongings.held_by(run, each)
    )


@pytest.mark.parametrize("seed", seeds(2, 12))
@pytest.mark.parametrize("campaign", list(shipped_campaigns()))
def test_a_campaign_with_random_camps_stays_sound_and_no_action_makes_money(campaign, seed):
    options, chance = AutoplayOptions(seed, rules=("revised", "classic")[seed % 2]), Random(seed)
    run = autoplay.begin(load_campaign(shipped_campaigns()[campaign]), options, seed)
    while not run.state.ending and len(run.state.results) < (10 if seed else 4):
        for _ in range(6):
            before, had = run.copy(), wealth(run)
            try:
                random_action(run, chance)
            except CampRefusal:
                assert run.state == before.state
            assert wealth(run) <= had
        autoplay.play_job(run)
        check_run(run)
        assert (
            CampaignState.model_validate_json(stored := run.state.model_dump_json()).model_dump_json()
            == stored
        )
        for member in run.ranked(Rank.PARTNER, Rank.HENCHMAN):
            # Raising costs constitution, and a drain takes only its share of the hit points.
            faults = departures(member.character, run.catalogue)
            assert [x for x in faults if "constitution" not in x and "hit points" not in x] == []
    assert run.state.results


@pytest.mark.parametrize(
    ("wins", "deaths", "grade"),
    [(20, 3, "slight"), (20, 4, "real"), (14, 0, "real"), (13, 0, "grave"), (7, 0, "deadly")],
)
def test_the_grades_of_danger(wins, deaths, grade):
    assert DangerEstimate(20, wins, deaths, deaths).grade == grade


def test_danger_is_for_the_party_as_it_stands():
    fight(run := new_run())
    with closing(DangerEstimates(1)) as estimates:
        estimates.update(run)
        estimates.wait()
        fit = estimates.of("loft")
        for member in (HILD, OSK, ELA):
            roster.set_going(run, "loft", member, False)
        change_character(run.member(TANSY), hp="1/7", spells=[], items=[])
        estimates.update(run)
        assert estimates.of("loft").grade is None
        estimates.wait()
        hurt, ready = estimates.of("loft"), estimates.of("loft", made_ready=True)
        roster.set_going(run, "loft", TANSY, False)
        estimates.update(run)
        assert estimates.of("loft") is None
    assert (fit.battles, hurt.battles, fit.grade, hurt.grade) == (BATTLES, BATTLES, "slight", "deadly")
    assert (ready.battles, ready.grade) == (BATTLES, "slight")  # they all go, rested


def test_a_company_that_is_handed_over_fights_as_in_the_trials():
    run = autoplay.begin(load_campaign(shipped_campaigns()["long-tithe"]), AutoplayOptions(), 0)
    match = missions.set_out(run, run.state.jobs[0].id)

    def blows(match):
        battle = match.start()
        for each in (x for x in battle.figures if battle.has_player(x.side)):
            battle.give(Delegate(each.name))
        while battle.clock.round < 3 and not battle.over:
            battle.ready(run.state.name)
            battle.step()
        return [(each.who, each.amount) for each in battle.events if isinstance(each, Damaged)]

    veteran, instinct = (replace(match, controls={run.state.name: x}) for x in ("veteran", "instinct"))
    assert blows(match) == blows(veteran) != blows(instinct)
