"""Dropping, picking up, handing over, wearing and holding."""

from dataclasses import replace

import pytest

from game.battle.components import Life
from game.battle.inventory import Inventory
from game.battle.orders import Act, Forfeit, Refused, Verb
from game.battle.view import SecretError
from game.battle.viewers import view_of
from game.content.files.errors import BadInput
from game.content.scenario.script import parse_script
from game.match.history import BattleHistory
from game.match.outcomes import outcomes_of
from game.match.setup import Match
from game.rules.attack import front_ac
from game.rules.inventory.transfers import drop_held
from game.saves.save_and_load import read_save, save_bytes
from game.text.narration import narrate
from tests.battle.restoring import through_json
from tests.rules.test_dying import idle, put_down, troll_down
from tests.support import IN_SEGMENTS, Game, cast, man, move, rolls, scenario, shoot, strike, unit

POTION, RING = "potion of healing", "lucky ring"
DEFINED = {"items": {'"lucky ring"': {"use": "worn", "worn_on": "finger", "protection": 2}}}
FOE = man("Foe", (28, 10))


def do(who, verb, thing=None, *targets, **keys):
    return Act(who, Verb(verb), targets, thing, **keys)


def pair(*weapons, rules="revised", **keys):
    return Game(
        [man("Ann", (5, 5), *weapons, **keys), man("Bo", (6, 5), "club")], [FOE], rules=rules, **DEFINED
    )


def titles(figure):
    return [each.title for each in figure.profile.weapons]


def on_mat(state):
    return [(each.thing.title, each.at) for each in state.lying]


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_a_dropped_sword_and_ring_serve_whoever_picks_them_up(rules):
    game = pair("long sword +1", "dagger", items=[RING], rules=rules)
    assert front_ac(game["Ann"]) == 8
    game.play(do("Ann", "drop", "long sword"), do("Ann", "drop", RING))
    assert (front_ac(game["Ann"]), titles(game["Ann"])) == (10, ["dagger", "fist"])
    game.play(do("Bo", "take", RING)).play(do("Bo", "take", "long sword +1"))
    assert (front_ac(game["Bo"]), game["Bo"].gear.in_hand.plus, on_mat(game.battle)) == (8, 1, [])


def test_dropping_takes_no_action_and_can_be_taken_back():
    game = Game([man("Ann", (5, 5), gold=7)], [man("Foe", (6, 5))])
    assert not game.play(do("Ann", "drop", "gold"), Forfeit("Ann")).log("drop")
    game.play(strike("Ann", "Foe"), do("Ann", "drop", "gold"))
    assert game.log("attack", "Ann") and on_mat(game.battle) == [("7 gold", (5, 5))]


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_a_thrown_spear_lands_by_its_target_and_can_be_thrown_again(rules):
    game = Game([man("Ann", (5, 5), "spear")], [man("Foe", (9, 5))], {"Ann": rolls(hit=10)}, rules=rules)
    assert on_mat(game.play(shoot("Ann", "Foe")).battle) == [("spear", (9, 5))]
    game.play(move("Foe", 12, 5)).play(do("Ann", "take", "spear"), move("Ann", 8, 5))
    assert (game["Ann"].gear.ammo, game["Ann"].gear.in_hand.name) == ({"spear": 1}, "spear")
    assert on_mat(game.play(shoot("Ann", "Foe")).battle) == [("spear", (12, 5))]


def test_darts_are_neither_made_nor_lost():
    game = Game([man("Ann", (5, 5), "dart")], [man("Foe", (9, 5))]).play(shoot("Ann", "Foe"))
    idle(game.play(move("Foe", 28, 5), Forfeit("Ann"))).play(do("Ann", "take", to=(9, 5)), move("Ann", 8, 5))
    assert game["Ann"].gear.ammo == {"dart": 9} and outcomes_of(game.battle)["Ann"].items == (
        "leather",
        "dart",
    )


def test_a_potion_handed_over_is_drunk_once_by_the_friend():
    game = pair(items=[POTION]).play(do("Ann", "give", POTION, "Bo"))
    assert not game.battle.spells(game["Ann"]) and "Red" not in game.log("give")[0].witnesses
    game.play(cast("Bo", POTION))
    with pytest.raises(Refused, match="has no potion"):
        game.give(do("Bo", "give", POTION, "Ann"))


def test_a_wand_keeps_its_charges():
    wand = "wand of magic missiles"
    game = Game([man("Ann", (5, 5), items=[wand], charges=6), man("Bo", (6, 5))], [man("Foe", (9, 5))])
    game.play(cast("Ann", wand, "Foe")).play(do("Ann", "give", wand, "Bo"))
    assert len(game.battle.spells(game["Bo"])) == 2  # each use takes two


def test_a_search_takes_all_but_armour_and_a_foe_cannot_look_first():
    red = [man("Orc", (6, 5), "club", armour="chain mail", items=[POTION], gold=12), FOE]
    game = put_down(Game([man("Ann", (5, 5), gold=1)], red), "Orc", -10)
    with pytest.raises(SecretError):
        game.view().get(game["Orc"], Inventory)
    ann = outcomes_of(game.play(do("Ann", "take", None, "Orc")).battle)["Ann"]
    assert (ann.items, ann.gold) == (("leather", "long sword", "club", POTION), 13)
    assert "finds nothing" in str(narrate(game.play(do("Ann", "take", None, "Orc")).log("take")[-1]))


def test_a_held_torch_rules_out_a_shield_and_a_two_handed_weapon():
    game = pair("two-handed sword", "club", held=["torch"], shield="small shield")
    assert (game["Ann"].profile.light, front_ac(game["Ann"]), titles(game["Ann"])) == (
        40,
        10,
        ["club", "fist"],
    )
    with pytest.raises(Refused, match="needs both hands"):
        game.give(strike("Ann", "Foe", using="two-handed sword"))
    game.play(do("Ann", "stow", "torch"))
    assert (game["Ann"].profile.light, front_ac(game["Ann"]), len(titles(game["Ann"]))) == (0, 9, 3)
    assert game.play(do("Ann", "equip", "torch"))["Ann"].profile.light == 40


def test_a_plain_light_takes_no_hand():
    ann = pair(light=40, shield="small shield")["Ann"]
    assert (ann.profile.light, front_ac(ann)) == (40, 9)


def test_only_a_light_can_be_held():
    with pytest.raises(BadInput, match="not a light to hold"):
        pair(held=["mace"])


def test_a_dropped_torch_lights_its_place_and_things_are_seen_only_in_sight():
    sides = [man("Ann", (5, 5), held=["torch"])], [man("Foe", (28, 5), gold=5)]
    game = Game(*sides, options={"fog": True})
    game.match = replace(game.match, scenario=replace(game.match.scenario, dark=True))
    game.battle = game.match.start()
    game.battle.advance()
    game.play(do("Ann", "drop", "torch"), do("Foe", "drop", "gold"), move("Ann", 18, 5))
    view = view_of(game.battle, "Blue")
    assert (5, 5) in view.fog_info.in_sight and (20, 5) not in view.fog_info.in_sight
    assert on_mat(view) == [("torch", (5, 5))]
    assert on_mat(game.match.resume(through_json(game.battle.snapshot()))) == on_mat(game.battle)


def test_a_torch_burns_a_fallen_troll_and_falls_with_its_bearer():
    game = troll_down(-1, man("Ann", (5, 5), held=["torch"]))
    game.battle.set_control("Blue", "instinct")
    assert idle(game)["Troll"].life is Life.DEAD
    assert on_mat(put_down(game, "Ann", 0).battle) == [("torch", (5, 5))]


def test_armour_stays_on():
    with pytest.raises(Refused, match="too long"):
        pair(armour="chain mail").give(do("Ann", "drop", "chain mail"))


@pytest.mark.parametrize("rules", IN_SEGMENTS)
@pytest.mark.parametrize("level", ["instinct", "veteran", "warlord"])
def test_the_ai_recovers_its_sword(rules, level):
    game = Game([man("Ann", (5, 5))], [man("Foe", (6, 5))], rules=rules).give(strike("Ann", "Foe"))
    assert drop_held(game.battle, game["Ann"]) and not game.battle.plan(game["Ann"]).act
    game.battle.set_control("Blue", level)
    assert idle(game)["Ann"].gear.in_hand.name == "long sword"


def test_the_ai_fetches_a_weapon_that_will_do_harm():
    blue = [man("Ann", (5, 5)), man("Bo", (2, 5), "dagger +1")]
    game = put_down(Game(blue, [unit("wight", "Wight", (28, 5))]), "Bo", -10)
    game.battle.set_control("Blue", "instinct")
    assert idle(game)["Ann"].gear.in_hand.title == "dagger +1"


def test_the_ai_passes_a_potion_to_a_friend_near_death():
    game = pair(items=[POTION])
    game["Bo"].health.hp = 3
    game.battle.delegate(game["Ann"], True)
    assert idle(game).log("give", "Ann", target="Bo")


def test_a_script_has_the_words():
    sides = [{"name": "Blue", "figures": [man("Ann", (5, 5), gold=3), man("Bo", (6, 5))]}]
    setting = scenario([*sides, {"name": "Red", "figures": [FOE]}])
    text = """orders = [
        { round = 1, who = "Ann", do = "drop", with = "gold" },
        { round = 1, segment = 2, who = "Bo", do = "take", with = "gold" },
        { round = 2, who = "Bo", do = "give", with = "gold", target = "Ann" },
    ]"""
    battle = Match(setting, script=parse_script(text, "test", setting)).start()
    battle.advance(2)
    told = [str(narrate(each)) for each in battle.events if each.name in ("drop", "take", "give")]
    assert told == ["Ann drops the 3 gold", "Bo picks up the 3 gold", "Bo gives the 3 gold to Ann"]


def test_a_save_keeps_things_and_their_events(tmp_path):
    sides = [{"name": "Blue", "figures": [man("Ann", (5, 5), held=["torch"], gold=3), man("Bo", (6, 5))]}]
    match = Match(scenario([*sides, {"name": "Red", "figures": [FOE]}]), options={"fog": True})
    history = BattleHistory(match)
    history.step()
    drop_held(history.battle, history.battle.figure("Ann"))
    history.step()
    (path := tmp_path / "things.tbsave").write_bytes(save_bytes(history, "things", ""))
    saved = read_save(path).battle
    assert on_mat(view_of(saved, "Blue")) == [("long sword", (5, 5)), ("torch", (5, 5))]
    assert saved.events == history.battle.events and saved.get(saved.figure("Ann"), Inventory).gold == 3
