"""Two battles that differ only in what a side may not know look the same from that side's seat."""

import zlib

import pygame
import pytest

from game.window.art.miniatures import MiniatureRenderer
from game.window.screens.battle.curtain import Curtain
from tests.support import door, field, mage, man, scenario, toml, unit
from tests.window.conftest import IdleImageCache
from tests.window.player import Player
from tests.window.screens.battle.exploring import CHEST, card_at_door, vault
from tests.window.stage.dungeons import ROWS

RULES = ["revised", "classic", "balanced"]


class Watcher(Player):
    """Keeps all that the window shows: each frame, and the log, odds, paths and camera behind it."""

    def __init__(self, screen):
        super().__init__(screen, IdleImageCache())
        self.context.miniatures = MiniatureRenderer(self.context.image_cache, clock=lambda: 0.0)
        self.film, self.filming = [], False

    def frames(self, number=1, seconds=1 / 30):
        for _ in range(number):
            super().frames(seconds=seconds)
            if self.filming and not isinstance(self.scene, Curtain):
                scene = self.scene
                self.film.append(
                    (
                        [entry.line for entry in scene.log.entries],
                        scene.hover.card and scene.hover.card.lines,
                        (scene.camera.centre, scene.camera.square),
                        [(spot.tip, spot.button and spot.button.label) for spot in self.ui.hotspots],
                        self.ui.notice,
                        zlib.crc32(self.ui.screen.get_buffer()),
                    )
                )


@pytest.fixture(autouse=True)
def a_step_takes_no_time(monkeypatch):
    """How much is played in a frame must not depend on the machine."""
    monkeypatch.setattr("game.window.screens.battle.control.playback._FRAME_BUDGET", float("inf"))
    monkeypatch.setattr("game.window.screens.battle.hud.incremental_task.FRAME_BUDGET", float("inf"))


def same(first, second):
    assert len(first) == len(second) > 10
    for number, (one, other) in enumerate(zip(first, second, strict=True)):
        assert one == other, f"frame {number}"


@pytest.mark.parametrize("rules", ["revised", "classic"])
def test_the_second_player_learns_nothing_of_the_first_players_orders(player, rules):
    def film(spell, keys, target):
        watcher = Watcher(player.ui.screen)
        sides = [
            {"name": "Blue", "control": "human", "figures": [mage("Ash", (4, 4), spell)]},
            {"name": "Red", "control": "human", "figures": [man("Yew", (9, 4), "long sword", "sling")]},
        ]
        watcher.begin(scenario(sides, field(16, 10), rules=rules), speed=1)
        watcher.take_seat()
        watcher.key(*keys)
        watcher.click(target)
        assert watcher.act("Ash") or watcher.go("Ash")
        watcher.press("Done")
        watcher.curtain()
        watcher.point((5, 5))
        watcher.filming = True
        watcher.take_seat()
        watcher.key("d")
        for place in ("Ash", (2, 2), (5, 4)):
            watcher.hover(place)
        watcher.click("Ash")
        if rules == "revised":
            watcher.press("Roll")
            watcher.wait()
            watcher.hover("Ash")
            watcher.hover((7, 6))
        return watcher.film

    casting = film("magic missile", "q1", "Yew")
    same(casting, film("sleep", "", (1, 8)))
    same(casting, film("web", "c", "Yew"))


def beyond_the_wall(rules, lurkers, rock, inner_door_open):
    """Blue and one foe are in the west room. Nobody has seen the east one."""
    sides = [
        {"name": "Blue", "control": "human", "figures": [man("Ash", (2, 4)), mage("Elm", (1, 6), "sleep")]},
        {"name": "Red", "control": "human", "figures": [unit("orc", "Orc 9", (6, 2), hp=60), *lurkers]},
    ]
    walls = [[(8, 0), (8, 4)], [(8, 5), (8, 10)], [(14, 0), (14, 4)], [(14, 5), (14, 10)]]
    doors = [door((8, 4), (8, 5)), door((14, 4), (14, 5), inner_door_open)]
    return scenario(sides, field(18, 10, rock=rock), walls, doors=doors, rules=rules, options={"fog": True})


@pytest.mark.parametrize("rules", RULES)
def test_a_player_under_fog_learns_nothing_of_unseen_foes_rooms_and_doors(player, rules):
    def film(*hidden):
        watcher = Watcher(player.ui.screen)
        watcher.begin(beyond_the_wall(rules, *hidden), speed=2)
        battle = watcher.host.battle
        while battle.clock.round < 3:
            watcher.filming = False
            blue = watcher.curtain().startswith("Blue")
            watcher.point((5, 5))
            watcher.filming = blue
            watcher.take_seat()
            watcher.wait()
            if blue:
                watcher.key("w", "d")  # every foe's threat is shown in every other turn
                for square in ("Orc 9", (7, 4), (11, 4), (12, 2), (16, 5)):
                    watcher.hover(square)
                watcher.point(watcher.battle.camera.pixel((14, 4.5)))
                watcher.click("Orc 9")
            scene = watcher.scene
            while watcher.scene is scene or "take the seat" not in watcher.scene.title:
                if watcher.scene is scene and scene.playback.waiting:
                    watcher.key(pygame.K_RETURN if rules == "balanced" else " ")
                watcher.frames(seconds=0.2)
        return watcher.film

    one = film([unit("orc", "Orc 1", (11, 4))], [], False)
    lurkers = [unit("ogre", "Brute", (12, 2)), unit("orc", "Orc 1", (16, 5), hp=2), man("Zed", (10, 8))]
    same(one, film(lurkers, [(11, 3), (11, 4), (11, 5)], True))


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize("fighting", [False, True])
def test_a_party_learns_nothing_of_a_dungeons_secrets(player, rules, fog, fighting):
    def film(**hidden):
        watcher = Watcher(player.ui.screen)
        foes = [*hidden.pop("foes", []), *[unit("orc", "Watcher", [8, 1], move=0)] * fighting]
        watcher.begin(vault(rules, fog, foes=foes, **hidden), speed=2)
        watcher.filming = True
        watcher.key("d")
        for place in ((6, 2), (9, 3), CHEST, (4, 4), (14, 2), (15, 2)):
            watcher.hover(place)
        card_at_door(watcher)
        watcher.point(watcher.battle.camera.pixel((10, 2.5)))
        watcher.key("o" if fighting else "g")
        watcher.frames(3)
        watcher.key(pygame.K_ESCAPE)
        watcher.click((2, 1))
        watcher.frames(30)
        return watcher.film

    secrets = {
        "door": {"locked": True, "key": "iron key"},
        "chests": [{"at": list(CHEST), "gold": 900, "locked": True, "trap": "dart"}],
        "traps": [{"at": [6, 2], "kind": "pit"}],
        "notes": [{"from": [1, 1], "to": [14, 3], "text": "A loose stone.", "secret": True}],
        "foes": [unit("goblin", "Late", [1, 3], arrives="trigger", group="patrol")],
        "top": {"triggers": [{"when": {"enters": {"from": [3, 6], "to": [3, 6]}}, "arrive": "patrol"}]},
    }
    same(film(), film(**secrets))


@pytest.mark.parametrize("fog", [False, True])
def test_a_secret_door_is_wall_to_every_preview_and_refusal(player, fog):
    def film(**hidden):
        watcher = Watcher(player.ui.screen)
        watcher.begin(vault(fog=fog, **hidden), speed=2)
        watcher.filming = True
        for key in "", "u", "f", "c":
            watcher.key(*key)
            for point in (4.5, 4), (4.5, 4.5), (4.5, 5.5):
                watcher.drag(pixel := watcher.battle.camera.pixel(point), pixel)
                watcher.frames(5)
        return watcher.film

    rock = [row[:4] + "#" + row[5:] if y == 4 else row for y, row in enumerate(ROWS)]
    same(film(door={"secret": True}), film(doors=[], rows=rock))


def test_a_hidden_trap_does_not_bring_the_exploring_controls_to_a_plain_fight(player):
    sides = [
        {"name": "Blue", "control": "human", "figures": [man("Ash", (2, 4))]},
        {"name": "Red", "figures": [unit("orc", "Orc 9", (28, 4))]},
    ]
    walls, doors = [[(8, 0), (8, 4)], [(8, 5), (8, 10)]], [door((8, 4), (8, 5))]
    ground = {"rows": field(30, 10), "walls": walls, "doors": doors, "traps": [{"at": [6, 2], "kind": "pit"}]}
    player.begin(f"sides = {toml(sides)}\n[map]\n" + "\n".join(f"{k} = {toml(v)}" for k, v in ground.items()))
    assert player.view.party.exploring and not player.playback.could_explore
