import json
import shutil
from contextlib import suppress
from functools import partial
from pathlib import Path
from zipfile import ZipFile

import pytest
from PIL import Image

from game.campaign import resting, shop
from game.campaign.missions import mission_match
from game.campaign.run import CampRefusal
from game.campaign.save_file import CampaignSave
from game.campaign.save_label import latest_company, saved_campaigns
from game.content.files.errors import BadInput, collected_warnings
from game.match.history import BattleHistory
from game.saves.save_and_load import save_bytes
from tests.campaign.helpers import copy_of_mill, edited, finish, names, new_run
from tests.saves import helpers as saves
from tests.support import SAMPLES


def new_save(campaign=None, **choices):
    (save := CampaignSave.create(new_run(campaign, **choices))).write()
    return save


def store(save, history):
    save.store_battle(save.run.state.mission, save_bytes(history))


def win(save, job):
    finish((history := BattleHistory(save.set_out(job))).battle)
    save.finish_battle(history)
    return history


def test_every_change_is_saved_and_a_refusal_changes_nothing():
    save = new_save()
    save.change(partial(shop.buy, name="plate mail"))
    with pytest.raises(CampRefusal):
        save.change(lambda run: (resting.rest(run), shop.buy(run, "long sword +1")))
    assert CampaignSave.open(save.path).run.state == save.run.state
    assert (save.run.state.day, save.run.state.gold) == (1, 600)


def test_it_goes_on_after_its_files_are_gone_with_its_pictures_and_definitions(tmp_path, home):
    folder = copy_of_mill(tmp_path)
    Image.new("RGB", (40, 20), "red").save(folder / "loft.png")
    (folder / "loft.toml").write_text(
        edited((folder / "loft.toml").read_text(), {"[map]": '[map]\npicture = "loft.png"'})
    )
    win(save := new_save(folder), "yard")
    picture = (folder / "loft.png").read_bytes()
    shutil.rmtree(folder), shutil.rmtree(home / "pictures")
    save = CampaignSave.open(save.path)
    assert "miller's hook +1" in names(save.run.state.stash)
    assert Path(save.set_out("loft").scenario.picture.path).read_bytes() == picture


class Killed(BaseException):
    pass


def play_on(save):
    """From wherever the save is, to the end of the campaign, as the window does."""
    while not (state := save.run.state).ending:
        if not state.mission:
            save.set_out(state.jobs[0].id)
            continue
        history = save.load_battle() or BattleHistory(mission_match(save.run).with_ai_only())
        while not history.battle.over:
            saves.play_on(history, history.battle.clock.round)
            store(save, history)
        save.finish_battle(history)
    return state


@pytest.mark.parametrize("after_the_rename", [False, True])
def test_a_kill_at_any_write_loses_nothing_and_pays_nothing_twice(monkeypatch, after_the_rename):
    expected, replace, kills = play_on(new_save()), Path.replace, 0
    assert len(expected.results) == 2
    save, writes = new_save(), iter(range(1000))

    def dying_replace(source, target):
        """Each write is killed once, and then allowed."""
        is_killed = after_the_rename or next(writes) % 2 == 0
        if after_the_rename or not is_killed:
            replace(source, target)
        if is_killed:
            raise Killed

    monkeypatch.setattr(Path, "replace", dying_replace)
    while not save.run.state.ending:
        with suppress(Killed):
            play_on(save)
        save, kills = CampaignSave.open(save.path), kills + 1
    assert save.run.state == expected
    assert kills >= 6  # setting out, a round, and settling, for each battle


def test_a_late_store_or_a_second_finish_changes_nothing():
    save = new_save()
    history = BattleHistory(save.set_out("yard"))
    mission, data = save.run.state.mission, save_bytes(history)
    finish(history.battle)
    save.finish_battle(history)
    save.set_out("loft")
    save.store_battle(mission, data)
    save.finish_battle(history)
    save = CampaignSave.open(save.path)
    assert (save.load_battle(), len(save.run.state.results), save.run.state.gold) == (None, 1, 1150)


def test_the_camp_is_shut_during_a_battle():
    (save := new_save()).set_out("yard")
    with pytest.raises(CampRefusal, match="away"):
        save.change(resting.rest)


def test_going_back_gives_the_old_camp_and_new_dice():
    seed = win(save := new_save(), "yard").match.seed
    (save := CampaignSave.open(save.path)).go_back()
    assert (save.run.state.gold, save.run.state.results, save.can_go_back) == (1000, [], False)
    assert save.set_out("yard").seed != seed


def test_an_iron_company_has_one_save_and_no_way_back(home):
    win(save := new_save(iron=True), "yard")
    for action in (save.go_back, save.keep_copy):
        with pytest.raises(CampRefusal):
            action()
    assert list((home / "companies").iterdir()) == [save.path]


def test_a_kept_copy_stays_as_it_was_when_it_is_played_from():
    kept = new_save().keep_copy()
    data = kept.read_bytes()
    CampaignSave.open(kept).change(resting.rest)
    assert kept.read_bytes() == data
    assert sorted(each.day for each in saved_campaigns().values()) == [1, 1, 2]


def test_two_windows_on_one_save_lose_neither_ones_play():
    first = new_save()
    second = CampaignSave.open(first.path)
    first.change(resting.rest)
    with collected_warnings() as warnings:
        second.change(partial(shop.buy, name="plate mail"))
    states = [CampaignSave.open(each.path).run.state for each in (first, second)]
    assert [(each.day, len(each.stash)) for each in states] == [(2, 0), (1, 1)]
    assert second.path.name in warnings[0].fault


def rewrite(path, part, change):
    with ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    change(data := json.loads(parts[part]))
    with ZipFile(path, "w") as archive:
        for name, held in (parts | {part: json.dumps(data)}).items():
            archive.writestr(name, held)


@pytest.mark.parametrize(
    ("part", "change", "words"),
    [
        ("company.json", lambda data: data.update(format=2), "newer Telling Blow"),
        ("state.json", lambda data: data.update(day="soon"), "state.json, day: the save is damaged"),
        ("state.json", lambda data: data["jobs"][0].update(id="moat"), "a battle that its campaign lacks"),
        (
            "state.json",
            lambda data: data["members"][0]["character"].update(unit="orcish"),
            'no unit "orcish"',
        ),
        ("texts.json", lambda data: data.pop("loft.toml"), "damaged"),
        ("texts.json", lambda data: data.update({"../x": ""}), "scrambled"),
    ],
)
def test_a_damaged_save_is_refused_with_the_cause(part, change, words):
    rewrite(path := new_save().path, part, change)
    with pytest.raises(BadInput, match=words):
        CampaignSave.open(path)


def test_a_company_is_offered_to_continue_until_its_end_has_been_read():
    win(save := new_save(), "yard"), win(save, "loft")
    assert latest_company()[0] == save.path
    save.change(lambda run: setattr(run.state, "read", len(run.state.journal)))
    assert latest_company() is None


def test_a_damaged_save_hides_no_other():
    (broken := new_save().path).write_bytes(b"PK")
    sound = new_save().path
    assert [(path, isinstance(each, BadInput)) for path, each in saved_campaigns().items()] == [
        (sound, False),
        (broken, True),
    ]


def test_the_frozen_sample_of_format_1_opens_whole_in_mid_battle_and_plays_on(tmp_path):
    save = CampaignSave.open(Path(shutil.copy(SAMPLES / "format-1.tbcampaign", tmp_path)))
    state, clock = save.run.state, save.load_battle().battle.clock
    osk, (ela,) = state.members[1], state.dead
    assert (state.name, state.day, state.gold, len(state.members)) == ("The Friends", 3, 149, 7)
    assert (osk.character.hp, osk.absence, osk.scars) == ("3/12", "recovering", ["a notched ear"])
    assert (ela.member.name, ela.battle, ela.body) == ("Ela", "The Yard", True)
    assert (state.mission.job, clock.round, clock.segment, save.can_go_back) == ("loft", 1, 3, True)
    assert json.loads(state.model_dump_json(exclude_defaults=True)) == json.loads(
        saves.members(save.path)["state.json"]
    )
    assert [each.job for each in play_on(save).results] == ["yard", "loft"]
