"""The game asks before an order that can have no effect, and before a spell lapses."""

import re

import pygame
import pytest

from game.battle.components import Fate, Nerve, Question
from game.rules.mutations import retire
from game.saves.save_and_load import read_save
from game.window.screens.battle.session import BattleSession
from tests.saves.helpers import write_save
from tests.support import IN_SEGMENTS, field, mage, man, scenario, unit
from tests.window.screens.battle.test_ordering import play_until

POST = man("Post", (12, 4), move=0)
HIDDEN = {"options": {"hidden_numbers": True}}


def begin(player, blue, red=(POST,), rules="revised", rows=None, **settings):
    sides = [{"name": "Blue", "figures": blue}, {"name": "Red", "figures": list(red)}]
    player.begin(scenario(sides, rows or field(20, 9), rules=rules), **settings)


def cast(player, spell, place, who="Mage"):
    player.click(player.view.figure(who).at)
    player.key("q")
    player.press(spell)
    player.click(place)


def priest(*spells):
    return unit("cleric", "Mage", (2, 4), level=5, spells=spells)


BONES, WIGHT = unit("skeleton", "Bones", (8, 4), move=0), unit("wight", "Wight", (3, 4), move=0)
FUTILE_SPELLS = [
    (mage("Mage", (2, 4), "sleep"), BONES, "sleep", "Bones", "Sleep does nothing to Bones."),
    (
        mage("Mage", (2, 4), "fireball"),
        man("Far", (19, 0)),
        "fireball",
        (10, 7),
        "No foe that fireball would",
    ),
    (mage("Mage", (2, 4), "dispel magic"), POST, "dispel magic", "Post", "There is no magic"),
    (mage("Mage", (2, 4), "charm person"), BONES, "charm person", "Bones", "does nothing to Bones"),
    (priest("cure light wounds"), POST, "cure light wounds", "Mage", "Mage is unhurt."),
    (priest("bless"), POST, "turn undead", (5, 5), "nobody near enough"),
    (
        mage("Mage", (2, 4), "fireball"),
        man("Near", (4, 4)),
        "fireball",
        "Near",
        "would catch your own: Mage.",
    ),
]


@pytest.mark.parametrize(
    ("rules", "caster", "foe", "spell", "target", "words"),
    [(IN_SEGMENTS[i % 2], *each) for i, each in enumerate(FUTILE_SPELLS)],
)
def test_a_doubtful_spell_is_questioned(player, rules, caster, foe, spell, target, words):
    begin(player, [caster], [foe], rules)
    before = player.act("Mage")
    cast(player, spell, target)
    assert words in player.question and player.act("Mage") == before
    player.press("Go ahead")
    assert player.act("Mage").using == spell


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_a_useless_weapon_is_questioned_once_and_warned_of_before_the_click(player, rules):
    begin(player, [man("Ash", (2, 4))], [WIGHT], rules)
    words = "Ash's long sword can do no harm: only silver or magic harms Wight."
    player.key("z")
    player.hover("Wight")
    assert player.selection.previews(player.battle.input.mouse_target(), False)[0].warnings == [words]
    player.click("Wight")
    assert player.question == words
    player.key(" ")
    assert player.ui.notice == "Answer the question first."
    player.click((9, 7), pygame.BUTTON_RIGHT)
    assert not player.question and not player.act("Ash") and player.selection.selected == ["Ash"]
    player.click("Wight")
    player.key("y", "z")
    player.click("Wight")
    assert not player.question and player.act("Ash").targets == ("Wight",)


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_a_shot_that_cannot_hit_is_questioned_without_a_number(player, rules):
    # A 0-level man needs 20 against armour class 0, and at medium range he has −2.
    begin(player, [man("Ash", (0, 4), "short bow")], [man("Post", (18, 4), ac=0)], rules, **HIDDEN)
    player.click("Post")
    assert player.question == "No roll lets Ash hit Post with the short bow."


@pytest.mark.parametrize(("strength", "asks"), [(10, True), (17, False)])
def test_a_parry_is_questioned_only_without_a_bonus(player, strength, asks):
    begin(player, [unit("fighter", "Ash", (2, 4), str=strength)])
    player.key("o")
    player.press("Parry")
    assert ("no strength bonus" in player.question) is asks
    assert bool(player.act("Ash")) is not asks


@pytest.mark.parametrize("rules", [*IN_SEGMENTS, "balanced"])
def test_a_rally_with_nobody_in_sight_is_questioned(player, rules):
    blue = [man("Ash", (2, 4), leader=True), man("Elm", (6, 4))]
    begin(player, blue, [man("Post", (19, 0), move=0)], rules, field(20, 9, rock=[(4, y) for y in range(9)]))
    player.host.battle.set_nerve(player.host.battle.figure("Elm"), Nerve.FALLING_BACK)
    player.click((2, 4))
    player.key(*"o" * (rules != "balanced"))
    player.press("Rally")
    assert player.question == "Nobody whom Ash could rally is in sight."


@pytest.mark.parametrize("rules", [*IN_SEGMENTS, "balanced"])
def test_an_idle_round_is_questioned_once_until_somebody_acts(player, rules):
    key = pygame.K_RETURN if rules == "balanced" else " "

    def press():
        player.key(key)
        asked = player.question
        player.wait()
        return asked.startswith("Nobody")

    begin(
        player,
        [man("Ash", (2, 4))],
        [man("Post", (19, 0), lair=True)],
        rules,
        field(20, 9, rock=[(17, y) for y in range(7)]),
    )
    player.by_rounds()
    assert press() and player.view.clock.round == 1
    assert not press() and not press() and player.view.clock.round == 3
    player.click((1, 4))
    player.wait()
    while player.view.clock.round == 3:
        assert not press()
    assert press()


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_a_path_and_a_friends_spell_warn_of_each_other(player, rules):
    begin(player, [mage("Mage", (0, 4), "fireball"), man("Ash", (2, 2))], rules=rules)
    cast(player, "fireball", "Post")
    assert not player.question
    player.click((2, 2))
    player.click((10, 3))
    assert player.question == "Ash's path enters the area of Mage's fireball."
    player.key("y")
    cast(player, "fireball", (12, 3))
    assert player.question == "Ash's path enters the area of the fireball."


def play_to_the_question(player):
    while player.view.clock.round == 1:
        if player.playback.decision and player.playback.decision.question is Question.LAPSING:
            return player.battle.prompt.text
        player.play_on()
    return ""


def walk_into_a_fireball(player, rules="revised"):
    red = [man("Post", (12, 4), move=0, hp=500), man("Pole", (3, 0), move=0), man("Stake", (19, 8), move=0)]
    begin(player, [mage("Mage", (0, 4), "fireball"), man("Ash", (6, 4), hp=500)], red, rules)
    cast(player, "fireball", "Post")
    player.click((6, 4))
    player.click((9, 4))
    player.key("y")
    return play_to_the_question(player)


def test_a_spell_that_would_now_catch_a_friend_can_be_cast_anyway_on_time(player):
    assert walk_into_a_fireball(player).startswith("Mage's fireball is due, but it would now catch Ash.")
    segment = player.view.clock.segment
    player.key("y")
    player.wait()
    assert [(each.segment, each.targets) for each in player.logged("cast")] == [(segment, ("Ash", "Post"))]


def test_it_can_be_aimed_again(player):
    walk_into_a_fireball(player)
    segment = player.view.clock.segment
    player.press("Aim again")
    player.click("Stake")
    player.wait()
    assert [(each.segment, each.targets) for each in player.logged("cast")] == [(segment, ("Stake",))]


def test_it_can_be_held_until_the_friend_has_left(player):
    walk_into_a_fireball(player)
    player.key("h")
    player.wait()
    assert player.battle.prompt.text.startswith("Holding: Mage")
    player.click((9, 4))
    player.click((5, 4))
    player.key("y")
    player.wait()
    assert [each.targets for each in player.logged("cast")] == [("Post",)]


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_with_no_answer_or_binding_orders_it_is_withheld(player, rules):
    assert bool(walk_into_a_fireball(player, rules)) is (rules == "revised")
    if rules == "revised":
        player.play_on()
    assert [each.why for each in player.logged("lapse")] == ["it would catch Ash"]
    assert len(player.view.spells(player.view.figure("Mage"))) == 1


def test_a_save_made_at_the_question_asks_it_again(player, tmp_path):
    asked = walk_into_a_fireball(player)
    write_save(tmp_path / "due.tbsave", player.host.history)
    player.navigator.show_main_menu()
    BattleSession(player.context, read_save(tmp_path / "due.tbsave")).open_saved()
    player.adopt()
    assert player.battle.prompt.text == asked
    player.press("Cast anyway")
    player.wait()
    assert [each.targets for each in player.logged("cast")] == [("Ash", "Post")]


def aim_then(player, spell, change):
    """`change` stands in for what might happen between the roll and the spell."""
    red = [man("Post", (12, 4), move=0, hp=500), man("Stake", (12, 0), move=0, hp=500)]
    begin(player, [mage("Mage", (0, 4), spell)], red, rows=field(20, 9, rock=[(16, 7), (16, 8)]))
    cast(player, spell, "Post" if spell == "magic missile" else (12, 7))
    player.play_on()
    change(player.host.battle, player.host.battle.figure("Post"))
    return play_to_the_question(player)


def test_a_target_that_has_gone_out_of_sight_is_asked_about_once(player):
    asked = aim_then(player, "magic missile", lambda battle, post: battle.move_figure(post, (17, 8)))
    assert "but Post is out of sight" in asked
    player.play_on()
    assert player.view.clock.round == 2 and not player.logged("cast")


def test_an_area_that_its_foes_have_left_is_asked_about(player):
    asked = aim_then(player, "fireball", lambda battle, post: battle.move_figure(post, (19, 0)))
    assert "but no foe that fireball would take is in its area" in asked


def test_a_spell_whose_target_is_gone_can_be_held(player):
    begin(player, [mage("Mage", (0, 4), "magic missile")], [POST, man("Stake", (12, 0), move=0, hp=500)])
    player.click("Post")
    player.play_on()
    retire(player.host.battle, player.host.battle.figure("Post"), Fate.DOWN)
    player.play_on()
    assert "gone" in player.battle.prompt.text
    player.key("h")
    player.wait()
    assert player.battle.prompt.text.startswith("Holding: Mage") and not player.logged("cast")


def test_hidden_numbers_keeps_odds_out_of_a_hint(player):
    reasons = []
    for settings in ({}, HIDDEN):
        begin(player, [man("Ash", (4, 4))], [man("Yew", (5, 4))], **settings)
        player.key("z", "/")
        reasons.append(player.battle.prompt.text)
    assert "50% to hit" in reasons[0] and "strike Yew" in reasons[1] and not re.search(r"\d", reasons[1])


def test_hidden_numbers_keeps_odds_out_of_the_question_about_an_opening(player):
    begin(player, [man("Ash", (4, 4))], [man("Imp", (5, 4), hp=900)], controls={"Red": "random"}, **HIDDEN)
    play_until(player, Question.LEAVING)
    button = player.spot("Strike at").button
    assert re.findall(r"\d+", button.label + button.tip) == ["4", "4"]
