"""No edit changes a scenario's meaning in silence. The game's own reader judges what a sheet means."""

from dataclasses import replace
from itertools import count
from random import Random

import pytest

from game.content.files.errors import BadInput
from game.content.library.reading import user_library
from game.content.scenario.scenario import parse_scenario
from game.editing.scenario import clipboard, edit_notices, figures, naming, terrain
from game.editing.scenario.document import ScenarioDocument
from game.match.library import EFFECT_CHECKS, VOCABULARY
from game.window.screens.editor.sidebar import unit_edits
from tests.editing.test_editing import random_edit, span_of
from tests.sweeps import seeds

# Each figure and each goal can be told by a number that no edit touches: `move`, and `place` or `who`.
CROWD = """
[map]
rows = [ROWS]
walls = [[[4, 0], [4, 6]]]
doors = [{ from = [4, 2], to = [4, 3] }, { from = [11, 5], to = [12, 5] }]
lights = [{ at = [0, 0] }, { at = [11, 7] }]
[[sides]]
name = "Red"
goals = [
  { goal = "slay", who = "orc 3" }, { goal = "hold", from = [11, 0], to = [11, 1], place = "the well" },
  { goal = "protect", who = "Orc 1" }, { goal = "hold", from = [0, 7], place = "the gate" },
]
figures = [{ unit = "orc", at = [0, 1], move = 1 }, { name = "Al", unit = "fighter", at = [1, 4], move = 2 }]
[[sides]]
name = "Blue"
deploy = [{ from = [11, 2], to = [11, 3] }]
goals = [{ goal = "slay", who = "Al" }, { goal = "escape", edge = "east", who = "Orc 4" }]
figures = [
  { unit = "orc", at = [11, 3], move = 3 }, { unit = "Orc", at = [7, 0], move = 4 },
  { unit = "orc", at = [6, 7], move = 5 }, { unit = "hill giant", at = [9, 6], move = 6 },
]
[[sides]]
name = "Green"
goals = [{ goal = "slay", who = "Orc 2" }]
figures = [{ unit = "orc", at = [5, 4], move = 7 }]
""".replace("ROWS", '"............",' * 8)


def read(document):
    return parse_scenario(document.text(), "a.toml", VOCABULARY)


def meaning(scenario):
    """By each original figure's number, its name; and every goal, with that number in place of the name."""
    recruits = [each for force in scenario.forces for each in force.recruits]
    numbers = {each.name: each.profile.move for each in recruits}
    goals = {
        (force.name, goal.aim, numbers[goal.who] if goal.who else goal.place)
        for force in scenario.forces
        for goal in force.goals
    }
    return {number: name for name, number in numbers.items() if number <= 7}, goals


def edit(rng, draft, serial):
    """One of the editor's edits, with what it pastes. A figure that it adds has a number over 7."""
    one, side = rng.choice([*draft.figures, None]), rng.randrange(len(draft.sides))
    at = [rng.randrange(draft.layout.width), rng.randrange(draft.layout.height)]
    match rng.randrange(8):
        case 0:
            return figures.add(draft, side, [{"unit": "orc", "at": at}]), None
        case 1 if one:
            return figures.remove(draft, {one.id}), None
        case 2 if one:
            return naming.rename_figure(draft, one.id, rng.choice(["", f"Grub {next(serial)}"])), None
        case 3 if one:
            return figures.with_keys(draft, {one.id}, {"unit": rng.choice(["orc", "goblin"])}), None
        case 4:
            corner = (max(0, at[0] - 3), max(0, at[1] - 3))
            clip = clipboard.copy_area(draft, (corner, tuple(at)))
            clip = replace(clip, figures=tuple((s, p.with_keys({"move": None})) for s, p in clip.figures))
            return clipboard.paste(draft, clip, (rng.randint(-2, 10), rng.randint(-2, 6))), clip
        case 5:
            return terrain.resize(draft, span_of, *(rng.randint(-1, 0) for _ in range(4))), None
    while True:
        new = random_edit(rng, draft)
        numbered = [piece.keys["move"] for piece in new.figures if "move" in piece.keys]
        sets_goals = any("from" in goal and "place" not in goal for goal in new.goals)
        pastes = len(numbered) > len(set(numbered)) or len(new.layout.doors) > len(draft.layout.doors)
        if not sets_goals and not pastes:
            return new, None


@pytest.mark.parametrize("seed", seeds(12, 40))
def test_after_any_edit_each_goal_means_the_same_figure_and_whatever_is_gone_is_named(seed):
    rng, document, serial, judged = Random(seed), ScenarioDocument(CROWD), count(), 0
    before = read(document)
    for _ in range(14):
        old = document.draft
        draft, pasted = edit(rng, old, serial)
        document.change("an edit", draft)
        try:
            after = read(document)
        except BadInput as error:  # which the editor lists, so it is not silent
            assert "there is no figure" not in str(error)
            document.undo()
            continue
        notice = edit_notices.describe_edit(old, document.draft, span_of, pasted)
        (names, goals), (names_after, goals_after) = meaning(before), meaning(after)
        assert goals_after <= goals
        for number in names.keys() - names_after.keys():
            assert names[number] in notice
        for side, aim, about in goals - goals_after:
            assert f"{side}'s goal “{aim} {names.get(about, about)}”".lower() in notice.lower()
        assert notice.count("'s goal “") - notice.count("part of the ground") == len(goals - goals_after)
        forces = {force.name: force for force in after.forces}
        for force in before.forces:
            assert (
                forces[force.name].control == force.control if force.name in forces else force.name in notice
            )
        assert len(after.layout.doors) >= len(before.layout.doors) or "door" in notice
        assert len(after.lights) >= len(before.lights) or "light" in notice
        before, judged = after, judged + 1
    assert judged


def test_the_edits_that_drop_nothing_say_nothing():
    draft = ScenarioDocument(CROWD).draft
    for new in (
        clipboard.mirror_map(draft, 0, span_of),
        clipboard.move_area(draft, ((3, 0), (4, 6)), (-1, 0))[0],
        terrain.resize(draft, span_of, 2, 1, 1, 3),
        terrain.toggle_or_add_door(draft, (4, 0), (4, 1)),
        terrain.set_walls(draft, draft.layout.walls, terrain.LOW_WALL),
    ):
        assert edit_notices.describe_edit(draft, new, span_of) == ""


def test_a_large_figure_is_not_left_overhanging_unsaid():
    draft = ScenarioDocument(CROWD).draft
    giant = {piece.id for piece in draft.figures if span_of(piece) == 2}
    assert "Hill giant 1" in edit_notices.describe_edit(draft, figures.move(draft, giant, (2, 0)), span_of)
    assert giant.isdisjoint(piece.id for piece in terrain.resize(draft, span_of, east=-2).figures)


def test_what_a_change_of_unit_or_level_takes_from_a_figure_is_named():
    draft = ScenarioDocument(CROWD).draft
    al = {piece.id for piece in draft.figures if piece.keys.get("name") == "Al"}
    draft = figures.with_keys(draft, al, {"level": 5, "spells": ["sleep", "fireball"], "armour": "leather"})
    for changes, lost in (
        ({"level": 3, "spells": ["sleep"]}, "Al's fireball"),
        ({"unit": "wolf", "armour": None}, "Al's armour"),
    ):
        assert (
            edit_notices.describe_edit(draft, figures.with_keys(draft, al, changes), span_of)
            == f"Removed: {lost}."
        )


def pasted_into(target, source, times=1):
    draft = ScenarioDocument(source).draft
    clip = clipboard.copy_figures(draft, {each.id for each in draft.figures}, ((0, 0), (0, 0)))
    for _ in range(times):
        grown = terrain.resize(target.draft, span_of, south=draft.layout.height, east=draft.layout.width)
        at = (target.draft.layout.width, target.draft.layout.height)
        target.change("a paste", clipboard.paste(grown, clip, at))
    return target


def numbers(scenario):
    """What each figure is in a fight, apart from names."""
    return [
        (each.profile.ac, each.hit_points, [weapon.damage for weapon in each.profile.weapons])
        for force in scenario.forces
        for each in force.recruits
    ]


GEAR = """
[map]
rows = "...."
[[sides]]
name = "Us"
figures = [{ unit = "Troll Kin", at = [0, 0] }, { unit = "orc", at = [1, 0], weapons = ["silver dagger +1"] }]
[units."troll-kin"]
ac = AC
temperament = "bold"
weapons = ["maul +1"]
[weapons.maul]
damage = "DICE"
factor = 8
[weapons.dagger]
damage = "DICE"
factor = 2
[weapons.unused]
damage = "d2"
factor = 1
"""


def test_pasted_figures_keep_their_numbers_and_change_nobody_elses():
    theirs, ours = (GEAR.replace("AC", ac).replace("DICE", dice) for ac, dice in (("2", "d12"), ("7", "d3")))
    wanted = [numbers(read(ScenarioDocument(text))) for text in (ours, theirs, theirs)]
    target = pasted_into(ScenarioDocument(ours), theirs, times=2)
    assert numbers(read(target)) == [each for figures_of in wanted for each in figures_of]
    assert list(target.draft.keys["weapons"]) == ["maul", "dagger", "unused", "custom maul", "custom dagger"]
    blank = pasted_into(ScenarioDocument(), theirs)
    assert numbers(read(blank)) == wanted[1]
    assert list(blank.draft.keys["weapons"]) == ["maul", "dagger"]
    plain = ScenarioDocument(ours.partition("[units")[0].replace("Troll Kin", "kobold"))  # which has a dagger
    assert numbers(read(plain)) + wanted[1] == numbers(read(pasted_into(plain, theirs)))


def test_deleting_a_unit_names_it_and_its_figures():
    document = ScenarioDocument(GEAR.replace("AC", "2").replace("DICE", "d4"))
    draft = document.draft
    notice = edit_notices.describe_edit(
        draft,
        unit_edits.delete_unit(draft, read(document).catalogue, user_library(EFFECT_CHECKS), "troll-kin"),
        span_of,
    )
    assert "the definition of troll-kin" in notice and "Troll-kin 1" in notice


def test_a_place_to_hold_and_a_zone_go_with_the_area_that_they_lie_in():
    draft, area = ScenarioDocument(CROWD).draft, ((9, 0), (11, 2))
    for new in (
        clipboard.move_area(draft, area, (-2, 0))[0],
        clipboard.mirror_area(draft, area, 0, span_of),
    ):
        assert [(goal["from"], goal["to"]) for goal in new.goals if "from" in goal] == [
            ([9, 0], [9, 1]),
            ([0, 7], [0, 7]),
        ]
        assert new.sides[1].keys["deploy"] == draft.sides[1].keys["deploy"]  # which is partly outside


def test_a_paste_says_when_sides_are_joined_and_a_copy_brings_no_goal_back():
    document, blank = ScenarioDocument(CROWD), ScenarioDocument().draft
    everyone = {piece.id for piece in document.draft.figures}
    clip = clipboard.copy_figures(document.draft, everyone, ((0, 0), (11, 7)))
    notice = edit_notices.describe_edit(blank, clipboard.paste(blank, clip, (0, 0)), span_of, clip)
    assert notice == "The figures of Blue and Green are all on Foes here."
    document.change("a deletion", figures.remove(document.draft, everyone))
    assert list(clipboard.paste(document.draft, clip, (0, 0)).goals) == list(document.draft.goals)
