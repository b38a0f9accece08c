"""Before the battle, each player places their figures in their side's zone."""

from game.match.record import Record
from game.match.setup import Match
from game.window.app import App
from game.window.scenes.host import Host
from game.window.ui.kit import Action


def begin(app: App, match: Match, leave: Action) -> None:
    Host(app, Record(match), leave).open()
