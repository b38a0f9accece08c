"""Checking a campaign with all the files that it names, and that its story always leads somewhere."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import product
from random import Random

from pydantic import BaseModel

from game.content.campaign.campaign import GEAR_TABLES, Campaign, is_named
from game.content.campaign.form import (
    CAMPAIGN_DIFFICULTIES,
    CAMPAIGN_RULES,
    MAX_COMPANY,
    VERDICTS,
    CampaignForm,
    ConditionalForm,
)
from game.content.campaign.links import follow, offerable, with_escape
from game.content.catalogue import possessions
from game.content.catalogue.catalogue import Catalogue, default_catalogue
from game.content.catalogue.user_definitions import own_records
from game.content.characters.by_the_book import departures
from game.content.characters.classes import find_unit
from game.content.files.errors import BadInput, Problem, quoted, warn
from game.content.files.toml_reader import Location, TomlFile
from game.content.library.borrowing import borrowed_rows
from game.content.library.reading import library_files, user_library
from game.content.names import first_few, folded, match_name
from game.content.scenario.character_form import Character
from game.content.scenario.figure_factory import FigureFactory
from game.content.scenario.scenario import Scenario, token_faults
from game.content.scenario.warband import Warband
from game.content.scenario.warband_placement import kept_recruits, with_warband

_REWARDS = ("gold", "xp", "items", "joins")
_CHANCES_TO_WIN = (1, 0.97, 0.9, 0.7, 0.4, 0)
_WALKS = 300  # through the story at random, in search of a dead end


def check_campaign(campaign: Campaign) -> None:
    """Raises BadInput with every fault."""
    file, form = campaign.file.without_problems(), campaign.form
    for key in form.battles:
        with _reading(file, "battles", key, "scenario"):
            _check_battle(campaign, key, file)
    faults = len(file.problems)
    for i, name in enumerate(form.companies):
        with _reading(file, "companies", i):
            _check_company(campaign.read_company(name), file, i)
    if len(file.problems) == faults:
        _check_things(form, campaign.catalogue(), file)
    _check_flags(form, file)
    if not file.problems:
        _check_dead_ends(form, file)
        _check_gear_names(campaign, file)
    else:
        file.problems += _library_uses(campaign)
    file.problems[:] = dict.fromkeys(file.problems)  # two battles may share a scenario
    file.raise_problems()


def unreachable(campaign: Campaign) -> Iterator[Problem]:
    """A warning for each battle and ending to which no link leads."""
    form, file = campaign.form, campaign.file
    reached = list(form.start)
    for key in reached:
        following = (name for verdict in VERDICTS for name in form.battles[key].outcome(verdict).next)
        reached += [each for each in dict.fromkeys(following) if each not in reached]
    endings = {name for key, _, outcome in form.outcomes() if key in reached for name in outcome.ending}
    for table, keys, used, link in (
        ("battles", form.battles, reached, "next"),
        ("endings", form.endings, endings, "ending"),
    ):
        for key in (each for each in keys if each not in used):
            fault = f"nothing leads to it. Name it in an outcome's `{link}`, or remove it."
            yield Problem(file.source, file.describe_location([table, key]), fault, (table, key))


def _library_uses(campaign: Campaign) -> Iterator[Problem]:
    """The cause of an unknown name in a file that plays by itself."""
    bundle, library = campaign.bundle, user_library(campaign.vocabulary.effect_checks)
    for name in bundle.texts if library_files() else ():
        with suppress(BadInput):
            if rows := borrowed_rows(library, bundle.toml(name).data):
                names = first_few([quoted(x) for each in rows.values() for x in each], 5)
                cure = (
                    "Copy the definitions into it."
                    if name == bundle.main
                    else "Run `telling-blow embed` on it."
                )
                yield Problem(
                    bundle.source(name), "", f"a campaign cannot take {names} from your library. {cure}"
                )


@contextmanager
def _reading(file: TomlFile, *location: str | int) -> Iterator[None]:
    """A fault inside another file is reported with that file's name."""
    try:
        with file.at(*location):
            yield
    except BadInput as error:
        file.problems += error.problems


def _check_battle(campaign: Campaign, key: str, file: TomlFile) -> None:
    battle, scenario = campaign.form.battles[key], campaign.scenario(key)
    if scenario.unplayable:
        raise BadInput([scenario.unplayable])
    pairs = [(force, each) for force in scenario.forces for each in force.recruits]
    for fault in token_faults(each for _, each in pairs):
        warn(scenario.source, fault)
    with file.at("battles", key, "side"):
        side = campaign.company_side(key)
        kept = [x for each in scenario.forces if each.name == side for x in kept_recruits(scenario, each)]
        staying = [each.name for force, each in pairs if force.name != side or each in kept]
        for name in battle.escapes:
            with file.at("battles", key, "escapes", name):
                if match_name("figure", name, [each.name for _, each in pairs]) not in staying:
                    raise ValueError("the company takes this figure's place. Name one of another side.")
        _check_without(campaign, key, side, file)
        _check_room(scenario, side, battle.party, file, ("battles", key, "party"))


def _check_without(campaign: Campaign, key: str, side: str, file: TomlFile) -> None:
    scenario, entries = campaign.scenario(key), campaign.form.battles[key].without
    pairs = [(force, each) for force in scenario.forces for each in force.recruits]
    known = [name for force, each in pairs for name in (force.name, each.name, each.group) if name]
    named_by_goals = {goal.who for force in scenario.forces for goal in force.goals}
    for i, entry in enumerate(entries):
        with file.at("battles", key, "without", i, "who"):
            names = [match_name("figure, group or side", each, known) for each in entry.who]
            if kept := [
                x.name for force, x in pairs if x.name in named_by_goals and is_named(force, x, names)
            ]:
                raise ValueError(f"a goal names {kept[0]}, who must therefore be there. Name others.")
    gone = [name for entry in entries for name in entry.who]
    staying = [force for force, each in pairs if not is_named(force, each, gone)]
    if side not in (each.name for each in staying) or len({each.team for each in staying}) < 2:
        fault = "these could leave the company no place, or no foe. Keep a figure of its side, and a foe."
        file.report(["battles", key, "without"], fault)


def _check_room(scenario: Scenario, side: str, party: int, file: TomlFile, at: Location) -> None:
    members = (Character(unit=default_catalogue().tables.monsters_save_as, count=party),)
    try:
        with_warband(scenario, side, Warband("", "", side, members, {}, default_catalogue(), file.folder))
    except BadInput:
        file.report(at, f"the map has no room for {party}. Write a smaller number, or enlarge the map.")


def _check_company(company: Warband, file: TomlFile, number: int) -> None:
    if company.size > MAX_COMPANY:
        raise ValueError(f"it has {company.size} figures. The limit is {MAX_COMPANY}.")
    if not any(find_unit(company.catalogue, each.unit).character_class for each in company.members):
        raise ValueError("none of its figures has a class. Add a character.")
    for member in company.members:
        for sentence in departures(member, company.catalogue):
            who = member.name or member.unit
            file.report(
                ["companies", number], f"{who} is not by the book. {sentence} Change that in its file."
            )


def _check_things(form: CampaignForm, catalogue: Catalogue, file: TomlFile) -> None:
    for i, ware in enumerate(form.shop):
        with file.at("shop", i):
            possessions.find(catalogue, ware.item)
    for key, verdict, outcome in form.outcomes():
        for reward in (x for x in _REWARDS if verdict == "missed" and getattr(outcome, x)):
            file.report(["battles", key, verdict, reward], "a job that is missed gives nothing. Remove this.")
        for i, name in enumerate(outcome.items):
            with file.at("battles", key, verdict, "items", i):
                possessions.find(catalogue, name)
        for i, member in enumerate(outcome.joins):
            at = "battles", key, verdict, "joins", i
            with file.at(*at, "unit"):
                FigureFactory(member, find_unit(catalogue, member.unit), catalogue, file, at).recruit("")


def _check_gear_names(campaign: Campaign, file: TomlFile) -> None:
    """A thing that is carried out of one battle must be the same thing in the next."""
    owners = {key: campaign.scenario(key).catalogue for key in campaign.form.battles}
    first: dict[tuple[str, str], tuple[str, object]] = {}
    for owner, catalogue in {"": campaign.catalogue(), **owners}.items():
        for table in GEAR_TABLES:
            for name, record in own_records(catalogue)[table].items():
                other, model = first.setdefault((table, folded(name)), (owner, record))
                if record != model and not getattr(record, "natural", False):
                    by = f"the battle {quoted(other)}" if other else "the campaign"
                    fault = f"it defines {quoted(name)}, and {by} defines it differently. Rename one."
                    file.report(["battles", owner, "scenario"], fault)


def known_flags(form: CampaignForm) -> list[str]:
    automatic = (f"{key} {verdict}" for key, verdict in product(form.battles, VERDICTS))
    escapes = (flag for battle in form.battles.values() for flag in battle.escapes.values())
    own = (flag for _, _, outcome in form.outcomes() for flag in outcome.sets)
    return list(dict.fromkeys((*own, *escapes, *automatic, *CAMPAIGN_DIFFICULTIES, *CAMPAIGN_RULES)))


def _check_flags(form: CampaignForm, file: TomlFile) -> None:
    known = known_flags(form)
    keys = set(map(folded, known))
    for at, each in _conditionals(form, ()):
        for key, flags in (("if", each.needs), ("unless", each.unless)):
            for flag in (x for x in flags if folded(x) not in keys):
                with file.at(*at, key):
                    match_name("flag", flag, known)


def _conditionals(node: object, at: Location) -> Iterator[tuple[Location, ConditionalForm]]:
    if isinstance(node, ConditionalForm):
        yield at, node
    if isinstance(node, BaseModel) and not isinstance(node, Character):
        node = dict(node)
    children = node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ()
    for key, child in children:
        yield from _conditionals(child, (*at, key))


def _check_dead_ends(form: CampaignForm, file: TomlFile) -> None:
    rng, found = Random(0), set[tuple[str, str]]()
    choices = list(map(frozenset, product(CAMPAIGN_DIFFICULTIES, CAMPAIGN_RULES)))
    if form.start and not all(offerable(form, form.start, each) for each in choices):
        file.report(["start"], "the flags can rule out all of these. Name one with no `if` or `unless`.")
    for _ in range(_WALKS):
        flags = rng.choice(choices)
        luck = rng.choice(_CHANCES_TO_WIN)  # or few walks would reach the end of a long story
        offers = offerable(form, form.start, flags)
        while offers:
            battle = form.battles[key := rng.choice(offers)]
            verdict = (
                "won" if rng.random() < luck else rng.choice(VERDICTS[1 : 2 + (battle.days is not None)])
            )
            gone = {folded(x) for each in battle.without if each.holds(flags) for x in each.who}
            for name, flag in battle.escapes.items() if verdict != "missed" else ():
                flags = flags if folded(name) in gone else with_escape(flags, flag, rng.random() < 0.5)
            step = follow(form, flags, offers, key, verdict)
            if not (step.offers or step.ending):
                found.add((key, verdict))
            flags, offers = step.flags, step.offers
    for key, name in sorted(found):
        fault = "the story can stop here, with nothing to offer and no ending. Add an `ending` with no flags."
        file.report(["battles", key, name], fault)
