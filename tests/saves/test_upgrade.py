"""A format 1 save, read as bare JSON, against what the game makes of it."""

import json

import pytest

from game.battle.components import Morale, PendingPotions, Psionics, Regeneration
from game.content.files.errors import BadInput
from game.saves.archive import FORMAT
from game.saves.save_and_load import read_save
from tests.playthroughs.recording import SAVES
from tests.saves.helpers import garbled, members, play_on, whole, write_save

OLD = [name for name, path in SAVES.items() if json.loads(members(path)["label.json"])["format"] == 1]


@pytest.mark.parametrize("name", OLD)
def test_each_figure_keeps_all_that_its_eight_components_held(name):
    state, battle = json.loads(members(SAVES[name])["present.json"])["state"], read_save(SAVES[name]).battle
    assert sorted(battle.board.open_doors) == state["open_doors"]
    assert [zone.id for zone in battle.zones] == [zone["id"] for zone in state["zones"]]
    assert [each.name for each in battle.pending_arrivals] == [each[0]["name"] for each in state["reserves"]]
    for old, figure in zip(state["figures"], battle.figures, strict=True):
        identity, _, health, _, status, _, _, counsel = old
        morale, mind = battle.get(figure, Morale) or Morale(), battle.get(figure, Psionics) or Psionics()
        flesh = battle.get(figure, Regeneration) or Regeneration()
        potions, budget = battle.get(figure, PendingPotions) or PendingPotions([]), figure.turn_budget
        now = {
            "own_side": figure.charmed_from,
            "seared": flesh.seared,
            "bleeding_since": flesh.wounded_in,
            "shaken_in": morale.shaken_in,
            "outnumbered": morale.outnumbered,
            "surprised": figure.surprised_segments,
            "lurking": figure.in_lair,
            "flying": figure.flying,
            "escaped": figure.escaped,
            "pips": budget
            and {"attacks": budget.attacks, "defences": budget.defences, "prepared": budget.prepared},
            "psionic_attack": mind.attack,
            "psionic_defence": mind.defence,
            "mind_guard": mind.guard,
            "delegated": battle.standing_orders(figure).delegated,
            "always": battle.standing_orders(figure).always,
        }
        assert now.items() <= (identity | health | status | counsel).items()
        assert len(battle.spells(figure)) == len(counsel["spells"])
        assert len(potions.potions) == len(counsel["draughts"])


@pytest.mark.parametrize("name", ["saves-1/hotseat-fog.tbsave", "saves-1/referee-question-leaving.tbsave"])
def test_it_is_saved_again_in_the_present_format_with_nothing_lost(name, tmp_path):
    write_save(tmp_path / "a", old := read_save(SAVES[name]))
    assert json.loads(members(tmp_path / "a")["label.json"])["format"] == FORMAT
    assert whole(read_save(tmp_path / "a")) == whole(old)


def test_a_garbled_one_is_refused_or_else_plays_on(tmp_path):
    parts, refused = members(SAVES["saves-1/mid-round.tbsave"]), 0
    for seed in range(20):
        (tmp_path / "a").write_bytes(garbled(parts, seed))
        try:
            play_on(read_save(tmp_path / "a"), 3)
        except BadInput:
            refused += 1
    assert refused > 5
