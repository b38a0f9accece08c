"""The `campaign` command: it opens one in the window, or has the AI play it many times."""

import json
import os
from argparse import Namespace
from collections.abc import Generator
from contextlib import closing
from pathlib import Path

from game.campaign import autoplay
from game.campaign.autoplay import AutoplayOptions, CampaignTally
from game.campaign.loading import load_campaign
from game.campaign.save_label import SUFFIX, CampaignLabel, is_campaign_save, saved_campaigns
from game.cli import BUG
from game.cli.arguments import MAX_JOBS
from game.cli.progress_bar import run_with_progress
from game.cli.tables import print_table
from game.content.campaign.campaign import Campaign
from game.content.campaign.listing import campaign_named, shipped_campaigns, user_campaign_paths
from game.content.files.errors import bad_input
from game.content.files.file_names import has_folder
from game.content.names import folded, suggestion
from game.content.phrases import counted
from game.workers.pool import Wanted

_USUAL_CAMPAIGNS = 10
_AUTO_FLAGS = {"campaigns": "-n", "ai": "--ai", "seed": "--seed", "jobs": "--jobs", "json": "--json"}
_AUTO_FLAGS |= {"rules": "--rules", "difficulty": "--difficulty"}


def run_campaign(args: Namespace) -> int:
    path = None if args.campaign is None else _find(args.campaign)
    if not args.auto:
        if flag := next(
            (
                x
                for key, x in _AUTO_FLAGS.items()
                if getattr(args, key) is not None and getattr(args, key) is not False
            ),
            None,
        ):
            raise bad_input(
                flag, "", "this is only for `--auto`. Add that, or leave this out and choose in the window."
            )
        return _open_window(path)
    if not path or is_campaign_save(path):
        cure = f"Name one, such as {next(iter(shipped_campaigns()))}."
        raise bad_input(
            "--auto",
            "",
            f"the AI plays a campaign from its beginning, and not a save. {cure}"
            if path
            else f"there is no campaign to play. {cure}",
        )
    return _play_automatically(load_campaign(path), args)


def _find(name: str) -> Path:
    """A file or a folder here comes first, then a campaign's id or title, and then a company's name."""
    if has_folder(name) or os.path.lexists(name):
        return Path(name)
    labels = {path: each for path, each in saved_campaigns().items() if isinstance(each, CampaignLabel)}
    saves = (
        path
        for path, x in labels.items()
        if folded(name) == folded(path.stem) or (folded(name) == folded(x.company) and not x.copy_of_day)
    )
    here = (Path(name + each) for each in (".toml", ".zip", SUFFIX) if os.path.lexists(name + each))
    if found := campaign_named(name) or next(saves, None) or next(here, None):
        return found
    known = [
        *shipped_campaigns(),
        *(x.stem for x in user_campaign_paths()),
        *(x.company for x in labels.values()),
    ]
    raise bad_input(name, "", f"there is no such file, campaign or saved company. {suggestion(name, known)}")


def _open_window(path: Path | None) -> int:
    """A file that cannot be opened is refused before the window appears."""
    from game.campaign.save_file import CampaignSave

    opened = (CampaignSave.open if is_campaign_save(path) else load_campaign)(path) if path else None
    from game.window.launch import launch_campaign

    return launch_campaign(opened)


def _play_automatically(campaign: Campaign, args: Namespace) -> int:
    given = {"seed": args.seed, "level": args.ai, "rules": args.rules, "difficulty": args.difficulty}
    options = AutoplayOptions(**{key: value for key, value in given.items() if value is not None})
    count, tally = args.campaigns or _USUAL_CAMPAIGNS, CampaignTally()
    jobs = min(count, args.jobs or os.cpu_count() or 1, MAX_JOBS)

    def play(wanted: Wanted) -> Generator[int, None, None]:
        with closing(autoplay.create_pool(jobs if jobs > 1 else 0)) as pool:
            for result in autoplay.play_campaigns(campaign, options, count, pool, wanted):
                tally.add(result)
                yield result.campaigns

    status = run_with_progress("Campaigning", count, play)
    if status != BUG:
        (_print_json if args.json else _print_table)(campaign, tally)
    return status


def _battle_keys(campaign: Campaign, tally: CampaignTally) -> list[str]:
    return list(campaign.form.battles) or sorted(tally.fought, key=int)


def _print_json(campaign: Campaign, tally: CampaignTally) -> None:
    counts = {"fought": tally.fought, "won": tally.won, "deaths": tally.deaths, "ended": tally.ended}
    row = {
        "campaigns": tally.campaigns,
        "completed": tally.completed,
        "mean_battles": tally.mean(tally.fought.total()),
        "mean_deaths": tally.mean(tally.deaths.total()),
        "mean_level": tally.mean_level,
        "completed_with_a_death": tally.bereaved,
        "mean_days": tally.mean(tally.days),
        "mean_score": tally.mean(tally.score),
        "battles": {
            key: {name: each[key] for name, each in counts.items()} for key in _battle_keys(campaign, tally)
        },
        "endings": dict(sorted(tally.endings.items())),
    }
    print(json.dumps(row))


def _print_table(campaign: Campaign, tally: CampaignTally) -> None:
    result = f"{tally.completed} completed, {tally.bereaved} of them after a death"
    if campaign.form.endless:
        result = f"a score of {tally.mean(tally.score):,.0f} on average"
    print(f"{campaign.name}: {counted(tally.campaigns, 'campaign')}, {result}")
    means = (tally.mean(each) for each in (tally.fought.total(), tally.deaths.total(), tally.days))
    print(
        "On average {:.1f} battles, {:.1f} deaths and {:.0f} days".format(*means)
        + f", ending at level {tally.mean_level:.1f}"
    )
    counts = tally.fought, tally.won, tally.deaths, tally.ended
    rows = [(key, *(each[key] for each in counts)) for key in _battle_keys(campaign, tally)]
    print_table(("Battle", "Fought", "Won", "Deaths", "Ended a run"), rows)
    for title, count in sorted(tally.endings.items()):
        print(f"{title}: {count}")
