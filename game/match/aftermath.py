"""Mapping a figure at the end of a battle back to its `Character`."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from game.battle.battle import Battle
from game.battle.components import Fate, OwnSheet
from game.battle.figure import Figure
from game.battle.inventory import Inventory, Lying
from game.content.catalogue import possessions
from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.items import Possession
from game.content.catalogue.levels import with_levels
from game.content.catalogue.profile import Profile, Recruit
from game.content.catalogue.records import Spell
from game.content.characters.experience import least_experience, with_bonus
from game.content.scenario.character_form import MAX_AMOUNT, MAX_HIT_POINTS, Character
from game.match.outcomes import lasting_conditions


def character_after(
    before: Character,
    recruit: Recruit,
    battle: Battle,
    catalogue: Catalogue,
    experience: int,
    field: list[Lying],
) -> Character:
    """Whether it lives or not. Experience does not raise a level, since that needs training.

    What it takes back from the things on the `field` is removed from that list.
    """
    figure = battle.figure(recruit.name)
    keys = before.file_keys() | {"under": None} | _level_keys(before, figure, experience)
    if not figure.turn_budget:  # turn-based rules use no hit points, spells, gear or conditions
        keys["conditions"] = lasting_conditions(battle, figure)
        keys |= {"hp": hit_points_key(figure)} | gear_keys(before, recruit, battle, catalogue, field)
        if (left := _prepared(battle.spells(figure))) != _prepared(recruit.spells):
            keys["spells"] = left
    return Character.model_validate({key: value for key, value in keys.items() if value is not None})


def recruit_of(battle: Battle, name: str) -> Recruit | None:
    """What a figure was made from, or remade from by a referee. None for one that the rules have made."""
    if battle.has_figure(name) and (sheet := battle.get(battle.figure(name), OwnSheet)):
        return sheet.recruit
    return next((x for force in battle.scenario.forces for x in force.recruits if x.name == name), None)


def spells_cast(recruit: Recruit, battle: Battle) -> list[str]:
    """Those that it had prepared, and has no longer."""
    figure = battle.figure(recruit.name)
    gone = Counter(_prepared(recruit.spells)) - Counter(_prepared(battle.spells(figure)))
    return [] if figure.turn_budget else list(gone.elements())


def _prepared(spells: Sequence[Spell]) -> list[str]:
    return [each.name for each in spells if each.kind == "spell" and not each.item]


def own_profile(figure: Figure) -> Profile:
    return figure.identity.own_profile or figure.profile


def hit_points_key(figure: Figure) -> int | str:
    """Without any that magic has lent. One who has fallen and lives has 1."""
    health, afflictions = figure.health, figure.status.afflictions
    full = max(1, min(MAX_HIT_POINTS, health.full - sum(each.lent for each in afflictions)))
    hp = max(1, health.hp - sum(each.lent - each.spent for each in afflictions))
    return full if hp >= full else f"{hp}/{full}"


def _level_keys(before: Character, figure: Figure, experience: int) -> dict[str, Any]:
    """A drained character goes back to the start of the level that it is left with."""
    drained = figure.health.drained
    now = with_levels(own_profile(figure), drained)
    keys: dict[str, Any] = (
        {"level": now.level_text if now.classes[1:] else now.hit_dice.dice} if drained else {}
    )
    if now.classes and (drained or experience):
        least = least_experience(now.classes)
        had = least if before.xp is None else min(least, before.xp) if drained else before.xp
        keys["xp"] = min(MAX_AMOUNT, had + with_bonus(experience, before, now.classes))
    return keys


def gear_keys(
    before: Character, recruit: Recruit, battle: Battle, catalogue: Catalogue, field: list[Lying]
) -> dict[str, Any]:
    """Only the keys that have changed, so that the rest stay as they were written."""
    figure = battle.figure(recruit.name)
    if not (inventory := battle.get(figure, Inventory)):
        return {}
    owned, ammo = list(inventory.possessions), Counter(figure.gear.ammo)
    if figure.status.fate is not Fate.FLED:
        _take_back(recruit, owned, ammo, field)
    old, new = (_named(each, before, catalogue) for each in (recruit.possessions, owned))
    keys = {key: value for key, value in new.items() if value != old[key]}
    if "armour" in keys:  # a file that names armour must name the shield too
        keys["shield"] = new["shield"]
    shots = {each.name: min(999, ammo[each.name]) for each in owned if each.weapon and not each.weapon.melee}
    if any(number != dict(recruit.ammo).get(title) for title, number in shots.items()):
        alike = len(set(shots.values())) == 1
        keys |= {"ammo": max(shots.values()), "shots": None} if alike else {"ammo": None, "shots": shots}
    return keys | {"gold": min(MAX_AMOUNT, inventory.gold)}


def _take_back(recruit: Recruit, owned: list[Possession], ammo: Counter[str], field: list[Lying]) -> None:
    """Pick up what a spell made it drop, and whatever else it began with and now lacks."""
    had, places = dict(recruit.ammo), {each.name: i for i, each in enumerate(recruit.possessions)}
    for lying in field.copy():
        if not (held := lying.thing.possession):
            continue
        thrown = held.weapon if held.weapon and held.weapon.thrown else None
        began, bundles = (sum(x.name == held.name for x in each) for each in (recruit.possessions, owned))
        lacks = ammo[held.name] < had.get(held.name, 0) if thrown else bundles < began
        if (lacks and not lying.lost_by) or lying.lost_by == recruit.name:
            field.remove(lying)
            ammo[held.name] += lying.thing.amount
            if not thrown or ammo[held.name] > bundles * thrown.ammo:
                owned.insert(places.get(held.name, len(owned)), held)


def _named(owned: Sequence[Possession], form: Character, catalogue: Catalogue) -> dict[str, Any]:
    keys: dict[str, Any] = {"armour": "none", "shield": "none", "weapons": [], "held": [], "items": []}
    for each in owned:
        if (slot := each.slot) in ("armour", "shield"):
            keys[slot] = each.name
        else:
            keys[slot].append(item_key(each, form.charges, catalogue))
    return keys


def item_key(held: Possession, usual_charges: int, catalogue: Catalogue) -> str:
    """As a file writes it, for a figure with so many `charges`."""
    with suppress(ValueError):  # it came from a warband that had its own definitions
        if possessions.find(catalogue, held.name, usual_charges).charges == held.charges:
            return held.name
    return possessions.with_charges(held.name, held.charges)
