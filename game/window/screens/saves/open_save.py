"""Taking a saved battle up again."""

from pathlib import Path

from game.content.files.errors import BadInput
from game.content.files.file_kinds import SAVE
from game.content.files.writing import UserFile
from game.match.history import BattleHistory
from game.saves.resuming import unscripted
from game.saves.save_and_load import read_save
from game.window.app import App
from game.window.gui.dialogs import Question
from game.window.gui.widgets import Action
from game.window.screens.battle.scene import BattleScene
from game.window.screens.battle.session import BattleSession


def go_on(app: App, record: BattleHistory, file: UserFile, leave: Action) -> None:
    app.keeper.adopt(record, file)
    BattleSession(app, record, leave).open()
    scene, battle = app.scene, record.battle
    # One that was saved at a pause in mid-round must not run on before its player has looked at it.
    if isinstance(scene, BattleScene) and battle.clock.rolled and not battle.rules.by_turns:
        scene.seat.pausing = scene.seat.playing and not battle.decisions


def load(app: App, path: Path, leave: Action) -> None:
    app.settle()
    app.keeper.secure()  # now, and not as it is left, since its autosave may be this very file
    file = UserFile.seen(path, SAVE)
    if record := _read(app, path):
        app.keeper.let_go()
        go_on(app, record, file, leave)


def watch(app: App, path: Path, back: Action) -> None:
    from game.window.screens.replay.scene import ReplayScene

    if record := _read(app, path):
        app.show(ReplayScene(app, record, back))


def _read(app: App, path: Path) -> BattleHistory | None:
    try:
        return unscripted(read_save(path))
    except BadInput as error:
        app.show(Question(app, "This save cannot be opened", str(error)))
        return None
