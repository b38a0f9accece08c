"""The set-up screen and the placing of figures."""

from random import Random

import pygame
import pytest

from game.content.scenario.scenario import parse_scenario
from game.content.scenario.warband import warband_folder
from game.editing.scenario.document import ScenarioDocument
from game.match import library
from game.match.deployment import Placement, PlacementError
from game.match.library import VOCABULARY
from game.match.setup import Match
from game.window.art.miniatures import MiniatureRenderer
from game.window.screens.battle.curtain import Curtain
from game.window.screens.setup.deployment import DeploymentScene
from game.window.screens.setup.hotseat import HotseatSetupScene
from tests.window.player import INSTANT, Player
from tests.window.proofreading import proofread

FIELD = """
[map]
rows = [
  "..............", "..............", "..............",
  "#.............", "..............", "..............",
]
[[sides]]
name = "West"
deploy = [{ from = [0, 0], to = [3, 5] }]
figures = [
  { name = "Hild", unit = "fighter", at = [3, 0] },
  { name = "Fenn", unit = "thief", at = [3, 2] },
  { name = "Tor", unit = "hill giant", at = [0, 0] },
  { name = "Sentry", unit = "bandit", at = [5, 5] },
]
[[sides]]
name = "East"
control = "human"
deploy = [{ from = [11, 0], to = [13, 5] }]
figures = [{ name = "Grub", unit = "orc", at = [11, 2] }]
"""
SOLO = {"controls": {"East": "instinct"}}


@pytest.fixture(autouse=True)
def _unhurried(player):
    """With a clock that stands still, no figure waits for a later frame, so pictures can be compared."""
    player.context.miniatures = MiniatureRenderer(player.context.image_cache, clock=lambda: 0)


def match_of(text=FIELD, **settings):
    return Match(parse_scenario(text, "test", VOCABULARY), 1, **settings)


def begin(player, text=FIELD, **settings):
    player.start(match_of(text, **settings))
    player.frames(2)


def lift(player):
    assert isinstance(player.scene, Curtain)
    player.frames(5, 0.1)
    player.key(" ")


def pixel(player, square):
    return player.scene.camera.pixel((square[0] + 0.5, square[1] + 0.5))


def drag(player, start, end):
    player.drag(pixel(player, start), pixel(player, end))


def click(player, *squares):
    for square in squares:
        drag(player, square, square)


def shown(player):
    return {name: actor.at for name, actor in player.scene.renderer.stage.actors.items()}


def picture(player):
    return pygame.image.tobytes(player.ui.screen, "RGB")


def words(player):
    return [text for text, _ in proofread(player)[1]]


def press_in_row(player, label, row):
    field = [spot for spot in player.ui.hotspots if spot.button and spot.button.label.startswith("Team")][row]
    spots = (spot for spot in player.ui.hotspots if spot.button and spot.rect.top == field.rect.top)
    middle = player.ui.pixels(next(spot for spot in spots if spot.button.label.startswith(label)).rect).center
    player.drag(middle, middle)


def set_up(player, title):
    player.show(HotseatSetupScene(player.context))
    player.frames()
    player.press(title)


# Placing.


def test_figures_go_by_drag_click_and_key_and_the_battle_starts_from_there(player):
    begin(player, **SOLO)
    drag(player, (3, 0), (2, 4))
    click(player, (3, 2), (3, 5))
    assert (shown(player)["Hild"], shown(player)["Fenn"]) == ((2, 4), (3, 5))
    drag(player, (2, 4), (3, 5))
    assert (shown(player)["Hild"], shown(player)["Fenn"]) == ((3, 5), (2, 4))
    player.key(pygame.K_TAB, pygame.K_UP)
    facing = player.scene.renderer.stage.actors["Hild"].facing
    player.key("f", "f", pygame.K_RETURN)
    player.adopt()
    hild, fenn, grub = (player.view.figure(name).position for name in ("Hild", "Fenn", "Grub"))
    assert (hild.at, hild.facing, fenn.at, grub.at) == ((3, 4), (facing + 2) % 8, (2, 4), (11, 2))


@pytest.mark.parametrize(
    ("start", "end", "why"),
    [
        ((3, 0), (4, 0), "outside your zone"),
        ((3, 0), (0, 3), "outside your zone"),
        ((5, 5), (2, 5), "Sentry has a post"),
        ((0, 0), (3, 1), "no room for Tor"),
    ],
)
def test_a_bad_place_is_refused_with_a_reason(player, start, end, why):
    begin(player, **SOLO)
    before = shown(player)
    drag(player, start, end)
    assert why in player.ui.notice
    assert shown(player) == before


def test_a_large_base_shifts_to_stay_in_the_zone_and_reset_undoes_it(player):
    begin(player, **SOLO)
    before = shown(player)
    drag(player, (1, 1), (3, 5))
    assert shown(player)["Tor"] == (2, 4)
    player.key("z")
    assert shown(player) == before


def test_no_run_of_moves_stacks_figures_or_takes_one_out_of_the_zone():
    placement, chance, moves = Placement(match_of(), "West"), Random(5), 0
    for _ in range(2000):
        try:
            placement.move(
                chance.choice(list(placement.recruits)), (chance.randrange(6), chance.randrange(6))
            )
            moves += 1
        except PlacementError:
            pass
        squares = [square for name in placement.movable for square in placement.base(name)]
        assert len(set(squares)) == len(squares)
        assert placement.zone.issuperset(squares)
    assert placement.recruits["Sentry"].at == (5, 5)
    assert moves > 500


@pytest.mark.parametrize("fog", [False, True])
def test_the_second_player_sees_the_same_wherever_the_first_went(player, fog):
    pictures = []
    for square in ((2, 0), (3, 5)):
        begin(player, options={"fog": fog}, players={"East": "Bea"})
        lift(player)
        assert "Grub" not in shown(player)
        drag(player, (3, 0), square)
        player.point((0, 0))
        player.key(pygame.K_RETURN)
        assert player.scene.title == "Bea, take the seat"
        lift(player)
        assert set(shown(player)) == ({"Grub"} if fog else {"Grub", "Sentry"})
        pictures.append(picture(player))
        drag(player, (11, 2), (13, 0))
        player.key(pygame.K_RETURN)
        assert isinstance(player.scene, Curtain)
        battle = player.session.battle
        assert (battle.figure("Hild").at, battle.figure("Grub").at) == (square, (13, 0))
    assert pictures[0] == pictures[1]


def test_under_fog_nothing_of_the_ai_shows_while_placing(player):
    pictures = []
    for foe in ("at = [11, 2]", 'at = [11, 5], light = "torch"'):
        text = FIELD.replace("at = [11, 2]", foe).replace("[map]", "[map]\ndark = true")
        begin(player, text, **SOLO)
        pictures.append(picture(player))
        survey = player.scene.placement.view().fog_info
        assert player.scene.placement.zone <= survey.explored
        assert (13, 0) not in survey.explored
    assert pictures[0] == pictures[1]


def test_a_referee_places_every_side_in_the_open(player):
    begin(player, referee=True, options={"fog": True})
    drag(player, (3, 0), (2, 5))
    player.key(pygame.K_RETURN)
    assert isinstance(player.scene, DeploymentScene)
    assert player.scene.placement.side == "East"
    assert shown(player)["Hild"] == (2, 5)


def test_leaving_a_hotseat_placement_asks_first(player):
    begin(player)
    lift(player)
    player.key(pygame.K_ESCAPE, pygame.K_ESCAPE)
    assert isinstance(player.scene, DeploymentScene)
    player.key(pygame.K_ESCAPE, pygame.K_RETURN)
    assert player.scene.title == "Choose a battle"


# Solo play.


@pytest.mark.parametrize("key", [pygame.K_RETURN, pygame.K_SPACE])
def test_one_key_accepts_the_scenarios_own_placing(player, key):
    match = Match(library.load("barrow"), 3, options={"fog": False})  # fog would turn the figures
    player.start(match)
    player.frames()
    assert isinstance(player.scene, DeploymentScene)
    assert "Orcs have made their den" in " ".join(words(player))
    player.key(key)
    assert player.session.match == match
    player.adopt()
    assert player.view.clock.declaring and player.view.clock.round == 1


@pytest.mark.parametrize("name", ["barrow", "witch"])
def test_a_mat_that_opens_before_the_first_frame_is_as_large_as_any_other(player, name):
    just_launched, sizes = Player(player.ui.screen, player.context.image_cache), []
    for each in (just_launched, player):
        each.start(Match(library.load(name)))
        each.frames(2)
        sizes.append(each.scene.camera.square)
    assert sizes[0] == sizes[1]


def test_a_side_with_no_zone_goes_straight_to_battle(player):
    player.start(Match(library.load("barrow"), 3, {"Delvers": "instinct", "Barrow-dwellers": "human"}))
    assert player.session


def test_a_placing_lasts_through_a_take_back_a_save_and_starting_again(player):
    player.context.speed = INSTANT
    begin(player, take_back=True, **SOLO)
    drag(player, (3, 0), (1, 4))
    player.key(pygame.K_RETURN)
    player.adopt()
    first = player.session
    player.key(pygame.K_ESCAPE)
    player.press("Take back the round")
    player.press("Really")
    assert player.session is not first and player.session.battle.figure("Hild").at == (1, 4)
    player.key(pygame.K_ESCAPE, "l", pygame.K_RETURN)
    history = player.session.history
    assert history.match.resume(history.round_starts[0].state).figure("Hild").at == (
        1,
        4,
    )  # as a replay begins
    player.key(pygame.K_ESCAPE)
    player.press("Start again")
    assert isinstance(player.scene, DeploymentScene) and shown(player)["Hild"] == (1, 4)
    player.key(pygame.K_ESCAPE)
    assert player.scene.title == "Choose a battle"


@pytest.mark.parametrize(
    ("settings", "armour_shows"),
    [
        (SOLO, True),
        ({**SOLO, "options": {"hidden_numbers": True}}, False),
        ({**SOLO, "options": {"hidden_numbers": True}, "referee": True}, True),
    ],
)
def test_pointing_at_a_foe_shows_its_gear_but_keeps_hidden_numbers(player, settings, armour_shows):
    begin(player, FIELD.replace('"orc"', '"orc", armour = "plate mail", weapons = ["glaive"]'), **settings)
    player.point(pixel(player, (11, 2)))
    said = " ".join(words(player))
    assert "Grub" in said and "Glaive" in said
    assert ("plate mail" in said) == armour_shows


def test_under_fog_pointing_finds_no_foe(player):
    begin(player, options={"fog": True}, **SOLO)
    player.point(pixel(player, (11, 2)))
    assert "Grub" not in " ".join(words(player))


def test_a_long_briefing_is_cut_short_under_the_mat(player):
    begin(player, f'briefing = "{"A long tale. " * 200}"\n{FIELD}', **SOLO)
    faults, texts = proofread(player)
    assert not faults
    assert min(rect.top for text, rect in texts if "tale" in text) > player.scene.camera.viewport.bottom > 540


@pytest.mark.parametrize("key", [pygame.K_F9, pygame.K_ESCAPE])
def test_a_trial_is_placed_too_and_leads_back_to_the_editor(player, key):
    editor = player.edit(ScenarioDocument(FIELD.replace('control = "human"', "")))
    player.frames()
    player.key(pygame.K_F9)
    assert isinstance(player.scene, DeploymentScene)
    player.key(key)
    player.frames()
    assert player.scene is editor


# The set-up screen.


def test_tab_leads_from_one_players_name_to_the_next(player):
    set_up(player, "The Stone at Four Ways")
    press_in_row(player, "A player", 1)
    player.press("Name of player 1")
    for name in ("Ann", "Cat", "Dov"):
        player.type(name)
        player.key(pygame.K_TAB)
    assert player.scene.names == ["Ann", "", "Cat", "Dov"]
    assert player.ui.focus is None


def test_names_minds_teams_and_options_reach_the_match(player):
    set_up(player, "The Stone at Four Ways")
    player.press("Name of player 1")
    player.type(" Ann  B ")
    press_in_row(player, "A player", 3)
    press_in_row(player, "Team", 2)
    for label in ("Classic rules", "Fog", "To battle"):
        player.press(label)
    assert player.scene.title == "Ann B, take the seat"
    for _ in range(3):
        lift(player)
        player.key(pygame.K_RETURN)
    match = player.session.match
    ravens, foxes, boars, herons = match.scenario.forces
    assert (match.players, match.humans) == ({"Ravens": "Ann B"}, ["Ravens", "Foxes", "Boars"])
    assert (match.control(herons), match.scenario.rules, match.fog) == ("instinct", "classic", True)
    assert boars.team == herons.team
    assert len({ravens.team, foxes.team, boars.team}) == 3


def test_a_battle_in_which_nobody_has_a_foe_is_refused(player):
    set_up(player, "Bandits in the Clearing")
    player.press("Team 2")
    player.key(pygame.K_RETURN)
    assert isinstance(player.scene, HotseatSetupScene)
    assert "Nobody has a foe" in player.ui.notice


def test_a_referee_can_run_a_warband_and_needs_no_curtain(player):
    warband_folder().mkdir(parents=True, exist_ok=True)
    (warband_folder() / "pack.toml").write_text('name = "The Pack"\nfigures = [{ unit = "wolf" }]')
    set_up(player, "Bandits in the Clearing")
    for label in ("Send a warband", "The Pack", "Referee mode", "To battle"):
        player.press(label)
    match = player.scene.match
    assert (match.referee, match.humans) == (True, ["Heroes", "The Pack"])


def test_the_solo_screen_can_take_back_rounds_and_leads_across_with_its_choices(player):
    player.navigator.show_scenarios()
    player.frames()
    for label in ("The Barrow Doors", "Classic rules", "Take back the round", "Hotseat and referee"):
        player.press(label)
    assert isinstance(player.scene, HotseatSetupScene)
    assert (player.scene.scenario.name, player.scene.rules) == ("The Barrow Doors", "classic")
    player.key(pygame.K_ESCAPE, pygame.K_RETURN)
    assert isinstance(player.scene, DeploymentScene) and player.scene.match.take_back


@pytest.mark.parametrize(("fog", "differ"), [("false", True), ("true", False)])
def test_under_fog_the_briefing_owes_nothing_to_the_map_or_the_foes(player, monkeypatch, fog, differ):
    player.navigator.show_scenarios()
    pictures = []
    for text in (FIELD, FIELD.replace("[11, 2]", "[12, 5]").replace('"#...', '"#.............", "##..')):
        monkeypatch.setattr(
            player.scene.files[0], "found", match_of(f"options = {{ fog = {fog} }}\n{text}").scenario
        )
        player.key(pygame.K_UP)
        pictures.append(picture(player))
    assert (pictures[0] != pictures[1]) == differ
