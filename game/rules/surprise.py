"""Who is caught off guard as the battle begins, and for how many segments."""

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Phase, Surprised
from game.battle.figure import Figure
from game.battle.systems import System
from game.content.catalogue.records.characters import USUAL_SURPRISE

MAX_SEGMENTS = 2


def _is_quiet(figure: Figure) -> bool:
    stealth, armour = figure.profile.stealth, figure.profile.armour
    return bool(stealth and (not armour or armour in stealth.armour))


def surprises_on(battle: Battle, figure: Figure, victims: list[Figure]) -> int:
    """A stealthy figure does better if all its noisy friends are far behind it."""
    usual, stealth = figure.profile.surprises_on, figure.profile.stealth
    if not stealth or not _is_quiet(figure):
        return usual
    gap = min(map(figure.gap_to, victims))
    noisy = (each for each in battle.figures if not each.opposes(figure) and not _is_quiet(each))
    alone = all(figure.gap_to(f) >= stealth.ahead and min(map(f.gap_to, victims)) > gap for f in noisy)
    return max(usual, stealth.surprises_on) if alone else usual


class SurpriseSystem(System):
    phases = (Phase.START,)

    def process(self, battle: Battle) -> None:
        if not battle.scenario.surprise or len({each.identity.team for each in battle.figures}) < 2:
            return
        members = {side: [f for f in battle.figures if f.side == side] for side in sorted(battle.sides)}
        rolls, caught = {}, {}
        for side, figures in members.items():
            if figures:
                stealth = max(surprises_on(battle, foe, figures) for foe in battle.foes(figures[0]))
                chance = stealth - USUAL_SURPRISE + min(figure.profile.surprised_on for figure in figures)
                rolls[side] = battle.dice.roll(side, "surprise", 6)
                caught[side] = rolls[side] if rolls[side] <= chance else 0
        for side, roll in rolls.items():
            # If the enemy is surprised too, only the difference counts.
            enemy = min(caught[foe.side] for foe in battle.foes(members[side][0]))
            segments = min(MAX_SEGMENTS, max(0, caught[side] - enemy))
            battle.emit(events.SurpriseRolled(side, roll, segments))
            for figure in members[side] if segments else ():
                if segments > figure.profile.reaction:
                    battle.add(figure, Surprised(segments - figure.profile.reaction))
        battle.clock.surprise = max((each.segments for _, each in battle.query(Surprised)), default=0)
