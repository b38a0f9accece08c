"""Summoned figures, concentration and illusions."""

import pytest

from game.battle.components import Fate
from game.battle.viewers import view_of
from game.content.files.errors import BadInput
from game.match import referee
from game.match.setup import Match
from game.rules.summoning import MAX_SUMMONED
from game.saves.save_and_load import read_save
from game.text.narration import narrate
from tests.battle.restoring import through_json
from tests.rules.magic.helpers import FAR, after, cleric
from tests.saves.helpers import play_on, played, write_save
from tests.support import IN_SEGMENTS, Game, cast, logged, mage, man, move, rolls, scenario, strike, unit

FRIEND = man("F", (0, 11))


def summoned(game, fighting=True):
    return [each for each in game.battle.figures if each.summoned and (each.fighting or not fighting)]


def rounds(game, number):
    for _ in range(number):
        game.play()
    return game


def phantasm(*red, saves=(), **keys):
    """An ogre that is not there stands at [9, 5]."""
    dice = {"M": {"effect": [3]}, "Summoned ogre 1": {"hit": [20] * 3, "damage": [5] * 3}}
    dice |= {each["name"]: {"save": faces} for each, faces in zip(red, saves, strict=False)}
    return after("phantasmal force", to=(9, 5), red=red, dice=dice, **keys)


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_monsters_come_in_d4_rounds_and_stay_two_more_than_the_level(rules):
    game = after("monster summoning I", to=(9, 5), dice={"M": {"effect": [2, 2, 3, 1]}}, rules=rules)
    assert not summoned(game)
    game.play()
    assert [each.name for each in summoned(game)] == [f"Summoned goblin {n}" for n in (1, 2, 3, 4)]
    assert all(f.side == "Blue" and "summoned" in f.profile.traits for f in summoned(game))
    assert all(map(game.battle.is_player_controlled, summoned(game)))
    rounds(game, 7)
    assert [(each.round, each.vanished) for each in game.log("left")] == [(3 + 7 - 1, True)] * 4


def test_a_snake_comes_for_each_level_and_is_venomous_five_times_the_level_in_100():
    game = after("sticks to snakes", to=(8, 5), caster=cleric, dice={"M": {"effect": [25, 26, 90, 1, 50]}})
    assert sorted(each.profile.unit for each in summoned(game)) == ["snake"] * 3 + ["viper"] * 2


def test_a_side_has_only_so_many_at_a_time():
    game = after("summon shadow", to=(7, 5), own={"level": 25})
    assert len(summoned(game)) == MAX_SUMMONED and game.log("lapse", "M")


def test_the_summoned_keep_no_side_standing():
    game = after("summon shadow", to=(7, 5))
    referee.set_hit_points(game.battle, "M", 0)
    assert game.battle.clock.winners == ("Red",)


def test_their_fall_shakes_nobody():
    game = after("summon shadow", to=(7, 5), blue=[FRIEND | {"hero": False}])
    for each in summoned(game):
        referee.set_hit_points(game.battle, each.name, 0)
    assert not game.play().log("morale") and game.battle.sides["Blue"].losses == 0


def test_dispel_magic_sends_them_away():
    game = Game([mage("M", (5, 5), "summon shadow", "dispel magic")], [FAR])
    game.play(cast("M", "summon shadow", to=(7, 5))).play(cast("M", "dispel magic", to=(7, 5)))
    assert [each.status.fate for each in summoned(game, False)] == [Fate.FLED] * 5


def test_each_corpse_rises_once_and_heroes_are_left_alone():
    orcs = [unit("orc", f"O{x}", (x, 6), hero=x == 7) for x in (5, 6, 7)]
    game = Game([cleric("M", (5, 5), "animate dead", "animate dead")], [*orcs, FAR], {"M": {"effect": [2]}})
    for orc in orcs:
        referee.set_hit_points(game.battle, orc["name"], 0)
    for _ in range(2):
        game.play(cast("M", "animate dead", to=(6, 5))).play()
    assert [(each.name, each.at) for each in summoned(game)] == [
        ("Risen zombie 1", (5, 6)),
        ("Risen zombie 2", (6, 6)),
    ]


def test_a_battle_with_summons_on_their_way_is_restored_whole():
    game = after("monster summoning I", to=(9, 5), dice={"M": {"effect": [2]}})
    game.battle = game.match.resume(through_json(game.battle.snapshot()))
    assert summoned(game.play())


OWN = {
    "units": {"mite": {"hit_dice": "1", "temperament": "savage", "attack": {"name": "nip", "damage": "d2"}}},
    "spells": {
        "swarm": {
            "about": "Mites.",
            "aim": "self",
            "effects": [{"kind": "summon", "dice": "d2+1", "rounds": 3, "summons": {"units": ["mite"]}}],
        }
    },
}


@pytest.mark.parametrize("spell", ["swarm", "sticks to snakes"])
def test_a_save_keeps_the_units_that_a_spell_may_summon(spell, tmp_path):
    sides = [
        {"name": "Blue", "figures": [mage("M", (5, 5), spell)]},
        {"name": "Red", "figures": [man("A", (15, 5), move=1)]},
    ]
    history = played(Match(scenario(sides, **OWN), 1, {"Blue": "warlord"}).with_ai_only(), 0, 1)
    write_save(tmp_path / "a", history)
    loaded = play_on(read_save(tmp_path / "a"), 2)
    assert logged(loaded.battle, "arrive") and loaded.battle.events == play_on(history, 2).battle.events
    write_save(tmp_path / "b", loaded)
    assert read_save(tmp_path / "b").battle.snapshot() == loaded.battle.snapshot()


@pytest.mark.parametrize(
    ("effect", "fault"),
    [
        ({"kind": "summon", "rounds": 1}, "summons: this is missing"),
        ({"kind": "summon", "rounds": 1, "summons": {"units": ["orcc"]}}, 'mean "orc"'),
        ({"kind": "summon", "summons": {"units": ["orc"]}}, "it lasts no time"),
        ({"kind": "hazard", "rounds": 1}, "it does nothing"),
        ({"kind": "damage", "dice": "d4", "in_zone": "anyone"}, "needs a zone to be in"),
    ],
)
def test_a_scenarios_own_spell_is_checked(effect, fault):
    spell = {"about": "Odd.", "aim": "area", "area": {"shape": "wall", "feet": 20}, "effects": [effect]}
    with pytest.raises(BadInput, match=fault):
        scenario([], spells={"odd": spell})


def test_a_wound_sets_an_elemental_on_its_summoner():
    game = after(
        "conjure elemental", to=(12, 5), red=[man("R", (20, 5), "long bow")], dice={"R": {"hit": [20]}}
    )
    while not summoned(game):
        game.play()
    (elemental,) = summoned(game)
    assert elemental.side == "Blue"
    game.play(move("R", 6, 5), strike("R", "M")).play()
    assert elemental.side == "Red" and not game.battle.is_player_controlled(elemental)


@pytest.mark.parametrize("rules", IN_SEGMENTS)
@pytest.mark.parametrize(
    ("orders", "why"),
    [
        ([], None),
        ([move("M", 4, 5)], "it moved"),
        ([cast("M", "shield")], "it did something else"),
        ([move("R", 4, 4), strike("R", "M", using="dagger")], "it was hurt"),
    ],
)
def test_concentration_ends_when_the_caster_moves_acts_or_is_hurt(orders, why, rules):
    caster, foe = mage("M", (5, 5), "phantasmal force", "shield"), man("R", (0, 0), "dagger")
    game = Game([caster], [foe, FAR], {"R": rolls(6, 6, hit=[20, 20]), "Red": rolls(1, 6)}, rules=rules)
    game.play(cast("M", "phantasmal force", to=(15, 5))).play(*orders).play()
    assert [each.why for each in game.log("concentration", on=False)] == [why] * bool(why)
    assert len(summoned(game)) == (not why)


def test_a_players_caster_does_not_hit_back_unbidden():
    game = after("phantasmal force", to=(15, 5), red=[man("R", (5, 6))], dice={"R": {"hit": [1] * 3}})
    assert not game.play().log("concentration", on=False)


def test_spectral_force_lets_its_caster_walk_and_outlasts_concentration_by_three_rounds():
    game = Game([mage("M", (5, 5), "spectral force", "shield")], [FAR])
    game.play(cast("M", "spectral force", to=(9, 5))).play(move("M", 1, 1)).play(cast("M", "shield"))
    assert [each.round for each in rounds(game, 4).log("left")] == [3 + 3]


def test_an_illusion_harms_a_believer_until_a_friend_tells_it_and_then_the_harm_is_undone():
    # A man of under one hit die saves against spells on 19, or on 15 when told.
    game = phantasm(man("A", (10, 5)), man("B", (20, 5)), saves=([18, 14, 15], [19]))
    game.play(strike("Summoned ogre 1", "A"))
    assert game["A"].health.hp < 50
    game.play(move("B", 9, 7), strike("Summoned ogre 1", "A"))
    assert [each.who for each in game.log("disbelief")] == ["B"]
    game.play(strike("Summoned ogre 1", "B"))
    assert (game["A"].health.hp, game["B"].health.hp) == (50, 50)
    assert [each.needed for each in game.log("save", "A")] == [19, 15, 15]


def test_the_mindless_take_no_harm_from_an_illusion_and_tell_nobody():
    game = phantasm(unit("zombie", "Z", (10, 5), hp=20)).play(strike("Summoned ogre 1", "Z"))
    assert game["Z"].health.hp == 20 and not game.log("save")


def test_shadow_monsters_are_a_fifth_as_strong_to_one_who_saves():
    ogre = "Summoned ogre 1"
    dice = {"M": {"effect": [3]}, "A": {"save": [20], "hit": [1] * 3}}
    dice[ogre] = {"hit": [20], "damage": [10], "hit points": [6, 6, 6, 6]}
    game = after("shadow monsters", to=(9, 5), red=[man("A", (10, 5))], dice=dice, own={"level": 7})
    game.play(strike(ogre, "A"), strike("A", ogre))
    assert [each.health.full for each in summoned(game)] == [(24 + 1) // 5]
    assert game["A"].health.hp == 50 - 10 // 5 and game.log("attack", "A")[-1].ac == 10


@pytest.mark.parametrize("fog", [False, True])
def test_nothing_that_a_believer_is_shown_tells_an_illusion_from_a_summoning(fog):
    game = phantasm(man("A", (10, 5)), saves=([1],), options={"fog": fog})
    game.play(strike("Summoned ogre 1", "A"))
    view = view_of(game.battle, "Red")
    seen, _ = view.events()
    shown = [
        *(f"{each!r} {narrate(each)}" for each in seen),
        *(repr(view.components(f)) for f in view.figures),
    ]
    assert "casts a summoning" in " ".join(shown)
    assert not [
        each for each in shown for word in ("phantasm", "illus", "concentrat") if word in each.lower()
    ]
    assert not [each for each in seen if each.name == "save"]
    own, _ = view_of(game.battle, "Blue").events()
    assert [each.spell for each in own if each.name == "cast"] == ["phantasmal force"]
