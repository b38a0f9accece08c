import pygame

from game.battle.components import Question
from game.battle.orders import Fallback, Reply, Verb
from game.text.log_line import Die

FIELD = "\n".join(["." * 20] * 9)


def scenario(ours, theirs, extra=""):
    return f'''
[map]
rows = """
{FIELD}
"""
{extra}
[[sides]]
name = "Us"
figures = [{ours}]
[[sides]]
name = "Them"
figures = [{theirs}]
'''


ANN = '{ name = "Ann", unit = "fighter", hero = true, hp = 90, at = [4, 4] }'
POST = '{ name = "Post", unit = "skeleton", hp = 90, move = 0, at = [5, 4] }'
FAR_POST = POST.replace("[5, 4]", "[17, 4]")


def test_a_click_on_a_foe_gives_each_figure_its_obvious_order(player):
    player.begin("clearing")
    for name in ("Torum", "Boxx", "Rizzomar"):
        player.click(name)
        player.click("Bandit 3")
    assert (player.act("Torum").verb, player.go("Torum").target) == (Verb.STRIKE, "Bandit 3")
    assert (player.act("Boxx").verb, player.act("Boxx").using, player.go("Boxx")) == (
        Verb.SHOOT,
        "sling",
        None,
    )
    assert (player.act("Rizzomar").using, player.act("Rizzomar").targets) == ("magic missile", ("Bandit 3",))


def test_the_hover_card_gives_the_odds_and_their_arithmetic(player):
    player.begin("clearing")
    player.click("Torum")
    player.key("c")
    card = player.hover("Bandit 3")
    # A 2nd-level fighter needs 20 − 7 against AC 7, less 2 for the charge. Of his two blows at 5 hp,
    # one hit kills on 5 to 8, and two on all but 6 of 64 rolls: 1/2 × 1/2 + 1/4 × 58/64.
    assert "Hit 50%" in card
    assert "armour class 7 needs 13; 2 easier for charge" in card
    assert "Kill 48%" in card
    assert "Strike first 100%" in card
    assert "Assumes" in card


def test_the_path_shows_the_segment_of_each_stretch(player):
    player.begin("clearing")
    player.click("Torum")
    player.key("c")
    player.click("Bandit 3")
    stretches = player.selection.current_orders(player.view.figure("Torum")).steps
    # 18 ft a segment, with the odd feet carried: 15, 35, 50 and then the last of 60.
    assert [each.segment for each in stretches] == [1] * 3 + [2] * 4 + [3] * 3 + [4] * 2


def test_a_move_out_of_melee_warns_that_it_provokes(player):
    player.begin(scenario(ANN, POST))
    assert "opening at +4 to Post" in player.hover((0, 4))
    assert "opening" not in player.hover((4, 6))


def test_a_spell_is_picked_by_key_and_shows_its_area(player):
    player.begin("clearing")
    player.click("Rizzomar")
    player.key("q", "3")
    card = player.hover((8, 6))
    assert "Lightning bolt" in card
    assert "Kill Bandit 5" in card
    assert "Spoiled" in card
    player.click((8, 6))
    assert player.selection.current_orders(player.view.figure("Rizzomar")).forecast.area == [
        (x, 6) for x in range(8, 22)
    ]


def test_shift_adds_a_second_target(player):
    player.begin("clearing")
    player.click("Rizzomar")
    player.click("Bandit 2")
    player.post(pygame.KEYDOWN, key=pygame.K_LSHIFT, mod=0)
    player.click("Bandit 1")
    assert player.act("Rizzomar").targets == ("Bandit 2", "Bandit 1")


def test_an_impossible_order_says_why(player):
    player.begin(scenario(ANN, POST))
    player.key("c")
    assert "too close" in player.ui.notice
    player.press("Shoot")
    assert "nothing to shoot" in player.ui.notice
    player.begin("clearing")
    player.click((1, 1))
    assert player.ui.notice == "Nobody can stand there."


def test_orders_can_be_taken_back_before_the_roll(player):
    player.begin("clearing")
    player.click("Torum")
    player.key("c")
    player.click("Bandit 3")
    player.key("z")
    assert (player.act("Torum"), player.go("Torum")) == (None, None)
    player.key("c")
    player.click("Bandit 4")
    assert player.act("Torum").targets == ("Bandit 4",)


def test_a_round_of_plain_melee_is_one_key(player):
    player.begin(scenario(ANN, POST))
    for round in (1, 2, 3):
        assert (player.view.clock.round, player.playback.decision.question) == (round, Question.DECLARE)
        player.play_on()
    assert [each.round for each in player.logged("attack") if each.who == "Ann"] == [1, 2, 3]


def test_the_game_stops_once_the_scores_are_known_and_hides_whose_they_are(player):
    player.begin("clearing")
    player.click("Bandit 6")
    player.play_on()
    assert player.playback.decision.question is Question.PLAN
    theirs = [mark for mark in player.playback.marks if mark.side == "Bandits"]
    assert len(theirs) == 6
    assert not any(mark.who or mark.label for mark in theirs)
    assert not any("Bandit" in entry.line.who for entry in player.battle.log.entries)


def test_a_click_on_the_track_pauses_there_and_an_action_can_be_held(player):
    player.begin(scenario(ANN, POST))
    player.press("Segment 2")
    player.play_on()
    assert (player.view.clock.segment, player.playback.decision) == (2, None)
    player.key("h")
    player.press("Until segment 10")
    player.key("n")
    player.wait()
    assert player.view.clock.segment == 3
    player.play_on()
    assert [each.segment for each in player.logged("attack") if each.who == "Ann"] == [10]


def test_space_pauses_a_round_that_is_playing(player):
    player.begin(scenario(ANN, POST), speed=1)
    player.key(" ")
    player.frames(8)
    player.key(" ")
    player.wait()
    assert player.view.clock.round == 1
    assert 1 < player.view.clock.segment < 10
    assert player.playback.takes_orders


def test_a_dragged_box_orders_a_group_which_keeps_its_shape(player):
    player.begin("toll-house")
    player.drag(player.pixel((6.3, 2.2)), player.pixel((8, 11)))
    line = sorted(figure.name for figure in player.view.own if figure.at[0] == 7)
    assert sorted(player.selection.selected) == line
    player.click((11, 7))
    assert [player.go(name).to for name in line] == [(11, player.view.figure(name).at[1]) for name in line]


def test_a_group_is_shown_its_odds_and_warned_before_it_leaves(player):
    player.begin("clearing", controls={"Heroes": "instinct", "Bandits": "human"})
    player.key("e")
    player.hover("Torum")
    player.frames(6)
    # A 0-level man needs 21 − 5 against chain mail, at short range.
    assert "Bandit 3: shoot 25%" in player.hover("Torum")
    player.hover((-0.8, 6))
    player.frames(6)
    assert "Leave the field: 6 figures" in player.hover((-0.8, 6))


def test_a_large_group_is_told_that_some_are_not_listed_and_that_some_have_no_chance(player):
    bows = (
        f'{{ unit = "bandit", at = [{x}, {y}], weapons = ["short bow"] }}' for x in (0, 1) for y in range(5)
    )
    # A 0-level man needs 20 against armour class 0, and at medium range he has −2.
    player.begin(scenario(", ".join(bows), '{ name = "Post", unit = "skeleton", ac = 0, at = [18, 4] }'))
    player.key("e")
    player.hover("Post")
    player.frames(12)
    card = player.hover("Post")
    assert "and others" in card and "no roll is good enough" in card


def test_an_open_hold_is_asked_about_before_each_segment(player):
    player.begin(scenario(ANN, POST))
    player.key("h", "1")
    player.play_on()
    assert player.view.clock.segment == player.logged("initiative")[0].score
    player.play_on()
    segment = player.view.clock.segment
    player.press("Act in segment")
    player.wait()
    assert [each.segment for each in player.logged("attack") if each.who == "Ann"] == [segment]


def test_an_action_that_cannot_be_made_is_explained_in_the_log(player):
    player.begin(scenario(ANN.replace("hp = 90", "hp = 90, move = 1"), FAR_POST))
    player.click("Post")
    player.play_on()
    player.play_on()
    assert any("Post is out of reach" in str(each.line) for each in player.battle.log.entries)


def test_figures_handed_to_the_ai_fight_without_orders(player):
    player.begin("toll-house")
    player.key("e", "i")
    player.play_on()
    assert player.view.clock.round == 2
    assert any(player.view.figure(each.who).side == "The Company" for each in player.logged("attack"))


def test_a_click_on_a_door_opens_it(player):
    door = "walls = [[[8, 0], [8, 9]]]\ndoors = [{ from = [8, 4], to = [8, 5] }]"
    player.begin(scenario(ANN, FAR_POST, door))
    assert "Open the door" in player.hover((7.5, 4))
    player.click((7.5, 4))
    player.play_on()
    player.play_on()
    assert player.view.board.open_doors == {0}


def test_a_click_past_the_edge_leaves_the_field(player):
    player.begin(scenario(ANN, FAR_POST))
    player.click((-0.8, 4))
    player.play_on()
    player.play_on()
    assert [each.who for each in player.logged("left")] == ["Ann"]
    assert player.logged("end")[0].winner == "Them"


def play_until(player, question):
    for _ in range(60):
        if player.playback.decision and player.playback.decision.question is question:
            return
        player.play_on()
    raise AssertionError(f"it never asked: {question}")


def test_it_asks_when_a_target_is_gone_and_takes_a_standing_answer(player):
    mage = '{ name = "Mage", unit = "magic-user", dex = 18, at = [2, 2], spells = ["magic missile"] }'
    slow = '{ name = "Ann", unit = "fighter", hero = true, hp = 90, at = [4, 4], weapons = ["pike"] }'
    weak = '{ name = "Weak", unit = "skeleton", hp = 1, move = 0, at = [5, 6] }'
    player.begin(scenario(f"{mage}, {slow}", f"{POST}, {weak}"))
    for name in ("Ann", "Mage"):
        player.click(name)
        player.click("Weak")
    play_until(player, Question.GONE)
    assert player.selection.selected == ["Ann"]
    player.press("Always do that")
    player.wait()
    assert player.view.standing_orders(player.view.figure("Ann")).if_gone is Fallback.NEAREST
    assert [each.target for each in player.logged("attack") if each.who == "Ann"] == ["Post"]


def test_it_asks_strike_or_follow_and_takes_a_standing_answer(player):
    # A foe that plays at random is sure to walk off before long.
    wanderer = '{ name = "Imp", unit = "bandit", hero = true, hp = 900, at = [5, 4] }'
    player.begin(scenario(ANN, wanderer), controls={"Them": "random"})
    play_until(player, Question.LEAVING)
    assert "Imp is breaking away from Ann" in player.battle.prompt.text
    player.click((1, 1))
    assert player.ui.notice == "Answer the question first."
    player.key("y", "f")
    player.wait()
    assert (player.logged("follow")[0].who, player.logged("follow")[0].target) == ("Ann", "Imp")
    assert player.view.standing_orders(player.view.figure("Ann")).always is Reply.FOLLOW


def test_a_standing_answer_holds_for_one_who_was_helpless_when_it_was_given(player):
    wanderer = '{ name = "Imp", unit = "bandit", hero = true, hp = 900, at = [5, 4] }'
    bea = '{ name = "Bea", unit = "fighter", hero = true, hp = 90, at = [18, 8] }'
    player.begin(scenario(f"{ANN}, {bea}", wanderer), controls={"Them": "random"})
    play_until(player, Question.LEAVING)
    bea = player.host.battle.figure("Bea")
    bea.status.helpless = True
    bea.refresh()
    player.key("y", "f")
    assert player.view.standing_orders(player.view.figure("Bea")).always is Reply.FOLLOW


def test_pointing_at_a_monster_tells_why_it_did_what_it_did(player):
    player.begin(scenario(ANN, POST))
    player.play_on()
    assert player.logged("reason")[-1].why in player.hover("Post")


def test_the_log_shows_every_attack_roll_and_scrolls(player):
    player.begin(scenario(ANN, POST))
    for _ in range(3):
        player.play_on()
    log = player.battle.log
    dice = [piece for entry in log.entries for piece in entry.line.breakdown if isinstance(piece, Die)]
    assert [die.face for die in dice if die.sides == 20] == [each.roll for each in player.logged("attack")]
    square = player.battle.camera.square
    player.point(player.ui.pixels(log.rect).center)
    player.post(pygame.MOUSEWHEEL, x=0, y=2)
    assert (log.scrolled, player.battle.camera.square) == (2, square)
