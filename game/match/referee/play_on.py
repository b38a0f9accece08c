"""The referee's rulings on when a battle ends: playing on after its result, and ending it at will."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import dropwhile

from game.battle import events
from game.battle.battle import Battle, BattleAction
from game.battle.components import Decision, Life, Question
from game.battle.figure import Figure
from game.battle.last_ending import LastEnding, ensure_last_ending, last_ending
from game.battle.orders import Refused
from game.battle.systems import PhaseScheduler
from game.rules import dying, goals, retreat, victory
from game.rules.exploring import meeting

MORE_ROUNDS = 100  # the least that the round limit leaves, once a result is played on from


def play_on_refusal(battle: Battle) -> str | None:
    if not battle.over:
        return "The battle is not over."
    return None if battle.combatants else "Nobody is left on the field. Raise a figure or add one first."


def play_on(battle: Battle) -> None:
    """Go on from the moment at which the battle ended, and take back what the ending did."""
    if why := play_on_refusal(battle):
        raise Refused(why)
    clock, ending = battle.clock, last_ending(battle)
    if not ending:  # an older save does not say where in the round it ended, so the next one begins
        ending = ensure_last_ending(battle)
        ending.winners, ending.phase_played = clock.winners, True
        clock.segment, clock.interrupted, clock.playing, clock.turn_of = 0, False, None, None
    clock.phase, clock.winners = ending.phase, ()
    battle.emit(events.PlayedOn())
    _unbind(battle, ending)
    _lift_causes(battle, ending)
    _resume_round(battle, ending)


def end_battle(battle: Battle, winner: str | None) -> None:
    """End it now with a win for that side and its allies, or else a draw."""
    if battle.over:
        raise Refused("The battle is over.")
    if winner is not None and winner not in battle.sides:
        raise Refused(f"There is no side called {winner}.")
    for party in battle.dungeon.parties.values():
        meeting.stop(battle, party, "", done=True)
    victory.end(
        battle, () if winner is None else (battle.sides[winner].team,), "the referee ended the battle"
    )


def likely_winner(battle: Battle) -> str | None:
    """A side of the team that won before, unless a new fight has left only one team standing."""
    ending, teams = last_ending(battle), victory.standing_teams(battle)
    if len(teams) == 1 and not (ending and ending.lull):
        return next(side.name for side in battle.sides.values() if side.team in teams)
    return ending.winners[0] if ending and ending.winners else None


def make_ruling(battle: Battle, ruling: BattleAction) -> None:
    """Apply any ruling. One that brings a foe into a battle that is over also plays on."""
    if not battle.over:
        ruling(battle)
        return
    before = _standing(battle)
    with _without_concessions(battle):
        ruling(battle)
    newcomers = [figure for figure, team in _standing(battle).items() if before.get(figure) != team]
    if battle.over and newcomers and len(victory.standing_teams(battle)) > 1:
        play_on(battle)
        for figure in newcomers if battle.clock.declaring else ():  # in time for this round after all
            battle.rules.join_round(battle, figure, revived=True)


@contextmanager
def _without_concessions(battle: Battle) -> Iterator[None]:
    """So that a prisoner can be put back in the fight, or a figure join a side that has given up."""
    conceded = [side for side in battle.sides.values() if side.conceded]
    for side in conceded:
        side.conceded = False
    try:
        yield
    finally:
        for side in conceded:
            side.conceded = True


def _standing(battle: Battle) -> dict[Figure, str]:
    return {each: each.identity.team for each in battle.combatants if not each.beaten}


def _unbind(battle: Battle, ending: LastEnding) -> None:
    """The ending took it for granted that friends bind the dying. Now they must do it."""
    for figure in map(battle.figure, ending.bound):
        if figure.life is Life.BOUND and figure.is_body:
            dying.set_life(battle, figure, Life.DYING)
            battle.emit(events.Dying(figure.name, figure.health.hp))
    ending.bound = []


def _lift_causes(battle: Battle, ending: LastEnding) -> None:
    """Whatever ended the battle must not end it again. If a ruling has undone it, the goals still count."""
    for side in battle.sides.values():
        side.conceded = False
    clock, teams = battle.clock, victory.standing_teams(battle)
    judged = (goals.how_met(battle, each) or goals.how_lost(battle, each) for each in battle.objectives)
    ending.lull = len(teams) <= 1
    ending.goals_settled |= ending.lull or any(judged)
    if ending.goals_settled or clock.round >= clock.max_rounds:
        clock.max_rounds = max(clock.max_rounds, clock.round + MORE_ROUNDS)
    for side in battle.sides.values():
        side.out = side.team not in teams
        if ending.lull:
            retreat.call_off(battle, side.name)
    for party in battle.dungeon.parties.values():
        party.leaving = False
        party.victorious = teams == {battle.sides[party.side].team} and party.in_dungeon and not party.dwells


def _resume_round(battle: Battle, ending: LastEnding) -> None:
    for figure in battle.combatants if ending.lull else ():
        battle.plan(figure).asked = True  # with no foe left, nobody is asked for a new target
    battle.decisions[:] = [each for each in ending.decisions if _still_applies(battle, each)]
    ending.decisions = []
    if not ending.phase_played:
        battle.rules.drop_empty_turn(battle)
        return
    _, *skipped = dropwhile(lambda each: not isinstance(each, victory.VictorySystem), battle.rules.systems())
    with battle.world:
        PhaseScheduler(skipped).process(battle)


def _still_applies(battle: Battle, decision: Decision) -> bool:
    """Rulings may have been made since it was asked."""
    who, about = battle.find_figure(decision.who), battle.find_figure(decision.about)
    if about and not about.fighting and decision.question is not Question.GONE:
        return False
    return not who or (who.able and who.side == decision.side)
