"""The places to which a thing can go, each with what would come of it. A drag and a menu both use these."""

from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial

from game.campaign import belongings, shop
from game.campaign.fighting_numbers import fighting_numbers
from game.campaign.run import CampaignRun, CampRefusal
from game.campaign.state import Belonging
from game.window.screens.camp.gear_text import NumberChange, number_changes
from game.window.screens.camp.model import CampAction


class GearStore(Enum):
    STASH = auto()
    SHOP = auto()


GearPlace = int | GearStore  # a number is a member's id


@dataclass(frozen=True, slots=True)
class GearMove:
    label: str
    action: CampAction
    refusal: str | None = None
    gold: int = 0  # that the purse gains
    changes: dict[int, list[NumberChange]] = field(default_factory=dict)  # by member, the receiver first
    displaced: tuple[str, ...] = ()  # these go to the stash

    @property
    def sound(self) -> str:
        return "coins" if self.gold else "rummage"


def _owner(place: GearPlace) -> int | None:
    return None if isinstance(place, GearStore) else place


def _label_and_action(
    run: CampaignRun, thing: Belonging, source: GearPlace, target: GearPlace
) -> tuple[str, CampAction] | None:
    owner, receiver = _owner(source), _owner(target)
    name = "the stash" if receiver is None else run.member(receiver).name
    if source == target:
        if owner is None or not (label := _readying(run, thing, owner)):
            return None
        return label, partial(belongings.take_in_hand, member_id=owner, belonging=thing)
    if source is GearStore.SHOP:
        return f"Buy for {name}", partial(shop.buy, name=thing.name, receiver=receiver)
    if target is GearStore.SHOP:
        return "Sell", partial(shop.sell, belonging=thing, owner=owner)
    label = "Put in the stash" if receiver is None else f"Give to {name}"
    return label, partial(belongings.move, belonging=thing, owner=owner, receiver=receiver)


def _readying(run: CampaignRun, thing: Belonging, owner: int) -> str:
    """What `take_in_hand` would do with it, if anything."""
    held = belongings.possession_of(run, thing)
    if held.weapon:
        return "Take in hand" * (thing != weapon_in_hand(belongings.held_by(run, owner)))
    if held.armour or held.shield:
        return "Put on" * (thing.slot == "items")
    return ("Put away" if thing.slot == "held" else "Take in hand") * held.takes_a_hand


def weapon_in_hand(held: list[Belonging]) -> Belonging | None:
    return next((each for each in held if each.slot == "weapons"), None)


def gear_move(run: CampaignRun, thing: Belonging, source: GearPlace, target: GearPlace) -> GearMove | None:
    """None if there is nothing to do."""
    if not (found := _label_and_action(run, thing, source, target)):
        return None
    label, action = found
    try:
        after = run.after(action)
    except CampRefusal as refusal:
        return GearMove(label, action, str(refusal))
    changes = {}
    for member_id in (each for each in (target, source) if isinstance(each, int)):
        old, new = (fighting_numbers(x.recruit(x.member(member_id).character).profile) for x in (run, after))
        changes[member_id] = number_changes(old, new)
    kept = len(run.state.stash) - (source is GearStore.STASH) + (target is GearStore.STASH)
    displaced = tuple(each.name for each in after.state.stash[kept:])
    return GearMove(label, action, None, after.state.gold - run.state.gold, changes, displaced)


def gear_moves(run: CampaignRun, thing: Belonging, source: GearPlace) -> dict[GearPlace, GearMove]:
    targets: list[GearPlace] = [*(each.id for each in run.state.members), *GearStore]
    return {target: move for target in targets if (move := gear_move(run, thing, source, target))}


def gold_text(move: GearMove) -> str:
    return f"{'for' if move.gold > 0 else 'costs'} {abs(move.gold):,} gold" * bool(move.gold)
