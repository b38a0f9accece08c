"""Feeds mangled files to every reader. Each must read the file or refuse it, and what it reads must work."""

import base64
import re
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
from game.content.campaign.bundle import read_bundle
from game.content.files.errors import BadInput
from game.content.importers.detect_format import read_foreign_map
from game.content.library.reading import read_library
from game.content.scenario.character_form import Character
from game.content.scenario.lesson import lesson_folders, read_lesson
from game.content.scenario.script import read_script
from game.content.scenario.warband import read_warband
from game.editing.map_import import scenario_text
from game.editing.scenario.clipboard import mirror_map
from game.editing.scenario.document import ScenarioDocument
from game.editing.scenario.problems import CheckResult, check_draft
from game.editing.scenario.recovery import recover_document
from game.editing.warband.draft import WarbandDraft
from game.editing.warband.member import WarbandMember
from game.editing.warband.recovery import recover_draft
from game.match import library
from game.match.history import BattleHistory
from game.match.library import EFFECT_CHECKS
from game.match.progress import updating_progress
from game.match.setup import Match
from game.saves.archive import read_label
from game.saves.save_and_load import read_save, read_thumbnail
from game.window.screens.tutorial.lessons import LESSON_VOCABULARY
from game.window.settings import read_settings, write_settings
from tests.campaign.helpers import MILL
from tests.content.importers import foreign_maps as maps
from tests.saves import helpers
from tests.saves.helpers import write_save
from tests.support import SAMPLES

_LESSON = lesson_folders()["spells"]
_VALUE = re.compile(rb'"[^"\n]*"|-?\b\d+(?:\.\d+)?\b|\[[^][\n]*\]|\{[^{}\n]*\}|true|false')
_NUMBERS = b"0 -1 1 2 7 99 301 1001 65536 4294967296 1e9 1e308 -1e308 1e-9 0.5 nan NaN inf -0".split()
_OTHERS = [
    *b'"" " " "0" "-1" "1e99" "nan" "0d0" "1d0" "99d99" "." "../x" "{0}" "%s" "[bold]" null true'.split(),
    *b"[] [[]] [0] [-1,-1] [999,999] [1,2,3] {} [{}] 1979-05-27".split(),
    *(b'"\\u001b[2J"', b'"\\u0000"', b'"\\ud800"', '"Ёж é 龍"'.encode()),
    *(b'"' + b"x" * 5000 + b'"', b"9" * 5000, b"[" * 3000),
]


def mangled(data, chance):
    """Mostly a value is changed, so that the file still parses and the fault lies deeper."""
    for _ in range(chance.choice((1, 1, 1, 2, 4))):
        roll, at, lines = chance.random(), chance.randrange(len(data) + 1), data.split(b"\n")
        if roll < 0.75 and (values := list(_VALUE.finditer(data))):
            old = chance.choice(values)
            alike = [each[0] for each in values if each[0][:1].isdigit() == old[0][:1].isdigit()]
            numbers = [b'"%s"' % n for n in _NUMBERS] if old[0].strip(b'"').isdigit() else _NUMBERS
            numbers = numbers if old[0][:1] == b'"' else _NUMBERS
            data = (
                data[: old.start()]
                + chance.choice(chance.choice((alike, numbers, _OTHERS)))
                + data[old.end() :]
            )
        elif roll < 0.85:
            line = lines.pop(chance.randrange(len(lines)))
            for _ in range(chance.randrange(3)):
                lines.insert(chance.randrange(len(lines) + 1), line)
            data = b"\n".join(lines)
        elif roll < 0.97:
            data = data[:at] + chance.randbytes(chance.randrange(4)) + data[at + chance.randrange(4) :]
        else:
            data = data[:at]
    return data


# What is done with each kind of file.


def _scenario(path, chance):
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
        write_save(path := folder / f"{name}.tbsave", helpers.played(match, rounds, segment), name)
        return path

    return make


def _saves(folder):
    fresh = _made(_saved("clearing", "classic", 1, 3), _saved("rescue", "balanced", 2, 0))
    return [*_copies(SAMPLES / "format-1.tbsave")(folder), *fresh(folder)]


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
    save = CampaignSave.open(path)
    if save.run.state.mission:
        save.finish_battle(helpers.play_on(save.load_battle() or BattleHistory(mission_match(save.run))))
    if not save.run.state.ending:
        save.change(autoplay.play_job)


def _garbled_campaign(path, seed):
    parts = helpers.members(path)
    name = Random(seed).choice(["state.json"] * 6 + ["company.json", "before-battle.json"])
    return helpers.garbled(parts, seed, name)


READERS = {
    "scenario": (_copies(SAMPLES / "own-content.toml", _small_scenarios), _scenario),
    "manuscript": (_copies(SAMPLES / "commented.toml", _small_scenarios), _manuscript),
    "dungeon": (_copies(SAMPLES / "guardhouse.toml", SAMPLES / "vault.toml"), _dungeon),
    "script": (_copies(SAMPLES / "clearing.script.toml", SAMPLES / "circling.script.toml"), _script),
    "lesson": (_copies(_LESSON / "lesson.toml"), _lesson),
    "warband": (
        _copies(SAMPLES / "company.warband.toml"),
        lambda path, _: WarbandDraft.of(read_warband(path, EFFECT_CHECKS)),
    ),
    "library": (_copies(SAMPLES / "marsh.library.toml"), _library),
    "draft": (_copies(SAMPLES / "draft-1.json"), lambda path, _: recover_document(path).text()),
    "warband draft": (_copies(SAMPLES / "warband-draft-1.json"), lambda path, _: recover_draft(path)),
    "settings": (_copies(SAMPLES / "settings-1.toml", name="settings.toml"), _settings),
    "progress": (_copies(SAMPLES / "progress-1.toml", name="progress.toml"), _progress),
    "save": (_saves, _save),
    "campaign": (_campaign_files, _campaign),
    "campaign save": (_copies(SAMPLES / "format-1.tbcampaign"), _campaign_save),
    "uvtt": (_made(_uvtt), _map),
    "one page": (_made(_one_page), _map),
    "tiled": (_made(_tmj, _tmx), _map),
}


def feed(reader, home, seeds):
    """Yields for each seed whether the file was refused. `home` is the user's folder."""
    make, use = READERS[reader]
    sound = make(home)
    for seed in seeds:
        chance = Random(seed)
        path, data = chance.choice(sound)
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
