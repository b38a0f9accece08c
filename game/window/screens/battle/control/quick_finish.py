"""Plays the rest of a fight at once, when its outcome is no longer in doubt."""

from collections.abc import Sequence

from game.ai.levels import AI_LEVELS
from game.ai.system import ai_system
from game.analysis.danger.outcome import is_as_good_as_won
from game.battle.components import Question
from game.battle.figure import Figure
from game.battle.orders import Act, Order, Verb
from game.battle.view import View
from game.battle.viewers import FogView
from game.content.catalogue.records import Spell
from game.window.screens.battle.control.selection import FigureSelection

FINISH_TIP = (
    "The fight is as good as won. The AI plays the rest at once, with no spell or potion, "
    "and stops if it goes badly."
)
_LEVEL = "veteran"
_MAX_ROUNDS = 20
_CAUTION_ONCE_BEGUN = 0.4  # so that one unlucky blow does not stop it
_NEW_ROUND = (Question.DECLARE, Question.TURN)


class _WithoutSpells(View):
    """A view in which the side has no spell or potion but one that is being cast, so the AI spends none."""

    def spells(self, figure: Figure) -> Sequence[Spell]:
        spells, plan = super().spells(figure), self.plan(figure)
        begun = {each.act.using for each in (plan.now, plan.settled) if each.act}
        return [each for each in spells if each.name in begun]


class _FoggedWithoutSpells(_WithoutSpells, FogView):
    pass


class QuickFinish:
    """It gives the AI's orders in the player's name, so a save made meanwhile has nothing delegated."""

    def __init__(self, selection: FigureSelection) -> None:
        self.selection, self.playback, self.view = selection, selection.playback, selection.view
        battle = self.playback.history.battle
        self._thrifty = (_FoggedWithoutSpells if battle.fog else _WithoutSpells)(battle, self.view.side)
        self._offered = (-1, False)
        self._met_in = 1  # the first round of this fight, when more foes may be about to show
        self._standing, self._began = list[Figure](), 0

    @property
    def is_offered(self) -> bool:
        """Only to a player who has the battle alone. It is judged whenever the game waits."""
        playback = self.playback
        is_alone = isinstance(playback.viewer, str) and not playback.history.match.hotseat
        if playback.could_explore or self.view.clock.in_surprise:
            self._met_in = self.view.clock.round + 1
        if not (is_alone and playback.playing and playback.waiting) or self.view.clock.round <= self._met_in:
            return False
        if self._offered[0] != playback.steps:
            self._offered = playback.steps, is_as_good_as_won(self.view)
        return self._offered[1] and not playback.finishing

    def begin(self) -> None:
        self.selection.cancel()
        self._standing, self._began = self.view.own, self.view.clock.round
        self.playback.finishing, self.playback.pausing = True, False
        self.playback.stops.clear()

    def stop(self) -> bool:
        """Returns whether it was playing."""
        was_playing, self.playback.finishing = self.playback.finishing, False
        return was_playing

    def answer(self) -> None:
        """Call when the game waits for the player. It gives the orders and plays on, or else stops."""
        if self.playback.could_explore:
            self.stop()
        elif why := self._why_stop():
            self.stop()
            self.selection.say(f"{why} The figures are yours again.")
        else:
            self.selection.play_as_advised(self._advice)

    def _why_stop(self) -> str:
        view, decision = self.view, self.playback.decision
        if lost := next((each for each in self._standing if not (each.able or each.escaped)), None):
            return f"{lost.name} is out of the fight."
        if view.clock.round >= self._began + _MAX_ROUNDS:
            return "The fight is dragging on."
        own = view.own
        has_foes = own and any(not (each.in_lair or each.beaten) for each in view.foes(own[0]))
        if has_foes and decision and decision.question in _NEW_ROUND:
            return "" if is_as_good_as_won(view, _CAUTION_ONCE_BEGUN) else "The fight is in doubt again."
        return ""

    def _advice(self, figure: Figure) -> Sequence[Order]:
        orders = ai_system(self.view.rules).advice(AI_LEVELS[_LEVEL], self._thrifty, figure)
        return [each for each in orders if not (isinstance(each, Act) and each.verb is Verb.PSIONIC)]
