"""What a player waits for, at each camp of whole campaigns: `python -m tests.benchmarks.camp`."""

import os
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
from functools import partial
from statistics import median

from game.campaign import autoplay, resting, roster, sensible
from game.campaign.ai_battle import play_out
from game.campaign.loading import load_campaign
from game.campaign.save_file import CampaignSave
from game.content.campaign.listing import shipped_campaigns
from game.match.history import BattleHistory

SEED, CAMPAIGNS = 880_000, 3


def measure(path):
    times = defaultdict(list)

    @contextmanager
    def timed(what):
        start = time.perf_counter()
        yield
        times[what].append(time.perf_counter() - start)

    for number in range(CAMPAIGNS):
        with timed("reading it, and founding a company"):
            save = CampaignSave.create(
                autoplay.begin(load_campaign(path), autoplay.AutoplayOptions(SEED), number)
            )
        while not save.run.state.ending:
            job = sensible.suggested_job(save.run)
            with timed("a small change, saved"):
                save.change(roster.choose_strongest)
            with timed("opening its save"):
                CampaignSave.open(save.path)
            with timed("Make ready, saved"):
                save.change(partial(sensible.do_sensible, job_id=job.id))
            if not roster.party_for(save.run, job):
                save.change(resting.rest)
                continue
            with timed("setting out"):
                match = save.set_out(job.id)
            history = BattleHistory(match, play_out(match, may_retreat=True))
            with timed("settling, with the next jobs"):
                save.finish_battle(history)
    return times


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["TELLING_BLOW_HOME"] = home
        for key, path in shipped_campaigns().items():
            for what, seconds in measure(path).items():
                usual, worst = 1000 * median(seconds), 1000 * max(seconds)
                print(f"{key:<14}{what:<36}{usual:5.0f} ms median, {worst:5.0f} worst")


if __name__ == "__main__":
    main()
