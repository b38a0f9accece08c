from game.battle.players_view import PlayersView
from game.match.referee import revealing
from tests.support import Game, man


def test_a_room_that_the_referee_reveals_is_seen_in_the_players_view_and_remembered_after_a_load():
    battle = Game([man("Ash", (1, 1))], [man("Yew", (20, 1))], walls=[[(12, 0), (12, 12)]]).battle
    view = PlayersView(battle, "Blue")
    assert not view.has_figure("Yew")
    revealing.reveal_area(battle, "Blue", (20, 5), whole_room=True)
    view.events()
    assert view.has_figure("Yew")
    assert (25, 9) in PlayersView(battle, "Blue").fog_info.explored
