"""Reads assets/miniatures/, where common.toml explains each field, and picks out the parts for an outfit."""

import functools
import re
from dataclasses import dataclass

from pydantic import BaseModel, ConfigDict

from game.content.files.folders import ASSETS
from game.content.files.toml_folders import merged_toml
from game.window.art.miniatures.outfit import Outfit, Pose
from game.window.art.miniatures.parts import KEY_COLOURS, part_names

PLAIN_WEAPON = "long sword"
HEADWEAR = ("hat", "face")  # the slots that a scenario may fill


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Look(_Section):
    parts: dict[str, str] = {}
    colours: dict[str, str] = {}
    armour: str | None = None


class UnitLook(Look):
    size: float = 1
    build: tuple[float, float] = (1, 1)
    girth: float = 1
    keeps: tuple[str, ...] = ()
    swaps: dict[str, str] = {}
    grip: str | None = None
    unarmed: str = "empty"
    neck: tuple[float, float] = (3, -64)
    portrait: tuple[float, float, float] = (2, -82, 29)
    variants: tuple[Look, ...] = ()
    leader: Look = Look()


class RaceLook(_Section):
    parts: dict[str, str] = {}
    colours: dict[str, str] = {}
    size: float = 1
    build: tuple[float, float] = (1, 1)
    keeps: tuple[str, ...] = ()
    swaps: dict[str, str] = {}
    hats: dict[str, str] = {}

    def applied_to(self, unit: UnitLook) -> UnitLook:
        changes = {"size": unit.size * self.size, "build": self.build, "keeps": unit.keeps + self.keeps}
        return unit.model_copy(update=changes | {"swaps": unit.swaps | self.swaps})


class WeaponLook(_Section):
    parts: dict[str, str] = {}
    grip: str | None = None


class Stance(_Section):
    arm: float = 0
    offarm: float = 0
    head: float = 0
    weapon: float = 0
    reach: float = 1
    slide: float = 0
    lean: float = 0
    crouch: float = 1
    guard: tuple[float, float] = (0, 0)
    nod: tuple[float, float] = (0, 0)
    topple: float = 0
    shift: tuple[float, float] = (0, 0)
    forms: tuple[str, ...] = ()
    behind: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()


class OutfitData(_Section):
    human: UnitLook
    units: dict[str, UnitLook]
    races: dict[str, RaceLook]
    armours: dict[str, dict[str, str]]
    shields: dict[str, dict[str, str]]
    weapons: dict[str, WeaponLook]
    poses: dict[Pose, Stance]
    grips: dict[str, dict[Pose, Stance]]

    def stance(self, pose: Pose, grip: str | None) -> Stance:
        changes = self.grips[grip].get(pose, Stance()) if grip else Stance()
        return self.poses[pose].model_copy(update=changes.model_dump(exclude_unset=True))


@dataclass(frozen=True)
class Costume:
    unit: UnitLook
    parts: dict[str, str]  # slot: file name, without ".svg"
    colours: dict[str, str]
    grip: str | None

    @property
    def portrait(self) -> tuple[float, float, float]:
        """The centre and radius of what a chip shows. The head goes where the build takes the neck."""
        x, y, radius = self.unit.portrait
        (neck_x, neck_y), (width, height) = self.unit.neck, self.unit.build
        return x + neck_x * (width - 1), y + neck_y * (height - 1), radius


@functools.cache
def outfit_data() -> OutfitData:
    return OutfitData.model_validate(merged_toml(ASSETS / "miniatures"))


def costume(outfit: Outfit) -> Costume:
    """Merge in order: a plain human, the unit, its variant, race and gear, and the scenario's look."""
    data = outfit_data()
    unit = data.units.get(outfit.unit, data.human)
    variants = (Look(), *unit.variants)
    variant = unit.leader if outfit.leader else variants[outfit.variant % len(variants)]
    weapon = WeaponLook(grip=unit.unarmed)
    if outfit.weapon:
        weapon = data.weapons.get(outfit.weapon, data.weapons[PLAIN_WEAPON])

    armour = outfit.armour if outfit.armour in data.armours else variant.armour or unit.armour
    gear = data.armours[armour or "none"] | data.shields.get(outfit.shield or "", {}) | weapon.parts
    chosen = data.human.parts | unit.parts | variant.parts
    colours = data.human.colours | unit.colours | variant.colours
    race = data.races.get(dict(outfit.look).get("race", ""))
    if race and chosen["head"] == data.human.parts["head"]:  # a race's features fit no other head
        unit = race.applied_to(unit)
        chosen |= race.parts | {"hat": race.hats.get(chosen["hat"], chosen["hat"])}
        colours |= race.colours
    chosen |= {slot: part for slot, part in gear.items() if slot not in unit.keeps}

    # A mistake in a scenario's look should not stop a battle, so invalid entries are ignored.
    for slot, value in outfit.look:
        drawn = value == "none" or f"{slot}_{value}" in part_names()
        if slot in KEY_COLOURS and re.fullmatch("#[0-9a-fA-F]{6}", value):
            colours[slot] = value
        elif slot in HEADWEAR and slot not in unit.keeps and drawn:
            chosen[slot] = value

    chosen["offarm"] = chosen["arm"]
    files = {slot: f"{slot}_{part}" for slot, part in chosen.items() if part != "none"}
    parts = {slot: unit.swaps.get(file, file) for slot, file in files.items()}
    return Costume(unit, parts, colours, unit.grip or weapon.grip)


def look_of(outfit: Outfit) -> dict[str, str]:
    """Every colour, hat and face that the outfit shows, as a scenario would name them."""
    worn = costume(outfit)
    colours = {slot: shades[1] for slot, shades in KEY_COLOURS.items() if slot != "side"} | worn.colours
    free = [slot for slot in HEADWEAR if slot not in worn.unit.keeps]
    return colours | {slot: worn.parts.get(slot, "_none").partition("_")[2] for slot in free}


def fixed_look(unit: str, variant: int, race: str | None = None) -> dict[str, str]:
    """The overrides that keep a figure as this variant, whichever variant a battle gives it."""
    outfit = Outfit(unit, variant=variant, look=(("race", race),) if race else ())
    kind = costume(outfit).unit
    varied = {slot for look in (*kind.variants, kind.leader) for slot in look.parts | look.colours}
    return {slot: value for slot, value in look_of(outfit).items() if slot in varied}
