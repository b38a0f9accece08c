"""What a class gains as it rises, and what an evil cleric makes of the undead."""

from fractions import Fraction

import pytest

from game.board.paths import path_length
from game.rules.special_attacks import chance_of
from tests.battle.restoring import through_json
from tests.rules.magic.helpers import FAR, after, caster, cleric, left, odds, put, under
from tests.support import IN_SEGMENTS, Game, cast, field, man, rolls, unit


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_an_evil_cleric_commands_what_another_would_destroy_and_spares_its_own(rules):
    """At level 6 a skeleton is D, and a ghoul is T."""
    blue = [cleric("M", (5, 5), level=6, traits=["evil"]), unit("zombie", "Own", (5, 6))]
    red = [unit("skeleton", "S", (9, 5)), unit("ghoul", "G", (9, 7)), FAR]
    game = Game(blue, red, {"M": {"effect": [1, 12]}}, rules=rules)
    assert odds(game, cast("M", "turn undead"))["Command S"] == 1
    game.play(cast("M", "turn undead"))
    assert (game["S"].side, game["S"].able, under(game, "G"), under(game, "Own")) == (
        "Blue",
        True,
        ["turned"],
        [],
    )
    assert [each.result for each in game.log("turning")] == ["commanded", "turned"]
    assert through_json(game.battle.snapshot()) == game.battle.snapshot()


@pytest.mark.parametrize(
    ("level", "theme", "feet"), [(2, "forest", 20), (3, "forest", 10), (3, "dungeon", 20)]
)
def test_a_druid_of_level_3_keeps_its_speed_in_undergrowth(level, theme, feet):
    game = Game(
        [unit("druid", "D", (5, 5), level=level)], [FAR], rows=field(rough=[(6, 5), (7, 5)]), theme=theme
    )
    assert path_length(game.battle.board, (5, 5), [(6, 5), (7, 5)], 1, game["D"].gait) == feet


@pytest.mark.parametrize(("level", "charmed"), [(6, True), (7, False)])
def test_a_druid_of_level_7_ignores_a_woodland_charm(level, charmed):
    lure = {"about": "A dryad's.", "aim": "foes", "range": 60, "counts_as": ["woodland charm"]}
    lure["effects"] = [{"kind": "condition", "condition": "charmed", "rounds": 9}]
    game = after("lure", "D", red=[unit("druid", "D", (9, 5), level=level)], spells={"lure": lure})
    assert (game["D"].side == "Blue") == charmed


@pytest.mark.parametrize(("level", "uses"), [(1, 1), (5, 1), (6, 2), (11, 3)])
def test_a_paladin_cures_disease(level, uses):
    game = put(Game([unit("paladin", "M", (5, 5), level=level), man("F", (6, 5))], [FAR]), "F", "rotting")
    game.play(cast("M", "cleansing touch", "F"))
    assert "rotting" not in under(game, "F") and left(game).count("cleansing touch") == uses - 1


@pytest.mark.parametrize(("kind", "level", "cured"), [("cleric", 11, 0), ("cleric", 12, 1), ("druid", 12, 0)])
def test_only_a_cleric_of_level_12_cures_lycanthropy(kind, level, cured):
    game = Game([caster(kind)("M", (5, 5), "cure disease", level=level), man("F", (6, 5))], [FAR])
    put(game, "F", "moon-cursed").play(cast("M", "cure disease", "F"))
    for _ in range(10):
        game.play()
    assert game.log("cast", "M") and ("moon-cursed" not in under(game, "F")) == cured


def thief(level, **dice):
    items = ["scroll of magic missile", "scroll of bless"]
    return Game([unit("thief", "M", (5, 5), level=level, int=13, items=items)], [man("Z", (9, 5))], dice)


def test_a_thief_reads_only_arcane_scrolls_and_only_from_level_10():
    assert (left(thief(9)), left(thief(10))) == ([], ["scroll of magic missile"])


@pytest.mark.parametrize(("roll", "works"), [(55, True), (56, False)])
def test_a_thief_reads_at_the_chance_to_learn_a_spell(roll, works):
    game, read = thief(10, M=rolls(1, effect=roll)), cast("M", "scroll of magic missile", "Z")
    assert odds(game, read)["It works"] == Fraction(55, 100)
    assert (bool(game.play(read).log("damage", "Z")), left(game)) == (works, [])


@pytest.mark.parametrize(("race", "chance"), [("human", 100), ("half-elf", 70), ("elf", 10)])
def test_elves_resist_a_charming_touch_as_they_do_a_spell(race, chance):
    game = Game([unit("fighter", "F", (5, 5), race=race)], [unit("harpy", "H", (29, 5))])
    assert chance_of(game["H"].profile.weapons[-1].rider, game["F"]) == chance
