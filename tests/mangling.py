"""Feeds mangled files to every reader. Each must read the file or refuse it, and what it reads must work."""

import base64
import json
import shutil
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

from PIL import Image

from game.campaign import autoplay
from game.campaign.loading import load_campaign
from game.campaign.missions import mission_match
from game.campaign.save_file import CampaignSave
from game.campaign.save_label import saved_campaigns
from game.content.campaign.bundle import read_bundle
from game.content.files.errors import BadInput, bad_input
from game.content.importers.detect_format import read_foreign_map
from game.content.importers.picture_grid import PictureGrid
from game.content.importers.tiled.cells import zstd
from game.content.library.reading import read_library
from game.content.scenario.character_form import Character
from game.content.scenario.lesson import lesson_folders, read_lesson
from game.content.scenario.map_picture import picture_fault
from game.content.scenario.script import read_script
from game.content.scenario.warband import read_warband
from game.content.scenario.warband_placement import with_warband
from game.editing.campaign.document import CampaignDocument
from game.editing.campaign.problems import find_problems
from game.editing.campaign.recovery import CampaignWriter
from game.editing.definitions import moved_text
from game.editing.map_import import scenario_text
from game.editing.scenario.clipboard import mirror_map
from game.editing.scenario.document import ScenarioDocument
from game.editing.scenario.problems import CheckResult, check_draft
from game.editing.scenario.recovery import ScenarioWriter
from game.editing.warband import recovery as warband_recovery
from game.editing.warband.draft import WarbandDraft
from game.editing.warband.member import WarbandMember
from game.match import library
from game.match.history import BattleHistory
from game.match.library import EFFECT_CHECKS
from game.match.progress import updating_progress
from game.match.setup import Match
from game.saves.archive import read_label
from game.saves.save_and_load import read_save, read_thumbnail, save_bytes
from game.window.art.mat.picture_loading import load_picture
from game.window.screens.editor.grid_fit import open_picture
from game.window.screens.tutorial.lessons import LESSON_VOCABULARY
from game.window.settings import read_settings, write_settings
from tests.campaign.helpers import MILL
from tests.content.importers import foreign_maps as maps
from tests.mangled_bytes import mangled
from tests.saves import helpers
from tests.saves.helpers import write_save
from tests.support import SAMPLES

_LESSON = lesson_folders()["spells"]


# What is done with each kind of file.


def _scenario(path, chance):
    assert path.stem in library.ScenarioFile(path).search_text
    scenario = library.load(str(path), chance.choice(list(library.RULE_SETS)))
    Match(scenario).with_ai_only().start().advance(1)


def _manuscript(path, chance):
    ScenarioDocument.open(path).text()


def _dungeon(path, chance):
    """The editor lists any fault that it can open, and the game may then refuse the file."""
    document = ScenarioDocument.open(path)
    list(check_draft(document.draft, str(path), CheckResult()))
    document.change("mirroring", mirror_map(document.draft, chance.randrange(2), lambda _: 1))
    assert ScenarioDocument(document.text()).draft.data() == document.draft.data()
    _scenario(path, chance)


@cache
def _clearing():
    return library.load(str(SAMPLES / "clearing.toml"))


def _script(path, chance):
    Match(_clearing(), script=read_script(path, _clearing())).start().advance(2)


def _save(path, chance):
    with suppress(BadInput):
        read_label(path)
        read_thumbnail(path)
    history = read_save(path)
    helpers.play_on(history, history.battle.clock.round)


def _settings(path, chance):
    settings, damage = read_settings()
    write_settings(settings.model_copy(update={"volume": -1}), settings)
    assert read_settings() == (settings, None)
    if damage:
        raise damage


def _progress(path, chance):
    with updating_progress() as progress:
        progress.lessons.append("one more")


def _lesson(path, chance):
    for name in ("scenario.toml", "script.toml"):
        shutil.copy(_LESSON / name, path.parent)
    read_lesson("mine", path.parent, LESSON_VOCABULARY)


def _map(path, chance):
    ScenarioDocument(scenario_text(read_foreign_map(path), None))


def _warband(path, chance):
    warband = read_warband(path, EFFECT_CHECKS)
    WarbandDraft.of(warband)
    moved_text(warband.text, path.parent, path.parent / "elsewhere")
    with_warband(_clearing(), _clearing().forces[0].name, warband)


def _draft(path, chance):
    assert ScenarioWriter.title_and_path(path)[0].isprintable()
    ScenarioWriter.recover(path).text()


def _warband_draft(path, chance):
    assert warband_recovery.title_of(path).isprintable()
    warband_recovery.recover_draft(path)


def _campaign_in_editor(document):
    find_problems(document.draft, document.file_path, lambda: False)
    CampaignDocument(document.text())


def _campaign_draft(path, chance):
    assert [title.isprintable() for _, title in CampaignWriter.recoverable()] == [True]
    _campaign_in_editor(CampaignWriter.recover(path))


def _bare_picture(path, chance):
    if isinstance(found := open_picture.load_picture(path, lambda: True), BadInput):
        raise found
    picture, grid = found
    ScenarioDocument(scenario_text(picture.as_map(grid or PictureGrid.whole(picture.size, (8, 8))), None))


def _scenario_picture(path, chance):
    """As a map's picture and a token. Neither may stop the battle, or its save."""
    text = (SAMPLES / "duel.toml").read_text("utf-8").replace("[map]", f'[map]\npicture = "{path.name}"')
    text = text.replace("{ ", f'{{ token = "{path.name}", ', 1)
    scenario = library.load(str(maps.written(path.with_name("pictured.toml"), text)))
    assert scenario.forces[0].recruits[0].profile.token
    read_save(path, save_bytes(BattleHistory(Match(scenario))))
    with suppress(ValueError):
        load_picture(path)
    if fault := picture_fault(scenario.picture):
        raise bad_input(path, "", fault)


def _tiled_part(path, chance):
    """A map is imported without a tileset or a picture that is damaged, and its report says so."""
    imported = read_foreign_map(path.with_name("keep.tmx"))
    ScenarioDocument(scenario_text(imported, None))
    if not imported.picture:
        raise bad_input(path, "", "it was left out")


# The sound files that are mangled.


def _copies(*sources, name=None):
    def make(folder):
        found = [path for each in sources for path in ([each] if isinstance(each, Path) else each())]
        return [(folder / (name or path.name), path.read_bytes()) for path in found]

    return make


def _small_scenarios():
    return [path for path in library.shipped().values() if library.load(str(path)).figures <= 16]


def _made(*makers):
    return lambda folder: [(path := make(folder), path.read_bytes()) for make in makers]


def _saved(name, rules, rounds, segment):
    def make(folder):
        match = Match(library.load(name, rules), 1).with_ai_only()
        write_save(path := folder / f"{Path(name).stem}.tbsave", helpers.played(match, rounds, segment), name)
        return path

    return make


def _saves(folder):
    fresh = _made(_saved("clearing", "classic", 1, 3), _saved("rescue", "balanced", 2, 0))
    dungeon = _made(_saved(str(SAMPLES / "vault.toml"), "revised", 2, 0))
    stored = _copies(SAMPLES / "format-1.tbsave", SAMPLES / "format-2.tbsave")
    return [*stored(folder), *fresh(folder), *dungeon(folder)]


def _uvtt(folder):
    light = {"position": {"x": 1, "y": 1}, "range": 4}
    picture, walls = maps.encoded(Image.new("RGB", (8, 8))), [[(0, 0), (4, 0), (4, 2.5)]]
    return maps.uvtt(
        folder, walls=walls, picture=picture, portals=[maps.portal((1, 2), (2, 2))], lights=[light]
    )


def _one_page(folder):
    rects = [{"x": 0, "y": 1, "w": 3, "h": 3}, {"x": 4, "y": 0, "w": 5, "h": 5, "rotunda": True}]
    door = {"x": 3, "y": 2, "dir": {"x": 1, "y": 0}, "type": 7}
    notes = [{"text": "A well", "ref": "1", "pos": {"x": 1, "y": 2}}]
    more = {"doors": [door], "notes": notes, "columns": [{"x": 6, "y": 2}], "water": [{"x": 1, "y": 1}]}
    data = {"title": "Pit", "story": "Deep.", "rects": [*rects, {"x": 3, "y": 2, "w": 1, "h": 1}], **more}
    return maps.written(folder / "pit.json", data)


def _tmj(folder):
    things = [
        {"x": 0, "y": 0, "width": 8, "height": 8},
        {"x": 8, "y": 0, "polyline": maps.points((0, 0), (0, 16))},
    ]
    walls = {"type": "objectgroup", "name": "walls", "objects": things, "offsetx": 0, "opacity": 1}
    return maps.tmj(folder, [maps.layer("floor", [1, 2, 3, 4, 1, 0], width=3, height=2), walls])


def _tmx(folder):
    cells = base64.b64encode(zlib.compress(bytes([1, 0, 0, 0] * 6))).decode()
    return maps.tmx(
        folder,
        f"""<layer name="floor" width="3" height="2"><data encoding="base64" compression="zlib">{cells}</data>
        </layer><layer name="walls" width="3" height="2" offsetx="0"><data encoding="csv">1,0,0,0,2,0</data>
        </layer><objectgroup name="doors"><object x="8" y="0" width="8" height="1" rotation="90"/>
        <object x="0" y="8"><polygon points="0,0 8,0 8,8"/></object><object gid="1" x="0" y="8" width="8"
        height="8"/></objectgroup><imagelayer opacity="1"><image source="tiles.png"/></imagelayer>""",
    )


def _zstd_tmj(folder):
    cells = base64.b64encode(zstd.compress(bytes([1, 0, 0, 0] * 6))).decode()
    path = maps.tmj(folder, [maps.layer("floor", cells, encoding="base64", compression="zstd")])
    return path.rename(folder / "packed.json")


def _tiled_parts(folder):
    """Each is in a folder of its own, so that the others stay sound."""
    tilesets = {"tiles.tsx": maps.xml_tileset(), "tiles.tsj": json.dumps(maps.tile_sheet(folder))}
    paths = []
    for part in (*tilesets, "tiles.png"):
        name, own = part if part in tilesets else "tiles.tsx", folder / part.replace(".", "-")
        maps.tmx(own, maps.csv_layer("1,2,3,4,1,0"), tileset=f'<tileset firstgid="1" source="{name}"/>')
        maps.written(own / name, tilesets[name])
        paths.append(own / part)
    return [(path, path.read_bytes()) for path in paths]


def _pictures(folder):
    image = Image.radial_gradient("L").resize((48, 32)).convert("RGB")
    return [
        (folder / f"a.{kind}", maps.encoded(image, kind)) for kind in ("png", "jpeg", "webp", "gif", "bmp")
    ]


def _unsaved_campaign(folder):
    shutil.copytree(MILL, folder / "mill")
    document, writer = CampaignDocument.open(folder / "mill"), CampaignWriter()
    document.change("renaming", document.draft.with_value(("name",), "Another"))
    writer.update(document)
    writer.release()
    return writer.path


def _library(path, _):
    """Whatever is left of it must be usable."""
    read = read_library([path], EFFECT_CHECKS)
    for unit in read.rows("units"):
        WarbandMember(Character(unit=unit), read.catalogue)
    if read.faults:
        raise BadInput(read.faults)


def _campaign_files(folder):
    shutil.copytree(MILL, folder / "mill")
    (folder / "mill.zip").write_bytes(read_bundle(MILL).to_zip())
    paths = [*[folder / "mill" / "campaign.toml"] * 9, folder / "mill.zip"]
    return [(path, path.read_bytes()) for path in paths]


def _campaign(path, chance):
    autoplay.play_campaign(load_campaign(path), autoplay.AutoplayOptions(), 0, lambda: True)


def _campaign_save(path, chance):
    assert list(saved_campaigns()) == [path]
    save = CampaignSave.open(path)
    if save.run.state.mission:
        save.finish_battle(helpers.play_on(save.load_battle() or BattleHistory(mission_match(save.run))))
    if not save.run.state.ending:
        save.change(autoplay.play_job)


def _garbled_campaign(path, seed):
    parts = helpers.members(path)
    name = Random(seed).choice(["state.json"] * 6 + ["company.json", "before-battle.json", "texts.json"])
    return helpers.garbled(parts, seed, name)


READERS = {
    "scenario": (_copies(SAMPLES / "own-content.toml", _small_scenarios), _scenario),
    "manuscript": (_copies(SAMPLES / "commented.toml", _small_scenarios), _manuscript),
    "dungeon": (_copies(SAMPLES / "guardhouse.toml", SAMPLES / "vault.toml"), _dungeon),
    "script": (_copies(SAMPLES / "clearing.script.toml", SAMPLES / "circling.script.toml"), _script),
    "lesson": (_copies(_LESSON / "lesson.toml"), _lesson),
    "warband": (_copies(SAMPLES / "company.warband.toml"), _warband),
    "library": (_copies(SAMPLES / "marsh.library.toml"), _library),
    "draft": (_copies(SAMPLES / "draft-1.json"), _draft),
    "warband draft": (_copies(SAMPLES / "warband-draft-1.json"), _warband_draft),
    "settings": (_copies(SAMPLES / "settings-1.toml", name="settings.toml"), _settings),
    "progress": (_copies(SAMPLES / "progress-1.toml", name="progress.toml"), _progress),
    "save": (_saves, _save),
    "campaign": (_campaign_files, _campaign),
    "campaign save": (
        _copies(SAMPLES / "format-1.tbcampaign", name="companies/a.tbcampaign"),
        _campaign_save,
    ),
    "campaign editor": (_campaign_files, lambda path, _: _campaign_in_editor(CampaignDocument.open(path))),
    "campaign draft": (_made(_unsaved_campaign), _campaign_draft),
    "bare picture": (_pictures, _bare_picture),
    "scenario picture": (_pictures, _scenario_picture),
    "uvtt": (_made(_uvtt), _map),
    "one page": (_made(_one_page), _map),
    "tiled": (_made(_zstd_tmj, _tmj, _tmx), _map),
    "tiled part": (_tiled_parts, _tiled_part),
}


def feed(reader, home, seeds):
    """Yields for each seed whether the file was refused. `home` is the user's folder."""
    make, use = READERS[reader]
    sound = make(home)
    for seed in seeds:
        chance = Random(seed)
        path, data = chance.choice(sound)
        path.parent.mkdir(exist_ok=True)
        if reader == "save" and chance.random() < 0.9:  # a zip's checksums would catch nearly all the rest
            path.write_bytes(data)
            data = helpers.garbled(helpers.members(path), seed)
        elif reader == "campaign save" and chance.random() < 0.9:
            path.write_bytes(data)
            data = _garbled_campaign(path, seed)
        else:
            data = mangled(data, chance)
        path.write_bytes(data)
        try:
            use(path, chance)
        except BadInput as error:
            assert all(line.isprintable() for line in str(error).split("\n")), f"{reader}, seed {seed}"
            yield True
        except Exception as error:
            error.add_note(f"{reader}, seed {seed}")
            raise
        else:
            yield False
        for copy in home.glob("*-damaged*"):
            copy.unlink()
