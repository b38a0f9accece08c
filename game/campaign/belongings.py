"""A member's gear as a list of belongings, and moving them between members and the stash."""

from collections import Counter
from collections.abc import Sequence

from game.campaign.run import CampaignRun, CampRefusal
from game.campaign.state import Belonging, CompanyMember
from game.content.catalogue import possessions
from game.content.catalogue.items import Possession, Slot
from game.content.characters import allowances
from game.content.characters.advancement import classes_held
from game.content.characters.classes import find_unit
from game.content.phrases import with_article
from game.content.scenario.character_form import Character
from game.match.aftermath import item_key

MAX_BELONGINGS = 24  # on one member


def possession_of(run: CampaignRun, belonging: Belonging | str) -> Possession:
    return possessions.find(run.catalogue, belonging if isinstance(belonging, str) else belonging.name)


def belonging_of(run: CampaignRun, held: Possession, shots: int | None = None) -> Belonging:
    """As it would lie in the stash. With no `shots`, a missile weapon has its usual number."""
    name = item_key(held, possessions.USUAL_CHARGES, run.catalogue)
    if not held.weapon or held.weapon.melee:
        return Belonging(name=name)
    return Belonging(name=name, shots=min(999, held.weapon.ammo if shots is None else shots))


def new_belonging(run: CampaignRun, name: str) -> Belonging:
    return belonging_of(run, possession_of(run, name))


def belongings_of(run: CampaignRun, character: Character) -> list[Belonging]:
    """Armour, shield, weapons with the one in hand first, the pack, and a light in the hand."""
    recruit = run.recruit(character)
    ammo, found = Counter(dict(recruit.ammo)), []
    for i, held in enumerate(recruit.possessions):
        shots = ammo[held.name]
        if held.weapon and any(each.name == held.name for each in recruit.possessions[i + 1 :]):
            shots = min(shots, held.weapon.ammo)
        ammo[held.name] -= shots
        found.append(belonging_of(run, held, shots).model_copy(update={"slot": held.slot}))
    return found


def slot_for(held: Possession) -> Slot:
    """Where it goes when a member is given it. A light stays in the pack until it is wanted."""
    return "items" if held.slot == "held" else held.slot


def with_belongings(run: CampaignRun, character: Character, belongings: Sequence[Belonging]) -> Character:
    def names(slot: Slot) -> list[str]:
        return [each.name for each in belongings if each.slot == slot]

    shots: Counter[str] = Counter()
    for each in (x for x in belongings if x.shots is not None and x.slot == "weapons"):
        shots[possession_of(run, each).name] += each.shots or 0
    # "none" would take away a hide's own armour class.
    bare = "none" if character.armour or find_unit(run.catalogue, character.unit).armour else None
    keys = {"armour": next(iter(names("armour")), bare), "shield": next(iter(names("shield")), "none")}
    lists = {"weapons": names("weapons"), "held": names("held"), "items": names("items")}
    left = {"shots": {name: min(999, n) for name, n in shots.items()}, "ammo": None}
    return character.model_copy(update={**keys, **lists, **left, "charges": possessions.USUAL_CHARGES})


def barred(run: CampaignRun, character: Character, held: Possession) -> str:
    """Why the character may not have this, if the book or its body forbids it."""
    name, catalogue = character.name, run.catalogue
    if catalogue.temperaments[find_unit(catalogue, character.unit).temperament].animal:
        return f"{name} has no hands."
    if not (classes := [each.character_class for each in classes_held(character, catalogue)]):
        return ""
    race, who = catalogue.races.get(character.race or ""), f"{name} is {with_article(character.unit)}"
    armour, shields = allowances.allowed_armour(race, classes), allowances.allowed_shields(race, classes)
    if held.armour and armour is not None and held.armour.name not in armour:
        return f"{who}, and cannot wear {held.armour.name}."
    if held.shield and shields is not None and held.shield.name not in shields:
        return f"{who}, and cannot carry {with_article(held.shield.name)}."
    if held.weapon and not held.weapon.shot_from and not allowances.may_wield(classes, held.weapon):
        return f"{who}, and cannot use {with_article(held.weapon.name)}."
    return ""


def with_added(
    run: CampaignRun, belongings: Sequence[Belonging], new: Belonging
) -> tuple[list[Belonging], list[Belonging]]:
    """The list with `new` in use, and the armour or shield that it displaces.

    A weapon goes into the hand if that holds one of its kind, for melee or for shooting, or nothing.
    """
    held = possession_of(run, new)
    new = new.model_copy(update={"slot": (slot := slot_for(held))})
    displaced = [each for each in belongings if each.slot == slot and slot in ("armour", "shield")]
    kept = [each for each in belongings if each not in displaced]
    alike = (
        i for i, x in enumerate(kept) if x.slot == "weapons" and (x.shots is None) == (new.shots is None)
    )
    kept.insert(next(alike, len(kept)) if held.weapon else len(kept), new)
    return kept, displaced


def put_in_stash(run: CampaignRun, *belongings: Belonging) -> None:
    run.state.stash += [each.model_copy(update={"slot": "items"}) for each in belongings]


def held_by(run: CampaignRun, owner: int | None) -> list[Belonging]:
    """`owner` is a member's id, or None for the stash."""
    return list(run.state.stash) if owner is None else belongings_of(run, run.member(owner).character)


def take_from(run: CampaignRun, owner: int | None, belonging: Belonging) -> None:
    if belonging not in (kept := held_by(run, owner)):
        raise CampRefusal(f"The {belonging.name} is no longer there.")
    kept.remove(belonging)
    if owner is None:
        run.state.stash = kept
    else:
        _set(run, run.member(owner), kept)


def check_receiver(run: CampaignRun, receiver: int | None, belonging: Belonging) -> None:
    if receiver is not None:
        member = run.member(receiver)
        if why := barred(run, member.character, possession_of(run, belonging)):
            raise CampRefusal(why)
        if len(held_by(run, receiver)) >= MAX_BELONGINGS:
            raise CampRefusal(f"{member.name} can carry no more than {MAX_BELONGINGS} things.")


def give_to(run: CampaignRun, receiver: int | None, belonging: Belonging) -> None:
    if receiver is None:
        put_in_stash(run, belonging)
        return
    kept, displaced = with_added(run, held_by(run, receiver), belonging)
    _set(run, run.member(receiver), kept)
    put_in_stash(run, *displaced)


def move(run: CampaignRun, belonging: Belonging, owner: int | None, receiver: int | None) -> None:
    """Each is a member's id, or None for the stash. Armour or a shield that it replaces goes to the stash."""
    check_receiver(run, receiver, belonging)
    take_from(run, owner, belonging)
    give_to(run, receiver, belonging)


def take_in_hand(run: CampaignRun, member_id: int, belonging: Belonging) -> None:
    """A weapon becomes the first, and spare armour is put on. A light is taken up, or else put away."""
    held, kept = possession_of(run, belonging), held_by(run, member_id)
    if belonging not in kept:
        raise CampRefusal(f"The {belonging.name} is no longer there.")
    if held.armour or held.shield:
        move(run, belonging, member_id, member_id)
        return
    if not (held.weapon or held.takes_a_hand):
        raise CampRefusal(f"The {held.name} works from the pack.")
    kept.remove(belonging)
    slot = "weapons" if held.weapon else "items" if belonging.slot == "held" else "held"
    kept = [x.model_copy(update={"slot": "items"}) if x.slot == slot == "held" else x for x in kept]
    _set(run, run.member(member_id), [belonging.model_copy(update={"slot": slot}), *kept])


def _set(run: CampaignRun, member: CompanyMember, belongings: Sequence[Belonging]) -> None:
    member.character = with_belongings(run, member.character, belongings)
