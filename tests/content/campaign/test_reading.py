import re
import zipfile
from contextlib import suppress

import pytest

from game.campaign.loading import load_campaign
from game.content.campaign.bundle import MAX_BYTES, MAX_FILES, read_bundle
from game.content.campaign.problems import check_campaign, unreachable
from game.content.files.errors import BadInput
from game.content.library.reading import library_folder
from tests.campaign.helpers import MILL, TEXT, copy_of_mill, edited, mill
from tests.support import ROOT, SAMPLES


def zipped(path, folder="", more=None, method=zipfile.ZIP_DEFLATED):
    files = {folder + each.name: each.read_bytes() for each in MILL.iterdir()} | (more or {})
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


def fault(path):
    with pytest.raises(BadInput) as error:
        load_campaign(path)
    return str(error.value)


def test_the_frozen_sample_of_format_1_reads_as_a_file_a_folder_and_a_zip(tmp_path):
    (tmp_path / "own.zip").write_bytes(read_bundle(MILL).to_zip())
    from_a_mac = zipped(
        tmp_path / "mac.zip", "Mill/", {"__MACOSX/Mill/._campaign.toml": b"\0\5", "Mill/.DS_Store": b"\0"}
    )
    from_windows = zipped(
        tmp_path / "windows.ZIP",
        "Mill\\",
        {"Mill\\campaign.toml": TEXT.replace("\n", "\r\n").encode("utf-16")},
    )
    for path in (MILL / "campaign.toml", MILL, tmp_path / "own.zip", from_a_mac, from_windows):
        campaign = load_campaign(path)
        assert (campaign.name, list(campaign.form.battles)) == (
            "Two Nights at the Mill",
            ["yard", "lane", "loft"],
        )
        assert (campaign.scenario("loft").figures, campaign.companies[0].size) == (5, 4)


def test_the_manuals_example_is_valid(tmp_path):
    text = re.search(
        r"```toml\n(.*?)```", (ROOT / "docs/scenarios/campaigns.md").read_text("utf-8"), re.DOTALL
    )[1]
    ((folder := copy_of_mill(tmp_path)) / "campaign.toml").write_text(text, "utf-8")
    assert list(load_campaign(folder).form.endings) == ["paid", "burnt"]


def test_ids_flags_and_keys_ignore_case_and_spaces():
    check_campaign(campaign := mill({'"yard", "lane"': '"YARD"', 'if = "yard won"': 'IF = "Yard-Won"'}))
    assert campaign.form.start == ["yard"]
    assert [each.place for each in unreachable(campaign)] == ["line 22, battles, lane"]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("format = 1", "format = 2", "format 2 is newer"),
        (
            'xp = 1000, next = "loft"',
            'next = "lofts"',
            'won, next (item 1): there is no battle "lofts". Did you mean "loft"?',
        ),
        ('ending = "paid"', 'ending = "payd"', 'Did you mean "paid"?'),
        ('lost = { ending = "burnt" }', "lost = {}", "loft, lost: it leads nowhere"),
        ('lost = { ending = "burnt" }', 'lost = { next = "yard" }', "the story can stop here"),
        ('start = ["yard", "lane"]', "", "start: this is missing"),
        ("level = 2", 'level = 2\nrules = "balanced"', "no rule set for a campaign"),
        ("level = 2", "level = 2\nendless = true", "its jobs are generated"),
        ('if = "yard won"', 'if = "yard one"', 'there is no flag "yard one"'),
        ('"loft.toml"', '"lofty.toml"', 'there is no file "lofty.toml". Did you mean "loft.toml"?'),
        ('"loft.toml"', '"friends.toml"', "friends.toml: map: this is missing"),
        ('"friends.toml"', '"loft.toml"', "loft.toml"),
        ('{ "One-ear" =', '{ "Two-ear" =', 'there is no figure "Two-ear"'),
        ('who = "One-ear"', 'who = "Thieves"', "no foe"),
        ('items = ["potion of healing"]', 'items = ["potion of heeling"]', "there is no item"),
        ('unit = "man-at-arms"', 'unit = "man-at-alms"', "there is no unit"),
        ("party = 2", 'party = 2\nside = "Millers"', "no side with figures"),
        ("missed = {", "missed = { gold = 5,", "missed, gold: a job that is missed gives nothing"),
        ('{ "One-ear" =', '{ "Fighter 1" =', "the company takes this figure's place"),
        ("experience = 5", "experience = nan", "economy, experience"),
    ],
)
def test_a_fault_names_its_place_and_its_cure(tmp_path, old, new, words):
    assert words in fault(copy_of_mill(tmp_path, {old: new}))


def test_a_ready_made_company_must_be_by_the_book(tmp_path):
    path = copy_of_mill(tmp_path) / "friends.toml"
    path.write_text(edited(path.read_text(), {"int = 15": 'int = 15, armour = "chain mail"'}))
    assert "Tansy is not by the book" in fault(path.parent)


@pytest.mark.parametrize(
    "name",
    ["../outside.toml", "a/../../outside.toml", "..\\\\outside.toml", "C:/x.toml", "ABSOLUTE", "link.toml"],
)
def test_a_campaign_reads_nothing_outside_its_folder(tmp_path, name):
    (outside := tmp_path / "outside.toml").write_bytes((MILL / "loft.toml").read_bytes())
    folder = copy_of_mill(tmp_path, {"loft.toml": name.replace("ABSOLUTE", outside.as_posix())})
    with suppress(OSError):
        (folder / "link.toml").symlink_to(outside)
    if name == "link.toml" and not (folder / name).is_symlink():
        pytest.skip("Windows makes a link only for an administrator, and Wine never does")
    assert "outside the campaign's folder" in fault(folder)


def test_a_zips_names_cannot_put_or_read_a_picture_outside_it(tmp_path, home):
    (tmp_path / "secret.png").write_bytes(b"secret")
    loft = edited((MILL / "loft.toml").read_text(), {"[map]": '[map]\npicture = "../secret.png"'})
    assert "outside" in fault(zipped(tmp_path / "a.zip", more={"loft.toml": loft, "../secret.png": b"other"}))
    loft = loft.replace("../", "")
    picture = load_campaign(zipped(tmp_path / "b.zip", more={"loft.toml": loft})).scenario("loft").picture
    assert picture.path.startswith(str(home.resolve())) and not list(home.rglob("*.png"))


def test_a_campaign_takes_nothing_from_the_library(tmp_path):
    library_folder().mkdir()
    (library_folder() / "mine.toml").write_text('[units.bogle]\nhit_dice = "2"\ntemperament = "bold"\n')
    path = copy_of_mill(tmp_path) / "loft.toml"
    path.write_text(path.read_text().replace('"orc"', '"bogle"'))
    assert re.search('there is no unit "bogle".*`telling-blow embed`', fault(path.parent), re.DOTALL)


def test_an_oversized_zip_is_refused_before_anything_is_unpacked(tmp_path, monkeypatch):
    bomb = zipped(tmp_path / "bomb.zip", more={"big.png": bytes(MAX_BYTES)})
    crowd = zipped(tmp_path / "crowd.zip", more={f"{n}.png": b"" for n in range(MAX_FILES)})
    with (large := tmp_path / "large.zip").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    monkeypatch.delattr(zipfile.ZipFile, "open")
    assert "unpacked, it would be larger than the limit of 32 MB" in fault(bomb)
    assert "limit of 500 files" in fault(crowd)
    assert "it is larger than the limit of 32 MB" in fault(large)


def test_what_is_not_one_campaign_is_refused_with_the_cause(tmp_path):
    (cut := tmp_path / "cut.zip").write_bytes(zipped(cut).read_bytes()[:-30])
    assert "cut short" in fault(cut)
    assert "more than one campaign" in fault(zipped(tmp_path / "two.zip", more={"old/campaign.toml": TEXT}))
    assert "usual method" in fault(zipped(tmp_path / "odd.zip", method=zipfile.ZIP_BZIP2))
    assert "holds no campaign" in fault(tmp_path)
    assert "not a campaign" in fault(SAMPLES / "duel.toml")
    assert "no such file" in fault(tmp_path / "none.zip")


def test_a_dead_end_is_found_at_the_end_of_a_long_run_of_wins(tmp_path):
    link = '[battles.b{}]\nscenario = "loft.toml"\nwon = {{ next = "b{}" }}\nlost = {{ ending = "burnt" }}\n'
    chain = "".join(link.format(n, (n + 1) % 30) for n in range(30))
    folder = copy_of_mill(tmp_path, {'"yard", "lane"': '"b0"', "[endings.paid]": chain + "[endings.paid]"})
    assert "b29, won: the story can stop here" in fault(folder)


def test_two_scenarios_may_not_define_one_weapon_differently(tmp_path):
    path = copy_of_mill(tmp_path) / "loft.toml"
    path.write_text(path.read_text() + '[weapons."miller\'s hook"]\ndamage = "3d8"\n')
    assert 'the battle "yard" defines it differently' in fault(path.parent)
