import pytest

from game.battle.components import Morale, Nerve
from game.battle.orders import Delegate
from game.content.catalogue.catalogue import default_catalogue
from game.match.setup import Match
from game.rules import mutations
from tests.ai.arena import fight, figure, logged, post, reasons, scenario, wall_with_door

SEEDS = range(5)
CORRIDOR = ["#" * 16, "." * 16, "#" * 16]


def test_it_opens_a_door_to_get_at_a_foe():
    battle = fight(
        [figure("Orc", "orc", [6, 1])], [post("Foe", [14, 1])], extra=wall_with_door(10, 8), rounds=2
    )
    assert logged(battle, "door", "Orc")
    assert logged(battle, "attack", "Orc")


def test_an_animal_waits_at_a_closed_door():
    battle = fight(
        [figure("Wolf", "wolf", [6, 5])], [post("Foe", [14, 5])], extra=wall_with_door(10, 5), rounds=3
    )
    assert not logged(battle, "move")


def test_it_passes_over_a_nearer_foe_that_it_cannot_reach():
    cell = "walls = [[[4, 5], [5, 5], [5, 6], [4, 6], [4, 5]]]"
    battle = fight([figure("Orc", "orc", [3, 5])], [post("Safe", [4, 5]), post("Open", [20, 9])], extra=cell)
    assert [each.target for each in logged(battle, "attack", "Orc")] == ["Open"]


def test_it_goes_for_the_nearest_on_foot_and_never_turns_back():
    foes = [post(f"Behind {y}", [11, y]) for y in range(6)] + [post("Round", [12, 10])]
    battle = fight([figure("Orc", "orc", [9, 0], move=2)], foes, extra=wall_with_door(10, 10), rounds=4)
    steps = [square for move in logged(battle, "move", "Orc") for square in move.path]
    assert len(steps) == len(set(steps))
    assert logged(battle, "attack", "Orc")[0].target == "Round"


@pytest.mark.parametrize("extra", ["", wall_with_door(100, 0, height=3)])
def test_it_makes_a_long_walk_in_stages_and_arrives(extra):
    battle = fight([figure("Orc", "orc", [0, 1])], [post("Foe", [119, 1])], ["." * 120] * 3, extra, rounds=5)
    assert logged(battle, "attack", "Orc")


@pytest.mark.parametrize("seed", SEEDS)
def test_a_crowd_gets_through_a_doorway(seed):
    orcs = [figure(f"Orc {i}", "orc", [7 + i % 2, 2 + i], hp=99) for i in range(8)]
    battle = fight(orcs, [post("Foe", [15, 5])], extra=wall_with_door(10, 5), rounds=2, seed=seed)
    assert len({each.who for each in logged(battle, "attack") if each.target == "Foe"}) == 8


def test_those_who_cannot_get_at_a_foe_in_a_passage_wait_their_turn():
    rows = ["#" * 16, "." * 16, *[".##############."] * 6, "." * 16]  # a ring
    orcs = [figure(f"Orc {x}", "orc", [x, 1], hp=99) for x in range(3, 7)]
    battle = fight(orcs, [post("Foe", [8, 1])], rows, rounds=3)
    assert all(each.at[1] == 1 for each in battle.figures)
    assert not [move for move in logged(battle, "move") if move.round > 1]


def test_a_spear_strikes_from_the_second_rank():
    side = [
        figure("Front", "fighter", [5, 1]),
        figure("Back", "fighter", [1, 1], weapons=["long sword", "spear"]),
    ]
    battle = fight(side, [post("Foe", [6, 1])], CORRIDOR, rounds=2)
    assert {each.weapon for each in logged(battle, "attack", "Back")} == {"spear"}


def test_a_sleeper_in_a_corridor_does_not_bar_the_way():
    foes = [post("Sleeper", [6, 1]), post("Awake", [9, 1])]
    battle = Match(scenario([figure("Orc", "orc", [5, 1])], foes, CORRIDOR)).start()
    mutations.add_condition(
        battle, battle.figure("Sleeper"), default_catalogue().spells["sleep"].effects[0].condition, 50
    )
    battle.advance(2)
    assert [each.target for each in logged(battle, "attack", "Orc")] == ["Sleeper", "Awake"]


def test_a_band_keeps_together_at_a_fork():
    rows = ["." * 24] * 3
    doors = "doors = [{ from = [6, 0], to = [6, 3] }, { from = [18, 0], to = [18, 3] }]"
    band = [figure("First", "fighter", [8, 1]), figure("Second", "fighter", [13, 1])]
    battle = fight(band, [post("West", [2, 1]), post("East", [21, 1])], rows, doors)
    assert {each.target for each in logged(battle, "attack") if each.who in ("First", "Second")} == {"West"}


def test_it_takes_a_blunt_weapon_to_bone():
    hal = figure("Hal", "fighter", [5, 5], weapons=["long sword", "hammer"], hp=99)
    battle = fight([hal], [figure("Bones", "skeleton", [6, 5], hp=99)])
    assert logged(battle, "attack", "Hal")[0].weapon == "hammer"
    assert "bone" in reasons(battle, "Hal")


def test_a_shooter_out_of_ammunition_closes():
    archer = figure("Archer", "bandit", [2, 5], weapons=["sling", "club"], ammo=1)
    battle = fight([archer], [post("Foe", [20, 5])], rounds=2)
    assert [each.kind for each in logged(battle, "attack", "Archer")] == ["missile", "melee"]
    assert "nothing left to shoot" in reasons(battle, "Archer")


def test_only_the_shooter_in_a_chargers_way_changes_weapons():
    line = [figure(f"Bow {y}", "bandit", [12, y], weapons=["heavy crossbow", "club"]) for y in range(3, 8)]
    battle = fight(line, [figure("Orc", "orc", [2, 5], hp=99)])
    assert [each.who for each in logged(battle, "change") if each.segment <= 2] == ["Bow 5"]


def test_a_shooter_stops_to_shoot_when_a_foe_comes_in_sight():
    archer = figure("Archer", "bandit", [8, 5], weapons=["short bow", "long sword"])
    battle = fight([archer], [post("Foe", [23, 5])], extra=wall_with_door(10, 5))
    assert {each.kind for each in logged(battle, "attack", "Archer")} == {"missile"}


def test_it_turns_on_another_when_its_foe_falls():
    side = [
        figure("Mage", "magic-user", [0, 5], dex=18, spells=["magic missile"]),
        figure("Bones", "skeleton", [1, 5], move=4),
    ]
    battle = fight(side, [post("Frail", [12, 5], hp=1), post("Other", [20, 8])], rounds=2)
    assert logged(battle, "down", "Frail")
    assert {each.target for each in logged(battle, "attack", "Bones")} == {"Other"}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("spell", ["fireball", "lightning bolt", "sleep"])
def test_a_spell_catches_foes_and_no_friend(spell, seed):
    side = [
        figure("Mage", "magic-user", [2, 5], level=5, spells=[spell]),
        figure("Hal", "fighter", [9, 5], hp=99),
    ]
    battle = fight(side, [post("One", [10, 5]), post("Two", [12, 5]), post("Three", [12, 6])], seed=seed)
    (cast,) = logged(battle, "cast")
    assert len(cast.targets) >= 2
    assert set(cast.targets) <= {"One", "Two", "Three"}


def test_sleep_is_not_wasted_on_the_undead():
    mage = figure("Mage", "magic-user", [2, 5], spells=["sleep"])
    assert not logged(fight([mage], [figure("Bones", "skeleton", [9, 5], move=0)]), "casting")


def test_a_caster_finds_a_sight_of_the_fight_and_stays_out_of_it():
    side = [figure("Mage", "magic-user", [8, 1], spells=["magic missile"]), figure("Hal", "fighter", [12, 5])]
    battle = fight(side, [post("Foe", [13, 5])], extra=wall_with_door(10, 5, is_open=True), rounds=4)
    assert logged(battle, "cast", "Mage")
    assert not logged(battle, "attack", "Mage")


def test_a_caster_does_not_wait_behind_wolves_at_a_closed_door():
    side = [figure("Mage", "magic-user", [4, 5]), figure("Wolf", "wolf", [7, 5])]
    assert logged(fight(side, [post("Foe", [16, 5])], extra=wall_with_door(10, 5)), "door", "Mage")


def test_a_cleric_walks_over_to_heal_a_friend():
    side = [figure("Maud", "cleric", [2, 5]), figure("Hal", "fighter", [5, 5], hp=20, move=0)]
    battle = Match(scenario(side, [post("Foe", [20, 5])])).start()
    battle.figure("Hal").health.hp = 5
    battle.advance(1)
    assert logged(battle, "heal", "Hal")


def test_a_leader_rallies_those_who_flee():
    side = [
        figure("Chief", "orc", [10, 5], leader=True),
        figure("Runner", "orc", [11, 5], move=1, hero=False),
    ]
    battle = Match(scenario(side, [post("Foe", [23, 5])])).start()
    runner = battle.figure("Runner")
    battle.set_nerve(runner, Nerve.FLEEING)
    runner.components[Morale].shaken_in = 0
    battle.advance(1)
    assert logged(battle, "rally", "Chief")


def test_a_lair_is_left_only_when_a_foe_is_seen():
    foes = [figure("Seer", "orc", [14, 5], lair=True), figure("Neighbour", "orc", [12, 2], lair=True)]
    battle = fight([figure("Hal", "fighter", [2, 5], hp=99)], foes, extra=wall_with_door(10, 5), rounds=2)
    opened = battle.events.index(logged(battle, "door")[0])
    for who in ("Seer", "Neighbour"):
        assert battle.events.index(logged(battle, "move", who)[0]) > opened


def test_two_lairs_do_not_wait_for_each_other():
    a, b = [figure("One", "orc", [8, 5], lair=True)], [figure("Two", "orc", [12, 5], lair=True)]
    assert logged(fight(a, b, extra=wall_with_door(10, 5), rounds=2), "attack")


def test_it_plays_a_figure_that_a_player_hands_over():
    side = [figure("Handed", "fighter", [2, 4]), figure("Kept", "fighter", [2, 6])]
    battle = Match(scenario(side, [post("Foe", [10, 5])]), controls={"A": "human"}).start()
    battle.give(Delegate("Handed"))
    while battle.clock.round < 2:
        battle.advance(1)
        battle.ready("A")
    assert logged(battle, "attack", "Handed")
    assert not logged(battle, "move", "Kept")
