"""The camp's own choices of gear: sharing out the stash, selling what is left, and buying."""

from collections.abc import Iterator, Sequence
from functools import cache

from game.campaign import belongings, shop
from game.campaign.belongings import possession_of
from game.campaign.fighting_numbers import fighting_numbers
from game.campaign.run import CampaignRun
from game.campaign.state import Belonging, CompanyMember, Rank
from game.content.catalogue.equipping import equipped, usable_spells, working_items
from game.content.catalogue.items import CONSUMED, Possession
from game.content.catalogue.profile import Profile

_LEAST_GAIN = 0.03  # of `FightingNumbers.worth`
_UNMEASURED_GAIN = 0.05  # for an item whose use shows in no number, such as a potion
_BACK_RANK, _HIRELING, _SPECIALISM = 0.4, 0.15, 1.5  # how much a gain counts for, in those cases


class _Outfit:
    """One member as it is now, and how much it would gain by each new thing."""

    def __init__(self, run: CampaignRun, member: CompanyMember) -> None:
        self._run, self._rank, self.character = run, member.rank, member.character
        self._held, self._recruit = belongings.held_by(run, member.id), run.recruit(member.character)
        self._worth = fighting_numbers(self._recruit.profile).worth
        # The same share of gain counts for more in a tougher fighter.
        self._weight = member.character.full_hp / max(each.character.full_hp for each in run.state.members)
        self.gain = cache(self._gain)

    def _gain(self, new: Belonging) -> float:
        run, thing = self._run, possession_of(self._run, new)
        if len(self._held) >= belongings.MAX_BELONGINGS or belongings.barred(run, self.character, thing):
            return 0
        if thing.use in CONSUMED:
            return self._unmeasured_gain(thing, self._recruit.profile, self._recruit.possessions)
        held, _ = belongings.with_added(run, self._held, new)
        owned = run.possessions(belongings.with_belongings(run, self.character, held))
        after = equipped(self._recruit.bare or self._recruit.profile, owned)
        if (gain := fighting_numbers(after).worth - self._worth) < _LEAST_GAIN:
            return self._unmeasured_gain(thing, after, owned)
        if thing.weapon and after.temperament.keeps_back:
            gain *= _BACK_RANK
        elif thing.weapon and thing.weapon.name == self.character.specialism:
            gain *= _SPECIALISM
        return gain * self._weight * (_HIRELING if self._rank is Rank.HIRELING else 1)

    def _unmeasured_gain(self, thing: Possession, after: Profile, owned: Sequence[Possession]) -> float:
        """Potions suit those in front, and wands those behind. Whoever carries least gains most."""
        if thing.weapon or self._rank is Rank.HIRELING:
            return 0
        if thing.spells:
            is_usable = bool(usable_spells(after, [thing]))
        else:
            old = working_items(self._recruit.profile, self._recruit.possessions)
            is_usable = len(working_items(after, owned)) > len(old) and shop.is_magic(thing)
        suits = (bool(thing.spells) and thing.use != "drunk") == after.temperament.keeps_back
        carried = sum(each.slot == "items" for each in self._held)
        return is_usable * _UNMEASURED_GAIN * (1 + suits) / (1 + carried)


class _Gains:
    """A member's gains are worked out again only when it has changed."""

    def __init__(self, run: CampaignRun) -> None:
        self._run, self._outfits = run, dict[int, _Outfit]()

    def of(self, member: CompanyMember, new: Belonging) -> float:
        outfit = self._outfits.get(member.id)
        if not outfit or outfit.character is not member.character:
            outfit = self._outfits[member.id] = _Outfit(self._run, member)
        return outfit.gain(new)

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
    while purchases := _purchases(run, gains, run.state.gold - reserve):
        _, ware, member = max(purchases, key=lambda each: each[0] / (each[1].price + 1))
        shop.buy(run, ware.name, member.id)
        _stow_outdone_weapon(run, member, possession_of(run, ware.name))
        yield f"For {ware.price:,} gold, {member.name} gets the {ware.name}."


def _purchases(run: CampaignRun, gains: _Gains, gold: int) -> list[tuple[float, shop.Ware, CompanyMember]]:
    """Each with its gain. Only a member's best armour, shield or weapon, so none is bought twice."""
    best: dict[tuple[int, str], tuple[float, shop.Ware, CompanyMember]] = {}
    for ware in sorted((each for each in shop.wares(run) if each.price <= gold), key=lambda each: each.price):
        thing, held = belongings.new_belonging(run, ware.name), possession_of(run, ware.name)
        kind = ware.name if (slot := belongings.slot_for(held)) == "items" else slot
        for member in _customers(run, ware, held):
            if (gain := gains.of(member, thing)) > best.get((member.id, kind), (0,))[0]:
                best[member.id, kind] = gain, ware, member
    return list(best.values())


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
