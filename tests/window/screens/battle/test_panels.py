"""The roster, a figure's sheet, the summary of a round and the log."""

import random
import re

import pygame
import pytest

from game.battle import events as ev
from game.battle.viewers import Spectator
from game.match.history import BattleHistory
from game.window.screens.battle.hud.roster_layout import Density, share_out
from game.window.screens.battle.scene import BattleScene
from game.window.screens.battle.sheet_scene import SheetScene, facts_of
from game.window.screens.reference.scene import ReferenceScene
from game.window.screens.replay.figure_info import ReplaySheetView
from game.window.screens.replay.scene import ReplayScene
from game.window.screens.replay.timeline import Timeline
from game.window.screens.sheet.entries import conditions, spell_entries
from game.window.settings import MAX_SCALE
from game.window.stage.components import Seen
from tests.match.recorded import RULES, fought, match_of, play
from tests.window.proofreading import bare_numbers, proofread

CHAPEL = """
name = "Chapel"
[map]
rows = ["............", "............", "............", "............", "............"]
[[sides]]
name = "Blue"
control = "human"
figures = [
  { unit = "fighter", level = 4, name = "Ann", hp = 40, at = [5, 2], weapons = ["mace", "sling"] },
  { unit = "cleric", level = 3, name = "Bo", hp = 30, at = [1, 2], spells = ["bless", "bless", "command"] },
]
[[sides]]
name = "Red"
figures = [{ unit = "cleric", name = "Zed", hp = 87, at = [6, 2], armour = "plate mail", spells = ["bless"] }]
"""


def entries(player):
    return {each.name: each for listed in player.battle.roster.entries.values() for each in listed}


def written(player):
    """All the text on the screen, and in its tooltips."""
    return " | ".join([*(words for words, _ in proofread(player)[1]), *(s.tip for s in player.ui.hotspots)])


def spells_left(player):
    return [each.label for each in spell_entries(player.scene.facts) if each.name]


def point_at(player, label):
    player.point(player.ui.pixels(player.spot(label).rect).center)


def play_until(player, done):
    for _ in range(30):
        if done():
            return
        player.play_on()
    raise AssertionError("it never happened")


def bless(player):
    player.press("Bo")
    player.key("q")
    player.press("bless")
    player.click((1, 1))
    play_until(player, lambda: player.logged("condition"))


# The roster.


def test_any_sides_fit_the_roster_and_none_is_left_without_a_row():
    chance = random.Random(1)
    for _ in range(300):
        counts = [chance.choice([0, 1, 2, 5, 16, 40, 300]) for _ in range(chance.randint(1, 4))]
        height = chance.randint(330, 900)
        rooms = share_out(height, counts, [i == 0 for i in range(len(counts))])
        assert sum(room.height for room in rooms) <= height
        assert [bool(room.rows) for room in rooms] == list(map(bool, counts))
    assert [room.density for room in share_out(470, [5, 20], [True, False])] == [Density.FULL, Density.TILES]


def test_the_roster_has_health_conditions_and_only_your_own_orders(player):
    player.begin(CHAPEL)
    assert [(each.side, len(each.standing)) for each in player.battle.roster.lists] == [
        ("Blue", 2),
        ("Red", 1),
    ]
    assert not player.ui.pixels(player.battle.roster.rect).colliderect(player.battle.camera.viewport)
    player.press("Ann")
    player.click("Zed")
    shown = entries(player)
    assert (shown["Ann"].doing.words, shown["Bo"].doing.idle, shown["Zed"].doing) == (
        "strike Zed",
        True,
        None,
    )
    bless(player)
    left = player.view.figure("Zed").health.hp
    assert entries(player)["Bo"].conditions == ("blessed",)
    assert entries(player)["Zed"].gauge == (left / 87, f"{left} of 87")


def test_a_referee_sees_every_sides_orders(player):
    player.begin(CHAPEL, referee=True)
    player.key("n")
    player.wait()
    assert entries(player)["Zed"].doing


def test_under_fog_the_roster_has_only_the_foes_in_sight(player):
    player.begin(match_of("barrow").scenario, options={"fog": True})
    assert set(entries(player)) == {figure.name for figure in player.view.figures}
    assert len(entries(player)) < len(player.host.battle.figures)


def test_every_figure_of_an_army_can_be_scrolled_to(player):
    player.context.settings.scale = MAX_SCALE
    player.begin("great-battle")
    roster, seen = player.battle.roster, set()
    for listed in roster.lists:
        player.point(player.ui.pixels(listed.rect).center)
        player.post(pygame.MOUSEWHEEL, x=0, y=99)
        while not (names := {each.name for each in roster.entries[listed.side]}) <= seen:
            seen |= names
            player.post(pygame.MOUSEWHEEL, x=0, y=-2)
    assert len(seen) == 200 and seen == {figure.name for figure in player.view.figures}


def test_the_keyboard_selects_from_the_roster(player):
    player.begin(CHAPEL)
    player.key(pygame.K_F6)
    for _ in range(40):
        if player.ui.under_mouse().button.label != "Bo":
            player.key(pygame.K_TAB)
    player.key(pygame.K_RETURN)
    assert player.selection.selected == ["Bo"] and player.scene is player.battle


# The sheet.


def test_a_portrait_selects_and_every_other_way_opens_the_sheet(player):
    player.begin(CHAPEL)
    for name in ("Ann", "Bo"):
        player.press(name)
        assert player.selection.selected == [name] and player.scene is player.battle
    for label, name in (("Bo", "Bo"), ("Sheet", "Bo"), ("Zed", "Zed"), ("About Ann", "Ann")):
        player.press(label)
        assert player.scene.facts.name == name
        player.key(pygame.K_ESCAPE)
    for point, name in ((player.pixel("Zed"), "Zed"), (player.pixel((9, 0)), "Ann")):
        player.point(point)
        player.key("x")
        assert player.scene.facts.name == name
        player.key("x")
    point_at(player, "Bo")
    player.key("x")
    player.press("Look up the cleric")
    assert isinstance(player.scene, ReferenceScene) and player.scene.topic.name == "cleric"
    player.key(pygame.K_ESCAPE)
    player.drag((3, 3), (3, 3))
    assert player.scene is player.battle


def test_the_sheet_has_the_spells_left_and_a_conditions_time_to_run(player):
    player.begin(CHAPEL)
    bless(player)
    player.press("About Bo")
    assert spells_left(player)[:2] == ["Bless", "Command"]
    # Bless lasts six rounds, counting the one in which it is cast.
    last, now = player.logged("condition")[0].round + 5, player.view.clock.round
    lasts = f"Blessed for this round and {last - now} more, to the end of round {last}:"
    assert conditions(player.scene.facts)[0].startswith(lasts)
    player.key(pygame.K_ESCAPE)
    player.press("Zed")
    assert not spells_left(player) and "Bless" not in written(player)


@pytest.mark.parametrize("rules", RULES)
def test_a_sheet_fits_and_explains_its_numbers(player, rules):
    player.context.settings.scale = MAX_SCALE
    player.begin(match_of("clearing", rules).scenario)
    for name in ("Rizzomar", "Torum"):
        player.press(name)
        player.key("x") if player.scene is player.battle else None
        assert isinstance(player.scene, SheetScene)
        assert proofread(player)[0] == bare_numbers(player) == []
        player.key(pygame.K_ESCAPE)


def test_the_sheet_of_a_foe_that_is_out_of_sight_has_only_what_was_seen(player):
    player.show(ReplayScene(player.context, fought("toll-house", fog=True), "The Company"))
    timeline = player.scene.replay.timeline
    actor = next(each for each in timeline.stage.actors.values() if each.side != "The Company")
    actor.seen = Seen.LAST
    facts = facts_of(ReplaySheetView(timeline), actor, timeline.history.match.scenario)
    assert not facts.ammo and not facts.spells and "out of sight" in facts.states[-1]


def test_a_replays_sheet_at_the_end_of_a_round_agrees_with_the_next_rounds_start():
    history = fought("toll-house")
    timeline, compared = Timeline(history, Spectator.REFEREE), set()

    def sheets():
        view = ReplaySheetView(timeline)
        facts = (
            facts_of(view, actor, history.match.scenario)
            for actor in timeline.stage.actors.values()
            if actor.hp > 0
        )
        return {f.name: (f.ammo, sorted(s.name for s in f.spells), list(f.afflictions)) for f in facts}

    for start in (each.start for each in timeline.rounds[1:5]):
        timeline.seek(start - 1)
        timeline.step_forward()
        timeline.stage.skip()
        played = sheets()
        timeline.seek(start)
        assert played == sheets()
        compared.add(repr(played))
    assert len(compared) > 1


# The summary.


@pytest.mark.parametrize(("rules", "speed"), [("revised", 2), ("classic", 3), ("balanced", 3)])
def test_a_round_ends_with_a_summary_that_is_off_the_mat(player, rules, speed):
    player.begin(match_of(CHAPEL, rules).scenario, speed=speed)
    for _ in range(6):
        if player.view.clock.round < 2:
            player.key(pygame.K_RETURN if rules == "balanced" else " ")
            player.wait()
    assert "Round 1 in brief" in written(player)
    assert not player.ui.pixels(player.battle.places.summary).colliderect(player.battle.camera.viewport)


def test_each_player_at_one_screen_gets_the_summary(player):
    player.begin(CHAPEL, controls={"Red": "human"})
    told = set()
    for _ in range(200):
        player.frames(seconds=0.3)
        scene = player.scene
        if isinstance(scene, BattleScene) and not scene.playback.waiting:
            continue
        if isinstance(scene, BattleScene) and "Round 1 in brief" in written(player):
            told.add(scene.playback.viewer)
        if len(told) == 2:
            break
        player.key(" ")
    assert told == {"Blue", "Red"}


def test_a_replays_summary_follows_a_seek_and_has_only_what_was_seen(player):
    history = fought("clearing", fog=True)
    player.show(ReplayScene(player.context, history, "Heroes"))
    player.key(" ")
    replay, falls = player.scene.replay, [e for e in history.battle.events if isinstance(e, ev.Fell)]
    for each in replay.timeline.rounds[2:5]:
        replay.seek(each.start)
        summary = replay.summary.summariser.last
        told = {name for line in summary.lines() if line.what == "fell" for name in line.names}
        assert summary.round == each.round_start.round - 1
        assert told == {
            e.who for e in falls if e.round == summary.round and replay.timeline.view.witnessed(e)
        }
    replay.seek(replay.timeline.rounds[3].start - 1)
    player.key("n")
    player.frames(100, seconds=0.2)
    assert replay.summary.summariser.last.round == replay.timeline.rounds[3].round_start.round - 1


# The log.


def test_the_log_shows_whole_lines_and_returns_to_the_present(player):
    player.begin("clearing")
    player.key("e", "i")
    player.play_on()
    player.play_on()
    log = player.battle.log
    assert len(log.shown) >= 4 and log.shown[-1] is log.entries[-1]
    page = player.ui.pixels(log.rect.inflate(-8, -8))
    for _ in range(3):
        player.key(pygame.K_PAGEUP)
        assert all(page.contains(place) for _, place in proofread(player)[1] if page.colliderect(place))
    assert log.shown[-1] is not log.entries[-1]
    player.play_on()
    assert log.scrolled == 0


def test_figures_to_whom_the_same_thing_happens_share_a_line_of_the_log(player):
    player.begin(CHAPEL)
    for name in ("Ann", "Bo", "Zed"):
        player.battle.log.on_event(ev.ConditionChanged(name, "slowed", True, False, round=1, segment=2))
    lines = [str(entry.line) for entry in player.battle.log.entries]
    assert lines[-2:] == ["Ann and Bo are slowed", "Zed is slowed"]


# Hidden numbers.

SECRETS = re.compile(r"\b87\b|Zed takes \d+: \d|[Aa]rmour class(, from the front)?:? 3\b|\b3 for plate")


@pytest.mark.parametrize("hidden", [False, True])
def test_hidden_numbers_leave_the_roster_the_log_the_card_and_the_sheet(player, hidden):
    player.begin(CHAPEL, options={"hidden_numbers": hidden})
    player.key("l")
    player.press("Ann")
    player.click("Zed")
    play_until(player, lambda: any(each.who == "Zed" for each in player.logged("damage")))
    player.selection.select([])
    player.battle.hover.draw_card = lambda *_: None
    player.hover("Zed")
    panels = written(player)
    needs = [each.full_tip for each in player.battle.log.entries if each.line.action == "strikes at Zed"]
    player.key("x")
    found = [SECRETS.search(panels), SECRETS.search(written(player)), "This needed" in " ".join(needs)]
    assert list(map(bool, found)) == [not hidden] * 3
    assert ("scratched" in panels) == hidden and "of 40" in panels


def test_a_replay_hides_numbers_from_a_side_but_not_from_the_referee(player):
    history = play(BattleHistory(match_of(CHAPEL, options={"hidden_numbers": True})), 2)
    for viewer in ("Blue", Spectator.REFEREE):
        player.show(ReplayScene(player.context, history, viewer))
        player.key(" ", pygame.K_END)
        point_at(player, "Zed")
        panels = written(player)
        player.key("x")
        assert player.scene.facts.name == "Zed"
        found = [bool(SECRETS.search(each)) for each in (panels, written(player))]
        assert found == [viewer is Spectator.REFEREE] * 2


# Searching.


def find(player, text):
    player.post(pygame.KEYDOWN, key=pygame.K_f, mod=pygame.KMOD_CTRL, unicode="")
    player.type(text)
    player.frames()


def test_the_roster_finds_a_figure_by_name_and_leaves_letters_for_orders(player):
    player.begin("sixteen")
    find(player, "zen")
    assert [each.name for side in player.battle.roster.entries.values() for each in side] == ["Zenobia"]
    player.key(pygame.K_RETURN)
    assert player.selection.selected == ["Zenobia"] and len(player.battle.roster.lists[0].standing) == 16
    player.point(player.ui.pixels(player.battle.roster.rect).center)
    player.type("m")
    assert player.selection.mode and not player.ui.focus


def test_the_list_of_spells_is_searched_by_typing_and_a_digit_still_picks(player):
    player.begin("sixteen")
    player.click("Zenobia")
    player.key("q")
    first = player.ui.button_for(pygame.K_1).id
    player.point(player.ui.pixels(player.spot(first).rect).center)
    player.type("we")
    player.key(pygame.K_RETURN)
    assert player.selection.mode.using == "web" != first and not player.ui.focus
    player.key(pygame.K_ESCAPE, "q")
    player.type("1")
    assert player.selection.mode.using == first
