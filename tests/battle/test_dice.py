from collections import Counter

from game.battle.dice import Dice
from game.content.scenario.script import Script


def test_a_die_is_fair():
    dice = Dice(1)
    faces = Counter(dice.roll("A", "hit", 6) for _ in range(6000))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6] and all(900 < count < 1100 for count in faces.values())


def test_no_roll_shifts_another():
    quiet, busy = Dice(1), Dice(1)
    for _ in range(20):
        busy.roll("B", "hit", 20), busy.roll("A", "save", 20)
        assert quiet.roll("A", "hit", 20) == busy.roll("A", "hit", 20)


def test_the_seed_takes_over_when_a_scripts_dice_run_out():
    seeded, scripted = Dice(1), Dice(1, Script("test", (), {("A", "hit"): (7, 8)}))
    plain = [seeded.roll("A", "hit", 20) for _ in range(6)]
    assert [scripted.roll("A", "hit", 20) for _ in range(6)] == [7, 8, *plain[2:]]
