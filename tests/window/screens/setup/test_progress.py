"""The difficulty of each battle in the list, and the marks on those that have been won."""

from dataclasses import replace

import pygame
import pytest

from game.content.files.folders import user_folder
from game.content.library.reading import library_folder
from game.content.scenario.scenario import parse_scenario
from game.match import difficulty, library, referee
from game.match.deployment import Placement, deploying_sides, with_forces
from game.match.difficulty import Difficulty
from game.match.history import BattleHistory
from game.match.progress import progress_file, read_progress
from game.match.setup import Match
from game.match.takeover import take_over
from game.match.victories import record_victory, shipped_id
from game.saves.save_and_load import read_save
from game.window.screens.result.scene import ResultScene
from game.window.screens.setup import scene_base
from game.window.screens.setup.scenario_list import ScenarioList
from tests.match.recorded import play
from tests.saves.helpers import write_save
from tests.support import SAMPLES
from tests.window.proofreading import proofread

MEASURED = """
format = 1
[clearing.revised]
battles = 100
wins = { Heroes = 10, Bandits = 90 }
[clearing.classic]
battles = 50
wins = { Heroes = 25, Bandits = 12 }
[witch.revised]
battles = 10
wins = { Wardens = 0 }
[minds.revised]
battles = 10
wins = {}
[barrow.revised]
battles = 10
wins = { Delvers = 1 }
[toll-house.revised]
battles = 10
wins = { SIDE = 9 }
"""


@pytest.fixture
def measure(tmp_path, monkeypatch):
    def measure(text):
        (tmp_path / "difficulty.toml").write_text(text)
        difficulty._results.cache_clear()

    monkeypatch.setattr(difficulty, "FILE", tmp_path / "difficulty.toml")
    measure(MEASURED.replace("SIDE", f'"{difficulty.default_side(library.load("toll-house"))}"'))
    yield measure
    difficulty._results.cache_clear()


def words(player):
    return [text for text, _ in proofread(player)[1]]


def page_tips(player):
    return " | ".join(spot.tip for spot in player.ui.hotspots if not spot.button)


@pytest.mark.parametrize(
    ("wins", "word", "pips"),
    [
        (100, "easy", 1),
        (65, "easy", 1),
        (64, "fair", 2),
        (39, "hard", 3),
        (19, "deadly", 4),
        (0, "deadly", 4),
    ],
)
def test_a_share_of_wins_has_a_word_and_pips(wins, word, pips):
    assert (Difficulty(wins, 100).grade, Difficulty(wins, 100).level) == (word, pips)


def test_the_list_has_the_usual_sides_difficulty_and_the_page_follows_the_rules(player, measure):
    player.press("Play a skirmish")
    player.scene.preselect("clearing", {})
    player.frames()
    assert "Deadly for Heroes, who won 10 of 100" in player.spot("Bandits in the Clearing").tip
    assert {"Deadly", "Easy"} <= set(words(player)) and "Easy for Bandits, who won 90 of 100" in page_tips(
        player
    )
    player.press("Classic rules")
    assert "Fair for Heroes, who won 25 of 50 trial battles under the classic" in page_tips(player)
    assert "Hard for Bandits" in page_tips(player)
    player.press("Balanced rules")
    assert "trial battles" not in page_tips(player)


def test_the_first_battle_is_first_however_hard_then_the_easy_and_the_army_last(player, measure):
    player.press("Play a skirmish")
    order = [player.scene.listing.id_of(each.scenario) for each in player.scene.files]
    wanted = ["witch", "toll-house", "minds", "barrow", "great-battle"]
    assert order[0] == "witch" and [each for each in order if each in wanted] == wanted


def test_damaged_figures_are_told_of_and_the_list_still_opens(player, measure):
    measure("[clearing.revised]\nbattles = 0\nwins = {}")
    player.press("Play a skirmish")
    assert "battles" in player.ui.notice and player.scene.scenario.name == "The Witch of Heron Mere"


def win_in_the_window(player):
    player.adopt()
    player.session.battle.concede("Bandits")
    for _ in range(50):
        player.key(" ")
        player.frames(seconds=0.5)
        if isinstance(player.scene, ResultScene):
            return player.frames()
    raise AssertionError("no result")


def test_a_victory_is_marked_in_the_list_with_its_rules(player, monkeypatch):
    monkeypatch.setattr(scene_base, "REFRESH_SECONDS", 0)
    total = len(library.shipped())
    player.press("Play a skirmish")
    assert f"{total} to win" in words(player)
    player.press("Bandits in the Clearing")
    for rules, first in (("Classic", True), ("Revised", True), ("Revised", False)):
        player.press(f"{rules} rules")
        player.key(pygame.K_RETURN)
        win_in_the_window(player)
        assert ("Your first win here" in words(player)) == first
        assert player.spot("Another battle").button.main == first
        player.press("Another battle")
        player.frames()
    assert f"1 of {total} won" in words(player)
    assert "won it under the revised and classic rules" in player.spot("Bandits in the Clearing").tip
    assert read_progress().won == {"clearing": ["classic", "revised"]}


def test_a_trial_from_the_editor_does_not_count(player):
    player.begin("clearing", trial=True)
    win_in_the_window(player)
    assert player.scene.verdict == "Victory" and not read_progress().won


def test_progress_that_cannot_be_written_is_told_of(player):
    progress_file().mkdir()
    player.begin("clearing")
    win_in_the_window(player)
    assert "progress.toml" in player.ui.notice


def conceded(history, loser="Bandits"):
    history.battle.concede(loser)
    return play(history)


def a_round_in(match):
    history = BattleHistory(match)
    while len(history.round_starts) < 3:
        for decision in list(history.battle.decisions):
            history.battle.ready(decision.side)
        history.step()
    return history


@pytest.mark.parametrize(
    ("settings", "loser", "counts"),
    [
        ({}, "Bandits", True),
        ({}, "Heroes", False),
        ({"controls": {"Heroes": "instinct", "Bandits": "human"}}, "Heroes", True),
        ({"controls": {"Heroes": "instinct"}}, "Bandits", False),
        ({"controls": {"Bandits": "human"}}, "Bandits", False),
        ({"referee": True}, "Bandits", False),
    ],
)
def test_only_a_lone_players_victory_counts(settings, loser, counts):
    assert (
        record_victory(conceded(BattleHistory(Match(library.load("clearing"), 1, **settings)), loser))
        == counts
    )
    assert bool(read_progress().won) == counts


def test_a_battle_taken_over_counts_only_if_the_player_had_played_all_of_it():
    match = Match(library.load("clearing"), 1)
    watched, refereed, own = map(a_round_in, (match.with_ai_only(), replace(match, referee=True), match))
    assert not record_victory(conceded(take_over(watched, watched.round_starts[-1], 2, "Heroes")))
    refereed = BattleHistory(refereed.match)
    referee.set_hit_points(refereed.battle, refereed.battle.figures[0].name, 99)
    refereed.step()
    assert not record_victory(conceded(take_over(refereed, refereed.round_starts[0], 2, "Heroes")))
    assert record_victory(conceded(own.taken_back(2)))


def test_a_changed_copy_does_not_count():
    text, path = library.shipped()["clearing"].read_text(), user_folder("scenarios") / "clearing.toml"
    assert shipped_id(parse_scenario(text, str(path), library.VOCABULARY)) == "clearing"
    changed = text.replace('"bandit"', '"kobold"', 1)
    assert shipped_id(parse_scenario(changed, str(path), library.VOCABULARY)) is None


def test_a_victory_from_a_save_counts(tmp_path):
    write_save(tmp_path / "save", a_round_in(Match(library.load("clearing", "classic"), 1)))
    assert record_victory(conceded(read_save(tmp_path / "save")))
    assert read_progress().won == {"clearing": ["classic"]}


@pytest.mark.parametrize("name", library.shipped())
def test_a_shipped_scenario_is_known_again_after_placing_and_saving(name, tmp_path):
    match = Match(library.load(name, "balanced"))
    for side in deploying_sides(match):
        placement = Placement(match, side)
        mover = next(each for each in placement.movable if len(placement.base(each)) == 1)
        placement.move(mover, next(at for at in sorted(placement.zone) if not placement.figure_at(at)))
        placement.turn(mover, 3)
        match = with_forces(match, placement.force)
    write_save(tmp_path / "save", BattleHistory(match))
    assert shipped_id(read_save(tmp_path / "save").match.scenario) == name


def test_only_the_shipped_zones_count_whatever_zones_a_save_or_a_copy_has():
    shipped = library.load("barrow")
    delvers, dwellers = shipped.forces
    older = replace(shipped, forces=(replace(delvers, zone=frozenset()), dwellers))
    assert shipped_id(older) == "barrow"
    hild, *others = delvers.recruits
    inside = replace(delvers, recruits=(replace(hild, at=(9, 4)), *others), zone=delvers.zone | {(9, 4)})
    assert shipped_id(replace(shipped, forces=(inside, dwellers))) is None


def test_a_parked_mouse_puts_no_tooltip_over_what_the_keys_turn_to(player):
    player.press("Play a skirmish")
    player.point(player.ui.pixels(player.spot("Fog").rect).center)
    plain = set(words(player))
    player.frames(6, 0.1)
    tooltip = set(words(player)) - plain
    player.key(pygame.K_DOWN)
    player.frames(6, 0.1)
    assert tooltip and tooltip.isdisjoint(words(player))


def test_one_who_uses_the_mouse_is_not_told_of_the_cursor(player):
    player.key(pygame.K_RETURN, pygame.K_RETURN)
    player.drag((400, 300), (400, 300))
    player.key(pygame.K_TAB)
    assert not any("No mouse?" in each for each in words(player))


def test_a_second_list_does_not_read_the_shipped_scenarios_again(player, monkeypatch):
    player.press("Play a skirmish")
    monkeypatch.delattr(library, "read_scenario")
    player.press("Hotseat")
    assert len(player.scene.listing.shipped) == len(library.shipped())


def test_a_new_list_has_the_library_as_it_is_now():
    def knows_mudlings():
        return bool(ScenarioList(False, print).shipped[0].catalogue.units.get("mudling"))

    assert not knows_mudlings()
    library_folder().mkdir(parents=True)
    (library_folder() / "marsh.toml").write_bytes((SAMPLES / "marsh.library.toml").read_bytes())
    assert knows_mudlings()
