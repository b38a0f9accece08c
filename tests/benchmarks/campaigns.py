"""How the AI's companies fare in the shipped story, and what each class adds to them.

`python -m tests.benchmarks.campaigns [CAMPAIGNS [RULES [DIFFICULTY]]]`, or `… classes [CAMPAIGNS]`
"""

import os
import sys
import time
from contextlib import closing
from functools import cache, partial
from statistics import fmean

from game.campaign import autoplay, founding, jobs, roster
from game.campaign.ai_battle import play_out
from game.campaign.autoplay import AutoplayOptions, CampaignTally
from game.campaign.loading import load_campaign
from game.campaign.missions import company_force, match_for
from game.campaign.sensible import do_sensible, suggested_job
from game.campaign.state import Rank
from game.content.campaign.listing import shipped_campaigns
from game.content.catalogue.catalogue import default_catalogue
from game.workers.pool import WorkerPool

SEED = 770_000  # the story was not tuned on this
CORE = ("fighter", "fighter", "cleric", "magic-user")


@cache
def story():
    return load_campaign(next(iter(shipped_campaigns().values())))


def timed(options, number, wanted):
    start = time.process_time()
    return autoplay.play_campaign(story(), options, number, wanted), time.process_time() - start


def results(tasks):
    with closing(WorkerPool(os.cpu_count(), "tests.benchmarks.campaigns")) as pool:
        return list(pool.run(tasks))


def outcomes(count=100, rules="revised", difficulty="fair"):
    options, tally = AutoplayOptions(SEED, rules=rules, difficulty=difficulty), CampaignTally()
    played = results(partial(timed, options, number) for number in range(int(count)))
    for each, _ in played:
        tally.add(each)
    seconds = [each for _, each in played]
    lengths = sorted(each.fought.total() for each, _ in played if each.completed)
    levels = [each.mean_level for each, _ in played if each.completed]
    print(f"{rules}, {difficulty}: {tally.completed} of {tally.campaigns} finished (aim: 40% to 70%)")
    print(f"{tally.bereaved} of those lost a member with a class; the aim is most")
    print(f"They fought {lengths[0]} to {lengths[-1]} battles, and ended at level {fmean(levels):.1f}")
    print(f"A campaign took {fmean(seconds):.1f} s of one core, and {max(seconds):.1f} s at most (aim: 30)")
    for key in story().form.battles:
        counts = (each[key] for each in (tally.fought, tally.won, tally.deaths, tally.ended))
        print(f"{key:<20}" + "fought {:>3}, won {:>3}, deaths {:>3}, ended {:>3}".format(*counts))
    print(dict(tally.endings))


def with_and_without(unit, number, wanted):
    """A campaign of four and this fifth. Each battle that the fifth goes to is also fought without it.

    Returns, for each such battle, whether it was won with and without, and the others' hit points left.
    """
    seed = SEED + number
    members = [founding.roll_founder(story(), seed * 10 + i, unit=x) for i, x in enumerate((*CORE, unit))]
    run, pairs = founding.found(story(), "The Test", members, seed), []
    while not run.state.ending:
        trial = run.copy()
        do_sensible(trial, (job := suggested_job(trial)).id)
        party = roster.party_for(trial, job)
        others = [each for each in party if each.id != len(members)]
        if others and others != party:
            pairs.append([fought(trial, job, each, others, seed + len(pairs)) for each in (party, others)])
        autoplay.play_job(run)
    return unit, run.state.ending.won, pairs


def fought(run, job, party, others, seed):
    battle = play_out(match := match_for(run, job, party, seed), not jobs.must_be_won(run, job))
    figures = [battle.figure(each.name) for each in others if each.rank is not Rank.HIRELING] or None
    health = fmean(max(0, each.health.hp) / each.health.full for each in figures) if figures else 0
    return company_force(match.scenario).name in battle.clock.winners, health


def classes(count=12):
    units = list(default_catalogue().classes.entries)
    played = results(
        partial(with_and_without, unit, number) for unit in units for number in range(int(count))
    )
    print("Stories finished; battles won, and the others' hit points left, with the fifth and without")
    for unit in units:
        own = [each for each in played if each[0] == unit]
        pairs = [pair for _, _, each in own for pair in each]
        wins, health = ([fmean(pair[i][part] for pair in pairs) for i in (0, 1)] for part in (0, 1))
        figures = "won {:.0%} and {:.0%}, left {:.0%} and {:.0%}".format(*wins, *health)
        print(
            f"{unit:<12} {sum(won for _, won, _ in own):>2} of {len(own)}; in {len(pairs)} battles {figures}"
        )


if __name__ == "__main__":
    from tests.benchmarks import campaigns  # so that the workers can find the tasks

    campaigns.classes(*sys.argv[2:]) if sys.argv[1:2] == ["classes"] else campaigns.outcomes(*sys.argv[1:])
