"""What is heard, when, and what must not be. No test opens a real device."""

import multiprocessing
import time
from collections import Counter
from typing import get_args
from unittest.mock import Mock

import numpy as np
import pygame
import pytest
from pydantic import ValidationError

from game.battle.viewers import Spectator
from game.content.catalogue.catalogue import default_catalogue
from game.content.catalogue.psionics import psionic_modes
from game.content.catalogue.records.traps import TrapLook
from game.match.history import BattleHistory
from game.match.setup import Match
from game.window.audio import device
from game.window.audio.device import PlaySound, SetVolume, SoundDevice
from game.window.audio.loudness import SOUNDS, takes_of
from game.window.audio.mixer import VOLUME_SAMPLE, SoundMixer
from game.window.audio.waves import RATE
from game.window.screens.replay.scene import ReplayScene
from game.window.screens.replay.timeline import Timeline
from game.window.screens.result.scene import ResultScene
from game.window.settings import Settings
from game.window.stage.effect_data import EffectSounds, effect_data
from tests.match.recorded import fought, play
from tests.support import door, field, mage, man, scenario, unit
from tests.window.conftest import IdleImageCache
from tests.window.player import INSTANT, Player
from tests.window.screens.battle.test_hotseat import table
from tests.window.stage.test_stage import MELEE

NORMAL, FAST = 1, 2


class Ear:
    """Stands in for the speaker."""

    def __init__(self, selection):
        self.plays, self.gains, selection.device = [], [], self

    def send(self, order):
        self.plays.append(order) if isinstance(order, PlaySound) else self.gains.append(order.gain)
        return True

    @property
    def heard(self):
        """Apart from the buttons."""
        return [each.name for each in self.plays if each.name != "click"]


@pytest.fixture
def ear(player):
    return Ear(player.context.sound)


def fight(blue, red, **keys):
    sides = [{"name": "Blue", "control": "human", "figures": blue}, {"name": "Red", "figures": red}]
    return scenario(sides, field(16, 10), **keys)


def play_until(player, done):
    for _ in range(40):
        if done():
            return
        player.key(pygame.K_RETURN if player.view.rules.by_turns else " ")
        player.wait()
    raise AssertionError("it never happened")


def asked_for(history):
    """Each event as it shows on a referee's stage, with the sounds that were made at that very moment."""
    timeline, shown, moments = Timeline(history, Spectator.REFEREE), [], []
    timeline.listeners.append(shown.append)
    timeline.playing = True
    while timeline.playing:
        timeline.update(0.1, 1)
        moments.append((shown[:], set(timeline.stage.sounds)))
        shown.clear()
        timeline.stage.sounds.clear()
    return moments


# The sounds themselves.


@pytest.mark.parametrize("name", SOUNDS)
def test_a_sound_is_short_and_clean_and_no_two_takes_are_alike(name):
    takes = takes_of(name)
    assert len({wave.tobytes() for wave in takes}) == SOUNDS[name].takes
    for wave in takes:
        assert 0.03 < len(wave) / RATE < 3
        assert 0.05 < np.abs(wave).max() <= 0.5
        assert wave[0] == wave[-1] == 0 and np.abs(wave[-100:]).max() < 0.001
        assert abs(wave.mean()) < 0.003
        power = np.abs(np.fft.rfft(wave)) ** 2
        assert power[np.fft.rfftfreq(len(wave), 1 / RATE) > 8000].sum() < 0.02 * power.sum(), "it is shrill"


def test_every_spell_and_missile_has_its_sounds_and_a_misspelt_one_is_refused():
    shows = {spell.show for spell in default_catalogue().spells.entries.values()} | set(
        psionic_modes().attacks.entries
    )
    traps = {f"trap: {look}" for look in get_args(TrapLook)}
    assert set(effect_data().sounds) == shows | traps | {"arrow", "bolt", "stone", "rock", "blade", "unknown"}
    assert effect_data().sounds_of("a scenario's own").leaves
    with pytest.raises(ValidationError, match="no sound called boom"):
        EffectSounds(lands="boom")


# In battle.


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("revised", {"dice", "walk", "hit", "swish", "clash", "fall", "bowstring", "victory"}),
        ("classic", {"dice", "walk", "hit", "swish", "fall", "bowstring", "victory"}),
        ("balanced", {"die", "walk", "hit", "fall", "bowstring", "victory"}),
    ],
)
def test_blows_and_falls_are_heard_at_the_moment_that_they_show(rules, expected):
    def band(name, x):
        return [man(f"{name} {y}", (x, y), "short bow" if y == 2 else "long sword", hp=8) for y in (2, 4, 6)]

    match = Match(fight(band("Ash", 2), band("Yew", 12), rules=rules), 2).with_ai_only()
    moments = asked_for(play(BattleHistory(match)))
    assert set().union(*(sounds for _, sounds in moments)) >= expected
    for events, sounds in moments:
        assert ("fall" in sounds) == any(each.name == "down" for each in events)
        assert ("hit" in sounds) == any(each.name == "damage" and each.amount for each in events)


def test_a_great_melee_has_magic_wings_and_heavy_feet():
    heard = set().union(*(sounds for _, sounds in asked_for(fought("options.manoeuvres = false" + MELEE))))
    assert heard >= {"tread", "wings", "flame", "blast", "frost"}


@pytest.mark.parametrize(("move", "event", "sound"), [(3, "cast", "dart"), (12, "spoiled", "fizzle")])
def test_a_spell_is_heard_to_fly_or_to_be_spoiled(player, ear, move, event, sound):
    player.begin(fight([mage("Ash", (4, 4), "magic missile")], [man("Yew", (10, 4), move=move)]), speed=FAST)
    player.key("q", "1")
    player.click("Yew")
    play_until(player, lambda: player.logged(event))
    assert {"dart", "fizzle"}.intersection(ear.heard) == {sound}


def test_a_door_is_heard_from_its_side_of_the_screen(player, ear):
    walls = [[(3, 0), (3, 4)], [(3, 5), (3, 10)]]
    sides = [
        {"name": "Blue", "control": "human", "figures": [man("Ash", (2, 4))]},
        {"name": "Red", "figures": [man("Yew", (15, 4))]},
    ]
    player.begin(scenario(sides, field(16, 10), walls, doors=[door((3, 4), (3, 5))]), speed=FAST)
    player.click((5, 4))
    play_until(player, lambda: player.logged("door"))
    creak = next(each for each in ear.plays if each.name == "door opens")
    assert creak.left > creak.right > 0


def test_a_rout_is_heard():
    orcs = [unit("orc", f"Orc {y}", (6, y), hp=1, hero=False) for y in range(1, 9)]
    history = play(
        BattleHistory(Match(fight([unit("fighter", "Ash", (5, 4), level=9, hp=200)], orcs), 1).with_ai_only())
    )
    moments = asked_for(history)
    broke = [
        any(each.name == "morale" and each.result in ("flee", "surrender") for each in events)
        for events, _ in moments
    ]
    assert any(broke) and broke == ["rout" in sounds for _, sounds in moments]


@pytest.mark.parametrize(("hp", "ending"), [((200, 1), "victory"), ((1, 200), "defeat")])
def test_at_instant_speed_only_the_end_is_heard(player, ear, hp, ending):
    player.begin(fight([man("Ash", (4, 4), hp=hp[0])], [man("Yew", (5, 4), hp=hp[1])]), speed=INSTANT)
    player.click("Yew")
    play_until(player, lambda: player.playback.over)
    player.frames(15, seconds=0.1)
    assert isinstance(player.scene, ResultScene) and player.scene.verdict.lower() == ending
    assert ear.heard == [ending]


def test_a_replay_sounds_as_it_plays_and_not_as_it_seeks(player, ear):
    player.context.speed = FAST
    player.show(ReplayScene(player.context, fought(MELEE)))
    player.frames()
    replay = player.scene.replay
    replay.timeline.playing = False
    ear.plays.clear()
    for position in (20, len(replay.timeline.steps), 0):
        replay.seek(position)
        player.frames(2)
    assert not ear.heard
    player.key(" ")
    player.frames(40, seconds=0.1)
    assert len(set(ear.heard)) > 3


# Secrets.


@pytest.mark.parametrize("rules", ["revised", "classic", "balanced"])
def test_a_brawl_in_the_fog_is_not_heard(player, rules, monkeypatch):
    monkeypatch.setattr("game.window.screens.battle.control.playback._FRAME_BUDGET", float("inf"))

    def listen(apart, fog=True):
        """Two other sides are in the east room: at blows, or with a wall between them."""
        sides = [
            {"name": "Blue", "control": "human", "figures": [man("Ash", (2, 4)), man("Fir", (0, 9))]},
            {"name": "Red", "figures": [man("Orm", (3, 4)), mage("Yew", (12, 3), "magic missile", hp=200)]},
            {"name": "Green", "figures": [man("Zed", (12, 7), "short bow", hp=200)]},
        ]
        walls = [[(8, 0), (8, 10)], *[[(8, 5), (16, 5)]] * apart]
        listener = Player(player.ui.screen, IdleImageCache())
        ear = Ear(listener.context.sound)
        listener.begin(scenario(sides, field(16, 10), walls, rules=rules, options={"fog": fog}), speed=FAST)
        play_until(listener, lambda: listener.view.clock.round == 2)
        return ear.plays

    brawl = listen(apart=False)
    assert brawl == listen(apart=True) and len(brawl) > 3
    assert {"bowstring", "dart"} & {each.name for each in listen(apart=False, fog=False)}


@pytest.mark.parametrize("fog", [False, True])
def test_players_at_one_screen_hear_only_what_all_may_watch(player, ear, fog):
    player.begin(table(fog=fog), speed=FAST)
    together = 0
    for _ in range(300):
        if player.host.battle.clock.round == 3:
            break
        scene = player.scene
        playback, before = getattr(scene, "playback", None), len(ear.heard)
        if playback and playback.waiting and playback.secret_orders:
            player.battle, player.playback = scene, playback
            player.click("Red man" if playback.viewer == "Blue" else "Blue man")
        player.key(" ") if not playback or playback.waiting else player.frames(seconds=0.2)
        if any(
            each and not each.secret_orders for each in (playback, getattr(player.scene, "playback", None))
        ):
            together += len(ear.heard) - before
    assert any(each.name == "attack" for each in player.host.battle.events)
    assert len(ear.heard) == together and bool(together) != fog


# The mixing desk.


def test_a_din_is_thinned_but_the_end_is_always_heard():
    selection = SoundMixer(Settings())
    ear = Ear(selection)
    for _ in range(600):  # ten seconds, in each frame of which an army does everything
        for name in ("step", "walk", "swish", "clash", "bowstring", "hit", "fall"):
            selection.play(name)
        selection.frame(1 / 60)
    selection.play("victory")
    heard = Counter(ear.heard)
    assert heard["victory"] == 1 and 40 < heard.total() < 150
    assert heard["hit"] + heard["fall"] > 10 * (heard["step"] + heard["walk"])


def test_the_same_take_never_comes_twice_running():
    selection = SoundMixer(Settings())
    ear = Ear(selection)
    for _ in range(30):
        selection.play("hit")
        selection.frame(1)
    takes = [each.take for each in ear.plays]
    assert set(takes) == set(range(SOUNDS["hit"].takes)) and 0 not in np.diff(takes)


def test_volume_and_mute_act_at_once_and_a_new_volume_is_sampled(player, ear):
    player.key(pygame.K_F10)
    assert len(ear.gains) == 1 and not ear.plays
    spots = [each for each in player.ui.hotspots if each.button and "volume" in each.button.label.lower()]
    quieter = player.ui.pixels(min(spots, key=lambda each: each.rect.left).rect).center
    player.drag(quieter, quieter)
    assert [each.name for each in ear.plays] == ["click", VOLUME_SAMPLE] and 0 < ear.gains[-1] < ear.gains[0]
    player.key(pygame.K_F8)
    player.press("Reduced motion")
    assert ear.gains[-1] == 0 and len(ear.plays) == 2


def test_the_device_is_not_opened_while_the_sound_is_off():
    selection = SoundMixer(Settings(muted=True))
    with selection.enabled():
        selection.frame(1)
        assert selection.device is None


# The device.


def test_a_sound_reaches_the_device_at_its_volume_and_place(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tape := tmp_path / "tape"))
    device, limit = SoundDevice(), time.monotonic() + 120
    try:
        while not device.send(SetVolume(0.5)):
            assert time.monotonic() < limit
            time.sleep(0.05)
        device.send(PlaySound("click", 0, 1, 0))
        for _ in range(device._in_flight):
            device._child.pipe.recv()
        enough = tape.stat().st_size + 40_000  # bytes, for the click and the buffers before it
        while tape.stat().st_size < enough:
            assert time.monotonic() < limit
            time.sleep(0.05)
    finally:
        device.close()
    both = np.abs(np.fromfile(tape, "2i2"))  # only now, since Windows lets nobody read it while it is written
    assert 0 < both[:, 0].max() / 32768 < np.abs(takes_of("click")[0]).max()


def test_a_suspended_device_is_closed_until_the_next_sound():
    speaker = device.SdlPlayer()
    try:
        for command in (SetVolume(0.5), PlaySound("chime", 0, 1, 1), device.Suspend(), SetVolume(0.25)):
            speaker.execute(command)
        assert not pygame.mixer.get_init()
        speaker.execute(PlaySound("chime", 0, 1, 1))
        assert pygame.mixer.get_init() and speaker.load("chime")[0].get_volume() == 0.25
    finally:
        pygame.mixer.quit()


@pytest.mark.parametrize("fault", ["no device", "no mixer"])
def test_without_sound_the_speaker_ends_quietly(monkeypatch, fault):
    if fault == "no mixer":
        monkeypatch.setattr(
            pygame.mixer, "init", Mock(side_effect=NotImplementedError)
        )  # as pygame's stub does
    else:
        monkeypatch.setenv("SDL_AUDIODRIVER", "no such thing")
    ours, theirs = multiprocessing.Pipe()
    device._serve(theirs)
    assert not ours.poll()


def test_a_speaker_that_has_died_is_no_trouble(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no such thing")
    device = SoundDevice()
    device._child.process.join()
    assert not any(device.send(PlaySound("hit", 0, 1, 1)) for _ in range(1000))
    device.close()
