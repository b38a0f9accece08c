import itertools

import numpy as np
import pygame
import pytest

from game.content.files.folders import ASSETS
from game.content.files.toml_folders import merged_toml
from game.content.scenario.figure_factory import headwear_names
from game.window.art.image_cache import ImageCache
from game.window.art.miniatures import MiniatureRenderer, Outfit, Pose
from game.window.art.miniatures.bases import SIDE_STYLES
from game.window.art.miniatures.outfit_data import HEADWEAR, costume, fixed_look, outfit_data
from game.window.art.miniatures.paint import FigureJob
from game.window.art.miniatures.paper_doll import SLOTS, layers
from game.window.art.miniatures.parts import bounds, part_names

CATALOGUE = outfit_data()
FIGHTER = Outfit("fighter", "battle axe", "chain mail", "medium shield")
FEET = (120, 150)
PEOPLE = [unit for unit in CATALOGUE.units if costume(Outfit(unit)).parts["head"] == "head_human"]
DRAGONS = [f"{colour} dragon" for colour in ("white", "black", "green", "blue", "red")]


class SlowImageCache(ImageCache):
    """Paints nothing until told to."""

    def __init__(self):
        super().__init__(background=False, cache=None)
        self.orders, self.background = set(), True

    def get(self, job):
        self.orders.add(job)
        return self.peek(job)

    def finish(self):
        for job in self.orders:
            self.get_now(job)


@pytest.fixture(scope="module")
def miniatures():
    return MiniatureRenderer(ImageCache(background=False, cache=None))


def drawn(miniatures, outfit=FIGHTER, square=40, side=0, **how):
    screen = pygame.Surface((240, 220), pygame.SRCALPHA)
    miniatures.draw(screen, outfit, FEET, square, side=side, **how)
    return screen


def pixels(surface):
    return pygame.image.tobytes(surface, "RGBA")


def solid(surface):
    return surface.get_bounding_rect(200)


def all_differ(surfaces):
    pictures = [pixels(surface) for surface in surfaces]
    return len(set(pictures)) == len(pictures) > 1


def looks_of(unit):
    variants = [Outfit(unit, variant=n) for n in range(len(CATALOGUE.units[unit].variants) + 1)]
    return [*variants, Outfit(unit, leader=True)]


def of_race(race, unit="fighter", armour=None, **look):
    return Outfit(unit, armour=armour, look=(("race", race), *look.items()))


def thumbnail(outfit):
    """Flat colours at about the size of the mat's ordinary zoom, as red, green, blue and opacity."""
    picture = pygame.Surface((80, 80), pygame.SRCALPHA)
    FigureJob(outfit, Pose.STAND, 24).sketch().draw(picture, 40, 70)
    return np.frombuffer(pixels(picture), np.uint8).reshape(-1, 4).astype(np.int16)


def near_twins(outfits):
    """The pairs that match in more than two thirds of the pixels that either covers."""
    pictures = np.array([thumbnail(outfit) for outfit in outfits])
    pictures = pictures[:, pictures[..., 3].any(0)]
    covered, twins = pictures[..., 3] > 127, []
    for i, outfit in enumerate(outfits):
        either = covered[:i] | covered[i]
        same = either & (abs(pictures[:i] - pictures[i]).max(2) < 40)
        twins += [(outfits[j], outfit) for j in np.flatnonzero(same.sum(1) > either.sum(1) * 2 / 3)]
    return twins


def test_every_part_that_is_named_exists():
    outfits = [outfit for unit in CATALOGUE.units for outfit in looks_of(unit)]
    outfits += [of_race(race, unit) for race in CATALOGUE.races for unit in PEOPLE]
    for unit in CATALOGUE.units:
        outfits += [Outfit(unit, weapon=name) for name in CATALOGUE.weapons]
        outfits += [Outfit(unit, armour=name) for name in CATALOGUE.armours]
        outfits += [Outfit(unit, shield=name) for name in CATALOGUE.shields]
    for worn in map(costume, outfits):
        assert set(worn.parts.values()) <= part_names()
        assert set(worn.parts) <= set(SLOTS)
        assert worn.grip is None or worn.grip in CATALOGUE.grips


def test_no_part_reaches_the_edge_of_its_view_box():
    inside = pygame.Rect(-99, -159, 198, 198)
    assert [part for part in part_names() if not inside.contains(bounds(part))] == []


@pytest.mark.parametrize(
    ("field", "names"),
    [("weapon", CATALOGUE.weapons), ("armour", CATALOGUE.armours), ("shield", CATALOGUE.shields)],
)
def test_every_piece_of_gear_looks_different(miniatures, field, names):
    assert all_differ(drawn(miniatures, Outfit("fighter", **{field: name})) for name in names)


def test_every_variant_and_leader_looks_different():
    for unit in CATALOGUE.units:
        dolls = ["".join(layer.shapes() for layer in layers(each, Pose.STAND)) for each in looks_of(unit)]
        assert len(set(dolls)) == len(dolls), unit


def test_no_two_units_are_nearly_the_same_picture():
    assert near_twins([Outfit(unit) for unit in CATALOGUE.units]) == []


def test_the_measure_finds_a_figure_that_has_only_changed_its_beard():
    assert near_twins([Outfit("fighter"), Outfit("fighter", look=(("face", "none"),))])


@pytest.mark.parametrize("armour", ["none", "plate mail"])
@pytest.mark.parametrize("unit", ["fighter", "magic-user", "assassin"])
def test_every_race_looks_different_even_in_a_great_helm(unit, armour):
    outfits = [of_race(race, unit, armour, hat="greathelm") for race in ("human", *CATALOGUE.races)]
    assert len({thumbnail(outfit).tobytes() for outfit in outfits}) == len(outfits)


def test_the_short_races_are_short(miniatures):
    races = ["halfling", "dwarf", "elf", "human", "half-orc"]
    heights = [miniatures.height(of_race(race, hat="none"), 80) for race in races]
    assert heights == sorted(set(heights))


@pytest.mark.parametrize("race", CATALOGUE.races)
def test_a_portrait_follows_the_head_of_each_race(race):
    def offset(outfit):
        (head,) = (layer for layer in layers(outfit, Pose.STAND) if layer.slot == "head")
        return tuple(head.matrix[:2, 2] - costume(outfit).portrait[:2])

    assert offset(of_race(race)) == pytest.approx(offset(Outfit("fighter")))


def test_a_users_look_wins_over_the_race():
    assert costume(of_race("dwarf")).parts["face"] == "face_plaited"
    assert "face" not in costume(of_race("dwarf", face="none")).parts
    worn = costume(of_race("elf", hat="nasal", skin="#112233"))
    assert (worn.parts["hat"], worn.colours["skin"]) == ("hat_nasal", "#112233")


def test_a_fixed_look_keeps_what_the_race_gives():
    assert costume(of_race("half-orc", **fixed_look("fighter", 0, "half-orc"))) == costume(
        of_race("half-orc")
    )


def test_a_halfling_is_barefoot_in_any_armour():
    legs = {costume(of_race("halfling", armour=armour)).parts["legs"] for armour in CATALOGUE.armours}
    assert legs == {"legs_barefoot"}


def test_a_race_leaves_a_monster_alone():
    assert costume(of_race("elf", "wolf")) == costume(Outfit("wolf"))


def test_the_lists_of_hats_and_faces_hold_only_what_a_person_can_wear():
    orcs = [*looks_of("orc"), *looks_of("hobgoblin")]  # their helmets fit a human head
    people = [outfit for unit in PEOPLE for outfit in looks_of(unit)] + list(map(of_race, CATALOGUE.races))
    worn = {part for outfit in people + orcs for part in costume(outfit).parts.values()}
    assert {f"{slot}_{name}" for slot in HEADWEAR for name in headwear_names(slot)[1:]} <= worn


def test_every_unit_in_the_catalogue_has_a_miniature():
    catalogue = merged_toml(ASSETS / "catalogue")
    assert {row.get("looks_like", name) for name, row in catalogue["units"].items()} <= set(CATALOGUE.units)


def test_every_race_and_weapon_in_the_catalogue_is_drawn():
    catalogue = merged_toml(ASSETS / "catalogue")
    assert set(catalogue["races"]) == {"human", *CATALOGUE.races}
    drawn_as = {row.get("looks_like", name) for name, row in catalogue["weapons"].items()}
    assert drawn_as <= set(CATALOGUE.weapons)


def test_no_unit_is_merely_another_recoloured():
    shapes = {frozenset(costume(Outfit(unit)).parts.values()) for unit in CATALOGUE.units}
    assert len(shapes) == len(CATALOGUE.units)


@pytest.mark.parametrize("outfit", [FIGHTER, Outfit("wolf"), Outfit("thief", "long bow")])
def test_every_pose_looks_different(miniatures, outfit):
    assert all_differ(drawn(miniatures, outfit, pose=pose) for pose in Pose)


@pytest.mark.parametrize("unit", CATALOGUE.units)
def test_every_unit_takes_every_pose(unit):
    dolls = [layers(Outfit(unit), pose) for pose in Pose]
    assert len({"".join(layer.shapes() for layer in doll) for doll in dolls}) == len(Pose)


@pytest.mark.parametrize("unit", CATALOGUE.units)
def test_a_portrait_is_centred_on_the_head(unit):
    (head,) = (layer for layer in layers(Outfit(unit), Pose.STAND) if layer.slot == "head")
    assert head.box(1).collidepoint(costume(Outfit(unit)).portrait[:2])


@pytest.mark.parametrize("unit", ["hell hound", "winter wolf", "chimera", *DRAGONS])
def test_breath_shows_when_it_is_cast(unit):
    assert any(layer.part.endswith("_breathing") for layer in layers(Outfit(unit), Pose.CAST))


@pytest.mark.parametrize("unit", ["gelatinous cube", "black pudding", "water elemental", "earth elemental"])
def test_a_formless_monster_falls_in_a_heap(unit):
    (heap,) = layers(Outfit(unit), Pose.DOWN)
    assert heap.part.endswith("_melted")


def test_a_clawed_monster_can_still_take_up_a_weapon():
    assert costume(Outfit("troll")).grip == "claws"
    armed = costume(Outfit("troll", "spear"))
    assert (armed.grip, armed.parts["weapon"]) == ("thrust", "weapon_spear")


def test_every_side_and_facing_looks_different(miniatures):
    assert all_differ(drawn(miniatures, side=side) for side in range(len(SIDE_STYLES)))
    assert all_differ(drawn(miniatures, square=36, facing=facing) for facing in (None, *range(8)))


def test_unknown_names_give_a_plain_human_with_a_sword():
    odd = Outfit("snark", "spetum", "tin", "door", look=(("hat", "fez"), ("cloth", "red"), ("arm", "bone")))
    assert costume(odd) == costume(Outfit("anyone", "long sword"))


def test_armour_is_the_units_own_unless_named():
    assert costume(Outfit("orc")).parts["armour"] == "armour_studded"
    assert "armour" not in costume(Outfit("orc", armour="none")).parts


def test_a_scenario_can_change_colours_and_headwear():
    worn = costume(Outfit("fighter", look=(("cloth", "#112233"), ("hat", "hood"), ("face", "none"))))
    assert (worn.colours["cloth"], worn.parts["hat"]) == ("#112233", "hat_hood")
    assert "face" not in worn.parts


def test_a_wolf_wears_and_holds_nothing():
    wolf = Outfit("wolf", "long bow", "plate mail", "large shield", look=(("hat", "hood"),))
    assert [layer.slot for layer in layers(wolf, Pose.STAND)] == ["body", "head"]


def test_a_figure_that_surrenders_is_unarmed():
    assert not {"weapon", "shield"} & {layer.slot for layer in layers(FIGHTER, Pose.SURRENDER)}


def test_the_fallen_have_no_base_or_pointer(miniatures):
    fallen = drawn(miniatures, pose=Pose.DOWN)
    assert pixels(fallen) == pixels(drawn(miniatures, pose=Pose.DOWN, side=1, facing=2))


@pytest.mark.parametrize("unit", ["fighter", "kobold", "ogre", "wolf"])
def test_height_reaches_the_top_of_the_head(miniatures, unit):
    top = solid(drawn(miniatures, Outfit(unit), 64)).top
    assert miniatures.height(Outfit(unit), 64) == pytest.approx(FEET[1] - top, abs=3)


def test_lift_flip_tilt_and_span_move_the_figure(miniatures):
    still = solid(drawn(miniatures))
    assert solid(drawn(miniatures, lift=9)).top == still.top - 9
    assert solid(drawn(miniatures, flip=True)).left == pytest.approx(2 * FEET[0] - still.right, abs=1)
    assert solid(drawn(miniatures, tilt=80)).right > still.right
    assert solid(drawn(miniatures, span=2)).contains(still.inflate(8, 8))


def test_flash_and_fade_leave_no_trace(miniatures):
    before = pixels(drawn(miniatures))
    assert min(drawn(miniatures, flash=1).get_at((FEET[0], FEET[1] - 25))) > 250
    assert not drawn(miniatures, fade=1, facing=0).get_bounding_rect()
    assert pixels(drawn(miniatures)) == before


@pytest.mark.parametrize("square", [12, 192])
def test_the_smallest_and_largest_squares(miniatures, square):
    assert solid(drawn(miniatures, Outfit("kobold"), square)).width >= 0.8 * square


def test_a_sketch_stands_in_until_the_painting_arrives(miniatures):
    image_cache = SlowImageCache()
    waiting = MiniatureRenderer(image_cache, clock=lambda: 0)
    sketch, fine = drawn(waiting), drawn(miniatures)
    assert pixels(sketch) != pixels(fine)
    assert solid(sketch).top == pytest.approx(solid(fine).top, abs=3)

    image_cache.finish()
    assert pixels(drawn(waiting)) == pixels(fine)
    assert pixels(drawn(waiting, pose=Pose.STRIKE)) == pixels(fine)
    assert pixels(drawn(waiting, pose=Pose.DOWN)) != pixels(fine)


def test_every_figure_is_sketched_even_when_a_frames_spare_time_is_spent():
    ticks = itertools.count(step=0.002)
    waiting = MiniatureRenderer(SlowImageCache(), clock=lambda: next(ticks))
    assert all_differ(drawn(waiting, Outfit(unit)) for unit in ("fighter", "wolf", "orc"))


def test_a_figure_keeps_its_look_at_a_new_size_when_there_is_no_time(miniatures):
    ticks = itertools.count(step=0.002)
    hurried = MiniatureRenderer(image_cache := SlowImageCache(), clock=lambda: next(ticks))
    image_cache.get_now(FigureJob(FIGHTER, Pose.STAND, 40))
    drawn(hurried)
    stretched, fine = drawn(hurried, square=60), drawn(miniatures, square=60)
    assert pixels(stretched) != pixels(fine)
    assert tuple(solid(stretched)) == pytest.approx(tuple(solid(fine)), abs=3)


def test_a_chip_shows_its_figure_before_the_portrait_is_painted():
    waiting = MiniatureRenderer(SlowImageCache())
    assert all_differ(waiting.chip(Outfit(unit), 18, 0) for unit in ("fighter", "wolf", "orc"))


def test_chips_show_the_unit_and_the_side(miniatures):
    chips = [miniatures.chip(Outfit(unit), 18, 0) for unit in CATALOGUE.units]
    chips += [miniatures.chip(None, 18, side) for side in range(len(SIDE_STYLES))]
    chips.append(MiniatureRenderer(SlowImageCache()).chip(FIGHTER, 18, 0))
    assert all_differ(chips)
    for chip in chips:
        assert solid(chip).center == pytest.approx(chip.get_rect().center, abs=1)
