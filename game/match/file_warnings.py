"""Every warning about a valid scenario or campaign, as `check` prints them."""

from collections.abc import Iterator

from game.content.campaign.bundle import member_name
from game.content.campaign.campaign import Campaign
from game.content.campaign.problems import unreachable
from game.content.files.errors import Problem
from game.content.files.toml_reader import TomlFile
from game.content.scenario.map_picture import picture_fault
from game.content.scenario.scenario import Scenario
from game.match.dungeon_warnings import dungeon_warnings
from game.match.harm_warnings import harm_warnings


def scenario_warnings(scenario: Scenario, file: TomlFile) -> Iterator[Problem]:
    yield from filter(None, [scenario.unplayable])
    yield from harm_warnings(scenario)
    for each in dungeon_warnings(scenario):
        yield Problem(file.source, file.describe_location(each.location), each.text)
    if scenario.picture and (fault := picture_fault(scenario.picture)):
        yield Problem(scenario.source, "map, picture", fault)


def campaign_warnings(campaign: Campaign) -> Iterator[Problem]:
    yield from unreachable(campaign)
    for name, key in {member_name(each.scenario): key for key, each in campaign.form.battles.items()}.items():
        yield from scenario_warnings(campaign.scenario(key), campaign.bundle.toml(name))
