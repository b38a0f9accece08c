"""Scenarios for the exporters' tests."""

import io
from dataclasses import replace

from PIL import Image

from game.content.scenario.map_picture import MapPicture
from game.content.scenario.scenario import read_scenario
from game.match.library import VOCABULARY
from game.window.export.export_bytes import export_contents
from game.window.export.options import ExportFormat, ExportOptions
from tests.support import SAMPLES

GUARDHOUSE = SAMPLES / "guardhouse.toml"


def guardhouse():
    return read_scenario(GUARDHOUSE, VOCABULARY)


def exported(scenario, suffix=".png", players=False, pixels=10):
    options = ExportOptions(ExportFormat(suffix), players, pixels=pixels)
    return export_contents(scenario, options, lambda done: None)


def opened(contents):
    return Image.open(io.BytesIO(contents.data))


def with_picture(scenario, image, path):
    image.save(path)
    area = 0, 0, scenario.layout.width, scenario.layout.height
    return replace(scenario, picture=MapPicture(str(path), area))
