"""The `Campaign`: its file, read and linked, and its scenarios and companies, which are built on use."""

import posixpath
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from game.content.campaign.bundle import CampaignBundle, member_name
from game.content.campaign.form import CAMPAIGN_RULES, FORMAT, CampaignForm
from game.content.catalogue.catalogue import Catalogue, shipped_definitions
from game.content.catalogue.profile import Recruit
from game.content.catalogue.user_definitions import own_records, with_new_records, with_own_rows
from game.content.files.errors import bad_input, printable
from game.content.files.file_kinds import is_campaign_data
from game.content.files.folders import ASSETS
from game.content.files.toml_reader import Location, TomlFile
from game.content.names import folded, match_name
from game.content.scenario.scenario import HUMAN, Force, Scenario, Vocabulary, build_scenario
from game.content.scenario.warband import Warband, parse_warband

GEAR_TABLES = ("weapons", "armour", "shields", "items")
_CARRIED_TABLES = (*GEAR_TABLES, "spells", "conditions")  # what a member can bring out of a battle


class Campaign:
    """Raises BadInput for a fault in its own file. `problems.py` checks the files that it names."""

    def __init__(self, bundle: CampaignBundle, vocabulary: Vocabulary) -> None:
        self.bundle, self.vocabulary = bundle, vocabulary
        self.file = file = bundle.toml(bundle.main)
        if file.data and not is_campaign_data(file.data):
            fault = "this is not a campaign, since it has no battles. Is it the right file?"
            raise bad_input(file.source, "", fault)
        self.form = file.validate(CampaignForm, FORMAT)
        self.name = self.form.name or printable(Path(bundle.main).stem)[:80]
        self._link()
        self._shipped = shipped_definitions(ASSETS)
        self._own_catalogue = with_own_rows(self._shipped, file, self.form.rows(), vocabulary.effect_checks)
        file.raise_problems()
        self._scenarios: dict[str, Scenario] = {}
        self._catalogues: dict[tuple[str, ...], Catalogue] = {}

    def _link(self) -> None:
        """Respell each id that a key names as its table spells it."""
        form, file = self.form, self.file

        def respell(names: list[str], kind: str, known: Collection[str], at: Location) -> None:
            for i, name in enumerate(names):
                with file.at(*at, i):
                    names[i] = match_name(kind, name, known)

        with file.at("rules"):
            form.rules = match_name("rule set for a campaign", form.rules, CAMPAIGN_RULES)
        if form.endless and (form.start or form.battles or form.endings):
            file.report(["endless"], "its jobs are generated. Remove this key, or `start` and the battles.")
        elif not (form.endless or form.start):
            file.report(["start"], "this is missing. Name the battle that is offered first.")
        for table, keys in (("battles", form.battles), ("endings", form.endings)):
            for key in [x for i, x in enumerate(keys) if folded(x) in map(folded, list(keys)[:i])]:
                file.report([table, key], "another has this id, in a different spelling. Rename one.")
        respell(form.start, "battle", form.battles, ["start"])
        for key, verdict, outcome in form.outcomes():
            respell(outcome.next, "battle", form.battles, ["battles", key, verdict, "next"])
            respell(outcome.ending, "ending", form.endings, ["battles", key, verdict, "ending"])
            if verdict != "missed" and not (outcome.next or outcome.ending):
                file.report(["battles", key, verdict], "it leads nowhere. Give it `next` or `ending`.")

    def build(self, file: TomlFile) -> Scenario:
        """A scenario, with nothing from the user's library."""
        return build_scenario(file, self.vocabulary, self.form.rules, below=self._shipped)

    def scenario(self, battle: str) -> Scenario:
        """As its file has it. Raises ValueError if there is no such file."""
        if (name := member_name(self.form.battles[battle].scenario)) not in self._scenarios:
            self._scenarios[name] = self.build(self.bundle.toml(name))
        return self._scenarios[name]

    def company_side(self, battle: str) -> str:
        """Raises ValueError if the battle names one that its scenario lacks."""
        forces = [each for each in self.scenario(battle).forces if each.recruits]
        if typed := self.form.battles[battle].side:
            return match_name("side with figures", typed, [each.name for each in forces])
        return min(forces, key=lambda each: each.control != HUMAN).name

    def scenario_with(self, battle: str, flags: Collection[str]) -> Scenario:
        """Without the figures that the flags leave out."""
        scenario = self.scenario(battle)
        gone = [name for each in self.form.battles[battle].without if each.holds(flags) for name in each.who]
        forces = (
            replace(force, recruits=tuple(x for x in force.recruits if not is_named(force, x, gone)))
            for force in scenario.forces
        )
        return replace(scenario, forces=tuple(forces))

    def read_company(self, typed: str) -> Warband:
        """Its token pictures are named from the campaign's folder. Raises ValueError if there is no file."""
        file = self.bundle.toml(name := member_name(typed))
        checks = self.vocabulary.effect_checks
        warband = parse_warband(self.bundle.texts[name], file.source, checks, file.folder, self._shipped)
        members = (
            each.model_copy(update={"token": posixpath.join(posixpath.dirname(name), each.token)})
            if each.token
            else each
            for each in warband.members
        )
        return replace(warband, members=tuple(members), folder=self.bundle.picture_folder)

    @cached_property
    def companies(self) -> list[Warband]:
        return [self.read_company(each) for each in self.form.companies]

    def defines_gear(self, battle: str) -> bool:
        return any(own_records(self.scenario(battle).catalogue)[each] for each in _CARRIED_TABLES)

    def catalogue(self, battles: Iterable[str] = ()) -> Catalogue:
        """With its own definitions, its companies', and those that these battles' scenarios add."""
        if (key := tuple(battles)) not in self._catalogues:
            catalogue = self._own_catalogue
            for company in self.companies:
                catalogue = with_new_records(catalogue, company.catalogue)
            for battle in key:
                catalogue = with_new_records(catalogue, self.scenario(battle).catalogue)
            self._catalogues[key] = catalogue
        return self._catalogues[key]


def is_named(force: Force, recruit: Recruit, names: Iterable[str]) -> bool:
    """By its own name, its group's or its side's."""
    return not {folded(force.name), folded(recruit.name), folded(recruit.group)}.isdisjoint(
        map(folded, names)
    )
