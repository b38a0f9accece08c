"""What the screen shows and asks as a party goes from exploring to a fight, and back."""

from game.match import referee
from game.match.library import load
from game.rules.attack import is_surprised
from game.window.screens.battle.session import BattleSession
from tests.support import unit
from tests.window.screens.battle.exploring import click_door, party, places, vault
from tests.window.stage.dungeons import dungeon

HALL = ("#" * 60, *["#" + "." * 14 + "##..#".ljust(45, "#")] * 2, "#" * 60, *["#" + "." * 58 + "#"] * 30)
GUARD = unit("orc", "Guard", [4, 6], lair=True, hp=1)


def in_the_hall(player, **more):
    figures = party(Hild={"at": [30, 18]}, Pip={"at": [29, 18]}, Maud={"at": [28, 18]})
    player.begin(dungeon(rows=HALL, party=figures, top={"options": {"fog": True}}, **more))
    player.frames(40)


def meet_the_guard(player, is_wanted):
    """Open the vault's door with one seed after another, until surprise falls out as wanted."""
    figures = party(Hild={"at": [4, 3]}, Pip={"dex": 18})
    for seed in range(1, 60):
        player.begin(vault(fog=True, figures=figures, foes=[GUARD], top={"surprise": True}), seed)
        shown = []
        player.playback.listeners.append(lambda _, shown=shown: shown.append(player.battle.banner.text))
        click_door(player)
        player.wait()
        if is_wanted({each.who: each.segments for each in player.logged("surprise")}):
            return shown
    raise AssertionError("no seed gave it")


def test_the_view_moves_to_a_leader_that_stops_near_its_edge(player):
    in_the_hall(player)
    camera = player.battle.camera
    corner = camera.square_at((camera.viewport.right - 3 * camera.square, camera.viewport.centery - 100))
    player.click(corner)
    player.wait()
    player.frames(60)
    assert places(player)["Hild"] == corner
    assert camera.viewport.scale_by(0.5).collidepoint(player.pixel("Hild"))


def test_the_view_returns_to_a_fight_when_it_needs_orders(player):
    in_the_hall(player, foes=[unit("orc", "Near", [31, 18], hp=90, move=0)])
    camera = player.battle.camera
    player.click("Hild")
    player.click("Near")
    camera.pan(-2000, -2000)
    player.play_on()
    player.frames(60)
    assert all(camera.viewport.scale_by(0.85, 0.7).collidepoint(player.pixel(n)) for n in ("Hild", "Near"))


def test_the_view_shows_a_foe_behind_a_door_where_there_is_no_treasure(player):
    player.begin(load("wights"))
    assert not player.view.party.in_dungeon
    camera = player.battle.camera
    camera.zoom(1, camera.viewport.midleft)
    camera.update(1)
    click_door(player)
    player.wait()
    player.frames(60)
    assert camera.viewport.scale_by(0.85).collidepoint(player.pixel("The Cold Earl"))


def test_a_resumed_battle_is_framed_on_the_living(player):
    in_the_hall(player)
    square = player.battle.camera.square
    in_the_hall(player, foes=[unit("orc", "Far", [56, 18], move=0)])
    player.playback.apply_ruling(lambda battle: referee.set_hit_points(battle, "Far", -10))
    BattleSession(player.context, player.playback.history).open_saved()
    player.adopt()
    assert player.battle.camera.square == square


def test_a_note_moves_off_a_figure(player):
    in_the_hall(player, notes=[{"from": [20, 10], "to": [40, 25], "text": "Damp and cold. " * 8}])
    scene, camera = player.battle, player.battle.camera

    def note():
        return player.ui.pixels(scene.story.draw(scene.places.mat, [], 0))

    (x, y), first = player.pixel("Pip"), note()
    camera.pan(x - first.centerx, y - first.centery)
    player.frames(2)
    assert first.collidepoint(player.pixel("Pip"))
    assert note() and not any(note().collidepoint(player.pixel(name)) for name in places(player))


def test_the_leader_has_no_card_until_the_mouse_moves(player):
    player.begin(vault())
    player.click((8, 2))
    player.wait()
    assert places(player)["Hild"] == (8, 2) and not player.battle.hover.card
    assert "Pip" in player.hover("Pip")


def test_no_card_covers_the_room_behind_a_door_that_has_just_been_opened(player):
    player.begin(vault())
    click_door(player)
    player.wait()
    assert player.logged("door") and not player.battle.hover.card
    assert "Walk" in player.hover((3, 6))


def test_a_surprised_party_is_told_so_and_plays_on_with_one_key(player):
    shown = meet_the_guard(player, lambda lost: lost.get("Party") == 2)
    view = player.view
    assert [each.name for each in view.own if not is_surprised(view, each)] == ["Pip"]
    assert player.battle.prompt.text == "Your side is caught off guard! Only Pip can move or act now."
    assert player.selection.selected == ["Pip"]
    assert "Party: caught off guard for 2 segments" in shown and "Nobody is caught off guard" not in shown
    while player.view.clock.in_surprise:
        player.key(" ")
        assert not player.question
        player.wait()
    headings = [each.line.action for each in player.battle.log.entries if each.heading]
    assert headings[-3:] == ["Surprise, segment 1", "Surprise, segment 2", "Round 1"]


def test_the_banner_says_that_nobody_is_surprised_if_that_is_so(player):
    assert "Nobody is caught off guard" in meet_the_guard(
        player, lambda lost: lost and not any(lost.values())
    )


def test_nobody_is_asked_for_a_new_target_when_the_last_foe_falls(player):
    foe = unit("orc", "Guard", [3, 3], hp=1, ac=10, move=0)
    player.begin(vault(fog=True, foes=[foe]))
    player.key("e")
    player.click("Guard")
    for _ in range(10):
        if player.logged("down"):
            break
        player.play_on()
    player.wait()
    assert player.playback.exploring


def test_a_figure_that_joins_the_party_goes_with_it(player):
    captive = unit("thief", "Oda", [10, 1], group="captive", arrives="trigger")
    trigger = {"when": {"enters": {"from": [8, 1], "to": [9, 3]}}, "arrive": ["captive"]}
    player.begin(vault(figures=[*party(), captive], top={"triggers": [trigger]}))
    player.click((9, 2))
    player.wait()
    assert set(player.selection.selected) == {"Hild", "Pip", "Maud", "Oda"}
