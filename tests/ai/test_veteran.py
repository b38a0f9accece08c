"""What `veteran` does that `instinct` does not."""

import pytest

from game.ai import instinct, levels, veteran
from game.battle.components import Nerve, Phase
from game.battle.orders import Act, Forfeit, Go, Verb
from game.battle.viewers import view_of
from game.match.setup import Match
from game.rules import reach
from game.rules.balanced.turn_budget import budget_of
from tests.ai import exploits
from tests.ai.arena import FIELD, figure, logged, post, reasons, scenario, wall_with_door
from tests.ai.goal_scenarios import MISSIONS, RULES, fought, mission
from tests.benchmarks import tournament

BLOWS_ONLY = "options = { manoeuvres = false }"
in_segments = pytest.mark.parametrize("rules", ["revised", "classic"])


def fighter(name, at, **more):
    return figure(name, "fighter", at, **{"level": 3, "hp": 20, "weapons": ["long sword"], **more})


def begin(a, b, rules, seed=0, foe="instinct", **keys):
    return Match(scenario(a, b, rules=rules, **keys), seed, {"A": "veteran", "B": foe}).start()


def fight(a, b, rules, rounds=1, **keys):
    battle = begin(a, b, rules, **keys)
    battle.advance(rounds)
    return battle


def declared(a, b, rules, who="Ann", mind=veteran, kind=Act, **keys):
    battle = begin(a, b, rules, **keys)
    while battle.clock.phase is not Phase.DECLARE:
        battle.step()
    orders = mind.think(view_of(battle, "A"), battle.figure(who))
    return next((each for each in orders if isinstance(each, kind)), None)


@in_segments
def test_it_strikes_the_foe_whom_it_can_soonest_fell_and_not_the_nearest(rules):
    a, b = [fighter("Ann", [5, 5])], [fighter("Hale", [6, 5]), fighter("Hurt", [5, 7], hp=4)]
    assert declared(a, b, rules).targets == ("Hurt",)
    assert declared(a, b, rules, mind=instinct).targets == ("Hale",)


@in_segments
def test_of_two_with_the_same_hit_points_it_strikes_the_more_dangerous(rules):
    b = [fighter("Mild", [6, 5], weapons=["dagger"]), fighter("Wild", [4, 5], weapons=["halberd"], str=18)]
    assert declared([fighter("Ann", [5, 5])], b, rules).targets == ("Wild",)


@in_segments
def test_friends_focus_their_blows(rules):
    a = [fighter(name, [5, y], hp=200) for name, y in (("Ann", 4), ("Bo", 5), ("Cy", 6))]
    b = [fighter(name, [6, y], hp=hp) for name, y, hp in (("Xan", 4, 60), ("Yul", 5, 40), ("Zed", 6, 60))]
    blows = [
        each
        for each in logged(fight(a, b, rules, top=BLOWS_ONLY), "attack")
        if each.who in ("Ann", "Bo", "Cy")
    ]
    assert [each.target for each in blows] == ["Yul"] * 3


def test_where_blows_fall_together_it_does_not_waste_them_all_on_one():
    a = [fighter(name, [5, y], level=6) for name, y in (("Ann", 4), ("Bo", 5), ("Cy", 6))]
    b = [figure(f"Orc {y}", "orc", [6, y], hp=1) for y in (4, 5, 6)]
    blows = [each for each in logged(fight(a, b, "classic"), "attack") if each.who in ("Ann", "Bo", "Cy")]
    assert len({each.target for each in blows}) > 1


@in_segments
def test_it_picks_a_quick_weapon_to_spoil_a_spell_and_a_heavy_one_otherwise(rules):
    a = [fighter("Ann", [5, 5], weapons=["two-handed sword", "dagger"])]
    quick = declared(a, [figure("Mage", "magic-user", [6, 5], level=7, hp=30)], rules)
    assert (quick.using, "spoil" in quick.why) == ("dagger", True)
    assert declared(a, [fighter("Hale", [6, 5], hp=30)], rules, top=BLOWS_ONLY).using == "two-handed sword"


def test_it_ends_the_round_between_a_foe_and_its_caster():
    a = [fighter("Ann", [5, 3], hp=90), figure("Mage", "magic-user", [4, 5], level=5, hp=9, move=0)]
    b = [fighter("Foe", [6, 5], hp=500, move=0, weapons=["dagger"])]
    for seed in range(3):
        battle = fight(a, b, "revised", seed=seed)
        assert reach.in_contact(battle, battle.figure("Ann"), battle.figure("Foe"))


def test_where_orders_bind_it_steps_up_to_a_foe_who_threatens_its_caster():
    a = [fighter("Ann", [6, 3], hp=90), figure("Mage", "magic-user", [4, 5], level=5, hp=9)]
    go = declared(a, [fighter("Foe", [6, 5])], "classic", kind=Go)
    assert (go.target, go.why) == ("Foe", "It steps in to keep Foe off Mage.")


def test_one_who_is_nearly_down_backs_out_and_the_blows_meant_for_it_are_lost():
    a = [fighter("Ann", [5, 5], hp=2), fighter("Bo", [6, 4]), fighter("Cy", [6, 7])]
    b = [fighter("Xan", [6, 5]), fighter("Yul", [6, 6])]
    assert declared(a, b, "classic", kind=Go).backing


def test_it_works_round_to_the_back_of_a_foe_whom_a_friend_holds():
    a = [fighter("Ann", [2, 5], hp=90, level=1), fighter("Bo", [5, 5], hp=90, move=0)]
    battle = fight(a, [fighter("Foe", [6, 5], hp=30, move=0)], "revised", rounds=3)
    assert "rear of Foe" in reasons(battle, "Ann")


@in_segments
def test_outnumbered_it_holds_a_doorway(rules):
    orcs = [figure(f"Orc {y}", "orc", [16, y], hp=100) for y in range(3, 8)]
    door = wall_with_door(8, 5, is_open=True)
    battle = fight([fighter("Ann", [6, 5], hp=200, level=9)], orcs, rules, rounds=3, extra=door)
    assert battle.figure("Ann").at == (7, 5)
    assert all(each.at[0] >= 8 for each in battle.figures if each.side == "B")
    assert "doorway" in reasons(battle, "Ann")


@in_segments
def test_in_a_passage_it_takes_a_long_weapon_to_reach_past_a_friend(rules):
    rows = ["#" * 12, "." * 12, "#" * 12]
    a = [fighter("Ann", [4, 1], weapons=["long sword", "spear"]), fighter("Bo", [5, 1])]
    blow = declared(a, [fighter("Foe", [6, 1])], rules, rows=rows)
    assert (blow.verb, blow.using, blow.targets) == (Verb.STRIKE, "spear", ("Foe",))


@in_segments
def test_any_archer_takes_cover_and_shoots_at_the_foe_who_has_none(rules):
    rows = [*FIELD[:4], "....T" + "." * 19, *FIELD[5:]]
    archer, foe = fighter("Ann", [3, 5], weapons=["long bow"]), post("Foe", [20, 5], weapons=["long bow"])
    assert "cover" in declared([archer], [foe], rules, kind=Go, rows=rows).why
    assert not declared([archer], [foe], rules, mind=instinct, kind=Go, rows=rows)
    wall = "low_walls = [[[12, 0], [12, 4]]]"
    b = [post("Covered", [12, 2], hp=20), post("Open", [13, 9], hp=20)]
    assert declared([archer], b, rules, extra=wall).targets == ("Open",)


@in_segments
def test_it_sets_a_spear_against_a_charger_whatever_its_temperament(rules):
    a, b = [fighter("Ann", [3, 5], weapons=["spear"])], [figure("Ogre", "ogre", [15, 5])]
    assert declared(a, b, rules).verb is Verb.SET
    assert declared(a, b, rules, mind=instinct).verb is not Verb.SET


@in_segments
def test_even_a_savage_does_not_shoot_into_its_friends(rules):
    a = [figure("Orc", "orc", [2, 5], weapons=["short bow"], move=0), fighter("Bo", [11, 5], hp=200)]
    b = [post("Foe", [12, 5])]
    assert not logged(fight(a, b, rules, rounds=3), "attack", "Orc")
    careless = Match(scenario(a, b, rules=rules)).start()
    careless.advance(3)
    assert logged(careless, "attack", "Orc")


@in_segments
def test_a_beast_still_cannot_open_a_door(rules):
    wolf = figure("Wolf", "wolf", [3, 5])
    battle = fight([wolf], [post("Foe", [12, 5])], rules, rounds=5, extra=wall_with_door(8, 5))
    assert not battle.board.open_doors


@pytest.mark.parametrize("rules", RULES)
def test_one_who_is_fleeing_does_not_fight(rules):
    battle = begin([figure("Orc", "orc", [5, 5], hp=90, hero=False)], [post("Foe", [6, 5])], rules)
    battle.set_nerve(battle.figure("Orc"), Nerve.FLEEING)
    battle.advance(1)
    assert not battle.figure("Orc").status.attacks


def test_in_turns_it_strikes_the_more_dangerous_of_two():
    b = [fighter("Mild", [6, 5], weapons=["dagger"]), fighter("Wild", [4, 5], weapons=["halberd"])]
    battle = begin([fighter("Ann", [5, 5])], b, "balanced")
    battle.advance(0)
    while not (battle.clock.phase is Phase.PLAN and battle.clock.turn_of == "A"):
        battle.step()
    battle.figure("Wild").health.hp = battle.figure("Mild").health.hp = 1
    assert veteran.play(view_of(battle, "A"), [battle.figure("Ann")]).targets == ("Wild",)


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("weapon", ["long sword", "spear"])
def test_two_veterans_do_not_wait_for_each_other_for_ever(rules, weapon):
    a, b = [fighter("Ann", [6, 5], weapons=[weapon])], [fighter(n, [20, y]) for n, y in (("X", 4), ("Y", 6))]
    for extra in ("", wall_with_door(8, 5)):
        battle = fight(a, b, rules, rounds=12, foe="veteran", extra=extra)
        assert any(each.status.attacks or each.health.hp < each.health.full for each in battle.figures)


def test_it_does_not_stand_under_fire_for_a_charge_that_never_comes(monkeypatch):
    monkeypatch.setitem(levels.AI_LEVELS, "still", levels.AiLevel(exploits.stay, exploits.stay_in_turn))
    b = [fighter("Decoy", [15, 5], hp=90), fighter("Archer", [22, 5], level=12, weapons=["long bow"])]
    battle = fight([fighter("Ann", [2, 5], hp=200)], b, "classic", rounds=3, foe="still")
    assert logged(battle, "attack", "Ann")


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("trick", exploits.TRICKS, ids=lambda trick: trick.__name__)
def test_no_cheap_trick_wins_or_draws_every_time(trick, rules):
    assert any(each.clock.winners == ("B",) for each in exploits.battles(trick, rules, range(4)))


@in_segments
def test_a_band_that_is_lured_keeps_together(rules):
    band = [fighter(f"Pace {move}", [1, 3 + i], move=move) for i, move in enumerate((18, 12, 6))]
    battle = fight(band, [post("Bait", [58, 5])], rules, rows=["." * 60] * 11)
    places = [each.at[0] for each in battle.figures if each.side == "A"]
    assert 10 < min(places) <= max(places) <= min(places) + 4


def test_in_turns_the_quick_do_not_outrun_the_slow(monkeypatch):
    monkeypatch.setitem(levels.AI_LEVELS, "still", levels.AiLevel(exploits.stay, exploits.stay_in_turn))
    band = [fighter(f"Kit {i}", [1, 3 + i], **kit) for i, kit in enumerate(exploits.KITS)]
    battle = fight(band, [post("Bait", [98, 5])], "balanced", rounds=11, foe="still", rows=["." * 100] * 11)
    places = [each.at[0] for each in battle.figures if each.side == "A"]
    assert 30 < min(places) <= max(places) <= min(places) + 14  # one charge, and a little


def test_in_turns_a_charger_goes_in_only_when_its_friend_can_follow():
    def first_order(friend_is_ready):
        band = [fighter("Quick", [4, 4], build="low-low-med"), fighter("Slow", [3, 6], build="high-high-med")]
        battle = begin(band, [post("Foe", [13, 5])], "balanced")
        while battle.clock.turn_of != "A":
            battle.step()
        battle.clock.round = 5  # the opening, in which it lets the foe come, is over
        quick, slow = battle.figure("Quick"), battle.figure("Slow")
        budget_of(quick).prepared, budget_of(slow).prepared = True, friend_is_ready
        return veteran.play(view_of(battle, "A"), [quick])

    assert first_order(friend_is_ready=False) == Forfeit("Quick")
    assert first_order(friend_is_ready=True).verb is Verb.CHARGE


def test_it_keeps_after_the_nearest_of_quicker_archers_and_not_the_weakest():
    def chosen(move):
        b = [fighter("Near", [12, 5], weapons=["long bow"], move=move)]
        b.append(fighter("Weak", [14, 8], weapons=["long bow"], move=move, hp=2))
        battle = begin([fighter("Ann", [2, 5], move=9)], b, "revised")
        while battle.clock.phase is not Phase.DECLARE:
            battle.step()
        battle.figure("Ann").status.charged_in = 0
        orders = veteran.think(view_of(battle, "A"), battle.figure("Ann"))
        return [each.target for each in orders if isinstance(each, Go)]

    assert (chosen(15), chosen(9)) == (["Near"], ["Weak"])


@pytest.mark.parametrize(("far", "cals"), [(16, "Far"), (58, "Near")])
def test_pursuers_split_up_so_that_no_quick_archer_in_reach_is_left_to_reload(far, cals):
    a = [fighter(name, [2, y], move=9) for name, y in (("Ann", 3), ("Bea", 4), ("Cal", 6))]
    places = {"Near": [9, 3], "Far": [far, 9]}
    b = [fighter(name, at, weapons=["long bow"], move=15) for name, at in places.items()]
    battle = begin(a, b, "revised", rows=["." * 60] * 11)
    while battle.clock.phase is not Phase.DECLARE:
        battle.step()
    view, target = view_of(battle, "A"), {}
    for each in view.own:
        each.status.charged_in = 0
        goes = (go for go in veteran.think(view, each) if isinstance(go, Go) and "heels" in go.why)
        target |= {go.who: go.target for go in goes}
    assert target == {"Ann": "Near", "Bea": "Near", "Cal": cals}


def test_a_foe_cannot_strike_and_creep_away_round_after_round():
    assert exploits.outcomes(exploits.strike_and_creep, "classic", range(20))["won"] < 10


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("name", MISSIONS)
def test_it_plays_every_goal_to_an_end_with_no_order_refused(name, rules, refusals):
    controls = {"Blue": "veteran", "Red": "veteran"}
    staged = mission(*MISSIONS[name], rules=rules, max_rounds=100)
    assert fought(staged, 1, controls=controls, options={"fog": len(name) % 2 == 0}).clock.winners
    assert refusals == []


def test_it_does_not_wait_for_a_foe_who_has_only_to_last():
    staged = mission(*MISSIONS["last"], rules="classic")
    battle = Match(staged, 0, {"Red": "veteran"}).start()
    battle.advance(1)
    assert all(each.at[0] < 20 for each in battle.figures if each.side == "Red")


def test_it_passes_up_a_charge_to_go_for_one_whose_fall_would_win():
    battle = Match(mission(*MISSIONS["protect"], rules="classic"), 0, {"Red": "veteran"}).start()
    battle.advance(1)
    assert all("Envoy" in reasons(battle, each.name) for each in battle.figures if each.side == "Red")


def test_the_tournament_is_mirrored_and_reports_every_battle(capsys):
    for seed in (0, 1):
        battle = Match(tournament.mirrored(seed, "classic")).start()
        west, east = ([(f.profile, f.health) for f in battle.figures if f.side == e] for e in tournament.ENDS)
        assert west == east
    tournament.main(["instinct:instinct", "--rules", "classic", "--maps", "2"])
    assert "(2 won, 2 lost, 0 drawn), margin +0.00" in capsys.readouterr().out
