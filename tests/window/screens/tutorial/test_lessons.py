"""The tutorial, played as a newcomer plays it: by doing whatever is pointed at."""

import random
import re
import shutil

import pygame
import pytest

from game.content.scenario.lesson import lesson_folders
from game.match.progress import read_progress
from game.saves import listing
from game.window.keys.commands import BATTLE, COMMANDS
from game.window.screens.battle.scene import BattleScene
from game.window.screens.setup.solo import SoloSetupScene
from game.window.screens.tutorial.lesson_list import LessonListScene
from game.window.screens.tutorial.scene import LessonScene
from game.window.screens.tutorial.welcome import WelcomeScene
from tests.window.player import INSTANT
from tests.window.proofreading import faults_at_every_scale, proofread, view_at

IDS = list(lesson_folders())


def open_lesson(player, id, speed=INSTANT):
    player.context.speed = speed
    player.key("t")
    player.press(f"{IDS.index(id) + 1}. ")
    player._sit()
    return player.scene


def by_mouse(player):
    middle = player.ui.pixels(player.scene.arrow).center
    pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=middle, button=pygame.BUTTON_LEFT))
    player.post(pygame.MOUSEBUTTONUP, pos=middle, button=pygame.BUTTON_LEFT)


def by_keys(player):
    """Just those that the card names."""
    said = [words for words, _ in proofread(player)[1]]
    line = next((words for words in said if words.startswith(("or press ", "or its key, "))), None)
    names = re.sub("^or press |^or its key, ", "", line).split(", then ") if line else ["Space"]
    player.key(*({"Period": ".", "Enter": pygame.K_RETURN, "Space": " "}.get(n, n.lower()) for n in names))


def next_cue(player):
    """False at the lesson's end."""
    scene = player.scene
    for _ in range(2000):
        player.frames(seconds=0.1)
        if scene.controller.finished or scene.arrow:
            return not scene.controller.finished
    raise AssertionError(f"stuck at step {scene.controller.step_index}, on {scene.controller.next_target}")


def play(player, obey=by_mouse, at_each=lambda: None):
    """Returns the steps that asked for something."""
    steps = set()
    for _ in range(60):
        if not next_cue(player):
            return sorted(steps)
        steps.add(player.scene.controller.step_index)
        at_each()
        obey(player)
    raise AssertionError("doing as it says gets nowhere")


def story(scene):
    return [event.as_json() for event in scene.playback.history.battle.events if event.name != "reason"]


def logged(scene, event, *fields, **like):
    found = (each for each in story(scene) if each["event"] == event and like.items() <= each.items())
    return [tuple(each[field] for field in fields) for each in found]


def blows(scene):
    return logged(scene, "attack", "round", "segment", "who", "hit")


# What each lesson says has happened. A segment is the die and the speed that the revised rules give.


def strike(scene):
    assert blows(scene) == [(1, 1 + 3, "Hild", True), (1, 4 + 2, "Orc", False), (2, 2 + 3, "Hild", True)]
    assert logged(scene, "move", "who")[0] == ("Hild",)


def speed(scene):
    assert set(logged(scene, "initiative", "roll", round=1)) == {(3,)}
    first_round = [(1, 3 + 1, "Wren", True), (1, 3 + 3, "Jailer", True), (1, 3 + 5, "Brom", True)]
    assert blows(scene) == [*first_round, (2, 3 + 2, "Brom", True)]
    assert logged(scene, "initiative", "score", who="Jailer") == [(6,), (6,)]


def charge(scene):
    segment, bonuses = logged(scene, "attack", "segment", "bonuses", who="Hild")[0]
    assert segment == 4 and [number for _, number in bonuses] == [2]
    assert not logged(scene, "initiative", "roll", who="Hild", round=1)
    assert not logged(scene, "attack", "hit", who="Lookout")
    shots = logged(scene, "attack", "segment", "kind", "target", "roll", "hit", who="Wren", round=2)
    assert shots == [(4, "missile", "Brigand", 2, False), (4, "stray", "Hild", 20 - 2, True)]


def spells(scene):
    assert logged(scene, "initiative", "score", who="Warlock", round=1) == [(3 + 3,)]
    assert logged(scene, "spoiled", "who", "segment") == [("Warlock", 3 + 1)]
    assert blows(scene) == [(2, 5, "Slinger", False)]
    assert logged(scene, "cast", "spell", "segment") == [("magic missile", 4), ("fireball", 4 + 3)]
    assert len(logged(scene, "down", "who", round=2, segment=7)) == 3


def morale(scene):
    openings = logged(scene, "attack", "who", "target", "bonuses", kind="opportunity")
    assert [each[:2] for each in openings] == [("Gnoll", "Wren"), ("Brom", "Orc")]
    assert all([number for _, number in each[2]] == [4] for each in openings)
    assert logged(scene, "morale", "result", "modifiers") == [("flee", (("leader lost", 30),))]
    assert logged(scene, "left", "who") == [("Gnoll",)]


def classic(scene):
    rolls = [("Heroes", 5, 3), ("Robbers", 3, 5), ("Heroes", 1, 4), ("Robbers", 4, 1)]
    assert logged(scene, "initiative", "who", "roll", "score") == rolls
    assert [each[:3] for each in blows(scene)] == [
        (1, 3, "Hild"),
        (1, 3, "Odo"),
        (2, 1, "Gnoll"),
        (2, 4, "Hild"),
    ]
    assert logged(scene, "down", "who", round=1) == [("Orc",)]


def balanced(scene):
    assert logged(scene, "prepare", "who", on=True) == logged(scene, "charge", "who", on=True) == [("Wren",)]
    assert logged(scene, "attack", "who", hit=True) == [("Wren",), ("Ogre",), ("Wren",), ("Wren",)]
    assert logged(scene, "evasion", "who", "evaded") == [("Ogre", False), ("Wren", True), ("Ogre", True)]
    assert logged(scene, "damage", "faces", "amount")[0] == ((6, 3), 6 + 3 - 4)


def manoeuvres(scene):
    assert logged(scene, "stopped", "who", "by") == [("Wolf", "Hild")]
    assert logged(scene, "down", "who", "segment", round=1) == [("Wolf", 10)]
    assert logged(scene, "move", "to", who="Brom", round=1)[-1][0][0] == 2  # just in front of Odo
    assert logged(scene, "trip", "segment", "success") == [(1 + 1, True)]
    assert logged(scene, "attack", "round", who="Catcher") == []
    assert all(("prone", 4) in bonuses for (bonuses,) in logged(scene, "attack", "bonuses", target="Catcher"))


def dungeon(scene):
    checks = [("Hild", "force"), ("Wren", "find trap"), ("Wren", "disarm"), ("Wren", "pick")]
    assert logged(scene, "check", "who", "what", success=True) == checks
    assert logged(scene, "loot", "gold") == [(200,)]
    assert not logged(scene, "trap", "who") and not logged(scene, "roused", "group")
    assert scene.playback.counted_round == 1


TAUGHT = {
    each.__name__: each
    for each in (strike, speed, charge, spells, morale, classic, balanced, manoeuvres, dungeon)
}


def check_learnt(scene, id):
    assert scene.playback.history.battle.clock.winners == ("Heroes",)
    assert not logged(scene, "skipped", "why")
    TAUGHT.get(id, lambda scene: None)(scene)


def test_a_newcomer_is_led_through_every_lesson_to_the_scenarios_and_nothing_is_saved(player, home):
    assert IDS[: len(TAUGHT)] == list(TAUGHT)
    player.context.speed = INSTANT
    player.menu.offer_tutorial()
    player.frames()
    player.press("Teach me")
    for number, id in enumerate(IDS, 1):
        scene = player.scene
        assert play(player) == list(range(len(scene.controller.lesson.steps)))
        check_learnt(scene, id)
        assert read_progress().lessons == IDS[:number]
        player.key(pygame.K_F5)
        assert "not saved" in player.ui.notice
        player.key(" ")
    assert isinstance(player.scene, SoloSetupScene)
    player.app.saver.flush()
    assert not listing.latest_unfinished()
    assert {path.name for path in home.iterdir()} - {"write.lock"} == {"progress.toml", "settings.toml"}
    assert not read_progress().won


@pytest.mark.parametrize("id", IDS)
def test_by_keys_alone_at_the_largest_scale_with_nothing_hidden(player, id):
    scene = open_lesson(player, id)
    view_at(player, (1280, 720), 125)

    def look():
        assert proofread(player)[0] == []
        step, card = scene.controller.step, player.spot("Restart").rect.inflate(40, 1000)
        assert not step.point or not card.colliderect(scene.rect_of(step.point))
        assert not card.colliderect(scene.places.mat)

    play(player, by_keys, look)
    check_learnt(scene, id)


def test_the_card_names_a_key_that_has_been_rebound(player):
    scene = open_lesson(player, "charge")
    command = next(each for each in COMMANDS[BATTLE] if each.name == "charge")
    player.ui.keymap.bind(BATTLE, command, pygame.K_j)
    next_cue(player)
    assert "or its key, J" in [words for words, _ in proofread(player)[1]]
    by_keys(player)
    assert scene.controller.next_target.figure == "Lookout"


_WAYS_OUT = ("Restart", "Skip", "Lessons", "Free play", "Next lesson", "Choose a battle", "Menu", "Help")


@pytest.mark.parametrize("id", IDS)
def test_a_wayward_player_is_never_stuck_and_the_lesson_stays_true(player, id):
    chance = random.Random(id)
    scene = open_lesson(player, id, speed=chance.choice((INSTANT - 1, INSTANT)))
    keys = [*"macsqhpozie/nyfg12 .=l", pygame.K_TAB, pygame.K_RETURN]

    def stray():
        kind, actors = chance.randrange(4), list(scene.playback.stage.actors)
        buttons = [s for s in player.ui.hotspots if s.button and not s.button.label.startswith(_WAYS_OUT)]
        if kind == 0:
            return player.key(chance.choice(keys))
        square = chance.randrange(14), chance.randrange(7)
        pixel = player.pixel(chance.choice(actors) if kind == 1 else square)
        if kind == 3 or not scene.camera.viewport.collidepoint(pixel):
            pixel = player.ui.pixels(chance.choice(buttons).rect).center
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=pixel, button=pygame.BUTTON_LEFT))
        return player.post(pygame.MOUSEBUTTONUP, pos=pixel, button=pygame.BUTTON_LEFT)

    strayed = set()

    def wander(player):
        if scene.controller.step_index in strayed:
            return by_mouse(player)
        strayed.add(scene.controller.step_index)
        for _ in range(5):
            if not scene.controller.finished:
                stray()
            if player.scene is not scene:  # the reference
                player.key(pygame.K_ESCAPE)
        return None

    play(player, wander)
    check_learnt(scene, id)


def test_another_order_is_gently_refused(player):
    scene = open_lesson(player, "strike")
    next_cue(player)
    player.click("Hild")
    player.click((1, 3))
    assert player.ui.notice == "Not just now. Click Orc to go on." and not player.go("Hild")
    player.key(" ", "n", "i")
    assert not logged(scene, "initiative", "roll") and scene.controller.step_index == 1


def test_restart_skip_and_leave_earn_no_tick(player):
    first = open_lesson(player, "strike")
    next_cue(player)
    by_mouse(player)
    player.press("Restart")
    next_cue(player)
    assert player.scene is not first and player.scene.controller.step_index == 0
    player.key(pygame.K_ESCAPE)
    labels = [spot.button.label for spot in player.ui.hotspots if spot.button]
    assert not {"Save", "Watch the replay", "Take back the round", "Concede"} & set(labels)
    player.press("Skip the lesson")
    assert isinstance(player.scene, LessonScene) and player.scene.controller.lesson.id == IDS[1]
    player.press("Lessons")
    assert isinstance(player.scene, LessonListScene) and not player.session
    assert read_progress().lessons == []


def test_a_lesson_that_is_learnt_can_be_fought_freely_and_is_ticked(player):
    open_lesson(player, "strike")
    play(player)
    player.press("Free play")
    assert type(player.scene) is BattleScene and not player.scene.match.script
    player.key(pygame.K_ESCAPE)
    player.press("Choose another")
    assert [spot.tip for spot in player.ui.hotspots].count("Learnt.") == 1
    assert player.spot("2. ").button.main
    assert faults_at_every_scale(player) == []


def test_a_damaged_lesson_tells_its_fault_and_hides_no_other(player, tmp_path, monkeypatch):
    for name in ("1-broken", "2-sound"):
        shutil.copytree(lesson_folders()["strike"], tmp_path / name)
    (tmp_path / "1-broken" / "lesson.toml").write_text("steps = [")
    monkeypatch.setattr("game.content.scenario.lesson.LESSONS", tmp_path)
    player.key("t")
    player.press("broken: damaged")
    assert "lesson.toml" in player.ui.notice and "not valid TOML" in player.ui.notice
    player.key(pygame.K_RETURN)
    assert player.scene.controller.lesson.id == "sound"


def test_the_tutorial_is_offered_once(player):
    player.menu.offer_tutorial()
    assert isinstance(player.scene, WelcomeScene) and faults_at_every_scale(player) == []
    player.key(pygame.K_ESCAPE)
    player.menu.offer_tutorial()
    assert player.scene is player.menu and read_progress().welcomed


def test_a_refusal_goes_once_it_is_obeyed(player):
    open_lesson(player, IDS[0])
    next_cue(player)
    player.key(" ")
    assert "Click Hild" in player.ui.notice
    by_mouse(player)
    player.frames()
    assert not player.ui.notice


def test_a_bug_in_a_lesson_leaves_no_battle_to_continue(player):
    open_lesson(player, IDS[0])
    player.app.run_guarded(lambda: 1 / 0)
    assert player.app.crash_count and not listing.latest_unfinished()


@pytest.mark.parametrize("id", IDS)
def test_a_shipped_lesson_finds_every_button_by_its_id(player, monkeypatch, id):
    for module in ("scene", "lesson_controller"):
        monkeypatch.setattr(f"game.window.screens.tutorial.{module}.is_named", lambda b, name: b.id == name)
    scene = open_lesson(player, id)
    play(player)
    assert scene.controller.finished
