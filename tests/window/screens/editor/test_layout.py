"""The editor and the builder at every scale, without colour, and without a mouse."""

import math
from collections import Counter
from itertools import combinations
from unittest import mock

import pygame
import pytest

from game.analysis.live_odds import OddsResults
from game.analysis.simulation import Tally
from game.board.layout import THEMES, Door, Ground
from game.content.files.folders import user_folder
from game.content.scenario.warband import saved_warbands
from game.editing.scenario import features, naming
from game.editing.scenario.document import ScenarioDocument
from game.match import library
from game.match.library import EFFECT_CHECKS
from game.rules.balanced.build_numbers import TUNED, WRITTEN
from game.window.screens.battle.scene import BattleScene
from game.window.screens.builder.duel_table_job import duel_job
from game.window.screens.editor.import_actions import import_map
from game.window.screens.editor.problem_list import ProblemList
from game.window.screens.editor.state import Tab
from game.window.screens.editor.terrain_overlay import ground_tile
from game.window.settings import MAX_SCALE
from tests.content.importers.foreign_maps import layer, tmj
from tests.support import SAMPLES
from tests.window.keyboard import with_ctrl
from tests.window.proofreading import bare_numbers, faults_at_every_scale, proofread, view_at
from tests.window.screens.editor.test_importing import until

CROWDED = """
name = "The Battle of the Four Ways"
[map]
rows = ["..........", "....#.....", "..........", ".........."]
[[sides]]
name = "The Grey Company"
deploy = [{ from = [0, 0], to = [1, 3] }]
goals = [
  { goal = "hold", from = [4, 2], to = [5, 3], rounds = 3 },
  { goal = "escape", edge = "east", figures = 1 },
  { goal = "slay", who = "Orc 1" },
]
[[sides.figures]]
unit = "magic-user"
level = 12
at = [1, 1]
strength = 18
armour = "studded leather +2"
weapons = ["two-handed sword +3", "silver dagger", "light crossbow"]
items = ["wand of fire"]
[[sides]]
name = "Hill Raiders"
figures = [{ unit = "orc", at = [7, 1] }, { unit = "orc", at = [7, 2] }, { unit = "orc", at = [7, 3] }]
[[sides]]
name = "Side 3"
figures = [{ unit = "wolf", at = [9, 1], arrives = 4 }]
[[sides]]
name = "Marsh Dead"
figures = [{ unit = "ghoul", at = [9, 2] }]
"""
ARROWS = (pygame.K_LEFT, pygame.K_RIGHT), (pygame.K_UP, pygame.K_DOWN)


def flaws(player):
    """As it is now, and at each turn of the wheel over the right-hand panel."""
    found, seen = set(), None
    while seen != (texts := proofread(player))[1]:
        seen = texts[1]
        found |= {*texts[0], *(f"no tooltip: {each}" for each in bare_numbers(player))}
        wheels = [spot for spot in player.ui.hotspots if spot.wheel and spot.rect.h > 200]
        if not wheels:
            break
        wheels[0].wheel(-3)
    return found


def opened(player, text):
    editor = player.edit(ScenarioDocument(text))
    editor.problem_list.update(math.inf)
    editor._update_odds()
    player.frames(2)
    return editor


@pytest.mark.parametrize("scale", [100, MAX_SCALE])
def test_every_page_of_the_editor_fits_and_explains_its_numbers(player, scale):
    editor = opened(player, CROWDED)
    state, ids = editor.state, [piece.id for piece in editor.state.draft.figures]
    view_at(player, (1280, 720), scale)
    assert player.ui.area.w == pytest.approx(160_000 / scale)
    found = flaws(player)
    player.press("New custom unit")
    player.key(pygame.K_RETURN)
    editor.sidebar._palette.page.column.unfolded = {"Attacks", "Defences", "Magic", "Nature"}
    found |= flaws(player)
    for state.tab in (Tab.SIDES, Tab.SCENARIO):
        found |= flaws(player)
    state.select(set(ids))
    found |= flaws(player)
    state.select({ids[0]})
    found |= flaws(player)
    for label in ("Character sheet", "Looks and more"):
        editor.sidebar._pages[Tab.FIGURE].column.scroller.first = 0
        player.frames()
        player.press(label)
        found |= flaws(player)
    assert not found | flaws(player)


@pytest.mark.parametrize("scale", [100, MAX_SCALE])
def test_so_does_every_page_of_a_dungeon(player, scale):
    editor = opened(player, (SAMPLES / "vault.toml").read_text())
    view_at(player, (1280, 720), scale)
    editor.state.tab = Tab.DUNGEON
    found = flaws(player)
    player.press("Needle")
    found |= flaws(player)
    for ref, _ in features.each_of(editor.state.draft, *features.Kind):
        editor.state.select_feature(ref)
        found |= flaws(player)
    assert not found


def test_the_odds_fit_at_every_scale(player):
    editor = opened(player, CROWDED)
    wins = Counter({side.name: 90 for side in editor.state.draft.sides})
    fallen = Counter({"Magic-user 1": 400, "Ghoul 1": 390, "Wolf 1": 380})
    tally = Tally(400, 40, 4000, wins, Counter({10: 200, 25: 200}), fallen)
    editor.odds._live_odds = mock.Mock(results=OddsResults(dict.fromkeys(library.RULE_SETS, tally)))
    assert not faults_at_every_scale(player) + bare_numbers(player)


def test_where_there_is_room_for_one_the_problems_and_the_odds_take_turns(player):
    def shown():
        return {words.partition(":")[0] for words, _ in proofread(player)[1]} & {
            "Problems",
            "Nobody is counting.",
        }

    opened(player, CROWDED.replace("[7, 1]", "[4, 1]").replace('"wolf"', '"wolff"'))
    assert not faults_at_every_scale(player) + bare_numbers(player)
    view_at(player, (1280, 720), MAX_SCALE)
    assert shown() == {"Problems"}
    opened(
        player,
        CROWDED.replace(
            '"....#.....", "..........", ".........."', '"........##", "........#.", "........##"'
        ).replace("[9, 1]", "[6, 1]"),
    )
    assert shown() == {"Nobody is counting."}
    player.press("3 problems")
    assert shown() == {"Problems"}


@pytest.mark.parametrize("page", ["Four choices", "Class and gear"])
def test_the_builder_fits_and_explains_its_numbers(player, page):
    for card in (WRITTEN, TUNED):
        duel_job(card).work(math.inf)
    for label in ("Figure builder", page, "Copy", "Copy"):
        player.press(label)
    weapons = ["two-handed sword +5", "light crossbow", "silver dagger +1"]
    player.scene.member.change(level=20, weapons=weapons, items=["wand of fire"], shield="large shield")
    assert not faults_at_every_scale(player) + bare_numbers(player)
    view_at(player, (1280, 720), MAX_SCALE)
    assert player.ui.area.size == (1280, 720)


def test_the_import_dialog_fits_and_its_walls_can_be_marked_by_keys(player, tmp_path):
    layers = [layer(f"Layer {i}", [1, 1, 1, 1, 1, 2]) for i in range(9)]
    import_map(player.context, tmj(tmp_path, layers), print)
    dialog = player.scene
    until(player, lambda: dialog.imported)
    player.press("Clear")
    player.key(pygame.K_RIGHT, " ")
    assert dialog.imported.layout.rows == ("...", "..#")
    assert not faults_at_every_scale(player) + bare_numbers(player)


def test_each_ground_has_a_sign_of_its_own_over_a_picture():
    def sign(ground):
        tile = pygame.transform.grayscale(ground_tile(ground, 24, 1))
        return {(x, y) for x in range(24) for y in range(24) if tile.get_at((x, y)) != tile.get_at((1, 1))}

    assert all(len(a ^ b) > 20 for a, b in combinations(map(sign, Ground), 2))


def test_figures_look_as_they_will_in_the_battle(player):
    orcs = ", ".join(f'{{ unit = "orc", at = [{x}, {y}] }}' for x in (5, 6, 7) for y in range(4))
    sides = '[[sides]]\nname = "A"\nfigures = [{ unit = "orc", name = "Ugg", at = [0, 0] }]\n'
    editor = opened(
        player, CROWDED.partition("[[sides]]")[0] + f'{sides}[[sides]]\nname = "B"\nfigures = [{orcs}]'
    )
    names = naming.figure_names(editor.state.draft, editor.state.catalogue)
    drawn = {names[each.figure.id]: each.outfit for each in editor.canvas._map_figures[1]}
    player.key(pygame.K_F9)
    assert drawn == {name: actor.outfit for name, actor in player.scene.playback.stage.actors.items()}


# By keys alone.


def labels(player):
    return [spot.button.label for spot in player.ui.hotspots if spot.button]


def tap(player, key, mod=0):
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key, mod=mod, unicode=""))
    player.post(pygame.KEYUP, key=key, mod=mod)


def reach(player, *wanted):
    """Tab to each button and press it. The keys come faster than the frames, to save time."""
    for label in wanted:
        player.frames()
        if player.ui.cursor_on_mat or not player.app.router.cursor._state:
            player.key(pygame.K_F6)
        for _ in labels(player):
            if (spot := player.ui.under_mouse()) and spot.button and spot.button.label.startswith(label):
                break
            player.app.router._route(pygame.Event(pygame.KEYDOWN, key=pygame.K_TAB, mod=0))
        else:
            raise AssertionError(f"Tab never comes to {label}")
        player.key(pygame.K_RETURN)


def walk(player, square):
    if not player.ui.cursor_on_mat:
        player.key("k")
    here = player.scene.camera.square_at(player.ui.pointer)
    for keys, now, goal in zip(ARROWS, here, square, strict=True):
        player.key(*[keys[goal > now]] * abs(goal - now))


def stroke(player, start, end=None):
    walk(player, start)
    player.post(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0, unicode="")
    walk(player, end or start)
    player.post(pygame.KEYUP, key=pygame.K_RETURN, mod=0)


def test_a_scenario_is_made_saved_and_played_by_keys_alone(player):
    reach(player, "More", "Scenario editor")
    editor, enter = player.scene, pygame.K_RETURN
    player.key("4")
    stroke(player, (10, 4), (10, 6))
    player.key("r", "7")
    stroke(player, (11, 4), (14, 7))
    player.key("d")
    walk(player, (12, 6))
    tap(player, pygame.K_DOWN, pygame.KMOD_LCTRL)
    player.key(enter)
    tap(player, pygame.K_UP, pygame.KMOD_LCTRL)
    reach(player, "Palette", "Place fighter")
    stroke(player, (9, 6))
    reach(player, "Side Foes", "Place cleric")
    stroke(player, (12, 5))
    player.key("v", enter)
    reach(player, "Name this figure")
    player.type("Odo")
    player.key(enter)
    reach(player, "Next level", "Sides", "Add goal", "Hold a place")
    stroke(player, (11, 4), (12, 5))
    reach(player, "Scenario", THEMES[-1].capitalize())
    width = editor.state.draft.layout.width
    reach(player, "Cut a row")
    player.post(pygame.KEYDOWN, key=pygame.K_LSHIFT, mod=pygame.KMOD_LSHIFT)
    reach(player, "Add a column")
    player.post(pygame.KEYUP, key=pygame.K_LSHIFT, mod=0)
    tap(player, pygame.K_s, pygame.KMOD_LCTRL)
    player.frames()
    player.type("keys")
    player.key(enter)

    # A row has gone from the north, and five columns have come on the west.
    saved = library.load(str(user_folder("scenarios") / "keys.toml"))
    layout, foes = saved.layout, saved.forces[1]
    assert (layout.width, layout.theme) == (width + 5, THEMES[-1])
    assert [y for y, row in enumerate(layout.rows) if row[15] == Ground.WATER] == [3, 4, 5]
    assert len(layout.walls) == 11 and list(layout.doors) == [Door((17, 6), (18, 6))]
    assert (foes.recruits[0].name, foes.recruits[0].profile.level) == ("Odo", 2)
    assert [(goal.start, goal.to) for goal in foes.goals] == [((16, 3), (17, 4))]
    player.key(pygame.K_F9)
    assert isinstance(player.scene, BattleScene)
    player.key(pygame.K_F9)
    assert player.scene is editor


def test_a_warband_is_made_and_saved_by_keys_alone(player):
    reach(player, "More", "Figure builder", "Four choices", "Name the warband")
    player.type("Keys")
    player.key(pygame.K_RETURN, pygame.K_INSERT)
    reach(player, "Damage high", "Paint the hair", "Ginger hair", "Choose weapon", "Dagger")
    player.key("1")
    reach(player, "Choose level")
    player.type("2")
    player.key(pygame.K_RETURN)
    with_ctrl(player, "s")
    (warband,) = saved_warbands(EFFECT_CHECKS).values()
    thief = warband.members[1]
    assert (warband.name, thief.level, thief.look.hair) == ("Keys", 2, "#c2622a")
    assert thief.weapons[0] == "dagger" and str(thief.build).count("high")


def test_the_editor_gives_no_verdict_until_its_first_check_is_done(player):
    with mock.patch.object(ProblemList, "update", return_value=False):
        player.key("e")
        texts = dict(proofread(player)[1])
    assert "Checking…" in texts and "Checking the scenario…" in texts
    assert "Ready to play" not in texts and "Problems: none" not in texts
