"""Random clicks and keys, thrown at every scene. `MONKEY_SEEDS=100` throws many more."""

import os
from random import Random

import pygame
import pytest

from game.content.campaign.listing import shipped_campaigns
from game.match.library import load
from game.match.setup import Match
from game.window.gui.file_dialog import FileDialog
from game.window.keys.commands import COMMANDS
from game.window.screens.campaign_editor import campaign_odds
from game.window.screens.setup.deployment import begin
from tests.sweeps import sweep
from tests.window.player import resize_window
from tests.window.screens.camp.camps import crowded_camp
from tests.window.screens.campaign import companies
from tests.window.stage.dungeons import GUARDHOUSE

KEYS = [
    *{command.key: None for commands in COMMANDS.values() for command in commands},
    *map(ord, "123456789"),
    *(pygame.K_ESCAPE, pygame.K_BACKSPACE, pygame.K_PAGEUP, pygame.K_PAGEDOWN, pygame.K_LSHIFT),
]
SIZES = ((1280, 720), (1600, 900), (1280, 1024), (320, 200))
GUARDS_TOO = {"Party": "human", "Garrison": "human"}


def guardhouse(rules, fog=True):
    return f'rules = "{rules}"\n' + GUARDHOUSE.replace("fog = true", f"fog = {str(fog).lower()}")


def finish(player):
    player.begin("duel", controls=dict.fromkeys(sides("duel"), "instinct"))
    player.frames(20, 0.1)


def sides(name):
    return [force.name for force in load(name).forces]


def watch(player):
    finish(player)
    player.press("Watch the replay")


def browse(player):
    player.key("e")
    player.post(pygame.KEYDOWN, key=pygame.K_o, mod=pygame.KMOD_LCTRL, unicode="")


def edit_story(player):
    player.post(pygame.DROPFILE, file=str(shipped_campaigns()["long-tithe"]))
    player.key(pygame.K_DOWN, pygame.K_DOWN)


def list_saves(player):
    player.begin("clearing")
    player.play_on()
    player.key(pygame.K_F5, pygame.K_ESCAPE, "l")


def roll_initiative(player):
    player.start(Match(load("clearing"), own_dice=tuple(sides("clearing")), referee=True))
    for _ in range(3):
        player.key(" ")
        player.frames(10, 0.2)


def place(player):
    begin(
        player.context,
        Match(load("undercroft"), controls=dict.fromkeys(sides("undercroft")[1:], "instinct")),
    )
    player.frames()


def fight_for_a_company(player):
    companies.load(player, companies.on_a_job())
    companies.to_battle(player)


WAYS_IN = {
    "MainMenuScene": lambda player: None,
    "MoreMenuScene": lambda player: player.key("o"),
    "SoloSetupScene": lambda player: player.key(pygame.K_RETURN),
    "HotseatSetupScene": lambda player: player.key("h"),
    "QuickSkirmishScene": lambda player: player.key("q"),
    "BuilderScene": lambda player: player.key("b"),
    "EditorScene": lambda player: player.key("e"),
    "CampaignEditorScene new": lambda player: (player.key("e"), player.press("Campaign")),
    "CampaignEditorScene story": edit_story,
    "FileDialog": browse,
    "ReferenceScene": lambda player: player.key("r"),
    "HelpScene": lambda player: player.key(pygame.K_F1),
    "SettingsScene": lambda player: player.key(pygame.K_F10),
    "KeysScene": lambda player: player.key(pygame.K_F10, "k"),
    "WelcomeScene": lambda player: (player.menu.offer_tutorial(), player.frames()),
    "LessonListScene": lambda player: player.key("t"),
    "LessonScene first": lambda player: player.key("t", pygame.K_RETURN),
    "LessonScene balanced": lambda player: (player.key("t"), player.press("7. ")),
    "SavesScene": list_saves,
    "DeploymentScene": place,
    "BattleScene revised": lambda player: player.begin("clearing"),
    "BattleScene classic": lambda player: player.begin("wights"),
    "BattleScene balanced": lambda player: player.begin("warbands"),
    "BattleScene referee": lambda player: player.begin(
        "clearing", controls=dict.fromkeys(sides("clearing"), "human"), referee=True
    ),
    "BattleScene real dice": lambda player: player.begin(
        "wights", own_dice=tuple(sides("wights")[:1]), referee=True
    ),
    "DicePrompt": roll_initiative,
    "RollersDialog": lambda player: (player.key("h"), player.press("Real dice")),
    "BattleScene dungeon": lambda player: player.begin(GUARDHOUSE, take_back=True),
    "BattleScene dungeon classic": lambda player: player.begin(guardhouse("classic", fog=False)),
    "BattleScene dungeon balanced": lambda player: player.begin(guardhouse("balanced")),
    "BattleScene dungeon referee": lambda player: player.begin(GUARDHOUSE, controls=GUARDS_TOO, referee=True),
    "Curtain dungeon": lambda player: (player.begin(GUARDHOUSE, controls=GUARDS_TOO), player.curtain()),
    "Curtain": lambda player: (
        player.begin("clearing", controls=dict.fromkeys(sides("clearing"), "human"), options={"fog": True}),
        player.curtain(),
    ),
    "PauseScene": lambda player: (player.begin("clearing"), player.key(pygame.K_ESCAPE)),
    "ResultScene": finish,
    "ReplayScene": watch,
    "CampaignListScene": lambda player: (companies.saved(), player.key("m")),
    "FoundingScene": lambda player: player.key("m", pygame.K_RETURN),
    "FoundersScene": lambda player: player.key("m", pygame.K_RETURN, "m"),
    "StoryScene": lambda player: companies.load(player, companies.after_a_death()),
    "CampScene": lambda player: companies.load(player, crowded_camp()),
    "CampScene company": lambda player: (companies.load(player, crowded_camp()), player.press("Osk")),
    "CampScene gear": lambda player: (companies.load(player, crowded_camp()), player.key("g")),
    "MissionBriefingScene": lambda player: companies.load(player, companies.on_a_job()),
    "BattleScene campaign": fight_for_a_company,
    "EndingScene": lambda player: companies.load(player, companies.ended()),
}


def throw(player, chance):
    """One thing that a hand might do. Half of them come before the next frame is drawn."""
    ui, roll, post = player.ui, chance.random(), lambda kind, **f: pygame.event.post(pygame.Event(kind, f))
    pixel = chance.randrange(ui.screen.width), chance.randrange(ui.screen.height)
    if roll < 0.3 and (buttons := [spot for spot in ui.hotspots if spot.button]):
        pixel = ui.pixels(chance.choice(buttons).rect).center
    if roll < 0.55:
        button = 1 if roll < 0.48 else chance.choice((2, 3))
        post(pygame.MOUSEMOTION, pos=pixel, rel=(3, -2), buttons=(0, 0, 0))
        post(pygame.MOUSEBUTTONDOWN, pos=pixel, button=button)
        if chance.random() < 0.2:
            pixel = pixel[0] + chance.randint(-200, 200), pixel[1] + chance.randint(-200, 200)
            post(pygame.MOUSEMOTION, pos=pixel, rel=(40, 40), buttons=(1, 0, 0))
        if chance.random() < 0.95:
            post(pygame.MOUSEBUTTONUP, pos=pixel, button=button)
    elif roll < 0.9:
        key, mod = chance.choice(KEYS), chance.choice((0, 0, 0, 0, pygame.KMOD_LSHIFT, pygame.KMOD_LCTRL))
        post(pygame.KEYDOWN, key=key, mod=mod, unicode=chr(key) if 32 <= key < 127 else "")
        if chance.random() < 0.9:
            post(pygame.KEYUP, key=key, mod=mod)
    elif roll < 0.94:
        post(pygame.TEXTINPUT, text=chance.choice(("a", "7", " ", "Ёж", "é", "{", "\u200d", "x" * 90)))
    elif roll < 0.985:
        post(pygame.MOUSEWHEEL, x=0, y=chance.choice((-3, -1, 1, 3)))
    elif roll < 0.995:
        post(pygame.WINDOWFOCUSLOST)
    else:
        resize_window(chance.choice(SIZES))
    if chance.random() < 0.5:
        player.frames(seconds=chance.choice((1 / 60, 0.1)))


@pytest.fixture
def confined(home, monkeypatch):
    """The file dialogs lead nowhere but to the test's own folder, and no run of the AI outlasts the test."""
    monkeypatch.setattr(campaign_odds, "CAMPAIGNS_IN_A_RUN", 0)
    go, choose = FileDialog._open_folder, FileDialog._choose
    monkeypatch.setattr(
        FileDialog, "_open_folder", lambda self, to: go(self, to if home in to.parents else home)
    )
    monkeypatch.setattr(FileDialog, "_choose", lambda self, path: home in path.parents and choose(self, path))


@pytest.mark.parametrize("seed", range(int(os.environ.get("MONKEY_SEEDS", 1))))
@pytest.mark.parametrize("scene", WAYS_IN)
def test_random_clicks_and_keys_break_no_scene(player, confined, scene, seed):
    WAYS_IN[scene](player)
    assert type(player.scene).__name__ == scene.split()[0]
    chance = Random(f"{scene} {seed}")
    for _ in range(sweep(60, 160)):
        throw(player, chance)
    # The editor has no buttons in the middle of a stroke.
    pygame.event.post(pygame.Event(pygame.MOUSEBUTTONUP, pos=player.ui.pointer, button=pygame.BUTTON_LEFT))
    player.frames(30)
    assert not player.app.crash_count
    assert any(spot.button for spot in player.ui.hotspots) or type(player.scene).__name__ == "_Unseen"
