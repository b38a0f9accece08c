"""The fates on the result screen, and their agreement with the count of the felled."""

import pytest

from game.battle import events as ev
from game.battle.components import Fate, Life
from game.content.catalogue.catalogue import default_catalogue
from game.match.outcomes import outcomes_of
from game.rules import dying, mutations
from tests.match.test_statistics import reckon
from tests.rules.magic.test_summoning import phantasm
from tests.support import man

FELLED = ev.Damaged("Ann", 12, -2, "Cy"), ev.Fell("Ann"), ev.Dying("Ann", -2)


@pytest.mark.parametrize(
    ("events", "words"),
    [
        ((ev.Damaged("Ann", 10, 0, "Cy"), ev.Damaged("Ann", 0, 0, "Di"), ev.Fell("Ann")), "slain by Cy"),
        ((*FELLED, ev.Died("Ann", dying.BLEEDING)), f"{dying.BLEEDING} (Cy)"),
        (
            (*FELLED, ev.Damaged("Ann", 1, -3, "Bo", cause="fire"), ev.Died("Ann", dying.WOUNDS)),
            "felled by Cy, slain by Bo (fire)",
        ),
    ],
)
def test_a_fate_names_the_one_who_is_credited(events, words):
    statistics = reckon(*events)
    battle = statistics.history.battle
    battle.retire(battle.figure("Ann"), Fate.DOWN)
    dying.set_life(battle, battle.figure("Ann"), Life.DEAD)
    assert outcomes_of(battle)["Ann"].words == f"dead: {words}"
    assert [name for name, each in statistics.by_figure.items() if each.felled] == ["Cy"]


def test_only_lasting_harm_follows_a_fate():
    battle = reckon().history.battle
    ann, conditions = battle.figure("Ann"), default_catalogue().conditions
    for name in ("invisible", "rotting"):
        mutations.add_condition(battle, ann, conditions[name], 10000)
    assert outcomes_of(battle)["Ann"].words == "standing, but rotting"
    mutations.add_condition(battle, battle.figure("Cy"), conditions["petrified"], 10000)
    assert outcomes_of(battle)["Cy"].words == "petrified"
    mutations.add_condition(battle, battle.figure("Bo"), conditions["paralysed"], 3)
    assert outcomes_of(battle)["Bo"].words == "helpless, paralysed"


def test_an_illusion_vanishes_and_does_not_die():
    game = phantasm(man("A", (20, 5)))
    assert outcomes_of(game.battle)["Summoned ogre 1"].words == "standing"
    dying.fall(game.battle, game["Summoned ogre 1"])
    assert outcomes_of(game.battle)["Summoned ogre 1"].words == "vanished"


def test_scrolls_and_a_class_s_powers_count_as_spells_and_a_monster_s_do_not():
    uses = ("Ann", "scroll"), ("Ann", "ability"), ("Ann", "potion"), ("Di", "ability")
    stats = reckon(*(ev.SpellCast(who, "", "", (0, 0), (), (), kind) for who, kind in uses)).by_figure
    assert (stats["Ann"].spells, stats["Di"].spells) == (2, 0)
