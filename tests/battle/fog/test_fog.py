"""What a side sees, remembers and is told under fog."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from game.battle.components import Fate, Position
from game.battle.orders import Act, Go, Refused, Verb
from game.battle.viewers import Spectator, view_of
from game.board.layout import Light
from game.content.scenario.character_form import Character
from game.content.scenario.script import Script, ScriptLine
from game.match import referee
from game.match.setup import Match
from game.text.narration import narrate
from tests.battle import battle_checks, random_battles
from tests.battle.fog import witness
from tests.battle.restoring import through_json
from tests.support import cast, door, field, mage, man, move, scenario, shoot, strike

RULES = ("revised", "classic", "balanced")
SCREEN = [[(10, 0), (10, 8)]]  # a wall from the top edge, with a way round below it


class Foggy:
    """Blue against Red, a player in each seat, stopped at the first decision."""

    def __init__(self, blue, red, others=(), dark=False, lights=(), **keys):
        sides = [{"name": "Blue", "figures": blue}, {"name": "Red", "figures": red}, *others]
        setting = scenario([{"control": "human"} | side for side in sides], options={"fog": True}, **keys)
        self.match = Match(replace(setting, dark=dark, lights=lights), referee=True)
        self.battle = self.match.start()
        self.blue, self.red = (view_of(self.battle, side) for side in ("Blue", "Red"))
        self.battle.advance()

    def play(self, *orders):
        """One round. Where the sides take turns, an order is repeated for as long as it can be."""
        battle, round = self.battle, self.battle.clock.round
        for order in () if battle.rules.by_turns else orders:
            battle.give(order)
        while not battle.over and battle.clock.round == round:
            for order in orders if battle.rules.by_turns else ():
                with suppress(Refused):
                    battle.give(order)
            for side in battle.sides:
                battle.ready(side)
            battle.advance()
        return self

    @property
    def seen(self):
        return [each.name for each in self.blue.figures if each.side != "Blue"]

    @property
    def marks(self):
        return {each.name: each.at for each in self.blue.fog_info.last_seen}

    def logged(self, who):
        return [each for each in self.blue.events()[0] if getattr(each, "who", "") == who]


@pytest.mark.parametrize("seed", range(15))
def test_a_sides_events_alone_keep_up_with_its_view_and_it_sees_just_what_the_manual_says(seed):
    witness.check_witnesses(seed)


@pytest.mark.parametrize("seed", range(100, 105))
def test_a_battle_under_fog_restored_from_json_at_any_stop_goes_on_the_same(seed):
    battle_checks.check_restoring(seed, witness.foggy_match)


@pytest.mark.parametrize("seed", range(200, 205))
def test_looking_ahead_under_fog_changes_nothing(seed):
    battle_checks.check_looking_ahead(seed, witness.foggy_match)


def check_rulings(seed):
    match, rng = witness.foggy_match(seed), random.Random(seed)
    battle = match.start()
    battle.step()
    witnesses = [witness.Witness(battle, side) for side in battle.sides]
    while not battle.over and battle.clock.round < 3:
        name, layout = rng.choice(battle.figures).name, battle.board.layout
        at = rng.randrange(layout.width), rng.randrange(layout.height)
        with suppress(Refused):
            match rng.randrange(12):
                case 0:
                    referee.move(battle, name, at)
                case 1:
                    referee.set_hit_points(battle, name, rng.choice((0, 5, 30)))
                case 2:
                    referee.add(match, battle, rng.choice(sorted(battle.sides)), Character(unit="orc"), at)
                case _:
                    random_battles.take_a_turn(battle)
        for each in witnesses:
            each.watch()


@pytest.mark.parametrize("seed", range(5))
def test_every_side_keeps_up_with_a_referee_who_moves_adds_and_changes_figures(seed):
    check_rulings(seed)


def test_a_ruling_is_told_only_to_those_who_see_it():
    game = Foggy([man("A", (5, 2))], [man("X", (12, 2))], walls=SCREEN)
    referee.set_hit_points(game.battle, "X", 7)
    assert not game.logged("X")
    referee.move(game.battle, "X", (8, 2))
    assert str(narrate(game.logged("X")[0])) == "X is moved to 8, 2 (the referee's ruling)" and game.seen == [
        "X"
    ]
    referee.move(game.battle, "X", (20, 2))
    assert [each.name for each in game.logged("X")] == ["arrive", "lost sight"] and game.marks == {
        "X": (8, 2)
    }


def test_a_battle_that_has_not_begun_has_its_first_sight_and_an_invisible_foe_is_not_in_it():
    red = [man("X", (12, 2)), man("Y", (8, 2)), man("Z", (8, 5), under=["invisibility"])]
    match = Foggy([man("A", (2, 2))], red, walls=SCREEN).match
    battle = match.start()
    for each in (battle, match.resume(through_json(battle.snapshot()))):
        view = view_of(each, "Blue")
        assert [figure.name for figure in view.figures] == ["A", "Y"] and not view.fog_info.last_seen
        assert (9, 2) in view.fog_info.explored and (10, 2) not in view.fog_info.explored
        assert not each.events


def test_the_largest_map_goes_through_json():
    game = Foggy([man("A", (2, 2))], [man("X", (290, 290))], rows=field(300, 300))
    resumed = game.match.resume(through_json(game.battle.snapshot()))
    assert len(view_of(resumed, "Blue").fog_info.explored) == 300 * 300


def test_nobody_starts_facing_a_foe_that_it_cannot_see():
    games = [Foggy([man("A", (9, 1))], [man("X", at)], walls=SCREEN) for at in ((10, 0), (11, 7))]
    assert len({game.battle.figure("A").position.facing for game in games}) == 1


def test_allies_share_their_sight():
    ally = {"name": "Green", "team": "Blue", "figures": [man("G", (20, 2))]}
    assert Foggy([man("A", (5, 2))], [man("X", (12, 2))], [ally], walls=SCREEN).seen == ["G", "X"]


@pytest.mark.parametrize("rules", RULES)
def test_to_open_a_door_shows_the_room_and_to_shut_it_leaves_a_memory(rules):
    walls, doors = [[(10, 0), (10, 12)]], [door((10, 2), (10, 3))]
    game = Foggy([man("A", (9, 2))], [man("X", (14, 2))], walls=walls, doors=doors, rules=rules)
    assert not game.seen
    with pytest.raises(KeyError):
        game.blue.figure("X")
    assert game.play(Go("A", door=0)).seen == ["X"]
    assert not game.play(Go("A", door=0, shut=True)).seen and game.marks == {"X": (14, 2)}
    assert (14, 2) in game.blue.fog_info.explored and (14, 2) not in game.blue.fog_info.in_sight
    assert game.blue.refusal(Go("A", target="X")) == "X is out of sight." or rules == "balanced"
    assert game.play(move("X", 14, 4)).marks == {"X": (14, 2)}
    assert not game.play(move("X", 11, 6)).play(Go("A", door=0)).marks


def test_a_door_is_believed_to_be_as_it_was_last_seen():
    walls, doors = [*SCREEN, [(20, 0), (20, 12)]], [door((20, 2), (20, 3))]
    game = Foggy([man("A", (11, 2))], [man("X", (20, 2))], walls=walls, doors=doors)
    game.play(move("A", 9, 2)).play(Go("X", door=0))
    assert game.battle.board.open_doors == {0} and not game.blue.board.open_doors
    assert game.play(move("A", 11, 2)).blue.board.open_doors == {0}


def test_a_foe_that_passes_a_gap_is_seen_only_in_the_gap():
    walls = [[(10, 0), (10, 5)], [(10, 6), (10, 12)]]
    game = Foggy([man("A", (1, 5))], [man("X", (10, 3))], walls=walls).play(move("X", 10, 7))
    sighted, lost = game.logged("X")
    assert (sighted.name, sighted.figure[Position].at, lost.name) == ("sighted", (10, 5), "lost sight")
    assert game.marks == {"X": (10, 5)}
    truth = [each for each in view_of(game.battle, Spectator.REFEREE).events()[0] if each.name == "move"]
    assert [each.path for each in truth] == [((10, 4), (10, 5), (10, 6), (10, 7))]


@pytest.mark.parametrize(
    ("keys", "lights", "last_seen_at"),
    [
        ({}, (), 4),  # melee range is two squares
        ({"light": 30}, (), 8),
        ({"infravision": True}, (), 15),  # a gap of 60 ft is 13 squares apart
        ({}, (Light((17, 2), 15),), 20),
    ],
)
def test_how_far_one_sees_in_the_dark(keys, lights, last_seen_at):
    red = [man("Near", (last_seen_at, 2)), man("Far", (last_seen_at + 1, 2))]
    game = Foggy([man("A", (2, 2), **keys)], red, dark=True, lights=lights)
    assert game.seen == ["Near"] and {(1, 1), (3, 3)} <= game.blue.fog_info.in_sight


def test_a_shut_door_keeps_a_light_in():
    def lit(is_open):
        walls, doors = [[(0, 4), (30, 4)]], [door((12, 4), (13, 4), is_open)]
        lights = (Light((12, 5), 30),)
        return Foggy(
            [man("A", (2, 2))], [man("X", (12, 2))], dark=True, lights=lights, walls=walls, doors=doors
        )

    assert lit(True).seen == ["X"] and not lit(False).seen


def test_a_shot_from_the_dark_gives_the_shooter_away_for_a_moment():
    game = Foggy([man("A", (2, 2), light=15)], [man("X", (14, 2), "sling")], dark=True).play(shoot("X", "A"))
    assert [each.name for each in game.logged("X")] == ["sighted", "attack", "lost sight"]
    assert game.marks == {"X": (14, 2)}


def test_a_blast_into_the_dark_shows_whom_it_catches():
    red = [man("X", (14, 2), hp=500), man("Y", (28, 10))]
    game = Foggy([mage("M", (2, 2), "fireball")], red, dark=True).play(cast("M", "fireball", to=(14, 3)))
    assert (
        game.marks == {"X": (14, 2)}
        and game.blue.fog_info.last_seen[0].health.hp < 500
        and not game.logged("Y")
    )


def test_a_foe_that_fell_out_of_sight_is_found_fallen_and_stays_known():
    third = {"name": "Green", "figures": [man("G", (13, 2), level=9) | {"unit": "fighter"}]}
    game = Foggy(
        [man("A", (9, 2))], [man("X", (12, 2), hp=1, hero=False), man("Y", (0, 0))], [third], walls=SCREEN
    )
    while game.battle.figure("X").fighting:
        game.play(strike("G", "X"))
    assert not game.logged("X")
    game.play(move("A", 10, 9)).play(move("A", 9, 2))
    assert [str(narrate(each)) for each in game.logged("X")] == ["X is found fallen"]
    assert game.blue.figure("X").status.fate is Fate.DOWN and "G" not in game.seen


@pytest.mark.parametrize("rules", RULES)
def test_a_walk_in_the_dark_is_planned_through_an_unknown_wall_and_finds_its_way_round(rules):
    game = Foggy([man("A", (5, 6))], [man("X", (29, 0))], dark=True, walls=SCREEN, rules=rules)
    go, checker = move("A", 14, 6), battle_checks.EventChecker(game.battle)
    assert {each.to[1] for each in game.blue.rules.planned_steps(game.blue, go)} == {6}
    for _ in range(6 if rules == "balanced" else 1):
        game.play(go)
    checker.watch()
    assert game.battle.figure("A").at == (14, 6)


@pytest.mark.parametrize("rules", RULES)
def test_to_walk_into_an_unseen_foe_is_to_stop_short_and_find_it(rules):
    game = Foggy(
        [man("A", (2, 1))], [man("X", (6, 1))], dark=True, rows=["#" * 12, "." * 12, "#" * 12], rules=rules
    )
    assert game.play(move("A", 10, 1)).battle.figure("A").at == (5, 1) and game.seen == ["X"]


def test_a_quarry_that_slips_from_sight_is_followed_to_where_it_was_last_seen():
    game = Foggy([man("A", (0, 9), move=6)], [man("X", (10, 8))], walls=SCREEN)
    game.play(move("X", 10, 0), Go("A", target="X"), Act("A", Verb.STRIKE, ("X",)))
    assert [each.name for each in game.logged("X")].count("lost sight") == 1
    assert game.battle.figure("A").at[0] >= 9


def test_a_script_that_names_an_unseen_foe_has_that_order_skipped():
    match = Foggy([man("A", (5, 2))], [man("X", (12, 2))], walls=SCREEN).match
    line = ScriptLine(round=1, who="A", do="strike", target=["X"])
    battle = replace(match, script=Script("test", (line,), {})).start()
    battle.advance(1)
    assert [each.why for each in battle.events if each.name == "skipped"] == ["X is out of sight."]


@pytest.mark.parametrize("rules", ["revised", "classic"])
def test_harm_from_a_zone_does_not_show_where_its_caster_is(rules):
    caster = mage("X", (12, 9), "wall of fire", level=9)
    game = Foggy([man("A", (2, 2), hp=90)], [caster], walls=SCREEN, rules=rules)
    game.play(cast("X", "wall of fire", to=(5, 9))).play(move("X", 12, 2))
    assert not game.seen
    read = len(game.battle.events)
    referee.move(game.battle, "A", game.battle.zones[0].squares[0])
    referee.move(game.battle, "X", (11, 0))
    told, _ = game.play().blue.events(read)
    assert [each.by for each in told if each.name == "damage"] == ["A"]
    assert "sighted" not in [each.name for each in told]
    assert [each.by for each in game.battle.events[read:] if each.name == "damage" and not each.retold] == [
        "X"
    ]


@pytest.mark.parametrize("rules", ["revised", "classic"])
def test_the_track_does_not_tell_how_far_away_a_foes_unseen_target_is(rules):
    def marks(x):
        green = {"name": "Green", "figures": [man("G", (x, 10))]}
        game = Foggy([man("A", (9, 2))], [man("X", (9, 10))], [green], walls=SCREEN, rules=rules)
        game.battle.give(Act("X", Verb.CHARGE, ("G",)))
        while not game.battle.clock.rolled:
            for side in game.battle.sides:
                game.battle.ready(side)
            game.battle.step()
        assert game.seen == ["X"]
        return game.blue.marks()

    assert marks(14) == marks(28)
