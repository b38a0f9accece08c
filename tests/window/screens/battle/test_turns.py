import esper
import pygame
import pytest

from game.window.stage import dice
from game.window.stage.components import Lifetime, ThrownDie
from tests.rules.balanced.helpers import built
from tests.support import field, toml


@pytest.fixture
def begin(player):
    def begin(blue, red, **settings):
        sides = [{"name": "Blue", "figures": blue}, {"name": "Red", "figures": red}]
        player.begin(
            f'rules = "balanced"\nsides = {toml(sides)}\n[map]\nrows = {toml(field(20, 9))}', **settings
        )

    return begin


def post(name, at):
    """A slow shooter, which stays where it is."""
    return built(name, at, "high-high-low", "shoot")


def test_a_click_on_a_distant_foe_prepares_and_charges(player, begin):
    begin([built("B", (2, 4))], [post("R", (10, 4))])
    assert player.selection.selected == ["B"] and "2 attacks" in player.battle.prompt.text
    card = player.hover("R")
    # 21 ways in 36 to hit on 7, and 3 in 36 to evade on 11.
    assert card.startswith("Charge R | Injure ") and "Hit 58%" in card and "Hit and not evaded 53%" in card
    player.click("R")
    player.wait()
    player.wait()
    assert player.view.figure("B").at == (9, 4)
    assert next(each for each in player.logged("attack") if each.who == "B").kind == "melee"


def test_a_long_move_spends_an_attack_for_each_four_inches(player, begin):
    begin([built("B", (2, 4)), built("C", (1, 1))], [post("R", (18, 8))])
    player.click("B")
    assert "2 of its 2 attacks" in player.hover((9, 4))
    player.click((9, 4))
    player.wait()
    player.wait()
    assert [each.to for each in player.logged("move")] == [(6, 4), (9, 4)]
    assert player.selection.selected == ["C"]


def test_a_figure_must_finish_its_turn_and_its_preparation_shows(player, begin):
    begin([built("B", (2, 4)), built("C", (1, 1))], [post("R", (18, 8))])
    player.click("B")
    player.key("p")
    player.wait()
    pips = player.playback.stage.actors["B"].pips
    assert (pips.attacks, pips.prepared) == (1, True)
    player.click("C")
    assert player.selection.selected == ["B"] and "must finish" in player.ui.notice
    assert "wastes its preparation" in player.hover((3, 3))
    player.key(pygame.K_RETURN)
    player.wait()
    assert (pips.attacks, pips.prepared, player.selection.selected) == (0, True, ["C"])
    assert player.battle.track.order()[-1].name == "C"


def test_a_charger_is_told_why_it_cannot_shoot_and_space_loses_no_turn(player, begin):
    begin([built("B", (2, 4))], [post("R", (18, 8))])
    player.key("s")
    assert "cannot shoot" in player.ui.notice
    player.key(" ", "n")
    player.wait()
    assert "B" not in player.playback.turns


def test_the_ai_plays_a_figure_to_the_end_and_the_stage_keeps_up(player, begin):
    begin([built("B", (2, 4), "med-low-med")], [built("R", (9, 4), advantage="shoot")], speed=2)
    player.key("i")
    player.wait()
    assert player.playback.over
    for figure in player.view.figures:
        actor = player.playback.stage.actors[figure.name]
        assert (actor.at, actor.hp, actor.pips) == (figure.at, figure.health.hp, figure.turn_budget)


def test_a_die_earned_by_a_six_is_thrown_after_it_lands(player, begin):
    begin([built("B", (2, 4))], [post("R", (18, 8))])
    player.playback.stage.skip()
    with player.playback.stage.world:
        dice.throw(player.playback.stage.actors["B"], (6, 6, 2, 3), "#ffffff", exploding=True)
        thrown = [
            (-life.age, die.explodes) for _, (life, die) in sorted(esper.get_components(Lifetime, ThrownDie))
        ]
    assert [bursts for _, bursts in thrown] == [True, True, False, False]
    assert (
        thrown[3][0]
        == thrown[0][0]
        == 0
        < dice.TUMBLE_SECONDS
        < thrown[1][0]
        < thrown[2][0] - dice.TUMBLE_SECONDS
    )


def test_leaving_takes_a_second_press(player, begin):
    begin([built("B", (0, 4)), built("C", (1, 1))], [post("R", (18, 8))])
    player.click("B")
    player.press("Leave")
    assert player.view.figure("B").fighting
    player.press("Yes")
    player.wait()
    assert [each.who for each in player.logged("left")] == ["B"]
