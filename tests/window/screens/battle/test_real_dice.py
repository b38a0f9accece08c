import pygame
import pytest

from game.content.files.folders import user_folder
from game.match.setup import Match
from game.saves import listing
from game.window.screens.battle.curtain import Curtain
from game.window.screens.battle.real_dice.prompt import DicePrompt
from game.window.screens.battle.scene import BattleScene
from game.window.stage.attack_cues import cue_throw
from game.window.stage.dice import INJURY
from game.window.stage.schedule import Schedule
from tests.support import field, man, scenario

ENTER = pygame.K_RETURN


def setting(rules="revised", red="instinct", more=0, weapon="long sword", **keys):
    blue = [man("Ash", (4, 4), weapon), *(man(f"Man {i:02}", (i % 4, 6 + i // 4)) for i in range(more))]
    sides = [
        {"name": "Blue", "control": "human", "figures": blue},
        {"name": "Red", "control": red, "figures": [man("Yew", (5, 4))]},
    ]
    return scenario(sides, field(16, 12), rules=rules, **{"surprise": False} | keys)


def asked(player):
    """Waits for the next question, or for the game to want orders, which gives ""."""
    for _ in range(500):
        if isinstance(player.scene, DicePrompt):
            player.frames()
            return player.scene.words.question
        player.frames(seconds=0.1)
        if isinstance(player.scene, BattleScene) and player.scene.playback.waiting:
            player.adopt()
            return ""
    raise AssertionError("nothing was asked")


def roll(player, faces):
    asked(player)
    player.type(faces)
    player.key(ENTER)


def correct_a_die(player):
    player.post(pygame.KEYDOWN, key=pygame.K_z, mod=pygame.KMOD_CTRL, unicode="")


def to_the_blow(player, **settings):
    player.begin(setting(weapon=settings.pop("weapon", "long sword")), own_dice=("Blue",), **settings)
    player.key(" ")
    roll(player, "1")
    return asked(player)


def blows(player):
    events = player.session.history.battle.events
    hits = [each.roll for each in events if each.name == "attack" and each.who == "Ash"]
    return hits, [each.faces for each in events if each.name == "damage" and each.by == "Ash"]


def test_typed_faces_are_played(player):
    assert to_the_blow(player) == "Ash attacks Yew, needs 11: d20?"
    roll(player, "15")
    assert asked(player) == "Ash rolls damage to Yew: d8?"
    assert player.scene.words.lines[-1].endswith("hit")
    roll(player, "6")
    assert not asked(player)
    assert blows(player) == ([15], [(6,)])
    assert player.playback.stage.actors["Yew"].hp == 44


def test_enter_alone_has_the_game_roll(player):
    player.begin(setting())
    player.play_on()
    rolled = blows(player)
    player.begin(setting(), own_dice=("Blue",))
    player.key(" ")
    while asked(player):
        player.key(ENTER)
    assert blows(player) == rolled != ([], [])


@pytest.mark.parametrize("typed", ["21", "0", "100", "213"])
def test_an_impossible_face_is_refused(player, typed):
    to_the_blow(player)
    roll(player, typed)
    assert player.scene.form.fault == f"A d20 has no {typed}. Type 1 to 20."
    roll(player, "3")
    assert not asked(player)
    assert blows(player) == ([3], [])


def test_each_of_two_dice_has_its_own_face(player):
    to_the_blow(player, weapon="broad sword")
    roll(player, "20")
    assert asked(player) == "Ash rolls damage to Yew: 2d4?"
    roll(player, "7")
    assert "not their total" in player.scene.form.fault
    roll(player, "3 4")
    asked(player)
    assert blows(player) == ([20], [(3, 4)])


def test_initiative_for_sixteen_is_sixteen_digits_and_enter(player):
    player.begin(setting(more=15), own_dice=("Blue",))
    player.key(" ")
    assert asked(player) == "Initiative: a d6 for each?"
    roll(player, "1234561234561239")
    assert player.scene.form.fault == "A d6 has no 9. Type 1 to 6."
    roll(player, "4")
    asked(player)
    events = player.session.history.battle.events
    rolled = {each.who: each.roll for each in events if each.name == "initiative" and each.who != "Yew"}
    assert [rolled[name] for name in sorted(rolled)] == [1, 2, 3, 4, 5, 6] * 2 + [1, 2, 3, 4]


def test_a_slip_is_corrected_before_its_blow_is_played(player):
    to_the_blow(player)
    roll(player, "19")
    player.key(pygame.K_UP)
    assert (asked(player), player.scene.form.box.text) == ("Ash attacks Yew, needs 11: d20?", "19")
    roll(player, "9")
    assert not asked(player)
    assert blows(player) == ([9], [])


@pytest.mark.parametrize("referee", [False, True])
def test_a_slip_is_corrected_after_the_round(player, referee):
    to_the_blow(player, referee=referee)
    roll(player, "2")
    assert not asked(player)
    correct_a_die(player)
    roll(player, "12")
    roll(player, "5")
    assert not asked(player)
    assert blows(player) == ([12], [(5,)])
    player.click("Ash")
    player.click("Yew")
    assert not player.ui.button_for(pygame.K_z, ctrl=True)


def test_the_log_can_be_saved_while_a_die_is_asked_for(player):
    to_the_blow(player)
    player.post(pygame.KEYDOWN, key=pygame.K_l, mod=pygame.KMOD_CTRL, unicode="")
    player.frames()
    player.type("so far")
    player.key(ENTER)
    assert "Round 1" in (user_folder("logs") / "so far.txt").read_text("utf-8")
    assert asked(player) == "Ash attacks Yew, needs 11: d20?"


def test_the_menu_marks_who_rolls_and_can_stop_the_asking(player):
    player.begin(setting(more=1))
    player.key(pygame.K_ESCAPE)
    player.press("Real dice")
    player.press("All of Blue")
    player.press("Man 00")
    player.key(ENTER, " ")
    assert asked(player) == "Ash rolls for initiative: d6?"
    player.key(pygame.K_ESCAPE)
    player.press("Real dice")
    player.press("Ash")
    player.key(ENTER)
    while asked(player) or player.view.clock.round == 1:
        assert not isinstance(player.scene, DicePrompt)
        player.key(" ")
    assert blows(player)[0]


@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize("rules", ["revised", "classic", "balanced"])
def test_hotseat_players_type_their_dice_and_under_fog_only_their_own(player, rules, fog):
    hotseat = setting(rules, "human", surprise=True, options={"fog": fog})
    player.start(Match(hotseat, 1, own_dice=("Blue", "Red")))
    battle, faces = player.session.history.battle, {"Blue": "4", "Red": "5"}
    for _ in range(1000):
        if battle.clock.round == 2:
            break
        player.frames(seconds=0.6)
        if isinstance(scene := player.scene, DicePrompt):
            private = {each.side for each in scene.request.rolls if each.roller != each.side}
            assert not fog or private <= {scene.playback.viewer}
            roll(player, " ".join(faces[each.side] for each in scene.request.rolls for _ in each.dice))
        elif isinstance(scene, Curtain) or (scene.playback.decision and rules != "balanced"):
            player.key(" ")
        elif scene.playback.decision:
            player.adopt()
            player.click("Yew" if player.playback.side == "Blue" else "Ash")
            if player.scene is scene:
                player.key(ENTER)
    dice = 2 if rules == "balanced" else 1
    rolled = {each.who: each.roll for each in battle.events if each.name == "attack"}
    assert rolled == {"Ash": 4 * dice, "Yew": 5 * dice}


def test_the_referee_undoes_a_segment_and_is_offered_its_faces_again(player):
    to_the_blow(player, referee=True)
    roll(player, "15")
    roll(player, "6")
    asked(player)
    while blows(player)[0]:
        player.key(pygame.K_BACKSPACE)
        player.adopt()
    assert player.playback.stage.actors["Yew"].hp == 50
    player.key(" ")
    roll(player, "")
    roll(player, "2")
    asked(player)
    assert blows(player) == ([15], [(2,)])


def test_the_referee_pauses_from_a_question_to_make_a_ruling(player):
    to_the_blow(player, referee=True)
    player.press("Rule on…")
    assert player.ui.notice == "Press Pause after, and give the dice first."
    player.key("p")
    roll(player, "2")
    assert not asked(player)
    assert player.view.clock.round == 1 and not player.ui.button_for(pygame.K_F12).refusal


def test_typed_dice_do_not_tumble_again(player):
    def seconds_of_a_wound(own_dice):
        player.begin(setting("balanced"))
        player.session.history.set_own_dice(own_dice)
        player.frames()
        stage = player.playback.stage
        with stage.world:
            cue_throw(schedule := Schedule(stage, []), stage.actors["Yew"], (6, 2), INJURY, by="Ash")
        return schedule.impact

    assert seconds_of_a_wound(("Ash",)) == 0 < seconds_of_a_wound(())


def test_the_referee_undoes_a_ruling_and_a_player_cannot(player):
    player.begin(setting(), referee=True)
    player.key(pygame.K_F3)
    player.click("Yew")
    player.click((9, 9))
    player.wait()
    player.key(pygame.K_BACKSPACE)
    player.adopt()
    assert player.view.figure("Yew").at == (5, 4)
    player.key(pygame.K_BACKSPACE)
    assert player.ui.notice == "There is nothing to undo."
    player.begin(setting())
    player.play_on()
    assert not player.ui.button_for(pygame.K_BACKSPACE)


def test_undo_does_not_fill_the_list_of_saves(player):
    player.begin(setting(), referee=True)
    player.play_on()
    for _ in range(2):
        player.key(pygame.K_BACKSPACE)
        player.adopt()
    player.app.saver.flush()
    assert len(list(listing.autosaves_folder().glob("*.tbsave"))) == 1
