"""Deciding when a battle ends, and who has won."""

from collections.abc import Callable, Collection

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Concession, Fate, Life, Party, Phase, Summoned
from game.battle.last_ending import LastEnding, ensure_last_ending, last_ending
from game.battle.objectives import Objective
from game.battle.systems import System
from game.content.scenario.goals import GoalKind
from game.rules import carrying, dying, goals, morale, mutations, stalemate
from game.rules.dungeon import treasure, triggers
from game.rules.exploring import meeting

_MORALE = Phase.MORALE
_PLAYED_PHASES = tuple(phase for phase in Phase if phase is not Phase.OVER)


def standing_teams(battle: Battle) -> set[str]:
    """The teams that have anyone in the fight, or still to come."""
    teams = {battle.sides[each.side].team for each in battle.pending_arrivals} if battle.reserves else set()
    for figure in battle.combatants:
        if figure.team not in teams and not (figure.beaten or figure.summoned):
            teams.add(figure.team)
    return teams


def _is_contested(battle: Battle) -> bool:
    """A quick test that two opposed figures are still in the fight. False proves nothing."""
    if not (figures := battle.combatants) or figures[0].status.helpless or figures[0].charmed_from:
        return False
    foes = battle.foes(figures[0])
    if not foes or foes[0].status.helpless or foes[0].charmed_from:
        return False
    return not (Summoned in figures[0].components or Summoned in foes[0].components)


def end_if_decided(battle: Battle, out_of_time: bool = False) -> None:
    if battle.over:  # a referee may still make rulings
        return
    if battle.dungeon.parties:
        triggers.fire_due(battle)  # a referee's ruling comes here before any system has run
        _withdraw(battle)
    teams = standing_teams(battle)
    ending = last_ending(battle)
    if ending and ending.lull and len(teams) <= 1:
        _judge_lull(battle, ending, out_of_time)
        return
    if battle.dungeon.discoveries and not out_of_time and _stays_for_treasure(battle, teams):
        return
    if battle.objectives and not (ending and ending.goals_settled):
        _judge_goals(battle, teams, out_of_time)
    elif len(teams) <= 1 or out_of_time:
        end(battle, teams)


def _judge_lull(battle: Battle, ending: LastEnding, out_of_time: bool) -> None:
    """With no new fight, the last result stands."""
    has_left = not battle.combatants or any(each.leaving for each in battle.dungeon.parties.values())
    if has_left or out_of_time:
        teams = {battle.sides[side].team for side in ending.winners}
        end(battle, teams, "the field was left" if has_left else "time ran out")


def _note_new_fight(battle: Battle) -> None:
    """A lull ends when two teams stand again. Morale then starts afresh."""
    if not (ending := last_ending(battle)) or not ending.lull or len(standing_teams(battle)) <= 1:
        return
    ending.lull = False
    ending.earlier_losses = frozenset(each.name for each in battle.figures if each.is_casualty)
    groups: list[morale.MoraleGroup] = [*battle.sides.values(), *battle.dungeon.groups]
    for group in groups:
        group.losses = group.leaders_lost = 0
        group.lone_checked = group.drew_blood = group.bled = False
    for party in battle.dungeon.parties.values():
        party.victorious = False


def _withdraw(battle: Battle) -> None:
    """A party that leaves while foes still stand gives up the field."""
    for party in battle.dungeon.parties.values():
        if party.leaving and standing_teams(battle) != {battle.sides[party.side].team}:
            for figure in [each for each in battle.combatants if each.side == party.side and each.able]:
                carrying.leave_map(battle, figure)


def _stays_for_treasure(battle: Battle, teams: set[str]) -> bool:
    """Whether the last team standing has come to a dungeon, and has treasure to take or to carry out."""
    parties = battle.dungeon.parties.values()
    own = [each for each in parties if teams == {battle.sides[each.side].team}]
    stays = bool(own) and all(each.in_dungeon and not (each.dwells or each.leaving) for each in own)
    if stays:
        team = next(iter(teams))
        has_hands = any(f.able and f.profile.has_hands and f.identity.team == team for f in battle.combatants)
        is_lost = any(goals.how_lost(battle, each) for each in battle.objectives if each.team == team)
        wanted = _gold_goals(battle, team)
        is_out = any(goals.how_met(battle, each) for each in wanted)
        stays = has_hands and not (is_lost or is_out) and (bool(wanted) or treasure.is_left_for(battle, team))
    for party in parties:
        if stays and party in own and not party.victorious:
            dying.bind_after_battle(battle)
            battle.emit(events.FoesBeaten(party.side, witnesses=frozenset({party.side})))
        party.victorious = stays and party in own
    return stays


def _gone(battle: Battle) -> set[str]:
    """The teams of which anyone has escaped."""
    return {figure.identity.team for figure in battle.figures if figure.escaped}


def _gold_goals(battle: Battle, team: str) -> list[Objective]:
    """Those that the team must meet to win. A goal to rout the foe frees it of them."""
    own = [each for each in battle.objectives if each.team == team]
    return (
        []
        if any(each.goal.aim is GoalKind.ROUT for each in own)
        else [each for each in own if each.goal.gold]
    )


def _judge_goals(battle: Battle, teams: set[str], out_of_time: bool) -> None:
    """A goal lost outranks a goal met, and that outranks being the last team standing."""
    # A team may meet a goal with its last figure's last act, but not once it is out of the battle.
    playing = teams | {side.team for side in battle.sides.values() if not (side.out or side.conceded)}
    lost = _outcomes(battle, goals.how_lost, playing)
    met = _outcomes(battle, goals.how_met, playing - lost.keys())
    teams = teams - lost.keys()
    for side in battle.sides.values():
        side.out = side.team not in teams
    if not (met or teams or lost):
        met = _outcomes(battle, _how_gold_got_out, playing)
    if met:
        end(battle, met, ", and ".join(dict.fromkeys(met.values())))
    elif len(teams) <= 1 and not lost and any(_gold_goals(battle, each) for each in teams or _gone(battle)):
        end(battle, (), "time ran out" if out_of_time else "the gold was not carried off")
    elif len(teams) <= 1 or out_of_time:
        routed = "no foe was left in the fight" if teams else "nobody was left in the fight"
        why = ", and ".join(dict.fromkeys(lost.values())) or routed
        end(battle, teams, why if len(teams) <= 1 else "time ran out")
    else:  # the others fight on
        for side in battle.sides.values():
            if side.team in lost:
                battle.concede(side.name, lost[side.team])


def _how_gold_got_out(battle: Battle, objective: Objective) -> str:
    """With no foe left, it does not matter how few carried it."""
    goal = objective.goal
    is_out = goal.gold and not goal.who and goals.gold_carried_off(battle, objective.team) >= goal.gold
    return "the gold was carried off, and no foe was left" if is_out else ""


def _outcomes(battle: Battle, judge: Callable[[Battle, Objective], str], teams: set[str]) -> dict[str, str]:
    """For each team, the first phrase that `judge` returns for one of its goals."""
    outcomes: dict[str, str] = {}
    for each in battle.objectives:
        if each.team in teams and each.goal.aim is not GoalKind.ROUT and (how := judge(battle, each)):
            outcomes.setdefault(each.team, how)
    return outcomes


def end(battle: Battle, teams: Collection[str], why: str = "") -> None:
    """The battle is a draw unless `teams` holds exactly one."""
    winners = tuple(side.name for side in battle.sides.values() if set(teams) == {side.team})
    mutations.report_all_steps(battle, battle.figures, finished=True)
    if not battle.rules.ends_stalemates:  # a referee has the last word
        _remember_ending(battle, winners)
    dying.bind_after_battle(battle)
    battle.decisions.clear()
    battle.clock.phase, battle.clock.winners = Phase.OVER, winners
    battle.emit(events.BattleEnded(winners[0] if winners else None, winners, why))


def _remember_ending(battle: Battle, winners: tuple[str, ...]) -> None:
    ending = ensure_last_ending(battle)
    ending.winners, ending.phase, ending.phase_played = winners, battle.clock.phase, False
    ending.decisions = list(battle.decisions)
    ending.bound = [each.name for each in dying.lingering(battle) if each.life is Life.DYING]


def _is_exploring(battle: Battle) -> bool:
    """Whether a party is at work, or is in a dungeon, which it leaves when it chooses."""
    parties = (each for each in battle.dungeon.parties.values() if not each.dwells)
    return any(
        battle.is_busy(each.side)
        or each.victorious
        or (each.in_dungeon and (each.exploring or _has_just_won_a_fight(battle, each)))
        for each in parties
    )


def _has_just_won_a_fight(battle: Battle, party: Party) -> bool:
    """It goes back to exploring only as a later round begins."""
    members = meeting.active_members(battle, party)
    is_recent = party.foe_seen_in >= battle.clock.round - 1
    return bool(members) and is_recent and not meeting.near_foes(battle, members)


def has_able_player(battle: Battle) -> bool:
    return any(each.able and battle.is_player_controlled(each) for each in battle.combatants)


class NewFightSystem(System):
    """It runs first in every phase, to note a foe that a referee has brought in."""

    phases, needs = _PLAYED_PHASES, LastEnding

    def process(self, battle: Battle) -> None:
        _note_new_fight(battle)


class ConcessionSystem(System):
    phases, needs = _PLAYED_PHASES, Concession

    def process(self, battle: Battle) -> None:
        if not any(side.conceded for side in battle.sides.values()):
            return
        for figure in battle.figures:
            if figure.fighting and battle.sides[figure.side].conceded:
                mutations.retire(battle, figure, Fate.SURRENDERED)
        end_if_decided(battle)


class VictorySystem(System):
    phases = (Phase.MOVE, Phase.ACT, Phase.MORALE)

    def process(self, battle: Battle) -> None:
        clock, index = battle.clock, battle.index
        round_is_over = clock.phase is _MORALE
        if (index.contested and not round_is_over) or clock.interrupted:
            return
        if not (round_is_over or battle.objectives) and _is_contested(battle):
            index.contested = True
            return
        if round_is_over and battle.objectives:
            goals.end_round(battle, standing_teams(battle))
        ending = last_ending(battle)
        if ending and ending.lull and round_is_over and has_able_player(battle):
            clock.max_rounds += 1  # so that a new fight has all its rounds
        end_if_decided(battle, round_is_over and clock.round >= clock.max_rounds)
        if battle.over and (ending := last_ending(battle)):
            ending.phase_played = True
        reviewed = (
            round_is_over and battle.rules.ends_stalemates and not (battle.over or _is_exploring(battle))
        )
        if reviewed and (why := stalemate.find_stalemate(battle)):
            end(battle, (), why)
