from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from game.battle.components import Fate
from game.battle.orders import Refused
from game.battle.snapshot import Snapshot
from game.content.scenario_form import MemberForm
from game.match import rulings
from tests.battle import chaos
from tests.support import Game, man


def rule_at_random(rng, match, battle):
    layout, name = battle.board.layout, rng.choice(battle.figures).name
    asked = [who for each in battle.decisions for who in (each.who, each.about) if who]
    name = rng.choice([name, *asked, battle.clock.playing or name])
    square = rng.randrange(-1, layout.width), rng.randrange(layout.height)
    form = MemberForm(unit=rng.choice(["orc", "hill giant", "cleric", "troll"]))
    with suppress(Refused):
        match rng.randrange(3):
            case 0:
                rulings.set_hit_points(battle, name, rng.choice([0, 1, 20]))
            case 1:
                rulings.move(battle, name, square)
            case 2:
                rulings.add(match, battle, rng.choice(list(battle.sides)), form, square)


@pytest.mark.parametrize("seed", range(24))
def test_rulings_at_any_stop_leave_a_sound_battle_that_can_be_saved_and_played_out(seed):
    rng, match = Random(seed), replace(chaos.random_match(seed), referee=True)
    battle = match.start()
    for _ in range(60):
        chaos.take_a_turn(battle)
        if battle.over:
            break
        if battle.decisions and rng.random() < 0.6:
            rule_at_random(rng, match, battle)
        standing = [f for f in battle.figures if f.status.fate in (Fate.FIGHTING, Fate.SURRENDERED)]
        squares = [square for figure in standing for square in figure.squares]
        assert sorted(squares) == sorted(battle.occupied)
        assert not any(map(battle.board.solid, squares))
    copy, since = match.resume(Snapshot.from_json(battle.snapshot().to_json())), len(battle.events)
    assert chaos.log_of(chaos.play_out(battle), since) == chaos.log_of(chaos.play_out(copy))


def test_felling_the_last_of_a_side_ends_the_battle():
    battle = Game([man("Ash", (1, 1))], [man("Yew", (9, 1))]).battle
    rulings.set_hit_points(battle, "Yew", 0)
    assert battle.over
    assert battle.clock.winners == ("Blue",)


def test_the_fallen_cannot_rise_under_anothers_feet():
    battle = Game([man("Ash", (1, 1))], [man("Yew", (9, 1)), man("Oak", (9, 3))]).battle
    rulings.set_hit_points(battle, "Yew", 0)
    rulings.move(battle, "Ash", (9, 1))
    with pytest.raises(Refused, match="Ash is in the way"):
        rulings.set_hit_points(battle, "Yew", 4)
    assert battle.figure("Yew").health.hp == 0
