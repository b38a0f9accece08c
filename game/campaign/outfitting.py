"""The camp's own choices of gear: sharing out the stash, selling what is left, and buying."""

from collections.abc import Iterator

from game.campaign import belongings, shop
from game.campaign.belongings import possession_of
from game.campaign.fighting_numbers import fighting_numbers
from game.campaign.run import CampaignRun
from game.campaign.state import Belonging, CompanyMember, Rank
from game.content.catalogue.equipping import usable_spells, working_items
from game.content.catalogue.items import Possession

_LEAST_GAIN = 0.03  # of `FightingNumbers.worth`
_UNMEASURED_GAIN = 0.05  # for an item whose use shows in no number, such as a potion
_BACK_RANK, _HIRELING = 0.4, 0.15  # how much a gain counts for, if not for one who fights in front


class _Gains:
    """How much each member would gain by each thing. It is worked out again when the member changes."""

    def __init__(self, run: CampaignRun) -> None:
        self._run = run
        self._known: dict[int, tuple[object, list[Belonging], dict[Belonging, float]]] = {}

    def of(self, member: CompanyMember, new: Belonging) -> float:
        if self._known.get(member.id, (None,))[0] is not member.character:
            self._known[member.id] = member.character, belongings.held_by(self._run, member.id), {}
        _, held, gains = self._known[member.id]
        if new not in gains:
            gains[new] = self._gain(member, held, new)
        return gains[new]

    def _gain(self, member: CompanyMember, held: list[Belonging], new: Belonging) -> float:
        run, character, thing = self._run, member.character, possession_of(self._run, new)
        if len(held) >= belongings.MAX_BELONGINGS or belongings.barred(run, character, thing):
            return 0
        before = run.recruit(character)
        changed = belongings.with_belongings(run, character, belongings.with_added(run, held, new)[0])
        after = run.recruit(changed)
        gain = fighting_numbers(after.profile).worth - fighting_numbers(before.profile).worth
        if gain < _LEAST_GAIN:
            gain = 0
            works = len(working_items(after.profile, after.possessions)) > len(
                working_items(before.profile, before.possessions)
            )
            is_usable = (
                usable_spells(after.profile, [thing]) if thing.spells else works and shop.is_magic(thing)
            )
            if is_usable and not (thing.weapon or member.rank is Rank.HIRELING):
                casts_at_foes = bool(thing.spells) and thing.use != "drunk"
                suits = casts_at_foes == after.profile.temperament.keeps_back
                return _UNMEASURED_GAIN * (1 + suits) / (1 + sum(each.slot == "items" for each in held))
        is_behind = before.profile.temperament.keeps_back and thing.weapon
        return gain * (_HIRELING if member.rank is Rank.HIRELING else _BACK_RANK if is_behind else 1)

    def best(self, new: Belonging) -> tuple[float, CompanyMember]:
        return max(((self.of(each, new), each) for each in self._run.state.members), key=lambda pair: pair[0])


def share_out(run: CampaignRun) -> Iterator[str]:
    """The greatest gain first. What a gift replaces is offered to the others in its turn."""
    gains = _Gains(run)
    for _ in range(4 * len(run.state.stash)):
        choices = ((*gains.best(each), each) for each in dict.fromkeys(run.state.stash))
        gain, member, thing = max(choices, key=lambda each: each[0], default=(0, None, None))
        if gain <= 0 or not member or not thing:
            return
        belongings.move(run, thing, None, member.id)
        _stow_outdone_weapon(run, member, possession_of(run, thing))
        yield f"{member.name} takes the {thing.name}."


def _stow_outdone_weapon(run: CampaignRun, member: CompanyMember, new: Possession) -> None:
    """The weapon that it used for the same work, unless that can be thrown or is its specialism."""
    for each in belongings.held_by(run, member.id) if new.weapon else ():
        old = possession_of(run, each).weapon
        is_outdone = old and new.weapon and old.melee == new.weapon.melee and old.title != new.name
        if (
            old
            and is_outdone
            and not (old.thrown or old.shot_from or old.name == member.character.specialism)
        ):
            belongings.move(run, each, member.id, None)
            return


def sell_spares(run: CampaignRun) -> Iterator[str]:
    """Only plain gear. Whether to part with a magic item is left to the player."""
    spares = [
        x for x in run.state.stash if not shop.is_magic(possession_of(run, x)) and shop.selling_price(run, x)
    ]
    before = run.state.gold
    for each in spares:
        shop.sell(run, each)
    if spares:
        yield f"Spare gear is sold for {run.state.gold - before:,} gold."


def restock(run: CampaignRun) -> Iterator[str]:
    before, done = run.state.gold, False
    for member in run.state.members:
        if (price := shop.restocking_price(run, member.id)) is not None and price <= max(0, run.state.gold):
            shop.restock(run, member.id)
            done = True
    if done:
        yield f"Missiles are restocked for {before - run.state.gold:,} gold."


def buy_gear(run: CampaignRun, reserve: int) -> Iterator[str]:
    """The most gain for the gold first. A member keeps its plain weapons, unless it lacks one."""
    gains = _Gains(run)
    while True:
        choices = [
            (gains.of(member, thing) / (ware.price + 1), ware, member)
            for ware in shop.wares(run)
            if ware.price <= run.state.gold - reserve
            for thing in [belongings.new_belonging(run, ware.name)]
            for member in _customers(run, ware, possession_of(run, thing))
        ]
        if not choices or (best := max(choices, key=lambda each: each[0]))[0] <= 0:
            return
        _, ware, member = best
        shop.buy(run, ware.name, member.id)
        _stow_outdone_weapon(run, member, possession_of(run, ware.name))
        yield f"For {ware.price:,} gold, {member.name} gets the {ware.name}."


def _customers(run: CampaignRun, ware: shop.Ware, thing: Possession) -> list[CompanyMember]:
    members = run.ranked(Rank.PARTNER, Rank.HENCHMAN)
    if ware.left is not None:
        return members
    if thing.weapon and thing.weapon.melee:
        return [
            x for x in members if not any(name not in x.character.shots for name in x.character.weapons or ())
        ]
    if thing.armour:
        return [x for x in members if _has_worse(run, x.character.armour, thing.armour.ac)]
    return [each for each in members if each.character.shield == "none"] if thing.shield else []


def _has_worse(run: CampaignRun, armour: str | None, ac: int) -> bool:
    worn = possession_of(run, armour).armour if armour and armour != "none" else None
    return not worn or worn.ac - worn.plus > ac
