from random import Random

import pytest

from game.content.files.errors import collected_warnings
from game.content.scenario.character_form import Character
from game.content.scenario.warband import read_warband, warband_folder
from game.editing.warband.draft import WarbandDraft
from game.editing.warband.member import WarbandMember
from game.editing.warband.recovery import recover_draft
from game.match.library import EFFECT_CHECKS
from tests.support import SAMPLES

SAMPLE = (SAMPLES / "company.warband.toml").read_text()
INLINE = """Figures = [
  { Unit = "orc", Strength = 9 },  # the old one
  { unit = "wolf", look = { hair = "#111111" } },
]"""
NESTED = (
    '[[figures]]\nunit = "orc"\n[figures.look]\nhat = "hood"\n[[figures]]\nunit = "thief"\nlook.hat = "cap"'
)


def opened(text):
    path = warband_folder() / "mine.toml"
    path.parent.mkdir()
    path.write_text(text)
    return WarbandDraft.of(read_warband(path, EFFECT_CHECKS))


def figure(unit, **keys):
    return WarbandMember(Character(unit=unit, **keys))


def test_saving_changes_only_what_was_changed():
    draft = opened(SAMPLE)
    draft.members[0].set_level(5)
    assert draft.changed
    assert draft.save().read_text() == SAMPLE.replace("level = 4", "level = 5")
    assert not draft.changed


def test_a_new_name_moves_the_file_and_overwrites_no_other():
    draft = opened(SAMPLE)
    WarbandDraft("Wolves", [figure("wolf")]).save()
    draft.name = "Wolves"
    draft.save()
    sizes = {
        path.name: len(read_warband(path, EFFECT_CHECKS).members) for path in warband_folder().glob("*.toml")
    }
    assert sizes == {"wolves.toml": 1, "wolves-2.toml": 3}
    assert (warband_folder() / "mine.toml.bak").read_text() == SAMPLE


def test_a_file_edited_by_hand_meanwhile_is_kept():
    draft = opened(SAMPLE)
    path = draft.path
    path.write_text(SAMPLE + "hp = 40\n")
    with collected_warnings() as warnings:
        assert draft.save() != path
    assert "changed by another program" in str(warnings[0])
    assert path.read_text().endswith("hp = 40\n")


@pytest.mark.parametrize("text", [SAMPLE, INLINE, NESTED], ids=["tables", "inline", "nested"])
@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_made_is_read_back_the_same(text, seed):
    chance, draft = Random(seed), opened(text)
    catalogue = draft.members[0].catalogue
    for _ in range(60):
        draft.end_step()
        member = chance.choice(draft.members)
        match chance.randrange(11):
            case 0:
                draft.members.append(figure(chance.choice(list(catalogue.units.entries))))
            case 1 if len(draft.members) > 1:
                draft.members.remove(member)
            case 2:
                member.set_unit(chance.choice(list(catalogue.units.entries)))
            case 3:
                member.roll(chance.randrange(1000))
            case 4:
                member.wear(chance.choice(list(catalogue.armour.entries)))
            case 5:
                member.update_look({"cloth": f"#{chance.randrange(2**24):06x}"})
            case 6:
                draft.name = chance.choice(['The "Best"', "a\\b", "Дружина", ""])
                member.rename(draft.name)
            case 7:
                draft.undo()
            case 8:
                draft.redo()
            case _:
                saved = read_warband(draft.save(), EFFECT_CHECKS)
                assert saved.name == draft.title
                assert [WarbandMember(form).recruit for form in saved.members] == [
                    each.recruit for each in draft.members
                ]
    assert len(list(warband_folder().glob("*.toml"))) == 1


def test_a_lower_level_drops_no_spell():
    mage = figure("magic-user", level=5, spells=["fireball", "web"])
    mage.set_level(1)
    assert mage.spells == ["fireball", "web"]


def test_rolling_keeps_what_was_chosen_and_rolls_the_rest_again():
    ela = figure("fighter/magic-user", race="elf", level="1/4", name="Ela", weapons=["mace"], items=["torch"])
    seen = set()
    for seed in range(12):
        ela.roll(seed)
        form = ela.form
        assert (form.name, form.race, form.level, form.weapons, form.items) == (
            "Ela",
            "elf",
            "1/4",
            ["mace"],
            ["torch"],
        )
        assert form.full_hp <= (10 + 4 + 4 * (4 + 2)) // 2  # with the best constitution
        seen.add(tuple(form.spells))
    assert len(seen) > 1


def test_new_armour_keeps_the_shield_and_a_monster_gets_its_hide_back():
    fighter, ogre = figure("fighter"), figure("ogre")
    fighter.wear("plate mail +1")
    assert (fighter.profile.ac, fighter.shield) == (2, "large shield")
    ogre.wear("plate mail")
    ogre.wear("none")
    assert ogre.profile.ac == 5


def test_a_recovery_file_of_format_1_opens_whole():
    draft = recover_draft(SAMPLES / "warband-draft-1.json")
    assert (draft.name, draft.changed) == ("Trio", True) and "# ours" in draft.saved.text
    assert [(draft.row_of(each), each.form.file_keys()) for each in draft.members] == [
        (0, {"unit": "thief", "name": "Pip", "dex": 18}),
        (None, {"unit": "ranger", "name": "Hild", "level": 3, "race": "half-elf"}),
        (1, {"unit": "wolf"}),
    ]
