"""The battle, the placing and the replay: they fit every scale, explain their numbers, and need no colour."""

from itertools import combinations

import pygame
import pytest
from pygame import FRect

from game.battle import events as ev
from game.match import library
from game.match.deployment import Placement
from game.text.log_line import Die
from game.text.narration import narrate
from game.window.gui.widgets import Button
from game.window.screens.battle.hud.layout import lay_out
from game.window.screens.battle.hud.tooltips import event_tip
from game.window.screens.replay.scene import ReplayScene
from game.window.screens.setup.deployment import DeploymentScene
from game.window.settings import MAX_SCALE, MIN_SCALE
from tests.match.recorded import RULES, fought, match_of
from tests.window.player import INSTANT
from tests.window.proofreading import bare_numbers, faults_at_every_scale, proofread, view_at

NOWHERE = (-9, -9)
YARD = """
name = "Yard"
[map]
rows = ["T.........", "..........", "..........", "..........", "..........", ".........."]
[[sides]]
name = "Blue"
control = "human"
figures = [{ unit = "man-at-arms", name = "Ann", at = [1, 3] }]
[[sides]]
name = "Red"
figures = [{ unit = "orc", name = "Orc", at = [8, 3] }]
"""


def check(player):
    player.point(NOWHERE)
    player.frames(2, seconds=5)  # for banners to go
    assert faults_at_every_scale(player) == []
    assert bare_numbers(player) == []


def at_its_largest(player):
    view_at(player, (1280, 720), MAX_SCALE)
    assert player.ui.area.size == (1280, 720)


def tips(player):
    return [spot.tip for spot in player.ui.hotspots]


def attack_with_all(player):
    for figure in player.view.own:
        player.selection.select([figure.name])
        player.click(min(player.view.foes(figure), key=figure.gap_to).name)


def test_the_panels_keep_apart_and_on_the_screen_at_every_step_of_the_scale():
    for scale in range(MIN_SCALE, MAX_SCALE + 1):
        area = FRect(0, 0, 160000 / scale, 90000 / scale)
        for tall in (False, True):
            card, orders, track, log, mat, lane, *sidebar, viewport = lay_out(area, tall, trial=False)
            assert not any(a.colliderect(b) for a, b in combinations((*sidebar, card, log, viewport), 2))
            assert all(area.contains(each) for each in (card, orders, track, log, mat, lane))
            assert not any(a.colliderect(b) for a, b in combinations((card, orders, track, log, lane), 2))
            assert card.w + track.w + log.w > 0.96 * area.w


@pytest.mark.parametrize("rules", RULES)
def test_a_battle_fits_with_its_hints_and_its_tall_log(player, rules):
    player.begin(match_of("clearing", rules).scenario, referee=True)
    at_its_largest(player)
    player.key(pygame.K_SLASH)
    assert player.selection.hint and proofread(player)[0] == bare_numbers(player) == []
    player.key(pygame.K_ESCAPE, "l")
    if rules != "balanced":
        attack_with_all(player)
        player.play_on()
    check(player)


def test_every_menu_fits_and_explains_its_numbers(player):
    player.begin("toll-house")
    player.battle.camera.show_all()
    player.selection.select(["Brannoc"])
    player.click("Wolf 1")
    at_its_largest(player)
    armed = next(f.name for f in player.view.own if sum(w.melee for w in f.profile.weapons[:-1]) > 1)
    for name, key in (("Osric", "q"), (armed, "a"), ("Brannoc", "h"), ("Brannoc", "o")):
        player.selection.select([name])
        player.point(NOWHERE)
        player.key(key)
        assert player.selection.menu
        assert proofread(player)[0] == bare_numbers(player) == []


def test_four_players_at_one_screen_fit_with_their_goals(player):
    player.begin("four-ways")
    player.take_seat()
    player.wait()
    check(player)


@pytest.mark.parametrize("name", library.shipped())
def test_every_shipped_name_fits_the_title_the_goals_and_the_card(player, name):
    scenario = library.load(name)
    player.context.settings.scale = MAX_SCALE
    player.begin(scenario, referee=True, controls={force.name: "human" for force in scenario.forces})
    faults = proofread(player)[0]
    kinds = {(a.name.rstrip("0123456789"), a.profile.unit): a for a in player.playback.stage.actors.values()}
    battle = player.battle
    for actor in kinds.values():
        battle.frame = lambda _, actor=actor: battle.card.draw(battle.places.card, player.playback, [actor])
        faults += proofread(player)[0]
    assert faults == []


def test_the_corner_and_the_order_bar_have_room_for_more_buttons(player):
    player.begin("sixteen")
    at_its_largest(player)
    battle, pressed, tokens = player.battle, [], player.battle.camera.shows_tokens

    def extra(label, key):
        return Button(label, lambda: pressed.append(label), key, "parry")

    battle.hover.buttons = lambda: [extra("Danger", pygame.K_d)]
    buttons = battle._order_bar[1].buttons
    buttons[7:] = [extra("Manoeuvre", pygame.K_u)]
    assert proofread(player)[0] == []
    for label in ("Danger", "Tokens", "Manoeuvre"):
        player.press(label)
    assert pressed == ["Danger", "Manoeuvre"] and battle.camera.shows_tokens != tokens
    assert player.spot("Manoeuvre").tip.startswith("Manoeuvre")


def test_the_placing_fits(player):
    match = match_of("four-ways")
    player.show(DeploymentScene(player.context, Placement(match, match.humans[0]), print))
    assert proofread(player)[0] == []
    player.key(pygame.K_TAB)
    check(player)
    at_its_largest(player)


@pytest.mark.parametrize(("name", "rules"), [("four-ways", "revised"), ("clearing", "balanced")])
def test_the_replay_fits(player, name, rules):
    player.show(ReplayScene(player.context, fought(name, rules)))
    player.key(" ", pygame.K_DOWN, pygame.K_RIGHT, "l")
    check(player)
    at_its_largest(player)


@pytest.mark.parametrize("scale", [MIN_SCALE, 100, MAX_SCALE])
def test_the_way_back_to_the_editor_covers_nothing(player, scale):
    player.context.settings.scale = scale
    player.begin("clearing", trial=True)
    for key in (pygame.K_SLASH, "o", "l"):
        player.key(key)
        player.frames()
        back = player.spot("Back to the editor")
        assert [each for each in player.ui.hotspots if each.rect.colliderect(back.rect)] == [back]


@pytest.mark.parametrize("rules", RULES)
def test_every_roll_in_the_log_is_explained(rules):
    logged = [(event, narrate(event)) for event in fought("clearing", rules).battle.events]
    rolls = [e for e, t in logged if t and not t.minor and any(isinstance(each, Die) for each in t.breakdown)]
    assert rolls and {type(event) for event in rolls if not event_tip(event)} == set()


def test_pointing_at_a_blow_in_the_log_tells_what_the_die_needed(player):
    player.begin(YARD)
    player.key("l")
    while not any(map(is_blow, player.view.events()[0])):
        player.play_on()
    blow = next(filter(is_blow, player.view.events()[0]))
    log = player.battle.log.rect
    said = [spot.tip for spot in player.ui.hotspots if log.contains(spot.rect)]
    assert any(f"{blow.who} fights for" in tip and f"needed {blow.needed} or more" in tip for tip in said)


def is_blow(event):
    return isinstance(event, ev.RolledToHit)


def test_the_card_works_out_armour_class(player):
    player.begin("toll-house")
    player.selection.select(["Wren"])
    player.frames()
    assert any("8 for leather − 3 for dexterity = 5" in tip for tip in tips(player))


def test_no_tooltip_names_a_foe_that_the_fog_hides(player):
    player.begin(match_of("barrow").scenario, options={"fog": True})
    player.key("l")
    player.play_on()
    seen = {figure.name for figure in player.view.figures}
    hidden = {figure.name for figure in player.host.battle.figures} - seen
    assert hidden and not [name for name in hidden if name in " ".join(tips(player))]


def test_the_bare_table_gets_no_card_of_refusal(player):
    player.begin(YARD)
    assert player.hover((-1, -1)) == ""
    assert "Leave the field" in player.hover((-1, 3))


def test_a_foes_reach_and_a_friends_differ_in_grey(player):
    player.begin(YARD)

    def greys(name):
        """How many there are in the square to its north."""
        actor, camera = player.playback.stage.actors[name], player.battle.camera
        page = pygame.Surface(player.ui.screen.size)
        page.fill("#b8c080")
        player.battle.overlay.draw_reach(page, actor)
        square = pygame.Rect(camera.pixel((actor.at[0], actor.at[1] - 1)), (camera.square,) * 2)
        return int(
            pygame.surfarray.array_red(pygame.transform.grayscale(page.subsurface(square).copy())).std()
        )

    assert greys("Ann") == 0 and greys("Orc") > 5


def test_a_replay_at_the_instant_speed_can_still_be_followed(player):
    player.context.speed = INSTANT
    player.show(ReplayScene(player.context, fought("clearing")))
    player.frames(60, seconds=1 / 30)
    assert 3 <= player.scene.replay.timeline.position <= 6


def test_the_replay_names_its_keys_as_they_are_bound(player):
    player.context.settings.keys["replay"] = {"back": "a"}
    player.show(ReplayScene(player.context, fought("clearing")))
    player.key("]")
    assert player.spot("« Segment").tip.endswith("Key: A.")
    assert any(words.startswith("A, N: step") for words, _ in proofread(player)[1])
