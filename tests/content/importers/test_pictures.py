import io

import pytest
from PIL import ExifTags, Image

from game.content.files import images
from game.content.files.errors import BadInput
from game.content.importers import is_picture
from game.content.importers.bare_picture import check_bare_picture, read_bare_picture
from game.content.importers.picture_grid import PictureGrid, grid_from_name

GREY = (120, 120, 120)


def half_grey():
    """Grey on the left, and white on the right."""
    image = Image.new("RGB", (64, 32), "white")
    image.paste(GREY, (0, 0, 32, 32))
    return image


def turned_by_exif():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6  # to be shown a quarter turn clockwise
    return half_grey().transpose(Image.Transpose.ROTATE_90), {"exif": exif}


def sixteen_bits():
    image = Image.new("I;16", (64, 32), 65535)
    image.paste(Image.new("I;16", (32, 32), 120 * 257))
    return image, {}


def transparent():
    image = Image.new("RGBA", (64, 32))
    image.paste(GREY, (0, 0, 32, 32))
    return image, {}


KINDS = [
    ("JPEG", *turned_by_exif()),
    ("WEBP", *turned_by_exif()),
    ("PNG", *turned_by_exif()),
    ("JPEG", half_grey(), {"exif": b"Exif\0\0nonsense"}),
    ("JPEG", half_grey().convert("CMYK"), {}),
    ("JPEG", half_grey(), {"progressive": True}),
    ("MPO", half_grey(), {"save_all": True, "append_images": [Image.new("RGB", (8, 8))]}),
    ("PNG", *sixteen_bits()),
    ("PNG", half_grey().quantize(), {}),
    ("PNG", half_grey().convert("L"), {}),
    ("PNG", half_grey().convert("LA"), {}),
    ("PNG", *transparent()),
    ("WEBP", half_grey(), {"save_all": True, "append_images": [Image.new("RGB", (64, 32))]}),
    ("GIF", half_grey(), {"save_all": True, "append_images": [Image.new("RGB", (64, 32))]}),
]


@pytest.mark.parametrize(("kind", "image", "options"), KINDS)
def test_each_kind_of_picture_looks_as_it_does_in_a_viewer(tmp_path, kind, image, options):
    image.save(path := tmp_path / "Höhle [1].TXT", kind, **options)
    assert is_picture(path)
    picture, _ = read_bare_picture(path)
    copy = images.decode_image(picture.data)
    assert picture.size == copy.size == (64, 32) and picture.name == "Höhle [1]"
    assert copy.getpixel((8, 16)) == pytest.approx(GREY, abs=8) and min(copy.getpixel((56, 16))) > 170


def noise(kind):
    Image.effect_noise((64, 64), 50).save(data := io.BytesIO(), kind)
    return data.getvalue()


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (b"", "it is empty"),
        (b"<html>Sign in</html>", "it is not a PNG"),
        *((noise(kind)[:900], "cut short") for kind in ("PNG", "JPEG", "WEBP")),
    ],
    ids=["empty", "page", "png", "jpeg", "webp"],
)
def test_a_broken_picture_is_refused_with_a_cure(tmp_path, data, fault):
    (path := tmp_path / "a.PNG").write_bytes(data)
    assert is_picture(path)
    with pytest.raises(BadInput, match=f"{fault}.*export it again"):
        read_bare_picture(path)


def test_too_many_pixels_are_refused_from_the_header(tmp_path, monkeypatch):
    monkeypatch.setattr(images, "MAX_IMPORTED_PIXELS", 4000)
    (path := tmp_path / "a.png").write_bytes(noise("PNG")[:100])
    with pytest.raises(BadInput, match=r"64 by 64 pixels.*Scale it down"):
        check_bare_picture(path)


@pytest.mark.parametrize(
    ("name", "squares"),
    [
        ("Crypt [30x20]", (30, 20)),
        ("crypt_20X30_night", (30, 20)),
        ("crypt 2100x1400 15 × 10", (15, 10)),
        ("crypt-140ppi", (15, 10)),
        ("crypt 2100x1400px", None),
        ("crypt 30x30", None),
        ("crypt 0x0", None),
    ],
)
def test_a_size_in_the_name_is_used_if_it_suits_the_picture(name, squares):
    grid = grid_from_name(name, (2100, 1400))
    assert (grid and grid.map_size) == squares


@pytest.mark.parametrize(("first_line", "columns", "left"), [(20, 10, -0.2), (60, 10, 0.4)])
def test_a_partial_square_is_kept_if_most_of_it_is_there(first_line, columns, left):
    grid = PictureGrid.whole((1000, 300), (100, 100), (first_line + 700, 0))
    assert grid.map_size == (columns, 3) and grid.area == (left, 0, 10, 3)
