"""A small campaign, and battles whose ends the test decides."""

import shutil
from functools import cache

from game.battle.components import Fate
from game.campaign import debrief, founding, missions
from game.campaign.loading import load_campaign
from game.content.campaign.bundle import folder_bundle
from game.content.campaign.campaign import Campaign
from game.match.library import VOCABULARY
from game.rules import dying, mutations, victory
from tests.support import SAMPLES

MILL = SAMPLES / "campaign-1"
TEXT = (MILL / "campaign.toml").read_text("utf-8")
HILD, OSK, TANSY, ELA = 1, 2, 3, 4


def edited(text, changes):
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new, 1)
    return text


@cache
def _mill(text):
    return Campaign(folder_bundle(MILL / "campaign.toml", text), VOCABULARY)


def mill(changes=None):
    return _mill(edited(TEXT, changes or {}))


def copy_of_mill(folder, changes=None):
    shutil.copytree(MILL, folder := folder / "mill")
    (folder / "campaign.toml").write_text(edited(TEXT, changes or {}), "utf-8")
    return folder


def new_run(campaign=None, seed=1, **choices):
    campaign = load_campaign(campaign) if hasattr(campaign, "suffix") else campaign or mill()
    company = founding.ready_made(campaign, seed)[0]
    return founding.found(campaign, company.name, company.members, seed, **choices)


def begin(run, job="yard"):
    return missions.set_out(run, job).start()


def fell(battle, name, hp=0):
    figure = battle.figure(name)
    figure.health.hp = hp
    dying.fall(battle, figure)


def leave(battle, *names):
    for name in names:
        mutations.retire(battle, battle.figure(name), Fate.FLED)


def finish(battle, won=True):
    """The foes who still stand are felled, or else the company's figures run."""
    side = missions.company_force(battle.scenario).name
    for figure in list(battle.combatants):
        if won and figure.side != side:
            fell(battle, figure.name)
        elif not won and figure.side == side:
            leave(battle, figure.name)
    victory.end_if_decided(battle)
    return battle


def settle(run, battle, won=True):
    debrief.settle(run, finish(battle, won))
    return next(each.debrief for each in reversed(run.state.journal) if each.debrief)


def fight(run, job="yard", won=True):
    return settle(run, begin(run, job), won)


def names(belongings):
    return [each.name for each in belongings]


def history(member):
    return [each.text for each in member.history]
