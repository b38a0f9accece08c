"""Names in any letters, and numerals that cannot be taken for letters."""

import unicodedata
from typing import get_args

import pygame
import pytest

from game.window.gui import text_rendering
from tests.support import field, man, scenario

FACES = get_args(text_rendering.Face)
NAMES = ["Éowyn Łącka", "Ĉiela Ștefan", "Добрыня Ґїђ", "Ἀχιλλεύς", "Nguyễn Thị Đức"]


def picture(text, face):
    surface, _ = text_rendering.render(text, 30, "#ffffff", face, None)
    return pygame.surfarray.array_alpha(surface)


def height(letter, face):
    return text_rendering.render(letter, 100, "#ffffff", face, None)[0].get_bounding_rect(200).height


@pytest.mark.parametrize("face", FACES)
def test_every_letter_of_a_name_has_a_shape_of_its_own(player, face):
    letters = sorted(set("".join(NAMES).lower()) - {" "})
    shapes = [picture(letter, face) for letter in [*letters, "?"]]
    assert all(shape.any() for shape in shapes)
    latin_twins = 2  # such as the Cyrillic o
    assert len({shape.tobytes() for shape in shapes}) >= len(shapes) - latin_twins
    assert shapes[-1].tobytes() not in {shape.tobytes() for shape in shapes[:-1]}


@pytest.mark.parametrize("face", FACES)
def test_accents_that_are_written_apart_from_their_letters_draw_the_same(player, face):
    for name in NAMES:
        assert picture(unicodedata.normalize("NFD", name), face).tobytes() == picture(name, face).tobytes()


@pytest.mark.parametrize("face", FACES)
def test_a_vietnamese_tone_stands_over_the_vowels_own_accent(player, face):
    for vowel in "âêôăÂÊÔĂ":
        for tone in "\u0300\u0301\u0303\u0309":
            toned = unicodedata.normalize("NFC", vowel + tone)
            assert height(toned, face) > height(vowel, "Bold" if face == "Title" else face), toned


def test_a_title_changes_its_face_only_for_letters_that_it_lacks(player):
    def plain(name):
        return picture(name, "Title").tobytes() == picture(name, "Bold").tobytes()

    assert [plain(name) for name in NAMES] == [False, True, True, True, True]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("漢字", "??"),
        ("a😀", "a?"),
        ("\ud800", "?"),
        ("a\0b", "ab"),
        ("\u200b", ""),
        ("\ufeff\uff26", "F"),
        ("a\tb", "a b"),
    ],
    ids=ascii,
)
def test_a_letter_that_the_fonts_lack_is_stood_in_for(player, text, shown):
    assert picture(text, "Bold").tobytes() == picture(shown, "Bold").tobytes()
    for face in FACES:
        text_rendering.draw(
            player.ui.screen, text_rendering.clipped(text, 12, face, 5), (9, 9), 12, face=face, edge="#000000"
        )


def test_a_battle_is_fought_under_such_names(player):
    sides = [
        {"name": "Дружина", "control": "human", "figures": [man(NAMES[4], (4, 4), hp=200)]},
        {"name": "Ἕλληνες", "figures": [man("漢字", (5, 4), hp=1)]},
    ]
    player.begin(scenario(sides, field(10, 8), name="Sông Bạch Đằng"))
    assert "漢字" in player.hover("漢字")
    player.click("漢字")
    for _ in range(20):
        if not player.playback.over:
            player.play_on()
    player.frames(15, seconds=0.1)
    assert player.scene.summary.startswith("Won by Дружина")


@pytest.mark.parametrize("face", ["Medium", "MediumItalic", "Bold"])
def test_words_stand_about_a_quarter_of_an_em_apart_at_every_size(player, face):
    for size in range(12, 30):
        space = (
            text_rendering.width("n " * 10 + "n", size, face) - text_rendering.width("n" * 11, size, face)
        ) / 10
        assert 0.2 <= space / size <= 0.32, size


@pytest.mark.parametrize("face", FACES)
def test_numerals_are_lining(player, face):
    """Each stands on the baseline and is about as tall as a capital. An old-style zero is 80% of one."""
    for digit in "0123456789":
        image, baseline = text_rendering.render(digit, 100, "#ffffff", face, None)
        ink = image.get_bounding_rect(200)
        assert abs(ink.bottom - baseline) <= 5, digit
        assert 0.9 <= (baseline - ink.top) / height("H", face) <= 1.1, digit
