"""The PDF, as a reader of PDFs finds it."""

import subprocess
import sys
from functools import cache
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
import pytest
from PIL import Image

from game.content.scenario.scenario import parse_scenario
from game.match.library import VOCABULARY
from game.window.export import map_image
from game.window.export.pdf import tile_pages
from game.window.export.pdf.document import pdf_bytes
from game.window.export.pdf.map_pictures import with_neighbours
from game.window.export.pdf.tiling import plan_tiles, tile_name
from tests.support import field, scenario, unit

GUARDHOUSE = (Path(__file__).parents[3] / "samples" / "guardhouse.toml").read_text(encoding="utf-8")
INCH = 72


@pytest.fixture(autouse=True)
def coarse_tiles(monkeypatch):
    monkeypatch.setattr(tile_pages, "_DOTS", {})


def printed(source, players=False, paper="a4"):
    return pdf_bytes(source, players=players, paper=paper, progress=lambda _: None)


@cache
def guardhouse(*changes, players=False):
    text = GUARDHOUSE
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return printed(parse_scenario(text, "test", VOCABULARY), players)


def pages(data):
    return [
        (page, " ".join(page.get_textpage().get_text_range().split())) for page in pdfium.PdfDocument(data)
    ]


def text_of(data):
    return " ".join(text for _, text in pages(data))


def page_with(data, words):
    return next(page for page, text in pages(data) if words in text)


def bounds(page, kind):
    return [each.get_bounds() for each in page.get_objects([kind])]


def pixels(page):
    return np.array(page.render(scale=0.5).to_pil().convert("RGB"))


def tile_picture(data, name):
    return next(page_with(data, f"Tile {name} ").get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])).get_data()


def one_side(*figures, **keys):
    return scenario([{"name": "Party", "figures": list(figures)}], field(6, 4), **keys)


@pytest.mark.parametrize(("paper", "inches"), [("a4", (8.27, 11.69)), ("letter", (8.5, 11))])
def test_a_square_is_an_inch_and_a_tile_is_inside_a_printers_margins(paper, inches):
    page = page_with(printed(scenario([], field(7, 10, water=[(2, 3)])), paper=paper), "Tile A1")
    width, height = page.get_size()
    assert (width / INCH, height / INCH) == pytest.approx(inches, abs=0.005)
    [(left, bottom, right, top)] = bounds(page, pdfium.raw.FPDF_PAGEOBJ_IMAGE)
    assert (right - left, top - bottom) == pytest.approx((7 * INCH, 10 * INCH), abs=0.01)
    picture = pixels(page).astype(int)
    ys, xs = np.nonzero(picture[..., 2] > picture[..., 0] + 25)
    pond = (2 * xs.mean() - left) / INCH, (2 * ys.mean() - (height - top)) / INCH
    assert pond == pytest.approx((2.5, 3.5), abs=0.15)
    for x0, y0, x1, y1 in (each.get_bounds() for each in page.get_objects()):
        assert min(x0, y0, width - x1, height - y1) >= INCH / 4
    lines = [(x1 - x0, y1 - y0) for x0, y0, x1, y1 in bounds(page, pdfium.raw.FPDF_PAGEOBJ_PATH)]
    assert any(length - thickness == pytest.approx(INCH, abs=0.01) for length, thickness in lines)


@pytest.mark.parametrize(("size", "count", "landscape"), [((20, 7), 2, True), ((7, 20), 2, False)])
def test_the_paper_is_turned_whichever_way_takes_fewer_pages(size, count, landscape):
    floor = np.ones(size[::-1], bool)
    tiling = plan_tiles(floor, floor, "a4")
    assert (len(tiling.tiles), tiling.page.landscape) == (count, landscape)


def test_every_open_square_is_on_one_tile_and_no_tile_is_all_rock():
    floor = np.random.default_rng(1).random((45, 60)) < 0.004
    times = np.zeros(floor.shape, int)
    for area in plan_tiles(floor, with_neighbours(floor), "letter").tiles.values():
        squares = np.s_[area.top : area.bottom, area.left : area.right]
        assert floor[squares].any()
        times[squares] += 1
    assert (times[floor] == 1).all() and times.max() == 1
    assert [tile_name(at) for at in ((0, 0), (25, 1), (26, 29))] == ["A1", "Z2", "AA30"]


def test_the_referees_key_has_every_secret():
    text = text_of(guardhouse())
    for words in (
        "Get 2 figures off the west edge with 400 gold.",
        "Secret note (15,1). The south wall is hollow.",
        "Door “inner door” (15,2). Locked. It takes the iron key.",
        "Secret door (17,4)",
        "Trap: pit (13,2)",
        "It holds 400 gold and potion of healing. Trapped: dart.",
        "When “inner door” is opened. Say: “A bell jangles",
        "Asleep: Orc 2 (8,6)",
        "Arriving on a trigger: Goblin 1 (0,2)",
        "Orc × 4",
        "east: B1",
    ):
        assert words in text


OTHER_SECRETS = (
    ("#######.....###.....####\n#######.....###.....####\n####", "#######.....####..######\n" * 2 + "####"),
    ("at = [19, 6], gold = 400", "at = [16, 6], gold = 450"),
    ('traps = [{ at = [13, 2], kind = "pit" }]', ""),
    (", stuck = true", ""),
    ("The south wall is hollow.", "Nothing."),
    ("a smell of onions", "a smell of 龍"),
    ("A bell jangles", "A gong sounds"),
    ('name = "Garrison"', 'name = "Ghouls"'),
    ('unit = "orc", count = 3', 'unit = "ghoul", count = 2'),
)


def test_scenarios_that_differ_only_in_secrets_give_the_players_the_same_bytes():
    assert guardhouse(players=True) == guardhouse(*OTHER_SECRETS, players=True)
    assert text_of(guardhouse()) != text_of(guardhouse(*OTHER_SECRETS))
    text = text_of(guardhouse(players=True))
    assert "Hild" in text and "*" not in text and "Garrison" not in text


def test_without_fog_the_players_still_get_no_foe_and_only_the_note_where_they_stand():
    def copy(foe):
        sides = [{"name": "Party", "figures": [unit("fighter", "Ann", (0, 0))]}]
        sides.append({"name": "Foes", "figures": [unit(foe, foe, (4, 2))]})
        notes = [{"from": (0, 0), "text": "A gate."}, {"from": (5, 3), "text": f"It smells of {foe}."}]
        return printed(scenario(sides, field(6, 4), notes=notes), players=True)

    assert copy("orc") == copy("troll")
    assert "A gate." in text_of(copy("orc"))


def test_the_referees_tiles_show_no_secret_until_a_starred_one_is_laid():
    one, other = guardhouse(), guardhouse(*OTHER_SECRETS)
    for name in ("A1", "B1"):
        assert bytes(tile_picture(one, name)) == bytes(tile_picture(other, name))
    assert bytes(tile_picture(one, "B1*")) != bytes(tile_picture(other, "B1*"))


@pytest.mark.parametrize(
    ("rules", "numbers"),
    [
        ("revised", ["6 armour class", "19 roll to hit", "18 ft a segment", "50 morale", "14 death"]),
        ("classic", ["6 armour class", "9 ft a segment", "Hit points: Roll d8."]),
        ("balanced", ["1 attacks", "7+ evasion", "20 ft a move"]),
    ],
)
def test_the_roster_has_the_numbers_of_the_rule_set(rules, numbers):
    text = text_of(printed(one_side(unit("orc", "Grub", (0, 0), hero=False), rules=rules)))
    assert [each for each in numbers if each not in text] == []
    assert ("armour class" in text) == (rules != "balanced")


def test_a_hero_has_its_skills_spells_items_and_a_box_for_each_hit_point():
    thief = unit("thief", "Pip", (0, 0), hp="4/7", items=["potion of healing"], gold=12)
    data = printed(one_side(thief, unit("magic-user", "Ela", (1, 0), hp=3, spells=["sleep"])))
    for words in (
        "Pick locks and disarm",
        "Potion of healing",
        "12 gold",
        "Level 1 spells: Sleep",
        "Sleep. Time:",
    ):
        assert words in text_of(data)
    paths = bounds(page_with(data, "Level 1 spells"), pdfium.raw.FPDF_PAGEOBJ_PATH)
    small = [1 for x0, y0, x1, y1 in paths if 6 < x1 - x0 < 8 and 6 < y1 - y0 < 8]
    assert len(small) == 7 + 3 + 3  # Pip's, the crosses for his wounds, and Ela's


def test_the_roster_gives_each_blow_of_a_routine_and_a_carried_light():
    figures = unit("lizard man", "Ssk", (0, 0)), unit("cleric", "Maud", (1, 0), light=30)
    text = text_of(printed(one_side(*figures)))
    assert "d2/d2/d8 damage" in text and text.count("It lights 30 ft") == 1


def test_a_deployment_zone_is_tinted_and_keyed_but_a_foes_is_not_in_the_players_copy():
    def made(foes_zone, players):
        party = {"name": "Party", "figures": [unit("orc", "Ann", (0, 0))]}
        foes = {"name": "Foes", "figures": [unit("orc", "Grub", (5, 0))], "deploy": foes_zone}
        party["deploy"] = [{"from": (0, 0), "to": (1, 1)}]
        return printed(scenario([party, foes], field(6, 4)), players)

    zone = [{"from": (5, 0), "to": (5, 2)}]
    page, text = pages(made(zone, False))[0]
    assert "Deployment zone of Party (0,0)" in text and "Deployment zone of Foes (5,0)" in text
    sizes = [
        (round(x1 - x0), round(y1 - y0)) for x0, y0, x1, y1 in bounds(page, pdfium.raw.FPDF_PAGEOBJ_PATH)
    ]
    assert sizes.count((INCH / 2, INCH / 2)) == 4 + 3
    assert made(zone, True) == made([], True)


def test_a_tile_says_which_copy_it_is_from():
    for players, copy in ((False, "Referee’s copy"), (True, "Players’ copy")):
        assert f"Tile A1 The Guardhouse · {copy}" in text_of(guardhouse(players=players))


def test_each_figure_has_a_miniature_whose_back_mirrors_its_front_and_whose_base_fits_its_squares():
    page = page_with(
        printed(one_side(unit("red dragon", "Ash", (0, 0)), unit("orc", "Grub", (4, 0)))), "Fold in"
    )
    pictures = list(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
    assert len(pictures) == 4
    for front, back in (pictures[:2], pictures[2:]):
        one, other = front.get_matrix(), back.get_matrix()
        assert (other.a, other.d, other.e) == pytest.approx((one.a, -one.d, one.e), abs=0.01)
    widths = [round(x1 - x0) for x0, _, x1, _ in bounds(page, pdfium.raw.FPDF_PAGEOBJ_PATH)]
    assert widths.count(2 * INCH) == widths.count(INCH) == 2  # the tabs
    assert page.get_textpage().get_text_range().count("Ash") == 2


def test_users_text_stays_text():
    notes = [{"from": (1, 1), "text": "line\n" * 190 + "<end>"}, {"from": (2, 1), "text": "龍"}]
    figure = unit("orc", "<b>Zoë & Жук", (0, 0))
    data = printed(one_side(figure, name="<i>A &amp; B", briefing="</para> " + "W" * 300, notes=notes))
    text = text_of(data)
    for words in ("<i>A &amp; B", "</para>", "<b>Zoë & Жук", "<end>", "[U+9F8D]", "that the font lacks"):
        assert words in text
    assert (text.count("line "), text.count("W" * 10) > 25) == (190, True)


def test_a_maps_own_picture_is_on_its_tiles(tmp_path):
    Image.new("RGB", (60, 40), "#ff00ff").save(tmp_path / "map.png")
    text = '[map]\npicture = "map.png"\nrows = ["...", "..."]'
    picture = pixels(
        page_with(printed(parse_scenario(text, str(tmp_path / "s.toml"), VOCABULARY)), "Tile A1")
    )
    red, green, blue = picture[picture.shape[0] // 2 + 9, picture.shape[1] // 2 + 9]
    assert green < 80 < 180 < min(red, blue)


def test_a_squares_corner_and_a_notes_outline_show_on_a_black_picture(tmp_path):
    Image.new("RGB", (60, 40)).save(tmp_path / "map.png")
    text = '[map]\npicture = "map.png"\nrows = ["..", ".."]\nnotes = [{from=[0,0], to=[1,1], text="Dark."}]'
    data = printed(parse_scenario(text, str(tmp_path / "s.toml"), VOCABULARY))
    # The middle of the tile, and of the keyed map's bottom edge.
    for words, up in (("Tile A1", 0.5), ("Dark.", 0.08)):
        page = page_with(data, words)
        left, bottom, right, top = bounds(page, pdfium.raw.FPDF_PAGEOBJ_IMAGE)[0]
        x, y = (left + right) / 2, bottom + up * (top - bottom)
        crop = x - 4, y - 4, page.get_width() - x - 4, page.get_height() - y - 4
        assert page.render(scale=4, crop=crop).to_pil().convert("L").getextrema()[1] > 240


def test_a_map_too_wide_for_a_page_is_keyed_on_several():
    rows = ["." + "#" * 248 + "."]
    notes = [{"from": (0, 0), "text": "West."}, {"from": (249, 0), "text": "East."}]
    sheets = [text for page, text in pages(printed(scenario([], rows, notes=notes))) if "Referee" in text]
    assert " 0 5 10 " in sheets[1] and " 240 245 " in sheets[2] and "East." in sheets[3]


@pytest.mark.parametrize("players", [False, True])
def test_a_map_of_rock_with_no_figures_is_one_page(players):
    assert len(pages(printed(scenario([], ["###"] * 3), players))) == 1


def test_progress_rises_from_0_to_1_and_may_cancel():
    source, seen = one_side(unit("orc", "Grub", (0, 0))), []
    pdf_bytes(source, players=False, paper="a4", progress=seen.append)
    assert seen == sorted(seen) and (seen[0], seen[-1]) == (0, 1) and len(set(seen)) > 5

    def cancel(done):
        if done > 0.2:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        pdf_bytes(source, players=False, paper="a4", progress=cancel)


def test_workers_make_the_same_file(monkeypatch):
    monkeypatch.setattr(map_image, "_MIN_POOLED_PIXELS", 1)
    source = scenario([], ["." * 20] * 12)
    assert pdf_bytes(source, players=False, paper="a4", progress=lambda _: None, workers=2) == printed(source)


def test_the_library_is_loaded_only_to_make_a_pdf():
    code = "import sys, game.window.export.export_bytes; sys.exit('reportlab' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[4]).returncode == 0
