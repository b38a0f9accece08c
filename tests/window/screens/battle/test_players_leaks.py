"""Two refereed battles that differ only in a secret give the players the same frames and the same sounds."""

from dataclasses import replace

import pygame
import pytest

from game.battle.orders import Act, Go, Verb
from game.content.scenario.map_picture import MapPicture
from game.match import referee
from game.match.referee import conditions, rolls
from game.window.art.image_cache import ImageCache
from tests.support import door, field, mage, man, scenario, unit
from tests.window.screens.battle.players_table import F7, FAST, Table, on_display, pixels
from tests.window.stage.dungeons import dungeon
from tests.window.stage.test_secrets import NO_VAULT, twins

_FRAME = 0.2  # seconds


@pytest.fixture(autouse=True)
def a_step_takes_no_time(player, monkeypatch):
    for module in ("control", "players_view"):
        monkeypatch.setattr(f"game.window.screens.battle.{module}.playback._FRAME_BUDGET", float("inf"))


def film(setting, prepare=lambda table: None, turned=False, **settings):
    """Every frame of one round, with the sounds that are played in it."""
    table = Table()
    table.begin(setting, speed=FAST, referee=True, **settings)
    table.by_rounds()
    prepare(table)
    table.key(F7) if turned else table.open_window()
    table.playback.play_on()
    frames, first = [], table.view.clock.round
    while table.party.round == first:
        table.sounds.clear()
        table.frames(seconds=_FRAME)
        frames.append((on_display() if turned else pixels(table.window.get_surface()), list(table.sounds)))
        if table.playback.waiting:
            table.playback.play_on()
    return frames


def same(first, second):
    assert len({picture for picture, _ in first}) > 2
    assert first == second


def two_rooms(rules, fog, hp=(60, 60), lurkers=(), red="instinct", **orc):
    """Blue fights an orc in the west room. Nobody has seen the east one."""
    foe = unit("orc", "Orc", (5, 4), hp=f"{hp[0]}/{hp[1]}", **orc)
    sides = [
        {"name": "Blue", "control": "human", "figures": [man("Ash", (4, 4)), man("Elm", (1, 6), "sling")]},
        {"name": "Red", "control": red, "figures": [foe, *lurkers]},
    ]
    walls, doors = [[(8, 0), (8, 4)], [(8, 5), (8, 10)]], [door((8, 4), (8, 5), locked=True)]
    return scenario(sides, field(18, 10), walls, doors=doors, rules=rules, options={"fog": fog})


def attack(table):
    table.playback.give(Act("Ash", Verb.STRIKE, ("Orc",)))


@pytest.mark.parametrize(("rules", "turned"), [("revised", False), ("classic", True)])
def test_a_foes_exact_health_and_what_it_carries_do_not_show(rules, turned):
    one = film(two_rooms(rules, False, (56, 60)), attack, turned)
    same(one, film(two_rooms(rules, False, (85, 99), items=["potion of healing"]), attack, turned))
    assert one != film(two_rooms(rules, False, (30, 60)), attack, turned)


@pytest.mark.parametrize(("rules", "fog"), [("revised", False), ("classic", True), ("balanced", False)])
def test_figures_in_another_room_take_no_time_and_make_no_sound(rules, fog):
    def walk_about(table):
        for y, name in enumerate(("Brute", "Zed") if rules != "balanced" else ()):
            table.playback.give(Go(name, (17, 8 * y)))

    lurkers = [unit("ogre", "Brute", (10, 2)), mage("Zed", (9, 8), "sleep")]
    red = "instinct" if rules == "balanced" else "human"  # there, a referee is asked for each figure's turn
    alone = film(two_rooms(rules, fog, red=red))
    same(alone, film(two_rooms(rules, fog, lurkers=lurkers, red=red), walk_about))


@pytest.mark.parametrize("fog", [False, True])
def test_nor_does_an_invisible_foe_in_the_same_room(fog):
    def walk_about(table):
        table.playback.give(Go("Zed", (7, 9)))

    unseen = [mage("Zed", (7, 0), under=["invisibility"])]
    alone = film(two_rooms("revised", fog, red="human"))
    same(alone, film(two_rooms("revised", fog, lurkers=unseen, red="human"), walk_about))


@pytest.mark.parametrize("fog", [False, True])
def test_traps_secret_doors_the_room_behind_them_and_secret_notes_do_not_show(fog):
    def walk(table):
        table.playback.give(Go("Hild", (8, 1)))

    same(*(film(each, walk, options={"fog": fog}) for each in twins(rows=NO_VAULT)))


def test_a_chest_and_a_note_in_an_unseen_room_do_not_show_without_fog():
    things = {
        "chests": [{"at": [17, 2], "gold": 5}],
        "notes": [{"from": [17, 1], "to": [18, 2], "text": "Rats."}],
    }
    same(film(dungeon()), film(dungeon(**things)))


def at_rest(table):
    """The players' window, once nothing moves in it."""
    table.wait()
    table.party.stage.skip()
    table.in_window.renderer.figure_renderer.clock = -_FRAME
    table.frames(seconds=_FRAME)
    return pixels(table.window.get_surface())


@pytest.mark.parametrize("fog", [False, True])
def test_a_foes_orders_and_the_referees_own_doings_do_not_show(fog):
    table = Table()
    lurkers = [mage("Yew", (7, 1), "sleep", "web"), man("Zed", (12, 4))]
    table.begin(two_rooms("classic", fog, (55, 60), lurkers, "human"), referee=True)
    table.open_window()
    before = at_rest(table)
    table.playback.give(Act("Yew", Verb.CAST, ("Ash",), "sleep"))
    table.playback.give(Go("Orc", (7, 8)))
    table.rule(rolls.roll_dice, typed="3d6", secret=True)
    table.rule(referee.set_hit_points, name="Orc", hp=45)
    table.rule(referee.move, name="Zed", to=(15, 8))
    table.rule(conditions.put_to_sleep, names=["Zed"])
    table.click("Ash")
    table.hover("Orc")
    table.ui.notify("The orc is a ruse.")
    assert at_rest(table) == before
    table.key("x")
    assert table.scene is not table.battle and at_rest(table) == before
    table.key(pygame.K_ESCAPE)
    table.rule(rolls.roll_dice, typed="3d6", secret=False)
    assert at_rest(table) != before


def test_a_maps_own_picture_shows_nothing_of_the_room_behind_the_rock(tmp_path):
    def shown(name, painted):
        picture = pygame.Surface((400, 160))  # 20 pixels a square
        picture.fill("gray")
        picture.fill("red", [20 * each for each in painted])
        pygame.image.save(picture, path := tmp_path / f"{name}.png")
        table = Table(ImageCache(background=False, cache=None))
        table.begin(replace(twins()[0], picture=MapPicture(str(path), (0, 0, 20, 8))), referee=True)
        table.open_window()
        return at_rest(table)

    assert shown("plain", (0, 0, 0, 0)) == shown("vault", (3, 5, 4, 2)) != shown("hall", (3, 3, 4, 1))
    assert shown("plain", (0, 0, 0, 0)) == shown("far-face", (3, 4.5, 4, 0.5))


def test_the_log_has_no_exact_health_for_a_foe():
    table = Table()
    table.begin(two_rooms("revised", False, (500, 500), ac=10), referee=True)
    table.open_window()
    while not table.logged("damage") or table.view.figure("Orc").health.hp == 500:
        attack(table)
        table.playback.play_on()
        table.wait()
    left = str(table.view.figure("Orc").health.hp)
    logs = (
        " ".join(str(each.line) for each in log.entries) for log in (table.battle.log, table.in_window.log)
    )
    referees, players = logs
    assert left in referees and left not in players and "scratched" in players


def test_a_save_that_is_called_for_tells_the_players_only_their_own_numbers():
    table = Table()
    table.begin(two_rooms("classic", False, (55, 60), [], "human"), referee=True)
    table.open_window()
    table.rule(rolls.call_for_save, names=["Ash", "Orc"], against="spell")
    at_rest(table)
    own, foes = (str(each.line) for each in table.in_window.log.entries[-2:])
    assert "needing" in own and foes.startswith("Orc rolls to save") and not any(map(str.isdigit, foes))
