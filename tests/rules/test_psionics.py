import pytest

from game.battle.components import Psionics
from game.battle.orders import Act, PsionicDefence, Refused, Verb
from tests.support import IN_SEGMENTS, Game, man, rolls

DEFENCES = {
    "mind blank": 1,
    "thought shield": 2,
    "mental barrier": 3,
    "intellect fortress": 8,
    "tower of iron will": 10,
}
MATRIX = {  # cost, and the loss through each defence
    "psionic blast": (20, 15, 16, 13, 7, 2),
    "mind thrust": (4, 22, 13, 5, 4, 5),
    "ego whip": (7, 23, 9, 3, 2, 3),
    "id insinuation": (10, 7, 15, 17, 12, 10),
}


def duel(own=90, theirs=90, at=(5, 4), dice=None, friends=(), **keys):
    foe = man("Z", at, psionic=theirs) if theirs else man("Z", at)
    return Game([man("A", (2, 4), psionic=own)], [foe, *friends], dice, **keys)


def attack(mode, who="A", target="Z"):
    return Act(who, Verb.PSIONIC, (target,), mode)


def points(game, name):
    mind = game.battle.get(game[name], Psionics)
    return mind.attack, mind.defence


@pytest.mark.parametrize("rules", ["revised", "classic"])
def test_the_matrix_and_what_each_mode_costs(rules):
    for mode, (cost, *losses) in MATRIX.items():
        for (defence, upkeep), loss in zip(DEFENCES.items(), losses, strict=True):
            game = duel(rules=rules).play(attack(mode), PsionicDefence("Z", defence))
            assert (points(game, "A"), points(game, "Z")) == ((90 - cost, 90), (90, 90 - upkeep - loss))


def test_an_attack_has_speed_one_and_short_range():
    assert duel(dice={"A": rolls(3)}).play(attack("mind thrust")).when("psionic") == [4]
    assert duel(at=(9, 4)).play(attack("mind thrust")).log("psionic")  # 30 ft
    assert not duel(at=(10, 4)).play(attack("mind thrust")).log("psionic")


@pytest.mark.parametrize(("roll", "killed"), [(7, True), (8, False)])
def test_a_crush_may_kill_and_leaves_its_user_only_a_thought_shield(roll, killed):
    game = duel(dice={"A": rolls(6, effect=roll), "Z": rolls(1)})
    game.give(PsionicDefence("A", "tower of iron will"), PsionicDefence("Z", "thought shield"))
    game.play(attack("psychic crush"), attack("ego whip", "Z", "A"))
    assert game.log("psionic", "Z")[0].defence == "thought shield"
    assert game["Z"].fighting is not killed


def test_a_mind_with_no_defence_left_loses_attack_points_and_then_hit_points():
    game = duel(theirs=10).play(attack("mind thrust"))
    assert (points(game, "Z"), game["Z"].health.hp) == ((10, 0), 50)
    game.play(attack("mind thrust"))
    assert (points(game, "Z"), game["Z"].health.hp) == ((0, 0), 50 - (22 - 10))


def test_an_attack_that_can_no_longer_be_paid_for_is_not_made():
    game = duel(own=10, dice={"A": rolls(1, 5), "Z": rolls(1, 1)}).play(attack("ego whip", "Z", "A"))
    game.play(attack("id insinuation"), attack("ego whip", "Z", "A"))
    assert (points(game, "A"), game.log("psionic", "A")) == ((0, 0), [])


def test_a_fortress_covers_a_near_friend():
    game = duel(friends=[man("Y", (7, 4), psionic=50)]).play(
        attack("ego whip"), PsionicDefence("Y", "intellect fortress")
    )
    assert (points(game, "Z"), points(game, "Y")) == ((90, 88), (50, 42))


def test_only_a_strong_blast_touches_a_mind_that_is_not_psionic():
    for own, mode in ((150, "mind thrust"), (99, "psionic blast")):
        with pytest.raises(Refused, match="not psionic"):
            duel(own, 0).give(attack(mode))
    game = duel(100, 0, dice={"Z": rolls(save=2)}).play(attack("psionic blast"))
    assert game["Z"].health.hp == 50 - 16


def test_both_modes_are_chosen_blind():
    cards = []
    for defence in DEFENCES:
        game = duel().give(PsionicDefence("Z", defence))
        cards.append(game.battle.rules.forecast(game.view(), attack("ego whip")))
    assert all(card == cards[0] for card in cards)
    game = duel(dice={"A": rolls(6)}).give(attack("ego whip")).before(1)
    for order in (PsionicDefence("Z", "mental barrier"), attack("mind thrust")):
        with pytest.raises(Refused, match="declared with the round's orders"):
            game.give(order)


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_a_reinforcement_arrives_with_its_full_points(rules):
    blue = [man("Ann", (1, 1)), man("Late", (1, 3), psionic=80, arrives=2)]
    game = Game(blue, [man("Zed", (28, 1))], rules=rules).play()
    assert points(game, "Late") == (80, 80)
