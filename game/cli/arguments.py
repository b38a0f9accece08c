"""The commands' flags."""

import argparse
import re
from collections.abc import Callable, Sequence

from game import __version__
from game.cli import commands, flag_values, generate_command
from game.content.files.errors import bad_input, quoted
from game.content.names import suggestion
from game.generator.maps import THEMES
from game.generator.options import DIFFICULTIES, MOST_HEROES, MOST_LEVEL, Wishes
from game.match.library import VOCABULARY

MOST_JOBS = 61  # what Windows allows
_FORCE = "replace the file if it exists, and keep it as a .bak"
_RULE_SET = flag_values.name("--rules", "rule set", VOCABULARY.rule_sets)


def _match_flags(parser: argparse.ArgumentParser, saves: bool = True) -> None:
    about = "a file, or the name of a shipped scenario" + " or of a saved battle" * saves
    add = parser.add_argument
    add("scenario", metavar="SCENARIO" + "|SAVE" * saves, help=about)
    add(
        "--rules",
        type=_RULE_SET,
        metavar="NAME",
        help=f"{', '.join(VOCABULARY.rule_sets)}, in place of the scenario's",
    )
    add("--seed", type=flag_values.seed, metavar="N", help="the same seed gives the same dice")
    add("--option", action="append", default=[], metavar="NAME=VALUE", help="such as open_table=true")
    add("--ai", action="append", default=[], metavar="[SIDE=]LEVEL", help=", ".join(VOCABULARY.ai_levels))


def _generate_flags(parser: argparse.ArgumentParser) -> None:
    usual, add = Wishes(), parser.add_argument

    def wish(flag: str, metavar: str, read: Callable[[str], object], about: str) -> None:
        default = getattr(usual, flag.removeprefix("--"))
        add(flag, type=read, default=default, metavar=metavar, help=f"{about} ({default or 'by the seed'})")

    add("-o", "--output", required=True, metavar="SCENARIO", help="the file to write")
    add("--seed", type=flag_values.seed, metavar="N", help="the same seed and choices give the same file")
    wish("--theme", "NAME", flag_values.name("--theme", "theme", THEMES), ", ".join(THEMES))
    wish("--party", "N", flag_values.number("--party", 1, MOST_HEROES), f"1 to {MOST_HEROES} heroes")
    wish("--level", "N", flag_values.number("--level", 1, MOST_LEVEL), f"theirs, 1 to {MOST_LEVEL}")
    wish(
        "--difficulty",
        "NAME",
        flag_values.name("--difficulty", "difficulty", DIFFICULTIES),
        ", ".join(DIFFICULTIES),
    )
    wish("--rules", "NAME", _RULE_SET, "the rule set to balance it for")
    add("--force", action="store_true", help=_FORCE)


def _import_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("map", metavar="MAP", help="a Universal VTT, One Page Dungeon or Tiled file")
    add("-o", "--output", metavar="SCENARIO", help="the file to write; the picture goes beside it")
    add("--force", action="store_true", help=_FORCE)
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
    run.add_argument(
        "--rounds", type=flag_values.number("--rounds", 0), metavar="N", help="stop after so many more rounds"
    )
    run.add_argument("--save", metavar="FILE", help="save the battle where it stops")
    run.add_argument("--force", action="store_true", help="let --save replace a file of another kind")
    simulate = command("simulate", commands.simulate, "play many battles, and print each side's win rate")
    _match_flags(simulate, saves=False)
    simulate.add_argument(
        "-n", type=flag_values.number("-n", 1), default=200, dest="battles", metavar="N", help="battles (200)"
    )
    simulate.add_argument(
        "--jobs",
        type=flag_values.number("--jobs", 1, MOST_JOBS),
        metavar="J",
        help="processes (up to one a core)",
    )
    balance = command("balance", commands.balance, "print the exact odds of a duel between any two builds")
    balance.add_argument("--tuned", action="store_true", help="use the tuned card, not the one as written")
    _import_flags(command("import", commands.import_map, "turn another tool's map into a scenario"))
    _generate_flags(command("generate", generate_command.generate, "make a random skirmish"))
    if arguments and not arguments[0].startswith("-") and arguments[0] not in each.choices:
        fault = f"there is no command {quoted(arguments[0])}. {suggestion(arguments[0], each.choices)}"
        raise bad_input(parser.prog, "", fault)
    asked, strays = parser.parse_known_args(arguments)
    if strays:
        usage = each.choices.get(arguments[0], parser).format_usage()
        raise bad_input(parser.prog, "", _stray(strays[0], re.findall(r"(?<=\[)--?[a-z-]+", usage)))
    return asked


def _stray(word: str, known: list[str]) -> str:
    if word.startswith("-"):
        return f"there is no flag {quoted(word)} here. {suggestion(word.partition('=')[0], known)}"
    return f"{quoted(word)} is one word too many. Put quotes round a name that has spaces in it."
