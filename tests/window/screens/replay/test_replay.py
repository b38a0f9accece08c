from itertools import product
from random import Random

import pygame
import pytest

from game.battle import events as ev
from game.battle.battle import Battle
from game.battle.components import Fate
from game.battle.viewers import Spectator, view_of
from game.content.scenario.character_form import Character
from game.match import referee
from game.match.history import BattleHistory
from game.match.takeover import take_over
from game.saves.save_and_load import read_save
from game.window.gui.dialogs import MessageBox
from game.window.keys.commands import BATTLE, COMMANDS, REPLAY
from game.window.keys.keymap import Keymap, validate_bindings
from game.window.screens.battle.scene import BattleScene
from game.window.screens.replay.figure_info import ReplayView
from game.window.screens.replay.scene import ReplayScene
from game.window.screens.replay.timeline import Timeline
from game.window.screens.result.scene import ResultScene
from game.window.screens.setup.solo import SoloSetupScene
from game.window.stage.components import Seen
from game.window.stage.stage import Stage
from tests.match.recorded import RULES, fought, match_of, play
from tests.playthroughs.recording import SAVES
from tests.sweeps import sweep
from tests.window.player import INSTANT
from tests.window.stage.test_stage import MELEE

REFEREE = Spectator.REFEREE
HOTSEAT = {"controls": {"Heroes": "human", "Bandits": "human"}, "players": {"Heroes": "Ann", "Bandits": "Bo"}}


def picture(stage):
    def figure(a):
        if a.seen is Seen.LAST:
            return a.side, a.at
        if a.fate is Fate.FLED:
            return a.side, a.hp, a.fate
        doing = a.casting, a.charging, a.parrying, a.flying, a.nerve, a.helpless, sorted(a.conditions)
        return (
            a.side,
            a.side_style,
            a.at,
            a.span,
            a.facing,
            a.hp,
            a.full,
            a.fate,
            a.weapon,
            a.images,
            repr(a.pips),
            doing,
        )

    zones = {key: (patch.show, patch.squares) for key, patch in stage.zones.items()}
    return (
        {name: figure(a) for name, a in stage.actors.items() if a.seen is not Seen.NOWHERE},
        zones,
        [hinge.open for hinge in stage.doors],
        stage.features,
        stage.fog and (set(stage.fog.in_sight), set(stage.fog.explored)),
    )


def straight_through(timeline):
    """The stage after each step, animated in frames of an uneven length."""
    pictures, chance = [picture(timeline.stage)], Random(0)
    for _ in timeline.steps:
        timeline.step_forward()
        while timeline.stage.busy:
            timeline.update(chance.uniform(0.05, 1.5), 1)
        timeline.update(1, 1)
        pictures.append(picture(timeline.stage))
    return pictures


def check_seeks(history, viewer, chance):
    played, timeline = straight_through(Timeline(history, viewer)), Timeline(history, viewer)

    def set_from(battle):
        return picture(Stage(view_of(battle, viewer), timeline.side_styles))

    for chapter in timeline.rounds:
        assert played[chapter.start] == set_from(history.match.resume(chapter.round_start.state))
    assert played[-1] == set_from(history.battle)
    for position in chance.choices(range(len(played)), k=25):
        timeline.seek(position)
        assert picture(timeline.stage) == played[position]
        if chance.random() < 0.5:  # the next seek interrupts an animation
            timeline.step_forward()
            timeline.update(0.3, 1)


@pytest.mark.parametrize(("name", "rules"), list(product(("clearing", "barrow", "melee"), RULES)))
def test_any_seek_shows_what_playing_straight_through_does(name, rules, monkeypatch):
    history, chance = fought(MELEE if name == "melee" else name, rules), Random(name + rules)
    monkeypatch.setattr(Battle, "step", None)  # a replay never runs the rules
    check_seeks(history, chance.choice([REFEREE, *history.battle.sides]), chance)


@pytest.mark.parametrize(("rules", "side"), list(product(RULES, (0, 1))))
def test_seeks_hold_in_the_fog(rules, side):
    history = fought("undercroft", rules, fog=True)
    assert any(isinstance(each, ev.Sighted) for each in history.battle.events)
    check_seeks(history, list(history.battle.sides)[side], Random(side))


def test_in_the_fog_only_those_in_sight_have_cards(player):
    history = fought("undercroft", fog=True)
    side, foes = next(iter(history.battle.sides)), set()
    watch(player, history, side)
    replay = player.scene.replay
    player.key(" ", "w")
    for _ in replay.timeline.rounds[:6]:
        player.key("]")
        for actor in [each for each in replay.timeline.stage.actors.values() if each.side != side]:
            player.point(replay.camera.pixel(actor.chest))
            if under := replay.input.hovered_actor():
                assert under.in_sight
                foes.add(under.side)
    assert foes - {side}


@pytest.mark.parametrize("rules", RULES)
def test_a_referees_rulings_are_replayed_and_reckoned(player, rules):
    history = BattleHistory(match_of("clearing", rules, referee=True))
    battle = history.battle
    while not battle.decisions:
        history.step()
    name = referee.add(history.match, battle, "Bandits", Character(unit="ogre"), (9, 5))
    referee.set_hit_points(battle, "Torum", 60)
    referee.move(battle, "Torum", (8, 5))
    check_seeks(play(history, 3), REFEREE, Random(0))
    watch(player, history)
    replay = player.scene.replay
    player.key(" ")
    while name not in replay.timeline.stage.actors:
        player.key("n")
    replay.timeline.stage.skip()
    player.point(replay.camera.pixel(replay.timeline.stage.actors[name].chest))
    assert replay.input.hovered_actor().name == name
    assert ReplayView(replay.timeline).figure(name).profile.unit == "ogre"
    result_of(player, history)
    row = next(row for row in player.scene.figure_table.rows if row.name == name)
    assert row.numbers[0] == sum(e.name == "attack" and e.who == name for e in battle.events) > 0


def watch(player, history, viewer=None):
    player.context.speed = 1
    player.show(ReplayScene(player.context, history, viewer))
    player.frames()


def log(player):
    return [(str(entry.line), entry.side) for entry in player.scene.replay.log.entries]


@pytest.mark.parametrize("rules", RULES)
def test_the_keys_wind_it(player, rules):
    watch(player, fought("clearing", rules))
    timeline = player.scene.replay.timeline
    assert timeline.playing
    player.key(" ", pygame.K_HOME)
    assert (timeline.playing, timeline.position) == (False, 0)
    player.key("n", "n", "n", "b")
    assert timeline.position == 2
    player.key(pygame.K_END, "[", "[")
    last = timeline.history.battle.clock.round
    assert timeline.describe(timeline.position) == f"Round {last - 1} · Start"
    player.key("]")
    assert timeline.describe(timeline.position) == f"Round {last} · Start"
    player.key(pygame.K_HOME, "j")
    player.frames(20, 0.5)
    assert not timeline.playing
    first = next(each.who for each in timeline.history.battle.events if isinstance(each, ev.Fell))
    assert timeline.stage.actors[first].fate is Fate.DOWN
    player.key("b")
    assert timeline.stage.actors[first].fate is Fate.FIGHTING
    player.key(pygame.K_ESCAPE)
    assert player.scene is player.menu


@pytest.mark.parametrize("rules", RULES)
def test_the_log_after_a_seek_is_the_log_after_watching(player, rules):
    watch(player, fought("clearing", rules), "Bandits")
    timeline, player.context.speed = player.scene.replay.timeline, INSTANT
    player.frames(len(timeline.steps), seconds=0.5)
    assert timeline.finished
    assert not timeline.playing
    watched = log(player)
    player.key(pygame.K_HOME)
    assert len(log(player)) <= 1
    player.key(pygame.K_END)
    assert log(player) == watched


def test_dragging_scrubs_and_a_change_of_eyes_keeps_the_place(player):
    watch(player, fought("clearing"))
    player.press("Pause")
    replay = player.scene.replay
    bar, steps = player.ui.pixels(replay.scrubber.bar), len(replay.timeline.steps)
    player.drag(bar.midright, bar.center)
    assert replay.timeline.position == pytest.approx(steps / 2, abs=1)
    player.point(bar.midleft)
    before = picture(replay.timeline.stage)
    player.press("Bandits")
    assert player.scene.replay.timeline.viewer == "Bandits"
    assert picture(player.scene.replay.timeline.stage) == before
    player.key(pygame.K_END)
    rolled = {line.split(" rolls initiative")[0] for line, _ in log(player) if " rolls initiative" in line}
    assert rolled
    assert {replay.timeline.stage.actors[name].side for name in rolled} == {"Bandits"}


def test_pointing_shows_a_card(player):
    watch(player, fought("clearing"))
    replay = player.scene.replay
    player.key(" ")
    player.point(replay.camera.pixel(replay.timeline.stage.actors["Torum"].chest))
    assert replay.input.hovered_actor().name == "Torum"
    assert player.spot("Sheet").tip.startswith("Torum, of Heroes: Fighter 2")


@pytest.mark.parametrize("rules", RULES)
def test_taking_over_keeps_the_past_and_changes_the_future(player, rules):
    history = fought("clearing", rules)
    logged, second = (
        list(history.battle.events),
        next(each for each in history.round_starts if each.round == 2),
    )
    watch(player, history)
    player.key(" ", pygame.K_HOME)
    while player.scene.replay.timeline.current_round.round_start is not second:
        player.key("]")
    player.press("Take over round 2")
    player.context.speed = INSTANT
    player.press("As Bandits")
    assert isinstance(player.scene, BattleScene)
    taken = player.scene.playback.history
    assert (taken.match.humans, player.scene.playback.side) == (["Bandits"], "Bandits")
    assert taken.battle.events[: second.events] == logged[: second.events]
    player.adopt()
    assert player.view.clock.round == 2
    assert history.battle.events == logged
    futures = [play(take_over(history, second, seed)).battle.events for seed in (history.match.seed, 99)]
    assert futures[0] == logged
    assert futures[1] != logged


def test_an_unfinished_hotseat_battle_warns_before_it_shows_secrets(player):
    watch(player, play(BattleHistory(match_of("clearing", **HOTSEAT)), 1))
    replay = player.scene
    assert replay.replay.timeline.viewer is Spectator.ROOM
    player.press("Bo")
    assert isinstance(player.scene, MessageBox)
    player.key(pygame.K_ESCAPE)
    assert replay.replay.timeline.viewer is Spectator.ROOM
    player.press("Referee")
    player.press("Show it")
    assert replay.replay.timeline.viewer is REFEREE


def test_an_unfinished_hotseat_battle_in_the_fog_shows_nothing_unasked(player):
    watch(player, play(BattleHistory(match_of("clearing", options={"fog": True}, **HOTSEAT)), 1))
    replay = player.scene
    player.press("Ann")
    assert isinstance(player.scene, MessageBox) and replay.replay is None
    player.press("Show it")
    assert player.scene.replay.timeline.viewer == "Heroes"


def test_leaving_the_replay_returns_to_the_result_that_opened_it(player):
    player.begin("clearing", controls={"Heroes": "instinct"})
    player.frames(15, 0.1)
    result = player.scene
    player.press("Watch the replay")
    assert isinstance(player.scene, ReplayScene)
    player.key(pygame.K_ESCAPE)
    assert player.scene is result and isinstance(result, ResultScene)


def test_keys_that_an_older_settings_file_has_bound_keep_their_commands():
    keymap = Keymap(validate_bindings({"replay": {"play": "J", "speed": "\\"}}))
    assert (keymap.name(pygame.K_SPACE, REPLAY), keymap.name(pygame.K_t, REPLAY)) == ("J", "\\")
    assert len({keymap.key_of(REPLAY, command) for command in COMMANDS[REPLAY]}) == len(COMMANDS[REPLAY])


def test_a_key_has_one_command_in_the_battle_and_the_replay():
    in_battle = {command.key: command.name for command in COMMANDS[BATTLE]}
    assert all(in_battle.get(command.key, command.name) == command.name for command in COMMANDS[REPLAY])


def test_from_the_result_to_the_replay_and_on_to_a_battle_that_can_be_left(player):
    player.begin("clearing", controls={"Heroes": "instinct"})
    player.frames(15, 0.1)
    player.press("Watch the replay")
    player.key(pygame.K_BACKSLASH, pygame.K_DOWN, pygame.K_RETURN)
    assert player.scene.playback.history.match.humans == ["Heroes"]
    player.session.leave()
    player.frames()
    assert isinstance(player.scene, SoloSetupScene)


def test_a_battle_that_has_not_begun_can_be_opened(player):
    watch(player, BattleHistory(match_of("clearing")))
    player.key(
        " ",
        "n",
        pygame.K_END,
        "[",
        "]",
        "j",
        pygame.K_BACKSLASH,
        pygame.K_RETURN,
    )
    assert isinstance(player.scene, BattleScene)


@pytest.mark.parametrize("rules", RULES)
def test_random_clicks_and_keys_break_nothing(player, rules):
    watch(player, fought("barrow", rules))
    chance, replay = Random(rules), player.scene
    keys = [*"  jtwlnb[]123=-", pygame.K_END]
    for _ in range(sweep(12, 25)):
        player.key(chance.choice(keys))
        player.drag(*[(chance.randrange(270, 1000), chance.randrange(60, 660)) for _ in range(2)])
        player.show(replay)
        player.frames()
        timeline = replay.replay.timeline
        assert 0 <= timeline.position <= len(timeline.steps)


def result_of(player, history):
    done = []
    actions = [lambda name=name: done.append(name) for name in ("again", "replay", "leave")]
    player.show(ResultScene(player.context, player.context.draw_table, history, REFEREE, *actions))
    player.frames()
    return done


@pytest.mark.parametrize(
    ("settings", "verdict"),
    [
        ({}, "Defeat"),
        ({"controls": {"Heroes": "instinct", "Bandits": "human"}}, "Victory"),
        (HOTSEAT, "The day goes to Bo"),
        ({"referee": True}, "The day goes to Bandits"),
    ],
)
def test_only_a_solo_player_has_a_victory_or_a_defeat(player, settings, verdict):
    history = BattleHistory(match_of("clearing", **settings))
    history.battle.concede("Heroes")
    done = result_of(player, play(history))
    assert player.scene.verdict == verdict
    player.press("Watch the replay")
    assert done == ["replay"]


def test_a_big_battles_roll_scrolls(player):
    history = fought("toll-house", "balanced")
    result_of(player, history)
    roll = player.scene.figure_table
    assert {row.name for row in roll.rows if row.outfit} == {f.name for f in history.battle.figures}
    player.point((400, 350))
    player.post(pygame.MOUSEWHEEL, x=0, y=-1)
    assert 0 < roll.scroller.first < 5
    player.key(*[pygame.K_PAGEDOWN] * 4)
    assert roll.scroller.first == len(roll.rows) - 17


@pytest.mark.parametrize("name", SAVES)
def test_a_frozen_save_replays_from_its_start_to_the_state_that_it_holds(name):
    history = read_save(SAVES[name])
    timeline = Timeline(history, REFEREE)
    for _ in timeline.steps:
        timeline.step_forward()
        timeline.stage.skip()
    shown = {name: (actor.hp, actor.fate) for name, actor in timeline.stage.actors.items()}
    assert shown == {each.name: (each.health.hp, each.status.fate) for each in history.battle.figures}


def test_the_arrows_pan_as_they_do_in_a_battle(player):
    watch(player, fought("barrow"))
    player.key(" ", "=", "=", "=")
    replay = player.scene.replay
    player.frames(20, 0.1)
    before = replay.timeline.position, replay.camera.centre
    player.post(pygame.KEYDOWN, key=pygame.K_RIGHT, mod=0, unicode="")
    player.frames(5)
    assert replay.timeline.position == before[0] and replay.camera.centre[0] > before[1][0]
