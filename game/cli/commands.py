"""The commands' entry points. Each imports its heavy modules itself, so that the others start quickly."""

from argparse import Namespace
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from game.cli import BUG
from game.cli.lookup import NOT_A_SAVE, find_file, find_file_or_campaign
from game.cli.match_from_flags import new_match, refuse_save, resumed_match, with_own_dice
from game.content.files.errors import bad_input
from game.content.files.file_kinds import SAVE
from game.content.files.writing import UserFile
from game.content.importers import is_for_importer
from game.rules.balanced.build_numbers import TUNED, WRITTEN
from game.saves.archive import is_save


def play(args: Namespace) -> int:
    path = find_file(args.scenario, saves=True)
    if is_save(path):
        from game.saves.resuming import resume_with, without_script
        from game.saves.save_and_load import read_save

        file = UserFile.seen(path, SAVE)
        saved = without_script(read_save(path))
        match = resumed_match(saved.match, args, window=True)
        match = replace(match, referee=match.referee or args.referee)
        history = resume_with(saved, with_own_dice(match, args.own_dice))
        _check_players_window(args, history.match.referee)
        from game.window.launch import launch_save

        return launch_save(history, file, args.players_window)
    match = with_own_dice(replace(new_match(path, args, window=True), referee=args.referee), args.own_dice)
    _check_players_window(args, match.referee)
    from game.window.launch import launch

    return launch(match, args.players_window)


def _check_players_window(args: Namespace, has_referee: bool) -> None:
    if args.players_window and not has_referee:
        raise bad_input("--players-window", "", "only a referee's battle has one. Add --referee.")


def replay(args: Namespace) -> int:
    from game.saves.resuming import without_script
    from game.saves.save_and_load import read_save

    path = find_file(args.save, saves=True, scenarios=False)
    if not is_save(path) and path.suffix.casefold() == ".toml":
        raise bad_input(args.save, "", NOT_A_SAVE)
    history = without_script(read_save(path))
    from game.window.launch import launch_replay

    return launch_replay(history)


def edit(args: Namespace) -> int:
    path = None if args.file is None else _editable_path(args.file)
    from game.window.launch import launch_editor

    return launch_editor(path)


def _editable_path(name: str) -> Path:
    """Refuse a file that cannot be opened before the window appears."""
    from game.content.campaign.bundle import is_campaign_path
    from game.editing.campaign.document import CampaignDocument
    from game.editing.scenario.document import ScenarioDocument

    refuse_save(path := find_file_or_campaign(name))
    if is_campaign_path(path):
        CampaignDocument.check_opens(path)
    elif is_for_importer(path):
        from game.content.importers.detect_format import check_importable

        check_importable(path)
    else:
        ScenarioDocument.open(path)
    return path


def import_map(args: Namespace) -> int:
    from game.cli import import_command

    return import_command.import_map(args)


def export(args: Namespace) -> int:
    from game.cli.export_command import export_scenario

    return export_scenario(args)


def list_names(args: Namespace) -> int:
    from game.cli.list_command import print_list

    return print_list(args)


def check(args: Namespace) -> int:
    from game.cli.check_command import check_files

    return check_files(args)


def embed(args: Namespace) -> int:
    from game.cli import embed_command

    return embed_command.embed(args)


def run(args: Namespace) -> int:
    from game.cli.run_command import run_battle

    return run_battle(args)


def simulate(args: Namespace) -> int:
    from game.analysis import simulation
    from game.cli.progress_bar import run_with_progress
    from game.cli.simulation_report import print_rates

    match, tally = new_match(find_file(args.scenario), args), simulation.Tally()
    jobs = args.jobs or simulation.default_jobs(match, args.battles)

    def fight(wanted: Callable[[], bool]) -> Generator[int, None, None]:
        with closing(simulation.simulate(match, args.battles, jobs, wanted)) as batches:
            for batch in batches:
                tally.add(batch)
                yield batch.battles

    if (status := run_with_progress("Fighting", args.battles, fight)) != BUG:
        print_rates(match, tally, args.json)  # even after an interrupt, the results so far are useful
    return status


def campaign(args: Namespace) -> int:
    from game.cli.campaign_command import run_campaign

    return run_campaign(args)


def balance(args: Namespace) -> int:
    from game.cli.odds_command import print_odds

    card, title = (TUNED, "The tuned card") if args.tuned else (WRITTEN, "The card as written")
    print_odds(card, title, args.json)
    return 0
