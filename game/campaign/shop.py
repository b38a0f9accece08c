"""Buying and selling. Nothing sells for more than it costs."""

import math
from collections import Counter
from dataclasses import dataclass

from game.campaign import belongings
from game.campaign.belongings import possession_of
from game.campaign.run import CampaignRun, CampRefusal
from game.campaign.state import Belonging
from game.campaign.tables import camp_tables
from game.content.catalogue.catalogue import default_catalogue
from game.content.catalogue.items import Possession
from game.content.catalogue.records import Armour, Shield, Weapon

_DOZEN = 12


@dataclass(frozen=True, slots=True)
class Ware:
    name: str
    price: int
    left: int | None  # None if there is no end of them


def is_magic(held: Possession) -> bool:
    gear = held.weapon or held.armour or held.shield
    is_dear = held.price > camp_tables().dearest_plain_item
    return bool((gear and gear.plus) or (is_dear and not (held.armour or held.shield)))


def _worth(run: CampaignRun, held: Possession) -> float:
    """A wand is worth its share of the charges that it had when new."""
    new = possession_of(run, held.name).charges
    share = min(1, held.charges / new) if new else 1
    return held.price * share * (run.economy.magic_price if is_magic(held) else 1)


def buying_price(run: CampaignRun, name: str) -> int:
    return math.ceil(_worth(run, possession_of(run, name)))


def selling_price(run: CampaignRun, belonging: Belonging) -> int:
    """Half its price. Until the first battle, plain gear is taken back at the whole."""
    held = possession_of(run, belonging)
    worth = _worth(run, held)
    if held.weapon and (held.weapon.thrown or held.weapon.shot_from) and belonging.shots is not None:
        worth *= min(1, belonging.shots / held.weapon.ammo)
    return math.floor(worth if not (run.state.results or is_magic(held)) else worth / 2)


def wares(run: CampaignRun) -> list[Ware]:
    """The campaign's special wares, which are restocked when new jobs are offered, and then plain ones."""
    special = Counter(each.item for each in run.campaign.form.shop if each.holds(run.state.flags))
    special -= Counter(run.state.sold_out)
    found = [Ware(name, buying_price(run, name), left) for name, left in special.items()]
    return found + [
        Ware(name, buying_price(run, name), None) for name in plain_wares() if name not in special
    ]


def plain_wares() -> list[str]:
    catalogue, tables = default_catalogue(), camp_tables()
    weapons = (
        x for x in catalogue.weapons.entries.values() if x.weight and not (x.natural or x.plus or x.item)
    )
    worn: list[Armour | Shield] = [*catalogue.armour.entries.values(), *catalogue.shields.entries.values()]
    return [
        *(each.name for each in weapons if each.price <= tables.dearest_plain_item and not each.looks_like),
        *(each.name for each in worn if each.price),
        *tables.supplies,
    ]


def buy(run: CampaignRun, name: str, receiver: int | None = None) -> None:
    """For a member, or else for the stash."""
    if not (ware := next((each for each in wares(run) if each.name == name), None)):
        raise CampRefusal(f"There is no {name} for sale.")
    belongings.check_receiver(run, receiver, bought := belongings.new_belonging(run, name))
    run.pay(ware.price)
    run.state.sold_out += [name] * (ware.left is not None)
    belongings.give_to(run, receiver, bought)


def sell(run: CampaignRun, belonging: Belonging, owner: int | None = None) -> None:
    belongings.take_from(run, owner, belonging)
    run.state.gold += selling_price(run, belonging)


def restocking_price(run: CampaignRun, member_id: int) -> int | None:
    """None if it lacks no missiles."""
    lacking = [_lacking(run, each) for each in belongings.held_by(run, member_id)]
    prices = [number * _missile_price(weapon) for weapon, number in filter(None, lacking)]
    return math.ceil(sum(prices)) if prices else None


def restock(run: CampaignRun, member_id: int) -> None:
    """Fill its quivers, and replace its darts and javelins."""
    member = run.member(member_id)
    if (price := restocking_price(run, member_id)) is None:
        raise CampRefusal(f"{member.name} lacks no missiles.")
    run.pay(price)
    filled = [
        each.model_copy(update={"shots": lack[0].ammo}) if (lack := _lacking(run, each)) else each
        for each in belongings.held_by(run, member_id)
    ]
    member.character = belongings.with_belongings(run, member.character, filled)


def _lacking(run: CampaignRun, belonging: Belonging) -> tuple[Weapon, int] | None:
    """A magic missile cannot be replaced."""
    weapon = possession_of(run, belonging).weapon if belonging.shots is not None else None
    if not weapon or weapon.shot_from or (weapon.thrown and weapon.plus):
        return None
    return (weapon, number) if (number := weapon.ammo - (belonging.shots or 0)) > 0 else None


def _missile_price(weapon: Weapon) -> float:
    prices = camp_tables().missiles
    return (
        weapon.price / weapon.ammo
        if weapon.thrown
        else prices.get(weapon.name, prices[weapon.missile]) / _DOZEN
    )
