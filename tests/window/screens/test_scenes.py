from random import Random

import pygame
import pytest

from game.window.art.image_cache import ImageCache
from game.window.screens.battle.pause import PauseScene
from game.window.screens.battle.scene import BattleScene
from game.window.screens.help import HelpScene
from game.window.screens.reference.scene import ReferenceScene
from game.window.screens.result.scene import ResultScene
from game.window.screens.setup.solo import SoloSetupScene
from tests.sweeps import sweep
from tests.window.player import INSTANT, Player, resize_window


def test_from_the_menu_to_a_result_with_the_mouse_alone(player):
    player.context.speed = INSTANT
    player.press("Play a skirmish")
    player.press("Bandits in the Clearing")
    player.press("To battle")
    player.adopt()
    assert player.view.side == "Heroes"
    while not player.playback.over:
        if player.playback.takes_orders and player.view.clock.declaring:
            for figure in player.selection.idle():
                player.press(figure.name)
                player.click(min(player.view.foes(figure), key=figure.gap_to).name)
        go = next(s.button for s in reversed(player.ui.hotspots) if s.button and s.button.main)
        player.press(go.label)
        player.wait()
    player.frames(15, 0.1)
    assert isinstance(player.scene, ResultScene)
    winner = player.logged("end")[0].winner
    assert player.scene.verdict == {"Heroes": "Victory", "Bandits": "Defeat", None: "A draw"}[winner]
    player.press("Again")
    player.adopt()
    assert player.view.clock.round == 1
    assert all(figure.fighting for figure in player.view.figures)


def test_the_player_can_take_the_other_side(player):
    player.key(pygame.K_RETURN)
    player.press("Bandits in the Clearing")
    player.press("Play Bandits")
    player.press("Open table")
    player.key(pygame.K_RETURN)
    player.adopt()
    assert player.view.side == "Bandits"
    assert player.playback.side_styles["Bandits"] == 0
    assert player.view.open_table


def test_every_scenario_on_the_list_opens(player):
    player.key(pygame.K_RETURN)
    listing = player.scene
    assert len(listing.files) >= 3
    for scenario in listing.listing.shipped:
        player.key(pygame.K_RETURN)
        if any(force.zone for force in scenario.forces):
            player.key(pygame.K_RETURN)
        assert player.scene.match.scenario.source == scenario.source
        player.key(pygame.K_ESCAPE)
        player.press("Choose another battle")
        assert isinstance(player.scene, SoloSetupScene)
        player.key(pygame.K_DOWN)


def test_conceding_is_a_defeat(player):
    player.begin("clearing")
    player.key(pygame.K_ESCAPE)
    assert isinstance(player.scene, PauseScene)
    player.press("Concede")
    assert not player.logged("concede")
    player.press("Really concede?")
    player.frames(30, 0.1)
    assert player.scene.verdict == "Defeat"
    player.press("Look at the field")
    assert isinstance(player.scene, BattleScene)
    player.press("Result")
    assert isinstance(player.scene, ResultScene)


def test_help_opens_over_the_battle_and_keeps_its_keys_from_it(player):
    player.begin("clearing")
    player.key(pygame.K_F1)
    assert isinstance(player.scene, HelpScene)
    player.key(" ", pygame.K_ESCAPE)
    assert player.scene is player.battle
    assert not player.logged("initiative")


def test_the_reference_is_one_click_from_the_menu_and_from_a_card(player):
    player.press("Reference")
    assert isinstance(player.scene, ReferenceScene)
    player.begin("clearing")
    player.press("Weapon")
    assert isinstance(player.scene, ReferenceScene)
    player.key(pygame.K_ESCAPE)
    assert player.scene is player.battle


def test_quit_ends_the_loop(player):
    player.press("Quit")
    assert not player.context.running


@pytest.mark.parametrize("name", ["clearing", "barrow"])
def test_the_stage_ends_as_the_battle_does_at_any_speed(player, name):
    logs = []
    for speed in (2, INSTANT):
        player.begin(name, seed=3, speed=speed)
        player.key("e", "i")
        for _ in range(3):
            player.play_on()
        for figure in player.view.figures:
            actor = player.playback.stage.actors[figure.name]
            assert (actor.hp, actor.fate, actor.nerve) == (
                figure.health.hp,
                figure.status.fate,
                figure.status.nerve,
            )
            if figure.fighting:
                assert (actor.at, actor.facing, actor.weapon) == (
                    figure.at,
                    figure.position.facing,
                    figure.gear.in_hand.title,
                )
        assert {
            hinge.door for hinge in player.playback.stage.doors if hinge.open
        } == player.view.board.open_doors
        logs.append([event.as_json() for event in player.view.events()[0]])
    assert logs[0] == logs[1]


def test_with_no_human_side_the_player_watches(player):
    player.begin("clearing", controls={"Heroes": "instinct"})
    assert player.playback.over


@pytest.mark.parametrize("size", [(1280, 720), (1600, 900), (2560, 1080), (1280, 1024), (3840, 2160)])
def test_after_a_resize_everything_is_on_screen_and_answers(player, size):
    player.begin("toll-house")
    resize_window(size)
    player.frames(2)
    buttons = [spot for spot in player.ui.hotspots if spot.button]
    for spot in buttons:
        assert player.ui.area.contains(spot.rect)
        assert [other for other in buttons if other.rect.colliderect(spot.rect)] == [spot]
    player.click("Osric")
    assert player.selection.selected == ["Osric"]


def test_zoom_keeps_the_place_under_the_mouse_and_dragging_pans(player):
    player.begin("toll-house")
    camera = player.battle.camera
    player.post(pygame.MOUSEWHEEL, x=0, y=1)
    player.point((640, 300))
    for _ in range(4):
        player.post(pygame.MOUSEWHEEL, x=0, y=1)
    before, square = camera.point_at((640, 300)), camera.square
    player.post(pygame.MOUSEWHEEL, x=0, y=1)
    assert camera.square > square
    assert camera.point_at((640, 300)) == pytest.approx(before, abs=0.05)
    player.drag((640, 300), (540, 250), pygame.BUTTON_RIGHT)
    assert camera.point_at((540, 250)) == pytest.approx(before, abs=0.05)
    player.key("w")
    assert camera.viewport.collidepoint(camera.pixel((0, 0)))
    assert camera.viewport.collidepoint(camera.pixel(camera.size))


def test_the_painted_battle_shows_trees_and_both_sides_bases(player):
    painter = Player(player.ui.screen, ImageCache(background=False, cache=None))
    painter.begin("clearing")
    screen = painter.ui.screen
    red, green, blue, _ = pygame.transform.average_color(screen, (painter.pixel((0, 1)), (40, 40)))
    assert green > max(red, blue)

    def count(name, colour):
        around = pygame.Rect(0, 0, 50, 90).move_to(center=painter.pixel(name))
        return pygame.mask.from_threshold(screen.subsurface(around), colour, (30, 30, 30)).count()

    assert count("Torum", "#2f74c4") > 20
    assert count("Bandit 6", "#e8832a") > 20
    assert count("Bandit 6", "#2f74c4") == 0


@pytest.mark.parametrize("seed", range(3))
def test_random_clicks_and_keys_break_nothing(player, seed):
    chance = Random(seed)
    player.begin(("clearing", "barrow", "toll-house")[seed], seed)
    keys = [*"macsqhozietnlwfgy123456789    ", pygame.K_TAB]
    for _ in range(sweep(60, 150)):
        roll = chance.random()
        if roll < 0.5:
            player.key(chance.choice(keys))
        elif roll < 0.85:
            player.click(chance.choice(player.view.figures).name)
        else:
            player.click((chance.randrange(-1, 24), chance.randrange(-1, 12)))
        standing = [square for figure in player.view.figures if figure.fighting for square in figure.squares]
        assert len(standing) == len(set(standing))
    assert player.logged("initiative")
