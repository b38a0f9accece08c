"""The camp's actions. The sample campaign has the book's economy, except for training."""

import pytest

from game.campaign import belongings, hiring, resting, roster, shop, spellbooks, temple, training
from game.campaign.belongings import held_by
from game.campaign.fighting_numbers import fighting_numbers
from game.campaign.run import CampRefusal, change_character
from game.campaign.state import Absence, Rank
from game.campaign.wages import loyalty
from game.content.catalogue.equipping import equipped
from tests.campaign.helpers import ELA, HILD, OSK, TANSY, begin, fell, fight, mill, names, new_run, settle

NO_DEADLINE = {"days = 2\n": ""}


@pytest.fixture
def run():
    return new_run(mill(NO_DEADLINE))


def refused(run, words, action, *arguments):
    before = run.copy().state
    with pytest.raises(CampRefusal, match=words):
        action(run, *arguments)
    assert run.state == before


def thing(run, owner, name):
    return next(each for each in held_by(run, owner) if each.name.startswith(name))


def numbers(run, member):
    return fighting_numbers(run.recruit(run.member(member).character).profile)


# Gear.


def test_new_armour_sends_the_old_to_the_stash_and_its_numbers_can_be_seen_first(run):
    trial = run.after(lambda each: shop.buy(each, "plate mail", HILD))
    assert (numbers(run, HILD).ac, numbers(run, HILD).move, run.state.gold) == (4, 9, 1000)
    assert (numbers(trial, HILD).ac, numbers(trial, HILD).move, trial.state.gold) == (2, 6, 600)
    assert names(trial.state.stash) == ["chain mail"]


def test_a_magic_sword_goes_into_the_hand(run):
    run.state.gold = 2000
    shop.buy(run, "long sword +1", HILD)
    assert (numbers(run, HILD).melee.to_hit, numbers(run, HILD).melee.damage) == (19, 5.5)
    refused(run, "no long sword", shop.buy, "long sword +1")


@pytest.mark.parametrize(
    ("member", "ware"),
    [(TANSY, "leather"), (TANSY, "small shield"), (OSK, "long sword"), (ELA, "chain mail")],
)
def test_the_books_limits_hold(run, member, ware):
    refused(run, "cannot", shop.buy, ware, member)


def test_arrows_and_charges_go_with_a_thing_and_are_not_refilled(run):
    change_character(run.member(HILD), shots={"short bow": 5})
    belongings.move(run, thing(run, HILD, "short bow"), HILD, None)
    belongings.move(run, run.state.stash[0], None, ELA)
    belongings.move(run, thing(run, TANSY, "wand"), TANSY, HILD)
    assert run.member(ELA).character.shots == {"short bow": 5, "sling": 20}
    assert run.member(HILD).character.items == ["wand of magic missiles (4 charges)"]
    shop.restock(run, ELA)
    assert (run.member(ELA).character.shots["short bow"], run.state.gold) == (24, 996)  # 19 at 2 a dozen


def test_gear_sells_for_half_and_before_the_first_battle_for_the_whole(run):
    mail, wand = thing(run, HILD, "chain mail"), thing(run, TANSY, "wand")
    assert (shop.selling_price(run, mail), shop.selling_price(run, wand)) == (75, 35_000 * 0.4 / 2)
    fight(run)
    shop.sell(run, mail, HILD)
    assert (run.state.gold, numbers(run, HILD).ac) == (1150 + 37, 9)
    refused(run, "no longer there", shop.sell, mail, HILD)


def test_a_ware_that_needs_a_flag_waits_for_it(run):
    assert "wand of fire" not in names(shop.wares(run))
    fight(run)
    assert "wand of fire" in names(shop.wares(run))


def test_nothing_that_is_bought_or_hired_sells_at_a_profit(run):
    run.state.gold = 10**6
    for ware in shop.wares(run):
        assert shop.selling_price(run, belongings.new_belonging(run, ware.name)) <= ware.price
    for applicant in run.state.applicants:
        trial = run.copy()
        roster.dismiss(trial, hiring.hire(trial, applicant).id)
        assert (
            trial.state.gold + sum(shop.selling_price(trial, x) for x in trial.state.stash) <= run.state.gold
        )


# Days.


@pytest.mark.parametrize(("con", "days", "hp"), [(10, 3, 4), (6, 3, 3), (15, 7, 8), (15, 8, 10), (3, 27, 26)])
def test_rest_heals_a_point_a_day_with_constitution(run, con, days, hp):
    fight(run)
    change_character(run.member(HILD), hp="1/40", constitution=con)
    resting.rest(run, days)
    assert run.member(HILD).character.hp == f"{hp}/40"
    resting.rest(run, 28 - days)
    assert run.member(HILD).character.hp == 40


def test_the_economy_shortens_recovery_and_raises_wages():
    fight(run := new_run(mill({"[economy]": "[economy]\nrecovery_days = 0.25\nwages = 10"})))
    change_character(run.member(ELA), hp="1/11")
    resting.rest(run)
    assert (run.member(ELA).character.hp, run.state.gold) == ("5/11", 1150 - 4 * 4)  # 12 a month, times 10


def test_a_night_restores_spells_and_a_cure_that_was_left_is_cast_first(run):
    spellbooks.prepare(run, OSK, ["cure light wounds", "bless"])
    fight(run)
    change_character(run.member(HILD), hp="1/18")
    change_character(run.member(TANSY), spells=[])
    assert resting.days_until_fit(run)[TANSY] == 1
    resting.rest(run)
    assert 2 <= 17 - run.member(HILD).character.wounds <= 9
    assert run.member(TANSY).character.spells == ["sleep", "magic missile"]


def test_resting_for_ever_gains_nothing_and_unpaid_hirelings_leave(run):
    hireling = hiring.hire(run, run.state.applicants[-1])
    run.state.gold, before = 0, run.copy()
    resting.rest(run, 60)
    assert run.state.gold <= -4 * 60 and hireling.id not in [each.id for each in run.state.members]
    assert (run.state.applicants, shop.wares(run)) == (before.state.applicants, shop.wares(before))
    assert [each.character for each in run.state.members] == [x.character for x in before.state.members[:4]]
    refused(run, "the purse holds 0", shop.buy, "dagger")


# Levels and spells.


def test_training_costs_gold_and_days_and_gives_one_level(run):
    refused(run, "not the experience", training.train, HILD)
    change_character(run.member(HILD), xp=8000, hp="10/18")
    course, hild = training.train(run, HILD), run.member(HILD)
    assert (course.price, run.state.gold, hild.character.level) == (150, 850, 3)  # 1,500 × 2 × 0.05
    assert 20 <= hild.character.full_hp <= 29 and hild.character.wounds == 8  # d10 + 1
    assert 1 <= course.days <= 3 and (hild.absence, hild.back_on) == (Absence.TRAINING, 1 + course.days)
    assert hild not in roster.party_for(run, run.job("yard"))
    assert [each.level for each in training.courses(run, hild)] == [4]
    resting.rest(run, course.days)
    assert hild in roster.party_for(run, run.job("yard"))


def test_a_level_that_is_won_back_brings_no_second_spell(run):
    tansy = run.member(TANSY)
    change_character(tansy, level=1, xp=4800)
    before = tansy.free_spells
    assert [(training.train(run, TANSY).level, tansy.free_spells - before) for _ in range(2)] == [
        (2, 0),
        (3, 1),
    ]


def test_a_multi_class_splits_its_experience_and_stops_at_its_races_limit(run):
    ela = run.member(ELA)
    change_character(ela, xp=5000)  # 2,500 each: a thief's third level, and not a fighter's
    assert [each.class_name for each in training.courses(run, ela)] == ["thief"]
    training.train(run, ELA)
    assert ela.character.level == "2/3" and 12 <= ela.character.full_hp <= 14
    change_character(ela, xp=10**6, level="5/5")
    assert [each.class_name for each in training.courses(run, ela)] == ["thief"]


def test_a_magic_user_prepares_only_what_it_knows_and_has_slots_for(run):
    refused(run, "cannot prepare shield", spellbooks.prepare, TANSY, ["shield"])
    refused(run, "no slot", spellbooks.prepare, TANSY, ["sleep"] * 3)
    refused(run, "cannot learn web", spellbooks.choose_spell, TANSY, "web")
    for name in ("shield", "enlarge"):  # three at level 1, and one at level 2
        spellbooks.choose_spell(run, TANSY, name)
    refused(run, "each level", spellbooks.choose_spell, TANSY, "light")
    spellbooks.prepare_in(run, TANSY, 0, "shield")
    assert sorted(run.member(TANSY).character.spells) == ["magic missile", "shield"]


def test_preparing_after_a_battle_does_not_restore_a_spent_spell(run):
    fight(run)
    change_character(run.member(OSK), spells=[])
    spellbooks.prepare(run, OSK, ["cure light wounds"] * 2)
    assert run.member(OSK).character.spells == []


def test_a_scroll_is_learned_at_the_books_chance_with_one_try_a_level():
    learned = 0
    for seed in range(40):
        run = new_run(seed=seed)
        run.state.stash.append(scroll := belongings.new_belonging(run, "scroll of enlarge"))
        learned += (success := spellbooks.copy_scroll(run, TANSY, scroll))
        assert ("enlarge" in run.member(TANSY).known, not run.state.stash) == (success, success)
        if not success:
            refused(run, "next level", spellbooks.copy_scroll, TANSY, scroll)
    assert 19 <= learned <= 33  # 65% of 40, within 2.3 standard deviations


# The temple.


def with_dead(run, name):
    fell(battle := begin(run), name, -10)
    settle(run, battle)
    return run.state.dead[0]


def test_healing_is_paid_by_the_hit_point(run):
    change_character(run.member(HILD), hp="8/18")
    temple.heal(run, HILD)
    assert (run.member(HILD).character.hp, run.state.gold) == (18, 800)


def test_raising_costs_gold_constitution_and_a_day_for_each_day_dead(run):
    change_character(run.member(HILD), constitution=18)
    assert temple.raising_chance(with_dead(run, "Hild")) == 100
    resting.rest(run, 3)
    assert temple.raise_dead(run, HILD)
    hild = run.member(HILD)
    assert (hild.character.constitution, hild.character.hp, hild.back_on) == (17, "1/18", 7)
    assert (run.state.gold, run.state.dead, run.leader.id) == (1150 - 9 - 1000, [], OSK)
    assert "chain mail" in names(held_by(run, HILD)) and "chain mail" not in names(run.state.stash)


def test_the_temple_tries_once():
    runs = (new_run(seed=seed) for seed in range(30))
    run = next(each for each in runs if with_dead(each, "Osk") and not temple.raise_dead(each, OSK))
    assert run.state.gold == 150
    refused(run, "no body", temple.raise_dead, OSK)


@pytest.mark.parametrize(("name", "days", "why"), [("Ela", 0, "kind"), ("Osk", 10, "more than 9 days")])
def test_an_elf_or_one_long_dead_cannot_be_raised(run, name, days, why):
    dead = with_dead(run, name)
    resting.rest(run, days)
    refused(run, why, temple.raise_dead, dead.member.id)


# Hiring.


def test_loyalty_is_the_sum_of_the_books_terms(run):
    henchman, hireling = (hiring.hire(run, run.state.applicants[i]) for i in (0, -1))
    assert [loyalty(run, x) for x in (run.leader, henchman, hireling)] == [None, 60, 40]  # charisma 15
    henchman.battles, run.state.day, run.state.gold = 5, 40, -1
    assert loyalty(run, henchman) == 50 + 10 + 20 + 15 - 20


def test_charisma_limits_henchmen_and_sixteen_is_the_most(run):
    run.state.gold = 10**5
    change_character(run.leader, charisma=4)
    hiring.hire(run, run.state.applicants[0])
    refused(run, "limit of henchmen is 1", hiring.hire, run.state.applicants[0])
    while len(run.state.members) < 16:
        roster.enlist(run, run.state.applicants[-1].character, Rank.HIRELING, "")
    assert len(set(names(run.state.members))) == 16
    refused(run, "no room", hiring.hire, run.state.applicants[-1])


def test_choosing_who_goes(run):
    assert names(roster.party_for(run, run.job("lane"))) == ["Hild", "Osk"]
    refused(run, "Only 2", roster.set_going, "lane", ELA, True)
    roster.set_going(run, "lane", OSK, False)
    roster.set_going(run, "lane", ELA, True)
    assert sorted(each.name for each in begin(run, "lane").figures if each.side == "The Friends") == [
        "Ela",
        "Hild",
    ]


@pytest.mark.parametrize(
    "name", ["plate mail", "large shield +1", "long sword +2", "ring of protection +1", "torch"]
)
def test_gear_tried_on_a_bare_profile_gives_the_numbers_of_a_whole_recruit(name):
    """The camp weighs gear in the first way, since it is quicker."""
    run = new_run()
    for member in run.state.members:
        new = belongings.new_belonging(run, name)
        held, _ = belongings.with_added(run, belongings.held_by(run, member.id), new)
        after = belongings.with_belongings(run, member.character, held)
        tried = equipped(run.recruit(member.character).bare, run.possessions(after))
        assert fighting_numbers(tried) == fighting_numbers(run.recruit(after).profile)
