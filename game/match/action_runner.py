"""Plays the players' orders and rulings on a battle. It waits for real dice, and notes where to undo to."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from game.battle.battle import Battle, BattleAction
from game.battle.orders import Explore, Order, Refused
from game.match.history import BattleHistory
from game.match.real_dice import DiceRequest, try_action
from game.match.referee.play_on import make_ruling
from game.match.undo import UndoKind, UndoPoint


class ActionRunner:
    """All its state is in the history, so the scenes of one battle may each have their own."""

    def __init__(self, history: BattleHistory) -> None:
        self.history, self._battle = history, history.battle

    def give(self, order: Order) -> None:
        """Raises Refused."""
        clock = self._battle.clock
        if self.history.match.referee and (clock.turn_of or isinstance(order, Explore)):
            self.history.undo.add_play(self._battle)
        # After the roll, a change of orders may need a die that its figure has not yet rolled.
        self._run(partial(Battle.give, order=order), may_roll=not clock.declaring)

    def ready(self, sides: Iterable[str], roll_now: bool) -> None:
        """With `roll_now`, a side rolls and plans before the next has given its orders."""
        clock = self._battle.clock
        if self.history.match.referee and self._battle.decisions and (clock.declaring or clock.turn_of):
            self.history.undo.add_play(self._battle)
        for side in sides:
            self._run(partial(Battle.commit if roll_now else Battle.ready, side=side), may_roll=roll_now)

    def concede(self, side: str) -> None:
        """It is final: whatever waited for a die is dropped, and no die can be corrected."""
        battle, history = self._battle, self.history
        history.dice_request, history.waiting_actions = None, []
        history.undo.forget_dice()
        battle.concede(side)
        left = [battle.sides[figure.side] for figure in battle.figures if figure.fighting]
        left += [battle.sides[each.side] for each in battle.pending_arrivals]
        if len({each.team for each in left if not each.conceded}) < 2:  # the winners need give no orders
            for each in battle.sides:
                battle.ready(each)

    def rule(self, ruling: BattleAction) -> None:
        """Raises Refused."""
        before = UndoPoint.at(self._battle, UndoKind.RULING) if self.history.match.referee else None
        self._run(partial(make_ruling, ruling=ruling), may_roll=True)
        if before:
            self.history.undo.add(before)

    def _run(self, action: BattleAction, may_roll: bool) -> None:
        if self.history.waiting_actions or (may_roll and self._lacks_dice(action)):
            self.history.waiting_actions.append(action)
        else:
            action(self._battle)
        self.history.undo.forget_dice()

    def play_waiting_actions(self) -> bool:
        """Play those that have their dice. Returns whether there were any."""
        history, played = self.history, False
        while history.waiting_actions and not history.dice_request:
            with suppress(Refused):  # an earlier one has changed the battle
                if self._lacks_dice(action := history.waiting_actions[0]):
                    break
                with history.using_typed_faces(action):
                    action(self._battle)
            del history.waiting_actions[0]
            played = True
        return played

    def dice_for_step(self) -> DiceRequest | None:
        """What must be answered before the battle can step."""
        if not self.history.dice_request:
            self._lacks_dice(Battle.step)
        return self.history.dice_request

    def _lacks_dice(self, action: BattleAction) -> bool:
        history = self.history
        request = try_action(history.match, self._battle, action) if history.match.own_dice else None
        history.dice_request = request if request and request.rolls else None
        return bool(history.dice_request)

    # Answering.

    @property
    def _action(self) -> BattleAction:
        return next(iter(self.history.waiting_actions), Battle.step)

    def answer(self, faces: dict[str, int]) -> DiceRequest | None:
        """Returns the same action's next request."""
        self._battle.dice.typed |= faces
        self.history.previous_faces |= {self._moment(key): face for key, face in faces.items()}
        self._lacks_dice(self._action)
        return self.history.dice_request

    def ask_again(self) -> DiceRequest | None:
        """Withdraw the last answer for the action in hand. Returns its request, if there was one."""
        answered = try_action(self.history.match, self._battle, self._action).answered
        for key in (key for roll in answered for key in roll.dice):
            del self._battle.dice.typed[key]
        return self.history.dice_request if answered and self._lacks_dice(self._action) else None

    def previous_face(self, key: str) -> int | None:
        """What was typed for this die before it was corrected or undone."""
        return self.history.previous_faces.get(self._moment(key))

    def _moment(self, key: str) -> tuple[int, int, str]:
        return self._battle.clock.round, self._battle.clock.segment, key
