"""Tiled's blend modes, which are those of SVG. Each takes the lower image and then the upper."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PIL import Image, ImageChops, ImageMath

_STRIP_HEIGHT = 256  # rows at a time, since arithmetic on a whole picture takes many times its memory


def _by_formula(formula: Callable[..., Any], below: Image.Image, above: Image.Image) -> Image.Image:
    """The formula gets both images as levels from 0 to 1, and then a per-pixel `min` function."""
    size = 3 * below.width, below.height
    b, a = (Image.frombytes("L", size, each.tobytes()).convert("F") for each in (below, above))
    levels = ImageMath.lambda_eval(
        lambda given: 255 * formula(given["b"] / 255, given["a"] / 255, given["min"]) + 0.5, b=b, a=a
    )
    return Image.frombytes("RGB", below.size, levels.convert("L").tobytes())


def _dodge(below: Any, above: Any, minimum: Any) -> Any:
    return minimum(below / (1 - above + 1e-6), 1)


def _burn(below: Any, above: Any, minimum: Any) -> Any:
    return 1 - _dodge(1 - below, 1 - above, minimum)


def _soft_light(below: Any, above: Any, minimum: Any) -> Any:
    raised = (below <= 0.25) * ((16 * below - 12) * below + 4) * below + (below > 0.25) * below**0.5
    return below + (2 * above - 1) * ((above <= 0.5) * below * (1 - below) + (above > 0.5) * (raised - below))


def _exclusion(below: Image.Image, above: Image.Image) -> Image.Image:
    return ImageChops.subtract(ImageChops.screen(below, above), ImageChops.multiply(below, above))


MODES: dict[str, Callable[[Image.Image, Image.Image], Image.Image]] = {
    "add": ImageChops.add,
    "multiply": ImageChops.multiply,
    "screen": ImageChops.screen,
    "overlay": ImageChops.overlay,
    "darken": ImageChops.darker,
    "lighten": ImageChops.lighter,
    "color-dodge": partial(_by_formula, _dodge),
    "color-burn": partial(_by_formula, _burn),
    "hard-light": ImageChops.hard_light,
    "soft-light": partial(_by_formula, _soft_light),  # Pillow's own has another formula
    "difference": ImageChops.difference,
    "exclusion": _exclusion,
}


def blend(picture: Image.Image, image: Image.Image, x: int, y: int, mode: str) -> None:
    """Draw an RGBA image on an RGB picture."""
    left, right = max(0, x), min(picture.width, x + image.width)
    end = min(picture.height, y + image.height)
    for top in range(max(0, y), end, _STRIP_HEIGHT):
        box = left, top, right, min(end, top + _STRIP_HEIGHT)
        part = image.crop((left - x, top - y, right - x, box[3] - y))
        if mode == "add":  # its opacity scales what is added, and not the sum
            light = Image.new("RGB", part.size)
            light.paste(part, mask=part)
            picture.paste(MODES[mode](picture.crop(box), light), box)
        else:
            picture.paste(MODES[mode](picture.crop(box), part.convert("RGB")), box, part)
