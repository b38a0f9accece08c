"""The command line's parser: every command and its flags."""

import re
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence

from game.cli import VERSION_LINE, commands, generate_command
from game.cli.flag_values import name_type, number_type, seed_type
from game.cli.picture_flags import add_picture_flags
from game.content.campaign.form import CAMPAIGN_DIFFICULTIES, CAMPAIGN_RULES
from game.content.files.errors import bad_input, quoted
from game.content.names import suggestion
from game.generator.maps import THEMES
from game.generator.options import (
    DIFFICULTIES,
    GOALS,
    MAX_HEROES,
    MAX_PARTY_LEVEL,
    MAX_ROOMS,
    MIN_ROOMS,
    SkirmishOptions,
)
from game.match.library import VOCABULARY
from game.window.export.options import MAX_PIXELS, MIN_PIXELS, PAPERS, USUAL_PIXELS

MAX_JOBS = 61  # what Windows allows
_LISTS = ("units", "spells", "items", "campaigns")
_FORCE_HELP = "replace the file if it exists, and keep it as a .bak"
_RULE_SET = name_type("--rules", "rule set", VOCABULARY.rule_sets)


def _add_match_flags(parser: ArgumentParser, saves: bool = True) -> None:
    about = "a file, or the name of a shipped scenario" + " or of a saved battle" * saves
    add = parser.add_argument
    add("scenario", metavar="SCENARIO" + "|SAVE" * saves, help=about)
    rule_sets = ", ".join(VOCABULARY.rule_sets)
    add("--rules", type=_RULE_SET, metavar="NAME", help=f"{rule_sets}, in place of the scenario's")
    add("--seed", type=seed_type, metavar="N", help="the same seed gives the same dice")
    add("--option", action="append", default=[], metavar="NAME=VALUE", help="such as open_table=true")
    add("--ai", action="append", default=[], metavar="[SIDE=]LEVEL", help=", ".join(VOCABULARY.ai_levels))
    add("--party", metavar="WARBAND", help="a file or a saved warband, in the first human side's place")


def _party_type(text: str) -> int | str:
    is_number = re.fullmatch(r"[\s\d.+-]*", text)
    return number_type("--party", 1, MAX_HEROES)(text) if is_number else text


def _add_generate_flags(parser: ArgumentParser) -> None:
    defaults, add = SkirmishOptions(), parser.add_argument

    def add_option(flag: str, metavar: str, convert: Callable[[str], object], about: str) -> None:
        default = getattr(defaults, flag.removeprefix("--"))
        about += f" ({default or 'by the seed'})"
        add(flag, type=convert, default=default, metavar=metavar, help=about)

    add("-o", "--output", required=True, metavar="SCENARIO", help="the file to write")
    add("--seed", type=seed_type, metavar="N", help="the same seed and choices give the same file")
    rooms = number_type("--rooms", MIN_ROOMS, MAX_ROOMS)
    about_rooms = f"make a dungeon of {MIN_ROOMS} to {MAX_ROOMS} rooms, not a single fight"
    add("--rooms", type=rooms, default=defaults.rooms, metavar="N", help=about_rooms)
    about_goal = f"{', '.join(GOALS)} (rout; in a dungeon, any)"
    add("--goal", type=name_type("--goal", "goal", GOALS), metavar="NAME", help=about_goal)
    add_option("--theme", "NAME", name_type("--theme", "theme", THEMES), ", ".join(THEMES))
    add_option("--party", "N|WARBAND", _party_type, f"1 to {MAX_HEROES} heroes, or a warband as it stands")
    add_option("--level", "N", number_type("--level", 1, MAX_PARTY_LEVEL), f"theirs, 1 to {MAX_PARTY_LEVEL}")
    difficulty = name_type("--difficulty", "difficulty", DIFFICULTIES)
    add_option("--difficulty", "NAME", difficulty, ", ".join(DIFFICULTIES))
    add_option("--rules", "NAME", _RULE_SET, "the rule set to balance it for")
    add("--force", action="store_true", help=_FORCE_HELP)


def _add_campaign_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    about = "a campaign's file, folder or zip, a shipped one's id, or a saved company"
    add("campaign", nargs="?", metavar="CAMPAIGN|SAVE", help=about)
    add("--auto", action="store_true", help="the AI plays it with no window, camp and all")
    add("-n", type=number_type("-n", 1), dest="campaigns", metavar="N", help="campaigns (10)")
    level = name_type("--ai", "AI level", VOCABULARY.ai_levels)
    add("--ai", type=level, metavar="LEVEL", help="the level that commands the company (veteran)")
    add("--seed", type=seed_type, metavar="N", help="the same seed gives the same campaigns (0)")
    add("--jobs", type=number_type("--jobs", 1, MAX_JOBS), metavar="J", help="processes (up to one a core)")
    rules = name_type("--rules", "rule set for a campaign", CAMPAIGN_RULES)
    add("--rules", type=rules, metavar="NAME", help=f"{', '.join(CAMPAIGN_RULES)} (the campaign's own)")
    difficulty = name_type("--difficulty", "difficulty", CAMPAIGN_DIFFICULTIES)
    add("--difficulty", type=difficulty, metavar="NAME", help=f"{', '.join(CAMPAIGN_DIFFICULTIES)} (fair)")


def _add_import_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("map", metavar="MAP", help="a Universal VTT, One Page Dungeon or Tiled file, or a picture")
    add("-o", "--output", metavar="SCENARIO", help="the file to write; the picture goes beside it")
    add("--force", action="store_true", help=_FORCE_HELP)
    add("--wall-layer", action="append", default=[], metavar="NAME", help="a Tiled layer that is all wall")
    add("--wall-tiles", action="append", default=[], metavar="N,N-N", help="Tiled tiles that are walls")
    add("--list", action="store_true", help="print a Tiled map's layers and tiles, and write nothing")
    add_picture_flags(parser)


def _add_export_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("scenario", metavar="SCENARIO", help="a file, or the name of a shipped scenario")
    add("-o", "--output", required=True, metavar="FILE", help="a .png, .dd2vtt or .pdf file")
    add("--players", action="store_true", help="leave out every secret")
    paper = name_type("--paper", "paper", PAPERS)
    add("--paper", type=paper, metavar="|".join(PAPERS), help=f"for a PDF ({PAPERS[0]})")
    pixels = number_type("--pixels", MIN_PIXELS, MAX_PIXELS)
    about = f"pixels a square, for a PNG or Universal VTT ({USUAL_PIXELS}, or fewer on a huge map)"
    add("--pixels", type=pixels, metavar="N", help=about)
    add("--force", action="store_true", help=_FORCE_HELP)


def parse(arguments: Sequence[str]) -> Namespace:
    description = "A tabletop skirmish wargame. With no command, it opens the main menu."
    parser = ArgumentParser(prog="telling-blow", description=description)
    parser.add_argument("--version", action="version", version=VERSION_LINE)
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, handler: Callable[[Namespace], int], about: str) -> ArgumentParser:
        subparser = subparsers.add_parser(name, help=about, description=about, allow_abbrev=False)
        subparser.set_defaults(command=handler)
        if handler not in (commands.play, commands.edit, commands.replay):
            subparser.add_argument("--json", action="store_true", help="print JSON")
        return subparser

    play = command("play", commands.play, "open a battle in the window")
    _add_match_flags(play)
    play.add_argument("--referee", action="store_true", help="see everything, and order every human side")
    about = "with --referee, open a second window that shows what the party sees"
    play.add_argument("--players-window", action="store_true", help=about)
    play.add_argument(
        "--own-dice", action="append", default=[], metavar="NAME", help="ask for this side's or figure's dice"
    )
    edit = command("edit", commands.edit, "open the scenario editor, or the campaign editor")
    edit.add_argument(
        "file", nargs="?", metavar="SCENARIO|MAP|CAMPAIGN", help="a scenario, a map to import, or a campaign"
    )
    replay = command("replay", commands.replay, "watch a saved battle again")
    replay.add_argument("save", metavar="SAVE", help="a file, or the name of a saved battle")
    about = "list the shipped scenarios, or the units, spells, items or campaigns"
    listed = name_type("list", "list", _LISTS)
    command("list", commands.list_names, about).add_argument(
        "what", nargs="?", type=listed, metavar="|".join(_LISTS)
    )
    check = command("check", commands.check, "validate scenarios, warbands, campaigns and library files")
    check.add_argument("files", nargs="+", metavar="FILE")
    embed = command("embed", commands.embed, "copy into a file what it takes from your library")
    embed.add_argument("file", metavar="FILE", help="a scenario or a warband")
    run = command("run", commands.run, "play one battle with no window, and print its log")
    _add_match_flags(run)
    run.add_argument("--script", metavar="FILE", help="fixed orders and dice")
    rounds = number_type("--rounds", 0)
    run.add_argument("--rounds", type=rounds, metavar="N", help="stop after so many more rounds")
    run.add_argument("--save", metavar="FILE", help="save the battle where it stops")
    run.add_argument("--survivors", metavar="FILE", help="write that side afterwards as a warband")
    about = "let --save or --survivors replace a file of another kind"
    run.add_argument("--force", action="store_true", help=about)
    simulate = command("simulate", commands.simulate, "play many battles, and print each side's win rate")
    _add_match_flags(simulate, saves=False)
    battles, jobs = number_type("-n", 1), number_type("--jobs", 1, MAX_JOBS)
    simulate.add_argument("-n", type=battles, default=200, dest="battles", metavar="N", help="battles (200)")
    simulate.add_argument("--jobs", type=jobs, metavar="J", help="processes (up to one a core)")
    _add_campaign_flags(command("campaign", commands.campaign, "play a campaign, or have the AI play it"))
    balance = command("balance", commands.balance, "print the exact odds of a duel between any two builds")
    balance.add_argument("--tuned", action="store_true", help="use the tuned card, not the one as written")
    _add_import_flags(command("import", commands.import_map, "turn a map or a picture into a scenario"))
    _add_export_flags(command("export", commands.export, "write a map as a PNG, Universal VTT or a PDF"))
    _add_generate_flags(command("generate", generate_command.generate, "make a random skirmish or dungeon"))
    if arguments and not arguments[0].startswith("-") and arguments[0] not in subparsers.choices:
        fault = f"there is no command {quoted(arguments[0])}. {suggestion(arguments[0], subparsers.choices)}"
        raise bad_input(parser.prog, "", fault)
    args, unknown = parser.parse_known_args(arguments)
    if unknown:
        usage = subparsers.choices.get(arguments[0], parser).format_usage()
        flags = re.findall(r"(?<=\[)--?[a-z-]+", usage)
        raise bad_input(parser.prog, "", _unknown_argument(unknown[0], flags))
    return args


def _unknown_argument(word: str, known: list[str]) -> str:
    if word.startswith("-"):
        return f"there is no flag {quoted(word)} here. {suggestion(word.partition('=')[0], known)}"
    return f"{quoted(word)} is one word too many. Put quotes round a name that has spaces in it."
