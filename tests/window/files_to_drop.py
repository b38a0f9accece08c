"""Each function writes a file of one kind in the test's own folder, and returns its path."""

from game.content.files.folders import user_folder
from game.match.library import shipped
from tests.content.importers.foreign_maps import layer, tmj, written
from tests.editing.test_campaign_document import TALE
from tests.window.screens.campaign import companies
from tests.window.screens.editor.test_grid_fit import drawn
from tests.window.stage.dungeons import GUARDHOUSE


def folder():
    (path := user_folder("dropped")).mkdir(parents=True, exist_ok=True)
    return path


def scenario():
    return written(folder() / "guardhouse.toml", GUARDHOUSE)


def campaign():
    written(folder() / "tale" / "duel.toml", shipped()["duel"].read_text(encoding="utf-8"))
    return written(folder() / "tale" / "campaign.toml", TALE)


def company():
    return companies.saved().path


def picture():
    drawn(lines=True).save(path := folder() / "manor.png")
    return path


def tiled_map():
    return tmj(folder(), [layer("Floor", [1] * 6), layer("Stones", [2, 2, 0, 0, 3, 0])])


def damaged():
    return written(folder() / "damaged.toml", "[map")


def missing():
    return folder() / "gone.zip"


EVERY_KIND = (folder, scenario, campaign, company, picture, tiled_map, damaged, missing)
