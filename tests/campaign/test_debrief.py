import pytest

from game.battle import events
from game.battle.inventory import Inventory
from game.campaign import autoplay, debrief, hiring, missions, roster, temple
from game.campaign.belongings import held_by, move
from game.campaign.run import change_character
from game.campaign.state import Absence, Rank
from game.campaign.validation import check_run
from game.content.catalogue.catalogue import default_catalogue
from game.rules import mutations
from tests.campaign.helpers import (
    ELA,
    HILD,
    OSK,
    TANSY,
    begin,
    fell,
    fight,
    history,
    leave,
    mill,
    names,
    new_run,
    settle,
)


@pytest.fixture
def run():
    return new_run()


def hire(run, rank):
    return hiring.hire(run, next(each for each in run.state.applicants if each.rank is rank))


def test_experience_is_that_of_the_foes_and_the_gold_with_the_jobs_own(run):
    """Two orcs are worth 10 each and 1 a hit point: (32 + 150 gold) × 5 among four, and 1,000 for the job."""
    result = fight(run)
    assert [each.xp for each in result.members] == [
        1227,
        1227,
        1227,
        1288,
    ]  # a nimble thief's half has a tenth more
    assert (run.member(HILD).character.xp, run.member(HILD).character.level) == (1900 + 1227, 2)
    assert (result.gold, run.state.gold) == (150, 1150)


def test_a_henchman_has_half_a_share_and_a_hireling_none(run):
    hire(run, Rank.HENCHMAN), hire(run, Rank.HIRELING)
    before, result = run.state.gold, fight(run)
    partner, henchman, hireling = (result.members[i].xp for i in (0, 4, 5))
    assert (partner, hireling) == (1202, 0)  # 910 among four and a half
    assert henchman in (601, 661)  # a tenth more for high scores
    assert run.state.gold - before == 150 - 16


def test_wounds_spells_arrows_and_charges_carry_into_the_next_battle(run):
    battle = begin(run)
    hild, tansy = battle.figure("Hild"), battle.figure("Tansy")
    hild.health.hp, hild.gear.ammo["short bow"] = 5, 9
    for name in ("sleep", "wand of magic missiles"):
        mutations.use_up_spell(
            battle, tansy, next(x for x in battle.spells(tansy) if name in (x.name, x.item))
        )
    settle(run, battle)
    battle = begin(run, "loft")
    hild, tansy = battle.figure("Hild"), battle.figure("Tansy")
    assert (hild.health.hp, hild.health.full, hild.gear.ammo["short bow"]) == (5, 18, 9)
    assert [each.name for each in battle.spells(tansy) if not each.item] == ["magic missile"]
    assert battle.get(tansy, Inventory).possessions[-1].charges == 2  # a volley takes two


def test_a_drained_caster_loses_the_level_its_experience_and_its_slot(run):
    battle = begin(run)
    battle.figure("Tansy").health.drained = 1
    result = settle(run, battle, won=False)
    tansy = run.member(TANSY)
    assert (tansy.character.level, tansy.character.xp, len(tansy.prepared), len(tansy.character.spells)) == (
        1,
        0,
        1,
        1,
    )
    assert result.members[2].fate == "drained to level 1"


def test_a_disease_carries_over_until_it_is_cured(run):
    battle = begin(run)
    mutations.add_condition(battle, battle.figure("Hild"), default_catalogue().conditions["rotting"], 10_000)
    settle(run, battle)
    assert [each.name for each in begin(run.copy(), "loft").figure("Hild").conditions] == ["rotting"]
    temple.cure(run, HILD, "rotting")
    assert (run.state.gold, begin(run, "loft").figure("Hild").conditions) == (1150 - 400, [])


@pytest.mark.parametrize(("hp", "scars"), [(-5, 0), (-6, 1)])
def test_one_who_was_dying_is_laid_up_for_a_week_and_from_minus_six_is_scarred(run, hp, scars):
    fell(battle := begin(run), "Osk", hp)
    settle(run, battle)
    osk = run.member(OSK)
    assert (osk.character.hp, osk.absence, osk.back_on, len(osk.scars)) == (
        "1/12",
        Absence.RECOVERING,
        8,
        scars,
    )
    assert osk not in roster.party_for(run, run.job("loft"))


def test_in_a_retreat_those_who_get_away_live_and_the_dying_who_are_left_do_not(run):
    fell(battle := begin(run), "Osk", -1)
    settle(run, battle, won=False)
    (dead,) = run.state.dead
    assert (dead.member.name, dead.cause, dead.body) == ("Osk", "struck down, and left behind", False)
    assert (names(run.state.members), run.state.stash) == (["Hild", "Tansy", "Ela"], [])
    assert [each.id for each in run.state.jobs] == ["loft"]  # the story goes on


def test_a_body_comes_home_with_its_gear_and_another_takes_the_lead(run):
    fell(battle := begin(run), "Hild", -10)
    result = settle(run, battle)
    assert (run.state.dead[0].body, result.members[0].alive, result.members[0].xp) == (True, False, 0)
    assert {"chain mail", "long sword"} < set(names(run.state.stash))
    assert run.leader.name == "Osk"


def test_a_henchman_takes_a_dead_partners_place(run):
    henchman = hire(run, Rank.HENCHMAN)
    fell(battle := begin(run), "Ela", -10)
    settle(run, battle)
    assert run.member(henchman.id).rank is Rank.PARTNER


def test_the_campaign_ends_with_its_last_character(run):
    battle = begin(run)
    for name in names(run.state.members):
        fell(battle, name, -10)
    settle(run, battle, won=False)
    assert (run.state.ending.won, run.state.jobs, len(run.state.dead)) == (False, [], 4)


def test_a_held_field_is_looted_and_a_scenarios_own_weapon_lasts(run):
    assert fight(run).items == names(run.state.stash) == ["miller's hook +1", "potion of speed"]
    move(run, run.state.stash[0], None, HILD)
    assert begin(run, "loft").figure("Hild").gear.in_hand.title == "miller's hook +1"


def test_a_lost_field_is_not_looted_but_gold_that_is_carried_off_is_kept(run):
    fell(battle := begin(run), "One-ear")
    battle.get(battle.figure("Ela"), Inventory).gold = 70
    result = settle(run, battle, won=False)
    assert (result.items, run.state.gold, run.member(ELA).character.gold) == ([], 1070, 0)


def test_a_battle_is_settled_once(run):
    settle(run, battle := begin(run))
    before = run.copy().state
    debrief.settle(run, battle)
    assert run.state == before


def test_a_history_has_the_real_kills_and_who_bound_whom(run):
    battle = begin(run)
    for name in ("One-ear", "Orc 1"):
        battle.emit(events.Damaged(name, 9, -1, "Hild"))
        fell(battle, name, -1)
    battle.emit(events.Damaged("Ela", 12, -1, "Orc 1"))
    fell(battle, "Ela", -1)
    battle.emit(events.Tended("Osk", "Ela"))
    settle(run, battle)
    assert history(run.member(HILD))[-1] == "The Yard: won. Felled 2 foes, among them One-ear."
    assert history(run.member(OSK))[-1] == "The Yard: won. Bound the wounds of Ela."
    assert history(run.member(ELA))[-1] == "Struck down by an orc, and lived."
    assert [each.kills for each in run.state.members] == [2, 0, 0, 0]


@pytest.mark.parametrize("got_away", [True, False])
def test_a_foe_comes_back_if_he_got_away(run, got_away):
    leave(battle := begin(run), *["One-ear"] * got_away)
    settle(run, battle)
    scenario = missions.set_out(run, "loft").scenario
    assert ("One-ear" in names(scenario.forces[1].recruits)) == got_away
    assert ("One-ear has come back" in scenario.briefing) == got_away


def test_members_named_like_the_foe_come_home_as_themselves(run):
    run.member(HILD).character = run.member(HILD).character.model_copy(update={"name": "One-ear"})
    battle = begin(run)
    battle.figure("One-ear 2").health.hp = 3
    settle(run, battle)
    assert (run.member(HILD).name, run.member(HILD).character.hp) == ("One-ear", "3/18")
    assert names(held_by(run, HILD))[0] == "chain mail"


@pytest.mark.parametrize(
    ("difficulty", "hp", "gold"), [("easy", 6, 188), ("fair", 8, 150), ("hard", 10, 120)]
)
def test_the_difficulty_changes_the_foes_hit_points_and_the_pay(difficulty, hp, gold):
    battle = begin(run := new_run(difficulty=difficulty))
    assert (battle.figure("One-ear").health.hp, battle.figure("Hild").health.hp) == (hp, 18)
    assert run.job("yard").gold == settle(run, battle).gold == gold


@pytest.mark.parametrize("dies", [False, True])
def test_one_drained_of_every_level_can_still_be_saved(run, dies):
    battle = begin(run)
    for name in ("Hild", "Ela"):
        battle.figure(name).health.drained = 2 * len(battle.figure(name).profile.classes)
        fell(battle, name, -10 * dies)
    settle(run, battle)
    check_run(run)
    everyone = [*run.state.members, *(each.member for each in run.state.dead)]
    assert [max(x.character.levels) for x in everyone if x.id in (HILD, ELA)] == [0, 0]
    autoplay.play_job(run)
    check_run(run)


@pytest.mark.parametrize(("beaten", "xp"), [([], 0), (["Orc 1"], 400 + 14 * 5 // 4)])
def test_running_away_at_once_earns_nothing(beaten, xp):
    battle = begin(run := new_run(mill({"lost = { text": "lost = { xp = 400, text"})))
    for name in beaten:
        fell(battle, name)
    assert settle(run, battle, won=False).members[0].xp == xp


def test_a_member_with_a_dead_foes_name_does_not_bring_him_back():
    fight(run := new_run(mill({"days = 2": 'escapes = { "One-ear" = "One-ear lives" }'})))
    roster.rename(run, HILD, "One-ear")
    fight(run, "loft")
    assert "oneearlives" not in run.state.flags


def test_after_heavy_losses_the_disloyal_leave_and_the_debrief_still_has_them(run):
    change_character(run.leader, charisma=3)  # a new hireling's loyalty is then 50 − 10 − 5 − 30
    hireling = hire(run, Rank.HIRELING)
    battle = begin(run)
    for name in ("Osk", "Ela"):
        fell(battle, name, -10)
    result = settle(run, battle)
    assert names(run.state.members) == ["Hild", "Tansy"]
    assert [each.deserter.name for each in result.members if each.deserter] == [hireling.name]
    check_run(run)
