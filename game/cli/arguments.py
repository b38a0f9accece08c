"""The commands' flags."""

import argparse
import re
from collections.abc import Callable, Sequence

from game import __version__
from game.cli import commands, generating
from game.content.errors import bad_input, quoted
from game.content.names import suggestion

MOST_JOBS = 61  # what Windows allows


def _number(least: int, most: int | None = None) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        number = int(text) if text.strip().isdecimal() and len(text) < 20 else least - 1
        if number < least or (most and number > most):
            wanted = f"from {least} to {most}" if most else f"of {least} or more"
            raise argparse.ArgumentTypeError(f"{text!r} will not do. Give a whole number {wanted}.")
        return number

    return whole_number


def _seed(text: str) -> int:
    if not re.fullmatch(r"\s*[+-]?\d{1,100}\s*", text):
        raise argparse.ArgumentTypeError(f"{text!r} will not do. Give a whole number.")
    return int(text)


def _match_flags(parser: argparse.ArgumentParser, saves: bool = True) -> None:
    about = "a file, or the name of a shipped scenario" + " or of a saved battle" * saves
    parser.add_argument("scenario", metavar="SCENARIO" + "|SAVE" * saves, help=about)
    parser.add_argument("--rules", metavar="NAME", help="the rule set, in place of the scenario's")
    parser.add_argument("--seed", type=_seed, metavar="N", help="the same seed gives the same dice")
    parser.add_argument(
        "--option", action="append", default=[], metavar="NAME=VALUE", help="such as open_table=true"
    )
    parser.add_argument(
        "--ai",
        action="append",
        default=[],
        metavar="[SIDE=]LEVEL",
        help="instinct, veteran, warlord or random",
    )


def _import_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("map", metavar="MAP", help="a Universal VTT, One Page Dungeon or Tiled file")
    add("-o", "--output", metavar="SCENARIO", help="the file to write; the picture goes beside it")
    add("--force", action="store_true", help="replace the file if it exists, and keep it as a .bak")
    add("--wall-layer", action="append", default=[], metavar="NAME", help="a Tiled layer that is all wall")
    add("--wall-tiles", action="append", default=[], metavar="N,N-N", help="Tiled tiles that are walls")
    add("--list", action="store_true", help="print a Tiled map's layers and tiles, and write nothing")


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="telling-blow",
        description="A tabletop skirmish wargame. With no command, it opens the main menu.",
    )
    parser.add_argument("--version", action="version", version=f"Telling Blow {__version__}")
    each = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, does: Callable[[argparse.Namespace], int], about: str) -> argparse.ArgumentParser:
        sub = each.add_parser(name, help=about, description=about, allow_abbrev=False)
        sub.set_defaults(command=does)
        if does not in (commands.play, commands.edit, commands.replay):
            sub.add_argument("--json", action="store_true", help="print JSON")
        return sub

    play = command("play", commands.play, "open a battle in the window")
    _match_flags(play)
    play.add_argument("--referee", action="store_true", help="see everything, and order every human side")
    edit = command("edit", commands.edit, "open the scenario editor")
    edit.add_argument("file", nargs="?", metavar="SCENARIO|MAP", help="a scenario, or a map to import")
    replay = command("replay", commands.replay, "watch a saved battle again")
    replay.add_argument("save", metavar="SAVE", help="a file, or the name of a saved battle")
    command("list", commands.list_scenarios, "list the shipped scenarios")
    command("check", commands.check, "validate scenarios").add_argument("files", nargs="+", metavar="FILE")
    run = command("run", commands.run, "play one battle with no window, and print its log")
    _match_flags(run)
    run.add_argument("--script", metavar="FILE", help="fixed orders and dice")
    run.add_argument("--rounds", type=_number(0), metavar="N", help="stop after so many more rounds")
    run.add_argument("--save", metavar="FILE", help="save the battle where it stops")
    simulate = command("simulate", commands.simulate, "play many battles, and print each side's win rate")
    _match_flags(simulate, saves=False)
    simulate.add_argument(
        "-n", type=_number(1), default=200, dest="battles", metavar="N", help="battles (200)"
    )
    simulate.add_argument(
        "--jobs", type=_number(1, MOST_JOBS), metavar="J", help="processes (up to one a core)"
    )
    balance = command("balance", commands.balance, "print the exact odds of a duel between any two builds")
    balance.add_argument("--tuned", action="store_true", help="use the tuned card, not the one as written")
    _import_flags(command("import", commands.import_map, "turn another tool's map into a scenario"))
    generating.add_flags(command("generate", generating.generate, "make a random skirmish"))
    if arguments and not arguments[0].startswith("-") and arguments[0] not in each.choices:
        fault = f"there is no command {quoted(arguments[0])}. {suggestion(arguments[0], each.choices)}"
        raise bad_input(parser.prog, "", fault)
    asked, strays = parser.parse_known_args(arguments)
    if strays:
        usage = each.choices.get(arguments[0], parser).format_usage()
        raise bad_input(parser.prog, "", _stray(strays[0], re.findall(r"(?<=\[)--?[a-z-]+", usage)))
    return asked


def _stray(word: str, flags: list[str]) -> str:
    if word.startswith("-"):
        return f"there is no flag {quoted(word)} here. {suggestion(word.partition('=')[0], flags)}"
    return f"{quoted(word)} is one word too many. Put quotes round a name that has spaces in it."
