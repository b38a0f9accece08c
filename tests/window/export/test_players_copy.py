"""Two scenarios that differ only in their secrets give the same players' copy."""

from dataclasses import replace
from random import Random

import pytest
from PIL import Image

from game.board.layout import THEMES, Light
from game.match import library
from game.window.export.players_copy import players_copy
from tests.support import door, scenario, unit
from tests.sweeps import seeds
from tests.window.export.maps import exported, guardhouse, opened, with_picture

STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1))


def party(at):
    return {"name": "Party", "figures": [unit("fighter", "Hild", at)]}


def dungeon(seed, secrets_seed):
    """Two rooms and a dead end. Any secrets are added to them, on a larger map."""
    rng, more = Random(seed), Random(secrets_seed)
    has_secrets = secrets_seed is not None
    left, top, right, bottom = (more.randint(5, 7) if has_secrets else 1 for _ in range(4))

    def at(x, y):
        return [left + x, top + y]

    plan = ["....#....##", "...........", "....#....##", "....#....##"]
    grid = [["#"] * (left + 11 + right) for _ in range(top + 4 + bottom)]
    for y, row in enumerate(plan):
        grid[top + y][left : left + 11] = row
    grid[top + 2][left + 2] = rng.choice(".T~,")
    doors, chests = [door(at(4, 1), at(4, 2))], [{"at": at(7, 2)}]
    notes, lights = [{"from": at(0, 0), "to": at(3, 3), "text": "Onions."}], [Light(tuple(at(1, 2)), 20)]
    foes, keys, fog = [{"unit": "orc", "at": at(6, 2)}], {}, rng.random() < 0.5
    if has_secrets:
        # From a wall of a room, or from the dead end.
        (x, y), (dx, dy) = more.choice(
            [((1, 0), (0, -1)), ((0, 2), (-1, 0)), ((6, 3), (0, 1)), ((10, 1), (1, 0))]
        )
        way = [at(x + n * dx, y + n * dy) for n in range(1, 5)]
        room = [[way[2][0] + i, way[2][1] + j] for i, j in STEPS]
        for column, row in way + room:
            grid[row][column] = "."
        corner = at(x + max(dx, 0), y + max(dy, 0))
        doors.insert(0, door(corner, [corner[0] + abs(dy), corner[1] + abs(dx)], secret=True))
        doors[1] |= more.choice([{"locked": True, "key": "iron key"}, {"stuck": True}, {"barred": True}])
        doors[1] |= {"name": "inner door"}
        doors.append(door(way[2], [way[2][0] + 1, way[2][1]]))
        chests = [{"at": way[3]}, chests[0] | {"gold": 99, "locked": True, "trap": "dart"}]
        notes += [{"from": way[2], "to": way[2], "text": "A vault."}, notes[0] | {"secret": True}]
        lights.append(Light(tuple(way[1]), 30))
        foes = [{"unit": "orc", "at": way[2]}, foes[0] | {"gold": 7, "group": "watch"}]
        foes.append({"unit": "ogre", "at": at(0, 0), "group": "patrol", "arrives": "trigger"})
        foes += [{"unit": "troll", "at": at(8, 3)}] * fog
        keys["traps"] = [{"at": at(3, 1), "kind": "pit"}]
        keys["triggers"] = [{"when": {"opens": "inner door"}, "say": "A bell.", "arrive": "patrol"}]
    sides = [party(at(1, 1)), {"name": "Foes", "figures": foes}]
    rows, theme = ["".join(row) for row in grid], THEMES[seed % len(THEMES)]
    made = scenario(
        sides, rows, doors=doors, chests=chests, notes=notes, theme=theme, options={"fog": fog}, **keys
    )
    return replace(made, lights=tuple(lights))


@pytest.mark.parametrize("seed", seeds(20, 300))
def test_secrets_change_nothing_in_the_copy(seed):
    assert players_copy(dungeon(seed, seed)) == players_copy(dungeon(seed, None))


@pytest.mark.parametrize(
    ("seed", "suffix"), [*((seed, ".png") for seed in range(len(THEMES))), (5, ".dd2vtt"), (6, ".pdf")]
)
def test_secrets_change_no_byte_of_the_file(seed, suffix):
    plain, secret = (exported(dungeon(seed, each), suffix, True, 16).data for each in (None, seed))
    assert plain == secret


def test_the_referees_copy_shows_each_secret():
    whole = guardhouse()
    features, layout = whole.features, whole.layout
    unlocked = tuple(replace(each, locked=False) for each in layout.doors)
    versions = [whole, replace(whole, layout=replace(layout, doors=unlocked))]
    versions += [
        replace(whole, features=replace(features, **{key: ()})) for key in ("traps", "notes", "chests")
    ]
    assert len({exported(each).data for each in versions}) == len(versions)


def test_all_that_is_public_is_kept():
    copy = players_copy(dungeon(0, 0))
    assert (copy.layout.width, copy.layout.height, copy.layout.rows[2]) == (13, 6, "#...........#")
    assert [(each.start, each.end) for each in copy.layout.doors] == [((5, 2), (5, 3))]
    assert (copy.lights, [each.at for each in copy.features.chests]) == ((Light((2, 3), 20),), [(8, 3)])
    assert [each.text for each in copy.features.notes] == ["Onions."]
    assert players_copy(copy) is copy


def test_the_copy_is_the_heroes_even_where_a_player_has_the_monsters_and_they_come_first():
    orcs = {"name": "Orcs", "control": "human", "figures": [{"unit": "orc", "at": [0, 0]}]}
    copy = players_copy(scenario([orcs, party([3, 0]) | {"control": "human"}], ["...."]))
    assert [each.name for force in copy.forces for each in force.recruits] == ["Hild"]


@pytest.mark.parametrize("length", [2, 4], ids=["a room behind it", "a way round it"])
def test_a_secret_door_in_a_thin_wall_is_the_wall(length):
    rows, walls = ["......"] * 4, [[[3, 0], [3, 6 - length]]]
    secret = scenario([party([0, 0])], rows, walls, doors=[door([3, 1], [3, 2], secret=True)])
    assert exported(secret, ".dd2vtt", True) == exported(
        scenario([party([0, 0])], rows, walls), ".dd2vtt", True
    )


def test_no_alcove_is_left_before_a_secret_door():
    rows = ["..#..", ".....", "..#.."]
    copy = players_copy(scenario([party([0, 0])], rows, doors=[door([3, 1], [3, 2], secret=True)]))
    assert (copy.layout.rows, copy.layout.walls) == (("..#",) * 3, frozenset())


def test_a_glade_behind_a_secret_door_is_filled_with_trees():
    rows = [".TTT", "...T", ".TTT"]
    copy = players_copy(scenario([party([0, 0])], rows, doors=[door([1, 1], [1, 2], secret=True)]))
    assert (copy.layout.rows, copy.layout.walls) == ((".TTT",) * 3, frozenset())


def test_with_no_party_the_side_with_the_way_in_is_taken_for_theirs():
    rows = ["########", "..#....#", "#......#", "########"]
    contents = exported(scenario([], rows, doors=[door([2, 2], [2, 3], secret=True)]), players=True)
    assert contents.squares == (3, 4)
    assert "guess" in contents.warnings[0]


def test_the_referee_is_told_which_squares_a_cropped_copy_covers():
    rows = ["######", "######", "###..#", "######", "######"]
    [warning] = exported(scenario([party([3, 2])], rows), players=True).warnings
    assert "(2,1) to (5,3)" in warning
    assert exported(scenario([party([1, 1])], ["###", "#.#", "###"]), players=True).warnings == ()


@pytest.mark.parametrize("name", library.shipped())
def test_a_shipped_map_with_no_secret_door_keeps_all_its_ground(name):
    whole = library.load(name)
    has_secret = any(each.secret for each in whole.layout.doors)
    assert (players_copy(whole).layout.rows != whole.layout.rows) == has_secret


def test_an_own_picture_is_covered_over_the_secret_room_and_its_door(tmp_path):
    plain = Image.new("RGB", (480, 160), "#2060c0")
    telling = plain.copy()
    telling.paste("red", (300, 77, 400, 140))  # the room, and the door's sign on the near side of its wall
    versions = [
        with_picture(guardhouse(), each, tmp_path / f"{i}.png") for i, each in enumerate((plain, telling))
    ]
    first, second = (exported(each, players=True, pixels=20) for each in versions)
    assert first.data == second.data
    assert opened(first).getpixel((350, 50))[2] > 150
    assert "own picture" in first.warnings[0]
    assert opened(exported(versions[1], pixels=20)).getpixel((330, 130))[0] > 200


def test_the_cover_does_not_point_to_a_secret_door_in_a_wall(tmp_path):
    def data(y):
        made = scenario(
            [party([0, 0])], ["...."] * 4, [[[2, 0], [2, 3]]], doors=[door([2, y], [2, y + 1], secret=True)]
        )
        return exported(
            with_picture(made, Image.new("RGB", (40, 40), "white"), tmp_path / "a.png"), players=True
        )

    assert data(0) == data(2)
