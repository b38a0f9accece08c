"""Gear on its way through a battle and back."""

from dataclasses import replace

import pytest

from game.battle.inventory import Inventory
from game.campaign import belongings, missions, sensible, shop
from game.campaign.belongings import held_by
from game.campaign.validation import check_run
from game.content.catalogue import possessions
from game.content.catalogue.catalogue import default_catalogue
from game.rules.inventory import transfers
from game.rules.inventory.contents import things_of
from tests.campaign.helpers import (
    HILD,
    begin,
    copy_of_mill,
    edited,
    fell,
    fight,
    leave,
    names,
    new_run,
    settle,
)

CATALOGUE = default_catalogue()
WEAPONS = [name for name, each in CATALOGUE.weapons.entries.items() if not each.natural]


def armed(*things):
    run = new_run()
    for name in things:
        belongings.give_to(run, HILD, belongings.new_belonging(run, name))
    return run


def drop(battle, who, name):
    figure = battle.figure(who)
    transfers.drop(battle, figure, [each for each in things_of(battle, figure) if each.name == name])


def test_everything_with_charges_keeps_what_is_left_of_them():
    found = (possessions.find(CATALOGUE, name) for name in (*possessions.item_names(CATALOGUE), *WEAPONS))
    charged = list(dict.fromkeys(each.name for each in found if each.charges > 3 and not each.consumed))
    assert any(possessions.find(CATALOGUE, each).weapon for each in charged)
    for name in charged:
        battle = begin(run := armed(f"{name} (3 charges)"))
        pack = battle.get(battle.figure("Hild"), Inventory)
        assert [each.charges for each in pack.possessions if each.name == name] == [3]
        pack.possessions = tuple(replace(x, charges=2) if x.name == name else x for x in pack.possessions)
        settle(run, battle)
        assert f"{name} (2 charges)" in names(held_by(run, HILD))
        check_run(run)


def test_a_part_used_weapon_can_be_shared_out():
    run = new_run()
    run.state.stash = [belongings.new_belonging(run, "dagger of venom (2 charges)")]
    sensible.do_sensible(run, "lane")
    check_run(run)
    owners = (None, *(each.id for each in run.state.members))
    assert [x for each in owners for x in names(held_by(run, each)) if "venom" in x] == [
        "dagger of venom +1 (2 charges)"
    ]


@pytest.mark.parametrize("thing", ["long sword +2", "dagger +2", "potion of healing", "battle axe"])
@pytest.mark.parametrize("fate", [None, fell, leave])
def test_what_a_member_put_down_on_a_held_field_comes_home_once(thing, fate):
    drop(battle := begin(run := armed(thing)), "Hild", thing)
    if fate:
        fate(battle, "Hild")
    settle(run, battle)
    assert (names(held_by(run, HILD)).count(thing), names(run.state.stash).count(thing)) == (
        (0, 1) if fate is leave else (1, 0)
    )


def test_a_foes_dropped_weapon_is_loot_only_on_a_held_field():
    for won in (True, False):
        drop(battle := begin(run := new_run()), "One-ear", "miller's hook +1")
        assert ("miller's hook +1" in settle(run, battle, won).items) == won


def test_a_magic_arrow_that_has_been_shot_is_gone():
    battle = begin(run := armed("arrow of giant slaying"))
    (arrow,) = (each for each in held_by(run, HILD) if "slaying" in each.name)
    assert shop.selling_price(run, arrow.model_copy(update={"shots": 0})) == 0
    battle.figure("Hild").gear.ammo[arrow.name] = 0
    settle(run, battle)
    assert arrow.name not in names([*held_by(run, HILD), *run.state.stash])


def test_a_party_with_no_light_is_lent_one_in_the_dark_and_gives_it_back(tmp_path):
    path = copy_of_mill(tmp_path) / "yard.toml"
    path.write_text(
        edited(path.read_text(), {"[map]": "[map]\ndark = true", "hero = true": 'light = "lantern"'})
    )
    run = new_run(path.parent)
    recruits = missions.set_out(run.copy(), "yard").scenario.forces[0].recruits
    assert [each.profile.light for each in recruits] == [30, 0, 0, 0]
    fight(run)
    assert run.member(HILD).character.light == 0
