"""A campaign's document: what its edits do to the story, and to the author's file."""

import tomllib
from difflib import ndiff
from zipfile import ZipFile

import pytest
from PIL import Image

from game.campaign.loading import load_campaign
from game.content.campaign.listing import campaign_folder, shipped_campaigns
from game.content.files.errors import BadInput
from game.content.files.folders import user_folder
from game.content.files.writing import Conflict
from game.editing.campaign import story_edits, to_toml
from game.editing.campaign.copy_into_folder import add_scenario
from game.editing.campaign.document import CampaignDocument
from game.editing.campaign.problems import find_problems
from game.editing.campaign.recovery import CampaignWriter
from game.editing.campaign.story_layout import story_rows
from game.editing.scenario.document import ScenarioDocument
from game.match import library

TALE = """\
# My tale.
Name = "Two Nights"  # a working title
start = "Yard"
shop = [
  "potion of healing",  # cheap
  { item = "potion of speed", if = "yard won" },
]

# The first night.
[battles.yard]
scenario = "duel.toml"
party = 1
won = { gold = 150, next = "loft" }  # not much
lost = { next = "loft" }

# The second night.
[battles.loft]
scenario = "duel.toml"
party = 1

[[battles.loft.offer]]
if = "yard won"  # only then
text = "Again."

[battles.loft.won]
ending = "paid"

[battles.loft.lost]
ending = "paid"

# The end.
[endings.paid]
title = "Paid"
"""


@pytest.fixture
def tale(tmp_path):
    (folder := tmp_path / "tale").mkdir()
    (folder / "duel.toml").write_bytes(library.shipped()["duel"].read_bytes())
    (folder / "campaign.toml").write_text(TALE, encoding="utf-8")
    return CampaignDocument.open(folder)


def changed_lines(document, draft):
    document.change("an edit", draft)
    lines = ndiff(document.original_text.splitlines(), document.text().splitlines())
    return [each for each in lines if each[0] in "+-" and each[1:].strip()]


@pytest.mark.parametrize("name", shipped_campaigns())
def test_a_shipped_campaign_means_the_same_when_it_is_written_anew(name):
    document = CampaignDocument.open(path := shipped_campaigns()[name])
    form = load_campaign(path).form
    assert type(form).model_validate(tomllib.loads(to_toml.dump(document.draft))) == form


@pytest.mark.parametrize(
    ("path", "value", "lines"),
    [
        (
            ("name",),
            "Three",
            ['- Name = "Two Nights"  # a working title', '+ Name = "Three"  # a working title'],
        ),
        (("battles", "loft", "days"), 0, ["+ days = 0"]),
        (("battles", "loft", "lost", "set"), ["sad"], ['+ set = "sad"']),
        (("battles", "loft", "offer", 0, "text"), "More.", ['- text = "Again."', '+ text = "More."']),
        (("shop", 1), None, ['-   { item = "potion of speed", if = "yard won" },']),
        (("economy", "wages"), 2.0, ["+ economy = { wages = 2 }"]),
        (("endings", "paid", "won"), False, ["+ won = false"]),
    ],
)
def test_an_edit_rewrites_only_its_own_line(tale, path, value, lines):
    assert changed_lines(tale, tale.draft.with_value(path, value)) == lines


def test_a_renamed_battle_keeps_its_links_flags_and_comments(tale):
    tale.change("rename", story_edits.rename(tale.draft, "battles", "yard", "the yard"))
    tale.change("rename", story_edits.rename(tale.draft, "battles", "loft", "yard"))
    expected = TALE.replace('"Yard"', '"the yard"').replace("yard won", "the yard won")
    assert tale.text() == expected.replace("battles.yard", 'battles."the yard"').replace("loft", "yard")
    with pytest.raises(ValueError, match="Another has this id"):
        story_edits.rename(tale.draft, "battles", "yard", "The-Yard")


def test_deleting_says_what_was_unlinked_and_keeps_the_other_comments(tale):
    draft, notice = story_edits.delete(tale.draft, "battles", "loft")
    assert notice == "Deleted loft, and unlinked it from yard won and yard lost."
    tale.change("delete", story_edits.add_battle(draft, "attic", "duel.toml", ("battles", "yard")))
    text = tale.text()
    assert tomllib.loads(text)["battles"]["yard"]["won"] == {"gold": 150, "next": "attic"}
    assert text.index("# not much") < text.index("[battles.attic]") < text.index("# The end.\n[endings.paid]")
    assert "flags are still used" in story_edits.delete(tale.original, "battles", "yard")[1]


def test_faulty_keys_are_listed_and_stay_until_they_are_mended(tale):
    faulty = CampaignDocument(TALE.replace("party = 1\nwon", "party = 99\ndayz = 2\nwon"), tale.path)
    places = [each.at for each in find_problems(faulty.draft, faulty.path)]
    assert places == [("battles", "yard", "party"), ("battles", "yard", "dayz")]
    faulty.change("party", faulty.draft.with_value(places[0], 1))
    assert "party = 1\ndayz = 2" in faulty.text()
    faulty.change("dayz", faulty.draft.with_value(places[1], None))
    assert (faulty.text(), find_problems(faulty.draft, faulty.path)) == (TALE, [])


@pytest.mark.parametrize("text", ["battles = 3", "format = 9\nstart = 'a'", "[map]", "start = "])
def test_a_file_that_cannot_be_edited_is_refused(text):
    with pytest.raises(BadInput):
        CampaignDocument(text)


def test_a_fault_in_a_scenario_is_placed_at_its_battle(tale):
    (tale.folder / "bad.toml").write_text("[map]", encoding="utf-8")
    draft = tale.draft.with_value(("battles", "loft", "scenario"), "bad.toml")
    assert {(x.at, x.in_scenario) for x in find_problems(draft, tale.path)} == {(("battles", "loft"), True)}


def test_a_change_by_another_program_is_replaced_only_on_request(tale):
    tale.change("gold", tale.draft.with_value(("gold",), 5))
    tale.path.write_text(TALE + "# theirs", encoding="utf-8")
    with pytest.raises(Conflict):
        tale.save(tale.path)
    assert tale.save(tale.path, confirmed=True).read_text(encoding="utf-8").endswith("# theirs")


def test_a_shipped_campaigns_scenario_is_saved_as_a_copy_too():
    document = ScenarioDocument.open(shipped_campaigns()["long-tithe"].with_name("ferry.toml"))
    assert (document.is_shipped, document.folder) == (True, user_folder("scenarios"))


def test_a_zip_is_unpacked_into_a_new_folder_each_time(tale, tmp_path):
    tale.write_zip(zipped := tmp_path / "sent.zip")
    assert sorted(ZipFile(zipped).namelist()) == ["campaign.toml", "duel.toml"]
    folders = [CampaignDocument.open(zipped).folder for _ in range(2)]
    assert folders == [campaign_folder() / "sent", campaign_folder() / "sent-2"]
    assert load_campaign(folders[1]).name == "Two Nights"


def test_an_added_scenario_brings_its_picture_and_its_library_units_and_replaces_nothing(tale, tmp_path):
    user_folder("library").mkdir(parents=True)
    (user_folder("library") / "mite.toml").write_text('[units.mite]\ntemperament = "bold"', encoding="utf-8")
    sides = "".join(
        f'[[sides]]\nname = "{unit}"\nfigures = [{{ unit = "{unit}", at = [{x}, 0] }}]\n'
        for x, unit in enumerate(("fighter", "mite"))
    )
    (tmp_path / "duel.toml").write_text(f'[map]\nrows = "...."\npicture = "a.png"\n{sides}', encoding="utf-8")
    for folder, colour in ((tmp_path, "red"), (tale.folder, "blue")):
        Image.new("RGB", (8, 8), colour).save(folder / "a.png")
    name = add_scenario(tmp_path / "duel.toml", tale.folder)
    data = tomllib.loads((tale.folder / name).read_text(encoding="utf-8"))
    assert (name, data["map"]["picture"], list(data["units"])) == ("duel-2.toml", "a-2.png", ["mite"])
    assert (tale.folder / "a-2.png").read_bytes() == (tmp_path / "a.png").read_bytes()
    assert add_scenario(tale.folder / name, tale.folder) == name


def test_unsaved_work_is_recovered_with_its_comments(tale):
    tale.change("rename", story_edits.rename(tale.draft, "battles", "loft", "attic"))
    (writer := CampaignWriter()).update(tale)
    writer.release()
    assert CampaignWriter.recoverable(tale.path) == [(writer.path, "Two Nights")]
    again = CampaignWriter.recover(writer.path)
    assert (again.text(), again.unsaved) == (TALE.replace("loft", "attic"), True)


def test_the_layout_puts_each_battle_below_what_leads_to_it_even_with_a_circle(tale):
    draft = tale.draft.with_added(("battles", "loft", "lost", "next"), "yard")
    draft = draft.with_added(("battles", "yard", "lost", "ending"), "paid")
    rows = [[(*slot.card[1:], slot.passing) for slot in row] for row in story_rows(draft)]
    assert rows == [[(False,)], [("yard", False)], [("loft", False), ("paid", True)], [("paid", False)]]
