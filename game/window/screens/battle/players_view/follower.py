"""Follows one refereed battle for the players: the party's playback, and a picture for each screen."""

from game.window.screens.battle.control.playback import SPEEDS
from game.window.screens.battle.players_view.playback import PlayersPlayback
from game.window.screens.battle.players_view.renderer import PlayersPicture
from game.window.screens.battle.real_dice.prompt import DicePrompt
from game.window.screens.battle.real_dice.wording import PromptWords, words_for_players
from game.window.screens.battle.scene import BattleScene


class BattleFollower:
    def __init__(self, scene: BattleScene, side: str, before: "BattleFollower | None") -> None:
        """It keeps the cameras of the one `before`, if that showed the same side on the same map."""
        self.scene, self.side = scene, side
        self.playback = PlayersPlayback(scene.playback, side)
        self.in_window, self.turned = (PlayersPicture(scene.context, self.playback) for _ in range(2))
        if before and (before.side, before.scene.match.scenario) == (side, scene.match.scenario):
            self.in_window.take_over_from(before.in_window)
            self.turned.take_over_from(before.turned)

    @property
    def party_dice(self) -> tuple[DicePrompt, PromptWords] | None:
        """The prompt, if it is open for the party's real dice, and what it may say to the players."""
        top = self.scene.context.scenes.top
        if isinstance(top, DicePrompt) and (words := words_for_players(top.request, self.playback)):
            return top, words
        return None

    def update(self, seconds: float, is_watched: bool) -> None:
        """While nobody watches it keeps up at once, so that the log and the marks of foes stay complete."""
        context, playback = self.scene.context, self.playback
        is_instant = not is_watched or self.scene.playback.finishing
        speed = None if is_instant else SPEEDS[context.speed][1]
        playback.update(seconds, speed)
        if not is_watched:
            playback.stage.sounds.clear()
        elif context.scenes.top is self.scene:
            playback.set_the_pace(speed)
