"""A way into each scene. The first word of each name is the scene's class."""

from unittest import mock

import pygame

from game.battle.battle import Battle
from game.content.campaign.listing import shipped_campaigns
from game.content.files.folders import user_folder
from game.match.library import load
from game.match.setup import Match
from game.window.screens.setup.deployment import begin
from tests.window import files_to_drop
from tests.window.keyboard import with_ctrl
from tests.window.screens.camp.camps import crowded_camp
from tests.window.screens.campaign import companies
from tests.window.screens.editor.test_importing import until
from tests.window.stage.dungeons import GUARDHOUSE

ENTER, ESC = pygame.K_RETURN, pygame.K_ESCAPE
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


def way(*steps):
    """Each step is a function of the player, a key, or the start of a button's label."""

    def follow(player):
        for step in steps:
            if callable(step):
                step(player)
            elif isinstance(step, str) and step[1:]:
                player.press(step)
            else:
                player.key(step)
            player.frames()

    return follow


def close(player):
    """End the scenes' background work, and the players' window."""
    player.context.scenes.pop_to(player.menu)
    player.app.saver.flush()
    if player.app.players.window:
        player.app.players.window.window.destroy()


def drop(write):
    def step(player):
        player.post(pygame.DROPFILE, file=str(write()))
        wait_for_work(player)

    return step


def wait_for_work(player):
    until(player, lambda: not getattr(player.scene, "is_working", False))


def typing(text):
    return lambda player: player.post(pygame.TEXTINPUT, text=text)


def ctrl(letter):
    return lambda player: with_ctrl(player, letter)


def skirmish(player):
    player.begin("clearing")


def referee(player):
    player.begin(GUARDHOUSE, controls=GUARDS_TOO, referee=True)


def hidden_hotseat(player):
    player.begin(GUARDHOUSE, controls=GUARDS_TOO)
    player.curtain()


def play_unseen(player):
    player.begin(GUARDHOUSE, controls=GUARDS_TOO)
    player.host.advance_hidden = lambda seconds: None  # as if the AI were still thinking
    player.frames()


def camp(player):
    companies.load(player, companies.after_a_death())
    while companies.name_of(player) == "StoryScene":
        player.key(ENTER)


def full_camp(player):
    companies.load(player, crowded_camp())


def crash(player):
    with mock.patch.object(Battle, "step", side_effect=RuntimeError("a bug")):
        player.app.run_guarded(player.play_on)


def click_a_figure(player):
    player.click(player.view.own[0].name)


def select_in_editor(player):
    x, y = next(iter(player.scene.state.draft.figures)).at
    pixel = player.scene.camera.pixel((x + 0.5, y + 0.5))
    player.drag(pixel, pixel)


def name_the_export(player):
    player.post(pygame.TEXTINPUT, text=str(user_folder("map.png")))


rule_on_a_figure = way(referee, pygame.K_F12, click_a_figure)
open_players_window = way(referee, "Players' window", "Open the window")
edit_scenario = drop(files_to_drop.scenario)
edit_campaign = drop(files_to_drop.campaign)
import_picture = drop(files_to_drop.picture)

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
    "BattleScene tokens": way(skirmish, "v"),
    "BattleScene danger": way(skirmish, click_a_figure, "d"),
    "BattleScene players' window": open_players_window,
    "BattleScene turned": way(referee, pygame.K_F7),
    "ReplayScene tokens": way(watch, "v"),
    "SheetScene": way(skirmish, click_a_figure, "x"),
    "SaveAsDialog": way(skirmish, ESC, "s"),
    "MessageBox": way(skirmish, pygame.K_DELETE),
    "CrashScene": way(skirmish, crash),
    "_CurtainMenu": way(hidden_hotseat, ESC),
    "KeepSurvivorsDialog": way(finish, "Keep the survivors"),
    "PlayersDialog": way(open_players_window, "Players' window"),
    "HitPointsDialog": way(referee, pygame.K_F2, click_a_figure),
    "RecruitDialog": way(referee, pygame.K_F4),
    "DiceDialog": way(referee, pygame.K_QUOTE),
    "Picker": rule_on_a_figure,
    "FormDialog": way(rule_on_a_figure, "Call for a save"),
    "SheetEditorScene": way(rule_on_a_figure, "Edit its sheet"),
    "Chooser": way("b", "Add gear"),
    "DetailsScene": way("b", "Looks and more"),
    "JournalScene": way(camp, "l"),
    "MenuDialog": way(camp, ESC),
    "RollOfHonourScene": way(camp, "Graves"),
    "MemberSheetScene": way(camp, "Osk", "x"),
    "RenameDialog": way(camp, "Osk", "o", "Rename"),
    "RestDialog": way(camp, "r"),
    "SentencesDialog": way(camp, " "),
    "PartyDialog": way(full_camp, "m"),
    "_MissionResultScene": way(fight_for_a_company, companies.to_result),
    "EditorScene dungeon": edit_scenario,
    "FigureSheetScene": way(edit_scenario, "v", select_in_editor, "Character sheet"),
    "ExportDialog": way(edit_scenario, ctrl("e")),
    "ImportDialog": drop(files_to_drop.tiled_map),
    "PictureImportDialog": import_picture,
    "RefitDialog": way(import_picture, ENTER, wait_for_work, "Scenario", "Fit the grid", wait_for_work),
    "NameDialog": way(edit_campaign, "e"),
    "RecruitSheetScene": way(edit_campaign, pygame.K_DOWN, "Won", "Add to Who joins", typing("orc"), ENTER),
}
# These scenes close by themselves, once their work is done.
BUSY_WAYS_IN = {
    "ExportProgress": way("e", ctrl("e"), ENTER, name_the_export, ENTER),
    "_HiddenPlayCurtain": play_unseen,
}
