from game.battle.players_view import PlayersView
from game.match.referee import revealing, rolls
from tests.support import Game, man


def test_a_room_that_the_referee_reveals_is_seen_in_the_players_view_and_remembered_after_a_load():
    battle = Game([man("Ash", (1, 1))], [man("Yew", (20, 1))], walls=[[(12, 0), (12, 12)]]).battle
    view = PlayersView(battle, "Blue")
    assert not view.has_figure("Yew")
    revealing.reveal_area(battle, "Blue", (20, 5), whole_room=True)
    view.events()
    assert view.has_figure("Yew")
    assert (25, 9) in PlayersView(battle, "Blue").fog_info.explored


def test_after_a_load_the_players_log_keeps_an_open_roll_and_not_a_secret_one():
    battle = Game([man("Ash", (1, 1))], [man("Yew", (20, 1))]).battle
    rolls.roll_dice(battle, "2d6")
    rolls.roll_dice(battle, "d20", secret=True)
    assert PlayersView(battle, "Blue").events()[0][-1] == battle.events[-2]
