"""Taking a recorded battle over from the start of a round."""

from dataclasses import replace

from game.battle.components import Counsel, Fate
from game.battle.orders import Fallback, Reply
from game.content.scenario import HUMAN
from game.match.record import Opening, Record


def sides_left(opening: Opening) -> list[str]:
    state = opening.state
    standing = {
        identity.side for identity, _, _, _, status, *_ in state.figures if status.fate is Fate.FIGHTING
    }
    standing |= {identity.side for identity, *_ in state.reserves}
    return [side.name for side in state.sides if side.name in standing]


def take_over(record: Record, opening: Opening, seed: int, side: str | None = None) -> Record:
    """As one side against the AI, or with the same players. A script would fix the dice, so it is dropped."""
    match = replace(record.match, seed=seed, script=None)
    if side:
        controls = {**match.unattended().controls, side: HUMAN}
        match = replace(match, controls=controls, players={}, referee=False)
    taken = record.taken_over(opening, match)
    battle, before = taken.battle, {each.name: each.control for each in opening.state.sides}
    counsels = [(figure.side, battle.counsel(figure)) for figure in battle.figures]
    for own, counsel in [*counsels, *((each[0].side, each[7]) for each in battle.reserves)]:
        # A figure that has changed hands does not keep the standing answers of its last commander.
        if before[own] != battle.sides[own].control or match.hotseat != record.match.hotseat:
            fresh = Counsel([])
            asks = battle.has_player(own) and not match.hotseat
            counsel.if_gone, counsel.always = (
                (Fallback.ASK, Reply.ASK) if asks else (fresh.if_gone, fresh.always)
            )
            counsel.delegated = False
    return taken
